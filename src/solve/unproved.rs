//! The aims in which a plan is not known to be the best.

use std::cell::LazyCell;

use super::aims::criterion;
use super::board::Board;
use super::compile::{Variant, compile};
use super::model::{Id, Scope};
use super::search::Capacities;
use crate::event::{Aim, Effect, Event, Figures, Fill, PairRule, Place, Rule, Told};
use crate::message::{Message, message};

/// For a full seating, with its figures and its room for each kind of latecomer. The walk has a bound of its own.
pub fn unproved(event: &Event, seating: &[Option<Place>], figures: &Figures, spare: &[usize]) -> Option<Message> {
    let model = LazyCell::new(|| compile(event, None, &Variant::default()));
    let board = LazyCell::new(|| Board::of(&model, seating));
    let measure = |aim: Aim| criterion(aim).measure(&board);
    let is_open = |aim: Aim| Some(measure(aim)).is_some_and(|own| own > 0 && own > criterion(aim).least(event, &board));
    let is_unproved = |rule: &&Rule| match rule {
        Rule::Named(_) => figures.unmet > 0,
        Rule::Unlike(_) => figures.same_seats + figures.same_neighbours > 0,
        Rule::Pair(PairRule { effect: Effect::Avoid, .. }) => {
            rule.grouping().is_some_and(|groups| figures.clashing.iter().any(|&(column, _)| column == groups.column))
        }
        // The model does not know of the seats that other sittings take.
        Rule::Spare(wanted) => {
            wanted.iter().zip(spare).any(|(own, &fit)| fit < own.people)
                && (measure(Aim::Spare) == 0 || is_open(Aim::Spare))
        }
        // The measure has guesses at the distances in rooms that are not drawn.
        Rule::Aim(Aim::Far, _) => {
            figures.closest.is_some() && (event.told(seating) != Told::Everywhere || is_open(Aim::Far))
        }
        Rule::Aim(aim, _) => !figures.split.is_empty() && is_open(*aim),
        Rule::Mix(groups, _) => figures.uneven_zones.iter().any(|zone| zone.column == groups.column),
        Rule::Order(_) => figures.out_of_order > 0,
        _ => false,
    };
    let of_rooms = figures.in_last_resorts > 0 && is_open(Aim::Unchecked);
    let of_fill = match event.fill {
        Fill::FewestRooms => is_open(Aim::FewestRooms).then_some("the number of rooms"),
        Fill::Even { .. } => is_open(Aim::Even).then_some("even tables"),
        Fill::Spread => Some("the spread"),
        Fill::InOrder => leaves_room_earlier(&board).then_some("filling the rooms in order"),
        Fill::Near | Fill::Along(_) => None,
    };
    let of_rules = event.rules.iter().filter(is_unproved).map(|rule| match rule {
        Rule::Named(_) => "the wishes".into(),
        _ => rule.name(&event.columns),
    });
    let all = of_rooms
        .then(|| "filling the drawn rooms first".into())
        .into_iter()
        .chain(of_rules)
        .chain(of_fill.map(Into::into));
    let aims = Message::list(all, 10);
    (!aims.is_empty()).then(|| message!("This plan is not proved to be the best for {}.", aims))
}

/// Whether counting leaves somebody room in an earlier room than theirs.
fn leaves_room_earlier(board: &Board) -> bool {
    let (model, capacities) = (board.model, Capacities::new(board.model, Scope::Room));
    let mut left: Vec<i64> = capacities.of_zone.iter().map(|&people| people as i64).collect();
    board.seated().for_each(|(_, seat)| left[model.zone(seat, Scope::Room)] -= 1);
    let first_with_room: Vec<_> =
        capacities.of_class.iter().map(|rooms| rooms.iter().find(|own| left[own.0] > 0)).collect();
    board.seated().any(|(person, seat)| {
        first_with_room[model.people[person].class.index()].is_some_and(|own| own.0 < model.zone(seat, Scope::Room))
    })
}
