//! What `plan`, `check` and `print` do about the invigilators' rota, and say of it.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::event::EventArgument;
use super::report::{self, BOLD};
use super::{Outcome, Status};
use crate::error::{Code, Error};
use crate::message::{Origin, message};
use crate::text::{count, number};
use crate::workspace::Workspace;
use crate::workspace::rota::{Duties, RotaSummary, Staffed};

/// What came of the rota.
pub struct Staff {
    found: Staffed,
    pub status: Status,
    /// What is to be said after the rest.
    last_words: String,
    has_old_sheets: bool,
}

#[derive(Serialize)]
pub struct WithStaff<'a, T> {
    #[serde(flatten)]
    seats: T,
    #[serde(flatten)]
    staff: &'a Staffed,
}

impl Staff {
    pub fn unseen(has_list: bool) -> Self {
        Self {
            found: Staffed::new(has_list, None),
            status: Status::Done,
            last_words: String::new(),
            has_old_sheets: false,
        }
    }

    /// For `--json`.
    pub fn beside<T>(&self, seats: T) -> WithStaff<'_, T> {
        WithStaff { seats, staff: &self.found }
    }

    /// Makes or repairs the rota, and saves it.
    pub fn planned(duties: Result<Duties, Error>, is_fresh: bool) -> Self {
        Self::of(duties, |duties| {
            let (rota, summary) = duties.propose(is_fresh)?;
            let (is_new, file) = (duties.save(&rota)?, Origin::of(&duties.path()));
            let status = if summary.unstaffed > 0 { Status::Impossible } else { Status::Done };
            let unchanged = format!("{file} is unchanged. To share the duties out afresh, delete it.");
            Ok((summary, status, if is_new { format!("Wrote {file}.") } else { unchanged }))
        })
    }

    pub fn checked(duties: Result<Duties, Error>, event: &EventArgument) -> Self {
        Self::of(duties, |duties| {
            let (mut summary, file, plan) = (duties.audit()?, Origin::of(&duties.path()), event.next("plan", None));
            let (status, words) = match summary.broken.len() + summary.unstaffed {
                _ if !duties.has_rota() => (Status::BrokenRules, format!("There is no {file}: `{plan}` makes it.")),
                0 => (Status::Done, format!("{file} keeps every rule.")),
                _ => (
                    Status::BrokenRules,
                    format!("`{plan}` repairs {file} with few changes, as far as there are staff."),
                ),
            };
            summary.shortages.retain(|_| duties.has_rota());
            Ok((summary, status, words))
        })
    }

    /// An error in the rota does not take back what was done for the seats.
    fn of(
        duties: Result<Duties, Error>,
        work: impl FnOnce(&mut Duties) -> Result<(RotaSummary, Status, String), Error>,
    ) -> Self {
        match duties.and_then(|mut duties| Ok((work(&mut duties)?, duties.has_old_sheets()))) {
            Ok(((summary, status, last_words), has_old_sheets)) => {
                Self { found: Staffed::new(true, Some(summary)), status, last_words, has_old_sheets }
            }
            Err(error) if error.code == Code::NoPlan => {
                report::note(&error);
                Self::unseen(true)
            }
            Err(error) => {
                report::refusal(&error);
                Self { status: Status::BadInput, ..Self::unseen(true) }
            }
        }
    }

    /// Returns its exit status. Shortages go to standard error, so they are told with `--json` too.
    pub fn report(&self, event: &EventArgument, is_json: bool) -> Outcome {
        let Some(summary) = &self.found.staff else { return Ok(self.status) };
        if !is_json {
            self.describe(summary)?;
        }
        if !summary.shortages.is_empty() {
            report::error(format!("the rota has {}:", count(summary.unstaffed, "unfilled duty")));
            summary.shortages.iter().for_each(|shortage| report::say(format!("  {shortage}.")));
            if self.status == Status::Impossible {
                report::say("Add staff to the list, let some have more duties, or raise `per` under [staff].");
            }
        }
        if self.has_old_sheets {
            report::warning(format!(
                "the printed rota is out of date: `{}` makes it anew",
                event.of_all().next("print", None)
            ));
        }
        Ok(self.status)
    }

    fn describe(&self, summary: &RotaSummary) -> io::Result<()> {
        let mut out = io::BufWriter::new(anstream::stdout().lock());
        writeln!(out, "\n{BOLD}Rota{BOLD:#}: {}.", summary.aims.join(". "))?;
        summary.broken.iter().try_for_each(|breach| writeln!(out, "  {breach}"))?;
        if !summary.changes.is_empty() {
            writeln!(out, "  Changed ({})", number(summary.changes.len()))?;
            summary.changes.iter().try_for_each(|change| writeln!(out, "    {change}"))?;
        }
        writeln!(out, "{}", self.last_words)?;
        out.flush()
    }
}

/// Writes `rota.html`, or takes an old one away.
pub fn print(workspace: &Workspace, duties: Option<Duties>, event: &EventArgument, folder: Option<&Path>) -> Outcome {
    match workspace.print_rota(duties.as_ref(), folder) {
        Err(error) if [Code::NoPlan, Code::BreaksRules].contains(&error.code) => {
            report::error(message!(
                "the rota was not printed. {} `{}` sees to that.",
                &error,
                event.next("plan", None)
            ));
            return Ok(Status::BrokenRules);
        }
        printed => printed?,
    }
    if let Some(open @ 1..) = duties.map(|duties| duties.audit()).transpose()?.map(|summary| summary.unstaffed) {
        report::warning(format!("the rota shows {}", count(open, "unfilled duty")));
    }
    Ok(Status::Done)
}
