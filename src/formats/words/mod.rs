//! What headers and cells mean, in several languages, and the exports that are known. The data is in the two
//! `.toml` files here.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;

use crate::text::{key, tidy};

pub static WORDS: LazyLock<Words> =
    LazyLock::new(|| toml::from_str(include_str!("words.toml")).expect("it is built in"));

static EXPORTS: LazyLock<Vec<Export>> = LazyLock::new(|| {
    let mut file: BTreeMap<String, _> = toml::from_str(include_str!("exports.toml")).expect("it is built in");
    file.remove("export").unwrap_or_default()
});

/// Text as it is looked up: plain Latin words in lower case, with no punctuation.
#[derive(Deserialize, Clone, PartialEq, Eq, Hash)]
#[serde(from = "String")]
pub struct Phrase(String);

/// Phrases, each with its place in the list.
#[derive(Deserialize, Default)]
#[serde(from = "Vec<Phrase>")]
pub struct Phrases {
    spaced: FxHashMap<String, usize>,
    /// The same without their spaces.
    compact: FxHashMap<String, usize>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub headers: Headers,
    pub values: Values,
    pub seats: Seats,
    pub room_list: RoomList,
    pub staff: Staff,
    pub time: Time,
    tags: BTreeMap<String, Phrases>,
    doors: Doors,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Headers {
    pub id: Phrases,
    pub plain_id: Phrases,
    pub login: Phrases,
    pub email: Phrases,
    pub of_staff: Phrases,
    pub settings: Phrases,
    pub counter: Phrases,
    pub not_id: Phrases,
    pub number: Phrases,
    pub given_name: Phrases,
    pub family_name: Phrases,
    pub full_name: Phrases,
    pub name: Phrases,
    pub team_name: Phrases,
    pub other: Phrases,
    pub needs: Phrases,
    other_needs: Phrases,
    one_need: Phrases,
    maybe_need: Phrases,
    negation: Phrases,
    pub notes: Phrases,
    pub care: Phrases,
    pub room: Phrases,
    pub seat: Phrases,
    pub table: Phrases,
    pub role: Phrases,
    pub status: Phrases,
    pub reply: Phrases,
    pub companions: Phrases,
    pub party_size: Phrases,
    pub decision: Phrases,
    pub group: Phrases,
    pub capacity: Phrases,
    pub sitting: Phrases,
    pub date: Phrases,
    pub time: Phrases,
    pub other_time: Phrases,
    pub course: Phrases,
    pub duration: Phrases,
    pub end: Phrases,
    pub not_length: Phrases,
    pub adjusted: Phrases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Values {
    yes: Vec<String>,
    no: Vec<String>,
    pub no_need: Phrases,
    pub weekdays: Vec<Phrases>,
    pub parts_of_day: Vec<Phrases>,
    pub student: Phrases,
    pub staff: Phrases,
    pub other_lists: Phrases,
    pub withdrawn: Phrases,
    pub coming: Phrases,
    pub doubtful: Phrases,
    pub absent: Phrases,
    pub denied: Phrases,
    pub undecided: Phrases,
    pub new_sheet: Phrases,
    pub anonymous: Phrases,
    pub total: Phrases,
    pub footer: Phrases,
    error: Vec<String>,
    months: Vec<Phrases>,
}

/// The words of dates, hours and lengths of time.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Time {
    pub day: Phrases,
    pub week: Phrases,
    pub ordinals: Phrases,
    pub fillers: Phrases,
    pub until: Phrases,
    pub noon: Phrases,
    pub oclock: Phrases,
    pub hours: Phrases,
    pub minutes: Phrases,
    pub percent: Phrases,
    pub times: Phrases,
    pub per: Phrases,
    pub extra: Phrases,
    pub more: Phrases,
    pub after: Phrases,
    pub joins: Phrases,
    pub breaks: Phrases,
    pub not_extra: Phrases,
    pub shares: BTreeMap<String, Phrases>,
}

/// The words of a seat list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seats {
    pub section: Phrases,
    pub row: Phrases,
    pub table: Phrases,
    pub seat: Phrases,
    pub label: Phrases,
    pub tags: Phrases,
    pub kind: Phrases,
    pub count: Phrases,
    pub position: Phrases,
    pub no_length: Phrases,
    pub chair: Phrases,
}

/// The words of a staff list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Staff {
    pub invigilator: Phrases,
    pub most: Phrases,
    pub away: Phrases,
    pub fillers: Phrases,
    pub doubtful: Phrases,
    pub no_limit: Phrases,
    pub always: Phrases,
    pub ill: Phrases,
    pub from: Phrases,
    pub nobody: Phrases,
    pub titles: Phrases,
}

/// The words of a list of rooms.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomList {
    pub name: Phrases,
    pub building: Phrases,
    pub rows: Phrases,
    pub columns: Phrases,
    pub per_column: Phrases,
    pub fillers: Phrases,
    pub bench_seats: Phrases,
    pub benches: Phrases,
    pub for_exams: Phrases,
    pub available: Phrases,
    pub unavailable: Phrases,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Doors {
    words: Phrases,
    qualifiers: Phrases,
}

/// Its fields are explained in `exports.toml`.
#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct Export {
    pub system: String,
    has: Vec<Vec<Phrase>>,
    pub id: Phrases,
    pub spare_id: Option<Phrase>,
    pub not_id: Phrases,
    pub name: Option<Phrase>,
    pub ignore: Vec<String>,
    pub dummies: Option<Dummies>,
    pub marked: Phrases,
    pub blank: Phrases,
    pub status: Option<Phrase>,
    pub coming: Vec<String>,
    pub caveat: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dummies {
    pub column: Phrase,
    ends_with: Option<String>,
    hex_digits: Option<usize>,
}

impl Phrase {
    pub fn of(text: &str) -> Self {
        let latin = deunicode::deunicode(&key(text).replace(['#', '№'], " no ").replace('°', "o")).to_ascii_lowercase();
        Self(tidy(&latin.replace('\'', "").replace(|mark: char| !mark.is_ascii_alphanumeric(), " ")))
    }

    /// A capital in the midst of a header starts a word, as in `RollNumber`.
    pub fn of_header(text: &str) -> Self {
        let (mut spaced, mut last) = (String::new(), ' ');
        for mark in text.chars() {
            spaced.extend((last.is_lowercase() && mark.is_uppercase()).then_some(' '));
            spaced.push(mark);
            last = mark;
        }
        Self::of(&spaced)
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.0.split_whitespace()
    }

    /// Every run of whole words, with its first word's place. Only so many are read, since a header can be a paragraph.
    fn runs(&self) -> impl Iterator<Item = (usize, &str)> {
        const MOST_WORDS: usize = 30;
        let gaps = || self.0.match_indices(' ').map(|(at, _)| at);
        let starts = [0].into_iter().chain(gaps().map(|at| at + 1)).take(MOST_WORDS).enumerate();
        starts.flat_map(move |(word, start)| {
            gaps().chain([self.0.len()]).take(MOST_WORDS).skip(word).map(move |end| (word, &self.0[start..end]))
        })
    }

    /// Without a number at its end, which forms add to a question that is named like another: `Name2`.
    pub fn unnumbered(&self) -> Self {
        Self(self.0.trim_end_matches(|mark: char| mark.is_ascii_digit()).to_owned())
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::of(&text)
    }
}

impl From<Vec<Phrase>> for Phrases {
    fn from(phrases: Vec<Phrase>) -> Self {
        let places = || phrases.iter().enumerate().rev();
        Self {
            spaced: places().map(|(place, phrase)| (phrase.0.clone(), place)).collect(),
            compact: places().map(|(place, phrase)| (phrase.0.replace(' ', ""), place)).collect(),
        }
    }
}

impl Phrases {
    pub fn place(&self, phrase: &Phrase) -> Option<usize> {
        self.compact.get(&phrase.0.replace(' ', "")).copied()
    }

    pub fn has(&self, phrase: &Phrase) -> bool {
        self.place(phrase).is_some()
    }

    /// The place of the first of these that stands in the phrase, as whole words.
    pub fn place_within(&self, phrase: &Phrase) -> Option<usize> {
        phrase.runs().filter_map(|(_, run)| self.spaced.get(run).copied()).chain(self.place(phrase)).min()
    }

    pub fn is_within(&self, phrase: &Phrase) -> bool {
        self.place_within(phrase).is_some()
    }

    pub fn starts(&self, phrase: &Phrase) -> bool {
        phrase.runs().take_while(|&(word, _)| word == 0).any(|(_, run)| self.spaced.contains_key(run))
    }

    /// What is left of a phrase without the longest of these that stands in it.
    pub fn removed_from(&self, phrase: &Phrase) -> Phrase {
        let longest =
            phrase.runs().map(|(_, run)| run).filter(|run| self.spaced.contains_key(*run)).max_by_key(|run| run.len());
        Phrase(
            longest
                .map_or(phrase.0.clone(), |run| tidy(&format!(" {} ", phrase.0).replacen(&format!(" {run} "), " ", 1))),
        )
    }
}

impl Headers {
    pub fn names_person(&self, header: &Phrase) -> bool {
        [&self.given_name, &self.family_name, &self.full_name, &self.name].iter().any(|names| names.has(header))
    }

    pub fn names_id(&self, header: &Phrase) -> bool {
        [&self.id, &self.plain_id, &self.login, &self.email].iter().any(|ids| ids.has(header))
    }

    /// How much a cell looks like part of a roster's header: 2 for a name or an id, 1 for another known word.
    pub fn likeness(&self, cell: &Phrase) -> usize {
        let others = [
            &self.counter,
            &self.number,
            &self.team_name,
            &self.other,
            &self.needs,
            &self.role,
            &self.status,
            &self.group,
        ];
        let is_qualified = [&self.id, &self.full_name].iter().any(|words| words.is_within(cell))
            || (cell.words().count() == 2
                && self.other.starts(cell)
                && (self.name.is_within(cell) || self.plain_id.is_within(cell)));
        if self.names_person(cell) || self.names_id(cell) {
            2
        } else {
            usize::from(is_qualified || others.iter().any(|words| words.has(cell)))
        }
    }
}

impl Words {
    /// What a cell of a yes-or-no column says, if it says either. An empty one says no.
    pub fn answer(&self, text: &str) -> Option<bool> {
        let text = key(text);
        let is_no = || text.is_empty() || self.values.no.contains(&text);
        if self.values.yes.contains(&text) { Some(true) } else { is_no().then_some(false) }
    }

    pub fn is_error_value(&self, text: &str) -> bool {
        self.values.error.iter().any(|error| error == text)
    }

    /// From 1.
    pub fn month(&self, word: &Phrase) -> Option<u32> {
        self.values.months.iter().zip(1..).find(|(names, _)| names.has(word)).map(|(_, month)| month)
    }

    /// The tag that a need is another word for.
    pub fn tag_for(&self, need: &Phrase) -> Option<&str> {
        self.tags.iter().find(|(_, words)| words.has(need)).map(|(tag, _)| tag.as_str())
    }

    /// The tag that a question, such as "Are you left-handed?", asks about.
    pub fn tag_within(&self, header: &Phrase) -> Option<&str> {
        self.tags.iter().find(|(_, words)| words.is_within(header)).map(|(tag, _)| tag.as_str())
    }

    /// Whether a header, which may be a question, is that of a column of needs.
    pub fn is_about_needs(&self, header: &Phrase) -> bool {
        self.headers.needs.is_within(header) && !self.headers.other_needs.is_within(header)
    }

    /// Whether a yes under this header would be a need.
    pub fn asks_about_a_need(&self, header: &Phrase) -> bool {
        self.headers.maybe_need.is_within(header) || self.mentions_need(header)
    }

    /// Whether a header or a cell has words that are only ever about a need.
    pub fn mentions_need(&self, text: &Phrase) -> bool {
        self.headers.one_need.is_within(text) || self.tag_within(text).is_some()
    }

    /// The share of some cells that mention a need, as far as their first few different values tell.
    pub fn share_of_needs<'a>(&self, cells: impl Iterator<Item = &'a str>) -> f64 {
        const ENOUGH: usize = 200;
        let mut seen = FxHashSet::default();
        let is_said = |cell: &&str| self.answer(cell) != Some(false);
        let sample: Vec<&str> = cells.filter(|cell| seen.insert(*cell)).take(ENOUGH).filter(is_said).collect();
        sample.iter().filter(|cell| self.mentions_need(&Phrase::of(cell))).count() as f64 / sample.len().max(1) as f64
    }

    /// Whether a yes under this header may mean that there is no need.
    pub fn is_negated(&self, header: &Phrase) -> bool {
        self.headers.negation.is_within(header)
    }

    pub fn is_door(&self, text: &Phrase) -> bool {
        let Doors { words, qualifiers } = &self.doors;
        let stems = || text.words().map(|word| word.trim_end_matches(|mark: char| mark.is_ascii_digit()));
        let is_number = |stem: &str| stem.trim_start_matches(|mark: char| mark.is_ascii_digit()).len() <= 1;
        stems().any(|stem| words.spaced.contains_key(stem))
            && stems()
                .all(|stem| is_number(stem) || words.spaced.contains_key(stem) || qualifiers.spaced.contains_key(stem))
    }
}

pub fn is_like_a_name(text: &str) -> bool {
    let is_ideograph = |mark: char| ('\u{3400}'..='\u{9fff}').contains(&mark);
    let is_letter = |mark: char| mark.is_alphabetic() || unicode_normalization::char::is_combining_mark(mark);
    (text.contains(char::is_whitespace) || (text.starts_with(is_ideograph) && (2..=4).contains(&text.chars().count())))
        && text.chars().all(|mark| is_letter(mark) || mark.is_whitespace() || ",.'’-".contains(mark))
}

impl Export {
    pub fn with_header(header: &[Phrase]) -> Option<&'static Self> {
        EXPORTS.iter().find(|export| export.has.iter().any(|all| all.iter().all(|phrase| header.contains(phrase))))
    }
}

impl Dummies {
    pub fn include(&self, value: &str) -> bool {
        self.ends_with.as_ref().is_some_and(|end| value.to_lowercase().ends_with(end))
            || (self.hex_digits == Some(value.len()) && value.bytes().all(|digit| digit.is_ascii_hexdigit()))
    }
}

/// Most cells of a room are labels, with too few letters to be worth looking up.
pub fn could_be_word(text: &str) -> bool {
    text.matches(char::is_alphabetic).nth(2).is_some()
}
