//! The ways in which `event.toml` could ask for less, each as steps from the mildest to the most drastic.

use std::cmp::Reverse;

use serde::Serialize;
use serde_json::{Value as Json, json};

use crate::error::Error;
use crate::event::{Event, POWER};
use crate::formats::settings::Settings;
use crate::formats::settings::edit::{Editor, from_json};
use crate::message::{Key, Message, Owner, Tag, Within, message};
use crate::room::{Near, Pattern};
use crate::text::{count, list, number, quoted};

/// A key is changed in each of this many rooms that have it, the largest, and then in all of them at once.
const FEW_ROOMS: usize = 4;

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct KeyChange {
    /// Keys, and places in lists.
    #[cfg_attr(test, ts(type = "(string | number)[]"))]
    path: Json,
    /// Null removes the key.
    #[cfg_attr(test, ts(type = "unknown"))]
    value: Json,
}

#[derive(Clone)]
pub struct Step {
    /// An order without its capital or full stop.
    pub says: Message,
    pub changes: Vec<KeyChange>,
}

pub type Relaxation = Vec<Step>;

fn step(says: Message, path: Json, value: Json) -> Step {
    Step { says, changes: vec![KeyChange { path, value }] }
}

impl KeyChange {
    /// Whether it only adds rooms, or opens them, for the sitting at hand.
    pub fn spares_other_sittings(&self) -> bool {
        self.path == json!(["rooms"]) || (self.path[0] == "rooms" && self.path[2] == "sittings")
    }
}

impl Settings {
    pub fn with_changes(&self, changes: &[KeyChange]) -> Result<Self, Error> {
        let mut editor = Editor::new(self)?;
        for KeyChange { path, value } in changes {
            let text = |key: &Json| key.as_str().map_or_else(|| key.to_string(), str::to_owned);
            let path: Vec<String> = path.as_array().into_iter().flatten().map(text).collect();
            if let [table @ .., key] = &path.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                editor.set(table, key, from_json(value))?;
            }
        }
        editor.finish(self)
    }
}

/// Those that organisers mind least come first. No two change the same key, unless one is for all rooms.
/// With `is_private`, people lack a private room, so no public one is opened to them.
pub fn of_rules(settings: &Settings, event: &Event, sitting: Option<&str>, is_private: bool) -> Vec<Relaxation> {
    let (spec, keys) = (&settings.spec, json!(settings.keys().unwrap_or_default()));
    let (rules, mut all) = (&keys["rules"], Vec::new());
    let may_open = |room: usize| !is_private || event.rooms[room].private;
    let open = |room: usize, sitting: &str| {
        let names: Vec<&str> = spec.rooms[room].sittings.0.iter().map(String::as_str).chain([sitting]).collect();
        ("sittings", vec![(message!("add {} to {}", quoted(sitting), Key::Sittings), json!(names))])
    };
    all.extend(of_rooms(event, |room| {
        sitting.filter(|_| event.rooms[room].is_closed && may_open(room)).map(|sitting| open(room, sitting))
    }));
    all.extend(of_rooms(event, |room| limit(spec.rooms[room].max?, event.rooms[room].usable().count())));
    all.extend(of_rooms(event, |room| Some(("spacing", spacing(spec.rooms[room].spacing?.0?, &json!("none"))))));
    if let Some(near) = spec.rules.spacing.0.filter(|_| spec.rooms.iter().any(|room| room.spacing.is_none())) {
        let step = |(says, value)| step(says, json!(["rules", "spacing"]), value);
        all.push(spacing(near, &Json::Null).into_iter().map(step).collect());
    }
    for key in [Key::Apart, Key::Rivals] {
        let columns = rules[key.name()].as_object().into_iter().flatten();
        all.extend(
            columns.filter_map(|(column, near)| Some(of_pairs(key, column, near.as_str()?.parse().ok()?, rules))),
        );
    }
    let in_rules = |says: Message, key: &str, value| step(says, json!(["rules", key]), value);
    all.extend(spec.rules.sockets.map(|sockets| {
        let more = |sockets| in_rules(message!("give each outlet {sockets} sockets"), "sockets", json!(sockets));
        [sockets.0 + 1, sockets.0 + 2, 2 * sockets.0 + 2, 4 * sockets.0 + 4].map(more).into()
    }));
    let only = |room: usize| {
        (!spec.rooms[room].only.is_empty() && may_open(room))
            .then(|| ("only", vec![(message!("remove the setting {}", Key::Only), Json::Null)]))
    };
    all.extend(of_rooms(event, only));
    let unblock = || ("block", vec![(message!("free the seats under {}", Key::Block), Json::Null)]);
    all.extend(of_rooms(event, |room| (!spec.rooms[room].block.0.is_empty()).then(unblock)));
    for key in [Key::Reserve, Key::CommonNeeds, Key::Together, Key::Pairs]
        .into_iter()
        .filter(|key| !rules[key.name()].is_null())
    {
        all.push(vec![in_rules(message!("remove {}", key.in_full()), key.name(), Json::Null)]);
    }
    // Somebody who was freed from a private room would be on the door lists.
    let pinned_to = || event.people.iter().filter_map(|person| person.requests().room);
    if pinned_to().next().is_some() && pinned_to().all(|room| !event.rooms[room].private) {
        let without = |keys: &[&str], says| Step {
            says,
            changes: keys.iter().map(|key| KeyChange { path: json!(["roster", key]), value: Json::Null }).collect(),
        };
        let of_seats = event.people.iter().any(|person| person.requests().seat.is_some());
        let of_seats = of_seats
            .then(|| without(&["seat"], message!("remove {}, which frees the pinned seats", Key::Seat.in_full())));
        let of_both = without(
            &["seat", "room"],
            message!("remove {} and {}, which frees all pins", Key::Room, Key::Seat.in_full()),
        );
        all.push(of_seats.into_iter().chain([of_both]).collect());
    }
    all
}

/// A room's key, and its steps in words and as values.
type RoomKey = (&'static str, Vec<(Message, Json)>);

/// For each room that has the key, and for all of those.
fn of_rooms(event: &Event, key_of: impl Fn(usize) -> Option<RoomKey>) -> Vec<Relaxation> {
    let rooms: Vec<(usize, RoomKey)> = (0..event.rooms.len()).filter_map(|room| Some((room, key_of(room)?))).collect();
    let steps = |(room, (key, steps)): &(usize, RoomKey)| -> Relaxation {
        let name = &event.rooms[*room].name;
        let step = |(says, value): &(Message, Json)| {
            step(message!("{} for {name}", says).of(&Owner::Room(*room)), json!(["rooms", room, key]), value.clone())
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
                is_step.then(|| KeyChange { path: json!(["rooms", room, key]), value: value.clone() })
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
    (most < seats).then(|| ("max", raised.chain([(message!("remove {}", Key::Max), Json::Null)]).collect()))
}

fn spacing(near: Near, none: &Json) -> Vec<(Message, Json)> {
    let narrowed =
        narrower(near).into_iter().map(|near| (message!("change the spacing to {}", Within(&near)), json!(near)));
    narrowed.chain([("drop the spacing".into(), none.clone())]).collect()
}

fn of_pairs(key: Key, column: &str, near: Near, rules: &Json) -> Relaxation {
    let path = json!(["rules", key.name(), column]);
    let narrowed = |near| step(message!("change {} for {column} to {}", key, Within(&near)), path.clone(), json!(near));
    let mut last = step(message!("remove {} for {column}", key), path.clone(), Json::Null);
    if key == Key::Apart && rules["prefer_apart"][column].is_null() {
        last.says = message!("move {column} from {} to {}", key, Key::PreferApart);
        last.changes.push(KeyChange { path: json!(["rules", "prefer_apart", column]), value: json!(near.to_string()) });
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
pub fn more_rooms(settings: &Settings, event: &Event, wanted: &[WantedRoom], sitting: Option<&str>) -> Relaxation {
    let rooms = json!(settings.keys().unwrap_or_default())["rooms"].as_array().cloned().unwrap_or_default();
    let is_free = |name: &String| event.rooms.iter().all(|venue| !venue.name.eq_ignore_ascii_case(name));
    let names = (rooms.len() + 1..=2 * rooms.len() + wanted.len()).map(|place| format!("Room {place}")).filter(is_free);
    let with_rooms = |tenths: usize| {
        let new = wanted
            .iter()
            .zip(names.clone())
            .map(|(room, name)| grid(event, &name, room, (room.seats * tenths).div_ceil(10), sitting));
        let (says, mut new): (Vec<Message>, Vec<Json>) = new.unzip();
        for (room, like) in new.iter_mut().zip(wanted).filter_map(|(room, own)| Some((room, own.kept_like?))) {
            room["only"] = rooms[like]["only"].clone();
        }
        step(Message::join(says, ", and "), json!(["rooms"]), rooms.iter().cloned().chain(new).collect())
    };
    [10, 13, 17, 25, 40, 90].map(with_rooms).into()
}

fn grid(event: &Event, name: &str, wanted: &WantedRoom, seats: usize, sitting: Option<&str>) -> (Message, Json) {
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
    if let Some(sitting) = sitting {
        room["sittings"] = json!([sitting]);
        says = message!("{}, for {sitting} only", says);
    }
    (says, room)
}
