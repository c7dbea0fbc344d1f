//! Greedy construction of first seatings, most constrained first, on seats that have been chosen beforehand.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::room::Effort;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Class, ClassId, ClassIndex, Groups, IdVec, Model, PersonId, Reach, Room, SeatId, UnitId};
use crate::solve::tuning::greedy as tuning;

/// As many seats as the clearances allow, around the pins.
pub fn densest_seats(model: &Model) -> Vec<SeatId> {
    let seats = independent_seats(model, Effort::Quick);
    let waiting = model.people.ids().filter(|&person| !model.is_fixed(person)).count();
    if seats.len() < waiting { independent_seats(model, Effort::Thorough) } else { seats }
}

fn independent_seats(model: &Model, effort: Effort) -> Vec<SeatId> {
    let wanted = model.classes.iter().flat_map(|class| &class.seats).copied();
    let pinned = Board::with_pins(model);
    let is_free = IdVec::marking(&model.seats, wanted.filter(|&seat| pinned.is_open(seat)));
    let of_room = |room: &Room| -> Vec<SeatId> {
        let free: Vec<SeatId> = room.seats().filter(|&seat| is_free[seat]).collect();
        match free.first().map(|&seat| model.seats[seat].clearance) {
            None | Some(Reach::NOWHERE) => free,
            Some(clearance) => {
                model.capacity(&free, clearance, effort).seats.into_iter().map(|index| free[index]).collect()
            }
        }
    };
    model.rooms.par_iter().flat_map_iter(of_room).collect()
}

/// How many of each group are still to be seated, for each hard constraint that has groups.
struct Remaining<'a>(Vec<(&'a Groups, Reach, Vec<u32>)>);

impl<'a> Remaining<'a> {
    fn on(board: &Board<'a>) -> Self {
        let model = board.model;
        let grouped =
            model.hard.iter().filter_map(|hard| Some((hard.scattered_groups().or(hard.rival_groups())?, hard.reach)));
        let mut remaining = Self(grouped.map(|(groups, reach)| (groups, reach, groups.sizes.clone())).collect());
        board.seated().for_each(|(person, _)| remaining.remove(person));
        remaining
    }

    /// Large groups under wide rules are the hardest to seat later.
    fn urgency(&self, person: PersonId) -> u64 {
        self.0.iter().map(|(groups, reach, left)| u64::from(left[groups.of(person)]) << reach.rings()).sum()
    }

    fn remove(&mut self, person: PersonId) {
        self.0.iter_mut().for_each(|(groups, _, left)| left[groups.of(person)] -= 1);
    }
}

/// Puts single people on the seats, as far as that breaks no rule: greedy colouring, largest colour first.
///
/// Going from neighbour to neighbour, that lays chequerboards and lattices wherever they are called for.
pub fn fill_seats(board: &mut Board, seats: &[SeatId], budget: &mut Budget) {
    let model = board.model;
    let is_waiting = |&person: &PersonId| !model.is_fixed(person) && board.seat_of(person).is_none();
    let movable = |class: &Class| class.people.iter().copied().filter(is_waiting).collect();
    let mut waiting: IdVec<ClassId, Vec<PersonId>> = model.classes.iter().map(movable).collect();
    let by_seat = ClassIndex::new(model, waiting.ids().filter(|&class| !waiting[class].is_empty()));
    let (mut remaining, mut suited) = (Remaining::on(board), FxHashMap::default());
    let sample_size = if model.hard.is_empty() { 1 } else { tuning::PEOPLE_SAMPLE };
    let mut candidates: Vec<(u64, usize)> = Vec::new();
    for seat in neighbour_to_neighbour(board, seats, budget) {
        let at = &model.seats[seat];
        let suited = suited.entry((at.room(), at.tag_set)).or_insert_with(|| {
            let mut classes: Vec<ClassId> = by_seat.allowing(seat).collect();
            classes.sort_by_key(|&class| (model.classes[class].seats.len(), class));
            classes
        });
        for &class in suited.iter() {
            let people = &mut waiting[class];
            let sample = (0..sample_size.min(people.len()))
                .map(|index| if people.len() > tuning::PEOPLE_SAMPLE { budget.below(people.len()) } else { index });
            // The most urgent last. Whether somebody fits costs more to tell, and the first to be asked mostly does.
            candidates.clear();
            candidates.extend(sample.map(|index| (0, index)));
            for (urgency, index) in &mut candidates {
                *urgency = remaining.urgency(people[*index]);
            }
            candidates.sort_by_key(|&(urgency, _)| urgency);
            if let Some(&(_, chosen)) = candidates.iter().rfind(|&&(_, index)| board.fits(people[index], seat)) {
                let person = people.swap_remove(chosen);
                remaining.remove(person);
                board.sit(person, seat);
                break;
            }
        }
    }
}

/// Seats those whom [`fill_seats`] left over, whatever their neighbours. Needs, pins and each room's limit hold.
pub fn seat_despite_conflicts(board: &mut Board, chosen: &[SeatId], budget: &mut Budget) {
    let model = board.model;
    let is_left = |&person: &PersonId| board.seat_of(person).is_none() && !model.is_fixed(person);
    let mut rest: Vec<PersonId> = model.people.ids().filter(is_left).collect();
    rest.sort_by_key(|&person| Reverse(model.choices(person)));
    let mut spare: Vec<SeatId> = chosen.iter().copied().filter(|&seat| board.occupant(seat).is_none()).collect();
    let is_chosen = IdVec::marking(&model.seats, chosen.iter().copied());
    let most_choices = model.classes.iter().map(|class| class.seats.len()).max().unwrap_or(0);
    while let Some(person) = rest.pop() {
        let suitable = &model.class(person).seats;
        let is_free = |seat: SeatId| board.occupant(seat).is_none() && !board.room_is_full(seat);
        let spare_index = spare.iter().rposition(|&seat| model.allows(person, seat) && is_free(seat));
        let of_less_constrained = || {
            let gives_way =
                |seat: SeatId| board.occupant(seat).is_some_and(|other| model.choices(other) > suitable.len());
            let mut seats = suitable.iter().copied().take_while(|_| suitable.len() < most_choices);
            seats.find(|&seat| is_chosen[seat] && gives_way(seat))
        };
        let least_crowded = || {
            let (before, after) = suitable.split_at(budget.below(suitable.len() + 1));
            let empty = after.iter().chain(before).copied().take(tuning::SEAT_SCAN).filter(|&seat| is_free(seat));
            empty.take(tuning::SEAT_SAMPLE).min_by_key(|&seat| board.obstacles(person, seat).len())
        };
        let seat =
            spare_index.map(|index| spare.swap_remove(index)).or_else(of_less_constrained).or_else(least_crowded);
        let Some(seat) = seat else { continue };
        if let Some(other) = board.occupant(seat) {
            board.unseat(other);
            rest.push(other);
        }
        board.sit(person, seat);
    }
}

/// The seats in reading order, except that each follows a neighbour if it can, starting from the pins.
fn neighbour_to_neighbour(board: &Board, seats: &[SeatId], budget: &mut Budget) -> Vec<SeatId> {
    let model = board.model;
    let mut unseen = IdVec::marking(&model.seats, seats.iter().copied());
    let mut rooms: Vec<&Room> = model.rooms.iter().collect();
    budget.shuffle(&mut rooms);
    let (mut order, mut frontier) = (Vec::new(), BinaryHeap::new());
    for room in rooms {
        let pins = room.seats().filter(|&seat| board.occupant(seat).is_some());
        for start in pins.chain(room.seats()) {
            if std::mem::take(&mut unseen[start]) || board.occupant(start).is_some() {
                frontier.push(Reverse(start));
            }
            while let Some(Reverse(seat)) = frontier.pop() {
                order.extend(board.occupant(seat).is_none().then_some(seat));
                let near = model.at_risk(seat).map(|(next, _)| next);
                frontier.extend(near.filter(|&next| std::mem::take(&mut unseen[next])).map(Reverse));
            }
        }
    }
    order
}

/// Puts each unit on a block of its size that suits its members. No rule is broken.
pub fn fill_blocks<'a>(board: &mut Board, blocks: impl Iterator<Item = &'a [SeatId]>, budget: &mut Budget) {
    let model = board.model;
    let mut by_size: FxHashMap<usize, Vec<&[SeatId]>> = FxHashMap::default();
    for block in blocks {
        by_size.entry(block.len()).or_default().push(block);
    }
    let mut units: Vec<UnitId> = model.movable_units().collect();
    budget.shuffle(&mut units);
    units.sort_by_key(|&unit| model.choices(model.most_constrained(unit)));
    for unit in units {
        let blocks = by_size.entry(model.units[unit].len()).or_default();
        if let Some(index) = blocks.iter().rposition(|block| seat_on_block(board, unit, block, budget)) {
            blocks.swap_remove(index);
        }
    }
}

/// Seats a whole unit on a block of its size, with whoever can on their old seat; or else changes nothing.
pub fn seat_on_block(board: &mut Board, unit: UnitId, block: &[SeatId], budget: &mut Budget) -> bool {
    let (model, mark) = (board.model, board.mark());
    let old_seat = |member: PersonId| model.people[member].old_seat.filter(|seat| block.contains(seat));
    let mut members = model.units[unit].clone();
    (0..tuning::MEMBER_ORDERS.min(members.len())).any(|order| {
        // The last order lets needs go before old seats.
        let stays = |member: PersonId| old_seat(member).is_some() && order + 1 < tuning::MEMBER_ORDERS.min(block.len());
        budget.shuffle(&mut members);
        members.sort_by_key(|&member| (!stays(member), model.choices(member), old_seat(member).is_none()));
        let seated = members
            .iter()
            .all(|&member| old_seat(member).iter().chain(block).any(|&seat| board.sit_if_fits(member, seat)));
        if !seated {
            board.undo(mark);
        }
        seated
    })
}
