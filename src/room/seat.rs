//! A seat, and how seats get their labels.

use compact_str::{CompactString, format_compact};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Free,
    Taken,
    Broken,
}

/// One chair of a [`Room`](super::Room).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub(super) label: CompactString,
    pub(super) walk: Option<u32>,
    pub(super) powered: bool,
    pub(crate) condition: Condition,
    tags: Box<[String]>,
    y: u32,
    x: u32,
}

impl Seat {
    pub(crate) fn new(y: usize, x: usize, label: &str, tags: Vec<String>, condition: Condition) -> Self {
        let (label, tags) = (label.into(), tags.into());
        Self { label, walk: None, powered: false, condition, tags, y: y as u32, x: x as u32 }
    }

    /// The label, such as `C12`: the row's letter from the front, and the place in the row from the left.
    #[must_use]
    pub fn label(&self) -> &str {
        &self.label
    }

    /// The line of the map, from 1.
    #[must_use]
    pub fn line(&self) -> usize {
        self.y() + 1
    }

    /// The column of the map, from 1.
    #[must_use]
    pub fn column(&self) -> usize {
        self.x() + 1
    }

    /// The cheapest way from a door, where a step costs 1 and a step out of a chair 3; `None` if
    /// walls leave no way. In a room with no door, the front line has walk 1.
    #[must_use]
    pub fn walk(&self) -> Option<u32> {
        self.walk
    }

    /// The tags, such as `left`, `accessible` and `power`.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let near_outlet = self.powered && !self.tags.iter().any(|tag| tag == "power");
        self.tags.iter().map(String::as_str).chain(near_outlet.then_some("power"))
    }

    /// Whether the seat is broken. It keeps its label, and nobody is given it.
    #[must_use]
    pub fn is_broken(&self) -> bool {
        self.condition == Condition::Broken
    }

    /// The tags that its file gives it, as against the power that it has from an outlet.
    pub(crate) fn drawn_tags(&self) -> &[String] {
        &self.tags
    }

    pub(crate) fn is_usable(&self) -> bool {
        !self.is_broken() && self.walk.is_some()
    }

    /// The line, from 0. In a placed room, the number of the row or table.
    pub(crate) fn y(&self) -> usize {
        self.y as usize
    }

    /// The column, from 0. In a placed room, about how many gaps it is from the left.
    pub(crate) fn x(&self) -> usize {
        self.x as usize
    }
}

/// Labels the seats that have no label. They must be in rows from the front.
pub(super) fn label_by_place(seats: &mut [Seat]) {
    for (index, row) in seats.chunk_by_mut(|a, b| a.y == b.y).enumerate() {
        let letters = letters(index);
        for (seat, place) in row.iter_mut().zip(1..).filter(|(seat, _)| seat.label.is_empty()) {
            seat.label = format_compact!("{letters}{place}");
        }
    }
}

/// A to Z for 0 to 25, then AA, AB and so on.
pub(crate) fn letters(index: usize) -> String {
    let mut text = if index < 26 { String::new() } else { letters(index / 26 - 1) };
    text.push(char::from(b'A' + (index % 26) as u8));
    text
}
