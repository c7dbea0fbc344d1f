//! What the server keeps between requests, beyond what its workspace does.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::workspace::plan::Proposal;
use crate::workspace::{Workspace, serial};

/// An [`App`] for the event, and one for each sitting that has been asked for.
pub struct Apps {
    whole: Arc<App>,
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
    /// The latest plan that was proposed and its number, until it is saved.
    pending: Mutex<Option<(u64, Proposal)>>,
}

impl App {
    fn new(workspace: Workspace, sitting: Option<&str>) -> Self {
        Self { sitting: sitting.map(str::to_owned), workspace, pending: Mutex::new(None) }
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
