//! One round during the search: its board, who meets whom there, and what a move must not harm.

use super::Round;
use super::meetings::{Meetings, cost_of_last, cost_of_next};
use crate::event::{Aim, Meet, Place};
use crate::solve::aims::{Tally, criterion};
use crate::solve::board::{Board, Mark};
use crate::solve::model::{Id, IdVec, Model, PersonId, Reach, Seat, SeatId, Spare};
use crate::solve::search::Move;

pub struct Floor<'a> {
    pub board: Board<'a>,
    /// For each of the round's people.
    pub guests: &'a [usize],
    pub guest_on: IdVec<SeatId, usize>,
    /// The seats whose people meet whoever has this one.
    pub met_from: IdVec<SeatId, Vec<SeatId>>,
    pub is_movable: IdVec<PersonId, bool>,
    /// Those who move only with their team or partner.
    pub has_party: IdVec<PersonId, bool>,
    /// The seats that somebody may go to while they are empty, if they have company there.
    may_fill: IdVec<SeatId, bool>,
    /// The other aims, each after the value that it must not pass.
    kept: Vec<(i64, Tally<'a>)>,
    most_clashes: i64,
}

impl<'a> Floor<'a> {
    pub fn new(model: &'a Model, round: &Round, meet: Meet, guests: &'a [usize], meetings: &mut Meetings) -> Self {
        let board = Board::of(model, &round.seating);
        let met_from = |place: Place| {
            let room = &round.event.rooms[place.room].room;
            room.near(place.seat, meet.within(room)).filter_map(|seat| model.find(Place { seat, ..place })).collect()
        };
        let is_movable = |person: PersonId| {
            let is_host = round.event.pinned_table(&round.event.people[person.index()]).is_some();
            !is_host && !round.stays[person.index()] && board.seat_of(person).is_some()
        };
        let has_party = |person: PersonId| {
            let mut partners = model.required(person).iter().chain(model.wished(person));
            model.team_of(person).is_some() || partners.any(|partner| partner.wants_near)
        };
        let may_fill = |seat: &Seat| {
            let could_lose =
                |spare: &Spare| seat.clearance != Reach::NOWHERE || (spare.has_need && spare.class.allows(seat));
            (round.is_repair || model.even.is_some()) && !model.spare.iter().any(could_lose)
        };
        // For a newcomer, new company counts for more than an even fill.
        let aims = Aim::ALL.into_iter().filter(|&aim| !(round.is_repair && aim == Aim::Even));
        let mut floor = Self {
            guests,
            guest_on: IdVec::like(&model.seats, meetings.nobody()),
            met_from: model.seats.iter().map(|seat| met_from(seat.place)).collect(),
            is_movable: model.people.ids().map(is_movable).collect(),
            has_party: model.people.ids().map(has_party).collect(),
            may_fill: model.seats.iter().map(may_fill).collect(),
            kept: aims.filter_map(|aim| criterion(aim).tally(&board)).map(|tally| (tally.value, tally)).collect(),
            most_clashes: board.score[Aim::Clashes],
            board,
        };
        for (person, seat) in floor.board.seated().collect::<Vec<_>>() {
            floor.count(meetings, person, seat, true);
        }
        floor
    }

    fn count(&mut self, meetings: &mut Meetings, person: PersonId, seat: SeatId, sits: bool) {
        let guest = self.guests[person.index()];
        self.guest_on[seat] = if sits { guest } else { meetings.nobody() };
        self.met_from[seat].iter().for_each(|&other| meetings.change(guest, self.guest_on[other], sits));
    }

    /// Has the meetings follow some moves, or take them back. The board stays as it is.
    pub fn count_moves(&mut self, meetings: &mut Meetings, moves: &[Move], forwards: bool) {
        for sits in [false, true] {
            for &Move { person, from, to } in moves {
                self.count(meetings, person, if sits == forwards { to } else { from }, sits);
            }
        }
    }

    pub fn has_repeat(&self, meetings: &Meetings, person: PersonId, seat: SeatId) -> bool {
        let own = meetings.of(self.guests[person.index()]);
        self.met_from[seat].iter().any(|&other| cost_of_last(own[self.guest_on[other]]) > 0)
    }

    /// What it adds to the cost if the occupants of two seats change places. `is_met_here` marks those met from the first.
    pub fn rise(&self, meetings: &Meetings, here: SeatId, there: SeatId, is_met_here: &IdVec<SeatId, bool>) -> i32 {
        let (first, second) = (meetings.of(self.guest_on[here]), meetings.of(self.guest_on[there]));
        let (mut rise, mut is_any_shared) = (0, false);
        for &seat in &self.met_from[there] {
            if is_met_here[seat] || seat == here {
                is_any_shared = true;
            } else {
                rise += cost_of_next(first[self.guest_on[seat]]) - cost_of_last(second[self.guest_on[seat]]);
            }
        }
        for &seat in &self.met_from[here] {
            if !(is_any_shared && (seat == there || self.met_from[there].contains(&seat))) {
                rise += cost_of_next(second[self.guest_on[seat]]) - cost_of_last(first[self.guest_on[seat]]);
            }
        }
        rise
    }

    pub fn is_open_to_moves(&self, seat: SeatId) -> bool {
        let has_company = || self.met_from[seat].iter().any(|&other| self.board.occupant(other).is_some());
        self.board.occupant(seat).map_or_else(|| self.may_fill[seat] && has_company(), |person| self.is_movable[person])
    }

    /// Makes the moves, unless they break a rule or harm another aim.
    pub fn try_moves(&mut self, meetings: &mut Meetings, moves: &[Move]) -> bool {
        let model = self.board.model;
        if !moves.iter().all(|step| {
            self.is_open_to_moves(step.from) && self.is_open_to_moves(step.to) && model.allows(step.person, step.to)
        }) {
            return false;
        }
        self.kept.iter_mut().for_each(|(_, tally)| Move::tally(moves, tally, true));
        let is_made = self.kept.iter().all(|(most, tally)| tally.value <= *most)
            && Move::make(moves, &mut self.board, self.most_clashes);
        if is_made {
            self.board.commit();
            self.count_moves(meetings, moves, true);
        } else {
            self.board.undo(Mark::LAST_COMMIT);
            self.kept.iter_mut().for_each(|(_, tally)| Move::tally(moves, tally, false));
        }
        is_made
    }
}
