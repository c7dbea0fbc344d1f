//! Puts an event together from the files that its settings name.

use rustc_hash::FxHashMap;

use super::remarks::Remarks;
use super::roles::Roles;
use super::settings::Settings;
use super::value::Text;
use super::{people, roster, venues};
use crate::error::Error;
use crate::event::{Event, Grouping, Person, Rule};
use crate::formats::source::Files;
use crate::text::{key, quoted};

pub struct Loaded {
    pub event: Event,
    pub roles: Roles,
    /// The people from this index on come from `late.csv`.
    pub first_late: usize,
    pub remarks: Remarks,
}

impl Settings {
    /// The number of people and what there is to say of them, for an event that may have no rooms yet.
    pub fn count_people(&self, files: &dyn Files) -> Result<(usize, Remarks), Error> {
        if !self.spec.rooms.is_empty() {
            return self.load(files).map(|loaded| (loaded.event.people.len(), loaded.remarks));
        }
        let mut remarks = Remarks::default();
        Ok((roster::read(self, files, &mut remarks)?.rows.len(), remarks))
    }

    pub fn load(&self, files: &dyn Files) -> Result<Loaded, Error> {
        let (mut remarks, mut of_rooms) = (Remarks::default(), Remarks::default());
        let (rooms, roster) =
            rayon::join(|| venues::read_all(self, files, &mut of_rooms), || roster::read(self, files, &mut remarks));
        let (roster, rooms) = (roster?, rooms?);
        let (columns, roles) = (roster.columns.clone(), roster.roles.clone());
        let first_late = roster.rows.partition_point(|row| row.lines[0].0 == 0);
        let people = people::from_roster(roster, &rooms)?;
        let (title, fill) = (Text::of(self.spec.title.as_ref()).unwrap_or("Seating plan"), self.spec.rules.fill.0);
        let (title, public) = (title.to_owned(), self.spec.print.public.0);
        let event = Event { rules: self.rules(&columns, &people)?, title, columns, people, rooms, fill, public };
        for grouping in event.groupings() {
            remarks.warnings.extend(lookalikes(grouping, &event.columns[grouping.column]));
        }
        let known = std::cell::LazyCell::new(|| event.seat_tags());
        let unused = event.reserved_tags().filter(|tag| !known.contains(tag));
        remarks.warnings.extend(unused.map(|tag| format!("`{tag}` is reserved, but no seat has that tag")));
        remarks.add(of_rooms);
        drop(known);
        Ok(Loaded { event, roles, first_late, remarks })
    }

    fn rules(&self, columns: &[String], people: &[Person]) -> Result<Vec<Rule>, Error> {
        let mut rules = Vec::new();
        for (room, spec) in self.spec.rooms.iter().enumerate() {
            let spacing = spec.spacing.unwrap_or(self.spec.rules.spacing).0;
            rules.extend(spacing.map(|within| Rule::Spacing { room, within }));
            rules.extend(spec.max.map(|most| Rule::Limit { room, most }));
        }
        rules.extend(self.spec.rules.rules(|name| {
            let column = self.column(columns, name)?;
            Ok(Grouping::new(column, people.iter().map(|person| &person.fields[column])))
        })?);
        Ok(rules)
    }
}

/// Warnings about values that count as different, though they differ only in punctuation.
fn lookalikes(grouping: &Grouping, column: &str) -> Vec<String> {
    let mut seen = FxHashMap::default();
    let lookalike = |value| {
        let bare: String = key(value).chars().filter(|mark| mark.is_alphanumeric()).collect();
        let first: &str = seen.insert(bare, value)?;
        Some(format!(
            "in {column}, {} and {} differ only in punctuation, and count as different groups",
            quoted(first),
            quoted(value)
        ))
    };
    grouping
        .values
        .iter()
        .map(String::as_str)
        .filter(|value| !value.is_empty())
        .filter_map(lookalike)
        .take(20)
        .collect()
}
