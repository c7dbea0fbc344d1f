//! What `plan` says of all the sittings: a line for each, and then each thing that is wrong once.

use std::io::{self, Write};

use super::single::{changes, renamed};
use super::{Arguments, Settled};
use crate::cli::Status;
use crate::cli::event::OfSitting;
use crate::cli::report::{self, BOLD};
use crate::cli::rota::Staff;
use crate::error::Error;
use crate::event::Repeats;
use crate::proposal::failures::Failures;
use crate::proposal::summary::{Summary, WithSeats};
use crate::text::{count, list, number};
use crate::workspace::plan::{Proposal, Verdict};
use crate::workspace::state::{Schedule, Sitting};
use crate::workspace::{Conflict, Snapshot};

#[derive(serde::Serialize)]
struct OfAll<'a> {
    status: serde_json::Value,
    sittings: Vec<OfSitting<'a, WithSeats<'a>>>,
    conflicts: &'a [Conflict],
    repeats: usize,
}

impl Arguments {
    /// Under the line stand those who must be told of a change.
    pub(super) fn report_briefly(&self, sitting: &Sitting, Proposal { summary, .. }: &Proposal) -> io::Result<()> {
        if self.json {
            return Ok(());
        }
        let (mut out, name) =
            (io::BufWriter::new(anstream::stdout().lock()), sitting.name.as_deref().unwrap_or_default());
        if summary.status != Verdict::Planned && !self.partial {
            let fit = format!("{} of {} could be seated", number(summary.seated), count(summary.people, "person"));
            return writeln!(out, "{BOLD}{name}{BOLD:#}: not planned; {fit}.").and_then(|()| out.flush());
        }
        writeln!(out, "{BOLD}{name}{BOLD:#}: {}", line(summary))?;
        summary.unproved.iter().try_for_each(|sentence| writeln!(out, "  {}", report::words(sentence)))?;
        for (title, changes) in changes(summary) {
            writeln!(out, "  {title} ({})", number(changes.len()))?;
            changes.iter().try_for_each(|change| writeln!(out, "    {change}"))?;
        }
        summary.renamed.iter().try_for_each(|rename| writeln!(out, "  {}", renamed(rename)))?;
        out.flush()
    }

    pub(super) fn sum_up(
        &self,
        schedule: &Schedule,
        settled: &[Result<Settled, Error>],
        status: Status,
        staff: &Staff,
    ) -> io::Result<()> {
        self.explain_all(schedule, settled);
        let conflicts = &schedule.reading.period.week.conflicts;
        let made = settled.iter().flatten().map(|(own, _)| (own.snapshot.event(), &own.plan.seating[..]));
        let repeats = Repeats::of(&made.collect::<Vec<_>>());
        if self.json {
            let status = match status {
                Status::Done => serde_json::json!(Verdict::Planned),
                Status::Impossible => serde_json::json!(Verdict::Impossible),
                Status::NoAnswer => serde_json::json!(Verdict::NotFound),
                Status::BrokenRules | Status::BadInput => "error".into(),
            };
            let each = schedule.sittings.iter().zip(settled);
            let sittings = each.map(|(sitting, settled)| {
                OfSitting::new(sitting, settled.as_ref().map(|(proposal, _)| proposal.with_seats()))
            });
            return report::json(&staff.beside(OfAll {
                status,
                sittings: sittings.collect(),
                conflicts,
                repeats: repeats.map_or(0, |own| own.total()),
            }));
        }
        let saved: Vec<&Snapshot> = settled.iter().flatten().map(|(_, saved)| saved).collect();
        let mut out = io::stdout().lock();
        schedule
            .same_seat_sentence(&saved)
            .into_iter()
            .chain(repeats.filter(|_| status == Status::Done).map(|own| own.sentence()))
            .try_for_each(|sentence| writeln!(out, "{}", report::words(sentence)))?;
        if status == Status::Done && !conflicts.is_empty() {
            let command = self.event.next("export conflicts", None);
            writeln!(
                out,
                "Somebody has two exams at once in {}: see the cover sheets, or `{command}`.",
                count(conflicts.len(), "case")
            )?;
        }
        if status == Status::Done && settled.iter().flatten().any(|(own, _)| !own.summary.aims.shortfalls().is_empty())
        {
            writeln!(out, "`{}` says more of each {}.", self.event.next("check", None), schedule.noun())?;
        }
        let is_planned = |settled: &Result<Settled, Error>| {
            settled.as_ref().is_ok_and(|(proposal, _)| proposal.summary.status == Verdict::Planned)
        };
        let others = schedule.sittings.iter().zip(settled).filter(|(_, settled)| !is_planned(settled));
        match list(others.filter_map(|(sitting, _)| sitting.name.as_ref()), 20) {
            others if others.is_empty() => {
                let (sittings, next) = (count(settled.len(), schedule.noun()), self.event.next("print", None));
                let whole = if schedule.reading.period.week.is_rounds { "each guest's card" } else { "the timetables" };
                writeln!(out, "Everyone has a seat in {sittings}. Next: `{next}` makes the packs and {whole}.")
            }
            others => writeln!(out, "Not everyone has a seat in {others}."),
        }
    }

    fn explain_all(&self, schedule: &Schedule, settled: &[Result<Settled, Error>]) {
        const SHOWN: usize = 5;
        let summaries = || {
            schedule
                .sittings
                .iter()
                .zip(settled)
                .filter_map(|(sitting, own)| Some((sitting.name.as_deref()?, &own.as_ref().ok()?.0.summary)))
        };
        if summaries().any(|(_, summary)| summary.in_conflict > 0) {
            let conflicts = &schedule.reading.period.week.conflicts;
            report::error(format!(
                "the timetable has {}, where somebody has two exams at once:",
                count(conflicts.len(), "conflict")
            ));
            conflicts.iter().take(SHOWN).for_each(|conflict| report::say(format!("  {}.", conflict.in_words())));
            if conflicts.len() > SHOWN {
                report::say(format!("`{}` lists them all.", self.event.next("export conflicts", None)));
            }
        }
        let failures = Failures::of(summaries());
        for Failures { sittings, status, reasons, cures } in &failures {
            self.explain(&format!("{}: ", list(sittings, 4)), *status, reasons, cures);
        }
        if !failures.is_empty() && !self.partial {
            report::say("No plan was written for those sittings. With --partial, everybody else gets a seat.");
        }
    }
}

/// The people, their rooms, and whatever is not as was wished.
fn line(summary: &Summary) -> String {
    let some = if summary.seated == summary.people { String::new() } else { format!("{} of ", number(summary.seated)) };
    let rooms = list(summary.rooms.iter().filter(|room| room.people > 0).map(|room| &room.name), 4);
    let rooms = if rooms.is_empty() { rooms } else { format!(" in {rooms}") };
    let shortfalls =
        Some(summary.aims.shortfalls()).filter(|own| !own.is_empty()).map(|own| format!("; {}", own.join(", ")));
    let unchanged = if summary.changed { "" } else { " Nothing to repair." };
    format!("{some}{}{rooms}{}.{unchanged}", count(summary.people, "person"), shortfalls.unwrap_or_default())
}
