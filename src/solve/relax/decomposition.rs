//! Splits the seats into connected components, and bisects those too large to enumerate.
//!
//! The rules across a cut are dropped, which keeps the bound true. A team can lie across a cut, so with cuts only
//! heads are counted.

use rayon::prelude::*;

use super::enumeration::Enumerator;
use super::quotas::{Counting, Quotas};
use super::subproblem::Subproblem;
use crate::solve::board::Board;
use crate::solve::model::{Reach, SeatId};
use crate::solve::tuning::enumeration::period;

pub fn split(pinned: &Board) -> (Quotas, Vec<Subproblem>) {
    let model = pinned.model;
    if model.has_teams() {
        let quotas = Quotas::new(pinned, Counting::Units);
        let enumerator = Enumerator::new(model, &quotas);
        if let Some(parts) = components(&enumerator).into_par_iter().map(|seats| enumerator.enumerate(seats)).collect()
        {
            return (quotas, parts);
        }
    }
    let quotas = Quotas::new(pinned, if model.has_teams() { Counting::Heads } else { Counting::Units });
    let enumerator = Enumerator::new(model, &quotas);
    let parts = components(&enumerator).into_par_iter().flat_map_iter(|seats| bisect(&enumerator, seats)).collect();
    (quotas, parts)
}

/// The sets of seats that clearances and teams tie together.
fn components(enumerator: &Enumerator) -> Vec<Vec<SeatId>> {
    let model = enumerator.model;
    let seats: Vec<SeatId> = model.seats.ids().filter(|&seat| enumerator.quotas.kind_of[seat].is_some()).collect();
    let least = if enumerator.largest_block > 1 { Reach::TOUCH } else { Reach::NOWHERE };
    model.components(&seats, |seat| model.near(seat, model.seats[seat].clearance | least))
}

fn bisect(enumerator: &Enumerator, mut seats: Vec<SeatId>) -> Vec<Subproblem> {
    if let Some(part) = enumerator.enumerate(seats.clone()) {
        return vec![part];
    }
    let along = enumerator.sort_lengthwise(&mut seats);
    let period = period(enumerator.model.seats[seats[0]].clearance);
    let row_starts: Vec<usize> = (1..seats.len()).filter(|&at| along[at] != along[at - 1]).collect();
    let half_in_periods = (row_starts.len() + 1).div_ceil(2 * period) * period;
    let cut = row_starts.get(half_in_periods - 1).or(row_starts.get(row_starts.len() / 2));
    let rest = seats.split_off(cut.copied().unwrap_or(seats.len() / 2));
    let mut parts = bisect(enumerator, seats);
    parts.extend(bisect(enumerator, rest));
    parts
}
