//! All the sittings of an event, read once, and each as an event of its own.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::error::{Code, Error};
use crate::event::{Event, Lookup, Venue};
use crate::formats::remarks::Remarks;
use crate::formats::roster::{Roles, gist, in_order};
use crate::formats::settings::Settings;
use crate::message::{Key, Message, RoomName, Tag, message};
use crate::text::names::could_be_one_person;
use crate::text::{key, list, quoted, suggestion};

pub struct Loaded {
    pub event: Event,
    pub roles: Roles,
    /// The people from this index on come from `late.csv`.
    pub first_late: usize,
    pub remarks: Remarks,
    /// Such an event opens, for the sake of a plan that it has, but no full plan can be made.
    pub unknown_needs: Option<Error>,
    /// Built once, so that a check-in costs the same however large the event is.
    pub(super) ids: OnceLock<Lookup>,
}

pub struct Period {
    /// With a person for each row, so that an id may stand several times.
    pub whole: Arc<Loaded>,
    /// In the order of time; none if the roster has no sittings.
    pub sittings: Vec<Sitting>,
}

pub struct Sitting {
    pub name: String,
    /// Its people's places in the whole.
    pub rows: Vec<usize>,
}

impl Loaded {
    pub fn ids(&self) -> &Lookup {
        self.ids.get_or_init(|| self.event.ids())
    }

    pub fn find_exactly(&self, id: &str) -> Option<usize> {
        self.ids().find(id).filter(|&person| self.event.people[person].id == id)
    }

    /// The id that somebody in a log has now, if it is written in another way: 012345 for a latecomer's 12345.
    pub fn successor(&self, id: &str, name: &str) -> Option<&str> {
        let person = &self.event.people[self.ids().find(id)?];
        (person.id != id && could_be_one_person(name, &person.name)).then_some(&person.id)
    }
}

impl Sitting {
    /// `of_rows` has each row's place among the names.
    pub(super) fn all(names: &[String], of_rows: &[Option<usize>]) -> Vec<Self> {
        let mut rows = vec![Vec::new(); names.len()];
        for (row, sitting) in of_rows.iter().enumerate().filter_map(|(row, sitting)| Some((row, (*sitting)?))) {
            rows[sitting].push(row);
        }
        let sitting = |place: usize| Self { name: names[place].clone(), rows: std::mem::take(&mut rows[place]) };
        in_order(names).into_iter().map(sitting).filter(|sitting| !sitting.rows.is_empty()).collect()
    }
}

impl Period {
    /// The place of the sitting with this name. A name must be given if, and only if, there are sittings.
    pub fn choose(&self, name: Option<&str>) -> Result<Option<usize>, Error> {
        let names = || self.sittings.iter().map(|sitting| sitting.name.as_str());
        match name {
            None if self.sittings.is_empty() => Ok(None),
            None => {
                Err(Code::NeedsSitting.error(format!("Choose one of the sittings: {}.", list(names().map(quoted), 12))))
            }
            Some(name) if self.sittings.is_empty() => {
                let message = message!(
                    "there is no sitting {}, since no column is chosen as {}",
                    quoted(name),
                    Key::Sitting.in_full()
                );
                Err(Code::NeedsSitting.error(message))
            }
            Some(name) => names().position(|known| key(known) == key(name)).map(Some).ok_or_else(|| {
                Code::NeedsSitting.error(format!("there is no sitting {}; {}", quoted(name), suggestion(name, names())))
            }),
        }
    }

    /// The sittings that have this id.
    pub fn sittings_of(&self, id: &str) -> Vec<&str> {
        let (people, id) = (&self.whole.event.people, self.whole.ids().find(id));
        let has =
            |sitting: &&Sitting| id.is_some_and(|id| sitting.rows.iter().any(|&row| people[row].id == people[id].id));
        self.sittings.iter().filter(has).map(|sitting| sitting.name.as_str()).collect()
    }

    /// For each person, in the roster's order: their sittings, each with their place among its people.
    pub fn enrolments(&self) -> Vec<Vec<(usize, usize)>> {
        let mut by_id: FxHashMap<&str, Vec<(usize, usize)>> = FxHashMap::default();
        for (index, sitting) in self.sittings.iter().enumerate() {
            for (person, &row) in sitting.rows.iter().enumerate() {
                by_id.entry(&self.whole.event.people[row].id).or_default().push((index, person));
            }
        }
        self.whole.event.people.iter().filter_map(|person| by_id.remove(person.id.as_str())).collect()
    }

    /// The event, or the sitting of it that has this name.
    pub fn load(&self, settings: &Settings, name: Option<&str>) -> Result<Arc<Loaded>, Error> {
        match self.choose(name)? {
            Some(sitting) => self.event_of(settings, sitting).map(Arc::new),
            None => Ok(Arc::clone(&self.whole)),
        }
    }

    fn event_of(&self, settings: &Settings, sitting: usize) -> Result<Loaded, Error> {
        let (whole, Sitting { name, rows }) = (&self.whole.event, &self.sittings[sitting]);
        let people: Vec<_> = rows.iter().map(|&row| whole.people[row].clone()).collect();
        let is_closed = |open: &[String]| !open.is_empty() && open.iter().all(|open| key(open) != key(name));
        let rooms = whole.rooms.iter().zip(&settings.spec.rooms);
        let rooms: Vec<Venue> =
            rooms.map(|(venue, spec)| Venue { is_closed: is_closed(&spec.sittings.0), ..venue.clone() }).collect();
        let by_id: FxHashMap<&str, usize> = people.iter().map(|person| person.id.as_str()).zip(0..).collect();
        let own = |row: usize| by_id.get(whole.people[row].id.as_str()).copied();
        let mut rules = settings.rules(&whole.columns, &people, &rooms)?;
        rules.extend(whole.rules.iter().filter_map(|rule| rule.about_named_people(own)));
        let aliases =
            whole.id_aliases.iter().filter_map(|(alias, row)| Some((alias.clone(), rows.binary_search(row).ok()?)));
        let event = Event {
            title: format!("{} · {name}", whole.title),
            columns: whole.columns.clone(),
            id_aliases: aliases.collect(),
            papers: whole.papers.clone(),
            printing: whole.printing.clone(),
            slot: None,
            people,
            rooms,
            rules,
            ..*whole
        };
        let unknown_needs = self.whole.unknown_needs.clone();
        let first_late = rows.partition_point(|&row| row < self.whole.first_late);
        Ok(Loaded {
            event,
            roles: self.whole.roles.clone(),
            first_late,
            remarks: Remarks::default(),
            unknown_needs,
            ids: OnceLock::new(),
        })
    }

    /// Doubts about the keys that have to do with sittings.
    pub(super) fn doubts(settings: &Settings, event: &Event, found: &[Sitting]) -> Vec<Message> {
        let all = || found.iter().map(|sitting| sitting.name.as_str());
        let known: Vec<String> = all().map(key).collect();
        let (mut doubts, mut gists) = (Vec::new(), FxHashMap::default());
        let alike = all().filter_map(|name| Some((gists.insert(gist(name), name)?, name)));
        doubts.extend(alike.take(5).map(|(first, second)| {
            message!(
                "{} and {} count as two sittings, and get the same seats; if they are at one time, write them alike",
                quoted(first),
                quoted(second)
            )
        }));
        for (venue, spec) in event.rooms.iter().zip(&settings.spec.rooms) {
            doubts.extend(spec.sittings.0.iter().find(|name| !known.contains(&key(name))).map(|name| {
                let advice = if known.is_empty() {
                    message!("set {}", Key::Sitting.in_full())
                } else {
                    suggestion(name, all()).into()
                };
                message!(
                    "{} is for the sitting {}, which the roster does not have; {}",
                    RoomName(&venue.name),
                    quoted(name),
                    advice
                )
            }));
        }
        for need in settings.same_seat(&event.rooms) {
            if known.is_empty() {
                doubts.push(message!("{} does nothing without {}", Key::SameSeat, Key::Sitting.in_full()));
            } else if !event.people.iter().any(|person| person.requests().needs.contains(&need)) {
                doubts.push(message!(
                    "{} is under {}, but nobody needs a seat with that tag",
                    Tag(&need),
                    Key::SameSeat
                ));
            }
        }
        doubts.dedup();
        doubts
    }
}
