//! The same work in a browser, on the same files.

mod assets;
mod guard;
mod refusal;
mod routes;
mod state;

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

use crate::error::Error;
use crate::workspace::Workspace;
use guard::Tokens;
use state::Apps;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    tokens: Option<Tokens>,
}

impl Server {
    pub fn bind(address: SocketAddr) -> Result<Self, Error> {
        let refused = |error| Error::new(format!("cannot listen on {address}: {error}; try another --port or --host"));
        let listener = TcpListener::bind(address).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        let tokens = (address.ip() != Ipv4Addr::LOCALHOST).then(Tokens::new).transpose()?;
        Ok(Self { listener, address, tokens })
    }

    /// The link to open. Where tokens are needed it is the door desk's, and the organiser's follows.
    pub fn links(&self) -> (String, Option<String>) {
        let address = SocketAddr::new(reachable(self.address.ip()), self.address.port());
        match &self.tokens {
            None => (format!("http://{address}"), None),
            Some(tokens) => (
                format!("http://{address}/?token={}", tokens.door),
                Some(format!("http://{address}/?token={}", tokens.organiser)),
            ),
        }
    }

    /// `sitting` is that of requests which name none.
    pub fn run(self, workspace: Workspace, sitting: Option<String>) -> Result<(), Error> {
        let serve = || {
            self.listener.set_nonblocking(true)?;
            tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build()?.block_on(async {
                let service = routes::all(Apps::new(workspace, sitting), self.tokens)
                    .into_make_service_with_connect_info::<guard::Reached>();
                axum::serve(tokio::net::TcpListener::from_std(self.listener)?, service).await
            })
        };
        serve().map_err(|error: std::io::Error| Error::new(format!("the server stopped: {error}")))
    }
}

/// An address at which a phone can reach a server that listens on this one.
fn reachable(address: IpAddr) -> IpAddr {
    if !address.is_unspecified() {
        return address;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces
        .iter()
        .filter(|interface| interface.ip().is_ipv4() == address.is_ipv4() && !interface.is_link_local());
    usable.min_by_key(|interface| interface.is_loopback()).map_or(address, if_addrs::Interface::ip)
}
