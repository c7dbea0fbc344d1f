//! The next plan of an event that recurs: the last one is filed with its check-ins, and the new one is unlike all that are.

use std::path::PathBuf;
use std::sync::Arc;

use super::proposal::Proposal;
use crate::error::Error;
use crate::message::{Key, message};
use crate::workspace::log::Attendance;
use crate::workspace::state::{Choice, Snapshot, Workspace};

impl Workspace {
    /// As if its plans were in the history already. Each is filed only when a new one is saved in its place.
    pub fn for_next_plan(mut self, choice: Choice) -> Result<Self, Error> {
        let schedule = self.schedule(choice, None)?;
        let settings = &schedule.reading.settings;
        if settings.spec.rules.order.is_some() {
            let message = message!(
                "{} seats people the same way each time, so there is no other plan to make: remove it",
                Key::Order
            );
            return Err(settings.error("order", message));
        }
        let filing = Some(self.folder.next_in_history());
        for sitting in &schedule.sittings {
            let mut folder = sitting.workspace.folder.clone();
            folder.filing.clone_from(&filing);
            if sitting.snapshot.as_ref().map_err(Error::clone)?.plan().is_ok() {
                let plan = folder.store.read(&folder.plan)?.bytes;
                self.folder.unsaved.extend(folder.filed(&folder.plan).map(|path| (path, plan)));
                self.folder.filing.clone_from(&filing);
            }
        }
        Ok(self.without_old_plan())
    }

    /// The folder to which its plans go, if it has any to file.
    pub fn filing(&self) -> Option<&PathBuf> {
        self.folder.filing.as_ref()
    }

    /// Latecomers stay on the list, and the history has a copy of that. After an error, the history is as it was.
    pub(super) fn file_and_save(&self, proposal: &Proposal) -> Result<Snapshot, Error> {
        let (folder, store, mut written) = (&self.folder, self.folder.store, Vec::new());
        let mut replace = |snapshot: &Snapshot, mut log: Option<&mut Attendance>| {
            if !snapshot.is_current() {
                return Err(Proposal::stale());
            }
            for file in [folder.plan.clone(), folder.late_path(), folder.log_path()] {
                let Some(filed) = folder.filed(&file).filter(|_| store.exists(&file)) else { continue };
                match log.as_deref_mut().filter(|log| log.path == file) {
                    Some(log) => log.move_to(&filed)?,
                    None => store.create(&filed, &store.read(&file)?.bytes)?,
                }
                written.push(filed);
            }
            snapshot.save_plan(folder, Arc::clone(&proposal.plan))
        };
        let saved = if folder.has_log() {
            self.session().change(
                |_| Ok(proposal.snapshot.clone()),
                |own, log| replace(&proposal.snapshot, Some(log)).inspect(|saved| own.clone_from(saved)),
            )
        } else {
            replace(&proposal.snapshot, None)
        };
        saved.inspect_err(|_| written.iter().for_each(|path| drop(store.remove(path))))
    }
}
