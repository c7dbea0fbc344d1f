//! The print pack's pages. Each is one self-contained file that prints on A4 and on Letter.

mod cards;
mod columns;
mod covers;
mod doors;
mod find;
mod index;
mod labels;
mod lists;
mod map_sheets;
mod maps;
mod name_map;
mod pack;
mod public;
mod ranges;
mod reprint;
mod rooms;
mod round_cards;
mod sheets;
mod sign_in;
mod stamp;
mod tables;
mod teams;
mod times;
pub mod week;

pub use index::SOME_CARDS;
pub use pack::{Pack, Reprint};
pub use stamp::{MARK, Out, Stamp};

use crate::event::Event;

#[derive(Clone, Copy)]
pub struct Page {
    pub file: &'static str,
    pub render: fn(&Pack, Out),
    /// Whether an event's pack has it.
    pub is_for: fn(&Event) -> bool,
}

const fn for_all(file: &'static str, render: fn(&Pack, Out)) -> Page {
    Page { file, render, is_for: |_| true }
}

pub const PAGES: [Page; 11] = [
    for_all("index.html", index::page),
    for_all("doors.html", doors::page),
    for_all("find.html", find::page),
    for_all("cards.html", cards::page),
    for_all("covers.html", covers::page),
    for_all("rooms.html", rooms::page),
    for_all("maps.html", maps::page),
    for_all("sign-in.html", sign_in::page),
    Page { file: "ranges.html", render: ranges::page, is_for: |event| event.order().is_some() },
    Page { file: "tables.html", render: tables::page, is_for: Event::has_tables },
    Page { file: "teams.html", render: teams::page, is_for: |event| teams::shown(event).is_some() },
];

/// The files of the pages that an event's pack does not have.
pub fn left_out(event: &Event) -> Vec<&'static str> {
    PAGES.iter().filter(|page| !(page.is_for)(event)).map(|page| page.file).collect()
}
