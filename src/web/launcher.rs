//! The start page, and the events that have been opened from it.
//!
//! Each event has an address of its own, so a tab that was left open never acts on another event.

use std::net::Ipv4Addr;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::time::Duration;

use tokio::runtime::{Handle, Runtime};
use tokio::sync::watch;

use super::assets::{self, Menu};
use super::phones::Phones;
use super::running::Running;
use super::server::{Server, runtime, watched};
use crate::api::{self, Routes, Served};
use crate::error::Error;
use crate::message::Message;
use crate::workspace::Workspace;
use crate::workspace::setup::Catalogue;

pub const START_PORT: u16 = 8642;

pub struct Launcher {
    pub(super) catalogue: Catalogue,
    opened: Mutex<Vec<Opened>>,
    is_stopped: watch::Sender<bool>,
    runtime: Handle,
    /// Those of the start page, which every address of its has.
    own_routes: fn(Arc<Self>) -> Routes,
    /// Whether a later double click has been left a way to this or another launcher.
    is_noted: Once,
}

/// An event that is being served.
#[derive(Clone)]
pub struct Opened {
    id: u64,
    pub address: String,
    pub(super) path: PathBuf,
    pub(super) phones: Arc<Phones>,
}

impl Opened {
    /// Of latecomers who were found without a seat.
    pub fn notices(&self) -> &[Message] {
        self.phones.served.catch_up()
    }
}

impl Launcher {
    pub(super) fn new(own_routes: fn(Arc<Self>) -> Routes) -> Result<(Arc<Self>, Runtime), Error> {
        let (runtime, is_stopped, is_noted) = (runtime()?, watch::Sender::new(false), Once::new());
        let (catalogue, opened, handle) = (Catalogue::of_user()?, Mutex::default(), runtime.handle().clone());
        Ok((Arc::new(Self { catalogue, opened, is_stopped, runtime: handle, own_routes, is_noted }), runtime))
    }

    pub fn folder(&self) -> &Path {
        self.catalogue.folder()
    }

    /// Serves the start page, and returns its address. The latest events get their own addresses back too, so that a
    /// tab from before a restart works again.
    pub fn start(self: &Arc<Self>, port: u16) -> Result<String, Error> {
        const LATEST: usize = 5;
        let address = self.listen(Server::bind_or_next(Ipv4Addr::LOCALHOST.into(), port)?, assets::routes(Menu::Start));
        for path in self.catalogue.recent_events().take(LATEST) {
            // No tab could be at another port.
            let _ = self.serve_event(path, |id| Server::bind((Ipv4Addr::LOCALHOST, own_port(id)).into()));
        }
        Ok(address)
    }

    /// Serves an event, unless it does already.
    pub fn open(self: &Arc<Self>, path: &Path, port: Option<u16>) -> Result<Opened, Error> {
        let path = std::path::absolute(path).map_err(Error::new)?;
        if path.is_file() {
            self.catalogue.require_event(&path)?;
        }
        let bind = |id| Server::bind_or_next(Ipv4Addr::LOCALHOST.into(), port.unwrap_or(own_port(id)));
        let opened = self.serve_event(path.clone(), bind)?;
        {
            // Two requests must not rewrite the list at once.
            let _lock = self.opened();
            self.catalogue.remember(&path);
        }
        opened.phones.served.catch_up();
        Ok(opened)
    }

    /// `bind` is given the event's id.
    fn serve_event(
        self: &Arc<Self>,
        path: PathBuf,
        bind: impl FnOnce(u64) -> Result<Server, Error>,
    ) -> Result<Opened, Error> {
        let workspace = Workspace::at(&path).shared()?;
        let (id, mut opened) = (workspace.id(), self.opened());
        if let Some(known) = opened.iter().find(|known| known.id == id) {
            return Ok(known.clone());
        }
        let phones = Phones::new(watched(Served::on_demand(workspace)), own_port(id) + 1, self.runtime.clone());
        let routes = assets::routes(Menu::Opened).and(api::routes(&phones.served)).and(Arc::clone(&phones).routes());
        let address = self.listen(bind(id)?, routes);
        Ok(opened.push_mut(Opened { id, address, path, phones }).clone())
    }

    pub(super) fn opened(&self) -> MutexGuard<'_, Vec<Opened>> {
        self.opened.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn listen(self: &Arc<Self>, server: Server, routes: Routes) -> String {
        let (address, routes) = (server.links().first, routes.and((self.own_routes)(Arc::clone(self))));
        self.is_noted.call_once(|| {
            if self.catalogue.noted_port() != Some(server.port()) && Running::of(&self.catalogue).is_none() {
                self.catalogue.note_port(server.port());
            }
        });
        let (mut signal, in_use) = (self.is_stopped.subscribe(), self.is_stopped.subscribe());
        self.runtime.spawn(async move {
            let _ = server.serve(routes, async move { drop(signal.wait_for(|&is_stopped| is_stopped).await) }).await;
            drop(in_use);
        });
        address
    }

    pub(super) fn stop(&self) {
        self.is_stopped.send_replace(true);
    }

    /// Returns once a page has stopped it, and the requests under way are answered.
    pub fn wait(&self, runtime: Runtime) {
        /// A search may take minutes, and saves nothing.
        const PATIENCE: Duration = Duration::from_secs(5);
        drop(runtime.block_on(self.is_stopped.subscribe().wait_for(|&is_stopped| is_stopped)));
        let opened = self.opened().clone();
        for event in opened {
            event.phones.turn_off();
        }
        let _ = runtime.block_on(async { tokio::time::timeout(PATIENCE, self.is_stopped.closed()).await });
        runtime.shutdown_background();
    }
}

/// A browser keeps unsent scans by address, so an event has the same two ports each time, if they are free.
fn own_port(id: u64) -> u16 {
    20_000 + 2 * (id % 4_000) as u16
}
