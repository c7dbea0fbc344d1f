//! The print pack's pages. Each is one self-contained file that prints on A4 and on Letter.

mod cards;
mod doors;
mod find;
mod index;
mod maps;
mod public;
mod sign_in;
pub mod week;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::event::{Event, Grouping, Place, Plan};
use public::Listed;

/// By this a page is known as one that hallplan wrote.
pub const MARK: &str = "<meta name=\"generator\" content=\"hallplan\">";

type Render = fn(&Pack) -> Markup;

/// Each page's file, and what makes it.
pub const PAGES: [(&str, Render); 6] = [
    ("index.html", index::page),
    ("doors.html", doors::page),
    ("find.html", find::page),
    ("cards.html", cards::page),
    ("maps.html", maps::page),
    ("sign-in.html", sign_in::page),
];

/// A plan, arranged as its pages need it.
pub struct Pack<'a> {
    event: &'a Event,
    groupings: Vec<&'a Grouping>,
    plan: &'a Plan,
    seating: &'a [Option<Place>],
    /// An earlier plan. Only those whose seat differs from it get a card.
    since: Option<&'a [Option<Place>]>,
    stamp: Stamp<'a>,
    /// Each room's people with their places, in seat order.
    by_room: Vec<Vec<(usize, Place)>>,
    unseated: Vec<usize>,
    /// What public pages say of each person.
    listed: Vec<Listed>,
}

impl<'a> Pack<'a> {
    pub fn new(event: &'a Event, plan: &'a Plan, since: Option<&'a [Option<Place>]>, fingerprint: &'a str) -> Self {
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
            groupings: event.groupings(),
            plan,
            seating,
            since,
            stamp: Stamp { title: &event.title, fingerprint },
            by_room,
            unseated,
            listed: public::listings(event.public, &event.people.iter().collect::<Vec<_>>()),
        }
    }

    /// The rooms that have somebody, each with its index.
    fn rooms_in_use(&self) -> impl Iterator<Item = (usize, &crate::event::Venue)> {
        self.event.rooms.iter().enumerate().filter(|&(room, _)| !self.by_room[room].is_empty())
    }

    /// Such as "Paper B", where there are papers.
    fn paper(&self, person: usize) -> Option<String> {
        Some(format!("Paper {}", self.event.papers[self.event.find_paper(self.plan.paper(person))?]))
    }
}

/// The event and the plan that a page is of.
struct Stamp<'a> {
    title: &'a str,
    fingerprint: &'a str,
}

impl Stamp<'_> {
    fn document(&self, name: &str, style: &str, body: &Markup) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    (PreEscaped(MARK))
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (name) " · " (self.title) }
                    style { (PreEscaped(include_str!("common.css"))) (PreEscaped(style)) }
                }
                body { (body) }
            }
        }
    }

    /// What every sheet of paper carries, so that a stale one can be spotted.
    fn banner(&self, room: &str, detail: &str) -> Markup {
        html! {
            div.banner {
                div.origin { span.event dir="auto" { (self.title) } span.fingerprint { "Plan " b { (self.fingerprint) } } }
                div.heading {
                    h2 dir="auto" style={ "font-size:" (super::svg::fitted(room, 26.0, 330.0).max(9.0)) "pt" } { (room) }
                    span.detail { (detail) }
                }
            }
        }
    }
}
