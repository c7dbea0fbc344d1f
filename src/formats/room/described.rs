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
    Capacity(u32),
}

#[derive(Deserialize, Clone, Copy)]
#[serde(deny_unknown_fields)]
pub struct RoundTables {
    count: u32,
    seats: u32,
}

impl Description<'_> {
    /// Its key in the settings.
    pub fn key(&self) -> Key {
        match self {
            Self::Tables(_) => Key::Tables,
            Self::Size(_) => Key::Size,
            Self::Capacity(_) => Key::Seats,
        }
    }

    pub fn seats(&self) -> u128 {
        let product = |a: u32, b: u32| u128::from(a) * u128::from(b);
        match *self {
            Self::Tables(kinds) => kinds.iter().map(|kind| product(kind.count, kind.seats)).sum(),
            Self::Size([rows, seats]) => product(rows, seats),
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
        let chart = match *self {
            Self::Size([lines, columns]) => {
                return ReadRoom::new(
                    Room::new(full_grid(lines as usize, columns as usize), options.front, options.pitch),
                    origin,
                    name,
                    options,
                );
            }
            Self::Tables(kinds) => round_tables(kinds),
            Self::Capacity(seats) => Chart::of_capacity(seats as usize),
        };
        Charted::from(chart).place(origin, name, &RoomOptions { layout: None, ..options.clone() })
    }
}

fn full_grid(lines: usize, columns: usize) -> Sketch {
    let seat = |cell: usize| Seat::new(cell / columns, cell % columns, "", Vec::new(), Condition::Free);
    let grid = Grid { lines, columns, cells: vec![Cell::Chair; lines * columns] };
    Sketch { seats: (0..lines * columns).map(seat).collect(), grid, notes: Vec::new() }
}

fn round_tables(kinds: &[RoundTables]) -> Chart {
    let table = |(seats, table): (u32, usize)| {
        let chairs = (1..=seats).map(|seat| Chair::new(format!("T{table}-{seat}"), Point::default(), None));
        (RowName { name: format!("T{table}"), ..RowName::default() }, chairs.collect())
    };
    let sizes = kinds.iter().flat_map(|kind| std::iter::repeat_n(kind.seats, kind.count as usize));
    Chart::of_tables(sizes.zip(1..).map(table).collect())
}
