//! A piece's cheapest arrangement for each tally, found seat by seat.

use rustc_hash::FxHashMap;

use super::quotas::Quotas;
use crate::solve::model::{Model, Reach, TOUCH};

/// A set of a piece's seats.
type Seats = u64;

/// A byte for each thing counted: blocks of each size, and seats of each kind.
type Tally = u128;

pub struct Piece {
    seats: Vec<u32>,
    /// The quotas' rows in which its options can count.
    pub rows: Vec<u32>,
    pub costs: Vec<i64>,
    /// For each option in turn, its count in each of `rows`.
    counts: Vec<u8>,
    /// Each option's blocks, and where they end.
    blocks: Vec<Seats>,
    ends: Vec<u32>,
}

impl Piece {
    pub fn counts(&self, option: usize) -> &[u8] {
        &self.counts[option * self.rows.len()..][..self.rows.len()]
    }

    /// An option's cost, less what it earns at these multipliers.
    pub fn net_cost(&self, option: usize, multipliers: &[f64]) -> f64 {
        let earnings = self
            .rows
            .iter()
            .zip(self.counts(option))
            .map(|(&row, &count)| multipliers[row as usize] * f64::from(count));
        self.costs[option] as f64 - earnings.sum::<f64>()
    }

    pub fn least_net_cost(&self, multipliers: &[f64]) -> f64 {
        (0..self.costs.len()).map(|option| self.net_cost(option, multipliers)).fold(f64::INFINITY, f64::min)
    }

    fn blocks(&self, option: usize) -> &[Seats] {
        &self.blocks[option.checked_sub(1).map_or(0, |before| self.ends[before]) as usize..self.ends[option] as usize]
    }

    pub fn shapes(&self, option: usize) -> impl Iterator<Item = Vec<u32>> {
        self.blocks(option).iter().map(|&block| members(block).map(|index| self.seats[index]).collect())
    }

    pub fn most_people(&self) -> usize {
        let people = |option| self.blocks(option).iter().map(|block| block.count_ones() as usize).sum();
        (0..self.costs.len()).map(people).max().unwrap_or(0)
    }
}

fn members(seats: Seats) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(seats), |seats| Some(seats & seats.wrapping_sub(1)));
    rests.take_while(|&seats| seats != 0).map(|seats| seats.trailing_zeros() as usize)
}

pub struct Enumerator<'a> {
    pub model: &'a Model<'a>,
    quotas: &'a Quotas,
    largest: usize,
    /// The steps that listing may take for each seat of a piece.
    allowance: usize,
}

/// A block of seats that a unit could have.
struct Shape {
    seats: Seats,
    /// Its seats and those that it keeps others from.
    covers: Seats,
    cost: i64,
    tally: Tally,
}

impl<'a> Enumerator<'a> {
    pub fn new(model: &'a Model<'a>, quotas: &'a Quotas) -> Self {
        let whole = !quotas.size_rows.is_empty();
        // Counting heads, blocks matter only if they must not touch.
        let shaped = whole || model.seats.iter().any(|seat| seat.gap >= TOUCH);
        let largest = model.units.iter().map(Vec::len).max().filter(|_| shaped).unwrap_or(1);
        let allowance =
            if whole && largest > 1 { 20_000 } else { (8_000_000 / model.seats.len().max(1)).clamp(100, 3000) };
        Self { model, quotas, largest, allowance }
    }

    pub fn ties_neighbours(&self) -> bool {
        self.largest > 1
    }

    /// Sorts seats along their longer side, and returns each one's place along it.
    pub fn sort_lengthwise(&self, seats: &mut [u32]) -> Vec<usize> {
        let at = |&seat: &u32| self.model.event.seat(self.model.seat(seat).place);
        let distinct = |mut places: Vec<usize>| {
            places.sort_unstable();
            places.dedup();
            places.len()
        };
        let wide = distinct(seats.iter().map(|seat| at(seat).x()).collect())
            > distinct(seats.iter().map(|seat| at(seat).y()).collect());
        let order = |seat: &u32| if wide { (at(seat).x(), at(seat).y()) } else { (at(seat).y(), at(seat).x()) };
        seats.sort_by_key(order);
        seats.iter().map(|seat| order(seat).0).collect()
    }

    /// `None` if the piece is too large to list.
    pub fn list(&self, mut seats: Vec<u32>) -> Option<Piece> {
        (seats.len() <= Seats::BITS as usize).then_some(())?;
        self.sort_lengthwise(&mut seats);
        let mut kinds: Vec<u32> = seats.iter().filter_map(|&seat| self.quotas.kind_of[seat as usize]).collect();
        kinds.sort_unstable();
        kinds.dedup();
        // The rows in which each byte of a tally counts.
        let sizes = self.quotas.size_rows.range(..=seats.len()).map(|(_, row)| std::slice::from_ref(row));
        let fields: Vec<&[u32]> =
            kinds.iter().map(|&kind| &self.quotas.row_sets[kind as usize][..]).chain(sizes).collect();
        (fields.len() <= size_of::<Tally>()).then_some(())?;

        let mut steps = self.allowance * seats.len();
        let mut trail: Vec<(Seats, u32)> = vec![(0, 0)];
        // For each set of seats ahead that is covered, and each tally: the least cost, and its end of the trail.
        let mut states: FxHashMap<(Seats, Tally), (i64, u32)> = [((0, 0), (0, 0))].into_iter().collect();
        let (mut next, graph) = (FxHashMap::default(), self.graph(&seats));
        for first in 0..seats.len() {
            let shapes = self.shapes(&seats, &kinds, &graph, first, &mut steps)?;
            for ((covered, tally), (cost, last)) in states.drain() {
                steps = steps.checked_sub(1 + shapes.len() * usize::from(covered >> first & 1 == 0))?;
                let ahead = |covered: Seats| covered & (Seats::MAX << first << 1);
                let known = next.entry((ahead(covered), tally)).or_insert((cost, last));
                *known = (cost, last).min(*known);
                for shape in
                    shapes.iter().take_while(|_| covered >> first & 1 == 0).filter(|shape| shape.seats & covered == 0)
                {
                    let known =
                        next.entry((ahead(covered | shape.covers), tally + shape.tally)).or_insert((i64::MAX, 0));
                    if cost + shape.cost < known.0 {
                        *known = (cost + shape.cost, trail.len() as u32);
                        trail.push((shape.seats, last));
                    }
                }
            }
            std::mem::swap(&mut states, &mut next);
        }
        let mut options: Vec<_> = states.into_iter().map(|((_, tally), (cost, last))| (tally, cost, last)).collect();
        options.sort_unstable();
        Some(Self::piece(seats, &fields, &options, &trail))
    }

    fn piece(seats: Vec<u32>, fields: &[&[u32]], options: &[(Tally, i64, u32)], trail: &[(Seats, u32)]) -> Piece {
        let mut rows = fields.concat();
        rows.sort_unstable();
        rows.dedup();
        let (mut counts, mut blocks, mut ends) = (Vec::new(), Vec::new(), Vec::new());
        for &(tally, _, last) in options {
            let count = |row| {
                fields
                    .iter()
                    .zip(tally.to_le_bytes())
                    .filter(|(rows, _)| rows.contains(row))
                    .map(|(_, count)| count)
                    .sum::<u8>()
            };
            counts.extend(rows.iter().map(count));
            let steps = std::iter::successors(Some(trail[last as usize]), |step| Some(trail[step.1 as usize]));
            blocks.extend(steps.map(|step| step.0).take_while(|&block| block != 0));
            ends.push(blocks.len() as u32);
        }
        Piece { seats, rows, costs: options.iter().map(|option| option.1).collect(), counts, blocks, ends }
    }

    /// For each seat, those that touch it, those within its spacing, and those within its gap.
    fn graph(&self, seats: &[u32]) -> Vec<[Seats; 3]> {
        let within = |seat: u32, reach: Reach| {
            let places =
                self.model.near(seat, reach).filter_map(|(other, _)| seats.iter().position(|&known| known == other));
            places.fold(0, |set, place| set | 1 << place)
        };
        let of_seat = |&seat: &u32| {
            let at = self.model.seat(seat);
            // A team that a cut divides may come close to itself without touching.
            let gap = match (self.quotas.size_rows.is_empty(), self.largest) {
                (false, _) => at.gap,
                (true, 1) => at.spacing,
                (true, _) => at.gap.min(TOUCH).max(at.spacing),
            };
            [within(seat, if self.largest > 1 { TOUCH } else { 0 }), within(seat, at.spacing), within(seat, gap)]
        };
        seats.iter().map(of_seat).collect()
    }

    /// Every block of a size that is wanted whose first seat is `first`.
    fn shapes(
        &self,
        seats: &[u32],
        kinds: &[u32],
        graph: &[[Seats; 3]],
        first: usize,
        steps: &mut usize,
    ) -> Option<Vec<Shape>> {
        let mut shapes = Vec::new();
        // A block, the seats that it may grow by, and those already decided.
        let mut pending: Vec<(Seats, Seats, Seats)> = vec![(0, 1 << first, !(Seats::MAX << first))];
        while let Some((block, edge, decided)) = pending.pop() {
            let Some(added) = members(edge).next() else { continue };
            *steps = steps.checked_sub(8)?;
            let (decided, edge) = (decided | 1 << added, edge & !(1 << added));
            pending.push((block, edge, decided));
            if graph[added][1] & block != 0 {
                continue;
            }
            let block = block | 1 << added;
            let size = block.count_ones() as usize;
            if size < self.largest {
                pending.push((block, (edge | graph[added][0]) & !decided, decided));
            }
            let sizes = &self.quotas.size_rows;
            if sizes.is_empty() || sizes.contains_key(&size) {
                let size_field =
                    sizes.keys().position(|&known| known == size).map_or(0, |index| 1 << (8 * (kinds.len() + index)));
                let mut shape = Shape { seats: block, covers: block, cost: 0, tally: size_field };
                for (index, seat) in members(block).map(|index| (index, seats[index])) {
                    shape.covers |= graph[index][2];
                    shape.cost += self.model.seat(seat).cost;
                    shape.tally +=
                        1 << (8 * kinds.iter().position(|&kind| Some(kind) == self.quotas.kind_of[seat as usize])?);
                }
                shapes.push(shape);
            }
        }
        Some(shapes)
    }
}
