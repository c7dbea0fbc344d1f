//! When somebody is away, from the sittings, days and hours that people write.

use super::sittings::{Doubt, SittingFinder};
use crate::event::{Away, Moment, Span};
use crate::formats::time::{Calendar, Day, Name};
use crate::formats::week::span_of;
use crate::formats::words::{Phrase, WORDS};
use crate::text::key;

/// Whether it has none of the signs and words that a day is read without, though they would change it: ">12 May".
fn is_plain(text: &str) -> bool {
    let is_open = text.trim_matches(['-', '–', '—']) != text
        || (WORDS.staff.from.is_within(&Phrase::of(text)) && Name::read(text).end.is_none());
    !is_open && text.chars().all(|mark| mark.is_alphanumeric() || " ,./:-–()".contains(mark))
}

/// Here "10/05" can only be a date, and "Mondays" and "mornings" are as "Monday" and "morning".
fn read(text: &str) -> Name {
    let numbers = text.split_once('/').and_then(|(first, second)| Some([first.parse().ok()?, second.parse().ok()?]));
    let singular = text.replace("days", "day").replace("ings", "ing").replace("noons", "noon");
    numbers.map_or_else(
        || Name::read(&singular),
        |numbers| Name { day: Some(Day::Numbers { year: None, numbers, text: text.to_owned() }), ..Name::default() },
    )
}

impl SittingFinder<'_> {
    /// Of one of the parts between semicolons. Commas may part it further, or be those of "Monday, 10 May, 2027".
    pub fn away(&self, text: &str) -> Result<Vec<Away>, Doubt> {
        let whole = self.one_away(text);
        if whole != Err(Doubt::Unclear) {
            return whole;
        }
        let marks: &[char] = if text.contains(char::is_numeric) { &['&'] } else { &['&', '/'] };
        let (listed, mut away) = (key(text).replace(" and ", ",").replace(marks, ","), Vec::new());
        let mut parts = &listed.split(',').map(str::trim).collect::<Vec<_>>()[..];
        while !parts.is_empty() {
            let starts =
                (1..=parts.len().min(3)).rev().map(|length| (length, self.one_away(&parts[..length].join(", "))));
            let (length, found) =
                starts.into_iter().find(|(_, found)| *found != Err(Doubt::Unclear)).ok_or(Doubt::Unclear)?;
            away.extend(found?);
            parts = &parts[length..];
        }
        Ok(away)
    }

    fn one_away(&self, text: &str) -> Result<Vec<Away>, Doubt> {
        let named = self.all(|sitting| sitting.name.is_called(text)).pop();
        match named {
            // "Mon AM" is also a morning, on which there may be other sittings.
            Some(sitting) if self.sittings[sitting].slot.is_none() => {
                Ok(self.during(sitting).chain(self.times(&self.calendar, text).into_iter().flatten()).collect())
            }
            Some(sitting) => Ok(self.during(sitting).collect()),
            None if WORDS.staff.always.has(&Phrase::of(text)) => Ok(vec![Away::Always]),
            None => {
                let met = |calendar: &Calendar| {
                    self.times(calendar, text).into_iter().flatten().filter(|&own| self.meets(own)).collect()
                };
                let (found, undated) =
                    (self.in_either_order(met), self.all(|sitting| sitting.span.is_none()).first().copied());
                match found {
                    Err(Doubt::NoSitting) if self.times(&self.calendar, text).is_none() => Err(Doubt::Unclear),
                    _ if undated.is_some() || self.sittings.is_empty() => Err(Doubt::Undated(undated)),
                    found => found,
                }
            }
        }
    }

    /// Whoever cannot come to a sitting cannot come to another during its usual hours.
    fn during(&self, sitting: usize) -> impl Iterator<Item = Away> + use<> {
        let hours =
            self.sittings[sitting].slot.as_ref().map(|slot| Span { end: slot.hold.end - self.changeover, ..slot.hold });
        hours.map(Away::During).into_iter().chain([Away::Sitting(sitting)])
    }

    fn meets(&self, away: Away) -> bool {
        let Away::During(span) = away else { return true };
        let day = if span.start == Moment::MIN { span.end } else { span.start }.date();
        let is_met = |own: Span| own.overlaps(span) && Calendar::can_compare(day, own.start.date());
        self.sittings.iter().any(|sitting| sitting.span.is_some_and(is_met))
    }

    /// `None` if it is not understood.
    fn times(&self, calendar: &Calendar, text: &str) -> Option<Vec<Away>> {
        let text = key(text);
        let days = || self.days(calendar, &text).map(|days| vec![Away::During(days)]);
        self.weekdays(calendar, &text).or_else(days).or_else(|| self.at(calendar, &text))
    }

    /// "Mon-Wed" in every week.
    fn weekdays(&self, calendar: &Calendar, text: &str) -> Option<Vec<Away>> {
        const NAMES: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];
        let (first, last) = [" to ", "-", "–"].into_iter().find_map(|mark| text.split_once(mark))?;
        let weekday = |text: &str| WORDS.values.weekdays.iter().position(|words| words.has(&Phrase::of(text)));
        let days = NAMES.get(weekday(first)?..=weekday(last)?).filter(|days| days.len() > 1)?;
        Some(days.iter().filter_map(|day| self.at(calendar, day)).flatten().collect())
    }

    /// From one day to another, as in "10-12 May", or with one end open.
    fn days(&self, calendar: &Calendar, text: &str) -> Option<Span> {
        // A bare number is a day of the other end's month.
        let day = |text: &str, other: &str| {
            let name = match (text.trim().parse(), Name::read(other).day) {
                (Ok(day), Some(Day::Date { year, month, .. })) => {
                    Name { day: Some(Day::Date { year, month, day }), ..Name::default() }
                }
                _ => read(Some(text.trim()).filter(|text| is_plain(text))?),
            };
            let [name] = &self.on_each_date(&name)[..] else { return None };
            span_of(calendar, name).filter(|_| name.start.is_none() && !calendar.is_on_other_day(name))
        };
        let text = text
            .strip_suffix(" onwards")
            .map_or(text.to_owned(), |first| format!("from {}", first.trim_start_matches("from ")));
        let (from, until) = (text.strip_prefix("from "), text.strip_prefix("until "));
        let onwards = from.and_then(|first| day(first, "")).map(|first| Span { end: Moment::MAX, ..first });
        let up_to = until.and_then(|last| day(last, "")).map(|last| Span { start: Moment::MIN, ..last });
        let text = from.unwrap_or(&text);
        let marks = [" to ", " until ", "-", "–"].into_iter().flat_map(|mark| text.match_indices(mark));
        let halves = marks.map(|(at, mark)| (&text[..at], &text[at + mark.len()..]));
        // In "10-May-27" and "2027-05-10", no dash parts two days.
        let is_one_date = text.matches('-').count() == 2 && !text.contains(" to ");
        let mut ends =
            halves.filter(|_| !is_one_date).filter_map(|(first, last)| day(first, last).zip(day(last, first)));
        let is_range = |(first, last): &(Span, Span)| {
            first.start < last.start && Calendar::can_compare(first.start.date(), last.start.date())
        };
        onwards.or(up_to).or_else(|| ends.find(is_range).map(|(first, last)| first.hull(last)))
    }

    /// A day, a part of it, some of its hours, or the start of a sitting.
    fn at(&self, calendar: &Calendar, text: &str) -> Option<Vec<Away>> {
        let of_name = |name: Name| {
            let start = calendar.when(&name).start.filter(|_| name.end.is_none());
            if calendar.is_on_other_day(&name) || !name.rest.is_empty() {
                None
            } else if start.is_some() {
                let starting = self.all(|sitting| sitting.held().map(|held| held.start) == start);
                (!starting.is_empty()).then(|| starting.into_iter().flat_map(|sitting| self.during(sitting)).collect())
            } else {
                let (span, is_pm) =
                    (span_of(calendar, &name)?, name.start.is_none() && text.replace('.', "").contains("pm"));
                Some(vec![Away::During(Span { end: if is_pm { span.start.end_of_day() } else { span.end }, ..span })])
            }
        };
        let found: Vec<Vec<Away>> = self.on_each_date(&read(text)).into_iter().filter_map(of_name).collect();
        (is_plain(text) && !found.is_empty()).then(|| found.concat())
    }

    /// A bare "Monday" stands for each Monday that has a sitting, and a bare "morning" for each morning.
    fn on_each_date(&self, name: &Name) -> Vec<Name> {
        let weekday = match name.day {
            Some(Day::Weekday { week: 0, weekday }) => Some(weekday),
            None if name.part_of_day.is_some() && name.start.is_none() => None,
            _ => return vec![name.clone()],
        };
        let mut days: Vec<Option<Day>> = Vec::new();
        for read in self.sittings.iter().map(|sitting| &sitting.name.read) {
            let day = self.calendar.settled_day(read);
            let is_meant = weekday.is_none() || self.calendar.weekday(read) == weekday;
            days.extend((is_meant && !days.contains(&day)).then_some(day));
        }
        days.extend(days.is_empty().then(|| name.day.clone()));
        days.into_iter().map(|day| Name { day, weekday: None, ..name.clone() }).collect()
    }
}
