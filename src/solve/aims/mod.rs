//! A file for each aim, and what the searches can ask of any. Their order is that of [`Aim`].

pub mod clashes;
mod even;
pub mod far;
mod fewest_rooms;
mod fill;
pub mod mix;
pub mod moves;
mod same_zone;
pub mod spare;
mod unchecked;

use super::annealing::Schedule;
use super::board::Board;
use super::budget::Budget;
use super::compile::Variant;
use super::incumbent::{Draft, Incumbent, Planner};
use super::model::{Groups, Model, PersonId, Scope, SeatId};
use super::score::Score;
use super::search::{Goal, exchange};
use super::tuning::{aims as tuning, exchange::STEPS_PER_TALLY};
use crate::event::{Aim, Effect, Event, Figures, Level, PairRule, Place, Rule, Told};
use crate::message::Message;

pub fn criterion(aim: Aim) -> &'static dyn Criterion {
    match aim {
        Aim::Clashes => &clashes::Clashes,
        Aim::Even => &even::Even,
        Aim::Far => &far::Far,
        Aim::FewestRooms => &fewest_rooms::FewestRooms,
        Aim::Fill => &fill::Filling,
        Aim::Mix => &mix::Mix,
        Aim::Moves => &moves::Moves,
        Aim::SameBuilding => &same_zone::SameZone(Aim::SameBuilding, Level::Building),
        Aim::SameRoom => &same_zone::SameZone(Aim::SameRoom, Level::Room),
        Aim::SameTable => &same_zone::SameZone(Aim::SameTable, Level::Table),
        Aim::Spare => &spare::SpareSeats,
        Aim::Unchecked => &unchecked::Unchecked,
    }
}

/// An aim, as the planner sees it.
pub trait Criterion {
    /// How far a seating is from meeting the aim: 0 if it does, or if the event has no such aim.
    fn measure(&self, board: &Board) -> i64 {
        self.tally(board).inspect(|_| board.count(4 * board.model.people.len())).map_or(0, |tally| tally.value)
    }

    /// The least that the measure can be once the waiting people have seats too. An aim whose measure can fall as
    /// people sit down needs its own.
    fn bound(&self, board: &Board, _waiting: &[PersonId]) -> i64 {
        self.measure(board)
    }

    /// No full seating of the event has a smaller measure. The board is one, and shows what is worth proving.
    fn least(&self, _event: &Event, _board: &Board) -> i64 {
        0
    }

    /// A count that follows each move. While it does not rise, neither does the measure.
    fn tally<'a>(&self, _board: &Board<'a>) -> Option<Tally<'a>> {
        None
    }

    /// What each seat would do to the aim if a latecomer took it. It is never negative: 0 ends the search for a seat.
    fn penalty<'a>(&self, late: Arrival<'a>) -> Option<Penalty<'a>> {
        let mut tally = self.tally(late.board)?;
        Some(Box::new(move |seat| tally.rise(late.person, seat)))
    }

    /// Improves the seating in the aim's own way, mostly as a rule. One that has a tally is annealed afterwards.
    fn improve(&self, _incumbent: &mut Incumbent, _budget: &mut Budget) {}

    /// Has the planner seat everyone anew under a variant, with what must be added to it to keep this aim.
    fn replan<'a>(&self, planner: Planner<'a, '_>, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        planner.plan(variant, budget)
    }

    /// It may stop at a measure that is `enough`.
    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, enough: i64, budget: &mut Budget) {
        if let Some(tally) = self.tally(board) {
            exchange(
                board,
                kept,
                Goal::Tally(Tally { enough, ..tally }),
                Schedule::of(tuning::GATHERING, budget),
                budget,
            );
        }
    }

    /// For an aim about the groups of a column: how well a plan meets it, by the checker's figures.
    fn sentence(&self, _event: &Event, _column: usize, _figures: &Figures, _told: Told) -> Option<Message> {
        None
    }
}

/// Somebody with no seat on the board.
#[derive(Clone, Copy)]
pub struct Arrival<'a> {
    pub board: &'a Board<'a>,
    pub person: PersonId,
    pub spare: &'a spare::Held,
}

type Penalty<'a> = Box<dyn FnMut(SeatId) -> i64 + 'a>;
/// Gives the tallies that must not rise.
pub type Kept<'a, 'b> = &'b (dyn Fn(&Board<'a>) -> Vec<Tally<'a>> + Sync);

/// The board's own, with the aims that it does not count.
pub fn score(board: &Board) -> Score {
    Aim::ALL.into_iter().fold(board.score, |score, aim| score.with(aim, criterion(aim).measure(board)))
}

/// One for each aim that the event has. `spare` is the room for each kind of latecomer.
pub fn sentences(event: &Event, seating: &[Option<Place>], figures: &Figures, spare: &[usize]) -> Vec<Message> {
    let told = event.told(seating);
    let of_rules = event.rules.iter().filter_map(|rule| match rule {
        Rule::Named(pairs) => clashes::sentence_on_wishes(event, pairs, figures, seating),
        Rule::Unlike(earlier) => Some(clashes::sentence_on_repeats(event, earlier, figures, told)),
        Rule::Spare(wanted) => spare::sentence(event, wanted, spare),
        Rule::Aim(aim, groups) => criterion(*aim).sentence(event, groups.column, figures, told),
        Rule::Mix(groups, level) => Some(mix::sentence(event, groups, *level, figures)),
        Rule::Order(order) => Some(super::order::sentence(event, order, figures)),
        Rule::Pair(PairRule { effect: Effect::Avoid, .. }) => {
            Some(clashes::sentence_on_neighbours(event, rule.grouping()?.column, figures, told))
        }
        Rule::Spacing { .. }
        | Rule::Limit { .. }
        | Rule::Only(_)
        | Rule::Together(_)
        | Rule::Pair(_)
        | Rule::Need(_)
        | Rule::Reserve(_)
        | Rule::Rounds(_)
        | Rule::Sockets(_) => None,
    });
    let of_fill = fewest_rooms::sentence(event, seating).or_else(|| even::sentence(event, seating));
    of_rules.chain(of_fill).collect()
}

/// Every aim's penalty for a seat. To break the promise of `spare` is to leave somebody unseated, which outweighs them all.
pub fn penalties(late: Arrival) -> impl FnMut(SeatId) -> Score {
    let mut all: Vec<_> = Aim::ALL.into_iter().filter_map(|aim| Some((aim, criterion(aim).penalty(late)?))).collect();
    let mut broken_promises = spare::broken_promises(late);
    move |seat| {
        let mut score = Score::default();
        score.unseated = broken_promises(seat);
        all.iter_mut().fold(score, |score, (aim, penalty)| score.with(*aim, penalty(seat)))
    }
}

pub fn tallies_before<'a>(aim: Aim, board: &Board<'a>) -> Vec<Tally<'a>> {
    Aim::ALL[..aim as usize].iter().filter_map(|&earlier| criterion(earlier).tally(board)).collect()
}

/// A running count for an aim that a board does not count.
pub struct Tally<'a> {
    /// What is to be made small.
    pub value: i64,
    /// The same with a slope, which leads towards the next step down. It is about 1 for each.
    pub energy: f64,
    /// Whether a search for it is to leave the taken seats the same.
    pub in_place: bool,
    /// The value at which that search stops.
    pub enough: i64,
    counter: Counter<'a>,
}

/// An enum, since annealing asks it about every move.
enum Counter<'a> {
    Splits(same_zone::Splits<'a>),
    ClosePairs(far::ClosePairs<'a>),
    Tables(even::Tables<'a>),
    Shares(Vec<mix::Shares<'a>>),
    LastResorts(&'a Model),
}

impl<'a> Tally<'a> {
    fn new(board: &Board, counter: Counter<'a>) -> Self {
        let mut tally = Self { value: 0, energy: 0.0, in_place: false, enough: 0, counter };
        board.seated().for_each(|(person, seat)| tally.change(person, seat, true));
        tally
    }

    pub fn change(&mut self, person: PersonId, seat: SeatId, sits: bool) {
        let (value, energy) = match &mut self.counter {
            Counter::Splits(splits) => splits.change(person, seat, sits),
            Counter::ClosePairs(pairs) => pairs.change(person, seat, sits),
            Counter::Tables(tables) => tables.change(person, seat, sits),
            Counter::LastResorts(model) => {
                let added = unchecked::count(model, person, seat);
                (added, added as f64)
            }
            Counter::Shares(columns) => {
                let added: i64 = columns.iter_mut().map(|shares| shares.change(person, seat, sits)).sum();
                (added, added as f64)
            }
        };
        self.value += if sits { value } else { -value };
        self.energy += if sits { energy } else { -energy };
    }

    fn rise(&mut self, person: PersonId, seat: SeatId) -> i64 {
        self.change(person, seat, true);
        let seated = self.value;
        self.change(person, seat, false);
        seated - self.value
    }

    /// Whether the person on this seat adds to the value.
    pub fn counts(&self, person: PersonId, seat: SeatId) -> bool {
        match &self.counter {
            Counter::Splits(splits) => splits.is_split(person),
            Counter::ClosePairs(pairs) => pairs.around(person, seat, seat).0 > 0,
            Counter::Tables(_) => true,
            Counter::LastResorts(model) => unchecked::count(model, person, seat) > 0,
            Counter::Shares(columns) => columns.iter().any(|shares| shares.is_uneven(seat)),
        }
    }

    /// Whether a swap of two may raise the energy by no more than so much. It is a quick test, and may say yes in vain.
    pub fn may_swap(&self, board: &Board, seats: [SeatId; 2], rise: f64) -> bool {
        let Counter::ClosePairs(pairs) = &self.counter else { return true };
        board.count(2 * STEPS_PER_TALLY);
        pairs.swap_is_within(board, seats, rise)
    }

    /// The groups, if their members are to join each other within a scope.
    pub fn gathers(&self) -> Option<(&'a Groups, Scope)> {
        if let Counter::Splits(splits) = &self.counter { Some((splits.groups, splits.scope)) } else { None }
    }
}
