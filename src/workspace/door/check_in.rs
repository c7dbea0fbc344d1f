//! Check-ins and undos, each done once however often a desk sends it.

use serde::{Deserialize, Serialize};

use super::desk::DeskRow;
use crate::error::{Code, Error};
use crate::message::Audience;
use crate::workspace::log::{Action, Attendance};
use crate::workspace::state::{Session, Snapshot, Workspace};

const LONGEST_KEY: usize = 200;

/// What a desk adds to a request so that it is safe to send again.
#[derive(Deserialize, Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Receipt {
    key: Option<String>,
    /// The id of the event that it is meant for.
    event: Option<String>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Who {
    pub(super) id: String,
    #[serde(flatten)]
    pub(super) receipt: Receipt,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct CheckInUndo {
    #[serde(flatten)]
    who: Who,
    /// The key of the one check-in to take back. Without it, all of this person's are.
    of: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Ticket {
    #[serde(flatten)]
    pub row: DeskRow,
    /// Whether they were present before.
    already: bool,
    /// After an undo that leaves them present, the keys of their other check-ins.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    standing: Option<Vec<String>>,
}

impl Ticket {
    pub(super) fn new(row: DeskRow, already: bool) -> Self {
        Self { row, already, standing: None }
    }
}

impl Receipt {
    pub(super) fn key(&self) -> Option<&str> {
        self.key.as_deref().filter(|key| !key.is_empty())
    }
}

impl Workspace {
    /// Once it returns, the check-in is on the disk. Twice is harmless.
    pub fn check_in(&self, who: &Who) -> Result<Ticket, Error> {
        self.once(&who.receipt, &("check-in", &who.id), |snapshot, log| {
            let before = snapshot.row_of(&who.id, &log.present)?;
            let already = before.present;
            if log.is_taken_back(&before.id, who.receipt.key())? {
                return Ok(Ticket::new(before, already));
            }
            if !already {
                snapshot.require_seats()?;
                log.record(Action::CheckIn, &before.entry())?;
            }
            log.add_scan(&before.id, who.receipt.key())?;
            Ok(Ticket::new(DeskRow { present: true, ..before }, already))
        })
    }

    /// Somebody stays present for as long as any of their check-ins has not been taken back.
    pub fn undo_check_in(&self, CheckInUndo { who, of }: &CheckInUndo) -> Result<Ticket, Error> {
        let of = of.as_deref().filter(|key| !key.is_empty());
        let request: Vec<&str> = ["undo", &who.id].into_iter().chain(of).collect();
        self.once(&who.receipt, &request, |snapshot, log| {
            let before = snapshot.row_of(&who.id, &log.present)?;
            let standing =
                of.map(|key| log.take_back_scan(&before.id, key)).transpose()?.filter(|keys| !keys.is_empty());
            let present = standing.is_some();
            if before.present && !present {
                log.record(Action::Undo, &before.entry())?;
            }
            Ok(Ticket { already: before.present, row: DeskRow { present, ..before }, standing })
        })
    }

    /// Does the work, unless this request has been answered under its key. The answer is logged with what it did.
    pub(super) fn once(
        &self,
        receipt: &Receipt,
        request: &impl Serialize,
        work: impl FnOnce(&mut Snapshot, &mut Attendance) -> Result<Ticket, Error>,
    ) -> Result<Ticket, Error> {
        let key = receipt.key();
        if key.is_some_and(|key| key.len() > LONGEST_KEY) {
            return Err(Error::new(format!("the key is past the limit of {LONGEST_KEY} bytes")));
        }
        if receipt.event.as_ref().is_some_and(|event| *event != self.folder.id()) {
            return Err(Code::OtherEvent.error("This is for another event than the one that hallplan has open."));
        }
        let (request, mut session) = (serde_json::to_string(request).map_err(Error::new)?, self.session());
        // No log is made for an event that cannot be opened.
        session.latest_files()?;
        session.change(Session::latest_files, |snapshot, log| {
            if let Some(earlier) = key.map(|key| log.earlier_answer(key, &request)).transpose()?.flatten() {
                let earlier: Result<Ticket, (Code, String)> = serde_json::from_str(&earlier).map_err(Error::new)?;
                return Ok(earlier.map_err(|(code, message)| code.error(message)));
            }
            let answer = work(snapshot, log);
            let kept = match &answer {
                Ok(ticket) => Ok(ticket),
                Err(error) if error.code == Code::Storage => return Err(error.clone()),
                Err(error) if is_final(error.code) => Err((error.code, Audience::Terminal.words(error))),
                Err(_) => return Ok(answer),
            };
            if let Some(key) = key {
                log.keep_answer(key, &request, &serde_json::to_string(&kept).map_err(Error::new)?)?;
            }
            Ok(answer)
        })?
    }
}

/// Whether a refusal is about the person, and not about files that may be mended before the next try.
fn is_final(code: Code) -> bool {
    [Code::UnknownId, Code::NoSeat, Code::IdTaken, Code::Conflict, Code::Ignored].contains(&code)
}
