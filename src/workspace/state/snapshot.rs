//! An event and its plan, as their files had them at one moment.

use std::sync::{Arc, OnceLock};

use super::folder::Folder;
use super::reading::Reading;
use crate::error::{Code, Cure, Error};
use crate::event::{Event, Occupant, Place, Plan};
use crate::formats::event::{Loaded, Period};
use crate::formats::plan;
use crate::formats::remarks::Remarks;
use crate::formats::source::Files;
use crate::message::{Key, message};
use crate::text::{list, quoted};
use crate::workspace::log::{Attendance, LoggedSeats, Stored};
use crate::workspace::storage::{Stamps, serial};

/// The people of each sitting that overlaps one.
pub(super) type Others = Result<Vec<Arc<[Occupant]>>, Error>;

/// It is cheap to clone, and never changes.
#[derive(Clone)]
pub struct Snapshot {
    /// Differs from every other snapshot's, those of earlier runs too.
    pub version: u64,
    pub reading: Reading,
    pub loaded: Arc<Loaded>,
    plan: Option<Arc<Plan>>,
    pub of_plan: Arc<Remarks>,
    pub logged: Arc<LoggedSeats>,
    /// The serial and the last entry of the log that `logged` was worked out from.
    logged_at: Option<(u64, i64)>,
    /// Of the settings, the people and the plan.
    pub stamps: Stamps,
    pub(super) folder: Arc<Folder>,
    pub(super) others: Arc<OnceLock<Others>>,
}

impl Snapshot {
    /// Without `with_plan`, the plan counts as not there.
    pub fn read(folder: &Folder, with_plan: bool) -> Result<Self, Error> {
        Self::of(Reading::of(folder)?, folder, with_plan)
    }

    /// The same event with other people, such as one more latecomer, and with no plan. It is as fresh as this one.
    pub fn with_people(&self, period: Period, folder: &Folder) -> Result<Self, Error> {
        let reading = Reading { period: period.into(), ..self.reading.clone() };
        Ok(Self { stamps: self.stamps.clone(), ..Self::of(reading, folder, false)? })
    }

    /// The folder's sitting, with its plan.
    pub fn of(reading: Reading, folder: &Folder, with_plan: bool) -> Result<Self, Error> {
        let own = folder.stamps([folder.plan.clone()]).and(reading.late_stamps.only(&folder.late_path()));
        let stamps = own.and(Stamps::clone(&reading.stamps));
        let (loaded, mut of_plan) = (reading.period.load(&reading.settings, folder.sitting())?, Remarks::default());
        if reading
            .period
            .choose(folder.sitting())?
            .is_some_and(|own| Some(&*reading.period.week.sittings[own].name.folder) != folder.sitting_folder())
        {
            return Err(reading
                .settings
                .origin
                .error(message!("{} has changed since hallplan started: stop it, and start it again", Key::Folders)));
        }
        let is_there = folder.plan.as_os_str() == "-" || folder.store.length(&folder.plan) > Some(0);
        let read = || {
            plan::read(&folder.store.read(&folder.plan)?, reading.settings.spec.encoding, &loaded.event, &mut of_plan)
        };
        let with_cure = |error: Error| {
            let line = error.diagnostics.first().and_then(|first| first.at.line).filter(|&line| line > 1);
            error.with_cure(Cure::DropPlanRow { line })
        };
        let plan = (with_plan && is_there).then(read).transpose().map_err(with_cure)?.map(Arc::new);
        reading.settings.drop_answered(&mut of_plan);
        let (version, logged, others, folder) = (serial(), Arc::default(), Arc::default(), folder.clone().into());
        Ok(Self {
            version,
            reading,
            loaded,
            of_plan: of_plan.into(),
            plan,
            logged,
            logged_at: None,
            stamps,
            folder,
            others,
        })
    }

    /// What a log of an older schema is brought up to date with.
    pub fn stored(&self) -> Stored<'_> {
        Stored { loaded: &self.loaded, plan: self.plan.as_deref() }
    }

    /// With the seats that the log holds.
    pub fn with_log(mut self, log: &mut Attendance) -> Result<Self, Error> {
        log.follow(&self.loaded)?;
        let is_known =
            |(serial, entry)| serial == log.serial && (entry == log.last_entry || !self.logged.depends_on_log());
        if !self.logged_at.is_some_and(is_known) {
            let logged = LoggedSeats::new(&self.loaded, self.plan.as_deref(), &log.present);
            if logged.plan.as_ref().map(|plan| &plan.seating) != self.logged.plan.as_ref().map(|plan| &plan.seating) {
                self.version = serial();
            }
            (self.logged, self.logged_at) = (Arc::new(logged), Some((log.serial, log.last_entry)));
        }
        Ok(self)
    }

    /// Replaces the plan's file, and returns the snapshot that has the new plan.
    pub fn save_plan(&self, folder: &Folder, plan: Arc<Plan>) -> Result<Self, Error> {
        folder.make_state()?;
        if folder.has_own_plan() && self.reading.is_shared {
            folder.sign_plan()?;
        }
        folder.store.replace(&folder.plan, &plan::to_bytes(&plan))?;
        Ok(self.with_saved_plan(folder, plan))
    }

    /// With a plan that has just been written to its file.
    pub fn with_saved_plan(&self, folder: &Folder, plan: Arc<Plan>) -> Self {
        let mut saved =
            Self { version: serial(), plan: Some(plan), logged: Arc::default(), logged_at: None, ..self.clone() };
        saved.of_plan = Arc::default();
        saved.stamps.renew(&folder.plan);
        saved.forget_others()
    }

    pub fn is_current(&self) -> bool {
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

    pub fn require_answers(&self) -> Result<(), Error> {
        self.reading.require_answers().and_then(|()| self.of_plan.require_answers())
    }

    /// As its file has it.
    pub fn plan(&self) -> Result<&Plan, Error> {
        self.plan.as_deref().ok_or_else(|| Code::NoPlan.error("There is no plan yet."))
    }

    /// The plan with those who are present on the seats that the log holds for them.
    pub fn seated(&self) -> Result<&Plan, Error> {
        self.logged.plan.as_deref().map_or_else(|| self.plan(), Ok)
    }

    /// A file that has been emptied is no plan for the door to go by.
    pub fn require_seats(&self) -> Result<(), Error> {
        if self.plan.as_ref().is_some_and(|plan| plan.entries.iter().any(Option::is_some) || plan.entries.is_empty()) {
            return Ok(());
        }
        Err(Code::NoPlan.error("There is no plan yet."))
    }

    pub fn room_files(&self) -> Vec<Option<&str>> {
        self.reading.settings.spec.rooms.iter().map(|room| room.file.as_deref()).collect()
    }

    pub fn place_of(&self, person: usize) -> Option<Place> {
        self.seated().ok()?.seating[person]
    }

    pub fn paper_of(&self, person: usize) -> Option<&str> {
        Some(&self.event().papers[self.event().find_paper(self.seated().ok()?.paper(person))?])
    }

    /// The person with an id, as it is typed or scanned.
    pub fn find(&self, id: &str) -> Result<usize, Error> {
        let found = self.loaded.ids().find(id.trim());
        found.ok_or_else(|| {
            Code::UnknownId.error(match &self.reading.period.sittings_of(id.trim())[..] {
                [] => format!("Nobody has the id {}.", quoted(id)),
                own => format!("The id {} is not in this sitting, but in {}.", quoted(id), list(own, 8)),
            })
        })
    }
}
