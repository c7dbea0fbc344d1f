//! Splits the seats into pieces small enough to list.
//!
//! A piece that is too large is cut, and the rules across the cut are dropped, which keeps the bound true.
//! A team can lie across a cut, so with cuts only heads are counted.

use rayon::prelude::*;

use super::enumeration::{Enumerator, Piece};
use super::quotas::Quotas;
use crate::solve::board::Board;
use crate::solve::model::{Model, TOUCH};

/// The quotas, the pieces, and whether they count whole teams.
pub fn split(pinned: &Board) -> (Quotas, Vec<Piece>, bool) {
    let (model, quotas) = (pinned.model, Quotas::new(pinned, true));
    let enumerator = Enumerator::new(model, &quotas);
    let blocks = blocks(model, &quotas, enumerator.ties_neighbours());
    if !model.has_teams() {
        let pieces = blocks.into_par_iter().flat_map_iter(|block| cut(&enumerator, block)).collect();
        return (quotas, pieces, true);
    }
    if let Some(pieces) = blocks.into_par_iter().map(|block| enumerator.list(block)).collect() {
        return (quotas, pieces, true);
    }
    let quotas = Quotas::new(pinned, false);
    let enumerator = Enumerator::new(model, &quotas);
    let pieces = self::blocks(model, &quotas, enumerator.ties_neighbours())
        .into_par_iter()
        .flat_map_iter(|block| cut(&enumerator, block))
        .collect();
    (quotas, pieces, false)
}

/// The sets of seats that gaps, and with `touching` teams, tie together.
fn blocks(model: &Model, quotas: &Quotas, touching: bool) -> Vec<Vec<u32>> {
    let seats: Vec<u32> =
        (0..model.seats.len() as u32).filter(|&seat| quotas.kind_of[seat as usize].is_some()).collect();
    let least = if touching { TOUCH } else { 0 };
    model.blocks(&seats, |seat| model.near(seat, model.seat(seat).gap.max(least)).map(|(other, _)| other))
}

fn cut(enumerator: &Enumerator, mut block: Vec<u32>) -> Vec<Piece> {
    if let Some(piece) = enumerator.list(block.clone()) {
        return vec![piece];
    }
    let (model, along) = (enumerator.model, enumerator.sort_lengthwise(&mut block));
    // A cut after whole periods of the densest pattern loses the least.
    let period = if model.seat(block[0]).gap == 4 { 3 } else { 2 };
    let starts: Vec<usize> = (1..block.len()).filter(|&at| along[at] != along[at - 1]).collect();
    let whole = (starts.len() + 1).div_ceil(2 * period) * period;
    let rest =
        block.split_off(starts.get(whole - 1).or(starts.get(starts.len() / 2)).copied().unwrap_or(block.len() / 2));
    let mut pieces = cut(enumerator, block);
    pieces.extend(cut(enumerator, rest));
    pieces
}
