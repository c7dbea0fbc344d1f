//! The three classic rules on a map that the page sends. Nothing is kept between requests.

use serde::Deserialize;

use crate::arrive::Arrivals;
use crate::error::Error;
use crate::judge::arrivals::Arrival;
use crate::number::outward;
use crate::room::{Front, Order, Room, Seat, Sketch};
use crate::shuffle::{Rules, Shuffle};

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Game {
    map: String,
    front: Option<Front>,
    order: Option<String>,
    events: Option<Vec<String>>,
    diagonal: Option<bool>,
}

impl Game {
    /// It also holds the shuffle's map to a room's limit.
    fn room(&self) -> Result<Room, Error> {
        Ok(Room::new(Sketch::from_map(&self.map).map_err(Error::new)?, self.front.unwrap_or_default(), None))
    }

    fn order(&self, usual: Order) -> Result<Order, Error> {
        self.order.as_ref().map_or(Ok(usual), |order| order.parse().map_err(Error::new))
    }
}

/// Lines and columns, from 0.
type Cells = Vec<[usize; 2]>;

fn cells(seats: Vec<&Seat>) -> Cells {
    seats.into_iter().map(|seat| [seat.y(), seat.x()]).collect()
}

/// For each event, the cells that it fills.
pub fn arrive(game: &Game) -> Result<Vec<Cells>, Error> {
    let room = game.room()?;
    let mut arrivals = Arrivals::new(&room);
    let filled = |event: &String| {
        Ok(cells(Arrival::parse(event).and_then(|arrival| Ok(arrival.apply(&mut arrivals)?)).map_err(Error::new)?))
    };
    game.events.iter().flatten().map(filled).collect()
}

pub fn number(game: &Game) -> Result<Cells, Error> {
    Ok(cells(outward(&game.room()?, game.order(Order::CLOCKWISE)?)))
}

/// The map after one round.
pub fn shuffle(game: &Game) -> Result<String, Error> {
    game.room()?;
    let rules =
        Rules { order: game.order(Order::READING)?, diagonal: game.diagonal.unwrap_or(false), ..Rules::default() };
    let mut shuffle = Shuffle::new(&game.map, rules).map_err(Error::new)?;
    shuffle.advance(1);
    Ok(shuffle.to_string())
}
