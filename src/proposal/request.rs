//! Seats one sitting, around those who are not to move.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::leavers::around_leavers;
use super::occupancy::Surroundings;
use super::remainder::Remainder;
use crate::event::{Broken, Event, Level, Place, Plan, Seating, check, overlaps, seated};
use crate::message::{Message, message};
use crate::solve::{self, Options, Solution, Verdict};
use crate::text::count;

/// What bears on a new plan besides its event.
#[derive(Clone, Default)]
pub struct Request<'a> {
    /// The plan that the new one is compared with, and is a repair of unless it is to be fresh.
    pub before: Option<&'a Plan>,
    pub is_fresh: bool,
    /// The ids of those who have checked in. A repair does not move them.
    pub present: FxHashSet<&'a str>,
    /// The seats of those who are present but no longer on the roster.
    pub leavers: &'a [Place],
    /// The seats that people are to have in all their sittings.
    pub usual: Option<&'a Seating>,
    pub options: Options,
    /// Only the quickest steps are taken, to see whether they seat everyone.
    pub is_trial: bool,
}

pub(super) struct Seated {
    /// Its verdict is on those who have no conflict. The others get no seat.
    pub solution: Solution,
    pub reasons: Vec<Message>,
    /// Where somebody who has checked in is in a closed room, or in another sitting's way.
    pub in_the_way: Vec<Message>,
}

impl Request<'_> {
    pub(super) fn seat(&self, event: &Event, surroundings: Surroundings) -> Seated {
        let staying = self.staying(event);
        let smaller = around_leavers(event, self.leavers, staying.iter().flatten());
        let narrowed = surroundings.narrow(&smaller, &staying, self.old_seating());
        let (mut solution, mut reasons) = self.solve_around_exceptions(&narrowed);
        let mut in_the_way = Vec::new();
        if let Cow::Owned(narrowed) = &narrowed {
            let can_have = |event: &Event, place: Place| event.rooms[place.room].is_usable(place.seat);
            let old = self.old_seating().unwrap_or_default().iter().flatten();
            solution.moves_at_least +=
                old.filter(|&&place| can_have(&smaller, place) && !can_have(narrowed, place)).count();
            solution.lower_bound = self.least_walk(event);
            in_the_way = self.clear_the_way(event, surroundings, &mut solution);
            reasons.extend_from_slice(&in_the_way);
        }
        Seated { solution, reasons, in_the_way }
    }

    /// Not even an exception keeps somebody where another sitting or a closure is. Those who have checked in stay, and
    /// are told of.
    fn clear_the_way(&self, event: &Event, surroundings: Surroundings, solution: &mut Solution) -> Vec<Message> {
        let is_closed = |person: usize, place: Place| event.rooms[place.room].is_closed_for(&event.people[person]);
        let closed =
            seated(&solution.seating).filter(|&(person, place)| is_closed(person, place)).map(|(person, place)| {
                let (who, room) = (event.people[person].called(), &event.rooms[place.room].name);
                (vec![person], message!("{who} is in {room}, which is closed at that time"))
            });
        let overlapping =
            overlaps(event, &solution.seating, surroundings.others).into_iter().map(|own| (own.indices, own.message));
        let mut told = Vec::new();
        for (people, message) in closed.chain(overlapping).collect::<Vec<_>>() {
            let (present, movers): (Vec<usize>, _) =
                people.into_iter().partition(|&person| self.seat_if_present(event, person).is_some());
            for person in movers {
                solution.seating[person] = None;
            }
            told.extend(
                (!present.is_empty())
                    .then(|| message!("{}. Whoever has checked in is moved only by hand.", message.with_capital())),
            );
            solution.verdict = solution.verdict.max(Verdict::NotFound);
        }
        told.truncate(5);
        told
    }

    /// The seats of those who have checked in.
    pub(super) fn staying(&self, event: &Event) -> Seating {
        (0..event.people.len()).map(|person| self.seat_if_present(event, person)).collect()
    }

    /// The people for whom every rule must hold.
    pub(super) fn without_exceptions(&self, event: &Event) -> Vec<usize> {
        let rest = self.remainder(event);
        (0..event.people.len()).filter(|&person| rest.as_ref().is_none_or(|rest| rest.find(person).is_some())).collect()
    }

    fn least_walk(&self, event: &Event) -> u64 {
        if self.is_trial { 0 } else { solve::least_walk(event, &self.options) }
    }

    fn search(&self, event: &Event, old: Option<&[Option<Place>]>) -> Solution {
        (if self.is_trial { solve::trial } else { solve::solve })(event, old, &self.options)
    }

    /// The plan to repair.
    pub(super) fn old(&self) -> Option<&Plan> {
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

    fn remainder(&self, event: &Event) -> Option<Remainder> {
        Remainder::of(event, self.old()?, |person| self.seat_if_present(event, person).is_some())
    }

    /// Does some work with the same request for the remainder alone.
    fn within<T>(&self, rest: &Remainder, work: impl FnOnce(&Request) -> T) -> T {
        let before = self.old_seating().map(|old| Plan::of(&rest.event, rest.part_of(old)));
        let (usual, present) = (self.usual.map(|usual| rest.part_of(usual)), self.present.clone());
        let (before, usual, options) = (before.as_ref(), usual.as_ref(), self.options.clone());
        work(&Request { before, present, usual, options, is_trial: self.is_trial, ..Request::default() })
    }

    /// Those who have an exception are left where they are.
    fn solve_around_exceptions(&self, event: &Event) -> (Solution, Vec<Message>) {
        let Some(rest) = self.remainder(event) else { return self.solve_without_conflicts(event) };
        let (mut solution, mut reasons) = self.within(&rest, |request| request.solve_without_conflicts(&rest.event));
        solution.seating = rest.with_fixed(&solution.seating);
        solution.lower_bound += event.total_walk(&rest.fixed);
        if solution.verdict != Verdict::Planned {
            let who = count(rest.fixed.iter().flatten().count(), "person");
            reasons.push(message!(
                "Whoever has an exception counts as pinned, with their team ({who}); move them by hand to end it."
            ));
            solution.verdict = if rest.is_exact { solution.verdict } else { Verdict::NotFound };
        }
        (solution, reasons)
    }

    /// Whoever has two exams at once gets no seat, unless they are sitting on one.
    fn solve_without_conflicts(&self, event: &Event) -> (Solution, Vec<Message>) {
        let is_left_out =
            |person: usize| event.people[person].conflict().is_some() && self.seat_if_present(event, person).is_none();
        let Some(rest) = Remainder::without(event, is_left_out) else { return self.solve(event) };
        let (solution, reasons) = self.within(&rest, |request| request.solve(&rest.event));
        (Solution { seating: rest.with_fixed(&solution.seating), ..solution }, reasons)
    }

    /// A seating that leaves those who are present where they are, and its reasons in words.
    fn solve(&self, event: &Event) -> (Solution, Vec<Message>) {
        let before = self.old_seating();
        let is_valid = |old: &&Plan| {
            check(event, old).iter().all(|breach| [Broken::Paper, Broken::Conflict].contains(&breach.rule))
        };
        if let Some(old) = self.old().filter(is_valid) {
            let solution = Solution::of(Verdict::Planned, old.seating.clone());
            return (Solution { lower_bound: self.least_walk(event), ..solution }, Vec::new());
        }
        let pinned = self.with_present_pinned(event);
        if let Some(usual) = self.usual.filter(|usual| usual.iter().any(Option::is_some)) {
            let solution = self.search(&with_pins(&pinned, |person| usual[person]), before);
            if solution.verdict == Verdict::Planned {
                return (Solution { lower_bound: self.least_walk(event), is_best: false, ..solution }, Vec::new());
            }
        }
        // Without an old plan, the usual seats serve as one, so that as few people as can be lose theirs.
        let mut solution = self.search(&pinned, before.or(self.usual.map(Vec::as_slice)));
        if before.is_none() {
            solution.moves_at_least = 0;
        }
        let mut reasons: Vec<Message> = solution.reasons.iter().map(|reason| reason.message(&pinned)).collect();
        if let Cow::Owned(_) = pinned {
            solution.lower_bound = self.least_walk(event);
            if solution.verdict != Verdict::Planned {
                let who = count(self.present.len(), "person");
                reasons.push(message!(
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
            && person.requests().table.is_none_or(|table| table == event.zone(place, Level::Table))
        {
            let person = &mut pinned.to_mut().people[index];
            let requests = person.requests.get_or_insert_default();
            (requests.room, requests.seat) = (Some(place.room), Some(place.seat));
        }
    }
    pinned
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::solve::tests::random::{mid_sized_event, places, tiny_event};

    /// Moves or swaps some people whatever the rules say, and allows all that comes of it.
    fn with_exceptions(rng: &mut Rng, event: &Event, seating: Seating, moves: usize) -> Plan {
        let (mut plan, mut places) = (Plan::of(event, seating), places(event));
        places.retain(|&place| !event.seat(place).is_broken());
        for _ in (0..moves).filter(|_| !places.is_empty()) {
            let (person, to) = (rng.usize(..event.people.len()), rng.choice(&places).copied());
            let other = plan.seating.iter().position(|&place| place == to).unwrap_or(person);
            plan.assign(event, other, plan.seating[person]);
            plan.assign(event, person, to);
            plan.allow(event, &check(event, &plan), &[person, other]);
        }
        plan
    }

    fn with_seating(event: &Event, old: &Plan, seating: Seating) -> Plan {
        let mut plan = Plan::of(event, seating);
        plan.inherit(old);
        plan
    }

    fn repaired(event: &Event, old: &Plan) -> Solution {
        let solution = Request { before: Some(old), ..Request::default() }.solve_around_exceptions(event).0;
        let broken = check(event, &with_seating(event, old, solution.seating.clone()));
        assert!(broken.iter().all(|breach| breach.rule == Broken::Unseated), "{broken:?}");
        assert!(solution.verdict != Verdict::Planned || solution.lower_bound <= event.total_walk(&solution.seating));
        solution
    }

    fn has_plan(event: &Event, old: &Plan, seating: &mut Seating) -> bool {
        let Some(person) = seating.iter().position(Option::is_none) else {
            return check(event, &with_seating(event, old, seating.clone())).is_empty();
        };
        let is_found = places(event).into_iter().any(|place| {
            seating[person] = None;
            let is_free = !seating.contains(&Some(place));
            seating[person] = Some(place);
            is_free && event.suits(person, place) && has_plan(event, old, seating)
        });
        seating[person] = None;
        is_found
    }

    #[test]
    fn a_repair_around_exceptions_is_impossible_only_if_brute_force_finds_none() {
        let (mut rng, mut proofs) = (Rng::with_seed(26), 0);
        for case in 0..600 {
            let event = tiny_event(&mut rng);
            let first = solve::solve(&event, None, &Options::default()).seating;
            let old = with_exceptions(&mut rng, &event, first, 2);
            let (verdict, rest) = (repaired(&event, &old).verdict, Remainder::of(&event, &old, |_| false));
            if let Some(mut rest) = rest.filter(|_| verdict == Verdict::Impossible) {
                assert!(!has_plan(&event, &old, &mut rest.fixed), "case {case}");
                proofs += 1;
            }
        }
        assert!(proofs > 20, "{proofs}");
    }

    #[test]
    fn a_repair_keeps_the_exceptions_and_breaks_nothing_else() {
        let (mut rng, mut kept) = (Rng::with_seed(26), 0);
        for case in 0..25 {
            let (event, seating) = mid_sized_event(&mut rng);
            let mut old = with_exceptions(&mut rng, &event, seating, 4);
            assert_eq!(check(&event, &old), [], "case {case}");
            assert!(repaired(&event, &old).seating == old.seating, "case {case}");
            for _ in 0..3 {
                old.assign(&event, rng.usize(..event.people.len()), None);
            }
            let (exceptions, seating) = (old.exceptions(&event), repaired(&event, &old).seating);
            if check(&event, &old).iter().all(|breach| breach.rule == Broken::Unseated) {
                let mut holders = exceptions.iter().flat_map(|own| &own.holders);
                assert!(holders.all(|&(person, _)| seating[person] == old.seating[person]), "case {case}");
                kept += exceptions.len();
            }
        }
        assert!(kept > 20, "{kept}");
    }
}
