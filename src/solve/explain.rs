//! Who was left without a seat, and which rules kept them out.

use std::collections::BTreeMap;

use super::board::Board;
use super::latecomer::joins_team;
use super::model::pattern;
use crate::text::{count, list, number};

const SHOWN: usize = 10;

/// With `exhausted`, every seating has been tried.
pub fn left_over(board: &Board, exhausted: bool) -> Vec<String> {
    let (event, everyone) = (board.model.event, count(board.model.people.len(), "person"));
    let people: Vec<u32> = (0..event.people.len() as u32).filter(|&person| board.seat_of(person).is_none()).collect();
    let mut reasons = vec![if exhausted {
        format!(
            "Every way to seat the {everyone} was tried, and each breaks a rule: add seats, or relax a rule named below."
        )
    } else {
        format!(
            "The best plan found leaves {} of the {everyone} without a seat, though a full plan may exist.",
            number(people.len())
        )
    }];
    reasons.extend(people.iter().take(SHOWN).map(|&person| kept_out(board, person)));
    if people.len() > SHOWN {
        reasons.push(format!(
            "Also left over: {}.",
            list(people[SHOWN..].iter().map(|&person| event.people[person as usize].called()), 20)
        ));
    }
    reasons
}

/// What stands in the way on each seat that would suit the person.
pub fn kept_out(board: &Board, person: u32) -> String {
    let (model, suitable) = (board.model, &board.model.class(person).seats);
    let who = model.event.people[person as usize].called();
    if suitable.is_empty() {
        return super::proof::no_suitable_seat(model, model.class(person));
    }
    let mut causes = BTreeMap::new();
    for &seat in suitable {
        *causes.entry(cause(board, person, seat)).or_insert(0) += 1;
    }
    let causes = list(causes.iter().map(|(cause, seats)| format!("{} {cause}", number(seats))), 8);
    format!("{who} has no seat. Of the {} that would suit: {causes}.", count(suitable.len(), "seat"))
}

fn cause(board: &Board, person: u32, seat: u32) -> String {
    let (model, event, at) = (board.model, board.model.event, board.model.seat(seat));
    if board.occupant(seat).is_some() {
        return "taken".to_owned();
    }
    if board.is_full(at.place.room) {
        return "in a room that is at its max".to_owned();
    }
    let neighbours = |reach| model.near(seat, reach).filter_map(|(other, _)| board.occupant(other));
    if let Some(spacing) = pattern(at.spacing).filter(|_| neighbours(at.spacing).next().is_some()) {
        return format!("ruled out by spacing `{}`", spacing.name());
    }
    for (name, same, rules) in [("apart", true, &event.rules.apart), ("rivals", false, &event.rules.rivals)] {
        for rule in rules {
            if neighbours(super::model::reach(Some(rule.pattern)))
                .any(|other| rule.by.same(person as usize, other as usize) == same)
            {
                return format!("ruled out by {name} {} `{}`", event.columns[rule.by.column], rule.pattern.name());
            }
        }
    }
    if joins_team(board, person, seat) { "too small a gap for the team" } else { "not next to the team (together)" }
        .to_owned()
}
