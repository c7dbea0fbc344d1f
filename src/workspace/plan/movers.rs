//! Who is to be told of a new seat: those whom the pages have moved, each with the seat that they had first.

use std::collections::BTreeMap;

use crate::error::Error;
use crate::proposal::summary::Whereabouts;
use crate::workspace::state::Workspace;

/// By id.
pub type FirstSeats = BTreeMap<String, Whereabouts>;

impl Workspace {
    pub fn first_seats(&self) -> FirstSeats {
        let text = self.folder.store.own_text(&self.folder.movers_path());
        text.and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
    }

    /// It comes before the plan is saved, since somebody who is still on their first seat is no mover. The caller
    /// holds the session.
    pub(super) fn note_movers<'a>(&self, movers: impl Iterator<Item = (&'a str, Whereabouts)>) -> Result<(), Error> {
        let mut seats = self.first_seats();
        let known = seats.len();
        for (id, from) in movers {
            seats.entry(id.to_owned()).or_insert(from);
        }
        if seats.len() == known { Ok(()) } else { self.save_first_seats(&seats) }
    }

    /// Those who are told are named with the seat that they were told of, so that nobody who has moved since is lost.
    pub fn forget_movers(&self, told: &FirstSeats) -> Result<(), Error> {
        let mut session = self.session();
        let (now, mut seats) = (session.current()?, self.first_seats());
        seats.extend(told.clone());
        seats.retain(|id, first| now.find(id).is_ok_and(|person| !now.is_at(person, first)));
        self.save_first_seats(&seats)
    }

    /// The caller holds the session.
    pub fn rename_first_seats(&self, rename: impl Fn(&Whereabouts) -> Whereabouts) -> Result<(), Error> {
        let seats: FirstSeats = self.first_seats().into_iter().map(|(id, seat)| (id, rename(&seat))).collect();
        if seats.is_empty() { Ok(()) } else { self.save_first_seats(&seats) }
    }

    /// For a plan that has nothing to do with the last.
    pub(super) fn clear_movers(&self) -> Result<(), Error> {
        if self.first_seats().is_empty() { Ok(()) } else { self.save_first_seats(&FirstSeats::new()) }
    }

    fn save_first_seats(&self, seats: &FirstSeats) -> Result<(), Error> {
        self.folder.store.replace(&self.folder.movers_path(), &serde_json::to_vec(seats).map_err(Error::new)?)
    }
}
