//! `rounds`: who meets again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Event, Meet, Person, Place, Rule, Scope, Venue};
use crate::message::{Message, message};
use crate::text::{count, list, number};

/// One round's event and seats. Latecomers make its people differ from the others'.
pub type Round<'a> = (&'a Event, &'a [Option<Place>]);

/// The people of all rounds, each once.
pub struct Guests<'a> {
    pub people: Vec<&'a Person>,
    /// For each round and each of its people, their place among those.
    pub numbers: Vec<Vec<usize>>,
}

/// The meetings of each pair after their first.
pub struct Repeats<'a> {
    guests: Guests<'a>,
    /// For each round, the pairs of guests who have met in an earlier one.
    by_round: Vec<Vec<[usize; 2]>>,
    bound: FxHashSet<[usize; 2]>,
    are_tables: bool,
}

impl Event {
    /// Of an event that is seated in rounds.
    pub fn meet(&self) -> Option<Meet> {
        self.rules.iter().find_map(|rule| if let Rule::Rounds(meet) = rule { Some(*meet) } else { None })
    }

    /// The pairs whom a rule or a wish has together in every round: teammates, near pairs, groups that one table holds, and its hosts.
    pub fn bound_pairs(&self) -> Vec<[usize; 2]> {
        let mut parties: Vec<Vec<usize>> = Vec::new();
        for rule in &self.rules {
            match rule {
                Rule::Together(teams) => parties.extend(teams.members()),
                Rule::Named(pairs) => {
                    let near = pairs.iter().filter(|pair| pair.wants_near && pair.scope != Scope::Room);
                    parties.extend(near.map(|pair| pair.people.into()));
                }
                Rule::Aim(super::Aim::SameTable, groups) => {
                    let chairs = |venue: &Venue| venue.usable().map(|seat| venue.room.tables().mates(seat).len()).max();
                    let largest = self.rooms.iter().filter_map(chairs).max().unwrap_or(0);
                    parties.extend(groups.members().into_iter().filter(|group| group.len() <= largest));
                }
                _ => {}
            }
        }
        let mut hosts: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (index, table) in
            self.people.iter().enumerate().filter_map(|(index, own)| Some((index, self.pinned_table(own)?)))
        {
            hosts.entry(table).or_default().push(index);
        }
        parties.extend(hosts.into_values());
        let pairs = |party: &Vec<usize>| {
            (0..party.len()).flat_map(|a| (0..a).map(move |b| [party[b], party[a]])).collect::<Vec<_>>()
        };
        parties.iter().flat_map(pairs).collect()
    }
}

impl<'a> Guests<'a> {
    pub fn of(events: impl Iterator<Item = &'a Event>) -> Self {
        let (mut known, mut people) = (FxHashMap::default(), Vec::new());
        let mut number = |person: &'a Person| {
            *known.entry(&person.id).or_insert_with(|| {
                people.push(person);
                people.len() - 1
            })
        };
        let numbers = events.map(|event| event.people.iter().map(&mut number).collect()).collect();
        Self { people, numbers }
    }

    fn pair(&self, round: usize, people: [usize; 2]) -> [usize; 2] {
        let [a, b] = people.map(|person| self.numbers[round][person]);
        [a.min(b), a.max(b)]
    }
}

impl<'a> Repeats<'a> {
    /// There are none unless the events are rounds.
    pub fn of(rounds: &[Round<'a>]) -> Option<Self> {
        let first = rounds.first()?.0;
        let (meet, guests, mut known) =
            (first.meet()?, Guests::of(rounds.iter().map(|round| round.0)), FxHashSet::default());
        let of_round = |(round, &(event, seating)): (usize, &Round)| {
            let pairs = meet.pairs(&event.rooms, seating).into_iter().map(|pair| guests.pair(round, pair));
            pairs.filter(|&pair| !known.insert(pair)).collect()
        };
        let by_round = rounds.iter().enumerate().map(of_round).collect();
        let bound = first.bound_pairs().into_iter().map(|pair| guests.pair(0, pair)).collect();
        let are_tables = meet.is_by_tables(&first.rooms);
        Some(Self { guests, by_round, bound, are_tables })
    }

    pub fn total(&self) -> usize {
        self.by_round.iter().map(Vec::len).sum()
    }

    pub fn sentence(&self) -> Message {
        let none = format!("In {}, no two people {} twice", count(self.by_round.len(), "round"), self.verb());
        let (all, unproved) = (self.by_round.concat(), " That is not proved to be the fewest.");
        let is_open = all.iter().any(|pair| !self.bound.contains(pair));
        message!("{}{}", self.in_words(&all, &none), if is_open { unproved } else { "" })
    }

    /// The figure and the sentence of one round.
    pub fn in_round(&self, round: usize) -> (usize, Message) {
        let none = format!("No two people {} who did in an earlier round", self.verb());
        (self.by_round[round].len(), self.in_words(&self.by_round[round], &none))
    }

    fn verb(&self) -> &str {
        if self.are_tables { "share a table" } else { "are neighbours" }
    }

    fn in_words(&self, repeats: &[[usize; 2]], none: &str) -> Message {
        let mut times: BTreeMap<[usize; 2], usize> = BTreeMap::new();
        repeats
            .iter()
            .filter(|&pair| !self.bound.contains(pair))
            .for_each(|&pair| *times.entry(pair).or_default() += 1);
        let of_bound = repeats.len() - times.values().sum::<usize>();
        let bound = (of_bound > 0).then(|| format!("those who are to stay together ({})", count(of_bound, "repeat")));
        if times.is_empty() {
            return message!("{none}{}.", bound.map(|bound| format!(", but for {bound}")).unwrap_or_default());
        }
        let mut pairs = Vec::from_iter(times);
        pairs.sort_by_key(|&(_, times)| Reverse(times));
        let named = |&(pair, times): &([usize; 2], usize)| {
            let [a, b] = pair.map(|guest| self.guests.people[guest].called());
            format!("{a} with {b}{}", if times > 1 { format!(" {} more times", number(times)) } else { String::new() })
        };
        let (many, who) = (count(pairs.len(), "pair"), list(pairs.iter().map(named), 3));
        message!(
            "People who {} again: {many} ({who}){}.",
            self.verb(),
            bound.map(|bound| format!(", and {bound}")).unwrap_or_default()
        )
    }
}
