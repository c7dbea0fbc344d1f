//! An event and its plan, as their files had them at one moment.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::folder::Folder;
use super::reading::Reading;
use super::stamp::Stamps;
use super::store;
use crate::error::{Code, Error};
use crate::event::{Event, Lookup, Place, Plan};
use crate::formats::event::{Loaded, Remarks};
use crate::formats::plan;
use crate::formats::source::Files;
use crate::text::{list, quoted};

/// It is cheap to clone, and never changes.
#[derive(Clone)]
pub struct Snapshot {
    /// Differs from every other snapshot's, those of earlier runs too.
    pub version: u64,
    pub(super) reading: Reading,
    pub(super) loaded: Arc<Loaded>,
    plan: Option<Arc<Plan>>,
    /// Of the plan's file.
    pub warnings: Arc<[String]>,
    /// Built for the first check-in, so that each later one costs the same however large the event is.
    ids: Arc<OnceLock<Lookup<'static>>>,
    /// The ids that the check-in log may have for somebody, each with the id that they have now.
    pub(super) id_aliases: Arc<FxHashMap<String, String>>,
    /// Of the settings, the people and the plan.
    pub(super) stamps: Stamps,
}

/// A random number that JavaScript holds exactly.
pub fn serial() -> u64 {
    fastrand::u64(1..1 << 53)
}

impl Snapshot {
    /// Without `with_plan`, the plan counts as not there.
    pub(super) fn read(folder: &Folder, with_plan: bool) -> Result<Self, Error> {
        Self::of(Reading::of(folder)?, folder, with_plan)
    }

    /// The same event read from other files, such as with one more latecomer. It is as fresh as this one.
    pub(super) fn read_again(&self, files: &dyn Files, folder: &Folder) -> Result<Self, Error> {
        let reading = Reading { period: self.reading.settings.read(files)?.into(), ..self.reading.clone() };
        Ok(Self { stamps: self.stamps.clone(), ..Self::of(reading, folder, true)? })
    }

    /// The folder's sitting, with its plan.
    pub(super) fn of(reading: Reading, folder: &Folder, with_plan: bool) -> Result<Self, Error> {
        let own = Stamps::of([folder.plan.clone()]).and(reading.late_stamps.only(&folder.late_path()));
        let stamps = own.and(Stamps::clone(&reading.stamps));
        let (loaded, mut warnings) = (reading.period.load(&reading.settings, folder.sitting())?, Vec::new());
        let is_there = folder.plan.as_os_str() == "-" || folder.plan.metadata().is_ok_and(|about| about.len() > 0);
        let read =
            || plan::read(&store::read(&folder.plan)?, reading.settings.spec.encoding, &loaded.event, &mut warnings);
        let plan = (with_plan && is_there).then(read).transpose()?.map(Arc::new);
        let (event, mut id_aliases) = (&loaded.event, FxHashMap::default());
        if !event.id_aliases.is_empty() {
            id_aliases.extend(
                event.ids().aliases().map(|(alias, person)| (alias.to_owned(), event.people[person].id.clone())),
            );
        }
        Ok(Self {
            version: serial(),
            id_aliases: Arc::new(id_aliases),
            reading,
            loaded,
            warnings: warnings.into(),
            plan,
            ids: Arc::default(),
            stamps,
        })
    }

    /// Replaces the plan's file, and returns the snapshot that has the new plan.
    pub(super) fn save_plan(&self, folder: &Folder, plan: Arc<Plan>) -> Result<Self, Error> {
        folder.make_state()?;
        store::replace(&folder.plan, &plan::to_bytes(&plan))?;
        let mut saved = Self { version: serial(), plan: Some(plan), ..self.clone() };
        saved.stamps.renew(&folder.plan);
        Ok(saved)
    }

    pub(super) fn is_current(&self) -> bool {
        self.stamps.are_current() && self.reading.room_stamps.are_current()
    }

    pub fn event(&self) -> &Event {
        &self.loaded.event
    }

    pub fn remarks(&self) -> &Remarks {
        &self.reading.remarks
    }

    /// While there are any, no plan can seat everyone.
    pub fn unknown_needs(&self) -> Option<&Error> {
        self.loaded.unknown_needs.as_ref()
    }

    pub fn plan(&self) -> Result<&Plan, Error> {
        self.plan.as_deref().ok_or_else(|| Code::NoPlan.error("There is no plan yet."))
    }

    pub fn place_of(&self, person: usize) -> Option<Place> {
        self.plan.as_ref()?.seating[person]
    }

    pub(super) fn paper_of(&self, person: usize) -> Option<&str> {
        Some(&self.event().papers[self.event().find_paper(self.plan.as_ref()?.paper(person))?])
    }

    /// The person with an id, as it is typed or scanned.
    pub(super) fn find(&self, id: &str) -> Result<usize, Error> {
        let found = self.ids.get_or_init(|| self.event().ids().into_owned()).find(id.trim());
        found.ok_or_else(|| {
            Code::UnknownId.error(match &self.reading.period.sittings_of(id.trim())[..] {
                [] => format!("Nobody has the id {}.", quoted(id)),
                own => format!("The id {} is not in this sitting, but in {}.", quoted(id), list(own, 8)),
            })
        })
    }
}
