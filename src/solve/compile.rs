//! Turns an event into a model.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::model::{Class, Model, NONE, PairRule, Person, Reach, Seat, TOUCH, Variant, costs, reach};
use crate::event::{Event, Fill, Grouping, Place, Venue};
use crate::room::Pattern;

impl<'a> Model<'a> {
    pub fn new(event: &'a Event, old: &[Option<Place>], variant: &Variant) -> Self {
        let rules = &event.rules;
        let pair_rules = |rules: &'a [crate::event::GroupRule], same| {
            rules.iter().map(move |rule| PairRule {
                group_of: &rule.by.group_of,
                same,
                reach: reach(Some(rule.pattern)),
            })
        };
        let (hardened, soft) =
            rules.prefer_apart.split_at(if variant.no_clashes { rules.prefer_apart.len() } else { 0 });
        let hard: Vec<_> = pair_rules(&rules.apart, true)
            .chain(pair_rules(hardened, true))
            .chain(pair_rules(&rules.rivals, false))
            .collect();
        let mut model = Self {
            event,
            variant: variant.clone(),
            seats: Vec::new(),
            by_rank: Vec::new(),
            rooms: Vec::new(),
            people: Vec::new(),
            classes: Vec::new(),
            units: units(event),
            hard_reach: hard.iter().map(|rule| rule.reach).max().unwrap_or(0),
            hard,
            soft: pair_rules(soft, true).collect(),
            crowding: (rules.fill == Fill::Spread && !variant.walk_only).then_some(costs::CROWDING),
            links: Vec::new(),
            link_ends: Vec::new(),
        };
        let tag_sets = model.list_seats();
        model.link_seats();
        model.sort_people(old, &tag_sets);
        model
    }

    /// Lists and ranks the seats, and returns the sets of tags that matter which they have.
    fn list_seats(&mut self) -> Vec<Vec<&'a str>> {
        let (event, rules) = (self.event, &self.event.rules);
        let asked = event.people.iter().flat_map(|person| &person.needs).chain(&rules.needs).chain(&rules.reserve);
        let asked: BTreeSet<&str> = asked.map(String::as_str).collect();
        // Where rivals are just the units, their rule is a gap between units.
        let parts_units = |rule: &&PairRule| {
            let mut groups = rustc_hash::FxHashSet::default();
            let group = |person: u32| rule.group_of[person as usize];
            !rule.same
                && self.units.iter().all(|unit| {
                    groups.insert(group(unit[0])) && unit.iter().all(|&member| group(member) == group(unit[0]))
                })
        };
        let gap = self.hard.iter().filter(parts_units).map(|rule| rule.reach).fold(self.variant.gap, Reach::max);
        let (mut known, mut tag_sets) = (FxHashMap::default(), Vec::new());
        let costs = costs::seat_costs(event, if self.variant.walk_only { Fill::Near } else { rules.fill });
        for (room, venue) in event.rooms.iter().enumerate() {
            let (first, spacing) = (self.seats.len() as u32, reach(venue.spacing));
            for seat in venue.usable().filter(|_| !self.variant.closed_rooms.contains(&room)) {
                let mut tags: Vec<&str> = venue.tags_of(seat).filter(|tag| asked.contains(tag)).collect();
                tags.sort_unstable();
                let tag_set = *known.entry(tags).or_insert_with_key(|tags| {
                    tag_sets.push(tags.clone());
                    tag_sets.len() as u32 - 1
                });
                self.seats.push(Seat {
                    place: Place { room, seat },
                    cost: costs[room][seat],
                    rank: 0,
                    tag_set,
                    spacing,
                    gap: gap.max(spacing),
                });
            }
            self.rooms.push(first..self.seats.len() as u32);
        }
        self.by_rank = (0..self.seats.len() as u32).collect();
        self.by_rank.sort_by_key(|&seat| self.seats[seat as usize].cost);
        for (&seat, rank) in self.by_rank.iter().zip(0..) {
            self.seats[seat as usize].rank = rank;
        }
        tag_sets
    }

    fn link_seats(&mut self) {
        let soft_reach = self.soft.iter().map(|rule| rule.reach).chain(self.crowding.map(|_| 4));
        let least = soft_reach.fold(self.hard_reach.max(TOUCH), Reach::max);
        let of_room = |(venue, range): (&Venue, &Range<u32>)| {
            let mut number = vec![NONE; venue.room.seats().len()];
            range.clone().for_each(|seat| number[self.seat(seat).place.seat] = seat);
            let (mut links, mut ends) = (Vec::new(), Vec::new());
            for seat in range.clone().map(|seat| self.seat(seat)) {
                let (here, first) = (self.event.seat(seat.place), links.len());
                let widest = Pattern::ALL[usize::from(least.max(seat.gap)) - 1];
                for other in venue.room.neighbour_indexes(here, widest).filter(|&other| number[other] != NONE) {
                    links.push(4 * number[other] + venue.room.closeness(here, &venue.room.seats()[other]) as u32);
                }
                links[first..].sort_by_key(|link| link % 4);
                ends.push(
                    [0, 1, 2, 3, 4]
                        .map(|reach| (first + links[first..].partition_point(|link| link % 4 < reach)) as u32),
                );
            }
            (links, ends)
        };
        let found: Vec<_> = self.event.rooms.par_iter().zip(&self.rooms).map(of_room).collect();
        for (links, ends) in found {
            self.link_ends.extend(ends.iter().map(|ends| ends.map(|end| end + self.links.len() as u32)));
            self.links.extend(links);
        }
    }

    fn sort_people(&mut self, old: &[Option<Place>], tag_sets: &[Vec<&str>]) {
        let mut known = FxHashMap::default();
        for (index, person) in self.event.people.iter().enumerate() {
            let class = *known.entry((&person.needs, person.room, person.seat)).or_insert_with(|| {
                self.classes.push(self.class_of(person, tag_sets));
                self.classes.len() as u32 - 1
            });
            self.classes[class as usize].people.push(index as u32);
            let home = old.get(index).copied().flatten().and_then(|place| self.find(place)).unwrap_or(NONE);
            self.people.push(Person {
                class,
                unit: 0,
                home,
                has_needs: !person.needs.is_empty() || person.seat.is_some(),
            });
        }
        for (unit, index) in self.units.iter().zip(0..) {
            for &member in unit {
                self.people[member as usize].unit = index;
            }
        }
    }

    fn class_of(&self, person: &crate::event::Person, tag_sets: &[Vec<&str>]) -> Class {
        let rules = &self.event.rules;
        let needs = || person.needs.iter().chain(&rules.needs);
        let suits = |tags: &Vec<&str>| {
            needs().all(|need| tags.contains(&need.as_str()))
                && rules.reserve.iter().all(|tag| !tags.contains(&tag.as_str()) || needs().any(|need| need == tag))
        };
        let suits: Vec<bool> = tag_sets.iter().map(suits).collect();
        let pin = person.room.zip(person.seat).map(|(room, seat)| Place { room, seat });
        let mut seats: Vec<u32> = match (pin, person.room) {
            _ if !suits.contains(&true) => Vec::new(),
            (Some(place), _) => self.find(place).into_iter().collect(),
            (None, Some(room)) => self.rooms[room].clone().collect(),
            (None, None) => self.by_rank.clone(),
        };
        seats.retain(|&seat| suits[self.seat(seat).tag_set as usize]);
        seats.sort_by_key(|&seat| self.seat(seat).rank);
        seats.shrink_to_fit();
        Class { people: Vec::new(), room: person.room, pin, suits, seats }
    }
}

fn units(event: &Event) -> Vec<Vec<u32>> {
    let alone = || (0..event.people.len()).map(|person| vec![person]).collect();
    let units = event.rules.together.as_ref().map_or_else(alone, Grouping::members);
    units.into_iter().map(|unit| unit.into_iter().map(|person| person as u32).collect()).collect()
}
