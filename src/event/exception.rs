//! Breaches that the organiser has allowed.
//!
//! Each is written in its holders' rows as a text such as "spacing: 001 at Hall A1 and 002 at Hall A2", and holds for
//! just that rule, those people and those seats.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::check::{Breach, Broken, all_breaches};
use super::{Event, Place, Plan};
use crate::text::key;

/// The plan's column, which it has only while there is an exception.
const COLUMN: &str = "rule_exception";

/// Somebody, and a text in their row.
type Holder = (usize, String);

pub struct Exception {
    pub breach: Breach,
    pub holders: Vec<Holder>,
}

/// Rooms and ids that have changed since exceptions were written, each as it is now and as it was.
#[derive(Default)]
pub struct Renamed<'a> {
    pub rooms: Vec<(&'a str, &'a str)>,
    pub ids: Vec<(&'a str, &'a str)>,
}

/// The rules that a plan breaks, but for those that it has an exception for.
pub fn check(event: &Event, plan: &Plan) -> Vec<Breach> {
    let (written, mut breaches) = (plan.written_exceptions(), all_breaches(event, plan));
    breaches.retain(|breach| written.is_empty() || breach.exception(event, &written, &Renamed::default()).is_none());
    breaches
}

fn formerly<'a>(changes: &[(&str, &'a str)], now: &'a str) -> &'a str {
    changes.iter().find(|change| change.0 == now).map_or(now, |change| change.1)
}

impl Breach {
    /// The text that would allow it for each of its people. A pair has one text, and some breaches cannot be allowed.
    fn texts(&self, event: &Event, renamed: &Renamed) -> Vec<String> {
        let room = |name| formerly(&renamed.rooms, name);
        let pin = |person: usize| {
            let own = event.people[person].requests();
            let seat = own.room.zip(own.seat).map_or("", |(room, seat)| event.seat(Place { room, seat }).label());
            format!("{} {seat}", own.room.map_or("", |index| room(&event.rooms[index].name)))
        };
        let rule = serde_json::to_value(self.rule).unwrap_or_default();
        let about = if self.rule == Broken::Pin { pin(self.indices[0]) } else { self.about.clone() };
        let what = format!("{} {about}", rule.as_str().unwrap_or_default());
        let text = |who: &str| format!("{}: {who}", what.trim_end()).replace(';', ",");
        let sitters = self.people.iter().zip(&self.seats);
        let mut sitters: Vec<String> = sitters
            .map(|(id, place)| format!("{} at {} {}", formerly(&renamed.ids, id), room(&place.room), place.seat))
            .collect();
        match self.rule {
            Broken::Spacing | Broken::Pairs | Broken::Pair(_) => {
                sitters.sort();
                vec![text(&sitters.join(" and ")); sitters.len()]
            }
            Broken::Seat
            | Broken::Needs
            | Broken::Avoid
            | Broken::Reserve
            | Broken::Pin
            | Broken::Max
            | Broken::Only
            | Broken::Sockets
            | Broken::Conflict
            | Broken::Together => sitters.iter().map(|who| text(who)).collect(),
            Broken::Unseated
            | Broken::Missing
            | Broken::Stranger
            | Broken::Twice
            | Broken::Shared
            | Broken::Paper
            | Broken::Overlap
            | Broken::Closed
            | Broken::CheckedIn => Vec::new(),
        }
    }

    /// Those of its people, by their places among them, whose row has its text.
    fn holders(&self, event: &Event, written: &FxHashSet<Holder>, renamed: &Renamed) -> Vec<usize> {
        let texts = self.indices.iter().copied().zip(self.texts(event, renamed));
        texts.enumerate().filter(|(_, holder)| written.contains(holder)).map(|(place, _)| place).collect()
    }

    fn exception(&self, event: &Event, written: &FxHashSet<Holder>, renamed: &Renamed) -> Option<Exception> {
        let holders = self.holders(event, written, renamed);
        let blocks: FxHashSet<usize> = holders.iter().map(|&place| self.blocks[place]).collect();
        (blocks.len() >= self.excess)
            .then(|| Exception { breach: self.clone(), holders: self.with_texts(event, holders) })
    }

    fn with_texts(&self, event: &Event, places: Vec<usize>) -> Vec<Holder> {
        let texts = self.texts(event, &Renamed::default());
        places.into_iter().filter_map(|place| Some((self.indices[place], texts.get(place)?.clone()))).collect()
    }

    /// Who else must hold it: first the movers, and then somebody of each of the smallest blocks.
    fn lacking_holders(&self, event: &Event, written: &FxHashSet<Holder>, movers: &[usize]) -> Vec<Holder> {
        let holders = self.holders(event, written, &Renamed::default());
        let mut blocks: FxHashSet<usize> = holders.iter().map(|&place| self.blocks[place]).collect();
        let size = |place: usize| self.blocks.iter().filter(|&&block| block == self.blocks[place]).count();
        let is_mover = |place: usize| movers.contains(&self.indices[place]);
        let mut places: Vec<usize> = (0..self.indices.len()).collect();
        // A limit that was passed before the move is not the movers' doing.
        places.retain(|&place| is_mover(place) || ![Broken::Max, Broken::Sockets].contains(&self.rule));
        places.sort_by_key(|&place| (Reverse(is_mover(place)), size(place)));
        places.retain(|&place| blocks.len() < self.excess && blocks.insert(self.blocks[place]));
        self.with_texts(event, places)
    }
}

impl Plan {
    fn exception_column(&self) -> Option<usize> {
        self.other_columns.iter().position(|column| key(column) == COLUMN)
    }

    /// Some may no longer fit anything.
    fn written_exceptions(&self) -> FxHashSet<Holder> {
        let Some(column) = self.exception_column() else { return FxHashSet::default() };
        let rows = self.entries.iter().enumerate();
        let cells = rows.filter_map(|(person, entry)| Some((person, entry.as_ref()?.others.get(column)?)));
        let texts = cells.flat_map(|(person, cell)| cell.split(';').map(move |text| (person, text.trim())));
        texts.filter(|(_, text)| !text.is_empty()).map(|(person, text)| (person, text.to_owned())).collect()
    }

    /// The breaches that it has and allows.
    pub fn exceptions(&self, event: &Event) -> Vec<Exception> {
        self.allowed_by(event, &self.written_exceptions(), &Renamed::default())
    }

    fn allowed_by(&self, event: &Event, written: &FxHashSet<Holder>, renamed: &Renamed) -> Vec<Exception> {
        let breaches = if written.is_empty() { Vec::new() } else { all_breaches(event, self) };
        breaches.iter().filter_map(|breach| breach.exception(event, written, renamed)).collect()
    }

    /// Allows these breaches too, which came of moving these people.
    pub fn allow(&mut self, event: &Event, breaches: &[Breach], movers: &[usize]) {
        let mut written = self.written_exceptions();
        for breach in breaches {
            written.extend(breach.lacking_holders(event, &written, movers));
        }
        self.write_exceptions(self.allowed_by(event, &written, &Renamed::default()));
    }

    /// Writes them with today's names, and drops those that have ended.
    pub fn renew_exceptions(&mut self, event: &Event, renamed: &Renamed) {
        self.write_exceptions(self.allowed_by(event, &self.written_exceptions(), renamed));
    }

    fn write_exceptions(&mut self, exceptions: Vec<Exception>) {
        if let Some(column) = self.exception_column() {
            self.other_columns.remove(column);
            let repeats = self.repeats.iter_mut().map(|(_, entry)| entry);
            for entry in self.entries.iter_mut().flatten().chain(&mut self.strangers).chain(repeats) {
                entry.others.drain(column.min(entry.others.len())..(column + 1).min(entry.others.len()));
            }
        }
        let column = self.other_columns.len();
        self.other_columns.extend((!exceptions.is_empty()).then(|| COLUMN.to_owned()));
        for (person, text) in exceptions.into_iter().flat_map(|exception| exception.holders) {
            let Some(entry) = &mut self.entries[person] else { continue };
            entry.others.resize(column + 1, String::new());
            let cell = &mut entry.others[column];
            *cell = if cell.is_empty() { text } else { format!("{cell}; {text}") };
        }
    }
}
