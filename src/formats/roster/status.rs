//! Columns that say who is coming, or whose request was granted.

use rustc_hash::FxHashSet;

use crate::error::Answer;
use crate::formats::settings::Filter;
use crate::formats::words::{Phrase, WORDS};
use crate::text::{exact_list, key, list, quoted};

/// A column's different values, by what they say.
#[derive(Default)]
pub struct Statuses {
    pub yes: Vec<String>,
    pub unclear: Vec<String>,
    pub no: Vec<String>,
}

impl Statuses {
    /// `None` unless the column says that somebody is not coming, or may not be.
    pub fn of_people<'a>(header: &str, values: impl Iterator<Item = &'a str>) -> Option<Self> {
        /// A column with more values than this is no status, unless its header says so.
        const MOST_VALUES: usize = 200;
        let (header, words) = (Phrase::of_header(header), &WORDS.values);
        let is_reply = WORDS.headers.reply.is_within(&header) && !WORDS.headers.not_id.is_within(&header);
        let (is_status, is_mark) = (WORDS.headers.status.is_within(&header), words.absent.is_within(&header));
        let is_sure = is_reply || WORDS.headers.status.has(&header);
        let says = |value: &str, phrase: &Phrase| match () {
            () if is_sure && words.withdrawn.has(phrase) => Some(false),
            () if is_reply => reply(value, phrase),
            () if is_mark => (WORDS.answer(value) != Some(true)).then_some(true),
            () if is_status => {
                let is_doubtful = [&words.withdrawn, &words.doubtful, &words.denied].iter().any(|own| own.has(phrase));
                (!is_doubtful && !words.absent.is_within(phrase)).then_some(true)
            }
            () => (!words.absent.has(phrase)).then_some(true),
        };
        let found = Self::sorted(values, if is_reply || is_status { usize::MAX } else { MOST_VALUES }, says);
        // As under "Coming from".
        if is_reply && !WORDS.headers.reply.has(&header) && found.yes.is_empty() && found.no.is_empty() {
            return None;
        }
        // A column that nobody has filled in yet says nothing.
        Some(found).filter(|own| {
            !own.no.is_empty() || own.unclear.iter().any(|value| !value.is_empty() || !own.yes.is_empty())
        })
    }

    pub fn heads_decisions(header: &str) -> bool {
        let header = Phrase::of_header(header);
        WORDS.headers.decision.is_within(&header) && !WORDS.asks_about_a_need(&header)
    }

    /// Of a request for a need.
    pub fn is_denial(value: &str) -> bool {
        let phrase = Phrase::of(value);
        WORDS.values.denied.has(&phrase) || (phrase.words().next().is_some() && WORDS.answer(value) == Some(false))
    }

    /// `None` unless some of these requests, none of which is denied, is not yet granted.
    pub fn of_requests<'a>(values: impl Iterator<Item = &'a str>) -> Option<Self> {
        let says = |_: &str, phrase: &Phrase| (!WORDS.values.undecided.has(phrase)).then_some(true);
        Some(Self::sorted(values, usize::MAX, says)).filter(|own| !own.unclear.is_empty())
    }

    fn sorted<'a>(
        values: impl Iterator<Item = &'a str>,
        most: usize,
        says: impl Fn(&str, &Phrase) -> Option<bool>,
    ) -> Self {
        let (mut all, mut written, mut seen) = (Self::default(), FxHashSet::default(), FxHashSet::default());
        for value in values.filter(|value| written.insert(*value) && seen.insert(key(value))).take(most) {
            match says(value, &Phrase::of(value)) {
                Some(true) => all.yes.push(value.to_owned()),
                None => all.unclear.push(value.to_owned()),
                Some(false) => all.no.push(value.to_owned()),
            }
        }
        all
    }

    /// Those of people who are not coming, and once these are settled, those of people who may not be.
    pub fn doubted(&self) -> &[String] {
        if self.no.is_empty() { &self.unclear } else { &self.no }
    }

    pub fn in_doubt(&self) -> String {
        in_words(self.doubted().iter()).replace(" and ", " or ")
    }

    pub fn all_count(&self, column: &str) -> Answer {
        let mut doubted: Vec<&str> =
            self.doubted().iter().map(|value| if value.is_empty() { "empty" } else { value }).collect();
        doubted.sort_unstable();
        Answer::stating("They count", format!("rows with {column} {} count", exact_list(doubted)))
    }
}

/// A filter with more values for one column.
pub fn filter_with(filter: &Filter, column: &str, more: &[String]) -> serde_json::Map<String, serde_json::Value> {
    let (own, others): (Vec<_>, Vec<_>) = filter.iter().partition(|(name, _)| key(name) == key(column));
    let values: Vec<String> = own.iter().flat_map(|(_, values)| &values.0).chain(more).cloned().collect();
    let others = others.into_iter().map(|(name, values)| (name.clone(), values.0.clone().into()));
    others.chain([(column.to_owned(), values.into())]).collect()
}

/// As in "Accepts", "Yes, I'll be there", and a number of people.
fn reply(value: &str, phrase: &Phrase) -> Option<bool> {
    let first = value.split([',', '!', '.']).next().unwrap_or_default();
    let answer = WORDS.answer(first).filter(|&is_yes| is_yes || first.contains(char::is_alphanumeric));
    let is_coming = WORDS.values.coming.has(phrase) || value.parse::<u8>().is_ok_and(|people| people > 0);
    is_coming.then_some(true).or(answer)
}

fn in_words<'a>(values: impl Iterator<Item = &'a String>) -> String {
    list(values.map(|value| if value.is_empty() { "empty".to_owned() } else { quoted(value) }), 6)
}
