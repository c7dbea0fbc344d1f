//! Keeps a room's blocks and tags on their chairs when the chairs get other labels.

use std::collections::{BTreeMap, BTreeSet};

use toml_edit::Value;

use super::edit::Editor;
use crate::error::Error;
use crate::event::Venue;

impl Editor {
    /// `labels` has the new label of each chair whose label changes, or none if it is gone.
    pub fn relabel(
        &mut self,
        room: usize,
        old: &Venue,
        labels: &BTreeMap<String, Option<String>>,
    ) -> Result<(), Error> {
        let list = |seats: BTreeSet<usize>| {
            let own = seats.into_iter().map(|seat| old.room.seats()[seat].label());
            let new: Vec<&str> = own.filter_map(|own| labels.get(own).map_or(Some(own), Option::as_deref)).collect();
            (!new.is_empty()).then(|| new.into_iter().collect::<Value>())
        };
        let mut by_tag: BTreeMap<&str, BTreeSet<usize>> = BTreeMap::new();
        for (seat, tag) in &old.seat_tags {
            by_tag.entry(tag).or_default().insert(*seat);
        }
        let tagged: Vec<_> = by_tag.into_iter().filter_map(|(tag, seats)| Some((tag, list(seats)?))).collect();
        let table = ["rooms", &room.to_string()];
        self.set(&table, "block", list(old.blocked.iter().copied().collect()))?;
        self.set(&table, "seat_tags", (!tagged.is_empty()).then(|| tagged.into_iter().collect()))
    }
}
