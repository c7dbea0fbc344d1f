//! An event's door desk on the network, which its organiser turns on and off, with its link and QR code.

use std::net::Ipv4Addr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::assets::{self, Menu};
use super::links;
use super::server::Server;
use crate::api::{self, Group, Role, Routes, Served};
use crate::error::Error;

pub struct Phones {
    pub served: Arc<Served>,
    usual_port: u16,
    runtime: Handle,
    door: Mutex<Option<Door>>,
}

struct Door {
    port: u16,
    token: String,
    stop: oneshot::Sender<()>,
    task: JoinHandle<std::io::Result<()>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PhonesView {
    title: String,
    is_on: bool,
    /// One for each network that the computer is on, the likeliest first.
    links: Vec<PhoneLink>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PhoneLink {
    address: String,
    adapter: String,
    /// The QR code, as SVG.
    code: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Switch {
    is_on: bool,
}

impl Phones {
    pub fn new(served: Arc<Served>, usual_port: u16, runtime: Handle) -> Arc<Self> {
        Arc::new(Self { served, usual_port, runtime, door: Mutex::default() })
    }

    /// For this computer only.
    pub fn routes(self: Arc<Self>) -> Routes {
        Group::new(Role::Organiser, move |_| Ok(Arc::clone(&self)))
            .plain("GET /api/phones", |phones| Ok(phones.view()))
            .json("POST /api/phones", |phones, &Switch { is_on }| {
                if is_on {
                    phones.turn_on()?;
                } else {
                    phones.turn_off();
                }
                Ok(phones.view())
            })
            .done()
    }

    fn door(&self) -> MutexGuard<'_, Option<Door>> {
        self.door.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn is_on(&self) -> bool {
        self.door().is_some()
    }

    /// With a link for each network that this computer is on by now.
    fn view(&self) -> PhonesView {
        let (title, door) = (self.served.title(), self.door());
        let Some(Door { port, token, .. }) = &*door else {
            return PhonesView { title, is_on: false, links: Vec::new() };
        };
        let link = |(ip, adapter)| {
            let address = links::link((ip, *port).into(), Some(token));
            let code = QrCode::new(&address).map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
            PhoneLink { address, adapter, code }
        };
        let addresses = links::reachable(Ipv4Addr::UNSPECIFIED.into()).into_iter().filter(|(ip, _)| !ip.is_loopback());
        PhonesView { title, is_on: true, links: addresses.map(link).collect() }
    }

    /// Nobody is told the organiser's token of this address, so it opens the door desk only.
    fn turn_on(&self) -> Result<(), Error> {
        let mut door = self.door();
        if door.is_none() {
            let server = Server::bind_or_next(Ipv4Addr::UNSPECIFIED.into(), self.usual_port)?;
            let (port, token) = (server.port(), server.door_token().unwrap_or_default().to_owned());
            let (routes, (stop, stopped)) =
                (assets::routes(Menu::Event).and(api::routes(&self.served)), oneshot::channel());
            let task = self.runtime.spawn(server.serve(routes, async { stopped.await.unwrap_or_default() }));
            *door = Some(Door { port, token, stop, task });
        }
        Ok(())
    }

    /// The link never works again.
    pub fn turn_off(&self) {
        /// A phone that has left the network may never end its request.
        const PATIENCE: Duration = Duration::from_secs(2);
        let mut door = self.door();
        if let Some(Door { stop, task, .. }) = door.take() {
            drop(stop);
            let _ = self.runtime.block_on(async { tokio::time::timeout(PATIENCE, task).await });
        }
    }
}
