//! First seatings, on seats that have been chosen beforehand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Model, pattern};

/// As many seats as the gaps allow, around the pins.
pub fn densest_seats(model: &Model) -> Vec<u32> {
    let pinned = Board::with_pins(model);
    let mut free = vec![false; model.seats.len()];
    model.classes.iter().flat_map(|class| &class.seats).for_each(|&seat| free[seat as usize] = pinned.is_open(seat));
    let of_room = |(room, seats): (usize, &std::ops::Range<u32>)| -> Vec<u32> {
        let find = |seat| model.find(crate::event::Place { room, seat }).filter(|&seat| free[seat as usize]);
        match seats.clone().next().and_then(|seat| pattern(model.seat(seat).gap)) {
            Some(gap) => model.event.rooms[room]
                .room
                .capacity(gap, |seat| find(seat).is_some())
                .seats
                .into_iter()
                .filter_map(find)
                .collect(),
            None => seats.clone().filter(|&seat| free[seat as usize]).collect(),
        }
    };
    model.rooms.par_iter().enumerate().flat_map_iter(of_room).collect()
}

/// Puts single people on the slots, as far as that breaks no rule.
///
/// Each slot in turn takes somebody who fits, from the group with the most people left. Going from
/// neighbour to neighbour, that lays chequerboards and lattices wherever they are called for.
pub fn fill_slots<'a>(model: &'a Model<'a>, slots: &[u32], budget: &mut Budget) -> Board<'a> {
    const SAMPLE: usize = 16;
    let mut board = Board::with_pins(model);
    let mut waiting: Vec<Vec<u32>> = model
        .classes
        .iter()
        .map(|class| class.people.iter().copied().filter(|&person| !model.is_fixed(person)).collect())
        .collect();
    let mut choosiest: Vec<usize> = (0..waiting.len()).filter(|&class| !waiting[class].is_empty()).collect();
    choosiest.sort_by_key(|&class| model.classes[class].seats.len());
    let mut left: Vec<Vec<i64>> = model.hard.iter().map(|_| vec![0; model.people.len()]).collect();
    for (rule, left) in model.hard.iter().zip(&mut left) {
        rule.group_of.iter().for_each(|&group| left[group as usize] += 1);
    }
    let mut suited = FxHashMap::default();
    for seat in neighbour_to_neighbour(&board, slots, budget) {
        let at = model.seat(seat);
        let classes = suited.entry((at.place.room, at.tag_set)).or_insert_with(|| {
            choosiest.iter().copied().filter(|&class| model.classes[class].allows(at)).collect::<Vec<_>>()
        });
        for &class in classes.iter() {
            let people = &mut waiting[class];
            let pressure = |person: u32| -> i64 {
                let rules = model.hard.iter().zip(&left);
                rules.map(|(rule, left)| left[rule.group_of[person as usize] as usize] << rule.reach).sum()
            };
            let sample = (0..SAMPLE.min(people.len()))
                .map(|index| if people.len() > SAMPLE { budget.rng.usize(..people.len()) } else { index });
            let sample = sample.take(if model.hard.is_empty() { 1 } else { SAMPLE });
            if let Some(chosen) =
                sample.filter(|&index| board.fits(people[index], seat)).max_by_key(|&index| pressure(people[index]))
            {
                let person = people.swap_remove(chosen);
                model
                    .hard
                    .iter()
                    .zip(&mut left)
                    .for_each(|(rule, left)| left[rule.group_of[person as usize] as usize] -= 1);
                board.sit(person, seat);
                break;
            }
        }
    }
    board
}

/// Seats those whom [`fill_slots`] left over, whatever their neighbours. Needs, pins and each room's max hold.
pub fn squeeze_in(board: &mut Board, slots: &[u32], budget: &mut Budget) {
    /// The empty seats among which the one with the fewest conflicts is sought.
    const SAMPLE: usize = 300;
    let model = board.model;
    let choice = |person: u32| model.class(person).seats.len();
    let is_left = |&person: &u32| board.seat_of(person).is_none() && !model.is_fixed(person);
    let mut rest: Vec<u32> = (0..model.people.len() as u32).filter(is_left).collect();
    rest.sort_by_key(|&person| Reverse(choice(person)));
    let mut spare: Vec<u32> = slots.iter().copied().filter(|&seat| board.occupant(seat).is_none()).collect();
    let mut is_slot = vec![false; model.seats.len()];
    for &seat in slots {
        is_slot[seat as usize] = true;
    }
    let widest_choice = model.classes.iter().map(|class| class.seats.len()).max().unwrap_or(0);
    while let Some(person) = rest.pop() {
        let suitable = &model.class(person).seats;
        let is_free = |seat: u32| board.occupant(seat).is_none() && !board.is_full(model.seat(seat).place.room);
        let spare_slot = spare.iter().rposition(|&seat| model.allows(person, seat) && is_free(seat));
        let of_less_choosy = || {
            let gives_way = |seat: u32| board.occupant(seat).is_some_and(|other| choice(other) > suitable.len());
            let mut seats = suitable.iter().copied().take_while(|_| suitable.len() < widest_choice);
            seats.find(|&seat| is_slot[seat as usize] && gives_way(seat))
        };
        let least_crowded = || {
            let (before, after) = suitable.split_at(budget.rng.usize(..=suitable.len()));
            let empty = after.iter().chain(before).copied().take(16 * SAMPLE).filter(|&seat| is_free(seat));
            empty.take(SAMPLE).min_by_key(|&seat| board.obstacles(person, seat).count())
        };
        let Some(seat) =
            spare_slot.map(|index| spare.swap_remove(index)).or_else(of_less_choosy).or_else(least_crowded)
        else {
            continue;
        };
        if let Some(other) = board.occupant(seat) {
            board.lift(other);
            rest.push(other);
        }
        board.sit(person, seat);
    }
}

/// The slots in reading order, except that each follows a neighbour if it can, and pins come first.
fn neighbour_to_neighbour(board: &Board, slots: &[u32], budget: &mut Budget) -> Vec<u32> {
    let model = board.model;
    let mut unseen = vec![false; model.seats.len()];
    for &seat in slots {
        unseen[seat as usize] = true;
    }
    let mut rooms: Vec<_> = model.rooms.clone();
    budget.rng.shuffle(&mut rooms);
    let (mut order, mut edge) = (Vec::new(), BinaryHeap::new());
    for room in rooms {
        let pins = room.clone().filter(|&seat| board.occupant(seat).is_some());
        for start in pins.chain(room) {
            if std::mem::take(&mut unseen[start as usize]) || board.occupant(start).is_some() {
                edge.push(Reverse(start));
            }
            while let Some(Reverse(seat)) = edge.pop() {
                order.extend(board.occupant(seat).is_none().then_some(seat));
                edge.extend(
                    model
                        .at_risk(seat)
                        .filter(|&(next, _)| std::mem::take(&mut unseen[next as usize]))
                        .map(|(next, _)| Reverse(next)),
                );
            }
        }
    }
    order
}

/// Puts each unit on a shape of its size that suits its members, choosiest first. No rule is broken.
pub fn fill_shapes<'a>(model: &'a Model<'a>, shapes: &[Vec<u32>], budget: &mut Budget) -> Board<'a> {
    let mut board = Board::with_pins(model);
    let mut by_size: FxHashMap<usize, Vec<&[u32]>> = FxHashMap::default();
    for shape in shapes {
        by_size.entry(shape.len()).or_default().push(shape);
    }
    let choice = |member: &u32| model.class(*member).seats.len();
    let mut units: Vec<Vec<u32>> = model.units.iter().filter(|unit| !model.is_fixed(unit[0])).cloned().collect();
    budget.rng.shuffle(&mut units);
    units.sort_by_key(|unit| unit.iter().map(choice).min());
    for mut unit in units {
        let shapes = by_size.entry(unit.len()).or_default();
        let found = shapes.iter().rposition(|shape| {
            (0..3).any(|_| {
                let mark = board.mark();
                budget.rng.shuffle(&mut unit);
                unit.sort_by_key(choice);
                let seated = unit.iter().all(|&member| shape.iter().any(|&seat| board.sit_if_free(member, seat)));
                board.undo(if seated { board.mark() } else { mark });
                seated
            })
        });
        found.map(|index| shapes.swap_remove(index));
    }
    board
}
