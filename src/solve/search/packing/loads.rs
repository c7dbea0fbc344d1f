//! What is in each zone, and what that costs.

use rustc_hash::FxHashMap;

use super::problem::{Demand, Item, Problem, Resource};
use crate::solve::aims::mix::Shares;
use crate::solve::model::{IdVec, PersonId, Scope};
use crate::solve::tuning::packing as tuning;

/// Each counts for more than all those after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Term {
    /// The people too many in a zone or in last resorts, and the broken pairs.
    Faults,
    Splits,
    FinerSplits,
    /// The squares of the groups' numbers, each over its zone's size.
    Crowding,
    Mix,
    Fill,
}

pub type Costs = [i64; Term::Fill as usize + 1];

/// The terms that a search is about, besides the earlier ones.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Fit,
    Balance,
    Fill,
}

pub struct Loads<'a> {
    problem: &'a Problem<'a>,
    stage: Stage,
    pub costs: Costs,
    /// What a zone's first person too many counts, beyond the one. It will cost a split, whoever follows.
    pub surcharge: i64,
    people_in: Vec<usize>,
    in_last_resorts: i64,
    amounts: FxHashMap<(Resource, u32), u32>,
    /// For each column that is gathered, and each of its groups.
    zones_of: Vec<Vec<u32>>,
    zone_of: IdVec<PersonId, Option<usize>>,
    shares: Vec<Shares<'a>>,
}

impl<'a> Loads<'a> {
    pub fn new(problem: &'a Problem<'a>, stage: Stage) -> Self {
        let model = problem.model;
        // Within a building or a room, smaller zones can have their shares only if it has.
        let coarser =
            |scope| if scope == Scope::Table || problem.scope == Scope::Building { problem.scope } else { scope };
        let mixes = model.mixes.iter().filter(|_| stage > Stage::Fit);
        Self {
            problem,
            stage,
            costs: Costs::default(),
            surcharge: 0,
            people_in: vec![0; problem.holds.len()],
            in_last_resorts: 0,
            amounts: FxHashMap::default(),
            zones_of: problem.columns.iter().map(|(groups, _)| vec![0; groups.sizes.len()]).collect(),
            zone_of: IdVec::like(&model.people, None),
            shares: mixes.map(|(groups, scope)| Shares::new(model, groups, coarser(*scope))).collect(),
        }
    }

    pub fn cost(&self, term: Term) -> i64 {
        self.costs[term as usize]
    }

    /// For more people, or less than 0 if it overflows.
    pub fn room_in(&self, zone: usize) -> i64 {
        self.problem.holds[zone] as i64 - self.people_in[zone] as i64
    }

    /// The faults of a zone's number of people, with so many more.
    pub fn overflow(&self, zone: usize, more: i64) -> i64 {
        let excess = more - self.room_in(zone);
        if excess > 0 { excess + self.surcharge } else { 0 }
    }

    /// Puts an item into a zone, or takes it out.
    pub fn change(&mut self, item: &Item, zone: usize, enters: bool) {
        let (problem, sign) = (self.problem, if enters { 1 } else { -1 });
        let (people, fills) = (sign * item.people.len() as isize, &problem.fills[zone]);
        let fill = |people: usize| fills[people.min(fills.len() - 1)];
        self.costs[Term::Faults as usize] += self.overflow(zone, people as i64) - self.overflow(zone, 0);
        if let Some((holds, most)) = &problem.checked {
            let beyond =
                |more: isize| self.people_in[zone].wrapping_add_signed(more).saturating_sub(holds[zone]) as i64;
            let now = self.in_last_resorts + beyond(people) - beyond(0);
            self.costs[Term::Faults as usize] += now.max(*most) - self.in_last_resorts.max(*most);
            self.in_last_resorts = now;
        }
        self.costs[Term::Fill as usize] -= fill(self.people_in[zone]);
        self.people_in[zone] = self.people_in[zone].wrapping_add_signed(people);
        self.costs[Term::Fill as usize] += fill(self.people_in[zone]);
        for &(resource, amount) in &item.amounts {
            self.change_amount(resource, zone, sign * amount as isize);
        }
        for shares in &mut self.shares {
            self.costs[Term::Mix as usize] += shares.add_people(problem.seats[zone][0], people);
        }
        for &person in &item.paired {
            self.zone_of[person] = enters.then_some(zone);
            let broken = problem.pairs[person].iter().filter(|partner| {
                let within = |zone: usize| problem.model.zone(problem.seats[zone][0], partner.scope);
                self.zone_of[partner.person]
                    .is_some_and(|theirs| (within(theirs) == within(zone)) != partner.wants_near)
            });
            self.costs[Term::Faults as usize] += sign as i64 * (1 + self.surcharge) * broken.count() as i64;
        }
    }

    fn change_amount(&mut self, resource: Resource, zone: usize, change: isize) {
        let problem = self.problem;
        let mut counts = || {
            let amount = self.amounts.entry((resource, zone as u32)).or_default();
            let before = std::mem::replace(amount, amount.wrapping_add_signed(change as i32));
            [i64::from(before), i64::from(*amount)]
        };
        let excess =
            |counts: [i64; 2], most: usize| (counts[1] - most as i64).max(0) - (counts[0] - most as i64).max(0);
        let crowding = |[before, after]: [i64; 2]| {
            let square = |count| count * count * tuning::CROWDING_UNIT / problem.capacities.of_zone[zone].max(1) as i64;
            square(after) - square(before)
        };
        let (column, group) = match resource {
            Resource::Class(class) => {
                return self.costs[Term::Faults as usize] += excess(counts(), problem.capacities.of(class, zone));
            }
            Resource::Group(column, group) => (column as usize, group as usize),
        };
        match problem.columns[column].1 {
            Demand::Gather { is_own } => {
                let ([before, after], zones) = (counts(), &mut self.zones_of[column][group]);
                let earlier = std::mem::replace(zones, *zones + u32::from(after > 0) - u32::from(before > 0));
                self.costs[if is_own { Term::Splits } else { Term::FinerSplits } as usize] +=
                    i64::from((*zones).max(1)) - i64::from(earlier.max(1));
            }
            Demand::Scatter(place) => {
                let counts = counts();
                self.costs[Term::Faults as usize] +=
                    excess(counts, problem.capacities.scattered_columns[place].1[zone]);
                self.costs[Term::Crowding as usize] += if problem.has_failed { crowding(counts) } else { 0 };
            }
            Demand::Spread | Demand::Mix(_) if self.stage == Stage::Fit => {}
            Demand::Spread => self.costs[Term::Crowding as usize] += crowding(counts()),
            Demand::Mix(place) => self.shares[place].add_members(group, problem.seats[zone][0], change),
        }
    }

    /// Whether the zone would take the item with no more faults.
    pub fn would_hold(&mut self, item: &Item, zone: usize) -> bool {
        let faults = self.cost(Term::Faults);
        item.people.len() as i64 <= self.room_in(zone) && {
            self.change(item, zone, true);
            let holds = self.cost(Term::Faults) == faults;
            self.change(item, zone, false);
            holds
        }
    }
}
