//! `mix`: each table or room in use has its share of each group.

use super::{Arrival, Board, Budget, Counter, Criterion, Incumbent, Kept, Penalty, Schedule, Tally, tallies_before};
use crate::event::{Aim, Event, Figures, Grouping, Level, Uneven};
use crate::message::{Message, message};
use crate::solve::model::{Groups, Id, Model, PersonId, Scope, SeatId};
use crate::solve::search::{Goal, exchange};
use crate::solve::tuning::aims as tuning;
use crate::text::list;

pub struct Mix;

impl Criterion for Mix {
    fn bound(&self, board: &Board, waiting: &[PersonId]) -> i64 {
        if waiting.is_empty() { self.measure(board) } else { 0 }
    }

    fn tally<'a>(&self, board: &Board<'a>) -> Option<Tally<'a>> {
        let model = board.model;
        let columns = || model.mixes.iter().map(|(groups, scope)| Shares::new(model, groups, *scope)).collect();
        model.has_tally(Aim::Mix).then(|| Tally::new(board, Counter::Shares(columns())))
    }

    fn penalty<'a>(&self, late: Arrival<'a>) -> Option<Penalty<'a>> {
        let mut tally = self.tally(late.board)?;
        Some(Box::new(move |seat| tally.value + tally.rise(late.person, seat)))
    }

    /// Swaps come first, since they leave the fill as it is, and mostly suffice.
    fn improve(&self, incumbent: &mut Incumbent, budget: &mut Budget) {
        if incumbent.score[Aim::Mix] > 0 {
            let board = incumbent.search(|mut board| {
                self.exchange(&mut board, &|board| tallies_before(Aim::Mix, board), true, budget);
                board.seating()
            });
            incumbent.take_if_better(board);
        }
    }

    fn anneal<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, _enough: i64, budget: &mut Budget) {
        self.exchange(board, kept, false, budget);
    }
}

impl Mix {
    fn exchange<'a>(&self, board: &mut Board<'a>, kept: Kept<'a, '_>, in_place: bool, budget: &mut Budget) {
        if let Some(tally) = self.tally(board) {
            exchange(board, kept, Goal::Tally(Tally { in_place, ..tally }), Schedule::of(tuning::MIX, budget), budget);
        }
    }
}

pub fn sentence(event: &Event, groups: &Grouping, level: Level, figures: &Figures) -> Message {
    let part = |Uneven { zone, people, groups: off, .. }: &Uneven| {
        let name = if level == Level::Table { event.table_name(zone.0) } else { event.rooms[zone.0.room].name.clone() };
        if event.is_hidden(groups.column) {
            return Some(name);
        }
        let &(group, count, excess) = off.iter().max_by_key(|&&(.., excess)| excess)?;
        let who: Vec<usize> = people.iter().copied().filter(|&person| groups.group_of[person] == group).collect();
        let who = if who.is_empty() { String::new() } else { format!(" ({})", event.names(&who, 3)) };
        let (value, share) = (&groups.values[group as usize], count as i64 - excess);
        let count = if count == 0 { "none".to_owned() } else { count.to_string() };
        Some(format!("{name} has {count} of {value}{who} where {share} would be even"))
    };
    let uneven = list(figures.uneven_zones.iter().filter(|own| own.column == groups.column).filter_map(part), 4);
    let (noun, column) = (level.noun(), &event.columns[groups.column]);
    if uneven.is_empty() {
        message!("Each {noun} has an even mix of {column}.")
    } else {
        message!("The mix of {column} is not even: {uneven}.")
    }
}

/// How far each zone is from its shares of one column's groups.
pub struct Shares<'a> {
    model: &'a Model,
    groups: &'a Groups,
    scope: Scope,
    /// Each size of group, from the largest, with the number of such groups.
    sizes: Vec<(usize, usize)>,
    zones: Vec<Counts>,
}

#[derive(Clone, Default)]
struct Counts {
    people: usize,
    /// The groups that have anybody here, each with how many it has. A group of one always has its share.
    groups: Vec<(usize, usize)>,
    uneven: i64,
}

impl<'a> Shares<'a> {
    pub fn new(model: &'a Model, groups: &'a Groups, scope: Scope) -> Self {
        let mut sizes: Vec<usize> = groups.sizes.iter().map(|&size| size as usize).filter(|&size| size > 1).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let sizes = sizes.chunk_by(|a, b| a == b).map(|alike| (alike[0], alike.len())).collect();
        Self { model, groups, scope, sizes, zones: vec![Counts::default(); model.zones(scope)] }
    }

    /// Returns what the person adds to the value by being there.
    pub fn change(&mut self, person: PersonId, seat: SeatId, sits: bool) -> i64 {
        if person.index() >= self.model.listed {
            return 0;
        }
        let sign = if sits { 1 } else { -1 };
        if !self.groups.is_alone(person) {
            self.add_members(self.groups.of(person), seat, sign);
        }
        sign as i64 * self.add_people(seat, sign)
    }

    /// To the seat's zone. They count only once they have been added as people too.
    pub fn add_members(&mut self, group: usize, seat: SeatId, members: isize) {
        let groups = &mut self.zones[self.model.zone(seat, self.scope)].groups;
        match groups.iter().position(|&(own, _)| own == group) {
            Some(place) if groups[place].1 as isize == -members => drop(groups.swap_remove(place)),
            Some(place) => groups[place].1 = groups[place].1.wrapping_add_signed(members),
            None => groups.push((group, members as usize)),
        }
    }

    /// Returns by how much the value rises.
    pub fn add_people(&mut self, seat: SeatId, people: isize) -> i64 {
        let (zone, everyone) = (&mut self.zones[self.model.zone(seat, self.scope)], self.model.listed);
        zone.people = zone.people.wrapping_add_signed(people);
        // First as if no group were here, and then put right for those that are.
        let least = |size: usize| size * zone.people / everyone;
        let due = self.sizes.iter().map(|&(size, groups)| least(size) * groups).take_while(|&due| due > 0);
        let present = zone.groups.iter().map(|&(group, count)| {
            let size = self.groups.sizes[group] as usize;
            count.saturating_sub((size * zone.people).div_ceil(everyone)) as i64 - count.min(least(size)) as i64
        });
        let uneven = due.sum::<usize>() as i64 + present.sum::<i64>();
        uneven - std::mem::replace(&mut zone.uneven, uneven)
    }

    pub fn is_uneven(&self, seat: SeatId) -> bool {
        self.zones[self.model.zone(seat, self.scope)].uneven > 0
    }
}
