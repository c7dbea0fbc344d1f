//! Rooms for the groups of `same_room`: bin packing in which an item may be split.
//!
//! A greedy rule packs the groups in some order, and a hill climb changes the order.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::capacities::{Capacities, of_rooms};
use crate::event::Aim;
use crate::solve::budget::Budget;
use crate::solve::model::{ClassId, Groups, Id, IdVec, Model, PersonId, Reach, RoomId, UnitId};
use crate::solve::tuning::aims as tuning;

#[derive(Default)]
struct Item {
    /// The most constrained first.
    parts: Vec<Part>,
    /// The rooms of its members who have no choice.
    anchors: Vec<RoomId>,
    /// What its members must keep between each other.
    reach: Reach,
    /// The people who have no group only take up room.
    is_loners: bool,
}

/// Units of one size, whose most constrained members are of one class.
struct Part {
    class: ClassId,
    size: usize,
    units: Vec<UnitId>,
}

/// How a room is chosen among those that take the most of a group.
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
    /// For each item's parts, in turn: an item, a part, a room and how many units go there.
    placements: Vec<(usize, usize, RoomId, usize)>,
    steps: u64,
}

struct Packer<'a> {
    model: &'a Model,
    items: Vec<Item>,
    capacities: Capacities,
    /// The capacities that are left by those who have no choice.
    free: IdVec<RoomId, usize>,
    at_reach: FxHashMap<Reach, IdVec<RoomId, usize>>,
    /// Each room's, from the cheapest.
    costs: IdVec<RoomId, Vec<i64>>,
}

/// A room for each person who has a group, and the splits that this gives. Only that percentage of a room counts.
pub fn pack_rooms(model: &Model, percent: usize, budget: &mut Budget) -> Option<(Vec<Option<RoomId>>, usize)> {
    let packer = Packer::new(model, model.groups(Aim::SameRoom)?, percent);
    let alone = |item: usize| packer.decode(&[item], Preference::Fullest).outcome.splits;
    let least: usize = (0..packer.items.len()).map(alone).sum();
    let mut best = packer.climb(Preference::Cheapest, None, budget);
    if (best.outcome.unplaced, best.outcome.splits) > (0, least) {
        let tight = packer.climb(Preference::Fullest, Some(least), budget);
        if (tight.outcome.unplaced, tight.outcome.splits) < (best.outcome.unplaced, best.outcome.splits) {
            best = tight;
        }
    }
    let (mut rooms, mut given) = (vec![None; model.people.len()], FxHashMap::default());
    for &(item, part, room, count) in best.placements.iter().filter(|placement| !packer.items[placement.0].is_loners) {
        let first: &mut usize = given.entry((item, part)).or_default();
        let units = &packer.items[item].parts[part].units[*first..*first + count];
        units.iter().flat_map(|&unit| &model.units[unit]).for_each(|member| rooms[member.index()] = Some(room));
        *first += count;
    }
    (best.outcome.unplaced == 0).then_some((rooms, best.outcome.splits))
}

impl<'a> Packer<'a> {
    fn new(model: &'a Model, groups: &Groups, percent: usize) -> Self {
        let capacities = Capacities::new(model);
        let mut free: IdVec<RoomId, usize> =
            capacities.of_room.iter().map(|people| (people * percent).div_ceil(100)).collect();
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
                if let [(room, _)] = capacities.of_class[class][..] {
                    free[room] = free[room].saturating_sub(size);
                    item.anchors.extend((!item.anchors.contains(&room)).then_some(room));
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
            at_reach.entry(reach).or_insert_with(|| of_rooms(model, reach));
        }
        let mut costs = IdVec::like(&model.rooms, Vec::new());
        model.by_rank.iter().map(|&seat| &model.seats[seat]).for_each(|seat| costs[seat.room()].push(seat.cost));
        Self { model, items, capacities, free, at_reach, costs }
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
                && let Some(room) = anchors.next().or_else(|| state.best_room(item, &used, preference))
            {
                used.extend((!used.contains(&room)).then_some(room));
                packing.steps += (self.model.rooms.len() * (item.parts.len() + 2)) as u64;
                for (part, count) in state.would_take(item, room).enumerate().collect::<Vec<_>>() {
                    let Part { class, size, .. } = item.parts[part];
                    packing.outcome.rest += state.cost(room, count * size) * (count * size) as i64;
                    state.free[room] -= count * size;
                    *state.taken.entry((class, room)).or_default() +=
                        if self.is_confined(class, room) { count } else { 0 };
                    state.waiting[part] -= count;
                    packing.placements.push((index, part, room, count));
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

    fn is_confined(&self, class: ClassId, room: RoomId) -> bool {
        self.capacities.of(class, room) < self.capacities.of_room[room]
    }
}

struct State<'a> {
    packer: &'a Packer<'a>,
    free: IdVec<RoomId, usize>,
    /// The units of each class that a room has, where it has fewer seats for them than for others.
    taken: FxHashMap<(ClassId, RoomId), usize>,
    /// The units of each part of the item in hand that have no room yet.
    waiting: Vec<usize>,
}

impl State<'_> {
    /// The units of each part that would go into a room.
    fn would_take(&self, item: &Item, room: RoomId) -> impl Iterator<Item = usize> {
        let mut free = self
            .packer
            .at_reach
            .get(&item.reach)
            .map_or(usize::MAX, |capacities| capacities[room])
            .min(self.free[room]);
        item.parts.iter().zip(&self.waiting).map(move |(part, &waiting)| {
            let suitable =
                self.packer.capacities.of(part.class, room) - self.taken.get(&(part.class, room)).unwrap_or(&0);
            let count = waiting.min(free / part.size).min(suitable);
            free -= count * part.size;
            count
        })
    }

    /// About what a seat costs each of so many more people in the room.
    fn cost(&self, room: RoomId, people: usize) -> i64 {
        let (costs, capacity) = (&self.packer.costs[room], self.packer.capacities.of_room[room]);
        let middle = capacity - self.free[room] + people / 2;
        costs.get(middle * costs.len() / capacity.max(1)).or(costs.last()).copied().unwrap_or(0)
    }

    fn best_room(&self, item: &Item, used: &[RoomId], preference: Preference) -> Option<RoomId> {
        let key = |room: RoomId| {
            let people: usize =
                self.would_take(item, room).zip(&item.parts).map(|(count, part)| count * part.size).sum();
            let tie_break =
                if preference == Preference::Cheapest { self.cost(room, people) } else { self.free[room] as i64 };
            (people > 0).then_some((Reverse(people), tie_break, room))
        };
        self.free
            .ids()
            .filter(|room| self.free[*room] > 0 && !used.contains(room))
            .filter_map(key)
            .min()
            .map(|(.., room)| room)
    }
}
