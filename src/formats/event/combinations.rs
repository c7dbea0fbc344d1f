//! Aims that cannot go together, or with a kind of room.

use crate::error::Error;
use crate::event::{Aim, Event, Fill, Level, Rule};
use crate::formats::settings::Settings;
use crate::message::{Key, Message, RoomName, message};
use crate::text::number;

/// The search keeps a count for each pair of people, and the audit lists each meeting.
const MAX_PEOPLE_IN_ROUNDS: usize = 5000;
const MAX_MEETINGS: usize = 5_000_000;

/// Returns notes on the keys that do nothing.
pub(super) fn check(event: &Event, settings: &Settings) -> Result<Vec<Message>, Error> {
    with_order(event, settings)?;
    with_undrawn_rooms(event, settings)?;
    within_limits(event, settings)?;
    let rules = &settings.spec.rules;
    let is_replaced = rules.order.is_some() && rules.fill.is_some();
    Ok(Vec::from_iter(is_replaced.then(|| message!("{} takes the place of {}", Key::Order, Key::Fill))))
}

fn with_order(event: &Event, settings: &Settings) -> Result<(), Error> {
    let Some(order) = event.order() else { return Ok(()) };
    let group = order.groups.as_ref().map(|groups| groups.column);
    let reason = |rule: &Rule| match rule {
        Rule::Unlike(_) | Rule::Rounds(_) => Some("gives people other seats each time".to_owned()),
        Rule::Aim(Aim::Far, groups) | Rule::Mix(groups, _) if Some(groups.column) != group => {
            Some(format!("would upset it, unless {} is the order's group", event.columns[groups.column]))
        }
        _ => None,
    };
    let Some((rule, reason)) = event.rules.iter().find_map(|rule| Some((rule, reason(rule)?))) else { return Ok(()) };
    let by = &event.columns[order.by];
    Err(settings.error(
        "order",
        message!("{} seats people by {by}, and {} {reason}: remove one", Key::Order, rule.name(&event.columns)),
    ))
}

fn with_undrawn_rooms(event: &Event, settings: &Settings) -> Result<(), Error> {
    let Some(room) = event.rooms.iter().position(|venue| venue.room.is_undrawn()) else { return Ok(()) };
    let mut of_tables = event
        .rules
        .iter()
        .filter(|rule| matches!(rule, Rule::Aim(Aim::SameTable, _) | Rule::Mix(_, Level::Table) | Rule::Rounds(_)));
    let of_fill = || matches!(event.fill, Fill::Even { .. }).then(|| message!("an even {}", Key::Fill.word()));
    let Some(name) = of_tables.next().map(|rule| rule.name(&event.columns)).or_else(of_fill) else { return Ok(()) };
    let message = message!(
        "{} is known only by its number of seats, but {} must know who sits with whom: give it {}, {} or a drawing",
        RoomName(&event.rooms[room].name),
        name,
        Key::Tables,
        Key::Benches
    );
    Err(settings.room_error(room, message))
}

fn within_limits(event: &Event, settings: &Settings) -> Result<(), Error> {
    let Some((rounds, meet)) = settings.spec.rules.rounds.zip(event.meet()) else { return Ok(()) };
    let most_met =
        |room: &crate::room::Room| (0..room.seats().len()).map(|seat| room.near(seat, meet.within(room)).count()).max();
    let meetings = || {
        rounds * event.people.len() * event.rooms.iter().filter_map(|venue| most_met(&venue.room)).max().unwrap_or(0)
            / 2
    };
    let limit = match event.people.len() {
        people if people > MAX_PEOPLE_IN_ROUNDS => format!("{} people", number(MAX_PEOPLE_IN_ROUNDS)),
        _ if meetings() > MAX_MEETINGS => format!("{} meetings in all", number(MAX_MEETINGS)),
        _ => return Ok(()),
    };
    Err(settings.error("rounds", message!("the event is past the limit for {} of {limit}", Key::Rounds)))
}
