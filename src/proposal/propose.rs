//! Makes or repairs plans, deals their papers and checks them.

use std::cmp::Reverse;
use std::sync::Arc;

use super::cures::{Failure, cures};
use super::group::Group;
use super::member::Member;
use super::papers;
use super::request::{Request, Seated};
use super::summary::Summary;
use crate::error::{Code, Error};
use crate::event::{Broken, Occupant, Plan, Renamed, Repeats, Round, Seating, check, overlaps};
use crate::formats::event::{Loaded, Period};
use crate::formats::settings::Settings;
use crate::formats::source::Files;
use crate::message::message;
use crate::solve::Verdict;

/// A plan for each member that is wanted. They are sittings that overlap, in the order of their starts, or else just one.
///
/// They were read from these settings and files. If one has no full plan, changes to those are tried.
pub fn propose(members: &[Member], settings: &Settings, files: &dyn Files) -> Result<Vec<(Plan, Summary)>, Error> {
    let (group, mut proposals) = (Group(members), Vec::new());
    let outcome = group.seat();
    let seating = |index: usize| -> Option<&Seating> {
        let own = outcome[index].as_ref().filter(|_| members[index].is_wanted).map(|seated| &seated.solution.seating);
        own.or_else(|| Some(&members[index].request.old()?.seating))
    };
    let rounds: Vec<Round> =
        (0..members.len()).map(|index| (members[index].event, seating(index).map_or(&[][..], Vec::as_slice))).collect();
    let repeats = Repeats::of(&rounds);
    for (index, member) in members.iter().enumerate().filter(|(_, member)| member.is_wanted) {
        let others = group.others(index, (0..members.len()).map(seating));
        if let Some(seated) = &outcome[index] {
            let (plan, mut summary) = checked(member, seated, &others)?;
            summary.aims.add_repeats(repeats.as_ref(), index);
            proposals.push((plan, summary));
        }
    }
    let wanted = members.iter().filter(|member| member.is_wanted).zip(&mut proposals);
    let mut failed: Vec<_> = wanted.filter(|(_, (_, summary))| summary.status != Verdict::Planned).collect();
    failed.sort_by_key(|(_, (_, summary))| Reverse(summary.unseated.len().saturating_sub(summary.in_conflict)));
    if let Some((worst, (plan, _))) = failed.first() {
        let names: Vec<&str> = failed.iter().filter_map(|(member, _)| member.name).collect();
        let has_conflicts = failed.iter().any(|(_, (_, summary))| summary.in_conflict > 0);
        let people = members.iter().map(|member| member.event.people.len()).sum();
        let failure = Failure { event: worst.event, partial: &plan.seating, sittings: &names, has_conflicts, people };
        let found = cures(&settings.describe(files)?, &failure, &|period, settings| trial(members, period, settings));
        for (member, (_, summary)) in &mut failed {
            summary.cures.clone_from(&found);
            let first = summary.reasons.len().min(1);
            summary.reasons.splice(first..first, super::crowded_tables::reasons(member.event));
        }
    }
    Ok(proposals)
}

fn checked(
    Member { event, request, .. }: &Member,
    seated: &Seated,
    others: &[Occupant],
) -> Result<(Plan, Summary), Error> {
    let mut plan = Plan::of(event, seated.solution.seating.clone());
    if let Some(old) = request.old() {
        plan.inherit(old);
    }
    plan.renew_exceptions(event, &Renamed::default());
    if request.old().is_some_and(|old| papers::lacks_a_version(event, old)) {
        papers::deal_again(event, &mut plan, |id| request.present.contains(id));
    } else {
        papers::deal(event, &mut plan);
    }
    let (mut breaches, is_planned) = (check(event, &plan), seated.solution.verdict == Verdict::Planned);
    breaches.extend(overlaps(event, &plan.seating, others));
    let conflicts = breaches.iter().filter(|breach| [Broken::Unseated, Broken::Conflict].contains(&breach.rule));
    let conflicts =
        conflicts.map(|breach| &event.people[breach.indices[0]]).filter(|person| person.conflict().is_some());
    let conflicts: Vec<_> = conflicts.collect();
    // Somebody who has checked in may be in the way, and is not moved for that.
    let is_told = |rule: Broken| {
        [Broken::Unseated, Broken::Conflict].contains(&rule) || (!is_planned && !seated.in_the_way.is_empty())
    };
    if let Some(breach) = breaches.iter().find(|breach| !is_told(breach.rule)) {
        let what = "the plan found fails its own check and was not saved; please report this";
        return Err(Code::Internal.error(message!("{what}: {}", &breach.message)));
    }
    let summary = Summary::new(event, request.before, &plan, seated, others).with_conflicts(&conflicts);
    Ok((plan, summary))
}

/// The worst verdict on the members that are wanted, as other settings make them.
fn trial(members: &[Member], period: &Period, settings: &Settings) -> Option<Verdict> {
    let week = &period.week;
    let member = |name: Option<&str>| members.iter().find(|member| member.name == name);
    let name = |sitting: usize| week.sittings.get(sitting).map(|own| own.name.text.as_str());
    // Exams that are sat back to back can make a sitting overlap one more.
    let groups = week.groups().into_iter().map(|group| group.into_iter().map(name).collect::<Vec<_>>());
    let mut worst = Verdict::Planned;
    for names in groups.filter(|names| names.iter().any(|&name| member(name).is_some_and(|own| own.is_wanted))) {
        let events: Vec<Arc<Loaded>> =
            names.iter().map(|&name| period.load(settings, name).ok()).collect::<Option<_>>()?;
        let old =
            |(&name, loaded): (_, &Arc<Loaded>)| Some(member(name)?.request.old()?.carried_to(&loaded.event, None));
        let plans: Vec<Option<Plan>> = names.iter().zip(&events).map(old).collect();
        let changed = (0..names.len()).map(|index| {
            let known = member(names[index]);
            let request = Request {
                before: plans[index].as_ref(),
                usual: None,
                is_trial: true,
                ..known.unwrap_or(&members[0]).request.clone()
            };
            let request = if known.is_some() { request } else { Request { leavers: &[], ..request } };
            Member {
                name: names[index],
                event: &events[index].event,
                request,
                is_wanted: known.is_none_or(|own| own.is_wanted),
            }
        });
        let changed: Vec<Member> = changed.collect();
        for (member, seated) in changed.iter().zip(Group(&changed).seat()).filter(|(member, _)| member.is_wanted) {
            let (event, seated) = (member.event, seated?);
            let has_conflict = event
                .people
                .iter()
                .zip(&seated.solution.seating)
                .any(|(own, place)| own.conflict().is_some() && place.is_none());
            worst = worst.max(if has_conflict { Verdict::Impossible } else { seated.solution.verdict });
        }
    }
    Some(worst)
}
