//! An event that is given as arguments, with or without sittings.

use std::sync::Arc;

use crate::error::Error;
use crate::event::{Entry, Plan, Repeats, check, overlaps};
use crate::formats::event::{Loaded, Period};
use crate::formats::settings::Settings;
use crate::formats::source::Given;
use crate::formats::staff::Resolver;
use crate::proposal::audit::Audit;
use crate::proposal::summary::Summary;
use crate::proposal::{Member, Request, propose, same_seat};
use crate::rota::{self, Demand, Line, Rota, Staffed};
use crate::solve::{Verdict, usual_seats};
use crate::workspace::plan::Search;

pub struct Values {
    pub period: Period,
    pub settings: Settings,
    files: Given,
    /// Each with its name and its plan. An event that has none is one.
    pub sittings: Vec<(Option<String>, Arc<Loaded>, Option<Plan>)>,
    rota: Option<Vec<Line>>,
}

impl Values {
    /// Each of the `seats` comes after the name of its sitting, which may be empty.
    pub fn new(
        (period, settings, files): (Period, Settings, Given),
        seats: Option<Vec<(String, Entry)>>,
        rota: Option<Vec<Line>>,
    ) -> Result<Self, Error> {
        let mut names: Vec<Option<String>> =
            period.week.sittings.iter().map(|own| Some(own.name.text.clone())).collect();
        names.resize(names.len().max(1), None);
        let (mut rows, has_plan) = (vec![Vec::new(); names.len()], seats.is_some());
        for (sitting, entry) in seats.into_iter().flatten() {
            let name = Some(sitting.as_str()).filter(|name| !name.is_empty() && names[0].is_some());
            rows[period.choose(name)?.unwrap_or(0)].push(entry);
        }
        let sitting = |(name, rows): (Option<String>, Vec<Entry>)| {
            let loaded = period.load(&settings, name.as_deref())?;
            let plan = has_plan.then(|| Plan::new(&loaded.event, loaded.ids(), rows));
            Ok((name, loaded, plan))
        };
        let loaded = names.into_iter().zip(rows).map(sitting).collect::<Result<_, Error>>()?;
        Ok(Self { period, settings, files, sittings: loaded, rota })
    }

    pub fn plan(&self, search: &Search) -> Result<Vec<(Plan, Summary)>, Error> {
        let old =
            || self.sittings.iter().map(|(_, loaded, plan)| (&loaded.event, plan.as_ref().filter(|_| !search.fresh)));
        let keepers = Some(same_seat::keepers(&self.period, &self.settings)).filter(|keepers| !keepers.is_empty());
        let seatings: Vec<_> = old().map(|(event, plan)| (event, plan.map(|plan| &plan.seating))).collect();
        let usual = keepers.map(|keepers| usual_seats(&seatings, &keepers)).unwrap_or_default();
        let member = |(index, (event, before)): (usize, _)| {
            let request = Request { before, usual: usual.get(index), options: search.options(), ..Request::default() };
            Member { name: self.sittings[index].0.as_deref(), event, request, is_wanted: true }
        };
        let (members, mut plans): (Vec<Member>, _) = (old().enumerate().map(member).collect(), Vec::new());
        for group in self.period.week.groups() {
            let own: Vec<Member> = group.iter().map(|&index| members[index].clone()).collect();
            plans.extend(group.into_iter().zip(propose(&own, &self.settings, &self.files)?));
        }
        plans.sort_by_key(|&(index, _)| index);
        Ok(plans.into_iter().map(|(_, plan)| plan).collect())
    }

    pub fn plan_rota(&self, plans: &[(Plan, Summary)], is_fresh: bool) -> Result<Staffed, Error> {
        let finished = plans.iter().map(|(plan, summary)| (summary.status == Verdict::Planned).then_some(plan));
        self.staffed(finished, |demand, old| demand.propose(old.filter(|_| !is_fresh)).1)
    }

    pub fn check_rota(&self) -> Result<Staffed, Error> {
        let plans = self.sittings.iter().map(|(_, _, plan)| plan.as_ref());
        self.staffed(plans, |demand, rota| demand.audit(rota.unwrap_or(&Rota::default())))
    }

    /// The work is done if there is a staff list, and every sitting has a plan.
    fn staffed<'a>(
        &'a self,
        plans: impl Iterator<Item = Option<&'a Plan>>,
        work: impl FnOnce(&Demand, Option<&Rota>) -> rota::Summary,
    ) -> Result<Staffed, Error> {
        let has_list = self.period.whole.event.has_staff_list();
        let each = self
            .sittings
            .iter()
            .zip(plans)
            .map(|((_, loaded, _), plan)| Some((&loaded.event, &plan?.seating[..], false)));
        let Some(planned) = each.collect::<Option<Vec<_>>>().filter(|_| has_list) else {
            return Ok(Staffed::new(has_list, None));
        };
        let demand = self.period.demand(&planned)?;
        let resolver = Resolver::new(&demand, &self.period.week, &self.settings, &self.files);
        let read = |lines: Vec<Line>| {
            resolver.rota(lines.into_iter().enumerate(), |index, cause| Error::new(format!("rota[{index}]: {cause}")))
        };
        Ok(Staffed::new(true, Some(work(&demand, self.rota.clone().map(read).transpose()?.as_ref()))))
    }

    pub fn check(&self) -> Vec<Audit> {
        let planned =
            || self.sittings.iter().filter_map(|(_, loaded, plan)| Some((&loaded.event, plan.as_ref()?))).enumerate();
        let week = &self.period.week.sittings;
        let repeats = Repeats::of(&planned().map(|(_, (event, plan))| (event, &plan.seating[..])).collect::<Vec<_>>());
        let audit = |(index, (event, plan)): (usize, (_, &Plan))| {
            let others = planned().filter(|&(other, _)| other != index && week[other].overlaps(&week[index]));
            let others: Vec<_> = others.flat_map(|(_, (event, plan))| event.occupants(&plan.seating, &[])).collect();
            let mut audit = Audit::new(
                event,
                plan,
                &others,
                [check(event, plan), overlaps(event, &plan.seating, &others)].concat(),
            );
            audit.aims.add_repeats(repeats.as_ref(), index);
            audit
        };
        planned().map(audit).collect()
    }
}
