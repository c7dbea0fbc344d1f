//! The roster's rows by the value that a joined file's rows are matched with.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::event::{Field, Lookup};
use crate::formats::roster::is_address;
use crate::formats::roster::roles::joined;
use crate::formats::roster::rows::Roster;
use crate::formats::words::{Phrase, WORDS};
use crate::text::names::words;

/// What the matched values are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    /// Each is one person's, as ids and addresses are.
    Own,
    /// The same, and the order of their words does not count.
    Names,
    /// Many people have each, as with a course or a team.
    Shared,
}

pub(super) struct Index {
    kind: Kind,
    lookup: Lookup,
    rows: Vec<Vec<usize>>,
    /// For names, the places in `rows` by their sorted words.
    by_words: FxHashMap<Vec<String>, Vec<usize>>,
}

pub(super) enum Found<'a> {
    Rows(&'a [usize]),
    Several,
    Nobody,
}

impl Kind {
    /// `columns` are the roster's; with none, it is the id.
    pub fn of(roster: &Roster, columns: &[usize]) -> Self {
        let (roles, words) = (&roster.roles, &WORDS.headers);
        let Some(&column) = columns.first() else { return if roles.id.is_empty() { Self::Names } else { Self::Own } };
        let header = Phrase::of_header(&roster.columns[column]);
        let is_of_person = (words.names_id(&header) && !words.plain_id.has(&header)) || words.id.is_within(&header);
        if roles.name.contains(&column) || words.names_person(&header) {
            Self::Names
        } else if roles.id.contains(&column)
            || is_of_person
            || roster.rows.iter().any(|row| is_address(&row.fields[column]))
        {
            Self::Own
        } else {
            Self::Shared
        }
    }
}

impl Index {
    pub fn new(roster: &Roster, columns: &[usize]) -> Self {
        let (mut places, mut rows, mut aliases) = (FxHashMap::default(), Vec::<Vec<usize>>::new(), Vec::new());
        for (index, row) in roster.rows.iter().enumerate() {
            let mut readings: Vec<Field> = match *columns {
                [] => roster.ids_of(row).map(Into::into).collect(),
                [column] => row.readings(column).map(Into::into).collect(),
                _ => vec![joined(columns.iter().map(|&column| &row.fields[column]))],
            };
            let place = *places.entry(readings.remove(0)).or_insert(rows.len());
            rows.resize(places.len(), Vec::new());
            rows[place].push(index);
            aliases.extend(readings.into_iter().map(|plain| (plain.into(), place)));
        }
        let mut values: Vec<(&str, usize)> = places.iter().map(|(value, &place)| (value.as_str(), place)).collect();
        values.sort_by_key(|&(_, place)| place);
        let (kind, mut by_words) = (Kind::of(roster, columns), FxHashMap::<_, Vec<_>>::default());
        for &(name, place) in values.iter().filter(|(name, _)| kind == Kind::Names && !name.is_empty()) {
            by_words.entry(words(name)).or_default().push(place);
        }
        Self {
            kind,
            lookup: Lookup::new(values.into_iter().map(|(value, _)| value)).with_aliases(&aliases),
            rows,
            by_words,
        }
    }

    /// `plain` is the value with no format, if that differs.
    pub fn find(&self, roster: &Roster, value: &str, plain: Option<&str>) -> Found<'_> {
        let found = self.lookup.find(value).or_else(|| self.lookup.find(plain?));
        let in_any_order = || self.by_words.get(&words(value)).map_or(&[][..], Vec::as_slice);
        match found.ok_or_else(in_any_order) {
            Ok(place) | Err(&[place]) if self.kind == Kind::Shared || is_one_person(roster, &self.rows[place]) => {
                Found::Rows(&self.rows[place])
            }
            Err([]) if !self.lookup.is_ambiguous(value) => Found::Nobody,
            _ => Found::Several,
        }
    }
}

/// Where names are the ids, a name that stands twice in one sitting is two people's.
fn is_one_person(roster: &Roster, rows: &[usize]) -> bool {
    let (all, mut seen) = (|| rows.iter().map(|&row| &roster.rows[row]), FxHashSet::default());
    let has_namesakes = roster.roles.id.is_empty()
        && !all()
            .filter(|row| !row.is_late && !row.continues)
            .all(|row| seen.insert((row.sitting, roster.roles.course.map(|course| &row.fields[course]))));
    !has_namesakes && all().all(|row| row.id == roster.rows[rows[0]].id)
}
