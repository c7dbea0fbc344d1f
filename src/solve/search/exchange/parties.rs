//! The two sets of seats whose occupants change places. People who belong together go as a party.

use super::Move;
use crate::event::Aim;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Partner, Reach, Scope, SeatId};
use crate::solve::tuning::exchange as tuning;

/// Seats that are paired off by their order.
#[derive(Default)]
pub struct Sides {
    pub here: Vec<SeatId>,
    pub there: Vec<SeatId>,
}

impl Sides {
    pub fn one_each(&mut self, here: SeatId, there: SeatId) {
        self.here.clear();
        self.there.clear();
        self.here.push(here);
        self.there.push(there);
    }

    /// Brings along each side's teammates, `same_table` group and near partners, those of wishes from this weight up, and then evens the
    /// sides with whoever is next to them. Returns whether that gives two small sets that share no seat.
    pub fn bring_parties(&mut self, board: &Board, least_weight: f64, budget: &mut Budget) -> bool {
        let starts = [self.here[0], self.there[0]];
        gather(board, &mut self.here, 0, starts[1], least_weight);
        gather(board, &mut self.there, 0, starts[0], least_weight);
        for _ in 0..tuning::EVENING_TRIES {
            let (side, destination) = match self.here.len().cmp(&self.there.len()) {
                _ if self.here.len().max(self.there.len()) > tuning::LARGEST_PARTY => return false,
                std::cmp::Ordering::Less => (&mut self.here, starts[1]),
                std::cmp::Ordering::Greater => (&mut self.there, starts[0]),
                std::cmp::Ordering::Equal => break,
            };
            if let Some(next) = next_to(board, side, budget).filter(|next| !side.contains(next)) {
                side.push(next);
                gather(board, side, side.len() - 1, destination, least_weight);
            }
        }
        // Seats are numbered along their rows, so their order keeps neighbours next to each other.
        self.here.sort_unstable();
        self.there.sort_unstable();
        if budget.rng.bool() {
            self.there.reverse();
        }
        self.here.len() == self.there.len() && !self.here.iter().any(|seat| self.there.contains(seat))
    }

    pub fn moves(&self, board: &Board) -> impl Iterator<Item = Move> {
        let pairs = self.here.iter().zip(&self.there).flat_map(|(&a, &b)| [(a, b), (b, a)]);
        pairs.filter_map(|(from, to)| Some(Move { person: board.occupant(from)?, from, to }))
    }
}

/// Adds the seats of all who would be parted from those on `side[from..]` if these went to the destination.
fn gather(board: &Board, side: &mut Vec<SeatId>, mut from: usize, destination: SeatId, least_weight: f64) {
    let model = board.model;
    while let Some(&seat) = side.get(from).filter(|_| side.len() <= tuning::LARGEST_PARTY) {
        from += 1;
        let Some(person) = board.occupant(seat) else { continue };
        let is_bound = |partner: &&Partner| {
            let is_parted = |theirs| {
                model.meets(partner, seat, theirs)
                    && (matches!(partner.scope, Scope::Within(_)) || !model.meets(partner, destination, theirs))
            };
            partner.wants_near && board.seat_of(partner.person).is_some_and(is_parted)
        };
        let wished = model.wished(person).iter().filter(|partner| f64::from(partner.weight) >= least_weight);
        let partners = model.required(person).iter().chain(wished).filter(is_bound).map(|partner| partner.person);
        board.count(tuning::STEPS_PER_SEAT + model.wished(person).len() / 2);
        let circles = model.groups(Aim::SameTable).filter(|_| model.table_of[seat] != model.table_of[destination]);
        let circle = circles.into_iter().flat_map(|groups| {
            let at_table = model.tables[model.table_of[seat]].iter().filter_map(|&seat| board.occupant(seat));
            at_table.filter(move |&other| groups.of(other) == groups.of(person))
        });
        let team = model.units[model.unit_of(person)].iter().copied();
        for theirs in partners.chain(team).chain(circle).filter_map(|other| board.seat_of(other)) {
            if !side.contains(&theirs) {
                side.push(theirs);
            }
        }
    }
}

/// A seat that touches one of these, or now and then any other of its table or room.
fn next_to(board: &Board, side: &[SeatId], budget: &mut Budget) -> Option<SeatId> {
    let (model, seat) = (board.model, budget.pick(side)?);
    let scope = match budget.rng.u8(..8) {
        0 | 1 if model.named.is_some() => Scope::Table,
        2 if model.rooms.len() > 1 => Scope::Room,
        _ => Scope::Within(Reach::TOUCH),
    };
    any_in_scope(board, seat, scope, budget)
}

pub fn any_in_scope(board: &Board, seat: SeatId, scope: Scope, budget: &mut Budget) -> Option<SeatId> {
    let mut seats = board.model.in_scope(seat, scope);
    let count = seats.size_hint().1.filter(|&count| count > 0)?;
    board.count(tuning::STEPS_PER_SEAT);
    seats.nth(budget.below(count))
}
