//! Rooms as other systems keep them, in JSON.

mod artemis;
mod pretix;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};

use super::placing::Charted;
use crate::error::Error;
use crate::message::{Message, Origin};
use crate::room::{Chart, Point};
use crate::text::{as_cell, list, quoted};

#[derive(Deserialize, Clone, Copy, Default)]
#[serde(expecting = "a position with the numbers x and y")]
struct Position {
    x: f64,
    y: f64,
}

impl From<Position> for Point {
    fn from(Position { x, y }: Position) -> Self {
        Self { x, y }
    }
}

/// Text, which may be null or a number.
#[derive(Deserialize, Default)]
#[serde(from = "serde_json::Value")]
struct Name(String);

impl From<serde_json::Value> for Name {
    fn from(value: serde_json::Value) -> Self {
        let text = value.as_number().map(ToString::to_string);
        Self(as_cell(text.as_deref().or(value.as_str()).unwrap_or_default()))
    }
}

/// The keys that tell whose file it is.
#[derive(Deserialize, Default)]
struct Keys {
    zones: Option<IgnoredAny>,
    rows: Option<IgnoredAny>,
}

pub(super) fn read(text: &str, origin: &Origin) -> Result<Charted, Error> {
    const EXPECTED: &str =
        "this JSON is no room: expected a room of Artemis, with \"rows\", or a seating plan of pretix, with \"zones\"";
    let keys: Keys = if text.trim_start().starts_with('[') { Keys::default() } else { parse(text, origin)? };
    let mut chart = if keys.zones.is_some() {
        pretix::chart(parse(text, origin)?)
    } else if keys.rows.is_some() {
        artemis::chart(parse(text, origin)?).map_err(|message| origin.error(message))?
    } else {
        return Err(origin.error(EXPECTED));
    };
    let notes = tell_apart(&mut chart).into_iter().map(Message::from).collect();
    Ok(Charted { notes, ..chart.into() })
}

fn parse<T: DeserializeOwned>(text: &str, origin: &Origin) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
        origin.error_at(
            error.line().max(1),
            error.column().max(1),
            format!("this JSON cannot be read as a room: {cause}"),
        )
    })
}

/// Neither system asks for distinct labels, and an organiser cannot well mend their files, so repeats are numbered.
fn tell_apart(chart: &mut Chart) -> Option<String> {
    let mut taken: FxHashSet<String> = chart.chairs.iter().map(|chair| chair.label.clone()).collect();
    let (mut times, mut renamed) = (FxHashMap::default(), Vec::new());
    for chair in &mut chart.chairs {
        let time = times.entry(chair.label.clone()).and_modify(|time| *time += 1).or_insert(1_usize);
        if *time > 1 {
            while !taken.insert(format!("{} ({time})", chair.label)) {
                *time += 1;
            }
            chair.label = format!("{} ({time})", chair.label);
            renamed.push(quoted(&chair.label));
        }
    }
    (!renamed.is_empty())
        .then(|| format!("where a label stands twice, the later seat is numbered: {}", list(renamed, 5)))
}

/// The seats' own numbers, and for one that has none its place in the row, or the next number that is free.
fn numbers<'a>(own: impl Iterator<Item = &'a Name> + Clone) -> Vec<String> {
    let mut taken: FxHashSet<String> = own.clone().map(|name| name.0.clone()).collect();
    let mut last = 0;
    let number = |(name, place): (&Name, usize)| {
        if !name.0.is_empty() {
            return name.0.clone();
        }
        last = place.max(last);
        while !taken.insert(last.to_string()) {
            last += 1;
        }
        last.to_string()
    };
    own.zip(1..).map(number).collect()
}
