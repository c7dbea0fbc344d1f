//! `mix`: how far each table or room is from its share of each value.

use std::collections::BTreeMap;

use super::{Event, Grouping, Level, Place, Zone, seated};

/// A table or room that has too many or too few of some values.
#[derive(Clone)]
pub struct Uneven {
    pub column: usize,
    pub zone: Zone,
    pub people: Vec<usize>,
    /// Each such group, with how many of it are there, and how far that is above its share; below it, if negative.
    pub groups: Vec<(u32, usize, i64)>,
}

impl Uneven {
    pub fn all(event: &Event, groups: &Grouping, level: Level, seating: &[Option<Place>]) -> Vec<Self> {
        let mut zones: BTreeMap<Zone, Vec<usize>> = BTreeMap::new();
        for (person, place) in seated(seating) {
            zones.entry(event.zone(place, level)).or_default().push(person);
        }
        let (everyone, sizes) = (seating.len(), groups.members().iter().map(Vec::len).collect::<Vec<_>>());
        let mut largest_first: Vec<u32> = (0..sizes.len() as u32).collect();
        largest_first.sort_by_key(|&group| std::cmp::Reverse(sizes[group as usize]));
        let of_zone = |(zone, people): (Zone, Vec<usize>)| {
            let share = |group: u32| sizes[group as usize] * people.len();
            let due = largest_first.iter().take_while(|&&group| share(group) >= everyone);
            let mut counts: BTreeMap<u32, usize> = due.map(|&group| (group, 0)).collect();
            for &person in &people {
                *counts.entry(groups.group_of[person]).or_default() += 1;
            }
            let excess = |(group, count): (u32, usize)| {
                let nearest = count.clamp(share(group) / everyone, share(group).div_ceil(everyone));
                (count != nearest).then_some((group, count, count as i64 - nearest as i64))
            };
            let off: Vec<_> = counts.into_iter().filter_map(excess).collect();
            (!off.is_empty()).then_some(Self { column: groups.column, zone, people, groups: off })
        };
        zones.into_iter().filter_map(of_zone).collect()
    }

    pub fn amount(&self) -> usize {
        self.groups.iter().map(|&(.., excess)| excess.unsigned_abs() as usize).sum()
    }
}
