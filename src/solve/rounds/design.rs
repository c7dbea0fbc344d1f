//! A first draft of the later rounds, from a combinatorial design.

use rustc_hash::FxHashMap;

use super::cyclic;
use super::field::Field;
use super::floor::Floor;
use super::meetings::Meetings;
use crate::event::Place;
use crate::solve::budget::Budget;
use crate::solve::model::{Id, PersonId, TableId};
use crate::solve::search::Sides;
use crate::solve::tuning::rounds as tuning;

/// Each guest's position at their table in the first round, and the number of that table.
struct Points {
    of_guest: FxHashMap<usize, (usize, usize)>,
    /// A seat of each table in use.
    tables: Vec<Place>,
}

/// A transversal design, in which each round's tables are parallel lines.
///
/// Over a finite field nobody meets twice, for as many rounds as there are tables, and one more if they are as large.
pub fn draft_lines(floors: &mut [Floor], meetings: &mut Meetings) {
    let points = Points::of(&floors[0]);
    let size = points.tables.len();
    let is_square = points.of_guest.len() == size * size && floors[0].is_movable.iter().all(|&is_movable| is_movable);
    let (field, slopes) = (Field::new(size.max(2)), size + usize::from(is_square));
    for (round, floor) in floors.iter_mut().enumerate().skip(1).filter(|_| size > 1) {
        points.send(floor, meetings, |(position, table)| match round % slopes {
            slope if slope == size => position,
            slope => field.line(table, slope, position % size),
        });
    }
}

/// A cyclic design, if one is found. It takes everyone to be alike, so it is not for hosts or a mix.
pub fn draft_cycles(floors: &mut [Floor], meetings: &mut Meetings, budget: &mut Budget) {
    let (points, first) = (Points::of(&floors[0]), &floors[0]);
    let are_alike = first.is_movable.iter().all(|&is_movable| is_movable) && first.board.model.mixes.is_empty();
    if !are_alike || points.of_guest.len() > tuning::MOST_IN_CYCLES {
        return;
    }
    let mut tables: Vec<usize> = points.of_guest.values().map(|&(_, table)| table).collect();
    tables.sort_unstable();
    let design = cyclic::design(&tables, floors.len(), budget).unwrap_or_default();
    for (floor, own) in floors.iter_mut().zip(design).skip(1) {
        points
            .send(floor, meetings, |(position, table)| own[tables.partition_point(|&other| other < table) + position]);
    }
}

impl Points {
    /// Moves people to the tables of these numbers by swaps, as far as the rules allow.
    fn send(&self, floor: &mut Floor, meetings: &mut Meetings, number: impl Fn((usize, usize)) -> usize) {
        let model = floor.board.model;
        let target = |person: PersonId| -> Option<(usize, TableId)> {
            let point = *self.of_guest.get(&floor.guests[person.index()])?;
            Some((point.0, model.table_of[model.find(*self.tables.get(number(point))?)?]))
        };
        let targets: Vec<_> = model.people.ids().map(target).collect();
        for (person, (position, table)) in
            model.people.ids().filter_map(|person| Some((person, targets[person.index()]?)))
        {
            let Some(from) = floor.board.seat_of(person).filter(|&seat| model.table_of[seat] != table) else {
                continue;
            };
            let of_seat = |seat| floor.board.occupant(seat).and_then(|other| targets[other.index()]);
            let mut seats = model.tables[table].clone();
            seats.retain(|&seat| of_seat(seat).is_none_or(|(_, theirs)| theirs != table));
            seats.sort_by_key(|&seat| of_seat(seat).map_or(1, |(theirs, _)| if theirs == position { 0 } else { 2 }));
            let mut sides = Sides::default();
            for to in seats {
                sides.one_each(from, to);
                if floor.try_moves(meetings, &sides.moves(&floor.board).collect::<Vec<_>>()) {
                    break;
                }
            }
        }
    }

    /// Position 0 never leaves its table, so hosts come first. People of one position swap with each other, so they are best alike.
    fn of(floor: &Floor) -> Self {
        let (model, mut points) = (floor.board.model, Self { of_guest: FxHashMap::default(), tables: Vec::new() });
        for seats in model.tables.iter() {
            let mut people: Vec<PersonId> = seats.iter().filter_map(|&seat| floor.board.occupant(seat)).collect();
            people.sort_by_cached_key(|&person| {
                (
                    floor.is_movable[person],
                    model.mixes.iter().map(|(groups, _)| groups.kind_of(person)).collect::<Vec<_>>(),
                )
            });
            let table = points.tables.len();
            points.tables.extend(people.first().map(|_| model.seats[seats[0]].place));
            let positions = people.into_iter().enumerate();
            points
                .of_guest
                .extend(positions.map(|(position, person)| (floor.guests[person.index()], (position, table))));
        }
        points
    }
}
