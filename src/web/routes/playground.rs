//! The three classic rules on a map that the page sends. Nothing is kept between requests.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Answer, Body, answer};
use crate::arrive::Arrivals;
use crate::judge::arrivals::Arrival;
use crate::number::outward;
use crate::room::{Front, Order, Room, Seat, Sketch};
use crate::shuffle::{Rules, Shuffle};
use crate::web::refusal::Refusal;

#[derive(Deserialize)]
pub struct Game {
    map: String,
    #[serde(default)]
    front: Front,
    order: Option<String>,
    #[serde(default)]
    events: Vec<String>,
    #[serde(default)]
    diagonal: bool,
}

impl Game {
    /// It also holds the shuffle's map to a room's limit.
    fn room(&self) -> Result<Room, Refusal> {
        Ok(Room::new(Sketch::from_map(&self.map).map_err(refused)?, self.front, None))
    }

    fn order(&self, usual: Order) -> Result<Order, Refusal> {
        self.order.as_ref().map_or(Ok(usual), |order| order.parse().map_err(refused))
    }
}

fn refused(error: impl std::error::Error) -> Refusal {
    Refusal::bad(error.to_string())
}

fn cells(seats: Vec<&Seat>) -> Value {
    seats.into_iter().map(|seat| json!([seat.y(), seat.x()])).collect()
}

/// For each event, the cells that it fills.
pub async fn arrive(Body(game): Body<Game>) -> Answer {
    answer(move || {
        let room = game.room()?;
        let mut arrivals = Arrivals::new(&room);
        let filled = |event: &String| {
            Ok(cells(Arrival::parse(event).and_then(|arrival| arrival.apply(&mut arrivals)).map_err(Refusal::bad)?))
        };
        game.events.iter().map(filled).collect()
    })
    .await
}

pub async fn number(Body(game): Body<Game>) -> Answer {
    answer(move || Ok(cells(outward(&game.room()?, game.order(Order::CLOCKWISE)?)))).await
}

/// The map after one round.
pub async fn shuffle(Body(game): Body<Game>) -> Answer {
    answer(move || {
        game.room()?;
        let rules = Rules { order: game.order(Order::READING)?, diagonal: game.diagonal, ..Rules::default() };
        let mut shuffle = Shuffle::new(&game.map, rules).map_err(refused)?;
        shuffle.advance(1);
        Ok(json!(shuffle.to_string()))
    })
    .await
}
