//! A room's counts and capacities.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use crate::room::{Pattern, Room, Seat};

#[derive(Serialize)]
pub struct Survey<'a> {
    pub seats: usize,
    pub broken: usize,
    pub tags: BTreeMap<&'a str, usize>,
    pub pitch: [usize; 2],
    pub capacity: BTreeMap<&'static str, usize>,
    pub capacity_at_most: BTreeMap<&'static str, usize>,
    list: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    label: &'a str,
    line: usize,
    column: usize,
    walk: Option<u32>,
    tags: Vec<&'a str>,
}

impl<'a> Survey<'a> {
    pub fn of(room: &'a Room) -> Self {
        let listed = |seat: &'a Seat| {
            let mut tags: Vec<&str> = seat.tags().collect();
            tags.sort_unstable();
            Listed { label: seat.label(), line: seat.line(), column: seat.column(), walk: seat.walk(), tags }
        };
        let list: Vec<Listed> = room.seats().iter().filter(|seat| !seat.is_broken()).map(listed).collect();
        let mut tags = BTreeMap::new();
        for &tag in list.iter().flat_map(|seat| &seat.tags) {
            *tags.entry(tag).or_insert(0) += 1;
        }
        let found: Vec<_> = Pattern::ALL.par_iter().map(|&pattern| (pattern.name(), room.capacity(pattern))).collect();
        Self {
            seats: list.len(),
            broken: room.seats().len() - list.len(),
            tags,
            pitch: [room.pitch.lines, room.pitch.columns],
            capacity: found.iter().map(|(name, found)| (*name, found.seats.len())).collect(),
            capacity_at_most: found.iter().map(|(name, found)| (*name, found.at_most)).collect(),
            list,
        }
    }
}
