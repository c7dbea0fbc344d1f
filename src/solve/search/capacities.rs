//! How many people each table, room or building holds at most, in all and of each class.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::room::Effort;
use crate::solve::model::{Class, ClassId, Groups, IdVec, Model, PairConstraint, Reach, Scope, SeatId};
use crate::solve::proof::{fit, seats_of};

/// Zones go by their numbers in the model.
pub struct Capacities<'a> {
    pub of_zone: Vec<usize>,
    /// The zones that have any seat for it, in order.
    pub of_class: IdVec<ClassId, Vec<(usize, usize)>>,
    /// For each column whose groups must each keep apart, how many of one group each zone holds.
    pub scattered_columns: Vec<(&'a Groups, Vec<usize>)>,
}

impl<'a> Capacities<'a> {
    pub fn new(model: &'a Model, scope: Scope) -> Self {
        let of_class = |class: &Class| in_zones(model, scope, seats_of([class]), Reach::NOWHERE, class.needs_power);
        let of_class: Vec<_> = model.classes.par_iter().map(of_class).collect();
        let scattered = |hard: &'a PairConstraint| Some((hard.scattered_groups()?, of_zones(model, scope, hard.reach)));
        Self {
            of_zone: of_zones(model, scope, Reach::NOWHERE),
            of_class: of_class.into_iter().collect(),
            scattered_columns: model.hard.iter().filter_map(scattered).collect(),
        }
    }

    pub fn of(&self, class: ClassId, zone: usize) -> usize {
        let zones = &self.of_class[class];
        zones.binary_search_by_key(&zone, |&(zone, _)| zone).map_or(0, |place| zones[place].1)
    }
}

/// For people who must also keep out of each other's `reach`.
fn of_zones(model: &Model, scope: Scope, reach: Reach) -> Vec<usize> {
    let mut capacities = vec![0; model.zones(scope)];
    let all_need_power = model.classes.iter().all(|class| class.needs_power);
    for (zone, people) in in_zones(model, scope, seats_of(model.classes.iter()), reach, all_need_power) {
        capacities[zone] = people;
    }
    capacities
}

fn in_zones(
    model: &Model,
    scope: Scope,
    mut seats: Vec<SeatId>,
    reach: Reach,
    needs_power: bool,
) -> Vec<(usize, usize)> {
    let of_part = |seats: &[SeatId]| {
        let first = &model.seats[seats[0]];
        let spacing = if model.has_teams() { first.spacing } else { first.clearance };
        let served = model.sockets.as_ref().filter(|_| needs_power).map_or(seats.len(), |sockets| {
            let mut outlets: Vec<_> = seats.iter().map(|&seat| sockets.outlet_of.get(seat)).collect();
            outlets.sort_unstable();
            outlets
                .chunk_by(|a, b| a == b)
                .map(|on| on[0].map_or(on.len(), |outlet| sockets.outlets[outlet].sockets.min(on.len())))
                .sum()
        });
        fit(model, seats, spacing | reach, Effort::Quick).at_most.min(served)
    };
    // A building holds what its rooms do.
    let part = |&seat: &SeatId| model.zone(seat, if scope == Scope::Building { Scope::Room } else { scope });
    seats.sort_by_key(part);
    let mut zones = BTreeMap::new();
    for seats in seats.chunk_by(|a, b| part(a) == part(b)) {
        *zones.entry(model.zone(seats[0], scope)).or_default() += of_part(seats);
    }
    zones.into_iter().collect()
}
