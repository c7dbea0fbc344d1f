//! Changes to the rota from the pages: a repair, and a duty that goes to somebody else.

use serde::{Deserialize, Serialize};

use super::{Duties, stale};
use crate::error::{Code, Error};
use crate::rota::{Duty, Rota};
use crate::workspace::state::Workspace;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct RotaRepair {
    fresh: Option<bool>,
    /// The changes that the organiser has agreed to, just as they were answered.
    despite: Option<Vec<String>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RotaOutcome {
    /// A repair is not saved until its changes have been agreed to.
    is_saved: bool,
    changes: Vec<String>,
    aims: Vec<String>,
}

/// Posts and people are known by their places in the view of this version.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct ChosenDuty {
    version: String,
    post: usize,
    /// With nobody, it is an open duty.
    holder: Option<usize>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Swap {
    duty: ChosenDuty,
    taker: Taker,
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Taker {
    person: usize,
    /// The post of theirs that the holder gets.
    in_return: Option<usize>,
}

impl Workspace {
    pub fn repair_rota(&self, request: &RotaRepair) -> Result<RotaOutcome, Error> {
        let _lock = self.lock_settings();
        let mut duties = self.duties()?;
        let (rota, summary) = duties.propose(request.fresh == Some(true))?;
        let changes: Vec<String> = summary.changes.iter().map(ToString::to_string).collect();
        let is_saved = changes.is_empty() || request.despite.as_ref() == Some(&changes);
        if is_saved {
            self.save_rota(&mut duties, &rota)?;
        }
        Ok(RotaOutcome { is_saved, changes, aims: summary.aims })
    }

    /// Each way of giving a duty to somebody else that breaks no rule.
    pub fn takers(&self, duty: &ChosenDuty) -> Result<Vec<Taker>, Error> {
        let duties = self.duties()?;
        duties.rota_with(duty).map(|rota| duties.takers(&rota, duty))
    }

    pub fn swap(&self, Swap { duty, taker }: &Swap) -> Result<RotaOutcome, Error> {
        let _lock = self.lock_settings();
        let mut duties = self.duties()?;
        let old = duties.rota_with(duty)?;
        if !duties.takers(&old, duty).contains(taker) {
            return Err(
                Code::BreaksRules.error("One of the two would be away, or have two duties at once or too many.")
            );
        }
        let mut all = old.duties.clone();
        let mut hand_over = |post: usize, from: Option<usize>, to: Option<usize>| {
            all.retain(|own| (own.post, Some(own.person)) != (post, from));
            all.extend(to.map(|person| Duty { post, person }));
        };
        hand_over(duty.post, duty.holder, Some(taker.person));
        taker.in_return.into_iter().for_each(|post| hand_over(post, Some(taker.person), duty.holder));
        let new = Rota::of(all);
        let changes = duties.demand.changes(&Rota::of(old.duties), &new).iter().map(ToString::to_string).collect();
        let new = Rota { strays: old.strays, ..new };
        self.save_rota(&mut duties, &new)?;
        Ok(RotaOutcome { is_saved: true, changes, aims: Vec::new() })
    }

    /// The pages show the sheets as they are now, so any in the pack must not differ.
    fn save_rota(&self, duties: &mut Duties, rota: &Rota) -> Result<(), Error> {
        duties.save(rota)?;
        if duties.has_old_sheets() { self.print_rota_if_sound(Some(duties)) } else { Ok(()) }
    }
}

impl Duties {
    fn rota_with(&self, ChosenDuty { version, post, holder }: &ChosenDuty) -> Result<Rota, Error> {
        let rota = self.rota()?.cloned().unwrap_or_default();
        let is_there = *post < self.demand.posts.len()
            && holder.map_or_else(
                || rota.open_at(&self.demand, *post) > 0,
                |person| rota.duties.contains(&Duty { post: *post, person }),
            );
        if *version == self.version(&rota) && is_there { Ok(rota) } else { Err(stale()) }
    }

    fn takers(&self, rota: &Rota, &ChosenDuty { post, holder, .. }: &ChosenDuty) -> Vec<Taker> {
        let posts = rota.by_person(&self.demand);
        let can_change = |person: usize, given: Option<usize>, taken: usize| {
            let kept = posts[person].iter().copied().filter(|&own| Some(own) != given);
            self.demand.breaches_of(person, &kept.chain([taken]).collect::<Vec<_>>()).is_empty()
        };
        let is_allowed = |&Taker { person, in_return }: &Taker| {
            can_change(person, in_return, post)
                && in_return.is_none_or(|other| holder.is_some_and(|holder| can_change(holder, Some(post), other)))
        };
        let others = (0..posts.len()).filter(|&person| !posts[person].contains(&post));
        let ways = others.flat_map(|person| {
            [None]
                .into_iter()
                .chain(posts[person].iter().copied().map(Some))
                .map(move |in_return| Taker { person, in_return })
        });
        ways.filter(is_allowed).collect()
    }
}
