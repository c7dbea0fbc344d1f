//! Shorter labels, for a map on which the whole ones do not fit.

use crate::draw::Scene;
use crate::room::Room;

/// A seat's label without its table's name.
pub(super) fn chair_number(room: &Room, seat: usize) -> &str {
    let label = room.seats()[seat].label();
    let is_digit = |mark: char| mark.is_ascii_digit();
    // Seat 12 at table 1 is not its second chair.
    let without = |table: &str| {
        label.strip_prefix(table).filter(|rest| !(table.ends_with(is_digit) && rest.starts_with(is_digit)))
    };
    let rest = room.named_table(seat).and_then(without).map(|rest| rest.trim_start_matches(['-', ' ', '.']));
    rest.filter(|rest| !rest.is_empty()).unwrap_or(label)
}

/// A small table has no room for its name, so that stays on its first chair.
pub(super) fn with_chair_numbers(mut scene: Scene, room: &Room) -> Scene {
    const SMALL: usize = 5;
    let is_short = |seat: usize| room.tables().mates(seat).len() > SMALL || room.tables().mates(seat)[0] != seat;
    for (seat, spot) in scene.spots.iter_mut().enumerate().filter(|&(seat, _)| is_short(seat)) {
        chair_number(room, seat).clone_into(&mut spot.label);
    }
    scene
}

/// A row's name stands only on the first seat after each aisle: "C1 2 3".
pub(super) fn with_short_labels(mut scene: Scene) -> Scene {
    let row_of = |label: &str| label.trim_end_matches(|mark: char| mark.is_ascii_digit()).to_owned();
    for run in
        scene.spots.chunk_by_mut(|a, b| a.y == b.y && a.x.abs_diff(b.x) == 1 && row_of(&a.label) == row_of(&b.label))
    {
        let row = row_of(&run[0].label).len();
        run[1..].iter_mut().filter(|spot| spot.label.len() > row).for_each(|spot| spot.label.replace_range(..row, ""));
    }
    scene
}
