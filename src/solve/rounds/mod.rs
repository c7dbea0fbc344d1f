//! `rounds`: the social golfer problem. Each round is first seated alone. People then swap within the rounds, keeping
//! every rule and harming no other aim, so that few meet again.

mod cyclic;
mod design;
mod field;
mod floor;
mod meetings;
mod tabu;

use super::Options;
use super::budget::Budget;
use super::compile::{Quotas, Variant, compile};
use super::tuning::rounds as tuning;
use crate::event::{Event, Fill, Guests, Meet, Seating};
use floor::Floor;
use meetings::Meetings;

pub struct Round<'a> {
    pub event: &'a Event,
    pub seating: Seating,
    /// For each person, whether they are not to move.
    pub stays: Vec<bool>,
    pub is_repair: bool,
}

/// Changes the seatings, and returns the cost of their [`Meetings`]. It is one of so many `tries`.
///
/// Earlier plans count among the meetings, and not as clashes: those could forbid every swap, and leave all rounds alike.
pub fn vary_rounds(rounds: &mut [Round], meet: Meet, tries: usize, options: &Options) -> i64 {
    let (first, guests) = (rounds[0].event, Guests::of(rounds.iter().map(|round| round.event)));
    let variant = Variant { with_tables: true, ..Variant::default() };
    let models: Vec<_> =
        rounds.iter().map(|round| compile(&round.event.without_earlier_plans(), None, &variant)).collect();
    let of_guests = |pair: [usize; 2]| pair.map(|person| guests.numbers[0][person]);
    let acquainted: Vec<_> =
        first.earlier().iter().flat_map(|earlier| &earlier.neighbours).copied().map(of_guests).collect();
    let bound: Vec<_> = first.bound_pairs().into_iter().map(of_guests).collect();
    let mut meetings = Meetings::new(guests.people.len(), &acquainted, &bound);
    let each = rounds.iter().zip(&models).zip(&guests.numbers);
    let mut floors: Vec<Floor> =
        each.map(|((round, model), guests)| Floor::new(model, round, meet, guests, &mut meetings)).collect();
    let mut budget = Budget::new(options, 0);
    let mut steps = tuning::STEPS * u64::from(options.effort) / tries as u64;
    if meet.is_by_tables(&first.rooms) && !rounds.iter().any(|round| round.is_repair) {
        design::draft_lines(&mut floors, &mut meetings);
        let people = models[0]
            .tables
            .iter()
            .map(|seats| seats.iter().filter_map(|&seat| floors[0].board.occupant(seat)).count());
        if !may_avoid_repeats(&people.filter(|&people| people > 0).collect::<Vec<_>>(), rounds.len()) {
            steps /= tuning::HOPELESS_DIVISOR;
        } else if meetings.cost > 0 {
            design::draft_cycles(&mut floors, &mut meetings, &mut budget);
        }
    }
    let movable: usize =
        floors.iter().map(|floor| floor.is_movable.iter().filter(|&&is_movable| is_movable).count()).sum();
    steps = steps.min(tuning::STEPS_PER_PAIR * (movable * movable) as u64 * u64::from(options.effort));
    let (cost, seatings) = tabu::search(&mut floors, &mut meetings, steps, &mut budget);
    for (round, seating) in rounds.iter_mut().zip(seatings) {
        // A board lacks whoever has a blocked seat by an exception.
        round.seating.iter_mut().zip(seating).for_each(|(place, new)| *place = new.or(*place));
    }
    cost
}

/// By counting: a table's people must all go to different tables next, and there must be enough pairs.
fn may_avoid_repeats(tables: &[usize], rounds: usize) -> bool {
    let (everyone, largest) = (tables.iter().sum::<usize>(), tables.iter().copied().max().unwrap_or(0));
    let met: usize = tables.iter().map(|people| people * (people - 1)).sum();
    rounds == 1 || (largest <= tables.len() && rounds * met <= everyone * everyone.saturating_sub(1))
}

/// The numbers of tables to try under an even fill: the fewest at which nobody need meet twice by counting, and the
/// fewest that are smaller than those. If there is no such number, it is 0, for as few as hold everyone.
pub fn numbers_of_tables(event: &Event, meet: Meet, rounds: usize) -> Vec<usize> {
    if !matches!(event.fill, Fill::Even { .. }) || !meet.is_by_tables(&event.rooms) {
        return vec![0];
    }
    let fewest = Quotas::new(event, 0);
    let most = fewest.tables().min(event.people.len() / tuning::LEAST_AT_A_TABLE).max(fewest.people().count());
    let numbers = (fewest.people().count()..=most)
        .map(|tables| (tables, Quotas::new(event, tables).people().collect::<Vec<_>>()));
    let mut hopeful = numbers.filter(|(_, people)| may_avoid_repeats(people, rounds));
    let Some((first, people)) = hopeful.next() else { return vec![0] };
    let smaller = hopeful.find(|(_, others)| others.iter().max() < people.iter().max());
    [first].into_iter().chain(smaller.map(|(tables, _)| tables)).collect()
}
