//! Puts an event together from the files that its settings name.

use std::sync::{Arc, OnceLock};

use super::period::{Loaded, Period, Sitting};
use super::{doubts, earlier, pairs, reaches, venues};
use crate::error::{Code, Error};
use crate::event::{Event, Rule};
use crate::formats::remarks::Remarks;
use crate::formats::roster::doubts::of_roster;
use crate::formats::roster::gather;
use crate::formats::roster::people::{self, People};
use crate::formats::settings::Settings;
use crate::formats::settings::value::Text;
use crate::formats::source::Files;
use crate::message::Message;
use crate::text::called;

impl Settings {
    /// The first few names and ids as they are read, even if other rows have problems.
    pub fn first_people(&self, files: &dyn Files) -> Vec<String> {
        let roster = gather::gather(self, files, &mut Remarks::default()).map(|(roster, _)| roster).unwrap_or_default();
        roster.people().take(3).map(|(id, name)| called(name, id)).collect()
    }

    /// Every row of the roster, with the sitting of each.
    pub fn read(&self, files: &dyn Files) -> Result<Period, Error> {
        let (mut remarks, mut of_rooms) = (Remarks::default(), Remarks::default());
        let (rooms, roster) =
            rayon::join(|| venues::read_all(self, files, &mut of_rooms), || gather::read(self, files, &mut remarks));
        let (roster, rooms) = (roster?, rooms?);
        remarks.warnings.extend(of_roster(&roster));
        let (columns, meanings) = (roster.columns.clone(), roster.roles.clone());
        let first_late = roster.rows.partition_point(|row| !row.is_late);
        let sittings = Sitting::all(&roster.sittings, &roster.rows.iter().map(|row| row.sitting).collect::<Vec<_>>());
        let People { list: people, plain_ids, unknown_needs, errors } = people::from_roster(roster, self, &rooms);
        Error::gather(errors)?;
        let mut event = Event {
            title: Text::of(self.spec.title.as_ref()).unwrap_or("Seating plan").to_owned(),
            rules: self.rules(&columns, &people, &rooms)?,
            fill: self.spec.rules.fill.0,
            public: self.spec.print.public.0,
            papers: self.spec.rules.papers.clone(),
            printing: self.printing(&columns, &people, &meanings, &mut remarks.warnings)?,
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
        remarks.warnings.extend(Period::doubts(self, &event, &sittings));
        let whole = Loaded { event, roles: meanings, first_late, remarks, unknown_needs, ids: OnceLock::new() };
        Ok(Period { whole: Arc::new(whole), sittings })
    }

    pub(super) fn rules_in_files(
        &self,
        event: &Event,
        files: &dyn Files,
        warnings: &mut Vec<Message>,
    ) -> Result<Vec<Rule>, Error> {
        let mut rules = Vec::new();
        if let Some(table) = self.pairs_table(files)? {
            rules.push(Rule::Named(pairs::read(&table, event, warnings)?.into()));
        }
        if !self.spec.rules.unlike.is_empty() {
            rules.push(Rule::Unlike(earlier::read(self, files, event, warnings)?.into()));
        }
        Ok(rules)
    }
}
