//! The routes, a file for each part of the job.

pub mod phones;

use std::sync::Arc;

use axum::extract::DefaultBodyLimit;
use axum::middleware::from_fn;
use axum::routing::{get, post};
use axum::{Extension, Router};

use super::assets::Menu;
use super::launcher::Launcher;
use super::phones::Phones;
use super::{assets, guard, start};
use crate::api::state::Apps;
use crate::api::{around as reports, door, plan, playground, print, rooms, setup, week};
use crate::workspace::files::MAX_FILE;

pub fn pages(menu: Menu) -> Router {
    Router::new().route("/", get(assets::home)).route("/assets/{*name}", get(assets::asset)).layer(Extension(menu))
}

/// For this computer only.
pub fn start(launcher: Arc<Launcher>) -> Router {
    Router::new()
        .route("/api/start", get(start::read))
        .route("/api/start/new", post(start::create))
        .route("/api/start/example", post(start::example))
        .route("/api/start/open", post(start::open))
        .route("/api/start/show", post(start::show))
        .route("/api/start/stop", post(start::stop))
        .with_state(launcher)
}

/// For this computer only.
pub fn phones(phones: Arc<Phones>) -> Router {
    Router::new().route("/api/phones", get(phones::read).post(phones::switch)).with_state(phones)
}

pub fn event(apps: Arc<Apps>) -> Router {
    let organisers = Router::new()
        .route("/api/settings", get(setup::settings).patch(setup::change_settings))
        .route("/api/settings/undo", post(setup::undo))
        .route("/api/uploads", post(setup::upload).layer(DefaultBodyLimit::max(MAX_FILE as usize)))
        .route("/api/uploads/rooms", post(setup::upload_rooms).layer(DefaultBodyLimit::max(MAX_FILE as usize)))
        .route("/api/freshness", get(setup::freshness))
        .route("/api/people", get(setup::people))
        .route("/api/joins", post(setup::join_sheet))
        .route("/api/pairs", get(setup::pairs).post(setup::change_pairs))
        .route("/api/rooms", get(rooms::list).post(rooms::save))
        .route("/api/rooms/preview", post(rooms::preview))
        .route("/api/rooms/near", post(rooms::neighbours))
        .route("/api/seating", get(plan::read))
        .route("/api/seating/salvage", post(plan::salvage))
        .route("/api/moves", post(plan::move_person))
        .route("/api/proposals", post(plan::propose))
        .route("/api/proposals/accept", post(plan::accept))
        .route("/api/print", post(print::write))
        .route("/api/print/changes", post(print::write_changes))
        .route("/api/week", get(week::read))
        .route("/api/week/plan", post(week::plan))
        .route("/api/week/print", post(week::print))
        .route("/api/around", get(reports::around))
        .route("/api/around.svg", get(reports::map))
        .route("/print/{name}", get(print::file))
        .route("/sittings/{folder}/print/{name}", get(print::file_of_sitting))
        .route("/week/{name}", get(print::file_of_week))
        .route("/api/playground/arrive", post(playground::arrive))
        .route("/api/playground/number", post(playground::number))
        .route("/api/playground/shuffle", post(playground::shuffle))
        .route_layer(from_fn(guard::organisers_only));
    Router::new()
        .route("/api/sittings", get(door::sittings))
        .route("/api/plan", get(door::plan))
        .route("/api/desk", get(door::news))
        .route("/api/checkins", post(door::check_in))
        .route("/api/checkins/undo", post(door::undo))
        .route("/api/latecomers", post(door::latecomer))
        .route("/api/latecomers/remove", post(door::remove_latecomer))
        .route("/api/log.csv", get(door::log))
        .route("/api/attendance.csv", get(door::attendance))
        .merge(organisers)
        .with_state(apps)
}
