//! The seats that the log holds for those who are present, whatever `plan.csv` says by now.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::attendance::Present;
use crate::event::{Breach, Broken, Entry, Event, Field, Finder, Place, Plan, Seating, check};
use crate::formats::event::Loaded;
use crate::message::message;
use crate::proposal::leavers::{around_leavers, spaced_from};
use crate::text::called;

/// How the log bears on a plan.
#[derive(Default)]
pub struct LoggedSeats {
    /// The plan as the door goes by it, if that is not as its file has it.
    pub plan: Option<Arc<Plan>>,
    /// Those whom a valid edit of the file has moved, which the log does not say yet.
    pub moved: Vec<usize>,
    /// The seats of those who are present but no longer on the roster.
    pub leavers: Vec<Place>,
    /// Where the file is at odds with the log.
    pub breaches: Vec<Breach>,
    /// Whether the file gives a seat twice, so that the first to check in takes it from the other.
    has_shared_seat: bool,
}

impl LoggedSeats {
    pub fn new(loaded: &Loaded, file: Option<&Plan>, present: &Present) -> Self {
        let (event, finder) = (&loaded.event, Finder::new(&loaded.event.rooms));
        let (mut logged, mut leavers): (Seating, Vec<(Place, &Entry)>) = (vec![None; event.people.len()], Vec::new());
        let mut unplaced = Vec::new();
        for who in present.values().map(|attendee| &attendee.who) {
            match (loaded.find_exactly(&who.id), finder.place(&who.room, &who.seat)) {
                (Some(person), Some(place)) => logged[person] = Some(place),
                (Some(person), None) => unplaced.push(person),
                (None, place) => leavers.extend(place.map(|place| (place, who))),
            }
        }
        leavers.sort_by_key(|&(place, _)| place);
        let blank = std::cell::LazyCell::new(|| Plan::new(event, &event.ids(), Vec::new()));
        let file = file.unwrap_or_else(|| &blank);
        let mut own = Self { leavers: leavers.iter().map(|&(place, _)| place).collect(), ..Self::default() };
        let (mut plan, mut taken) = (Cow::Borrowed(file), FxHashSet::default());
        own.has_shared_seat = !file.seating.iter().flatten().all(|place| taken.insert(place));

        let edited =
            (0..logged.len()).filter(|&person| logged[person].is_some() && file.seating[person] != logged[person]);
        let (mut moved, mut restored): (Vec<usize>, Vec<usize>) =
            edited.partition(|&person| file.seating[person].is_some());
        // Somebody who is put back may be in the way of another edit.
        loop {
            for person in restored.drain(..) {
                own.breaches.push(misplaced(event, file, person, logged[person]));
                plan.to_mut().assign(event, person, logged[person]);
            }
            if !moved.is_empty() {
                let faults = check(&around_leavers(event, &own.leavers, &[]), &plan);
                let culprits: FxHashSet<&str> = faults
                    .iter()
                    .filter(|breach| is_about_seats(breach))
                    .flat_map(|breach| &breach.people)
                    .map(String::as_str)
                    .collect();
                restored.extend(moved.extract_if(.., |person| culprits.contains(&*event.people[*person].id)));
            }
            if restored.is_empty() {
                break;
            }
        }
        for &person in &moved {
            logged[person] = file.seating[person];
        }

        let on_roster = logged
            .iter()
            .zip(&event.people)
            .filter_map(|(place, person)| Some(((*place)?, (&person.name, &person.id))));
        let holders: FxHashMap<Place, (&Field, &Field)> =
            on_roster.chain(leavers.iter().map(|&(place, who)| (place, (&who.name, &who.id)))).collect();
        let near_leavers: FxHashMap<Place, &Entry> =
            leavers.iter().flat_map(|&(place, who)| spaced_from(event, place).map(move |near| (near, who))).collect();
        for (person, place) in file.seating.iter().enumerate().filter(|&(person, _)| logged[person].is_none()) {
            let Some(place) = *place else { continue };
            let (who, seat) = (|| event.people[person].called(), || event.describe(place));
            if let Some((name, id)) = holders.get(&place) {
                let message =
                    message!("{} has {}, but {} has checked in and sits there", who(), seat(), called(name, id));
                own.breaches.push(Breach::of_log(event, person, Some(place), message));
                plan.to_mut().assign(event, person, None);
            } else if let Some(other) = near_leavers.get(&place) {
                let other = called(&other.name, &other.id);
                let message = message!("{} has {}, which is too near {other}, who has checked in", who(), seat());
                own.breaches.push(Breach::of_log(event, person, Some(place), message));
            }
        }
        moved.extend(unplaced.into_iter().filter(|&person| plan.seating[person].is_some()));
        moved.sort_unstable();
        own.moved = moved;
        if let Cow::Owned(plan) = plan {
            own.plan = Some(Arc::new(plan));
        }
        own
    }

    /// Whether a check-in or an undo could change any of this.
    pub fn depends_on_log(&self) -> bool {
        self.has_shared_seat || !(self.breaches.is_empty() && self.moved.is_empty() && self.leavers.is_empty())
    }
}

/// A missing paper or a second exam does not make a seat wrong.
fn is_about_seats(breach: &Breach) -> bool {
    ![Broken::Paper, Broken::Conflict, Broken::Unseated, Broken::Missing].contains(&breach.rule)
}

fn misplaced(event: &Event, file: &Plan, person: usize, logged: Option<Place>) -> Breach {
    let (who, (room, seat)) = (event.people[person].called(), event.labels(logged));
    let broken = |place| format!("since {} would break a rule", event.describe(place));
    let why = file.seating[person].map_or("which the plan has lost".to_owned(), broken);
    Breach::of_log(event, person, logged, message!("{who} has checked in and keeps {room} {seat}, {why}"))
}
