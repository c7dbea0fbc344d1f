//! Needs and pins that cannot hold, whoever else comes.

use crate::solve::board::Board;
use crate::solve::model::{Model, PersonId, SeatId};
use crate::solve::reason::{PairObstacle, Reason};

pub fn contradictions(model: &Model) -> Vec<Reason> {
    let seatless = model.classes.iter().filter(|class| class.seats.is_empty());
    let mut reasons: Vec<Reason> = seatless.map(|class| Reason::NoSuitableSeat(class.people.clone())).collect();
    let mut board = Board::empty(model);
    for (class, seat) in model.classes.iter().filter_map(|class| Some((class, class.pinned_seat()?))) {
        for &person in &class.people {
            match board.obstacles(person, seat).first() {
                Some(&other) => reasons.push(conflict(&board, other, person, seat)),
                None => board.sit(person, seat),
            }
        }
    }
    reasons
}

/// Why the second cannot have their seat, now that the first has theirs.
fn conflict(board: &Board, first: PersonId, second: PersonId, seat: SeatId) -> Reason {
    let (model, people) = (board.model, [first, second]);
    if board.occupant(seat) != Some(first)
        && board.unmet(model.required(second), seat).any(|partner| partner.person == first)
    {
        return Reason::PairsCannotHold { people: people.into(), obstacle: PairObstacle::NoTwoSeats };
    }
    match model.at_risk(seat).find(|&(other, _)| board.occupant(other) == Some(first)) {
        Some((other, closeness)) => Reason::PinsBreakRules {
            people,
            places: [other, seat].map(|seat| model.seats[seat].place),
            rules: model.broken_by(second, first, seat, closeness).collect(),
        },
        None => Reason::SamePin { people, place: model.seats[seat].place },
    }
}
