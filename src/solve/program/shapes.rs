//! Every block of seats that a team could have, as Redelmeier enumerates polyominoes.

use std::collections::BTreeMap;

use crate::solve::model::{IdVec, Model, Reach, SeatId};

/// For each size, the blocks' seats one after another.
pub type Shapes = BTreeMap<usize, Vec<SeatId>>;

/// The blocks of each of the sizes on the free seats. `None` if more than `most` must be looked at.
pub fn shapes(
    model: &Model,
    seats: &[SeatId],
    is_free: &IdVec<SeatId, bool>,
    sizes: impl Iterator<Item = usize>,
    most: usize,
) -> Option<Shapes> {
    let shapes: Shapes = sizes.map(|size| (size, Vec::new())).collect();
    let largest = shapes.keys().copied().max().unwrap_or(1);
    let mut search =
        Enumeration { model, shapes, largest, is_available: is_free.clone(), block: Vec::new(), left: most };
    for &first in seats {
        // It stays unavailable, since every block that has it is then known.
        search.is_available[first] = false;
        search.grow(vec![first])?;
    }
    Some(search.shapes)
}

struct Enumeration<'a> {
    model: &'a Model,
    shapes: Shapes,
    largest: usize,
    /// Free, and not yet on any frontier.
    is_available: IdVec<SeatId, bool>,
    block: Vec<SeatId>,
    left: usize,
}

impl Enumeration<'_> {
    fn grow(&mut self, mut frontier: Vec<SeatId>) -> Option<()> {
        let model = self.model;
        while let Some(seat) = frontier.pop() {
            self.left = self.left.checked_sub(1)?;
            if !self.block.is_empty()
                && model.near(seat, model.seats[seat].spacing).any(|other| self.block.contains(&other))
            {
                continue;
            }
            self.block.push(seat);
            if let Some(shapes) = self.shapes.get_mut(&self.block.len()) {
                shapes.extend(&self.block);
            }
            if self.block.len() < self.largest {
                let touching = model.near(seat, Reach::TOUCH);
                let new: Vec<SeatId> = touching.filter(|&next| std::mem::take(&mut self.is_available[next])).collect();
                self.grow([&frontier[..], &new].concat())?;
                for next in new {
                    self.is_available[next] = true;
                }
            }
            self.block.pop();
        }
        Some(())
    }
}
