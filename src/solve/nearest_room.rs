//! A lower bound on a latecomer's walk, from the event alone. If the room that gives it has such a seat for them, no
//! other room need be compiled.

use crate::event::{Event, Fill, Place, Rule};

/// Of the empty seats that suit the person and keep the spacing: the least walk, and the first room that has it. It is
/// `None` too if anything but the walk could decide.
pub fn least_walk_and_room(event: &Event, seating: &[Option<Place>], person: usize) -> Option<(u32, usize)> {
    let mut spacings = vec![None; event.rooms.len()];
    for rule in &event.rules {
        match rule {
            Rule::Spacing { room, within } => spacings[*room] = Some(*within),
            Rule::Limit { .. }
            | Rule::Only(_)
            | Rule::Pair(_)
            | Rule::Need(_)
            | Rule::Reserve(_)
            | Rule::Sockets(_) => {}
            // Teams, and all that `Harm` weighs before the walk.
            Rule::Together(_)
            | Rule::Named(_)
            | Rule::Unlike(_)
            | Rule::Spare(_)
            | Rule::SameRoom(_)
            | Rule::Far(_) => {
                return None;
            }
        }
    }
    if event.fill == Fill::FewestRooms {
        return None;
    }
    let mut is_taken: Vec<Vec<bool>> = event.rooms.iter().map(|venue| vec![false; venue.room.seats().len()]).collect();
    seating.iter().flatten().for_each(|place| is_taken[place.room][place.seat] = true);
    let mut least: Option<(u32, usize)> = None;
    for (room, (venue, is_taken)) in event.rooms.iter().zip(is_taken).enumerate() {
        let is_crowded = |seat: usize| {
            let mut near = spacings[room].into_iter().flat_map(|within| venue.room.near(seat, within));
            near.any(|other| is_taken[other] && venue.is_usable(other))
        };
        for (seat, walk) in venue.room.seats().iter().enumerate().filter_map(|(seat, at)| Some((seat, at.walk()?))) {
            let is_nearer = least.is_none_or(|(least, _)| walk < least);
            if is_nearer && !is_taken[seat] && !is_crowded(seat) && event.suits(person, Place { room, seat }) {
                least = Some((walk, room));
            }
        }
    }
    least
}
