//! The plan: looked at, changed by hand, and made or repaired.

use std::time::{Duration, Instant};

use axum::extract::State;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Body, Shared, answer, rooms};
use crate::event::{Finder, check, clashes};
use crate::solve::Options;
use crate::web::refusal::Refusal;
use crate::web::state::{Pending, lock, serial};
use crate::workspace::adjust::adjust;
use crate::workspace::{plan, print};

pub async fn read(State(app): Shared) -> Answer {
    answer(move || {
        let mut desk = app.desk();
        let (snapshot, present) = (desk.current()?, desk.log()?.present.clone());
        drop(desk);
        let (opened, event) = (&snapshot.opened, snapshot.opened.event());
        let people = event.people.iter().enumerate().map(|(index, person)| {
            let (room, seat) = event.labels(opened.place_of(index));
            let present = present.contains_key(&person.id);
            json!({"id": person.id, "name": person.name, "room": room, "seat": seat, "present": present, "needs": person.needs, "fields": person.fields})
        });
        let audit = opened.plan.as_ref().map(|plan| {
            json!({"broken": check(event, plan), "clashes": clashes(event, &plan.seating), "fingerprint": print::fingerprint(event, &plan.seating)})
        });
        Ok(json!({
            "version": snapshot.version,
            "columns": event.columns,
            "ruled": event.groupings().iter().map(|grouping| grouping.column).collect::<Vec<_>>(),
            "rooms": event.rooms.iter().map(rooms::layout).collect::<Vec<_>>(),
            "people": people.collect::<Vec<_>>(),
            "audit": audit,
        }))
    })
    .await
}

#[derive(Deserialize)]
pub struct Move {
    id: String,
    /// Both empty for no seat.
    room: String,
    seat: String,
    /// The id of whoever the page shows on that seat.
    occupant: Option<String>,
    /// Only say what would be wrong.
    #[serde(default)]
    dry_run: bool,
    /// Save it whatever is wrong, as when a move is undone.
    #[serde(default)]
    force: bool,
}

pub async fn move_person(State(app): Shared, Body(request): Body<Move>) -> Answer {
    answer(move || {
        let mut desk = app.desk();
        let (snapshot, present) = (desk.current()?, desk.log()?.present.clone());
        let (event, person) = (snapshot.opened.event(), snapshot.find(&request.id)?);
        let old = snapshot.opened.plan.as_ref().ok_or_else(|| Refusal::conflict("There is no plan yet."))?;
        let to = Finder::new(&event.rooms).place(&request.room, &request.seat);
        if to.is_none() && !request.seat.is_empty() {
            return Err(Refusal::not_found(format!("There is no seat {} {}.", request.room, request.seat)));
        }
        let stale = || Refusal::conflict("The plan was changed elsewhere, so this was not saved.");
        if request.dry_run {
            drop(desk);
            return Ok(json!({"objections": adjust(event, old, &present, person, to).objections}));
        }
        let adjustment = adjust(event, old, &present, person, to);
        if adjustment.displaced.map(|other| &event.people[other].id) != request.occupant.as_ref() {
            return Err(stale());
        }
        if !adjustment.objections.is_empty() && !request.force {
            return Err(Refusal::conflict(adjustment.objections.join("\n")));
        }
        let mut opened = snapshot.opened.clone();
        desk.log()?
            .exclusively(|_| if opened.is_current() { Ok(opened.save_plan(adjustment.plan)?) } else { Err(stale()) })?;
        desk.adopt(opened);
        Ok(json!({"objections": adjustment.objections}))
    })
    .await
}

#[derive(Deserialize)]
pub struct Wish {
    #[serde(default)]
    fresh: bool,
    #[serde(default)]
    seed: u64,
    effort: Option<u32>,
}

/// Searches without holding the desk, and saves nothing.
pub async fn propose(State(app): Shared, Body(wish): Body<Wish>) -> Answer {
    /// Nobody waits longer than this at a page.
    const PATIENCE: Duration = Duration::from_mins(2);
    answer(move || {
        let mut desk = app.desk();
        let (snapshot, present) = (desk.current()?, desk.log()?.present.clone());
        drop(desk);
        let end = Instant::now() + PATIENCE;
        let options = &Options { seed: wish.seed, effort: wish.effort.unwrap_or(1).clamp(1, 1000), should_stop: std::sync::Arc::new(move || Instant::now() >= end) };
        let (opened, number) = (snapshot.opened.clone(), serial());
        let proposal = plan::propose(&opened, &present, wish.fresh, options)?;
        let names = |changes: &[crate::workspace::summary::Change]| changes.iter().map(ToString::to_string).collect::<Value>();
        let summary = &proposal.summary;
        let lines = json!({"moved": names(&summary.moved), "joined": names(&summary.joined), "left": names(&summary.left), "unseated": names(&summary.unseated)});
        let reply = json!({"number": number, "summary": summary, "lines": lines, "present": present.len()});
        *lock(&app.pending) = Some(Pending { number, proposal, opened, present });
        Ok(reply)
    })
    .await
}

#[derive(Deserialize)]
pub struct Acceptance {
    number: u64,
}

pub async fn accept(State(app): Shared, Body(acceptance): Body<Acceptance>) -> Answer {
    answer(move || {
        let stale =
            || Refusal::conflict("The event has changed since this plan was made, so it was not saved. Make it again.");
        let Pending { proposal, mut opened, present, .. } =
            lock(&app.pending).take_if(|pending| pending.number == acceptance.number).ok_or_else(stale)?;
        let mut desk = app.desk();
        desk.log()?.exclusively(|log| {
            log.catch_up()?;
            if proposal.is_current(&opened, &present, &log.present) {
                Ok(opened.save_plan(proposal.plan)?)
            } else {
                Err(stale())
            }
        })?;
        Ok(json!({"version": desk.adopt(opened).version}))
    })
    .await
}
