//! A demand as numbers: its costs, and its posts in cliques, within which all overlap.

use std::ops::Range;

use super::{Demand, Duty, Line, Post, Rota};
use crate::event::Moment;

/// Each aim has its own range of bits, so that no sum of later ones outweighs one of an earlier.
pub type Cost = i128;

pub const OPEN: Cost = 1 << 109;
/// A room with nobody at all.
const UNATTENDED: Cost = 1 << 94;
/// A change in a sitting that has begun, and may be over.
const LATE_CHANGE: Cost = 1 << 79;
pub const CHANGE: Cost = 1 << 64;
/// A change that brings somebody into a sitting, as against another room of it.
const NEW_SITTING: Cost = 1 << 49;
/// The sum of the squares of the numbers of duties is least where those are most even.
pub const SQUARE: Cost = 1 << 23;
/// The most that an open duty adds as a mere preference, which no search is spent on.
const PREFERENCE: usize = 1 << 8;

/// A cost without its preferences.
pub fn rank(cost: Cost) -> Cost {
    cost & !(SQUARE - 1)
}

pub struct Model<'a> {
    pub demand: &'a Demand,
    /// For each post, on a line of time on which each sitting with no start has a place of its own.
    times: Vec<Range<i64>>,
    /// For each post.
    pub clique_of: Vec<usize>,
    pub cliques: usize,
    /// For each post, the other cliques that have a post which it overlaps.
    pub neighbours: Vec<Vec<usize>>,
    /// By post, and then by person.
    before: Vec<Before>,
    /// In the same order.
    pub away: Vec<bool>,
}

/// What the old rota gave somebody.
#[derive(Clone, Copy)]
enum Before {
    Post,
    SameSitting,
    Neither,
}

impl<'a> Model<'a> {
    pub fn new(demand: &'a Demand, old: &Rota) -> Self {
        let minutes = |moment: Moment| Moment::MIN.duration_until(moment).as_mins();
        let time = |post: &Post| {
            let apart = -1 - post.sitting as i64;
            post.span()
                .map_or(apart..apart + 1, |span| minutes(span.start)..minutes(span.end).max(minutes(span.start) + 1))
        };
        let times: Vec<_> = demand.posts.iter().map(time).collect();
        let (clique_of, before) = (cliques(demand, &times), before(demand, old));
        let cliques = clique_of.iter().max().map_or(0, |last| last + 1);
        let away =
            demand.posts.iter().flat_map(|post| demand.staff.iter().map(|person| post.is_missed_by(person))).collect();
        let mut model = Self { demand, times, clique_of, cliques, neighbours: Vec::new(), before, away };
        model.neighbours = model.posts().map(|post| model.neighbours_of(post)).collect();
        model
    }

    pub fn staff(&self) -> usize {
        self.demand.staff.len()
    }

    pub fn posts(&self) -> Range<usize> {
        0..self.demand.posts.len()
    }

    /// It is one comparison, since a branch on which of the two is first cannot be predicted.
    pub fn overlap(&self, a: usize, b: usize) -> bool {
        let (a, b) = (&self.times[a], &self.times[b]);
        a.start.max(b.start) < a.end.min(b.end)
    }

    pub fn is_away(&self, post: usize, person: usize) -> bool {
        self.away[post * self.staff() + person]
    }

    /// Each of the duties that breaks no rule together with those before it.
    pub fn without_breaches(&self, duties: impl Iterator<Item = Duty>) -> Rota {
        let (mut posts, mut holders) = (vec![Vec::new(); self.staff()], vec![0; self.posts().len()]);
        let fits = |&Duty { post, person }: &Duty| {
            let fits = holders[post] < self.demand.posts[post].needed
                && !self.is_away(post, person)
                && self.demand.staff[person].most != Some(posts[person].len())
                && !posts[person].iter().any(|&own| self.overlap(own, post));
            posts[person].extend(fits.then_some(post));
            holders[post] += usize::from(fits);
            fits
        };
        Rota::of(duties.filter(fits).collect())
    }

    fn neighbours_of(&self, post: usize) -> Vec<usize> {
        let others =
            self.posts().filter(|&other| self.clique_of[other] != self.clique_of[post] && self.overlap(post, other));
        let mut cliques: Vec<usize> = others.map(|other| self.clique_of[other]).collect();
        cliques.sort_unstable();
        cliques.dedup();
        cliques
    }

    /// The posts that run at a moment when these two do: those of the first's clique, and the others. Nobody can
    /// have one of each.
    pub fn sides(&self, a: usize, b: usize) -> [Vec<usize>; 2] {
        let moment = self.times[a].start.max(self.times[b].start);
        let running = self.posts().filter(|&post| self.times[post].contains(&moment));
        running.partition::<Vec<_>, _>(|&post| self.clique_of[post] == self.clique_of[a]).into()
    }

    pub fn cost_of(&self, rota: &Rota) -> Cost {
        let of_duties = rota.duties.iter().map(|duty| self.duty_cost(duty.post, duty.person));
        let of_loads = rota.by_person(self.demand).into_iter().map(|posts| Self::load_cost(posts.len()));
        let of_post = |post| (0..rota.open_at(self.demand, post)).map(move |open| self.open_cost(post, open));
        of_duties.chain(of_loads).chain(self.posts().flat_map(of_post)).sum()
    }

    pub fn duty_cost(&self, post: usize, person: usize) -> Cost {
        let change = if self.demand.posts[post].has_begun { LATE_CHANGE + CHANGE } else { CHANGE };
        match self.before[post * self.staff() + person] {
            Before::Post => 0,
            Before::SameSitting => change,
            Before::Neither => change + NEW_SITTING,
        }
    }

    pub fn load_cost(duties: usize) -> Cost {
        (duties * duties) as Cost * SQUARE
    }

    /// Of one more at a post that has so many open. Rooms share a shortage by their sizes.
    pub fn open_cost(&self, post: usize, open: usize) -> Cost {
        let needed = self.demand.posts[post].needed;
        OPEN + Cost::from(open + 1 >= needed) * UNATTENDED + (PREFERENCE * (open + 1) / needed) as Cost
    }
}

/// Each clique is what is left of the posts that run at the busiest moment, since that is where staff run short.
fn cliques(demand: &Demand, times: &[Range<i64>]) -> Vec<usize> {
    let (mut clique_of, mut left) = (vec![0; times.len()], (0..times.len()).collect::<Vec<_>>());
    for clique in 0.. {
        let steps = left.iter().flat_map(|&post| {
            let needed = demand.posts[post].needed as i64;
            [(times[post].start, needed), (times[post].end, -needed)]
        });
        let mut steps: Vec<(i64, i64)> = steps.collect();
        steps.sort_unstable();
        let busy = steps.into_iter().scan(0, |sum, (moment, step)| {
            *sum += step;
            Some((*sum, moment))
        });
        let Some((_, moment)) = busy.max() else { break };
        left.extract_if(.., |post| times[*post].contains(&moment)).for_each(|post| clique_of[post] = clique);
    }
    clique_of
}

fn before(demand: &Demand, old: &Rota) -> Vec<Before> {
    let staff = demand.staff.len();
    let find = |line: &Line| {
        let sitting = demand.sittings.iter().position(|name| *name == line.sitting)?;
        Some((sitting, demand.staff.iter().position(|person| person.id == line.id)?))
    };
    let mut by_sitting = vec![vec![Before::Neither; staff]; demand.sittings.len()];
    let known = old.duties.iter().map(|duty| (demand.posts[duty.post].sitting, duty.person));
    for (sitting, person) in known.chain(old.strays.iter().filter_map(find)) {
        by_sitting[sitting][person] = Before::SameSitting;
    }
    let mut before: Vec<Before> = demand.posts.iter().flat_map(|post| &by_sitting[post.sitting]).copied().collect();
    old.duties.iter().for_each(|duty| before[duty.post * staff + duty.person] = Before::Post);
    before
}
