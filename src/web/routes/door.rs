//! The door desk.

use std::collections::BTreeSet;

use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Body, Shared, answer, aside};
use crate::event::Event;
use crate::formats::delimited::Csv;
use crate::web::assets::content_type;
use crate::web::refusal::Refusal;
use crate::workspace::latecomer::{Admission, Latecomer, admit};
use crate::workspace::open::Opened;
use crate::workspace::plan::Present;

fn row(opened: &Opened, index: usize, present: &Present) -> Value {
    let (person, (room, seat)) = (&opened.event().people[index], opened.event().labels(opened.place_of(index)));
    json!({"id": person.id, "name": person.name, "room": room, "seat": seat, "present": present.contains_key(&person.id)})
}

fn in_seat_order(opened: &Opened) -> Vec<usize> {
    if opened.plan.is_some() {
        Event::in_seat_order(opened.seating())
    } else {
        (0..opened.event().people.len()).collect()
    }
}

fn rows(opened: &Opened, present: &Present) -> Value {
    in_seat_order(opened).into_iter().map(|person| row(opened, person, present)).collect()
}

pub async fn plan(State(app): Shared) -> Answer {
    answer(move || {
        if !app.folder.settings.exists() {
            return Ok(json!([]));
        }
        let mut desk = app.desk();
        let (snapshot, present) = (desk.latest()?, desk.log()?.present.clone());
        drop(desk);
        Ok(rows(&snapshot.opened, &present))
    })
    .await
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Seen {
    version: u64,
    entry: i64,
}

/// What has changed since a desk last asked: everything if the files have, else only the check-ins.
pub async fn news(State(app): Shared, Query(seen): Query<Seen>) -> Answer {
    answer(move || {
        let mut desk = app.desk();
        let (snapshot, trouble) = (desk.latest()?, desk.trouble.is_some());
        let log = desk.log()?;
        let mut news = json!({"version": snapshot.version, "entry": log.last_entry, "trouble": trouble});
        if seen.version == snapshot.version && seen.entry <= log.last_entry {
            let changes = log
                .entries_after(seen.entry)?
                .into_iter()
                .map(|(_, action, id, _)| json!({"id": id, "present": action != "undo"}));
            news["changes"] = changes.collect();
            return Ok(news);
        }
        let present = log.present.clone();
        drop(desk);
        let opened = &snapshot.opened;
        news["event"] =
            json!({"title": opened.event().title, "people": rows(opened, &present), "questions": questions(opened)});
        Ok(news)
    })
    .await
}

/// The columns that matter to a latecomer's seat, each with the values that it is known to take.
fn questions(opened: &Opened) -> Vec<Value> {
    let (event, roles) = (opened.event(), &opened.loaded.roles);
    let question = |column: usize, values: BTreeSet<&str>| json!({"column": event.columns[column], "values": values});
    let groups = event.groupings().into_iter().map(|by| {
        question(by.column, by.values.iter().map(String::as_str).filter(|value| !value.is_empty()).collect())
    });
    let tags =
        || event.rooms.iter().flat_map(|venue| venue.usable().flat_map(move |seat| venue.tags_of(seat))).collect();
    let needs = roles.needs.iter().take(1).map(|&column| question(column, tags()));
    groups.chain(needs).chain(roles.flags.iter().map(|&(_, column)| question(column, ["yes", "no"].into()))).collect()
}

#[derive(Deserialize)]
pub struct Who {
    id: String,
}

async fn record(State(app): Shared, who: Who, present: bool) -> Answer {
    answer(move || {
        let mut desk = app.desk();
        let snapshot = desk.latest()?;
        let (person, opened, log) = (snapshot.find(&who.id)?, &snapshot.opened, desk.log()?);
        log.record(&opened.event().entry(person, opened.place_of(person)), present)?;
        // A repair may have been saved while this waited its turn at the log.
        let snapshot = desk.latest()?;
        Ok(row(&snapshot.opened, snapshot.find(&who.id)?, &desk.log()?.present))
    })
    .await
}

pub async fn check_in(app: Shared, Body(who): Body<Who>) -> Answer {
    record(app, who, true).await
}

pub async fn undo(app: Shared, Body(who): Body<Who>) -> Answer {
    record(app, who, false).await
}

pub async fn latecomer(State(app): Shared, Body(who): Body<Latecomer>) -> Answer {
    answer(move || {
        let mut desk = app.desk();
        let (row, opened) = desk.log()?.exclusively(|log| match admit(&app.folder, &who)? {
            Admission::Refused(reason) => Err(Refusal::conflict(reason)),
            Admission::Seated(opened, person) => {
                log.catch_up()?;
                log.record(&opened.event().entry(person, opened.place_of(person)), true)?;
                Ok((row(&opened, person, &log.present), opened))
            }
        })?;
        desk.adopt(*opened);
        Ok(row)
    })
    .await
}

pub async fn attendance(State(app): Shared) -> Result<impl IntoResponse, Refusal> {
    let csv = aside(move || {
        let mut desk = app.desk();
        let (snapshot, mut present) = (desk.latest()?, desk.log()?.present.clone());
        drop(desk);
        let (mut csv, opened) = (Csv::for_file(), &snapshot.opened);
        csv.row(["room", "seat", "id", "name", "checked_in_at"]);
        for person in in_seat_order(opened) {
            let entry = opened.event().entry(person, opened.place_of(person));
            csv.row([
                &*entry.room,
                &entry.seat,
                &entry.id,
                &entry.name,
                &present.remove(&entry.id).unwrap_or_default(),
            ]);
        }
        // Somebody who came, and has since been taken off the roster, still came.
        for (id, at) in present.iter().collect::<BTreeSet<_>>() {
            let (room, seat) = app.desk().log()?.seat_of(id)?;
            csv.row([&*room, &seat, id, "", at]);
        }
        Ok(csv.into_bytes())
    });
    let headers = [
        (header::CONTENT_TYPE, content_type("csv")),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"attendance.csv\""),
    ];
    Ok((headers, csv.await?))
}
