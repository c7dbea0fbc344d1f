//! The invigilators, from their list and from `away` under `[staff]`.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::columns::StaffColumns;
use super::sittings::{Doubt, SittingFinder};
use crate::error::{Answer, Error};
use crate::event::{Away, Invigilator};
use crate::formats::remarks::Remarks;
use crate::formats::settings::Settings;
use crate::formats::table::{Row, Table, flaw, id_flaw, unguard};
use crate::formats::week::Week;
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, Owner, message};
use crate::text::{called, exact_list, key, list, number, quoted, spaced, tidy};

const MAX_STAFF: usize = 5000;

struct Reader<'a> {
    columns: StaffColumns<'a>,
    sittings: SittingFinder<'a>,
    /// By the key of each one's id.
    staff: IndexMap<String, Invigilator>,
    /// What each text that has been met under `away` comes to.
    aways: FxHashMap<String, Vec<Away>>,
    remarks: Remarks,
}

/// Whatever is wrong with the list is a question, so that the event still opens.
pub fn read(table: Result<&Table, Error>, week: &Week, settings: &Settings, remarks: &mut Remarks) -> Vec<Invigilator> {
    let read_all = |table| {
        let (columns, sittings) = (StaffColumns::of(table)?, SittingFinder::new(week, settings));
        let remarks = columns.listing.remarks_without_keys("hidden staff count");
        let mut reader = Reader { columns, sittings, staff: IndexMap::new(), aways: FxHashMap::default(), remarks };
        reader.read_rows()?;
        reader.add_from_settings(settings);
        Ok(reader)
    };
    let outcome = table.and_then(read_all).map_err(|error: Error| remarks.ask([error]));
    let Ok(Reader { staff, remarks: own, .. }) = outcome else { return Vec::new() };
    remarks.add(own);
    staff.into_values().collect()
}

/// Such as "Total: 12".
fn is_footer(text: &str) -> bool {
    let phrase = Phrase::of(text);
    WORDS.values.total.has(&phrase)
        || (WORDS.values.footer.starts(&phrase) && text.contains(|mark: char| mark == ':' || mark.is_numeric()))
}

impl<'a> Reader<'a> {
    fn read_rows(&mut self) -> Result<(), Error> {
        let origin = &self.columns.listing.table.origin;
        let (footers, rows): (Vec<Row>, Vec<Row>) =
            self.columns.listing.rows().partition(|row| row.cells().next().is_some_and(|(_, text)| is_footer(text)));
        for &row in &rows {
            if let Err(error) = self.add(row) {
                self.remarks.ask([error]);
            }
            if self.staff.len() > MAX_STAFF {
                return Err(origin.error(format!("the staff are past the limit of {}", number(MAX_STAFF))));
            }
        }
        if rows.is_empty() {
            return Err(origin.error("there is nobody under the header"));
        }
        let left_out = list(footers.iter().map(|row| origin.place(row.line(), None)), 5);
        self.remarks
            .notes
            .extend((!footers.is_empty()).then(|| origin.remark(format!("nobody is named on {left_out}"))));
        let of_columns = self.columns.unread().filter_map(|column| self.about_unread(column, &rows));
        self.remarks.ask(of_columns.chain(self.about_captions(&rows)).collect::<Vec<_>>());
        Ok(())
    }

    fn cell(&self, row: Row<'a>, column: usize) -> Result<&'a str, Error> {
        let (text, is_id) = (self.columns.listing.get(row, column), Some(column) == self.columns.id);
        let cause = if is_id { id_flaw(text) } else { flaw(text) };
        cause.map_or(Ok(unguard(text)), |cause| Err(self.columns.listing.error(row, column, cause)))
    }

    fn add(&mut self, row: Row<'a>) -> Result<(), Error> {
        let parts = self.columns.name.iter().map(|&column| self.cell(row, column)).collect::<Result<Vec<_>, _>>()?;
        let name = spaced(parts.into_iter().flat_map(str::split_whitespace));
        let given = self.columns.id.map(|column| self.cell(row, column)).transpose()?.filter(|id| !id.is_empty());
        let (id, most) = (given.map_or(name.clone(), tidy), self.most(row)?);
        let error = |message: String| self.columns.listing.error(row, self.columns.name[0], message);
        let who = called(&name, &id);
        match self.staff.get(&key(&id)) {
            _ if id.is_empty() => {
                return Err(error("who is this line about? Fill in the name, or delete the line".into()));
            }
            Some(_) if given.is_none() => {
                return Err(error(format!(
                    "is {who} one person or two? Put one person on one line, and give two people ids or other names"
                )));
            }
            Some(first) if key(&first.name) != key(&name) => {
                return Err(error(format!("{who} has the id of {}: give each their own", first.name)));
            }
            Some(first) if first.most.zip(most).is_some_and(|(first, own)| first != own) => {
                return Err(error(format!("{who} is on two lines, with other numbers of duties: which is right?")));
            }
            _ => {}
        }
        let entry = self.staff.entry(key(&id));
        let person = entry.index();
        let own = entry.or_insert(Invigilator { id, name, ..Invigilator::default() });
        own.most = own.most.or(most);
        for column in self.columns.away.clone() {
            // A workbook's own date is certain, whatever its format shows.
            let plain = self.columns.listing.plain(row, column).filter(|plain| plain.contains(['-', ':']));
            for text in plain.map_or_else(|| self.cell(row, column), Ok)?.split([';', '\n']) {
                let question = self.add_away(person, text);
                self.remarks.ask(
                    question.map(|(words, answers)| self.columns.listing.error(row, column, words).asking(answers)),
                );
            }
        }
        Ok(())
    }

    fn most(&self, row: Row<'a>) -> Result<Option<usize>, Error> {
        let Some(column) = self.columns.most else { return Ok(None) };
        let text = self.cell(row, column)?;
        let phrase = Phrase::of(text);
        let whole = text.replace(',', ".").parse::<f64>().ok().filter(|own| own.fract() == 0.0 && *own >= 0.0);
        if whole.is_some() || ["", "-", "–", "—"].contains(&text) || WORDS.staff.no_limit.has(&phrase) {
            return Ok(whole.map(|own| own as usize));
        }
        let message = format!("found {}, expected a whole number of duties, or nothing for no limit", quoted(text));
        Err(self.columns.listing.error(row, column, message))
    }

    /// Returns a question the first time that a text is not understood.
    fn add_away(&mut self, person: usize, text: &str) -> Option<(Message, Vec<Answer>)> {
        let (text, mut question) = (text.trim(), None);
        if !self.aways.contains_key(text) {
            let away = match self.sittings.away(text) {
                Err(_) if text.is_empty() || WORDS.answer(text) == Some(false) => return None,
                away => away.map_err(|doubt| question = Some(self.question(person, text, doubt))),
            };
            self.aways.insert(text.to_owned(), away.unwrap_or_default());
        }
        self.staff[person].away.extend(&self.aways[text]);
        self.staff[person].away_in_words.push(text.to_owned());
        question
    }

    fn question(&self, person: usize, text: &str, doubt: Doubt) -> (Message, Vec<Answer>) {
        let start = format!("when is {} away? {}", self.staff[person].called(), quoted(text));
        match doubt {
            Doubt::NoSitting => (
                message!(
                    "{start} matches no sitting, and no day that has one. Write a sitting's name, a day, or \"all\", with semicolons between them"
                ),
                vec![Answer::stating("It keeps them from no sitting", format!("away on {text} is during no sitting"))],
            ),
            Doubt::DateOrder => (
                message!("{start} may have the day or the month first"),
                vec![
                    Answer::new("The day", Key::Dates.set("day-first")),
                    Answer::new("The month", Key::Dates.set("month-first")),
                ],
            ),
            Doubt::Undated(sitting) => (
                message!(
                    "{start} may or may not be during {}, whose name has no day. Write the sittings' names",
                    quoted(self.sittings.name(sitting))
                ),
                Vec::new(),
            ),
        }
    }

    fn add_from_settings(&mut self, settings: &Settings) {
        for (who, days) in settings.spec.staff.iter().flat_map(|staff| &staff.away) {
            let mut named = self.staff.values().enumerate().filter(|(_, own)| key(&own.name) == key(who));
            let only = named.next().filter(|_| named.next().is_none()).map(|(person, _)| person);
            let Some(person) = self.staff.get_index_of(&key(who)).or(only) else {
                let question = format!(
                    "who is {}, who is said to be away? No one person on the staff list has that id or name",
                    quoted(who)
                );
                let forget = Answer::new("Forget it", Key::Away.set(()).of(Owner::Entry(who.clone())));
                self.remarks.ask([settings.error(who, question).asking([forget])]);
                continue;
            };
            for text in days.0.iter().flat_map(|text| text.split(';')) {
                let question = self.add_away(person, text);
                self.remarks.ask(question.map(|(words, answers)| settings.error(text, words).asking(answers)));
            }
        }
    }

    /// A column that seems to say who can come when must not go unread.
    fn about_unread(&self, column: usize, rows: &[Row<'a>]) -> Option<Error> {
        let (listing, words) = (&self.columns.listing, &WORDS.staff);
        let (name, header) = (&listing.columns[column], Phrase::of_header(&listing.columns[column]));
        let mut values: Vec<&str> =
            rows.iter().map(|&row| listing.get(row, column)).filter(|own| !own.is_empty()).collect();
        values.sort_unstable();
        values.dedup();
        let is_about_duties = [&words.most, &words.away, &words.doubtful].iter().any(|own| own.is_within(&header));
        if !is_about_duties && !self.sittings.is_mentioned_in(name) {
            let says_away = |value: &str| {
                [&words.away, &words.ill, &WORDS.values.doubtful, &WORDS.values.withdrawn]
                    .iter()
                    .any(|own| own.starts(&Phrase::of(value)))
            };
            values.retain(|value| !value.contains('@') && (says_away(value) || self.sittings.is_mentioned_in(value)));
        }
        let question = format!(
            "does the column {}, which has {}, bear on the duties? It is not read. Put when somebody cannot come under \"away\", and the most duties that they may have under \"most\"",
            quoted(name),
            quoted(values.first()?)
        );
        let answer = Answer::stating(
            "It does not",
            format!("{name} of the staff, with {}, bears on no duty", exact_list(&values)),
        );
        Some(listing.error(listing.header, column, question).asking([answer]))
    }

    /// A header that is not known, or a heading between the lines, would be given duties.
    fn about_captions(&self, rows: &[Row<'a>]) -> Option<Error> {
        let StaffColumns { listing, id, lacks_header, .. } = &self.columns;
        let has_id = |row: &Row| id.is_some_and(|id| !listing.get(*row, id).is_empty());
        let is_bare = |row: &&Row| row.cells().nth(1).is_none();
        let bare = if *lacks_header {
            &rows[..1]
        } else if rows.iter().any(|row| has_id(row) && !is_bare(&row)) {
            rows
        } else {
            &[]
        };
        let bare: Vec<&Row> = bare.iter().filter(is_bare).collect();
        let texts: Vec<&str> = bare.iter().flat_map(|row| row.cells()).map(|(_, text)| text).collect();
        let advice = if *lacks_header { "call the column \"name\"" } else { "delete the line" };
        let question =
            format!("is {} a person? If it is a heading, {advice}", list(texts.iter().map(|text| quoted(text)), 5));
        let answer = Answer::stating("Yes", format!("the staff include {}", exact_list(&texts)));
        Some(listing.table.origin.error_on(bare.first()?.line(), question).asking([answer]))
    }
}
