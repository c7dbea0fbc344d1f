//! Columns that say who is coming, or whose request was granted.

use rustc_hash::FxHashSet;

use crate::error::Answer;
use crate::formats::settings::Filter;
use crate::formats::words::{Phrase, WORDS};
use crate::message::Key;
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
        let (header, words) = (Phrase::of_header(header), &WORDS.values);
        let is_reply = WORDS.headers.reply.is_within(&header) && !WORDS.headers.not_id.is_within(&header);
        let says = |value: &str, phrase: &Phrase| match WORDS.answer(value) {
            _ if words.withdrawn.has(phrase) => Some(false),
            _ if !is_reply => [&words.doubtful, &words.denied].iter().all(|own| !own.has(phrase)).then_some(true),
            _ if words.coming.has(phrase) => Some(true),
            answer => answer.filter(|_| value.contains(char::is_alphanumeric) || answer == Some(true)),
        };
        let found = (is_reply || WORDS.headers.status.has(&header)).then(|| Self::sorted(values, says))?;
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
        Some(Self::sorted(values, says)).filter(|own| !own.unclear.is_empty())
    }

    fn sorted<'a>(values: impl Iterator<Item = &'a str>, says: impl Fn(&str, &Phrase) -> Option<bool>) -> Self {
        let (mut all, mut written, mut seen) = (Self::default(), FxHashSet::default(), FxHashSet::default());
        for value in values.filter(|value| written.insert(*value) && seen.insert(key(value))) {
            match says(value, &Phrase::of(value)) {
                Some(true) => all.yes.push(value.to_owned()),
                None => all.unclear.push(value.to_owned()),
                Some(false) => all.no.push(value.to_owned()),
            }
        }
        all
    }

    /// The values to let through, if there is no doubt of them.
    pub fn settled(&self) -> Option<Vec<String>> {
        Some(self.yes.clone()).filter(|yes| self.unclear.is_empty() && !yes.is_empty())
    }

    pub fn in_doubt(&self) -> String {
        in_words(self.no.iter().chain(&self.unclear)).replace(" and ", " or ")
    }

    /// Each but the last adds the column to a `where`, which is `filter` so far.
    pub fn answers(&self, column: &str, key: Key, filter: &Filter) -> Vec<Answer> {
        let only = |values: Vec<String>| {
            let says = format!("Only {}", in_words(values.iter()));
            let known = filter.iter().map(|(name, own)| (name.clone(), own.0.clone().into()));
            Answer::new(
                says,
                key.set(known.chain([(column.to_owned(), values.into())]).collect::<serde_json::Map<_, _>>()),
            )
        };
        let with_unclear =
            (!self.no.is_empty() && !self.unclear.is_empty()).then(|| [&self.yes[..], &self.unclear].concat());
        let mut doubted: Vec<&str> =
            self.no.iter().chain(&self.unclear).map(|value| if value.is_empty() { "empty" } else { value }).collect();
        doubted.sort_unstable();
        let all = Answer::stating("All count", format!("rows with {column} {} count", exact_list(doubted)));
        [self.yes.clone()]
            .into_iter()
            .chain(with_unclear)
            .filter(|values| !values.is_empty())
            .map(only)
            .chain([all])
            .collect()
    }
}

fn in_words<'a>(values: impl Iterator<Item = &'a String>) -> String {
    list(values.map(|value| if value.is_empty() { "empty".to_owned() } else { quoted(value) }), 6)
}
