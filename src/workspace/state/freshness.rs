//! Whether any of an event's files has changed, for a page that stays open.

use serde::Serialize;

use super::folder::MOVERS;
use super::session::Workspace;
use crate::formats::settings::Settings;
use crate::message::Origin;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Freshness {
    /// It changes with the settings, the people and the rooms.
    setup: String,
    /// It changes with any sitting's plan, check-ins and print pack, and with the rota.
    plans: String,
    /// What stands before the name of one of the event's files in a message.
    folder: String,
    /// It tells this event from any other that is served at the same address.
    event: String,
}

impl Workspace {
    pub fn freshness(&self) -> Freshness {
        let (folder, settings) = (&self.folder, self.folder.read_settings().ok());
        let named = settings.iter().flat_map(Settings::named_files);
        let setup = named.map(|file| folder.path(file)).chain([folder.settings.clone()]).chain(folder.late_paths());
        let made = ["plan.csv", "attendance.db", "print/index.html", MOVERS];
        let plans = folder.late_paths().flat_map(|beside| made.map(|file| beside.with_file_name(file)));
        Freshness {
            setup: folder.stamps(setup).digest(),
            plans: folder.stamps(plans.chain([folder.rota_path()])).digest(),
            folder: Origin::of(&folder.path("x")).file.strip_suffix('x').unwrap_or_default().to_owned(),
            event: folder.of_sitting(None).id(),
        }
    }
}
