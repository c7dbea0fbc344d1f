//! Improves a full seating aim by aim, in their order.
//!
//! An aim is first tried as a rule, in a stricter variant of the event, since the searches are far better at keeping
//! rules than at counting. A variant's plan is taken only if no earlier aim is the worse for it.

pub mod moves;
mod refine;

use super::board::Board;
use super::budget::Budget;
use super::compile::{Latecomer, Variant, compile};
use super::fresh::Patience;
use super::merit::score;
use super::model::{Id, IdVec, Model, Reach, RoomId, SeatId};
use super::relax::{Relaxed, relax};
use super::score::Score;
use super::search::spare_seats::{spare_seats, tally, total};
use super::search::{Coverage, Found, RoomSets, branch_and_bound, pack_rooms};
use super::tuning::aims as tuning;
use super::{fresh, proof};
use crate::event::{Aim, Event, Fill};
use refine::Stage;

/// For a plan from nothing. The event is passed on only to compile variants of the model.
pub fn pursue(event: &Event, found: &mut Found, relaxed: &Relaxed, budget: &mut Budget) {
    let model = found.board.model;
    // What the complete search found cannot be improved.
    let is_best = found.coverage == Coverage::Complete
        || (model.has_further_aims() && branch_and_bound(&mut found.board, budget) == Coverage::Complete);
    let unimproved = (!is_best).then_some(relaxed);
    let mut pursuit = Pursuit { unimproved, ..Pursuit::new(event, &mut found.board, Variant::default()) };
    if !is_best {
        pursuit.clashes(budget);
        pursuit.further_aims(budget);
    }
    pursuit.fill(budget);
    pursuit.finish(budget);
    if model.fill == Fill::Spread && !model.has_teams() && pursuit.variant.clearance == Reach::WIDE {
        pursuit.refine(Stage::Spread, budget);
    }
}

/// For a repair, in which whoever is on their old seat stays there.
pub fn pursue_around_stayers(event: &Event, board: &mut Board, budget: &mut Budget) {
    let model = board.model;
    let stays = |person| model.people[person].old_seat.filter(|&seat| board.seat_of(person) == Some(seat));
    if (model.has_further_aims() || model.has_wishes()) && model.people.ids().any(|person| stays(person).is_none()) {
        let seats = model.people.ids().map(|person| Some(model.seats[stays(person)?].place)).collect();
        let mut pursuit = Pursuit::new(event, board, Variant { seats: Some(seats), ..Variant::default() });
        if pursuit.merit[Aim::Clashes] > 0 {
            pursuit.refine(Stage::Wishes, budget);
        }
        pursuit.further_aims(budget);
        pursuit.needs_polish |= model.fill == Fill::FewestRooms;
        pursuit.finish(budget);
    }
}

struct Pursuit<'a, 'b> {
    event: &'b Event,
    best: &'b mut Board<'a>,
    merit: Score,
    /// What has been won so far, but for the latecomers and the rooms of `same_room`.
    variant: Variant,
    /// The model's relaxation, until the first seating has been improved or replaced.
    unimproved: Option<&'b Relaxed>,
    /// Whether a step has been taken with little regard for the fill.
    needs_polish: bool,
}

/// So many latecomers of each kind, with no seats chosen.
fn latecomers(counts: &[usize]) -> Vec<Latecomer> {
    counts.iter().enumerate().flat_map(|(kind, &count)| vec![Latecomer { kind, seat: None }; count]).collect()
}

/// The latecomers for whom a board has room, on those seats.
fn latecomers_on(board: &Board) -> Vec<Latecomer> {
    let on = |kind, seat: SeatId| Latecomer { kind, seat: Some(board.model.seats[seat].place) };
    spare_seats(board)
        .into_iter()
        .enumerate()
        .flat_map(|(kind, seats)| seats.into_iter().map(move |seat| on(kind, seat)))
        .collect()
}

impl<'a, 'b> Pursuit<'a, 'b> {
    fn new(event: &'b Event, best: &'b mut Board<'a>, variant: Variant) -> Self {
        Self { event, merit: score(best), best, variant, unimproved: None, needs_polish: false }
    }

    fn improve_once(&mut self, budget: &mut Budget) {
        if let Some(relaxed) = self.unimproved.take() {
            fresh::improve(self.best, relaxed, budget);
            self.merit = score(self.best);
        }
    }

    /// Takes a seating unless it is worse in something other than the fill.
    fn take_unless_worse(&mut self, board: Board<'a>) -> bool {
        let merit = score(&board);
        let is_taken = merit.before(Aim::Fill) <= self.merit.before(Aim::Fill);
        if is_taken {
            (*self.best, self.merit, self.unimproved) = (board, merit, None);
        }
        is_taken
    }

    fn take_if_better(&mut self, board: Board<'a>) -> bool {
        score(&board) < self.merit && self.take_unless_worse(board)
    }

    /// A full seating that also keeps to a stricter variant, if one is soon found.
    fn plan(&self, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
        let stricter = compile(self.event, None, variant);
        if !proof::impossibility(&stricter).is_empty() {
            return None;
        }
        let relaxed = relax(&stricter, budget);
        if proof::teams_do_not_fit(&stricter, &relaxed).is_some() {
            return None;
        }
        let Found { mut board, coverage } = fresh::seat_everyone(&stricter, &relaxed, Patience::Quick, None, budget);
        board.is_complete().then(|| {
            if coverage == Coverage::Partial {
                fresh::improve(&mut board, &relaxed, budget);
            }
            Board::of(self.best.model, &board.seating())
        })
    }

    /// The same, with each `same_room` value given its rooms first.
    fn plan_packed(&self, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
        if self.best.model.groups(Aim::SameRoom).is_none() {
            return self.plan(variant, budget);
        }
        let unpacked = compile(self.event, None, variant);
        tuning::PACKING_SHARES.into_iter().find_map(|share| {
            let (rooms, splits) = pack_rooms(&unpacked, share, budget)?;
            self.plan(
                &Some(Variant { rooms: Some(rooms), ..variant.clone() })
                    .filter(|_| splits as i64 <= self.merit[Aim::SameRoom])?,
                budget,
            )
        })
    }

    /// The same, with the latecomers seated too if they would otherwise lose their room.
    fn plan_with_all_won(&self, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
        let board = self.plan_packed(variant, budget)?;
        if score(&board)[Aim::Spare] <= self.merit[Aim::Spare] {
            return Some(board);
        }
        self.plan_packed(&Variant { latecomers: latecomers(&self.spare_counts()), ..variant.clone() }, budget)
    }

    fn adopt(&mut self, variant: Variant, budget: &mut Budget) -> bool {
        let Some(mut board) = self.plan_with_all_won(&variant, budget) else { return false };
        if board.model.groups(Aim::Far).is_some() {
            board = self.refined(&board, &variant, Stage::Groups, budget);
        }
        let is_taken = self.take_unless_worse(board);
        if is_taken {
            self.variant = variant;
        }
        is_taken
    }

    /// The board must keep to the variant.
    fn refined(&self, board: &Board<'a>, variant: &Variant, stage: Stage, budget: &mut Budget) -> Board<'a> {
        let (latecomers, rooms) = (latecomers_on(board), &board.model.rooms);
        let seating = [board.seating(), latecomers.iter().map(|late| late.seat).collect()].concat();
        let is_used = IdVec::marking(rooms, seating.iter().flatten().map(|place| RoomId::new(place.room)));
        let closed_rooms = variant.closed_rooms.iter().copied().filter(|&room| !is_used[room]).collect();
        let model = compile(self.event, None, &Variant { closed_rooms, latecomers, ..variant.clone() });
        Board::of(board.model, &refine::refine(Board::of(&model, &seating), stage, budget))
    }

    fn refine(&mut self, stage: Stage, budget: &mut Budget) {
        let board =
            self.refined(self.best, &Variant { closed_rooms: Vec::new(), ..self.variant.clone() }, stage, budget);
        self.needs_polish |=
            if stage == Stage::Spread { self.take_unless_worse(board) } else { self.take_if_better(board) };
    }

    fn spare_counts(&self) -> Vec<usize> {
        spare_seats(self.best).iter().map(Vec::len).collect()
    }
}

/// The aims in their order.
impl Pursuit<'_, '_> {
    fn clashes(&mut self, budget: &mut Budget) {
        let model = self.best.model;
        if model.has_wishes() || (model.soft.is_empty() && (model.fill != Fill::Spread || model.has_further_aims())) {
            self.improve_once(budget);
        }
        let stricter = Variant { no_clashes: true, ..Variant::default() };
        if model.soft.is_empty() {
            return;
        }
        match self.plan(&stricter, budget) {
            Some(board) if board.score[Aim::Clashes] <= self.merit[Aim::Clashes] => {
                (self.merit, self.unimproved, self.variant) = (score(&board), None, stricter);
                *self.best = board;
            }
            _ => self.improve_once(budget),
        }
    }

    fn further_aims(&mut self, budget: &mut Budget) {
        if self.merit[Aim::Spare] > 0 {
            self.spare(budget);
        }
        if self.merit[Aim::SameRoom] > 0
            && let Some(board) = self.plan_with_all_won(&self.variant, budget)
        {
            self.needs_polish |= self.take_if_better(board);
        }
        if self.merit[Aim::SameRoom] > 0 || self.best.model.groups(Aim::Far).is_some() {
            self.refine(Stage::Groups, budget);
        }
    }

    /// The latecomers get the furthest seats that suit them, which spares the walk; failing that, any.
    fn spare(&mut self, budget: &mut Budget) {
        let (model, have, mut counts) = (self.best.model, self.spare_counts(), self.spare_not_ruled_out());
        let unseated = compile(self.event, None, &self.variant);
        let (mut furthest, mut left) = (latecomers_on(&Board::with_pins(&unseated)), counts.clone());
        furthest.retain(|late| left[late.kind].checked_sub(1).map(|rest| left[late.kind] = rest).is_some());
        let mut tries = vec![furthest];
        for _ in 0..tuning::SPARE_TRIES {
            tries.push(latecomers(&counts));
            counts = counts.iter().zip(&have).map(|(&count, &have)| count.midpoint(have.min(count))).collect();
        }
        for latecomers in tries {
            let has_no_seats = latecomers.iter().any(|late| late.seat.is_none());
            if tally(model, latecomers.iter().map(|late| (late.kind, 1))) > total(model, &spare_seats(self.best))
                && let Some(board) = self.plan(&Variant { latecomers, ..self.variant.clone() }, budget)
            {
                self.needs_polish |= self.take_if_better(board) && has_no_seats;
            }
        }
    }

    /// The most latecomers of each kind in turn that no proof rules out, those with the fewest seats first.
    fn spare_not_ruled_out(&self) -> Vec<usize> {
        let spare = &self.best.model.spare;
        let may_fit = |counts: &[usize]| {
            let variant = Variant { latecomers: latecomers(counts), ..self.variant.clone() };
            proof::impossibility(&compile(self.event, None, &variant)).is_empty()
        };
        let mut counts: Vec<usize> = spare.iter().map(|spare| spare.class.seats.len().min(spare.people)).collect();
        if !may_fit(&counts) {
            let (wanted, mut kinds) =
                (std::mem::replace(&mut counts, vec![0; spare.len()]), (0..spare.len()).collect::<Vec<_>>());
            kinds.sort_by_key(|&kind| spare[kind].class.seats.len());
            for kind in kinds {
                let with = |&count: &usize| may_fit(&[&counts[..kind], &[count], &counts[kind + 1..]].concat());
                counts[kind] = (1..=wanted[kind]).collect::<Vec<_>>().partition_point(with);
            }
        }
        counts
    }

    fn fill(&mut self, budget: &mut Budget) {
        let model = self.best.model;
        match model.fill {
            Fill::Near => {}
            Fill::Spread => {
                let adds_something = |&reach: &Reach| model.seats.iter().any(|seat| !seat.clearance.includes(reach));
                let mut wider = Reach::PATTERNS.into_iter().rev().filter(adds_something);
                if !wider.any(|clearance| self.adopt(Variant { clearance, ..self.variant.clone() }, budget)) {
                    self.improve_once(budget);
                }
            }
            Fill::InOrder => {
                while let Some(closed_rooms) = one_room_fewer(self.best)
                    && self.adopt(Variant { closed_rooms, ..self.variant.clone() }, budget)
                {}
            }
            Fill::FewestRooms => self.fewest_rooms(budget),
        }
        self.needs_polish |= model.fill == Fill::FewestRooms;
    }

    /// From the fewest rooms that counting allows, in growing steps up, and then down again one by one.
    fn fewest_rooms(&mut self, budget: &mut Budget) {
        let sets = RoomSets::new(self.best.model);
        let (mut least, mut step) = (sets.least(), 0);
        while least < self.rooms() && !budget.must_stop() {
            let rooms = (least + step).min(self.rooms() - 1);
            let mut adopt = |closed_rooms| self.adopt(Variant { closed_rooms, ..self.variant.clone() }, budget);
            if sets.to_close(rooms).into_iter().any(&mut adopt) && self.rooms() <= rooms {
                step /= 2;
            } else {
                (least, step) = (rooms + 1, 2 * step + usize::from(rooms + 4 < self.rooms()));
            }
        }
    }

    fn rooms(&self) -> usize {
        self.merit[Aim::FewestRooms] as usize + 1
    }

    fn finish(&mut self, budget: &mut Budget) {
        if self.needs_polish {
            self.refine(Stage::Fill, budget);
            branch_and_bound(self.best, budget);
            self.merit = score(self.best);
        }
    }
}

/// The rooms to close so that the last one in use which nobody is bound to is empty, and no later one opens.
fn one_room_fewer(board: &Board) -> Option<Vec<RoomId>> {
    let model: &Model = board.model;
    let only_room = |seats: &[SeatId]| {
        let room = model.seats[*seats.first()?].room();
        seats.iter().all(|&seat| model.seats[seat].room() == room).then_some(room)
    };
    let bound = IdVec::marking(&model.rooms, model.classes.iter().filter_map(|class| only_room(&class.seats)));
    let is_used = |room: RoomId| model.rooms[room].seats().any(|seat| board.occupant(seat).is_some());
    let last = model.rooms.ids().rfind(|&room| is_used(room) && !bound[room])?;
    Some(model.rooms.ids().filter(|&room| room == last || !is_used(room)).collect())
}
