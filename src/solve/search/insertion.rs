//! Insertion with ejection, the one move that every rule allows: seat a unit, and unseat the units in its way.
//!
//! A team's block is grown from an anchor seat by a randomised greedy construction.

use crate::event::Aim;
use crate::solve::board::{Board, Cost};
use crate::solve::budget::Budget;
use crate::solve::model::{Id, PersonId, Rank, Reach, SeatId, UnitId, ids};
use crate::solve::tuning::insertion as tuning;

/// What it costs to eject each unit; `None` if it must stay.
pub trait Penalties: Fn(&Board, UnitId) -> Option<i64> {}
impl<F: Fn(&Board, UnitId) -> Option<i64>> Penalties for F {}

pub fn eject_nobody(_: &Board, _: UnitId) -> Option<i64> {
    None
}

/// Scratch space, and what the last insertion did.
#[derive(Default)]
pub struct Inserter {
    pub ejected: Vec<UnitId>,
    in_the_way: Vec<UnitId>,
    /// The members of a growing block who have no seat yet.
    waiting: Vec<PersonId>,
    /// The seats that the block may grow by.
    frontier: Vec<SeatId>,
}

/// Where somebody must be ejected, chance decides between equal penalties, or the search would go round in circles.
fn tie_break(penalty: i64, cost: impl FnOnce() -> Cost, budget: &mut Budget) -> Cost {
    if penalty == 0 { cost() } else { Cost { clashes: 0, fill: budget.rng.i64(..) } }
}

impl Inserter {
    /// The penalty for seating one person here. It notes the units in the way.
    fn penalty(&mut self, board: &Board, person: PersonId, seat: SeatId, penalties: &impl Penalties) -> Option<i64> {
        let model = board.model;
        if !model.allows(person, seat) {
            return None;
        }
        self.in_the_way.clear();
        let mut total = 0;
        let mut charge = |units: &mut Vec<UnitId>, other: PersonId| {
            let unit = model.unit_of(other);
            if !units.contains(&unit) {
                if unit == model.unit_of(person) || model.is_fixed(other) {
                    return None;
                }
                total += penalties(board, unit)?;
                units.push(unit);
            }
            Some(())
        };
        if !board.all_obstacles(person, seat, |other| charge(&mut self.in_the_way, other).is_some()) {
            return None;
        }
        if board.outlet_is_full(person, seat) {
            let (_, outlet) = model.outlet(model.class(person), seat)?;
            let (before, after) =
                outlet.seats.split_at((seat.index() + board.score[Aim::Fill] as usize) % outlet.seats.len());
            let others = after.iter().chain(before).filter_map(|&seat| board.occupant(seat));
            let mut plugged_in = others.filter(|&other| model.class(other).needs_power);
            board.count(outlet.seats.len());
            if !plugged_in.clone().any(|other| self.in_the_way.contains(&model.unit_of(other))) {
                plugged_in.find_map(|other| charge(&mut self.in_the_way, other))?;
            }
        }
        // Somebody in the way may be a partner in another room, whose leaving makes no room here.
        let is_in_the_room = |&unit: &UnitId| {
            board
                .seat_of(model.units[unit][0])
                .is_some_and(|theirs| model.seats[theirs].room() == model.seats[seat].room())
        };
        if board.room_is_full(seat) && !self.in_the_way.iter().any(is_in_the_room) {
            // Anybody in the room will do, so long as it is not always the same person.
            let room = model.room_of(seat).seat_range.clone();
            let from = room.start + (seat.index() + board.score[Aim::Fill] as usize) % room.len();
            let seats = ids(from..room.end).chain(ids(room.start..from)).inspect(|_| board.count(1));
            let mut others = seats.filter_map(|seat| board.occupant(seat)).take(tuning::FULL_ROOM_SAMPLE);
            others.find_map(|other| charge(&mut self.in_the_way, other))?;
        }
        Some(total)
    }

    fn take(&mut self, board: &mut Board, person: PersonId, seat: SeatId, penalties: &impl Penalties) -> Option<i64> {
        let penalty = self.penalty(board, person, seat, penalties)?;
        self.in_the_way.iter().for_each(|&unit| board.unseat_unit(unit));
        self.ejected.extend(&self.in_the_way);
        board.sit(person, seat);
        Some(penalty)
    }

    /// Seats an unseated unit with a member on `anchor`, and returns the penalty. If it cannot, nothing changes.
    pub fn insert(
        &mut self,
        board: &mut Board,
        unit: UnitId,
        anchor: SeatId,
        penalties: &impl Penalties,
        budget: &mut Budget,
    ) -> Option<i64> {
        self.ejected.clear();
        if let [person] = board.model.units[unit][..] {
            return self.take(board, person, anchor, penalties);
        }
        let mark = board.mark();
        let penalty = self.grow(board, unit, anchor, penalties, budget);
        if penalty.is_none() {
            board.undo(mark);
        }
        penalty
    }

    /// Grows a team's block a seat at a time, each time by the cheapest seat on its frontier, give or take.
    fn grow(
        &mut self,
        board: &mut Board,
        unit: UnitId,
        anchor: SeatId,
        penalties: &impl Penalties,
        budget: &mut Budget,
    ) -> Option<i64> {
        let model = board.model;
        self.waiting.clone_from(&model.units[unit]);
        budget.shuffle(&mut self.waiting);
        self.waiting.sort_by_key(|&member| (model.choices(member), model.people[member].old_seat.is_some()));
        self.frontier.clear();
        self.frontier.push(anchor);
        let (mut total, noise) = (0, 1 << budget.rng.u32(tuning::NOISE_POWERS));
        while !self.waiting.is_empty() {
            let (member, seat) = self
                .returning_member(board, penalties)
                .or_else(|| self.next_member(board, penalties, noise, budget))?;
            total += self.take(board, member, seat, penalties)?;
            board.count(self.frontier.len() + self.waiting.len());
            self.waiting.retain(|&other| other != member);
            self.frontier.retain(|&other| other != seat);
            for next in model.near(seat, Reach::TOUCH) {
                if !self.frontier.contains(&next)
                    && board.occupant(next).is_none_or(|other| model.unit_of(other) != unit)
                {
                    self.frontier.push(next);
                }
            }
        }
        Some(total)
    }

    /// A waiting member whose old seat is on the frontier and can be taken.
    fn returning_member(&mut self, board: &Board, penalties: &impl Penalties) -> Option<(PersonId, SeatId)> {
        (0..self.waiting.len()).find_map(|index| {
            let member = self.waiting[index];
            let seat = board.model.people[member].old_seat.filter(|seat| self.frontier.contains(seat))?;
            self.penalty(board, member, seat, penalties).map(|_| (member, seat))
        })
    }

    /// The most constrained waiting member who can have a seat on the frontier, and that seat.
    fn next_member(
        &mut self,
        board: &Board,
        penalties: &impl Penalties,
        noise: i64,
        budget: &mut Budget,
    ) -> Option<(PersonId, SeatId)> {
        let model = board.model;
        let pin = model.class(self.waiting[0]).pinned_seat().map(|seat| model.positions[seat]);
        let mut failed: Option<PersonId> = None;
        for index in 0..self.waiting.len() {
            let member = self.waiting[index];
            if failed.is_some_and(|failed| model.interchangeable(failed, member)) {
                continue;
            }
            let choices = (0..self.frontier.len()).filter_map(|index| {
                let seat = self.frontier[index];
                let penalty = self.penalty(board, member, seat, penalties)?;
                let (cost, here) = (board.cost(member, seat), model.positions[seat]);
                let from_pin = pin.map_or(0, |pin| pin.across.abs_diff(here.across) + pin.down.abs_diff(here.down));
                let preference = cost.fill + tuning::PIN_WEIGHT * i64::from(from_pin);
                Some((penalty, cost.clashes, preference + budget.rng.i64(0..noise), seat))
            });
            if let Some((.., seat)) = choices.min() {
                return Some((member, seat));
            }
            failed = Some(member);
        }
        None
    }

    /// Seats a unit from the anchor where the penalty and then the score come out best.
    pub fn insert_best(
        &mut self,
        board: &mut Board,
        unit: UnitId,
        anchors: &[SeatId],
        penalties: &impl Penalties,
        budget: &mut Budget,
    ) -> Option<i64> {
        let model = board.model;
        if let [person] = model.units[unit][..] {
            let key = |(index, &seat): (usize, &SeatId)| {
                let penalty = self.penalty(board, person, seat, penalties)?;
                let moves = model.people[person].old_seat != Some(seat);
                Some((penalty, moves, tie_break(penalty, || board.cost(person, seat), budget), index))
            };
            let (.., best) = anchors.iter().enumerate().filter_map(key).min()?;
            return self.insert(board, unit, anchors[best], penalties, budget);
        }
        let (mark, mut best) = (board.mark(), None);
        for &anchor in anchors {
            if let Some(penalty) = self.insert(board, unit, anchor, penalties, budget) {
                let cost = Cost { clashes: board.score[Aim::Clashes], fill: board.score[Aim::Fill] };
                let key = (penalty, board.score[Aim::Moves], tie_break(penalty, || cost, budget));
                if best.as_ref().is_none_or(|(best, _, _)| key < *best) {
                    best = Some((key, self.ejected.clone(), board.seated_since(mark).collect::<Vec<_>>()));
                }
                board.undo(mark);
            }
        }
        let ((penalty, ..), ejected, seats) = best?;
        self.ejected = ejected;
        self.ejected.iter().for_each(|&unit| board.unseat_unit(unit));
        for (member, seat) in seats {
            board.sit(member, seat);
        }
        Some(penalty)
    }
}

/// Open seats that suit the person, cheapest first from a rank on.
pub fn open_seats<'a>(board: &'a Board, person: PersonId, rank: Rank) -> impl Iterator<Item = SeatId> + 'a {
    let (model, class) = (board.model, board.model.class(person));
    let are_few = class.seats.len() * tuning::FEW_SEATS < model.seats.len();
    let own = are_few.then(|| &class.seats[class.seats.partition_point(|&seat| model.seats[seat].rank < rank)..]);
    let seats =
        own.unwrap_or_default().iter().copied().chain((!are_few).then(|| board.open_from(rank)).into_iter().flatten());
    seats.filter(move |&seat| {
        board.count(1);
        board.is_open(seat)
            && class.allows(&model.seats[seat])
            && !board.room_is_full(seat)
            && board.sockets_left(class, seat) != Some(0)
    })
}

pub fn cheap_open_seat(board: &Board, person: PersonId, budget: &mut Budget) -> Option<SeatId> {
    open_seats(board, person, Rank::FIRST).take(1 + budget.below(tuning::CHEAP_SEATS)).last()
}

/// Some seats near the seated people whom the unit's members must be near.
pub fn seats_near_partners(board: &Board, unit: UnitId, budget: &mut Budget) -> Vec<SeatId> {
    let (model, mut seats) = (board.model, Vec::new());
    let partners =
        model.units[unit].iter().flat_map(|&member| model.required(member)).filter(|partner| partner.wants_near);
    for (scope, seat) in partners.filter_map(|partner| Some((partner.scope, board.seat_of(partner.person)?))) {
        let before = seats.len();
        seats.extend(model.in_scope(seat, scope).filter(|&other| other != seat));
        board.count(seats.len() - before);
    }
    if seats.len() > tuning::PARTNER_ANCHORS {
        budget.shuffle(&mut seats);
        seats.sort_by_key(|&seat| !board.is_open(seat));
        seats.truncate(tuning::PARTNER_ANCHORS);
    }
    seats
}
