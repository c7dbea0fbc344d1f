//! What the roster's columns say of each person: id, name, needs and pins.

use super::roles::Roles;
use super::rows::{Draft, Roster};
use super::value::tags;
use crate::error::Error;
use crate::event::{Finder, Person, Venue};
use crate::text::{key, list, quoted, suggestion};

const YES: [&str; 12] = ["yes", "y", "true", "1", "x", "✓", "✔", "ja", "oui", "si", "sí", "checked"];
/// In a column of needs too, these mean none.
const NO: [&str; 11] = ["", "no", "n", "false", "0", "-", "none", "n/a", "nein", "non", "unchecked"];

impl Roles {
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
