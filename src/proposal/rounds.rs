//! Seats all rounds together, so that people meet new people.

use std::borrow::Cow;

use super::leavers::around_leavers;
use super::member::{Member, Outcome};
use super::occupancy::Surroundings;
use super::request::{Request, Seated};
use crate::event::{Event, Fill, Meet};
use crate::solve::{Round, Solution, Verdict, numbers_of_tables, vary_rounds};

pub(super) fn seat(members: &[Member], meet: Meet) -> Outcome {
    let planned = members.iter().filter(|member| member.request.old().is_some()).count();
    if (1..members.len()).contains(&planned) {
        // Rounds that are planned one by one then come out as they would together.
        let fresh = members
            .iter()
            .map(|member| Member { request: Request { is_fresh: true, ..member.request.clone() }, ..*member });
        let outcome = at_enough_tables(&fresh.collect::<Vec<_>>(), meet);
        let is_as_before = |(member, seated): (&Member, &Option<Seated>)| {
            member
                .request
                .old()
                .is_none_or(|old| seated.as_ref().is_some_and(|own| own.solution.seating == old.seating))
        };
        if members.iter().zip(&outcome).all(is_as_before) {
            return outcome;
        }
    }
    at_enough_tables(members, meet)
}

/// More tables than hold everyone are used if that lets people meet less often.
fn at_enough_tables(members: &[Member], meet: Meet) -> Outcome {
    let is_any_new = members.iter().any(|member| member.request.old().is_none() && !member.request.is_trial);
    let numbers = if is_any_new { numbers_of_tables(members[0].event, meet, members.len()) } else { vec![0] };
    let mut best: Option<(i64, Outcome)> = None;
    for &least_tables in &numbers {
        let (cost, outcome) = at_tables(members, meet, least_tables, numbers.len());
        if best.as_ref().is_none_or(|&(least, _)| cost < least) {
            best = Some((cost, outcome));
        }
        if cost == 0 {
            break;
        }
    }
    best.map(|(_, outcome)| outcome).unwrap_or_default()
}

fn at_tables(members: &[Member], meet: Meet, least_tables: usize, tries: usize) -> (i64, Outcome) {
    let with_tables = |member: &Member<'_>| Event { fill: Fill::Even { least_tables }, ..member.event.clone() };
    let events: Vec<Cow<Event>> = members
        .iter()
        .map(|member| if least_tables > 0 { Cow::Owned(with_tables(member)) } else { Cow::Borrowed(member.event) })
        .collect();
    let mut outcome: Outcome = Vec::new();
    for (member, event) in members.iter().zip(&events) {
        let alike = members
            .iter()
            .zip(&outcome)
            .find(|(other, _)| is_alike(member, other))
            .and_then(|(_, seated)| seated.as_ref());
        let copy =
            alike.filter(|seated| seated.solution.verdict == Verdict::Planned).map(|Seated { solution, .. }| {
                let solution = Solution { seating: solution.seating.clone(), reasons: Vec::new(), ..*solution };
                Seated { solution, reasons: Vec::new(), in_the_way: Vec::new() }
            });
        outcome
            .push(copy.or_else(|| (!member.is_fixed()).then(|| member.request.seat(event, Surroundings::default()))));
    }
    if members[0].request.is_trial {
        return (0, outcome);
    }
    let seating = |index: usize| {
        let own = outcome[index].as_ref().map(|seated| &seated.solution.seating);
        own.or_else(|| Some(&members[index].request.old()?.seating)).cloned().unwrap_or_default()
    };
    let narrowed =
        |index: usize| around_leavers(&events[index], members[index].request.leavers, seating(index).iter().flatten());
    let narrowed: Vec<Cow<Event>> = (0..members.len()).map(narrowed).collect();
    let round = |(index, Member { request, .. }): (usize, &Member)| {
        let (seating, kept) = (seating(index), [request.old().map(|old| &old.seating), request.usual]);
        let stays =
            (0..seating.len()).map(|person| kept.iter().flatten().any(|own| own[person] == seating[person])).collect();
        Round { event: &narrowed[index], seating, stays, is_repair: request.old().is_some() }
    };
    let mut rounds: Vec<Round> = members.iter().enumerate().map(round).collect();
    let options = &members[0].request.options;
    let cost = vary_rounds(&mut rounds, meet, tries, options);
    for (seated, round) in outcome.iter_mut().zip(rounds) {
        if let Some(Seated { solution, .. }) = seated {
            solution.seating = round.seating;
            solution.cut_short |= cost > 0 && (options.should_stop)();
        }
    }
    (cost, outcome)
}

/// Whether two rounds that have no plan would get the same one.
fn is_alike(a: &Member, b: &Member) -> bool {
    let is_new = |member: &Member| member.request.old().is_none() && member.request.leavers.is_empty();
    let has_same_people = || {
        a.event.people.iter().map(|own| (&own.id, own.requests())).eq(b
            .event
            .people
            .iter()
            .map(|own| (&own.id, own.requests())))
    };
    let has_same_rooms = || a.event.rooms.iter().zip(&b.event.rooms).all(|(a, b)| a.is_closed == b.is_closed);
    is_new(a) && is_new(b) && a.request.usual == b.request.usual && has_same_people() && has_same_rooms()
}
