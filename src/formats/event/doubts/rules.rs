//! Rules that would hold, but not do what their author meant.

use std::cell::LazyCell;
use std::collections::BTreeSet;

use crate::error::{Answer, Error};
use crate::event::{Aim, Event, Grouping, Only, POWER, Rule};
use crate::formats::remarks::Remarks;
use crate::message::{Key, Message, RoomName, Tag, message};
use crate::text::{exact_list, list, quoted, suggestion};

/// Of one kind.
const MOST: usize = 50;

pub(super) fn of_rules(event: &Event) -> Remarks {
    let (known, mut remarks) = (LazyCell::new(|| event.seat_tags()), Remarks::default());
    // A tag that no seat has does nothing, unless it is a slip for one that they have.
    let mut unused = |tag: &str, role: Message, always_asks: bool| {
        if known.contains(tag) {
            return;
        }
        let hint = Some(suggestion(tag, known.iter().copied())).filter(|hint| hint.ends_with('?'));
        let found = message!("{} is {}, but no seat has that tag", Tag(tag), role);
        if always_asks || hint.is_some() {
            let question = message!("{}: {}", found, hint.unwrap_or("which seats are meant? Tag them".to_owned()));
            remarks
                .ask([Error::new(question)
                    .asking([Answer::stating("There is no such seat", format!("no seat is {tag}"))])]);
        } else {
            remarks.warnings.push(found);
        }
    };
    let avoided: BTreeSet<&String> = event.people.iter().flat_map(|person| &person.requests().avoids).collect();
    avoided.into_iter().take(MOST).for_each(|tag| unused(tag, "to be avoided".into(), true));
    event.reserved_tags().for_each(|tag| unused(tag, "reserved".into(), false));
    for rule in &event.rules {
        if let Rule::Spare(spare) = rule {
            spare
                .iter()
                .flat_map(|spare| &spare.need)
                .for_each(|tag| unused(tag, message!("under {}", Key::Spare), false));
        }
    }
    remarks.ask(empty_columns(event));
    for rule in &event.rules {
        match rule {
            Rule::Only(only) => remarks.ask(unknown_values(event, only)),
            Rule::Sockets(Some(_)) if !known.contains(POWER) => {
                remarks.warnings.push(message!("{} is set, but no seat has {}", Key::Sockets, Tag(POWER)));
            }
            Rule::Sockets(Some(_)) => remarks.ask(idle_sockets(event)),
            Rule::Aim(Aim::Far, groups) => remarks.warnings.extend(far_teammates(event, groups)),
            _ => {}
        }
    }
    remarks.ask((0..event.rooms.len()).filter_map(|room| open_private_room(event, room)));
    remarks
}

fn empty_columns(event: &Event) -> impl Iterator<Item = Error> {
    let columns: BTreeSet<usize> = event.groupings().into_iter().map(|groups| groups.column).collect();
    let empty =
        columns.into_iter().filter(|&column| event.people.iter().all(|person| person.fields[column].is_empty()));
    empty.map(|column| &event.columns[column]).map(|name| {
        let question =
            format!("a rule goes by the column {}, but that is empty for everyone: is it the right one?", quoted(name));
        Error::new(question).asking([Answer::stating("It is", format!("{name} is empty"))])
    })
}

/// A room that looks set aside for a need, but that anybody may get.
fn open_private_room(event: &Event, room: usize) -> Option<Error> {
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
        let question = message!(
            "who may sit in {}? It is private and tagged {}, and its people are on no door list",
            RoomName(&venue.name),
            Tag(tag)
        );
        Error::new(question).asking([
            Answer::new(format!("Only those who need {tag}"), Key::Reserve.add(tag.as_str())),
            Answer::stating("Anybody", format!("anybody may sit in {}", venue.name)),
        ])
    })
}

fn unknown_values(event: &Event, only: &Only) -> impl Iterator<Item = Error> {
    only.values.iter().filter(|value| only.groups.find(value).is_none()).map(|value| {
        let (room, column) = (&event.rooms[only.room].name, &event.columns[only.groups.column]);
        let advice = suggestion(value, only.groups.values.iter().map(String::as_str));
        let question =
            message!("{} is only for the {column} {}, which nobody has; {advice}", RoomName(room), quoted(value));
        Error::new(question).asking([Answer::stating("It is right", format!("nobody has the {column} {value}"))])
    })
}

fn idle_sockets(event: &Event) -> Option<Error> {
    if !event.people.iter().any(|person| event.needs_power(person)) {
        let question =
            message!("who needs {}? {} is set, but the roster says that nobody does", Tag(POWER), Key::Sockets);
        return Some(Error::new(question).asking([
            Answer::new("Everybody", Key::CommonNeeds.add(POWER)),
            Answer::stating("Nobody so far", "nobody needs power"),
        ]));
    }
    let has_no_outlet = event.rooms.iter().filter(|venue| {
        let is_powered = |seat: usize| venue.tags_of(seat).any(|tag| tag == POWER);
        venue.usable().any(|seat| is_powered(seat) && venue.room.outlets().of_seat[seat].is_none())
    });
    let rooms: Vec<&String> = has_no_outlet.map(|venue| &venue.name).collect();
    let question = message!(
        "in {}, some seats are tagged {} with no outlet near them, so {} sets no limit there: has each a socket? If not, draw the outlets",
        list(&rooms, 5),
        Tag(POWER),
        Key::Sockets
    );
    let answer = Answer::stating("Each has one", format!("a socket at each powered seat of {}", exact_list(&rooms)));
    (!rooms.is_empty()).then(|| Error::new(question).asking([answer]))
}

fn far_teammates(event: &Event, far: &Grouping) -> Option<Message> {
    let teams = event.teams()?;
    let has_two_alike = |team: &Vec<usize>| team.array_windows().any(|&[a, b]| far.same(a, b));
    teams.members().iter().any(has_two_alike).then(|| {
        message!(
            "teammates sit together and have the same {}, so {} can gain nothing: list each team as one row",
            &event.columns[far.column],
            Key::Far
        )
    })
}
