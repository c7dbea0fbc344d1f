//! Seats and their neighbours as a graph, and the quick things that can be said of one.

use std::collections::VecDeque;

use crate::room::{Near, Room};

const ABSENT: u32 = u32::MAX;

/// Vertices count from 0, and each one's neighbours are in rising order.
#[derive(Default)]
pub(super) struct Graph {
    /// Each vertex's seat, with its column.
    seats: Vec<(u32, u32)>,
    ends: Vec<usize>,
    edges: Vec<u32>,
}

impl Graph {
    pub fn new(room: &Room, near: Near) -> Self {
        let seats = room.seats();
        let members: Vec<usize> = (0..seats.len()).filter(|&index| seats[index].is_usable()).collect();
        let seat = |index: usize| (index as u32, seats[index].x() as u32);
        Self::among(&members, &mut vec![ABSENT; seats.len()], seat, |index| room.near(index, near))
    }

    /// The graph of seats that are numbered from 0, given each one's column and neighbours.
    pub fn of_columns<N: Iterator<Item = usize>>(columns: &[u32], neighbours: impl Fn(usize) -> N) -> Self {
        let members: Vec<usize> = (0..columns.len()).collect();
        Self::among(&members, &mut vec![ABSENT; columns.len()], |seat| (seat as u32, columns[seat]), neighbours)
    }

    /// The graph of some members of another. `vertex` must be all `ABSENT`, and is left so.
    fn among<N: Iterator<Item = usize>>(
        members: &[usize],
        vertex: &mut [u32],
        seat: impl Fn(usize) -> (u32, u32),
        neighbours: impl Fn(usize) -> N,
    ) -> Self {
        let mut graph = Self::default();
        members.iter().zip(0..).for_each(|(&member, index)| vertex[member] = index);
        for &member in members {
            let start = graph.edges.len();
            graph.edges.extend(neighbours(member).map(|other| vertex[other]).filter(|&other| other != ABSENT));
            graph.edges[start..].sort_unstable();
            graph.ends.push(graph.edges.len());
            graph.seats.push(seat(member));
        }
        for &member in members {
            vertex[member] = ABSENT;
        }
        graph
    }

    fn part(&self, members: &[usize], scratch: &mut [u32]) -> Self {
        Self::among(members, scratch, |vertex| self.seats[vertex], |vertex| self.neighbours(vertex))
    }

    pub fn len(&self) -> usize {
        self.seats.len()
    }

    pub fn seat(&self, vertex: usize) -> usize {
        self.seats[vertex].0 as usize
    }

    pub fn edges(&self, vertex: usize) -> &[u32] {
        &self.edges[vertex.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[vertex]]
    }

    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        self.edges(vertex).iter().map(|&other| other as usize)
    }

    fn joined(&self, a: usize, b: usize) -> bool {
        self.edges(a).binary_search(&(b as u32)).is_ok()
    }

    /// How far ahead a vertex's neighbours can lie.
    pub fn bandwidth(&self) -> usize {
        let ahead = |vertex: usize| self.edges(vertex).last().map_or(0, |&last| (last as usize).saturating_sub(vertex));
        (0..self.len()).map(ahead).max().unwrap_or(0)
    }

    /// The sum of how far back each vertex's neighbours lie. The less it is, the fewer states a sweep has.
    pub fn profile(&self) -> usize {
        (0..self.len())
            .map(|vertex| self.neighbours(vertex).next().map_or(0, |first| vertex.saturating_sub(first)))
            .sum()
    }

    pub fn by_columns(&self) -> Self {
        let mut order: Vec<usize> = (0..self.len()).collect();
        order.sort_by_key(|&vertex| self.seats[vertex].1);
        self.part(&order, &mut vec![ABSENT; self.len()])
    }

    pub fn halves(&self) -> [Self; 2] {
        let (all, middle): (Vec<usize>, _) = ((0..self.len()).collect(), self.len() / 2);
        [&all[..middle], &all[middle..]].map(|half| self.part(half, &mut vec![ABSENT; self.len()]))
    }

    /// The seats that taking each free one in turn gives.
    pub fn first_fit(&self) -> Vec<usize> {
        let (mut blocked, mut seats) = (vec![false; self.len()], Vec::new());
        for vertex in 0..self.len() {
            if !blocked[vertex] {
                seats.push(self.seat(vertex));
                self.neighbours(vertex).for_each(|other| blocked[other] = true);
            }
        }
        seats
    }

    /// An upper bound: the count of groups of mutual neighbours that cover the graph, since each holds one person.
    pub fn clique_cover(&self) -> usize {
        let (mut covered, mut cliques, mut clique) = (vec![false; self.len()], 0, Vec::new());
        for vertex in 0..self.len() {
            if std::mem::replace(&mut covered[vertex], true) {
                continue;
            }
            clique.clear();
            for other in self.neighbours(vertex) {
                if !covered[other] && clique.iter().all(|&member| self.joined(member, other)) {
                    covered[other] = true;
                    clique.push(other);
                }
            }
            cliques += 1;
        }
        cliques
    }

    /// Seats that some largest arrangement has, and the connected blocks that are still open.
    ///
    /// A seat is never needed if a neighbour of it blocks nothing that it does not block itself.
    pub fn reduced(&self) -> (Vec<usize>, Vec<Self>) {
        let (mut open, mut queued) = (vec![true; self.len()], vec![true; self.len()]);
        let (mut queue, mut sure, mut around): (VecDeque<usize>, _, _) =
            ((0..self.len()).collect(), Vec::new(), Vec::new());
        while let Some(vertex) = queue.pop_front() {
            queued[vertex] = false;
            if !open[vertex] {
                continue;
            }
            around.clear();
            around.extend(self.neighbours(vertex).filter(|&other| open[other]));
            while let Some(place) =
                around.iter().position(|&a| around.iter().rev().all(|&b| a == b || self.joined(a, b)))
            {
                let needless = around.remove(place);
                open[needless] = false;
                queue.extend(self.neighbours(needless).filter(|&other| !std::mem::replace(&mut queued[other], true)));
            }
            if around.is_empty() {
                open[vertex] = false;
                sure.push(self.seat(vertex));
            }
        }
        (sure, self.blocks(open))
    }

    fn blocks(&self, mut open: Vec<bool>) -> Vec<Self> {
        let (mut blocks, mut scratch) = (Vec::new(), vec![ABSENT; self.len()]);
        for start in 0..self.len() {
            if !std::mem::take(&mut open[start]) {
                continue;
            }
            let (mut members, mut visited) = (vec![start], 0);
            while let Some(&vertex) = members.get(visited) {
                members.extend(self.neighbours(vertex).filter(|&other| std::mem::take(&mut open[other])));
                visited += 1;
            }
            members.sort_unstable_by_key(|&vertex| self.seats[vertex].0);
            blocks.push(self.part(&members, &mut scratch));
        }
        blocks
    }
}
