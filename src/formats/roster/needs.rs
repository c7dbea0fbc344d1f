//! From what people wrote in a column of needs to the tags that their seat must have, and notes for the staff.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::error::{Cure, Error};
use crate::event::Venue;
use crate::formats::settings::{Settings, tags};
use crate::formats::time::{Extra, Holds, Mention};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, Owner, message};
use crate::text::{count, list, quoted, suggestion, tag, tidy};

/// The tags that rooms have without being told, which are never unknown.
const BUILT_IN: [&str; 3] = ["left", "accessible", "power"];

pub const EXTRA_TIME: &str = "extra-time";
/// A phrase under `[needs]` has fewer commas than this, so a long cell takes no long search.
const MOST_PARTS: usize = 20;

pub struct NeedReader<'a> {
    /// `[needs]`, by the phrases as they are compared.
    mapping: FxHashMap<Phrase, Vec<String>>,
    /// The tags that the settings speak of, whether or not a seat has them.
    declared: Vec<String>,
    /// Whether extra time makes somebody's exam longer.
    counts_extra: bool,
    rooms: &'a [Venue],
    seat_tags: OnceCell<BTreeSet<&'a str>>,
}

/// What one person has asked for.
#[derive(Default)]
pub struct Arrangements {
    pub tags: Vec<String>,
    pub notes: Vec<String>,
    /// The needs, as they are written, that mean nothing here. They are among the tags too.
    pub unknown: Vec<String>,
}

impl Arrangements {
    pub fn add_note(&mut self, note: &str) {
        let note = tidy(note);
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }
}

/// Whether a cell of needs or notes says that there are none.
pub fn says_none(text: &str) -> bool {
    let (words, phrase) = (&WORDS.values, Phrase::of(text));
    let is_zero = |word: &str| word.bytes().all(|digit| digit == b'0');
    let is_unit = |word: &str| WORDS.time.minutes.has(&Phrase::of(word));
    WORDS.answer(text.trim_end_matches('.')) == Some(false)
        || words.no_need.has(&phrase)
        || words.denied.has(&phrase)
        || text.trim().chars().all(|mark| mark == '?')
        || (phrase.words().next().is_some_and(is_zero) && phrase.words().all(|word| is_zero(word) || is_unit(word)))
}

/// Where one need ends and the next starts: not within brackets, or at a decimal comma.
fn breaks(cell: &str) -> impl Iterator<Item = usize> {
    let mut bracket_end = 0;
    cell.match_indices([',', ';', '\n', '(']).filter_map(move |(at, mark)| {
        let is_digit = |mark: char| mark.is_ascii_digit();
        if mark == "(" && at >= bracket_end {
            bracket_end = at + cell[at..].find(')').unwrap_or(0);
        }
        let in_number = mark == "," && cell[..at].ends_with(is_digit) && cell[at + 1..].starts_with(is_digit);
        (mark != "(" && at >= bracket_end && !in_number).then_some(at)
    })
}

/// The needs in a cell, as they are written.
pub fn parts(cell: &str) -> impl Iterator<Item = &str> {
    let starts = [0].into_iter().chain(breaks(cell).map(|at| at + 1));
    starts.zip(breaks(cell).chain([cell.len()])).map(|(start, end)| cell[start..end].trim())
}

impl<'a> NeedReader<'a> {
    pub fn new(settings: &Settings, rooms: &'a [Venue]) -> Self {
        let mapping = settings.spec.needs.iter().map(|(phrase, meant)| (Phrase::of(phrase), tags(&meant.0))).collect();
        let declared = settings.spec.rules.tags().into_iter().chain(BUILT_IN.map(str::to_owned)).collect();
        Self { mapping, declared, counts_extra: settings.spec.time.counts_extra(), rooms, seat_tags: OnceCell::new() }
    }

    /// Of every seat, so that blocking the last one with a tag does not make that unknown.
    fn seat_tags(&self) -> &BTreeSet<&'a str> {
        self.seat_tags.get_or_init(|| self.rooms.iter().flat_map(Venue::all_tags).collect())
    }

    /// Needs are parted by commas, semicolons and lines, but not within a phrase that `[needs]` has. A yes stands for
    /// the column's own name.
    pub fn read(&self, cell: &str, header: &str, into: &mut Arrangements) {
        let (mut rest, header) = (cell, header.trim_end_matches(['?', ':', ' ']));
        while !rest.is_empty() {
            let ends = || breaks(rest).chain([rest.len()]);
            let is_mapped = |&end: &usize| self.mapping.contains_key(&Phrase::of(&rest[..end]));
            let mapped = ends().take(if self.mapping.is_empty() { 0 } else { MOST_PARTS }).filter(is_mapped).last();
            let end = mapped.or(ends().next()).unwrap_or(rest.len());
            let need = rest[..end].trim_matches(|mark: char| mark.is_whitespace() || ",;".contains(mark));
            let is_literal = mapped.is_some() || self.seat_tags().contains(tag(need).as_str());
            if !is_literal && WORDS.answer(need) == Some(true) {
                self.add(header, false, into);
            } else if is_literal || !(tag(need).is_empty() || says_none(need)) {
                // "25%" means something only with its header, "Extra time".
                let is_detail =
                    !is_literal && !self.is_known(&self.tag_of(need)) && WORDS.mentions_need(&Phrase::of(header));
                self.add(&if is_detail { format!("{header}: {need}") } else { need.to_owned() }, false, into);
            }
            rest = rest.get(end + 1..).unwrap_or_default();
        }
    }

    /// A need that the settings name, `is_declared`, is never unknown.
    pub fn add(&self, need: &str, is_declared: bool, into: &mut Arrangements) {
        match self.mapping.get(&Phrase::of(need)) {
            Some(meant) if meant.is_empty() => into.add_note(need),
            Some(meant) => into.tags.extend(meant.iter().map(|meant| self.tag_of(meant))),
            None if !is_declared && self.is_only_time(need) => match Mention::read(need, "", Holds::Needs)[..] {
                [Mention::Writing(extra)] if extra == Extra::default() => {}
                _ if self.seat_tags().contains(EXTRA_TIME) => into.tags.push(EXTRA_TIME.to_owned()),
                _ => into.add_note(need),
            },
            None => {
                let tag = self.tag_of(need);
                if !(is_declared || self.is_known(&tag)) {
                    into.unknown.push(tidy(need));
                }
                into.tags.push(tag);
            }
        }
    }

    /// Whether a need is for extra time alone, and no seat's tag but [`EXTRA_TIME`] could be meant by it.
    pub fn is_only_time(&self, need: &str) -> bool {
        let has_no_other =
            || self.seat_tags().contains(EXTRA_TIME) || self.seat_tags().iter().all(|tag| BUILT_IN.contains(tag));
        self.counts_extra
            && !self.is_known(&self.tag_of(need))
            && has_no_other()
            && Mention::is_all(need)
            && !Mention::read(need, "", Holds::Needs).is_empty()
    }

    fn is_known(&self, tag: &str) -> bool {
        self.mapping.values().flatten().chain(&self.declared).any(|known| known == tag)
            || self.seat_tags().contains(tag)
    }

    /// "Left-handed" is `left`, unless some seat has a tag of that very name.
    pub fn tag_of(&self, need: &str) -> String {
        let own = tag(need);
        WORDS.tag_for(&Phrase::of(need)).filter(|_| !self.seat_tags().contains(own.as_str())).map_or(own, str::to_owned)
    }

    pub fn tags_in(&self, cell: &str, header: &str) -> Vec<String> {
        let mut read = Arrangements::default();
        self.read(cell, header, &mut read);
        read.tags
    }

    /// `at` makes an error at the first of the `people` who have the need.
    pub fn unknown(&self, need: &str, people: usize, at: impl FnOnce(Message) -> Error) -> Error {
        let tags = self.seat_tags();
        let hint = match suggestion(need, tags.iter().copied()) {
            _ if tags.is_empty() => String::new(),
            closest if closest.ends_with('?') => format!(" ({closest})"),
            _ => format!(" (they have {})", list(tags.iter().map(|tag| quoted(tag)), 10)),
        };
        let example = |value: serde_json::Value| Key::Meanings.example(value).of(Owner::Entry(need.to_owned()));
        let message = message!(
            "found the need {}, for {}, but no seat has such a tag{hint}: tag some seats with it, or say under {} which \
             tag it means{}, or that it is a note for the staff{}",
            quoted(need),
            count(people, "person"),
            Key::Meanings,
            example("TAG".into()),
            example(serde_json::json!([]))
        );
        at(message)
            .with_cure(Cure::Need { need: need.to_owned(), tags: tags.iter().map(|&tag| tag.to_owned()).collect() })
    }
}
