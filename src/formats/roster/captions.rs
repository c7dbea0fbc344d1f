//! Rows that are no people: totals, footers, headings and second headers.

use super::rows::{Draft, Roster};
use super::selection::Ignored;
use crate::error::{Answer, Error};
use crate::formats::remarks::Remarks;
use crate::formats::words::{Phrase, WORDS};
use crate::message::Key;
use crate::text::{called, list, quoted};

/// Footers stand within so many rows of a sheet's end, and a second header of its start.
const NEAR_THE_END: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Person,
    Unsure,
    Caption,
}

/// What the rows of one sheet are usually like.
struct Usual {
    ids_are_codes: bool,
    has_names: bool,
    /// Whether an id that is no code is rare.
    is_regular: bool,
}

fn has_digit(text: &str) -> bool {
    text.contains(|mark: char| mark.is_ascii_digit())
}

fn is_code(id: &str) -> bool {
    has_digit(id) && !WORDS.values.footer.starts(&Phrase::of(id))
}

fn is_no_name(text: &str) -> bool {
    !text.contains(char::is_alphabetic) || text.starts_with(|mark: char| mark.is_ascii_digit())
}

impl Usual {
    fn of(sheet: &[Draft], has_ids: bool) -> Self {
        let sample = || sheet.iter().take(50).filter(|row| !row.id.is_empty());
        let (codes, others): (Vec<&Draft>, Vec<&Draft>) = sample().partition(|row| is_code(&row.id));
        let ids_are_codes = has_ids
            && codes.len() >= others.len()
            && others.iter().all(|row| {
                is_no_name(&row.name) || is_header(row) || WORDS.values.footer.starts(&Phrase::of(&row.name))
            });
        let has_names = 2 * codes.iter().filter(|row| !is_no_name(&row.name)).count() > codes.len();
        Self { ids_are_codes, has_names, is_regular: codes.len() >= 3 * others.len() }
    }

    /// Anywhere on the sheet. Nobody whose id is a code is looked at, so that this takes no time.
    fn of_any(&self, row: &Draft) -> Option<Verdict> {
        if !self.ids_are_codes || row.id.is_empty() || has_digit(&row.id) {
            return None;
        }
        let is_caption = is_header(row) || WORDS.values.total.starts(&Phrase::of(&row.id));
        (is_caption || (self.has_names && is_no_name(&row.name))).then_some(Verdict::Caption)
    }

    fn of_last(&self, row: &Draft) -> Verdict {
        let (id, name, words) = (Phrase::of(&row.id), Phrase::of(&row.name), &WORDS.values);
        // Page and Sum are surnames too, but not with a figure or a colon.
        let is_footer = |text: &str, phrase| {
            words.total.has(phrase) || (words.footer.starts(phrase) && (has_digit(text) || text.contains(':')))
        };
        let (is_caption, may_be) = if row.id.is_empty() || row.id == row.name {
            (is_footer(&row.name, &name), !row.id.is_empty() && (words.footer.has(&name) || words.total.starts(&name)))
        } else {
            let is_odd = self.ids_are_codes && (!has_digit(&row.id) || row.id.contains(' '));
            let has_word = words.footer.starts(&id) && !row.id.contains('@');
            let is_nameless = is_no_name(&row.name);
            (
                is_nameless && (words.total.has(&id) || (has_word && is_odd)),
                words.footer.has(&name)
                    || (is_odd && (has_word || (self.is_regular && is_nameless && !has_digit(&row.id)))),
            )
        };
        let labels = row.fields.iter().filter(|field| field.ends_with(':')).count();
        match () {
            () if is_caption || (labels > 1 && row.name.contains(':')) => Verdict::Caption,
            () if may_be => Verdict::Unsure,
            () => Verdict::Person,
        }
    }
}

fn is_header(row: &Draft) -> bool {
    let (id, name) = (Phrase::of(&row.id), Phrase::of(&row.name));
    let both_are_titles =
        WORDS.headers.likeness(&id) == 2 && (row.name.is_empty() || WORDS.headers.likeness(&name) > 0);
    both_are_titles || WORDS.headers.id.has(&id)
}

impl Roster {
    fn verdicts(&self, sheet: &[Draft]) -> Vec<Verdict> {
        let usual = Usual::of(sheet, !self.roles.id.is_empty());
        // Where most rows start so, as "Stand 1" and "Stand 2" do, it is what they are called.
        let last = &sheet[sheet.len().saturating_sub(2 * NEAR_THE_END)..];
        let are_called_so =
            3 * last.iter().filter(|row| usual.of_last(row) != Verdict::Person).count() > 2 * last.len();
        let verdict = |(place, row): (usize, &Draft)| {
            let is_last = place + NEAR_THE_END >= sheet.len() && !are_called_so;
            let own = usual.of_any(row).unwrap_or_else(|| if is_last { usual.of_last(row) } else { Verdict::Person });
            let has_needs =
                || self.roles.of_seat_needs().any(|column| WORDS.mentions_need(&Phrase::of(&row.fields[column])));
            match own {
                Verdict::Caption if !row.id.is_empty() && !is_header(row) && has_needs() => Verdict::Unsure,
                Verdict::Person if place < NEAR_THE_END && is_header(row) => Verdict::Unsure,
                own => own,
            }
        };
        sheet.iter().enumerate().map(verdict).collect()
    }

    /// Leaves out those that are sure to be none, and asks about the others.
    pub(super) fn leave_out_captions(&mut self, ignored: &Ignored, remarks: &mut Remarks) {
        let sheets = self.rows.chunk_by(|a, b| a.lines[0].0 == b.lines[0].0);
        let mut verdicts: Vec<Verdict> = sheets.flat_map(|sheet| self.verdicts(sheet)).collect();
        for (verdict, row) in verdicts.iter_mut().zip(&self.rows) {
            if *verdict != Verdict::Person
                && (ignored.has(&row.id) || ignored.has(&row.name) || row.is_late || row.is_typed)
            {
                *verdict = Verdict::Person;
            }
        }
        let with = |wanted| self.rows.iter().zip(&verdicts).filter(move |(_, own)| **own == wanted).map(|(row, _)| row);
        if let Some(first) = with(Verdict::Caption).next() {
            let rows = list(with(Verdict::Caption).map(|row| quoted(&called(&row.name, &row.id))), 10);
            remarks.notes.push(self.error_at_id(first, format!("left out as totals or headings: {rows}")).into());
        }
        remarks.ask(self.about_captions(&with(Verdict::Unsure).collect::<Vec<_>>()));
        let mut verdicts = verdicts.into_iter();
        self.rows.retain(|_| verdicts.next() != Some(Verdict::Caption));
    }

    fn about_captions(&self, rows: &[&Draft]) -> Vec<Error> {
        let question = |row: &&Draft| {
            let question =
                format!("is {} a person? It looks like a total or a heading", quoted(&called(&row.name, &row.id)));
            self.error_at_id(row, question).asking([
                Answer::new("Leave it out", Key::Ignore.add(row.id.as_str())),
                Answer::stating("It is a person", format!("{} is a person", row.id)),
            ])
        };
        rows.iter().map(question).collect()
    }
}
