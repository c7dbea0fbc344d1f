//! `plan.csv`, and plans from elsewhere that have the columns `id`, `room` and `seat`.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::encoding::Charset;
use super::source::Source;
use super::table::{self, Csv, Listing, Purpose, unguard};
use crate::error::Error;
use crate::event::{Entry, Event, Plan};

const COLUMNS: [&str; 4] = ["room", "seat", "id", "name"];

/// Of a workbook it reads the first sheet, which in the print pack has everyone.
pub fn read(source: &Source, charset: Charset, event: &Event, warnings: &mut Vec<String>) -> Result<Plan, Error> {
    let table = table::read(source, table::sheet_names(source)?.first().map(String::as_str), charset, Purpose::People)?;
    let listing = Listing::new(&table, |name| COLUMNS.contains(&name))?;
    let (room, seat, id, name) =
        (listing.require("room")?, listing.require("seat")?, listing.require("id")?, listing.find("name"));
    let mut entries = Vec::new();
    for row in listing.rows() {
        let get = |column: usize| unguard(listing.get(row, column)).to_owned();
        let entry = Entry { room: get(room), seat: get(seat), id: get(id), name: name.map(get).unwrap_or_default() };
        match (entry.id.is_empty(), entry.name.is_empty()) {
            (false, _) => entries.push(entry),
            (true, false) => {
                return Err(
                    row.error(listing.place(id) - 1, format!("{:?} has no id: add it, or remove the row", entry.name))
                );
            }
            // A seat that was cleared by hand.
            (true, true) => {}
        }
    }
    let plan = Plan::new(event, entries);
    let is_rounded = |id: &str| id.contains("E+") && id.replace(',', ".").parse::<f64>().is_ok();
    if let Some(entry) = plan.strangers.iter().find(|entry| is_rounded(&entry.id)) {
        let advice = "a spreadsheet has rounded the long ids; restore the file, and import its id column as text";
        return Err(table.origin.error(format!("found the id {:?}: {advice}", entry.id)));
    }
    warnings.extend(swapped_name(event, &plan).map(|doubt| format!("{}: {doubt}", table.origin)));
    if listing.columns.len() > COLUMNS.len() && source.path.ends_with("plan.csv") {
        warnings.push(format!(
            "{}: a repair keeps only room, seat, id and name; put other columns in a joined file",
            table.origin
        ));
    }
    Ok(plan)
}

/// A warning if a row has another person's name, as when only the names of two rows were swapped.
fn swapped_name(event: &Event, plan: &Plan) -> Option<String> {
    let names = LazyCell::new(|| event.people.iter().map(|person| person.name.as_str()).collect::<FxHashSet<_>>());
    let mut rows = event.people.iter().zip(&plan.entries).filter_map(|(person, entry)| Some((person, entry.as_ref()?)));
    let (person, entry) = rows
        .find(|(person, entry)| !entry.name.is_empty() && entry.name != person.name && names.contains(&*entry.name))?;
    Some(format!(
        "the row of {} has the name {:?}; seats go by id, so to swap two people, swap their ids too",
        person.called(),
        entry.name
    ))
}

/// The plan's rows in the order of rooms and seats. Those that the event cannot place are kept, at the end.
pub fn to_bytes(plan: &Plan) -> Vec<u8> {
    let mut csv = Csv::for_file();
    csv.row(COLUMNS);
    let known = Event::in_seat_order(&plan.seating).into_iter().filter_map(|person| plan.entries[person].as_ref());
    for entry in known.chain(plan.repeats.iter().map(|(_, entry)| entry)).chain(&plan.strangers) {
        csv.row([&*entry.room, &entry.seat, &entry.id, &entry.name]);
    }
    csv.into_bytes()
}
