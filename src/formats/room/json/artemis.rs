//! The exam rooms of Artemis, the learning platform.

use serde::Deserialize;

use super::{Name, Position, numbers};
use crate::formats::room::naming::first_repeat;
use crate::room::{Chair, Chart, Condition, RowName};

#[derive(Deserialize)]
pub(super) struct Hall {
    rows: Vec<Row>,
}

#[derive(Deserialize)]
struct Row {
    #[serde(default)]
    label: Name,
    seats: Vec<Seat>,
}

#[derive(Deserialize)]
struct Seat {
    #[serde(default)]
    label: Name,
    #[serde(default)]
    flag: Name,
    position: Position,
}

pub(super) fn chart(Hall { rows }: Hall) -> Result<Chart, String> {
    // In a row with no label, Artemis shows the seat's alone. That will do if no two are then alike.
    let bare =
        || rows.iter().filter(|row| row.label.0.is_empty()).flat_map(|row| &row.seats).map(|seat| &*seat.label.0);
    let bare_will_do = bare().all(|label| !label.is_empty()) && first_repeat(bare()).is_none();
    let mut chart = Chart::default();
    for (index, (row, name)) in rows.iter().zip(numbers(rows.iter().map(|row| &row.label))).enumerate() {
        for (seat, number) in row.seats.iter().zip(numbers(row.seats.iter().map(|seat| &seat.label))) {
            let label = if row.label.0.is_empty() && bare_will_do { number } else { format!("{name}, {number}") };
            let row = RowName { section: index, name: name.clone(), ..RowName::default() };
            let mut chair = Chair::new(label, seat.position.into(), Some(row));
            match seat.flag.0.to_ascii_uppercase().as_str() {
                "" | "USABLE" => {}
                "W" | "WHEELCHAIR" => chair.tags.push("accessible".to_owned()),
                "D" | "DEFECT" | "T" | "NO_TABLE" => chair.condition = Condition::Broken,
                _ => {
                    return Err(format!(
                        "seat {:?} has the flag {:?}, expected none, W, D or T",
                        chair.label, seat.flag.0
                    ));
                }
            }
            chart.chairs.push(chair);
        }
    }
    Ok(chart)
}
