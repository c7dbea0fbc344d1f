//! Rules that would hold, but not do what their author meant.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use crate::event::{Aim, Event, Grouping, Only, POWER, Rule};
use crate::message::{Key, Message, RoomName, Tag, message};
use crate::text::{list, quoted, suggestion};

pub(super) fn of_rules(event: &Event) -> Vec<Message> {
    let (known, mut warnings) = (LazyCell::new(|| event.seat_tags()), Vec::new());
    let hint = |tag: &str| Some(suggestion(tag, known.iter().copied())).filter(|hint| hint.ends_with('?'));
    let unused = |tag: &str, role: Message| {
        let hint = || hint(tag).map(|hint| format!("; {hint}")).unwrap_or_default();
        (!known.contains(tag)).then(|| message!("{} is {}, but no seat has that tag{}", Tag(tag), role, hint()))
    };
    let avoided: BTreeSet<&String> = event.people.iter().flat_map(|person| &person.requests().avoids).collect();
    warnings.extend(avoided.into_iter().filter_map(|tag| unused(tag, "to be avoided".into())).take(10));
    let is_empty = |groups: &&Grouping| event.people.iter().all(|person| person.fields[groups.column].is_empty());
    warnings.extend(event.groupings().into_iter().filter(is_empty).map(|groups| {
        message!("a rule goes by the column {}, but that is empty for everyone", quoted(&event.columns[groups.column]))
    }));
    for rule in &event.rules {
        match rule {
            Rule::Reserve(tag) => warnings.extend(unused(tag, "reserved".into())),
            Rule::Spare(spare) => {
                warnings.extend(
                    spare.iter().filter_map(|spare| unused(spare.need.as_ref()?, message!("under {}", Key::Spare))),
                );
            }
            Rule::Only(only) => warnings.extend(unknown_values(event, only)),
            Rule::Sockets(Some(_)) => warnings.extend(idle_sockets(event)),
            Rule::Aim(Aim::Far, groups) => warnings.extend(far_teammates(event, groups)),
            _ => {}
        }
    }
    warnings.extend((0..event.rooms.len()).filter_map(|room| open_private_room(event, room)).take(10));
    warnings
}

/// A room that looks set aside for a need, but that anybody may get.
fn open_private_room(event: &Event, room: usize) -> Option<Message> {
    let venue = Some(&event.rooms[room]).filter(|venue| venue.private)?;
    let is_limited = event.rules.iter().any(|rule| matches!(rule, Rule::Only(only) if only.room == room));
    if is_limited || event.reserved_tags().any(|reserved| venue.tags.iter().any(|tag| tag == reserved)) {
        return None;
    }
    let is_for_some = |tag: &&String| {
        let needing = event.people.iter().filter(|person| person.requests().needs.contains(tag)).count();
        (1..event.people.len()).contains(&needing)
    };
    venue.tags.iter().find(is_for_some).map(|tag| {
        message!("{0} is private and tagged {1}, but people with no such need may be seated there; to keep them out, add {1} to {2}", RoomName(&venue.name), Tag(tag), Key::Reserve.in_full())
    })
}

fn unknown_values(event: &Event, only: &Only) -> impl Iterator<Item = Message> {
    only.values.iter().filter(|value| only.groups.find(value).is_none()).map(|value| {
        let (room, column) = (&event.rooms[only.room].name, &event.columns[only.groups.column]);
        let advice = suggestion(value, only.groups.values.iter().map(String::as_str));
        message!("{} is only for the {column} {}, which nobody has; {advice}", RoomName(room), quoted(value))
    })
}

fn idle_sockets(event: &Event) -> Option<Message> {
    if !event.people.iter().any(|person| event.needs_power(person)) {
        let cure = Key::CommonNeeds.set([POWER]);
        return Some(message!("{} is set, but nobody needs {}: if all do, {}", Key::Sockets, Tag(POWER), cure));
    }
    let has_no_outlet = event.rooms.iter().filter(|venue| {
        let is_powered = |seat: usize| venue.tags_of(seat).any(|tag| tag == POWER);
        venue.usable().any(|seat| is_powered(seat) && venue.room.outlets().of_seat[seat].is_none())
    });
    let rooms = list(has_no_outlet.map(|venue| &venue.name), 5);
    (!rooms.is_empty()).then(|| {
        message!(
            "in {rooms}, some seats are tagged {} with no outlet near them, so {} sets no limit there",
            Tag(POWER),
            Key::Sockets
        )
    })
}

fn far_teammates(event: &Event, far: &Grouping) -> Option<Message> {
    let teams = event.rules.iter().find(|rule| matches!(rule, Rule::Together(_)))?.grouping()?;
    let has_two_alike = |team: &Vec<usize>| team.array_windows().any(|&[a, b]| far.same(a, b));
    teams.members().iter().any(has_two_alike).then(|| {
        message!(
            "teammates sit together and have the same {}, so {} can gain nothing: list each team as one row",
            &event.columns[far.column],
            Key::Far
        )
    })
}
