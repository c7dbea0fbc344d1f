//! `spare`: room for latecomers. As a rule, they are seated as more people.

use std::cmp::Reverse;

use super::{Arrival, Board, Budget, Criterion, Draft, Incumbent, Penalty, Planner};
use crate::event::{Aim, Effect, Event, PairRule, Pairs, Rule, Spare};
use crate::message::{Message, Tag, message};
use crate::solve::compile::{Latecomer, Variant, compile};
use crate::solve::model::{Id, IdVec, Model, PersonId, RoomId, SeatId};
use crate::solve::proof;
use crate::solve::search::spare_seats::{reach, seats_for, spare_seats, total, worth};
use crate::solve::tuning::aims as tuning;
use crate::text::{list, number};

pub struct SpareSeats;

impl Criterion for SpareSeats {
    fn measure(&self, board: &Board) -> i64 {
        let wanted = board.model.spare.iter().map(|spare| spare.people).enumerate();
        worth(board.model, wanted) - total(board.model, &spare_seats(board))
    }

    fn least(&self, event: &Event, board: &Board) -> i64 {
        let (model, most) = (board.model, not_ruled_out(event, board.model, &Variant::default()));
        worth(model, model.spare.iter().zip(most).map(|(spare, most)| spare.people - most).enumerate())
    }

    fn penalty<'a>(&self, late: Arrival<'a>) -> Option<Penalty<'a>> {
        Some(loss(late, &late.spare.anew))
    }

    /// The latecomers get the furthest seats that suit them, which spares the walk; failing that, any.
    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        if incumbent.score[Aim::Spare] == 0 {
            return;
        }
        let model = incumbent.board.model;
        let most = not_ruled_out(incumbent.event, model, &incumbent.variant);
        let unseated =
            compile(incumbent.event, None, &Variant { shuns_unchecked: Some(true), ..incumbent.variant.clone() });
        let furthest = latecomers_on(&Board::with_pins(&unseated));
        let mut make_room = |counts: &[usize], incumbent: &mut Incumbent| {
            let (mut on_furthest, mut left) = (furthest.clone(), counts.to_vec());
            on_furthest.retain(|late| left[late.kind].checked_sub(1).map(|rest| left[late.kind] = rest).is_some());
            for latecomers in [on_furthest, latecomers(counts)] {
                if worth(model, latecomers.iter().map(|late| (late.kind, 1)))
                    > total(model, &spare_seats(incumbent.board))
                    && let Some(draft) =
                        incumbent.replan(Aim::Clashes, &Variant { latecomers, ..incumbent.variant.clone() }, budget)
                {
                    incumbent.take_draft_if(draft, |new, old| new < old);
                }
            }
            fitting(incumbent.board)
        };
        // All at once, and failing that a bisection for each kind in turn.
        let (mut fit, mut counts) = (make_room(&most, incumbent), vec![0; most.len()]);
        for kind in by_worth(model) {
            let mut at_most = most[kind];
            for turn in 0..tuning::SPARE_TRIES {
                if fit[kind] < at_most {
                    counts[kind] = if turn == 0 { at_most } else { (fit[kind] + 1).midpoint(at_most) };
                    if counts != most {
                        fit = make_room(&counts, incumbent);
                    }
                    at_most = if fit[kind] < counts[kind] { counts[kind] - 1 } else { at_most };
                }
            }
            counts[kind] = fit[kind];
        }
    }

    fn replan<'a>(&self, planner: Planner<'a, '_>, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        let (draft, incumbent) = (planner.plan(variant, budget)?, planner.incumbent);
        if self.measure(&draft.board) <= incumbent.score[Aim::Spare] {
            return Some(draft);
        }
        planner.plan(&Variant { latecomers: latecomers(&fitting(incumbent.board)), ..variant.clone() }, budget)
    }
}

/// The kinds, from that of the most worth.
fn by_worth(model: &Model) -> Vec<usize> {
    let mut kinds = (0..model.spare.len()).collect::<Vec<_>>();
    kinds.sort_by_key(|&kind| Reverse(model.spare[kind].worth));
    kinds
}

/// How many of each kind there is room for.
fn fitting(board: &Board) -> Vec<usize> {
    spare_seats(board).iter().map(Vec::len).collect()
}

/// So many latecomers of each kind, with no seats chosen.
fn latecomers(counts: &[usize]) -> Vec<Latecomer> {
    counts.iter().enumerate().flat_map(|(kind, &count)| vec![Latecomer { kind, seat: None }; count]).collect()
}

/// The latecomers for whom a board has room, on those seats.
pub fn latecomers_on(board: &Board) -> Vec<Latecomer> {
    let on = |kind, seat: SeatId| Latecomer { kind, seat: Some(board.model.seats[seat].place) };
    spare_seats(board)
        .into_iter()
        .enumerate()
        .flat_map(|(kind, seats)| seats.into_iter().map(move |seat| on(kind, seat)))
        .collect()
}

/// The most latecomers of each kind in turn that no proof rules out, those of the most worth first.
fn not_ruled_out(event: &Event, model: &Model, variant: &Variant) -> Vec<usize> {
    let spare = &model.spare;
    let may_fit = |counts: &[usize]| {
        let variant = Variant { latecomers: latecomers(counts), ..variant.clone() };
        proof::impossibility(&compile(event, None, &variant)).is_empty()
    };
    let mut counts: Vec<usize> = spare.iter().map(|spare| spare.class.seats.len().min(spare.people)).collect();
    if !may_fit(&counts) {
        let wanted = std::mem::replace(&mut counts, vec![0; spare.len()]);
        for kind in by_worth(model) {
            let with = |&count: &usize| may_fit(&[&counts[..kind], &[count], &counts[kind + 1..]].concat());
            counts[kind] = (1..=wanted[kind]).collect::<Vec<_>>().partition_point(with);
        }
    }
    counts
}

/// The seats that the door holds for each kind of latecomer.
pub struct Held {
    /// For as many as are still to come of those whom `spare` names.
    promised: Vec<Vec<SeatId>>,
    /// For all of them anew, as a summary made now would promise.
    anew: Vec<Vec<SeatId>>,
}

impl Held {
    pub fn new(event: &Event, board: &Board) -> Self {
        let (model, anew) = (board.model, spare_seats(board));
        let mut to_come: Vec<usize> = model.spare.iter().map(|spare| spare.people).collect();
        let arrived = board.seated().filter(|&(person, _)| event.people[person.index()].is_late);
        let kinds: Vec<usize> = arrived.filter_map(|(person, _)| model.class(person).spare_kind).collect();
        for &kind in &kinds {
            to_come[kind] = to_come[kind].saturating_sub(1);
        }
        Self { promised: if kinds.is_empty() { anew.clone() } else { seats_for(board, to_come) }, anew }
    }

    /// Whether other seats are to be held once the person has this one.
    pub fn is_outdated_by(&self, board: &Board, person: PersonId, seat: SeatId) -> bool {
        let room = |seat: SeatId| board.model.seats[seat].room();
        let all = self.anew.iter().enumerate().flat_map(|(kind, seats)| seats.iter().map(move |&seat| (kind, seat)));
        self.promised.iter().any(|seats| !seats.is_empty())
            || lost(board, person, seat, &all.filter(|&(_, other)| room(other) == room(seat)).collect::<Vec<_>>()) > 0
    }
}

/// What each seat would take from those who have been promised room, and are still to come.
pub fn broken_promises(late: Arrival) -> Penalty {
    loss(late, &late.spare.promised)
}

fn loss<'a>(Arrival { board, person, .. }: Arrival<'a>, held: &[Vec<SeatId>]) -> Penalty<'a> {
    let held = held_for_others(board, person, held.to_vec());
    Box::new(move |seat| lost(board, person, seat, &held[board.model.seats[seat].room()]))
}

/// Each room's spare seats with their kinds, less the one that was kept for somebody like this person.
fn held_for_others(board: &Board, person: PersonId, mut held: Vec<Vec<SeatId>>) -> IdVec<RoomId, Vec<(usize, SeatId)>> {
    let model = board.model;
    if let Some(kind) = model.class(person).spare_kind
        && let Some(place) = held[kind].iter().rposition(|&seat| board.fits(person, seat))
    {
        held[kind].remove(place);
    }
    let mut by_room = IdVec::like(&model.rooms, Vec::new());
    for (kind, seats) in held.into_iter().enumerate() {
        for seat in seats {
            by_room[model.seats[seat].room()].push((kind, seat));
        }
    }
    by_room
}

/// The worth of those of its room's spare seats that would be lost.
fn lost(board: &Board, person: PersonId, seat: SeatId, held: &[(usize, SeatId)]) -> i64 {
    let (model, class) = (board.model, board.model.class(person));
    let is_too_close = |other: SeatId| other == seat || model.near(seat, reach(model, seat)).any(|near| near == other);
    let outlet = |class, seat| model.outlet(class, seat).map(|(outlet, _)| outlet);
    let plugged_in =
        held.iter().filter(|&&(kind, other)| outlet(&model.spare[kind].class, other) == outlet(class, seat));
    let worth = |&(kind, _): &(usize, SeatId)| model.spare[kind].worth;
    let of_room =
        held.iter().map(worth).min().filter(|_| board.places_left(seat).is_some_and(|left| left <= held.len()));
    let takes_last_socket = board.sockets_left(class, seat).is_some_and(|left| left <= plugged_in.clone().count());
    let of_outlet = plugged_in.map(worth).min().filter(|_| takes_last_socket);
    let of_seats = held.iter().filter(|&&(_, other)| is_too_close(other)).map(worth).sum();
    of_room.into_iter().chain(of_outlet).fold(of_seats, i64::max)
}

pub fn sentence(event: &Event, wanted: &[Spare], fit: &[usize]) -> Option<Message> {
    let part = |(wanted, &fit): (&Spare, &usize)| {
        let of = if fit < wanted.people { format!(" of {}", number(wanted.people)) } else { String::new() };
        let need = wanted.need.as_ref().map_or("no need".into(), |need| message!("the need {}", Tag(need)));
        message!("{}{of} with {}", number(fit), need)
    };
    let parts = Message::list(wanted.iter().zip(fit).filter(|(wanted, _)| wanted.people > 0).map(part), 10);
    let narrowing = event.rules.iter().filter_map(|rule| match rule {
        Rule::Together(groups) | Rule::Pair(PairRule { who: Pairs::Same(groups), effect: Effect::Forbid, .. }) => {
            Some(&event.columns[groups.column])
        }
        _ => None,
    });
    let proviso = match list(narrowing.filter(|_| fit.iter().any(|&fit| fit > 0)), 5) {
        columns if columns.is_empty() => columns,
        columns => format!(" One who shares a {columns} with others may not fit."),
    };
    (!parts.is_empty()).then(|| message!("Room for latecomers: {}.{proviso}", parts))
}
