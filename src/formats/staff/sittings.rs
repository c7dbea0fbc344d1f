//! Finds a sitting by its name, however its date is written.

use jiff::SignedDuration;

use crate::formats::settings::Settings;
use crate::formats::time::{Calendar, Name};
use crate::formats::week::{Sitting, Week};

pub struct SittingFinder<'a> {
    pub sittings: &'a [Sitting],
    pub calendar: Calendar,
    pub changeover: SignedDuration,
}

/// Why a text does not say which sittings it means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Doubt {
    /// It is understood, and meets none.
    NoSitting,
    Unclear,
    /// With the day first it meets some sittings, and with the month first others.
    DateOrder,
    /// The name of this sitting, or the event that has none, says nothing that a day could be compared with.
    Undated(Option<usize>),
}

impl<'a> SittingFinder<'a> {
    pub fn new(week: &'a Week, settings: &Settings) -> Self {
        let calendar = settings.calendar(week.sittings.iter().map(|sitting| &sitting.name));
        Self { sittings: &week.sittings, calendar, changeover: settings.spec.time.changeover }
    }

    pub fn all(&self, holds: impl Fn(&Sitting) -> bool) -> Vec<usize> {
        (0..self.sittings.len()).filter(|&sitting| holds(&self.sittings[sitting])).collect()
    }

    /// What `read` makes of a text in whichever order of dates gives anything.
    pub fn in_either_order<T: PartialEq>(&self, read: impl Fn(&Calendar) -> Vec<T>) -> Result<Vec<T>, Doubt> {
        let calendars = self.calendar.both_orders().map_or(vec![self.calendar], Vec::from);
        let mut readings: Vec<Vec<T>> = calendars.iter().map(read).filter(|own| !own.is_empty()).collect();
        readings.dedup();
        if readings.len() > 1 { Err(Doubt::DateOrder) } else { readings.pop().ok_or(Doubt::NoSitting) }
    }

    /// The sitting of this name, which a spreadsheet may have taken for a date and written in its own way.
    pub fn named(&self, text: &str) -> Result<usize, Doubt> {
        if let Some(exact) = self.all(|sitting| sitting.name.is_called(text)).pop() {
            return Ok(exact);
        }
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
        self.in_either_order(rewritten).map(|found| found[0])
    }
}
