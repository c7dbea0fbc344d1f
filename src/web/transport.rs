//! From HTTP to the routes, and back.

use std::sync::Arc;

use axum::body::{Body, to_bytes};
use axum::extract::{ConnectInfo, State};
use axum::http::request::Parts;
use axum::http::{self, header};

use super::guard::{Reached, Tokens, identify};
use crate::api::{Request, Response, Role, Routes, past_limit, refusal};
use crate::error::{Code, Error};
use crate::message::Audience;

/// The pages send this header, and get each message as its parts.
const FROM_PAGES: &str = "hallplan-pages";

/// Of every answer that has none of its own.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"),
    ("cache-control", "no-store"),
    ("x-content-type-options", "nosniff"),
    ("referrer-policy", "same-origin"),
];

/// What one address serves, and to whom.
pub struct Site {
    pub routes: Routes,
    pub tokens: Option<Tokens>,
}

pub async fn respond(
    State(site): State<Arc<Site>>,
    ConnectInfo(reached): ConnectInfo<Reached>,
    request: http::Request<Body>,
) -> http::Response<Body> {
    let (head, body) = request.into_parts();
    let mut response = match identify(site.tokens.as_ref(), reached, &head) {
        Ok((role, cookie)) => {
            let response = answer(site, head, body, role).await.unwrap_or_else(|error| refusal(&error, role));
            cookie.into_iter().fold(response, |response, cookie| response.with("set-cookie", cookie))
        }
        Err(error) if error.code == Code::NeedsToken && head.uri.path() == "/" => {
            Response { status: 401, ..Response::file("expired.html", include_str!("assets/expired.html")) }
        }
        Err(error) => refusal(&error, Role::Door),
    };
    for (name, value) in HEADERS {
        response.headers.extend(response.headers.iter().all(|own| own.0 != name).then(|| (name, value.to_owned())));
    }
    let builder = http::Response::builder().status(response.status);
    let builder = response.headers.into_iter().fold(builder, |builder, (name, value)| builder.header(name, value));
    builder.body(response.body.into()).unwrap_or_default()
}

fn request<'a>(head: &'a Parts, body: &'a [u8], role: Role) -> Request<'a> {
    Request {
        method: if head.method == http::Method::HEAD { "GET" } else { head.method.as_str() },
        path: head.uri.path(),
        query: head.uri.query().unwrap_or_default(),
        body,
        role,
        audience: if head.headers.contains_key(FROM_PAGES) { Audience::Pages } else { Audience::Terminal },
    }
}

async fn answer(site: Arc<Site>, head: Parts, body: Body, role: Role) -> Result<Response, Error> {
    let length = head.headers.get(header::CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    let most = site.routes.most_bytes(&request(&head, &[], role), length)?;
    let body = to_bytes(body, most as usize).await.map_err(|_| past_limit(most))?;
    let work = tokio::task::spawn_blocking(move || site.routes.answer(&request(&head, &body, role)));
    work.await.map_err(|_| Code::Internal.error("Something went wrong in hallplan; please report it."))
}
