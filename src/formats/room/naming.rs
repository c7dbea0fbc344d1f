//! Labels for seats that a file gives as a section, a row and a number.

use rustc_hash::{FxHashMap, FxHashSet};

/// Puts its section's name before each label of the sections that share a label with another.
pub(super) fn add_sections<'a>(seats: impl Iterator<Item = (&'a mut String, usize)>, names: &[String]) {
    let mut seats: Vec<(&mut String, usize)> = seats.filter(|(label, _)| !label.is_empty()).collect();
    let (mut section_of, mut sharing) = (FxHashMap::default(), FxHashSet::default());
    for (label, section) in &seats {
        if let Some(other) = section_of.insert(label.as_str(), *section).filter(|other| other != section) {
            sharing.extend([other, *section]);
        }
    }
    for (label, section) in
        seats.iter_mut().filter(|(_, section)| sharing.contains(section) && !names[*section].is_empty())
    {
        **label = format!("{} {label}", names[*section]);
    }
}

/// The first place in the list whose label an earlier one has, after that one. Empty labels do not count.
pub(super) fn first_repeat<'a>(labels: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let mut seen = FxHashMap::default();
    labels
        .enumerate()
        .filter(|(_, label)| !label.is_empty())
        .find_map(|(at, label)| Some((seen.insert(label, at)?, at)))
}
