//! The dealing of papers, against every dealing that there is and against the checker's count.

use fastrand::Rng;

use super::random::{mid_sized_event, places, tiny_event};
use crate::event::{Event, Plan, Seating, paper_clashes};
use crate::room::Pattern;
use crate::solve::deal_papers;

fn with_papers(event: Event, versions: usize) -> Event {
    Event { papers: (0..versions).map(|paper| format!("V{paper}")).collect(), ..event }
}

fn cross_clashes(event: &Event, seating: &Seating, papers: &[Option<usize>]) -> usize {
    let mut plan = Plan::of(event, seating.clone());
    for (entry, paper) in plan.entries.iter_mut().flatten().zip(papers) {
        entry.paper = paper.map(|paper| event.papers[paper].clone()).unwrap_or_default().into();
    }
    paper_clashes(event, &plan, Pattern::Cross)
}

#[test]
fn no_dealing_has_fewer_cross_clashes_in_a_tiny_event() {
    let mut unavoidable = 0;
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let (event, versions) = (with_papers(tiny_event(&mut rng), 2 + seed as usize % 2), 2 + seed as usize % 2);
        let (mut free, people) = (places(&event), event.people.len());
        free.retain(|place| event.rooms[place.room].is_usable(place.seat));
        rng.shuffle(&mut free);
        let seating: Seating = (0..people).map(|_| free.pop()).collect();
        let kept: Vec<Option<usize>> =
            seating.iter().map(|place| place.filter(|_| rng.bool()).map(|_| rng.usize(..versions))).collect();
        let dealing = |number: usize| -> Vec<Option<usize>> {
            let digit = |person: usize| number / versions.pow(person as u32) % versions;
            (0..people).map(|person| seating[person].map(|_| kept[person].unwrap_or(digit(person)))).collect()
        };
        let all = (0..versions.pow(people as u32)).map(|number| cross_clashes(&event, &seating, &dealing(number)));
        let fewest = all.min().unwrap();
        let dealt = deal_papers(&event, &seating, kept.clone());
        assert_eq!(cross_clashes(&event, &seating, &dealt), fewest, "seed {seed}");
        unavoidable += fewest;
    }
    assert!(unavoidable > 0);
}

#[test]
fn everyone_seated_gets_a_paper_and_keeps_it() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let (event, seating) = mid_sized_event(&mut rng);
        let event = with_papers(event, rng.usize(2..6));
        let first = deal_papers(&event, &seating, vec![None; seating.len()]);
        let kept: Vec<Option<usize>> = first.iter().map(|paper| paper.filter(|_| rng.u8(..10) > 0)).collect();
        let second = deal_papers(&event, &seating, kept.clone());
        for person in 0..seating.len() {
            assert_eq!(second[person].is_some(), seating[person].is_some(), "seed {seed}");
            assert!(kept[person].is_none_or(|paper| second[person] == Some(paper)), "seed {seed}");
        }
    }
}
