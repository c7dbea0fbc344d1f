//! `order`: people are dealt along the path, which annealing could never keep to.
//!
//! A repair seats whomever the deal leaves over. If an aim that counts for more suffers, the usual search makes a
//! seating too, in which those whom no rule tells apart are then sorted.

mod deal;
mod sequence;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::aims::{score, spare::latecomers_on};
use super::board::Board;
use super::compile::{Variant, compile};
use super::model::{Id, Model, PersonId, Rank};
use super::score::Score;
use super::tuning::order as tuning;
use super::{Solution, Verdict, seat_latecomers};
use crate::event::{Aim, Effect, Event, Figures, Level, Order, Pairs, Place, Seating};
use crate::message::{Message, message};
use crate::text::count;

/// The usual search, for a repair of a seating or from nothing.
type Search<'a> = &'a dyn Fn(Option<&[Option<Place>]>) -> Solution;

struct Ordering<'a> {
    event: &'a Event,
    order: &'a Order,
    model: Model,
}

pub fn seat(event: &Event, order: &Order, old: Option<&[Option<Place>]>, search: Search) -> Solution {
    let model = compile(event, None, &Variant::default());
    let ordering = Ordering { event, order, model };
    match old.filter(|old| old.iter().any(Option::is_some)) {
        Some(old) => ordering.with_newcomers_in_place(old, search(Some(old))),
        None => ordering.afresh(search),
    }
}

impl Ordering<'_> {
    fn afresh(&self, search: Search) -> Solution {
        let mut dealt = self.dealt(&self.model);
        if self.standing(&dealt).0 > Score::default() && (!self.model.soft.is_empty() || !self.model.spare.is_empty()) {
            dealt = self.best(vec![dealt, self.dealt(&compile(self.event, None, &self.with_aims_as_rules()))]);
        }
        if (self.model.named.is_some() || self.model.has_teams())
            && self.standing(&dealt) != (Score::default(), 0)
            && let Some(strict) = sequence::in_sequence(&self.model, self.event, &self.order.queues.concat(), &dealt)
        {
            dealt = self.best(vec![dealt, strict]);
        }
        let mut solution =
            if dealt.contains(&None) { search(Some(&dealt)) } else { Solution::of(Verdict::Planned, dealt) };
        solution = Solution { seating: self.sorted(&solution.seating), moves_at_least: 0, ..solution };
        if solution.verdict == Verdict::Impossible || self.standing(&solution.seating) == (Score::default(), 0) {
            return solution;
        }
        let searched = search(None);
        let mut seatings = vec![solution.seating.clone(), self.sorted(&searched.seating)];
        if [Aim::Unchecked, Aim::SameRoom, Aim::SameBuilding].into_iter().any(|aim| self.model.has_tally(aim)) {
            let rooms = seatings[1].iter().map(|place| Some(self.event.zone((*place)?, Level::Room))).collect();
            let in_rooms = Variant { zones: [(Level::Room, rooms)].into(), ..self.with_aims_as_rules() };
            seatings.insert(1, self.sorted(&self.dealt(&compile(self.event, None, &in_rooms))));
        }
        let seating = self.best(seatings);
        if seating.contains(&None) {
            searched
        } else {
            Solution { cut_short: searched.cut_short, ..Solution::of(Verdict::Planned, seating) }
        }
    }

    /// Nobody clashes, and the last seats that suit latecomers are kept for them.
    fn with_aims_as_rules(&self) -> Variant {
        Variant { no_clashes: true, latecomers: latecomers_on(&Board::with_pins(&self.model)), ..Variant::default() }
    }

    /// Smaller is better.
    fn standing(&self, seating: &Seating) -> (Score, usize) {
        (score(&Board::of(&self.model, seating)).before(Aim::Fill), self.order.strays(self.event, seating).len())
    }

    /// Of equals, the first.
    fn best(&self, mut seatings: Vec<Seating>) -> Seating {
        seatings.sort_by_cached_key(|seating| self.standing(seating));
        seatings.swap_remove(0)
    }

    /// Groups take their turns strictly if that seats everyone in order. Whole columns are not worth another room.
    fn dealt(&self, model: &Model) -> Seating {
        let mut best = None;
        for manner in deal::MANNERS {
            let mut seating = deal::deal(model, self.event, &self.order.queues, manner).seating();
            seating.truncate(model.listed);
            let (unseated, strays) =
                (seating.iter().filter(|place| place.is_none()).count(), self.order.strays(self.event, &seating).len());
            let rooms =
                self.event.count_by_room(seating.iter().flatten()).into_iter().filter(|&people| people > 0).count();
            let standing = (unseated, strays, manner.largest_first, rooms);
            if best.as_ref().is_none_or(|(best, _)| standing < *best) {
                best = Some((standing, seating));
            }
            if !manner.whole_columns && matches!(best, Some(((0, 0, ..), _))) {
                break;
            }
        }
        best.map(|(_, seating)| seating).unwrap_or_default()
    }

    /// Those of a group whom no rule or aim tells apart share out their seats in order.
    fn sorted(&self, seating: &Seating) -> Seating {
        let (model, mut sorted) = (&self.model, seating.clone());
        for queue in self.order.queues.iter() {
            let mut kinds: BTreeMap<_, Vec<usize>> = BTreeMap::new();
            for person in queue.iter().map(|&person| PersonId::new(person)).filter(|&person| !model.is_named(person)) {
                let kind = (model.people[person].class, model.team_of(person), model.kinds(person).collect::<Vec<_>>());
                kinds.entry(kind).or_default().push(person.index());
            }
            for people in kinds.into_values() {
                let mut places: Seating = people.iter().map(|&person| seating[person]).collect();
                places.sort_by_key(|place| {
                    (place.is_none(), place.and_then(|place| model.find(place)).map(|seat| model.seats[seat].rank))
                });
                people.into_iter().zip(places).for_each(|(person, place)| sorted[person] = place);
            }
        }
        sorted
    }

    /// Whoever needs a new seat gets one at their place in the order, where that is free.
    fn with_newcomers_in_place(&self, old: &[Option<Place>], solution: Solution) -> Solution {
        let mut seating = solution.seating.clone();
        let is_new =
            |&person: &usize| seating[person] != old[person] && self.model.team_of(PersonId::new(person)).is_none();
        let newcomers: Vec<usize> = self.order.queues.concat().into_iter().filter(is_new).collect();
        if solution.verdict != Verdict::Planned || !(1..=tuning::MOST_NEWCOMERS).contains(&newcomers.len()) {
            return solution;
        }
        for &person in &newcomers {
            seating[person] = None;
        }
        for (&person, place) in newcomers.iter().zip(seat_latecomers(self.event, &seating, &newcomers)) {
            seating[person] = place.ok();
        }
        Solution { seating: self.best(vec![solution.seating.clone(), seating]), ..solution }
    }
}

/// The ranks of the seats between those of the people before and after somebody. With no order, it is all of them.
pub fn own_stretch(board: &Board, event: &Event, person: PersonId) -> RangeInclusive<Rank> {
    let rank = |&other: &usize| {
        let seat = board.seat_of(PersonId::new(other)).filter(|_| !Order::exempts(&event.people[other]))?;
        Some(board.model.seats[seat].rank)
    };
    let queues = event.order().map_or(&[][..], |order| &order.queues);
    let around =
        queues.iter().find_map(|queue| Some(queue.split_at(queue.iter().position(|&own| own == person.index())?)));
    let (before, after) = around.unwrap_or_default();
    before.iter().rev().find_map(rank).unwrap_or(Rank::FIRST)
        ..=after.iter().find_map(rank).unwrap_or(Rank::new(board.model.seats.len()))
}

pub fn sentence(event: &Event, order: &Order, figures: &Figures) -> Message {
    let by = &event.columns[order.by];
    let within = order
        .groups
        .as_ref()
        .map(|groups| format!(" within each {}", event.columns[groups.column]))
        .unwrap_or_default();
    let exempt = event.people.iter().filter(|person| Order::exempts(person)).count();
    let unnumbered: Vec<usize> = (0..event.people.len()).filter(|&person| order.ranks[person].is_none()).collect();
    let exceptions = [
        (!figures.strays.is_empty()).then(|| format!("Out of order: {}.", event.names(&figures.strays, 5))),
        (exempt > 0).then(|| format!("Needs and fixed places come first, for {}.", count(exempt, "person"))),
        (!unnumbered.is_empty()).then(|| format!("No {by} is given for {}.", event.names(&unnumbered, 3))),
    ];
    let kept_apart = event.pair_rules().find_map(|rule| match &rule.who {
        Pairs::Same(groups)
            if rule.effect == Effect::Forbid && order.groups.is_none() && !figures.strays.is_empty() =>
        {
            Some(format!(
                "To have each {0} in an order of its own, make {0} the order's group.",
                event.columns[groups.column]
            ))
        }
        _ => None,
    });
    let but = if figures.strays.is_empty() {
        String::new()
    } else {
        format!(", but for {}", count(figures.strays.len(), "person"))
    };
    let all =
        [Some(format!("People sit in order of {by}{within}{but}."))].into_iter().chain(exceptions).chain([kept_apart]);
    message!("{}", all.flatten().collect::<Vec<_>>().join(" "))
}
