//! What the roster's columns say of each person: needs, notes and pins.

use rustc_hash::FxHashMap;

use super::needs::{Arrangements, NeedReader, says_none};
use super::rows::{Draft, Roster};
use crate::error::Error;
use crate::event::{Finder, Person, Place, Requests, Venue, Zone, is_placeholder};
use crate::formats::settings::{Settings, tags};
use crate::formats::words::{Phrase, WORDS};
use crate::text::{list, quoted, suggestion, tag};

#[derive(Default)]
pub struct People {
    pub list: Vec<Person>,
    /// The ids with no format, where that differs, each with its person.
    pub plain_ids: Vec<(String, usize)>,
    pub unknown_needs: Vec<Error>,
    /// Of the rows that are not in the list.
    pub errors: Vec<Error>,
}

/// A need that means nothing here, where it first stands, and how many have it.
struct UnknownNeed {
    need: String,
    lines: Vec<(usize, usize)>,
    column: usize,
    people: usize,
}

/// What the column of seats may name.
#[derive(Clone, Copy)]
enum Pin {
    Seat(Place),
    Table(Zone),
}

struct Reader<'a> {
    roster: &'a Roster,
    rooms: &'a [Venue],
    finder: Finder<'a>,
    needs: NeedReader<'a>,
    /// By tag.
    unknown: FxHashMap<String, UnknownNeed>,
}

pub fn from_roster(mut roster: Roster, settings: &Settings, rooms: &[Venue]) -> People {
    let (rows, mut people) = (std::mem::take(&mut roster.rows), People::default());
    let (finder, needs) = (Finder::new(rooms), NeedReader::new(settings, rooms));
    let mut reader = Reader { roster: &roster, rooms, finder, needs, unknown: FxHashMap::default() };
    people.list.reserve_exact(rows.len());
    for (index, row) in rows.into_iter().enumerate() {
        people.plain_ids.extend(roster.ids_of(&row).skip(1).map(|plain| (plain.to_owned(), index)));
        match reader.person(row) {
            Ok(person) => people.list.push(person),
            Err(error) => people.errors.push(error),
        }
    }
    let mut unknown: Vec<UnknownNeed> = reader.unknown.into_values().collect();
    unknown.sort_by(|a, b| (&a.lines, &a.need).cmp(&(&b.lines, &b.need)));
    for UnknownNeed { need, lines, column, people: count } in unknown {
        people.unknown_needs.push(reader.needs.unknown(&need, count, |message| roster.error(&lines, column, message)));
    }
    people
}

impl Reader<'_> {
    fn person(&mut self, row: Draft) -> Result<Person, Error> {
        let (hidden, room) = (&self.roster.roles.hidden, self.room(&row)?);
        let Arrangements { tags: mut needs, notes, .. } =
            self.arrangements(&row, |column| !hidden.contains(&column))?;
        let mut hidden_needs = self.arrangements(&row, |column| hidden.contains(&column))?.tags;
        hidden_needs.retain(|need| !needs.contains(need));
        needs.extend_from_slice(&hidden_needs);
        let (room, seat, table) = match self.pin(&row, room)? {
            Some(Pin::Seat(place)) => (Some(place.room), Some(place.seat), None),
            Some(Pin::Table(table)) => (Some(table.0.room), None, Some(table)),
            None => (room, None, None),
        };
        needs.sort();
        needs.dedup();
        let family_first = self.roster.roles.family_first(&row.fields);
        let avoided = |&column: &usize| self.needs.tags_in(&row.fields[column], &self.roster.columns[column]);
        let avoids = tags(self.roster.roles.avoid.iter().flat_map(avoided));
        Ok(Person {
            is_late: row.is_late,
            id: row.id,
            name: row.name,
            family_first,
            fields: row.fields,
            requests: Requests { needs, hidden_needs, avoids, notes, room, seat, table }.if_any(),
            stay: row.stay,
        })
    }

    /// From some of the columns.
    fn arrangements(&mut self, row: &Draft, is_read: impl Fn(usize) -> bool) -> Result<Arrangements, Error> {
        let (roles, mut asked) = (&self.roster.roles, Arrangements::default());
        for &column in roles.needs.iter().filter(|&&column| is_read(column) && !roles.notes.contains(&column)) {
            self.needs.read(&row.fields[column], &self.roster.columns[column], &mut asked);
            for need in asked.unknown.drain(..) {
                let entry = self.unknown.entry(tag(&need));
                entry.or_insert_with(|| UnknownNeed { need, lines: row.lines.clone(), column, people: 0 }).people += 1;
            }
        }
        for (need, column) in
            roles.flags.iter().filter(|&&(_, column)| is_read(column) && !row.fields[column].is_empty())
        {
            // Several joined rows give several answers.
            let answers = || {
                row.fields[*column]
                    .split("; ")
                    .map(|answer| WORDS.answer(answer).or(says_none(answer).then_some(false)))
            };
            if answers().any(|answer| answer == Some(true)) {
                self.needs.add(need, true, &mut asked);
            } else if answers().any(|answer| answer.is_none()) {
                let message = format!("found {}, expected yes or no", quoted(&row.fields[*column]));
                return Err(self.roster.error(&row.lines, *column, message));
            }
        }
        for &column in roles.notes.iter().filter(|&&column| is_read(column) && !says_none(&row.fields[column])) {
            let (header, text) = (&self.roster.columns[column], &row.fields[column]);
            if WORDS.answer(text) == Some(true) {
                asked.add_note(header);
            } else if WORDS.headers.notes.has(&Phrase::of(header)) || WORDS.is_about_needs(&Phrase::of(header)) {
                asked.add_note(text);
            } else {
                asked.add_note(&format!("{header}: {text}"));
            }
        }
        Ok(asked)
    }

    fn room(&self, row: &Draft) -> Result<Option<usize>, Error> {
        let Some(column) = self.roster.roles.room else { return Ok(None) };
        let (name, found) = (&row.fields[column], row.readings(column).find_map(|name| self.finder.room(name)));
        if found.is_some() || name.is_empty() || is_placeholder(name) {
            return Ok(found);
        }
        let advice = suggestion(name, self.rooms.iter().map(|venue| venue.name.as_str()));
        Err(self.roster.error(&row.lines, column, format!("the event has no room {}; {advice}", quoted(name))))
    }

    fn pin(&self, row: &Draft, room: Option<usize>) -> Result<Option<Pin>, Error> {
        let is_given = |&column: &usize| !row.fields[column].is_empty() && !is_placeholder(&row.fields[column]);
        let Some(column) = self.roster.roles.seat.filter(is_given) else { return Ok(None) };
        let is_of_tables =
            std::cell::LazyCell::new(|| WORDS.headers.table.has(&Phrase::of(&self.roster.columns[column])));
        let in_room = |room| {
            let seat = row.readings(column).find_map(|label| self.finder.seat(room, label));
            let table = row.readings(column).find_map(|name| self.finder.table(room, name)).map(Pin::Table);
            let seat = seat.map(|seat| Pin::Seat(Place { room, seat }));
            // Seats and tables may both be numbered.
            Some((room, if table.is_some() && *is_of_tables { table } else { seat.or(table) }?))
        };
        let rooms = room.map_or(0..self.rooms.len(), |room| room..room + 1);
        let mut found: Vec<(usize, Pin)> = rooms.clone().filter_map(in_room).collect();
        let is_as_headed = |(_, pin): &(usize, Pin)| matches!(pin, Pin::Table(_)) == *is_of_tables;
        if found.len() > 1 && found.iter().any(is_as_headed) {
            found.retain(is_as_headed);
        }
        if let [(_, pin)] = found[..] {
            return Ok(Some(pin));
        }
        let has_tables = self.rooms[rooms].iter().any(|venue| venue.room.has_named_tables());
        let what = format!("{} {}", if has_tables { "seat or table" } else { "seat" }, quoted(&row.fields[column]));
        let message = match (&found[..], room) {
            ([], Some(room)) => format!("{} has no {what}", self.rooms[room].name),
            ([], None) => format!("no room has a {what}"),
            _ => {
                let rooms = list(found.iter().map(|&(room, _)| &self.rooms[room].name), 4);
                format!("the {what} is in {rooms}: give the room too")
            }
        };
        Err(self.roster.error(&row.lines, column, message))
    }
}
