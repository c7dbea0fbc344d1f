//! Puts an event together from the files that its settings name.

use rustc_hash::FxHashMap;

use super::needs::NeedReader;
use super::people::{self, People};
use super::remarks::Remarks;
use super::roles::Roles;
use super::settings::Settings;
use super::value::Text;
use super::{doubts, earlier, pairs, reaches, roster, venues};
use crate::error::{Code, Error};
use crate::event::{Event, Grouping, Only, Person, Placeholders, Rule, Venue};
use crate::formats::source::Files;
use crate::formats::table::{self, Purpose, TableOptions};
use crate::text::called;

pub struct Loaded {
    pub event: Event,
    pub roles: Roles,
    /// The people from this index on come from `late.csv`.
    pub first_late: usize,
    pub remarks: Remarks,
    /// Such an event opens, for the sake of a plan that it has, but no full plan can be made.
    pub unknown_needs: Option<Error>,
}

impl Settings {
    /// The number of people and what there is to say of them, for an event that may have no rooms yet.
    pub fn count_people(&self, files: &dyn Files) -> Result<(usize, Remarks), Error> {
        if !self.spec.rooms.is_empty() {
            let loaded = self.load(files)?;
            return loaded.unknown_needs.map_or(Ok((loaded.event.people.len(), loaded.remarks)), Err);
        }
        let mut remarks = Remarks::default();
        let roster = roster::read(self, files, &mut remarks)?;
        remarks.warnings.extend(doubts::of_roster(&roster));
        Ok((roster.rows.len(), remarks))
    }

    /// The first few names and ids as they are read, even if other rows have problems.
    pub fn first_people(&self, files: &dyn Files) -> Vec<String> {
        let roster = roster::gather(self, files, &mut Remarks::default()).map(|(roster, _)| roster).unwrap_or_default();
        roster.people().take(3).map(|(id, name)| called(name, id)).collect()
    }

    pub fn load(&self, files: &dyn Files) -> Result<Loaded, Error> {
        let (mut remarks, mut of_rooms) = (Remarks::default(), Remarks::default());
        let (rooms, roster) =
            rayon::join(|| venues::read_all(self, files, &mut of_rooms), || roster::read(self, files, &mut remarks));
        let (roster, rooms) = (roster?, rooms?);
        remarks.warnings.extend(doubts::of_roster(&roster));
        let (columns, meanings) = (roster.columns.clone(), roster.roles.clone());
        let first_late = roster.rows.partition_point(|row| !row.is_late);
        let People { list: people, plain_ids, unknown_needs } = people::from_roster(roster, self, &rooms)?;
        let mut event = Event {
            title: Text::of(self.spec.title.as_ref()).unwrap_or("Seating plan").to_owned(),
            rules: self.rules(&columns, &people, &rooms)?,
            fill: self.spec.rules.fill.0,
            public: self.spec.print.public.0,
            columns,
            people,
            id_aliases: plain_ids,
            rooms,
        };
        event.rules.extend(self.rules_in_files(&event, files, &mut remarks.warnings)?);
        remarks.warnings.extend(doubts::of_event(&event, &meanings));
        remarks.add(of_rooms);
        remarks.warnings.extend(reaches::check(&event, self)?);
        let unknown_needs = Error::gather(unknown_needs).err().map(|error| error.with_code(Code::UnknownNeed));
        Ok(Loaded { event, roles: meanings, first_late, remarks, unknown_needs })
    }

    fn rules(&self, columns: &[String], people: &[Person], rooms: &[Venue]) -> Result<Vec<Rule>, Error> {
        let (mut rules, mut groupings) = (Vec::new(), FxHashMap::default());
        for (room, spec) in self.spec.rooms.iter().enumerate() {
            let spacing = spec.spacing.unwrap_or(self.spec.rules.spacing).0;
            rules.extend(spacing.map(|within| Rule::Spacing { room, within }));
            rules.extend(spec.max.map(|most| Rule::Limit { room, most }));
            for (name, values) in &spec.only {
                let column = self.column(columns, name)?;
                if values.0.is_empty() {
                    return Err(self
                        .room_error(room, format!("`only` has no value for {name}: to close the room, use max = 0")));
                }
                let cells = people.iter().map(|person| &person.fields[column]);
                let groups =
                    groupings.entry(column).or_insert_with(|| Grouping::new(column, cells, Placeholders::Alone));
                rules.push(Rule::Only(Only::new(room, groups.clone(), values.0.clone())));
            }
        }
        rules.extend(self.spec.rules.rules(people, |name| self.column(columns, name))?);
        let sockets = self.spec.rules.sockets.map(|sockets| sockets.0);
        let mut outlets = rooms.iter().flat_map(|venue| &venue.room.described_outlets);
        rules.extend(
            (sockets.is_some() || outlets.any(|outlet| outlet.sockets.is_some())).then_some(Rule::Sockets(sockets)),
        );
        let needs = NeedReader::new(self, rooms);
        rules.extend(self.spec.rules.spare(|key| needs.tag_of(key)));
        Ok(rules)
    }

    fn rules_in_files(&self, event: &Event, files: &dyn Files, warnings: &mut Vec<String>) -> Result<Vec<Rule>, Error> {
        let mut rules = Vec::new();
        if let Some(file) = &self.spec.rules.pairs {
            let table = table::read(&files.read(file)?, &self.or_default(TableOptions::default()), Purpose::People)?;
            rules.push(Rule::Named(pairs::read(&table, event, warnings)?.into()));
        }
        if !self.spec.rules.unlike.is_empty() {
            rules.push(Rule::Unlike(earlier::read(self, files, event, warnings)?.into()));
        }
        Ok(rules)
    }
}
