//! Sittings: which columns name them, and their folders.

use rustc_hash::{FxHashMap, FxHashSet};

use super::rows::Roster;
use super::times::{part_of_day, time_of_day};
use crate::formats::words::{Export, Phrase, Phrases, WORDS};
use crate::text::{digest, is_device_name, key, tidy};

/// Past this, the column is not one of sittings.
pub const MAX_SITTINGS: usize = 2000;

/// A folder's name that no other sitting has on any system, and that does not depend on the others.
pub fn folder_name(sitting: &str) -> String {
    const LONGEST: usize = 40;
    let compared = key(sitting);
    let plain =
        deunicode::deunicode(&compared).to_ascii_lowercase().replace(|mark: char| !mark.is_ascii_alphanumeric(), " ");
    let mut name = tidy(&plain);
    name.truncate(LONGEST);
    let is_whole = name == compared && !is_device_name(&name);
    let name = name.trim_end().replace(' ', "-");
    if is_whole { name } else { format!("{name}_{:012x}", digest(compared.as_bytes()) >> 16) }
}

/// The columns that say when each row is, if some are called so and nearly nobody is there twice at one time.
///
/// Each row is an id and its cells.
pub fn columns_of<'a>(headers: &[Phrase], rows: &[(&str, impl Fn(usize) -> &'a str)]) -> Vec<usize> {
    let repeats = |columns: &[usize]| {
        let mut seen = FxHashSet::default();
        let at = |cell: &dyn Fn(usize) -> &'a str| columns.iter().map(|&column| cell(column)).collect::<Vec<_>>();
        rows.iter().filter(|(id, cell)| !seen.insert((*id, at(cell)))).count()
    };
    let values = |columns: &[usize]| {
        let cells = rows.iter().map(|(_, cell)| columns.iter().map(|&column| cell(column)).collect::<Vec<_>>());
        cells.collect::<FxHashSet<_>>().len()
    };
    let (words, twice) = (&WORDS.headers, repeats(&[]));
    let called = |wanted: &Phrases, fits: fn(&str) -> bool| {
        let is_called = |header: &Phrase| wanted.is_within(header) && !words.other_time.is_within(header);
        let mostly_fits = |column: usize| 2 * rows.iter().filter(|(_, cell)| fits(cell(column))).count() > rows.len();
        (0..headers.len()).find(|&column| is_called(&headers[column]) && mostly_fits(column))
    };
    let [sitting, date] = [&words.sitting, &words.date].map(|wanted| called(wanted, |cell| !cell.is_empty()));
    let time = called(&words.time, |cell| time_of_day(cell).is_some() || part_of_day(cell).is_some());
    let is_named = sitting.is_some_and(|column| words.sitting.place(&headers[column]) == Some(0));
    // "AM" alone tells some of a person's rows apart, but is not one sitting.
    let is_dated = |sitting: usize| date.is_none_or(|date| values(&[date, sitting]) == values(&[sitting]));
    let by_name = sitting.map(|sitting| date.filter(|_| !is_dated(sitting)).into_iter().chain([sitting]).collect());
    let mut by_time: Vec<usize> = date.into_iter().chain(time).collect();
    by_time.dedup();
    let is_timetable = by_time.len() == 2;
    // A form's export says when each answer was given.
    by_time.retain(|_| is_timetable || Export::with_header(headers).is_none());
    let mut choices = [(by_name.unwrap_or_default(), is_named), (by_time, is_timetable)];
    if time.is_some() && !is_named {
        choices.reverse();
    }
    let will_do = |(columns, is_sure): &(Vec<usize>, bool)| {
        // A time stamp differs from row to row, and a term's name never does.
        let is_usable = (2..=(rows.len() * 2 / 3).max(3)).contains(&values(columns));
        if twice > 0 {
            !columns.is_empty() && 10 * repeats(columns) < twice
        } else {
            *is_sure && is_usable && values(columns) < rows.len().max(3)
        }
    };
    choices.into_iter().find(will_do).map(|(columns, _)| columns).unwrap_or_default()
}

impl Roster {
    /// Lists the sittings in order, and gives each row its own. A row whose cells are empty gets none.
    pub(super) fn find_sittings(&mut self) {
        let (mut known, mut names) = (FxHashMap::default(), Vec::new());
        let mut by_key: FxHashMap<String, usize> = FxHashMap::default();
        for row in &mut self.rows {
            let cells: Vec<&str> = self.roles.sitting.iter().map(|&column| row.fields[column].as_str()).collect();
            row.sitting = cells.iter().all(|cell| !cell.is_empty()).then(|| {
                *known.entry(cells.join(" ")).or_insert_with_key(|name: &String| {
                    *by_key.entry(key(name)).or_insert_with(|| {
                        names.push(tidy(name));
                        names.len() - 1
                    })
                })
            });
        }
        self.sittings = names;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_sittings_share_a_folder() {
        let long = ["a".repeat(60) + "1", "a".repeat(60) + "2"];
        let names = [
            "Day 1/2", "Day 1 2", "Day 1-2", "Day 1:2", "..", ".", "CON", "con.", "Été", "Ete", "上午", "下午",
            &long[0], &long[1],
        ];
        let folders: FxHashSet<String> = names.iter().map(|name| folder_name(name).to_lowercase()).collect();
        assert_eq!(folders.len(), names.len());
        let is_plain = |mark: char| mark.is_ascii_alphanumeric() || "-_".contains(mark);
        assert!(folders.iter().all(|name| name.chars().all(is_plain) && !is_device_name(name) && name.len() < 60));
        assert_eq!(folder_name("Mon  AM"), "mon-am");
    }

    #[test]
    fn only_the_exams_own_date_and_start_name_a_sitting() {
        let rows = [
            "1,4/1/27,9:00,11:00,yes,1/1/05,Main",
            "2,4/1/27,9:00,12:00,no,2/1/05,Resit",
            "1,5/1/27,9:00,11:00,yes,1/1/05,Main",
        ];
        let titles = ["Id", "Exam date", "Start time", "End time", "Extra time", "Date of birth", "Session"];
        for turn in 0..titles.len() {
            let place = move |column: usize| (column + turn) % titles.len();
            let headers: Vec<Phrase> = (0..titles.len()).map(|column| Phrase::of(titles[place(column)])).collect();
            let rows = rows.map(|row| (&row[..1], move |column: usize| row.split(',').nth(place(column)).unwrap()));
            assert!(columns_of(&headers, &rows).into_iter().map(place).eq([1, 2]), "turn {turn}");
        }
    }
}
