//! `same_seat`: who is to keep one seat through all their sittings, and whether they do.

use crate::event::{Event, Place, Seating};
use crate::formats::event::Period;
use crate::formats::settings::Settings;
use crate::message::{Key, Message, message};
use crate::solve::Enrolment;
use crate::text::{count, list};

/// The enrolments of each person who is to keep a seat and has several sittings.
pub fn keepers(period: &Period, settings: &Settings) -> Vec<Vec<Enrolment>> {
    let (whole, needs) = (&period.whole.event, settings.same_seat(&period.whole.event.rooms));
    let keeps = |&(sitting, person): &Enrolment| {
        whole.people[period.week.sittings[sitting].rows[person]]
            .requests()
            .needs
            .iter()
            .any(|need| needs.contains(need))
    };
    let everyone = if needs.is_empty() { Vec::new() } else { period.enrolments() };
    everyone.into_iter().filter(|own| own.len() > 1 && own.iter().any(keeps)).collect()
}

/// What it comes to if people have these places.
pub fn sentence(period: &Period, settings: &Settings, place: impl Fn(&Enrolment) -> Option<Place>) -> Option<Message> {
    let keepers = Some(keepers(period, settings)).filter(|keepers| !keepers.is_empty())?;
    let called =
        |(sitting, person): Enrolment| period.whole.event.people[period.week.sittings[sitting].rows[person]].called();
    let changing =
        keepers.iter().filter(|own| own.iter().any(|other| place(other).is_none() || place(other) != place(&own[0])));
    let names: Vec<String> = changing.map(|own| called(own[0])).collect();
    Some(if names.is_empty() {
        message!(
            "Everyone under {} has one seat in all their sittings: {}.",
            Key::SameSeat.word(),
            count(keepers.len(), "person")
        )
    } else {
        message!(
            "In spite of {}, {} of {} cannot count on one seat: {}.",
            Key::SameSeat.word(),
            names.len(),
            count(keepers.len(), "person"),
            list(&names, 20)
        )
    })
}

/// Those whom a seating does not give their usual seat.
pub fn displaced(event: &Event, usual: &Seating, seating: &Seating) -> Option<Message> {
    let others = (0..usual.len()).filter(|&person| usual[person].is_some() && usual[person] != seating[person]);
    let names = list(others.map(|person| event.people[person].called()), 20);
    (!names.is_empty())
        .then(|| message!("In spite of {}, this sitting has another seat for {names}.", Key::SameSeat.word()))
}
