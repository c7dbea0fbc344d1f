//! Days, hours and lengths of time, as offices write them.

mod calendar;
mod extra;
mod length;
mod name;

pub use calendar::{Calendar, DateOrder, When};
pub use extra::{Extra, Holds, Mention};
pub use length::{LENGTHS, Unit, length};
pub use name::{Day, Name, clock};

use super::words::{Phrase, Phrases};

fn is(words: &Phrases, text: &str) -> bool {
    words.has(&Phrase::of(text))
}
