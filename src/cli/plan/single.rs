//! What `plan` says of an event, or of one sitting.

use std::io::{self, Write};
use std::path::Path;

use super::Arguments;
use crate::cli::report::{self, BOLD};
use crate::cli::rota::Staff;
use crate::event::{Event, Fill};
use crate::message::Origin;
use crate::proposal::summary::{Change, Rename, Summary};
use crate::text::{count, number};
use crate::workspace::plan::{Proposal, Verdict};
use crate::workspace::state::Sitting;

impl Arguments {
    pub(super) fn report(&self, sitting: &Sitting, proposal: &Proposal, staff: &Staff) -> io::Result<()> {
        let (summary, plan_path) = (&proposal.summary, sitting.workspace.plan_path());
        if self.json {
            report::json(&staff.beside(proposal.with_seats()))
        } else {
            self.describe(proposal.snapshot.event(), plan_path, summary)
        }?;
        if summary.status != Verdict::Planned {
            let of = sitting.name.as_ref().map(|name| format!("{name}: ")).unwrap_or_default();
            self.explain(&of, summary.status, &summary.reasons, &summary.cures);
            if !self.partial {
                let kept = if plan_path.exists() { "The old plan is unchanged" } else { "No plan was written" };
                report::say(format!(
                    "{kept}. With --partial, {} of {} get a seat.",
                    number(summary.seated),
                    count(summary.people, "person")
                ));
            }
        }
        Ok(())
    }

    fn describe(&self, event: &Event, plan_path: &Path, summary: &Summary) -> io::Result<()> {
        if summary.status != Verdict::Planned && !self.partial {
            return Ok(());
        }
        let mut out = io::BufWriter::new(anstream::stdout().lock());
        let seated =
            if summary.seated == summary.people { "all".to_owned() } else { format!("{} of", number(summary.seated)) };
        writeln!(
            out,
            "{BOLD}{}{BOLD:#}: {seated} {} seated, and every rule holds{}{}.\n",
            event.title,
            count(summary.people, "person"),
            report::proviso(summary.aims.unchecked.is_empty()),
            report::but_for(summary.aims.exceptions.len())
        )?;
        let width = summary.rooms.iter().map(|room| room.name.chars().count()).fold(4, usize::max);
        writeln!(out, "  {BOLD}{:width$}  People   Seats{BOLD:#}", "Room")?;
        for room in &summary.rooms {
            writeln!(out, "  {:width$} {:>7} {:>7}", room.name, number(room.people), number(room.seats))?;
        }
        for (title, changes) in changes(summary) {
            writeln!(out, "\n{BOLD}{title} ({}){BOLD:#}", number(changes.len()))?;
            changes.iter().try_for_each(|change| writeln!(out, "  {change}"))?;
        }
        writeln!(out)?;
        if summary.moved.is_empty() && summary.joined.len() + summary.left.len() > 0 {
            writeln!(out, "Nobody else moved.")?;
        }
        summary.renamed.iter().try_for_each(|rename| writeln!(out, "{}", renamed(rename)))?;
        if summary.status == Verdict::Planned && !self.fresh && !summary.moved.is_empty() && summary.renamed.is_empty()
        {
            writeln!(out, "{}", moves(summary))?;
        }
        report::aims(&mut out, &summary.aims)?;
        summary.unproved.iter().try_for_each(|sentence| {
            writeln!(out, "{} More --effort, with --fresh, may find a better one.", report::words(sentence))
        })?;
        if summary.status == Verdict::Planned && event.rooms.iter().any(|venue| venue.room.has_door()) {
            writeln!(out, "{}", walk(event, summary))?;
        }
        let file = Origin::of(plan_path);
        let next = self.event.next("print", self.output.as_deref());
        if summary.changed {
            writeln!(out, "Wrote {file}. Next: `{next}` makes the door lists, cards and maps.")?;
        } else {
            writeln!(out, "Nothing to repair, so {file} is unchanged. To start again, add --fresh.")?;
        }
        out.flush()
    }
}

/// Each list of people under its title, if it has any.
pub(super) fn changes(summary: &Summary) -> impl Iterator<Item = (&str, &Vec<Change>)> {
    let all = [
        ("Joined", &summary.joined),
        ("Left", &summary.left),
        ("Moved", &summary.moved),
        ("Without a seat", &summary.unseated),
    ];
    all.into_iter().filter(|(_, changes)| !changes.is_empty())
}

pub(super) fn renamed(Rename { from, to }: &Rename) -> String {
    format!("{from} is taken to be called {to} now. If that is another room, all who were in {from} must be told.")
}

fn moves(summary: &Summary) -> String {
    if summary.moved.len() <= summary.moves_at_least {
        return "No repair can move fewer people.".to_owned();
    }
    format!(
        "This may not be the smallest repair: any must move at least {}. If fewer than {} will do, more --effort may find it.",
        count(summary.moves_at_least, "person"),
        number(summary.moved.len())
    )
}

fn walk(event: &Event, summary: &Summary) -> String {
    /// A wider gap says more of the bound, or of what else the plan was made for, than of the plan.
    const WIDEST_PERCENT: f64 = 5.0;
    let (walk, least) = (summary.walk, summary.lower_bound);
    let percent = ((walk - least) as f64 / least.max(1) as f64 * 1e3).ceil() / 10.0;
    let how_near = match event.fill {
        _ if walk == least => ": the least possible".to_owned(),
        Fill::Near if percent <= WIDEST_PERCENT => format!(": within {percent}% of the least possible"),
        _ => String::new(),
    };
    format!("The walk from the doors is {} in all{how_near}.", count(walk as usize, "step"))
}
