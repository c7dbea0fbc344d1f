//! The columns that say who somebody is: the name and the id.

use rustc_hash::FxHashMap;

use super::columns::Columns;
use crate::formats::table::{Row, flaw, id_flaw};
use crate::formats::words::{Phrase, Phrases, WORDS, is_like_a_name};
use crate::message::{Message, message};
use crate::text::{key, quoted};

impl Columns<'_> {
    /// Whether a column holds names: it is filled, and not with numbers, addresses or "anonymous".
    fn holds_names(&self, column: usize) -> bool {
        let is_name = |value: &str| {
            value.contains(char::is_alphabetic)
                && !value.contains('@')
                && !WORDS.values.anonymous.has(&Phrase::of(value))
        };
        let sample: Vec<&str> = self.rows.iter().take(200).map(|&row| self.listing.get(row, column)).collect();
        2 * sample.iter().filter(|value| is_name(value) || flaw(value).is_some()).count() >= sample.len()
    }

    /// One column, or the given name's and the family name's.
    pub fn name_columns(&self) -> Vec<usize> {
        let words = &WORDS.headers;
        let best = |columns: Vec<usize>| columns.into_iter().find(|&column| self.holds_names(column));
        let part = |words: &Phrases| best(self.named(words));
        let asked = |words: &Phrases| {
            best(self.asking(words).into_iter().filter(|&column| !self.is_about_id(column)).collect())
        };
        let of_export = self.listing.export.and_then(|export| self.called(export.name.as_ref()?));
        let (given, family, full) =
            (part(&words.given_name), part(&words.family_name), of_export.or(part(&words.full_name)));
        let whole = match (given, family, full, part(&words.name)) {
            (Some(given), Some(family), None, _) => return vec![given, family],
            (Some(given), Some(family), Some(_), _) if of_export.is_none() => return vec![given, family],
            (_, _, Some(full), _) => return vec![full],
            // "Vorname" and "Name", or "Nombre" and "Apellidos".
            (Some(given), None, None, Some(other)) if !self.contains(other, given) => return vec![given, other],
            (None, Some(family), None, Some(other)) if !self.contains(other, family) => return vec![other, family],
            (_, _, None, whole) => whole,
        };
        let asks_for_parts =
            || asked(&words.given_name).zip(asked(&words.family_name)).filter(|(given, family)| given != family);
        match whole.or_else(|| asked(&words.full_name)) {
            Some(whole) => vec![whole],
            None => asks_for_parts().map_or_else(
                || Vec::from_iter(family.or(given).or_else(|| asked(&words.name)).or_else(|| part(&words.team_name))),
                |(given, family)| vec![given, family],
            ),
        }
    }

    fn is_about_id(&self, column: usize) -> bool {
        [&WORDS.headers.id, &WORDS.headers.login, &WORDS.headers.number]
            .iter()
            .any(|words| words.is_within(&self.headers[column]))
    }

    /// Whether one column's values mostly have the other's in them, as a whole name has the first name.
    fn contains(&self, whole: usize, part: usize) -> bool {
        let has_part = |&&row: &&Row| {
            let (whole, part) = (self.listing.get(row, whole), self.listing.get(row, part));
            whole.split([' ', ',']).any(|word| Some(word) == part.split(' ').next())
        };
        2 * self.rows.iter().filter(has_part).count() > self.rows.len()
    }

    /// The first column that no header word explains and whose values look like people's names.
    pub fn unheaded_name(&self) -> Option<usize> {
        let is_unexplained = |column: usize| {
            !WORDS.headers.other.is_within(&self.headers[column]) && !WORDS.is_about_needs(&self.headers[column])
        };
        self.all().find(|&column| {
            is_unexplained(column) && self.mostly(column, is_like_a_name) && self.tells_apart(column, &[], 2)
        })
    }

    /// Whether fewer than one value in `parts` is shared with a row of another name. Somebody who is listed twice does
    /// not count against a column, since that is to be reported.
    fn tells_apart(&self, column: usize, name: &[usize], parts: usize) -> bool {
        let (mut names, mut values, mut shared) = (FxHashMap::default(), 0, 0);
        for &row in self.rows.iter().filter(|&&row| !self.listing.get(row, column).is_empty()) {
            let called: Vec<String> = name.iter().map(|&column| key(self.listing.get(row, column))).collect();
            let value = self.listing.get(row, column);
            // Rounded ids and failed formulas are alike, and are to be reported too.
            let is_lost = id_flaw(value).is_some();
            let earlier = names.insert(value, called.clone());
            shared += usize::from(!is_lost && earlier.is_some_and(|earlier| name.is_empty() || earlier != called));
            values += 1;
        }
        values > 0 && shared * parts < values.max(2)
    }

    /// The columns that could hold an id, likeliest first.
    pub fn id_candidates(&self, name: &[usize]) -> Vec<usize> {
        let (words, export) = (&WORDS.headers, self.listing.export);
        let has_digits =
            |&column: &usize| self.values(column).all(|value| value.contains(|mark: char| mark.is_ascii_digit()));
        let (counters, plain): (Vec<usize>, Vec<usize>) =
            self.named(&words.plain_id).into_iter().partition(|&column| self.is_counter(column));
        let numbers = [self.asking(&words.plain_id), self.asking(&words.number), self.named(&words.name)].concat();
        let numbers: Vec<usize> =
            numbers.into_iter().filter(has_digits).filter(|&column| !self.is_counter(column)).collect();
        let addresses = [self.named(&words.email), self.asking(&words.email)].concat();
        let addresses =
            addresses.into_iter().filter(|&column| self.values(column).any(|value| value.contains('@'))).collect();
        // A column that is called an id is taken even if many share a value, so that this is reported.
        let sure = self
            .named(&words.id)
            .into_iter()
            .filter(|&column| self.tells_apart(column, name, 1) && !self.is_constant(column));
        let likely = [self.asking(&words.id), plain, numbers, self.named(&words.login), counters, addresses].concat();
        let of_export =
            export.iter().flat_map(|export| self.named(&export.id)).filter(|&column| self.tells_apart(column, name, 5));
        let all = of_export.chain(sure).chain(likely.into_iter().filter(|&column| self.tells_apart(column, name, 5)));
        all.filter(|column| !name.contains(column) && !self.is_barred(*column)).collect()
    }

    /// Whether it is the export's own count of its rows. A timetable can have a form's headers, but not its values.
    pub(super) fn is_barred(&self, column: usize) -> bool {
        let mut seen = rustc_hash::FxHashSet::default();
        self.listing.export.is_some_and(|export| export.not_id.has(&self.headers[column]))
            && self.values(column).all(|value| value.len() <= 5 && value.parse::<u32>().is_ok() && seen.insert(value))
    }

    fn is_constant(&self, column: usize) -> bool {
        let first = self.values(column).next();
        self.values(column).nth(2).is_some()
            && self.values(column).all(|value| Some(value) == first && id_flaw(value).is_none())
    }

    /// The id's column, and perhaps one for those who have none in it. The likeliest column is kept even if it has
    /// gaps, so that they are reported and nobody's id is switched.
    pub fn id_columns(&self, name: &[usize], doubts: &mut Vec<Message>) -> Vec<usize> {
        let candidates = self.id_candidates(name);
        let Some(&first) = candidates.first() else { return Vec::new() };
        let is_full = |column: usize| self.values(column).count() == self.rows.len();
        let of_export = self.listing.export.and_then(|export| self.called(export.spare_id.as_ref()?));
        let is_mostly_empty = 2 * self.values(first).count() < self.rows.len();
        let spare = of_export.or(candidates.iter().copied().find(|&column| is_mostly_empty && is_full(column)));
        let spare = spare.filter(|&spare| spare != first && !is_full(first));
        if let Some(spare) = spare {
            let (first, spare) = (quoted(&self.name(first)), quoted(&self.name(spare)));
            doubts.push(message!("not everyone has a value under {first}, so the others' id is their {spare}"));
        }
        [first].into_iter().chain(spare).collect()
    }
}
