//! The planner against the checker, on seeded random events.

mod aims;
mod board;
mod mid_sized;
mod order;
mod papers;
mod program;
pub mod random;
mod rounds;
mod spare;
mod tiny;

use crate::event::{Broken, Event, Place, Plan, Seating, check};

fn breaks_only(event: &Event, seating: &Seating, allowed: &[Broken]) -> bool {
    check(event, &Plan::of(event, seating.clone())).iter().all(|breach| allowed.contains(&breach.rule))
}

fn moves(old: &[Option<Place>], new: &Seating) -> usize {
    old.iter().zip(new).filter(|(old, new)| old.is_some() && old != new).count()
}
