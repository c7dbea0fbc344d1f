//! How [`exchange`] is run for wishes: first a descent that keeps the walk, and then annealing from the weights down.

use super::exchange::{Goal, exchange};
use crate::event::Aim;
use crate::solve::aims::Kept;
use crate::solve::annealing::Schedule;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::tuning::wishes as tuning;

pub fn meet_wishes<'a>(board: &mut Board<'a>, kept: Kept<'a, '_>, budget: &mut Budget) {
    let model = board.model;
    let weights = |person| model.wished(person).iter().map(|partner| partner.weight);
    let has_light_clashes =
        !model.soft.is_empty() || model.people.ids().any(|person| !model.earlier_seats(person).is_empty());
    let lightest = f64::from(model.people.ids().flat_map(weights).min().filter(|_| !has_light_clashes).unwrap_or(1));
    let mut heaviest: Vec<u32> = model.people.ids().filter_map(|person| weights(person).max()).collect();
    heaviest.sort_unstable();
    let heavy = f64::from(heaviest.get(heaviest.len() * 9 / 10).copied().unwrap_or(1));
    let mut run = |in_place, temperatures, steps, budget: &mut Budget| {
        if board.score[Aim::Clashes] > 0 {
            exchange(board, kept(board), Goal::Clashes { in_place }, Schedule::new(temperatures, steps), budget);
        }
    };
    let coldest = tuning::TEMPERATURES.1 * lightest;
    run(true, (coldest, coldest), budget.steps(tuning::DESCENT), budget);
    let movable = model.people.ids().filter(|&person| model.class(person).pin.is_none()).count() as u64;
    let in_all = budget
        .fixed_steps((tuning::STEPS_PER_PERSON * movable).min(tuning::MOST_STEPS))
        .max(budget.steps(tuning::LEAST_SHARES));
    let runs = (in_all / (tuning::RUN_PER_PAIR * movable * movable).max(1)).clamp(1, tuning::MOST_RUNS);
    for _ in 0..runs {
        run(false, (tuning::TEMPERATURES.0 * heavy, coldest), in_all / runs, budget);
    }
}
