//! An event's people by their ids, as those are scanned, typed or logged.

use std::sync::{Arc, OnceLock};

use crate::event::Lookup;
use crate::formats::event::Loaded;
use crate::text::names::could_be_one_person;

pub struct Ids {
    loaded: Arc<Loaded>,
    /// Built for the first check-in, so that each later one costs the same however large the event is.
    lookup: OnceLock<Lookup<'static>>,
}

impl Ids {
    pub fn of(loaded: &Arc<Loaded>) -> Arc<Self> {
        Arc::new(Self { loaded: Arc::clone(loaded), lookup: OnceLock::new() })
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.lookup.get_or_init(|| self.loaded.event.ids().into_owned()).find(id)
    }

    pub fn find_exactly(&self, id: &str) -> Option<usize> {
        self.find(id).filter(|&person| self.loaded.event.people[person].id == id)
    }

    /// The id that somebody in the log has now, if it is written in another way: 012345 for a latecomer's 12345.
    pub fn successor(&self, id: &str, name: &str) -> Option<&str> {
        let person = &self.loaded.event.people[self.find(id)?];
        (person.id != id && could_be_one_person(name, &person.name)).then_some(&person.id)
    }
}
