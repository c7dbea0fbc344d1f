//! Splits the seats into pieces small enough to list.
//!
//! A piece that is too large is cut, and the rules across the cut are dropped, which keeps the bound true.
//! A team can lie across a cut, so with cuts only heads are counted.

use rayon::prelude::*;

use super::listing::{Lister, Piece};
use super::quotas::Quotas;
use crate::solve::board::Board;
use crate::solve::problem::{Problem, TOUCH};

/// The quotas, the pieces, and whether they count whole teams.
pub fn split(pinned: &Board) -> (Quotas, Vec<Piece>, bool) {
    let (problem, quotas) = (pinned.problem, Quotas::new(pinned, true));
    let lister = Lister::new(problem, &quotas);
    let blocks = blocks(problem, &quotas, lister.ties_neighbours());
    if !problem.has_teams() {
        let pieces = blocks.into_par_iter().flat_map_iter(|block| cut(&lister, block)).collect();
        return (quotas, pieces, true);
    }
    if let Some(pieces) = blocks.into_par_iter().map(|block| lister.list(block)).collect() {
        return (quotas, pieces, true);
    }
    let quotas = Quotas::new(pinned, false);
    let lister = Lister::new(problem, &quotas);
    let pieces = self::blocks(problem, &quotas, lister.ties_neighbours())
        .into_par_iter()
        .flat_map_iter(|block| cut(&lister, block))
        .collect();
    (quotas, pieces, false)
}

/// The sets of seats that gaps, and with `touching` teams, tie together.
fn blocks(problem: &Problem, quotas: &Quotas, touching: bool) -> Vec<Vec<u32>> {
    let seats: Vec<u32> =
        (0..problem.seats.len() as u32).filter(|&seat| quotas.kind_of[seat as usize].is_some()).collect();
    let least = if touching { TOUCH } else { 0 };
    problem.blocks(&seats, |seat| problem.near(seat, problem.seat(seat).gap.max(least)).map(|(other, _)| other))
}

fn cut(lister: &Lister, mut block: Vec<u32>) -> Vec<Piece> {
    if let Some(piece) = lister.list(block.clone()) {
        return vec![piece];
    }
    let (problem, along) = (lister.problem, lister.sort_lengthwise(&mut block));
    // A cut after whole periods of the densest pattern loses the least.
    let period = if problem.seat(block[0]).gap == 4 { 3 } else { 2 };
    let starts: Vec<usize> = (1..block.len()).filter(|&at| along[at] != along[at - 1]).collect();
    let whole = (starts.len() + 1).div_ceil(2 * period) * period;
    let rest =
        block.split_off(starts.get(whole - 1).or(starts.get(starts.len() / 2)).copied().unwrap_or(block.len() / 2));
    let mut pieces = cut(lister, block);
    pieces.extend(cut(lister, rest));
    pieces
}
