//! `plan.csv`, and plans from elsewhere that have the columns `id`, `room` and `seat`.

use std::path::Path;

use super::Fault;
use super::delimited::{Csv, unguard};
use super::listing::Listing;
use super::table::{Purpose, Table};
use super::text::Charset;
use crate::event::{Entry, Event, Reading};

const COLUMNS: [&str; 4] = ["room", "seat", "id", "name"];

pub fn read(path: &Path, charset: Charset) -> Result<Vec<Entry>, Fault> {
    let table = Table::read(path, None, charset, Purpose::People)?;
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
                    row.fault(listing.place(id) - 1, format!("{:?} has no id: add it, or remove the row", entry.name))
                );
            }
            // A seat that was cleared by hand.
            (true, true) => {}
        }
    }
    Ok(entries)
}

/// The plan's rows in the order of rooms and seats. Those that the event cannot place are kept, at the end.
pub fn to_bytes(plan: &Reading) -> Vec<u8> {
    let mut csv = Csv::for_file();
    csv.row(COLUMNS);
    let known = Event::in_seat_order(&plan.seating).into_iter().filter_map(|person| plan.entries[person].as_ref());
    for entry in known.chain(plan.repeats.iter().map(|(_, entry)| entry)).chain(&plan.strangers) {
        csv.row([&*entry.room, &entry.seat, &entry.id, &entry.name]);
    }
    csv.into_bytes()
}
