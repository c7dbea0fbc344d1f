//! Finds the sitting, the room and the person that a line of a rota names.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::sittings::{Doubt, SittingFinder};
use crate::error::Error;
use crate::event::Lookup;
use crate::formats::roster::sitting_folder;
use crate::formats::settings::Settings;
use crate::formats::source::Files;
use crate::formats::table::id_flaw;
use crate::formats::week::Week;
use crate::rota::{Demand, Duty, Line, Rota};
use crate::text::names::{could_be_one_person, words};
use crate::text::{gist, list, quoted, suggestion};

pub struct Resolver<'a> {
    demand: &'a Demand,
    sittings: SittingFinder<'a>,
    files: &'a dyn Files,
    rooms: Lookup,
    ids: Lookup,
    names: FxHashMap<Vec<String>, Vec<usize>>,
}

fn advice(unknown: &str, known: &[String]) -> String {
    format!("Correct it, or delete the line; {}", suggestion(unknown, known.iter().map(String::as_str)))
}

impl<'a> Resolver<'a> {
    pub fn new(demand: &'a Demand, week: &'a Week, settings: &Settings, files: &'a dyn Files) -> Self {
        let mut names: FxHashMap<_, Vec<usize>> = FxHashMap::default();
        demand
            .staff
            .iter()
            .enumerate()
            .for_each(|(person, own)| names.entry(words(&own.name)).or_default().push(person));
        Self {
            demand,
            sittings: SittingFinder::new(week, settings),
            files,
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
    pub(super) fn duty(&self, line: &mut Line) -> Result<Option<Duty>, String> {
        let (sitting, room, person) = (self.sitting(&line.sitting)?, self.room(line)?, self.person(line)?);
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

    /// `None` for one that had a plan, and is no more. One that has been renamed has kept its folder.
    fn sitting(&self, name: &str) -> Result<Option<usize>, String> {
        let folder = || sitting_folder(self.files, &BTreeMap::new(), name);
        match self.sittings.named(name) {
            _ if self.sittings.sittings.is_empty() => Ok(Some(0)),
            Ok(sitting) => Ok(Some(sitting)),
            Err(Doubt::NoSitting) if !name.is_empty() && self.files.has_folder(&folder()) => {
                Ok(self.sittings.all(|sitting| sitting.name.folder == folder()).pop())
            }
            Err(_) => Err(format!("which sitting is {}? {}", quoted(name), advice(name, &self.demand.sittings))),
        }
    }

    /// `None` for one that the event no longer has. A spreadsheet may have made 3.1 of "3.10".
    fn room(&self, Line { room, id, .. }: &Line) -> Result<Option<usize>, String> {
        let rooms = &self.demand.rooms;
        let alike = || {
            let mut alike = (0..rooms.len()).filter(|&own| gist(&rooms[own]) == gist(room));
            alike.next().filter(|_| alike.next().is_none())
        };
        match self.rooms.find(room).or_else(alike) {
            None if id.is_empty() || room.is_empty() => {
                Err(format!("which room is {}? {}", quoted(room), advice(room, rooms)))
            }
            found => Ok(found),
        }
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
            // With another id it may be a namesake, unless the list has gained its ids or lost them.
            (None, &[person]) if id.is_empty() || id == name || staff[person].id == staff[person].name => {
                Ok(Some(person))
            }
            (None, [_, ..]) => {
                let who = list(named.iter().map(|&own| staff[own].called()), 4);
                Err(format!(
                    "who has this duty? Of that name, the staff list has {who}. Write the right id, or delete the line"
                ))
            }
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
