//! What tells one print pack from another, and whether the one in the folder is out of date.

use serde::Serialize;

use super::schedule::{Choice, Sitting};
use super::session::Workspace;
use super::snapshot::Snapshot;
use crate::draw::pages::{CONTENTS_MARK, MARK};
use crate::error::Error;
use crate::event::{Plan, Public};
use crate::formats::plan;
use crate::text::digest;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum PackState {
    None,
    Current,
    OutOfDate,
}

/// Six characters, none of which is easily taken for another.
pub(super) fn of_bytes(bytes: &[u8]) -> String {
    const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    let hash = digest(bytes);
    (0..6).map(|place| char::from(SYMBOLS[((hash ^ hash >> 32) >> (5 * place)) as usize % 32])).collect()
}

impl Snapshot {
    /// It changes whenever anybody's seat or paper does, or what the public may see of them.
    pub fn fingerprint(&self) -> Result<String, Error> {
        let event = self.event();
        let mut plain = Plan::of(event, self.plan()?.seating.clone());
        for (person, entry) in plain.entries.iter_mut().flatten().enumerate() {
            self.paper_of(person).unwrap_or_default().clone_into(&mut entry.paper);
        }
        let mut bytes = plan::to_bytes(&plain);
        bytes.extend(event.rooms.iter().filter(|venue| venue.private).flat_map(|venue| venue.name.bytes().chain([0])));
        bytes.extend((event.public != Public::Name).then_some(event.public as u8));
        Ok(of_bytes(&bytes))
    }

    /// A digest of all else that a pack shows. A new note puts the pack out of date, but not the cards on the desks.
    pub(super) fn contents(&self) -> Result<String, Error> {
        let event = self.event();
        let printing = &event.printing;
        let columns: Vec<usize> = (event.shown_groupings().iter().map(|grouping| grouping.column))
            .chain(printing.show.iter().chain(printing.count.iter().flatten()).copied())
            .chain(event.merged_columns())
            .collect();
        let fields = |person: &crate::event::Person| {
            columns.iter().map(|&column| digest(person.fields[column].as_bytes())).collect::<Vec<_>>()
        };
        let people = event.people.iter().map(|person| {
            (person.shown_needs().collect::<Vec<_>>(), &person.notes, &person.family_first, fields(person))
        });
        let rooms = event.rooms.iter().map(|venue| {
            let seats = venue.room.seats().iter().map(|seat| (seat.label(), seat.y(), seat.x(), seat.is_usable()));
            (&venue.name, &venue.blocked, seats.collect::<Vec<_>>())
        });
        let chosen = (&printing.show, &printing.count, &columns);
        let all = (self.fingerprint()?, &event.title, chosen, people.collect::<Vec<_>>(), rooms.collect::<Vec<_>>());
        Ok(format!("{:016x}", digest(&serde_json::to_vec(&all).map_err(Error::new)?)))
    }
}

impl Workspace {
    /// In any sitting.
    pub(super) fn has_old_pack(&self) -> bool {
        let is_old = |Sitting { workspace, snapshot, .. }: &Sitting| {
            snapshot.as_ref().is_ok_and(|snapshot| workspace.pack_state(snapshot) == PackState::OutOfDate)
        };
        self.folder.has_any_pack()
            && self.schedule(Choice::All, None).is_ok_and(|schedule| schedule.sittings.iter().any(is_old))
    }

    /// Of the pack in the event's own folder, and for a sitting also of the timetables.
    pub fn pack_state(&self, snapshot: &Snapshot) -> PackState {
        let index = |folder: &super::folder::Folder| {
            std::fs::read_to_string(folder.pack_path().join("index.html")).ok().filter(|page| page.contains(MARK))
        };
        let Some(own) = index(&self.folder).filter(|_| self.folder.has_own_plan()) else { return PackState::None };
        let has = |page: &str, text: Result<String, Error>| text.is_ok_and(|text| page.contains(&text));
        // An older version's pack has only the fingerprint.
        let is_current =
            has(&own, if own.contains(CONTENTS_MARK) { snapshot.contents() } else { snapshot.fingerprint() })
                && (self.folder.pack_path() == self.folder.of_sitting(None).pack_path()
                    || index(&self.folder.of_sitting(None)).is_none_or(|week| has(&week, snapshot.fingerprint())));
        if is_current { PackState::Current } else { PackState::OutOfDate }
    }
}
