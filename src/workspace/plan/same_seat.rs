//! `same_seat`: the seats that some people keep through all their sittings.

use rayon::prelude::*;

use crate::event::{Place, Seating};
use crate::message::{Message, message};
use crate::proposal::same_seat;
use crate::solve::{Enrolment, usual_seats};
use crate::text::list;
use crate::workspace::state::{Reading, Schedule, Snapshot, Workspace};

impl Reading {
    fn keepers(&self) -> Vec<Vec<Enrolment>> {
        same_seat::keepers(&self.period, &self.settings)
    }
}

/// For each snapshot that is there, the seats of those who keep one.
fn of_each(snapshots: &[Option<Snapshot>], keepers: &[Vec<Enrolment>]) -> Vec<Option<Seating>> {
    let places: Vec<usize> = (0..snapshots.len()).filter(|&sitting| snapshots[sitting].is_some()).collect();
    let renumbered = |&(sitting, person): &Enrolment| Some((places.binary_search(&sitting).ok()?, person));
    let keepers: Vec<Vec<Enrolment>> = keepers.iter().map(|own| own.iter().filter_map(renumbered).collect()).collect();
    let sittings =
        snapshots.iter().flatten().map(|snapshot| (snapshot.event(), snapshot.plan().ok().map(|plan| &plan.seating)));
    let mut seats = usual_seats(&sittings.collect::<Vec<_>>(), &keepers).into_iter();
    snapshots.iter().map(|snapshot| snapshot.as_ref().and_then(|_| seats.next())).collect()
}

impl Workspace {
    /// If somebody is to keep a seat, why they should not leave theirs for this place.
    pub(super) fn same_seat_objection(&self, snapshot: &Snapshot, person: usize, to: Option<Place>) -> Option<Message> {
        let (reading, from) = (&snapshot.reading, snapshot.place_of(person)?);
        let sitting = snapshot.sitting()?;
        let own = reading.keepers().into_iter().find(|own| own.contains(&(sitting, person)))?;
        let elsewhere = |&(other, person): &Enrolment| {
            let name = &reading.period.week.sittings[other].name.text;
            Some((
                name,
                Snapshot::of(reading.clone(), &self.folder.of_sitting(Some(name)), true).ok()?.place_of(person),
            ))
        };
        let others: Vec<_> = own.iter().filter(|&&(other, _)| other != sitting).filter_map(elsewhere).collect();
        let with = |place: Place| others.iter().filter(move |(_, own)| *own == Some(place)).map(|(name, _)| name);
        (with(from).count() > to.map_or(0, |to| with(to).count())).then(|| {
            let (who, seat) = (snapshot.event().people[person].called(), snapshot.event().describe(from));
            message!("{who} is to keep one seat all week, and has {seat} in {} too", list(with(from), 5))
        })
    }

    /// For each sitting, the seats of those who keep one, going by the others' plans as they are. Empty if nobody does.
    pub(super) fn usual_seats(&self, snapshot: &Snapshot, is_fresh: bool) -> Vec<Option<Seating>> {
        let (reading, keepers) = (&snapshot.reading, snapshot.reading.keepers());
        let Some(own) = snapshot.sitting().filter(|_| !keepers.is_empty()) else { return Vec::new() };
        let open = |sitting: usize| {
            if sitting == own && !is_fresh {
                return Some(snapshot.clone());
            }
            Snapshot::of(
                reading.clone(),
                &self.folder.of_known(&reading.period.week.sittings[sitting].name),
                sitting != own,
            )
            .ok()
        };
        of_each(&(0..reading.period.week.sittings.len()).into_par_iter().map(open).collect::<Vec<_>>(), &keepers)
    }
}

impl Schedule {
    /// For each of all the sittings, the seats of those who keep one.
    pub(super) fn usual_seats(&self) -> Vec<Option<Seating>> {
        let keepers = self.reading.keepers();
        if keepers.is_empty() {
            return vec![None; self.sittings.len()];
        }
        of_each(&self.sittings.iter().map(|sitting| sitting.snapshot.clone().ok()).collect::<Vec<_>>(), &keepers)
    }

    /// What `same_seat` comes to, given a snapshot of each of all the sittings.
    pub fn same_seat_sentence(&self, snapshots: &[&Snapshot]) -> Option<Message> {
        let is_known = snapshots.len() == self.sittings.len()
            && snapshots.iter().all(|snapshot| {
                snapshot.plan().is_ok() && std::sync::Arc::ptr_eq(&snapshot.reading.period, &self.reading.period)
            });
        is_known.then(|| self.same_seat_with(|&(sitting, person)| snapshots[sitting].place_of(person)))?
    }

    /// The same for any places.
    pub fn same_seat_with(&self, place: impl Fn(&Enrolment) -> Option<Place>) -> Option<Message> {
        same_seat::sentence(&self.reading.period, &self.reading.settings, place)
    }
}
