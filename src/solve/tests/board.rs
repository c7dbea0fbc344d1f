//! The board's running score, open seats and undo, against a recount from the event.

use fastrand::Rng;

use super::moves;
use super::random::mid_sized_event;
use crate::event::{Event, Fill, Place, Seating, clashes};
use crate::solve::board::{Board, Score};
use crate::solve::compile::{Variant, compile};
use crate::solve::model::{Model, Rank, SeatId};

fn recount(event: &Event, model: &Model, old: &[Option<Place>], seating: &Seating) -> Score {
    let unseated = || event.people.iter().zip(seating).filter(|(_, place)| place.is_none()).map(|(person, _)| person);
    Score {
        unseated: unseated().count() as i64,
        unseated_with_needs: unseated().filter(|person| !person.needs.is_empty() || person.seat.is_some()).count()
            as i64,
        moved: moves(old, seating) as i64,
        clashes: clashes(event, seating) as i64,
        fill: match event.fill {
            Fill::Near => event.total_walk(seating) as i64,
            // The other fills are the planner's own measures, so the recount is a board built anew.
            Fill::Spread | Fill::InOrder => Board::of(model, seating).score.fill,
        },
    }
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
