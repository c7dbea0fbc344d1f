//! Simulated annealing over swaps of people or small parties, for one aim, while the aims before it get no worse.
//!
//! A swap leaves the taken seats as they are, so it works in a full room, where an ejection chain has nowhere to end.

mod parties;
mod swaps;

pub use parties::Sides;
use parties::any_in_scope;
pub(in crate::solve) use swaps::Swaps;

use crate::event::Aim;
use crate::solve::aims::{Kept, Tally};
use crate::solve::annealing::{Schedule, anneal};
use crate::solve::board::{Board, Mark};
use crate::solve::budget::Budget;
use crate::solve::model::{IdSet, PersonId, SeatId};
use crate::solve::tuning::exchange as tuning;

pub enum Goal<'a> {
    /// With `in_place`, the taken seats stay the same.
    Clashes {
        in_place: bool,
    },
    Tally(Tally<'a>),
}

impl Goal<'_> {
    fn enough(&self) -> i64 {
        if let Self::Tally(tally) = self { tally.enough } else { 0 }
    }

    fn is_in_place(&self) -> bool {
        matches!(self, Self::Clashes { in_place: true } | Self::Tally(Tally { in_place: true, .. }))
    }
}

/// The board, which is full, ends as the best that was seen. None of the `kept` tallies rises, nor do the clashes.
pub fn exchange<'a>(best: &mut Board<'a>, kept: Kept<'a, '_>, goal: Goal<'a>, schedule: Schedule, budget: &mut Budget) {
    anneal(&mut Search::new(best, kept, goal), schedule, budget, Search::try_move, Search::keep_if_best);
}

struct Search<'a, 'b> {
    board: Board<'a>,
    best: &'b mut Board<'a>,
    best_standing: (i64, i64),
    /// Within a stage, the best is not copied until these steps.
    copy_after: u64,
    goal: Goal<'a>,
    /// Each after the value that it must not pass.
    kept: Vec<(i64, Tally<'a>)>,
    most_clashes: i64,
    swaps: Option<Swaps<'a>>,
    movable: Vec<PersonId>,
    /// Everyone who adds to the goal's value, and some who do not.
    suspects: IdSet<PersonId>,
    /// The members of the groups that the goal gathers.
    members: Vec<Vec<PersonId>>,
    sides: Sides,
    moves: Vec<Move>,
}

#[derive(Clone, Copy)]
pub struct Move {
    pub person: PersonId,
    pub from: SeatId,
    pub to: SeatId,
}

impl Move {
    /// Has a tally follow some moves, or take them back.
    pub fn tally(moves: &[Self], tally: &mut Tally, forwards: bool) {
        for sits in [false, true] {
            for &Self { person, from, to } in moves {
                tally.change(person, if sits == forwards { to } else { from }, sits);
            }
        }
    }

    /// Returns whether every rule holds afterwards. If not, the caller must undo them.
    pub fn make(moves: &[Self], board: &mut Board, most_clashes: i64) -> bool {
        for step in moves {
            board.unseat(step.person);
        }
        moves.iter().all(|step| board.sit_if_fits(step.person, step.to))
            && board.score[Aim::Clashes] <= most_clashes
            && moves.iter().filter_map(|step| board.model.team_of(step.person)).all(|team| board.is_joined(team))
    }
}

impl<'a, 'b> Search<'a, 'b> {
    fn new(best: &'b mut Board<'a>, kept: Kept<'a, '_>, goal: Goal<'a>) -> Self {
        let mut board = best.clone();
        board.commit();
        let model = board.model;
        let gathered = if let Goal::Tally(tally) = &goal { tally.gathers() } else { None };
        let mut search = Self {
            kept: kept(&board).into_iter().map(|tally| (tally.value, tally)).collect(),
            most_clashes: if let Goal::Clashes { .. } = goal { i64::MAX } else { board.score[Aim::Clashes] },
            swaps: Swaps::new(&board),
            movable: model.people.ids().filter(|&person| model.class(person).pin.is_none()).collect(),
            suspects: IdSet::of(&model.people, []),
            members: gathered.map(|(groups, _)| groups.members()).unwrap_or_default(),
            sides: Sides::default(),
            moves: Vec::new(),
            best_standing: (0, 0),
            copy_after: 0,
            board,
            best,
            goal,
        };
        search.suspects =
            IdSet::of(&model.people, search.movable.iter().copied().filter(|&person| search.adds_to_goal(person)));
        search.best_standing = search.standing();
        search
    }

    /// The goal's value, and the fill to settle a tie.
    fn standing(&self) -> (i64, i64) {
        let score = self.board.score;
        match &self.goal {
            Goal::Clashes { .. } => (score[Aim::Clashes], score[Aim::Fill]),
            Goal::Tally(tally) => (tally.value, score[Aim::Fill]),
        }
    }

    fn energy(&self) -> f64 {
        if let Goal::Tally(tally) = &self.goal { tally.energy } else { self.standing().0 as f64 }
    }

    fn adds_to_goal(&self, person: PersonId) -> bool {
        self.board.seat_of(person).is_some_and(|seat| match &self.goal {
            Goal::Clashes { .. } => self.board.cost(person, seat).clashes > 0,
            Goal::Tally(tally) => tally.counts(person, seat),
        })
    }

    fn keep_if_best(&mut self) {
        if self.standing() < self.best_standing {
            self.best_standing = self.standing();
            self.best.clone_from(&self.board);
        }
    }

    fn try_move(&mut self, temperature: f64, budget: &mut Budget) -> Option<u64> {
        let start =
            (!self.suspects.is_empty() && self.standing().0 > self.goal.enough()).then(|| self.board.steps())?;
        self.board.count(tuning::STEPS_PER_TURN);
        let index = budget.below(self.suspects.len());
        let person = self.suspects[index];
        if budget.one_in(tuning::RECHECK_ODDS) && !self.adds_to_goal(person) {
            self.suspects.swap_remove(index);
        } else {
            let allowed_rise = budget.allowed_rise(temperature);
            let is_made = self.propose(person, temperature, budget).is_some()
                && self.is_promising(allowed_rise, budget)
                && self.make_moves(allowed_rise);
            // A copy costs about a step for each seat, so they are spaced to match.
            if is_made && self.standing() < self.best_standing && self.board.steps() > self.copy_after {
                self.copy_after = self.board.steps() + self.board.model.seats.len() as u64;
                self.keep_if_best();
            }
        }
        Some(self.board.steps() - start)
    }

    fn propose(&mut self, person: PersonId, temperature: f64, budget: &mut Budget) -> Option<()> {
        let (board, model) = (&self.board, self.board.model);
        let team = model.team_of(person).filter(|_| matches!(self.goal, Goal::Tally(_)));
        // Next to no other swap of two leaves a team whole.
        let mate = team.filter(|_| budget.rng.bool()).and_then(|team| board.seat_of(budget.pick(&model.units[team])?));
        let (from, to) = (board.seat_of(person)?, mate.or_else(|| self.destination(person, budget))?);
        if from == to || (self.goal.is_in_place() && board.occupant(to).is_none()) {
            return None;
        }
        self.sides.one_each(from, to);
        let has_parties = model.named.is_some() || model.has_teams() || model.groups(Aim::SameTable).is_some();
        let odds = if team.is_some() { tuning::PARTY_ODDS_IN_TEAM } else { tuning::PARTY_ODDS };
        if has_parties && mate.is_none() && budget.one_in(odds) {
            let scale = if let Goal::Clashes { .. } = self.goal { temperature } else { 0.0 };
            let least_weight = scale * f64::from(1 << budget.rng.u8(tuning::PARTY_WEIGHT_POWERS));
            self.sides.bring_parties(board, least_weight, budget).then_some(())?;
        }
        self.moves.clear();
        self.moves.extend(self.sides.moves(board));
        self.moves.iter().all(|&Move { person, to, .. }| model.allows(person, to)).then_some(())
    }

    fn destination(&self, person: PersonId, budget: &mut Budget) -> Option<SeatId> {
        let (board, model) = (&self.board, self.board.model);
        match (budget.rng.u8(..8), &self.goal) {
            (0..3, Goal::Clashes { .. })
                if let Some(partner) = budget.pick(model.wished(person)).filter(|partner| partner.wants_near) =>
            {
                any_in_scope(board, board.seat_of(partner.person)?, partner.scope, budget)
            }
            (0..5, Goal::Tally(tally)) if let Some((groups, scope)) = tally.gathers() => {
                any_in_scope(board, board.seat_of(budget.pick(&self.members[groups.of(person)])?)?, scope, budget)
            }
            (0..4, Goal::Tally(Tally { in_place: true, .. })) => board.seat_of(budget.pick(&self.suspects)?),
            (0 | 1, _) => {
                let mut near = model.nearby(board.seat_of(person)?);
                near.nth(budget.below(near.len().max(1)))
            }
            (draw, goal) if (draw < 6 || goal.is_in_place()) && model.choices(person) >= self.movable.len() => {
                board.seat_of(budget.pick(&self.movable)?)
            }
            _ => budget.pick(&model.class(person).seats),
        }
    }

    /// Rules out most swaps of two before the board is touched.
    fn is_promising(&self, allowed_rise: f64, budget: &mut Budget) -> bool {
        let (&[from], &[to]) = (&self.sides.here[..], &self.sides.there[..]) else { return true };
        if matches!(&self.goal, Goal::Tally(tally) if !tally.may_swap(&self.board, [from, to], allowed_rise)) {
            return false;
        }
        let Some(swaps) = &self.swaps else { return true };
        let rise = swaps.rise(&self.board, from, to);
        if !matches!(self.goal, Goal::Clashes { .. }) {
            return self.board.score[Aim::Clashes] + rise <= self.most_clashes;
        }
        rise as f64 <= allowed_rise
            && (rise != 0 || !swaps.share_table(from, to) || budget.one_in(tuning::IDLE_SWAP_ODDS))
    }

    fn make_moves(&mut self, allowed_rise: f64) -> bool {
        let most_energy = self.energy() + allowed_rise;
        self.tally_moves(true);
        let is_kept = self.kept.iter().all(|(most, tally)| tally.value <= *most);
        let is_made = is_kept
            && self.energy() <= most_energy
            && Move::make(&self.moves, &mut self.board, self.most_clashes)
            && self.energy() <= most_energy;
        if !is_made {
            self.board.undo(Mark::LAST_COMMIT);
            self.tally_moves(false);
            return false;
        }
        self.board.commit();
        for &Move { person, from, to } in &self.moves {
            self.swaps.iter_mut().for_each(|swaps| swaps.record(person, from, to));
            self.suspects.extend([person]);
        }
        true
    }

    fn tally_moves(&mut self, forwards: bool) {
        let of_goal = if let Goal::Tally(tally) = &mut self.goal { Some(tally) } else { None };
        for tally in self.kept.iter_mut().map(|(_, tally)| tally).chain(of_goal) {
            self.board.count(tuning::STEPS_PER_TALLY * self.moves.len());
            Move::tally(&self.moves, tally, forwards);
        }
    }
}
