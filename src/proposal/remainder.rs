//! An event without the people whom an exception keeps on their seats, or who are to have none.
//!
//! The planner keeps every rule, so it is not told of those people. What the rules ask of the others because of them
//! becomes blocked seats, lower limits and tags.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::leavers::spaced_from;
use crate::event::{
    Broken, Effect, Event, Exception, Grouping, NamedPair, Only, PairRule, Pairs, Place, Plan, Rule, Seating, check,
    seated,
};
use crate::room::Pattern;

pub struct Remainder {
    pub event: Event,
    /// The places in the whole event of its people, in rising order.
    people: Vec<usize>,
    /// Of the whole event: the seats of the others.
    pub fixed: Seating,
    /// Whether it has a plan whenever the whole has one with the others on their seats.
    pub is_exact: bool,
}

/// The holders of exceptions and their teams, but for those who have to move for some other reason.
fn fixed_seats(event: &Event, plan: &Plan, is_present: impl Fn(usize) -> bool) -> Option<(Seating, Vec<Exception>)> {
    let (mut plan, team_of) =
        (Cow::Borrowed(plan), |person: usize| event.teams().map_or(person, |own| own.group_of[person] as usize));
    loop {
        let exceptions = plan.exceptions(event);
        if exceptions.is_empty() {
            return None;
        }
        let kept: FxHashSet<usize> =
            exceptions.iter().flat_map(|own| &own.holders).map(|&(person, _)| team_of(person)).collect();
        let seats_of = |is_wanted: &dyn Fn(usize) -> bool| -> Seating {
            plan.seating.iter().enumerate().map(|(person, place)| place.filter(|_| is_wanted(person))).collect()
        };
        let fixed = seats_of(&|person| kept.contains(&team_of(person)));
        let staying =
            Plan { seating: seats_of(&|person| fixed[person].is_some() || is_present(person)), ..Plan::clone(&plan) };
        let mut is_settled = true;
        for breach in check(event, &staying)
            .iter()
            .filter(|breach| ![Broken::Paper, Broken::Twice, Broken::Conflict].contains(&breach.rule))
        {
            let mut culprits: Vec<usize> =
                breach.indices.iter().copied().filter(|&person| fixed[person].is_some()).collect();
            culprits.sort_by_key(|&person| is_present(person));
            for person in culprits.into_iter().take(if breach.rule == Broken::Together { usize::MAX } else { 1 }) {
                (plan.to_mut().seating[person], is_settled) = (None, false);
            }
        }
        if is_settled {
            return Some((fixed, exceptions));
        }
    }
}

impl Remainder {
    /// There is none if the plan has no exception that can stay.
    pub fn of(whole: &Event, plan: &Plan, is_present: impl Fn(usize) -> bool) -> Option<Self> {
        let (fixed, exceptions) = fixed_seats(whole, plan, is_present)?;
        let people: Vec<usize> = (0..fixed.len()).filter(|&person| fixed[person].is_none()).collect();
        let fixed_teams: FxHashSet<u32> = whole
            .teams()
            .iter()
            .flat_map(|teams| teams.group_of.iter().zip(&fixed).filter_map(|(&team, place)| place.map(|_| team)))
            .collect();
        let joins_team =
            |person: usize| whole.teams().is_some_and(|teams| fixed_teams.contains(&teams.group_of[person]));
        let event = of_people(whole, &people, joins_team);
        // Each is made to touch one of the fixed, which is more than the rule asks.
        let is_exact = !people.iter().any(|&person| joins_team(person));
        let mut remainder = Self { event, people, fixed: fixed.clone(), is_exact };
        for (person, place) in seated(&fixed) {
            let is_beyond = |rule: Broken| {
                exceptions
                    .iter()
                    .any(|own| own.breach.rule == rule && own.holders.iter().any(|holder| holder.0 == person))
            };
            remainder.take_seat(whole, person, place, is_beyond);
            remainder.apply_rules_about(whole, person, place);
        }
        remainder.event.rooms.iter_mut().for_each(|venue| venue.seat_tags.sort());
        Some(remainder)
    }

    /// There is none if nobody is left out.
    pub fn without(whole: &Event, is_left_out: impl Fn(usize) -> bool) -> Option<Self> {
        let everyone = 0..whole.people.len();
        everyone.clone().find(|&person| is_left_out(person))?;
        let people: Vec<usize> = everyone.filter(|&person| !is_left_out(person)).collect();
        let event = of_people(whole, &people, |_| false);
        Some(Self { event, people, fixed: vec![None; whole.people.len()], is_exact: true })
    }

    /// Of the whole event's seating, that of its own people.
    pub fn part_of(&self, seating: &[Option<Place>]) -> Seating {
        self.people.iter().map(|&person| seating[person]).collect()
    }

    /// The whole event's seating, given that of its own people.
    pub fn with_fixed(&self, seating: &[Option<Place>]) -> Seating {
        let mut whole = self.fixed.clone();
        self.people.iter().zip(seating).for_each(|(&person, &place)| whole[person] = place);
        whole
    }

    pub fn find(&self, person: usize) -> Option<usize> {
        self.people.binary_search(&person).ok()
    }

    /// Somebody whose exception is to be beyond a limit does not count towards it.
    fn take_seat(&mut self, whole: &Event, person: usize, place: Place, is_beyond: impl Fn(Broken) -> bool) {
        let venue = &mut self.event.rooms[place.room];
        spaced_from(whole, place).chain([place]).for_each(|near| venue.block(near.seat));
        if whole.needs_power(&whole.people[person]) && !is_beyond(Broken::Sockets) {
            venue.taken_sockets.extend(venue.room.outlets().of_seat[place.seat]);
        }
        for rule in self.event.rules.iter_mut().filter(|_| !is_beyond(Broken::Max)) {
            if let Rule::Limit { room, most } = rule
                && *room == place.room
            {
                *most = most.saturating_sub(1);
            }
        }
    }

    fn apply_rules_about(&mut self, whole: &Event, person: usize, place: Place) {
        let (room, who) = (&whole.rooms[place.room].room, whole.people[person].called());
        for rule in &whole.rules {
            match rule {
                Rule::Pair(rule @ PairRule { effect: Effect::Forbid, .. }) => {
                    let tag = format!("seats near {who} ({} {})", rule.key.name(), rule.within);
                    self.tag(place.room, room.near(place.seat, rule.within), &tag);
                    self.ask(|other| rule.who.contains(person, other), &tag, false);
                }
                Rule::Together(teams) => {
                    let first = (0..person).find(|&mate| teams.same(mate, person)).unwrap_or(person);
                    let tag = format!("seats next to the team of {}", whole.people[first].called());
                    self.tag(place.room, room.near(place.seat, Pattern::Cross), &tag);
                    self.ask(|other| teams.same(person, other), &tag, true);
                }
                Rule::Named(pairs) => {
                    for pair in pairs.iter().filter(|pair| pair.weight.is_none() && pair.people.contains(&person)) {
                        let (tag, near) = (
                            format!("seats near {who} (pairs {})", pair.scope),
                            NamedPair { wants_near: true, ..*pair },
                        );
                        let seats = (0..room.seats().len())
                            .filter(|&seat| near.is_met(whole, [place, Place { seat, ..place }]));
                        self.tag(place.room, seats, &tag);
                        self.ask(|other| pair.people.contains(&other), &tag, pair.wants_near);
                    }
                }
                Rule::Pair(_)
                | Rule::Spacing { .. }
                | Rule::Limit { .. }
                | Rule::Only(_)
                | Rule::Need(_)
                | Rule::Reserve(_)
                | Rule::Sockets(_)
                | Rule::Unlike(_)
                | Rule::Spare(_)
                | Rule::Aim(..)
                | Rule::Mix(..)
                | Rule::Order(_)
                | Rule::Rounds(_) => {}
            }
        }
    }

    fn tag(&mut self, room: usize, seats: impl Iterator<Item = usize>, tag: &str) {
        self.event.rooms[room].seat_tags.extend(seats.map(|seat| (seat, tag.to_owned())));
    }

    /// Makes some people, by their places in the whole event, need or avoid a tag.
    fn ask(&mut self, is_meant: impl Fn(usize) -> bool, tag: &str, is_needed: bool) {
        for (_, person) in self.people.iter().zip(&mut self.event.people).filter(|&(&index, _)| is_meant(index)) {
            let requests = person.requests.get_or_insert_default();
            let tags = if is_needed { &mut requests.needs } else { &mut requests.avoids };
            if let Err(place) = tags.binary_search_by(|own| own.as_str().cmp(tag)) {
                tags.insert(place, tag.to_owned());
            }
        }
    }
}

fn of_people(whole: &Event, people: &[usize], joins_team: impl Fn(usize) -> bool) -> Event {
    Event {
        people: people.iter().map(|&person| whole.people[person].clone()).collect(),
        rules: whole.rules.iter().map(|rule| narrowed(rule, people, &joins_team)).collect(),
        id_aliases: Vec::new(),
        ..whole.clone()
    }
}

/// The rule for only these people. Those who join a fixed team are each a team of their own.
fn narrowed(rule: &Rule, people: &[usize], joins_team: impl Fn(usize) -> bool) -> Rule {
    let own = |groups: &Grouping| groups.of_people(people, |_| false);
    match rule {
        Rule::Together(teams) => Rule::Together(teams.of_people(people, joins_team)),
        Rule::Aim(aim, groups) => Rule::Aim(*aim, own(groups)),
        Rule::Mix(groups, level) => Rule::Mix(own(groups), *level),
        Rule::Order(order) => Rule::Order(order.of_people(people)),
        Rule::Only(only) => Rule::Only(Only::new(only.room, own(&only.groups), only.values.clone())),
        Rule::Pair(pair) => {
            let who = match &pair.who {
                Pairs::Same(groups) => Pairs::Same(own(groups)),
                Pairs::Different(groups) => Pairs::Different(own(groups)),
            };
            Rule::Pair(PairRule { who, ..*pair })
        }
        Rule::Named(_)
        | Rule::Unlike(_)
        | Rule::Spacing { .. }
        | Rule::Limit { .. }
        | Rule::Need(_)
        | Rule::Reserve(_)
        | Rule::Sockets(_)
        | Rule::Rounds(_)
        | Rule::Spare(_) => {
            rule.about_named_people(|person| people.binary_search(&person).ok()).unwrap_or_else(|| rule.clone())
        }
    }
}
