//! A sitting as the roster names it, and its place in the order of time.

use crate::formats::settings::Settings;
use crate::formats::time::{Calendar, Name};
use crate::text::key;

#[derive(Clone)]
pub struct SittingName {
    pub text: String,
    /// As the roster has it too, such as "Mon 9:00" for "Mon 09:00".
    pub other_spellings: Vec<String>,
    pub folder: String,
    pub read: Name,
}

impl SittingName {
    pub fn is_called(&self, name: &str) -> bool {
        self.other_spellings.iter().chain([&self.text]).any(|own| key(own) == key(name))
    }
}

impl Settings {
    pub fn calendar<'a>(&self, names: impl Iterator<Item = &'a SittingName>) -> Calendar {
        let names: Vec<&Name> = names.map(|name| &name.read).collect();
        Calendar::new(&names, self.spec.time.dates.map(|order| order.0))
    }
}

/// A key by which sittings sort in the order of time, and else by the numbers in their names.
pub fn order_of(calendar: &Calendar, SittingName { text, read, .. }: &SittingName) -> impl Ord + use<> {
    let when = calendar.when(read);
    let numbers: Vec<u64> = read.rest.iter().filter_map(|word| word.parse().ok()).collect();
    let part_of_day = when.start.map(|start| usize::from(start.hour() >= 12) + usize::from(start.hour() >= 17));
    let hour = read
        .start
        .map(|start| (start.hour % 12 + 12 * i8::from(start.is_pm.unwrap_or(start.hour >= 12)), start.minute));
    (
        when.day,
        if when.start.is_some() { Vec::new() } else { numbers },
        part_of_day.or(read.part_of_day),
        when.start,
        hour,
        key(text),
    )
}

#[test]
fn sittings_are_in_the_order_of_time() {
    let cases: [&[&str]; 13] = [
        &["Mon 9am", "Mon 2pm", "Tue 9am", "Tue 2pm"],
        &["Mon 0900", "Mon 1400", "Tue 0900"],
        &["14 Dec 2026", "12 Jan 2027 9h30", "12 Jan 2027 14h"],
        &["Day 1 AM", "Day 1 PM", "Day 2 AM", "Day 12 AM"],
        &["Mon AM", "Mon PM", "Tue morning", "Thu AM", "Fri AM"],
        &["30/01/2027 9:00", "30/01/2027 14:00", "01/02/2027 9:00"],
        &["1/30/2027 9:00 AM", "1/30/2027 12:30 PM", "1/30/2027 2:00 PM", "2/1/2027 9:00 AM"],
        &["Day 2 morning", "Day 2 afternoon", "Day 10 morning"],
        &["Fri 29 Jan AM", "Mon 1 Feb AM"],
        &["1/13/2027 8:00-10:00 AM", "1/13/2027 11:00-1:00 PM", "1/13/2027 2:00-4:00 PM"],
        &["18 Dec 9:00", "4 Jan 9:00"],
        &["Week 1 Fri 9:00", "Week 2 Mon 9:00"],
        &["Slot 2", "Slot 10"],
    ];
    for texts in cases {
        let name = |text: &&str| SittingName {
            text: (*text).into(),
            other_spellings: Vec::new(),
            folder: String::new(),
            read: Name::read(text),
        };
        let names: Vec<SittingName> = texts.iter().map(name).collect();
        let calendar = Calendar::new(&names.iter().map(|name| &name.read).collect::<Vec<_>>(), None);
        assert!(
            names.windows(2).all(|pair| order_of(&calendar, &pair[0]) < order_of(&calendar, &pair[1])),
            "{texts:?}"
        );
    }
}
