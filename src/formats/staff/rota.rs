//! `rota.csv`, as hallplan writes it and as people edit it.

use std::collections::BTreeMap;

use super::resolver::Resolver;
use crate::error::Error;
use crate::formats::settings::Settings;
use crate::formats::source::Source;
use crate::formats::table::{self, Csv, Listing, Purpose, Row, TableOptions, unguard};
use crate::rota::{Demand, Duty, Line, Rota};

const HEADER: [&str; 4] = ["sitting", "room", "id", "name"];

#[derive(Clone, Default)]
pub struct RotaFile {
    pub rota: Rota,
    /// Those that the organiser has added, and their cells for each duty.
    columns: Vec<String>,
    cells: BTreeMap<Duty, Vec<String>>,
}

impl RotaFile {
    pub fn read(source: &Source, settings: &Settings, resolver: &Resolver) -> Result<Self, Error> {
        let table = table::read(source, &settings.or_default(TableOptions::default()), Purpose::People)?;
        let listing = Listing::new(&table, &HEADER)?;
        let own = HEADER.map(|name| listing.find(name));
        let required =
            [settings.spec.has_sittings().then_some("sitting"), Some("room"), own[2].is_none().then_some("name")];
        required.into_iter().flatten().try_for_each(|name| listing.require(name).map(drop))?;
        let cell = |row: Row, column: usize| unguard(listing.get(row, column)).to_owned();
        let line = |row: Row| {
            let [sitting, room, id, name] =
                own.map(|column| column.map(|column| cell(row, column)).unwrap_or_default());
            Line { sitting, room, id, name }
        };
        let lines = listing.rows().map(|row| (row.line(), line(row)));
        let rota = resolver.rota(lines, |line, cause| table.origin.error_on(line, cause))?;
        let added: Vec<usize> = (0..listing.columns.len()).filter(|&column| !own.contains(&Some(column))).collect();
        let cells = |row: Row| {
            Some((resolver.duty(&mut line(row)).ok()??, added.iter().map(|&column| cell(row, column)).collect()))
        };
        Ok(Self {
            rota,
            columns: added.iter().map(|&column| listing.columns[column].clone()).collect(),
            cells: listing.rows().filter(|_| !added.is_empty()).filter_map(cells).collect(),
        })
    }

    /// Another rota, with this file's added cells for the duties that stay.
    pub fn bytes_with(&self, demand: &Demand, rota: &Rota) -> Vec<u8> {
        let (mut csv, empty) = (Csv::for_file(), vec![String::new(); self.columns.len()]);
        csv.row(HEADER.into_iter().chain(self.columns.iter().map(String::as_str)));
        let duties = rota.duties.iter().map(|duty| (demand.line(*duty), self.cells.get(duty).unwrap_or(&empty)));
        for (Line { sitting, room, id, name }, cells) in
            duties.chain(rota.strays.iter().map(|line| (line.clone(), &empty)))
        {
            csv.row([&sitting, &room, &id, &name].into_iter().chain(cells).map(String::as_str));
        }
        csv.into_bytes()
    }
}
