//! Any number of rounds, by finding that every part of the room repeats.
//!
//! The board is played in ever longer stretches whose lengths have many divisors. A part that ends a
//! stretch as it began repeats for ever, and costs nothing more. The few others are played on their own.

use super::Stopped;
use super::board::Board;
use super::part::{Part, Survey};
use super::round::Engine;
use super::run::Run;

/// When a room starts to repeat, and how often.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cycle {
    /// The rounds played before the first state that comes again.
    pub start: u64,
    /// The rounds after which it comes again, or `None` if they are more than a `u128` holds.
    pub period: Option<u128>,
}

/// A proof that from here on the room repeats: `parts` each with their own period, all else with `stretch`.
struct Settled {
    stretch: u64,
    parts: Vec<Part>,
}

fn stretches() -> impl Iterator<Item = u64> {
    let longer = std::iter::successors(Some(55_440_u64), |length| length.checked_mul(2));
    [12, 60, 120, 120, 120, 240, 360, 840, 1680, 2520, 5040, 10_080, 27_720].into_iter().chain(longer)
}

impl Run<'_> {
    fn try_to_settle(&mut self, board: &mut Board, stretch: u64) -> Result<Option<Settled>, Stopped> {
        board.forget_changes();
        let (before, work) = (board.clone(), self.work);
        self.play(board, stretch, true)?;
        // About as long as the stretch itself took.
        let budget = (self.work - work).max(stretch.saturating_mul(256));
        let mut survey = Survey::new(board, self.engine.rules, budget);
        let mut parts = Vec::new();
        for place in board.differences(&before) {
            if !survey.covers(place) {
                let Some(part) = survey.periodic_part(place) else { return Ok(None) };
                parts.push(part);
            }
        }
        Ok(Some(Settled { stretch, parts }))
    }
}

impl Settled {
    /// The rounds until every part is surely on its cycle.
    fn lead_in(&self) -> u64 {
        self.parts.iter().map(|part| part.since).max().unwrap_or(0)
    }

    fn place_parts(&self, board: &mut Board, rounds: i128) {
        for part in &self.parts {
            part.place(board, rounds);
        }
    }

    /// The least common multiple of `others` and the parts' periods.
    fn period_with(&self, others: u64) -> Option<u128> {
        self.parts.iter().try_fold(u128::from(others), |multiple, part| {
            let (mut a, mut b) = (multiple, u128::from(part.period));
            while b != 0 {
                (a, b) = (b, a % b);
            }
            (multiple / a).checked_mul(part.period.into())
        })
    }
}

pub(super) fn advance(
    engine: &mut Engine,
    board: &mut Board,
    rounds: u64,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> Result<(), Stopped> {
    /// Fewer rounds than this are sooner played than skipped.
    const WORTH_A_LOOK: u64 = 256;
    let mut run = Run::new(engine, go_on);
    for stretch in stretches() {
        if rounds - run.played < WORTH_A_LOOK.max(stretch.saturating_mul(2)) {
            break;
        }
        let settled = run.try_to_settle(board, stretch)?;
        let left = rounds - run.played;
        if let Some(settled) = settled.filter(|settled| settled.lead_in() <= left) {
            run.play(board, left % stretch, false)?;
            settled.place_parts(board, left.into());
            return Ok(());
        }
    }
    run.play(board, rounds - run.played, false)
}

/// The room's cycle, and the board at its start.
pub(super) fn find_cycle(
    engine: &mut Engine,
    first: &Board,
    go_on: &mut dyn FnMut(u64) -> bool,
) -> Result<(Cycle, Board), Stopped> {
    let mut run = Run::new(engine, go_on);
    let mut board = first.clone();
    let attempt = stretches().find_map(|stretch| run.try_to_settle(&mut board, stretch).transpose());
    let settled = attempt.ok_or(Stopped { rounds: run.played })??;

    // The state on the cycle that is in step with round 0.
    let back = -i128::from(run.played);
    run.play(&mut board, back.rem_euclid(settled.stretch.into()) as u64, false)?;
    settled.place_parts(&mut board, back);

    // With the odd parts put back each time, the rest comes round at a divisor of the stretch.
    let (mut later, mut others) = (board.clone(), 0);
    for divisor in (1..=settled.stretch).filter(|&divisor| settled.stretch.is_multiple_of(divisor)) {
        run.play(&mut later, divisor - others, false)?;
        others = divisor;
        settled.place_parts(&mut later, back);
        if later.same_people(&board) {
            break;
        }
    }

    let (start, real) = first_meeting(&mut run, [first.clone(), board])?;
    Ok((Cycle { start, period: settled.period_with(others) }, real))
}

/// The rounds after which two boards become the same, and that board. It is an exponential search, since they stay so.
fn first_meeting(run: &mut Run, mut boards: [Board; 2]) -> Result<(u64, Board), Stopped> {
    let (mut rounds, mut step, mut has_overshot) = (0, 1, false);
    while !boards[0].same_people(&boards[1]) {
        let mut later = boards.clone();
        later.iter_mut().try_for_each(|board| run.play(board, step, false))?;
        if step > 1 && later[0].same_people(&later[1]) {
            has_overshot = true;
        } else {
            (rounds, boards) = (rounds + step, later);
        }
        step = if has_overshot { step.div_ceil(2) } else { 2 * step };
    }
    let [board, _] = boards;
    Ok((rounds, board))
}
