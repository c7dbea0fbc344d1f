//! Sorts a chart's chairs into rows and tables: as the file gives them, or by their labels, or by their positions.

use std::f64::consts::TAU;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::chart::{Chart, Furniture, Precision, RowName};
use super::guess;
use super::point::{Index, Point};
use crate::room::Front;
use crate::room::label::{counting_order, joined, row_and_number};
use crate::room::seat::letters;

/// A row or a table.
pub(crate) struct Group {
    pub name: RowName,
    /// As the chart numbers them.
    pub chairs: Vec<usize>,
}

/// The groups in their order, and whether some had to be told from the positions.
pub(super) fn groups(chart: &Chart, front: Front, spacing: f64) -> (Vec<Group>, bool) {
    let mut groups = by_name(chart, |chair| chart.chairs[chair].row.clone());
    let labelled = by_label(chart);
    let mut rest: Vec<usize> = (0..chart.chairs.len()).filter(|&chair| chart.chairs[chair].row.is_none()).collect();
    if are_rows(chart, &labelled) {
        rest.retain(|&chair| row_of_label(&chart.chairs[chair].label).is_none());
        groups.extend(labelled);
    }
    for group in groups.iter_mut().filter(|_| chart.precision != Precision::Unknown) {
        group.name.is_table |= group.name.furniture.is_none() && is_ring(&group.points(chart), chart.precision);
    }
    // Seats that are only numbered are listed best in the order of their numbers.
    rest.sort_by_key(|&chair| row_and_number(&chart.chairs[chair].label));
    let points: Vec<Point> = rest.iter().map(|&chair| chart.chairs[chair].at).collect();
    let taken: FxHashSet<String> = groups.iter().map(|group| group.name.name.clone()).collect();
    let names = (0..).map(letters).filter(|name| !taken.contains(name));
    // Seats that are a cell apart may be up to a cell and a half before rounding.
    let spacing = if chart.precision == Precision::Cells { spacing.max(1.4) } else { spacing };
    for (row, name) in guess::rows(&points, front, spacing).into_iter().zip(names) {
        let chairs = row.into_iter().map(|point| rest[point]).collect();
        groups.push(Group { name: RowName { name, ..RowName::default() }, chairs });
    }
    (groups, !rest.is_empty())
}

fn row_of_label(label: &str) -> Option<&str> {
    row_and_number(label).map(|(row, _)| row).filter(|row| !row.is_empty())
}

/// The groups that the labels say, of the chairs that are given none.
pub(crate) fn by_label(chart: &Chart) -> Vec<Group> {
    by_name(chart, |chair| {
        let chair = Some(&chart.chairs[chair]).filter(|chair| chair.row.is_none())?;
        Some(RowName { name: row_of_label(&chair.label)?.to_owned(), ..RowName::default() })
    })
}

fn by_name(chart: &Chart, name_of: impl Fn(usize) -> Option<RowName>) -> Vec<Group> {
    let mut chairs: FxHashMap<RowName, Vec<usize>> = FxHashMap::default();
    for (name, chair) in (0..chart.chairs.len()).filter_map(|chair| Some((name_of(chair)?, chair))) {
        chairs.entry(name).or_default().push(chair);
    }
    let mut groups: Vec<Group> = chairs.into_iter().map(|(name, chairs)| Group { name, chairs }).collect();
    groups.sort_by(|a, b| a.order().cmp(&b.order()));
    for group in &mut groups {
        let number = |&chair: &usize| row_and_number(&chart.chairs[chair].label).map(|(_, number)| number);
        if group.chairs.iter().all(|chair| number(chair).is_some()) {
            group.chairs.sort_by_cached_key(number);
        }
    }
    groups
}

impl Group {
    fn order(&self) -> impl Ord {
        (self.name.is_table, self.name.section, counting_order(&self.name.name))
    }

    pub fn furniture(&self, chart: &Chart) -> Furniture {
        let is_round = || self.chairs.len() == 2 || is_ring(&self.points(chart), chart.precision);
        match self.name.furniture.filter(|given| given.is_table() == self.name.is_table) {
            Some(given) => given,
            None if !self.name.is_table => Furniture::Row,
            None if is_round() => Furniture::RoundTable,
            None => Furniture::LongTable,
        }
    }

    pub fn points(&self, chart: &Chart) -> Vec<Point> {
        self.chairs.iter().map(|&chair| chart.chairs[chair].at).collect()
    }
}

/// Whether the groups are lines of seats. Labels such as S1 to S300, or a letter for each block, say no rows.
pub(crate) fn are_rows(chart: &Chart, groups: &[Group]) -> bool {
    let forks = |group: &Group| {
        let mut degrees = vec![0; group.chairs.len()];
        consecutive(&group.points(chart)).into_iter().flatten().for_each(|seat| degrees[seat] += 1);
        degrees.into_iter().filter(|&degree| degree > 2).count()
    };
    let seats: usize = groups.iter().map(|group| group.chairs.len()).sum();
    seats > groups.len() && 7 * groups.par_iter().map(forks).sum::<usize>() <= seats
}

/// The pairs of a row's seats that follow each other: its relative neighbourhood graph, in which two points are
/// joined if no third is nearer to both. It needs no order, so odd and even numbers or several pieces do no harm.
pub(crate) fn consecutive(points: &[Point]) -> Vec<[usize; 2]> {
    const LOOKED_AT: usize = 6;
    let index = Index::new(points.iter().copied().enumerate());
    let pairs_of = |(seat, &at): (usize, &Point)| {
        let near: Vec<(usize, f64)> = index.nearest(at).skip(1).take(LOOKED_AT).collect();
        let is_next = |&&(other, distance): &&(usize, f64)| {
            let is_between =
                |&(third, own): &(usize, f64)| own.max(points[third].distance(points[other])) < 0.999 * distance;
            !near.iter().any(is_between)
        };
        near.iter().filter(is_next).map(|&(other, _)| [seat.min(other), seat.max(other)]).collect::<Vec<_>>()
    };
    let mut pairs: Vec<[usize; 2]> = points.par_iter().enumerate().with_min_len(256).flat_map_iter(pairs_of).collect();
    pairs.sort_unstable();
    pairs.dedup();
    pairs
}

/// Whether the points stand evenly all round a small circle, as at a round table.
pub(crate) fn is_ring(points: &[Point], precision: Precision) -> bool {
    const SEATS: std::ops::RangeInclusive<usize> = 3..=24;
    if !SEATS.contains(&points.len()) {
        return false;
    }
    let centre = Point::mean(points.iter().copied());
    let radius = points.iter().map(|at| at.distance(centre)).sum::<f64>() / points.len() as f64;
    let leeway =
        if precision == Precision::Cells && points.len() > 4 { (0.25 * radius).max(0.6) } else { 0.15 * radius };
    let mut angles: Vec<f64> = points.iter().map(|&at| (at - centre).angle()).collect();
    angles.sort_by(f64::total_cmp);
    angles.push(angles[0] + TAU);
    let widest = TAU * (1.7 / points.len() as f64).min(0.4);
    points.iter().all(|at| (at.distance(centre) - radius).abs() <= leeway)
        && angles.windows(2).all(|pair| pair[1] - pair[0] <= widest)
}

/// The pairs that follow each other round a table. Along one that has seats on a single side, the ends do not meet.
pub(super) fn round_table(points: &[Point]) -> Vec<[usize; 2]> {
    along_one_side(points).unwrap_or_else(|| {
        let (centre, mut order) = (Point::mean(points.iter().copied()), (0..points.len()).collect::<Vec<_>>());
        order.sort_by(|&a, &b| (points[a] - centre).angle().total_cmp(&(points[b] - centre).angle()));
        order.push(order[0]);
        order.array_windows().copied().collect()
    })
}

/// The pairs that follow each other, if they form one path that is no more bent than about a half circle.
pub(super) fn along_one_side(points: &[Point]) -> Option<Vec<[usize; 2]>> {
    let (pairs, mut degrees) = (consecutive(points), vec![0; points.len()]);
    pairs.iter().flatten().for_each(|&seat| degrees[seat] += 1);
    let length: f64 = pairs.iter().map(|&[a, b]| points[a].distance(points[b])).sum();
    let is_open = match (0..points.len()).filter(|&seat| degrees[seat] != 2).collect::<Vec<_>>()[..] {
        [first, last] if pairs.len() < points.len() => {
            points[first].distance(points[last]) > 0.45 * length && !is_ring(points, Precision::Exact)
        }
        _ => points.len() == 1,
    };
    is_open.then_some(pairs)
}

/// Gives each chair that has no label its row's name and its place there, or the next that no other has.
pub(super) fn label(chart: &mut Chart, groups: &[Group]) {
    if chart.chairs.iter().all(|chair| !chair.label.is_empty()) {
        return;
    }
    let mut taken: FxHashSet<String> = chart.chairs.iter().map(|chair| chair.label.clone()).collect();
    let mut last: FxHashMap<&str, usize> = FxHashMap::default();
    for group in groups {
        let (row, number) = (&group.name.name, last.entry(&group.name.name).or_default());
        for &chair in &group.chairs {
            *number += 1;
            while chart.chairs[chair].label.is_empty() {
                let label = joined(row, &number.to_string());
                if taken.insert(label.clone()) {
                    chart.chairs[chair].label = label;
                } else {
                    *number += 1;
                }
            }
        }
    }
}
