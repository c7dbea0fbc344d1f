//! What a change to the settings does to the people and the rooms.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::error::{Cure, Diagnostic, Error};
use crate::event::{Invigilator, Person, Venue};
use crate::formats::event::PartialReading;
use crate::formats::week::{Conflict, Sitting};
use crate::message::Message;
use crate::text::names::could_be_one_person;
use crate::text::{count, key, list, quoted};

const MOST_NAMES: usize = 200;
const MOST_MESSAGES: usize = 50;
const MOST_CONFLICTS: usize = 1000;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Effects {
    changes: Vec<Effect>,
    /// The first of those that the event did not have before, and how many there are.
    problems: Vec<Message>,
    problem_count: usize,
    /// Those that are open afterwards.
    questions: Vec<Message>,
    warnings: Vec<Message>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Effect {
    says: String,
    /// The first of the people whom it is about.
    who: Vec<String>,
    is_loss: bool,
}

impl Effects {
    pub(super) fn between(before: &PartialReading, after: &PartialReading) -> Self {
        // Nobody can be compared while the roster cannot be read.
        let people = if after.columns.is_empty() { Vec::new() } else { of_people(before, after) };
        let known: FxHashSet<Message> = before.remarks.warnings.iter().map(Message::without_owners).collect();
        let warnings = after.remarks.warnings.iter().filter(|warning| !known.contains(&warning.without_owners()));
        Self {
            changes: people
                .into_iter()
                .chain(of_cards(before, after))
                .chain(of_staff(&before.staff, &after.staff))
                .chain(of_rooms(&before.rooms, &after.rooms))
                .collect(),
            problems: new_problems(before, after).take(MOST_MESSAGES).map(Message::from).collect(),
            problem_count: new_problems(before, after).count(),
            questions: after.remarks.questions.iter().map(Diagnostic::in_brief).collect(),
            warnings: warnings.take(MOST_MESSAGES).cloned().collect(),
        }
    }

    pub(super) fn add_loss(&mut self, says: &str) {
        self.changes.push(Effect { says: says.to_owned(), who: Vec::new(), is_loss: true });
    }

    pub(super) fn are_harmless(&self) -> bool {
        self.problems.is_empty() && self.changes.iter().all(|effect| !effect.is_loss)
    }
}

fn new_problems<'a>(before: &'a PartialReading, after: &'a PartialReading) -> impl Iterator<Item = &'a Diagnostic> {
    let known: FxHashSet<Message> = before.problems.iter().map(|problem| problem.message.without_owners()).collect();
    after.problems.iter().filter(move |problem| !known.contains(&problem.message.without_owners()))
}

/// Refuses a change that breaks the event. One that mends a problem may only have uncovered the next, a new room may
/// lack no more than its scale, and a row that can be left out is for the user to settle.
pub(super) fn refuse_breakage(before: &PartialReading, after: &PartialReading) -> Result<(), Error> {
    let is_grave = |problem: &&Diagnostic| !matches!(problem.cure, Some(Cure::Ignore { .. }));
    if after.rooms.len() > before.rooms.len() || new_problems(after, before).next().is_some() {
        return Ok(());
    }
    Error::gather(new_problems(before, after).filter(is_grave).cloned().map(Error::from).collect())
}

/// Somebody's needs and notes in all their sittings.
struct Arranged<'a> {
    person: &'a Person,
    needs: BTreeSet<&'a str>,
    notes: BTreeSet<&'a str>,
}

fn by_id(reading: &PartialReading) -> FxHashMap<&str, Arranged<'_>> {
    let mut all = FxHashMap::default();
    for person in &reading.people {
        let own = all.entry(&*person.id).or_insert(Arranged { person, needs: BTreeSet::new(), notes: BTreeSet::new() });
        own.needs.extend(person.requests().needs.iter().map(String::as_str));
        own.notes.extend(person.requests().notes.iter().map(String::as_str));
    }
    all
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Kind<'a> {
    Left,
    LostNeed(&'a str),
    LostNote,
    LostPin,
    LostAvoidance,
    OtherId,
    OtherPerson,
    Joined,
    Renamed,
    NewNeed(&'a str),
    NewNote,
}

impl Kind<'_> {
    fn effect(&self, mut who: Vec<String>) -> Effect {
        let people = count(who.len(), "person");
        let says = match self {
            Self::Left => format!("Taken off the roster: {people}"),
            Self::LostNeed(need) => format!("No longer needing {need}: {people}"),
            Self::LostNote => format!("Losing a note for the staff: {people}"),
            Self::LostPin => format!("No longer fixed to a room or seat: {people}"),
            Self::LostAvoidance => format!("No longer kept from the seats that they must avoid: {people}"),
            Self::OtherId => format!("Read with another id, and so without any seat or check-in they had: {people}"),
            Self::OtherPerson => {
                format!("With an id that somebody else had, and so with their seat and any check-in: {people}")
            }
            Self::Joined => format!("New on the roster: {people}"),
            Self::Renamed => format!("Read with another name: {people}"),
            Self::NewNeed(need) => format!("Needing {need}: {people}"),
            Self::NewNote => format!("With a new note for the staff: {people}"),
        };
        who.truncate(MOST_NAMES);
        Effect { says, who, is_loss: *self < Self::Joined }
    }
}

impl<'a> Arranged<'a> {
    fn as_shown(&self, need: &'a str) -> &'a str {
        let is_hidden = self.person.requests().hidden_needs.iter().any(|hidden| hidden == need);
        if is_hidden { "something from a hidden column" } else { need }
    }

    fn on_joining(&self) -> Vec<Kind<'a>> {
        let needs = self.needs.iter().map(|need| Kind::NewNeed(self.as_shown(need)));
        needs.chain((!self.notes.is_empty()).then_some(Kind::NewNote)).chain([Kind::Joined]).collect()
    }

    fn changes_since(&self, earlier: &Self, pins_are_known: bool, has_other_roster: bool) -> Vec<Kind<'a>> {
        let (was, is) = (earlier.person, self.person);
        let (asked, asks) = (was.requests(), is.requests());
        let lost_pin = (asked.room.is_some() && asks.room.is_none()) || (asked.seat.is_some() && asks.seat.is_none());
        let is_somebody_else = has_other_roster && !could_be_one_person(&was.name, &is.name);
        let others = [
            (!earlier.notes.is_subset(&self.notes), Kind::LostNote),
            (!self.notes.is_subset(&earlier.notes), Kind::NewNote),
            (pins_are_known && lost_pin, Kind::LostPin),
            (asked.avoids.iter().any(|tag| !asks.avoids.contains(tag)), Kind::LostAvoidance),
            (was.id != is.id, Kind::OtherId),
            (was.name != is.name, if is_somebody_else { Kind::OtherPerson } else { Kind::Renamed }),
        ];
        let lost = earlier.needs.difference(&self.needs).map(|need| Kind::LostNeed(earlier.as_shown(need)));
        let gained = self.needs.difference(&earlier.needs).map(|need| Kind::NewNeed(self.as_shown(need)));
        lost.chain(gained).chain(others.into_iter().filter_map(|(holds, kind)| holds.then_some(kind))).collect()
    }
}

fn of_people(before: &PartialReading, after: &PartialReading) -> Vec<Effect> {
    let (old, new, mut found) = (by_id(before), by_id(after), BTreeMap::<Kind, Vec<String>>::new());
    let mut add = |kind, person: &Person| found.entry(kind).or_default().push(person.called());
    let gone = || before.everyone().filter(|person| !new.contains_key(&*person.id));
    let mut namesakes: FxHashMap<&str, Vec<&str>> = FxHashMap::default();
    for person in gone().filter(|person| !person.name.is_empty()) {
        namesakes.entry(&person.name).or_default().push(&person.id);
    }
    let pins_are_known = after.problems.is_empty() && !after.rooms.is_empty();
    let mut found_again = FxHashSet::default();
    for person in after.everyone() {
        let by_name = || old.get(namesakes.get_mut(&*person.name)?.pop()?);
        let (was, is) = (old.get(&*person.id).or_else(by_name), &new[&*person.id]);
        found_again.extend(was.map(|was| &was.person.id));
        for kind in was
            .map_or_else(|| is.on_joining(), |was| is.changes_since(was, pins_are_known, before.files != after.files))
        {
            add(kind, person);
        }
    }
    gone().filter(|person| !found_again.contains(&person.id)).for_each(|person| add(Kind::Left, person));
    found
        .into_iter()
        .map(|(kind, who)| kind.effect(who))
        .chain(of_sittings(before, after))
        .chain(of_conflicts(before, after))
        .collect()
}

fn of_sittings(before: &PartialReading, after: &PartialReading) -> Option<Effect> {
    let (old, new) = (&before.week.sittings, &after.week.sittings);
    let mut says = match new.len() {
        _ if old.iter().map(Sitting::in_words).eq(new.iter().map(Sitting::in_words)) => return None,
        0 => "No sittings: everyone is in one plan".to_owned(),
        sittings => format!("{}, each with a plan of its own", count(sittings, "sitting")),
    };
    let is_loss = !before.people.is_empty() && old.len() != new.len();
    if is_loss && old.is_empty() != new.is_empty() {
        says += ". Any plan and check-ins so far no longer count";
    }
    Some(Effect { says, who: new.iter().take(MOST_NAMES).map(Sitting::in_words).collect(), is_loss })
}

/// All of them, if their number has changed.
fn of_conflicts(before: &PartialReading, after: &PartialReading) -> Option<Effect> {
    let [old, new] = [before, after].map(|reading| reading.week.known_conflicts());
    let who = new.iter().take(MOST_CONFLICTS).map(Conflict::in_words).collect();
    (old.len() != new.len()).then(|| Effect {
        says: format!("Two exams at once: {}", count(new.len(), "conflict")),
        who,
        is_loss: false,
    })
}

/// Only the organiser knows whether a column is for everybody's eyes, so each is shown first, with an example.
fn of_cards<'a>(before: &'a PartialReading, after: &'a PartialReading) -> impl Iterator<Item = Effect> {
    let was_shown =
        |column: usize| before.shown.iter().any(|&old| key(&before.columns[old]) == key(&after.columns[column]));
    let effect = |&column: &usize| {
        let longest = after.people.iter().rev().max_by_key(|person| person.fields[column].len());
        let example = longest.filter(|person| !person.fields[column].is_empty());
        let example = example
            .map(|person| format!(". The card of {} would say {}", person.called(), quoted(&person.fields[column])));
        let says =
            format!("Everybody will see {} on the desk cards and sign-in sheets", quoted(&after.columns[column]));
        Effect { says: says + &example.unwrap_or_default(), who: Vec::new(), is_loss: true }
    };
    after.shown.iter().filter(move |&&column| !before.columns.is_empty() && !was_shown(column)).map(effect)
}

fn of_staff(before: &[Invigilator], after: &[Invigilator]) -> impl Iterator<Item = Effect> {
    let effect = |says: &str, own: &[Invigilator], others: &[Invigilator], is_loss: bool| {
        let ids: FxHashSet<&str> = others.iter().map(|person| person.id.as_str()).collect();
        let mut who: Vec<String> =
            own.iter().filter(|person| !ids.contains(&*person.id)).map(Invigilator::called).collect();
        let says = format!("{says}: {}", count(who.len(), "person"));
        who.truncate(MOST_NAMES);
        (!who.is_empty()).then_some(Effect { says, who, is_loss })
    };
    [effect("Taken off the staff list", before, after, true), effect("New on the staff list", after, before, false)]
        .into_iter()
        .flatten()
}

fn of_rooms(before: &[Venue], after: &[Venue]) -> Vec<Effect> {
    let seats = |venue: &Venue| count(venue.usable().count(), "usable seat");
    let effect = |says, is_loss| Effect { says, who: Vec::new(), is_loss };
    if before.len() == after.len() {
        let changed = before.iter().zip(after).filter(|(was, is)| seats(was) != seats(is));
        return changed.map(|(_, is)| effect(format!("{} has {}", is.name, seats(is)), false)).collect();
    }
    let only_in = |own: &[Venue], others: &[Venue]| {
        let names: FxHashSet<&str> = others.iter().map(|venue| venue.name.as_str()).collect();
        let rooms = own.iter().filter(|venue| !names.contains(venue.name.as_str()));
        list(rooms.map(|venue| format!("{} ({})", venue.name, seats(venue))), MOST_MESSAGES)
    };
    let both = [("Taken out", only_in(before, after), true), ("Added", only_in(after, before), false)];
    let found = both.into_iter().filter(|(_, rooms, _)| !rooms.is_empty());
    found.map(|(what, rooms, is_loss)| effect(format!("{what}: {rooms}"), is_loss)).collect()
}
