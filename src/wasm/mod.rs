//! The routes as a web page's worker calls them, on one event's files in memory. `assets/` stores those files.

use std::path::Path;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::api::{self, Creator, EventAddress, Request, Response, Role, Routes, Served};
use crate::error::Error;
use crate::message::Audience;
use crate::workspace::setup::Catalogue;
use crate::workspace::{Memory, Store, Workspace};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

/// A catalogue of one event at most.
struct Home {
    store: Store,
    catalogue: Catalogue,
    served: OnceLock<Routes>,
}

impl Creator for Home {
    fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    fn serve(self: &Arc<Self>, event: &Path) -> Result<EventAddress, Error> {
        let served = Served::new(Workspace::on(self.store, event).shared()?, None);
        self.served.get_or_init(|| api::routes(&served));
        Ok(EventAddress { address: String::new() })
    }
}

#[wasm_bindgen]
pub struct Program {
    memory: &'static Memory,
    home: Arc<Home>,
    creation: Routes,
}

#[wasm_bindgen]
pub struct Answer(Response);

#[wasm_bindgen]
impl Program {
    /// An event is known by its path, so each needs a `home` of its own. The module has no chance but `seed`.
    #[wasm_bindgen(constructor)]
    pub fn new(home: &str, seed: u64) -> Self {
        fastrand::seed(seed);
        std::panic::set_hook(Box::new(|about| log_error(&about.to_string())));
        let memory = Memory::leaked(|| Duration::from_micros((milliseconds() * 1000.0) as u64));
        let catalogue = Catalogue::in_home(memory, home.into());
        let home = Arc::new(Home { store: memory, catalogue, served: OnceLock::new() });
        Self { memory, creation: api::creation(Arc::clone(&home)), home }
    }

    pub fn load(&self, path: &str, stamp: f64, bytes: &[u8]) {
        self.memory.load(path.as_ref(), stamp as u64, bytes);
    }

    pub fn remove(&self, path: &str) {
        let _ = self.home.store.remove(path.as_ref());
    }

    pub fn read(&self, path: &str) -> Option<Vec<u8>> {
        self.memory.bytes(path.as_ref()).map(|bytes| bytes.to_vec())
    }

    /// As JSON, by the files' paths.
    pub fn stamps(&self) -> String {
        json!(self.memory.stamps()).to_string()
    }

    /// What the start page says of the event, as JSON.
    pub fn listing(&self) -> String {
        json!(self.home.catalogue.events(std::iter::empty()).first()).to_string()
    }

    /// The answer to a request that need not be read, such as for its body's length.
    pub fn refusal(&self, method: &str, path: &str, length: f64) -> Option<Answer> {
        let request = request(method, path, "", &[], false);
        let most = self.routes().and_then(|routes| routes.most_bytes(&request, Some(length as u64)));
        most.err().map(|error| Answer(api::refusal(&error, request.role)))
    }

    pub fn answer(&self, method: &str, path: &str, query: &str, body: &[u8], is_for_pages: bool) -> Answer {
        let request = request(method, path, query, body, is_for_pages);
        Answer(self.routes().map_or_else(|error| api::refusal(&error, request.role), |routes| routes.answer(&request)))
    }
}

impl Program {
    /// The event's, once it has been made or loaded.
    fn routes(&self) -> Result<&Routes, Error> {
        if self.home.served.get().is_none()
            && let Some(event) = self.home.catalogue.events(std::iter::empty()).first()
        {
            self.home.serve(event.path.as_ref())?;
        }
        Ok(self.home.served.get().unwrap_or(&self.creation))
    }
}

fn request<'a>(method: &'a str, path: &'a str, query: &'a str, body: &'a [u8], is_for_pages: bool) -> Request<'a> {
    let audience = if is_for_pages { Audience::Pages } else { Audience::Terminal };
    Request { method, path, query, body, role: Role::Organiser, audience }
}

#[wasm_bindgen]
impl Answer {
    pub fn status(&self) -> u16 {
        self.0.status
    }

    /// As a JSON list of pairs.
    pub fn headers(&self) -> String {
        json!(self.0.headers).to_string()
    }

    /// It uses the answer up.
    pub fn body(self) -> Vec<u8> {
        self.0.body
    }
}
