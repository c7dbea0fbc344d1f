//! A table, room or building for each group: bin packing in which an item may be split.
//!
//! A greedy rule packs the groups in some order, and a hill climb changes the order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::capacities::{Capacities, of_zones};
use crate::solve::budget::Budget;
use crate::solve::model::{ClassId, Groups, Id, Model, PersonId, Reach, Scope, SeatId, UnitId};
use crate::solve::tuning::aims as tuning;

#[derive(Default)]
struct Item {
    /// The most constrained first.
    parts: Vec<Part>,
    /// The zones of its members who have no choice.
    anchors: Vec<usize>,
    /// What its members must keep between each other.
    reach: Reach,
    /// The people who have no group only take up space.
    is_loners: bool,
}

/// Units of one size, whose most constrained members are of one class.
struct Part {
    class: ClassId,
    size: usize,
    units: Vec<UnitId>,
}

/// How a zone is chosen among those that take the most of a group.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Preference {
    Cheapest,
    Fullest,
}

/// Smaller is better, and each field outweighs those after it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    unplaced: usize,
    splits: usize,
    /// The seats' costs, or how scattered the free seats are, by the preference.
    rest: i64,
}

struct Packing {
    outcome: Outcome,
    /// For each item's parts, in turn: an item, a part, a zone and how many units go there.
    placements: Vec<(usize, usize, usize, usize)>,
    steps: u64,
}

struct Packer<'a> {
    model: &'a Model,
    items: Vec<Item>,
    capacities: Capacities,
    /// The capacities that are left by those who have no choice.
    free: Vec<usize>,
    at_reach: FxHashMap<Reach, Vec<usize>>,
    /// Each zone's, from the cheapest.
    seats: Vec<Vec<SeatId>>,
}

/// For each person who has a group, a seat of their zone; and the splits that this gives. Only that percentage of a zone counts.
pub fn pack(
    model: &Model,
    groups: &Groups,
    scope: Scope,
    percent: usize,
    budget: &mut Budget,
) -> Option<(Vec<Option<SeatId>>, usize)> {
    let packer = Packer::new(model, groups, scope, percent);
    let alone = |item: usize| packer.decode(&[item], Preference::Fullest).outcome.splits;
    let least: usize = (0..packer.items.len()).map(alone).sum();
    let mut best = packer.climb(Preference::Cheapest, None, budget);
    if (best.outcome.unplaced, best.outcome.splits) > (0, least) {
        let tight = packer.climb(Preference::Fullest, Some(least), budget);
        if (tight.outcome.unplaced, tight.outcome.splits) < (best.outcome.unplaced, best.outcome.splits) {
            best = tight;
        }
    }
    let (mut zones, mut given) = (vec![None; model.people.len()], FxHashMap::default());
    for &(item, part, zone, count) in best.placements.iter().filter(|placement| !packer.items[placement.0].is_loners) {
        let first: &mut usize = given.entry((item, part)).or_default();
        let units = &packer.items[item].parts[part].units[*first..*first + count];
        units
            .iter()
            .flat_map(|&unit| &model.units[unit])
            .for_each(|member| zones[member.index()] = Some(packer.seats[zone][0]));
        *first += count;
    }
    (best.outcome.unplaced == 0).then_some((zones, best.outcome.splits))
}

impl<'a> Packer<'a> {
    fn new(model: &'a Model, groups: &Groups, scope: Scope, percent: usize) -> Self {
        let capacities = Capacities::new(model, scope);
        let mut free: Vec<usize> = capacities.of_zone.iter().map(|people| (people * percent).div_ceil(100)).collect();
        let mut by_group: BTreeMap<Option<usize>, Vec<UnitId>> = BTreeMap::new();
        for (unit, members) in model.units.with_ids() {
            let group = members.iter().find(|&&member| !groups.is_alone(member)).map(|&member| groups.of(member));
            by_group.entry(group).or_default().push(unit);
        }
        let mut items = Vec::new();
        for (group, units) in by_group {
            let members: Vec<PersonId> = units.iter().flat_map(|&unit| model.units[unit].clone()).collect();
            let is_one = |scattered: &Groups| {
                group.is_some() && members.iter().all(|&member| scattered.of(member) == scattered.of(members[0]))
            };
            let reach = model
                .hard
                .iter()
                .filter(|hard| hard.scattered_groups().is_some_and(is_one))
                .map(|hard| hard.reach)
                .collect();
            let (mut item, mut parts) =
                (Item { reach, is_loners: group.is_none(), ..Item::default() }, BTreeMap::new());
            for unit in units {
                let (class, size) = (model.people[model.most_constrained(unit)].class, model.units[unit].len());
                if let [(zone, _)] = capacities.of_class[class][..] {
                    free[zone] = free[zone].saturating_sub(size);
                    item.anchors.extend((!item.anchors.contains(&zone)).then_some(zone));
                } else {
                    let order = (model.classes[class].seats.len(), class, Reverse(size));
                    parts.entry(order).or_insert_with(|| Part { class, size, units: Vec::new() }).units.push(unit);
                }
            }
            items.push(Item { parts: parts.into_values().collect(), ..item });
        }
        items.sort_by_key(|item| {
            (item.is_loners, Reverse(item.parts.iter().map(|part| part.size * part.units.len()).sum::<usize>()))
        });
        let mut at_reach = FxHashMap::default();
        for reach in items.iter().map(|item| item.reach).filter(|&reach| reach != Reach::NOWHERE) {
            at_reach.entry(reach).or_insert_with(|| of_zones(model, scope, reach));
        }
        let mut seats = vec![Vec::new(); free.len()];
        model.by_rank.iter().for_each(|&seat| seats[model.zone(seat, scope)].push(seat));
        Self { model, items, capacities, free, at_reach, seats }
    }

    /// Moves one item in the order at a time, and keeps what is no worse. With `enough` splits, it stops at those.
    fn climb(&self, preference: Preference, enough: Option<usize>, budget: &mut Budget) -> Packing {
        let mut order = (0..self.items.len()).collect::<Vec<_>>();
        let (mut best, mut steps) = (self.decode(&order, preference), 0);
        let is_done = |best: &Packing| best.outcome.unplaced == 0 && Some(best.outcome.splits) <= enough;
        for _ in 0..tuning::ORDERS_PER_GROUP * order.len() / if enough.is_some() { 1 } else { 20 } {
            if is_done(&best) || steps > budget.steps(tuning::PACKING) {
                break;
            }
            let mut changed = order.clone();
            for _ in 0..budget.rng.u8(1..4) {
                let (from, to) = (budget.below(order.len()), budget.below(order.len()));
                if budget.rng.bool() {
                    changed.swap(from, to);
                } else {
                    changed[from.min(to)..=from.max(to)].rotate_right(1);
                }
            }
            let packing = self.decode(&changed, preference);
            steps += packing.steps;
            if packing.outcome <= best.outcome {
                (best, order) = (packing, changed);
            }
        }
        best
    }

    fn decode(&self, order: &[usize], preference: Preference) -> Packing {
        let mut state =
            State { packer: self, free: self.free.clone(), taken: FxHashMap::default(), waiting: Vec::new() };
        let mut packing = Packing { outcome: Outcome::default(), placements: Vec::new(), steps: 0 };
        for (index, item) in order.iter().map(|&index| (index, &self.items[index])) {
            state.waiting = item.parts.iter().map(|part| part.units.len()).collect();
            let (mut used, mut anchors) = (item.anchors.clone(), item.anchors.iter().copied());
            while state.waiting.iter().any(|&units| units > 0)
                && let Some(zone) = anchors.next().or_else(|| state.best_zone(item, &used, preference))
            {
                used.extend((!used.contains(&zone)).then_some(zone));
                packing.steps += (self.free.len() * (item.parts.len() + 2)) as u64;
                for (part, count) in state.would_take(item, zone).enumerate().collect::<Vec<_>>() {
                    let Part { class, size, .. } = item.parts[part];
                    packing.outcome.rest += state.cost(zone, count * size) * (count * size) as i64;
                    state.free[zone] -= count * size;
                    *state.taken.entry((class, zone)).or_default() +=
                        if self.is_confined(class, zone) { count } else { 0 };
                    state.waiting[part] -= count;
                    packing.placements.push((index, part, zone, count));
                }
            }
            packing.outcome.unplaced += state.waiting.iter().sum::<usize>();
            packing.outcome.splits += if item.is_loners { 0 } else { used.len().saturating_sub(1) };
        }
        if preference == Preference::Fullest {
            packing.outcome.rest = -state.free.iter().map(|&free| (free * free) as i64).sum::<i64>();
        }
        packing
    }

    fn is_confined(&self, class: ClassId, zone: usize) -> bool {
        self.capacities.of(class, zone) < self.capacities.of_zone[zone]
    }
}

struct State<'a> {
    packer: &'a Packer<'a>,
    free: Vec<usize>,
    /// The units of each class that a zone has, where it has fewer seats for them than for others.
    taken: FxHashMap<(ClassId, usize), usize>,
    /// The units of each part of the item in hand that have no zone yet.
    waiting: Vec<usize>,
}

impl State<'_> {
    /// The units of each part that would go into a zone.
    fn would_take(&self, item: &Item, zone: usize) -> impl Iterator<Item = usize> {
        let mut free = self
            .packer
            .at_reach
            .get(&item.reach)
            .map_or(usize::MAX, |capacities| capacities[zone])
            .min(self.free[zone]);
        item.parts.iter().zip(&self.waiting).map(move |(part, &waiting)| {
            let suitable =
                self.packer.capacities.of(part.class, zone) - self.taken.get(&(part.class, zone)).unwrap_or(&0);
            let count = waiting.min(free / part.size).min(suitable);
            free -= count * part.size;
            count
        })
    }

    /// About what a seat costs each of so many more people in the zone.
    fn cost(&self, zone: usize, people: usize) -> i64 {
        let (seats, capacity) = (&self.packer.seats[zone], self.packer.capacities.of_zone[zone]);
        let middle = capacity - self.free[zone] + people / 2;
        seats
            .get(middle * seats.len() / capacity.max(1))
            .or(seats.last())
            .map_or(0, |&seat| self.packer.model.seats[seat].cost)
    }

    fn best_zone(&self, item: &Item, used: &[usize], preference: Preference) -> Option<usize> {
        let key = |zone: usize| {
            let people: usize =
                self.would_take(item, zone).zip(&item.parts).map(|(count, part)| count * part.size).sum();
            let tie_break =
                if preference == Preference::Cheapest { self.cost(zone, people) } else { self.free[zone] as i64 };
            (people > 0).then_some((Reverse(people), tie_break, zone))
        };
        (0..self.free.len())
            .filter(|zone| self.free[*zone] > 0 && !used.contains(zone))
            .filter_map(key)
            .min()
            .map(|(.., zone)| zone)
    }
}
