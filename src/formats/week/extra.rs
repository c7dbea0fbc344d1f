//! Each row's extra time.

use jiff::SignedDuration;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Reader;
use super::lengths::{Tally, commonest};
use crate::error::{Answer, Error};
use crate::event::Venue;
use crate::formats::roster::{EXTRA_TIME, NeedReader, is_adjusted_length, parts};
use crate::formats::time::{Calendar, Extra, Holds, Mention, Unit, clock, length};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, message};
use crate::text::{called, count, quoted};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Length {
    /// By the timetable.
    pub usual: SignedDuration,
    pub own: SignedDuration,
}

/// What some cells say.
#[derive(Clone, Copy, Default)]
struct Said {
    writing: Option<Extra>,
    breaks: Extra,
    /// The length with all extra time in it.
    whole: Option<SignedDuration>,
    /// A column that has extra time with no amount.
    no_amount: Option<usize>,
    unclear: Option<usize>,
}

impl Said {
    fn and(self, other: Self) -> Self {
        Self {
            writing: self.writing.into_iter().chain(other.writing).reduce(Extra::max),
            breaks: self.breaks.max(other.breaks),
            whole: self.whole.max(other.whole),
            no_amount: self.no_amount.or(other.no_amount),
            unclear: self.unclear.or(other.unclear),
        }
    }

    fn of(mention: Mention, column: usize) -> Self {
        match mention {
            Mention::Writing(extra) => Self { writing: Some(extra), ..Self::default() },
            Mention::Breaks(breaks) => Self { breaks, ..Self::default() },
            Mention::NoAmount => Self { no_amount: Some(column), ..Self::default() },
            Mention::Unclear => Self { unclear: Some(column), ..Self::default() },
        }
    }
}

/// `plain` has the lengths of the exam's people who have no extra time, and `all` everybody's. An office may have put
/// somebody's extra time in their row's length. In one course, a longer one that few have is their own, and else that
/// of another paper.
fn with_tallies(given: SignedDuration, extra: Extra, [plain, all]: &[Tally; 2], is_one_course: bool) -> Length {
    const FEW_DIVISOR: usize = 8;
    let (is_plain, minute) = (plain.contains_key(&given), SignedDuration::from_mins(1));
    let includes = |&&usual: &&SignedDuration| !is_plain && (extra.added_to(usual) - given).abs() <= minute;
    let is_rare = is_one_course && all[&given] <= (all.values().sum::<usize>() / FEW_DIVISOR).max(1);
    let usual =
        plain.keys().find(includes).copied().or_else(|| commonest(plain).filter(|&usual| is_rare && usual < given));
    let usual = usual.unwrap_or(given);
    Length { usual, own: extra.added_to(if is_plain { given } else { usual }).max(given) }
}

impl Reader<'_> {
    /// Each row's own length then has its extra time. Until an amount is known, it is taken to be the largest.
    pub(super) fn with_extra(
        &self,
        lengths: &[Option<SignedDuration>],
        rooms: &[Venue],
        questions: &mut Vec<Error>,
    ) -> Vec<Option<Length>> {
        let (said, usual) = (self.said(lengths, rooms), self.settings.spec.time.usual_extra);
        let largest = said.iter().filter_map(|said| said.writing).fold(Extra::percent(25.0), Extra::max);
        let rows = || said.iter().enumerate();
        questions.extend(rows().find_map(|(row, said)| Some((row, said.unclear?))).map(|(row, column)| {
            let advice =
                "Write one amount with its unit, such as 25% or 30 min, and part it from other needs with a semicolon";
            self.error(
                row,
                column,
                format!("how much extra time is {}? {advice}", quoted(&self.roster.rows[row].fields[column])),
            )
        }));
        let lacking = rows().filter(|(_, said)| said.writing.is_none() && said.whole.is_none() && usual.is_none());
        questions.extend(
            self.about_amount(&lacking.filter_map(|(row, said)| Some((row, said.no_amount?))).collect::<Vec<_>>()),
        );
        let amount = |said: &Said| {
            let unknown = said
                .unclear
                .map(|_| largest)
                .or(said.no_amount.filter(|_| said.whole.is_none()).map(|_| usual.unwrap_or(largest)));
            said.writing.or(unknown).unwrap_or_default().plus(said.breaks)
        };
        let extras: Vec<Extra> = said.iter().map(amount).collect();
        let mut tallies: FxHashMap<_, [Tally; 2]> = FxHashMap::default();
        for (row, length) in lengths.iter().enumerate().filter_map(|(row, length)| Some((row, (*length)?))) {
            let own = tallies.entry(self.exam_of(row)).or_default().iter_mut();
            own.skip(usize::from(extras[row] != Extra::default()))
                .for_each(|tally| *tally.entry(length).or_default() += 1);
        }
        let length = |(row, given): (usize, &Option<SignedDuration>)| {
            let (given, exam) = ((*given)?, self.exam_of(row));
            let length = with_tallies(given, extras[row], &tallies[&exam], exam.1.is_some());
            Some(Length { own: length.own.max(said[row].whole.unwrap_or_default()), ..length })
        };
        lengths.iter().enumerate().map(length).collect()
    }

    /// Of each row that has a length.
    fn said(&self, lengths: &[Option<SignedDuration>], rooms: &[Venue]) -> Vec<Said> {
        let (roles, needs) = (&self.roster.roles, NeedReader::new(self.settings, rooms));
        let is_off = self.settings.spec.time.extra.as_ref().is_some_and(|columns| columns.0.is_empty());
        let flags = roles.flags.iter().filter(|(need, _)| needs.tag_of(need) == EXTRA_TIME).map(|&(_, column)| column);
        let flags: Vec<usize> = flags.collect();
        let columns: Vec<usize> = [&roles.extra, &roles.needs, &roles.notes, &flags]
            .into_iter()
            .flatten()
            .copied()
            .filter(|_| !is_off)
            .collect();
        let is_adjusted =
            |column: &usize| roles.extra.contains(column) && is_adjusted_length(&self.roster.columns[*column]);
        let (adjusted, columns): (Vec<usize>, Vec<usize>) = columns.into_iter().partition(is_adjusted);
        let read = |column: usize, cell: &str| {
            let header = &self.roster.columns[column];
            let is_tagged =
                roles.needs.contains(&column) && needs.tags_in(cell, header).iter().any(|tag| tag == EXTRA_TIME);
            let is_ticked = (flags.contains(&column)
                || (roles.extra.contains(&column) && !roles.needs.contains(&column)))
                && parts(cell).any(|part| WORDS.answer(part) == Some(true));
            let holds = if roles.needs.contains(&column) { Holds::Needs } else { Holds::Notes };
            let holds = if roles.extra.contains(&column) { Holds::ExtraTime } else { holds };
            let mentions = parts(cell).flat_map(|part| Mention::read(part, header, holds));
            let mentions = mentions.chain((is_tagged || is_ticked).then_some(Mention::NoAmount));
            mentions.map(|mention| Said::of(mention, column)).fold(Said::default(), Said::and)
        };
        let mut known = FxHashMap::default();
        let said = self.roster.rows.iter().zip(lengths).enumerate().map(|(index, (row, length))| {
            let wholes = adjusted.iter().filter_map(|&column| self.whole(index, column, (*length)?));
            let cells = columns.iter().map(|&column| (column, &row.fields[column]));
            let cells = cells.filter(|(_, cell)| length.is_some() && !cell.is_empty());
            cells
                .map(|(column, cell)| *known.entry((column, cell)).or_insert_with(|| read(column, cell)))
                .chain(wholes)
                .fold(Said::default(), Said::and)
        });
        said.collect()
    }

    /// What a column of adjusted lengths or ends says, if its cell is filled in.
    fn whole(&self, row: usize, column: usize, given: SignedDuration) -> Option<Said> {
        let (header, start) = (&self.roster.columns[column], self.when_is(row).start?);
        let cell = Some(self.roster.rows[row].time_in(column))
            .filter(|cell| WORDS.answer(cell) != Some(false) && !cell.is_empty())?;
        let whole = if WORDS.headers.end.is_within(&Phrase::of(header)) {
            clock(cell).and_then(|end| Calendar::length_until(start, end))
        } else {
            length(cell, Unit::in_header(header))
        };
        // One that is shorter than the exam is not what its header says.
        let whole = whole.filter(|&whole| whole >= given);
        Some(Said {
            whole: whole.filter(|&whole| whole > given),
            unclear: whole.is_none().then_some(column),
            ..Said::default()
        })
    }

    /// Each of the rows comes with a column.
    fn about_amount(&self, rows: &[(usize, usize)]) -> Option<Error> {
        let (&(row, column), everyone) = (rows.first()?, &self.roster.rows);
        let people = rows.iter().map(|&(row, _)| &everyone[row].id).collect::<FxHashSet<_>>().len();
        let message = message!(
            "how much extra time has {}? No amount is given for {}: write each one's, such as 25% or 30 min, or choose one for all of them",
            called(&everyone[row].name, &everyone[row].id),
            count(people, "person")
        );
        let answers = ["25%", "33%", "50%"].map(|amount| Answer::new(amount, Key::UsualExtra.set(amount)));
        Some(self.error(row, column, message).asking(answers))
    }
}
