//! All the ways in which two seats can be near each other, in any kind of room.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::iter::Either;
use rayon::prelude::*;

use super::{Geometry, Length, Pattern, Room, Seat};

/// Past these, the pairs of neighbours would fill the memory.
pub(crate) const MAX_NEIGHBOURS: usize = 1000;
pub(crate) const MAX_PAIRS: usize = 20_000_000;

/// What a rule means by neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Near {
    Pattern(Pattern),
    Table,
    Distance(Length),
}

/// Why a room cannot tell which of its seats are near.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum NearError {
    NoScale,
    TooManyNeighbours,
    TooManyPairs,
}

impl From<Pattern> for Near {
    fn from(pattern: Pattern) -> Self {
        Self::Pattern(pattern)
    }
}

impl Near {
    /// `also` names what else the caller would have taken.
    pub(crate) fn parse(text: &str, also: &str) -> Result<Self, String> {
        let mut words = Pattern::ALL.into_iter().map(Self::Pattern).chain([Self::Table]);
        match words.find(|near| near.to_string().eq_ignore_ascii_case(text.trim().trim_end_matches('.'))) {
            Some(near) => Ok(near),
            None if text.contains(|mark: char| mark.is_ascii_digit()) => text.parse().map(Self::Distance),
            None => Err(format!(
                r#"found {text:?}, expected {also}"beside", "cross", "around", "wide", "table" or a distance such as "1.5 m""#
            )),
        }
    }
}

impl FromStr for Near {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::parse(text, "")
    }
}

impl fmt::Display for Near {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pattern(pattern) => out.write_str(pattern.name()),
            Self::Table => out.write_str("table"),
            Self::Distance(length) => length.fmt(out),
        }
    }
}

impl Room {
    /// The seats next to `seat`, in reading order, without broken ones. Two seats are never
    /// neighbours if the rectangle that they span holds a wall.
    ///
    /// # Complexity
    ///
    /// O(log seats) for each row within reach, and O(1) for each neighbour.
    pub fn neighbours<'a>(&'a self, seat: &'a Seat, pattern: Pattern) -> impl Iterator<Item = &'a Seat> {
        let indexes = match &self.geometry {
            Geometry::Grid(grid) => Either::Left(grid.in_pattern(&self.seats, seat, pattern)),
            Geometry::Placed(_) => {
                Either::Right(self.position(seat.label()).into_iter().flat_map(move |seat| self.near(seat, pattern)))
            }
        };
        indexes.map(|index| &self.seats[index]).filter(|seat| !seat.is_broken())
    }

    /// The seats within a pattern that are not broken, each with the narrowest pattern that holds it.
    pub(crate) fn links(&self, seat: usize, widest: Pattern) -> impl Iterator<Item = (usize, Pattern)> {
        let (seats, here) = (&self.seats, &self.seats[seat]);
        let links = match &self.geometry {
            Geometry::Grid(grid) => Either::Left(
                grid.in_pattern(seats, here, widest).map(move |other| (other, grid.closeness(here, &seats[other]))),
            ),
            Geometry::Placed(placed) => Either::Right(placed.links(seat).filter(move |&(_, held)| held <= widest)),
        };
        links.filter(|&(other, _)| !seats[other].is_broken())
    }

    /// The seats near this one that are not broken. With no scale, none is within a distance.
    pub(crate) fn near<N: Into<Near>>(&self, seat: usize, near: N) -> impl Iterator<Item = usize> + use<'_, N> {
        let others = match near.into() {
            Near::Pattern(pattern) => return Either::Left(self.links(seat, pattern).map(|(other, _)| other)),
            Near::Table => self.tables().mates(seat).to_vec(),
            Near::Distance(length) => self.within(seat, length).collect(),
        };
        Either::Right(others.into_iter().filter(move |&other| other != seat && !self.seats[other].is_broken()))
    }

    /// For each side of a seat, the seats that follow on along its row or round its table, broken ones too.
    pub(crate) fn sideways(&self, seat: usize) -> Vec<Vec<usize>> {
        let beside = |seat: usize| -> Vec<usize> {
            match &self.geometry {
                Geometry::Grid(grid) => grid.in_pattern(&self.seats, &self.seats[seat], Pattern::Beside).collect(),
                Geometry::Placed(placed) => {
                    placed.links(seat).filter(|link| link.1 == Pattern::Beside).map(|link| link.0).collect()
                }
            }
        };
        let offset = |from: usize, to: usize| self.point(to) - self.point(from);
        let from = |first: usize| {
            let mut line = vec![seat, first];
            while let [.., before, last] = line[..]
                && let Some(next) = beside(last).into_iter().find(|next| {
                    // In a grid, a seat can have several others on one side.
                    !line.contains(next)
                        && (self.as_placed().is_some() || offset(before, last).dot(offset(last, *next)) > 0.0)
                })
            {
                line.push(next);
            }
            line.split_off(1)
        };
        beside(seat).into_iter().map(from).collect()
    }

    /// The seats whose centres are closer to this one's than the length, with no wall between; itself too.
    fn within(&self, seat: usize, length: Length) -> impl Iterator<Item = usize> {
        let candidates =
            self.scale.filter(|_| !self.is_undrawn()).into_iter().flat_map(move |scale| match &self.geometry {
                Geometry::Grid(grid) => Either::Left(grid.in_span(&self.seats, &self.seats[seat], scale.span(length))),
                Geometry::Placed(placed) => Either::Right(placed.in_span(seat, scale.span(length))),
            });
        candidates.filter(move |&other| self.metres(seat, other).is_some_and(|metres| length.exceeds(metres)))
    }

    /// The distance between two seats' centres, if the room has a scale.
    pub(crate) fn metres(&self, a: usize, b: usize) -> Option<f64> {
        Some(self.scale?.metres(self.point(a) - self.point(b)))
    }

    /// Whether [`Self::near`] gives true answers, and few enough of them.
    pub(crate) fn can_tell(&self, near: Near) -> Result<(), NearError> {
        let neighbours = |seat: usize| match near {
            Near::Pattern(pattern) => self.links(seat, pattern).take(MAX_NEIGHBOURS + 1).count(),
            Near::Table => self.tables().mates(seat).len() - 1,
            Near::Distance(length) => self.within(seat, length).skip(1).take(MAX_NEIGHBOURS + 1).count(),
        };
        if matches!(near, Near::Distance(_)) && self.scale.is_none() {
            return Err(NearError::NoScale);
        }
        let ends = AtomicUsize::new(0);
        let is_past_a_limit = |seat: usize| {
            let count = neighbours(seat);
            count > MAX_NEIGHBOURS || ends.fetch_add(count, Ordering::Relaxed) + count > 2 * MAX_PAIRS
        };
        match (0..self.seats.len()).into_par_iter().any(is_past_a_limit) {
            false => Ok(()),
            true if ends.into_inner() > 2 * MAX_PAIRS => Err(NearError::TooManyPairs),
            true => Err(NearError::TooManyNeighbours),
        }
    }
}
