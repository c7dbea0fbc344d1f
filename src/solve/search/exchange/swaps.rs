//! What a swap of two people does to their wishes, without making it.
//!
//! For wishes about tables, each person's sum for each table is kept up to date, so that they need not be read.

use crate::solve::board::Board;
use crate::solve::model::{Id, IdVec, Model, Partner, PersonId, Scope, SeatId};
use crate::solve::tuning::exchange::MOST_TABLE_SUMS;

pub struct Swaps<'a> {
    model: &'a Model,
    /// Each person's partners in order, with what sharing a table with them adds.
    at_table: IdVec<PersonId, Vec<(PersonId, i64)>>,
    other_wishes: IdVec<PersonId, Vec<Partner>>,
    /// For each person and then each table.
    sums: Vec<i64>,
}

impl<'a> Swaps<'a> {
    /// `None` unless all clashes come from wishes and earlier seats.
    pub fn new(board: &Board<'a>) -> Option<Self> {
        let model = board.model;
        let named = model.named.as_ref().filter(|_| model.soft.is_empty())?;
        let sums = Some(model.people.len() * model.tables.len()).filter(|&sums| sums <= MOST_TABLE_SUMS);
        let is_summed = |partner: &Partner| sums.is_some() && partner.scope == Scope::Table;
        let at_table = |partners: &Vec<Partner>| {
            let added = |partner: &Partner| {
                (partner.person, i64::from(partner.weight) * if partner.wants_near { -1 } else { 1 })
            };
            let mut list: Vec<_> = partners.iter().filter(|partner| is_summed(partner)).map(added).collect();
            list.sort_unstable();
            list.chunk_by(|a, b| a.0 == b.0)
                .map(|lines| (lines[0].0, lines.iter().map(|(_, added)| added).sum()))
                .collect()
        };
        let others = |partners: &Vec<Partner>| partners.iter().copied().filter(|partner| !is_summed(partner)).collect();
        let mut swaps = Self {
            model,
            at_table: named.wished.iter().map(at_table).collect(),
            other_wishes: named.wished.iter().map(others).collect(),
            sums: vec![0; sums.unwrap_or(0)],
        };
        board.seated().for_each(|(person, seat)| swaps.add(person, seat, 1));
        Some(swaps)
    }

    fn place(&self, person: PersonId, seat: SeatId) -> usize {
        person.index() * self.model.tables.len() + self.model.table_of[seat].index()
    }

    fn add(&mut self, person: PersonId, seat: SeatId, sign: i64) {
        for &(other, added) in &self.at_table[person] {
            let place = self.place(other, seat);
            self.sums[place] += sign * added;
        }
    }

    pub fn share_table(&self, a: SeatId, b: SeatId) -> bool {
        self.model.table_of[a] == self.model.table_of[b]
    }

    pub fn record(&mut self, person: PersonId, from: SeatId, to: SeatId) {
        if !self.share_table(from, to) {
            self.add(person, from, -1);
            self.add(person, to, 1);
        }
    }

    /// The clashes that are added if the occupants of two seats change places.
    pub fn rise(&self, board: &Board, a: SeatId, b: SeatId) -> i64 {
        let of_one = |from, to| board.occupant(from).map_or(0, |person| self.rise_of(board, person, from, to));
        of_one(a, b) + of_one(b, a)
    }

    /// The pair of the two who swap stays as it is.
    fn rise_of(&self, board: &Board, person: PersonId, from: SeatId, to: SeatId) -> i64 {
        let (model, other, earlier) = (board.model, board.occupant(to), board.model.earlier_seats(person));
        let mut rise = i64::from(earlier.contains(&to)) - i64::from(earlier.contains(&from));
        let at_table = &self.at_table[person];
        if !at_table.is_empty() && !self.share_table(from, to) {
            let with_other =
                other.and_then(|other| at_table.binary_search_by_key(&other, |&(partner, _)| partner).ok());
            rise += self.sums[self.place(person, to)]
                - self.sums[self.place(person, from)]
                - with_other.map_or(0, |found| at_table[found].1);
        }
        board.count(4 * self.other_wishes[person].len());
        for partner in self.other_wishes[person].iter().filter(|partner| Some(partner.person) != other) {
            if let Some(theirs) = board.seat_of(partner.person) {
                let change =
                    i64::from(model.meets(partner, from, theirs)) - i64::from(model.meets(partner, to, theirs));
                rise += change * i64::from(partner.weight);
            }
        }
        rise
    }
}
