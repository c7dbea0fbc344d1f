//! The columns that say who somebody is: the name and the id.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::columns::Columns;
use crate::formats::roster::is_address;
use crate::formats::table::{Row, flaw, id_flaw};
use crate::formats::time::{Day, Name};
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

    /// The column whose values look most like people's names, of those that no header word explains.
    pub fn unheaded_name(&self) -> Option<usize> {
        let is_unexplained = |&column: &usize| {
            let header = &self.headers[column];
            let words = &WORDS.headers;
            ![&words.other, &words.notes, &words.care, &words.status, &words.role]
                .iter()
                .any(|words| words.is_within(header))
                && !WORDS.is_about_needs(header)
        };
        let is_one_word = |value: &str| {
            value.chars().nth(1).is_some() && value.chars().all(char::is_alphabetic) && WORDS.answer(value).is_none()
        };
        // "Row A" and "Row B" are nobody's names.
        let varies = |column: usize| {
            let starts: FxHashSet<_> = self.sample(column).map(|value| value.split(' ').next()).collect();
            starts.len() > 1 || self.rows.len() == 1
        };
        let with = |is_name: &dyn Fn(&str) -> bool, parts: usize| {
            self.all().filter(is_unexplained).find(|&column| {
                self.mostly(column, is_name)
                    && varies(column)
                    && self.tells_apart(column, &self.named(&WORDS.headers.id), parts)
            })
        };
        with(&is_like_a_name, 2).or_else(|| with(&is_one_word, 4))
    }

    /// Whether fewer than one value in `parts` is shared with a row that differs in the `others`. Somebody who is
    /// listed twice does not count against a column, since that is to be reported.
    fn tells_apart(&self, column: usize, others: &[usize], parts: usize) -> bool {
        let (mut seen, mut values, mut shared) = (FxHashMap::default(), 0, 0);
        for &row in self.rows.iter().filter(|&&row| !self.listing.get(row, column).is_empty()) {
            let called: Vec<String> = others.iter().map(|&column| key(self.listing.get(row, column))).collect();
            let value = self.listing.get(row, column);
            // Rounded ids and failed formulas are alike, and are to be reported too.
            let is_lost = id_flaw(value).is_some();
            let earlier = seen.insert(value, called.clone());
            shared += usize::from(!is_lost && earlier.is_some_and(|earlier| others.is_empty() || earlier != called));
            values += 1;
        }
        values > 0 && shared * parts < values.max(2)
    }

    /// Whether nearly every row has a word with a digit, mostly of one length, that is no date and no amount.
    pub fn holds_codes(&self, column: usize) -> bool {
        let is_code = |value: &&str| {
            let is_date = || {
                matches!(
                    Name::read(value).day,
                    Some(Day::Date { year: Some(_), .. } | Day::Numbers { year: Some(_), .. })
                )
            };
            value.contains(|mark: char| mark.is_ascii_digit())
                && value.chars().all(|mark| mark.is_alphanumeric() || "-/_.".contains(mark))
                && !(value.contains(['-', '/', '.']) && (value.parse::<f64>().is_ok() || is_date()))
        };
        let mut lengths: Vec<usize> = self.sample(column).filter(is_code).map(str::len).collect();
        lengths.sort_unstable();
        let Some(&usual) = lengths.get(lengths.len() / 2) else { return false };
        // A few short values differ by chance, and so do marks and the labels of seats.
        let has_letters = self.sample(column).any(|value| value.contains(char::is_alphabetic));
        let is_explained = WORDS.headers.other.is_within(&self.headers[column]);
        let shortest = if is_explained {
            5
        } else if has_letters && self.rows.len() > 3 {
            2
        } else {
            4
        };
        usual >= shortest
            && 4 * lengths.iter().filter(|length| length.abs_diff(usual) <= 2).count()
                >= 3 * self.rows.len().min(Self::SAMPLE)
    }

    /// How much speaks for a column as the id: the weight of its header, and then what its values add or take away.
    fn id_score(&self, column: usize, name: &[usize]) -> Option<(i32, i32, Reverse<usize>)> {
        /// From this weight on, a header says that the column is the id, whatever its values.
        const SURE: i32 = 8;
        let (words, header) = (&WORDS.headers, &self.headers[column]);
        let has_digits = self.sample(column).all(|value| value.contains(|mark: char| mark.is_ascii_digit()));
        let has_addresses = self.values(column).any(is_address);
        let (is, asks) = (|words| self.place_in(words, column), |words| self.place_asked(words, column));
        let of_export = self.listing.export.and_then(|export| is(&export.id));
        let weights = [
            // No values outweigh a step in an export's own order of columns.
            (of_export, 100 - 4 * of_export.unwrap_or(0) as i32),
            (is(&words.id), 9),
            (asks(&words.id), SURE),
            (is(&words.plain_id), 6),
            (is(&words.login), 5),
            (asks(&words.plain_id).or(asks(&words.number)).or(is(&words.name)).filter(|_| has_digits), 4),
            (asks(&words.email).filter(|_| has_addresses), 2),
            ((!words.not_id.is_within(header)).then_some(0), 0),
        ];
        let (place, weight) = weights.into_iter().find_map(|(place, weight)| Some((place?, weight)))?;
        let of_values = match () {
            () if weight < SURE && self.is_counter(column) => -4,
            () if self.holds_codes(column) => 3,
            () => 0,
        };
        // A column that is called an id is taken even if many share a value, so that this is reported.
        let is_usable = || {
            // But roll numbers may start again in each class.
            if is(&words.id).is_some() && !(self.rows.len() > 10 && self.is_counter(column)) {
                !self.is_constant(column) && self.tells_apart(column, name, 1)
            } else {
                self.tells_apart(column, name, 5)
            }
        };
        let is_barred = name.contains(&column) || words.counter.has(header) || self.is_barred(column);
        (weight + of_values >= 2 && !is_barred && is_usable()).then_some((weight + of_values, weight, Reverse(place)))
    }

    /// The columns that could hold an id, likeliest first.
    pub fn id_candidates(&self, name: &[usize]) -> Vec<usize> {
        let scores = self
            .all()
            .filter(|&column| self.is_unique(column))
            .filter_map(|column| Some((Reverse(self.id_score(column, name)?), column)));
        let mut scores: Vec<_> = scores.collect();
        scores.sort_unstable();
        scores.into_iter().map(|(_, column)| column).collect()
    }

    /// Whether it is the export's own count of its rows. A timetable can have a form's headers, but not its values.
    pub(super) fn is_barred(&self, column: usize) -> bool {
        let mut seen = FxHashSet::default();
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
    pub fn id_columns(&self, candidates: &[usize], doubts: &mut Vec<Message>) -> Vec<usize> {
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
