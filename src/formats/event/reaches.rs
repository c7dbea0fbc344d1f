//! Whether each room can tell who is within the reach of the rules that hold in it.

use std::collections::BTreeSet;

use crate::error::Error;
use crate::event::{Aim, Event, MAX_DISTANCES, Rule};
use crate::formats::room::cannot_tell;
use crate::formats::settings::Settings;
use crate::message::{Message, RoomName, message};
use crate::room::Near;

/// Returns a warning for each room that has no neighbours for its rules to be about.
pub(super) fn check(event: &Event, settings: &Settings) -> Result<Vec<Message>, Error> {
    if event.distances().len() > MAX_DISTANCES {
        return Err(settings.error("", format!("the rules are past the limit of {MAX_DISTANCES} different distances")));
    }
    let (mut own, mut shared) = (vec![Vec::new(); event.rooms.len()], Vec::new());
    for rule in &event.rules {
        let nears = BTreeSet::from_iter(rule.nears());
        match rule {
            Rule::Spacing { room, .. } => own[*room].push((rule, nears)),
            _ if nears.is_empty() && !matches!(rule, Rule::Aim(Aim::Far, _)) => {}
            _ => shared.push((rule, nears)),
        }
    }
    let mut warnings = Vec::new();
    for (index, (venue, own)) in event.rooms.iter().zip(own).enumerate() {
        let rules = || own.iter().chain(&shared);
        if venue.room.is_undrawn() {
            warnings.extend(rules().next().map(|_| {
                message!(
                    "{} is known only by its number of seats, so it has no neighbours, and {} cannot be kept there: \
                     draw the room, or keep to that by hand",
                    RoomName(&venue.name),
                    Message::list(rules().map(|(rule, _)| rule.name(&event.columns)), 4)
                )
            }));
            continue;
        }
        // The reader has made sure of the patterns.
        let reaches: BTreeSet<Near> =
            rules().flat_map(|(_, nears)| nears).copied().filter(|near| !matches!(near, Near::Pattern(_))).collect();
        if let Some(cause) = reaches.into_iter().rev().find_map(|near| cannot_tell(&venue.room, near)) {
            return Err(settings.room_error(index, message!("{} {}", &venue.name, cause)));
        }
    }
    Ok(warnings)
}
