//! Writes a model down as a program.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cliques::maximal_cliques;
use super::kinds::{Detail, Scattered, Signature, kinds};
use super::shapes::shapes;
use super::{Column, Kind, Program};
use crate::event::Aim;
use crate::solve::board::Board;
use crate::solve::model::{Id, IdVec, KindId, OutletId, PersonId, Reach, RoomId, RowId, SeatId, UnitId};
use crate::solve::tuning::program::{MOST_COLUMNS, MOST_ENTRIES};

/// For each seat, the rows that have it.
type RowsOfSeats = FxHashMap<SeatId, Vec<RowId>>;

struct Builder<'a, 'b> {
    pinned: &'b Board<'a>,
    /// Those that the pinned people leave, in order.
    seats: Vec<SeatId>,
    is_free: IdVec<SeatId, bool>,
    program: Program,
    of_clearance: RowsOfSeats,
    of_groups: BTreeMap<Scattered, RowsOfSeats>,
    of_rooms: FxHashMap<RoomId, RowId>,
    of_outlets: FxHashMap<OutletId, RowId>,
    /// A team stays in one column at most.
    of_stayers: FxHashMap<UnitId, RowId>,
    of_squares: RowsOfSeats,
}

impl Program {
    /// For everyone but the fixed people, who are on the board. `None` if it would be too large, or a kind has too few columns.
    /// It minimises the people who are not on their old seats, newcomers included, or else the seats' costs.
    pub fn new(pinned: &Board, aim: Aim, detail: Detail) -> Option<Self> {
        let (model, kinds) = (pinned.model, kinds(pinned.model, detail));
        let choices = |signature: &Signature| model.classes[signature.classes[0]].seats.len();
        if kinds.keys().map(choices).sum::<usize>() > MOST_COLUMNS {
            return None;
        }
        let mut builder = Builder::new(pinned);
        let sizes = kinds.keys().map(|signature| signature.classes.len());
        let shapes = shapes(model, &builder.seats, &builder.is_free, sizes, MOST_COLUMNS)?;
        builder.add_cliques(kinds.keys())?;
        builder.add_limits(aim);
        builder.program.first_cut = builder.program.limits.len();
        if model.has_teams() {
            builder.add_squares();
        }
        for (signature, units) in kinds {
            builder.add_kind(&signature, units, &shapes[&signature.classes.len()], aim)?;
        }
        Some(builder.program)
    }
}

/// Rows.
impl<'a, 'b> Builder<'a, 'b> {
    fn new(pinned: &'b Board<'a>) -> Self {
        let is_free: IdVec<SeatId, bool> =
            pinned.model.seats.ids().map(|seat| pinned.is_open(seat) && !pinned.room_is_full(seat)).collect();
        Self {
            pinned,
            seats: is_free.ids().filter(|&seat| is_free[seat]).collect(),
            is_free,
            program: Program {
                kinds: IdVec::new(),
                columns: IdVec::new(),
                limits: IdVec::new(),
                entries: Vec::new(),
                seats: Vec::new(),
                first_cut: 0,
            },
            of_clearance: RowsOfSeats::default(),
            of_groups: BTreeMap::new(),
            of_rooms: FxHashMap::default(),
            of_outlets: FxHashMap::default(),
            of_stayers: FxHashMap::default(),
            of_squares: RowsOfSeats::default(),
        }
    }

    fn neighbours(&self, seat: SeatId, reach: Reach) -> Vec<SeatId> {
        let model = self.pinned.model;
        model.near(seat, reach | model.seats[seat].clearance).filter(|&other| self.is_free[other]).collect()
    }

    fn add_rows(&mut self, sets: &[Vec<SeatId>], limit: u32) -> RowsOfSeats {
        let mut rows = RowsOfSeats::default();
        for seats in sets {
            let row = self.program.limits.push(limit);
            for &seat in seats {
                rows.entry(seat).or_default().push(row);
            }
        }
        rows
    }

    /// A clique of the clearance has one unit at most, and a clique of a rule's reach has one person of each group.
    fn add_cliques<'c>(&mut self, signatures: impl Iterator<Item = &'c Signature>) -> Option<()> {
        let (model, seats) = (self.pinned.model, &self.seats.clone());
        self.of_clearance = self.add_rows(&maximal_cliques(seats, |seat| self.neighbours(seat, Reach::NOWHERE))?, 1);
        let mut groups: Vec<Scattered> = signatures.flat_map(|signature| &signature.groups).copied().collect();
        groups.sort_unstable();
        groups.dedup();
        for of_constraint in groups.chunk_by(|a, b| a.0 == b.0) {
            let reach = model.hard[of_constraint[0].0].reach;
            let cliques = maximal_cliques(seats, |seat| self.neighbours(seat, reach))?;
            if cliques.iter().map(Vec::len).sum::<usize>() * of_constraint.len() > MOST_ENTRIES {
                return None;
            }
            for &group in of_constraint {
                let rows = self.add_rows(&cliques, 1);
                self.of_groups.insert(group, rows);
            }
        }
        Some(())
    }

    fn add_limits(&mut self, aim: Aim) {
        let (pinned, limits) = (self.pinned, &mut self.program.limits);
        let needing_power = pinned.model.classes.iter().find(|class| class.needs_power);
        for &seat in &self.seats {
            if let Some(left) = pinned.places_left(seat) {
                self.of_rooms.entry(pinned.model.seats[seat].room()).or_insert_with(|| limits.push(left as u32));
            }
            if let Some(class) = needing_power
                && let Some(((outlet, _), left)) =
                    pinned.model.outlet(class, seat).zip(pinned.sockets_left(class, seat))
            {
                self.of_outlets.entry(outlet).or_insert_with(|| limits.push(left as u32));
            }
        }
        let teams =
            pinned.model.movable_units().filter(|&unit| aim == Aim::Moves && pinned.model.units[unit].len() > 1);
        self.of_stayers = teams.map(|team| (team, limits.push(1))).collect();
    }

    /// Four seats in a cycle of the clearance, with no chord, hold two units with one seat each or else one unit.
    fn add_squares(&mut self) {
        let model = self.pinned.model;
        let mut squares = Vec::new();
        for &first in self.seats.iter().filter(|&&seat| model.seats[seat].clearance == Reach::CROSS) {
            let later = |seat| self.neighbours(seat, Reach::NOWHERE).into_iter().filter(move |&other| other > first);
            let near: Vec<SeatId> = later(first).collect();
            for (a, b) in near.iter().flat_map(|&a| near.iter().map(move |&b| (a, b))).filter(|(a, b)| a < b) {
                let opposite = later(a).filter(|seat| !near.contains(seat) && later(b).any(|other| other == *seat));
                squares.extend(opposite.map(|opposite| vec![first, a, opposite, b]));
            }
        }
        self.of_squares = self.add_rows(&squares, 2);
    }
}

/// Columns.
impl Builder<'_, '_> {
    fn add_kind(&mut self, signature: &Signature, units: Vec<UnitId>, shapes: &[SeatId], aim: Aim) -> Option<()> {
        let (model, size) = (self.pinned.model, signature.classes.len());
        let (first, usable, mut rows) = (self.program.columns.len(), self.usable_seats(&units), Vec::new());
        let mut owners: FxHashMap<SeatId, Vec<UnitId>> = FxHashMap::default();
        for &unit in units.iter().filter(|_| aim == Aim::Moves) {
            model.old_seats(unit).for_each(|seat| owners.entry(seat).or_default().push(unit));
        }
        let suits = |shape: &&[SeatId]| {
            shape.iter().all(|seat| usable.contains(seat))
                && signature.classes.chunk_by(|a, b| a == b).all(|members| {
                    let class = &model.classes[members[0]];
                    shape.iter().filter(|&&seat| class.allows(&model.seats[seat])).count() >= members.len()
                })
        };
        for shape in shapes.chunks(size).filter(suits) {
            self.list_rows(signature, shape, &mut rows);
            let mut stayers: Vec<UnitId> =
                shape.iter().filter_map(|seat| owners.get(seat)).flatten().copied().collect();
            stayers.sort_unstable();
            if size > 1 || stayers.is_empty() {
                let walk = shape.iter().map(|&seat| model.seats[seat].cost).sum();
                self.add_column(shape, &rows, if aim == Aim::Fill { walk } else { size as i64 }, None);
            }
            for staying in stayers.chunk_by(|a, b| a == b).take(size) {
                self.add_column(shape, &rows, size.saturating_sub(staying.len()) as i64, Some(staying[0]));
            }
            if self.program.entries.len() > MOST_ENTRIES {
                return None;
            }
        }
        let columns = first..self.program.columns.len();
        let are_enough = columns.len() >= units.len();
        self.program.kinds.push(Kind { units, columns });
        are_enough.then_some(())
    }

    /// The seats that some member of these units can have beside the pinned people.
    fn usable_seats(&self, units: &[UnitId]) -> FxHashSet<SeatId> {
        let (pinned, model) = (self.pinned, self.pinned.model);
        let mut people: Vec<PersonId> = units.iter().flat_map(|&unit| &model.units[unit]).copied().collect();
        people.sort_by_key(|&person| model.people[person].class);
        let mut usable = FxHashSet::default();
        for of_class in people.chunk_by(|&a, &b| model.people[a].class == model.people[b].class) {
            let suitable = model.class(of_class[0]).seats.iter().filter(|&&seat| self.is_free[seat]);
            usable.extend(suitable.filter(|&&seat| of_class.iter().any(|&person| pinned.fits(person, seat))));
        }
        usable
    }

    fn list_rows(&self, signature: &Signature, shape: &[SeatId], rows: &mut Vec<RowId>) {
        let model = self.pinned.model;
        let of_shape = |of_seats: &RowsOfSeats, rows: &mut Vec<RowId>, most_each: usize| {
            let mut all: Vec<RowId> = shape.iter().filter_map(|seat| of_seats.get(seat)).flatten().copied().collect();
            all.sort_unstable();
            rows.extend(all.chunk_by(|a, b| a == b).flat_map(|same| same.iter().take(most_each)));
        };
        rows.clear();
        of_shape(&self.of_clearance, rows, 1);
        signature.groups.iter().for_each(|group| of_shape(&self.of_groups[group], rows, 1));
        rows.extend(shape.iter().filter_map(|&seat| self.of_rooms.get(&model.seats[seat].room())));
        if signature.classes.iter().all(|&class| model.classes[class].needs_power) {
            let outlets = shape.iter().filter_map(|&seat| model.outlet(&model.classes[signature.classes[0]], seat));
            rows.extend(outlets.map(|(outlet, _)| self.of_outlets[&outlet]));
        }
        of_shape(&self.of_squares, rows, 2);
    }

    fn add_column(&mut self, shape: &[SeatId], rows: &[RowId], cost: i64, stayer: Option<UnitId>) {
        let Program { kinds, columns, entries, seats, .. } = &mut self.program;
        let (start, first_seat) = (entries.len() as u32, seats.len() as u32);
        entries.extend(stayer.and_then(|stayer| self.of_stayers.get(&stayer)).into_iter().chain(rows));
        seats.extend(shape);
        let (entries, seats) = (start..entries.len() as u32, first_seat..seats.len() as u32);
        columns.push(Column { kind: KindId::new(kinds.len()), cost, entries, seats, stayer });
    }
}
