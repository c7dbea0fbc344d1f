//! Needs and pins that cannot hold, whoever else comes.

use std::collections::BTreeSet;

use super::{demands, names};
use crate::solve::board::Board;
use crate::solve::model::{Class, Model, pattern, reach};
use crate::text::{list, suggestion};

pub(super) fn errors(model: &Model) -> Vec<String> {
    let seatless = model.classes.iter().filter(|class| class.seats.is_empty());
    let mut reasons: Vec<String> = seatless.take(20).map(|class| no_suitable_seat(model, class)).collect();
    let mut board = Board::empty(model);
    for class in model.classes.iter().filter(|class| class.pin.is_some()) {
        for (&person, &seat) in class.people.iter().zip(class.seats.iter().cycle()) {
            let obstacle = board.obstacles(person, seat).next();
            match obstacle {
                Some(other) => reasons.push(pins_conflict(&board, other, person, seat)),
                None => board.sit(person, seat),
            }
        }
    }
    reasons
}

pub fn no_suitable_seat(model: &Model, class: &Class) -> String {
    let (event, who) = (model.event, format!("{} {}", names(model, &class.people), demands(model, class)));
    let venues = || event.rooms.iter().flat_map(|venue| venue.usable().flat_map(move |seat| venue.tags_of(seat)));
    let known: BTreeSet<&str> = venues().collect();
    let mut needs = event.people[class.people[0] as usize].needs.iter().chain(&event.rules.needs);
    match (class.pin, needs.find(|need| !known.contains(need.as_str()))) {
        (Some(pin), _) if model.find(pin).is_none() => {
            format!("{who}, which is broken, blocked or out of reach: change the pin.")
        }
        (_, Some(need)) => {
            let hint = if known.is_empty() { String::new() } else { format!(" ({})", suggestion(need, known)) };
            format!(
                "{who}, but 0 usable seats have the tag `{need}`: tag some seats or a whole room with it, or correct the need{hint}."
            )
        }
        _ if model.seats.is_empty() => "The rooms have 0 usable seats: add a room.".to_owned(),
        _ => {
            let reserved = list(event.rules.reserve.iter().map(|tag| format!("`{tag}`")), 8);
            let reserved =
                if reserved.is_empty() { reserved } else { format!(" and are not reserved for others ({reserved})") };
            format!("{}, but 0 seats suit{reserved}: tag more seats, or change a need or a pin.", who.trim_end())
        }
    }
}

fn pins_conflict(board: &Board, first: u32, second: u32, seat: u32) -> String {
    let (model, event) = (board.model, board.model.event);
    let both = names(model, &[first, second]);
    let (other, here) = (board.seat_of(first).unwrap_or(seat), event.describe(model.seat(seat).place));
    let Some((_, closeness)) = model.near(seat, 4).find(|&(near, _)| near == other) else {
        return format!("{both} are both pinned to {here}, which holds 1: change one of the pins.");
    };
    let rules = [("apart", true, &event.rules.apart), ("rivals", false, &event.rules.rivals)];
    let broken = rules.iter().flat_map(|&(name, same, rules)| {
        let breaks = move |rule: &&crate::event::GroupRule| {
            closeness < reach(Some(rule.pattern)) && rule.by.same(first as usize, second as usize) == same
        };
        rules
            .iter()
            .filter(breaks)
            .map(move |rule| format!("{name} {} `{}`", event.columns[rule.by.column], rule.pattern.name()))
    });
    let spacing = pattern(model.seat(seat).spacing).filter(|_| closeness < model.seat(seat).spacing);
    let broken = list(spacing.map(|spacing| format!("spacing `{}`", spacing.name())).into_iter().chain(broken), 3);
    format!(
        "{both} are pinned to {} and {here}, which breaks {broken}: change one of the pins.",
        event.describe(model.seat(other).place)
    )
}
