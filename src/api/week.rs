//! All the sittings together.

use super::plan::page_search;
use super::transport::{Answer, Shared, answer};
use crate::workspace::week::SittingState;

pub async fn read(Shared(app): Shared) -> Answer<Vec<SittingState>> {
    answer(move || app.workspace.overview()).await
}

pub async fn plan(Shared(app): Shared) -> Answer<Vec<SittingState>> {
    answer(move || app.workspace.plan_the_rest(&page_search()).and_then(|()| app.workspace.overview())).await
}

pub async fn print(Shared(app): Shared) -> Answer<Vec<SittingState>> {
    answer(move || app.workspace.print_all().and_then(|()| app.workspace.overview())).await
}
