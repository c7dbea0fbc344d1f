//! An event and its plan, as their files had them at one moment.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::folder::Folder;
use super::stamp::Stamps;
use super::store;
use crate::error::{Code, Error};
use crate::event::{Event, Lookup, Place, Plan};
use crate::formats::event::{Loaded, Remarks, Settings};
use crate::formats::plan;
use crate::formats::source::Files;
use crate::text::quoted;

/// It is cheap to clone, and never changes.
#[derive(Clone)]
pub struct Snapshot {
    /// Differs from every other snapshot's, those of earlier runs too.
    pub version: u64,
    pub(super) settings: Arc<Settings>,
    pub(super) loaded: Arc<Loaded>,
    plan: Option<Arc<Plan>>,
    /// Built for the first check-in, so that each later one costs the same however large the event is.
    ids: Arc<OnceLock<Lookup<'static>>>,
    /// The ids that the check-in log may have for somebody, each with the id that they have now.
    pub(super) id_aliases: Arc<FxHashMap<String, String>>,
    /// Of the settings, the people and the plan.
    pub(super) stamps: Stamps,
    /// These are apart, since they can be many.
    pub(super) room_stamps: Arc<Stamps>,
}

/// A random number that JavaScript holds exactly.
pub fn serial() -> u64 {
    fastrand::u64(1..1 << 53)
}

impl Snapshot {
    /// Without `with_plan`, the plan counts as not there.
    pub(super) fn read(folder: &Folder, with_plan: bool) -> Result<Self, Error> {
        let stamps = Stamps::of([folder.settings.clone(), folder.plan.clone(), folder.late_path()]);
        let settings = folder.read_settings()?;
        let stamps = stamps.and(Stamps::of(settings.people_files().map(|file| folder.path(file))));
        let room_stamps = Stamps::of(settings.room_files().map(|file| folder.path(file)));
        Self::load(Arc::new(settings), folder, with_plan.then_some(&folder.plan), stamps, Arc::new(room_stamps))
    }

    /// The same event read from other files, such as with one more latecomer. It is as fresh as this one.
    pub(super) fn read_again(&self, files: &dyn Files, plan: &Path) -> Result<Self, Error> {
        Self::load(Arc::clone(&self.settings), files, Some(plan), self.stamps.clone(), Arc::clone(&self.room_stamps))
    }

    fn load(
        settings: Arc<Settings>,
        files: &dyn Files,
        plan: Option<&Path>,
        stamps: Stamps,
        room_stamps: Arc<Stamps>,
    ) -> Result<Self, Error> {
        let mut loaded = settings.load(files)?;
        let is_there = |path: &&Path| *path == "-" || path.metadata().is_ok_and(|about| about.len() > 0);
        let read =
            |path| plan::read(&store::read(path)?, settings.spec.encoding, &loaded.event, &mut loaded.remarks.warnings);
        let plan = plan.filter(is_there).map(read).transpose()?.map(Arc::new);
        let (event, mut id_aliases) = (&loaded.event, FxHashMap::default());
        if !event.id_aliases.is_empty() {
            id_aliases.extend(
                event.ids().aliases().map(|(alias, person)| (alias.to_owned(), event.people[person].id.clone())),
            );
        }
        Ok(Self {
            version: serial(),
            id_aliases: Arc::new(id_aliases),
            settings,
            loaded: Arc::new(loaded),
            plan,
            ids: Arc::default(),
            stamps,
            room_stamps,
        })
    }

    /// Replaces the plan's file, and returns the snapshot that has the new plan.
    pub(super) fn save_plan(&self, path: &Path, plan: Arc<Plan>) -> Result<Self, Error> {
        store::replace(path, &plan::to_bytes(&plan))?;
        let mut saved = Self { version: serial(), plan: Some(plan), ..self.clone() };
        saved.stamps.renew(path);
        Ok(saved)
    }

    pub(super) fn is_current(&self) -> bool {
        self.stamps.are_current() && self.room_stamps.are_current()
    }

    pub fn event(&self) -> &Event {
        &self.loaded.event
    }

    pub fn remarks(&self) -> &Remarks {
        &self.loaded.remarks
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

    /// The person with an id, as it is typed or scanned.
    pub(super) fn find(&self, id: &str) -> Result<usize, Error> {
        let found = self.ids.get_or_init(|| self.event().ids().into_owned()).find(id.trim());
        found.ok_or_else(|| Code::UnknownId.error(format!("Nobody has the id {}.", quoted(id))))
    }
}
