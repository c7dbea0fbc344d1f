//! Rows from positions alone: straight lines across the room, or else paths that are grown greedily from the
//! shortest links, as Kruskal's algorithm grows a forest.

use rayon::prelude::*;

use super::point::{Index, Point, median};
use crate::room::Front;

/// Distances within this factor of each other are a tie, which the order of the points settles.
const TIE: f64 = 1.25;

/// The rows from the front, each from the left. `spacing` is the usual distance to the nearest seat.
pub(super) fn rows(points: &[Point], front: Front, spacing: f64) -> Vec<Vec<usize>> {
    let steps = || points.windows(2).map(|pair| pair[1] - pair[0]);
    let follows_rows = median(steps().map(Point::length)).is_some_and(|step| step <= TIE * spacing);
    let runs_down = follows_rows && 2 * steps().filter(|step| step.y.abs() > step.x.abs()).count() > points.len();
    let lines = if runs_down { None } else { lines(points, spacing) };
    let mut rows = lines.unwrap_or_else(|| paths(points, spacing, follows_rows));
    for row in &mut rows {
        let span = points[row[row.len() - 1]] - points[row[0]];
        if (if span.x.abs() >= span.y.abs() { span.x } else { span.y }) < 0.0 {
            row.reverse();
        }
    }
    // A curved row is as far from the front as its middle.
    let depth = |row: &Vec<usize>| {
        let middle = points[row[row.len() / 2]];
        let along = points[row[row.len() - 1]] - points[row[0]];
        if runs_down && along.y.abs() > along.x.abs() { middle.x } else { -middle.dot(front.direction()) }
    };
    rows.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
    rows
}

/// The points line by line, if they stand in straight lines at about even steps.
fn lines(points: &[Point], spacing: f64) -> Option<Vec<Vec<usize>>> {
    let mut order: Vec<usize> = (0..points.len()).collect();
    order.sort_by(|&a, &b| points[a].y.total_cmp(&points[b].y));
    let mut lines: Vec<Vec<usize>> =
        order.chunk_by(|&a, &b| points[b].y - points[a].y < 0.3 * spacing).map(<[_]>::to_vec).collect();
    if lines.iter().any(|line| points[line[line.len() - 1]].y - points[line[0]].y > 0.45 * spacing) {
        return None;
    }
    for line in &mut lines {
        line.sort_by(|&a, &b| points[a].x.total_cmp(&points[b].x));
    }
    let steps = || lines.iter().flat_map(|line| line.windows(2)).map(|pair| points[pair[1]].x - points[pair[0]].x);
    let Some(step) = median(steps()) else {
        let (least, most) = Point::bounds(points.iter().copied());
        return (most.x - least.x < 0.45 * spacing).then_some(lines);
    };
    let has_a_neighbour = |line: &Vec<usize>, place: usize| {
        let pairs = line[place.saturating_sub(1)..line.len().min(place + 2)].windows(2);
        pairs.map(|pair| points[pair[1]].x - points[pair[0]].x).any(|own| (own / step - 1.0).abs() < 0.2)
    };
    let even: usize = lines.iter().map(|line| (0..line.len()).filter(|&at| has_a_neighbour(line, at)).count()).sum();
    let in_order: Vec<Point> = lines.iter().flatten().map(|&point| points[point]).collect();
    (5 * even >= 4 * points.len() && step <= 4.0 * spacing && !are_stepped(&in_order, step)).then_some(lines)
}

/// Whether runs of seats often stop on one line and go on along another, as gentle curves do in cells.
/// The points are given line by line from the left, and usually stand `step` apart there.
pub(super) fn are_stepped(points: &[Point], step: f64) -> bool {
    /// In steps: a narrower break in a line may be an aisle that runs at a slant.
    const BREAK: f64 = 3.5;
    let is_level = |a: Point, b: Point| (a.y - b.y).abs() < 0.3 * step;
    let runs = || points.chunk_by(|&a, &b| is_level(a, b) && b.x - a.x < BREAK * step).filter(|run| run.len() > 1);
    let starts: Vec<Point> = runs().map(|run| run[0]).collect();
    let index = Index::new(starts.iter().copied().enumerate());
    let goes_on = |run: &&[Point]| {
        let end = run[run.len() - 1];
        index.in_span(end, Point { x: 1.5 * step, y: step }).any(|start| starts[start].x > end.x)
    };
    runs().filter(goes_on).count() >= (points.len() / 100).max(2)
}

/// Paths through the points, in which no point has more than two links.
struct Paths<'a> {
    points: &'a [Point],
    links: Vec<Vec<usize>>,
}

fn paths(points: &[Point], spacing: f64, follows_rows: bool) -> Vec<Vec<usize>> {
    /// The longest step along a row and across an aisle, in usual distances.
    const STEP: f64 = 2.0;
    const AISLE: f64 = 6.0;
    let mut paths = Paths { points, links: vec![Vec::new(); points.len()] };
    let is_straight = |from: usize| match points.get(from..from + 3) {
        Some(&[a, b, c]) => (b - a).dot(c - b) > 0.6 * a.distance(b) * b.distance(c),
        _ => false,
    };
    let weight = |a: usize, b: usize| {
        let is_listed_so = follows_rows && b == a + 1 && (is_straight(a) || a.checked_sub(1).is_some_and(is_straight));
        let steepness = (points[b] - points[a]).unit().map_or(0.0, |step| step.y.abs());
        if is_listed_so { 0.4 } else { 1.0 + 0.02 * steepness }
    };
    for [a, b] in paths.candidates(STEP * spacing, weight) {
        paths.join_if_within(a, b, 0.4);
    }
    for [a, b] in paths.candidates(AISLE * spacing, |_, _| 1.0) {
        if !(paths.links[a].is_empty() && paths.links[b].is_empty()) {
            paths.join_if_within(a, b, 0.9);
        }
    }
    paths.walk()
}

impl Paths<'_> {
    /// The pairs of ends of paths that are no further apart than this, lightest first.
    fn candidates(&self, longest: f64, weight: impl Fn(usize, usize) -> f64 + Sync) -> Vec<[usize; 2]> {
        const LOOKED_AT: usize = 16;
        let ends: Vec<usize> = (0..self.points.len()).filter(|&point| self.links[point].len() < 2).collect();
        let index = Index::new(ends.iter().map(|&end| (end, self.points[end])));
        let of_end = |&end: &usize| {
            let near = index.nearest(self.points[end]).take(LOOKED_AT).take_while(|&(_, distance)| distance <= longest);
            let later = near.filter(|&(other, _)| other > end);
            later.map(|(other, distance)| (distance * weight(end, other), [end, other])).collect::<Vec<_>>()
        };
        let mut pairs: Vec<(f64, [usize; 2])> = ends.par_iter().flat_map_iter(of_end).collect();
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        pairs.into_iter().map(|(_, pair)| pair).collect()
    }

    /// Links two ends, if neither path then turns by an angle whose cosine is under this.
    fn join_if_within(&mut self, a: usize, b: usize, cosine: f64) {
        let goes_on = |end: usize, next: usize| match self.links[end][..] {
            [] => true,
            [before] => {
                let (last, step) = (self.points[end] - self.points[before], self.points[next] - self.points[end]);
                last.dot(step) >= cosine * last.length() * step.length()
            }
            _ => false,
        };
        if goes_on(a, b) && goes_on(b, a) {
            self.links[a].push(b);
            self.links[b].push(a);
        }
    }

    /// Each path from one of its ends, and then each ring.
    fn walk(&self) -> Vec<Vec<usize>> {
        let (mut is_seen, all) = (vec![false; self.points.len()], 0..self.points.len());
        let mut paths = Vec::new();
        for start in all.clone().filter(|&point| self.links[point].len() < 2).chain(all) {
            let (mut path, mut next) = (Vec::new(), Some(start).filter(|&start| !is_seen[start]));
            while let Some(point) = next {
                is_seen[point] = true;
                path.push(point);
                next = self.links[point].iter().copied().find(|&other| !is_seen[other]);
            }
            paths.extend((!path.is_empty()).then_some(path));
        }
        paths
    }
}
