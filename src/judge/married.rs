//! Let's Get Married: the number of queries; then `1 id` or `2 x y` for each.
//!
//! Each block is first answered on the guess that it holds plain queries, one to a line. When its turn to
//! be written comes, the guess is either confirmed or the block is read again one value at a time.

use std::io::Write;

use fearless_simd::{Level, dispatch};

use super::blocks::{Block, Input};
use super::digits::{Answers, LINE, line_at};
use super::guess::{Guess, Guesser};
use super::query::{Cell, PLANE, Query};
use super::relay::{Job, relay};
use super::values::Values;
use crate::error::Error;
use crate::formats::encoding::Position;
use crate::message::Origin;
use crate::number::Plane;
use crate::text::number;

const BLOCK: usize = 1 << 17;
const FAR: i64 = Plane::MAX_DISTANCE as i64;

pub fn judge(input: Input, output: &mut (dyn Write + Send), threads: usize) -> Result<(), Error> {
    let origin = input.origin.clone();
    let ledger = Ledger { output, origin, position: Position::START, left: None, due: Due::Kind, at: (0, 0) };
    relay::<Queries>(input, ledger, threads)
}

/// Runs the guess on a first block, which `judge` never gets past its header.
#[cfg(any(test, fuzzing))]
pub fn guess_at(mut input: Input) -> Result<(), Error> {
    let mut job = Queries::default();
    job.read(&mut input).map(|_| job.work())
}

/// Where the input stands after the blocks written so far.
struct Ledger<'a> {
    output: &'a mut (dyn Write + Send),
    origin: Origin,
    position: Position,
    left: Option<usize>,
    due: Due,
    at: Cell,
}

#[derive(Clone, Copy, PartialEq)]
enum Due {
    Kind,
    Id,
    X,
    Y(i64),
}

#[derive(Default)]
struct Queries {
    block: Block,
    guesser: Guesser,
    guess: Option<Guess>,
    answers: Answers,
}

impl Job for Queries {
    type Reader<'a> = Input<'a>;
    type Writer<'a> = Ledger<'a>;

    fn read(&mut self, input: &mut Input) -> Result<bool, Error> {
        input.read(&mut self.block, BLOCK)?;
        Ok(self.block.last)
    }

    fn work(&mut self) {
        self.guess = dispatch!(Level::new(), simd => self.guesser.answer(simd, &self.block, &mut self.answers));
    }

    fn write(&mut self, ledger: &mut Ledger) -> Result<(), Error> {
        let fits = |guess: &Guess| {
            ledger.left.is_some_and(|left| guess.count == left || (guess.count < left && !self.block.last))
        };
        if let Some(Guess { first, count, at }) =
            self.guess.take().filter(|guess| ledger.due == Due::Kind && fits(guess))
        {
            let mut line = [0; LINE];
            let length = first.answer(ledger.at, line_at(&mut line, 0));
            ledger.output.write_all(&line[..length])?;
            ledger.position = Position { line: ledger.position.line + count, column: 1 };
            (ledger.left, ledger.at) = (ledger.left.map(|left| left - count), at);
        } else {
            self.answer_with_care(ledger)?;
        }
        Ok(ledger.output.write_all(self.answers.text())?)
    }
}

impl Queries {
    fn answer_with_care(&mut self, ledger: &mut Ledger) -> Result<(), Error> {
        self.answers.length = 0;
        let mut values = Values::new(&ledger.origin, self.block.text(), ledger.position);
        while values.has_more() || (self.block.last && ledger.left != Some(0)) {
            let Some(left) = &mut ledger.left else {
                ledger.left = Some(values.integer(0..=i64::MAX, "the number of queries")? as usize);
                continue;
            };
            let query = match ledger.due {
                _ if *left == 0 => return Err(values.surplus("the last query")),
                Due::Kind => {
                    ledger.due = if values.integer(1..=2, "a query's kind")? == 1 { Due::Id } else { Due::X };
                    continue;
                }
                Due::X => {
                    ledger.due = Due::Y(values.integer(-FAR..=FAR, "x")?);
                    continue;
                }
                Due::Id => PLANE
                    .cell(values.integer(0..=Plane::MAX_ID as i64, "an id")? as u64)
                    .map(|cell| Query { cell, id: None }),
                Due::Y(x) => {
                    let y = values.integer(-FAR..=FAR, "y")?;
                    PLANE.id(x, y).map(|id| Query { cell: (x, y), id: Some(id) })
                }
            };
            let query =
                query.ok_or_else(|| values.unexpected(&format!("|x| + |y| within the limit of {}", number(FAR))))?;
            self.answers.length += query.answer(ledger.at, line_at(self.answers.space(0), 0));
            (*left, ledger.due, ledger.at) = (*left - 1, Due::Kind, query.cell);
        }
        ledger.position = ledger.position.after(self.block.text());
        Ok(())
    }
}
