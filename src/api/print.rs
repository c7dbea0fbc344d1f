//! The print pack.

use serde::Serialize;

use super::exchange::{Request, Response};
use super::state::Visit;
use crate::draw::pages::rota;
use crate::error::{Code, Error};
use crate::message::message;
use crate::workspace::Workspace;
use crate::workspace::print::Printing;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PackView {
    fingerprint: String,
    /// The cards, if only those that changed were made.
    changed_cards: Option<usize>,
}

fn view(on: &Visit, printing: Printing) -> Result<PackView, Error> {
    match printing {
        Printing::Done(pack) => {
            if on.workspace().sitting_name().is_none() {
                on.workspace().print_any_rota()?;
            }
            Ok(PackView { fingerprint: pack.fingerprint, changed_cards: pack.cards.map(|cards| cards.new.len()) })
        }
        Printing::Refused(breaches) => {
            Err(Code::BreaksRules.error(message!("Repair the plan first: {}.", &breaches[0].message)))
        }
    }
}

pub fn write(on: &Visit) -> Result<PackView, Error> {
    view(on, on.workspace().print(&on.workspace().open()?, None, None)?)
}

pub fn write_changes(on: &Visit) -> Result<PackView, Error> {
    view(on, on.workspace().print_changes(&on.workspace().open()?)?)
}

/// A link to it may be in a tab that was opened before the latest change.
pub fn file(workspace: &Workspace, request: &Request) -> Result<Response, Error> {
    if request.file_name() == rota::FILE {
        return Ok(Response::standalone(rota::FILE, workspace.rota_sheets()?));
    }
    let bytes = workspace.printed_file(request.file_name())?;
    if !workspace.is_pack_current()? {
        return Err(Code::Stale.error("The print pack is out of date. Make it again, and open this page from there."));
    }
    Ok(Response::standalone(request.file_name(), bytes))
}

/// The path is as on the disk, so that the links between a week's pages work here too.
pub fn file_of_sitting(on: &Visit, request: &Request) -> Result<Response, Error> {
    file(&on.workspace().sitting_in(request.path.split('/').nth(2).unwrap_or_default())?, request)
}
