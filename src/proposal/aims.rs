//! How well a plan meets the event's aims, in figures and in words. `plan` and `check` share it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::occupancy::Surroundings;
use crate::event::{Event, Figures, NamedPair, Occupant, Place, Plan, Repeats, Rule};
use crate::message::{Message, message};
use crate::solve::{room_for_latecomers, sentences_on_aims, unproved};
use crate::text::{count, list, number};

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Aims {
    #[serde(flatten)]
    figures: Figures,
    /// In a round, the pairs who have met in an earlier one.
    repeats: usize,
    /// The `cross` neighbours who have the same paper.
    paper_clashes: usize,
    /// For each key of `spare`, how many of its latecomers fit.
    spare: BTreeMap<String, usize>,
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
    /// What is not as it should be, each in a few words.
    pub fn shortfalls(&self) -> Vec<String> {
        let Figures {
            clashes,
            same_seats,
            same_neighbours,
            splits,
            table_splits,
            building_splits,
            uneven,
            out_of_order,
            ..
        } = self.figures;
        let counts = [
            (self.unchecked.len(), "room", " that cannot be checked"),
            (self.exceptions.len(), "exception", ""),
            (clashes + self.paper_clashes, "clash", ""),
            (self.unmet_wishes.len(), "unmet wish", ""),
            (same_seats + same_neighbours, "repeat", " from an earlier plan"),
            (self.repeats, "repeat", ""),
            (splits + table_splits + building_splits, "split", ""),
            (out_of_order, "person", " out of order"),
            (uneven, "person", " too many or too few for the mix"),
        ];
        counts.into_iter().filter(|own| own.0 > 0).map(|(many, noun, more)| count(many, noun) + more).collect()
    }

    /// For a full seating that may not be the best: the aims in which it may not.
    pub(super) fn unproved(&self, event: &Event, seating: &[Option<Place>]) -> Option<Message> {
        let spare: Vec<usize> = event.spare().iter().map(|wanted| self.spare[&wanted.key]).collect();
        unproved(event, seating, &self.figures, &spare)
    }

    /// If it is one of some rounds.
    pub fn add_repeats(&mut self, repeats: Option<&Repeats>, round: usize) {
        if let Some((figure, sentence)) = repeats.filter(|_| round > 0).map(|repeats| repeats.in_round(round)) {
            self.repeats = figure;
            self.sentences.push(sentence);
        }
    }

    pub(super) fn new(event: &Event, plan: &Plan, others: &[Occupant], keeps_rules: bool) -> Self {
        let (seating, (paper_clashes, of_papers)) = (&plan.seating[..], super::papers::findings(event, plan));
        let (mut figures, spare) = (
            Figures::new(event, seating),
            room_for_latecomers(&Surroundings::of(others).narrow_for_spare(event, seating), seating),
        );
        let exceptions: Vec<Message> = plan.exceptions(event).into_iter().map(|own| own.breach.message).collect();
        let keeps_rules = keeps_rules && exceptions.is_empty();
        figures.missed_wishes.sort_by_key(|wish| Reverse(wish.weight));
        let mut sentences = sentences_on_aims(event, seating, &figures, &spare);
        let is_shared = !others.is_empty() && spare.iter().any(|&fit| fit > 0);
        sentences.extend(
            is_shared.then(|| "Latecomers to a sitting that overlaps this one take from the same spare seats.".into()),
        );
        sentences.extend(assurances(event, seating).filter(|_| keeps_rules));
        sentences.extend(of_papers);
        let wish = |wish: &NamedPair| {
            let who = list(wish.people.map(|person| event.people[person].called()), 2);
            message!("{who} would like to be {} (weight {})", wish.asks(), number(wish.weight.unwrap_or(0)))
        };
        Self {
            repeats: 0,
            paper_clashes,
            spare: event.spare().iter().map(|wanted| wanted.key.clone()).zip(spare).collect(),
            unmet_wishes: figures.missed_wishes.iter().map(wish).collect(),
            unchecked: event.unchecked_in(seating),
            exceptions,
            sentences,
            figures,
        }
    }
}

fn required(event: &Event, pairs: &[NamedPair], seating: &[Option<Place>]) -> Option<Message> {
    let (unknown, kept): (Vec<&NamedPair>, Vec<&NamedPair>) =
        pairs.iter().filter(|pair| pair.weight.is_none()).partition(|pair| pair.is_unchecked(event, seating));
    let kept = (!kept.is_empty()).then(|| message!("Apart or near, as they must be: {}.", count(kept.len(), "pair")));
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
