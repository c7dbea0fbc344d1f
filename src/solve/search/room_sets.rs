//! Small sets of rooms that might hold everyone: a depth-first search from the largest rooms, pruned by counting.

use std::cmp::Reverse;

use super::capacities::Capacities;
use crate::solve::model::{Id, IdVec, Model, RoomId, Scope};
use crate::solve::tuning::aims as tuning;

pub struct RoomSets<'a> {
    model: &'a Model,
    /// Those that some class cannot do without.
    needed: Vec<RoomId>,
    /// The largest first.
    optional: Vec<RoomId>,
    /// For everyone, and then for each class that can choose between rooms.
    demands: Vec<Demand>,
}

struct Demand {
    /// The people for whom the needed rooms have no seat.
    people: usize,
    /// What each optional room holds of them, and the most that it or any later one does.
    holds: Vec<usize>,
    most_from: Vec<usize>,
}

struct Search {
    chosen: Vec<RoomId>,
    found: Vec<Vec<RoomId>>,
    nodes: usize,
}

impl<'a> RoomSets<'a> {
    pub fn new(model: &'a Model) -> Self {
        let capacities = Capacities::new(model, Scope::Room);
        let is_needed = IdVec::marking(
            &model.rooms,
            capacities.of_class.iter().filter(|rooms| rooms.len() == 1).map(|rooms| RoomId::new(rooms[0].0)),
        );
        let (needed, mut optional): (Vec<RoomId>, Vec<RoomId>) = model.rooms.ids().partition(|&room| is_needed[room]);
        optional.sort_by_key(|&room| Reverse(capacities.of_zone[room.index()]));
        let demand = |people: usize, holds: &dyn Fn(RoomId) -> usize| {
            let people = people.saturating_sub(needed.iter().map(|&room| holds(room)).sum());
            let holds: Vec<usize> = optional.iter().map(|&room| holds(room)).collect();
            let mut most_from = holds.clone();
            (1..holds.len()).rev().for_each(|place| most_from[place - 1] = most_from[place - 1].max(most_from[place]));
            Demand { people, holds, most_from }
        };
        let choosing = model.classes.with_ids().filter(|&(id, _)| capacities.of_class[id].len() > 1);
        let of_classes =
            choosing.map(|(id, class)| demand(class.people.len(), &|room| capacities.of(id, room.index())));
        let demands = [demand(model.people.len(), &|room| capacities.of_zone[room.index()])]
            .into_iter()
            .chain(of_classes)
            .collect();
        Self { model, needed, optional, demands }
    }

    /// No plan uses fewer rooms.
    pub fn least(&self) -> usize {
        let mut left = self.demands[0].people;
        let takes_some = |&&holds: &&usize| {
            let is_used = left > 0;
            left = left.saturating_sub(holds);
            is_used
        };
        self.needed.len() + self.demands[0].holds.iter().take_while(takes_some).count()
    }

    /// A few ways to leave no more than so many rooms open.
    pub fn to_close(&self, rooms: usize) -> Vec<Vec<RoomId>> {
        let mut search = Search { chosen: self.needed.clone(), found: Vec::new(), nodes: 0 };
        let people: Vec<usize> = self.demands.iter().map(|demand| demand.people).collect();
        self.choose(&mut search, 0, rooms.saturating_sub(self.needed.len()), &people);
        search.found
    }

    /// `left` has the people of each demand who still lack a seat.
    fn choose(&self, search: &mut Search, from: usize, more: usize, left: &[usize]) {
        if more == 0 && left.iter().all(|&people| people == 0) {
            let is_open = IdVec::marking(&self.model.rooms, search.chosen.iter().copied());
            search.found.push(is_open.ids().filter(|&room| !is_open[room]).collect());
        }
        for place in (from..self.optional.len()).take_while(|_| more > 0) {
            search.nodes += 1;
            let is_hopeless =
                self.demands.iter().zip(left).any(|(demand, &left)| left > more * demand.most_from[place]);
            if is_hopeless || search.found.len() >= tuning::ROOM_SETS || search.nodes > tuning::ROOM_SET_NODES {
                return;
            }
            let rest: Vec<usize> =
                self.demands.iter().zip(left).map(|(demand, left)| left.saturating_sub(demand.holds[place])).collect();
            search.chosen.push(self.optional[place]);
            self.choose(search, place + 1, more - 1, &rest);
            search.chosen.pop();
        }
    }
}
