//! The invigilators, from their list and from `away` under `[staff]`.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::columns::StaffColumns;
use super::sittings::{Doubt, SittingFinder};
use crate::error::{Answer, Error};
use crate::event::{Away, Invigilator, Person};
use crate::formats::remarks::Remarks;
use crate::formats::settings::Settings;
use crate::formats::table::{Row, Table, flaw, id_flaw, unguard};
use crate::formats::week::Week;
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, Owner, message};
use crate::text::{called, key, list, number, quoted, spaced, tidy};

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
pub fn read(
    table: Result<&Table, Error>,
    (week, people): (&Week, &[Person]),
    settings: &Settings,
    remarks: &mut Remarks,
) -> Vec<Invigilator> {
    let read_all = |table| {
        let (columns, finder) = (StaffColumns::of(table)?, SittingFinder::new(week, settings));
        let remarks = columns.listing.remarks_without_keys("hidden staff count");
        let mut reader =
            Reader { columns, sittings: finder, staff: IndexMap::new(), aways: FxHashMap::default(), remarks };
        reader.read_rows()?;
        reader.add_own_exams(people);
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
        self.remarks.ask(self.columns.doubts(&rows, &self.sittings));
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
        let ignored = if self.aways[text].is_empty() { " (not counted)" } else { "" };
        self.staff[person].away_in_words.push(format!("{text}{ignored}"));
        question
    }

    fn question(&self, person: usize, text: &str, doubt: Doubt) -> (Message, Vec<Answer>) {
        let start = format!("when is {} away? {}", self.staff[person].called(), quoted(text));
        let leave_out = |says: &str| vec![Answer::stating(says, format!("away on {text} is during no sitting"))];
        match doubt {
            Doubt::NoSitting => (
                message!("{start} matches no sitting, and no day that has one. Is it a slip?"),
                leave_out("It is right as it is"),
            ),
            Doubt::Unclear => (
                message!(
                    "{start} matches no sitting, and is not clear as a time. Write sittings' names, days such as \"10 May\" or \"10 May to 12 May\", or \"all\", with semicolons between them"
                ),
                leave_out("Ignore it, and give them duties at any time"),
            ),
            Doubt::DateOrder => (
                message!("{start} may have the day or the month first"),
                vec![
                    Answer::new("The day", Key::Dates.set("day-first")),
                    Answer::new("The month", Key::Dates.set("month-first")),
                ],
            ),
            Doubt::Undated(None) => (
                message!("{start} may be the day of this event, which has no date. If it is, write \"all\""),
                leave_out("It is another day"),
            ),
            Doubt::Undated(Some(sitting)) => {
                let name = quoted(&self.sittings.sittings[sitting].name.text);
                (
                    message!(
                        "{start} may or may not be during {name}, whose name has no day. Write the sittings' names"
                    ),
                    Vec::new(),
                )
            }
        }
    }

    /// Somebody who is on the roster too, by id and name, is away during their own exams.
    fn add_own_exams(&mut self, people: &[Person]) {
        let sittings = self.sittings.sittings;
        let rows = sittings
            .iter()
            .enumerate()
            .flat_map(|(index, own)| own.rows.iter().map(move |&row| (row, Away::Sitting(index))));
        for (row, away) in rows.chain((0..people.len()).filter(|_| sittings.is_empty()).map(|row| (row, Away::Always)))
        {
            let person = &people[row];
            if let Some(own) = self.staff.get_mut(&key(&person.id)).filter(|own| key(&own.name) == key(&person.name)) {
                own.away.extend(person.hold().map(Away::During).into_iter().chain([away]));
                own.away_in_words.push("an exam of their own".to_owned());
            }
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
}
