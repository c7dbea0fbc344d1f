//! Makes or repairs a plan and checks it; and, as a separate step, saves it.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use crate::error::{Code, Error};
use crate::event::{Field, Plan, Seating};
use crate::message::message;
use crate::proposal::summary::{Rename, Summary, WithSeats};
use crate::proposal::{Member, Request, propose, same_seat};
use crate::solve::Options;
pub use crate::solve::Verdict;
use crate::text::list;
use crate::workspace::log::Present;
use crate::workspace::state::{Reading, Schedule, Sitting, Snapshot, Workspace, overlapping};
use crate::workspace::storage::Stamps;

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
    /// Of the plans of the sittings that overlap it, directly or by way of others.
    others: Stamps,
}

impl Workspace {
    /// The sittings that overlap it keep their plans. It holds no lock while it searches.
    pub fn propose(&self, snapshot: &Snapshot, search: &Search) -> Result<Proposal, Error> {
        let (own, week) = (snapshot.sitting(), &snapshot.reading.period.week);
        let group =
            week.groups().into_iter().find(|group| own.is_some_and(|own| group.contains(&own))).unwrap_or_default();
        let open = |&other: &usize| {
            let name = &week.sittings[other].name.text;
            Ok((self.sitting(Some(name)), snapshot.open_other(other).map_err(|error| overlapping(name, &error))?))
        };
        let others: Vec<(Self, Snapshot)> =
            group.iter().filter(|&&other| Some(other) != own).map(open).collect::<Result<_, Error>>()?;
        let usual = self.usual_seats(snapshot, search.fresh);
        let usual = |sitting: Option<usize>| usual.get(sitting?)?.as_ref();
        let mut parts: Vec<Part> = others
            .iter()
            .map(|(workspace, snapshot)| Part {
                workspace,
                snapshot,
                usual: usual(snapshot.sitting()),
                is_wanted: false,
            })
            .collect();
        let place = parts.partition_point(|part| part.snapshot.sitting() < own);
        parts.insert(place, Part { workspace: self, snapshot, usual: usual(own), is_wanted: true });
        Ok(propose_together(&parts, search)?.remove(0))
    }

    /// The files that are read, and never rewritten.
    pub fn inputs(&self, reading: &Reading, is_named: bool) -> impl Iterator<Item = std::path::PathBuf> {
        let settings = &reading.settings;
        let named = settings.named_files().map(|file| self.folder.path(file));
        let folders = reading.period.week.sittings.iter().map(|sitting| self.folder.of_known(&sitting.name));
        // Only a path that the user has named can be another sitting's.
        let others = folders
            .take(if is_named { usize::MAX } else { 0 })
            .filter(|other| other.log_path() != self.folder.log_path());
        let of_others = others.flat_map(|other| [other.late_path(), other.log_path(), other.plan]);
        named.chain([self.folder.settings.clone(), self.folder.late_path(), self.folder.rota_path()]).chain(of_others)
    }

    /// Saves it, unless a file has changed or somebody whom it moves has checked in since.
    pub fn commit(&self, proposal: &Proposal) -> Result<Snapshot, Error> {
        commit_together(&[(self, proposal)])?.remove(0)
    }

    fn save(&self, proposal: &Proposal) -> Result<Snapshot, Error> {
        if self.filing().is_some() {
            return self.file_and_save(proposal).and_then(|saved| self.clear_movers().map(|()| saved));
        }
        let moves_no_newcomer = |present: &Present| {
            let has_come = |id: &String| present.contains_key(&**id) && !proposal.present.contains_key(&**id);
            !proposal.summary.moved.iter().any(|change| has_come(&change.id))
        };
        let (mut session, Summary { moved, joined, unseated, .. }) = (self.session(), &proposal.summary);
        if self.folder.store.length(&self.folder.plan).unwrap_or(0) == 0 && self.folder.has_own_plan() {
            self.clear_movers()?;
        } else if self.is_shared {
            let movers = moved.iter().chain(joined).chain(unseated.iter().filter(|change| change.from.is_some()));
            self.note_movers(movers.map(|change| (&*change.id, change.from.clone().unwrap_or_default())))?;
        }
        session
            .save_plan(&proposal.snapshot, Arc::clone(&proposal.plan), moves_no_newcomer)?
            .ok_or_else(Proposal::stale)
    }
}

/// One of the sittings that are planned together.
struct Part<'a> {
    workspace: &'a Workspace,
    snapshot: &'a Snapshot,
    usual: Option<&'a Seating>,
    is_wanted: bool,
}

/// What a part's proposal starts from.
struct Start<'a> {
    present: Present,
    /// With the names that its rooms have now.
    before: Option<Cow<'a, Plan>>,
    renamed: Vec<Rename>,
}

impl<'a> Part<'a> {
    fn start(&self, search: &Search) -> Result<Start<'a>, Error> {
        let (Self { workspace, snapshot, .. }, folder) = (self, &self.workspace.folder);
        snapshot.require_answers()?;
        if let Some(unknown) = snapshot.unknown_needs().filter(|_| !search.partial) {
            return Err(unknown.clone());
        }
        let is_named = folder.plan != folder.of_sitting(workspace.sitting_name()).plan;
        if self.is_wanted {
            folder.store.spare_inputs(&folder.plan, workspace.inputs(&snapshot.reading, is_named))?;
        }
        let before = if search.fresh && self.is_wanted { snapshot.plan() } else { snapshot.seated() }.ok();
        let (before, renamed) = before.map(|old| snapshot.with_renames(old)).unzip();
        let renamed = renamed.unwrap_or_default();
        Ok(Start { present: workspace.session().present(snapshot)?, before, renamed })
    }

    fn member<'s>(&'s self, start: &'s Start, search: &Search) -> Member<'s> {
        let request = Request {
            before: start.before.as_deref(),
            is_fresh: search.fresh && self.is_wanted,
            present: start.present.keys().map(Field::as_str).collect(),
            leavers: &self.snapshot.logged.leavers,
            usual: self.usual,
            options: search.options(),
            is_trial: false,
        };
        Member { name: self.workspace.sitting_name(), event: self.snapshot.event(), request, is_wanted: self.is_wanted }
    }

    fn proposal(
        &self,
        start: Start,
        (plan, mut summary): (Plan, Summary),
        search: &Search,
        others: Stamps,
    ) -> Proposal {
        let (snapshot, sentences) = (self.snapshot.clone(), &mut summary.aims.sentences);
        let mended = snapshot.logged.breaches.iter().filter(|_| !search.fresh);
        sentences.extend(mended.map(|breach| message!("Mended: {}.", &breach.message)));
        sentences.extend(self.usual.and_then(|usual| same_seat::displaced(snapshot.event(), usual, &plan.seating)));
        summary.changed |= !start.renamed.is_empty() || snapshot.logged.plan.is_some();
        summary.renamed = start.renamed;
        Proposal { summary, plan: Arc::new(plan), snapshot, present: start.present, others }
    }
}

/// A proposal for each part that is wanted.
fn propose_together(parts: &[Part], search: &Search) -> Result<Vec<Proposal>, Error> {
    let starts: Vec<Start> = parts.iter().map(|part| part.start(search)).collect::<Result<_, _>>()?;
    let members: Vec<Member> = parts.iter().zip(&starts).map(|(part, start)| part.member(start, search)).collect();
    let plans = propose(&members, &parts[0].snapshot.reading.settings, &parts[0].workspace.folder)?;
    let of_plan = |part: &Part| part.snapshot.stamps.only(&part.workspace.folder.plan);
    let others = parts[1..].iter().map(of_plan).fold(of_plan(&parts[0]), Stamps::and);
    let wanted = parts.iter().zip(starts).filter(|(part, _)| part.is_wanted);
    Ok(wanted.zip(plans).map(|((part, start), plan)| part.proposal(start, plan, search, others.clone())).collect())
}

/// Saves each, unless a plan or a latecomer of a sitting that may overlap it has changed since it was made.
pub fn commit_together(proposals: &[(&Workspace, &Proposal)]) -> Result<Vec<Result<Snapshot, Error>>, Error> {
    let has_start = |proposal: &Proposal| proposal.snapshot.event().slot.is_some();
    let timed = proposals.iter().find(|(_, proposal)| has_start(proposal));
    let _lock = timed.map(|(workspace, proposal)| workspace.lock_seats(&proposal.snapshot)).transpose()?;
    let knows_latecomers =
        timed.is_none_or(|(workspace, own)| own.snapshot.reading.knows_other_latecomers(&workspace.folder));
    let is_current = |(_, own): &(_, &Proposal)| !has_start(own) || (knows_latecomers && own.others.are_current());
    let are_current: Vec<bool> = proposals.iter().map(is_current).collect();
    let save = |(&(workspace, proposal), is_current): (&(&Workspace, _), bool)| {
        if is_current { workspace.save(proposal) } else { Err(Proposal::stale()) }
    };
    Ok(proposals.par_iter().zip(are_current).map(save).collect())
}

impl Schedule {
    /// A proposal for each sitting, made on all threads.
    pub fn propose(&self, search: &Search) -> Vec<Result<Proposal, Error>> {
        self.propose_for(|_| true, search).into_iter().flatten().collect()
    }

    /// For each sitting, a proposal if it is wanted.
    pub fn propose_for(
        &self,
        is_wanted: impl Fn(&Sitting) -> bool + Sync,
        search: &Search,
    ) -> Vec<Option<Result<Proposal, Error>>> {
        if !self.is_whole {
            let propose = |sitting: &Sitting| sitting.workspace.propose(&sitting.snapshot.clone()?, search);
            return self.sittings.iter().map(|sitting| is_wanted(sitting).then(|| propose(sitting))).collect();
        }
        let usual = self.usual_seats();
        let part = |&index: &usize| {
            let sitting @ Sitting { name, workspace, snapshot } = &self.sittings[index];
            let snapshot =
                snapshot.as_ref().map_err(|error| overlapping(name.as_deref().unwrap_or_default(), error))?;
            Ok(Part { workspace, snapshot, usual: usual[index].as_ref(), is_wanted: is_wanted(sitting) })
        };
        let of_group = |group: Vec<usize>| {
            let wanted: Vec<usize> = group.iter().copied().filter(|&index| is_wanted(&self.sittings[index])).collect();
            let parts = group.iter().filter(|_| !wanted.is_empty()).map(part).collect::<Result<Vec<_>, Error>>();
            let proposals = match parts
                .and_then(|parts| if parts.is_empty() { Ok(Vec::new()) } else { propose_together(&parts, search) })
            {
                Ok(proposals) => proposals.into_iter().map(Ok).collect(),
                Err(error) => wanted
                    .iter()
                    .map(|&index| Err(self.sittings[index].snapshot.as_ref().err().unwrap_or(&error).clone()))
                    .collect::<Vec<_>>(),
            };
            wanted.into_iter().zip(proposals).collect::<Vec<_>>()
        };
        let groups = self.reading.period.week.groups().into_par_iter().with_max_len(1);
        let mut all: Vec<_> = self.sittings.iter().map(|_| None).collect();
        groups
            .flat_map_iter(of_group)
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|(index, proposal)| all[index] = Some(proposal));
        all
    }

    /// Saves the proposals that `is_saved`. Returns, for each sitting, what came of that.
    ///
    /// A new plan may count on another's, so none is saved while an old plan that overlaps it has to stay.
    pub fn commit(
        &self,
        proposals: &[Option<&Proposal>],
        is_saved: impl Fn(&Proposal) -> bool,
    ) -> Result<Vec<Option<Result<Snapshot, Error>>>, Error> {
        let (mut outcomes, mut saving): (Vec<_>, Vec<usize>) = (proposals.iter().map(|_| None).collect(), Vec::new());
        for group in if self.is_whole { self.reading.period.week.groups() } else { vec![vec![0]] } {
            let changing = group
                .into_iter()
                .filter_map(|index| Some((index, proposals[index].filter(|own| own.summary.changed)?)));
            let (saved, unsaved): (Vec<_>, Vec<_>) = changing.partition(|(_, proposal)| is_saved(proposal));
            let has_plan =
                |Sitting { workspace, .. }: &&Sitting| workspace.folder.store.length(workspace.plan_path()) > Some(0);
            let staying = unsaved.iter().map(|&(index, _)| &self.sittings[index]).filter(has_plan);
            let staying = list(staying.filter_map(|sitting| sitting.name.as_ref()), 4);
            for (index, _) in saved {
                let name = self.sittings[index].name.as_deref().unwrap_or_default();
                if staying.is_empty() {
                    saving.push(index);
                } else {
                    let message =
                        format!("the new plan of {name} was not saved, since it may overlap the old plan of {staying}");
                    outcomes[index] = Some(Err(Code::BreaksRules.error(message)));
                }
            }
        }
        let batch: Vec<_> =
            saving.iter().filter_map(|&index| Some((&self.sittings[index].workspace, proposals[index]?))).collect();
        saving.into_iter().zip(commit_together(&batch)?).for_each(|(index, saved)| outcomes[index] = Some(saved));
        Ok(outcomes)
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
