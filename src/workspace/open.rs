//! An event and its plan, as their files had them at one moment.

use std::path::{Path, PathBuf};

use super::stamp::Stamps;
use super::store;
use crate::error::Error;
use crate::event::{Event, Place, Plan};
use crate::formats::event::{Folder, Loaded, Settings};
use crate::formats::plan;

#[derive(Clone)]
pub struct Opened {
    pub folder: Folder,
    pub loaded: Loaded,
    pub plan_path: PathBuf,
    pub plan: Option<Plan>,
    /// Of the settings, the people and the plan.
    pub stamps: Stamps,
    pub room_stamps: Stamps,
}

impl Opened {
    /// The plan is the event's own unless another is named. Without `read_plan`, it counts as not there.
    pub fn new(folder: &Folder, plan_path: Option<&Path>, read_plan: bool) -> Result<Self, Error> {
        let plan_path = plan_path.map_or(folder.plan(), Path::to_owned);
        let stamps = Stamps::of([folder.settings.clone(), plan_path.clone()]);
        Self::with_settings(&folder.read_settings()?, plan_path, read_plan, stamps)
    }

    /// `stamps` are those of the settings and the plan, from before the settings were read.
    pub fn with_settings(
        settings: &Settings,
        plan_path: PathBuf,
        read_plan: bool,
        stamps: Stamps,
    ) -> Result<Self, Error> {
        let (stamps, room_stamps) =
            (stamps.and(Stamps::of(settings.people_files())), Stamps::of(settings.room_files()));
        let mut loaded = settings.load()?;
        let is_there = plan_path == Path::new("-") || plan_path.metadata().is_ok_and(|about| about.len() > 0);
        let read = || plan::read(&plan_path, loaded.charset, &loaded.event, &mut loaded.remarks.warnings);
        let plan = (read_plan && is_there).then(read).transpose()?;
        Ok(Self { folder: settings.folder.clone(), loaded, plan_path, plan, stamps, room_stamps })
    }

    pub fn event(&self) -> &Event {
        &self.loaded.event
    }

    /// Empty if there is no plan.
    pub fn seating(&self) -> &[Option<Place>] {
        self.plan.as_ref().map_or(&[], |plan| &plan.seating)
    }

    pub fn place_of(&self, person: usize) -> Option<Place> {
        *self.seating().get(person)?
    }

    pub fn is_current(&self) -> bool {
        self.stamps.are_current() && self.room_stamps.are_current()
    }

    pub fn save_plan(&mut self, plan: Plan) -> Result<(), Error> {
        store::replace(&self.plan_path, &plan::to_bytes(&plan))?;
        self.stamps.renew(&self.plan_path);
        self.plan = Some(plan);
        Ok(())
    }
}
