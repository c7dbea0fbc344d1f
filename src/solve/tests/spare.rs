//! The door keeps what `spare` has promised.

use fastrand::Rng;

use super::aims::with_latecomers;
use super::random::{mid_sized_event, tiny_event};
use crate::event::{Event, Rule, Seating, Spare};
use crate::solve::{Options, room_for_latecomers, seat_latecomers, solve};

/// Returns how many came.
fn admits_the_promised_in_any_order(event: &Event, seating: &Seating, rng: &mut Rng, seed: u64) -> usize {
    let (mut promised, mut first) = (Vec::new(), event.people.len());
    for (spare, fit) in event.spare().iter().zip(room_for_latecomers(event, seating)) {
        promised.extend(first..first + fit);
        first += spare.people;
    }
    let event = with_latecomers(event);
    for _ in 0..4 {
        let mut seating = seating.clone();
        seating.resize(event.people.len(), None);
        rng.shuffle(&mut promised);
        for &person in &promised {
            seating[person] = seat_latecomers(&event, &seating, &[person]).remove(0).ok();
            assert!(seating[person].is_some(), "seed {seed}: {promised:?}");
        }
    }
    promised.len()
}

fn with_spare(mut event: Event, most: [usize; 3], rng: &mut Rng) -> Event {
    let kinds = [None, Some("left"), Some("power")].into_iter().zip(most);
    let spare = |(need, most): (Option<&str>, usize)| Spare {
        key: String::new(),
        need: need.map(str::to_owned),
        people: rng.usize(..=most),
    };
    event.rules.retain(|rule| !matches!(rule, Rule::Spare(_)));
    event.rules.push(Rule::Spare(kinds.map(spare).collect()));
    event
}

#[test]
fn in_tiny_events() {
    let mut came = 0;
    for seed in 0..super::random::cases(2000) {
        let mut rng = Rng::with_seed(seed);
        let mut event = with_spare(tiny_event(&mut rng), [4, 2, 2], &mut rng);
        event.rules.retain(|rule| !matches!(rule, Rule::Named(_) | Rule::Unlike(_)));
        let seating = solve(&event, None, &Options::default()).seating;
        if !seating.contains(&None) {
            came += admits_the_promised_in_any_order(&event, &seating, &mut rng, seed);
        }
    }
    assert!(came > 500, "{came}");
}

#[test]
fn in_events_too_large_for_the_complete_search() {
    let mut came = 0;
    for seed in 0..super::random::cases(300) / 10 {
        let mut rng = Rng::with_seed(seed);
        let (event, seating) = mid_sized_event(&mut rng);
        came += admits_the_promised_in_any_order(&with_spare(event, [40, 6, 6], &mut rng), &seating, &mut rng, seed);
    }
    assert!(came > 200, "{came}");
}
