//! How to read a room's file.

use crate::formats::table::TableOptions;
use crate::room::{Front, Look, MAX_CELLS, Pitch, Scale};

#[derive(Clone, Debug, Default)]
pub struct RoomOptions {
    pub table: TableOptions,
    pub seat_mark: Option<String>,
    pub front: Front,
    pub pitch: Option<Pitch>,
    pub layout: Option<Layout>,
    pub scale: Option<Scale>,
}

/// What a sheet's cells mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Layout {
    /// Each line is a row
    Grid,
    /// The cells are positions, and C12 is seat 12 of row C: for curved and staggered halls
    Rows,
    /// The cells are positions, and T3-5 is seat 5 of table T3
    Tables,
}

impl Layout {
    pub const ALL: [Self; 3] = [Self::Grid, Self::Rows, Self::Tables];

    pub fn name(self) -> &'static str {
        ["grid", "rows", "tables"][self as usize]
    }

    /// The layout for a sheet that looks so, and the look in words.
    pub fn for_look(look: Look) -> (Self, &'static str) {
        match look {
            Look::Curved => (Self::Rows, "its rows look curved"),
            Look::Staggered => (Self::Rows, "its rows look staggered"),
            Look::Tables => (Self::Tables, "it looks set with round tables"),
        }
    }
}

/// A pitch as people type it, such as `2,1`.
pub fn pitch(text: &str) -> Result<Pitch, String> {
    let gap = |text: &str| text.trim().parse().ok().filter(|gap| (1..=MAX_CELLS).contains(gap));
    let pitch =
        text.split_once(',').and_then(|(lines, columns)| Some(Pitch { lines: gap(lines)?, columns: gap(columns)? }));
    pitch.ok_or_else(|| format!("found {text:?}, expected lines and columns from 1 up, such as 2,1"))
}
