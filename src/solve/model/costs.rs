//! What each seat costs under each fill.

use std::hash::BuildHasher;

use crate::event::{Event, Fill, Venue};

/// What two people cost, when they are to be spread, if they are `beside`, `cross`, `around` or `wide` neighbours.
pub const CROWDING: [i64; 4] = [4000, 1000, 200, 40];

/// For each room, the cost of each of its seats.
pub fn seat_costs(event: &Event, fill: Fill) -> Vec<Vec<i64>> {
    let walks =
        |venue: &Venue| venue.room.seats().iter().map(|seat| seat.walk().unwrap_or(0).into()).collect::<Vec<i64>>();
    match fill {
        Fill::Near => event.rooms.iter().map(walks).collect(),
        Fill::Spread => event.rooms.iter().enumerate().map(|(room, venue)| lattice_costs(room, venue)).collect(),
        Fill::InOrder => {
            // One more person in an earlier room outweighs the walks of those who make way.
            let step = 8 * (event.rooms.iter().flat_map(walks).max().unwrap_or(0) + 1);
            event
                .rooms
                .iter()
                .zip(0..)
                .map(|(venue, room)| walks(venue).iter().map(|walk| walk + room * step).collect())
                .collect()
        }
    }
}

/// Seats on a coarse lattice cost least, and each finer lattice more. Within one, chance spreads people over the rooms.
fn lattice_costs(room: usize, venue: &Venue) -> Vec<i64> {
    let (seats, grid, pitch) = (venue.room.seats(), &venue.room.grid, venue.room.pitch);
    let mut level = vec![None; seats.len()];
    for (coarseness, pitches) in (0..).zip([23, 11, 5, 2, 1, 0]) {
        let (down, across) = (pitches * pitch.lines, pitches * pitch.columns);
        let mut near = vec![false; grid.cells.len()];
        let (earlier, others): (Vec<usize>, Vec<usize>) = venue.usable().partition(|&seat| level[seat].is_some());
        for index in earlier.into_iter().chain(others) {
            let (y, x) = (seats[index].y(), seats[index].x());
            if level[index].is_some() || !near[grid.index(y, x)] {
                level[index].get_or_insert(coarseness);
                for line in y.saturating_sub(down)..grid.lines.min(y + down + 1) {
                    near[grid.index(line, x.saturating_sub(across))
                        ..grid.index(line, grid.columns.min(x + across + 1))]
                        .fill(true);
                }
            }
        }
    }
    let chance = |seat: usize| (rustc_hash::FxBuildHasher.hash_one((room as u32, seat as u32)) % 4) as i64;
    level.iter().enumerate().map(|(seat, level)| 4 * level.unwrap_or(0) + chance(seat)).collect()
}
