//! The print pack's pages. Each is one self-contained file that prints on A4 and on Letter.

mod cards;
mod covers;
mod doors;
mod find;
mod index;
mod lists;
mod map_sheets;
mod maps;
mod pack;
mod public;
mod reprint;
mod rooms;
mod sheets;
mod sign_in;
mod stamp;
mod times;
pub mod week;

pub use index::SOME_CARDS;
pub use pack::{Pack, Reprint};
pub use stamp::{MARK, Out, Stamp};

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
