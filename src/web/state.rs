//! What the server keeps between requests, beyond what its workspace does.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::workspace::plan::Proposal;
use crate::workspace::{Workspace, serial};

pub struct App {
    pub workspace: Workspace,
    /// The latest plan that was proposed and its number, until it is saved.
    pending: Mutex<Option<(u64, Proposal)>>,
}

impl App {
    pub fn new(workspace: Workspace) -> Self {
        Self { workspace, pending: Mutex::new(None) }
    }

    /// Keeps a proposal in place of any other, and returns the number to ask for it by.
    pub fn hold(&self, proposal: Proposal) -> u64 {
        self.pending().insert((serial(), proposal)).0
    }

    pub fn take(&self, number: u64) -> Option<Proposal> {
        Some(self.pending().take_if(|(held, _)| *held == number)?.1)
    }

    fn pending(&self) -> MutexGuard<'_, Option<(u64, Proposal)>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
