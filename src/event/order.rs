//! `order`: the path through the rooms, people's ranks, and who is out of order.

use std::sync::Arc;

use rayon::prelude::*;

use super::{Event, Grouping, Person, Place, Venue};
use crate::room::Room;
use crate::text::{by_numbers, folded};

/// The way through each room, from a front corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Path {
    pub way: Way,
    pub start: Side,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Way {
    #[default]
    Columns,
    Rows,
    /// Every other one is taken backwards.
    SnakeColumns,
    SnakeRows,
}

/// As the maps show it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Side {
    #[default]
    Left,
    Right,
}

/// Along the path, each group comes in rising order of a column.
#[derive(Clone)]
pub struct Order {
    pub by: usize,
    pub path: Path,
    pub groups: Option<Grouping>,
    /// For each person. Equal values have equal ranks, and no value has none.
    pub ranks: Arc<[Option<u32>]>,
    /// Each group's people in their order, and the groups in that of their values. Whoever has no value comes last.
    pub queues: Arc<[Vec<usize>]>,
}

impl Path {
    /// Tables and rooms that are not drawn have no columns, and are taken seat by seat.
    pub fn column(room: &Room, seat: usize) -> Option<usize> {
        (!room.is_undrawn() && room.named_table(seat).is_none()).then(|| room.seats()[seat].x())
    }

    /// All seats of a room, usable or not.
    fn through(self, room: &Room) -> Vec<usize> {
        let (mut in_lines, mut others) = (Vec::new(), Vec::new());
        let rows = room.seats().chunk_by(|a, b| a.y() == b.y()).zip(0_i64..);
        for (seat, row) in rows.flat_map(|(seats, row)| seats.iter().map(move |_| row)).enumerate() {
            let Some(column) = Self::column(room, seat) else {
                others.push(seat);
                continue;
            };
            let column = if self.start == Side::Left { column as i64 } else { -(column as i64) };
            in_lines.push(match self.way {
                Way::Columns | Way::SnakeColumns => (column, row, seat),
                Way::Rows | Way::SnakeRows => (row, column, seat),
            });
        }
        in_lines.sort_unstable();
        if matches!(self.way, Way::SnakeColumns | Way::SnakeRows) {
            in_lines.chunk_by_mut(|a, b| a.0 == b.0).skip(1).step_by(2).for_each(<[_]>::reverse);
        }
        in_lines.into_iter().map(|(.., seat)| seat).chain(others).collect()
    }

    /// For each room and seat, how many seats of all the rooms come before it.
    pub fn positions(self, rooms: &[Venue]) -> Vec<Vec<i64>> {
        let mut next = 0..;
        let of_room = |venue: &Venue| {
            let mut positions = vec![0; venue.room.seats().len()];
            self.through(&venue.room)
                .into_iter()
                .zip(&mut next)
                .for_each(|(seat, position)| positions[seat] = position);
            positions
        };
        rooms.iter().map(of_room).collect()
    }
}

impl Order {
    pub fn new(people: &[Person], by: usize, groups: Option<Grouping>, path: Path) -> Self {
        let is_given = |&(_, person): &(usize, &Person)| {
            !person.fields[by].is_empty() && !super::is_placeholder(&person.fields[by])
        };
        let given = people.par_iter().enumerate().filter(is_given);
        let mut keys: Vec<(String, usize)> =
            given.map(|(index, person)| (by_numbers(&person.fields[by]), index)).collect();
        keys.par_sort_unstable();
        let mut ranks = vec![None; people.len()];
        for (equals, rank) in keys.chunk_by(|a, b| a.0 == b.0).zip(0..) {
            for &(_, person) in equals {
                ranks[person] = Some(rank);
            }
        }
        Self { by, path, queues: queues(people, groups.as_ref(), &ranks), groups, ranks: ranks.into() }
    }

    /// Of only these people, who are in rising order.
    pub fn of_people(&self, people: &[usize]) -> Self {
        let groups = self.groups.as_ref().map(|groups| groups.of_people(people, |_| false));
        let own = |queue: &Vec<usize>| {
            queue.iter().filter_map(|person| people.binary_search(person).ok()).collect::<Vec<_>>()
        };
        let queues = self.queues.iter().map(own).filter(|queue| !queue.is_empty()).collect();
        Self { groups, queues, ranks: people.iter().map(|&person| self.ranks[person]).collect(), ..*self }
    }

    /// Whoever has a need or a pin goes where they must.
    pub fn exempts(person: &Person) -> bool {
        !person.requests().needs.is_empty() || person.requests().room.is_some()
    }

    /// The fewest people without whom the others are in order: all but a longest rising subsequence of each group.
    pub fn strays(&self, event: &Event, seating: &[Option<Place>]) -> Vec<usize> {
        let (positions, mut strays) = (self.path.positions(&event.rooms), Vec::new());
        for mut queue in self.queues.iter().cloned() {
            queue.retain(|&person| {
                seating[person].is_some() && self.ranks[person].is_some() && !Self::exempts(&event.people[person])
            });
            queue.sort_by_cached_key(|&person| seating[person].map(|place| positions[place.room][place.seat]));
            // Patience sorting: the last of the best subsequence of each length, and whom each follows.
            let (mut ends, mut follows): (Vec<usize>, _) = (Vec::new(), Vec::new());
            for (place, &person) in queue.iter().enumerate() {
                let length = ends.partition_point(|&end| self.ranks[queue[end]] <= self.ranks[person]);
                follows.push(ends[..length].last().copied());
                ends.resize(ends.len().max(length + 1), place);
                ends[length] = place;
            }
            let mut is_stray = vec![true; queue.len()];
            std::iter::successors(ends.last().copied(), |&place| follows[place])
                .for_each(|place| is_stray[place] = false);
            strays.extend(queue.into_iter().zip(is_stray).filter_map(|(person, is_stray)| is_stray.then_some(person)));
        }
        strays
    }
}

/// Equals go by name.
fn queues(people: &[Person], groups: Option<&Grouping>, ranks: &[Option<u32>]) -> Arc<[Vec<usize>]> {
    let of_groups = groups.map(|groups| (groups.ranks(), groups));
    let group =
        |person: usize| of_groups.as_ref().and_then(|(places, groups)| places[groups.group_of[person] as usize]);
    let key = |&person: &usize| (group(person).unwrap_or(usize::MAX), ranks[person].unwrap_or(u32::MAX));
    let mut all: Vec<usize> = (0..people.len()).collect();
    all.sort_by_cached_key(key);
    for equals in all.chunk_by_mut(|a, b| key(a) == key(b)).filter(|equals| equals.len() > 1) {
        equals.sort_by_cached_key(|&person| folded(&people[person].name));
    }
    all.chunk_by(|&a, &b| group(a) == group(b)).map(<[_]>::to_vec).collect()
}
