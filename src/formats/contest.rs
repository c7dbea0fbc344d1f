//! The Contest API's `teams.json`, with where each team sits.

use std::collections::BTreeSet;

use serde_json::{Map, Value, json};

use super::table::{TsvTeam, is_json, is_tsv, tsv_teams};
use crate::event::{Event, Place, Venue};
use crate::message::Message;
use crate::room::{Point, Scale};
use crate::text::{key, list, quoted};

type Team = Map<String, Value>;

/// The teams, and doubts about them. `roster` is the text of the roster's file, unless that is a workbook.
pub fn teams(event: &Event, seating: &[Option<Place>], roster: Option<&str>) -> (Vec<Team>, Vec<Message>) {
    let mut teams: Vec<Team> = roster.map(listed_in).unwrap_or_default();
    // A team that is left out would keep a seat that may be another's by now.
    for team in &mut teams {
        team.remove("location");
    }
    let mut made = rustc_hash::FxHashSet::default();
    let id_of = |team: &Team| team.get("id").map(|id| id.as_str().map_or_else(|| id.to_string(), str::to_owned));
    let known: rustc_hash::FxHashMap<String, usize> =
        teams.iter().filter_map(id_of).map(|id| id.trim().to_owned()).zip(0..).collect();
    let groups = event.teams().filter(|_| teams.is_empty());
    let members = groups
        .map_or_else(|| (0..event.people.len()).map(|person| vec![person]).collect(), crate::event::Grouping::members);
    for members in members.iter().filter(|members| !members.is_empty()) {
        let place = known.get(&*event.people[members[0]].id).copied().unwrap_or_else(|| {
            let name = groups
                .map(|groups| groups.value_of(members[0]))
                .filter(|name| !crate::event::is_placeholder(name) && !name.is_empty());
            teams.push(name.map_or_else(|| of_row(event, members[0]), |name| of_name(name, &mut made)));
            teams.len() - 1
        });
        let places: Vec<Place> = members.iter().filter_map(|&member| seating[member]).collect();
        teams[place].extend(location(event, &places).map(|location| ("location".to_owned(), location)));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    let unfit = list(
        teams
            .iter()
            .filter_map(id_of)
            .filter(|id| !is_identifier(id) || !seen.insert(id.clone()))
            .map(|id| quoted(&id)),
        5,
    );
    let doubt = format!(
        "the Contest API wants each id once, as up to 36 letters, digits, underscores, hyphens and full stops, and may refuse {unfit}"
    );
    let doubts = [(!unfit.is_empty()).then_some(doubt), unmeasured(event, seating), roster.and_then(unaffiliated)];
    (teams, doubts.into_iter().flatten().map(Message::from).collect())
}

/// The teams of a contest system's own file, with all their fields, since DOMjudge's import overwrites every one.
fn listed_in(text: &str) -> Vec<Team> {
    match text {
        _ if is_json(text) => serde_json::from_str(text).unwrap_or_default(),
        _ if is_tsv(text) => tsv_teams(text).flatten().map(|team| of_tsv(&team)).collect(),
        _ => Vec::new(),
    }
}

fn of_tsv(own: &TsvTeam) -> Team {
    let fields = [
        ("icpc_id", own.icpc_id, json!(own.icpc_id)),
        ("organization_id", own.institution_id, json!(own.institution_id)),
        ("group_ids", own.group, json!([own.group])),
    ];
    let given = fields.into_iter().filter(|(_, text, _)| !text.is_empty());
    team(own.id, own.name).into_iter().chain(given.map(|(field, _, value)| (field.to_owned(), value))).collect()
}

fn unaffiliated(roster: &str) -> Option<String> {
    let teams = is_tsv(roster).then(|| tsv_teams(roster).flatten())?;
    let names = list(teams.filter(|team| team.institution_id.is_empty()).map(|team| quoted(team.name)), 5);
    (!names.is_empty()).then(|| {
        format!("the roster's eighth column has no institution id for {names}, so DOMjudge's import would leave them with no institution")
    })
}

fn scale_of(venue: &Venue) -> Option<Scale> {
    venue.room.scale.filter(|_| !venue.room.is_undrawn())
}

fn unmeasured(event: &Event, seating: &[Option<Place>]) -> Option<String> {
    let used: BTreeSet<usize> = seating.iter().flatten().map(|place| place.room).collect();
    let rooms = used.into_iter().map(|room| &event.rooms[room]).filter(|venue| scale_of(venue).is_none());
    let names = list(rooms.map(|venue| &venue.name), 5);
    (!names.is_empty()).then(|| {
        format!(
            "locations in {names} have no x, y and rotation. DOMjudge reads none, but the Contest API's schema requires them: \
             for other systems, draw each room and give it a `scale`"
        )
    })
}

fn is_identifier(id: &str) -> bool {
    (1..=36).contains(&id.len())
        && id.chars().all(|mark| mark.is_ascii_alphanumeric() || "_-.".contains(mark))
        && !id.starts_with(['-', '.'])
        && !id.ends_with('.')
}

fn team(id: &str, name: &str) -> Team {
    [("id", id), ("label", id), ("name", name)]
        .into_iter()
        .map(|(field, text)| (field.to_owned(), json!(text)))
        .collect()
}

/// Its id is made from its name, and is none of those `made` before.
fn of_name(name: &str, made: &mut rustc_hash::FxHashSet<String>) -> Team {
    let plain = crate::text::folded(name).replace(',', "").replace(' ', "-");
    let stem = Some(plain[..plain.floor_char_boundary(30)].trim_matches('-'))
        .filter(|stem| !stem.is_empty())
        .unwrap_or("team");
    let mut ids = std::iter::once(stem.to_owned()).chain((2..u32::MAX).map(|copy| format!("{stem}-{copy}")));
    team(&ids.find(|id| made.insert(id.clone())).unwrap_or_default(), name)
}

fn of_row(event: &Event, person: usize) -> Team {
    let person = &event.people[person];
    let mut team = team(&person.id, person.name_or_id());
    let field = |name: &str| {
        let column = event.columns.iter().position(|column| key(column) == name)?;
        Some(person.fields[column].as_str()).filter(|value| is_identifier(value))
    };
    team.extend(field("organization").map(|id| ("organization_id".to_owned(), json!(id))));
    team.extend(field("group").map(|id| ("group_ids".to_owned(), json!([id]))));
    team
}

/// In the room's own drawing, x runs to the right and y down. The rotation is anticlockwise from x.
fn location(event: &Event, places: &[Place]) -> Option<Value> {
    let venue = &event.rooms[places.first()?.room];
    let mut places = places.to_vec();
    places.sort_unstable();
    let seats: Vec<&str> = places.iter().map(|&place| event.seat(place).label()).collect();
    let mut location = json!({ "description": format!("{} {}", venue.name, seats.join(", ")) });
    if let Some(scale) = scale_of(venue) {
        let (at, facing) =
            (Point::mean(places.iter().map(|place| venue.room.point(place.seat))), venue.room.facing(places[0].seat));
        let rounded = |value: f64| (value * 1e3).round() / 1e3 + 0.0;
        location["x"] = json!(rounded(at.x * scale.across.metres()));
        location["y"] = json!(rounded(at.y * scale.down.metres()));
        location["rotation"] = json!((libm::atan2(-facing.y, facing.x).to_degrees().round() + 360.0) % 360.0);
    }
    Some(location)
}
