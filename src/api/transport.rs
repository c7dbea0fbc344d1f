//! What every route shares: its body as a type, and a thread to work on.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{FromRequest, FromRequestParts, Query, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::de::DeserializeOwned;

use super::state::{App, Apps};
use crate::error::{Code, Error};

pub type Answer<T> = Result<Json<T>, Error>;

/// Runs work that reads files or searches on a thread of its own, so that it holds up no other request.
pub async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T, Error> + Send + 'static) -> Result<T, Error> {
    let failed = |_| Err(Code::Internal.error("Something went wrong in hallplan; please report it."));
    tokio::task::spawn_blocking(work).await.unwrap_or_else(failed)
}

pub async fn answer<T: Send + 'static>(work: impl FnOnce() -> Result<T, Error> + Send + 'static) -> Answer<T> {
    aside(work).await.map(Json)
}

/// The event, or the sitting of it that the address names with `sitting`.
pub struct Shared(pub Arc<App>);

#[derive(serde::Deserialize)]
struct Chosen {
    sitting: Option<String>,
}

impl FromRequestParts<Arc<Apps>> for Shared {
    type Rejection = Error;

    async fn from_request_parts(parts: &mut Parts, apps: &Arc<Apps>) -> Result<Self, Error> {
        let Query(Chosen { sitting }) = Query::try_from_uri(&parts.uri).map_err(Error::new)?;
        apps.whole.workspace.require_folder()?;
        let apps = Arc::clone(apps);
        match apps.known(sitting.as_deref()) {
            Some(app) => Ok(Self(app)),
            None => aside(move || Ok(Self(apps.open(sitting.as_deref())))).await,
        }
    }
}

/// A JSON body, refused in the same form as everything else if it is not what the route takes.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Error;

    async fn from_request(request: Request, state: &S) -> Result<Self, Error> {
        let bytes = Bytes::from_request(request, state).await.map_err(|refused| {
            let code = if refused.status() == StatusCode::PAYLOAD_TOO_LARGE { Code::TooLarge } else { Code::BadInput };
            code.error(refused.body_text())
        })?;
        let unexpected = |cause| Error::new(format!("The request's JSON is not as expected: {cause}"));
        serde_json::from_slice(&bytes).map(Self).map_err(unexpected)
    }
}
