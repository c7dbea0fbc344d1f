//! Few clashes: the weights of the wishes that two seated people miss, the neighbours against `prefer_apart`, and the
//! repeats of an earlier plan.

use super::{Arrival, Board, Budget, Criterion, Incumbent, Kept, Penalty, Schedule, Variant};
use crate::event::{Aim, Earlier, Event, Figures, NamedPair, Place, Told};
use crate::message::{Message, message};
use crate::solve::fresh::lower_clashes;
use crate::solve::search::{Goal, exchange};
use crate::solve::tuning::wishes as tuning;
use crate::text::{count, list, number};

pub struct Clashes;

impl Criterion for Clashes {
    fn measure(&self, board: &Board) -> i64 {
        board.score[Aim::Clashes]
    }

    fn penalty<'a>(&self, late: Arrival<'a>) -> Option<Penalty<'a>> {
        Some(Box::new(move |seat| late.board.wishes_missed(late.person, seat)))
    }

    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        let model = incumbent.board.model;
        if model.is_repair() {
            if incumbent.score[Aim::Clashes] > 0 {
                incumbent.anneal(Aim::Clashes, budget);
            }
            return;
        }
        if incumbent.score[Aim::Clashes] > 0 && !model.soft.is_empty() {
            let stricter = Variant { no_clashes: true, ..incumbent.variant.clone() };
            if let Some(draft) = incumbent.replan(Aim::Clashes, &stricter, budget) {
                incumbent.take_draft_if(draft, |new, old| new < old);
            }
        }
        if incumbent.score[Aim::Clashes] > 0 {
            let mut board = incumbent.board.clone();
            lower_clashes(&mut board, budget);
            incumbent.take_if_better(board);
        }
        let board = &*incumbent.board;
        let has_no_other = |(person, seat)| board.cost(person, seat).clashes == board.wishes_missed(person, seat);
        incumbent.variant.no_clashes = board.seated().all(has_no_other);
    }

    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, _enough: i64, budget: &mut Budget) {
        meet_wishes_quickly(board, kept, budget);
        meet_wishes(board, kept, budget);
    }
}

/// From the weights of the heavy wishes down to below the lightest.
fn temperatures(board: &Board) -> (f64, f64) {
    let model = board.model;
    let weights = |person| model.wished(person).iter().map(|partner| partner.weight);
    let has_light_clashes =
        !model.soft.is_empty() || model.people.ids().any(|person| !model.earlier_seats(person).is_empty());
    let lightest = f64::from(model.people.ids().flat_map(weights).min().filter(|_| !has_light_clashes).unwrap_or(1));
    let mut heaviest: Vec<u32> = model.people.ids().filter_map(|person| weights(person).max()).collect();
    heaviest.sort_unstable();
    let heavy = f64::from(heaviest.get(heaviest.len() * 9 / 10).copied().unwrap_or(1));
    (tuning::TEMPERATURES.0 * heavy, tuning::TEMPERATURES.1 * lightest)
}

fn run<'a>(board: &mut Board<'a>, kept: Kept<'a, '_>, in_place: bool, schedule: Schedule, budget: &mut Budget) {
    if board.score[Aim::Clashes] > 0 {
        exchange(board, kept, Goal::Clashes { in_place }, schedule, budget);
    }
}

/// A descent that keeps the walk, and a short annealing. Wishes that can all be met mostly are by these.
pub fn meet_wishes_quickly<'a>(board: &mut Board<'a>, kept: Kept<'a, '_>, budget: &mut Budget) {
    let temperatures @ (_, coldest) = temperatures(board);
    run(board, kept, true, Schedule::new((coldest, coldest), budget.steps(tuning::DESCENT)), budget);
    run(board, kept, false, Schedule::new(temperatures, budget.steps(tuning::SHORT_RUN)), budget);
}

/// Long annealing over swaps.
pub fn meet_wishes<'a>(board: &mut Board<'a>, kept: Kept<'a, '_>, budget: &mut Budget) {
    let model = board.model;
    let movable = model.people.ids().filter(|&person| model.class(person).pin.is_none()).count() as u64;
    let in_all = budget
        .fixed_steps((tuning::STEPS_PER_PERSON * movable).min(tuning::MOST_STEPS))
        .max(budget.steps(tuning::LEAST_SHARES));
    let runs = (in_all / (tuning::RUN_PER_PAIR * movable * movable).max(1)).clamp(1, tuning::MOST_RUNS);
    let schedule = Schedule::new(temperatures(board), in_all / runs);
    for _ in 0..runs / 2 {
        let mut other = board.clone();
        budget.twice([board, &mut other], |board, budget| run(board, kept, false, schedule, budget));
        board.keep_better(other);
    }
    if runs % 2 == 1 {
        run(board, kept, false, schedule, budget);
    }
}

/// The first few, such as "Ada with Ben and Cara with Dev".
fn named_pairs(event: &Event, pairs: &[[usize; 2]]) -> String {
    list(pairs.iter().map(|&[a, b]| format!("{} with {}", event.people[a].called(), event.people[b].called())), 3)
}

/// For a column under `prefer_apart`.
pub fn sentence_on_neighbours(event: &Event, column: usize, figures: &Figures, told: Told) -> Message {
    let pairs: Vec<_> = figures.clashing.iter().filter(|&&(own, _)| own == column).map(|&(_, pair)| pair).collect();
    let who = if event.is_hidden(column) { String::new() } else { format!(" ({})", named_pairs(event, &pairs)) };
    let (column, proviso) = (&event.columns[column], told.proviso());
    match pairs.len() {
        _ if told == Told::Nowhere => message!("It cannot be told whether neighbours have the same {column}."),
        0 => message!("No neighbours have the same {column}{proviso}."),
        pairs => message!("Neighbours with the same {column}{proviso}: {}{who}.", count(pairs, "pair")),
    }
}

pub fn sentence_on_wishes(
    event: &Event,
    pairs: &[NamedPair],
    figures: &Figures,
    seating: &[Option<Place>],
) -> Option<Message> {
    let wishes = || pairs.iter().filter(|pair| pair.weight.is_some());
    // A wish to be near counts as not met there.
    let unchecked = wishes().filter(|wish| !wish.wants_near && wish.is_unchecked(event, seating)).count();
    let checked = match figures.missed_wishes.len() {
        _ if wishes().count() == unchecked => None,
        0 if unchecked > 0 => Some("The wishes that can be checked are met.".into()),
        0 if seating.contains(&None) => Some("Every wish among those who have a seat is met.".into()),
        0 => Some("Every wish is met.".into()),
        unmet => Some(message!(
            "Wishes that are not met: {} of {}, with a weight of {} in all.",
            number(unmet),
            number(wishes().count()),
            number(figures.unmet)
        )),
    };
    let unchecked = (unchecked > 0).then(|| {
        message!("{} cannot be checked: both people are in a room that is not drawn.", count(unchecked, "wish"))
    });
    checked.into_iter().chain(unchecked).reduce(|checked, unchecked| message!("{} {}", checked, unchecked))
}

pub fn sentence_on_repeats(event: &Event, earlier: &Earlier, figures: &Figures, told: Told) -> Message {
    if earlier.seats.is_empty() {
        return "No seat of an earlier plan is known, so none could be avoided.".into();
    }
    let unknown = earlier.unknown.len();
    let known = match (figures.same_seats, figures.same_neighbours) {
        (0, 0) if unknown > 0 || told != Told::Everywhere => {
            "Nobody is known to have their earlier seat or neighbour.".into()
        }
        (0, 0) => "Nobody has their earlier seat or neighbour.".into(),
        (seats, pairs) => {
            let seats =
                (seats > 0).then(|| format!("{} ({})", count(seats, "seat"), event.names(&figures.on_same_seats, 3)));
            let pairs = (pairs > 0).then(|| {
                format!("{} of neighbours ({})", count(pairs, "pair"), named_pairs(event, &figures.met_again))
            });
            message!("The same as in an earlier plan: {}.", list(seats.into_iter().chain(pairs), 2))
        }
    };
    if unknown == 0 {
        known
    } else {
        message!("{} For {}, the earlier plan does not tell.", known, count(unknown, "person"))
    }
}
