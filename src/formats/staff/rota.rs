//! `rota.csv`, as hallplan writes it and as people edit it.

use rustc_hash::FxHashMap;

use super::sittings::{Doubt, SittingFinder};
use crate::error::Error;
use crate::event::Lookup;
use crate::formats::settings::Settings;
use crate::formats::source::Source;
use crate::formats::table::{self, Csv, Listing, Purpose, TableOptions, id_flaw, unguard};
use crate::formats::week::Week;
use crate::rota::{Demand, Duty, Line, Rota};
use crate::text::names::{could_be_one_person, words};
use crate::text::{list, quoted, suggestion};

const HEADER: [&str; 4] = ["sitting", "room", "id", "name"];

/// Finds what the lines of a rota name.
pub struct Resolver<'a> {
    demand: &'a Demand,
    sittings: SittingFinder<'a>,
    rooms: Lookup,
    ids: Lookup,
    names: FxHashMap<Vec<String>, Vec<usize>>,
}

pub fn to_bytes(demand: &Demand, rota: &Rota) -> Vec<u8> {
    let mut csv = Csv::for_file();
    csv.row(HEADER);
    for Line { sitting, room, id, name } in rota.duties.iter().map(|&duty| demand.line(duty)).chain(rota.strays.clone())
    {
        csv.row([&*sitting, &room, &id, &name]);
    }
    csv.into_bytes()
}

pub fn read(source: &Source, demand: &Demand, week: &Week, settings: &Settings) -> Result<Rota, Error> {
    let table = table::read(source, &settings.or_default(TableOptions::default()), Purpose::People)?;
    let listing = Listing::new(&table, &HEADER)?;
    let sitting = if week.sittings.is_empty() { None } else { Some(listing.require("sitting")?) };
    let name = listing.find("name").map_or_else(|| listing.require("id").map(|_| None), |name| Ok(Some(name)))?;
    let columns = [sitting, Some(listing.require("room")?), listing.find("id"), name];
    let lines = listing.rows().map(|row| {
        let [sitting, room, id, name] =
            columns.map(|column| column.map_or("", |own| unguard(listing.get(row, own))).to_owned());
        (row.line(), Line { sitting, room, id, name })
    });
    Resolver::new(demand, week, settings).rota(lines, |line, cause| table.origin.error_on(line, cause))
}

impl<'a> Resolver<'a> {
    pub fn new(demand: &'a Demand, week: &'a Week, settings: &Settings) -> Self {
        let mut names: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        demand
            .staff
            .iter()
            .enumerate()
            .for_each(|(person, own)| names.entry(words(&own.name)).or_default().push(person));
        Self {
            demand,
            sittings: SittingFinder::new(week, settings),
            rooms: Lookup::new(demand.rooms.iter().map(String::as_str)),
            ids: Lookup::new(demand.staff.iter().map(|own| own.id.as_str())),
            names,
        }
    }

    /// Each line comes after its number. One that names nobody is an open duty.
    pub fn rota(
        &self,
        lines: impl Iterator<Item = (usize, Line)>,
        error: impl Fn(usize, String) -> Error,
    ) -> Result<Rota, Error> {
        let (mut duties, mut strays, mut errors) = (Vec::new(), Vec::new(), Vec::new());
        for (number, mut line) in lines.filter(|(_, line)| !(line.id.is_empty() && line.name.is_empty())) {
            match self.duty(&mut line) {
                Ok(Some(duty)) => duties.push(duty),
                Ok(None) => strays.push(line),
                Err(cause) => errors.push(error(number, cause)),
            }
        }
        Error::gather(errors).map(|()| Rota { strays, ..Rota::of(duties) })
    }

    /// What it finds is put into the line, as the event writes it.
    fn duty(&self, line: &mut Line) -> Result<Option<Duty>, String> {
        let sitting = match self.sittings.named(&line.sitting) {
            _ if self.demand.sittings == [""] => Some(0),
            Err(Doubt::DateOrder) => return Err(format!("which sitting is {}? Write its name", quoted(&line.sitting))),
            found => found.ok(),
        };
        let (room, person) = (self.rooms.find(&line.room), self.person(line)?);
        if let Some(own) = sitting {
            line.sitting.clone_from(&self.demand.sittings[own]);
        }
        if let Some(own) = room {
            line.room.clone_from(&self.demand.rooms[own]);
        }
        if let Some(own) = person {
            line.id.clone_from(&self.demand.staff[own].id);
        }
        let post = sitting.zip(room).and_then(|(sitting, room)| self.demand.find_post(sitting, room));
        Ok(post.zip(person).map(|(post, person)| Duty { post, person }))
    }

    /// `None` for somebody who has left the list.
    fn person(&self, Line { id, name, .. }: &Line) -> Result<Option<usize>, String> {
        let staff = &self.demand.staff;
        let named = self.names.get(&words(name)).filter(|_| !name.is_empty()).map_or(&[][..], Vec::as_slice);
        match (self.ids.find(id), named) {
            (Some(person), _)
                if named.contains(&person) || (named.is_empty() && could_be_one_person(name, &staff[person].name)) =>
            {
                Ok(Some(person))
            }
            (Some(person), _) => Err(format!(
                "who has this duty? The name is {}, but the id is that of {}. Empty whichever is wrong",
                quoted(name),
                staff[person].name
            )),
            // With another id it is a namesake, unless the list has gained its ids or lost them.
            (None, &[person]) if id.is_empty() || id == name || staff[person].id == staff[person].name => {
                Ok(Some(person))
            }
            (None, [_, _, ..]) if id.is_empty() || id == name => Err(format!(
                "who has this duty: {}? Write the id",
                list(named.iter().map(|&own| staff[own].called()), 4).replace(" and ", " or ")
            )),
            (None, _) if let Some(cause) = id_flaw(id) => Err(cause),
            // hallplan always writes an id, so this was typed.
            (None, _) if id.is_empty() => Err(format!(
                "nobody on the staff list is called {}; {}",
                quoted(name),
                suggestion(name, staff.iter().map(|own| own.name.as_str()))
            )),
            (None, _) => Ok(None),
        }
    }
}
