//! Seats sittings that overlap: one after another in the order of their starts, each around the others' people.
//!
//! What the earlier ones leave for the later is first a share of the rooms. If that fails, it is a draft of the seats.

use super::member::{Member, Outcome};
use super::moments::{self, Part};
use super::occupancy::Surroundings;
use super::request::{Request, Seated};
use crate::event::{Occupant, Seating, Slot, overlaps};
use crate::message::{Message, message};
use crate::solve::{Allotment, Applicant, Verdict};
use crate::text::{count, list, number};

/// Sittings that overlap, in the order of their starts; or rounds; or any one alone.
#[derive(Clone, Copy)]
pub(super) struct Group<'a>(pub &'a [Member<'a>]);

/// What a sitting leaves for those that have not had their turn.
#[derive(Clone, Copy)]
struct Reserve<'a> {
    seats: &'a [Seating],
    rooms: Option<&'a Allotment>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    /// It ends at the first sitting that fails.
    Full,
    /// The same with the quickest steps alone.
    Trial,
    /// It goes on, and a sitting that fails in its own rooms may have any.
    Last,
}

impl Member<'_> {
    fn seat(&self, surroundings: Surroundings, pass: Pass) -> Seated {
        let is_trial = self.request.is_trial || pass == Pass::Trial || !self.is_wanted;
        Request { is_trial, ..self.request.clone() }.seat(self.event, surroundings)
    }
}

impl<'a> Group<'a> {
    pub fn seat(self) -> Outcome {
        if let Some(meet) = self.0[0].event.meet() {
            return super::rounds::seat(self.0, meet);
        }
        if let [only] = self.0 {
            return vec![Some(only.seat(Surroundings::default(), Pass::Full))];
        }
        let kept = self.kept();
        let allotment = self.allotment(&kept);
        let usual = Reserve { seats: &kept, rooms: Some(&allotment) };
        if let Some(outcome) = self.pass(usual, Pass::Full) {
            return outcome;
        }
        let alone: Vec<Option<Seated>> = self
            .0
            .iter()
            .map(|member| {
                let own = (!member.is_fixed()).then(|| member.seat(Surroundings::default(), Pass::Trial));
                own.filter(|own| own.solution.verdict == Verdict::Impossible)
            })
            .collect();
        let shortages =
            moments::shortages(&self.parts(None, |_, member| member.request.without_exceptions(member.event)));
        let is_hopeless = alone.iter().any(Option::is_some) || !shortages.is_empty();
        let outcome = if is_hopeless { self.pass(usual, Pass::Last) } else { self.with_other_reserves(usual) };
        let mut outcome = outcome.unwrap_or_default();
        for ((member, seated), alone) in self.0.iter().zip(&mut outcome).zip(alone) {
            let Some(seated) = seated.as_mut().filter(|seated| seated.solution.verdict != Verdict::Planned) else {
                continue;
            };
            (seated.solution.verdict, seated.reasons) = match alone {
                Some(alone) => (Verdict::Impossible, alone.reasons),
                None if !shortages.is_empty() => (Verdict::Impossible, shortages.clone()),
                None => (Verdict::NotFound, self.not_found(member, seated)),
            };
        }
        outcome
    }

    /// The people of all but one of the members.
    pub fn others<'s>(self, but: usize, seatings: impl Iterator<Item = Option<&'s Seating>>) -> Vec<Occupant> {
        let span = self.0[but].event.span();
        let overlaps = |other: &Member| other.event.span().zip(span).is_some_and(|(other, own)| own.overlaps(other));
        let others =
            self.0.iter().zip(seatings).enumerate().filter(|&(index, (other, _))| index != but && overlaps(other));
        others.filter_map(|(_, (other, seating))| Some(other.occupants(seating?))).flatten().collect()
    }

    /// Each one's old or usual seats. Where two have one seat, whoever is settled keeps it, or else the earlier.
    fn kept(self) -> Vec<Seating> {
        let mut kept: Vec<Seating> = self.0.iter().map(Member::settled).collect();
        for (index, Member { event, request, .. }) in self.0.iter().enumerate().filter(|(_, member)| !member.is_fixed())
        {
            let wished = |person: usize| {
                let place = request.old().and_then(|old| old.seating[person]).or_else(|| request.usual?[person])?;
                let venue = &event.rooms[place.room];
                (venue.is_usable(place.seat) && !venue.is_closed_for(&event.people[person])).then_some(place)
            };
            let mut seating: Seating =
                kept[index].iter().enumerate().map(|(person, own)| own.or_else(|| wished(person))).collect();
            for breach in overlaps(event, &seating, &self.others(index, kept.iter().map(Some))) {
                let gone = breach.indices.iter().filter(|&&person| seating[person].is_none()).count();
                let movers =
                    breach.indices.iter().filter(|&&person| kept[index][person].is_none() && seating[person].is_some());
                for person in movers.copied().take(breach.excess.saturating_sub(gone)).collect::<Vec<_>>() {
                    seating[person] = None;
                }
            }
            kept[index] = seating;
        }
        kept
    }

    fn allotment(self, kept: &[Seating]) -> Allotment {
        let narrow = |(member, kept): (_, &Seating)| {
            let &Member { event, .. } = member;
            Surroundings::default().narrow(event, kept, None)
        };
        let events: Vec<_> = self.0.iter().zip(kept).map(narrow).collect();
        let applicants = self.0.iter().zip(&events).zip(kept).map(|((member, event), seating)| Applicant {
            event,
            seating,
            wants_seats: !member.is_fixed(),
        });
        Allotment::new(&applicants.collect::<Vec<_>>())
    }

    fn pass(self, reserve: Reserve, pass: Pass) -> Option<Outcome> {
        let (mut seatings, mut rooms, mut outcome) = (reserve.seats.to_vec(), reserve.rooms.cloned(), Vec::new());
        for (index, member) in self.0.iter().enumerate() {
            if member.is_fixed() {
                outcome.push(None);
                continue;
            }
            let others = self.others(index, seatings.iter().map(Some));
            let closures = rooms.as_ref().map(|rooms| rooms.closures(index)).unwrap_or_default();
            let mut seated = member.seat(Surroundings { others: &others, closures: &closures }, pass);
            match seated.solution.verdict {
                Verdict::Planned => {}
                _ if pass != Pass::Last => return None,
                _ if closures.is_empty() => {}
                _ => seated = member.seat(Surroundings::of(&others), pass),
            }
            seatings[index].clone_from(&seated.solution.seating);
            if let Some(rooms) = &mut rooms {
                rooms.settle(index, member.event, &seatings[index]);
            }
            outcome.push(Some(seated));
        }
        Some(outcome)
    }

    /// From those that keep the sittings most apart, and move the fewest. Each is first tried quickly. If none
    /// seats everyone, it is the last pass with the usual one.
    fn with_other_reserves(self, usual: Reserve) -> Option<Outcome> {
        let attempt = |reserve: Reserve| {
            let tried = self.pass(reserve, Pass::Trial)?;
            if self.0[0].request.is_trial { Some(tried) } else { self.pass(reserve, Pass::Full).or(Some(tried)) }
        };
        let settled: Vec<Seating> = self.0.iter().map(Member::settled).collect();
        let drafted =
            |rooms: Option<&Allotment>| attempt(Reserve { seats: &self.draft(usual.seats, &settled, rooms)?, rooms });
        let is_repair = self.0.iter().any(|member| member.request.old().is_some());
        let in_any_room = || attempt(Reserve { rooms: None, ..usual });
        if let Some(outcome) = (if is_repair { in_any_room() } else { None }).or_else(|| drafted(usual.rooms)) {
            return Some(outcome);
        }
        let last = self.pass(usual, Pass::Last)?;
        if last.iter().flatten().all(|own| own.solution.verdict == Verdict::Planned) {
            return Some(last);
        }
        drafted(None).or_else(|| attempt(Reserve { seats: &settled, rooms: None })).or(Some(last))
    }

    fn parts(self, rooms: Option<&Allotment>, people: impl Fn(usize, &Member) -> Vec<usize>) -> Vec<Part<'a>> {
        let part = |(index, member): (usize, &Member<'a>)| Part {
            event: member.event,
            people: people(index, member)
                .into_iter()
                .filter(|&person| member.event.people[person].conflict().is_none())
                .collect(),
            closures: rooms.map(|rooms| rooms.closures(index)).unwrap_or_default(),
        };
        self.0.iter().enumerate().map(part).collect()
    }

    fn draft(self, kept: &[Seating], settled: &[Seating], rooms: Option<&Allotment>) -> Option<Vec<Seating>> {
        let movers = |index: usize, member: &Member| {
            let settled = &settled[index];
            (0..settled.len()).filter(|&person| settled[person].is_none() && !member.is_fixed()).collect()
        };
        let others = self.0.iter().zip(settled).flat_map(|(member, seating)| member.occupants(seating)).collect();
        let mut seatings = moments::draft(&self.parts(rooms, movers), kept, others, &self.0[0].request.options)?;
        for (drafted, settled) in seatings.iter_mut().flatten().zip(settled.iter().flatten()) {
            *drafted = drafted.or(*settled);
        }
        Some(seatings)
    }

    fn not_found(self, member: &Member, seated: &Seated) -> Vec<Message> {
        let others = || self.0.iter().filter(|other| other.name != member.name);
        let lacking = (0..member.event.people.len()).filter(|&person| {
            seated.solution.seating[person].is_none() && member.event.people[person].conflict().is_none()
        });
        let lacking: Vec<String> = lacking.map(|person| member.event.people[person].called()).collect();
        let left_over = (!lacking.is_empty()).then(|| message!(
            "{}, the best plan found beside the people of {} leaves {} of {} without a seat ({}), though a full plan may exist.",
            member.event.slot.as_ref().map(Slot::at).unwrap_or_default(),
            list(others().filter_map(|other| other.name), 6),
            number(lacking.len()),
            count(member.event.people.len(), "person"),
            list(&lacking, 3)
        ));
        let fixed = list(others().filter(|other| other.is_fixed()).filter_map(|other| other.name), 6);
        let fixed = (!fixed.is_empty()).then(|| {
            message!("Nobody of {fixed} was moved for this. To allow that, repair all the sittings together.")
        });
        left_over.into_iter().chain(seated.in_the_way.iter().cloned()).chain(fixed).collect()
    }
}
