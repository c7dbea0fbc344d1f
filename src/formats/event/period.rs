//! All the sittings of an event, read once, and each as an event of its own.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::error::{Code, Error};
use crate::event::{Event, Invigilator, Lookup, Place, Span, Venue};
use crate::formats::remarks::Remarks;
use crate::formats::roster::Roles;
use crate::formats::settings::{RoomSpec, Settings};
use crate::formats::week::{Sitting, Week};
use crate::message::{Key, message};
use crate::rota::{Demand, MAX_DUTIES, Seated};
use crate::text::names::could_be_one_person;
use crate::text::{key, list, number, quoted, suggestion};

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
    pub week: Week,
    /// Nobody unless there is a staff list.
    pub staff: Arc<[Invigilator]>,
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

impl Period {
    /// The place of the sitting with this name. A name must be given if, and only if, there are sittings.
    pub fn choose(&self, name: Option<&str>) -> Result<Option<usize>, Error> {
        let names = || self.week.sittings.iter().map(|sitting| sitting.name.text.as_str());
        match name {
            None if self.week.sittings.is_empty() => Ok(None),
            None => {
                Err(Code::NeedsSitting.error(format!("Choose one of the sittings: {}.", list(names().map(quoted), 12))))
            }
            Some(name) if self.week.sittings.is_empty() => {
                let message = message!(
                    "there is no sitting {}, since no column is chosen as {}",
                    quoted(name),
                    Key::Sitting.in_full()
                );
                Err(Code::NeedsSitting.error(message))
            }
            Some(name) => {
                self.week.sittings.iter().position(|known| known.name.is_called(name)).map(Some).ok_or_else(|| {
                    Code::NeedsSitting.error(format!(
                        "there is no sitting {}; {}",
                        quoted(name),
                        suggestion(name, names())
                    ))
                })
            }
        }
    }

    /// The sittings that have this id.
    pub fn sittings_of(&self, id: &str) -> Vec<&str> {
        let (people, id) = (&self.whole.event.people, self.whole.ids().find(id));
        let has =
            |sitting: &&Sitting| id.is_some_and(|id| sitting.rows.iter().any(|&row| people[row].id == people[id].id));
        self.week.sittings.iter().filter(has).map(|sitting| sitting.name.text.as_str()).collect()
    }

    /// For each person, in the roster's order: their sittings, each with their place among its people.
    pub fn enrolments(&self) -> Vec<Vec<(usize, usize)>> {
        let mut by_id: FxHashMap<&str, Vec<(usize, usize)>> = FxHashMap::default();
        for (index, sitting) in self.week.sittings.iter().enumerate() {
            for (person, &row) in sitting.rows.iter().enumerate() {
                by_id.entry(&self.whole.event.people[row].id).or_default().push((index, person));
            }
        }
        self.whole.event.people.iter().filter_map(|person| by_id.remove(person.id.as_str())).collect()
    }

    /// `planned` has each sitting's event and seating, and whether anybody has checked in there.
    pub fn demand(&self, planned: &[(&Event, &[Option<Place>], bool)]) -> Result<Demand, Error> {
        let seated = planned.iter().enumerate().map(|(index, &(event, seating, has_begun))| {
            let own = self.week.sittings.get(index);
            Seated {
                name: own.map_or("", |own| &own.name.text),
                event,
                seating,
                day: own.and_then(|own| own.span),
                has_begun,
            }
        });
        let staffing = self.whole.event.staffing.unwrap_or_default();
        let demand = Demand::new(&seated.collect::<Vec<_>>(), staffing, self.staff.clone());
        if staffing.has_list && demand.needed() > MAX_DUTIES {
            let [needed, limit] = [demand.needed(), MAX_DUTIES].map(number);
            return Err(Error::new(format!("the rota would have {needed} duties, past the limit of {limit}")));
        }
        Ok(demand)
    }

    /// The event, or the sitting of it that has this name.
    pub fn load(&self, settings: &Settings, name: Option<&str>) -> Result<Arc<Loaded>, Error> {
        match self.choose(name)? {
            // Another spelling would lead to another folder.
            Some(sitting) if name.map(key) != Some(key(&self.week.sittings[sitting].name.text)) => {
                Err(Code::NeedsSitting
                    .error(format!("the sitting is called {}", quoted(&self.week.sittings[sitting].name.text))))
            }
            Some(sitting) => self.event_of(settings, sitting).map(Arc::new),
            None => Ok(Arc::clone(&self.whole)),
        }
    }

    pub fn event_of(&self, settings: &Settings, sitting: usize) -> Result<Loaded, Error> {
        let (whole, Sitting { name, rows, slot, span, .. }) = (&self.whole.event, &self.week.sittings[sitting]);
        let people: Vec<_> = rows.iter().map(|&row| whole.people[row].clone()).collect();
        let venue = |((venue, spec), closures): ((&Venue, &RoomSpec), &Vec<Span>)| {
            let closures: Vec<Span> =
                closures.iter().copied().filter(|own| span.is_some_and(|span| span.overlaps(*own))).collect();
            let is_at_start = |closure: &Span| slot.as_ref().is_none_or(|slot| closure.contains(slot.hold.start));
            let is_for_others = !spec.sittings.0.is_empty() && !spec.sittings.0.iter().any(|open| name.is_called(open));
            Venue { is_closed: is_for_others || closures.iter().any(is_at_start), closures, ..venue.clone() }
        };
        let rooms: Vec<Venue> =
            whole.rooms.iter().zip(&settings.spec.rooms).zip(&self.week.closures).map(venue).collect();
        let by_id: FxHashMap<&str, usize> = people.iter().map(|person| person.id.as_str()).zip(0..).collect();
        let own = |row: usize| by_id.get(whole.people[row].id.as_str()).copied();
        let mut rules = settings.rules(&whole.columns, &people, &rooms)?;
        rules.extend(whole.rules.iter().filter_map(|rule| rule.about_named_people(own)));
        let aliases =
            whole.id_aliases.iter().filter_map(|(alias, row)| Some((alias.clone(), rows.binary_search(row).ok()?)));
        let event = Event {
            title: format!("{} · {}", whole.title, name.text),
            columns: whole.columns.clone(),
            id_aliases: aliases.collect(),
            papers: whole.papers.clone(),
            printing: whole.printing.clone(),
            slot: slot.clone(),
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
}
