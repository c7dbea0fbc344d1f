//! The addresses at which a phone can reach this computer.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};

pub fn link(address: SocketAddr, token: Option<&str>) -> String {
    token.map_or_else(|| format!("http://{address}"), |token| format!("http://{address}/?token={token}"))
}

/// Each with its adapter's name, the likeliest first.
pub fn reachable(listening: IpAddr) -> Vec<(IpAddr, String)> {
    let adapters = if listening.is_unspecified() { if_addrs::get_if_addrs().unwrap_or_default() } else { Vec::new() };
    let is_usable = |adapter: &if_addrs::Interface| {
        adapter.ip().is_ipv4() == listening.is_ipv4() && adapter.is_oper_up() && !adapter.is_link_local()
    };
    let mut usable: Vec<_> = adapters.into_iter().filter(is_usable).filter(|adapter| !adapter.is_loopback()).collect();
    let default = usable.first().and_then(|_| of_default_route(listening));
    usable.sort_by_key(|adapter| Some(adapter.ip()) != default);
    if usable.is_empty() {
        let own = match listening {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => Ipv6Addr::LOCALHOST.into(),
            named => named,
        };
        return vec![(own, String::new())];
    }
    usable.into_iter().map(|adapter| (adapter.ip(), adapter.name)).collect()
}

/// Connecting a UDP socket sends nothing: it only has the system pick a route. The address is one kept for examples.
fn of_default_route(any: IpAddr) -> Option<IpAddr> {
    let socket = UdpSocket::bind((any, 0)).ok()?;
    socket.connect(if any.is_ipv4() { "203.0.113.1:9" } else { "[2001:db8::1]:9" }).ok()?;
    Some(socket.local_addr().ok()?.ip())
}
