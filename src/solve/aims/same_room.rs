//! `same_room`: each group in few rooms. As a rule, the groups are packed into rooms before anybody is seated.

use rustc_hash::FxHashMap;

use super::{Board, Budget, Counter, Criterion, Incumbent, Planner, Tally};
use crate::event::{Aim, Event, Figures};
use crate::message::{Message, message};
use crate::solve::compile::{Variant, compile};
use crate::solve::model::{Groups, Model, PersonId, Scope, SeatId};
use crate::solve::search::pack_rooms;
use crate::solve::tuning::aims as tuning;
use crate::text::list;

pub struct SameRoom;

impl Criterion for SameRoom {
    fn tally<'a>(&self, board: &Board<'a>) -> Option<Tally<'a>> {
        Some(Splits::tally(board, board.model.groups(Aim::SameRoom)?, Scope::Room))
    }

    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        if incumbent.score[Aim::SameRoom] > 0
            && let Some(board) = incumbent.replan(Aim::SameRoom, &incumbent.variant, budget)
        {
            incumbent.needs_polish |= incumbent.take_if_better(board);
        }
    }

    fn replan<'a>(&self, planner: Planner<'a, '_>, variant: &Variant, budget: &mut Budget) -> Option<Board<'a>> {
        let incumbent = planner.incumbent;
        if incumbent.board.model.groups(Aim::SameRoom).is_none() {
            return planner.plan(variant, budget);
        }
        let unpacked = compile(incumbent.event, None, variant);
        tuning::PACKING_PERCENTS.into_iter().find_map(|percent| {
            let is_no_worse = |&(_, splits): &(_, usize)| splits as i64 <= incumbent.score[Aim::SameRoom];
            let (rooms, _) = pack_rooms(&unpacked, percent, budget).filter(is_no_worse)?;
            planner.plan(&Variant { rooms: Some(rooms), ..variant.clone() }, budget)
        })
    }

    fn sentence(&self, _: &Event, column: &str, figures: &Figures) -> Option<Message> {
        let split = list(figures.split.iter().map(|(value, rooms)| format!("{value} in {rooms} rooms")), 10);
        Some(if split.is_empty() {
            message!("Each {column} is in one room.")
        } else {
            message!("Each {column} is in one room, but for {split}.")
        })
    }
}

/// The rooms or tables of each group less one, summed.
pub struct Splits<'a> {
    model: &'a Model,
    pub groups: &'a Groups,
    pub scope: Scope,
    /// For each group and zone.
    people_in: FxHashMap<(usize, usize), u32>,
    zones_of: Vec<u32>,
}

impl<'a> Splits<'a> {
    pub fn tally(board: &Board<'a>, groups: &'a Groups, scope: Scope) -> Tally<'a> {
        let (people_in, zones_of) = (FxHashMap::default(), vec![0; groups.sizes.len()]);
        Tally::new(board, Counter::Splits(Self { model: board.model, groups, scope, people_in, zones_of }))
    }

    /// Returns what the person adds to the value and the energy by being there.
    pub fn change(&mut self, person: PersonId, seat: SeatId, sits: bool) -> (i64, f64) {
        if self.groups.is_alone(person) {
            return (0, 0.0);
        }
        let group = self.groups.of(person);
        let people = self.people_in.entry((group, self.model.zone(seat, self.scope))).or_default();
        let others = *people - u32::from(!sits);
        *people = others + u32::from(sits);
        let is_alone_here = u32::from(others == 0);
        let other_zones = self.zones_of[group] - if sits { 0 } else { is_alone_here };
        self.zones_of[group] = other_zones + if sits { is_alone_here } else { 0 };
        // The root is concave, so a group's larger part draws people from its smaller.
        (i64::from(others == 0 && other_zones > 0), f64::from(others + 1).sqrt() - f64::from(others).sqrt())
    }

    pub fn is_split(&self, person: PersonId) -> bool {
        self.zones_of[self.groups.of(person)] > 1
    }
}
