//! The Great Shuffle: teams move towards outlets and away from rivals.
//!
//! In a round everyone looks at the same map and picks the first neighbouring chair that is empty, near
//! an outlet, and has no member of another team beside it. A chair picked by one person is taken; a
//! chair picked by several stays empty.

mod board;
mod chairs;
mod column;
mod convert;
mod moves;
mod part;
mod period;
mod power;
mod round;
mod run;
mod sparse;
mod sweep;
mod teams;

use std::fmt;

use crate::room::{Direction, Map, MapError, Order, POWER_REACH};
use board::Board;
pub use period::Cycle;
use round::Engine;
use teams::Teams;

/// The most cells that a map may have.
pub(crate) const MAX_CELLS: usize = 100_000_000;

/// The most rounds that a command accepts.
pub(crate) const MAX_ROUNDS: u64 = 1_000_000_000_000_000_000;

/// A board's line has room for this many columns at the least, so a narrower map is laid on its side.
const NARROW: usize = 444;

/// How people choose a chair. The default is the contest's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// The most steps from a chair to an outlet, not through a wall. The default is 3.
    pub reach: u32,
    /// The order in which neighbouring chairs are tried. The default is up, left, right, down.
    pub order: Order,
    /// Whether rivals on a chair's corners block it too. The default is that they do not.
    pub diagonal: bool,
}

impl Default for Rules {
    fn default() -> Self {
        Self { reach: POWER_REACH, order: Order::READING, diagonal: false }
    }
}

impl Rules {
    /// The steps from a chair to those who can block it: its sides in order of preference, then any corners.
    fn blocking(self) -> impl Iterator<Item = (isize, isize)> {
        let corners = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().filter(move |_| self.diagonal);
        self.order.0.map(Direction::offset).into_iter().chain(corners)
    }
}

/// The caller stopped a run before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("stopped after {rounds} rounds")]
#[non_exhaustive]
pub struct Stopped {
    /// The rounds that the run had played.
    pub rounds: u64,
}

/// A room in the middle of a shuffle. It displays as its map, with the people moved.
///
/// ```
/// use hallplan::shuffle::{Rules, Shuffle};
///
/// let mut shuffle = Shuffle::new("*...\n##a#\n", Rules::default())?;
/// shuffle.advance(1);
/// assert_eq!(shuffle.to_string(), "*...\n#a##\n");
/// shuffle.advance(1_000_000_000_000_000_001);
/// assert_eq!(shuffle.to_string(), "*...\na###\n");
/// # Ok::<(), hallplan::room::MapError>(())
/// ```
///
/// # Limits
///
/// 10^8 cells.
///
/// # Complexity
///
/// A round takes O(cells / vector width), shared among the threads of the current rayon pool, or in a
/// long run where few people move, O(moves). A long run ends once every independent part of the room is
/// seen to repeat, which for random rooms takes a few hundred rounds.
/// Memory is about 2 bytes a cell, and 3 while periods are sought.
#[derive(Clone)]
pub struct Shuffle {
    /// The map as it started, on its side if `turned`.
    map: Map,
    turned: bool,
    teams: Teams,
    board: Board,
    engine: Engine,
}

impl Shuffle {
    /// Reads a map as [`Room::from_map`](crate::room::Room::from_map) does. The letters `a` to `z` are
    /// members of 26 teams, and nobody moves onto `L`, `A` or `B`.
    ///
    /// # Errors
    ///
    /// If the map is empty, has an unknown character, or has more than 10^8 cells.
    pub fn new(map: &str, rules: Rules) -> Result<Self, MapError> {
        Ok(Self::from_map(Map::parse(map, MAX_CELLS)?, rules))
    }

    pub(crate) fn from_map(map: Map, rules: Rules) -> Self {
        Self::on(fearless_simd::Level::new(), map, rules)
    }

    fn on(level: fearless_simd::Level, mut map: Map, mut rules: Rules) -> Self {
        let turned = map.columns < NARROW.min(map.lines);
        if turned {
            map = map.transposed();
            rules.order = Order(rules.order.0.map(Direction::transposed));
        }
        let teams = Teams::of(level, &map.text);
        let board = convert::pack(level, &map, &teams, rules.reach);
        let engine = Engine::new(level, rules, board.shape);
        Self { map, turned, teams, board, engine }
    }

    /// Plays this many rounds, exactly.
    pub fn advance(&mut self, rounds: u64) {
        // Nothing stops the run, so there is no error to pass on.
        let _ = self.advance_while(rounds, |_| true);
    }

    /// As [`advance`](Self::advance), but gives `go_on` the count of rounds played every few rounds.
    ///
    /// # Errors
    ///
    /// If `go_on` returns `false`. The room is then as it is after that many rounds.
    pub fn advance_while(&mut self, rounds: u64, mut go_on: impl FnMut(u64) -> bool) -> Result<(), Stopped> {
        period::advance(&mut self.engine, &mut self.board, rounds, &mut go_on)
    }

    /// Plays on to the first state that comes again, and says when that is and how often it comes.
    ///
    /// # Errors
    ///
    /// If `go_on`, which is given the count of rounds played, returns `false`. The room is then unchanged.
    pub fn find_cycle(&mut self, mut go_on: impl FnMut(u64) -> bool) -> Result<Cycle, Stopped> {
        let (cycle, board) = period::find_cycle(&mut self.engine, &self.board, &mut go_on)?;
        self.board = board;
        Ok(cycle)
    }

    pub(crate) fn map(&self) -> Map {
        self.drawn_on(self.map.clone())
    }

    /// As [`Self::map`], without a copy.
    pub(crate) fn into_map(mut self) -> Map {
        let map = Map { text: std::mem::take(&mut self.map.text), ..self.map };
        self.drawn_on(map)
    }

    fn drawn_on(&self, mut map: Map) -> Map {
        convert::unpack(self.engine.level, &self.board, &self.teams, &mut map);
        if self.turned { map.transposed() } else { map }
    }
}

impl fmt::Display for Shuffle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.map().fmt(formatter)
    }
}

impl fmt::Debug for Shuffle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Shuffle").field(&self.to_string()).finish()
    }
}

#[cfg(test)]
pub(crate) mod tests;
