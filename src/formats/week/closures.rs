//! `closed`: the days and hours at which a room cannot be used.

use jiff::SignedDuration;
use jiff::civil::Date;

use super::Reader;
use crate::error::Error;
use crate::event::{Moment, Span};
use crate::formats::time::{Calendar, Name};
use crate::message::{Key, Owner, message};
use crate::text::quoted;

/// A whole day, or as much of it as its morning, afternoon or evening may take.
pub(super) fn part_of(day: Date, part_of_day: Option<usize>) -> Option<Span> {
    let hours = part_of_day.map_or(Some([0, 24]), |part| [[0, 12], [12, 17], [17, 24]].get(part).copied())?;
    let [start, end] = hours.map(|hour| Moment::from(day) + SignedDuration::from_hours(hour));
    Some(Span { start, end })
}

impl Reader<'_> {
    /// For each room.
    pub(super) fn closures(&self, calendar: &Calendar, questions: &mut Vec<Error>) -> Result<Vec<Vec<Span>>, Error> {
        let names = || self.order.iter().map(|&sitting| &self.roster.sittings[sitting]);
        let mut of_room = |room: usize, text: &String| {
            let error = |message| self.settings.error(text, message).of(&Owner::Room(room));
            let Some(span) = span_of(calendar, &Name::read(text)) else {
                let expected = r#"a day such as "2027-05-10", or with hours as in "2027-05-10 13:00-17:00""#;
                return Err(error(message!("found {} under {}, expected {expected}", quoted(text), Key::Closed)));
            };
            let is_alike = |day: Date| Calendar::can_compare(day, span.start.date());
            let is_in_other_year = |day: Date| {
                day.year() != span.start.year() && (day.month(), day.day()) == (span.start.month(), span.start.day())
            };
            let advice = match names().find(|name| !calendar.when(&name.read).day.is_some_and(is_alike)) {
                Some(other) => message!(
                    "is the sitting {} on {}? Write the day under {} as the sittings' names do, or choose the room's sittings under {}",
                    quoted(&other.text),
                    quoted(text),
                    Key::Closed,
                    Key::Sittings
                ),
                None if self.order.is_empty() => message!(
                    "is the event on {}? Choose the columns that say when it is as {}, or remove {}",
                    quoted(text),
                    Key::Sitting.in_full(),
                    Key::Closed
                ),
                None if let Some(name) =
                    names().find(|name| calendar.when(&name.read).day.is_some_and(is_in_other_year)) =>
                {
                    message!(
                        "is {} meant to be the day of {}? Correct its year, or remove it from {}",
                        quoted(text),
                        quoted(&name.text),
                        Key::Closed
                    )
                }
                None => return Ok(span),
            };
            questions.push(error(advice));
            Ok(span)
        };
        let rooms = self.settings.spec.rooms.iter().enumerate();
        rooms.map(|(room, spec)| spec.closed.iter().map(|text| of_room(room, text)).collect()).collect()
    }
}

/// An hour with no end closes the rest of the day.
pub fn span_of(calendar: &Calendar, name: &Name) -> Option<Span> {
    let when = calendar.when(name);
    let day = when.day.filter(|_| name.rest.is_empty() && name.start.is_some() == when.start.is_some())?;
    match (when.start, when.length) {
        (None, _) => part_of(day, name.part_of_day),
        (Some(start), None) => part_of(day, None).filter(|_| name.end.is_none()).map(|day| Span { start, ..day }),
        (Some(start), Some(length)) => Some(Span { start, end: start + length }),
    }
}
