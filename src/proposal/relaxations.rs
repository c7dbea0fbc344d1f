//! The ways in which the settings could ask for less, each as steps from the mildest to the most drastic.

use std::cmp::Reverse;

use serde_json::{Value as Json, json};

use crate::event::{Event, POWER};
use crate::formats::settings::{Change, Spec};
use crate::message::{Key, Message, Owner, Tag, Within, message};
use crate::room::{Near, Pattern};
use crate::text::{count, key, list, number, quoted};

/// A key is changed in each of this many rooms that have it, the largest, and then in all of them at once.
const FEW_ROOMS: usize = 4;

#[derive(Clone)]
pub struct Step {
    /// An order without its capital or full stop.
    pub says: Message,
    pub changes: Vec<Change>,
}

pub type Relaxation = Vec<Step>;

fn step(says: Message, change: Change) -> Step {
    Step { says, changes: vec![change] }
}

/// Those that organisers mind least come first. No two change the same key, unless one is for all rooms.
/// With `is_private`, people lack a private room, so no public one is opened to them.
pub fn of_rules(spec: &Spec, event: &Event, sittings: &[&str], is_private: bool) -> Vec<Relaxation> {
    let (rules, mut all) = (&spec.rules, Vec::new());
    let may_open = |room: usize| !is_private || event.rooms[room].private;
    all.extend(of_rooms(event, |room| {
        let own = &spec.rooms[room].sittings.0;
        let lacking: Vec<&str> =
            sittings.iter().copied().filter(|&name| own.iter().all(|open| key(open) != key(name))).collect();
        let says = message!("add {} to {}", list(lacking.iter().map(|name| quoted(name)), 6), Key::Sittings);
        let names: Vec<&str> = own.iter().map(String::as_str).chain(lacking).collect();
        (!own.is_empty() && names.len() > own.len() && may_open(room))
            .then(|| (Key::Sittings, vec![(says, json!(names))]))
    }));
    all.push(shorter_changeovers(spec.time.changeover.as_mins()));
    let reopen = || (Key::Closed, vec![(message!("remove {}", Key::Closed), Json::Null)]);
    all.extend(of_rooms(event, |room| (!event.rooms[room].closures.is_empty() && may_open(room)).then(reopen)));
    all.extend(of_rooms(event, |room| limit(spec.rooms[room].max?, event.rooms[room].usable().count())));
    all.extend(of_rooms(event, |room| {
        Some((Key::RoomSpacing, spacing("the spacing", spec.rooms[room].spacing?.0?, &json!("none"))))
    }));
    if let Some(near) = spec.rules.spacing.0.filter(|_| spec.rooms.iter().any(|room| room.spacing.is_none())) {
        let step = |(says, value)| step(says, Change::new(Key::Spacing, value));
        let has_own = spec.rooms.iter().any(|room| room.spacing.is_some());
        let whose = if has_own { "the spacing of the rooms that have none of their own" } else { "the spacing" };
        all.push(spacing(whose, near, &Json::Null).into_iter().map(step).collect());
    }
    for (key, columns) in [(Key::Apart, &rules.apart), (Key::Rivals, &rules.rivals)] {
        let may_prefer = |column| key == Key::Apart && !rules.prefer_apart.contains_key(column);
        all.extend(columns.iter().map(|(column, near)| of_pairs(key, column, near.0, may_prefer(column))));
    }
    all.extend(spec.rules.sockets.map(|sockets| {
        let more =
            |sockets| step(message!("give each outlet {sockets} sockets"), Change::new(Key::Sockets, json!(sockets)));
        [sockets.0 + 1, sockets.0 + 2, 2 * sockets.0 + 2, 4 * sockets.0 + 4].map(more).into()
    }));
    let only = |room: usize| {
        (!spec.rooms[room].only.is_empty() && may_open(room))
            .then(|| (Key::Only, vec![(message!("remove {} from the settings", Key::Only), Json::Null)]))
    };
    all.extend(of_rooms(event, only));
    let unblock = || (Key::Block, vec![(message!("free the seats under {}", Key::Block), Json::Null)]);
    all.extend(of_rooms(event, |room| (!spec.rooms[room].block.0.is_empty()).then(unblock)));
    let others = [
        (Key::Reserve, !rules.reserve.0.is_empty()),
        (Key::CommonNeeds, !rules.needs.0.is_empty()),
        (Key::Together, rules.together.is_some()),
        (Key::Pairs, rules.pairs.is_some()),
    ];
    for (key, _) in others.into_iter().filter(|&(_, is_set)| is_set) {
        all.push(vec![step(message!("remove {}", key.in_full()), Change::new(key, Json::Null))]);
    }
    // Somebody who was freed from a private room would be on the door lists.
    let pinned_to = || event.people.iter().filter_map(|person| person.requests().room);
    if pinned_to().next().is_some() && pinned_to().all(|room| !event.rooms[room].private) {
        let without =
            |keys: &[Key], says| Step { says, changes: keys.iter().map(|&key| Change::new(key, Json::Null)).collect() };
        let of_seats =
            event.people.iter().any(|person| person.requests().seat.is_some() || person.requests().table.is_some());
        let of_seats = of_seats
            .then(|| without(&[Key::Seat], message!("remove {}, which frees the pinned seats", Key::Seat.in_full())));
        let of_both = without(
            &[Key::Seat, Key::Room],
            message!("remove {} and {}, which frees all pins", Key::Room, Key::Seat.in_full()),
        );
        all.push(of_seats.into_iter().chain([of_both]).collect());
    }
    all
}

pub fn back_to_back() -> Step {
    let says = message!(
        "let whoever has two exams at once sit one after the other, in one seat: {}",
        Key::Conflicts.set("back-to-back")
    );
    step(says, Change::new(Key::Conflicts, json!("back-to-back")))
}

fn shorter_changeovers(minutes: i64) -> Relaxation {
    let shorter =
        [30, 20, 15, 10, 5, 0].into_iter().filter(|&shorter| shorter < minutes).map(|shorter| format!("{shorter} min"));
    shorter
        .map(|length| {
            step(message!("shorten the {} to {length}", Key::Changeover), Change::new(Key::Changeover, json!(length)))
        })
        .collect()
}

/// A room's key, and its steps in words and as values.
type RoomKey = (Key, Vec<(Message, Json)>);

/// For each room that has the key, and for all of those.
fn of_rooms(event: &Event, key_of: impl Fn(usize) -> Option<RoomKey>) -> Vec<Relaxation> {
    let rooms: Vec<(usize, RoomKey)> = (0..event.rooms.len()).filter_map(|room| Some((room, key_of(room)?))).collect();
    let steps = |(room, (key, steps)): &(usize, RoomKey)| -> Relaxation {
        let name = &event.rooms[*room].name;
        let step = |(says, value): &(Message, Json)| {
            step(
                message!("{} for {name}", says).of(&Owner::Room(*room)),
                Change { room: *room, ..Change::new(*key, value.clone()) },
            )
        };
        steps.iter().map(step).collect()
    };
    let mut largest: Vec<&(usize, RoomKey)> = rooms.iter().collect();
    largest.sort_by_key(|(room, _)| Reverse(event.rooms[*room].room.seats().len()));
    let mut all: Vec<Relaxation> = largest.into_iter().take(FEW_ROOMS).map(steps).collect();
    if let [(_, (_, first)), _, ..] = &rooms[..] {
        let names = match rooms.len() {
            ..=FEW_ROOMS => list(rooms.iter().map(|(room, _)| &event.rooms[*room].name), FEW_ROOMS),
            many => format!("all {} rooms that have their own", number(many)),
        };
        let in_all = |(says, value): &(Message, Json)| {
            let change = |(room, (key, steps)): &(usize, RoomKey)| {
                let is_step = steps.iter().any(|(_, own)| own == value);
                is_step.then(|| Change { room: *room, ..Change::new(*key, value.clone()) })
            };
            Some(Step {
                says: message!("{} for {names}", says).of(&Owner::Room(rooms[0].0)),
                changes: rooms.iter().map(change).collect::<Option<_>>()?,
            })
        };
        all.push(first.iter().filter_map(in_all).collect());
    }
    all
}

fn limit(most: usize, seats: usize) -> Option<RoomKey> {
    let doubling = std::iter::successors(Some(1), |more| Some(2 * more)).map(|more| most + more);
    let raised = doubling
        .take_while(|&most| most < seats)
        .map(|most| (message!("raise {} to {}", Key::Max, number(most)), json!(most)));
    (most < seats).then(|| (Key::Max, raised.chain([(message!("remove {}", Key::Max), Json::Null)]).collect()))
}

fn spacing(whose: &str, near: Near, none: &Json) -> Vec<(Message, Json)> {
    let narrowed =
        narrower(near).into_iter().map(|near| (message!("change {whose} to {}", Within(&near)), json!(near)));
    narrowed.chain([(message!("drop {whose}"), none.clone())]).collect()
}

fn of_pairs(key: Key, column: &str, near: Near, may_prefer: bool) -> Relaxation {
    let change = |key, value| Change { column: Some(column.to_owned()), ..Change::new(key, value) };
    let narrowed = |near| step(message!("change {} for {column} to {}", key, Within(&near)), change(key, json!(near)));
    let mut last = step(message!("remove {} for {column}", key), change(key, Json::Null));
    if may_prefer {
        last.says = message!("move {column} from {} to {}", key, Key::PreferApart);
        last.changes.push(change(Key::PreferApart, json!(near.to_string())));
    }
    narrower(near).into_iter().map(narrowed).chain([last]).collect()
}

/// As the settings have them, the widest first.
fn narrower(near: Near) -> Vec<String> {
    match near {
        Near::Pattern(own) => {
            Pattern::ALL.into_iter().rev().filter(|&other| other < own).map(|other| other.name().to_owned()).collect()
        }
        Near::Table => vec![Pattern::Beside.name().to_owned()],
        Near::Distance(length) => {
            let mut tenths =
                [0.9, 0.8, 0.66, 0.5, 0.33].map(|part| (length.metres() * part * 10.0).floor() as u32).to_vec();
            tenths.dedup();
            tenths
                .into_iter()
                .filter(|&tenths| tenths > 0)
                .map(|tenths| format!("{} m", f64::from(tenths) / 10.0))
                .collect()
        }
    }
}

/// A room that is lacking.
pub struct WantedRoom<'a> {
    pub tags: Vec<&'a str>,
    pub seats: usize,
    pub is_private: bool,
    /// The room whose `only` it is to have.
    pub kept_like: Option<usize>,
}

/// More rooms, each a full grid with at least the seats that are wanted. Other sittings do not get them.
pub fn more_rooms(spec: &Spec, event: &Event, wanted: &[WantedRoom], sittings: &[&str]) -> Relaxation {
    let rooms = &spec.rooms;
    let is_free = |name: &String| event.rooms.iter().all(|venue| !venue.name.eq_ignore_ascii_case(name));
    let names = (rooms.len() + 1..=2 * rooms.len() + wanted.len()).map(|place| format!("Room {place}")).filter(is_free);
    let with_rooms = |tenths: usize| {
        let new = wanted
            .iter()
            .zip(names.clone())
            .map(|(room, name)| grid(event, &name, room, (room.seats * tenths).div_ceil(10), sittings));
        let (says, mut new): (Vec<Message>, Vec<Json>) = new.unzip();
        for (room, like) in new.iter_mut().zip(wanted).filter_map(|(room, own)| Some((room, own.kept_like?))) {
            room["only"] = rooms[like].only.iter().map(|(column, values)| (column.as_str(), json!(values.0))).collect();
        }
        step(Message::join(says, ", and "), Change::new(Key::Rooms, new.into()))
    };
    [10, 13, 17, 25, 40, 90].map(with_rooms).into()
}

fn grid(event: &Event, name: &str, wanted: &WantedRoom, seats: usize, sittings: &[&str]) -> (Message, Json) {
    const SCALE: [&str; 2] = ["0.9 m", "0.6 m"];
    let (rows, tags) = (seats.max(1).isqrt(), &wanted.tags);
    let mut room = json!({ "name": name, "size": [rows, seats.div_ceil(rows)] });
    let kind = if wanted.is_private { "private room" } else { "room" };
    let mut says = message!("add a {kind} with {} of {}", count(rows, "row"), count(seats.div_ceil(rows), "seat"));
    if wanted.is_private {
        room["private"] = json!(true);
    }
    if !event.distances().is_empty() {
        room["scale"] = json!(SCALE);
        says = message!("{}, with {} from row to row and {} from seat to seat", says, SCALE[0], SCALE[1]);
    }
    if !tags.is_empty() {
        room["tags"] = json!(tags);
        says = message!("{}, tagged {}", says, Message::list(tags.iter().copied().map(Tag), 8));
    }
    if tags.contains(&POWER) {
        says = message!("{}, with a socket for everyone", says);
    }
    if !sittings.is_empty() {
        room["sittings"] = json!(sittings);
        says = message!("{}, for {} only", says, list(sittings, 6));
    }
    (says, room)
}
