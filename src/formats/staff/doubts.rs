//! What a staff list has that is not read, or is read as a person, and may be meant otherwise.

use super::columns::StaffColumns;
use super::sittings::SittingFinder;
use crate::error::{Answer, Error};
use crate::formats::table::Row;
use crate::formats::time::Name;
use crate::formats::words::{Phrase, WORDS};
use crate::text::{exact_list, list, quoted};

fn in_words(texts: &[&str]) -> String {
    list(texts.iter().map(|text| quoted(text)), 5)
}

impl<'a> StaffColumns<'a> {
    pub(super) fn doubts(&self, rows: &[Row<'a>], sittings: &SittingFinder) -> Vec<Error> {
        let of_columns = self.unread().filter_map(|column| self.about_unread(column, rows, sittings));
        of_columns.chain(self.about_lines_above()).chain(self.about_captions(rows)).collect()
    }

    /// A column that may say who can come when must not go unread.
    fn about_unread(&self, column: usize, rows: &[Row<'a>], sittings: &SittingFinder) -> Option<Error> {
        let (listing, words) = (&self.listing, &WORDS.staff);
        let (name, header) = (&listing.columns[column], Phrase::of_header(&listing.columns[column]));
        let mut values: Vec<&str> =
            rows.iter().map(|&row| listing.get(row, column)).filter(|own| !own.is_empty()).collect();
        values.sort_unstable();
        values.dedup();
        let tells_time = |text: &str| Name::read(text).day.is_some() || sittings.named(text).is_ok();
        let is_about_duties =
            [&words.most, &words.away, &words.doubtful, &WORDS.headers.notes].iter().any(|own| own.is_within(&header));
        let may_bear = |value: &&str| {
            let lists = [&words.away, &words.always, &words.ill, &WORDS.values.doubtful, &WORDS.values.withdrawn];
            let is_answer = WORDS.answer(value).is_some() && value.contains(char::is_alphabetic);
            !value.contains('@')
                && (is_answer || tells_time(value) || lists.iter().any(|own| own.is_within(&Phrase::of(value))))
        };
        if !is_about_duties && !tells_time(name) {
            values.retain(may_bear);
        }
        let question = format!(
            "does the column {}, which has {}, say who can work when? It is not used so far. Put when somebody cannot come under \"away\", and the most duties that they may have under \"most\"",
            quoted(name),
            quoted(values.first()?)
        );
        let answer = Answer::stating(
            "Ignore this column",
            format!("{name} of the staff, with {}, bears on no duty", exact_list(&values)),
        );
        Some(listing.error(listing.header, column, question).asking([answer]))
    }

    /// In a single column, people may stand above a word that looks like its header.
    fn about_lines_above(&self) -> Option<Error> {
        let (table, header) = (self.listing.table, self.listing.header);
        let above = table.rows().take_while(|row| table.width == 1 && row.y() < header.y()).flat_map(Row::cells);
        let is_title = |text: &str| text.contains(char::is_numeric) || super::is_staff_title(text);
        let texts: Vec<&str> = above.map(|(_, text)| text).filter(|text| !is_title(text)).collect();
        let question = format!("is {} only a title? Move any person under the header", in_words(&texts));
        let answer = Answer::stating("It is", format!("the staff do not include {}", exact_list(&texts)));
        (!texts.is_empty()).then(|| table.origin.error_on(header.line(), question).asking([answer]))
    }

    /// A header that is not known, a heading between the lines, or a "TBC" would be given duties, and "(Tue only)" would go unread.
    fn about_captions(&self, rows: &[Row<'a>]) -> Option<Error> {
        let Self { listing, id, name, lacks_header, .. } = self;
        let is_bare = |row: &Row| row.cells().nth(1).is_none();
        let has_ids = id.is_some_and(|id| rows.iter().any(|row| !listing.get(*row, id).is_empty() && !is_bare(row)));
        let text = |row: &Row<'a>| {
            Some(listing.get(*row, name[0]))
                .filter(|own| !own.is_empty())
                .unwrap_or(row.cells().next().map_or("", |cell| cell.1))
        };
        let has_day = |text: &str| text.split_once('(').is_some_and(|(_, remark)| Name::read(remark).day.is_some());
        let is_doubtful = |row: &&Row<'a>| {
            (*lacks_header && row.y() == rows[0].y())
                || (has_ids && is_bare(row))
                || has_day(text(row))
                || WORDS.staff.nobody.is_within(&Phrase::of(text(row)))
        };
        let doubtful: Vec<&Row> = rows.iter().filter(is_doubtful).collect();
        let texts: Vec<&str> = doubtful.iter().map(|row| text(row)).collect();
        let advice = if *lacks_header {
            "If it is the header, call the column \"name\""
        } else {
            "If not, delete the line, or move its remark to \"away\""
        };
        let question = format!("is {} a person's name? {advice}", in_words(&texts));
        let answer = Answer::stating("Yes", format!("the staff include {}", exact_list(&texts)));
        Some(listing.table.origin.error_on(doubtful.first()?.line(), question).asking([answer]))
    }
}
