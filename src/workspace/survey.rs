//! A room's counts and capacities.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;

use crate::room::{Effort, Near, Pattern, Room, Seat};

#[derive(Serialize)]
pub struct Survey<'a> {
    pub seats: usize,
    pub broken: usize,
    pub tags: BTreeMap<&'a str, usize>,
    /// Of a grid.
    pub pitch: Option<[usize; 2]>,
    pub capacity: BTreeMap<&'static str, usize>,
    pub capacity_at_most: BTreeMap<&'static str, usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub near: Option<Fit>,
    list: Vec<Listed<'a>>,
}

/// How many people fit at one spacing.
#[derive(Serialize, Clone, Copy)]
pub struct Fit {
    pub fit: usize,
    pub at_most: usize,
}

#[derive(Serialize)]
struct Listed<'a> {
    label: &'a str,
    line: Option<usize>,
    column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<f64>,
    walk: Option<u32>,
    tags: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    near: Option<Vec<&'a str>>,
}

impl<'a> Survey<'a> {
    /// The room must be able to tell who is `near`.
    pub fn of(room: &'a Room, near: Option<Near>) -> Self {
        let listed = |(index, seat): (usize, &'a Seat)| {
            let mut tags: Vec<&str> = seat.tags().collect();
            tags.sort_unstable();
            let point = room.as_placed().map(|placed| placed.points[index]);
            let labels = |near: Near| {
                let mut others: Vec<usize> = room.near(index, near).collect();
                others.sort_unstable();
                others.into_iter().map(|other| room.seats()[other].label()).collect()
            };
            Listed {
                label: seat.label(),
                line: point.is_none().then(|| seat.line()),
                column: point.is_none().then(|| seat.column()),
                x: point.map(|point| point.x),
                y: point.map(|point| point.y),
                walk: seat.walk(),
                tags,
                near: near.map(labels),
            }
        };
        let list: Vec<Listed> =
            room.seats().iter().enumerate().filter(|(_, seat)| !seat.is_broken()).map(listed).collect();
        let mut tags = BTreeMap::new();
        for &tag in list.iter().flat_map(|seat| &seat.tags) {
            *tags.entry(tag).or_insert(0) += 1;
        }
        let of_pattern = |&pattern: &Pattern| (pattern.name(), room.capacity(pattern, Effort::Quick));
        let thorough = |near: Near| room.capacity(near, Effort::Thorough);
        let (found, fit): (Vec<_>, _) =
            rayon::join(|| Pattern::ALL.par_iter().map(of_pattern).collect(), || near.map(thorough));
        let fit = fit.map(|found| Fit { fit: found.seats.len(), at_most: found.at_most });
        Self {
            seats: list.len(),
            broken: room.seats().len() - list.len(),
            tags,
            pitch: room.as_grid().map(|grid| [grid.pitch.lines, grid.pitch.columns]),
            near: fit,
            capacity: found.iter().map(|(name, found)| (*name, found.seats.len())).collect(),
            capacity_at_most: found.iter().map(|(name, found)| (*name, found.at_most)).collect(),
            list,
        }
    }
}
