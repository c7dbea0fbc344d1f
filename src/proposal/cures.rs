//! Changes to the settings that give an event a plan. Each is tried before it is offered.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::relaxations::{self, Relaxation, Step, WantedRoom};
use crate::event::{Event, Rule, Seating, Venue};
use crate::formats::event::{Description, Period};
use crate::formats::settings::{Change, KeyChange, Settings};
use crate::message::{Key, Message, message};
use crate::solve::Verdict;

/// Nobody weighs more than this many.
const MOST_CURES: usize = 4;
/// A trial costs the event's people and seats, and this much more; all of them together come to a few seconds.
const LEAST_COST: usize = 2_000;
const COST_OF_ALL: usize = 250_000;
/// So many rows of other sittings, which are only read again, cost as much as one person.
const ROWS_TO_A_PERSON: usize = 8;
const MANY_TRIALS: usize = 8;
/// What a search that fails costs on top, since it runs to the end of its steps.
const COST_OF_FAILURE: usize = 25_000;

#[derive(Clone, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TriedCure {
    pub says: Message,
    changes: Vec<KeyChange>,
    /// Whether it is for one of several sittings, and changes the others too.
    changes_all_sittings: bool,
}

/// Sittings that overlap and have no full plan, or an event that has none.
pub(super) struct Failure<'a> {
    /// The one that leaves the most people over, and its best seating.
    pub event: &'a Event,
    pub partial: &'a Seating,
    pub sittings: &'a [&'a str],
    pub has_conflicts: bool,
    /// Of all that are planned together.
    pub people: usize,
}

/// The planner's verdict on an event with other settings.
type Judge<'a> = &'a dyn Fn(&Period, &Settings) -> Option<Verdict>;

struct Trials<'a> {
    description: &'a Description,
    /// What every cure includes.
    given: Option<&'a Step>,
    verdict: Judge<'a>,
    cost: usize,
    spent: usize,
}

pub(super) fn cures(description: &Description, failure: &Failure, verdict: Judge) -> Vec<TriedCure> {
    let &Failure { event, partial, sittings, .. } = failure;
    let (settings, wanted) = (&description.settings, wanted_rooms(event, partial));
    let back_to_back = failure.has_conflicts.then(relaxations::back_to_back);
    let given = back_to_back.as_ref();
    let cure = |steps: &[&Step]| TriedCure::of(&[given.as_slice(), steps].concat(), settings, !sittings.is_empty());
    let seats: usize = event.rooms.iter().map(|venue| venue.room.seats().len()).sum();
    let cost =
        LEAST_COST + failure.people + seats / 2 + description.rows().saturating_sub(failure.people) / ROWS_TO_A_PERSON;
    let mut trials = Trials { description, given, verdict, cost, spent: 0 };
    if trials.gives_plan(&[]) {
        return vec![cure(&[])];
    }
    let (mut of_rules, room) = (
        relaxations::of_rules(&settings.spec, event, sittings, wanted.iter().any(|room| room.is_private)),
        relaxations::more_rooms(&settings.spec, event, &wanted, sittings),
    );
    of_rules.retain(|relaxation| !relaxation.is_empty());
    // With time for only a few trials, one cure is enough, and none may be a close call.
    if trials.cost * MANY_TRIALS > COST_OF_ALL {
        let mut drastic = of_rules.iter().filter_map(|steps| steps.last()).take(1).chain(&room[2..]);
        return drastic.find(|step| trials.gives_plan(&[step])).map(|step| cure(&[step])).into_iter().collect();
    }
    let of_room = room.iter().find(|step| trials.gives_plan(&[step]));
    let alone = of_rules.iter().filter_map(|relaxation| Some(vec![trials.mildest(relaxation, &[])?]));
    let mut found: Vec<Vec<&Step>> = alone.take(MOST_CURES - 1).collect();
    if found.is_empty() && of_rules.len() > 1 {
        found.extend(trials.combination(of_rules.iter()));
    }
    if found.is_empty() && of_room.is_none() && !of_rules.is_empty() {
        found.extend(trials.combination(of_rules.iter().chain([&room])));
    }
    found.extend(of_room.map(|step| vec![step]));
    let mut cures: Vec<TriedCure> = found.iter().map(|steps| cure(steps)).collect();
    cures.sort_by_key(|cure| cure.changes_all_sittings);
    cures
}

/// For those who were left over, as densely as the others sit. Who needs a reserved tag, or a private room, gets a room
/// of their own.
fn wanted_rooms<'a>(event: &'a Event, partial: &Seating) -> Vec<WantedRoom<'a>> {
    let used: BTreeSet<usize> = partial.iter().flatten().map(|place| place.room).collect();
    let seats: usize = used.into_iter().map(|room| event.rooms[room].usable().count()).sum();
    let is_spaced = event.rules.iter().any(|rule| !rule.nears().is_empty());
    let each = if is_spaced { seats as f64 / partial.iter().flatten().count().max(1) as f64 } else { 1.0 };
    let (private, mut by_kind) = (private_tags(event), BTreeMap::<_, (BTreeSet<&str>, f64)>::new());
    for person in
        (0..partial.len()).filter(|&person| partial[person].is_none() && event.people[person].conflict().is_none())
    {
        let needs = || event.needs_of(&event.people[person]);
        let kept_like = event.rules.iter().find_map(|rule| match rule {
            Rule::Only(only) if event.rooms[only.room].private && only.admits(person) => Some(only.room),
            _ => None,
        });
        let is_private = kept_like.is_some() || needs().any(|need| private.contains(need));
        let reserved: Vec<&str> = event.reserved_tags().filter(|&tag| needs().any(|need| need == tag)).collect();
        let (tags, seats) = by_kind.entry((reserved, is_private, kept_like)).or_default();
        tags.extend(needs());
        *seats += each.clamp(1.0, 4.0);
    }
    let wanted = by_kind.into_iter().map(|((_, is_private, kept_like), (tags, seats))| WantedRoom {
        tags: tags.into_iter().collect(),
        seats: seats.ceil() as usize,
        is_private,
        kept_like,
    });
    wanted.collect()
}

/// What people go to a private room for: its tags that are reserved, that all of it has, or that no other room has.
fn private_tags(event: &Event) -> BTreeSet<&str> {
    let rooms = |is_private: bool| event.rooms.iter().filter(move |venue| venue.private == is_private);
    let [private, public] = [true, false].map(|kind| rooms(kind).flat_map(Venue::all_tags).collect::<BTreeSet<_>>());
    let is_of_whole_room = |tag: &str| {
        rooms(true).flat_map(|venue| &venue.tags).any(|own| own == tag) && event.common_needs().all(|need| need != tag)
    };
    let is_reserved = |tag: &str| event.reserved_tags().any(|reserved| reserved == tag);
    private.into_iter().filter(|tag| is_reserved(tag) || is_of_whole_room(tag) || !public.contains(tag)).collect()
}

fn changes_of<'a>(steps: &[&'a Step]) -> impl Iterator<Item = &'a Change> {
    steps.iter().flat_map(|step| &step.changes)
}

impl TriedCure {
    fn of(steps: &[&Step], settings: &Settings, has_sittings: bool) -> Self {
        let says = Message::join(steps.iter().map(|step| step.says.clone()), ", and ");
        let changes = changes_of(steps).map(|change| change.for_programs(settings)).collect();
        // A room is added or opened for the sitting at hand alone.
        let changes_all_sittings = has_sittings
            && changes_of(steps).any(|change| ![Key::Rooms, Key::Sittings, Key::Closed].contains(&change.key));
        let reach = if changes_all_sittings { " This changes every sitting." } else { "" };
        Self { says: message!("{}.{reach}", says.with_capital()), changes, changes_all_sittings }
    }
}

impl Trials<'_> {
    /// Once the trials are used up, nothing does.
    fn gives_plan(&mut self, steps: &[&Step]) -> bool {
        let steps = [self.given.as_slice(), steps].concat();
        if self.spent >= COST_OF_ALL || steps.is_empty() {
            return false;
        }
        let verdict = self.description.with(changes_of(&steps)).and_then(|changed| {
            let settings = changed.settings.clone();
            (self.verdict)(&changed.period().ok().filter(|period| period.whole.unknown_needs.is_none())?, &settings)
        });
        self.spent += self.cost + if verdict == Some(Verdict::NotFound) { COST_OF_FAILURE + 2 * self.cost } else { 0 };
        verdict == Some(Verdict::Planned)
    }

    /// The first step that gives a plan along with the others. If the last does not, no other is tried.
    fn mildest<'s>(&mut self, steps: &'s [Step], others: &[&Step]) -> Option<&'s Step> {
        let (last, milder) = steps.split_last()?;
        let mut works = |step: &Step| self.gives_plan(&[others, &[step]].concat());
        works(last).then(|| milder.iter().find(|step| works(step)).unwrap_or(last))
    }

    /// Takes every last step, and then takes back what it can, from the last relaxation on: a deletion filter.
    fn combination<'s>(&mut self, all: impl Iterator<Item = &'s Relaxation>) -> Option<Vec<&'s Step>> {
        let mut taken: Vec<(&Relaxation, &Step)> = all.filter_map(|steps| Some((steps, steps.last()?))).collect();
        let but = |taken: &[(_, &'s Step)], left_out: Option<usize>| -> Vec<&'s Step> {
            taken.iter().enumerate().filter(|&(place, _)| Some(place) != left_out).map(|(_, &(_, step))| step).collect()
        };
        if !self.gives_plan(&but(&taken, None)) {
            return None;
        }
        for place in (0..taken.len()).rev() {
            if self.gives_plan(&but(&taken, Some(place))) {
                taken.remove(place);
            }
        }
        for place in (0..taken.len()).rev() {
            let (others, (steps, last)) = (but(&taken, Some(place)), taken[place]);
            taken[place].1 = self.mildest(steps, &others).unwrap_or(last);
        }
        Some(but(&taken, None))
    }
}
