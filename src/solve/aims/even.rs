//! `fill = "even"`: few tables, then equal numbers at them, then no empty chairs between people.
//!
//! The seats' costs lead the first seating to that. Annealing puts right what the rules and earlier aims have upset.

use std::collections::BTreeMap;

use super::{Board, Budget, Counter, Criterion, Kept, Schedule, Tally};
use crate::event::{Event, Fill, Level, Place};
use crate::message::{Message, message};
use crate::solve::model::{EvenTarget, Id, IdVec, Model, PersonId, Reach, SeatId, TableId};
use crate::solve::search::{Goal, exchange};
use crate::solve::tuning::aims as tuning;
use crate::text::{count, number};

pub struct Even;

impl Criterion for Even {
    /// Whoever sits down may close a gap, but adds to the rest.
    fn bound(&self, board: &Board, waiting: &[PersonId]) -> i64 {
        let measure = self.measure(board);
        if waiting.is_empty() { measure } else { (measure - measure.rem_euclid(GAPS_TO_A_SQUARE)).max(0) }
    }

    fn tally<'a>(&self, board: &Board<'a>) -> Option<Tally<'a>> {
        Tables::tally(board, Slope::Level)
    }

    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, _enough: i64, budget: &mut Budget) {
        if let Some(tally) = Tables::tally(board, Slope::Gather).filter(Tables::are_too_many) {
            exchange(board, kept, Goal::Tally(tally), Schedule::of(tuning::GATHERING, budget), budget);
        }
        if let Some(tally) = self.tally(board) {
            exchange(board, kept, Goal::Tally(tally), Schedule::of(tuning::EVEN, budget), budget);
        }
    }
}

pub fn sentence(event: &Event, seating: &[Option<Place>]) -> Option<Message> {
    let Fill::Even { .. } = event.fill else { return None };
    let mut people: BTreeMap<_, usize> = BTreeMap::new();
    seating.iter().flatten().for_each(|&place| *people.entry(event.zone(place, Level::Table)).or_default() += 1);
    let (least, most) = (*people.values().min()?, *people.values().max()?);
    let range = if least == most { String::new() } else { format!("{} to ", number(least)) };
    Some(message!("The plan uses {}, with {range}{} at each.", count(people.len(), "table"), count(most, "person")))
}

/// In the measure, one more in the sum of squares outweighs so many gaps.
const GAPS_TO_A_SQUARE: i64 = 1024;

/// Where the energy leads: no one slope both empties a table and evens the others.
#[derive(Clone, Copy)]
enum Slope {
    Gather,
    Level,
}

/// Who is at each table. The value is how far that is from the model's target.
pub struct Tables<'a> {
    model: &'a Model,
    slope: Slope,
    target: EvenTarget,
    /// One more table outweighs any sum of squares.
    table_weight: i64,
    in_use: i64,
    is_taken: IdVec<SeatId, bool>,
    people: IdVec<TableId, i64>,
    /// Each one's runs of people who touch, less one.
    gaps: IdVec<TableId, i64>,
    unseen: Vec<SeatId>,
    pending: Vec<SeatId>,
}

impl<'a> Tables<'a> {
    fn tally(board: &Board<'a>, slope: Slope) -> Option<Tally<'a>> {
        let (model, target) = (board.model, board.model.even?);
        let largest = model.tables.iter().map(Vec::len).max().unwrap_or(0);
        let tables = Self {
            model,
            slope,
            target,
            table_weight: (model.listed * largest + 1) as i64 * GAPS_TO_A_SQUARE,
            in_use: 0,
            is_taken: IdVec::like(&model.seats, false),
            people: IdVec::like(&model.tables, 0),
            gaps: IdVec::like(&model.tables, 0),
            unseen: Vec::new(),
            pending: Vec::new(),
        };
        let mut tally = Tally::new(board, Counter::Tables(tables));
        tally.value -= target.squares * GAPS_TO_A_SQUARE;
        Some(tally)
    }

    fn are_too_many(tally: &Tally) -> bool {
        matches!(&tally.counter, Counter::Tables(tables) if tables.in_use > tables.target.tables)
    }

    /// Returns what the person adds to the value and the energy by being there.
    pub fn change(&mut self, person: PersonId, seat: SeatId, sits: bool) -> (i64, f64) {
        if person.index() >= self.model.listed {
            return (0, 0.0);
        }
        let (table, sign) = (self.model.table_of[seat], if sits { 1 } else { -1 });
        let others = self.people[table] - i64::from(!sits);
        let other_tables = self.in_use - i64::from(!sits && others == 0);
        self.is_taken[seat] = sits;
        self.people[table] += sign;
        self.in_use += sign * i64::from(others == 0);
        let gaps = self.gaps_at(table);
        let gaps = sign * (gaps - std::mem::replace(&mut self.gaps[table], gaps));
        let (tables, squares) = (i64::from(others == 0 && other_tables >= self.target.tables), 2 * others + 1);
        let energy = match self.slope {
            Slope::Gather => ((others + 1) as f64).sqrt() - (others as f64).sqrt(),
            Slope::Level => (tables * 4 * self.model.tables[table].len() as i64 + squares + gaps) as f64 / 2.0,
        };
        (tables * self.table_weight + squares * GAPS_TO_A_SQUARE + gaps, energy)
    }

    fn gaps_at(&mut self, table: TableId) -> i64 {
        let (seats, mut runs) = (&self.model.tables[table], 0);
        if seats.len() > tuning::LARGEST_CLOSED_UP || self.people[table] as usize == seats.len() {
            return 0;
        }
        self.unseen.extend(seats.iter().filter(|&&seat| self.is_taken[seat]));
        while let Some(first) = self.unseen.pop() {
            runs += 1;
            self.pending.push(first);
            while let Some(seat) = self.pending.pop() {
                for next in self.model.near(seat, Reach::TOUCH) {
                    if let Some(place) = self.unseen.iter().position(|&own| own == next) {
                        self.pending.push(self.unseen.swap_remove(place));
                    }
                }
            }
        }
        (runs - 1).max(0)
    }
}
