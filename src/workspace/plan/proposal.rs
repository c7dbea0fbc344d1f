//! Makes or repairs a plan and checks it; and, as a separate step, saves it.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use super::same_seat;
use crate::error::{Code, Error};
use crate::event::{Field, Plan, Seating};
use crate::message::message;
use crate::proposal::Request;
use crate::proposal::summary::{Summary, WithSeats};
use crate::solve::Options;
pub use crate::solve::Verdict;
use crate::workspace::log::Present;
use crate::workspace::state::{Schedule, Sitting, Snapshot, Workspace, renames};

pub struct Search {
    /// The old plan and the check-ins count for nothing.
    pub fresh: bool,
    /// A plan that leaves people out is wanted, so unknown needs do not stop it.
    pub partial: bool,
    pub seed: u64,
    pub effort: u32,
    pub should_stop: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Search {
    pub fn options(&self) -> Options {
        Options { seed: self.seed, effort: self.effort, should_stop: Arc::clone(&self.should_stop) }
    }
}

/// A checked plan that has not been saved.
pub struct Proposal {
    pub summary: Summary,
    pub plan: Arc<Plan>,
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
        self.folder.store.spare_inputs(
            &self.folder.plan,
            self.inputs(
                snapshot,
                self.folder.plan != self.folder.of_sitting(crate::formats::source::Files::sitting(&self.folder)).plan,
            ),
        )?;
        if let Some(unknown) = snapshot.unknown_needs().filter(|_| !search.partial) {
            return Err(unknown.clone());
        }
        let present = self.session().present(snapshot)?;
        let (event, options) = (snapshot.event(), search.options());
        let before = if search.fresh { snapshot.plan() } else { snapshot.seated() }.ok();
        let renamed = before.map_or(Vec::new(), |old| renames::guess(event, &snapshot.room_files(), old));
        let before = before.map(|old| {
            if renamed.is_empty() { Cow::Borrowed(old) } else { Cow::Owned(renames::apply(event, old, &renamed)) }
        });
        let request = Request {
            before: before.as_deref(),
            is_fresh: search.fresh,
            present: present.keys().map(Field::as_str).collect(),
            leavers: &snapshot.logged.leavers,
            usual,
            options,
        };
        let (plan, mut summary) = request.propose(event, &snapshot.reading.settings, &self.folder)?;
        summary.changed |= !renamed.is_empty() || snapshot.logged.plan.is_some();
        summary.aims.sentences.extend(
            snapshot
                .logged
                .breaches
                .iter()
                .filter(|_| !search.fresh)
                .map(|breach| message!("Mended: {}.", &breach.message)),
        );
        summary.renamed = renamed;
        summary.aims.sentences.extend(usual.and_then(|usual| same_seat::displaced(event, usual, &plan.seating)));
        Ok(Proposal { summary, plan: Arc::new(plan), snapshot: snapshot.clone(), present })
    }

    /// The files that are read, and never rewritten.
    pub fn inputs(&self, snapshot: &Snapshot, is_named: bool) -> impl Iterator<Item = std::path::PathBuf> {
        let settings = &snapshot.reading.settings;
        let named = settings.people_files().chain(settings.room_files()).map(|file| self.folder.path(file));
        let folders = snapshot
            .reading
            .period
            .week
            .sittings
            .iter()
            .map(|sitting| self.folder.of_sitting(Some(&sitting.name.text)));
        // Only a path that the user has named can be another sitting's.
        let others = folders.filter(move |other| is_named && other.log_path() != self.folder.log_path());
        let of_others = others.flat_map(|other| [other.late_path(), other.log_path(), other.plan]);
        named.chain([self.folder.settings.clone(), self.folder.late_path()]).chain(of_others)
    }

    /// Saves it, unless a file has changed or somebody whom it moves has checked in since.
    pub fn commit(&self, proposal: &Proposal) -> Result<Snapshot, Error> {
        let moves_no_newcomer = |present: &Present| {
            let has_come = |id: &String| present.contains_key(&**id) && !proposal.present.contains_key(&**id);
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

    pub fn propose_for(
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

impl Proposal {
    pub fn with_seats(&self) -> WithSeats<'_> {
        self.summary.with_seats(self.plan.entries.iter().flatten())
    }

    pub fn stale() -> Error {
        Code::Stale.error("The event has changed since this plan was made, so it was not saved. Make it again.")
    }
}
