//! Makes or repairs a plan, deals its papers and checks it.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::cures::cures;
use super::former::around_former;
use super::papers;
use super::summary::Summary;
use crate::error::{Code, Error};
use crate::event::{Broken, Event, Place, Plan, Seating, check};
use crate::formats::event::Settings;
use crate::formats::source::Files;
use crate::solve::{self, Options, Solution, Verdict};
use crate::text::count;

/// What bears on a new plan besides its event.
#[derive(Default)]
pub struct Request<'a> {
    /// The plan that the new one is compared with, and is a repair of unless it is to be fresh.
    pub before: Option<&'a Plan>,
    pub is_fresh: bool,
    /// The ids of those who have checked in. A repair does not move them.
    pub present: FxHashSet<&'a str>,
    /// The seats of those who are present but no longer on the roster.
    pub former: &'a [Place],
    /// The seats that people are to have in all their sittings.
    pub usual: Option<&'a Seating>,
    pub options: Options,
}

impl Request<'_> {
    /// The event was read from these settings and files. If it has no full plan, changes to them are tried.
    pub fn propose(&self, event: &Event, settings: &Settings, files: &dyn Files) -> Result<(Plan, Summary), Error> {
        let staying: Vec<Place> =
            (0..event.people.len()).filter_map(|person| self.seat_if_present(event, person)).collect();
        let (solution, reasons) = self.solve(&around_former(event, self.former, &staying));
        let mut plan = Plan::of(event, solution.seating.clone());
        if let Some(old) = self.old() {
            plan.inherit(old);
        }
        papers::deal(event, &mut plan);
        if let Some(breach) = check(event, &plan).into_iter().find(|breach| breach.rule != Broken::Unseated) {
            let what = "the plan found fails its own check and was not saved; please report this";
            return Err(Code::Internal.error(format!("{what}: {}", breach.message)));
        }
        let mut summary = Summary::new(event, self.before, &plan, &solution, reasons);
        if solution.verdict != Verdict::Planned {
            let verdict = |changed: &Event| {
                let changed = around_former(changed, self.former, &staying);
                solve::trial(&self.with_present_pinned(&changed), self.old_seating(), &self.options)
            };
            summary.cures = cures((settings, files), event, &solution.seating, &verdict);
        }
        Ok((plan, summary))
    }

    /// The plan to repair.
    fn old(&self) -> Option<&Plan> {
        self.before.filter(|_| !self.is_fresh)
    }

    fn old_seating(&self) -> Option<&[Option<Place>]> {
        self.old().map(|old| &old.seating[..])
    }

    fn seat_if_present(&self, event: &Event, person: usize) -> Option<Place> {
        self.old()?.seating[person].filter(|_| self.present.contains(event.people[person].id.as_str()))
    }

    /// The event with those who have checked in pinned to their seats, unless the seat is gone.
    fn with_present_pinned<'e>(&self, event: &'e Event) -> Cow<'e, Event> {
        with_pins(event, |person| self.seat_if_present(event, person))
    }

    /// A seating that leaves those who are present where they are, and its reasons in words.
    fn solve(&self, event: &Event) -> (Solution, Vec<String>) {
        let (options, before) = (&self.options, self.old_seating());
        if let Some(old) = self.old().filter(|old| check(event, old).iter().all(|breach| breach.rule == Broken::Paper))
        {
            let (seating, lower_bound) = (old.seating.clone(), solve::least_walk(event, options));
            let (verdict, reasons) = (Verdict::Planned, Vec::new());
            return (
                Solution { verdict, seating, lower_bound, moves_at_least: 0, reasons, cut_short: false },
                Vec::new(),
            );
        }
        let pinned = self.with_present_pinned(event);
        if let Some(usual) = self.usual.filter(|usual| usual.iter().any(Option::is_some)) {
            let solution = solve::solve(&with_pins(&pinned, |person| usual[person]), before, options);
            if solution.verdict == Verdict::Planned {
                return (Solution { lower_bound: solve::least_walk(event, options), ..solution }, Vec::new());
            }
        }
        // Without an old plan, the usual seats serve as one, so that as few people as can be lose theirs.
        let mut solution = solve::solve(&pinned, before.or(self.usual.map(Vec::as_slice)), options);
        if before.is_none() {
            solution.moves_at_least = 0;
        }
        let mut reasons: Vec<String> =
            solution.reasons.iter().map(|reason| reason.display(&pinned).to_string()).collect();
        if let Cow::Owned(_) = pinned {
            solution.lower_bound = solve::least_walk(event, options);
            if solution.verdict != Verdict::Planned {
                let who = count(self.present.len(), "person");
                reasons.push(format!(
                    "Whoever has checked in ({who}) counts as pinned; undo a check-in to let that person move."
                ));
            }
        }
        (solution, reasons)
    }
}

fn with_pins(event: &Event, place_of: impl Fn(usize) -> Option<Place>) -> Cow<'_, Event> {
    let mut pinned = Cow::Borrowed(event);
    for (index, person) in event.people.iter().enumerate() {
        // The roster's own pins are rules, so they come first.
        if let Some(place) = place_of(index)
            && event.rooms[place.room].is_usable(place.seat)
            && person.requests().seat.is_none()
            && person.requests().room.is_none_or(|room| room == place.room)
        {
            let person = &mut pinned.to_mut().people[index];
            let requests = person.requests.get_or_insert_default();
            (requests.room, requests.seat) = (Some(place.room), Some(place.seat));
        }
    }
    pinned
}
