//! The settings, the people and the rooms, read once for all of an event's sittings.

use std::sync::Arc;

use super::folder::Folder;
use super::leftovers;
use crate::error::Error;
use crate::formats::event::Period;
use crate::formats::remarks::Remarks;
use crate::formats::settings::Settings;
use crate::workspace::storage::Stamps;

#[derive(Clone)]
pub struct Reading {
    pub settings: Arc<Settings>,
    pub period: Arc<Period>,
    pub remarks: Arc<Remarks>,
    /// Whether other event files write to the same plan.
    pub is_shared: bool,
    /// Of the settings and the people.
    pub stamps: Arc<Stamps>,
    /// Of every sitting's `late.csv`.
    pub late_stamps: Arc<Stamps>,
    /// Of the rooms and the history. These are apart, since they can be many.
    pub room_stamps: Arc<Stamps>,
}

impl Reading {
    /// Whether the other sittings' latecomers are still those that were read.
    pub fn knows_other_latecomers(&self, folder: &Folder) -> bool {
        let own = folder.late_path();
        folder.stamps(folder.late_paths()).without(&own) == self.late_stamps.without(&own)
    }

    pub fn require_answers(&self) -> Result<(), Error> {
        self.remarks.require_answers()
    }

    pub fn of(folder: &Folder) -> Result<Self, Error> {
        let (stamps, late_stamps) = (folder.stamps([folder.settings.clone()]), folder.stamps(folder.late_paths()));
        let settings = folder.read_settings()?;
        folder.require_state_of(&settings)?;
        let stamps = stamps.and(folder.stamps(settings.people_files().map(|file| folder.path(file))));
        let room_stamps =
            folder.stamps(settings.room_files().map(|file| folder.path(file)).chain(folder.history_paths()));
        let period = settings.read(folder)?;
        let (mut remarks, sharers) = (period.whole.remarks.clone(), folder.sharers());
        remarks.ask(leftovers::questions(folder, &period, &sharers));
        settings.drop_answered(&mut remarks);
        Ok(Self {
            settings: settings.into(),
            period: period.into(),
            remarks: remarks.into(),
            is_shared: !sharers.is_empty(),
            stamps: stamps.into(),
            late_stamps: late_stamps.into(),
            room_stamps: room_stamps.into(),
        })
    }
}
