//! Real lengths: a rule's distance, and a room's scale.

use std::fmt;
use std::str::FromStr;

use super::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Unit {
    symbol: &'static str,
    micrometres: u64,
}

/// Each unit with the other ways to write it.
const UNITS: [(Unit, &[&str]); 5] = [
    (Unit { symbol: "m", micrometres: 1_000_000 }, &["metre", "metres", "meter", "meters"]),
    (Unit { symbol: "cm", micrometres: 10_000 }, &["centimetres", "centimeters"]),
    (Unit { symbol: "mm", micrometres: 1000 }, &["millimetres", "millimeters"]),
    (Unit { symbol: "ft", micrometres: 304_800 }, &["foot", "feet"]),
    (Unit { symbol: "in", micrometres: 25_400 }, &["inch", "inches"]),
];

/// A length above zero, which is shown in the unit that it was given in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Length {
    nanometres: u64,
    unit: Unit,
}

impl Length {
    /// One of a unit, such as `cm`.
    pub fn of_unit(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_lowercase();
        let (unit, _) = UNITS.into_iter().find(|(unit, others)| unit.symbol == name || others.contains(&&*name))?;
        Some(Self { nanometres: 1000 * unit.micrometres, unit })
    }

    pub fn metres(self) -> f64 {
        self.nanometres as f64 / 1e9
    }

    /// Whether so many metres are less than this by a millimetre or more.
    pub fn exceeds(self, metres: f64) -> bool {
        /// A millimetre, less what floating point may lose.
        const MARGIN: f64 = 0.001 - 1e-8;
        metres + MARGIN <= self.metres()
    }
}

impl FromStr for Length {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        const LONGEST: f64 = 1e12;
        let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let Ok(amount) = amount.trim().replace(',', ".").parse::<f64>() else {
            return Err(format!("found {text:?}, expected a number and a unit, such as \"1.5 m\""));
        };
        let one = Self::of_unit(unit).ok_or_else(|| {
            let found = if unit.is_empty() { "no unit".to_owned() } else { format!("the unknown unit {unit:?}") };
            format!("found {found} in {text:?}, expected m, cm, mm, ft or in")
        })?;
        let nanometres = (amount * one.nanometres as f64).round();
        if !(1.0..=LONGEST).contains(&nanometres) {
            return Err(format!("found {text:?}, expected a length above 0 and up to 1000 m"));
        }
        Ok(Self { nanometres: nanometres as u64, ..one })
    }
}

impl fmt::Display for Length {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let amount = self.nanometres as f64 / (1000 * self.unit.micrometres) as f64;
        write!(out, "{} {}", (amount * 1e6).round() / 1e6, self.unit.symbol)
    }
}

/// The length of one unit of a room's positions: of a line or y, and of a column or x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scale {
    pub down: Length,
    pub across: Length,
}

impl Scale {
    pub fn even(unit: Length) -> Self {
        Self { down: unit, across: unit }
    }

    /// As the settings have it: one length, or a line's and a column's.
    pub fn lengths(self) -> Vec<String> {
        [self.down].iter().chain((self.across != self.down).then_some(&self.across)).map(Length::to_string).collect()
    }

    pub fn metres(self, offset: Point) -> f64 {
        Point { x: offset.x * self.across.metres(), y: offset.y * self.down.metres() }.length()
    }

    /// How many units a length spans, along x and along y.
    pub fn span(self, length: Length) -> Point {
        Point { x: length.metres() / self.across.metres(), y: length.metres() / self.down.metres() }
    }
}

impl FromStr for Scale {
    type Err = String;

    /// One length, or a line's and a column's with a comma between.
    fn from_str(text: &str) -> Result<Self, String> {
        // A comma after a digit is a decimal comma.
        let is_after_unit = |&at: &usize| text[..at].trim_end().ends_with(char::is_alphabetic);
        match text.match_indices(',').map(|(at, _)| at).find(is_after_unit) {
            Some(at) => Ok(Self { down: text[..at].parse()?, across: text[at + 1..].parse()? }),
            None => text.parse().map(Self::even),
        }
    }
}
