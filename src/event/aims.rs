//! The aims in their order, and how well a seating meets them. Like the checker, it reads them literally.

use std::collections::BTreeMap;

use serde::Serialize;

use super::check::clashes;
use super::{Event, Grouping, Level, NamedPair, Place, Rule, Uneven, Zone, seated};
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
    /// People in rooms in which a rule about neighbours could be broken unseen, where there are other rooms.
    Unchecked,
    /// Unmet wishes, neighbours against `prefer_apart`, and repeats under `unlike`.
    Clashes,
    Spare,
    SameBuilding,
    SameRoom,
    SameTable,
    Far,
    FewestRooms,
    /// Under `fill = "even"`: few tables, then equal numbers at them, then no empty chairs between people.
    Even,
    Mix,
    Fill,
}

/// A group that is in several zones.
#[derive(Clone)]
pub struct Split {
    pub level: Level,
    pub value: String,
    pub zones: usize,
    /// Those who are not in the zone that has most of them.
    pub apart: Vec<usize>,
}

/// As JSON has them.
#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figures {
    pub clashes: usize,
    /// Those pairs, each after the column of its rule.
    #[serde(skip)]
    pub clashing: Vec<(usize, [usize; 2])>,
    /// In the file's order. Somebody with no seat is near nobody.
    #[serde(skip)]
    pub missed_wishes: Vec<NamedPair>,
    /// The weight of the wishes that are not met.
    pub unmet: u64,
    /// The people who have a seat that they had in an earlier plan.
    pub same_seats: usize,
    #[serde(skip)]
    pub on_same_seats: Vec<usize>,
    /// The pairs who were neighbours in an earlier plan, and are again.
    pub same_neighbours: usize,
    #[serde(skip)]
    pub met_again: Vec<[usize; 2]>,

    #[serde(skip)]
    pub split: Vec<Split>,
    /// The rooms of each `same_room` value, less one, summed; and so for tables and buildings.
    pub splits: usize,
    pub table_splits: usize,
    pub building_splits: usize,
    #[serde(skip)]
    pub uneven_zones: Vec<Uneven>,
    /// How far all counts under `mix` are from their shares.
    pub uneven: usize,
    /// The fewest people without whom the others are in order.
    #[serde(skip)]
    pub strays: Vec<usize>,
    pub out_of_order: usize,
    /// The least distance between two people of one `far` value in a drawn room, in gaps.
    pub closest: Option<f64>,
    #[serde(skip)]
    pub in_last_resorts: usize,
}

impl Figures {
    pub fn new(event: &Event, seating: &[Option<Place>]) -> Self {
        let clashing = clashes(event, seating);
        let mut figures = Self { clashes: clashing.len(), clashing, ..Self::default() };
        let is_last_resort = event.last_resorts();
        figures.in_last_resorts = seating.iter().flatten().filter(|place| is_last_resort[place.room]).count();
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
                    let again = earlier.seats.iter().filter(|&&(person, place)| seating[person] == Some(place));
                    figures.on_same_seats = again.map(|&(person, _)| person).collect();
                    let is_repeated = |pair: &NamedPair| places(pair.people).is_some_and(|at| !pair.is_met(event, at));
                    figures.met_again = earlier.wishes().filter(is_repeated).map(|pair| pair.people).collect();
                    (figures.same_seats, figures.same_neighbours) =
                        (figures.on_same_seats.len(), figures.met_again.len());
                }
                Rule::Aim(aim, groups) => figures.add(*aim, event, groups, seating),
                Rule::Mix(groups, level) => {
                    figures.uneven_zones.extend(Uneven::all(event, groups, *level, seating));
                    figures.uneven = figures.uneven_zones.iter().map(Uneven::amount).sum();
                }
                Rule::Order(order) => {
                    figures.strays = order.strays(event, seating);
                    figures.out_of_order = figures.strays.len();
                }
                Rule::Spacing { .. }
                | Rule::Limit { .. }
                | Rule::Only(_)
                | Rule::Together(_)
                | Rule::Pair(_)
                | Rule::Need(_)
                | Rule::Reserve(_)
                | Rule::Sockets(_)
                | Rule::Rounds(_)
                | Rule::Spare(_) => {}
            }
        }
        figures
    }

    fn add(&mut self, aim: Aim, event: &Event, groups: &Grouping, seating: &[Option<Place>]) {
        match aim {
            Aim::SameBuilding => self.building_splits = self.add_splits(event, groups, Level::Building, seating),
            Aim::SameRoom => self.splits = self.add_splits(event, groups, Level::Room, seating),
            Aim::SameTable => self.table_splits = self.add_splits(event, groups, Level::Table, seating),
            Aim::Far => self.closest = closest(event, groups, seating),
            Aim::Moves
            | Aim::Unchecked
            | Aim::Clashes
            | Aim::Spare
            | Aim::FewestRooms
            | Aim::Even
            | Aim::Mix
            | Aim::Fill => {}
        }
    }

    fn add_splits(&mut self, event: &Event, groups: &Grouping, level: Level, seating: &[Option<Place>]) -> usize {
        let (mut parts, before) = (Vec::from_iter(by_group_and_zone(event, groups, level, seating)), self.split.len());
        for parts in parts.chunk_by_mut(|a, b| a.0.0 == b.0.0).filter(|parts| parts.len() > 1) {
            parts.sort_by_key(|(_, people)| std::cmp::Reverse(people.len()));
            let apart = parts[1..].iter().flat_map(|(_, people)| people).copied().collect();
            self.split.push(Split {
                level,
                value: groups.value_of(parts[0].1[0]).to_owned(),
                zones: parts.len(),
                apart,
            });
        }
        self.split[before..].iter().map(|split| split.zones - 1).sum()
    }

    /// What the planner's measure must come to. Its tests take up every aim that has one.
    #[cfg(test)]
    pub fn measure(&self, aim: Aim) -> Option<i64> {
        match aim {
            Aim::SameBuilding => Some(self.building_splits as i64),
            Aim::SameRoom => Some(self.splits as i64),
            Aim::SameTable => Some(self.table_splits as i64),
            Aim::Far => Some(self.closest.map_or(0, |gaps| i64::MAX - (gaps * 1e6).round() as i64)),
            Aim::Moves
            | Aim::Unchecked
            | Aim::Clashes
            | Aim::Spare
            | Aim::FewestRooms
            | Aim::Even
            | Aim::Mix
            | Aim::Fill => None,
        }
    }
}

fn by_group_and_zone(
    event: &Event,
    groups: &Grouping,
    level: Level,
    seating: &[Option<Place>],
) -> BTreeMap<(u32, Zone), Vec<usize>> {
    let mut people: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (person, place) in seated(seating) {
        people.entry((groups.group_of[person], event.zone(place, level))).or_default().push(person);
    }
    people
}

fn closest(event: &Event, groups: &Grouping, seating: &[Option<Place>]) -> Option<f64> {
    let in_room = |((_, Zone(first)), people): ((u32, Zone), Vec<usize>)| {
        let room = Some(&event.rooms[first.room].room).filter(|room| people.len() > 1 && !room.is_undrawn())?;
        let points: Vec<Point> =
            people.into_iter().filter_map(|person| Some(room.point_in_gaps(seating[person]?.seat))).collect();
        let index = Index::new(points.iter().copied().enumerate());
        points.iter().filter_map(|&at| Some(index.nearest(at).nth(1)?.1)).reduce(f64::min)
    };
    by_group_and_zone(event, groups, Level::Room, seating).into_iter().filter_map(in_room).reduce(f64::min)
}
