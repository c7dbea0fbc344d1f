//! The four directions, and the 24 orders in which they can be tried.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Lines down and columns to the right.
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Right => (0, 1),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
        }
    }

    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// The same step once lines and columns have changed places.
    pub const fn transposed(self) -> Self {
        Self::ALL[3 - self as usize]
    }
}

/// An order of up, right, down and left, parsed from their first letters.
///
/// ```
/// use hallplan::room::Order;
///
/// assert!("ulrd".parse::<Order>().is_ok());
/// assert!("uudd".parse::<Order>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order(pub(crate) [Direction; 4]);

impl Order {
    /// Up, right, down, left: the order of Let's Get Married.
    pub const CLOCKWISE: Self = Self(Direction::ALL);
    /// Up, left, right, down: the order of The Great Shuffle.
    pub const READING: Self = Self([Direction::Up, Direction::Left, Direction::Right, Direction::Down]);
}

/// Text that is not an [`Order`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("found {0:?}, expected the letters u, r, d and l, each once, such as \"urdl\"")]
pub struct OrderError(String);

impl FromStr for Order {
    type Err = OrderError;

    fn from_str(text: &str) -> Result<Self, OrderError> {
        let direction = |letter: char| "urdl".find(letter.to_ascii_lowercase()).map(|index| Direction::ALL[index]);
        let directions: Option<Vec<Direction>> = text.chars().map(direction).collect();
        directions
            .and_then(|directions| <[Direction; 4]>::try_from(directions).ok())
            .filter(|order| Direction::ALL.iter().all(|direction| order.contains(direction)))
            .map(Self)
            .ok_or_else(|| OrderError(text.to_owned()))
    }
}
