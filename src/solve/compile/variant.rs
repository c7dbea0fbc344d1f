//! How a model departs from its event, mostly by taking an aim as a rule.

use crate::event::{Fill, Place};
use crate::solve::model::{Reach, RoomId};

#[derive(Clone, Default)]
pub struct Variant {
    /// What `prefer_apart` would avoid is forbidden.
    pub no_clashes: bool,
    /// Different units keep this far apart.
    pub clearance: Reach,
    pub closed_rooms: Vec<RoomId>,
    /// In place of the event's.
    pub fill: Option<Fill>,
    /// They are seated as more people, after the event's own.
    pub latecomers: Vec<Latecomer>,
    /// For each person, a seat or else a room to keep to.
    pub seats: Option<Vec<Option<Place>>>,
    pub rooms: Option<Vec<Option<RoomId>>>,
}

#[derive(Clone, Copy)]
pub struct Latecomer {
    /// A place among the event's kinds of `spare`.
    pub kind: usize,
    pub seat: Option<Place>,
}
