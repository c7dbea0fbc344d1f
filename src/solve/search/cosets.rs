//! Which group has which coset of each room, so that each has seats enough: annealing over a permutation for each room.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::solve::annealing::{Schedule, anneal};
use crate::solve::budget::Budget;
use crate::solve::model::{Id, IdVec, RoomId};
use crate::solve::tuning::far as tuning;

/// Some of a group, who must all find seats in these rooms.
pub struct Demand {
    pub group: usize,
    pub rooms: Vec<RoomId>,
    pub people: usize,
}

/// The groups that share a coset in every room. There are as many of these as cosets.
#[derive(Clone, Default)]
struct Colour {
    groups: Vec<usize>,
    /// Some rooms, and the people who can sit nowhere else.
    demands: Vec<(Vec<RoomId>, usize)>,
    /// A room, and the coset that a pin asks for there.
    pins: Vec<(RoomId, usize)>,
}

/// For each room, each colour's coset.
type Permutations = Vec<Vec<usize>>;

/// `sizes` has the seats of each room's cosets. A pin is a group, a room and a coset. Returns each group's coset of each room.
pub fn trade(
    sizes: &IdVec<RoomId, Vec<usize>>,
    demands: &[Demand],
    pins: &[((usize, RoomId), usize)],
    budget: &mut Budget,
) -> FxHashMap<(usize, RoomId), usize> {
    let colours = colours(sizes, demands, pins);
    let faults = |cosets: &Permutations, colour: usize| {
        let seats =
            |rooms: &[RoomId]| rooms.iter().map(|&room| sizes[room][cosets[room.index()][colour]]).sum::<usize>();
        let short: usize =
            colours[colour].demands.iter().map(|(rooms, people)| people.saturating_sub(seats(rooms))).sum();
        (short + colours[colour].pins.iter().filter(|&&(room, coset)| cosets[room.index()][colour] != coset).count())
            as i64
    };
    let start: Permutations = sizes.iter().map(|_| (0..colours.len()).collect()).collect();
    let mut best = ((0..colours.len()).map(|colour| faults(&start, colour)).sum::<i64>(), start);
    let steps =
        12 + colours.iter().flat_map(|colour| &colour.demands).map(|own| own.0.len()).sum::<usize>() / colours.len();
    let mut now = best.clone();
    let try_move = |(total, cosets): &mut (i64, Permutations), temperature, budget: &mut Budget| {
        let (room, [a, b]) = (RoomId::new(budget.below(sizes.len())), [(); 2].map(|()| budget.below(colours.len())));
        let before = faults(cosets, a) + faults(cosets, b);
        cosets[room.index()].swap(a, b);
        let rise = faults(cosets, a) + faults(cosets, b) - before;
        if budget.accepts(rise as f64, temperature) {
            *total += rise;
        } else {
            cosets[room.index()].swap(a, b);
        }
        if *total < best.0 {
            best = (*total, cosets.clone());
        }
        (best.0 > 0).then_some(steps as u64)
    };
    let schedule = Schedule::new(tuning::TRADING, budget.fixed_steps(tuning::TRADING_STEPS));
    anneal(&mut now, schedule, budget, try_move, |_| {});
    let mut coset_of = FxHashMap::default();
    for (room, cosets) in sizes.ids().zip(&best.1) {
        for (colour, &coset) in colours.iter().zip(cosets) {
            coset_of.extend(colour.groups.iter().map(|&group| ((group, room), coset)));
        }
    }
    coset_of
}

/// Each group goes to the colour that has the fewest people, the largest first.
fn colours(sizes: &IdVec<RoomId, Vec<usize>>, demands: &[Demand], pins: &[((usize, RoomId), usize)]) -> Vec<Colour> {
    let mut people_of: BTreeMap<usize, usize> = BTreeMap::new();
    for demand in demands {
        *people_of.entry(demand.group).or_default() += demand.people;
    }
    let (mut groups, mut colours) =
        (Vec::from_iter(people_of), vec![(0, Colour::default()); sizes[RoomId::new(0)].len()]);
    groups.sort_by_key(|&(_, people)| Reverse(people));
    for (group, people) in groups {
        if let Some((total, colour)) = colours.iter_mut().min_by_key(|(total, _)| *total) {
            *total += people;
            colour.groups.push(group);
        }
    }
    let with_demands = |(_, mut colour): (usize, Colour)| {
        let own: Vec<&Demand> = demands.iter().filter(|demand| colour.groups.contains(&demand.group)).collect();
        let mut sets: Vec<Vec<RoomId>> =
            own.iter().map(|demand| demand.rooms.clone()).chain([sizes.ids().collect()]).collect();
        sets.sort_unstable();
        sets.dedup();
        for rooms in sets {
            let within = own.iter().filter(|demand| demand.rooms.iter().all(|room| rooms.contains(room)));
            let people = within.map(|demand| demand.people).sum();
            colour.demands.push((rooms, people));
        }
        let own_pins = pins.iter().filter(|((group, _), _)| colour.groups.contains(group));
        colour.pins = own_pins.map(|&((_, room), coset)| (room, coset)).collect();
        colour
    };
    colours.into_iter().map(with_demands).collect()
}
