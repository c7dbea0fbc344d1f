//! Which columns of a list mean what, from the words in its header and the values under them.

mod columns;
mod identity;
mod join;
mod room_list;
mod roster;
mod side_by_side;
mod timetable;

pub use columns::{Arranged, Columns};
pub use join::{JoinGuess, join, title};
pub use room_list::{RoomList, room_list};
pub use roster::{Guess, Times, of_listing};
pub use timetable::{Timetable, TimetableGuess};
