//! The splits that no packing avoids.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use crate::solve::model::{ClassId, Groups, IdVec, Model, PersonId};
use crate::solve::search::capacities::Capacities;

/// Each group as if it had the zones to itself.
pub fn least_splits(model: &Model, groups: &Groups, capacities: &Capacities) -> i64 {
    let descending = |mut holds: Vec<usize>| {
        holds.sort_unstable_by_key(|&people| Reverse(people));
        holds
    };
    let of_everyone = descending(capacities.of_zone.clone());
    let of_class = |zones: &Vec<(usize, usize)>| descending(zones.iter().map(|&(_, people)| people).collect());
    let of_class: IdVec<ClassId, _> = capacities.of_class.iter().map(of_class).collect();
    let scattered_columns: Vec<_> =
        capacities.scattered_columns.iter().map(|(groups, holds)| (groups, descending(holds.clone()))).collect();
    let zones_of = |members: &Vec<PersonId>| {
        let by_scattering = scattered_columns.iter().map(|(groups, holds)| {
            let most =
                counted(members.iter().map(|&member| groups.of(member))).into_iter().map(|(_, count)| count).max();
            zones_needed(holds, most.unwrap_or(0))
        });
        // Classes that can share no zone each need their own.
        let mut classes = counted(members.iter().map(|&member| model.people[member].class));
        classes.sort_by_key(|&(class, _)| of_class[class].len());
        let (mut taken, mut by_classes) = (FxHashSet::default(), 0);
        for (place, &(class, count)) in classes.iter().enumerate() {
            let zones = || capacities.of_class[class].iter().map(|&(zone, _)| zone);
            if taken.is_empty() || !zones().any(|zone| taken.contains(&zone)) {
                by_classes += zones_needed(&of_class[class], count);
                taken.extend(zones().take_while(|_| place + 1 < classes.len()));
            }
        }
        by_scattering.fold(zones_needed(&of_everyone, members.len()).max(by_classes), usize::max)
    };
    groups.members().iter().filter(|members| members.len() > 1).map(|members| zones_of(members) as i64 - 1).sum()
}

/// `holds` goes from the largest zone down.
fn zones_needed(holds: &[usize], people: usize) -> usize {
    let before = holds.iter().scan(0, |held, &more| Some(std::mem::replace(held, *held + more)));
    before.take_while(|&held| held < people).count().max(1)
}

/// Each value once and in order, with how often it comes.
pub fn counted<T: Copy + Ord>(values: impl Iterator<Item = T>) -> Vec<(T, usize)> {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).map(|same| (same[0], same.len())).collect()
}
