//! The sittings that the roster's rows name, however each is spelt, and their order.

use rustc_hash::FxHashMap;

use super::folders::sitting_folder;
use super::rows::{Draft, Roster};
use crate::error::Error;
use crate::formats::settings::Settings;
use crate::formats::source::Files;
use crate::formats::time::{Calendar, Name};
use crate::message::{Key, message};
use crate::text::{key, number, tidy};

/// Past this, the column is not one of sittings.
const MAX_SITTINGS: usize = 2000;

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

impl Draft {
    /// A workbook's own date or hour is certain, whatever its format shows.
    pub fn time_in(&self, column: usize) -> &str {
        self.readings(column).nth(1).filter(|plain| plain.contains(['-', ':'])).unwrap_or(&self.fields[column])
    }
}

impl Roster {
    /// Lists the sittings, and gives each row its own. A row whose cells are empty gets none.
    pub(super) fn find_sittings(&mut self, settings: &Settings, files: &dyn Files) -> Result<(), Error> {
        let (mut known, mut by_key, mut first_rows) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
        for (index, row) in self.rows.iter_mut().enumerate() {
            let cells: Vec<&str> = self.roles.sitting.iter().map(|&column| row.fields[column].as_str()).collect();
            row.sitting = cells.iter().all(|cell| !cell.is_empty()).then(|| {
                *known.entry(cells.join(" ")).or_insert_with_key(|name: &String| {
                    *by_key.entry(key(name)).or_insert_with(|| {
                        first_rows.push((tidy(name), index));
                        first_rows.len() - 1
                    })
                })
            });
        }
        if first_rows.len() > MAX_SITTINGS {
            let (found, most) = (number(first_rows.len()), number(MAX_SITTINGS));
            let message = message!("{} gives {found} sittings, which is past the limit of {most}", Key::Sitting);
            return Err(settings.error("sitting", message));
        }
        let spelling = |(text, row): (String, usize)| {
            let cells: Vec<&str> = self.roles.sitting.iter().map(|&column| self.rows[row].time_in(column)).collect();
            let (folder, read) = (sitting_folder(files, &text), Name::read(&cells.join(" ")));
            SittingName { text, other_spellings: Vec::new(), folder, read }
        };
        let places;
        (self.sittings, places) = merged(&first_rows.into_iter().map(spelling).collect::<Vec<_>>(), settings, files);
        self.rows.iter_mut().for_each(|row| row.sitting = row.sitting.map(|spelling| places[spelling]));
        Ok(())
    }
}

/// One sitting for all spellings that have one folder or say the same, and each spelling's place among those.
/// A spelling that has a folder already gives the name, and two that each have one stay apart.
fn merged(spellings: &[SittingName], settings: &Settings, files: &dyn Files) -> (Vec<SittingName>, Vec<usize>) {
    let (calendar, mut places) = (settings.calendar(spellings.iter()), vec![0; spellings.len()]);
    let (mut sittings, mut by_folder, mut by_meaning) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
    let (stored, new): (Vec<_>, Vec<_>) =
        spellings.iter().enumerate().partition(|(_, own)| files.has_folder(&own.folder));
    for (turn, &(index, own)) in stored.iter().chain(&new).enumerate() {
        let meaning = Some((calendar.when(&own.read), &own.read.rest)).filter(|(when, _)| when.start.is_some());
        let alike = || by_meaning.get(&meaning?).filter(|_| turn >= stored.len());
        let place = by_folder.get(&own.folder).or_else(alike).copied().unwrap_or(sittings.len());
        match sittings.get_mut(place) {
            Some(SittingName { other_spellings, .. }) => other_spellings.push(own.text.clone()),
            None => sittings.push(own.clone()),
        }
        by_folder.entry(&own.folder).or_insert(place);
        if let Some(meaning) = meaning {
            by_meaning.entry(meaning).or_insert(place);
        }
        places[index] = place;
    }
    (sittings, places)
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
