//! The same work in a browser, on the same files.

mod assets;
mod guard;
mod links;
mod refusal;
mod role;
mod routes;
mod state;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use crate::error::Error;
use crate::workspace::Workspace;
use guard::Tokens;
use state::Apps;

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
        let refused = |error| Error::new(format!("cannot listen on {address}: {error}; try another --port or --host"));
        let listener = TcpListener::bind(address).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        let tokens = (address.ip() != Ipv4Addr::LOCALHOST).then(Tokens::new).transpose()?;
        Ok(Self { listener, address, tokens })
    }

    pub fn links(&self) -> Links {
        let at = |ip| format!("http://{}", SocketAddr::new(ip, self.address.port()));
        let mut addresses = links::reachable(self.address.ip()).into_iter().map(|(ip, adapter)| (at(ip), adapter));
        let first = addresses.next().unwrap_or_default().0;
        let Some(Tokens { door, organiser }) = &self.tokens else { return Links { first, ..Links::default() } };
        Links {
            organiser: Some(format!("{first}/?token={organiser}")),
            first: format!("{first}/?token={door}"),
            others: addresses.map(|(address, adapter)| (format!("{address}/?token={door}"), adapter)).collect(),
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
