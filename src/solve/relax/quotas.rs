//! The counts that any plan's seats must meet.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::solve::board::Board;
use crate::solve::model::Class;

#[derive(Clone, Copy, PartialEq)]
pub enum Sense {
    Exactly,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy)]
pub struct Row {
    pub sense: Sense,
    pub quota: i64,
}

impl Row {
    /// How far a tally is from meeting the row.
    pub fn shortfall(self, tally: i64) -> i64 {
        match self.sense {
            Sense::Exactly => (self.quota - tally).abs(),
            Sense::AtLeast => (self.quota - tally).max(0),
            Sense::AtMost => (tally - self.quota).max(0),
        }
    }
}

pub struct Quotas {
    pub rows: Vec<Row>,
    /// The row that counts the blocks of each size. Empty if only heads are counted.
    pub size_rows: BTreeMap<usize, u32>,
    /// For each seat, an index into `row_sets`; `None` if nobody who is still to be seated can have it.
    pub kind_of: Vec<Option<u32>>,
    /// The rows in which a taken seat counts.
    pub row_sets: Vec<Vec<u32>>,
}

impl Quotas {
    /// The quotas for those whom `pinned` has not seated: by teams of each size, or else just by heads.
    pub fn new(pinned: &Board, whole_teams: bool) -> Self {
        let model = pinned.model;
        let waiting = |class: &Class| class.people.iter().filter(|&&person| !model.is_fixed(person)).count() as i64;
        let classes: Vec<(&Class, i64)> =
            model.classes.iter().map(|class| (class, waiting(class))).filter(|&(_, people)| people > 0).collect();
        let (mut rows, mut size_rows) = (Vec::new(), BTreeMap::new());
        let mut rows_of: Vec<Vec<u32>> = vec![Vec::new(); model.seats.len()];
        let mut add = |rows: &mut Vec<Row>, sense, quota, seats: &mut dyn Iterator<Item = u32>| {
            seats.for_each(|seat| rows_of[seat as usize].push(rows.len() as u32));
            rows.push(Row { sense, quota });
        };
        if whole_teams {
            for unit in model.units.iter().filter(|unit| !model.is_fixed(unit[0])) {
                let row = *size_rows.entry(unit.len()).or_insert(rows.len() as u32);
                rows.resize(size_rows.len(), Row { sense: Sense::Exactly, quota: 0 });
                rows[row as usize].quota += 1;
            }
        } else {
            add(
                &mut rows,
                Sense::Exactly,
                classes.iter().map(|(_, people)| people).sum(),
                &mut (0..model.seats.len() as u32),
            );
        }
        let mut wanted = vec![false; model.seats.len()];
        classes.iter().flat_map(|(class, _)| &class.seats).for_each(|&seat| wanted[seat as usize] = true);
        let everywhere = wanted.iter().filter(|&&wanted| wanted).count();
        let mut by_room: FxHashMap<usize, Vec<(&Class, i64)>> = FxHashMap::default();
        for (room, entry) in classes.iter().filter_map(|&entry| Some((entry.0.room?, entry))) {
            by_room.entry(room).or_default().push(entry);
        }
        for &(class, _) in classes.iter().filter(|(class, _)| class.seats.len() < everywhere) {
            // Its seats must hold everyone who can sit nowhere else.
            let candidates = class.room.map_or(&classes, |room| &by_room[&room]);
            let confined = |other: &Class| {
                other.seats.len() <= class.seats.len() && other.seats.iter().all(|&seat| class.allows(model.seat(seat)))
            };
            let quota = candidates.iter().filter(|(other, _)| confined(other)).map(|(_, people)| people).sum();
            add(&mut rows, Sense::AtLeast, quota, &mut class.seats.iter().copied());
        }
        for (room, seats) in model.rooms.iter().enumerate().filter(|&(room, seats)| model.max(room) < seats.len()) {
            let fixed = seats.clone().filter(|&seat| pinned.occupant(seat).is_some()).count();
            add(&mut rows, Sense::AtMost, (model.max(room) - fixed) as i64, &mut seats.clone());
        }
        let (mut known, mut row_sets) = (FxHashMap::default(), Vec::new());
        let kind = |(rows, seat): (Vec<u32>, u32)| {
            (wanted[seat as usize] && pinned.is_open(seat)).then(|| {
                *known.entry(rows).or_insert_with_key(|rows| {
                    row_sets.push(rows.clone());
                    row_sets.len() as u32 - 1
                })
            })
        };
        let kind_of = rows_of.into_iter().zip(0..).map(kind).collect();
        Self { rows, size_rows, kind_of, row_sets }
    }
}
