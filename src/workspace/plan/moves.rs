//! A move or a swap by hand, and the rules that it would break. If it is made all the same, those become exceptions.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::error::{Code, Error};
use crate::event::{Breach, Broken, Event, Finder, Place, Plan, check, overlaps};
use crate::message::{Message, message};
use crate::proposal::leavers::{around_leavers, spaced_from};
use crate::proposal::papers;
use crate::proposal::summary::Whereabouts;
use crate::workspace::log::Present;
use crate::workspace::state::{Snapshot, Workspace};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Move {
    id: String,
    /// Both empty for no seat.
    room: String,
    seat: String,
    /// The id of whoever was seen on that seat.
    occupant: Option<String>,
    /// Where the person was seen.
    from: Option<Whereabouts>,
    /// The objections that are not to stop it, just as they were answered.
    #[cfg_attr(test, ts(as = "Option<Vec<Message>>"))]
    despite: Option<Vec<serde_json::Value>>,
    /// Only say what would be wrong.
    dry_run: Option<bool>,
    /// Save it whatever is wrong.
    force: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Objections {
    objections: Vec<Message>,
}

impl Workspace {
    /// Moves somebody, and swaps them with whoever has the seat.
    pub fn move_person(&self, request: &Move) -> Result<Objections, Error> {
        let _lock = (request.dry_run != Some(true)).then(|| self.lock_seats_now()).transpose()?;
        let mut session = self.session();
        let snapshot = session.current()?;
        let present = session.present(&snapshot)?;
        let (event, person, old) =
            (snapshot.event(), snapshot.find(&request.id)?, snapshot.plan().and(snapshot.seated())?);
        let to = Finder::new(&event.rooms).place(&request.room, &request.seat);
        if let Some(objection) = to.map(|to| snapshot.out_of_bounds(old, person, to)).transpose()?.flatten() {
            return if request.dry_run == Some(true) {
                Ok(Objections { objections: vec![objection] })
            } else {
                Err(Code::NoSeat.error(objection))
            };
        }
        if to.is_none() && !request.seat.is_empty() {
            return Err(Code::NotFound.error(format!("There is no seat {} {}.", request.room, request.seat)));
        }
        let adjusted = || {
            let mut own = adjust(&around_leavers(event, &snapshot.logged.leavers, &[]), old, &present, person, to);
            let movers = [person].into_iter().chain(own.displaced);
            own.objections
                .extend(movers.filter_map(|mover| self.same_seat_objection(&snapshot, mover, own.plan.seating[mover])));
            own
        };
        if request.dry_run == Some(true) {
            drop(session);
            return Ok(Objections { objections: adjusted().objections });
        }
        let stale = || Code::Stale.error("The plan was changed elsewhere, so this was not saved.");
        let Adjustment { plan, displaced, objections } = adjusted();
        let has_gone = request.from.as_ref().is_some_and(|from| !snapshot.is_at(person, from));
        if has_gone || displaced.map(|other| &*event.people[other].id) != request.occupant.as_deref() {
            return Err(stale());
        }
        let is_unseen = |objection: &Message| {
            !request.despite.as_ref().is_some_and(|seen| seen.contains(&serde_json::json!(objection)))
        };
        if objections.iter().any(is_unseen) && request.force != Some(true) {
            return Err(Code::BreaksRules.error(Message::lines(objections)));
        }
        let seat_of = |mover: usize| {
            let (room, seat) = event.labels(old.seating[mover]);
            (&*event.people[mover].id, Whereabouts { room: room.to_owned(), seat: seat.to_owned() })
        };
        self.note_movers(displaced.into_iter().chain([person]).map(seat_of))?;
        session.save_plan(&snapshot, Arc::new(plan), |_| true)?.ok_or_else(stale)?;
        Ok(Objections { objections })
    }
}

impl Snapshot {
    /// Why not even an exception can put somebody there.
    fn out_of_bounds(&self, old: &Plan, person: usize, to: Place) -> Result<Option<Message>, Error> {
        let (event, leavers, mut seating) = (self.event(), &self.logged.leavers, old.seating.clone());
        let displaced = seating.iter().position(|&place| place == Some(to));
        seating[displaced.unwrap_or(person)] = old.seating[person];
        seating[person] = Some(to);
        let mut movers = displaced.into_iter().chain([person]).filter_map(|mover| Some((mover, seating[mover]?)));
        let why = if leavers.iter().any(|&own| own == to || spaced_from(event, own).any(|near| near == to)) {
            "Somebody who has left the roster has checked in and sits there, or too near".into()
        } else if let Some((mover, place)) =
            movers.find(|&(mover, place)| event.rooms[place.room].is_closed_for(&event.people[mover]))
        {
            message!("{} is closed during the exam of {}", &event.rooms[place.room].name, event.people[mover].called())
        } else if event.rooms[to.room].is_closed {
            "That room is for other sittings".into()
        } else if event.seat(to).is_broken() {
            "That seat is drawn as broken".into()
        } else {
            let others = self.others()?;
            let known = overlaps(event, &old.seating, &others);
            // A room that was too full before is no worse for a move within it or out of it.
            let is_known = |breach: &Breach| {
                known.iter().any(|own| {
                    breach.indices.iter().all(|one| own.indices.contains(one))
                        && (own.seats == breach.seats || own.indices.len() > 1)
                })
            };
            let new = overlaps(event, &seating, &others).into_iter().find(|breach| !is_known(breach));
            return Ok(new.map(|breach| breach.message.with_capital()));
        };
        Ok(Some(why))
    }

    pub(super) fn is_at(&self, person: usize, seen: &Whereabouts) -> bool {
        self.event().labels(self.place_of(person)) == (&seen.room, &seen.seat)
    }
}

struct Adjustment {
    plan: Plan,
    /// Whoever had the seat, and now has the mover's.
    displaced: Option<usize>,
    /// What is wrong with the new plan that was not wrong with the old.
    objections: Vec<Message>,
}

fn adjust(event: &Event, old: &Plan, present: &Present, person: usize, to: Option<Place>) -> Adjustment {
    let displaced =
        old.seating.iter().position(|&place| place.is_some() && place == to).filter(|&other| other != person);
    let mut plan = old.clone();
    plan.assign(event, person, to);
    if let Some(other) = displaced {
        plan.assign(event, other, old.seating[person]);
    }
    for mover in displaced.into_iter().chain([person]) {
        let has_paper = present.contains_key(&event.people[mover].id) || plan.seating[mover] == old.seating[mover];
        if let Some(entry) = plan.entries[mover].as_mut().filter(|_| has_paper) {
            entry.paper = old.paper(mover).into();
        }
    }
    papers::deal(event, &mut plan);
    let identity = |breach: &Breach| (breach.rule, breach.people.clone(), breach.seats.clone(), breach.about.clone());
    let known: FxHashSet<_> = check(event, old).iter().map(identity).collect();
    // A team that was split may be on its way to being whole.
    let was_split = |breach: &Breach| {
        known
            .iter()
            .any(|(rule, people, ..)| *rule == Broken::Together && breach.rule == *rule && *people == breach.people)
    };
    // Where not everyone fits, the organiser chooses who goes without.
    let is_choice = |breach: &Breach| breach.rule == Broken::Unseated && old.seating[person].is_none();
    let is_new = |breach: &Breach| !known.contains(&identity(breach)) && !was_split(breach) && !is_choice(breach);
    let mut new = check(event, &plan);
    new.retain(is_new);
    plan.allow(event, &new, &[person, displaced.unwrap_or(person)]);
    let movers = displaced
        .into_iter()
        .chain([person])
        .filter(|&mover| old.seating[mover].is_some() && old.seating[mover] != plan.seating[mover]);
    let seated = movers.map(|mover| &event.people[mover]).filter(|mover| present.contains_key(&mover.id));
    let objections = new
        .into_iter()
        .map(|breach| breach.message)
        .chain(seated.map(|mover| message!("{} has already checked in", mover.called())))
        .collect();
    Adjustment { plan, displaced, objections }
}
