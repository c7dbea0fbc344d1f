//! How well a plan meets the event's aims, in figures and in words. `plan` and `check` share it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::event::{Aim, Effect, Event, Figures, Fill, NamedPair, Place, Plan, Rule, Scope, Spare};
use crate::message::{Key, Message, Tag, message};
use crate::solve::room_for_latecomers;
use crate::text::{count, list, number};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Aims {
    clashes: usize,
    /// The `cross` neighbours who have the same paper.
    paper_clashes: usize,
    unmet: u64,
    same_seats: usize,
    same_neighbours: usize,
    /// For each key of `spare`, how many of its latecomers fit.
    spare: BTreeMap<String, usize>,
    splits: usize,
    closest: Option<f64>,
    /// A sentence for each rule that has something to report.
    #[serde(rename = "aims")]
    pub sentences: Vec<Message>,
    /// The heaviest first.
    pub unmet_wishes: Vec<Message>,
    /// The rooms in which a rule cannot be checked.
    pub unchecked: Vec<String>,
    /// The breaches that the organiser has allowed.
    pub exceptions: Vec<Message>,
}

impl Aims {
    pub(super) fn new(event: &Event, plan: &Plan, keeps_rules: bool) -> Self {
        let (seating, (paper_clashes, of_papers)) = (&plan.seating[..], super::papers::findings(event, plan));
        let (mut figures, spare) = (Figures::new(event, seating), room_for_latecomers(event, seating));
        let exceptions: Vec<Message> = plan.exceptions(event).into_iter().map(|own| own.breach.message).collect();
        let keeps_rules = keeps_rules && exceptions.is_empty();
        figures.unmet.sort_by_key(|wish| Reverse(wish.weight));
        let prefers_apart = event.pair_rules().any(|rule| rule.effect == Effect::Avoid);
        let mut sentences = Vec::from_iter(prefers_apart.then(|| clashes(figures.clashes)));
        for rule in &event.rules {
            let column = rule.grouping().map_or("", |groups| &event.columns[groups.column]);
            sentences.extend(match rule {
                Rule::Named(pairs) => named(pairs, &figures, seating),
                Rule::Unlike(earlier) if earlier.seats.is_empty() => {
                    Some("No seat of an earlier plan is known, so none could be avoided.".into())
                }
                Rule::Unlike(earlier) => Some(unlike(&figures, earlier.unknown.len())),
                Rule::Spare(wanted) => latecomers(wanted, &spare),
                Rule::Aim { aim: Aim::SameRoom, .. } => Some(same_room(column, &figures)),
                Rule::Aim { aim: Aim::Far, .. } => Some(far(event, column, figures.closest)),
                Rule::Spacing { .. }
                | Rule::Limit { .. }
                | Rule::Only(_)
                | Rule::Together(_)
                | Rule::Pair(_)
                | Rule::Need(_)
                | Rule::Reserve(_)
                | Rule::Sockets(_)
                | Rule::Aim { .. } => None,
            });
        }
        sentences
            .extend(rooms_used(event, seating).into_iter().chain(assurances(event, seating).filter(|_| keeps_rules)));
        sentences.extend(of_papers);
        let wish = |wish: &&NamedPair| {
            let who = list(wish.people.map(|person| event.people[person].called()), 2);
            message!("{who} would like to be {} (weight {})", wish.asks(), number(wish.weight.unwrap_or(0)))
        };
        Self {
            clashes: figures.clashes,
            paper_clashes,
            unmet: figures.unmet_weight(),
            same_seats: figures.same_seats,
            same_neighbours: figures.same_neighbours,
            spare: event.spare().iter().map(|wanted| wanted.key.clone()).zip(spare).collect(),
            splits: figures.splits(),
            closest: figures.closest,
            unmet_wishes: figures.unmet.iter().map(wish).collect(),
            unchecked: unchecked_rooms(event, seating),
            exceptions,
            sentences,
        }
    }
}

/// The rooms in use that have a rule about neighbours, and no drawing to check it by.
pub fn unchecked_rooms(event: &Event, seating: &[Option<Place>]) -> Vec<String> {
    let mut people = vec![0_usize; event.rooms.len()];
    seating.iter().flatten().for_each(|place| people[place.room] += 1);
    let holds_in = |rule: &Rule, room: usize| match rule {
        Rule::Spacing { room: own, .. } => *own == room,
        _ => !rule.nears().is_empty(),
    };
    let is_unchecked = |&room: &usize| {
        people[room] > 1 && event.rooms[room].room.is_undrawn() && event.rules.iter().any(|rule| holds_in(rule, room))
    };
    (0..event.rooms.len()).filter(is_unchecked).map(|room| event.rooms[room].name.clone()).collect()
}

fn clashes(pairs: usize) -> Message {
    match pairs {
        0 => message!("Everyone is kept apart as {} asks.", Key::PreferApart.word()),
        _ => message!(
            "In spite of {}, {} of people with the same value sit near each other.",
            Key::PreferApart.word(),
            count(pairs, "pair")
        ),
    }
}

fn named(pairs: &[NamedPair], figures: &Figures, seating: &[Option<Place>]) -> Option<Message> {
    let wishes = pairs.iter().filter(|pair| pair.weight.is_some()).count();
    Some(match figures.unmet.len() {
        _ if wishes == 0 => return None,
        0 if seating.contains(&None) => "Every wish among those who have a seat is met.".into(),
        0 => "Every wish is met.".into(),
        unmet => message!(
            "Wishes that are not met: {} of {}, with a weight of {} in all.",
            number(unmet),
            number(wishes),
            number(figures.unmet_weight())
        ),
    })
}

fn unlike(figures: &Figures, unknown: usize) -> Message {
    let known = match (figures.same_seats, figures.same_neighbours) {
        (0, 0) if unknown > 0 => "Nobody is known to have their earlier seat or neighbour.".into(),
        (0, 0) => "Nobody has their earlier seat or neighbour.".into(),
        (seats, pairs) => message!(
            "The same as in an earlier plan: {} and {} of neighbours.",
            count(seats, "seat"),
            count(pairs, "pair")
        ),
    };
    if unknown == 0 {
        known
    } else {
        message!("{} For {}, the earlier plan does not tell.", known, count(unknown, "person"))
    }
}

fn latecomers(wanted: &[Spare], fit: &[usize]) -> Option<Message> {
    let part = |(wanted, &fit): (&Spare, &usize)| {
        let of = if fit < wanted.people { format!(" of {}", number(wanted.people)) } else { String::new() };
        let need = wanted.need.as_ref().map_or("no need".into(), |need| message!("the need {}", Tag(need)));
        message!("{}{of} with {}", number(fit), need)
    };
    let parts = Message::list(wanted.iter().zip(fit).filter(|(wanted, _)| wanted.people > 0).map(part), 10);
    (!parts.is_empty()).then(|| message!("Room for latecomers: {}.", parts))
}

fn same_room(column: &str, figures: &Figures) -> Message {
    let split = list(figures.split.iter().map(|(value, rooms)| format!("{value} in {rooms} rooms")), 10);
    if split.is_empty() {
        message!("Each {column} is in one room.")
    } else {
        message!("Each {column} is in one room, but for {split}.")
    }
}

fn far(event: &Event, column: &str, closest: Option<f64>) -> Message {
    let drawn = if event.rooms.iter().any(|venue| venue.room.is_undrawn()) { " that is drawn" } else { "" };
    match closest {
        // Rounded down, so that it stays true.
        Some(gaps) => {
            let gaps = (gaps * 10.0 + 1e-9).floor() / 10.0;
            message!(
                "People with the same {column} are at least {gaps} {} apart.",
                if gaps > 1.0 { "seats" } else { "seat" }
            )
        }
        None => message!("No two people with the same {column} share a room{drawn}."),
    }
}

fn rooms_used(event: &Event, seating: &[Option<Place>]) -> Option<Message> {
    (event.fill == Fill::FewestRooms).then(|| {
        let used: BTreeSet<usize> = seating.iter().flatten().map(|place| place.room).collect();
        message!("The plan uses {} of {}.", number(used.len()), count(event.rooms.len(), "room"))
    })
}

fn required(event: &Event, pairs: &[NamedPair], seating: &[Option<Place>]) -> Option<Message> {
    let cannot_be_told = |pair: &&NamedPair| {
        let [a, b] = pair.people.map(|person| seating[person].map(|place| place.room));
        pair.scope != Scope::Room && a == b && a.is_some_and(|room| event.rooms[room].room.is_undrawn())
    };
    let (unknown, kept): (Vec<&NamedPair>, Vec<&NamedPair>) =
        pairs.iter().filter(|pair| pair.weight.is_none()).partition(cannot_be_told);
    let kept = (!kept.is_empty())
        .then(|| message!("The pairs that must be apart or near are so: {}.", count(kept.len(), "line")));
    let unknown = (!unknown.is_empty()).then(|| {
        message!(
            "Keep to {} of the pairs file by hand: both people are in a room that is not drawn.",
            count(unknown.len(), "line")
        )
    });
    kept.into_iter().chain(unknown).reduce(|kept, unknown| message!("{} {}", kept, unknown))
}

/// What the rules about named people, rooms and outlets come to, for a plan that keeps them.
fn assurances(event: &Event, seating: &[Option<Place>]) -> impl Iterator<Item = Message> {
    let of_rule = |rule: &Rule| match rule {
        Rule::Named(pairs) => required(event, pairs, seating),
        Rule::Only(only) => {
            let (room, column) = (&event.rooms[only.room].name, &event.columns[only.groups.column]);
            Some(message!("{room} has only people of {column} {}.", list(&only.values, 5)))
        }
        Rule::Sockets(_) => Some("No outlet serves more people than it has sockets.".into()),
        _ => None,
    };
    let avoids = event.people.iter().any(|person| !person.requests().avoids.is_empty());
    event.rules.iter().filter_map(of_rule).chain(avoids.then(|| "Nobody has a seat that they must avoid.".into()))
}
