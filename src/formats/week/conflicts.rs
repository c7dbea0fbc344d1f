//! Each row's stay, and the people who have two exams at once.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::extra::Length;
use super::{Reader, UNKNOWN_LENGTH};
use crate::event::{Exam, Moment, Span, Stay, Times, hour_of};
use crate::formats::roster::Roster;
use crate::formats::settings::Conflicts;
use crate::text::{called, list};

/// One person's exams that overlap, in the order of their starts.
#[derive(Clone, Serialize)]
pub struct Conflict {
    pub id: String,
    #[serde(skip)]
    pub name: String,
    /// None if the roster has no courses.
    pub courses: Vec<String>,
    pub sittings: Vec<String>,
    /// The exams, in words.
    #[serde(skip)]
    pub exams: String,
}

/// What becomes of a row.
#[derive(Clone)]
pub(super) enum Fate {
    Stays(Arc<Stay>),
    /// Its exam is sat on the seat of this other row.
    Joins(usize),
}

impl Conflict {
    pub fn in_words(&self) -> String {
        format!("{} has {}", called(&self.name, &self.id), self.exams)
    }
}

impl Reader<'_> {
    pub(super) fn stays(&self, lengths: &[Option<Length>]) -> (Vec<Fate>, Vec<Conflict>) {
        let (rows, mut known) = (&self.roster.rows, FxHashMap::default());
        if self.courses.is_none() && self.whens.iter().all(|when| when.start.is_none()) {
            return Default::default();
        }
        let alone = |row: usize| {
            let stay = known.entry((rows[row].sitting, self.course(row), lengths[row]));
            Fate::Stays(Arc::clone(stay.or_insert_with(|| self.stay(&[row], lengths, None).into())))
        };
        let (mut fates, mut conflicts): (Vec<Fate>, _) = ((0..rows.len()).map(alone).collect(), Vec::new());
        for exams in self.at_once(lengths) {
            let conflict = self.conflict(&exams, lengths);
            let unsettled = (!self.is_back_to_back()).then_some(&conflict.exams);
            for own in exams.chunk_by(|&a, &b| self.is_back_to_back() || rows[a].sitting == rows[b].sitting) {
                fates[own[0]] = Fate::Stays(self.stay(own, lengths, unsettled).into());
                own[1..].iter().for_each(|&row| fates[row] = Fate::Joins(own[0]));
            }
            conflicts.push(conflict);
        }
        (fates, conflicts)
    }

    fn is_back_to_back(&self) -> bool {
        self.settings.spec.time.conflicts.0 == Conflicts::BackToBack
    }

    fn course(&self, row: usize) -> &str {
        let shown = self.courses.filter(|column| !self.roster.roles.hidden.contains(column));
        shown.map_or("", |column| &self.roster.rows[row].fields[column])
    }

    /// When the person is done with this exam, given when they are done with those before it.
    fn own_times(&self, row: usize, length: Option<Length>, busy_until: Option<Moment>) -> Option<Span> {
        let start = self.when_is(row).start?.max(busy_until.filter(|_| self.is_back_to_back()).unwrap_or(Moment::MIN));
        Some(Span { start, end: start + length.map_or(UNKNOWN_LENGTH, |length| length.own) })
    }

    /// Each set of one person's rows that overlap.
    fn at_once(&self, lengths: &[Option<Length>]) -> Vec<Vec<usize>> {
        let (rows, mut places) = (&self.roster.rows, vec![0; self.whens.len()]);
        self.order.iter().enumerate().for_each(|(place, &sitting)| places[sitting] = place);
        let mut in_order: Vec<usize> = (0..rows.len()).filter(|&row| rows[row].sitting.is_some()).collect();
        in_order.sort_by_cached_key(|&row| rows[row].sitting.map(|sitting| places[sitting]));
        // For each person and, where there is no start, each sitting: the latest set's first row, and its end.
        let mut latest: FxHashMap<_, (usize, Option<Moment>)> = FxHashMap::default();
        let mut sets: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for row in in_order {
            let start = self.when_is(row).start;
            let (first, end) =
                latest.entry((&rows[row].id, rows[row].sitting.filter(|_| start.is_none()))).or_insert((row, None));
            if *first != row && (start.is_none() || start < *end) {
                sets.entry((rows[*first].sitting.map(|sitting| places[sitting]), *first))
                    .or_insert(vec![*first])
                    .push(row);
            } else {
                (*first, *end) = (row, None);
            }
            *end = self.own_times(row, lengths[row], *end).map(|own| own.end).max(*end);
        }
        sets.into_values().collect()
    }

    /// Of rows that have one seat.
    fn stay(&self, rows: &[usize], lengths: &[Option<Length>], conflict: Option<&String>) -> Stay {
        let (mut exams, mut all): (_, Option<Span>) = (Vec::new(), None);
        for &row in rows {
            let own = self.own_times(row, lengths[row], all.map(|all| all.end));
            let usual = self
                .when_is(row)
                .start
                .zip(lengths[row])
                .map(|(start, length)| Span { start, end: start + length.usual });
            exams.push(Exam {
                course: self.course(row).into(),
                times: usual.zip(own).map(|(usual, own)| Times { usual, own }),
            });
            all = all.into_iter().chain(own).reduce(Span::hull);
        }
        let changeover = lengths[rows[0]].map(|_| self.settings.spec.time.changeover).unwrap_or_default();
        let hold = all.map(|all| Span { end: all.end + changeover, ..all });
        Stay { exams, hold, conflict: conflict.cloned(), shows_courses: self.roster.roles.course.is_some() }
    }

    fn conflict(&self, rows: &[usize], lengths: &[Option<Length>]) -> Conflict {
        let sitting = |&row: &usize| self.roster.rows[row].sitting.map_or("", |own| &self.roster.sittings[own].text);
        let exam = |row: &usize| {
            let end = lengths[*row].and(self.own_times(*row, lengths[*row], None));
            let until = end.map(|own| format!(", until {}", hour_of(own.end))).unwrap_or_default();
            format!(
                "{} ({}{until})",
                Some(self.course(*row)).filter(|course| !course.is_empty()).unwrap_or("an exam"),
                sitting(row)
            )
        };
        let (first, courses) = (&self.roster.rows[rows[0]], rows.iter().map(|&row| self.course(row).to_owned()));
        Conflict {
            id: first.id.to_string(),
            name: first.name.to_string(),
            courses: courses.filter(|_| self.courses.is_some()).collect(),
            sittings: rows.iter().map(|row| sitting(row).to_owned()).collect(),
            exams: list(rows.iter().map(exam), 6),
        }
    }
}

/// A row that joins another leaves it its needs and notes, and its pin if that has none.
pub(super) fn apply(roster: &mut Roster, fates: Vec<Fate>) {
    let mut is_kept = vec![true; roster.rows.len()];
    for (row, fate) in fates.into_iter().enumerate() {
        match fate {
            Fate::Stays(stay) => roster.rows[row].stay = Some(stay),
            Fate::Joins(first) => {
                let joining = std::mem::take(&mut roster.rows[row]);
                let (roles, first) = (&roster.roles, &mut roster.rows[first]);
                let pins: Vec<usize> = roles.room.into_iter().chain(roles.seat).collect();
                let is_free = pins.iter().all(|&column| first.fields[column].is_empty());
                first.add(&joining, roles.of_needs_and_notes().chain(pins.into_iter().filter(|_| is_free)));
                is_kept[row] = false;
            }
        }
    }
    let mut is_kept = is_kept.into_iter();
    roster.rows.retain(|_| is_kept.next() == Some(true));
}
