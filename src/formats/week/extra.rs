//! Each row's extra time.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Reader;
use super::lengths::Length;
use crate::error::{Answer, Error};
use crate::event::Venue;
use crate::formats::roster::{EXTRA_TIME, NeedReader, parts};
use crate::formats::time::{Extra, Mention};
use crate::formats::words::WORDS;
use crate::message::{Key, message};
use crate::text::{called, count, quoted};

/// What some cells say.
#[derive(Clone, Copy, Default)]
struct Said {
    writing: Option<Extra>,
    breaks: Extra,
    /// A column that has extra time with no amount.
    no_amount: Option<usize>,
    no_unit: Option<usize>,
}

impl Said {
    fn and(self, other: Self) -> Self {
        Self {
            writing: self.writing.into_iter().chain(other.writing).reduce(Extra::max),
            breaks: self.breaks.max(other.breaks),
            no_amount: self.no_amount.or(other.no_amount),
            no_unit: self.no_unit.or(other.no_unit),
        }
    }

    fn of(mention: Mention, column: usize) -> Self {
        match mention {
            Mention::Writing(extra) => Self { writing: Some(extra), ..Self::default() },
            Mention::Breaks(breaks) => Self { breaks, ..Self::default() },
            Mention::NoAmount => Self { no_amount: Some(column), ..Self::default() },
            Mention::NoUnit => Self { no_unit: Some(column), ..Self::default() },
        }
    }
}

impl Reader<'_> {
    /// Each row's own length then has its extra time. Until an amount is known, it is taken to be the largest.
    pub(super) fn with_extra(
        &self,
        lengths: &[Option<Length>],
        rooms: &[Venue],
        questions: &mut Vec<Error>,
    ) -> Vec<Option<Length>> {
        let (said, usual) = (self.said(lengths, rooms), self.settings.spec.time.usual_extra);
        let largest = said.iter().filter_map(|said| said.writing).fold(Extra::percent(25.0), Extra::max);
        let rows_with = |column: fn(&Said) -> Option<usize>| {
            said.iter()
                .enumerate()
                .filter_map(move |(row, said)| Some((row, column(said).filter(|_| said.writing.is_none())?)))
        };
        questions.extend(rows_with(|said| said.no_unit).next().map(|(row, column)| {
            let cell = quoted(&self.roster.rows[row].fields[column]);
            self.error(row, column, format!("is {cell} a percentage, or minutes? Write it as 25% or 25 min, or put the unit in the column's header"))
        }));
        questions.extend(
            self.about_amount(&rows_with(|said| said.no_amount).filter(|_| usual.is_none()).collect::<Vec<_>>()),
        );
        let with_extra = |(length, said): (&Option<Length>, &Said)| {
            let unknown = said.no_unit.map(|_| largest).or(said.no_amount.map(|_| usual.unwrap_or(largest)));
            let (Length { usual, own }, extra) =
                ((*length)?, said.writing.or(unknown).unwrap_or_default().plus(said.breaks));
            Some(Length { usual, own: extra.added_to(usual.min(own)).max(own) })
        };
        lengths.iter().zip(&said).map(with_extra).collect()
    }

    /// Of each row that has a length.
    fn said(&self, lengths: &[Option<Length>], rooms: &[Venue]) -> Vec<Said> {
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
        let read = |column: usize, cell: &str| {
            let header = &self.roster.columns[column];
            let is_tagged =
                roles.needs.contains(&column) && needs.tags_in(cell, header).iter().any(|tag| tag == EXTRA_TIME);
            let is_ticked = (flags.contains(&column)
                || (roles.extra.contains(&column) && !roles.needs.contains(&column)))
                && parts(cell).any(|part| WORDS.answer(part) == Some(true));
            let mentions = parts(cell).filter_map(|part| Mention::read(part, header));
            let mentions = mentions.chain((is_tagged || is_ticked).then_some(Mention::NoAmount));
            mentions.map(|mention| Said::of(mention, column)).fold(Said::default(), Said::and)
        };
        let mut known = FxHashMap::default();
        let said = self.roster.rows.iter().zip(lengths).map(|(row, length)| {
            let cells = columns.iter().map(|&column| (column, &row.fields[column]));
            let cells = cells.filter(|(_, cell)| length.is_some() && !cell.is_empty());
            cells
                .map(|(column, cell)| *known.entry((column, cell)).or_insert_with(|| read(column, cell)))
                .fold(Said::default(), Said::and)
        });
        said.collect()
    }

    /// Each of the rows comes with a column.
    fn about_amount(&self, rows: &[(usize, usize)]) -> Option<Error> {
        let (&(row, column), everyone) = (rows.first()?, &self.roster.rows);
        let people = rows.iter().map(|&(row, _)| &everyone[row].id).collect::<FxHashSet<_>>().len();
        let message = message!(
            "how much extra time has {}? No amount is given for {}: write each one's, such as 25% or 30 min, or for all of them {}",
            called(&everyone[row].name, &everyone[row].id),
            count(people, "person"),
            Key::UsualExtra.set("25%")
        );
        let answers = ["25%", "33%", "50%"].map(|amount| Answer::new(amount, Key::UsualExtra, amount));
        Some(self.error(row, column, message).asking(answers.into()))
    }
}
