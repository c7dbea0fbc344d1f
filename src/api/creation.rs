//! The ways to a new event: a name, an example, or a saved copy.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::role::Role;
use super::routing::{Group, Routes};
use crate::error::Error;
use crate::event::EventKind;
use crate::workspace::Example;
use crate::workspace::setup::Catalogue;

/// Whatever keeps events.
pub trait Creator: Send + Sync + 'static {
    fn catalogue(&self) -> &Catalogue;

    /// Has an event's routes answered from now on.
    fn serve(self: &Arc<Self>, event: &Path) -> Result<EventAddress, Error>;
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct EventAddress {
    pub address: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NewEvent {
    title: String,
    #[cfg_attr(test, ts(optional))]
    kind: Option<EventKind>,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NewExample {
    example: Example,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SavedCopy {
    /// Of its file.
    name: String,
    #[serde(default)]
    allows_namesake: bool,
}

fn made(
    on: &Arc<impl Creator>,
    make: impl FnOnce(&Catalogue) -> Result<PathBuf, Error>,
) -> Result<EventAddress, Error> {
    on.serve(&make(on.catalogue())?)
}

pub fn creation(creator: Arc<impl Creator>) -> Routes {
    Group::new(Role::Organiser, move |_| Ok(Arc::clone(&creator)))
        .json("POST /api/start/new", |on, NewEvent { title, kind }| made(on, |all| all.create(title, *kind)))
        .json("POST /api/start/example", |on, &NewExample { example }| made(on, |all| all.copy_example(example)))
        .upload("POST /api/start/copy", |on, copy: &SavedCopy, zip| {
            made(on, |all| all.unpack(&copy.name, zip, copy.allows_namesake))
        })
        .done()
}
