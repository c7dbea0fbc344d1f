//! What the checker found in a plan, with the plan's figures.

use serde::Serialize;

use super::aims::Aims;
use crate::event::{Breach, Event, Occupant, Plan};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Audit {
    pub broken: Vec<Breach>,
    #[serde(flatten)]
    pub aims: Aims,
    people: usize,
    pub seated: usize,
    pub valid: bool,
    walk: u64,
}

impl Audit {
    pub fn new(event: &Event, plan: &Plan, others: &[Occupant], broken: Vec<Breach>) -> Self {
        Self {
            valid: broken.is_empty(),
            aims: Aims::new(event, plan, others, broken.is_empty()),
            broken,
            people: event.people.len(),
            seated: plan.seating.iter().flatten().count(),
            walk: event.total_walk(&plan.seating),
        }
    }
}
