//! One more seat in a plan that people are already sitting by.

use std::sync::Arc;

use super::attendance::Present;
use super::renames;
use super::schedule::Choice;
use super::session::{Session, Workspace, log_moves};
use super::snapshot::Snapshot;
use crate::error::{Code, Error};
use crate::event::{Event, Finder, Place, Plan, check};
use crate::proposal::former::around_former;
use crate::proposal::papers;
use crate::solve::seat_latecomer;

pub const NO_SEAT_ADVICE: &str = "Note their name and id, and fetch the organiser, who can unblock a seat, add a room, relax a rule or move people. Then try again.";

/// Whether the person's seat breaks no rule.
pub(super) fn suits(event: &Event, plan: &Plan, person: usize) -> bool {
    check(event, plan).iter().all(|breach| !breach.people.contains(&event.people[person].id))
}

/// `event` is the snapshot's, or that with another list of latecomers.
pub(super) fn with_seat_for(
    snapshot: &Snapshot,
    event: &Event,
    mut plan: Plan,
    person: usize,
    present: &Present,
) -> Result<Plan, Error> {
    // Under its new name, the room would look empty.
    if let Some(rename) = renames::guess(event, &snapshot.room_files(), &plan).first() {
        let message =
            format!("{} seems to be called {} now: the organiser must repair the plan first.", rename.from, rename.to);
        return Err(Code::Stale.error(message));
    }
    let is_present = |person: usize| present.contains_key(&event.people[person].id);
    let paper = if is_present(person) { plan.paper(person).to_owned() } else { String::new() };
    plan.assign(event, person, None);
    // The search does not see somebody whose seat has been blocked since they sat down.
    let unseen = plan.seating.iter().enumerate().filter_map(|(other, place)| {
        place.filter(|place| is_present(other) && !event.rooms[place.room].is_usable(place.seat))
    });
    let taken: Vec<Place> = snapshot.held.former.iter().copied().chain(unseen).collect();
    let mut smaller = around_former(event, &taken, &plan.seating);
    // Whoever the plan has but the roster no longer does may be sitting there all the same.
    let finder = Finder::new(&event.rooms);
    for Place { room, seat } in plan.strangers.iter().filter_map(|entry| finder.place(&entry.room, &entry.seat)) {
        smaller.to_mut().rooms[room].block(seat);
    }
    let place = seat_latecomer(&smaller, &plan.seating, person)
        .map_err(|reason| Code::NoSeat.error(format!("{}\n{NO_SEAT_ADVICE}", reason.display(&smaller))))?;
    plan.assign(event, person, Some(place));
    plan.entries[person].iter_mut().for_each(|entry| entry.paper.clone_from(&paper));
    papers::deal(event, &mut plan);
    Ok(plan)
}

impl Workspace {
    /// Seats those who are in `late.csv` but not yet in the plan, and returns what it did for each.
    pub fn seat_unplanned_latecomers(&self) -> Result<Vec<String>, Error> {
        let mut done = Vec::new();
        if self.folder.late_paths().any(|path| path.exists()) {
            for sitting in self.schedule(Choice::All, None)?.sittings {
                if sitting.snapshot.is_ok_and(|snapshot| !snapshot.unplanned().is_empty()) {
                    done.extend(sitting.workspace.seat_own_unplanned()?);
                }
            }
        }
        Ok(done)
    }

    fn seat_own_unplanned(&self) -> Result<Vec<String>, Error> {
        self.session().change(Session::current_files, |snapshot, log| {
            let (event, mut plan, mut done) = (snapshot.event(), snapshot.seated()?.clone(), Vec::new());
            for person in snapshot.unplanned() {
                done.push(match with_seat_for(snapshot, event, plan.clone(), person, &log.present) {
                    Ok(larger) => {
                        plan = larger;
                        let (who, (room, seat)) = (event.people[person].called(), event.labels(plan.seating[person]));
                        format!("{who} was in late.csv with no seat, and now has {room} {seat}")
                    }
                    Err(reason) => reason.to_string(),
                });
            }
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
        (self.loaded.first_late..plan.entries.len()).filter(|&person| plan.entries[person].is_none()).collect()
    }
}
