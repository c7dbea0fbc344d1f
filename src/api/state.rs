//! What the server keeps between requests, beyond what its workspace does.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::error::Error;
use crate::workspace::plan::proposal::Proposal;
use crate::workspace::{Workspace, serial};

/// An [`App`] for the event, and one for each sitting that has been asked for.
pub struct Apps {
    pub whole: Arc<App>,
    /// The sitting of a request that names none.
    default: Option<String>,
    sittings: Mutex<BTreeMap<String, Arc<App>>>,
}

impl Apps {
    pub fn new(workspace: Workspace, default: Option<String>) -> Self {
        Self { whole: Arc::new(App::new(workspace, None)), default, sittings: Mutex::default() }
    }

    pub fn known(&self, sitting: Option<&str>) -> Option<Arc<App>> {
        match sitting.or(self.default.as_deref()) {
            Some(name) => self.sittings().get(&Workspace::sitting_key(name)).cloned(),
            None => Some(Arc::clone(&self.whole)),
        }
    }

    /// Only a sitting that the event has is kept. The pages that set the event up work with any other too.
    pub fn open(&self, sitting: Option<&str>) -> Arc<App> {
        let name = sitting.or(self.default.as_deref());
        let app = Arc::new(App::new(self.whole.workspace.sitting(name), name));
        match name.filter(|_| app.workspace.open().is_ok()) {
            Some(name) => Arc::clone(self.sittings().entry(Workspace::sitting_key(name)).or_insert(app)),
            None => app,
        }
    }

    fn sittings(&self) -> MutexGuard<'_, BTreeMap<String, Arc<App>>> {
        self.sittings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct App {
    pub sitting: Option<String>,
    pub workspace: Workspace,
    /// The latest plans that were proposed, each with its number, until they are saved.
    pending: Mutex<VecDeque<(u64, Arc<Proposal>)>>,
}

impl App {
    fn new(workspace: Workspace, sitting: Option<&str>) -> Self {
        Self { sitting: sitting.map(str::to_owned), workspace, pending: Mutex::default() }
    }

    /// Keeps a proposal, and returns the number to ask for it by.
    pub fn hold(&self, proposal: Proposal) -> u64 {
        /// Enough for a few tabs, each with a few tries.
        const MOST: usize = 16;
        let (mut pending, number) = (self.pending(), serial());
        pending.truncate(MOST - 1);
        pending.push_front((number, proposal.into()));
        number
    }

    /// Saves a proposal, and returns the plan's new version. One that could not be written may be tried again.
    pub fn accept(&self, number: u64) -> Result<u64, Error> {
        let found = self.pending().iter().find(|(own, _)| *own == number).map(|(_, proposal)| Arc::clone(proposal));
        let saved = self.workspace.commit(&*found.ok_or_else(Proposal::stale)?)?;
        self.pending().retain(|(own, _)| *own != number);
        Ok(saved.version)
    }

    fn pending(&self) -> MutexGuard<'_, VecDeque<(u64, Arc<Proposal>)>> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
