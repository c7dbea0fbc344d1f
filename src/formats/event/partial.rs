//! Who and what an event has, as far as its files can be read: one problem does not hide the rest.

use rustc_hash::FxHashSet;

use super::venues;
use crate::error::{Code, Diagnostic, Error};
use crate::event::{Invigilator, Person, Venue};
use crate::formats::remarks::Remarks;
use crate::formats::roster::{gather, people};
use crate::formats::settings::{Settings, Texts};
use crate::formats::source::Files;
use crate::formats::week::Week;
use crate::text::{has_alike, key};

#[derive(Default)]
pub struct PartialReading {
    /// The roster's.
    pub files: Vec<String>,
    pub columns: Vec<String>,
    /// With sittings, an id may stand several times.
    pub people: Vec<Person>,
    pub week: Week,
    pub rooms: Vec<Venue>,
    /// That there is no roster or no room yet is not one.
    pub problems: Vec<Diagnostic>,
    pub unknown_needs: Vec<Diagnostic>,
    pub remarks: Remarks,
    /// The columns that are on the desk cards.
    pub shown: Vec<usize>,
    pub staff: Vec<Invigilator>,
}

impl Settings {
    pub fn read_partly(&self, files: &dyn Files) -> PartialReading {
        let reading = self.people_and_rooms(files);
        let is_under = |names: &Texts, column: usize| has_alike(&names.0, &reading.columns[column]);
        let is_shown =
            |&column: &usize| is_under(&self.spec.print.show, column) && !is_under(&self.spec.print.hide, column);
        let files = self.spec.roster.as_ref().map(|roster| roster.files.clone()).unwrap_or_default();
        PartialReading { files, shown: (0..reading.columns.len()).filter(is_shown).collect(), ..reading }
    }

    fn people_and_rooms(&self, files: &dyn Files) -> PartialReading {
        let error = match self.read(files) {
            Ok(period) => {
                let whole = &period.whole;
                return PartialReading {
                    columns: whole.event.columns.clone(),
                    people: whole.event.people.clone(),
                    week: period.week.clone(),
                    rooms: whole.event.rooms.clone(),
                    unknown_needs: whole.unknown_needs.iter().flat_map(|error| error.diagnostics.clone()).collect(),
                    remarks: whole.remarks.clone(),
                    staff: period.staff.to_vec(),
                    ..PartialReading::default()
                };
            }
            Err(error) => error,
        };
        let mut reading = PartialReading::default();
        reading.add_rooms(self, files);
        if self.spec.roster.is_some()
            && let Err(error) = reading.add_people(self, files)
        {
            reading.problems.extend(error.diagnostics);
        }
        self.drop_answered(&mut reading.remarks);
        if reading.problems.is_empty() && error.code != Code::Incomplete {
            reading.problems = error.diagnostics;
        }
        reading
    }
}

impl PartialReading {
    fn add_rooms(&mut self, settings: &Settings, files: &dyn Files) {
        let mut names = FxHashSet::default();
        let readings = venues::read_each(settings, files).unwrap_or_else(|error| vec![Err(error)]);
        for (spec, reading) in settings.spec.rooms.iter().zip(readings) {
            match reading {
                Ok((venue, remarks)) if names.insert(key(&venue.name)) => {
                    self.rooms.push(venue);
                    self.remarks.questions.extend(remarks.questions);
                }
                Ok((venue, _)) => self.problems.extend(venues::named_twice(settings, spec, &venue).diagnostics),
                Err(error) => self.problems.extend(error.diagnostics),
            }
        }
    }

    fn add_people(&mut self, settings: &Settings, files: &dyn Files) -> Result<(), Error> {
        let (mut roster, mut errors) = gather::gather(settings, files, &mut self.remarks)?;
        if errors.is_empty() {
            errors.extend(gather::require_people(settings, &roster).err());
        }
        roster.add_doubts(settings.roster()?, &mut self.remarks);
        self.columns.clone_from(&roster.columns);
        self.week = Week::read(&mut roster, settings, &self.rooms, &mut self.remarks)
            .map_err(|error| errors.push(error))
            .unwrap_or_default();
        // A pin can be judged only against all the rooms.
        if self.rooms.is_empty() || self.rooms.len() < settings.spec.rooms.len() {
            (roster.roles.room, roster.roles.seat) = (None, None);
        }
        let people = people::from_roster(roster, settings, &self.rooms);
        self.people = people.list;
        self.unknown_needs = people.unknown_needs.into_iter().flat_map(|error| error.diagnostics).collect();
        errors.extend(people.errors);
        Error::gather(errors)
    }

    pub fn first_people(&self) -> Vec<String> {
        self.everyone().take(3).map(Person::called).collect()
    }

    /// Each person once, however many sittings they have.
    pub fn everyone(&self) -> impl Iterator<Item = &Person> {
        let mut seen = FxHashSet::default();
        self.people.iter().filter(move |person| seen.insert(&person.id))
    }
}
