//! What the roster's columns say of each person: id, name, needs and pins.

use super::Settings;
use super::roster::{Draft, Roster};
use super::spec::RosterSpec;
use super::value::Text;
use super::value::tags;
use crate::error::Error;
use crate::event::{Finder, Person, Venue};
use crate::text::{key, list, quoted, suggestion, tag, tidy};

const YES: [&str; 12] = ["yes", "y", "true", "1", "x", "✓", "✔", "ja", "oui", "si", "sí", "checked"];
/// In a column of needs too, these mean none.
const NO: [&str; 11] = ["", "no", "n", "false", "0", "-", "none", "n/a", "nein", "non", "unchecked"];

/// Which columns mean what.
#[derive(Clone, Default)]
pub struct Roles {
    pub id: Option<usize>,
    pub name: Vec<usize>,
    family: Option<usize>,
    pub needs: Vec<usize>,
    pub flags: Vec<(String, usize)>,
    room: Option<usize>,
    seat: Option<usize>,
    /// The values that `where` lets through.
    pub(super) only: Vec<(usize, Vec<String>)>,
    /// The columns in which a person can have only one value.
    pub(super) single: Vec<usize>,
}

impl Roles {
    pub(super) fn new(settings: &Settings, spec: &RosterSpec, columns: &[String]) -> Result<Self, Error> {
        let column = |name: &String| settings.column(columns, name);
        let optional = |name: &Option<Text>| name.as_ref().map(|name| column(&name.0)).transpose();
        let (id, mut name) = (optional(&spec.id)?, spec.name.0.iter().map(column).collect::<Result<Vec<_>, _>>()?);
        if name.is_empty() {
            name.extend(columns.iter().position(|column| key(column) == "name"));
        }
        if name.is_empty() && id.is_none() {
            return Err(
                settings.error("[roster]", "expected `name` or `id` under [roster], to say which column has it")
            );
        }
        let is_family = |&&index: &&usize| {
            ["last", "family", "surname", "nachname"].iter().any(|word| key(&columns[index]).contains(word))
        };
        let (room, seat, rules) = (optional(&spec.room)?, optional(&spec.seat)?, &settings.spec.rules);
        Ok(Self {
            family: name.iter().find(is_family).or(name.last()).copied().filter(|_| name.len() > 1),
            needs: spec.needs.0.iter().map(column).collect::<Result<_, _>>()?,
            flags: spec
                .flags
                .iter()
                .map(|(need, name)| Ok((tag(need), column(&name.0)?)))
                .collect::<Result<_, Error>>()?,
            only: spec
                .only
                .iter()
                .map(|(name, values)| Ok((column(name)?, values.0.iter().map(|value| key(value)).collect())))
                .collect::<Result<_, Error>>()?,
            single: rules
                .columns()
                .map(column)
                .chain(room.into_iter().chain(seat).map(Ok))
                .collect::<Result<_, _>>()?,
            id,
            name,
            room,
            seat,
        })
    }

    pub fn names_person(&self, column: usize) -> bool {
        self.id == Some(column) || self.name.contains(&column)
    }

    pub(super) fn name(&self, fields: &[String]) -> String {
        joined(self.name.iter().map(|&column| &fields[column]))
    }

    pub(super) fn id(&self, fields: &[String]) -> String {
        self.id.map_or_else(|| self.name(fields), |column| fields[column].clone())
    }

    fn family_first(&self, fields: &[String]) -> Option<String> {
        let family = self.family.filter(|&family| !fields[family].is_empty())?;
        let given = joined(self.name.iter().filter(|&&column| column != family).map(|&column| &fields[column]));
        (!given.is_empty()).then(|| format!("{}, {given}", tidy(&fields[family])))
    }

    /// The person with these values, or the column that is at fault and why.
    fn person(
        &self,
        id: String,
        name: String,
        fields: Vec<String>,
        rooms: &[Venue],
        finder: &Finder,
    ) -> Result<Person, (usize, String)> {
        let mut needs = tags(self.needs.iter().map(|&column| &fields[column]));
        needs.retain(|need| !NO.contains(&need.as_str()));
        for (need, column) in &self.flags {
            let answers = || fields[*column].split("; ").map(key);
            if answers().any(|answer| YES.contains(&answer.as_str())) {
                needs.push(need.clone());
            } else if !answers().all(|answer| NO.contains(&answer.as_str())) {
                return Err((*column, format!("found {}, expected yes or no", quoted(&fields[*column]))));
            }
        }
        let (room, seat) = self.pin(&fields, rooms, finder)?;
        Ok(Person { family_first: self.family_first(&fields), needs: tags(needs), id, name, room, seat, fields })
    }

    fn pin(
        &self,
        fields: &[String],
        rooms: &[Venue],
        finder: &Finder,
    ) -> Result<(Option<usize>, Option<usize>), (usize, String)> {
        let given = |column: Option<usize>| {
            column.map(|column| (column, fields[column].as_str())).filter(|(_, text)| !text.is_empty())
        };
        let find_room = |(column, name): (usize, &str)| {
            let unknown = || {
                format!(
                    "the event has no room {}; {}",
                    quoted(name),
                    suggestion(name, rooms.iter().map(|venue| venue.name.as_str()))
                )
            };
            finder.room(name).ok_or_else(|| (column, unknown()))
        };
        let room = given(self.room).map(find_room).transpose()?;
        let Some((column, label)) = given(self.seat) else { return Ok((room, None)) };
        let candidates = room.map_or(0..rooms.len(), |room| room..room + 1);
        let found: Vec<(usize, usize)> =
            candidates.filter_map(|room| Some((room, finder.seat(room, label)?))).collect();
        match (&found[..], room) {
            (&[(room, seat)], _) => Ok((Some(room), Some(seat))),
            ([], Some(room)) => Err((column, format!("{} has no seat {}", rooms[room].name, quoted(label)))),
            ([], None) => Err((column, format!("no room has a seat {}", quoted(label)))),
            _ => Err((
                column,
                format!(
                    "the seat {} is in {}: give the room too",
                    quoted(label),
                    list(found.iter().map(|&(room, _)| &rooms[room].name), 4)
                ),
            )),
        }
    }
}

fn joined<'a>(parts: impl Iterator<Item = &'a String>) -> String {
    parts.flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
}

pub(super) fn from_roster(mut roster: Roster, rooms: &[Venue]) -> Result<Vec<Person>, Error> {
    let (finder, mut people, mut errors) = (Finder::new(rooms), Vec::with_capacity(roster.rows.len()), Vec::new());
    for Draft { id, name, fields, lines } in std::mem::take(&mut roster.rows) {
        match roster.roles.person(id, name, fields, rooms, &finder) {
            Ok(person) => people.push(person),
            Err((column, message)) => errors.push(roster.error(&lines, column, message)),
        }
    }
    Error::gather(errors).map(|()| people)
}
