//! `same_building`, `same_room` and `same_table`: each group in few zones. As a rule, the groups are packed into zones
//! before anybody is seated.

use rustc_hash::FxHashMap;

use super::{Board, Budget, Counter, Criterion, Draft, Incumbent, Planner, Tally, criterion, score};
use crate::event::{Aim, Event, Figures, Level, Split, Told};
use crate::message::{Message, message};
use crate::solve::compile::{Variant, compile};
use crate::solve::model::{Groups, Model, PersonId, Scope, SeatId};
use crate::solve::search::{Capacities, Packer, least_splits};
use crate::solve::tuning::aims as tuning;
use crate::text::{count, list};

/// From the largest zones down.
const ZONED: [Aim; 3] = [Aim::SameBuilding, Aim::SameRoom, Aim::SameTable];

pub struct SameZone(pub Aim, pub Level);

impl Criterion for SameZone {
    fn tally<'a>(&self, board: &Board<'a>) -> Option<Tally<'a>> {
        Some(Splits::tally(board, board.model.groups(self.0)?, self.1.into()))
    }

    fn least(&self, _event: &Event, board: &Board) -> i64 {
        let model = board.model;
        model.groups(self.0).map_or(0, |groups| least_splits(model, groups, &Capacities::new(model, self.1.into())))
    }

    /// The first of the three packs for them all, and for the later aims that the choice of zones bears on.
    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        let model = incumbent.board.model;
        if ZONED.into_iter().find(|&aim| model.has_tally(aim)) == Some(self.0)
            && ZONED.into_iter().chain([Aim::Far, Aim::Mix]).any(|aim| incumbent.score[aim] > 0)
            && let Some(draft) = incumbent.replan(Aim::SameTable, &incumbent.variant, budget)
        {
            incumbent.take_draft_if(draft, |new, old| new.before(Aim::Far) <= old.before(Aim::Far));
        }
    }

    fn replan<'a>(&self, planner: Planner<'a, '_>, variant: &Variant, budget: &mut Budget) -> Option<Draft<'a>> {
        let (&Self(aim, level), incumbent) = (self, planner.incumbent);
        let model = incumbent.board.model;
        if model.groups(aim).is_none() || (level == Level::Table && model.tables.len() > tuning::MOST_PACKED_TABLES) {
            return planner.plan(variant, budget);
        }
        let unpacked = compile(incumbent.event, None, variant);
        let (mut packer, mut best) = (Packer::new(&unpacked, aim, level.into(), incumbent.board), None);
        if !packer.may_fit() {
            return None;
        }
        let finer = || ZONED.into_iter().filter(|&other| other > aim);
        for _ in 0..tuning::PACKINGS {
            let (seats, mut zoned) = (packer.pack(budget), variant.clone());
            let zone = |&seat: &Option<SeatId>| Some(incumbent.event.zone(unpacked.seats[seat?].place, level));
            zoned.zones.insert(level, seats.iter().map(zone).collect());
            let is_done = planner.plan(&zoned, budget).is_some_and(|draft| {
                let (has_failed, score) = (packer.learn(&seats, &draft.board), score(&draft.board).before(Aim::Far));
                let is_least =
                    |aim| score[aim] == 0 || score[aim] <= criterion(aim).least(incumbent.event, &draft.board);
                let is_done =
                    !has_failed && score[Aim::Clashes] <= incumbent.score[Aim::Clashes] && finer().all(is_least);
                if best.as_ref().is_none_or(|&(best, _)| score < best) {
                    best = Some((score, draft));
                }
                is_done
            });
            if is_done || budget.is_used_up() {
                break;
            }
        }
        best.map(|(_, draft)| draft)
    }

    fn sentence(&self, event: &Event, column: usize, figures: &Figures, _told: Told) -> Option<Message> {
        let (noun, at) = (self.1.noun(), if self.1 == Level::Table { "at" } else { "in" });
        let part = |Split { value, zones, apart, .. }: &Split| {
            format!("{value} {at} {} (away from most of them: {})", count(*zones, noun), event.names(apart, 3))
        };
        let split: Vec<&Split> = figures.split.iter().filter(|split| split.level == self.1).collect();
        let but = match split.len() {
            0 => String::new(),
            groups if event.is_hidden(column) => format!(", but for {}", count(groups, "group")),
            _ => format!(", but for {}", list(split.into_iter().map(part), 6)),
        };
        let column = &event.columns[column];
        Some(message!("Each {column} is {at} one {noun}{but}."))
    }
}

/// The zones of each group less one, summed.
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
