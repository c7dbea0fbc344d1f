//! The plan: looked at, changed by hand, and made or repaired.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::rooms::Layout;
use super::state::Visit;
use crate::draw::pages::{PackFile, contents};
use crate::error::{Code, Diagnostic, Error};
use crate::message::Message;
use crate::proposal::audit::Audit;
use crate::proposal::summary::{Change, Summary};
use crate::workspace::door::DeskRow;
use crate::workspace::plan::{FirstSeats, Search};
use crate::workspace::print::{CardChanges, PackState};
use crate::workspace::state::Choice;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SeatingView {
    version: u64,
    columns: Vec<String>,
    /// The columns that a rule names.
    ruled: Vec<usize>,
    rooms: Vec<Layout>,
    people: Vec<PersonView>,
    /// Null if there is no plan.
    audit: Option<AuditView>,
    /// Of the event's files and the plan's.
    warnings: Vec<Message>,
    /// While there are any, the audit rests on a guess.
    questions: Vec<Diagnostic>,
    /// The folder of this sitting's files, if the event has sittings.
    folder: Option<String>,
    /// By id, the seat that each had before the pages moved them.
    first_seats: FirstSeats,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PersonView {
    #[serde(flatten)]
    row: DeskRow,
    needs: Vec<String>,
    fields: Vec<String>,
    /// For each of `ruled`, the place of their value in its order, which gives the colour.
    ranks: Vec<Option<usize>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AuditView {
    #[serde(flatten)]
    audit: Audit,
    fingerprint: String,
    pack: PackState,
    week_pack: PackState,
    /// Whose card is not that of the print pack.
    since_print: Vec<String>,
    /// The print pack's cards that are to be taken away.
    old_cards: Vec<String>,
    /// Whether the pack has only the cards that had changed.
    lacks_cards: bool,
    /// Those that this event's pack has.
    files: Vec<PackFile>,
}

pub fn read(on: &Visit) -> Result<SeatingView, Error> {
    let (snapshot, present) = on.workspace().open_with_present()?;
    let event = snapshot.event();
    let (columns, groupings) = (event.shown_columns(), event.shown_groupings());
    let ranks: Vec<_> = groupings.iter().map(|grouping| grouping.ranks()).collect();
    let people = event.people.iter().enumerate().map(|(index, person)| PersonView {
        row: snapshot.desk_row(index, &present),
        needs: person.shown_needs().map(str::to_owned).collect(),
        fields: columns.iter().map(|&column| person.fields[column].to_string()).collect(),
        ranks: groupings.iter().zip(&ranks).map(|(grouping, ranks)| ranks[grouping.group_of[index] as usize]).collect(),
    });
    let audit = match snapshot.audit() {
        Err(error) if error.code == Code::NoPlan => None,
        audit => Some((audit?, snapshot.fingerprint()?)),
    };
    let packs = on.workspace().pack_states(&snapshot);
    let cards = if packs.own == PackState::OutOfDate {
        on.workspace().changes_since_print(&snapshot)
    } else {
        CardChanges::default()
    };
    let [since_print, old_cards] = [cards.new, cards.withdrawn].map(|own| own.iter().map(Change::to_string).collect());
    let held = snapshot.others().unwrap_or_default();
    Ok(SeatingView {
        version: snapshot.version,
        columns: columns.iter().map(|&column| event.columns[column].clone()).collect(),
        ruled: groupings.iter().filter_map(|grouping| columns.binary_search(&grouping.column).ok()).collect(),
        rooms: event.rooms.iter().enumerate().map(|(room, venue)| Layout::of(venue).with_others(room, &held)).collect(),
        people: people.collect(),
        warnings: [&snapshot.remarks().warnings[..], &snapshot.of_plan.notes].concat(),
        questions: [&snapshot.remarks().questions[..], &snapshot.of_plan.questions].concat(),
        folder: on.workspace().folder.sitting_folder().map(str::to_owned),
        first_seats: on.workspace().first_seats(),
        audit: audit.map(|(audit, fingerprint)| AuditView {
            audit,
            fingerprint,
            pack: packs.own,
            week_pack: packs.week,
            lacks_cards: on.workspace().pack_lacks_cards(),
            files: contents(event, on.workspace().sitting_name().is_some()),
            since_print,
            old_cards,
        }),
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Told {
    /// By id, the seat that each was told of.
    seats: FirstSeats,
}

pub fn forget_movers(on: &Visit, told: &Told) -> Result<FirstSeats, Error> {
    on.workspace().forget_movers(&told.seats).map(|()| on.workspace().first_seats())
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct ProposalRequest {
    fresh: Option<bool>,
    /// A fresh plan that is unlike the last ones. Saving it files the last.
    next: Option<bool>,
    seed: Option<u64>,
    effort: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProposalView {
    number: u64,
    summary: Summary,
    lines: ChangeLines,
    /// How many have checked in.
    present: usize,
}

/// The summary's changes, each as a line of text.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ChangeLines {
    moved: Vec<String>,
    joined: Vec<String>,
    left: Vec<String>,
    unseated: Vec<String>,
}

pub fn search(on: &Visit) -> Search {
    /// Nobody waits longer than this at a page.
    const PATIENCE: Duration = Duration::from_mins(2);
    Search {
        fresh: false,
        partial: false,
        seed: 0,
        effort: 1,
        should_stop: Arc::new(on.workspace().after(Some(PATIENCE))),
    }
}

pub fn propose(on: &Visit, request: &ProposalRequest) -> Result<ProposalView, Error> {
    let next = (request.next == Some(true)).then(|| {
        let sitting = on.workspace().sitting_name();
        on.workspace().sitting(sitting).for_next_plan(sitting.map_or(Choice::All, Choice::Named))
    });
    let next = next.transpose()?;
    let search = Search {
        fresh: request.fresh == Some(true) || next.is_some(),
        seed: request.seed.unwrap_or(0),
        effort: request.effort.unwrap_or(1).clamp(1, 1000),
        ..search(on)
    };
    let workspace = next.as_ref().unwrap_or(on.workspace());
    let proposal = workspace.propose(&workspace.open()?, &search)?;
    let (summary, present) = (proposal.summary.clone(), proposal.present.len());
    let [moved, joined, left, unseated] = [&summary.moved, &summary.joined, &summary.left, &summary.unseated]
        .map(|changes| changes.iter().map(Change::to_string).collect());
    Ok(ProposalView {
        number: on.hold(proposal, next),
        summary,
        lines: ChangeLines { moved, joined, left, unseated },
        present,
    })
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Acceptance {
    number: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Accepted {
    version: u64,
}

pub fn accept(on: &Visit, acceptance: &Acceptance) -> Result<Accepted, Error> {
    Ok(Accepted { version: on.accept(acceptance.number)? })
}
