//! Who may ask: only pages of this server, and beyond 127.0.0.1 only with a token.

use std::net::SocketAddr;

use axum::extract::connect_info::Connected;
use axum::http::header;
use axum::http::request::Parts;
use axum::serve::IncomingStream;

use crate::api::Role;
use crate::error::{Code, Error};

pub struct Tokens {
    pub door: String,
    pub organiser: String,
}

impl Tokens {
    pub fn new() -> Result<Self, Error> {
        let token = || {
            let mut bytes = [0; 16];
            getrandom::fill(&mut bytes).map_err(|error| Error::new(format!("cannot make a token: {error}")))?;
            Ok::<_, Error>(format!("{:032x}", u128::from_le_bytes(bytes)))
        };
        Ok(Self { door: token()?, organiser: token()? })
    }

    fn role(&self, offered: &str) -> Option<Role> {
        // Every byte is compared, so that the time taken tells nothing.
        let matches = |token: &str| {
            token.len() == offered.len()
                && token.bytes().zip(offered.bytes()).fold(0, |differ, (a, b)| differ | (a ^ b)) == 0
        };
        [(&self.organiser, Role::Organiser), (&self.door, Role::Door)]
            .into_iter()
            .find(|(token, _)| matches(token))
            .map(|(_, role)| role)
    }
}

/// The address of this computer that a connection came to.
#[derive(Clone, Copy)]
pub struct Reached(Option<SocketAddr>);

impl Connected<IncomingStream<'_, tokio::net::TcpListener>> for Reached {
    fn connect_info(stream: IncomingStream<'_, tokio::net::TcpListener>) -> Self {
        let _ = stream.io().set_nodelay(true);
        Self(stream.io().local_addr().ok().map(|address| SocketAddr::new(address.ip().to_canonical(), address.port())))
    }
}

/// Any other name may be one that a foreign page has pointed at this computer.
fn is_own_host(host: &str, reached: SocketAddr) -> bool {
    let host =
        if host.ends_with(']') || !host.contains(':') { format!("{host}:80") } else { host.to_ascii_lowercase() };
    let is_local = |named: SocketAddr| named.ip().is_unspecified() && named.port() == reached.port();
    host.parse() == Ok(reached)
        || (reached.ip().is_loopback()
            && (host == format!("localhost:{}", reached.port()) || host.parse().is_ok_and(is_local)))
}

/// The request's role, and the cookie that keeps it if it came by a link.
pub fn identify(
    tokens: Option<&Tokens>,
    Reached(reached): Reached,
    request: &Parts,
) -> Result<(Role, Option<String>), Error> {
    let text = |name| request.headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let host = text(header::HOST).unwrap_or_default();
    let own_origin = text(header::ORIGIN).is_none_or(|origin| origin.strip_prefix("http://") == Some(host));
    let Some(reached) = reached.filter(|&reached| is_own_host(host, reached) && own_origin) else {
        return Err(
            Code::Forbidden.error("This request comes from another site. Use the address that hallplan printed.")
        );
    };
    let linked =
        request.uri.query().into_iter().flat_map(|query| query.split('&')).find_map(|pair| pair.strip_prefix("token="));
    let named = linked.or(text(header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer ")));
    let cookies = text(header::COOKIE)
        .into_iter()
        .flat_map(|cookies| cookies.split(';'))
        .filter_map(|cookie| cookie.split_once('='));
    let role = tokens.map_or(Some(Role::Organiser), |tokens| match named {
        Some(token) => tokens.role(token),
        None => cookies.filter_map(|(_, token)| tokens.role(token)).max(),
    });
    let role = role.ok_or_else(|| {
        Code::NeedsToken.error("This link has expired. Ask the organiser for the new link or its QR code.")
    })?;
    let cookie = linked
        .filter(|_| tokens.is_some())
        .map(|token| format!("hallplan-{}-{}={token}; Path=/; HttpOnly; SameSite=Lax", reached.port(), role as u8));
    Ok((role, cookie))
}
