//! `plan.csv`, and plans from elsewhere that have the columns `id`, `room` and `seat`.

mod labels;
mod recovery;

use std::cell::LazyCell;

use labels::Labels;
use recovery::{Cell, Sequence, Uncertain};
use rustc_hash::FxHashSet;

use super::encoding::Charset;
use super::remarks::Remarks;
use super::source::Source;
use super::table::{self, Csv, Listing, Purpose, Row, TableOptions, flaw, id_flaw, unguard};
use crate::error::{Answer, Error};
use crate::event::{Entry, Event, Field, Finder, Plan};
use crate::message::Origin;
use crate::text::{count, exact_list, list, quoted};

const COLUMNS: [&str; 4] = ["room", "seat", "id", "name"];
const PAPER: &str = "paper";

/// A plan's rows while they are read.
struct Reader<'a> {
    listing: Listing<'a>,
    rows: Vec<Row<'a>>,
    entries: Vec<Entry>,
    /// Whether the file is as hallplan writes one, with no sign of another program.
    is_as_written: bool,
    remarks: &'a mut Remarks,
}

/// One of the columns that a spreadsheet can change.
struct Column {
    name: &'static str,
    field: fn(&mut Entry) -> &mut Field,
    sequence: Sequence,
}

const ROOM: Column = Column { name: "room", field: |entry| &mut entry.room, sequence: Sequence::NeverFalling };
const SEAT: Column = Column { name: "seat", field: |entry| &mut entry.seat, sequence: Sequence::Rising };
const ID: Column = Column { name: "id", field: |entry| &mut entry.id, sequence: Sequence::Unordered };

/// Of a workbook it reads the first sheet, which in the print pack has everyone.
pub fn read(source: &Source, charset: Charset, event: &Event, remarks: &mut Remarks) -> Result<Plan, Error> {
    let options =
        TableOptions { sheet: table::sheet_names(source)?.into_iter().next(), charset, ..TableOptions::default() };
    let table = table::read(source, &options, Purpose::People)?;
    let is_as_written = ["\u{feff}room,seat,id,name\n", "\u{feff}room,seat,id,name,paper\n"]
        .iter()
        .any(|header| source.bytes.starts_with(header.as_bytes()));
    let mut reader = Reader {
        listing: Listing::new(&table, &COLUMNS)?,
        rows: Vec::new(),
        entries: Vec::new(),
        is_as_written,
        remarks,
    };
    let (finder, ids) = (Finder::new(&event.rooms), event.ids());
    let other_columns = reader.read(event)?;
    reader.recover(
        &ID,
        |entry| Some((0, ids.find(&entry.id))),
        |_| event.people.iter().map(|person| person.id.as_str()).collect(),
    )?;
    reader.recover(
        &ROOM,
        |entry| Some((0, finder.room(&entry.room))),
        |_| event.rooms.iter().map(|venue| venue.name.as_str()).collect(),
    )?;
    let seat = |entry: &Entry| finder.room(&entry.room).map(|room| (room, finder.seat(room, &entry.seat)));
    reader
        .recover(&SEAT, seat, |room| event.rooms[room].room.seats().iter().map(crate::room::Seat::label).collect())?;

    let Reader { entries, remarks, .. } = reader;
    let plan = Plan { other_columns, ..Plan::new(event, &ids, entries) };
    remarks.ask(about_swapped_names(&table.origin, event, &plan));
    Ok(plan)
}

impl Reader<'_> {
    /// Returns the names of the other columns.
    fn read(&mut self, event: &Event) -> Result<Vec<String>, Error> {
        let listing = &self.listing;
        let (room, seat, id, name) =
            (listing.require("room")?, listing.require("seat")?, listing.require("id")?, listing.find("name"));
        let paper = listing.find(PAPER).filter(|_| !event.papers.is_empty());
        let is_own = |column: usize| [Some(room), Some(seat), Some(id), name, paper].contains(&Some(column));
        let others: Vec<usize> = (0..listing.columns.len()).filter(|&column| !is_own(column)).collect();
        let known = LazyCell::new(|| (event.ids(), Finder::new(&event.rooms)));
        for row in listing.rows() {
            let get = |column: usize| Field::new(unguard(listing.get(row, column)));
            let mut entry = Entry {
                room: get(room),
                seat: get(seat),
                id: get(id),
                name: name.map(get).unwrap_or_default(),
                paper: paper.map(get).unwrap_or_default(),
                others: others.iter().map(|&column| get(column).into()).collect(),
            };
            let lost = [
                (id, id_flaw(&entry.id).filter(|_| known.0.find(&entry.id).is_none())),
                (room, flaw(&entry.room).filter(|_| known.1.room(&entry.room).is_none())),
                (seat, flaw(&entry.seat).filter(|_| known.1.place(&entry.room, &entry.seat).is_none())),
            ];
            if let Some((column, flaw)) = lost.into_iter().find_map(|(column, flaw)| Some((column, flaw?))) {
                return Err(listing.error(row, column, flaw));
            }
            // A workbook's cell may be known by its value with no format.
            if let Some(plain) = listing
                .plain(row, id)
                .filter(|_| known.0.find(&entry.id).is_none())
                .filter(|plain| known.0.find(plain).is_some())
            {
                entry.id = plain.into();
            }
            let is_seat = |label: &str| known.1.place(&entry.room, label).is_some();
            if let Some(plain) = listing.plain(row, seat).filter(|plain| !is_seat(&entry.seat) && is_seat(plain)) {
                entry.seat = plain.into();
            }
            match (entry.id.is_empty(), entry.name.is_empty()) {
                (true, false) => {
                    return Err(listing.error(
                        row,
                        id,
                        format!("{:?} has no id: add it, or remove the row", entry.name),
                    ));
                }
                // A seat that was cleared by hand.
                (true, true) => {}
                (false, _) => {
                    self.rows.push(row);
                    self.entries.push(entry);
                }
            }
        }
        Ok(others.into_iter().map(|column| unguard(&listing.columns[column]).to_owned()).collect())
    }

    /// `find` gives a row's group and its label there, and `labels` a group's labels.
    fn recover<'e>(
        &mut self,
        column: &Column,
        find: impl Fn(&Entry) -> Option<(usize, Option<usize>)>,
        labels: impl Fn(usize) -> Vec<&'e str>,
    ) -> Result<(), Error> {
        let cells = self.entries.iter_mut().enumerate().filter_map(|(row, entry)| {
            let (group, found) = find(entry)?;
            Some(Cell { row, text: (column.field)(entry), group, found }).filter(|cell| !cell.text.is_empty())
        });
        let recovered = recovery::recover(&cells.collect::<Vec<_>>(), column.sequence, |group| {
            Labels::new(labels(group).into_iter())
        });
        let (name, place) = (column.name, self.listing.require(column.name)?);
        let found = |row: usize| quoted(self.listing.get(self.rows[row], place));
        let choices = |doubt: &Uncertain| {
            let all = labels(doubt.group);
            list(doubt.labels.iter().map(|&label| quoted(all[label])), 4).replace(" and ", " or ")
        };
        let cure = format!("restore the file, and edit it in a text editor or import its {name} column as text");
        let recovered = recovered.map_err(|doubt| {
            let what = if doubt.labels.is_empty() {
                "a spreadsheet has made a date of it".to_owned()
            } else {
                format!("a spreadsheet makes that of {}, so it cannot be told which", choices(&doubt))
            };
            self.listing.error(
                self.rows[doubt.row],
                place,
                format!("found the {name} {}: {what}; {cure}", found(doubt.row)),
            )
        })?;
        if let Some(doubt) = recovered.doubt.filter(|_| !self.is_as_written) {
            let message = format!(
                "is the {name} {} right? A spreadsheet makes that of {}; if one saved this file, {cure}",
                found(doubt.row),
                choices(&doubt)
            );
            let statement = format!("the {name} {} of {} is right", found(doubt.row), self.entries[doubt.row].id);
            let answer = Answer::stating("It is right", statement);
            self.remarks.ask([self.listing.error(self.rows[doubt.row], place, message).asking([answer])]);
        }
        if let Some(&(row, group, label)) = recovered.restored.first() {
            let (changed, example) =
                (count(recovered.restored.len(), name), format!("{} as {}", found(row), quoted(labels(group)[label])));
            let message = format!("a spreadsheet has changed {changed}; each is read as it was, such as {example}");
            self.remarks.notes.push(self.listing.table.origin.remark(message));
        }
        let mut known = rustc_hash::FxHashMap::default();
        for (row, group, label) in recovered.restored {
            *(column.field)(&mut self.entries[row]) = known.entry(group).or_insert_with(|| labels(group))[label].into();
        }
        Ok(())
    }
}

/// A row has another person's name, as when only the names of two rows were swapped.
fn about_swapped_names(origin: &Origin, event: &Event, plan: &Plan) -> Option<Error> {
    let names = LazyCell::new(|| event.people.iter().map(|person| person.name.as_str()).collect::<FxHashSet<_>>());
    let rows = event.people.iter().zip(&plan.entries).filter_map(|(person, entry)| Some((person, entry.as_ref()?)));
    let swapped: Vec<_> = rows
        .filter(|(person, entry)| !entry.name.is_empty() && entry.name != person.name && names.contains(&*entry.name))
        .collect();
    let (person, entry) = swapped.first()?;
    let question = format!(
        "the row of {} has the name {:?}: whose seat is it? Seats go by id, so to swap two people, swap their ids too",
        person.called(),
        entry.name
    );
    let rows = exact_list(swapped.iter().map(|(person, entry)| format!("{} as {}", person.id, entry.name)));
    Some(origin.error(question).asking([Answer::stating("Go by the ids", format!("seats go by id for {rows}"))]))
}

/// The plan's rows in the order of rooms and seats. Those that the event cannot place are kept, at the end.
pub fn to_bytes(plan: &Plan) -> Vec<u8> {
    let mut csv = Csv::for_file();
    let has_papers = plan.entries.iter().flatten().any(|entry| !entry.paper.is_empty());
    csv.row(
        COLUMNS.into_iter().chain(has_papers.then_some(PAPER)).chain(plan.other_columns.iter().map(String::as_str)),
    );
    let known = Event::in_seat_order(&plan.seating).into_iter().filter_map(|person| plan.entries[person].as_ref());
    for entry in known.chain(plan.repeats.iter().map(|(_, entry)| entry)).chain(&plan.strangers) {
        let own = [&*entry.room, &entry.seat, &entry.id, &entry.name].into_iter();
        let others = (0..plan.other_columns.len()).map(|column| entry.others.get(column).map_or("", String::as_str));
        csv.row(own.chain(has_papers.then_some(&*entry.paper)).chain(others));
    }
    csv.into_bytes()
}
