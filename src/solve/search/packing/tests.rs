//! The running costs of a packing against a recount, and packings against a seating that is known.

use fastrand::Rng;

use super::Packer;
use super::loads::{Loads, Stage, Term};
use crate::event::{Aim, Event, Figures, Level, Place, Rule, Seating};
use crate::solve::aims::criterion;
use crate::solve::board::Board;
use crate::solve::budget::{Budget, Options};
use crate::solve::compile::{Variant, compile};
use crate::solve::model::{Id, Model, Scope};
use crate::solve::tests::random::{mid_sized_event, with_courses};

/// Anywhere in its room.
fn seating(model: &Model, packer: &Packer, zones: &[usize]) -> Seating {
    let mut seating: Seating = vec![None; model.people.len()];
    for (atom, &room) in packer.atoms.iter().zip(zones) {
        for person in &atom.people {
            seating[person.index()] = Some(Place { room, seat: model.seats[packer.problem.seats[room][0]].place.seat });
        }
    }
    seating
}

fn of_rooms(event: &Event) -> bool {
    event.rules.iter().all(|rule| !matches!(rule, Rule::Mix(_, Level::Table)))
}

#[test]
fn the_running_costs_match_the_checkers_figures() {
    let (mut splits, mut uneven) = (0, 0);
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (event, hidden) = with_courses(mid_sized_event(&mut rng), &mut rng);
        let model = compile(&event, None, &Variant::default());
        let packer = Packer::new(&model, Aim::SameRoom, Scope::Room, &Board::of(&model, &hidden));
        let (mut loads, mut zones) = (Loads::new(&packer.problem, Stage::Fill), Vec::new());
        let open: Vec<usize> = (0..model.rooms.len()).filter(|&room| !packer.problem.seats[room].is_empty()).collect();
        for atom in &packer.atoms {
            zones.push(*rng.choice(&open).unwrap());
            loads.change(atom, zones[zones.len() - 1], true);
        }
        for atom in (0..500).map(|_| rng.usize(..packer.atoms.len())).collect::<Vec<_>>() {
            loads.change(&packer.atoms[atom], zones[atom], false);
            zones[atom] = *rng.choice(&open).unwrap();
            loads.change(&packer.atoms[atom], zones[atom], true);
        }
        let figures = Figures::new(&event, &seating(&model, &packer, &zones));
        assert_eq!(loads.cost(Term::Splits), figures.splits as i64, "seed {seed}");
        assert!(!of_rooms(&event) || loads.cost(Term::Mix) == figures.uneven as i64, "seed {seed}");
        (splits, uneven) = (splits + figures.splits, uneven + figures.uneven * usize::from(of_rooms(&event)));
    }
    assert!(splits > 0 && uneven > 0);
}

#[test]
fn a_seating_has_no_faults_as_a_packing_and_one_as_good_is_found() {
    let (cases, mut reached) = (40, 0);
    for seed in 0..cases {
        let mut rng = Rng::with_seed(seed);
        let (event, hidden) = with_courses(mid_sized_event(&mut rng), &mut rng);
        let (model, options) = (compile(&event, None, &Variant::default()), Options::default());
        let board = Board::of(&model, &hidden);
        let packer = Packer::new(&model, Aim::SameRoom, Scope::Room, &board);
        let mut loads = Loads::new(&packer.problem, Stage::Fit);
        for atom in &packer.atoms {
            loads.change(atom, hidden[atom.people[0].index()].unwrap().room, true);
        }
        assert_eq!((loads.cost(Term::Faults), criterion(Aim::SameRoom).measure(&board)), (0, 0), "seed {seed}");
        let seats = packer.pack(&mut Budget::new(&options, hidden.len()));
        let seating: Seating = seats.iter().map(|seat| seat.map(|seat| model.seats[seat].place)).collect();
        reached += u64::from(Figures::new(&event, &seating).splits == 0);
    }
    assert!(reached * 100 >= 95 * cases, "{reached}");
}
