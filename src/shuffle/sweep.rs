//! One round as it passes down a strip of lines, changing them in place.
//!
//! The kernel's four steps run a line apart, so what they hand each other stays in the first-level cache.

use std::ops::Range;

use fearless_simd::Simd;

use super::Rules;
use super::board::{Aligned, OCCUPIED, Shape};
use super::kernel::{Kernel, Outcome};

/// The first step starts this many lines before the last has anything to do.
pub(super) const RUN_UP: isize = 3;

/// Lines that lie in three places in memory, played as a room of their own with floor all round.
pub(super) struct Lines<'a> {
    pub pieces: [&'a mut [u8]; 3],
    pub floor: &'a [u8],
}

impl Lines<'_> {
    /// The piece that holds a line, and the line's bytes in it.
    #[inline(always)]
    fn locate(&self, line: isize) -> Option<(usize, Range<usize>)> {
        let mut start = usize::try_from(line).ok()? * self.floor.len();
        for (index, piece) in self.pieces.iter().enumerate() {
            if start < piece.len() {
                return Some((index, start..start + self.floor.len()));
            }
            start -= piece.len();
        }
        None
    }

    #[inline(always)]
    fn get(&self, line: isize) -> &[u8] {
        match self.locate(line) {
            Some((piece, bytes)) => &self.pieces[piece][bytes],
            None => self.floor,
        }
    }
}

#[derive(Clone)]
pub(super) struct Sweep {
    open: Ring,
    teams: Ring,
    picks: Ring,
    won: Ring,
}

impl Sweep {
    pub fn new(shape: Shape, lines: usize) -> Self {
        let ring = |planes| Ring::new(lines, planes * shape.stride);
        Self { open: ring(1), teams: ring(shape.team_planes), picks: ring(4), won: ring(1) }
    }

    /// Finishes the round on these lines, which must follow those of the last call. It reads four lines further.
    #[inline(always)]
    pub fn pass<S: Simd, const TEAMS: usize>(
        &mut self,
        kernel: Kernel<S>,
        rules: Rules,
        lines: &mut Lines,
        range: Range<isize>,
        track: bool,
    ) {
        let Self { open, teams, picks, won } = self;
        let (steps, inside) = (rules.order.0.map(crate::room::Direction::offset), 0..open.lines as isize);
        for y in range {
            if inside.contains(&(y + 3)) {
                let around = [lines.get(y + 2), lines.get(y + 3), lines.get(y + 4)];
                if rules.diagonal {
                    kernel.find_open::<TEAMS, 8>(around, open.write(y + 3), teams.write(y + 3));
                } else {
                    kernel.find_open::<TEAMS, 4>(around, open.write(y + 3), teams.write(y + 3));
                }
            }
            if inside.contains(&(y + 2)) {
                let open = open.sides(kernel.stride, y + 2, steps, 1, 0);
                kernel.pick(kernel.plane(lines.get(y + 2), OCCUPIED, 0), open, picks.write(y + 2));
            }
            if inside.contains(&(y + 1)) {
                kernel.contest(picks.sides(kernel.stride, y + 1, steps, -1, 1), won.write(y + 1));
            }
            if let Some((piece, bytes)) = lines.locate(y) {
                let outcome = Outcome {
                    picks: picks.sides(kernel.stride, y, steps, 0, 1),
                    won_there: won.sides(kernel.stride, y, steps, 1, 0),
                    won: &won.read(y, 0)[..kernel.stride],
                    teams: teams.read(y, 0),
                };
                kernel.settle::<TEAMS>(&mut lines.pieces[piece][bytes], &outcome, track);
            }
        }
    }
}

/// The last four lines of a step's results, between two lines of zeros that stand for those outside the room.
#[derive(Clone)]
struct Ring {
    bytes: Aligned,
    slot_bytes: usize,
    lines: usize,
}

impl Ring {
    fn new(lines: usize, slot_bytes: usize) -> Self {
        Self { bytes: Aligned::zeroed(6 * slot_bytes + 1), slot_bytes, lines }
    }

    #[inline(always)]
    fn start(&self, line: isize) -> usize {
        self.slot_bytes * if (line as usize) < self.lines { 1 + line as usize % 4 } else { 5 }
    }

    #[inline(always)]
    fn write(&mut self, line: isize) -> &mut [u8] {
        let start = self.start(line);
        &mut self.bytes[start..]
    }

    #[inline(always)]
    fn read(&self, line: isize, offset: isize) -> &[u8] {
        &self.bytes[self.start(line).wrapping_add_signed(offset)..]
    }

    /// For each direction, the line as seen `distance` steps that way, in plane `spread` times its rank.
    #[inline(always)]
    fn sides(
        &self,
        stride: usize,
        line: isize,
        steps: [(isize, isize); 4],
        distance: isize,
        spread: usize,
    ) -> [&[u8]; 4] {
        let mut sides = [&[][..]; 4];
        for (rank, (down, right)) in steps.into_iter().enumerate() {
            sides[rank] =
                &self.read(line + distance * down, (rank * spread * stride) as isize + distance * right)[..stride];
        }
        sides
    }
}
