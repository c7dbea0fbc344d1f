//! The best full seating so far, which is improved aim by aim.
//!
//! An aim is first tried as a rule, in a stricter variant of the event, since the searches are far better at keeping
//! rules than at counting. Annealing does the rest. Neither's plan is taken if an earlier aim is the worse for it.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use super::aims::{self, criterion, spare::latecomers_on};
use super::board::Board;
use super::budget::Budget;
use super::compile::{Variant, compile};
use super::fresh::Patience;
use super::model::{Id, IdVec, RoomId};
use super::relax::{Relaxed, relax};
use super::score::Score;
use super::search::{Coverage, Found, branch_and_bound, eject, has_allies, pack_teams};
use super::tuning::{
    fresh::{EJECTION_FOR_TEAMS, GROWTH_IN_VARIANT},
    steps,
};
use super::{fresh, proof};
use crate::event::{Aim, Event, Seating};

/// For a plan from nothing. The event is passed on only to compile variants of the model.
pub fn improve(event: &Event, found: &mut Found, relaxed: &Relaxed, budget: &mut Budget) {
    let enough = fresh::good_enough(found.board.model, relaxed);
    if found.coverage == Coverage::Partial && aims::score(&found.board) > Score::default().with(Aim::Fill, enough) {
        found.coverage = branch_and_bound(&mut found.board, budget);
    }
    let mut incumbent = Incumbent::new(event, &mut found.board, Variant::default());
    if found.coverage == Coverage::Complete {
        // The complete search knows the fill only by its costs.
        return incumbent.improve(Aim::Fill, budget);
    }
    incumbent.good_fill = enough;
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
        criterion(Aim::Clashes).anneal(&mut board, &|board| aims::tallies_before(Aim::Fill, board), 0, budget);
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
    /// A fill that is not worth improving on.
    pub good_fill: i64,
}

/// A full seating under a variant.
pub struct Draft<'a> {
    pub board: Board<'a>,
    /// A fill that the variant leaves next to no way to beat.
    good_fill: i64,
}

/// Keeping the best.
impl<'a, 'b> Incumbent<'a, 'b> {
    fn new(event: &'b Event, board: &'b mut Board<'a>, variant: Variant) -> Self {
        Self { event, score: aims::score(board), good_fill: board.score[Aim::Fill], board, variant }
    }

    fn improve(&mut self, aim: Aim, budget: &mut Budget) {
        criterion(aim).improve(self, budget);
        if self.score[aim] > 0 && self.board.model.has_tally(aim) {
            self.anneal(aim, budget);
        }
    }

    /// `is_taken` is given the new score and the old.
    pub fn take_if(&mut self, board: Board<'a>, is_taken: impl Fn(Score, Score) -> bool) -> bool {
        let score = aims::score(&board);
        let is_taken = is_taken(score, self.score);
        if is_taken {
            (*self.board, self.score) = (board, score);
        }
        is_taken
    }

    pub fn take_draft_if(&mut self, draft: Draft<'a>, is_taken: impl Fn(Score, Score) -> bool) -> bool {
        let is_taken = self.take_if(draft.board, is_taken);
        if is_taken {
            self.good_fill = draft.good_fill;
        }
        is_taken
    }

    pub fn take_if_better(&mut self, board: Board<'a>) -> bool {
        self.take_if(board, |new, old| new < old)
    }

    /// Takes a seating unless it is worse in something other than the fill.
    pub fn take_unless_worse(&mut self, board: Board<'a>) -> bool {
        self.take_if(board, is_no_worse)
    }
}

/// Aims as rules.
impl<'a> Incumbent<'a, '_> {
    /// A full seating that also keeps to a stricter variant, if one is soon found. Only its zones may be given up.
    pub fn plan(&self, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        let stricter = compile(self.event, None, variant);
        budget.spend((steps::VARIANT * stricter.seats.len()) as u64);
        if !proof::impossibility(&stricter).is_empty() {
            return None;
        }
        let relaxed = relax(&stricter, budget);
        if proof::teams_do_not_fit(&stricter, &relaxed).is_some() {
            return None;
        }
        let mut board = fresh::seat_everyone(&stricter, &relaxed, Patience::Quick, None, budget).board;
        if !board.is_complete() && (stricter.has_teams() || has_allies(&stricter)) {
            pack_teams(&mut board, budget.steps(GROWTH_IN_VARIANT), budget);
        }
        let (good_fill, unzoned) = (fresh::good_enough(&stricter, &relaxed), OnceCell::new());
        if !board.is_complete() && !variant.zones.is_empty() {
            let variant = Variant { zones: BTreeMap::new(), ..variant.clone() };
            board = Board::of(unzoned.get_or_init(|| compile(self.event, None, &variant)), &board.seating());
            eject(&mut board, None, budget.steps(EJECTION_FOR_TEAMS), budget);
        }
        board.is_complete().then(|| {
            fresh::lower_clashes(&mut board, budget);
            let to_gain = board.score[Aim::Fill] - good_fill;
            let board = Board::of(self.board.model, &board.seating());
            Draft { good_fill: board.score[Aim::Fill] - to_gain, board }
        })
    }

    /// The same, with regard to this aim and those before it.
    pub fn replan(&self, last: Aim, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        let mut draft = Planner { incumbent: self, aims: &Aim::ALL[..=last as usize] }.plan(variant, budget)?;
        for aim in Aim::ALL.into_iter().filter(|&aim| aim < last && self.board.model.has_tally(aim)) {
            let score = aims::score(&draft.board);
            if score.before(aim) == self.score.before(aim) && score[aim] > self.score[aim] {
                draft.board =
                    self.searched(&draft.board, variant, |board| annealed(board, aim, self.score[aim], budget));
            }
        }
        Some(draft)
    }

    /// Keeps to a variant from here on, unless that fails or is worse.
    pub fn adopt(&mut self, aim: Aim, variant: Variant, budget: &mut Budget) -> bool {
        // Annealing opens a closed room again if it has spare seats.
        let keeps_out = |draft: &Draft| {
            let board = &draft.board;
            board.seated().all(|(_, seat)| !variant.closed_rooms.contains(&board.model.seats[seat].room()))
        };
        let draft = self.replan(aim, &variant, budget).filter(keeps_out);
        let is_taken = draft.is_some_and(|draft| self.take_draft_if(draft, is_no_worse));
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
    pub fn plan(self, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        let Some((&aim, aims)) = self.aims.split_first() else { return self.incumbent.plan(variant, budget) };
        criterion(aim).replan(Self { aims, ..self }, variant, budget)
    }
}

/// Local search.
impl<'a> Incumbent<'a, '_> {
    pub fn anneal(&mut self, aim: Aim, budget: &mut Budget) {
        let least = criterion(aim).least(self.event, self.board);
        if self.score[aim] <= least {
            return;
        }
        let board = self.search(|board| annealed(board, aim, least, budget));
        self.take_if_better(board);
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

fn annealed(mut board: Board, aim: Aim, enough: i64, budget: &mut Budget) -> Seating {
    criterion(aim).anneal(&mut board, &|board| aims::tallies_before(aim, board), enough, budget);
    board.seating()
}

fn is_no_worse(new: Score, old: Score) -> bool {
    new.before(Aim::Fill) <= old.before(Aim::Fill)
}
