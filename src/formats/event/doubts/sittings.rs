//! Doubts about the keys that have to do with sittings.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::error::{Answer, Error};
use crate::event::{Event, Venue};
use crate::formats::remarks::Remarks;
use crate::formats::roster::SittingName;
use crate::formats::settings::Settings;
use crate::message::{Key, RoomName, Tag, message};
use crate::text::{gist, quoted, suggestion};

pub fn of_sittings(settings: &Settings, event: &Event, found: &[SittingName]) -> Remarks {
    let mut remarks = Remarks::default();
    remarks.ask(written_alike(found));
    remarks.ask(unknown_to_the_roster(settings, event, found));
    for need in settings.same_seat(&event.rooms) {
        if found.is_empty() {
            remarks.warnings.push(message!("{} does nothing without {}", Key::SameSeat, Key::Sitting.in_full()));
        } else if !event.people.iter().any(|person| person.requests().needs.contains(&need)) {
            remarks.warnings.push(message!(
                "{} is under {}, but nobody needs a seat with that tag",
                Tag(&need),
                Key::SameSeat
            ));
        }
    }
    remarks.warnings.dedup();
    remarks
}

/// Those that have a start are told apart by that.
fn written_alike(found: &[SittingName]) -> Vec<Error> {
    let mut gists = FxHashMap::default();
    let untimed = found.iter().filter(|name| name.read.start.is_none()).map(|name| name.text.as_str());
    let question = |(first, second): (&str, &str)| {
        let (a, b) = (first.min(second), first.max(second));
        let question = format!(
            "are {} and {} one sitting? If so, write them alike. As two, they get the same seats",
            quoted(a),
            quoted(b)
        );
        Error::new(question).asking([Answer::stating("They are two", format!("{a} and {b} are two sittings"))])
    };
    untimed.filter_map(|name| Some((gists.insert(gist(name), name)?, name))).map(question).collect()
}

fn unknown_to_the_roster(settings: &Settings, event: &Event, found: &[SittingName]) -> Vec<Error> {
    let mut seen = BTreeSet::new();
    let named = event
        .rooms
        .iter()
        .zip(&settings.spec.rooms)
        .flat_map(|(venue, spec)| spec.sittings.0.iter().map(move |name| (venue, name)));
    let unknown = named.filter(|&(_, name)| seen.insert(name) && !found.iter().any(|known| known.is_called(name)));
    let question = |(venue, name): (&Venue, &String)| {
        let advice = if found.is_empty() {
            message!("set {}", Key::Sitting.in_full())
        } else {
            suggestion(name, found.iter().map(|name| name.text.as_str())).into()
        };
        let question = message!(
            "{} is for the sitting {}, which the roster does not have; {}",
            RoomName(&venue.name),
            quoted(name),
            advice
        );
        Error::new(question).asking([Answer::stating("It has nobody", format!("nobody sits in {name}"))])
    };
    unknown.map(question).collect()
}
