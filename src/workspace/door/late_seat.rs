//! One more seat in a plan that people are already sitting by.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::error::{Code, Error};
use crate::event::{Broken, Event, Field, Finder, Occupant, Place, Plan, Span, check, overlaps};
use crate::message::{Message, message};
use crate::proposal::leavers::around_leavers;
use crate::proposal::occupancy::Surroundings;
use crate::proposal::papers;
use crate::proposal::remainder::Remainder;
use crate::solve::seat_latecomers;
use crate::workspace::log::{Present, journal};
use crate::workspace::state::{Choice, Session, Sitting, Snapshot, Workspace, log_moves, renames};

pub const NO_SEAT_ADVICE: &str = "Note their name and id, and fetch the organiser, who can unblock a seat, add a room, relax a rule or move people. Then try again.";

pub(super) fn breaks_no_rule(snapshot: &Snapshot, plan: &Plan, person: usize) -> Result<bool, Error> {
    let event = snapshot.event();
    let breaches = [check(event, plan), overlaps(event, &plan.seating, &snapshot.others()?)].concat();
    Ok(breaches.iter().all(|breach| breach.rule == Broken::Conflict || !breach.indices.contains(&person)))
}

/// As [`seat`], for one person.
pub(super) fn seat_one(
    snapshot: &Snapshot,
    after: &Snapshot,
    plan: &mut Plan,
    person: usize,
    present: &Present,
) -> Result<Place, Error> {
    seat(snapshot, after, plan, &[person], present)?.remove(0)
}

/// Seats them in turn, and says for each why not, if there is no seat. `after` is the snapshot, or that with another
/// list of latecomers.
fn seat(
    snapshot: &Snapshot,
    after: &Snapshot,
    plan: &mut Plan,
    people: &[usize],
    present: &Present,
) -> Result<Vec<Result<Place, Error>>, Error> {
    let event = after.event();
    // Under its new name, the room would look empty.
    if let Some(rename) = renames::guess(event, &snapshot.room_files(), plan).first() {
        let message =
            format!("{} seems to be called {} now: the organiser must repair the plan first.", rename.from, rename.to);
        return Err(Code::Stale.error(message));
    }
    let is_present = |person: usize| present.contains_key(&event.people[person].id);
    let kept = |&person: &usize| if is_present(person) { plan.paper(person).to_owned() } else { String::new() };
    let papers: Vec<String> = people.iter().map(kept).collect();
    for &person in people {
        plan.seating[person] = None;
    }
    // The search does not see somebody whose seat has been blocked since they sat down.
    let unseen = plan.seating.iter().enumerate().filter_map(|(other, place)| {
        place.filter(|place| is_present(other) && !event.rooms[place.room].is_usable(place.seat))
    });
    let taken: Vec<Place> = snapshot.logged.leavers.iter().copied().chain(unseen).collect();
    let mut smaller = around_leavers(event, &taken, plan.seating.iter().flatten());
    // Whoever the plan has but the roster no longer does may be sitting there all the same.
    let finder = Finder::new(&event.rooms);
    for Place { room, seat } in plan.strangers.iter().filter_map(|entry| finder.place(&entry.room, &entry.seat)) {
        smaller.to_mut().rooms[room].block(seat);
    }
    if let Some(wishing) = after.with_other_meetings(&smaller, people) {
        smaller = Cow::Owned(wishing);
    }
    let others = after.others()?;
    let closures = rooms_of_others(event, &others, &plan.seating);
    let mut places: Vec<Option<Result<Place, Message>>> = vec![None; people.len()];
    // Nobody walks into another sitting's exam while a seat is left elsewhere.
    for closures in [&closures[..], &[]].into_iter().skip(usize::from(closures.is_empty())) {
        let turns: Vec<usize> = (0..people.len()).filter(|&turn| !matches!(places[turn], Some(Ok(_)))).collect();
        let waiting: Vec<usize> = turns.iter().map(|&turn| people[turn]).collect();
        if waiting.is_empty() {
            break;
        }
        let narrowed = Surroundings { others: &others, closures }.narrow_for(&smaller, &waiting, &plan.seating, None);
        for (turn, place) in turns.into_iter().zip(best_seats(&narrowed, plan, &waiting, is_present)) {
            if let Ok(place) = place {
                plan.assign(event, people[turn], Some(place));
                plan.entries[people[turn]].iter_mut().for_each(|entry| entry.paper = Field::new(&papers[turn]));
            }
            places[turn] = Some(place);
        }
    }
    papers::deal(event, plan);
    let held = (!others.is_empty()).then(|| "Seats that other sittings hold at that time are not counted.".into());
    let refusal = |reason: Message| {
        Code::NoSeat.error(Message::lines([reason].into_iter().chain(held.clone()).chain([NO_SEAT_ADVICE.into()])))
    };
    Ok(places.into_iter().flatten().map(|place| place.map_err(refusal)).collect())
}

/// Those that other sittings use and this one does not, each with the time.
fn rooms_of_others(event: &Event, others: &[Occupant], seating: &[Option<Place>]) -> Vec<(usize, Span)> {
    let own = event.count_by_room(seating.iter().flatten());
    let rooms = others.iter().map(|other| (other.place.room, other.hold)).filter(|&(room, _)| own[room] == 0);
    rooms.collect::<BTreeSet<_>>().into_iter().collect()
}

/// For each in turn, or why there is none.
fn best_seats(
    event: &Event,
    plan: &Plan,
    people: &[usize],
    is_present: impl Fn(usize) -> bool,
) -> Vec<Result<Place, Message>> {
    let rest = Remainder::of(event, plan, is_present);
    let event = rest.as_ref().map_or(event, |rest| &rest.event);
    let places = match &rest {
        Some(rest) => {
            let people: Vec<usize> = people.iter().filter_map(|&person| rest.find(person)).collect();
            seat_latecomers(event, &rest.part_of(&plan.seating), &people)
        }
        None => seat_latecomers(event, &plan.seating, people),
    };
    places.into_iter().map(|place| place.map_err(|reason| reason.message(event))).collect()
}

impl Workspace {
    /// What a server does first. It rolls back any change that was killed half way, logs the moves that were made by
    /// hand, and seats those who are in `late.csv` but not yet in the plan. It returns what there is to say of those.
    pub fn catch_up(&self) -> Vec<Message> {
        let (store, mut done) = (self.folder.store, Vec::new());
        self.folder.log_paths().for_each(|log| journal::recover(store, &log));
        let has_latecomers = self.folder.late_paths().any(|path| store.exists(&path));
        if !has_latecomers && !self.folder.log_paths().any(|path| store.exists(&path)) {
            return done;
        }
        let sittings = match self.schedule(Choice::All, None) {
            Ok(schedule) => schedule.sittings,
            Err(error) => return vec![error.into()],
        };
        for Sitting { workspace, snapshot, .. } in sittings {
            let Ok(snapshot) = snapshot else { continue };
            // In a folder that cannot be written, the plan can still be looked at.
            let _ = workspace.log_edits(&snapshot);
            if !snapshot.unplanned().is_empty() {
                done.extend(workspace.seat_unplanned().unwrap_or_else(|error| vec![error.into()]));
            }
        }
        done
    }

    fn seat_unplanned(&self) -> Result<Vec<Message>, Error> {
        let _lock = self.lock_seats_now()?;
        self.session().change(Session::current_files, |snapshot, log| {
            *snapshot = snapshot.clone().forget_others();
            let (event, mut plan, people) = (snapshot.event(), snapshot.seated()?.clone(), snapshot.unplanned());
            let places = match seat(snapshot, snapshot, &mut plan, &people, &log.present) {
                Ok(places) => places,
                Err(error) => return Ok(vec![error.into()]),
            };
            let notice = |(place, &person): (Result<Place, Error>, &usize)| match place {
                Ok(place) => {
                    message!(
                        "{} was in late.csv with no seat, and now has {}",
                        event.people[person].called(),
                        event.describe(place)
                    )
                }
                Err(reason) => reason.into(),
            };
            let done = places.into_iter().zip(&people).map(notice).collect();
            if plan.seating != snapshot.seated()?.seating {
                *snapshot = snapshot.save_plan(&self.folder, Arc::new(plan))?;
                log_moves(snapshot, log)?;
            }
            Ok(done)
        })
    }
}

impl Snapshot {
    fn unplanned(&self) -> Vec<usize> {
        let Ok(plan) = self.require_seats().and_then(|()| self.seated()) else { return Vec::new() };
        (self.loaded.first_late..plan.entries.len())
            .filter(|&person| plan.entries[person].is_none() && self.event().people[person].conflict().is_none())
            .collect()
    }
}
