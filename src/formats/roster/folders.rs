//! The folders of sittings. A name depends on no other sitting's, and is the same on every system.

use std::collections::BTreeMap;

use crate::formats::source::Files;
use crate::formats::time::Name;
use crate::text::{digest, is_device_name, key, tidy};

/// Plain letters and digits, and whether they are the whole name.
fn plain(sitting: &str, longest: usize) -> (String, bool) {
    let compared = key(sitting);
    let latin = deunicode::deunicode(&compared).to_ascii_lowercase();
    let mut name = tidy(&latin.replace(|mark: char| !mark.is_ascii_alphanumeric(), " "));
    name.truncate(longest);
    (name.trim_end().replace(' ', "-"), name == compared && !is_device_name(&name))
}

fn code(sitting: &str) -> u64 {
    digest(key(sitting).as_bytes())
}

pub(super) fn in_format_2(sitting: &str) -> String {
    match plain(sitting, 40) {
        (name, true) => name,
        (name, false) => format!("{name}_{:012x}", code(sitting) >> 16),
    }
}

/// "Mon A+" is not "Mon A-", and "Mon 9-10" is not "Mon 9:10".
fn has_marks_of_time(sitting: &str) -> bool {
    let name = Name::read(sitting);
    let has_signs = sitting.contains(['+', '#', '*']) || sitting.ends_with('-');
    name.tells_time() && !has_signs && name.start.is_none_or(|start| !start.is_bare)
}

/// Marks mean nothing in a date or an hour. Elsewhere they may, so "Day 1/2" gets a short code.
fn new_name(sitting: &str) -> String {
    const LONGEST: usize = 60;
    /// The largest of five hex digits. Every bit of the code counts in the remainder.
    const PRIME: u64 = 1_048_573;
    match plain(sitting, LONGEST) {
        (name, is_whole) if name.len() < LONGEST - 1 && (is_whole || has_marks_of_time(sitting)) => name,
        (name, _) => format!("{name}_{:05x}", code(sitting) % PRIME),
    }
}

/// The one that it had under another name, as `renamed` says; the one that format 2 has stored; or else a new one.
pub fn sitting_folder(files: &dyn Files, renamed: &BTreeMap<String, String>, sitting: &str) -> String {
    let kept = renamed.iter().find(|(name, _)| key(name) == key(sitting)).map(|(_, folder)| folder.clone());
    kept.or_else(|| Some(in_format_2(sitting)).filter(|old| files.has_folder(old))).unwrap_or_else(|| new_name(sitting))
}

#[test]
fn a_folder_can_be_typed_and_is_of_one_sitting() {
    let long = ["a".repeat(70) + "1", "a".repeat(70) + "2"];
    let names = [
        "Day 1/2", "Day 1 2", "Day 1-2", "Day 1:2", "..", ".", "CON", "con.", "Été", "Ete", "Mon A+", "Mon A-",
        "Mon 9-10", "Mon 9:10", "上午", "下午", &long[0], &long[1],
    ];
    let folders: rustc_hash::FxHashSet<String> = names.iter().map(|name| new_name(name)).collect();
    assert_eq!(folders.len(), names.len());
    let is_plain = |mark: char| mark.is_ascii_lowercase() || mark.is_ascii_digit() || "-_".contains(mark);
    assert!(folders.iter().all(|name| name.chars().all(is_plain) && !is_device_name(name) && name.len() < 70));
    assert_eq!(["Mon  AM", "10/05/2027 09:00"].map(new_name), ["mon-am", "10-05-2027-09-00"]);
}
