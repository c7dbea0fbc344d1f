//! The event that a command works on, and how a command does each of its sittings.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Outcome, Status, report};
use crate::error::{Code, Error};
use crate::message::{Message, Origin, for_shell, message};
use crate::text::count;
use crate::workspace::files::is_workbook;
use crate::workspace::print::PackState;
use crate::workspace::state::{Choice, Schedule, Sitting};
use crate::workspace::{Snapshot, Workspace};

#[derive(clap::Args)]
pub struct EventArgument {
    /// The event's folder, or its event.toml
    #[arg(id = "event", value_name = "EVENT", default_value = ".")]
    pub path: PathBuf,
    /// One of the event's sittings
    #[arg(long, value_name = "NAME")]
    pub sitting: Option<String>,
}

/// One sitting's part of the JSON for all of them.
#[derive(Serialize)]
pub struct OfSitting<'a, T> {
    name: Option<&'a str>,
    plan: &'a Path,
    #[serde(flatten)]
    findings: Option<T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<Message>,
}

impl<'a, T> OfSitting<'a, T> {
    pub fn new(sitting: &'a Sitting, findings: Result<T, &Error>) -> Self {
        let error = findings.as_ref().err().map(|&error| error.into());
        Self { name: sitting.name.as_deref(), plan: sitting.workspace.plan_path(), findings: findings.ok(), error }
    }
}

impl EventArgument {
    pub fn choice(&self) -> Choice<'_> {
        self.sitting.as_deref().map_or(Choice::All, Choice::Named)
    }

    /// With no sitting chosen.
    pub fn of_all(&self) -> Self {
        Self { path: self.path.clone(), sitting: None }
    }

    /// The command for the next step, as the user would type it.
    pub fn next(&self, command: &str, plan: Option<&Path>) -> String {
        let mut words = vec!["hallplan".to_owned(), command.to_owned()];
        words.extend(Some(self.path.to_string_lossy()).filter(|event| event != ".").map(|event| for_shell(&event)));
        words.extend(self.sitting.iter().map(|name| flag("--sitting", name)));
        words.extend(
            plan.map(|plan| flag(if command == "plan" { "--output" } else { "--plan" }, &plan.to_string_lossy())),
        );
        words.join(" ")
    }

    /// How to repair a plan, which may be another than the event's own.
    pub fn repair_advice(&self, plan: Option<&Path>) -> String {
        if plan.is_some_and(|plan| plan == "-" || is_workbook(plan)) {
            let command = self.next("plan", Some(Path::new("copy.csv")));
            return format!("Save it as a CSV file, such as copy.csv, and `{command}` repairs that with few moves.");
        }
        format!("`{}` repairs a plan with few moves.", self.next("plan", plan))
    }

    /// A sitting, which must have a plan. Its remarks are passed on.
    pub fn planned<'a>(&self, sitting: &'a Sitting, plan: Option<&Path>) -> Result<&'a Snapshot, Error> {
        let snapshot = sitting.snapshot.as_ref().map_err(Error::clone)?;
        report::remarks(&snapshot.of_plan);
        let advice =
            format!("there is no such plan; `{}` makes one", self.next("plan", plan.filter(|plan| !is_workbook(plan))));
        snapshot
            .plan()
            .map_err(|error| Origin::of(sitting.workspace.plan_path()).error(advice).with_code(error.code))?;
        Ok(snapshot)
    }

    /// Warns if the pack in the event's folder is not of this plan, or no longer of these people and settings.
    pub fn warn_of_old_pack(&self, sitting: &Sitting, snapshot: &Snapshot) {
        let packs = sitting.workspace.pack_states(snapshot);
        let of = sitting.name.as_ref().map(|name| format!(" of {name}")).unwrap_or_default();
        let stale = if packs.own == PackState::OutOfDate {
            format!("the print pack{of} is out of date")
        } else if packs.week == PackState::OutOfDate {
            format!("what the week's timetables say{of} is out of date")
        } else {
            return;
        };
        let print = self.of_all().next("print", None);
        report::warning(format!("{stale}: `{print}` makes it anew"));
    }

    /// Says why a plan that breaks rules is not `used`.
    pub fn refuse(&self, snapshot: &Snapshot, breaches: &[crate::event::Breach], plan: Option<&Path>, used: &str) {
        let (title, problems) = (&snapshot.event().title, count(breaches.len(), "problem"));
        report::error(format!("{title}: the plan has {problems}, so nothing was {used}"));
        breaches.iter().take(20).for_each(|breach| report::say(message!("  {}", &breach.message)));
        report::say(self.repair_advice(plan));
    }
}

/// Reads the event, and passes on the warnings.
pub fn open(workspace: &Workspace, choice: Choice, plan: Option<&Path>) -> Result<Schedule, Error> {
    let advice = "`hallplan init FILE...` writes one, and `hallplan init --example exam` a sample";
    let schedule = report::Progress::during("Reading", || workspace.schedule(choice, plan)).map_err(|error| {
        if workspace.has_settings() { error } else { error.code.error(message!("{}; {advice}", &error)) }
    })?;
    report::remarks(schedule.remarks());
    Ok(schedule)
}

/// The same for a plan that is there, which needs that are not known do not stop.
pub fn open_to_use(workspace: &Workspace, choice: Choice, plan: Option<&Path>) -> Result<Schedule, Error> {
    open(workspace, choice, plan).inspect(|schedule| schedule.unknown_needs().into_iter().for_each(report::warning))
}

/// The same for a command that an open question stops.
pub fn open_settled(workspace: &Workspace, choice: Choice, plan: Option<&Path>) -> Result<Schedule, Error> {
    open_to_use(workspace, choice, plan).and_then(|schedule| schedule.require_answers().map(|()| schedule))
}

/// The worst of the sittings' statuses. An error in one is reported, and does not stop the others.
pub fn worst(mut outcomes: impl Iterator<Item = Outcome>) -> Outcome {
    outcomes.try_fold(Status::Done, |worst, outcome| match outcome {
        Err(error) if error.code == Code::ClosedPipe => Err(error),
        Err(error) => {
            report::refusal(&error);
            Ok(worst.max(Status::BadInput))
        }
        Ok(status) => Ok(worst.max(status)),
    })
}

fn flag(name: &str, value: &str) -> String {
    format!("{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, for_shell(value))
}
