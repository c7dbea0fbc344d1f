//! A roster's sittings in time: when each is, how long each person holds a seat, and who has two exams at once.

mod closures;
mod conflicts;
mod extra;
mod lengths;
mod questions;

use jiff::SignedDuration;

pub use closures::span_of;
pub use conflicts::Conflict;

use super::remarks::Remarks;
use super::roster::{Roster, SittingName, order_of};
use super::settings::Settings;
use super::time::{Calendar, When};
use crate::error::Error;
use crate::event::{Slot, Span, Venue, hour_of};
use crate::message::Message;
use crate::text::count;

/// How long a sitting is taken to last if nothing says so.
const UNKNOWN_LENGTH: SignedDuration = SignedDuration::from_hours(3);

#[derive(Clone, Default)]
pub struct Week {
    /// In the order of time; none if the roster has no sittings.
    pub sittings: Vec<Sitting>,
    /// By sitting, and then as the roster has them.
    pub conflicts: Vec<Conflict>,
    /// For each room.
    pub closures: Vec<Vec<Span>>,
    /// Then everyone is in every sitting, but for latecomers.
    pub is_rounds: bool,
    has_questions: bool,
}

#[derive(Clone)]
pub struct Sitting {
    pub name: SittingName,
    /// Its people's places in the whole.
    pub rows: Vec<usize>,
    pub slot: Option<Slot>,
    /// From its start until its last seat is free. Without a start, the day or the part of it that it is on.
    pub span: Option<Span>,
    /// In words.
    times: String,
}

/// What reading a roster's times goes by.
struct Reader<'a> {
    settings: &'a Settings,
    roster: &'a Roster,
    calendar: Calendar,
    /// For each of the roster's sittings.
    whens: Vec<When>,
    /// Those that have anybody, in the order of time.
    order: Vec<usize>,
    /// For each of the roster's sittings, its first row.
    first_rows: Vec<Option<usize>>,
    /// The column that names the exams to the staff. Where they have lengths it is guessed, unless one is chosen.
    courses: Option<usize>,
}

impl Week {
    /// It gives each row its stay, and leaves one row for those of somebody's exams that have one seat.
    pub fn read(
        roster: &mut Roster,
        settings: &Settings,
        rooms: &[Venue],
        remarks: &mut Remarks,
    ) -> Result<Self, Error> {
        let (reader, mut questions) = (Reader::new(roster, settings), Vec::new());
        let closures = reader.closures(&reader.calendar, &mut questions)?;
        let lengths = reader.lengths(roster.roles.lengths, &mut questions)?;
        let exams = reader.with_extra(&lengths, rooms, &mut questions);
        questions.splice(..0, reader.about_names(rooms, &exams));
        let (stays, conflicts) = reader.stays(&exams);
        let (Reader { calendar, order, .. }, is_rounds) = (reader, settings.spec.rules.rounds.is_some());
        let order = if is_rounds { (0..roster.sittings.len()).collect() } else { order };
        conflicts::apply(roster, stays);
        let in_all = (0..roster.rows.len()).filter(|&row| is_rounds && roster.rows[row].sitting.is_none());
        let mut rows = vec![in_all.collect::<Vec<_>>(); roster.sittings.len()];
        for (index, sitting) in roster.rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.sitting?))) {
            rows[sitting].push(index);
        }
        let sitting = |place: usize| {
            let rows = Some(std::mem::take(&mut rows[place])).filter(|rows| !rows.is_empty())?;
            Some(Sitting::new(roster, &roster.sittings[place], rows, &calendar, settings.spec.time.changeover))
        };
        let has_questions = !questions.is_empty();
        remarks.ask(questions);
        Ok(Self {
            sittings: order.into_iter().filter_map(sitting).collect(),
            conflicts,
            closures,
            is_rounds,
            has_questions,
        })
    }

    /// The sittings that overlap, directly or by way of others. Each of the rest is a group alone, and so is an
    /// event that has none. Rounds are one group.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        if self.is_rounds {
            return vec![(0..self.sittings.len()).collect()];
        }
        let (mut groups, mut open): (Vec<Vec<usize>>, Option<(usize, Span)>) = (Vec::new(), None);
        for (index, span) in self.sittings.iter().map(Sitting::held).enumerate() {
            if let Some((span, (group, all))) = span.zip(open).filter(|(span, (_, all))| span.overlaps(*all)) {
                groups[group].push(index);
                open = Some((group, all.hull(span)));
            } else {
                open = span.map(|span| (groups.len(), span)).or(open);
                groups.push(vec![index]);
            }
        }
        if groups.is_empty() { vec![vec![0]] } else { groups }
    }

    /// While a question about the times is open, the conflicts rest on a guess.
    pub fn known_conflicts(&self) -> &[Conflict] {
        if self.has_questions { &[] } else { &self.conflicts }
    }
}

impl Sitting {
    fn new(
        roster: &Roster,
        name: &SittingName,
        rows: Vec<usize>,
        calendar: &Calendar,
        changeover: SignedDuration,
    ) -> Self {
        let when = calendar.when(&name.read);
        let stays = || rows.iter().filter_map(|&row| roster.rows[row].stay.as_deref());
        let usual = stays().filter_map(|stay| Some(stay.exams[0].times?.usual)).reduce(Span::hull);
        let slot = when.start.map(|start| Slot {
            sitting: name.text.clone(),
            day: calendar.day_in_words(&name.read),
            is_dated: calendar.is_sure_of_date(&name.read),
            hold: Span { start, end: usual.map_or(start + UNKNOWN_LENGTH, |usual| usual.end + changeover) },
        });
        let held = slot.as_ref().map(|slot| stays().filter_map(|stay| stay.hold).fold(slot.hold, Span::hull));
        let last = stays()
            .filter_map(|stay| Some(stay.in_room()?.end))
            .max()
            .filter(|&last| usual.is_some_and(|usual| usual.end < last));
        let times = slot.as_ref().map(|slot| {
            let hours = usual.map_or(format!("from {}", hour_of(slot.hold.start)), |usual| usual.to_string());
            let last = last.map(|last| format!(", and some until {}", hour_of(last))).unwrap_or_default();
            format!("{} {hours}{last}", slot.day).trim_start().to_owned()
        });
        let span = held.or_else(|| closures::part_of(when.day?, name.read.part_of_day));
        Self { name: name.clone(), rows, slot, span, times: times.unwrap_or_default() }
    }

    /// While any of its seats is held, if it has a start.
    pub fn held(&self) -> Option<Span> {
        self.span.filter(|_| self.slot.is_some())
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        self.held().zip(other.held()).is_some_and(|(own, other)| own.overlaps(other))
    }

    /// Its name, its people and its times as they were read.
    pub fn in_words(&self) -> String {
        let times = if self.times.is_empty() { "" } else { ", " };
        format!("{}: {}{times}{}", self.name.text, count(self.rows.len(), "person"), self.times)
    }
}

impl<'a> Reader<'a> {
    fn new(roster: &'a Roster, settings: &'a Settings) -> Self {
        let mut first_rows = vec![None; roster.sittings.len()];
        for (index, sitting) in roster.rows.iter().enumerate().filter_map(|(index, row)| Some((index, row.sitting?))) {
            first_rows[sitting].get_or_insert(index);
        }
        let mut order: Vec<usize> = (0..first_rows.len()).filter(|&sitting| first_rows[sitting].is_some()).collect();
        let calendar = settings.calendar(order.iter().map(|&sitting| &roster.sittings[sitting]));
        order.sort_by_cached_key(|&sitting| order_of(&calendar, &roster.sittings[sitting]));
        let whens = roster.sittings.iter().map(|name| calendar.when(&name.read)).collect();
        let courses =
            roster.roles.course.or_else(|| settings.spec.time.has_lengths().then(|| roster.likely_course())?);
        Self { settings, roster, calendar, whens, order, first_rows, courses }
    }

    fn when_is(&self, row: usize) -> When {
        self.roster.rows[row].sitting.map(|sitting| self.whens[sitting]).unwrap_or_default()
    }

    fn error(&self, row: usize, column: usize, message: impl Into<Message>) -> Error {
        self.roster.error(&self.roster.rows[row].lines, column, message)
    }
}
