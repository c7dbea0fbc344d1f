//! Shares out the rooms among sittings that overlap: best fit, the most constrained first, with random restarts.
//!
//! It only counts, so a sitting may still fail to fit in its share.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::compile::{Variant, compile};
use super::model::{Id, Model, PersonId, SeatId};
use super::proof::{by_room, fit};
use super::tuning::allotment::{MOST_RESTARTS, STEPS};
use crate::event::{Event, Moment, Place, Span};
use crate::room::Effort;

/// One of the sittings. They all have the same rooms.
pub struct Applicant<'a> {
    pub event: &'a Event,
    /// The seats that it keeps.
    pub seating: &'a [Option<Place>],
    /// Whether those who have none are to get one.
    pub wants_seats: bool,
}

#[derive(Clone)]
pub struct Allotment {
    /// For each room.
    shares: Vec<Vec<Share>>,
    /// Of the sittings, in order.
    starts: Vec<Moment>,
}

#[derive(Clone, Copy)]
struct Share {
    sitting: usize,
    span: Span,
    people: usize,
    /// Which of the room's seats suit them, if they have none yet.
    seats: Option<SeatSet>,
}

/// A place among the sets of seats whose capacity is known.
type SeatSet = usize;

/// People of one class who wait for a seat, and who stay through the same starts.
struct Demand {
    sitting: usize,
    span: Span,
    people: usize,
    /// They, and those of their class who stay longer.
    at_start: usize,
    /// For each room that has seats for them: which, and how many people fit there.
    rooms: BTreeMap<usize, (SeatSet, usize)>,
}

#[derive(Default)]
struct Capacities {
    of_sets: FxHashMap<Vec<Place>, (SeatSet, usize)>,
    of_rooms: FxHashMap<usize, usize>,
}

impl Capacities {
    /// The seats are of one room and in order.
    fn of(&mut self, model: &Model, seats: &[SeatId]) -> (SeatSet, usize) {
        let (places, next) = (seats.iter().map(|&seat| model.seats[seat].place).collect(), self.of_sets.len());
        *self
            .of_sets
            .entry(places)
            .or_insert_with(|| (next, fit(model, seats, model.seats[seats[0]].spacing, Effort::Quick).found))
    }
}

impl Allotment {
    pub fn new(applicants: &[Applicant]) -> Self {
        let starts = applicants.iter().filter_map(|own| Some(own.event.span()?.start)).collect();
        let mut kept = Self { shares: vec![Vec::new(); applicants[0].event.rooms.len()], starts };
        let (mut demands, mut capacities) = (Vec::new(), Capacities::default());
        for (sitting, applicant) in applicants.iter().enumerate() {
            kept.settle(sitting, applicant.event, applicant.seating);
            if applicant.wants_seats && applicant.seating.contains(&None) {
                demands.extend(kept.demands(sitting, applicant, &mut capacities));
            }
        }
        // A few blocked or reserved seats must not put one sitting before an earlier one.
        demands.sort_by_cached_key(|own| {
            (
                own.rooms.values().map(|(_, fit)| fit).sum::<usize>().checked_ilog2(),
                own.span.start,
                Reverse(own.span.end),
            )
        });
        let restarts = (STEPS / (kept.shares.len().pow(2) * demands.len()).max(1)).min(MOST_RESTARTS);
        let mut best = kept.with(&demands, &capacities, None);
        for seed in 0..restarts as u64 {
            if best.1 > (0, 0) {
                let next = kept.with(&demands, &capacities, Some(Rng::with_seed(seed)));
                best = if next.1 < best.1 { next } else { best };
            }
        }
        best.0.share_out_the_rest(&demands, &capacities);
        best.0
    }

    /// Puts the rooms that a sitting's people are in, in place of its shares.
    pub fn settle(&mut self, sitting: usize, event: &Event, seating: &[Option<Place>]) {
        self.shares.iter_mut().for_each(|shares| shares.retain(|share| share.sitting != sitting));
        let seated =
            event.people.iter().zip(seating).filter_map(|(person, place)| Some((place.as_ref()?.room, person.hold()?)));
        for (room, (span, people)) in self.by_length(seated) {
            self.shares[room].push(Share { sitting, span, people, seats: None });
        }
    }

    /// The rooms that a sitting is to leave to the others, each with a time.
    pub fn closures(&self, sitting: usize) -> Vec<(usize, Span)> {
        let mut closures = Vec::new();
        for (room, shares) in self.shares.iter().enumerate() {
            let is_shared = |span: Span| shares.iter().any(|own| own.sitting == sitting && own.span.overlaps(span));
            closures.extend(
                shares
                    .iter()
                    .filter(|other| other.sitting != sitting && !is_shared(other.span))
                    .map(|other| (room, other.span)),
            );
        }
        closures
    }

    /// Counts holds by their key and by the starts that they last through. The longest come first.
    fn by_length<K: Ord + Copy>(&self, holds: impl Iterator<Item = (K, Span)>) -> Vec<(K, (Span, usize))> {
        let mut counts = BTreeMap::new();
        for (key, hold) in holds {
            let (span, people) = counts
                .entry((key, Reverse(self.starts.partition_point(|&start| start < hold.end))))
                .or_insert((hold, 0));
            (*span, *people) = (span.hull(hold), *people + 1);
        }
        counts.into_iter().map(|((key, _), count)| (key, count)).collect()
    }

    fn demands(
        &self,
        sitting: usize,
        Applicant { event, seating, .. }: &Applicant,
        capacities: &mut Capacities,
    ) -> Vec<Demand> {
        let model = compile(event, None, &Variant::default());
        for seats in by_room(&model, &model.seats.ids().collect::<Vec<_>>()) {
            let fit = capacities.of(&model, seats).1;
            capacities.of_rooms.insert(model.seats[seats[0]].place.room, fit);
        }
        let waiting =
            (0..seating.len()).filter(|&person| seating[person].is_none() && event.people[person].conflict().is_none());
        let holds = waiting
            .filter_map(|person| Some((model.people[PersonId::new(person)].class, event.people[person].hold()?)));
        let mut demands = Vec::new();
        for lengths in self.by_length(holds).chunk_by(|a, b| a.0 == b.0) {
            let mut seats = model.classes[lengths[0].0].seats.clone();
            seats.sort_unstable();
            let rooms: BTreeMap<_, _> = by_room(&model, &seats)
                .map(|seats| (model.seats[seats[0]].place.room, capacities.of(&model, seats)))
                .collect();
            let mut at_start = 0;
            for &(_, (span, people)) in lengths {
                at_start += people;
                demands.push(Demand { sitting, span, people, at_start, rooms: rooms.clone() });
            }
        }
        demands
    }

    /// With rooms for these too; and how many are left over, and how often a room is shared.
    fn with(&self, demands: &[Demand], capacities: &Capacities, mut rng: Option<Rng>) -> (Self, (usize, usize)) {
        let (mut new, mut left_over, mut shared) = (self.clone(), 0, 0);
        for demand @ &Demand { sitting, span, mut people, .. } in demands {
            while people > 0 {
                let choice = |(&room, &(seats, fit)): (&usize, &(SeatSet, usize))| {
                    let at_once = || new.shares[room].iter().filter(|share| share.span.overlaps(span));
                    let taken = |is_counted: &dyn Fn(&Share) -> bool| {
                        at_once().filter(|share| is_counted(share)).map(|share| share.people).sum()
                    };
                    let free = capacities.of_rooms[&room].saturating_sub(taken(&|_| true));
                    let free = Some(free.min(fit.saturating_sub(taken(&|share| share.seats == Some(seats)))))
                        .filter(|&free| free > 0)?;
                    let (is_shared, is_new) = (
                        at_once().any(|share| share.sitting != sitting),
                        at_once().all(|share| share.sitting != sitting),
                    );
                    let waste = if free >= people { (false, free) } else { (true, usize::MAX - free) };
                    Some(((is_shared, is_new, rng.as_mut().map(|rng| rng.u8(..3)), waste), room, seats, free))
                };
                let Some(((is_shared, is_new, ..), room, seats, free)) = demand.rooms.iter().filter_map(choice).min()
                else {
                    break;
                };
                new.shares[room].push(Share { sitting, span, people: free.min(people), seats: Some(seats) });
                (people, shared) = (people.saturating_sub(free), shared + usize::from(is_shared && is_new));
            }
            left_over += people;
        }
        (new, (left_over, shared))
    }

    /// Each room that is free goes to those who are most crowded, since rules may need more room than a count says.
    fn share_out_the_rest(&mut self, demands: &[Demand], capacities: &Capacities) {
        let has = |shares: &[Share], demand: &Demand| {
            shares.iter().any(|own| own.sitting == demand.sitting && own.span.end >= demand.span.end)
        };
        let supply = |demand: &Demand| {
            demand.rooms.iter().filter(|&(&room, _)| has(&self.shares[room], demand)).map(|(_, (_, fit))| fit).sum()
        };
        let mut supplies: Vec<usize> = demands.iter().map(supply).collect();
        let mut rooms: Vec<(usize, usize)> = capacities.of_rooms.iter().map(|(&room, &fit)| (room, fit)).collect();
        rooms.sort_unstable_by_key(|&(room, fit)| (Reverse(fit), room));
        for (room, _) in rooms {
            let mut lacking: Vec<usize> = (0..demands.len())
                .filter(|&own| demands[own].rooms.contains_key(&room) && !has(&self.shares[room], &demands[own]))
                .collect();
            lacking.sort_by(|&a, &b| {
                (demands[b].at_start * supplies[a]).cmp(&(demands[a].at_start * supplies[b])).then(a.cmp(&b))
            });
            for own in lacking {
                let (demand @ &Demand { sitting, span, .. }, shares) = (&demands[own], &mut self.shares[room]);
                if shares.iter().all(|other| other.sitting == sitting || !other.span.overlaps(span)) {
                    shares.push(Share { sitting, span, people: 0, seats: None });
                    supplies[own] += demand.rooms[&room].1;
                }
            }
        }
    }
}
