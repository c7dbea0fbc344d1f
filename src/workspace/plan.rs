//! Makes or repairs a plan, checks it, and saves it.

use std::borrow::Cow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::open::Opened;
use super::summary::Summary;
use crate::error::Error;
use crate::event::{Broken, Event, Finder, Place, Plan, Seating, check};
use crate::solve::{self, Options, Solution, Verdict};
use crate::text::count;

/// When each person who is present checked in, by id.
pub type Present = FxHashMap<String, String>;

/// A checked plan that has not been saved.
pub struct Proposal {
    pub plan: Plan,
    pub summary: Summary,
}

/// The event with those who have checked in pinned to their seats, unless the seat is gone.
fn with_present_pinned<'a>(opened: &'a Opened, present: &Present) -> Cow<'a, Event> {
    let mut event = Cow::Borrowed(opened.event());
    for (index, person) in
        opened.event().people.iter().enumerate().filter(|(_, person)| present.contains_key(&person.id))
    {
        let is_there = |place: &Place| opened.event().rooms[place.room].is_usable(place.seat);
        // The roster's own pins are rules, so they come first.
        if let Some(place) = opened
            .place_of(index)
            .filter(is_there)
            .filter(|place| person.seat.is_none() && person.room.is_none_or(|room| room == place.room))
        {
            let person = &mut event.to_mut().people[index];
            (person.room, person.seat) = (Some(place.room), Some(place.seat));
        }
    }
    event
}

/// The old plan's seats. If just one of its rooms is unknown and just one room is unused, that room was renamed.
fn homes(opened: &Opened) -> Seating {
    let (event, mut homes) = (opened.event(), opened.seating().to_vec());
    let finder = Finder::new(&event.rooms);
    let entries = opened
        .plan
        .iter()
        .flat_map(|plan| plan.entries.iter().enumerate())
        .filter_map(|(person, entry)| Some((person, entry.as_ref()?)));
    let lost: Vec<_> = entries.filter(|(_, entry)| entry.has_seat() && finder.room(&entry.room).is_none()).collect();
    let used: FxHashSet<usize> = homes.iter().flatten().map(|place| place.room).collect();
    if let [room] = (0..event.rooms.len()).filter(|room| !used.contains(room)).collect::<Vec<_>>()[..]
        && lost.iter().all(|(_, entry)| entry.room == lost[0].1.room && finder.seat(room, &entry.seat).is_some())
    {
        for (person, entry) in lost {
            homes[person] = finder.seat(room, &entry.seat).map(|seat| Place { room, seat });
        }
    }
    homes
}

/// With `fresh`, the old plan and the check-ins count for nothing.
pub fn propose(opened: &Opened, present: &Present, fresh: bool, options: &Options) -> Result<Proposal, Error> {
    let (event, pinned) =
        (opened.event(), if fresh { Cow::Borrowed(opened.event()) } else { with_present_pinned(opened, present) });
    let mut solution = match &opened.plan {
        Some(plan) if !fresh && check(event, plan).is_empty() => {
            let (seating, lower_bound) = (plan.seating.clone(), solve::least_walk(event, options));
            Solution { verdict: Verdict::Planned, seating, lower_bound, reasons: Vec::new(), cut_short: false }
        }
        _ => solve::solve(&pinned, (!fresh && opened.plan.is_some()).then(|| homes(opened)).as_deref(), options),
    };
    let mut reasons: Vec<String> = solution.reasons.iter().map(|reason| reason.display(&pinned).to_string()).collect();
    if let Cow::Owned(_) = pinned {
        solution.lower_bound = solve::least_walk(event, options);
        if solution.verdict != Verdict::Planned {
            let who = count(present.len(), "person");
            reasons.push(format!(
                "Whoever has checked in ({who}) counts as pinned; undo a check-in to let that person move."
            ));
        }
    }
    let plan = Plan::of(event, solution.seating.clone());
    if let Some(breach) = check(event, &plan).into_iter().find(|breach| breach.rule != Broken::Unseated) {
        return Err(Error::new(format!(
            "the plan found fails its own check and was not saved; please report this: {}",
            breach.message
        )));
    }
    Ok(Proposal { summary: Summary::new(event, opened.plan.as_ref(), &plan, &solution, reasons), plan })
}

impl Proposal {
    /// Whether it can still be saved: no file has changed, and nobody whom it moves has checked in since.
    pub fn is_current(&self, opened: &Opened, present_then: &Present, present_now: &Present) -> bool {
        let has_come = |id: &String| present_now.contains_key(id) && !present_then.contains_key(id);
        opened.is_current() && !self.summary.moved.iter().any(|change| has_come(&change.id))
    }
}
