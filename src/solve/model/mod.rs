//! An event as numbers: the usable seats of all rooms, who may sit on which, and who may not sit near whom.

pub mod costs;

use std::ops::Range;

use crate::event::{Event, Place};
use crate::room::Pattern;

pub const NONE: u32 = u32::MAX;

/// How close two seats are, as the narrowest pattern that holds them: 0 for `beside` to 3 for `wide`.
/// A rule with reach r concerns the pairs whose closeness is under r.
pub type Reach = u8;

/// The reach within which a team's seats are joined.
pub const TOUCH: Reach = 2;

pub fn reach(pattern: Option<Pattern>) -> Reach {
    pattern.map_or(0, |pattern| pattern as Reach + 1)
}

pub fn pattern(reach: Reach) -> Option<Pattern> {
    reach.checked_sub(1).map(|index| Pattern::ALL[usize::from(index)])
}

/// Stricter terms than the event's, under which a plan would be better still.
#[derive(Clone, Default)]
pub struct Variant {
    pub no_clashes: bool,
    /// Different units keep this far apart.
    pub gap: Reach,
    pub closed_rooms: Vec<usize>,
    /// A seat costs its walk, whatever the fill.
    pub walk_only: bool,
}

pub struct Seat {
    pub place: Place,
    pub cost: i64,
    /// The place in the order of cost.
    pub rank: u32,
    pub tag_set: u32,
    pub spacing: Reach,
    /// People of different units do not sit within this reach. It is at least `spacing`.
    pub gap: Reach,
}

/// People with the same needs and pins.
pub struct Class {
    pub people: Vec<u32>,
    pub room: Option<usize>,
    pub pin: Option<Place>,
    /// Whether each tag set will do.
    pub suits: Vec<bool>,
    /// The seats that will do, cheapest first.
    pub seats: Vec<u32>,
}

pub struct Person {
    pub class: u32,
    pub unit: u32,
    /// The seat in the old plan.
    pub home: u32,
    pub has_needs: bool,
}

/// A rule about neighbours who are of the same group, or of different ones.
pub struct PairRule<'a> {
    pub group_of: &'a [u32],
    pub same: bool,
    pub reach: Reach,
}

pub struct Model<'a> {
    pub event: &'a Event,
    pub variant: Variant,
    pub seats: Vec<Seat>,
    pub by_rank: Vec<u32>,
    /// Each room's seats.
    pub rooms: Vec<Range<u32>>,
    pub people: Vec<Person>,
    pub classes: Vec<Class>,
    /// Teams, and people who sit on their own.
    pub units: Vec<Vec<u32>>,
    pub hard: Vec<PairRule<'a>>,
    pub soft: Vec<PairRule<'a>>,
    /// What a pair of each closeness costs when people are to be spread.
    pub crowding: Option<[i64; 4]>,
    /// Each seat's neighbours as four times the seat plus the closeness, closest first.
    pub links: Vec<u32>,
    pub link_ends: Vec<[u32; 5]>,
    pub hard_reach: Reach,
}

impl Model<'_> {
    pub fn find(&self, place: Place) -> Option<u32> {
        let room = &self.rooms[place.room];
        let offset = self.seats[room.start as usize..room.end as usize].binary_search_by_key(&place, |seat| seat.place);
        offset.ok().map(|offset| room.start + offset as u32)
    }

    pub fn seat(&self, seat: u32) -> &Seat {
        &self.seats[seat as usize]
    }

    pub fn person(&self, person: u32) -> &Person {
        &self.people[person as usize]
    }

    pub fn class(&self, person: u32) -> &Class {
        &self.classes[self.person(person).class as usize]
    }

    pub fn members(&self, unit: u32) -> &[u32] {
        &self.units[unit as usize]
    }

    pub fn has_teams(&self) -> bool {
        self.units.len() < self.people.len()
    }

    /// Whether the person is alone and pinned to a seat, and so need never be moved.
    pub fn is_fixed(&self, person: u32) -> bool {
        self.class(person).pin.is_some() && self.members(self.person(person).unit).len() == 1
    }

    pub fn max(&self, room: usize) -> usize {
        self.event.rooms[room].max.unwrap_or(usize::MAX)
    }

    pub fn allows(&self, person: u32, seat: u32) -> bool {
        self.class(person).allows(self.seat(seat))
    }

    /// The seats within a reach, each with its closeness.
    pub fn near(&self, seat: u32, reach: Reach) -> impl ExactSizeIterator<Item = (u32, Reach)> + Clone + use<'_> {
        let ends = &self.link_ends[seat as usize];
        self.links[ends[0] as usize..ends[usize::from(reach)] as usize]
            .iter()
            .map(|link| (link / 4, (link % 4) as Reach))
    }

    /// The seats on which somebody could break a rule with whoever has this one.
    pub fn at_risk(&self, seat: u32) -> impl ExactSizeIterator<Item = (u32, Reach)> + use<'_> {
        self.near(seat, self.hard_reach.max(self.seat(seat).gap))
    }

    /// The sets into which these seats fall when each is tied to those that `tied` gives.
    pub fn blocks<I: Iterator<Item = u32>>(&self, seats: &[u32], tied: impl Fn(u32) -> I) -> Vec<Vec<u32>> {
        let (mut unseen, mut blocks) = (vec![false; self.seats.len()], Vec::new());
        for &seat in seats {
            unseen[seat as usize] = true;
        }
        for &start in seats {
            if std::mem::take(&mut unseen[start as usize]) {
                let (mut block, mut visited) = (vec![start], 0);
                while let Some(&seat) = block.get(visited) {
                    block.extend(tied(seat).filter(|&other| std::mem::take(&mut unseen[other as usize])));
                    visited += 1;
                }
                blocks.push(block);
            }
        }
        blocks
    }

    /// Whether two people break a rule when one has `seat` and the other is this close.
    pub fn conflict(&self, a: u32, b: u32, seat: u32, closeness: Reach) -> bool {
        let seat = self.seat(seat);
        (closeness < seat.gap && (closeness < seat.spacing || self.person(a).unit != self.person(b).unit))
            || self.hard.iter().any(|rule| rule.concerns(a, b, closeness))
    }
}

impl Class {
    pub fn allows(&self, seat: &Seat) -> bool {
        self.suits[seat.tag_set as usize]
            && self.room.is_none_or(|room| room == seat.place.room)
            && self.pin.is_none_or(|pin| pin == seat.place)
    }
}

impl PairRule<'_> {
    pub fn concerns(&self, a: u32, b: u32, closeness: Reach) -> bool {
        closeness < self.reach && (self.group_of[a as usize] == self.group_of[b as usize]) == self.same
    }
}
