//! The routes, one file for each page that uses them.

mod door;
mod people;
mod plan;
mod playground;
mod print;
mod rooms;
mod settings;
mod uploads;

use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use axum::http::StatusCode;
use axum::middleware::{from_fn, from_fn_with_state};
use axum::routing::{get, post};
use serde::de::DeserializeOwned;

use super::refusal::Refusal;
use super::state::App;
use super::{assets, guard};
use crate::formats::encoding::MAX_FILE;

type Shared = axum::extract::State<Arc<App>>;
type Answer = Result<axum::Json<serde_json::Value>, Refusal>;

pub fn all(app: Arc<App>) -> Router {
    let organisers = Router::new()
        .route("/api/settings", get(settings::read).patch(settings::change))
        .route("/api/uploads", post(uploads::add).layer(DefaultBodyLimit::max(MAX_FILE as usize)))
        .route("/api/people", get(people::read))
        .route("/api/rooms", get(rooms::list).post(rooms::save))
        .route("/api/rooms/preview", post(rooms::preview))
        .route("/api/seating", get(plan::read))
        .route("/api/moves", post(plan::move_person))
        .route("/api/proposals", post(plan::propose))
        .route("/api/proposals/accept", post(plan::accept))
        .route("/api/print", post(print::write))
        .route("/print/{name}", get(print::file))
        .route("/api/playground/arrive", post(playground::arrive))
        .route("/api/playground/number", post(playground::number))
        .route("/api/playground/shuffle", post(playground::shuffle))
        .route_layer(from_fn(guard::organisers_only));
    Router::new()
        .route("/", get(assets::home))
        .route("/assets/{name}", get(assets::asset))
        .route("/api/plan", get(door::plan))
        .route("/api/desk", get(door::news))
        .route("/api/checkins", post(door::check_in))
        .route("/api/checkins/undo", post(door::undo))
        .route("/api/latecomers", post(door::latecomer))
        .route("/api/attendance.csv", get(door::attendance))
        .merge(organisers)
        .layer(from_fn_with_state(Arc::clone(&app), guard::admit))
        .with_state(app)
}

/// Runs work that reads files or searches on a thread of its own, so that it holds up no other request.
async fn aside<T: Send + 'static>(work: impl FnOnce() -> Result<T, Refusal> + Send + 'static) -> Result<T, Refusal> {
    let failed =
        |_| Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, "Something went wrong in hallplan; please report it."));
    tokio::task::spawn_blocking(work).await.unwrap_or_else(failed)
}

async fn answer(work: impl FnOnce() -> Result<serde_json::Value, Refusal> + Send + 'static) -> Answer {
    aside(work).await.map(axum::Json)
}

/// A JSON body, refused in the same form as everything else if it is not what the route takes.
struct Body<T>(T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Refusal;

    async fn from_request(request: Request, state: &S) -> Result<Self, Refusal> {
        let bytes = Bytes::from_request(request, state)
            .await
            .map_err(|refused| Refusal::new(refused.status(), refused.body_text()))?;
        serde_json::from_slice(&bytes)
            .map(Self)
            .map_err(|error| Refusal::bad(format!("The request's JSON is not as expected: {error}")))
    }
}
