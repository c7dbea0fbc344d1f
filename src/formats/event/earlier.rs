//! The earlier plans that `unlike` names.

use std::collections::BTreeSet;

use super::settings::Settings;
use crate::error::Error;
use crate::event::{Earlier, Event, Finder, Plan};
use crate::formats::plan;
use crate::formats::source::Files;
use crate::text::{count, list, quoted};

pub(super) fn read(
    settings: &Settings,
    files: &dyn Files,
    event: &Event,
    warnings: &mut Vec<String>,
) -> Result<Earlier, Error> {
    let mut earlier = Earlier::default();
    for file in &settings.spec.rules.unlike {
        let source = files.read(file)?;
        let plan = plan::read(&source, settings.spec.encoding, event, warnings)?;
        warnings.extend(doubt(event, &plan).map(|doubt| format!("{}: {doubt}", source.origin())));
        earlier.add(&event.rooms, &plan.seating);
    }
    Ok(earlier)
}

/// What cannot be compared must not pass for being different.
fn doubt(event: &Event, plan: &Plan) -> Option<String> {
    if plan.entries.iter().all(Option::is_none) {
        return Some(
            "nobody in this earlier plan has an id on the roster, so `unlike` has nothing to avoid".to_owned(),
        );
    }
    let rows = plan.entries.iter().zip(&plan.seating).filter(|(_, place)| place.is_none());
    let lost: Vec<_> = rows.filter_map(|(entry, _)| entry.as_ref().filter(|entry| entry.has_seat())).collect();
    let finder = Finder::new(&event.rooms);
    let places: BTreeSet<String> = lost
        .iter()
        .map(|entry| match finder.room(&entry.room) {
            Some(_) => quoted(&format!("{} {}", entry.room, entry.seat)),
            None => quoted(&entry.room),
        })
        .collect();
    (!lost.is_empty()).then(|| {
        format!(
            "{} sat in rooms or on seats that this event does not have ({}), so `unlike` does not know their \
             neighbours; a room counts if it has the same name, and may have max = 0",
            count(lost.len(), "person"),
            list(places, 5)
        )
    })
}
