//! The plan in the forms that other systems read.

use std::path::Path;

use crate::error::Error;
use crate::event::Breach;
use crate::formats::contest;
use crate::formats::source::Files;
use crate::formats::table::Csv;
use crate::formats::week::Conflict;
use crate::message::{Message, message};
use crate::workspace::state::{Reading, Snapshot, Workspace};

pub struct Teams {
    /// The Contest API's `teams.json`.
    pub json: Vec<u8>,
    pub warnings: Vec<Message>,
}

impl Snapshot {
    /// What keeps the plan from being printed or exported. People without a seat do not.
    pub fn faults(&self) -> Result<Vec<Breach>, Error> {
        self.require_answers()?;
        let mut breaches = self.breaches()?;
        breaches.retain(|breach| breach.rule != crate::event::Broken::Unseated);
        Ok(breaches)
    }
}

impl Reading {
    /// A row for each conflict.
    pub fn conflicts_csv(&self) -> Result<Vec<u8>, Error> {
        self.require_answers()?;
        let mut csv = Csv::for_file();
        csv.row(["id", "name", "courses", "sittings"]);
        for Conflict { id, name, courses, sittings, .. } in &self.period.week.conflicts {
            csv.row([id, name, &courses.join("; "), &sittings.join("; ")].map(String::as_str));
        }
        Ok(csv.into_bytes())
    }
}

impl Workspace {
    pub fn teams(&self, snapshot: &Snapshot) -> Result<Teams, Error> {
        let (settings, seating) = (&snapshot.reading.settings, &snapshot.plan()?.seating);
        let roster = settings.roster()?;
        let text = self.folder.read(&roster.files[0])?.text(roster.encoding.or(settings.spec.encoding)).ok();
        let (teams, mut warnings) = contest::teams(snapshot.event(), seating, text.as_deref());
        if let unplaced @ 1.. = teams.iter().filter(|team| !team.contains_key("location")).count() {
            warnings
                .push(message!("there is no seat, and so no location, for {}", crate::text::count(unplaced, "team")));
        }
        let mut json = serde_json::to_vec_pretty(&teams).map_err(Error::new)?;
        json.push(b'\n');
        Ok(Teams { json, warnings })
    }

    /// Replaces a file whole, unless it is one of the event's own.
    pub fn save_as(&self, reading: &Reading, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.folder
            .store
            .spare_inputs(path, self.inputs(reading, true).chain([self.folder.plan.clone(), self.folder.log_path()]))?;
        self.folder.store.replace(path, bytes)
    }
}
