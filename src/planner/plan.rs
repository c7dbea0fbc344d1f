//! What a search gives.

use std::fmt;

use super::in_words;
use crate::event::{self, Entry, Field};
use crate::proposal::summary::Summary;
use crate::solve::Verdict;

/// Whether everyone has a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Everyone has.
    Planned,
    /// It is proved that no plan seats everyone.
    Impossible,
    /// None was found, and more [effort](super::Options::effort) may find one.
    NotFound,
}

/// Somebody's seat.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Assignment(pub(super) Entry);

impl Assignment {
    /// The person's id, or their name if the people have no ids; the room's name; and the seat's label.
    pub fn new(id: impl Into<String>, room: impl Into<String>, seat: impl Into<String>) -> Self {
        let [id, room, seat] = [id.into(), room.into(), seat.into()].map(Field::from);
        Self(Entry { room, seat, id, ..Entry::default() })
    }

    /// With a version of the paper, for an event that has `papers`.
    #[must_use]
    pub fn with_paper(self, paper: impl Into<String>) -> Self {
        Self(Entry { paper: Field::from(paper.into()), ..self.0 })
    }

    /// The person's id.
    #[must_use]
    pub fn id(&self) -> &str {
        &self.0.id
    }

    /// The room's name.
    #[must_use]
    pub fn room(&self) -> &str {
        &self.0.room
    }

    /// The seat's label.
    #[must_use]
    pub fn seat(&self) -> &str {
        &self.0.seat
    }

    /// The version of the paper, if there is one.
    #[must_use]
    pub fn paper(&self) -> Option<&str> {
        Some(self.0.paper.as_str()).filter(|paper| !paper.is_empty())
    }
}

impl fmt::Debug for Assignment {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Entry { id, room, seat, paper, .. } = &self.0;
        formatter.debug_tuple("Assignment").field(id).field(room).field(seat).field(paper).finish()
    }
}

/// Seats that have been checked. They break no rule that [can be checked](Self::unchecked), but
/// are for everyone only if the status is [`Status::Planned`].
#[derive(Clone)]
pub struct Plan {
    seats: Vec<Assignment>,
    reasons: Vec<String>,
    cures: Vec<String>,
    summary: Summary,
}

impl Plan {
    pub(super) fn new(plan: event::Plan, summary: Summary) -> Self {
        let seated = plan.entries.into_iter().flatten().filter(Entry::has_seat);
        let seats = seated.map(|entry| Assignment(Entry { name: Field::default(), ..entry })).collect();
        let (reasons, cures) = (in_words(&summary.reasons), in_words(summary.cures.iter().map(|cure| &cure.says)));
        Self { seats, reasons, cures, summary }
    }

    /// Whether everyone has a seat.
    #[must_use]
    pub fn status(&self) -> Status {
        match self.summary.status {
            Verdict::Planned => Status::Planned,
            Verdict::Impossible => Status::Impossible,
            Verdict::NotFound => Status::NotFound,
        }
    }

    /// Everyone who has a seat, in the order in which the people were given.
    #[must_use]
    pub fn seats(&self) -> &[Assignment] {
        &self.seats
    }

    /// The ids of those who have no seat.
    pub fn unseated(&self) -> impl Iterator<Item = &str> {
        self.summary.unseated.iter().map(|change| change.id.as_str())
    }

    /// After a repair, the ids of those who had a seat and now have another.
    pub fn moved(&self) -> impl Iterator<Item = &str> {
        self.summary.moved.iter().map(|change| change.id.as_str())
    }

    /// Why not everyone has a seat, in sentences.
    pub fn reasons(&self) -> impl Iterator<Item = &str> {
        self.reasons.iter().map(String::as_str)
    }

    /// Changes to the settings, in sentences. Each was tried, and seats everyone.
    pub fn cures(&self) -> impl Iterator<Item = &str> {
        self.cures.iter().map(String::as_str)
    }

    /// As [`Audit::unchecked`](super::Audit::unchecked).
    pub fn unchecked(&self) -> impl Iterator<Item = &str> {
        self.summary.aims.unchecked.iter().map(String::as_str)
    }

    /// Whether [`stop_when`](super::Options::stop_when) ended the search, so that another run may give another plan.
    #[must_use]
    pub fn is_cut_short(&self) -> bool {
        self.summary.cut_short
    }
}

impl fmt::Debug for Plan {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Plan")
            .field("status", &self.status())
            .field("seats", &self.seats)
            .finish_non_exhaustive()
    }
}
