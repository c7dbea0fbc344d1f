//! The board's running score, open seats and undo, against a recount from the event.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::aims::{clashes, naive_score};
use super::moves;
use super::random::mid_sized_event;
use crate::event::{Aim, Event, Figures, Fill, Person, Place, Requests, Seating};
use crate::solve::aims::{Tally, criterion, far::ClosePairs};
use crate::solve::board::Board;
use crate::solve::compile::{Variant, compile};
use crate::solve::model::{Groups, Model, Rank, SeatId};
use crate::solve::score::Score;
use crate::solve::search::Swaps;

fn recount(event: &Event, model: &Model, old: &[Option<Place>], seating: &Seating) -> Score {
    let unseated = || event.people.iter().zip(seating).filter(|(_, place)| place.is_none()).map(|(person, _)| person);
    let fill = match event.fill {
        Fill::Near | Fill::FewestRooms => event.total_walk(seating) as i64,
        // The other fills are the planner's own measures, so the recount is a board built anew.
        _ => Board::of(model, seating).score[Aim::Fill],
    };
    let has_needs = |own: &&Requests| own.needs.len() + own.avoids.len() > 0 || own.seat.is_some();
    let mut score = Score::default();
    score.unseated = unseated().count() as i64;
    score.unseated_with_needs = unseated().map(Person::requests).filter(has_needs).count() as i64;
    score
        .with(Aim::Moves, moves(old, seating) as i64)
        .with(Aim::Clashes, clashes(event, seating) as i64)
        .with(Aim::Fill, fill)
}

fn open_seats(board: &Board) -> Vec<SeatId> {
    let model = board.model;
    let is_open = |&seat: &SeatId| model.footprint(seat).all(|near| board.occupant(near).is_none());
    model.by_rank.iter().copied().filter(is_open).collect()
}

#[test]
fn the_score_and_the_open_seats_match_a_recount_after_any_changes_and_undos() {
    for seed in 0..20 {
        let mut rng = Rng::with_seed(seed);
        let (event, old) = mid_sized_event(&mut rng);
        let model = compile(&event, Some(&old), &Variant::default());
        let mut board = Board::of(&model, &old);
        let mut marks = vec![(board.mark(), board.seating())];
        for _ in 0..60 {
            for _ in 0..rng.usize(..12) {
                let (person, seat) = (rng.choice(model.people.ids()).unwrap(), rng.choice(model.seats.ids()).unwrap());
                board.unseat(person);
                if board.occupant(seat).is_none() {
                    board.sit(person, seat);
                }
            }
            match rng.u8(..6) {
                0 => {
                    board.commit();
                    marks = vec![(board.mark(), board.seating())];
                }
                1 | 2 => {
                    marks.truncate(rng.usize(1..=marks.len()));
                    let (mark, seating) = marks.last().unwrap();
                    board.undo(*mark);
                    assert_eq!(board.seating(), *seating, "seed {seed}");
                }
                _ => marks.push((board.mark(), board.seating())),
            }
            assert_eq!(board.score, recount(&event, &model, &old, &board.seating()), "seed {seed}");
            assert_eq!(board.open_from(Rank::FIRST).collect::<Vec<_>>(), open_seats(&board), "seed {seed}");
        }
    }
}

/// The pairs of one group that are closer than a distance.
fn close_pairs(board: &Board, groups: &Groups, gaps: f64) -> i64 {
    let model = board.model;
    let pairs = board.seated().flat_map(|a| board.seated().map(move |b| (a, b))).filter(|&((a, here), (b, there))| {
        let is_near = model.seats[here].room() == model.seats[there].room()
            && model.points[here].distance(model.points[there]) < gaps;
        a < b && groups.of(a) == groups.of(b) && is_near
    });
    pairs.count() as i64
}

#[test]
fn measures_tallies_and_the_rise_of_a_swap_match_a_recount() {
    let (mut swaps_checked, mut aims_checked) = (0, BTreeMap::new());
    for seed in 0..80 {
        let mut rng = Rng::with_seed(seed);
        let (event, seating) = mid_sized_event(&mut rng);
        let model = compile(&event, None, &Variant::default());
        let (mut board, gaps) = (Board::of(&model, &seating), 1.0 + 3.0 * rng.f64());
        let tally = |&(aim, _): &(Aim, _)| match aim {
            Aim::Far => (aim, ClosePairs::tally(&board, model.groups(aim).unwrap(), gaps)),
            _ => (aim, criterion(aim).tally(&board).unwrap()),
        };
        let mut tallies: Vec<(Aim, Tally)> = model.aims.iter().map(tally).collect();
        tallies.extend(criterion(Aim::Mix).tally(&board).map(|tally| (Aim::Mix, tally)));
        let mut swaps = Swaps::new(&board);
        for _ in 0..100 {
            let [a, b] = [(); 2].map(|()| rng.choice(model.seats.ids()).unwrap());
            let moves = [(a, b), (b, a)].map(|(from, to)| Some((board.occupant(from).filter(|_| a != b)?, from, to)));
            let expected = swaps.as_ref().map(|swaps| board.score[Aim::Clashes] + swaps.rise(&board, a, b));
            let (rise, far) = (3.0 * rng.f64(), tallies.iter().position(|(aim, _)| *aim == Aim::Far));
            let before = far.map(|far| (tallies[far].1.energy, tallies[far].1.may_swap(&board, [a, b], rise)));
            for sits in [false, true] {
                for (person, from, to) in moves.into_iter().flatten() {
                    for (_, tally) in &mut tallies {
                        tally.change(person, if sits { to } else { from }, sits);
                    }
                    swaps.iter_mut().filter(|_| sits).for_each(|swaps| swaps.record(person, from, to));
                    if sits { board.sit(person, to) } else { board.unseat(person) }
                }
            }
            if let Some((far, (energy, may_swap))) = far.zip(before) {
                assert_eq!(tallies[far].1.energy - energy <= rise, may_swap, "seed {seed}");
            }
            assert!(expected.is_none_or(|clashes| clashes == board.score[Aim::Clashes]), "seed {seed}");
        }
        let naive = naive_score(&event, &board.seating());
        assert_eq!(Figures::new(&event, &board.seating()).uneven as i64, naive[Aim::Mix], "seed {seed}");
        for (aim, tally) in tallies {
            let count =
                if aim == Aim::Far { close_pairs(&board, model.groups(aim).unwrap(), gaps) } else { naive[aim] };
            assert_eq!((criterion(aim).measure(&board), tally.value), (naive[aim], count), "seed {seed}: {aim:?}");
            *aims_checked.entry(aim).or_insert(0) += 1;
        }
        swaps_checked += usize::from(swaps.is_some());
    }
    assert!(
        swaps_checked > 5 && aims_checked.len() == 6 && aims_checked.values().all(|&count| count > 5),
        "{aims_checked:?}"
    );
}
