//! The door desk's link and its QR code.

use std::sync::Arc;

use axum::extract::State;
use qrcode::QrCode;
use qrcode::render::svg;
use serde::{Deserialize, Serialize};

use crate::api::transport::{Answer, Body, answer};
use crate::web::phones::Phones;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PhonesView {
    title: String,
    is_on: bool,
    /// One for each network that the computer is on, the likeliest first.
    links: Vec<PhoneLink>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PhoneLink {
    address: String,
    adapter: String,
    /// The QR code, as SVG.
    code: String,
}

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Switch {
    is_on: bool,
}

pub async fn read(State(phones): State<Arc<Phones>>) -> Answer<PhonesView> {
    let links = phones.links().await;
    answer(move || {
        let link = |(address, adapter)| {
            let code = QrCode::new(&address).map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
            PhoneLink { address, adapter, code }
        };
        let (title, is_on) = (phones.apps.whole.workspace.title(), links.is_some());
        Ok(PhonesView { title, is_on, links: links.into_iter().flatten().map(link).collect() })
    })
    .await
}

pub async fn switch(State(phones): State<Arc<Phones>>, Body(Switch { is_on }): Body<Switch>) -> Answer<PhonesView> {
    if is_on {
        phones.turn_on().await?;
    } else {
        phones.turn_off().await;
    }
    read(State(phones)).await
}
