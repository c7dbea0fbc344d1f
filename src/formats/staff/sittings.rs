//! Finds sittings and days in what people write about them.

use jiff::SignedDuration;

use crate::event::{Away, Span};
use crate::formats::settings::Settings;
use crate::formats::time::{Calendar, Day, Name};
use crate::formats::week::{Sitting, Week, span_of};
use crate::formats::words::{Phrase, WORDS};

pub struct SittingFinder<'a> {
    sittings: &'a [Sitting],
    calendar: Calendar,
    changeover: SignedDuration,
}

/// Why a text does not say when somebody is away.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    NoSitting,
    /// With the day first it meets some sittings, and with the month first others.
    DateOrder,
    /// This sitting's name says nothing that the day could be compared with.
    Undated(usize),
}

impl<'a> SittingFinder<'a> {
    pub fn new(week: &'a Week, settings: &Settings) -> Self {
        let calendar = settings.calendar(week.sittings.iter().map(|sitting| &sitting.name));
        Self { sittings: &week.sittings, calendar, changeover: settings.spec.time.changeover }
    }

    pub fn name(&self, sitting: usize) -> &str {
        &self.sittings[sitting].name.text
    }

    fn all(&self, holds: impl Fn(&Sitting) -> bool) -> Vec<usize> {
        (0..self.sittings.len()).filter(|&sitting| holds(&self.sittings[sitting])).collect()
    }

    /// What `read` makes of a text in whichever order of dates gives anything.
    fn in_either_order<T: PartialEq>(&self, read: impl Fn(&Calendar) -> Vec<T>) -> Result<Vec<T>, Doubt> {
        let calendars = self.calendar.both_orders().map_or(vec![self.calendar], Vec::from);
        let mut readings: Vec<Vec<T>> = calendars.iter().map(read).filter(|own| !own.is_empty()).collect();
        readings.dedup();
        if readings.len() > 1 { Err(Doubt::DateOrder) } else { readings.pop().ok_or(Doubt::NoSitting) }
    }

    /// The sitting of this name, which a spreadsheet may have taken for a date and written in its own way.
    pub fn named(&self, text: &str) -> Result<usize, Doubt> {
        let name = Name::read(text);
        let rewritten = |calendar: &Calendar| {
            let when = calendar.when(&name);
            self.all(|sitting| {
                let (own, read) = (self.calendar.when(&sitting.name.read), &sitting.name.read);
                when.day.is_some()
                    && own == when
                    && read.rest == name.rest
                    && (when.start.is_some() || read.part_of_day == name.part_of_day)
            })
        };
        let exact = self.all(|sitting| sitting.name.is_called(text)).pop();
        exact.map_or_else(|| self.in_either_order(rewritten).map(|found| found[0]), Ok)
    }

    /// Of one of the parts between semicolons. Commas may part it further.
    pub fn away(&self, text: &str) -> Result<Vec<Away>, Doubt> {
        let each = || text.split(',').map(|part| self.one_away(part.trim()).ok()).collect::<Option<Vec<_>>>();
        self.one_away(text).or_else(|doubt| each().map(|parts| parts.concat()).ok_or(doubt))
    }

    fn one_away(&self, text: &str) -> Result<Vec<Away>, Doubt> {
        if let Some(sitting) = self.all(|sitting| sitting.name.is_called(text)).pop() {
            return Ok(self.during(sitting).collect());
        } else if WORDS.staff.always.has(&Phrase::of(text)) {
            return Ok(vec![Away::Always]);
        }
        let away = self.in_either_order(|calendar| {
            let of_days = self.days(calendar, text).map(Away::During).filter(|&away| self.meets(away));
            of_days.map_or_else(|| self.at(calendar, &Name::read(text)), |away| vec![away])
        })?;
        let undated = self.all(|sitting| sitting.span.is_none()).first().copied();
        undated.map_or(Ok(away), |sitting| Err(Doubt::Undated(sitting)))
    }

    /// Whoever cannot come to a sitting cannot come to another during its usual hours.
    fn during(&self, sitting: usize) -> impl Iterator<Item = Away> + use<> {
        let hours =
            self.sittings[sitting].slot.as_ref().map(|slot| Span { end: slot.hold.end - self.changeover, ..slot.hold });
        hours.map(Away::During).into_iter().chain([Away::Sitting(sitting)])
    }

    fn meets(&self, away: Away) -> bool {
        let Away::During(span) = away else { return true };
        self.sittings.iter().any(|sitting| sitting.span.is_some_and(|own| own.overlaps(span)))
    }

    /// From one day to another, as in "10 May to 12 May" or "Mon-Wed".
    fn days(&self, calendar: &Calendar, text: &str) -> Option<Span> {
        let day = |text: &str| match &self.on_each_date(&Name::read(text))[..] {
            [name] if name.start.is_none() => span_of(calendar, name),
            _ => None,
        };
        let marks = [" to ", " until ", "-", "–"].into_iter().flat_map(|mark| text.match_indices(mark));
        let mut ends = marks.filter_map(|(at, mark)| day(&text[..at]).zip(day(&text[at + mark.len()..])));
        ends.find(|(first, last)| {
            first.start < last.start && Calendar::can_compare(first.start.date(), last.start.date())
        })
        .map(|(first, last)| first.hull(last))
    }

    /// A day, a part of it, some of its hours, or the start of a sitting.
    fn at(&self, calendar: &Calendar, name: &Name) -> Vec<Away> {
        let of_name = |name: Name| -> Vec<Away> {
            let when = calendar.when(&name);
            if calendar.is_on_other_day(&name) || !name.rest.is_empty() {
                Vec::new()
            } else if when.start.is_some() && name.end.is_none() {
                let starting = self.all(|sitting| sitting.held().map(|held| held.start) == when.start);
                starting.into_iter().flat_map(|sitting| self.during(sitting)).collect()
            } else {
                span_of(calendar, &name).map(Away::During).filter(|&away| self.meets(away)).into_iter().collect()
            }
        };
        self.on_each_date(name).into_iter().flat_map(of_name).collect()
    }

    /// A bare "Monday" stands for each Monday that has a sitting.
    fn on_each_date(&self, name: &Name) -> Vec<Name> {
        let Some(Day::Weekday { week: 0, weekday }) = name.day else { return vec![name.clone()] };
        let mut days: Vec<Option<Day>> = Vec::new();
        for read in self.sittings.iter().map(|sitting| &sitting.name.read) {
            let day = self.calendar.settled_day(read);
            days.extend((self.calendar.weekday(read) == Some(weekday) && !days.contains(&day)).then_some(day));
        }
        days.extend(days.is_empty().then(|| name.day.clone()));
        days.into_iter().map(|day| Name { day, weekday: None, ..name.clone() }).collect()
    }

    /// Whether a remark such as "not on Monday" has the day of a sitting in it.
    pub fn is_mentioned_in(&self, text: &str) -> bool {
        let day = Name { day: Name::read(text).day, ..Name::default() };
        self.named(text).is_ok() || self.in_either_order(|calendar| self.at(calendar, &day)) != Err(Doubt::NoSitting)
    }
}
