//! An event's sittings, opened together.

use std::path::Path;

use rayon::prelude::*;

use super::reading::Reading;
use super::session::Workspace;
use super::snapshot::Snapshot;
use crate::error::{Code, Error};
use crate::event::Event;
use crate::formats::roster::SittingName;
use crate::formats::source::Files;
use crate::message::{Key, message};
use crate::text::{list, quoted};
use crate::workspace::Remarks;

/// All of an event's sittings, or one. An event that has none is one sitting without a name.
pub struct Schedule {
    pub reading: Reading,
    /// In the order of time.
    pub sittings: Vec<Sitting>,
    /// Whether the event has sittings, and none was chosen.
    pub is_whole: bool,
}

pub struct Sitting {
    pub name: Option<String>,
    pub workspace: Workspace,
    /// A plan that cannot be read holds up no other sitting.
    pub snapshot: Result<Snapshot, Error>,
}

/// Which sittings to open.
#[derive(Clone, Copy)]
pub enum Choice<'a> {
    All,
    Named(&'a str),
    /// The one that the person with this id has.
    OfPerson(&'a str),
}

impl Workspace {
    /// Reads each file once. `plan` takes the place of the chosen sitting's plan.
    pub fn schedule(&self, choice: Choice, plan: Option<&Path>) -> Result<Schedule, Error> {
        let reading = Reading::of(&self.folder)?;
        let period = &reading.period;
        let all: Vec<Option<&SittingName>> = period.week.sittings.iter().map(|sitting| Some(&sitting.name)).collect();
        let is_whole = matches!(choice, Choice::All) && !all.is_empty();
        let names = match choice {
            Choice::Named(name) => vec![period.choose(Some(name))?.and_then(|sitting| all[sitting])],
            _ if all.is_empty() => vec![None],
            Choice::All => all,
            Choice::OfPerson(id) => match period.sittings_of(id.trim())[..] {
                [] => return Err(Code::UnknownId.error(format!("Nobody has the id {}.", quoted(id)))),
                [only] => vec![period.choose(Some(only))?.and_then(|sitting| all[sitting])],
                ref own => {
                    let own = list(own.iter().map(|name| quoted(name)), 12);
                    return Err(Code::NeedsSitting.error(message!(
                        "{} is in {own}: choose one with {}",
                        quoted(id),
                        Key::ChosenSitting
                    )));
                }
            },
        };
        let open = |name: Option<&SittingName>| {
            let folder = name.map_or_else(|| self.folder.of_sitting(None), |name| self.folder.of_known(name));
            let workspace = self.in_folder(folder).with_plan(plan);
            let snapshot = Snapshot::of(reading.clone(), &workspace.folder, self.reads_plan)
                .and_then(|snapshot| workspace.session().with_log(snapshot));
            Sitting { name: name.map(|name| name.text.clone()), workspace, snapshot }
        };
        if is_whole && plan.is_some() {
            return Err(needs_sitting(&reading, "a plan is for one sitting"));
        }
        let sittings: Vec<Sitting> = names.into_par_iter().map(open).collect();
        if is_whole {
            let occupants =
                |sitting: &Sitting| sitting.snapshot.as_ref().map(Snapshot::occupants).map_err(Error::clone);
            let occupants: Vec<_> = sittings.par_iter().map(occupants).collect();
            for snapshot in sittings.iter().flat_map(|sitting| &sitting.snapshot) {
                snapshot.others.get_or_init(|| snapshot.others_from(|other| occupants[other].clone()));
            }
        }
        Ok(Schedule { reading, sittings, is_whole })
    }

    /// In the order of time.
    pub fn sitting_names(&self) -> Result<Vec<SittingName>, Error> {
        if !self.settings_or_blank()?.spec.has_sittings() {
            return Ok(Vec::new());
        }
        let current = self.session().current_files().map(|snapshot| snapshot.reading);
        let last_good = |_| self.session().latest_files().map(|snapshot| snapshot.reading);
        let reading = current.or_else(|_| Reading::of(&self.folder)).or_else(last_good)?;
        Ok(reading.period.week.sittings.iter().map(|sitting| sitting.name.clone()).collect())
    }

    /// The sitting whose files are in the folder of this name.
    pub fn sitting_in(&self, folder: &str) -> Result<Self, Error> {
        let name = self.sitting_names()?.into_iter().find(|name| name.folder == folder);
        name.map(|name| self.in_folder(self.folder.of_known(&name)))
            .ok_or_else(|| Code::NotFound.error("There is no such sitting."))
    }

    /// The name of its sitting, as it was asked for.
    pub fn sitting_name(&self) -> Option<&str> {
        self.folder.sitting()
    }
}

fn needs_sitting(reading: &Reading, why: &str) -> Error {
    let names = list(reading.period.week.sittings.iter().map(|sitting| quoted(&sitting.name.text)), 12);
    Code::NeedsSitting.error(message!("{why}: choose one of {names} with {}", Key::ChosenSitting))
}

impl Schedule {
    pub fn remarks(&self) -> &Remarks {
        &self.reading.remarks
    }

    /// What to call one of the sittings.
    pub fn noun(&self) -> &'static str {
        if self.reading.period.week.is_rounds { "round" } else { "sitting" }
    }

    /// Those about the event, and about the plans of its sittings.
    pub fn require_answers(&self) -> Result<(), Error> {
        self.reading.require_answers()?;
        self.sittings.iter().flat_map(|sitting| &sitting.snapshot).try_for_each(Snapshot::require_answers)
    }

    /// With a person for each row of the roster.
    pub fn event(&self) -> &Event {
        &self.reading.period.whole.event
    }

    /// While there are any, no plan can seat everyone.
    pub fn unknown_needs(&self) -> Option<&Error> {
        self.reading.period.whole.unknown_needs.as_ref()
    }

    /// The sitting that was chosen. `why` says what needs one.
    pub fn single(&self, why: &str) -> Result<&Sitting, Error> {
        if self.is_whole { Err(needs_sitting(&self.reading, why)) } else { Ok(&self.sittings[0]) }
    }
}
