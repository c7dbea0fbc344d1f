//! Signs that a joined file's rows go to the wrong people, or to nobody, or should not count.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use super::Join;
use super::index::Kind;
use super::names::{ByName, NameColumns, differ, names_in};
use crate::error::{Answer, Error};
use crate::formats::remarks::Remarks;
use crate::formats::roster::rows::{Draft, Roster};
use crate::formats::roster::says_none;
use crate::formats::roster::status::{Statuses, filter_with};
use crate::formats::table::Row;
use crate::message::{Key, Message, message};
use crate::text::names::could_be_one_person;
use crate::text::{called, count, exact_list, gist, list, quoted};

/// What became of the file's rows. Each that matches comes with its first row of the roster.
#[derive(Default)]
pub(super) struct Doubts<'a> {
    pub matched: Vec<(Row<'a>, usize)>,
    /// Those that name a sitting or an exam which their person does not have.
    pub of_other_sittings: Vec<(Row<'a>, usize)>,
    pub skipped: Vec<Row<'a>>,
    pub denied: Vec<Row<'a>>,
}

fn who(roster: &Roster, row: &Draft) -> String {
    called(&roster.roles.name(&row.fields), &row.id)
}

impl<'a> Join<'a> {
    pub(super) fn remarks(&self, roster: &Roster, doubts: &Doubts<'a>) -> Remarks {
        let (mut remarks, origin) = (self.listing.remarks(), &self.listing.table.origin);
        let filtered = self.listing.rows().count() - self.rows().count();
        let note = message!("{} leaves out {}", Key::JoinWhere, count(filtered, "row"));
        remarks.notes.extend((filtered > 0).then(|| origin.remark(note)));
        let note = format!("skipped {} of people who are not on the roster", count(doubts.skipped.len(), "row"));
        remarks.notes.extend((!doubts.skipped.is_empty()).then(|| origin.remark(note)));
        let denied = list(doubts.denied.iter().map(|&row| self.id(row)), 10);
        let note = format!("the requests of these were not granted, and do not count: {denied}");
        remarks.notes.extend((!denied.is_empty()).then(|| origin.remark(note)));
        remarks.ask(self.about_decisions(roster, doubts));
        remarks.ask(self.about_other_names(roster, doubts));
        remarks.ask(self.about_other_sittings(roster, doubts));
        remarks.ask(self.about_no_match(doubts));
        remarks.ask(self.about_skipped(roster, doubts));
        remarks
    }

    /// Whether a row bears on anybody's seat, name or notes.
    fn counts(&self, roster: &Roster, row: Row<'a>) -> bool {
        let is_used = |target: usize| {
            let is_only_here = !roster.is_own(target);
            roster.roles.of_arrangements().any(|used| used == target)
                || (is_only_here && roster.roles.names_person(target))
        };
        self.mark.is_some()
            || self.targets.iter().any(|&(column, target)| is_used(target) && !says_none(self.listing.get(row, column)))
    }

    /// One question for all of some rows, at the first of them.
    fn about(&self, rows: &[Row<'a>], question: Message, says: &str, statement: &str) -> Error {
        let origin = &self.listing.table.origin;
        let others = list(rows[1..].iter().map(|row| origin.place(row.line(), None)), 10);
        let more = if others.is_empty() { String::new() } else { format!(". The same goes for {others}") };
        let names = NameColumns::of(&self.listing);
        let name = |&row: &Row<'a>| {
            let id = Some(self.id(row)).filter(|id| !id.is_empty()).or_else(|| names_in(row).next())?;
            Some(called(&names.written(row), &id))
        };
        let answer = Answer::stating(says, format!("{statement} {}", exact_list(rows.iter().filter_map(name))));
        self.listing.error(rows[0], self.ids[0], message!("{}{more}", question)).asking([answer])
    }

    fn about_decisions(&self, roster: &Roster, doubts: &Doubts<'a>) -> Vec<Error> {
        let question = |column: usize| {
            let rows = || doubts.matched.iter().map(|&(row, _)| row).filter(|&row| self.counts(roster, row));
            let name = &self.listing.columns[column];
            let statuses = Statuses::of_requests(rows().map(|row| self.listing.get(row, column)))?;
            let first = rows()
                .find(|&row| !statuses.yes.iter().any(|yes| yes.eq_ignore_ascii_case(self.listing.get(row, column))))?;
            let question = format!("do the needs count whose {name} is {}?", statuses.in_doubt());
            let only = Key::JoinWhere.set(filter_with(&self.spec.only, name, &statuses.yes));
            let granted = (!statuses.yes.is_empty()).then(|| Answer::new("They do not count", only));
            Some(
                self.listing
                    .error(first, column, question)
                    .asking(granted.into_iter().chain([statuses.all_count(name)])),
            )
        };
        self.decisions(roster).into_iter().filter_map(question).collect()
    }

    /// A row's name is not its person's, even as a short form, or fits somebody else on the roster.
    fn about_other_names(&self, roster: &Roster, doubts: &Doubts<'a>) -> Option<Error> {
        let (names, by_name) =
            (NameColumns::of(&self.listing), LazyCell::new(|| ByName::of(roster, roster.rows.iter())));
        let is_misnamed = |&&(row, person): &&(Row<'a>, usize)| {
            let (written, name) = (names.written(row), roster.roles.name(&roster.rows[person].fields));
            !could_be_one_person(&written, &name)
                && self.counts(roster, row)
                && (differ(&written, &name) || by_name.find(&written).is_some())
        };
        let is_personal = Kind::of(roster, &self.matches) == Kind::Own;
        let (rows, people): (Vec<Row>, Vec<usize>) =
            doubts.matched.iter().filter(|_| is_personal).filter(is_misnamed).copied().unzip();
        let (written, person) = (quoted(&names.written(*rows.first()?)), who(roster, &roster.rows[people[0]]));
        let question = message!(
            "this row has the name {written}, but the id of {person}: whose is it? If the id is wrong, correct it"
        );
        Some(self.about(&rows, question, "The id is right", "go by the id for"))
    }

    fn about_other_sittings(&self, roster: &Roster, doubts: &Doubts<'a>) -> Option<Error> {
        let (rows, people): (Vec<Row>, Vec<usize>) =
            doubts.of_other_sittings.iter().filter(|&&(row, _)| self.counts(roster, row)).copied().unzip();
        let person = who(roster, &roster.rows[*people.first()?]);
        let question = message!(
            "{person} has no such sitting or exam: does this row count for all of theirs? If not, correct or remove it"
        );
        Some(self.about(&rows, question, "It counts for all", "all exams count for"))
    }

    fn about_no_match(&self, doubts: &Doubts<'a>) -> Option<Error> {
        let (rows, column) = (count(doubts.skipped.len(), "row"), &self.listing.columns[self.ids[0]]);
        let question = message!(
            "of {rows}, none matches anybody by {}: is that right? If not, look at its id, and at {}",
            quoted(column),
            Key::Match
        );
        let answer = Answer::stating("It is about other people", format!("nobody matches by {column}"));
        (doubts.matched.is_empty() && !doubts.skipped.is_empty())
            .then(|| self.listing.table.origin.error(question).asking([answer]))
    }

    /// Rows that may be about somebody on the roster after all.
    fn about_skipped(&self, roster: &Roster, doubts: &Doubts<'a>) -> Vec<Error> {
        let skipped = doubts.skipped.iter().copied().filter(|&row| self.counts(roster, row));
        let (blank, others): (Vec<Row>, Vec<Row>) = skipped.partition(|&row| self.id(row).is_empty());
        let column = quoted(&self.listing.columns[self.ids[0]]);
        let of_blank = blank.first().map(|_| {
            let question = message!("whom is this row about? It has no {column}: fill it in");
            self.about(&blank, question, "Nobody on the roster", "skip the rows of")
        });
        let unjoined = roster.rows.iter().filter(|row| row.lines.iter().all(|&(source, _)| source != self.source));
        let by_name = LazyCell::new(|| ByName::of(roster, unjoined));
        let value = |row: &'_ Draft| gist(self.matches.first().map_or(&row.id, |&column| &row.fields[column]));
        let by_gist = LazyCell::new(|| roster.rows.iter().map(|row| (value(row), row)).collect::<FxHashMap<_, _>>());
        let named = others.into_iter().filter_map(|row| {
            let by_id = || by_gist.get(&gist(&self.id(row))).copied();
            Some((row, names_in(row).find_map(|name| by_name.find(&name)).or_else(by_id)?))
        });
        let (rows, people): (Vec<Row>, Vec<&Draft>) = named.unzip();
        let of_named = rows.first().map(|&first| {
            let (person, id) = (who(roster, people[0]), quoted(&self.id(first)));
            let question =
                message!("is this row about {person}? It looks so, but {id} matches nobody. If it is, correct that");
            self.about(&rows, question, "It is somebody else", "not on the roster:")
        });
        of_blank.into_iter().chain(of_named).collect()
    }
}
