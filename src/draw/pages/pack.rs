//! What all pages of one plan are made from.

use maud::{Markup, html};

use super::public::{Listed, NOT_LISTED, listings};
use super::stamp::Stamp;
use crate::event::{Entry, Event, Grouping, Place, Plan, Venue};

pub struct Reprint {
    /// For each person, whether they need a card.
    pub is_new: Vec<bool>,
    /// The cards that are on desks and no longer right, in the order of their rooms.
    pub withdrawn: Vec<Entry>,
    pub earlier: Plan,
}

/// A plan, arranged as its pages need it.
pub struct Pack<'a> {
    pub(super) event: &'a Event,
    pub(super) groupings: Vec<&'a Grouping>,
    pub(super) plan: &'a Plan,
    pub(super) seating: &'a [Option<Place>],
    /// With none, everyone gets a card.
    pub reprint: Option<Reprint>,
    /// Then there is another pack for the whole event.
    pub is_of_sitting: bool,
    pub(super) stamp: Stamp<'a>,
    /// Each room's people with their places, in seat order.
    pub(super) by_room: Vec<Vec<(usize, Place)>>,
    pub(super) unseated: Vec<usize>,
    /// What public pages say of each person.
    pub(super) listed: Vec<Listed>,
}

impl<'a> Pack<'a> {
    pub fn new(event: &'a Event, plan: &'a Plan, stamp: Stamp<'a>) -> Self {
        let seating = &plan.seating;
        let (mut by_room, mut unseated) = (vec![Vec::new(); event.rooms.len()], Vec::new());
        for person in Event::in_seat_order(seating) {
            match seating[person] {
                Some(place) => by_room[place.room].push((person, place)),
                None => unseated.push(person),
            }
        }
        Self {
            event,
            groupings: event.shown_groupings(),
            plan,
            seating,
            reprint: None,
            is_of_sitting: false,
            stamp,
            by_room,
            unseated,
            listed: listings(event.public, &event.people.iter().collect::<Vec<_>>()),
        }
    }

    /// The rooms that have somebody, each with its index.
    pub(super) fn rooms_in_use(&self) -> impl Iterator<Item = (usize, &Venue)> {
        self.event.rooms.iter().enumerate().filter(|&(room, _)| !self.by_room[room].is_empty())
    }

    /// In seat order.
    pub(super) fn people_in(&self, room: usize) -> Vec<usize> {
        self.by_room[room].iter().map(|&(person, _)| person).collect()
    }

    /// Somebody's values in the columns under `show`.
    pub(super) fn shown(&self, person: usize) -> impl Iterator<Item = String> {
        let values = self.event.printing.show.iter().map(move |&column| &self.event.people[person].fields[column]);
        values.filter(|value| !value.is_empty()).map(ToString::to_string)
    }

    /// Under an order, somebody's value in its column, unless that is hidden or a part of their name.
    pub(super) fn number(&self, person: usize) -> Option<&str> {
        let by = self.event.order().map(|order| order.by).filter(|&by| !self.event.is_hidden(by))?;
        let person = &self.event.people[person];
        Some(person.fields[by].as_str()).filter(|number| !number.is_empty() && !person.name.contains(number))
    }

    /// Such as "Paper B", where there are papers.
    pub(super) fn paper(&self, person: usize) -> Option<String> {
        Some(format!("Paper {}", self.event.papers[self.event.find_paper(self.plan.paper(person))?]))
    }

    /// The rooms in use that are not private, each with its index.
    pub(super) fn public_rooms(&self) -> impl Iterator<Item = (usize, &Venue)> {
        self.rooms_in_use().filter(|(_, venue)| !venue.private)
    }

    /// For a file that has nothing else to show.
    pub(super) fn empty_public_page(&self) -> Markup {
        html! { section.page { (self.stamp.banner("Which room?", "")) footer { (NOT_LISTED) } } }
    }

    /// Everyone who is not in a private room, in name order.
    pub(super) fn public_people(&self) -> Vec<usize> {
        let is_public =
            |&person: &usize| self.seating[person].is_none_or(|place| !self.event.rooms[place.room].private);
        let mut people: Vec<usize> = (0..self.listed.len()).filter(is_public).collect();
        people.sort_by_key(|&person| (&self.listed[person].order, &self.listed[person].aside));
        people
    }
}
