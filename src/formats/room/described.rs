//! Rooms that have no file, since a few numbers say all of them.

use serde::Deserialize;

use super::options::RoomOptions;
use super::placing::Charted;
use super::reading::ReadRoom;
use crate::error::Error;
use crate::message::{Key, Message, Origin, message};
use crate::room::{
    Cell, Chair, Chart, Condition, Grid, MAX_NEIGHBOURS, MAX_PLACED, Point, Room, RowName, Seat, Sketch,
};
use crate::text::number;

pub enum Description<'a> {
    Tables(&'a [RoundTables]),
    /// Rows, and the seats of each.
    Size([u32; 2]),
    Benches(Benches),
    Capacity(u32),
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct RoundTables {
    count: u32,
    seats: u32,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct Benches {
    pub rows: u32,
    /// The benches of one row.
    pub across: u32,
    /// Of one bench.
    pub seats: u32,
}

impl Description<'_> {
    /// Its key in the settings.
    pub fn key(&self) -> Key {
        match self {
            Self::Tables(_) => Key::Tables,
            Self::Size(_) => Key::Size,
            Self::Benches(_) => Key::Benches,
            Self::Capacity(_) => Key::Seats,
        }
    }

    pub fn seats(&self) -> u128 {
        let product = |a: u32, b: u32| u128::from(a) * u128::from(b);
        match *self {
            Self::Tables(kinds) => kinds.iter().map(|kind| product(kind.count, kind.seats)).sum(),
            Self::Size([rows, seats]) => product(rows, seats),
            Self::Benches(Benches { rows, across, seats }) => product(rows, across) * u128::from(seats),
            Self::Capacity(seats) => seats.into(),
        }
    }

    pub fn tables(&self) -> u64 {
        if let Self::Tables(kinds) = self { kinds.iter().map(|kind| u64::from(kind.count)).sum() } else { 0 }
    }

    /// Why no room can be made of it.
    pub fn flaw(&self) -> Option<Message> {
        if let Self::Tables(kinds) = self
            && kinds.iter().any(|kind| !(1..=MAX_NEIGHBOURS).contains(&(kind.seats as usize)))
        {
            return Some(message!("a table must have from 1 to {} seats", number(MAX_NEIGHBOURS)));
        }
        let seats = self.seats();
        (!(1..=MAX_PLACED as u128).contains(&seats)).then(|| {
            message!(
                "{} gives {} seats, expected from 1 up to the limit of {}",
                self.key(),
                number(seats),
                number(MAX_PLACED)
            )
        })
    }

    /// It must have no flaw.
    pub fn room(&self, origin: Origin, name: &str, options: &RoomOptions) -> Result<ReadRoom, Error> {
        let of_grid = |sketch| {
            let mut room = Room::new(sketch, options.front, options.pitch);
            room.has_benches = matches!(self, Self::Benches(_));
            ReadRoom::new(room, origin.clone(), name, options)
        };
        let chart = match *self {
            Self::Size([lines, columns]) => return of_grid(grid(lines as usize, columns as usize, |_, _| true)),
            Self::Benches(benches) => return of_grid(with_aisles(benches)),
            Self::Tables(kinds) => round_tables(kinds),
            Self::Capacity(seats) => Chart::of_capacity(seats as usize),
        };
        Charted::from(chart).place(origin, name, &RoomOptions { layout: None, ..options.clone() })
    }
}

fn grid(lines: usize, columns: usize, is_seat: impl Fn(usize, usize) -> bool) -> Sketch {
    let cells = || (0..lines * columns).map(|cell| (cell / columns, cell % columns));
    let seats = cells().filter(|&(y, x)| is_seat(y, x)).map(|(y, x)| Seat::new(y, x, "", Vec::new(), Condition::Free));
    let kinds = cells().map(|(y, x)| if is_seat(y, x) { Cell::Chair } else { Cell::Floor });
    Sketch { seats: seats.collect(), grid: Grid { lines, columns, cells: kinds.collect() }, notes: Vec::new() }
}

/// Chairs that touch are one table, so there is floor behind each bench too.
fn with_aisles(Benches { rows, across, seats }: Benches) -> Sketch {
    let width = seats as usize + 1;
    grid(2 * rows as usize - 1, across as usize * width - 1, |y, x| y % 2 == 0 && x % width + 1 < width)
}

fn round_tables(kinds: &[RoundTables]) -> Chart {
    let table = |(seats, table): (u32, usize)| {
        let chairs = (1..=seats).map(|seat| Chair::new(format!("T{table}-{seat}"), Point::default(), None));
        (RowName { name: format!("T{table}"), ..RowName::default() }, chairs.collect())
    };
    let sizes = kinds.iter().flat_map(|kind| std::iter::repeat_n(kind.seats, kind.count as usize));
    Chart::of_tables(sizes.zip(1..).map(table).collect())
}
