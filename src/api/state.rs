//! What is kept of an event between requests, beyond what its workspace keeps.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::exchange::Request;
use super::role::Role;
use crate::error::Error;
use crate::message::Message;
use crate::text::key;
use crate::workspace::plan::Proposal;
use crate::workspace::{Workspace, serial};

/// An event, and each of its sittings that has been asked for.
pub struct Served {
    whole: Arc<Sitting>,
    /// The sitting of a request that names none.
    default: Option<String>,
    sittings: Mutex<BTreeMap<String, Arc<Sitting>>>,
    /// What there was to say when it caught up with its files. Until then, it reads nothing.
    notices: OnceLock<Vec<Message>>,
}

struct Sitting {
    workspace: Workspace,
    /// The latest plans that were proposed, each with its number, until they are saved.
    pending: Mutex<VecDeque<(u64, Arc<Pending>)>>,
}

struct Pending {
    proposal: Proposal,
    /// Of a next plan: the event as it is once the last plan has been filed.
    filing: Option<Workspace>,
}

/// Who asks, and about which sitting.
pub struct Visit {
    sitting: Arc<Sitting>,
    pub role: Role,
}

#[derive(serde::Deserialize)]
struct Chosen {
    sitting: Option<String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Served {
    pub fn new(workspace: Workspace, default: Option<String>) -> Arc<Self> {
        Self::with_notices(workspace, default, Vec::new().into())
    }

    /// For an event that may never be asked for.
    pub fn on_demand(workspace: Workspace) -> Arc<Self> {
        Self::with_notices(workspace, None, OnceLock::new())
    }

    fn with_notices(workspace: Workspace, default: Option<String>, notices: OnceLock<Vec<Message>>) -> Arc<Self> {
        let whole = Arc::new(Sitting { workspace, pending: Mutex::default() });
        Arc::new(Self { whole, default, sittings: Mutex::default(), notices })
    }

    pub fn catch_up(&self) -> &[Message] {
        self.notices.get_or_init(|| self.whole.workspace.catch_up())
    }

    pub fn title(&self) -> String {
        self.whole.workspace.title()
    }

    /// Logs the moves that were made by editing a plan's file. No read does that, so a server calls this now and then.
    pub fn log_edits(&self) {
        let asked_for: Vec<_> = lock(&self.sittings).values().cloned().collect();
        for Sitting { workspace, .. } in asked_for.iter().chain([&self.whole]).map(Arc::as_ref) {
            if self.notices.get().is_some() && workspace.folder.has_log() {
                // What cannot be read or written now is tried again, and reported by the next request.
                let _ = workspace.open().and_then(|snapshot| workspace.log_edits(&snapshot));
            }
        }
    }

    pub(super) fn visit(&self, request: &Request) -> Result<Visit, Error> {
        let name = request.query::<Chosen>()?.sitting.or_else(|| self.default.clone());
        self.whole.workspace.require_folder()?;
        self.catch_up();
        Ok(Visit {
            sitting: name.map_or_else(|| Arc::clone(&self.whole), |name| self.sitting(&name)),
            role: request.role,
        })
    }

    /// Only a sitting that the event has is kept, and not while an answer may give it another folder. The pages that
    /// set the event up work with any other too.
    fn sitting(&self, name: &str) -> Arc<Sitting> {
        let known = |name: &str| lock(&self.sittings).get(&key(name)).cloned();
        known(name).unwrap_or_else(|| {
            let names = self.whole.workspace.sitting_names().unwrap_or_default();
            let name = names.iter().find(|own| own.is_called(name)).map_or(name, |own| &own.text);
            let new =
                Arc::new(Sitting { workspace: self.whole.workspace.sitting(Some(name)), pending: Mutex::default() });
            if new.workspace.open().is_ok_and(|now| now.plan().is_ok() || now.require_answers().is_ok()) {
                Arc::clone(lock(&self.sittings).entry(key(name)).or_insert(new))
            } else {
                new
            }
        })
    }
}

impl Visit {
    pub fn workspace(&self) -> &Workspace {
        &self.sitting.workspace
    }

    /// Keeps a proposal, and returns the number to ask for it by.
    pub fn hold(&self, proposal: Proposal, filing: Option<Workspace>) -> u64 {
        /// Enough for a few tabs, each with a few tries.
        const MOST: usize = 16;
        let (mut pending, number) = (lock(&self.sitting.pending), serial());
        pending.truncate(MOST - 1);
        pending.push_front((number, Pending { proposal, filing }.into()));
        number
    }

    /// Saves a proposal, and returns the plan's new version. One that could not be written may be tried again.
    pub fn accept(&self, number: u64) -> Result<u64, Error> {
        let pending = || lock(&self.sitting.pending);
        let found = pending().iter().find(|(own, _)| *own == number).map(|(_, own)| Arc::clone(own));
        let Pending { proposal, filing } = &*found.ok_or_else(Proposal::stale)?;
        let saved = filing.as_ref().unwrap_or(self.workspace()).commit(proposal)?;
        pending().retain(|(own, _)| *own != number);
        Ok(saved.version)
    }
}
