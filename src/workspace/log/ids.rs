//! An event's people by their ids, as those are scanned, typed or logged.

use std::sync::Arc;

use crate::formats::event::Loaded;
use crate::text::names::could_be_one_person;

pub struct Ids {
    loaded: Arc<Loaded>,
}

impl Ids {
    pub fn of(loaded: &Arc<Loaded>) -> Arc<Self> {
        Arc::new(Self { loaded: Arc::clone(loaded) })
    }

    pub fn find(&self, id: &str) -> Option<usize> {
        self.loaded.ids().find(id)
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
