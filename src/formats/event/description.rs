//! All that an organiser has said of an event, in memory, and the event that it comes to.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::period::{Loaded, Period};
use super::{combinations, doubts, earlier, pairs, reaches, venues};
use crate::error::{Code, Error};
use crate::event::{Event, Rule, Venue};
use crate::formats::remarks::Remarks;
use crate::formats::roster::{People, Roles, Roster, gather, people};
use crate::formats::settings::{Change, Settings, StaffSpec, Text};
use crate::formats::source::{Files, Given, Source};
use crate::formats::staff;
use crate::formats::table::Table;
use crate::formats::week::Week;
use crate::text::called;

/// Nothing more has to be read for it, so a change to its settings can be tried.
#[derive(Clone)]
pub struct Description {
    pub settings: Settings,
    roster: Roster,
    rooms: Vec<Venue>,
    pairs: Option<Arc<Table>>,
    staff: Option<Result<Arc<Table>, Error>>,
    /// The plans that `unlike` names, and those of the history.
    earlier: Arc<[Source]>,
    remarks: Remarks,
}

impl Settings {
    /// The first few names and ids as they are read, even if other rows have problems.
    pub fn first_people(&self, files: &dyn Files) -> Vec<String> {
        let roster = gather::gather(self, files, &mut Remarks::default()).map(|(roster, _)| roster).unwrap_or_default();
        let mut seen = FxHashSet::default();
        roster.people().filter(|&(id, _)| seen.insert(id)).take(3).map(|(id, name)| called(name, id)).collect()
    }

    pub fn describe(&self, files: &dyn Files) -> Result<Description, Error> {
        let (mut remarks, mut of_rooms) = (Remarks::default(), Remarks::default());
        let (rooms, roster) =
            rayon::join(|| venues::read_all(self, files, &mut of_rooms), || gather::read(self, files, &mut remarks));
        let (roster, rooms, pairs) = (roster?, rooms?, self.pairs_table(files)?.map(Arc::new));
        let named = self.spec.rules.unlike.iter().map(|file| files.read(file)).collect::<Result<Vec<_>, _>>()?;
        // In order, people sit the same way each time.
        let history = if self.spec.rules.order.is_some() { Vec::new() } else { files.history()? };
        let earlier = named.into_iter().chain(history).collect();
        roster.add_doubts(self.roster()?, &mut remarks);
        remarks.add(of_rooms);
        let staff = self.staff_table(files).map(|table| table.map(Arc::new));
        Ok(Description { settings: self.clone(), roster, rooms, pairs, staff, earlier, remarks })
    }

    pub fn read(&self, files: &dyn Files) -> Result<Period, Error> {
        self.describe(files)?.period()
    }
}

impl Description {
    /// None of the changes may be to how a file is read.
    pub fn with<'a>(&self, mut changes: impl Iterator<Item = &'a Change>) -> Option<Self> {
        let mut new = self.clone();
        changes.try_for_each(|change| change.apply(&mut new.settings.spec))?;
        let (settings, spec) = (&new.settings, &new.settings.spec);
        new.roster.roles = Roles::new(settings, spec.roster.as_ref()?, &new.roster.columns).ok()?;
        new.pairs.take_if(|_| spec.rules.pairs.is_none());
        let room = |index: usize| match self.rooms.get(index) {
            Some(known) => venues::with_settings(settings, index, known.clone()),
            None => venues::read(settings, &Given::default(), index).map(|(venue, _)| venue),
        };
        new.rooms = (0..spec.rooms.len()).map(room).collect::<Result<_, _>>().ok()?;
        Some(new)
    }

    pub fn rows(&self) -> usize {
        self.roster.rows.len()
    }

    /// Every row of the roster, with the sitting of each.
    pub fn period(self) -> Result<Period, Error> {
        let Self { ref settings, mut roster, mut rooms, pairs, staff, earlier, mut remarks } = self;
        venues::find_buildings(&mut rooms);
        roster.settle_spellings(settings, &mut remarks);
        let week = Week::read(&mut roster, settings, &rooms, &mut remarks)?;
        let (columns, meanings) = (roster.columns.clone(), roster.roles.clone());
        let (first_late, names) = (roster.rows.partition_point(|row| !row.is_late), roster.sittings.clone());
        let People { list: people, plain_ids, unknown_needs, errors } = people::from_roster(roster, settings, &rooms);
        Error::gather(errors)?;
        let mut event = Event {
            title: Text::of(settings.spec.title.as_ref()).unwrap_or("Seating plan").to_owned(),
            rules: settings.rules(&columns, &people, &rooms)?,
            fill: settings.spec.rules.fill(&rooms),
            public: settings.spec.print.public.0,
            papers: settings.spec.rules.papers.clone(),
            printing: settings.printing(&columns, &people, &meanings, &mut remarks.warnings)?,
            columns,
            people,
            id_aliases: plain_ids,
            slot: None,
            staffing: settings.spec.staff.as_ref().map(StaffSpec::staffing),
            rooms,
        };
        if let Some(table) = pairs {
            let left_out = &settings.roster()?.ignore.0;
            event.rules.push(Rule::Named(pairs::read(&table, &event, left_out, &mut remarks)?.into()));
        }
        if !earlier.is_empty() {
            event.rules.push(Rule::Unlike(earlier::read(settings, &earlier, &event, &mut remarks)?.into()));
        }
        remarks.add(doubts::of_event(&event, &meanings));
        remarks.warnings.extend(reaches::check(&event, settings)?);
        remarks.notes.extend(combinations::check(&event, settings)?);
        let unknown_needs = Error::gather(unknown_needs).err().map(|error| error.with_code(Code::UnknownNeed));
        remarks.add(doubts::of_sittings(settings, &event, &names));
        let staff = staff.map(|table| {
            staff::read(table.as_deref().map_err(Error::clone), (&week, &event.people), settings, &mut remarks)
        });
        settings.drop_answered(&mut remarks);
        let whole = Loaded { event, roles: meanings, first_late, remarks, unknown_needs, ids: OnceLock::new() };
        Ok(Period { whole: Arc::new(whole), week, staff: staff.unwrap_or_default().into() })
    }
}
