//! The print pack's pages. Each is one self-contained file that prints on A4 and on Letter.

mod cards;
mod covers;
mod doors;
mod find;
mod index;
mod lists;
mod map_sheets;
mod maps;
mod public;
mod reprint;
mod rooms;
mod sheets;
mod sign_in;
pub mod week;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::typeset::{boxed, elided, text_width};
use crate::event::{Event, Grouping, Place, Plan};
use public::Listed;
pub use reprint::Reprint;

/// By this a page is known as one that hallplan wrote.
pub const MARK: &str = "<meta name=\"generator\" content=\"hallplan\">";

/// How a sentence of `index.html` starts in a pack that has cards only where they have changed.
pub const SOME_CARDS: &str = "The cards are only ";

const POINTS_A_MILLIMETRE: f32 = 72.0 / 25.4;

/// Takes a page a part at a time, so that a large one need not be in memory whole.
pub type Out<'a> = &'a mut dyn FnMut(Markup);

type Render = fn(&Pack, Out);

/// Each page's file, and what makes it.
pub const PAGES: [(&str, Render); 8] = [
    ("index.html", index::page),
    ("doors.html", doors::page),
    ("find.html", find::page),
    ("cards.html", cards::page),
    ("covers.html", covers::page),
    ("rooms.html", rooms::page),
    ("maps.html", maps::page),
    ("sign-in.html", sign_in::page),
];

/// A plan, arranged as its pages need it.
pub struct Pack<'a> {
    event: &'a Event,
    groupings: Vec<&'a Grouping>,
    plan: &'a Plan,
    seating: &'a [Option<Place>],
    /// With none, everyone gets a card.
    pub reprint: Option<Reprint>,
    stamp: Stamp<'a>,
    /// Each room's people with their places, in seat order.
    by_room: Vec<Vec<(usize, Place)>>,
    unseated: Vec<usize>,
    /// What public pages say of each person.
    listed: Vec<Listed>,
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
            stamp,
            by_room,
            unseated,
            listed: public::listings(event.public, &event.people.iter().collect::<Vec<_>>()),
        }
    }

    /// The rooms that have somebody, each with its index.
    fn rooms_in_use(&self) -> impl Iterator<Item = (usize, &crate::event::Venue)> {
        self.event.rooms.iter().enumerate().filter(|&(room, _)| !self.by_room[room].is_empty())
    }

    /// In seat order.
    fn people_in(&self, room: usize) -> Vec<usize> {
        self.by_room[room].iter().map(|&(person, _)| person).collect()
    }

    /// Somebody's values in the columns under `show`.
    fn shown(&self, person: usize) -> impl Iterator<Item = String> {
        let values = self.event.printing.show.iter().map(move |&column| &self.event.people[person].fields[column]);
        values.filter(|value| !value.is_empty()).map(ToString::to_string)
    }

    /// Such as "Paper B", where there are papers.
    fn paper(&self, person: usize) -> Option<String> {
        Some(format!("Paper {}", self.event.papers[self.event.find_paper(self.plan.paper(person))?]))
    }
}

/// The event and the plan that a page is of.
#[derive(Default)]
pub struct Stamp<'a> {
    pub title: &'a str,
    pub fingerprint: &'a str,
    /// A digest of all that the pack shows.
    pub contents: &'a str,
}

impl Stamp<'_> {
    fn document(&self, name: &str, style: &str, out: Out, body: impl FnOnce(Out)) {
        out(html! {
            (DOCTYPE)
            (PreEscaped("<html lang=\"en\">"))
            head {
                meta charset="utf-8";
                (PreEscaped(MARK))
                meta name="hallplan-contents" content=(self.contents);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (name) " · " (self.title) }
                style { (PreEscaped(include_str!("common.css"))) (PreEscaped(style)) }
            }
            (PreEscaped("<body>"))
        });
        body(out);
        out(PreEscaped("</body></html>".into()));
    }

    /// What every sheet of paper carries, so that a stale one can be spotted.
    fn banner(&self, room: &str, detail: &str) -> Markup {
        let (size, room) = boxed(room, (8.0, 26.0), (0.9 * (500.0 - text_width(detail, 12.0)).min(360.0), 33.0));
        html! {
            div.banner {
                div.origin { span.event dir="auto" { (elided(self.title, |title| text_width(title, 10.0) < 440.0)) } span.fingerprint { "Plan " b { (self.fingerprint) } } }
                div.heading {
                    h2 dir="auto" style={ "font-size:" (size) "pt" } { (room) }
                    span.detail { (detail) }
                }
            }
        }
    }
}
