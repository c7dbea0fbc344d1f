//! An event's door desk on the network, which its organiser turns on and off.

use std::net::Ipv4Addr;
use std::sync::Arc;
use std::time::Duration;

use tokio::sync::{Mutex, oneshot};
use tokio::task::JoinHandle;

use super::assets::Menu;
use super::server::Server;
use super::{links, routes};
use crate::api::state::Apps;
use crate::error::Error;

pub struct Phones {
    pub apps: Arc<Apps>,
    usual_port: u16,
    door: Mutex<Option<Door>>,
}

struct Door {
    port: u16,
    token: String,
    stop: oneshot::Sender<()>,
    task: JoinHandle<std::io::Result<()>>,
}

impl Phones {
    pub fn new(apps: Arc<Apps>, usual_port: u16) -> Self {
        Self { apps, usual_port, door: Mutex::default() }
    }

    pub async fn is_on(&self) -> bool {
        self.door.lock().await.is_some()
    }

    /// The link on each network that this computer is on by now, with its adapter; `None` while it is off.
    pub async fn links(&self) -> Option<Vec<(String, String)>> {
        let door = self.door.lock().await;
        let Door { port, token, .. } = door.as_ref()?;
        let addresses = links::reachable(Ipv4Addr::UNSPECIFIED.into()).into_iter().filter(|(ip, _)| !ip.is_loopback());
        Some(addresses.map(|(ip, adapter)| (links::link((ip, *port).into(), Some(token)), adapter)).collect())
    }

    /// Nobody is told the organiser's token of this address, so it opens the door desk only.
    pub async fn turn_on(&self) -> Result<(), Error> {
        let mut door = self.door.lock().await;
        if door.is_none() {
            let server = Server::bind_or_next(Ipv4Addr::UNSPECIFIED.into(), self.usual_port)?;
            let (port, token) = (server.port(), server.door_token().unwrap_or_default().to_owned());
            let routes = routes::pages(Menu::Event).merge(routes::event(Arc::clone(&self.apps)));
            let (stop, stopped) = oneshot::channel();
            let task = tokio::spawn(server.serve(routes, async { stopped.await.unwrap_or_default() }));
            *door = Some(Door { port, token, stop, task });
        }
        Ok(())
    }

    /// The link never works again.
    pub async fn turn_off(&self) {
        /// A phone that has left the network may never end its request.
        const PATIENCE: Duration = Duration::from_secs(2);
        let mut door = self.door.lock().await;
        if let Some(Door { stop, task, .. }) = door.take() {
            drop(stop);
            let _ = tokio::time::timeout(PATIENCE, task).await;
        }
    }
}
