//! The one move that every rule allows: seat a unit from some seat on, and lift whoever is in its way.

use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::problem::{NONE, TOUCH};

/// What it costs to lift each unit; `None` if it must stay.
pub(super) trait Tolls: Fn(&Board, u32) -> Option<i64> {}
impl<F: Fn(&Board, u32) -> Option<i64>> Tolls for F {}

pub(super) fn nobody_moves(_: &Board, _: u32) -> Option<i64> {
    None
}

/// Scratch space, and what the last placing did.
#[derive(Default)]
pub(super) struct Placer {
    /// The units lifted.
    pub lifted: Vec<u32>,
    in_the_way: Vec<u32>,
    waiting: Vec<u32>,
    edge: Vec<u32>,
}

impl Placer {
    /// The toll for seating one person here. It notes the units in the way.
    fn toll(&mut self, board: &Board, person: u32, seat: u32, tolls: &impl Tolls) -> Option<i64> {
        let problem = board.problem;
        problem.allows(person, seat).then_some(())?;
        self.in_the_way.clear();
        let mut total = 0;
        let mut charge = |units: &mut Vec<u32>, other: u32| {
            let unit = problem.person(other).unit;
            if !units.contains(&unit) {
                (unit != problem.person(person).unit && !problem.is_fixed(other)).then_some(())?;
                total += tolls(board, unit)?;
                units.push(unit);
            }
            Some(())
        };
        board.obstacles(person, seat).try_for_each(|other| charge(&mut self.in_the_way, other))?;
        let room = problem.seat(seat).place.room;
        if self.in_the_way.is_empty() && board.is_full(room) {
            // Anybody will do, so long as it is not always the same person.
            let seats = problem.rooms[room].clone();
            let from = seats.start + (seat + board.score.fill as u32) % seats.len() as u32;
            let mut others = (from..seats.end)
                .chain(seats.start..from)
                .inspect(|_| board.count(1))
                .filter_map(|seat| board.occupant(seat));
            others.by_ref().take(8).find_map(|other| charge(&mut self.in_the_way, other))?;
        }
        Some(total)
    }

    fn take(&mut self, board: &mut Board, person: u32, seat: u32, tolls: &impl Tolls) -> Option<i64> {
        let toll = self.toll(board, person, seat, tolls)?;
        self.in_the_way.iter().for_each(|&unit| board.lift_unit(unit));
        self.lifted.extend(&self.in_the_way);
        board.sit(person, seat);
        Some(toll)
    }

    /// Seats a lifted unit with a member on `anchor`, and returns the toll. If it cannot, nothing changes.
    pub fn place(
        &mut self,
        board: &mut Board,
        unit: u32,
        anchor: u32,
        tolls: &impl Tolls,
        budget: &mut Budget,
    ) -> Option<i64> {
        self.lifted.clear();
        if let &[person] = board.problem.members(unit) {
            return self.take(board, person, anchor, tolls);
        }
        let mark = board.mark();
        let toll = self.grow(board, unit, anchor, tolls, budget);
        if toll.is_none() {
            board.undo(mark);
        }
        toll
    }

    /// Grows a team's block a seat at a time, each time by the cheapest seat on its edge, give or take.
    fn grow(
        &mut self,
        board: &mut Board,
        unit: u32,
        anchor: u32,
        tolls: &impl Tolls,
        budget: &mut Budget,
    ) -> Option<i64> {
        let problem = board.problem;
        self.waiting.clear();
        self.waiting.extend(problem.members(unit));
        budget.rng.shuffle(&mut self.waiting);
        self.waiting.sort_by_key(|&member| (problem.class(member).seats.len(), problem.person(member).home != NONE));
        self.edge.clear();
        self.edge.push(anchor);
        let (mut total, noise) = (0, 1 << budget.rng.u32(1..6));
        while !self.waiting.is_empty() {
            let (member, seat) =
                self.homecomer(board, tolls).or_else(|| self.next_member(board, tolls, noise, budget))?;
            total += self.take(board, member, seat, tolls)?;
            board.count(self.edge.len() + self.waiting.len());
            self.waiting.retain(|&other| other != member);
            self.edge.retain(|&other| other != seat);
            for (next, _) in problem.near(seat, TOUCH) {
                if !self.edge.contains(&next)
                    && board.occupant(next).is_none_or(|other| problem.person(other).unit != unit)
                {
                    self.edge.push(next);
                }
            }
        }
        Some(total)
    }

    /// A waiting member whose old seat is on the edge and free to take.
    fn homecomer(&mut self, board: &Board, tolls: &impl Tolls) -> Option<(u32, u32)> {
        (0..self.waiting.len()).find_map(|index| {
            let (member, home) = (self.waiting[index], board.problem.person(self.waiting[index]).home);
            (home != NONE && self.edge.contains(&home) && self.toll(board, member, home, tolls).is_some())
                .then_some((member, home))
        })
    }

    /// The choosiest waiting member who can have a seat on the edge, and that seat.
    fn next_member(
        &mut self,
        board: &Board,
        tolls: &impl Tolls,
        noise: i64,
        budget: &mut Budget,
    ) -> Option<(u32, u32)> {
        let problem = board.problem;
        // A member who is pinned to a seat draws the block towards it.
        let goal = problem.class(self.waiting[0]).pin.map(|pin| problem.event.seat(pin));
        let mut failed_class = NONE;
        for index in 0..self.waiting.len() {
            let member = self.waiting[index];
            if problem.person(member).class == failed_class && problem.hard.iter().all(|rule| !rule.same) {
                continue;
            }
            let mut best = None;
            for at in 0..self.edge.len() {
                let seat = self.edge[at];
                if let Some(toll) = self.toll(board, member, seat, tolls) {
                    let (here, (clashes, fill)) =
                        (problem.event.seat(problem.seat(seat).place), board.price(member, seat));
                    let detour =
                        goal.map_or(0, |goal| goal.x().abs_diff(here.x()) + goal.y().abs_diff(here.y())) as i64;
                    let rank = (toll, clashes, 2 * fill + 8 * detour + budget.rng.i64(..noise), seat);
                    best = Some(best.map_or(rank, |best| rank.min(best)));
                }
            }
            if let Some((.., seat)) = best {
                return Some((member, seat));
            }
            failed_class = problem.person(member).class;
        }
        None
    }

    /// Seats a unit from the anchor where the toll and then the score come out best.
    pub fn place_best(
        &mut self,
        board: &mut Board,
        unit: u32,
        anchors: &[u32],
        tolls: &impl Tolls,
        budget: &mut Budget,
    ) -> Option<i64> {
        let problem = board.problem;
        if let &[person] = problem.members(unit) {
            let rank = |(index, &seat): (usize, &u32)| {
                let toll = self.toll(board, person, seat, tolls)?;
                // Where somebody must be lifted, chance decides, or the search would go round in circles.
                let price = if toll == 0 { board.price(person, seat) } else { (0, budget.rng.i64(..)) };
                Some((toll, problem.person(person).home != seat, price, index))
            };
            let (.., best) = anchors.iter().enumerate().filter_map(rank).min()?;
            return self.place(board, unit, anchors[best], tolls, budget);
        }
        let (mark, mut best) = (board.mark(), None);
        for &anchor in anchors {
            if let Some(toll) = self.place(board, unit, anchor, tolls, budget) {
                let rank = (
                    toll,
                    board.score.moved,
                    if toll == 0 { (board.score.clashes, board.score.fill) } else { (0, budget.rng.i64(..)) },
                );
                if best.as_ref().is_none_or(|(best, _, _)| rank < *best) {
                    best = Some((rank, self.lifted.clone(), board.seated_since(mark).collect::<Vec<_>>()));
                }
                board.undo(mark);
            }
        }
        let ((toll, ..), lifted, seats) = best?;
        for &unit in &lifted {
            board.lift_unit(unit);
        }
        for (member, seat) in seats {
            board.sit(member, seat);
        }
        self.lifted = lifted;
        Some(toll)
    }
}

/// The member with the fewest seats to choose from, on whom a unit's block starts.
pub(super) fn leader(board: &Board, unit: u32) -> u32 {
    let members = board.problem.members(unit).iter().copied();
    members.min_by_key(|&member| board.problem.class(member).seats.len()).unwrap_or(NONE)
}

/// The old seats of a unit's members.
pub(super) fn homes<'a>(board: &Board<'a>, unit: u32) -> impl Iterator<Item = u32> + use<'a> {
    let problem = board.problem;
    problem.members(unit).iter().map(|&member| problem.person(member).home).filter(|&home| home != NONE)
}

/// Open seats that suit the person, cheapest first from a rank on.
pub(super) fn open_seats<'a>(board: &'a Board, person: u32, rank: u32) -> impl Iterator<Item = u32> + 'a {
    let (problem, class) = (board.problem, board.problem.class(person));
    // A short list of suitable seats is sooner read than the list of open ones.
    let listed = class.seats.len() * 8 < problem.seats.len();
    let own =
        if listed { &class.seats[class.seats.partition_point(|&seat| problem.seat(seat).rank < rank)..] } else { &[] };
    let seats = own.iter().copied().chain((!listed).then(|| board.open_from(rank)).into_iter().flatten());
    seats.filter(move |&seat| {
        board.count(1);
        board.is_open(seat) && class.allows(problem.seat(seat)) && !board.is_full(problem.seat(seat).place.room)
    })
}
