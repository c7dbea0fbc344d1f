//! From a map's text to bit planes, and back.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::board::{Board, MARGIN, OCCUPIED, Shape, TARGET, TEAM, mend_margins};
use crate::room::{Map, near_outlets};

/// Power spreads over whole planes a step at a time. Past this reach, a search of the cells is sooner done.
const SHORT_REACH: u32 = 64;

const RUN: usize = 32;

pub(super) fn pack(level: Level, map: &Map, reach: u32) -> Board {
    let teams = |text: &[u8]| dispatch!(level, _ => text.iter().fold(0, |bits, mark| bits | mark.saturating_sub(b'a')));
    let teams = map.text.par_chunks(1 << 18).map(teams).reduce(|| 0, |a, b| a | b);
    let shape = Shape::new(map.lines, map.columns, (teams | 1).ilog2() as usize + 1);
    let mut board = Board::empty(shape);
    let powered = powered_plane(level, map, shape, reach);
    let lines = board.bytes.par_chunks_exact_mut(shape.line_bytes()).zip(map.text.par_chunks_exact(map.columns + 1));
    lines.zip(powered.par_chunks_exact(shape.stride)).with_min_len(shape.lines_a_task()).for_each(
        |((line, text), powered)| dispatch!(level, _ => pack_line(shape, line, &text[..map.columns], powered)),
    );
    board
}

#[inline(always)]
fn pack_line(shape: Shape, line: &mut [u8], text: &[u8], powered: &[u8]) {
    for (index, plane) in line.chunks_exact_mut(shape.stride).enumerate().take(shape.changed_plane()) {
        match index {
            TARGET => {
                fold_line(plane, text, |mark| mark == b'#' || mark >= b'a');
                plane.iter_mut().zip(powered).for_each(|(chairs, powered)| *chairs &= powered);
            }
            OCCUPIED => fold_line(plane, text, |mark| mark >= b'a'),
            _ => fold_line(plane, text, |mark| mark.saturating_sub(b'a') & (1 << (index - TEAM)) != 0),
        }
    }
}

/// Sets the bit of each cell of a line that passes the test.
#[inline(always)]
fn fold_line<T: Copy>(plane: &mut [u8], cells: &[T], test: impl Fn(T) -> bool) {
    // A fresh page that is read before it is written is mapped twice, and the second time stalls every thread.
    plane.fill(0);
    for (bit, band) in cells.chunks(plane.len() - 2 * MARGIN).enumerate() {
        let bytes = &mut plane[MARGIN..][..band.len()];
        in_runs(
            band.len(),
            #[inline(always)]
            |run| {
                let mut bits = [0; RUN];
                for (set, &cell) in bits.iter_mut().zip(&band[run.clone()]) {
                    *set = if test(cell) { 1 << bit } else { 0 };
                }
                bytes[run].iter_mut().zip(bits).for_each(|(byte, set)| *byte |= set);
            },
        );
    }
    mend_margins(plane);
}

/// One plane of the whole room, with the cells that pass the test. Each line of cells ends in `skip` others.
fn fold<T: Copy + Sync>(
    level: Level,
    shape: Shape,
    cells: &[T],
    skip: usize,
    test: impl Fn(T) -> bool + Sync,
) -> Vec<u8> {
    let mut plane = vec![0; shape.lines * shape.stride];
    let lines = plane.par_chunks_exact_mut(shape.stride).zip(cells.par_chunks_exact(shape.columns + skip));
    lines
        .with_min_len(shape.lines_a_task())
        .for_each(|(line, cells)| dispatch!(level, _ => fold_line(line, &cells[..shape.columns], &test)));
    plane
}

fn powered_plane(level: Level, map: &Map, shape: Shape, reach: u32) -> Vec<u8> {
    if reach > SHORT_REACH {
        return fold(level, shape, &near_outlets(&map.grid(), reach), 0, |near| near);
    }
    let open = fold(level, shape, &map.text, 1, |mark| mark != b'X');
    let mut powered = fold(level, shape, &map.text, 1, |mark| mark == b'*');
    let stride = shape.stride;
    let (mut above, mut here, outside) = (vec![0; stride], vec![0; stride], vec![0; stride]);
    for _ in 0..reach {
        above.fill(0);
        for (line, open) in open.chunks_exact(stride).enumerate() {
            let (next, rest) = powered[line * stride..].split_at_mut(stride);
            let below = rest.get(..stride).unwrap_or(&outside);
            here.copy_from_slice(next);
            let (above_now, here_now) = (&above[..stride], &here[..stride]);
            for x in 1..stride - 1 {
                next[x] |= open[x] & (above_now[x] | below[x] | here_now[x - 1] | here_now[x + 1]);
            }
            mend_margins(next);
            std::mem::swap(&mut above, &mut here);
        }
    }
    powered
}

/// Redraws the people of `map` where the board has them.
pub(super) fn unpack(level: Level, board: &Board, map: &mut Map) {
    let shape = board.shape;
    let lines = map.text.par_chunks_exact_mut(shape.columns + 1).zip(board.bytes.par_chunks_exact(shape.line_bytes()));
    lines
        .with_min_len(shape.lines_a_task())
        .for_each(|(text, line)| dispatch!(level, _ => unpack_line(shape, line, &mut text[..shape.columns])));
}

#[inline(always)]
fn unpack_line(shape: Shape, line: &[u8], text: &mut [u8]) {
    for (bit, band) in text.chunks_mut(shape.band()).enumerate() {
        in_runs(
            band.len(),
            #[inline(always)]
            |run| {
                let plane = |index: usize| {
                    line[index * shape.stride + MARGIN..][run.clone()].iter().map(move |byte| byte & (1 << bit) != 0)
                };
                let mut marks = [0; RUN];
                for ((mark, &old), occupied) in marks.iter_mut().zip(&band[run.clone()]).zip(plane(OCCUPIED)) {
                    let vacant = if old >= b'a' { b'#' } else { old };
                    *mark = if occupied { b'a' } else { vacant };
                }
                for index in 0..shape.team_planes {
                    for (mark, set) in marks.iter_mut().zip(plane(TEAM + index)) {
                        *mark = mark.wrapping_add(if set { 1 << index } else { 0 });
                    }
                }
                band[run.clone()].copy_from_slice(&marks[..run.len()]);
            },
        );
    }
}

/// Covers a length with runs of one vector. The last overlaps the one before, since a loop over a
/// few odd bytes would take as long as all the rest; so doing the work twice must do no harm.
#[inline(always)]
fn in_runs(length: usize, mut work: impl FnMut(Range<usize>)) {
    if length < RUN {
        return work(0..length);
    }
    for run in 0..length.div_ceil(RUN) {
        let start = (run * RUN).min(length - RUN);
        work(start..start + RUN);
    }
}
