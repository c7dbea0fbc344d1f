//! One address that hallplan listens on.

use std::io;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use tokio::runtime::Runtime;

use super::assets::{self, Menu};
use super::guard::{Reached, Tokens};
use super::links;
use super::transport::{Site, respond};
use crate::api::{self, Routes, Served};
use crate::error::Error;
use crate::workspace::Workspace;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    tokens: Option<Tokens>,
}

#[derive(Default)]
pub struct Links {
    /// Where tokens are needed, it is the door desk's.
    pub first: String,
    pub organiser: Option<String>,
    /// The door desk's on the computer's other networks, each with its adapter.
    pub others: Vec<(String, String)>,
}

impl Server {
    pub fn bind(address: SocketAddr) -> Result<Self, Error> {
        let refused = |error| Error::new(format!("cannot listen on {address}: {error}"));
        let listener = TcpListener::bind(address).map_err(refused)?;
        listener.set_nonblocking(true).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        let tokens = (address.ip() != Ipv4Addr::LOCALHOST).then(Tokens::new).transpose()?;
        Ok(Self { listener, address, tokens })
    }

    /// On any free port if that one is busy.
    pub(super) fn bind_or_next(ip: IpAddr, port: u16) -> Result<Self, Error> {
        Self::bind(SocketAddr::new(ip, port)).or_else(|_| Self::bind(SocketAddr::new(ip, 0)))
    }

    pub(super) fn port(&self) -> u16 {
        self.address.port()
    }

    pub(super) fn door_token(&self) -> Option<&str> {
        self.tokens.as_ref().map(|tokens| tokens.door.as_str())
    }

    pub fn links(&self) -> Links {
        let at = |ip, token| links::link(SocketAddr::new(ip, self.port()), token);
        let mut addresses = links::reachable(self.address.ip()).into_iter();
        let Some((first, _)) = addresses.next() else { return Links::default() };
        Links {
            first: at(first, self.door_token()),
            organiser: self.tokens.as_ref().map(|tokens| at(first, Some(&tokens.organiser))),
            others: addresses.map(|(ip, adapter)| (at(ip, self.door_token()), adapter)).collect(),
        }
    }

    /// `sitting` is that of requests which name none.
    pub fn run(self, workspace: Workspace, sitting: Option<String>) -> Result<(), Error> {
        let routes = assets::routes(Menu::Event).and(api::routes(&watched(Served::new(workspace, sitting))));
        let outcome = runtime()?.block_on(self.serve(routes, std::future::pending()));
        outcome.map_err(|error| Error::new(format!("the server stopped: {error}")))
    }

    /// Once `stop` comes, it takes no more requests, and ends when it has answered those that it has.
    pub(super) async fn serve(self, routes: Routes, stop: impl Future<Output = ()> + Send + 'static) -> io::Result<()> {
        let site = Router::new().fallback(respond).with_state(Arc::new(Site { routes, tokens: self.tokens }));
        let service = site.into_make_service_with_connect_info::<Reached>();
        axum::serve(tokio::net::TcpListener::from_std(self.listener)?, service).with_graceful_shutdown(stop).await
    }
}

/// Has edits of the event's plans logged every second, for as long as it is served.
pub(super) fn watched(served: Arc<Served>) -> Arc<Served> {
    let weak = Arc::downgrade(&served);
    std::thread::spawn(move || {
        while weak.upgrade().map(|served| served.log_edits()).is_some() {
            std::thread::sleep(Duration::from_secs(1));
        }
    });
    served
}

pub(super) fn runtime() -> Result<Runtime, Error> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
    runtime.map_err(|error| Error::new(format!("the server cannot start: {error}")))
}
