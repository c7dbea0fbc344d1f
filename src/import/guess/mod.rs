//! Which columns of an export mean what, from the words in its header and the values under them.

mod columns;
mod identity;
mod join;
mod roster;

pub use columns::Arranged;
pub use join::{JoinGuess, join};
pub use roster::{Guess, Times, roster};
