//! How a model departs from its event, mostly by taking an aim as a rule.

use std::collections::BTreeMap;

use crate::event::{Fill, Level, Place, Zone};
use crate::solve::model::{Reach, RoomId};

#[derive(Clone, Default)]
pub struct Variant {
    /// What `prefer_apart` would avoid is forbidden.
    pub no_clashes: bool,
    /// Different units keep this far apart.
    pub clearance: Reach,
    /// The model is to know its tables, though no rule asks.
    pub with_tables: bool,
    pub closed_rooms: Vec<RoomId>,
    /// Whether the seats of rooms whose neighbours cannot be checked cost more than any others. By default they do,
    /// unless the fill is about the order of the rooms.
    pub shuns_unchecked: Option<bool>,
    /// In place of the event's.
    pub fill: Option<Fill>,
    /// They are seated as more people, after the event's own.
    pub latecomers: Vec<Latecomer>,
    /// For each person, a seat to keep to.
    pub seats: Option<Vec<Option<Place>>>,
    /// At some levels, a zone for each person to keep to.
    pub zones: BTreeMap<Level, Vec<Option<Zone>>>,
}

impl Variant {
    pub fn zone(&self, person: usize, level: Level) -> Option<Zone> {
        self.zones.get(&level)?[person]
    }
}

#[derive(Clone, Copy)]
pub struct Latecomer {
    /// A place among the event's kinds of `spare`.
    pub kind: usize,
    pub seat: Option<Place>,
}
