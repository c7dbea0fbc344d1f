//! The one move that every rule allows: seat a unit from some seat on, and lift whoever is in its way.

use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{NONE, TOUCH};

/// What it costs to lift each unit; `None` if it must stay.
pub(super) trait Penalties: Fn(&Board, u32) -> Option<i64> {}
impl<F: Fn(&Board, u32) -> Option<i64>> Penalties for F {}

pub(super) fn nobody_moves(_: &Board, _: u32) -> Option<i64> {
    None
}

/// Scratch space, and what the last placing did.
#[derive(Default)]
pub(super) struct Inserter {
    /// The units lifted.
    pub lifted: Vec<u32>,
    in_the_way: Vec<u32>,
    waiting: Vec<u32>,
    edge: Vec<u32>,
}

impl Inserter {
    /// The penalty for seating one person here. It notes the units in the way.
    fn penalty(&mut self, board: &Board, person: u32, seat: u32, penalties: &impl Penalties) -> Option<i64> {
        let model = board.model;
        model.allows(person, seat).then_some(())?;
        self.in_the_way.clear();
        let mut total = 0;
        let mut charge = |units: &mut Vec<u32>, other: u32| {
            let unit = model.person(other).unit;
            if !units.contains(&unit) {
                (unit != model.person(person).unit && !model.is_fixed(other)).then_some(())?;
                total += penalties(board, unit)?;
                units.push(unit);
            }
            Some(())
        };
        board.obstacles(person, seat).try_for_each(|other| charge(&mut self.in_the_way, other))?;
        let room = model.seat(seat).place.room;
        if self.in_the_way.is_empty() && board.is_full(room) {
            // Anybody will do, so long as it is not always the same person.
            let seats = model.rooms[room].clone();
            let from = seats.start + (seat + board.score.fill as u32) % seats.len() as u32;
            let mut others = (from..seats.end)
                .chain(seats.start..from)
                .inspect(|_| board.count(1))
                .filter_map(|seat| board.occupant(seat));
            others.by_ref().take(8).find_map(|other| charge(&mut self.in_the_way, other))?;
        }
        Some(total)
    }

    fn take(&mut self, board: &mut Board, person: u32, seat: u32, penalties: &impl Penalties) -> Option<i64> {
        let penalty = self.penalty(board, person, seat, penalties)?;
        self.in_the_way.iter().for_each(|&unit| board.lift_unit(unit));
        self.lifted.extend(&self.in_the_way);
        board.sit(person, seat);
        Some(penalty)
    }

    /// Seats a lifted unit with a member on `anchor`, and returns the penalty. If it cannot, nothing changes.
    pub fn place(
        &mut self,
        board: &mut Board,
        unit: u32,
        anchor: u32,
        penalties: &impl Penalties,
        budget: &mut Budget,
    ) -> Option<i64> {
        self.lifted.clear();
        if let &[person] = board.model.members(unit) {
            return self.take(board, person, anchor, penalties);
        }
        let mark = board.mark();
        let penalty = self.grow(board, unit, anchor, penalties, budget);
        if penalty.is_none() {
            board.undo(mark);
        }
        penalty
    }

    /// Grows a team's block a seat at a time, each time by the cheapest seat on its edge, give or take.
    fn grow(
        &mut self,
        board: &mut Board,
        unit: u32,
        anchor: u32,
        penalties: &impl Penalties,
        budget: &mut Budget,
    ) -> Option<i64> {
        let model = board.model;
        self.waiting.clear();
        self.waiting.extend(model.members(unit));
        budget.rng.shuffle(&mut self.waiting);
        self.waiting.sort_by_key(|&member| (model.class(member).seats.len(), model.person(member).home != NONE));
        self.edge.clear();
        self.edge.push(anchor);
        let (mut total, noise) = (0, 1 << budget.rng.u32(1..6));
        while !self.waiting.is_empty() {
            let (member, seat) =
                self.homecomer(board, penalties).or_else(|| self.next_member(board, penalties, noise, budget))?;
            total += self.take(board, member, seat, penalties)?;
            board.count(self.edge.len() + self.waiting.len());
            self.waiting.retain(|&other| other != member);
            self.edge.retain(|&other| other != seat);
            for (next, _) in model.near(seat, TOUCH) {
                if !self.edge.contains(&next)
                    && board.occupant(next).is_none_or(|other| model.person(other).unit != unit)
                {
                    self.edge.push(next);
                }
            }
        }
        Some(total)
    }

    /// A waiting member whose old seat is on the edge and free to take.
    fn homecomer(&mut self, board: &Board, penalties: &impl Penalties) -> Option<(u32, u32)> {
        (0..self.waiting.len()).find_map(|index| {
            let (member, home) = (self.waiting[index], board.model.person(self.waiting[index]).home);
            (home != NONE && self.edge.contains(&home) && self.penalty(board, member, home, penalties).is_some())
                .then_some((member, home))
        })
    }

    /// The choosiest waiting member who can have a seat on the edge, and that seat.
    fn next_member(
        &mut self,
        board: &Board,
        penalties: &impl Penalties,
        noise: i64,
        budget: &mut Budget,
    ) -> Option<(u32, u32)> {
        let model = board.model;
        // A member who is pinned to a seat draws the block towards it.
        let goal = model.class(self.waiting[0]).pin.map(|pin| model.event.seat(pin));
        let mut failed_class = NONE;
        for index in 0..self.waiting.len() {
            let member = self.waiting[index];
            if model.person(member).class == failed_class && model.hard.iter().all(|rule| !rule.same) {
                continue;
            }
            let mut best = None;
            for at in 0..self.edge.len() {
                let seat = self.edge[at];
                if let Some(penalty) = self.penalty(board, member, seat, penalties) {
                    let (here, (clashes, fill)) = (model.event.seat(model.seat(seat).place), board.price(member, seat));
                    let detour =
                        goal.map_or(0, |goal| goal.x().abs_diff(here.x()) + goal.y().abs_diff(here.y())) as i64;
                    let rank = (penalty, clashes, 2 * fill + 8 * detour + budget.rng.i64(..noise), seat);
                    best = Some(best.map_or(rank, |best| rank.min(best)));
                }
            }
            if let Some((.., seat)) = best {
                return Some((member, seat));
            }
            failed_class = model.person(member).class;
        }
        None
    }

    /// Seats a unit from the anchor where the penalty and then the score come out best.
    pub fn place_best(
        &mut self,
        board: &mut Board,
        unit: u32,
        anchors: &[u32],
        penalties: &impl Penalties,
        budget: &mut Budget,
    ) -> Option<i64> {
        let model = board.model;
        if let &[person] = model.members(unit) {
            let rank = |(index, &seat): (usize, &u32)| {
                let penalty = self.penalty(board, person, seat, penalties)?;
                // Where somebody must be lifted, chance decides, or the search would go round in circles.
                let price = if penalty == 0 { board.price(person, seat) } else { (0, budget.rng.i64(..)) };
                Some((penalty, model.person(person).home != seat, price, index))
            };
            let (.., best) = anchors.iter().enumerate().filter_map(rank).min()?;
            return self.place(board, unit, anchors[best], penalties, budget);
        }
        let (mark, mut best) = (board.mark(), None);
        for &anchor in anchors {
            if let Some(penalty) = self.place(board, unit, anchor, penalties, budget) {
                let rank = (
                    penalty,
                    board.score.moved,
                    if penalty == 0 { (board.score.clashes, board.score.fill) } else { (0, budget.rng.i64(..)) },
                );
                if best.as_ref().is_none_or(|(best, _, _)| rank < *best) {
                    best = Some((rank, self.lifted.clone(), board.seated_since(mark).collect::<Vec<_>>()));
                }
                board.undo(mark);
            }
        }
        let ((penalty, ..), lifted, seats) = best?;
        for &unit in &lifted {
            board.lift_unit(unit);
        }
        for (member, seat) in seats {
            board.sit(member, seat);
        }
        self.lifted = lifted;
        Some(penalty)
    }
}

/// The member with the fewest seats to choose from, on whom a unit's block starts.
pub(super) fn leader(board: &Board, unit: u32) -> u32 {
    let members = board.model.members(unit).iter().copied();
    members.min_by_key(|&member| board.model.class(member).seats.len()).unwrap_or(NONE)
}

/// The old seats of a unit's members.
pub(super) fn homes<'a>(board: &Board<'a>, unit: u32) -> impl Iterator<Item = u32> + use<'a> {
    let model = board.model;
    model.members(unit).iter().map(|&member| model.person(member).home).filter(|&home| home != NONE)
}

/// Open seats that suit the person, cheapest first from a rank on.
pub(super) fn open_seats<'a>(board: &'a Board, person: u32, rank: u32) -> impl Iterator<Item = u32> + 'a {
    let (model, class) = (board.model, board.model.class(person));
    // A short list of suitable seats is sooner read than the list of open ones.
    let listed = class.seats.len() * 8 < model.seats.len();
    let own =
        if listed { &class.seats[class.seats.partition_point(|&seat| model.seat(seat).rank < rank)..] } else { &[] };
    let seats = own.iter().copied().chain((!listed).then(|| board.open_from(rank)).into_iter().flatten());
    seats.filter(move |&seat| {
        board.count(1);
        board.is_open(seat) && class.allows(model.seat(seat)) && !board.is_full(model.seat(seat).place.room)
    })
}
