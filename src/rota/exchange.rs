//! Local search by Kempe chains: two people exchange duties that overlap, or one exchanges theirs for an open one.
//! It takes every move that is no worse. The flow cannot see that two short duties may be worth a long one.

use fastrand::Rng;

use super::model::{Cost, Model, rank};
use super::{Duty, Rota};

struct Search<'a> {
    model: &'a Model<'a>,
    /// For each person.
    posts: Vec<Vec<usize>>,
    /// A post for each open duty, and their number at each post.
    open: Vec<usize>,
    open_at: Vec<usize>,
    rng: Rng,
    /// What each of two people would give up.
    given: [Vec<usize>; 2],
}

/// Returns a rota that keeps the rules, as the given one must, and costs no more. It stops early at the `bound`,
/// or when a third of its moves in a row gain nothing.
pub fn improve(model: &Model, rota: &Rota, bound: Cost, moves: usize) -> Rota {
    let open_at: Vec<usize> = model.posts().map(|post| rota.open_at(model.demand, post)).collect();
    let open = model.posts().flat_map(|post| std::iter::repeat_n(post, open_at[post])).collect();
    let posts = rota.by_person(model.demand);
    let mut search = Search { model, posts, open, open_at, rng: Rng::with_seed(0), given: Default::default() };
    let (mut cost, mut last_gain) = (model.cost_of(rota), 0);
    for turn in 0..moves {
        if rank(cost) <= bound || turn - last_gain > moves / 3 {
            break;
        }
        let change = search.try_move(|change| rank(cost + change) <= rank(cost));
        last_gain = if rank(cost + change) < rank(cost) { turn } else { last_gain };
        cost += change;
    }
    // The preferences have been ignored so far.
    for _ in 0..moves / 30 {
        search.try_move(|change| change <= 0);
    }
    let duties =
        search.posts.iter().enumerate().flat_map(|(person, own)| own.iter().map(move |&post| Duty { post, person }));
    Rota::of(duties.collect())
}

impl Search<'_> {
    /// Returns the change in cost.
    fn try_move(&mut self, is_taken: impl Fn(Cost) -> bool) -> Cost {
        let fills = !self.open.is_empty() && self.rng.bool();
        if fills { self.fill(is_taken) } else { self.exchange(is_taken) }.unwrap_or(0)
    }

    fn below(&mut self, count: usize) -> usize {
        self.rng.u32(..count as u32) as usize
    }

    fn any_post_of(&mut self, person: usize) -> Option<usize> {
        let count = Some(self.posts[person].len()).filter(|&count| count > 0)?;
        let turn = self.below(count);
        Some(self.posts[person][turn])
    }

    /// What it costs that somebody has the `taken` posts in place of the `given`, if they may.
    fn change(&self, person: usize, given: &[usize], taken: &[usize]) -> Option<Cost> {
        let (model, old) = (self.model, self.posts[person].len());
        let new = old + taken.len() - given.len();
        let is_allowed = model.demand.staff[person].most.is_none_or(|most| new <= most)
            && taken.iter().all(|&post| !model.is_away(post, person));
        let sum = |posts: &[usize]| posts.iter().map(|&post| model.duty_cost(post, person)).sum::<Cost>();
        is_allowed.then(|| sum(taken) - sum(given) + Model::load_cost(new) - Model::load_cost(old))
    }

    fn exchange(&mut self, is_taken: impl Fn(Cost) -> bool) -> Option<Cost> {
        let people = [self.below(self.posts.len()), self.below(self.posts.len())];
        let first = self.any_post_of(people[0]).filter(|_| people[0] != people[1])?;
        let second = if self.rng.bool() { self.any_post_of(people[1]) } else { None };
        self.given.iter_mut().for_each(Vec::clear);
        self.chain(people, 0, first);
        if let Some(post) = second {
            self.chain(people, 1, post);
        }
        let [a, b] = &self.given;
        let change =
            Some(self.change(people[0], a, b)? + self.change(people[1], b, a)?).filter(|&own| is_taken(own))?;
        for (person, given, taken) in [(people[0], a, b), (people[1], b, a)] {
            self.posts[person].retain(|post| !given.contains(post));
            self.posts[person].extend(taken);
        }
        Some(change)
    }

    /// One side gives up a post, so the other must give up those that overlap it, and so on.
    fn chain(&mut self, people: [usize; 2], side: usize, post: usize) {
        if !self.given[side].contains(&post) {
            self.given[side].push(post);
            for turn in 0..self.posts[people[1 - side]].len() {
                let other = self.posts[people[1 - side]][turn];
                if self.model.overlap(post, other) {
                    self.chain(people, 1 - side, other);
                }
            }
        }
    }

    /// Somebody takes an open duty, and leaves open one of theirs at most.
    fn fill(&mut self, is_taken: impl Fn(Cost) -> bool) -> Option<Cost> {
        let (model, turn, person) = (self.model, self.below(self.open.len()), self.below(self.posts.len()));
        let post = self.open[turn];
        let mut in_the_way = self.posts[person].iter().copied().filter(|&own| model.overlap(own, post));
        let given = match [in_the_way.next(), in_the_way.next()] {
            [None, _] if model.demand.staff[person].most == Some(self.posts[person].len()) => self.any_post_of(person),
            [given, None] if given != Some(post) => given,
            _ => return None,
        };
        let opened = given.map_or(0, |given| model.open_cost(given, self.open_at[given]));
        let change =
            self.change(person, given.as_slice(), &[post])? + opened - model.open_cost(post, self.open_at[post] - 1);
        is_taken(change).then_some(())?;
        self.posts[person].retain(|&own| Some(own) != given);
        self.posts[person].push(post);
        self.open.swap_remove(turn);
        self.open_at[post] -= 1;
        if let Some(given) = given {
            self.open.push(given);
            self.open_at[given] += 1;
        }
        Some(change)
    }
}
