//! Makes dates and hours of an event's names. One name can settle what another leaves open.

use jiff::civil::{Date, date};
use jiff::{SignedDuration, ToSpan};

use super::name::{Clock, Day, Name};
use crate::event::Moment;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

#[derive(Clone, Copy)]
pub struct Calendar {
    pub order: DateOrder,
    /// Otherwise the dates allow the other order too.
    is_order_known: bool,
    /// The year and the month of the first date that has a year.
    anchor: Option<(i16, i8)>,
    /// Whether dates with no year run from December into January.
    crosses_new_year: bool,
    habits: Habits,
}

/// How the names write their hours.
#[derive(Clone, Copy)]
struct Habits {
    /// Otherwise even 01:30 is in the afternoon.
    has_24_hours: bool,
    /// Whether "2-5" is of hours, and not of lessons.
    has_bare_hours: bool,
}

/// A name as the calendar reads it. A day that has no date is given one in a distant year.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct When {
    pub day: Option<Date>,
    pub start: Option<Moment>,
    pub length: Option<SignedDuration>,
}

const FIRST_MONDAY: Date = date(1, 1, 1);
const DAY_0: Date = date(1000, 1, 1);
/// Of names that are only an hour.
const THE_DAY: Date = date(1500, 1, 1);
/// It is a leap year.
const ANY_YEAR: i16 = 2000;
/// No exam starts earlier in the morning.
const EARLIEST_HOUR: i8 = 7;

impl Calendar {
    /// Without an order, it takes the one that gives real dates on the right weekdays, or else the shorter period.
    pub fn new(names: &[&Name], order: Option<DateOrder>) -> Self {
        let [day_first, month_first] =
            [DateOrder::DayFirst, DateOrder::MonthFirst].map(|own| Self::in_order(names, own));
        let (faults, others) = (day_first.faults(names), month_first.faults(names));
        let is_day_first = match order {
            Some(order) => order == DateOrder::DayFirst,
            None => (faults, day_first.days_between(names)) <= (others, month_first.days_between(names)),
        };
        Self {
            is_order_known: order.is_some() || faults != others,
            ..if is_day_first { day_first } else { month_first }
        }
    }

    fn in_order(names: &[&Name], order: DateOrder) -> Self {
        let dates = || names.iter().filter_map(|name| parts(name.day.as_ref()?, order));
        let has_month = |months: &[i8]| dates().any(|(year, month, _)| year.is_none() && months.contains(&month));
        let starts = || names.iter().filter_map(|name| name.start);
        Self {
            order,
            is_order_known: true,
            anchor: dates().find_map(|(year, month, _)| Some((year?, month))),
            crosses_new_year: has_month(&[11, 12]) && has_month(&[1, 2]),
            habits: Habits {
                has_24_hours: starts().any(|start| start.hour > 12 || start.hour == 0),
                has_bare_hours: starts().any(|start| !start.is_bare || start.hour >= EARLIEST_HOUR),
            },
        }
    }

    /// With the day first and with the month first, if the dates allow both.
    pub fn both_orders(&self) -> Option<[Self; 2]> {
        let orders = [DateOrder::DayFirst, DateOrder::MonthFirst];
        (!self.is_order_known).then(|| orders.map(|order| Self { order, is_order_known: true, ..*self }))
    }

    /// The dates that do not exist, and those that fall on another weekday than their name says.
    fn faults(&self, names: &[&Name]) -> (usize, usize) {
        let count = |holds: fn(&Self, &Name) -> bool| names.iter().filter(|name| holds(self, name)).count();
        (count(Self::has_no_such_day), count(Self::is_on_other_day))
    }

    /// From 0 for Monday: that of its date if the year is known, and else what it says.
    pub fn weekday(&self, name: &Name) -> Option<i8> {
        let is_date = self.anchor.is_some() && matches!(name.day, Some(Day::Date { .. } | Day::Numbers { .. }));
        self.when(name).day.filter(|_| is_date).map(|day| day.weekday().to_monday_zero_offset()).or(name.weekday)
    }

    pub fn is_on_other_day(&self, name: &Name) -> bool {
        name.weekday.is_some() && self.weekday(name) != name.weekday
    }

    /// Its day, in a form that either order of dates reads as this one does.
    pub fn settled_day(&self, name: &Name) -> Option<Day> {
        let own = name.day.as_ref()?;
        Some(parts(own, self.order).map_or(own.clone(), |(year, month, day)| Day::Date { year, month, day }))
    }

    fn days_between(&self, names: &[&Name]) -> Option<SignedDuration> {
        let days = || names.iter().filter_map(|name| self.when(name).day);
        Some(days().min()?.duration_until(days().max()?))
    }

    pub fn has_no_such_day(&self, name: &Name) -> bool {
        name.day.as_ref().is_some_and(|day| self.date(day).is_none())
    }

    fn date(&self, day: &Day) -> Option<Date> {
        match *day {
            Day::Weekday { week, weekday } => Some(FIRST_MONDAY + (7 * i32::from(week) + i32::from(weekday)).days()),
            Day::Numbered { week, day } => Some(DAY_0 + (100 * i32::from(week) + i32::from(day)).days()),
            Day::Date { .. } | Day::Numbers { .. } => {
                let (year, month, day) = parts(day, self.order)?;
                let unsaid = ANY_YEAR - i16::from(self.crosses_new_year && month > 6);
                let nearest = |(year, own): (i16, i8)| {
                    year + i16::from(month.min(12) + 6 < own) - i16::from(own.min(12) + 6 < month)
                };
                Date::new(self.anchor.map_or(unsaid, |anchor| year.unwrap_or(nearest(anchor))), month, day).ok()
            }
        }
    }

    pub fn when(&self, name: &Name) -> When {
        let start = name.start.filter(|start| self.habits.has_bare_hours || !start.is_bare);
        let is_only_hour = start.is_some() && name.rest.is_empty();
        let day = name.day.as_ref().map_or(is_only_hour.then_some(THE_DAY), |day| self.date(day));
        let start = day.zip(start).map(|(day, start)| at(day, self.hour_of(start, name), start.minute));
        When { day, start, length: start.zip(name.end).and_then(|(start, end)| Self::length_until(start, end)) }
    }

    fn hour_of(&self, start: Clock, name: &Name) -> i8 {
        let is_pm = match (start.is_pm, name.end) {
            _ if start.hour > 12 || start.hour == 0 => return start.hour,
            (Some(is_pm), _) => is_pm,
            // "11:00-1:00 PM" starts in the morning, and "2:00-4:00 PM" does not.
            (None, Some(Clock { hour, minute, is_pm: Some(is_pm), .. })) => {
                is_pm == ((start.hour % 12, start.minute) < (hour % 12, minute))
            }
            (None, Some(end)) if end.hour >= 12 => {
                start.hour == 12 || (start.hour < EARLIEST_HOUR && start.hour + 12 < end.hour)
            }
            _ => {
                let is_literal = start.is_padded && (self.habits.has_24_hours || start.hour + 1 == EARLIEST_HOUR);
                let is_too_early = start.hour < EARLIEST_HOUR && !is_literal;
                start.hour == 12 || is_too_early || name.part_of_day.is_some_and(|part| part > 0 && start.hour < 10)
            }
        };
        start.hour % 12 + 12 * i8::from(is_pm)
    }

    /// To the next time that a clock shows this. More than 12 hours past midnight is taken for a slip.
    pub fn length_until(start: Moment, end: Clock) -> Option<SignedDuration> {
        let hours: &[i8] = match end.is_pm {
            _ if end.hour > 12 || end.hour == 0 => &[end.hour, end.hour + 24],
            Some(is_pm) => &[end.hour % 12 + 12 * i8::from(is_pm), end.hour % 12 + 12 * i8::from(is_pm) + 24],
            None if start.hour() >= 18 => &[end.hour % 12 + 12, end.hour % 12 + 24],
            None if end.hour < start.hour().min(9) || start.hour() > 12 && end.hour < 9 => &[end.hour + 12],
            None => &[end.hour],
        };
        let end = hours.iter().map(|&hour| at(start.date(), hour, end.minute)).find(|&end| end > start)?;
        let length = start.duration_until(end);
        (end <= at(start.date(), 24, 0) || length <= SignedDuration::from_hours(12)).then_some(length)
    }

    /// Whether it can be told if two names are of one day.
    pub fn can_compare(a: Date, b: Date) -> bool {
        let kind = |day: Date| {
            [FIRST_MONDAY + 1.week(), DAY_0, DAY_0 + 100.days(), THE_DAY, THE_DAY + 1.day()]
                .partition_point(|&first| first <= day)
        };
        kind(a) == kind(b)
    }

    /// Whether it names a day of a known year, which can be read in only one way.
    pub fn is_sure_of_date(&self, name: &Name) -> bool {
        let is_plain = match name.day {
            Some(Day::Numbers { numbers: [a, b], .. }) => self.is_order_known || a == b,
            Some(Day::Date { .. }) => true,
            _ => false,
        };
        is_plain && self.anchor.is_some()
    }

    /// Such as "Monday 17 May". A date that may be in either order stays as it is written.
    pub fn day_in_words(&self, name: &Name) -> String {
        let format = |format: &str| self.when(name).day.map(|day| day.strftime(format).to_string()).unwrap_or_default();
        match &name.day {
            Some(Day::Numbers { numbers: [a, b], text, .. }) if !self.is_order_known && a != b => text.clone(),
            Some(Day::Date { .. } | Day::Numbers { .. }) => {
                format(if self.anchor.is_some() { "%A %-d %B" } else { "%-d %B" })
            }
            Some(Day::Weekday { week: 0, .. }) => format("%A"),
            Some(Day::Weekday { week, .. }) => format!("{}, week {week}", format("%A")),
            Some(Day::Numbered { week: 0, day }) => format!("Day {day}"),
            Some(Day::Numbered { week, day }) => format!("Day {day}, week {week}"),
            None => String::new(),
        }
    }
}

/// The year, the month and the day.
fn parts(day: &Day, order: DateOrder) -> Option<(Option<i16>, i8, i8)> {
    match (day, order) {
        (&Day::Date { year, month, day }, _)
        | (&Day::Numbers { year, numbers: [day, month], .. }, DateOrder::DayFirst)
        | (&Day::Numbers { year, numbers: [month, day], .. }, DateOrder::MonthFirst) => Some((year, month, day)),
        (Day::Weekday { .. } | Day::Numbered { .. }, _) => None,
    }
}

/// The hour may be 24 or more.
fn at(day: Date, hour: i8, minute: i8) -> Moment {
    Moment::from(day) + SignedDuration::from_mins(60 * i64::from(hour) + i64::from(minute))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each name's start and minutes, when they are read together.
    fn read(texts: &[&str]) -> Vec<String> {
        let names: Vec<Name> = texts.iter().map(|text| Name::read(text)).collect();
        let calendar = Calendar::new(&names.iter().collect::<Vec<_>>(), None);
        let shown = |name: &Name| {
            let When { start, length, .. } = calendar.when(name);
            let start = start.map(|start| format!("{} {}", calendar.day_in_words(name), start.strftime("%H:%M")));
            start.into_iter().chain(length.map(|length| format!("+{}", length.as_mins()))).collect::<String>()
        };
        names.iter().map(shown).collect()
    }

    #[test]
    fn a_day_is_read_however_it_is_written() {
        let days = [
            "2027-01-13",
            "2027/1/13",
            "20270113",
            "13/01/2027",
            "1/13/2027",
            "1/13/27",
            "13.1.27",
            "13. 1. 2027",
            "13-Jan-27",
            "13 Jan 27",
            "13 January 2027",
            "Wed 13th of January 2027",
            "Wednesday, January 13, 2027",
            "Jan 13th 2027",
            "2027 Jan 13",
            "13. Januar 2027",
            "13 de enero de 2027",
            "13 gennaio 2027",
            "2027年1月13日",
            "13-01-2027 (Wed)",
            "MAR101 13-Jan-27",
            "CS1010 13/1/27",
            "1010 13/1/27",
        ];
        for day in days {
            for hour in ["9:30", "9.30", "09:30:00", "9:30 a.m."] {
                assert_eq!(read(&[&format!("{day} {hour}")]), ["Wednesday 13 January 09:30"], "{day} {hour}");
            }
        }
    }

    #[test]
    fn hours_are_read_however_they_are_written() {
        let cases = [
            ("1:30 p.m.", "13:30"),
            ("1:30", "13:30"),
            ("13h30", "13:30"),
            ("1330", "13:30"),
            ("930", "09:30"),
            ("2 PM", "14:00"),
            ("2pm", "14:00"),
            ("at 14 Uhr", "14:00"),
            ("12:15 AM", "00:15"),
            ("12:00", "12:00"),
            ("noon", "12:00"),
            ("evening 7:00", "19:00"),
            ("2:00-4:00 PM", "14:00+120"),
            ("11:00-1:00 PM", "11:00+120"),
            ("8:00-10:00 AM", "08:00+120"),
            ("10:00-12:00 PM", "10:00+120"),
            ("12:30-2:00 PM", "12:30+90"),
            ("9-11am", "09:00+120"),
            ("9-12", "09:00+180"),
            ("9.30 – 12.30", "09:30+180"),
            ("0900-1200", "09:00+180"),
            ("10:00 to 01:00", "10:00+180"),
            ("02:00 to 05:00", "14:00+180"),
            ("09:00 12:00", "09:00+180"),
            ("22:00-01:00", "22:00+180"),
            ("7:00-9:00 PM", "19:00+120"),
            ("9:00 AM - 12:00 Noon", "09:00+180"),
            ("06:30", "06:30"),
            ("06:00-12:00", "06:00+360"),
            ("2:00-17:00", "14:00+180"),
            ("00:00-24:00", "00:00+1440"),
            ("9:00 (2h)", "09:00"),
            ("14:00-12:00", "14:00"),
            ("9:00 LAW 1010", "09:00"),
        ];
        for (hours, expected) in cases {
            for (day, words) in [("Mon", "Monday"), ("Day 2", "Day 2"), ("17 May", "17 May"), ("17/5", "17 May")] {
                let text = format!("{day} {hours}");
                // Without a year, only an hour shows that 17/5 is a date.
                if day != "17/5" || hours.starts_with(|mark: char| mark.is_ascii_digit()) && !hours.starts_with("9-1") {
                    assert_eq!(read(&[&text]), [format!("{words} {expected}")], "{text}");
                }
            }
        }
        assert_eq!(read(&["2027-01-13T09:00:00-05:00"]), ["Wednesday 13 January 09:00"]);
    }

    #[test]
    fn a_name_without_a_day_and_an_hour_has_no_start() {
        for name in
            ["Mon AM", "Day 2 AM", "Mon Paper 2 PM", "Mon 1-2", "Slot 14", "Round 1.10", "10/05/2027", "1400", "Mon 2"]
        {
            assert_eq!(read(&[name]), [""], "{name}");
        }
    }

    #[test]
    fn one_name_settles_what_another_leaves_open() {
        assert_eq!(read(&["10/05/2027 9:00"]), ["10/05/2027 09:00"]);
        assert_eq!(read(&["10/05/2027 9:00", "13/05/2027 9:00"])[0], "Monday 10 May 09:00");
        assert_eq!(read(&["10/05/2027 9:00", "10/13/2027 9:00"])[0], "Tuesday 5 October 09:00");
        assert_eq!(read(&["Tue 10/05/2027 9:00"]), ["Tuesday 5 October 09:00"]);
        assert_eq!(read(&["Tue 01:00", "Mon 23:00"])[0], "Tuesday 01:00");
        assert_eq!(read(&["Tue 1:00", "Mon 23:00"])[0], "Tuesday 13:00");
        assert_eq!(read(&["Week 2 Day 1 9:00"]), ["Day 1, week 2 09:00"]);
        for name in ["Mon 10 9:30", "Mon 1 9:30", "Mon 10-05 9:30"] {
            assert_eq!(read(&[name]), ["Monday 09:30"], "{name}");
        }
        assert_eq!(read(&["Mon 2-5", "Mon 9-12"])[0], "Monday 14:00+180");
    }
}
