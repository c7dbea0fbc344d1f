//! What a list's file has that is not read as it looks: hidden rows, and text outside its columns.

use super::cells::Row;
use super::header::heads_people;
use super::listing::Listing;
use crate::error::{Answer, Error};
use crate::formats::remarks::Remarks;
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, message};
use crate::text::{count, exact_list, list, quoted};

impl<'a> Listing<'a> {
    pub fn remarks(&self) -> Remarks {
        let mut remarks = Remarks::default();
        remarks.ask(self.about_list_above());
        self.about_stray_cells(&mut remarks);
        self.about_hidden_rows(&mut remarks);
        remarks
    }

    /// The same for a file that has no keys of its own. `statement` is the answer that its hidden lines count.
    pub fn remarks_without_keys(&self, statement: &str) -> Remarks {
        let mut remarks = self.remarks();
        remarks
            .questions
            .retain(|question| question.answers().iter().all(|answer| answer.setting.key != Key::SkipHidden));
        let hidden = self.rows().find(|row| self.table.hidden_lines.contains(&row.line()));
        remarks.ask(hidden.map(|row| {
            let question = self.table.origin.error_on(row.line(), "do the hidden lines count? If not, delete them");
            question.asking([Answer::stating("They count", statement)])
        }));
        remarks
    }

    /// What stands above the header is taken for a title, but may be people under a header of their own.
    fn about_list_above(&self) -> Option<Error> {
        let above = self.table.rows().take_while(|row| row.y() < self.start.y());
        let mut lines = above.skip_while(|&row| !heads_people(row));
        let header = lines.next()?;
        let is_filled = |row: &Row| header.cells().take(2).all(|(place, _)| !row.get(place).is_empty());
        let rows: Vec<String> = lines.take_while(is_filled).map(start_of).collect();
        let (origin, size) = (&self.table.origin, count(rows.len(), "row"));
        let question = format!(
            "this looks like another list, of {size}: do they need seats? If so, move them under the header on {}",
            origin.place(self.header.line(), None)
        );
        let answer = Answer::stating("They need none", format!("no seat for {} above the header", exact_list(&rows)));
        (!rows.is_empty()).then(|| origin.error_on(header.line(), question).asking([answer]))
    }

    /// In a text file, a row runs on past the header when a value holds the separator.
    fn about_stray_cells(&self, remarks: &mut Remarks) {
        let (origin, last) = (&self.table.origin, self.places.last().copied().unwrap_or(0));
        let of_row = |row: Row<'a>| {
            let stray = row.cells().filter(|(place, _)| self.places.binary_search(place).is_err());
            stray.map(move |(place, text)| (row, place, text))
        };
        let may_count = |&(_, place, text): &(Row, usize, &str)| {
            (origin.sheet.is_none() && place > last) || WORDS.mentions_need(&Phrase::of(text))
        };
        let (doubtful, others): (Vec<_>, Vec<_>) = self.rows().flat_map(of_row).partition(may_count);
        if let Some(&(row, place, text)) = doubtful.first() {
            let advice = if origin.sheet.is_some() {
                "Give its column a header".into()
            } else {
                let of_mark = message!("if another mark parts the columns, name it with {}", Key::Separator);
                message!("If a value holds the separator, put it in quotes; {}", of_mark)
            };
            let question = message!("{} has no column in the header: where does it belong? {}", quoted(text), advice);
            let cells = exact_list(doubtful.iter().map(|&(row, _, text)| format!("{text} of {}", first_cell(row))));
            remarks.ask([row
                .error(place, question)
                .asking([Answer::stating("Leave it out", format!("leave out {cells}"))])]);
        } else if let Some(&(row, place, text)) = others.iter().find(|&&(_, place, _)| place > last) {
            remarks
                .notes
                .push(row.error(place, format!("cells with no header are not read, such as {}", quoted(text))).into());
        }
    }

    fn about_hidden_rows(&self, remarks: &mut Remarks) {
        let (origin, hidden) = (&self.table.origin, &self.table.hidden_lines);
        if self.table.skips_hidden {
            let lines = hidden.range(self.start.line()..);
            let (rows, places) = (lines.clone().count(), list(lines.map(|&line| origin.place(line, None)), 10));
            let note = message!("{} leaves out {}: {places}", Key::SkipHidden, count(rows, "row"));
            remarks.notes.extend((rows > 0).then(|| origin.remark(note)));
        } else if !hidden.is_empty() {
            let rows = self.rows().filter(|row| hidden.contains(&row.line()));
            let rows =
                list(rows.map(|row| format!("{} ({})", origin.place(row.line(), None), quoted(&start_of(row)))), 10);
            let question = origin.error(format!("do the hidden rows count? They are {rows}"));
            remarks.ask((!rows.is_empty()).then(|| question.asking(hidden_answers())));
        }
    }
}

pub fn hidden_answers() -> [Answer; 2] {
    [Answer::new("Leave them out", Key::SkipHidden.set(true)), Answer::new("They count", Key::SkipHidden.set(false))]
}

fn first_cell(row: Row<'_>) -> &str {
    row.cells().next().map_or("", |(_, text)| text)
}

fn start_of(row: Row) -> String {
    row.cells().take(2).map(|(_, text)| text).collect::<Vec<_>>().join(", ")
}
