//! Makes or repairs a plan and checks it; and, as a separate step, saves it.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use serde::Serialize;

use super::attendance::Present;
use super::cures::cures;
use super::held::around_former;
use super::schedule::{Schedule, Sitting};
use super::session::Workspace;
use super::snapshot::Snapshot;
use super::store;
use super::summary::Summary;
use super::{papers, renames, same_seat};
use crate::error::{Code, Error};
use crate::event::{Broken, Entry, Event, Place, Plan, Seating, check};
pub use crate::solve::Verdict;
use crate::solve::{self, Options, Solution};
use crate::text::count;

pub struct Search {
    /// The old plan and the check-ins count for nothing.
    pub fresh: bool,
    /// A plan that leaves people out is wanted, so unknown needs do not stop it.
    pub partial: bool,
    pub seed: u64,
    pub effort: u32,
    pub deadline: Option<Instant>,
}

impl Search {
    fn options(&self) -> Options {
        let deadline = self.deadline;
        let should_stop = Arc::new(move || deadline.is_some_and(|deadline| Instant::now() >= deadline));
        Options { seed: self.seed, effort: self.effort, should_stop }
    }
}

/// A checked plan that has not been saved.
pub struct Proposal {
    pub summary: Summary,
    plan: Arc<Plan>,
    /// What it was made from.
    pub snapshot: Snapshot,
    pub present: Present,
}

impl Workspace {
    /// It holds no lock while it searches.
    pub fn propose(&self, snapshot: &Snapshot, search: &Search) -> Result<Proposal, Error> {
        self.propose_with(snapshot, search, self.usual_seats(snapshot, search.fresh).as_ref())
    }

    fn propose_with(&self, snapshot: &Snapshot, search: &Search, usual: Option<&Seating>) -> Result<Proposal, Error> {
        store::spare_inputs(
            &self.folder.plan,
            self.inputs(
                snapshot,
                self.folder.plan != self.folder.of_sitting(crate::formats::source::Files::sitting(&self.folder)).plan,
            ),
        )?;
        if let Some(unknown) = snapshot.unknown_needs().filter(|_| !search.partial) {
            return Err(unknown.clone());
        }
        self.session().log_edits(snapshot)?;
        let present = self.session().present(snapshot)?;
        let (event, options) = (snapshot.event(), search.options());
        let before = if search.fresh { snapshot.plan() } else { snapshot.seated() }.ok();
        let renamed = before.map_or(Vec::new(), |old| renames::guess(event, &snapshot.room_files(), old));
        let before = before.map(|old| {
            if renamed.is_empty() { Cow::Borrowed(old) } else { Cow::Owned(renames::apply(event, old, &renamed)) }
        });
        let old = before.as_deref().filter(|_| !search.fresh);
        let is_present = |person: &crate::event::Person| present.contains_key(&person.id);
        let staying: Seating = old
            .iter()
            .flat_map(|old| old.seating.iter().zip(&event.people))
            .map(|(place, person)| place.filter(|_| is_present(person)))
            .collect();
        let (solution, reasons) =
            solve_around(&around_former(event, &snapshot.held.former, &staying), old, &present, usual, &options);
        let mut plan = Plan::of(event, solution.seating.clone());
        if let Some(old) = old {
            plan.inherit(old);
        }
        papers::deal(event, &mut plan);
        if let Some(breach) = check(event, &plan).into_iter().find(|breach| breach.rule != Broken::Unseated) {
            let what = "the plan found fails its own check and was not saved; please report this";
            return Err(Code::Internal.error(format!("{what}: {}", breach.message)));
        }
        let mut summary = Summary::new(event, before.as_deref(), &plan, &solution, reasons);
        summary.changed |= !renamed.is_empty() || snapshot.held.plan.is_some();
        summary.aims.sentences.extend(
            snapshot
                .held
                .breaches
                .iter()
                .filter(|_| !search.fresh)
                .map(|breach| format!("Mended: {}.", breach.message)),
        );
        summary.renamed = renamed;
        summary.aims.sentences.extend(usual.and_then(|usual| same_seat::displaced(event, usual, &plan.seating)));
        if solution.verdict != Verdict::Planned {
            let verdict = |changed: &Event| {
                let changed = &*around_former(changed, &snapshot.held.former, &staying);
                let pinned = old.map_or(Cow::Borrowed(changed), |old| with_present_pinned(changed, old, &present));
                solve::trial(&pinned, old.map(|old| &old.seating[..]), &options)
            };
            summary.cures = cures((&snapshot.reading.settings, &self.folder), event, &solution.seating, &verdict);
        }
        Ok(Proposal { summary, plan: Arc::new(plan), snapshot: snapshot.clone(), present })
    }

    /// The files that are read, and never rewritten.
    pub(super) fn inputs(&self, snapshot: &Snapshot, is_named: bool) -> impl Iterator<Item = std::path::PathBuf> {
        let settings = &snapshot.reading.settings;
        let named = settings.people_files().chain(settings.room_files()).map(|file| self.folder.path(file));
        let folders =
            snapshot.reading.period.sittings.iter().map(|sitting| self.folder.of_sitting(Some(&sitting.name)));
        // Only a path that the user has named can be another sitting's.
        let others = folders.filter(move |other| is_named && other.log_path() != self.folder.log_path());
        let of_others = others.flat_map(|other| [other.late_path(), other.log_path(), other.plan]);
        named.chain([self.folder.settings.clone(), self.folder.late_path()]).chain(of_others)
    }

    /// Saves it, unless a file has changed or somebody whom it moves has checked in since.
    pub fn commit(&self, proposal: &Proposal) -> Result<Snapshot, Error> {
        let moves_no_newcomer = |present: &Present| {
            let has_come = |id: &String| present.contains_key(id) && !proposal.present.contains_key(id);
            !proposal.summary.moved.iter().any(|change| has_come(&change.id))
        };
        self.session()
            .save_plan(&proposal.snapshot, Arc::clone(&proposal.plan), moves_no_newcomer)?
            .ok_or_else(Proposal::stale)
    }
}

impl Schedule {
    /// A proposal for each sitting, made on all threads.
    pub fn propose(&self, search: &Search) -> Vec<Result<Proposal, Error>> {
        if !self.is_whole {
            return self
                .sittings
                .iter()
                .map(|sitting| sitting.workspace.propose(&sitting.snapshot.clone()?, search))
                .collect();
        }
        self.propose_for(|_| true, search).into_iter().map(|(_, proposal)| proposal).collect()
    }

    pub(super) fn propose_for(
        &self,
        is_wanted: impl Fn(&Sitting) -> bool + Sync,
        search: &Search,
    ) -> Vec<(&Sitting, Result<Proposal, Error>)> {
        let propose = |sitting: &Sitting, usual: Option<Seating>| {
            sitting.workspace.propose_with(&sitting.snapshot.clone()?, search, usual.as_ref())
        };
        let sittings = self.sittings.par_iter().zip(self.usual_seats()).with_max_len(1);
        sittings
            .filter(|(sitting, _)| is_wanted(sitting))
            .map(|(sitting, usual)| (sitting, propose(sitting, usual)))
            .collect()
    }
}

/// Somebody's seat in a proposal.
#[derive(Serialize)]
pub struct Assignment<'a> {
    id: &'a str,
    room: &'a str,
    seat: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    paper: &'a str,
}

impl Proposal {
    /// Everyone who has a seat, in the roster's order.
    pub fn seats(&self) -> Vec<Assignment<'_>> {
        let seated = self.plan.entries.iter().flatten().filter(|entry| entry.has_seat());
        seated.map(|Entry { id, room, seat, paper, .. }| Assignment { id, room, seat, paper }).collect()
    }

    pub fn stale() -> Error {
        Code::Stale.error("The event has changed since this plan was made, so it was not saved. Make it again.")
    }
}

/// A seating that leaves those who are present where they are, and its reasons in words.
fn solve_around(
    event: &Event,
    old: Option<&Plan>,
    present: &Present,
    usual: Option<&Seating>,
    options: &Options,
) -> (Solution, Vec<String>) {
    if let Some(old) = old.filter(|old| check(event, old).iter().all(|breach| breach.rule == Broken::Paper)) {
        let (seating, lower_bound) = (old.seating.clone(), solve::least_walk(event, options));
        let (verdict, reasons) = (Verdict::Planned, Vec::new());
        return (Solution { verdict, seating, lower_bound, moves_at_least: 0, reasons, cut_short: false }, Vec::new());
    }
    let pinned = old.map_or(Cow::Borrowed(event), |old| with_present_pinned(event, old, present));
    let before = old.map(|old| &old.seating[..]);
    if let Some(usual) = usual.filter(|usual| usual.iter().any(Option::is_some)) {
        let solution = solve::solve(&with_pins(&pinned, |person| usual[person]), before, options);
        if solution.verdict == Verdict::Planned {
            return (Solution { lower_bound: solve::least_walk(event, options), ..solution }, Vec::new());
        }
    }
    // Without an old plan, the usual seats serve as one, so that as few people as can be lose theirs.
    let mut solution = solve::solve(&pinned, before.or(usual.map(Vec::as_slice)), options);
    if old.is_none() {
        solution.moves_at_least = 0;
    }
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
    (solution, reasons)
}

/// The event with those who have checked in pinned to their seats, unless the seat is gone.
fn with_present_pinned<'a>(event: &'a Event, plan: &Plan, present: &Present) -> Cow<'a, Event> {
    with_pins(event, |person| plan.seating[person].filter(|_| present.contains_key(&event.people[person].id)))
}

fn with_pins(event: &Event, place_of: impl Fn(usize) -> Option<Place>) -> Cow<'_, Event> {
    let mut pinned = Cow::Borrowed(event);
    for (index, person) in event.people.iter().enumerate() {
        // The roster's own pins are rules, so they come first.
        if let Some(place) = place_of(index)
            && event.rooms[place.room].is_usable(place.seat)
            && person.seat.is_none()
            && person.room.is_none_or(|room| room == place.room)
        {
            let person = &mut pinned.to_mut().people[index];
            (person.room, person.seat) = (Some(place.room), Some(place.seat));
        }
    }
    pinned
}
