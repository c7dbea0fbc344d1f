//! What each seat costs under each way of filling the rooms.

use super::even::Quotas;
use crate::event::{Event, Fill, Venue};
use crate::room::{Index, Point};
use crate::solve::tuning::fill::{LATER_ROOM_IN_WALKS, LATTICE_JITTER, LATTICES};
use crate::text::scrambled;

/// For each room, the cost of each of its seats.
pub(super) fn seat_costs(event: &Event, fill: Fill, shuns_unchecked: Option<bool>) -> Vec<Vec<i64>> {
    let mut costs = costs_of_fill(event, fill);
    let is_shunned = match shuns_unchecked {
        None if matches!(event.fill, Fill::InOrder | Fill::Along(_)) => return costs,
        Some(false) => return costs,
        None | Some(true) => event.shunned(),
    };
    let surcharge = LATER_ROOM_IN_WALKS * costs.iter().flatten().max().map_or(1, |dearest| dearest + 1);
    for (costs, _) in costs.iter_mut().zip(is_shunned).filter(|(_, is_shunned)| *is_shunned) {
        for cost in costs {
            *cost += surcharge;
        }
    }
    costs
}

fn costs_of_fill(event: &Event, fill: Fill) -> Vec<Vec<i64>> {
    let walks = |venue: &Venue, extra: i64| -> Vec<i64> {
        venue.room.seats().iter().map(|seat| i64::from(seat.walk().unwrap_or(0)) + extra).collect()
    };
    let rooms = event.rooms.iter().enumerate();
    match fill {
        Fill::Near | Fill::FewestRooms => event.rooms.iter().map(|venue| walks(venue, 0)).collect(),
        Fill::Spread => rooms.map(|(room, venue)| lattice_costs(room, venue)).collect(),
        Fill::Even { least_tables } => Quotas::new(event, least_tables).costs(event),
        Fill::Along(path) => path.positions(&event.rooms),
        Fill::InOrder => {
            let longest = event.rooms.iter().flat_map(|venue| walks(venue, 1)).max().unwrap_or(1);
            rooms.map(|(room, venue)| walks(venue, room as i64 * LATER_ROOM_IN_WALKS * longest)).collect()
        }
    }
}

/// Seats on a coarse lattice cost least, and each finer lattice more. Within one, chance spreads people over the rooms.
fn lattice_costs(room: usize, venue: &Venue) -> Vec<i64> {
    let (seats, gaps) = (venue.room.seats().len(), venue.room.gaps());
    let index = Index::new(venue.usable().map(|seat| (seat, venue.room.point(seat))));
    let mut level = vec![None; seats];
    for (fineness, between) in (0..).zip(LATTICES) {
        // The little more keeps a seat at just that distance from falling either way.
        let span: Point = gaps * (between as f64 * (1.0 + 1e-6));
        let mut is_near = vec![false; seats];
        let (earlier, others): (Vec<usize>, Vec<usize>) = venue.usable().partition(|&seat| level[seat].is_some());
        for seat in earlier.into_iter().chain(others) {
            if level[seat].is_some() || !is_near[seat] {
                level[seat].get_or_insert(fineness);
                index.in_span(venue.room.point(seat), span).for_each(|other| is_near[other] = true);
            }
        }
    }
    let jitter = |seat: usize| scrambled([room, seat]) % LATTICE_JITTER;
    level.iter().enumerate().map(|(seat, level)| (LATTICE_JITTER * level.unwrap_or(0) + jitter(seat)) as i64).collect()
}
