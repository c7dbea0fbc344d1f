//! The best full seating so far, which is improved aim by aim.
//!
//! An aim is first tried as a rule, in a stricter variant of the event, since the searches are far better at keeping
//! rules than at counting. Annealing does the rest. Neither's plan is taken if an earlier aim is the worse for it.

use super::aims::{self, criterion, spare::latecomers_on};
use super::board::Board;
use super::budget::Budget;
use super::compile::{Variant, compile};
use super::fresh::Patience;
use super::model::{Id, IdVec, RoomId};
use super::relax::{Relaxed, relax};
use super::score::Score;
use super::search::{Coverage, Found, branch_and_bound};
use super::{fresh, proof};
use crate::event::{Aim, Event, Seating};

/// For a plan from nothing. The event is passed on only to compile variants of the model.
pub fn improve(event: &Event, found: &mut Found, relaxed: &Relaxed, budget: &mut Budget) {
    let is_best = found.coverage == Coverage::Complete
        || (found.board.model.has_further_aims() && branch_and_bound(&mut found.board, budget) == Coverage::Complete);
    let mut incumbent = Incumbent::new(event, &mut found.board, Variant::default());
    if is_best {
        // The complete search knows the fill only by its costs.
        return incumbent.improve(Aim::Fill, budget);
    }
    incumbent.unimproved = Some(relaxed);
    for aim in Aim::ALL {
        incumbent.improve(aim, budget);
    }
}

/// For a repair, in which whoever is on their old seat stays there.
pub fn improve_around_stayers(event: &Event, board: &mut Board, budget: &mut Budget) {
    let model = board.model;
    let stays = |person| model.people[person].old_seat.filter(|&seat| board.seat_of(person) == Some(seat));
    if (model.has_further_aims() || model.has_wishes()) && model.people.ids().any(|person| stays(person).is_none()) {
        let seats = model.people.ids().map(|person| Some(model.seats[stays(person)?].place)).collect();
        let mut incumbent = Incumbent::new(event, board, Variant { seats: Some(seats), ..Variant::default() });
        for aim in Aim::ALL {
            incumbent.improve(aim, budget);
        }
    }
}

/// With no harm to any other aim but the fill.
pub fn with_fewer_clashes(event: &Event, board: &mut Board, budget: &mut Budget) -> Seating {
    let search = |mut board: Board| {
        criterion(Aim::Clashes).anneal(&mut board, &|board| aims::tallies_before(Aim::Fill, board), budget);
        board.seating()
    };
    Incumbent::new(event, board, Variant::default()).search(search).seating()
}

pub struct Incumbent<'a, 'b> {
    pub event: &'b Event,
    pub board: &'b mut Board<'a>,
    /// With every aim.
    pub score: Score,
    /// The aims that have been won as rules, but for those that each new plan must win again.
    pub variant: Variant,
    /// Whether a seating has been taken with little regard for the fill.
    pub needs_polish: bool,
    /// The model's relaxation, until the first seating has been improved or replaced.
    unimproved: Option<&'b Relaxed>,
}

/// Keeping the best.
impl<'a, 'b> Incumbent<'a, 'b> {
    fn new(event: &'b Event, board: &'b mut Board<'a>, variant: Variant) -> Self {
        Self { event, score: aims::score(board), board, variant, needs_polish: false, unimproved: None }
    }

    fn improve(&mut self, aim: Aim, budget: &mut Budget) {
        criterion(aim).improve(self, budget);
        if self.score[aim] > 0 && self.board.model.has_tally(aim) {
            self.anneal(aim, budget);
        }
    }

    /// Improves the clashes and the fill, if the seating is still the first.
    pub fn improve_first_seating(&mut self, budget: &mut Budget) {
        if let Some(relaxed) = self.unimproved.take() {
            fresh::improve(self.board, relaxed, budget);
            self.score = aims::score(self.board);
        }
    }

    /// `is_taken` is given the new score and the old.
    pub fn take_if(&mut self, board: Board<'a>, is_taken: impl Fn(Score, Score) -> bool) -> bool {
        let score = aims::score(&board);
        let is_taken = is_taken(score, self.score);
        if is_taken {
            (*self.board, self.score, self.unimproved) = (board, score, None);
        }
        is_taken
    }

    pub fn take_if_better(&mut self, board: Board<'a>) -> bool {
        self.take_if(board, |new, old| new < old)
    }

    /// Takes a seating unless it is worse in something other than the fill.
    pub fn take_unless_worse(&mut self, board: Board<'a>) -> bool {
        self.take_if(board, |new, old| new.before(Aim::Fill) <= old.before(Aim::Fill))
    }
}

/// Aims as rules.
impl<'a> Incumbent<'a, '_> {
    /// A full seating that also keeps to a stricter variant, if one is soon found.
    pub fn plan(&self, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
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
            Board::of(self.board.model, &board.seating())
        })
    }

    /// The same, with regard to this aim and those before it.
    pub fn replan(&self, last: Aim, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
        let mut board = Planner { incumbent: self, aims: &Aim::ALL[..=last as usize] }.plan(variant, budget)?;
        for aim in Aim::ALL.into_iter().filter(|&aim| aim < last && self.board.model.has_tally(aim)) {
            if criterion(aim).measure(&board) > self.score[aim] {
                board = self.searched(&board, variant, |board| annealed(board, aim, budget));
            }
        }
        Some(board)
    }

    /// Keeps to a variant from here on, unless that fails or is worse.
    pub fn adopt(&mut self, aim: Aim, variant: Variant, budget: &mut Budget) -> bool {
        // Annealing opens a closed room again if it has spare seats.
        let keeps_out = |board: &Board| {
            board.seated().all(|(_, seat)| !variant.closed_rooms.contains(&board.model.seats[seat].room()))
        };
        let is_taken =
            self.replan(aim, &variant, budget).filter(keeps_out).is_some_and(|board| self.take_unless_worse(board));
        if is_taken {
            self.variant = variant;
        }
        is_taken
    }
}

/// Seats everyone anew, with each of some aims in turn adding to the variant.
#[derive(Clone, Copy)]
pub struct Planner<'a, 'b> {
    pub incumbent: &'b Incumbent<'a, 'b>,
    aims: &'b [Aim],
}

impl<'a> Planner<'a, '_> {
    pub fn plan(self, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
        let Some((&aim, aims)) = self.aims.split_first() else { return self.incumbent.plan(variant, budget) };
        criterion(aim).replan(Self { aims, ..self }, variant, budget)
    }
}

/// Local search.
impl<'a> Incumbent<'a, '_> {
    pub fn anneal(&mut self, aim: Aim, budget: &mut Budget) {
        let board = self.search(|board| annealed(board, aim, budget));
        self.needs_polish |= self.take_if_better(board);
    }

    /// What a search makes of the seating, with all rooms open.
    pub fn search(&self, search: impl FnOnce(Board) -> Seating) -> Board<'a> {
        self.searched(self.board, &Variant { closed_rooms: Vec::new(), ..self.variant.clone() }, search)
    }

    /// The board must keep to the variant. Latecomers are pinned to its spare seats, so that those stay free.
    fn searched(&self, board: &Board<'a>, variant: &Variant, search: impl FnOnce(Board) -> Seating) -> Board<'a> {
        let (latecomers, rooms) = (latecomers_on(board), &board.model.rooms);
        let seating = [board.seating(), latecomers.iter().map(|late| late.seat).collect()].concat();
        let is_used = IdVec::marking(rooms, seating.iter().flatten().map(|place| RoomId::new(place.room)));
        let closed_rooms = variant.closed_rooms.iter().copied().filter(|&room| !is_used[room]).collect();
        let model = compile(self.event, None, &Variant { closed_rooms, latecomers, ..variant.clone() });
        Board::of(board.model, &search(Board::of(&model, &seating)))
    }
}

fn annealed(mut board: Board, aim: Aim, budget: &mut Budget) -> Seating {
    criterion(aim).anneal(&mut board, &|board| aims::tallies_before(aim, board), budget);
    board.seating()
}
