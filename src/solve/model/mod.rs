//! An event as numbers: the usable seats of all rooms, who may sit on which, and who may not sit near whom.
//!
//! Proofs, bounds and searches see only this.

mod class_index;
mod ids;
mod named;
mod neighbours;
mod pairs;
mod reach;

use std::ops::Range;

use rayon::iter::Either;

pub use class_index::ClassIndex;
pub use ids::{
    ClassId, ColumnId, Id, IdSet, IdVec, KindId, OutletId, PartialMap, PersonId, Rank, RoomId, RowId, SeatId, TableId,
    TagSetId, UnitId, VisitId, ids,
};
pub use named::{Named, Partner, Scope};
pub use neighbours::Neighbours;
pub use pairs::{Groups, PairConstraint, Relation};
pub use reach::{Closeness, Reach, Ring};

use crate::event::{Aim, Fill, Place, RuleId};
use crate::room::{Capacity, Effort, Point};

pub struct Model {
    pub seats: IdVec<SeatId, Seat>,
    pub by_rank: IdVec<Rank, SeatId>,
    pub positions: IdVec<SeatId, Position>,
    pub neighbours: Neighbours,
    pub rooms: IdVec<RoomId, Room>,
    pub people: IdVec<PersonId, Person>,
    /// So many of the people are the event's own. The others stand for latecomers.
    pub listed: usize,
    pub classes: IdVec<ClassId, Class>,
    /// Teams, and people who sit on their own.
    pub units: IdVec<UnitId, Vec<PersonId>>,
    pub hard: Vec<PairConstraint>,
    /// All that the hard constraints reach.
    pub hard_reach: Reach,
    /// Each pair that breaks one of these is a clash.
    pub soft: Vec<PairConstraint>,
    pub named: Option<Named>,
    pub sockets: Option<Sockets>,
    pub spare: Vec<Spare>,
    /// The aims that are about groups. For fewest rooms, everyone is one group.
    pub aims: Vec<(Aim, Groups)>,
    pub mixes: Vec<(Groups, Scope)>,
    pub even: Option<EvenTarget>,
    pub fill: Fill,
    /// Where each seat is in its room, in gaps. It is empty if no aim could ask, and so are the tables if no pair could either.
    pub points: IdVec<SeatId, Point>,
    pub table_of: IdVec<SeatId, TableId>,
    pub tables: IdVec<TableId, Vec<SeatId>>,
    /// The seats of each building, under its first room. It is empty if no aim asks.
    pub buildings: IdVec<RoomId, Vec<SeatId>>,
}

/// The best that an even fill can be: the tables in use, and the sum of the squares of their numbers of people.
#[derive(Clone, Copy)]
pub struct EvenTarget {
    pub tables: i64,
    pub squares: i64,
}

pub struct Sockets {
    pub outlet_of: PartialMap<SeatId, OutletId>,
    pub outlets: IdVec<OutletId, Outlet>,
}

pub struct Outlet {
    pub sockets: usize,
    pub seats: Vec<SeatId>,
}

/// A kind of latecomer.
pub struct Spare {
    /// It has no people.
    pub class: Class,
    /// How many to leave room for.
    pub people: usize,
    pub has_need: bool,
    /// Of room for one. It outweighs room for all the latecomers who have no need, or more seats to choose from.
    pub worth: i64,
}

pub struct Seat {
    pub place: Place,
    pub cost: i64,
    pub rank: Rank,
    pub tag_set: TagSetId,
    /// Nobody else sits within this reach.
    pub spacing: Reach,
    /// Nobody of another unit sits within this reach. It includes `spacing`.
    pub clearance: Reach,
}

/// Roughly where a seat is in its room. It only orders work, and no proof or bound may rest on it.
#[derive(Clone, Copy)]
pub struct Position {
    pub across: u32,
    pub down: u32,
}

pub struct Room {
    /// The indexes of its seats.
    pub seat_range: Range<usize>,
    pub limit: Option<usize>,
    pub spacing_rule: Option<RuleId>,
    /// The first room of its building.
    pub building: RoomId,
    /// Whether those at one table count as having met, and not those all round.
    pub meets_at_tables: bool,
    /// Its rules about neighbours cannot be checked, while another room's can.
    pub is_last_resort: bool,
}

pub struct Person {
    pub class: ClassId,
    pub unit: UnitId,
    /// The seat in the plan that is being repaired.
    pub old_seat: Option<SeatId>,
    pub has_needs: bool,
}

/// People with the same needs and pins, who are kept from the same tags and rooms.
pub struct Class {
    pub people: Vec<PersonId>,
    pub room: Option<RoomId>,
    pub pin: Option<Place>,
    pub needs_power: bool,
    /// The kind of `spare` that one of them counts as, who comes late.
    pub spare_kind: Option<usize>,
    pub suits: IdVec<TagSetId, bool>,
    /// The seats that will do, cheapest first.
    pub seats: Vec<SeatId>,
}

impl Seat {
    #[inline]
    pub fn room(&self) -> RoomId {
        RoomId::new(self.place.room)
    }
}

impl Room {
    pub fn seats(&self) -> impl DoubleEndedIterator<Item = SeatId> + ExactSizeIterator + Clone + use<> {
        ids(self.seat_range.clone())
    }

    /// As many of these people as the limit allows.
    pub fn capped(&self, people: usize) -> usize {
        self.limit.map_or(people, |limit| limit.min(people))
    }
}

impl Class {
    #[inline]
    pub fn allows(&self, seat: &Seat) -> bool {
        self.suits[seat.tag_set]
            && self.room.is_none_or(|room| room == seat.room())
            && self.pin.is_none_or(|pin| pin == seat.place)
    }

    /// The seat that the class is pinned to, unless that will not do.
    pub fn pinned_seat(&self) -> Option<SeatId> {
        self.pin.and(self.seats.first().copied())
    }
}

/// People and units.
impl Model {
    #[inline]
    pub fn class(&self, person: PersonId) -> &Class {
        &self.classes[self.people[person].class]
    }

    #[inline]
    pub fn unit_of(&self, person: PersonId) -> UnitId {
        self.people[person].unit
    }

    /// How many seats would suit the person.
    pub fn choices(&self, person: PersonId) -> usize {
        self.class(person).seats.len()
    }

    /// The member with the fewest seats to choose from, on whom a unit's block starts.
    pub fn most_constrained(&self, unit: UnitId) -> PersonId {
        let members = &self.units[unit];
        members.iter().copied().min_by_key(|&member| self.choices(member)).unwrap_or(members[0])
    }

    pub fn has_teams(&self) -> bool {
        self.units.len() < self.people.len()
    }

    /// The person's unit, if it has others.
    pub fn team_of(&self, person: PersonId) -> Option<UnitId> {
        Some(self.unit_of(person)).filter(|&unit| self.units[unit].len() > 1)
    }

    /// Whether the person is alone and pinned to a seat, and so need never be moved.
    pub fn is_fixed(&self, person: PersonId) -> bool {
        self.class(person).pin.is_some() && self.team_of(person).is_none()
    }

    pub fn movable_units(&self) -> impl Iterator<Item = UnitId> {
        self.units.ids().filter(|&unit| !self.is_fixed(self.units[unit][0]))
    }

    pub fn is_repair(&self) -> bool {
        self.people.iter().any(|person| person.old_seat.is_some())
    }

    pub fn old_seats(&self, unit: UnitId) -> impl Iterator<Item = SeatId> {
        self.units[unit].iter().filter_map(|&member| self.people[member].old_seat)
    }

    /// Whether no rule tells the two apart, so that they can swap seats in any seating.
    pub fn interchangeable(&self, a: PersonId, b: PersonId) -> bool {
        self.people[a].class == self.people[b].class
            && self.team_of(a) == self.team_of(b)
            && self.kinds(a).eq(self.kinds(b))
            && !self.is_named(a)
            && !self.is_named(b)
    }

    /// The person's kind under each constraint.
    pub fn kinds(&self, person: PersonId) -> impl Iterator<Item = pairs::Kind> {
        let of_aims = self.aims.iter().map(|(_, groups)| groups).chain(self.mixes.iter().map(|(groups, _)| groups));
        let of_aims = of_aims.map(move |groups| groups.kind_of(person));
        self.hard.iter().chain(&self.soft).map(move |constraint| constraint.kind_of(person)).chain(of_aims)
    }
}

/// Named pairs.
impl Model {
    #[inline]
    pub fn required(&self, person: PersonId) -> &[Partner] {
        self.named.as_ref().map_or(&[], |named| &named.required[person])
    }

    #[inline]
    pub fn wished(&self, person: PersonId) -> &[Partner] {
        self.named.as_ref().map_or(&[], |named| &named.wished[person])
    }

    #[inline]
    pub fn earlier_seats(&self, person: PersonId) -> &[SeatId] {
        self.named.as_ref().map_or(&[], |named| &named.earlier_seats[person])
    }

    pub fn is_named(&self, person: PersonId) -> bool {
        self.required(person).len() + self.wished(person).len() + self.earlier_seats(person).len() > 0
    }

    /// Whether anybody has a wish or an earlier seat.
    pub fn has_wishes(&self) -> bool {
        self.named.is_some()
            && self.people.ids().any(|person| self.wished(person).len() + self.earlier_seats(person).len() > 0)
    }

    /// Whether the pair is as it should be, with its people on these seats.
    #[inline]
    pub fn meets(&self, partner: &Partner, a: SeatId, b: SeatId) -> bool {
        let is_within = match partner.scope {
            Scope::Meeting if self.room_of(a).meets_at_tables => self.table_of[a] == self.table_of[b],
            Scope::Meeting => self.near(a, Reach::AROUND).any(|other| other == b),
            Scope::Room => self.seats[a].room() == self.seats[b].room(),
            Scope::Table => self.table_of[a] == self.table_of[b],
            Scope::Building => self.room_of(a).building == self.room_of(b).building,
            Scope::Within(reach) => self.near(a, reach).any(|other| other == b),
        };
        is_within == partner.wants_near
    }

    /// The number of the seat's table, room or building. Under a reach, each seat is a zone by itself.
    #[inline]
    pub fn zone(&self, seat: SeatId, scope: Scope) -> usize {
        match scope {
            Scope::Room => self.seats[seat].room().index(),
            Scope::Table => self.table_of[seat].index(),
            Scope::Building => self.room_of(seat).building.index(),
            Scope::Within(_) | Scope::Meeting => seat.index(),
        }
    }

    /// Every zone's number is below this.
    pub fn zones(&self, scope: Scope) -> usize {
        match scope {
            Scope::Room | Scope::Building => self.rooms.len(),
            Scope::Table => self.tables.len(),
            Scope::Within(_) | Scope::Meeting => self.seats.len(),
        }
    }

    /// The seats within a scope of this one, perhaps with itself.
    pub fn in_scope(&self, seat: SeatId, scope: Scope) -> impl Iterator<Item = SeatId> + Clone + use<'_> {
        match scope {
            Scope::Within(reach) => Either::Left(self.near(seat, reach)),
            Scope::Meeting if !self.room_of(seat).meets_at_tables => Either::Left(self.near(seat, Reach::AROUND)),
            Scope::Table | Scope::Meeting => {
                Either::Right(Either::Left(self.tables[self.table_of[seat]].iter().copied()))
            }
            Scope::Building => Either::Right(Either::Left(self.buildings[self.room_of(seat).building].iter().copied())),
            Scope::Room => Either::Right(Either::Right(self.room_of(seat).seats())),
        }
    }
}

/// Rules.
impl Model {
    #[inline(always)]
    pub fn allows(&self, person: PersonId, seat: SeatId) -> bool {
        self.class(person).allows(&self.seats[seat])
    }

    /// The outlet whose socket somebody of the class takes on this seat, if its sockets are counted.
    #[inline]
    pub fn outlet(&self, class: &Class, seat: SeatId) -> Option<(OutletId, &Outlet)> {
        let sockets = self.sockets.as_ref().filter(|_| class.needs_power)?;
        sockets.outlet_of.get(seat).map(|outlet| (outlet, &sockets.outlets[outlet]))
    }

    pub fn groups(&self, aim: Aim) -> Option<&Groups> {
        self.aims.iter().find(|(own, _)| *own == aim).map(|(_, groups)| groups)
    }

    /// Whether the event has the aim, and annealing can follow it move by move.
    pub fn has_tally(&self, aim: Aim) -> bool {
        match aim {
            Aim::Unchecked => self.rooms.iter().any(|room| room.is_last_resort),
            Aim::Even => self.even.is_some(),
            Aim::Mix => !self.mixes.is_empty(),
            _ => self.groups(aim).is_some(),
        }
    }

    /// Whether there are aims that a board does not count.
    pub fn has_further_aims(&self) -> bool {
        !self.spare.is_empty() || Aim::ALL.into_iter().any(|aim| self.has_tally(aim))
    }

    /// The rules that two people break when one has `seat` and the other is this close.
    #[inline(always)]
    pub fn broken_by(
        &self,
        a: PersonId,
        b: PersonId,
        seat: SeatId,
        closeness: Closeness,
    ) -> impl Iterator<Item = RuleId> {
        let seat = &self.seats[seat];
        let spacing = if seat.spacing.covers(closeness) { self.rooms[seat.room()].spacing_rule } else { None };
        let pairs = self.hard.iter().filter(move |constraint| constraint.is_broken_by(a, b, closeness));
        spacing.into_iter().chain(pairs.map(|constraint| constraint.rule))
    }

    /// Whether the two break a rule, or come within a clearance that a variant of the event asks for.
    #[inline(always)]
    pub fn conflict(&self, a: PersonId, b: PersonId, seat: SeatId, closeness: Closeness) -> bool {
        (self.seats[seat].clearance.covers(closeness) && self.unit_of(a) != self.unit_of(b))
            || self.broken_by(a, b, seat, closeness).next().is_some()
    }
}

/// Seats.
impl Model {
    pub fn find(&self, place: Place) -> Option<SeatId> {
        let range = self.rooms[RoomId::new(place.room)].seat_range.clone();
        let seats = self.seats.get(range.clone())?;
        // Few of a room's seats are unusable, and only those put a seat before its place in the room.
        let unusable = seats.last()?.place.seat + 1 - seats.len();
        let first = place.seat.saturating_sub(unusable);
        let candidates = seats.get(first..seats.len().min(place.seat + 1))?;
        Some(SeatId::new(range.start + first + candidates.binary_search_by_key(&place, |seat| seat.place).ok()?))
    }

    pub fn room_of(&self, seat: SeatId) -> &Room {
        &self.rooms[self.seats[seat].room()]
    }

    /// The seats within a reach, closest first.
    #[inline]
    pub fn near(&self, seat: SeatId, reach: Reach) -> impl Iterator<Item = SeatId> + Clone + use<'_> {
        self.neighbours
            .candidates(seat, reach)
            .filter(move |&(_, closeness)| reach.covers(closeness))
            .map(|(other, _)| other)
    }

    /// The seats at which any rule or aim looks from this one, closest first.
    #[inline]
    pub fn nearby(&self, seat: SeatId) -> impl ExactSizeIterator<Item = SeatId> + use<'_> {
        self.neighbours.all(seat).map(|(other, _)| other)
    }

    /// The seats within this one's clearance, and then itself.
    #[inline]
    pub fn footprint(&self, seat: SeatId) -> impl Iterator<Item = SeatId> + use<'_> {
        self.near(seat, self.seats[seat].clearance).chain([seat])
    }

    /// The seats on which somebody could break a rule with whoever has this one.
    #[inline(always)]
    pub fn at_risk(&self, seat: SeatId) -> impl ExactSizeIterator<Item = (SeatId, Closeness)> + use<'_> {
        self.neighbours.candidates(seat, self.hard_reach | self.seats[seat].clearance)
    }

    /// The connected components of these seats, when each is joined to those that `joined` gives.
    pub fn components<I: Iterator<Item = SeatId>>(
        &self,
        seats: &[SeatId],
        joined: impl Fn(SeatId) -> I,
    ) -> Vec<Vec<SeatId>> {
        let (mut unseen, mut components) = (IdVec::marking(&self.seats, seats.iter().copied()), Vec::new());
        for &start in seats {
            if std::mem::take(&mut unseen[start]) {
                let (mut component, mut visited) = (vec![start], 0);
                while let Some(&seat) = component.get(visited) {
                    component.extend(joined(seat).filter(|&other| std::mem::take(&mut unseen[other])));
                    visited += 1;
                }
                components.push(component);
            }
        }
        components
    }

    /// How many of these seats, which are of one room and in order, can be had with none within reach of another.
    pub fn capacity(&self, seats: &[SeatId], reach: Reach, effort: Effort) -> Capacity {
        let columns: Vec<u32> = seats.iter().map(|&seat| self.positions[seat].across).collect();
        Capacity::of_graph(&columns, effort, |index| {
            self.near(seats[index], reach).filter_map(|other| seats.binary_search(&other).ok())
        })
    }
}
