//! A request and its answer, whatever carries them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::role::Role;
use crate::error::{Code, Error};
use crate::message::Audience;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub method: &'a str,
    pub path: &'a str,
    pub query: &'a str,
    pub body: &'a [u8],
    pub role: Role,
    pub audience: Audience,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

impl Request<'_> {
    pub fn query<T: DeserializeOwned>(&self) -> Result<T, Error> {
        serde_urlencoded::from_str(self.query)
            .map_err(|cause| Error::new(format!("The request's address is not as expected: {cause}")))
    }

    /// A `GET` has it in its address, and any other as JSON.
    pub(super) fn input<T: DeserializeOwned>(&self) -> Result<T, Error> {
        if self.method == "GET" {
            return self.query();
        }
        serde_json::from_slice(self.body)
            .map_err(|cause| Error::new(format!("The request's JSON is not as expected: {cause}")))
    }

    /// What follows the last slash.
    pub fn file_name(&self) -> &str {
        self.path.rsplit('/').next().unwrap_or_default()
    }
}

impl Response {
    /// The name's ending says the type.
    pub fn file(name: &str, body: impl Into<Vec<u8>>) -> Self {
        let kind = match name.rsplit('.').next() {
            Some("json") => "application/json",
            Some("js") => "text/javascript; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("html") => "text/html; charset=utf-8",
            Some("csv") => "text/csv; charset=utf-8",
            Some("svg") => "image/svg+xml",
            Some("zip") => "application/zip",
            _ => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
        };
        Self { status: 200, headers: vec![("content-type", kind.to_owned())], body: body.into() }
    }

    pub(super) fn json(value: &impl Serialize) -> Result<Self, Error> {
        serde_json::to_vec(value).map(|body| Self::file(".json", body)).map_err(|cause| Code::Internal.error(cause))
    }

    pub(super) fn download(name: &str, body: Vec<u8>) -> Self {
        // A header is ASCII, so any other name goes in the form of RFC 8187.
        let escaped = || serde_urlencoded::to_string([("", name)]).unwrap_or_default()[1..].replace('+', "%20");
        let named = if name.is_ascii() { format!("=\"{name}\"") } else { format!("*=UTF-8''{}", escaped()) };
        Self::file(name, body).with("content-disposition", format!("attachment; filename{named}"))
    }

    /// A page or picture that holds its own styles and script, and may fetch nothing.
    pub(super) fn standalone(name: &str, body: impl Into<Vec<u8>>) -> Self {
        let policy =
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'none'";
        Self::file(name, body).with("content-security-policy", policy.to_owned())
    }

    pub fn with(mut self, header: &'static str, value: String) -> Self {
        self.headers.push((header, value));
        self
    }
}
