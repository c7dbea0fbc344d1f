//! From a map's text to bit planes, and back.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask8x64, u8x64};
use rayon::prelude::*;

use super::board::{Board, CELLS_A_WORD, LANES, MARGIN, MOST_TEAM_PLANES, OCCUPIED, OWN, Shape, TARGET, TEAM, Word};
use super::power;
use super::teams::Teams;
use crate::room::Map;

/// The marks of the cells from `first` on, with floor past the end of the line.
#[inline(always)]
fn marks_from<S: Simd>(simd: S, text: &[u8], first: usize) -> u8x64<S> {
    let rest = text.get(first..).unwrap_or_default();
    if let Some(marks) = rest.first_chunk::<64>() {
        return u8x64::from_slice(simd, marks);
    }
    let mut marks = [b'.'; 64];
    marks[..rest.len()].copy_from_slice(rest);
    u8x64::from_slice(simd, &marks)
}

pub(super) fn pack(level: Level, map: &Map, teams: &Teams, reach: u32) -> Board {
    let shape = Shape::new(map.lines, map.columns, teams.planes());
    let mut board = Board::empty(shape);
    let mut power = power::Planes::new(shape);
    let lines = board.bytes.par_chunks_exact_mut(shape.line_bytes()).zip(map.text.par_chunks_exact(map.columns + 1));
    lines.zip(power.lines_mut()).with_min_len(shape.lines_a_task()).for_each(|((line, text), mut power)| {
        dispatch!(level, simd => pack_line(simd, shape, teams, &text[..map.columns], line.as_chunks_mut().0, &mut power));
    });
    power.keep_powered_chairs(level, &mut board, map, reach);
    board
}

#[inline(always)]
fn pack_line<S: Simd>(simd: S, shape: Shape, teams: &Teams, text: &[u8], line: &mut [Word], power: &mut power::Line) {
    let word = |cells: mask8x64<S>| (cells.to_bitmask() << MARGIN & OWN).to_ne_bytes();
    for (index, place) in (0..text.len().div_ceil(CELLS_A_WORD)).zip(shape.word_places()) {
        let marks = marks_from(simd, text, index * CELLS_A_WORD);
        let (people, numbers) = (marks.simd_ge(b'a'), teams.numbers.look_up(simd, marks));
        line[TARGET * LANES + place] = word(people | marks.simd_eq(b'#'));
        line[OCCUPIED * LANES + place] = word(people);
        // With a constant bound, the loop is unrolled.
        for bit in 0..shape.team_planes.min(MOST_TEAM_PLANES) {
            line[(TEAM + bit) * LANES + place] = word((numbers & 1 << bit).simd_eq(1 << bit));
        }
        power.outlets[index] = word(marks.simd_eq(b'*'));
        power.passable[index] = word(!marks.simd_eq(b'X'));
    }
}

/// Redraws the people of `map` where the board has them.
pub(super) fn unpack(level: Level, board: &Board, teams: &Teams, map: &mut Map) {
    let shape = board.shape;
    let lines = map.text.par_chunks_exact_mut(shape.columns + 1).zip(board.bytes.par_chunks_exact(shape.line_bytes()));
    lines.with_min_len(shape.lines_a_task()).for_each(|(text, line)| {
        dispatch!(level, simd => unpack_line(simd, shape, teams, line.as_chunks().0, &mut text[..shape.columns]));
    });
}

#[inline(always)]
fn unpack_line<S: Simd>(simd: S, shape: Shape, teams: &Teams, line: &[Word], text: &mut [u8]) {
    for (index, place) in (0..text.len().div_ceil(CELLS_A_WORD)).zip(shape.word_places()) {
        let cells = |plane: usize| u64::from_ne_bytes(line[plane * LANES + place]) >> MARGIN;
        let mut numbers = u8x64::splat(simd, 0);
        for bit in 0..shape.team_planes.min(MOST_TEAM_PLANES) {
            numbers |= mask8x64::from_bitmask(simd, cells(TEAM + bit))
                .select(u8x64::splat(simd, 1 << bit), u8x64::splat(simd, 0));
        }
        let old = marks_from(simd, text, index * CELLS_A_WORD);
        let vacant = old.simd_ge(b'a').select(u8x64::splat(simd, b'#'), old);
        let marks: [u8; 64] =
            mask8x64::from_bitmask(simd, cells(OCCUPIED)).select(teams.letters.look_up(simd, numbers), vacant).into();
        let rest = &mut text[index * CELLS_A_WORD..];
        match rest.first_chunk_mut::<CELLS_A_WORD>() {
            Some(whole) => whole.copy_from_slice(&marks[..CELLS_A_WORD]),
            None => rest.copy_from_slice(&marks[..rest.len()]),
        }
    }
}
