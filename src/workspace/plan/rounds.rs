//! Who meets again, going by the plans that the rounds have.

use std::sync::Arc;

use crate::error::Error;
use crate::event::{Earlier, Event, Guests, Repeats, Round, Rule};
use crate::workspace::state::Snapshot;

/// One that has no plan has nobody seated.
pub fn round(snapshot: &Snapshot) -> Round<'_> {
    (snapshot.event(), snapshot.plan().map_or(&[], |plan| &plan.seating))
}

/// Of all an event's sittings, if they are rounds.
pub fn repeats<'a>(snapshots: &[&'a Snapshot]) -> Option<Repeats<'a>> {
    Repeats::of(&snapshots.iter().map(|snapshot| round(snapshot)).collect::<Vec<_>>())
}

impl Snapshot {
    /// None unless it is a round itself.
    pub(super) fn earlier_rounds(&self) -> Result<Vec<Self>, Error> {
        let own = self.sitting().filter(|_| self.event().meet().is_some());
        (0..own.unwrap_or(0)).map(|round| self.open_other(round)).collect()
    }

    /// If it is a round, its event with a wish for these people to be apart from those whom they meet in the others.
    pub fn with_other_meetings(&self, event: &Event, people: &[usize]) -> Option<Event> {
        let meet = event.meet()?;
        let rounds = (0..self.reading.period.week.sittings.len()).filter(|&round| Some(round) != self.sitting());
        let others: Vec<Self> = rounds.filter_map(|round| self.open_other(round).ok()).collect();
        let guests = Guests::of([event].into_iter().chain(others.iter().map(Self::event)));
        let mut earlier = event.earlier().cloned().unwrap_or(Earlier { meet, ..Earlier::default() });
        let mut event = event.without_earlier_plans();
        for (other, numbers) in others.iter().zip(&guests.numbers[1..]) {
            let seating = other.plan().map_or(&[][..], |plan| &plan.seating);
            let pairs = meet.pairs(&event.rooms, seating).into_iter().map(|pair| pair.map(|person| numbers[person]));
            // The first guests are this round's own people.
            let is_theirs = |pair: &[usize; 2]| {
                pair.iter().all(|&guest| guest < event.people.len()) && pair.iter().any(|guest| people.contains(guest))
            };
            earlier.neighbours.extend(pairs.filter(is_theirs));
        }
        event.rules.push(Rule::Unlike(Arc::new(earlier)));
        Some(event)
    }
}
