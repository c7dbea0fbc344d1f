//! A flow of least cost from posts to people, by successive shortest paths with Dijkstra's algorithm and potentials.
//!
//! Somebody has one post of a clique at most. Posts of two cliques may overlap too, which the flow does not forbid:
//! of paths that cost the same, it only prefers those that bring no such overlap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Duty;
use super::model::{Cost, Model};

/// The nodes are these two, then the people, and then the posts. `RELIEVED` stands for the post from which a path
/// starts, when it is reached again by taking one certain person off it.
const RELIEVED: usize = 0;
const SINK: usize = 1;
const FIRST_PERSON: usize = 2;

pub struct Flow<'a> {
    model: &'a Model<'a>,
    /// By clique, and then by person.
    held: Vec<Option<u32>>,
    /// For each node, what it sends to the sink: a person's duties, or a post's open ones.
    to_sink: Vec<usize>,
    potentials: Vec<Cost>,
    /// By post, and then by person.
    is_barred: Vec<bool>,
    pub cost: Cost,
    journal: Vec<Undo>,
    labels: Vec<Option<Label>>,
    /// The arcs that have been looked at.
    pub steps: u64,
}

enum Undo {
    Held(usize, Option<u32>),
    ToSink(usize, usize),
    Potential(usize, Cost),
    Barred(usize),
    Cost(Cost),
}

/// The best way to a node so far.
#[derive(Clone, Copy)]
struct Label {
    /// In reduced costs, and then the overlaps that it brings.
    length: (Cost, u32),
    previous: usize,
    /// Whose post its last arc changes.
    person: Option<usize>,
}

/// One run of Dijkstra's algorithm.
struct Paths {
    start: usize,
    /// Who is to be taken off the post at the start. With nobody, the path ends at the sink.
    leaver: Option<usize>,
    queue: BinaryHeap<Reverse<((Cost, u32), usize)>>,
    reached: Vec<usize>,
}

impl<'a> Flow<'a> {
    /// With every duty given to somebody, or left open.
    pub fn new(model: &'a Model<'a>) -> Self {
        let (demand, nodes) = (model.demand, FIRST_PERSON + model.staff() + model.posts().len());
        let mut flow = Self {
            model,
            held: vec![None; model.cliques * model.staff()],
            to_sink: vec![0; nodes],
            potentials: vec![0; nodes],
            is_barred: model.away.clone(),
            cost: 0,
            journal: Vec::new(),
            labels: vec![None; nodes],
            steps: 0,
        };
        for post in model.posts() {
            (0..demand.posts[post].needed).for_each(|_| flow.augment(post, None));
            flow.journal.clear();
        }
        flow
    }

    fn first_post(&self) -> usize {
        FIRST_PERSON + self.model.staff()
    }

    fn post_of(&self, clique: usize, person: usize) -> Option<usize> {
        self.held[clique * self.model.staff() + person].map(|post| post as usize)
    }

    pub fn duties(&self) -> impl Iterator<Item = Duty> {
        let staff = self.model.staff();
        self.held
            .iter()
            .enumerate()
            .filter_map(move |(at, post)| Some(Duty { post: (*post)? as usize, person: at % staff }))
    }

    /// A post of another clique that the person has at the same time.
    pub fn overlapped(&self, Duty { post, person }: Duty) -> Option<usize> {
        let mut others = self.model.neighbours[post].iter().filter_map(|&clique| self.post_of(clique, person));
        others.find(|&other| self.model.overlap(post, other))
    }

    /// Keeps somebody from these posts, at the least cost.
    pub fn bar(&mut self, person: usize, posts: &[usize]) {
        for at in posts.iter().map(|post| post * self.model.staff() + person) {
            if !std::mem::replace(&mut self.is_barred[at], true) {
                self.journal.push(Undo::Barred(at));
            }
        }
        for &post in posts {
            if self.post_of(self.model.clique_of[post], person) == Some(post) {
                self.augment(post, Some(person));
            }
        }
    }

    /// What [`Self::undo`] goes back to.
    pub fn mark(&self) -> usize {
        self.journal.len()
    }

    pub fn undo(&mut self, mark: usize) {
        for entry in self.journal.drain(mark..).rev() {
            match entry {
                Undo::Held(at, post) => self.held[at] = post,
                Undo::ToSink(node, amount) => self.to_sink[node] = amount,
                Undo::Potential(node, potential) => self.potentials[node] = potential,
                Undo::Barred(at) => self.is_barred[at] = false,
                Undo::Cost(cost) => self.cost = cost,
            }
        }
    }

    /// Finds the post one more person, in addition or in place of the `leaver`. A duty can stay open, so there is a path.
    fn augment(&mut self, post: usize, leaver: Option<usize>) {
        let (start, end) = (self.first_post() + post, leaver.map_or(SINK, |_| RELIEVED));
        let mut paths = Paths { start, leaver, queue: [Reverse(((0, 0), start))].into(), reached: vec![start] };
        self.labels[start] = Some(Label { length: (0, 0), previous: start, person: None });
        self.potentials[RELIEVED] = self.potentials[start];
        let distance = loop {
            let Reverse((length, node)) = paths.queue.pop().expect("a duty can stay open");
            if node == end {
                break length.0;
            } else if self.labels[node].is_some_and(|label| label.length == length) {
                self.relax_arcs(&mut paths, node, length);
            }
        };
        self.journal.push(Undo::Cost(self.cost));
        self.cost += distance + self.potentials[end] - self.potentials[start];
        self.follow_back(start, end);
        for node in paths.reached {
            if let Some(label) = self.labels[node].take().filter(|label| label.length.0 < distance) {
                self.journal.push(Undo::Potential(node, self.potentials[node]));
                self.potentials[node] += label.length.0 - distance;
            }
        }
    }

    /// What one more to the sink costs a node that sends so many.
    fn sink_cost(&self, node: usize, amount: usize) -> Cost {
        let of_person = Model::load_cost(amount + 1) - Model::load_cost(amount);
        node.checked_sub(self.first_post()).map_or(of_person, |post| self.model.open_cost(post, amount))
    }

    fn relax_arcs(&mut self, paths: &mut Paths, node: usize, length: (Cost, u32)) {
        let (model, first_post, base) = (self.model, self.first_post(), length.0 + self.potentials[node]);
        let mut relax = |flow: &mut Self, next: usize, cost: Cost, person: Option<usize>, overlaps: bool| {
            let next = if next == paths.start && person.is_some() && person == paths.leaver { RELIEVED } else { next };
            let length = (base + cost - flow.potentials[next], length.1 + u32::from(overlaps));
            flow.steps += 1;
            if flow.labels[next].is_none_or(|label| length < label.length) {
                let earlier = flow.labels[next].replace(Label { length, previous: node, person });
                paths.reached.extend(earlier.is_none().then_some(next));
                paths.queue.push(Reverse((length, next)));
            }
        };
        if node == SINK {
            for next in FIRST_PERSON..self.to_sink.len() {
                if let Some(amount) = self.to_sink[next].checked_sub(1) {
                    relax(self, next, -self.sink_cost(next, amount), None, false);
                }
            }
        } else if let Some(post) = node.checked_sub(first_post) {
            relax(self, SINK, self.sink_cost(node, self.to_sink[node]), None, false);
            for person in 0..model.staff() {
                let held = self.post_of(model.clique_of[post], person);
                if held != Some(post) && !self.is_barred[post * model.staff() + person] {
                    let next = held.map_or(FIRST_PERSON + person, |held| first_post + held);
                    let cost = model.duty_cost(post, person) - held.map_or(0, |held| model.duty_cost(held, person));
                    relax(self, next, cost, Some(person), self.overlapped(Duty { post, person }).is_some());
                }
            }
        } else {
            let person = node - FIRST_PERSON;
            if model.demand.staff[person].most.is_none_or(|most| self.to_sink[node] < most) {
                relax(self, SINK, self.sink_cost(node, self.to_sink[node]), None, false);
            }
            for clique in 0..model.cliques {
                if let Some(held) = self.post_of(clique, person) {
                    relax(self, first_post + held, -model.duty_cost(held, person), Some(person), false);
                }
            }
        }
    }

    /// Sends one duty along the path that the labels hold.
    fn follow_back(&mut self, start: usize, mut node: usize) {
        while let Some(Label { previous, person, .. }) = self.labels[node].filter(|_| node != start) {
            if let Some(person) = person {
                let taken = previous.checked_sub(self.first_post());
                let post = taken.unwrap_or_else(|| if node == RELIEVED { start } else { node } - self.first_post());
                let at = self.model.clique_of[post] * self.model.staff() + person;
                self.journal.push(Undo::Held(at, self.held[at]));
                self.held[at] = taken.map(|post| post as u32);
            } else {
                let sender = if node == SINK { previous } else { node };
                self.journal.push(Undo::ToSink(sender, self.to_sink[sender]));
                self.to_sink[sender] = if node == SINK { self.to_sink[sender] + 1 } else { self.to_sink[sender] - 1 };
            }
            node = previous;
        }
    }
}
