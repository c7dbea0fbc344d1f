//! The aims in their order, and how well a seating meets them. Like the checker, it reads them literally.

use std::collections::BTreeMap;

use serde::Serialize;

use super::check::clashes;
use super::{Event, Grouping, NamedPair, Place, Rule};
use crate::room::{Index, Point};

/// Makes the enum and its list from one text, so that their orders cannot differ.
macro_rules! aims {
    ($($(#[$doc:meta])* $aim:ident,)*) => {
        /// What a plan should have little of. Each counts for more than all those after it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Aim {
            $($(#[$doc])* $aim,)*
        }

        impl Aim {
            pub const ALL: [Self; [$(Self::$aim),*].len()] = [$(Self::$aim),*];
        }
    };
}

aims! {
    Moves,
    /// Unmet wishes, neighbours against `prefer_apart`, and repeats under `unlike`.
    Clashes,
    Spare,
    SameRoom,
    Far,
    FewestRooms,
    Fill,
}

/// As JSON has them.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figures {
    pub clashes: usize,
    /// In the file's order. Somebody with no seat is near nobody.
    #[serde(skip)]
    pub missed_wishes: Vec<NamedPair>,
    /// The weight of the wishes that are not met.
    pub unmet: u64,
    /// The people who have a seat that they had in an earlier plan.
    pub same_seats: usize,
    /// The pairs who were neighbours in an earlier plan, and are again.
    pub same_neighbours: usize,
    /// The `same_room` values that are in several rooms, each with their number.
    #[serde(skip)]
    pub split: Vec<(String, usize)>,
    pub splits: usize,
    /// The least distance between two people of one `far` value in a drawn room, in gaps.
    pub closest: Option<f64>,
}

impl Figures {
    pub fn new(event: &Event, seating: &[Option<Place>]) -> Self {
        let mut figures = Self { clashes: clashes(event, seating), ..Self::default() };
        let places = |[a, b]: [usize; 2]| Some([seating[a]?, seating[b]?]);
        for rule in &event.rules {
            match rule {
                Rule::Named(pairs) => {
                    let is_met =
                        |pair: &NamedPair| places(pair.people).map_or(!pair.wants_near, |at| pair.is_met(event, at));
                    figures.missed_wishes =
                        pairs.iter().copied().filter(|pair| pair.weight.is_some() && !is_met(pair)).collect();
                    figures.unmet = figures.missed_wishes.iter().filter_map(|wish| wish.weight).map(u64::from).sum();
                }
                Rule::Unlike(earlier) => {
                    figures.same_seats =
                        earlier.seats.iter().filter(|&&(person, place)| seating[person] == Some(place)).count();
                    let is_repeated = |pair: &NamedPair| places(pair.people).is_some_and(|at| !pair.is_met(event, at));
                    figures.same_neighbours = earlier.wishes().filter(is_repeated).count();
                }
                Rule::Aim(aim, groups) => figures.add(*aim, event, groups, seating),
                Rule::Spacing { .. }
                | Rule::Limit { .. }
                | Rule::Only(_)
                | Rule::Together(_)
                | Rule::Pair(_)
                | Rule::Need(_)
                | Rule::Reserve(_)
                | Rule::Sockets(_)
                | Rule::Spare(_) => {}
            }
        }
        figures
    }

    fn add(&mut self, aim: Aim, event: &Event, groups: &Grouping, seating: &[Option<Place>]) {
        match aim {
            Aim::SameRoom => {
                let keys: Vec<(u32, usize)> = by_group_and_room(groups, seating).into_keys().collect();
                let split = keys.chunk_by(|a, b| a.0 == b.0).filter(|rooms| rooms.len() > 1);
                self.split = split.map(|rooms| (groups.values[rooms[0].0 as usize].clone(), rooms.len())).collect();
                self.splits = self.split.iter().map(|(_, rooms)| rooms - 1).sum();
            }
            Aim::Far => self.closest = closest(event, groups, seating),
            Aim::Moves | Aim::Clashes | Aim::Spare | Aim::FewestRooms | Aim::Fill => {}
        }
    }

    /// What the planner's measure must come to. Its tests take up every aim that has one.
    #[cfg(test)]
    pub fn measure(&self, aim: Aim) -> Option<i64> {
        match aim {
            Aim::SameRoom => Some(self.splits as i64),
            Aim::Far => Some(self.closest.map_or(0, |gaps| i64::MAX - (gaps * 1e6).round() as i64)),
            Aim::Moves | Aim::Clashes | Aim::Spare | Aim::FewestRooms | Aim::Fill => None,
        }
    }
}

fn by_group_and_room(groups: &Grouping, seating: &[Option<Place>]) -> BTreeMap<(u32, usize), Vec<usize>> {
    let mut seats: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (&group, place) in groups.group_of.iter().zip(seating).filter_map(|(group, place)| Some((group, (*place)?))) {
        seats.entry((group, place.room)).or_default().push(place.seat);
    }
    seats
}

fn closest(event: &Event, groups: &Grouping, seating: &[Option<Place>]) -> Option<f64> {
    let in_room = |((_, room), seats): ((u32, usize), Vec<usize>)| {
        let room = Some(&event.rooms[room].room).filter(|room| seats.len() > 1 && !room.is_undrawn())?;
        let points: Vec<Point> = seats.into_iter().map(|seat| room.point_in_gaps(seat)).collect();
        let index = Index::new(points.iter().copied().enumerate());
        points.iter().filter_map(|&at| Some(index.nearest(at).nth(1)?.1)).reduce(f64::min)
    };
    by_group_and_room(groups, seating).into_iter().filter_map(in_room).reduce(f64::min)
}
