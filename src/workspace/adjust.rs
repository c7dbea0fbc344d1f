//! A move or a swap by hand, and the rules that it would break.

use rustc_hash::FxHashSet;

use super::plan::Present;
use crate::event::{Breach, Broken, Event, Place, Plan, check};

pub struct Adjustment {
    pub plan: Plan,
    /// Whoever had the seat, and now has the mover's.
    pub displaced: Option<usize>,
    /// What is wrong with the new plan that was not wrong with the old.
    pub objections: Vec<String>,
}

pub fn adjust(event: &Event, old: &Plan, present: &Present, person: usize, to: Option<Place>) -> Adjustment {
    let displaced =
        old.seating.iter().position(|&place| place.is_some() && place == to).filter(|&other| other != person);
    let mut plan = old.clone();
    plan.assign(event, person, to);
    if let Some(other) = displaced {
        plan.assign(event, other, old.seating[person]);
    }
    let identity = |breach: &Breach| (breach.rule, breach.people.clone(), breach.seats.clone());
    let known: FxHashSet<_> = check(event, old).iter().map(identity).collect();
    // A team that was split may be on its way to being whole.
    let was_split = |breach: &Breach| {
        known
            .iter()
            .any(|(rule, people, _)| *rule == Broken::Together && breach.rule == *rule && *people == breach.people)
    };
    let new = check(event, &plan).into_iter().filter(|breach| !known.contains(&identity(breach)) && !was_split(breach));
    let movers = displaced
        .into_iter()
        .chain([person])
        .filter(|&mover| old.seating[mover].is_some() && old.seating[mover] != plan.seating[mover]);
    let seated = movers.map(|mover| &event.people[mover]).filter(|mover| present.contains_key(&mover.id));
    let objections = new
        .map(|breach| breach.message)
        .chain(seated.map(|mover| format!("{} has already checked in", mover.called())))
        .collect();
    Adjustment { plan, displaced, objections }
}
