//! Groups that are too large to keep apart: each needs an independent set of seats of its own size.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::capacity::{at_most_in_all, seats_of};
use crate::solve::model::{ClassId, Model, PersonId, Reach, SeatId};
use crate::solve::reason::{Demand, LargeGroup, Reason};

pub fn too_large_to_part(model: &Model) -> Vec<Reason> {
    let everywhere = seats_of(model.classes.iter());
    let (mut reasons, mut known) = (Vec::new(), FxHashMap::default());
    // With no class, it is for the seats of all.
    let mut fit = |class: Option<ClassId>, reach: Reach| {
        *known.entry((class, reach)).or_insert_with(|| {
            let seats = class.map_or(everywhere.clone(), |class| seats_of([&model.classes[class]]));
            at_most_in_all(model, &seats, |spacing| spacing | reach)
        })
    };
    for (constraint, groups) in model.hard.iter().filter_map(|hard| Some((hard, hard.scattered_groups()?))) {
        // A member and the size of each group, as a whole and within each class that cannot sit everywhere.
        let mut parts: BTreeMap<(usize, Option<ClassId>), (PersonId, usize)> = BTreeMap::new();
        for (id, person) in model.people.with_ids() {
            let confined = (model.choices(id) < everywhere.len()).then_some(Some(person.class));
            for class in [None].into_iter().chain(confined) {
                parts.entry((groups.of(id), class)).or_insert((id, 0)).1 += 1;
            }
        }
        let (reach, mut named) = (constraint.reach, BTreeSet::new());
        // Taking any free seat in turn blocks no more than this many each time, in a room of any shape.
        let blocked = |&seat: &SeatId| 1 + model.near(seat, model.seats[seat].spacing | reach).count();
        let most_blocked = everywhere.iter().map(blocked).max().unwrap_or(1);
        for ((group, class), (member, size)) in parts {
            let seats = class.map_or(everywhere.len(), |class| model.classes[class].seats.len());
            let is_small = size == 1 || (size * most_blocked <= seats);
            if is_small || size <= fit(class, reach) || !named.insert(group) {
                continue;
            }
            reasons.push(Reason::GroupTooLarge(LargeGroup {
                rule: constraint.rule,
                member,
                class: class.map(|class| Demand::of(&model.classes[class])),
                size,
                fit: fit(class, reach),
            }));
        }
    }
    reasons
}
