//! What a sitting's name says of its day and its hours. What it leaves open is for the [calendar](super::calendar).

use std::ops::Range;

use super::is;
use crate::formats::words::{Phrase, Phrases, WORDS};
use crate::text::key;

#[derive(Clone, Default)]
pub struct Name {
    pub day: Option<Day>,
    /// From 0 for Monday.
    pub weekday: Option<i8>,
    pub start: Option<Clock>,
    pub end: Option<Clock>,
    /// From 0 for the morning.
    pub part_of_day: Option<usize>,
    /// All other words and numbers.
    pub rest: Vec<String>,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Day {
    Date {
        year: Option<i16>,
        month: i8,
        day: i8,
    },
    /// The day and the month in either order, and the text that they are from.
    Numbers {
        year: Option<i16>,
        numbers: [i8; 2],
        text: String,
    },
    Weekday {
        week: i8,
        weekday: i8,
    },
    Numbered {
        week: i8,
        day: i8,
    },
}

#[derive(Clone, Copy)]
pub struct Clock {
    pub hour: i8,
    pub minute: i8,
    /// If it says "am" or "pm".
    pub is_pm: Option<bool>,
    /// Whether its hour starts with a zero.
    pub is_padded: bool,
    /// Whether it is only a number, as in "9-12".
    pub is_bare: bool,
}

/// A run of digits or of letters, and the marks that follow it.
#[derive(Default)]
struct Token {
    text: String,
    after: String,
    is_read: bool,
}

struct Reader(Vec<Token>);

/// The first time in a cell that is known to hold one.
pub fn clock(cell: &str) -> Option<Clock> {
    let mut reader = Reader::new(cell);
    reader.date();
    reader.hours(true).0
}

impl Name {
    pub fn read(text: &str) -> Self {
        let mut reader = Reader::new(text);
        let weekday = reader.take_word(&WORDS.values.weekdays).map(|weekday| weekday as i8);
        let date = reader.date().or_else(|| {
            let day = reader.numbered(&WORDS.time.day)?;
            Some(Day::Numbered { week: reader.week().unwrap_or(0), day })
        });
        let day = date.or_else(|| reader.date_without_year(weekday.is_some())).or_else(|| {
            let weekday = weekday?;
            let of_month = reader.take(|own, at| {
                Some((own.small(at).filter(|_| is(&WORDS.time.ordinals, own.text(at + 1)))?, at..at + 2))
            });
            let week = reader.week().unwrap_or(0);
            Some(of_month.map_or(Day::Weekday { week, weekday }, |day| Day::Numbered { week, day }))
        });
        let (start, end) = reader.hours(day.is_some());
        let part_of_day = reader.take_word(&WORDS.values.parts_of_day);
        let rest = reader.0.into_iter().filter(|token| !token.is_read && !is(&WORDS.time.fillers, &token.text));
        Self { day, weekday, start, end, part_of_day, rest: rest.map(|token| token.text).collect() }
    }

    /// Whether it has a date, a day of the week or an hour. "Day 1/2" has none.
    pub fn tells_time(&self) -> bool {
        self.start.is_some() || self.day.as_ref().is_some_and(|day| !matches!(day, Day::Numbered { .. }))
    }
}

impl Reader {
    fn new(text: &str) -> Self {
        let text = key(text).replace("a.m", "am").replace("p.m", "pm").replace("a. m", "am").replace("p. m", "pm");
        let mut tokens: Vec<Token> = Vec::new();
        for mark in text.replace(['年', '月', '–', '—', '−'], "-").replace('日', " ").chars() {
            let is_alike = |text: &str| text.starts_with(|own: char| own.is_ascii_digit() == mark.is_ascii_digit());
            match tokens.last_mut() {
                Some(last) if !mark.is_alphanumeric() => last.after.push(mark),
                Some(last) if last.after.is_empty() && is_alike(&last.text) => last.text.push(mark),
                _ => tokens.extend(mark.is_alphanumeric().then(|| Token { text: mark.into(), ..Token::default() })),
            }
        }
        Self(tokens)
    }

    /// Empty for one that has been read, or is not there.
    fn text(&self, at: usize) -> &str {
        self.0.get(at).filter(|token| !token.is_read).map_or("", |token| &token.text)
    }

    fn after(&self, at: usize) -> &str {
        self.0.get(at).map_or(" ", |token| &token.after)
    }

    fn before(&self, at: usize) -> &str {
        self.after(at.wrapping_sub(1))
    }

    /// Of one or two digits.
    fn small(&self, at: usize) -> Option<i8> {
        Some(self.text(at)).filter(|text| text.len() <= 2)?.parse().ok()
    }

    fn full_year(&self, at: usize) -> Option<i16> {
        self.text(at).parse().ok().filter(|year| (2001..2100).contains(year))
    }

    fn year(&self, at: usize) -> Option<i16> {
        let short = || self.small(at).filter(|_| self.text(at).len() == 2).map(|year| 2000 + i16::from(year));
        self.full_year(at).or_else(short)
    }

    /// Reads the first stretch of tokens of which `read` makes something.
    fn take<T>(&mut self, read: impl Fn(&Self, usize) -> Option<(T, Range<usize>)>) -> Option<T> {
        let (value, range) = (0..self.0.len()).find_map(|at| read(self, at))?;
        self.0[range].iter_mut().for_each(|token| token.is_read = true);
        Some(value)
    }

    /// The place of the list that has one of the words. The start of a code, as in SAT101, is no word.
    fn take_word(&mut self, lists: &[Phrases]) -> Option<usize> {
        self.take(|own, at| {
            let is_code = own.after(at).is_empty() && own.text(at + 1).len() >= 3;
            let phrase = |length: usize| (at..at + length).map(|at| own.text(at)).collect::<Vec<_>>().join(" ");
            let found = |length| Some((lists.iter().position(|words| is(words, &phrase(length)))?, at..at + length));
            found(2)
                .filter(|_| !own.text(at + 1).is_empty() && !own.text(at).is_empty())
                .or(found(1))
                .filter(|_| !is_code)
        })
    }

    /// The number after one of these words.
    fn numbered(&mut self, words: &Phrases) -> Option<i8> {
        self.take(|own, at| {
            let is_hour = [":", "."].contains(&own.after(at + 1)) && own.text(at + 2).len() == 2;
            Some((own.small(at + 1).filter(|_| is(words, own.text(at)) && !is_hour)?, at..at + 2))
        })
    }

    /// What tells one Monday from another: "Week 2" or "Week B".
    fn week(&mut self) -> Option<i8> {
        self.numbered(&WORDS.time.week).or_else(|| {
            self.take(|own, at| match own.text(at + 1).as_bytes() {
                [letter @ b'a'..=b'z'] if is(&WORDS.time.week, own.text(at)) => {
                    Some(((letter - b'a' + 1) as i8, at..at + 2))
                }
                _ => None,
            })
        })
    }

    fn date(&mut self) -> Option<Day> {
        self.take(Self::date_in_numbers).or_else(|| self.take(Self::date_in_words))
    }

    fn date_in_numbers(&self, at: usize) -> Option<(Day, Range<usize>)> {
        if let Ok(number @ 20_010_101..21_000_000) = self.text(at).parse::<i32>() {
            let (month, day) = ((number / 100 % 100) as i8, (number % 100) as i8);
            return Some((Day::Date { year: Some((number / 10_000) as i16), month, day }, at..at + 1));
        }

        let mark = Some(self.after(at).trim()).filter(|&mark| mark == self.after(at + 1).trim())?;
        let second = self.small(at + 1).filter(|_| ["-", "/", "."].contains(&mark) && self.before(at) != ":")?;
        let day = match self.full_year(at) {
            Some(year) => Day::Date { year: Some(year), month: second, day: self.small(at + 2)? },
            None if [":", "."].contains(&self.after(at + 2)) && self.full_year(at + 2).is_none() => return None,
            None => self.day_and_month(at, Some(self.year(at + 2)?))?,
        };
        Some((day, at..at + 3))
    }

    fn day_and_month(&self, at: usize, year: Option<i16>) -> Option<Day> {
        let (numbers, mark) = ([self.small(at)?, self.small(at + 1)?], self.after(at).trim());
        // Nobody who writes dots puts the month first.
        if mark == "." && numbers[1] <= 12 {
            return Some(Day::Date { year, month: numbers[1], day: numbers[0] });
        }
        let parts: Vec<&str> = (at..at + 2 + usize::from(year.is_some())).map(|at| self.text(at)).collect();
        Some(Day::Numbers { year, numbers, text: parts.join(mark) })
    }

    /// "10/5" is a date only beside a weekday or an hour, and "10.05" only with a dot after it or before an hour.
    fn date_without_year(&mut self, has_weekday: bool) -> Option<Day> {
        self.take(|own, at| {
            let next = own.clock_at(at + 2, true);
            let has_hour = next.is_some_and(|(clock, _)| !clock.is_bare) && own.after(at + 1).ends_with(' ');
            let is_date = match own.after(at) {
                "/" => {
                    has_weekday || has_hour || WORDS.values.parts_of_day.iter().any(|part| is(part, own.text(at + 2)))
                }
                "." => {
                    own.after(at + 1).starts_with('.')
                        || (has_hour && own.after(at + 2) == ":" && !own.after(at + 1).contains('-'))
                }
                _ => false,
            };
            Some((own.day_and_month(at, None).filter(|_| is_date)?, at..at + 2))
        })
    }

    /// With its month at this token: "11-Jan-27", "11th of January" or "Jan 11, 2027".
    fn date_in_words(&self, at: usize) -> Option<(Day, Range<usize>)> {
        let month = WORDS.month(&Phrase::of(self.text(at)))? as i8;
        let is_filler =
            |at: &usize| [&WORDS.time.fillers, &WORDS.time.ordinals].iter().any(|words| is(words, self.text(*at)));
        let next = |from: usize| (from + 1..=self.0.len()).find(|at| !is_filler(at)).unwrap_or(from + 1);
        let is_hour = |at: usize| {
            self.clock_at(at, true).is_some_and(|(clock, _)| !clock.is_bare) && self.full_year(at).is_none()
        };
        let before = (0..at).rev().find(|at| !is_filler(at)).filter(|&day| ![":", ""].contains(&self.before(day)));
        let (day, first, last) = match before.and_then(|first| Some((self.small(first)?, first))) {
            Some((day, first)) => (day, first, at),
            None => (self.small(at + 1).filter(|_| self.after(at + 1) != ":")?, at, next(at + 1) - 1),
        };
        // In "May 10-12" and "10 May 9-12", 12 and 9 are no years.
        let is_days = first == at && self.after(last) == "-" && self.after(at) != "-";
        let is_range = is_days
            || self.after(next(last)).contains('-') && self.full_year(next(last)).is_none() && self.after(last) == " ";
        let (year, range) =
            match self.year(next(last)).filter(|_| !is_range && (self.after(last) == "-" || !is_hour(next(last)))) {
                Some(year) => (Some(year), first..next(last) + 1),
                None => self
                    .full_year(first.wrapping_sub(1))
                    .map_or((None, first..last + 1), |year| (Some(year), first - 1..last + 1)),
            };
        Some((Day::Date { year, month, day }, range))
    }

    /// The start, and any end that follows it. A number such as 0930 is an hour only where `expects_one`.
    fn hours(&mut self, expects_one: bool) -> (Option<Clock>, Option<Clock>) {
        let found = self.take(|own, at| {
            let follows_day = at == 0 || own.0[at - 1].is_read || is(&WORDS.time.fillers, own.text(at - 1));
            let (start, next) = own.clock_at(at, expects_one && follows_day)?;
            // What follows the T of a time stamp and a dash is its zone.
            let end = own.end_at(next, !start.is_bare).filter(|_| own.text(at.wrapping_sub(1)) != "t");
            // "Paper 2 PM" is not at two, and in "1010 Mon 9:00" the first number is a code.
            let has_other_hour = (end.map_or(next, |(_, next)| next)..own.0.len())
                .any(|later| own.clock_at(later, false).is_some_and(|(other, _)| !other.is_bare));
            let is_number = start.is_bare || (own.text(at).len() > 2 && own.text(at).parse::<u16>().is_ok());
            let is_in_doubt = (is_number && has_other_hour) || (own.after(at) == " " && !follows_day);
            let is_hour =
                if start.is_bare { end.is_some() && expects_one && follows_day && !is_in_doubt } else { !is_in_doubt };
            let start = Clock { is_bare: start.is_bare && end.is_some_and(|(end, _)| end.is_bare), ..start };
            is_hour.then(|| ((Some(start), end.map(|(end, _)| end)), at..end.map_or(next, |(_, next)| next)))
        });
        found.unwrap_or_default()
    }

    /// A start and an end may come from two columns, with only a space between them.
    fn end_at(&self, at: usize, may_follow_space: bool) -> Option<(Clock, usize)> {
        if is(&WORDS.time.until, self.text(at)) {
            return self.clock_at(at + 1, true);
        }
        let is_joined = self.before(at).contains(['-', '~'])
            || (may_follow_space && self.before(at) == " " && self.after(at) == ":");
        self.clock_at(at, true).filter(|_| is_joined)
    }

    /// Such as 9:30, 9.30, 9h30, 2 pm, noon, 0930 or 9; and the token after it.
    fn clock_at(&self, at: usize, may_be_compact: bool) -> Option<(Clock, usize)> {
        if is(&WORDS.time.noon, self.text(at)) {
            return Some((Clock { hour: 12, minute: 0, is_pm: Some(true), is_padded: false, is_bare: false }, at + 1));
        }
        let minutes = |at: usize| self.small(at).filter(|_| self.text(at).len() == 2);
        let (hour, minute, mut next) = match (self.small(at), self.after(at), self.text(at + 1)) {
            _ if [":", "."].contains(&self.before(at)) && self.small(at.wrapping_sub(1)).is_some() => return None,
            (Some(hour), ":" | ".", _) if let Some(minute) = minutes(at + 1) => {
                (hour, Some(minute), at + 2 + usize::from(self.after(at + 1) == ":" && minutes(at + 2).is_some()))
            }
            (Some(hour), _, "h")
                if let Some(minute) = minutes(at + 2).filter(|_| self.after(at + 1).trim().is_empty()) =>
            {
                (hour, Some(minute), at + 3)
            }
            (Some(hour), ..) => (hour, None, at + 1),
            (None, ..) => {
                let number = self
                    .text(at)
                    .parse::<i16>()
                    .ok()
                    .filter(|number| may_be_compact && self.text(at).len() <= 4 && number % 5 == 0)?;
                ((number / 100) as i8, Some((number % 100) as i8), at + 1)
            }
        };
        let is_pm = match self.text(next) {
            "am" => Some(false),
            "pm" => Some(true),
            word => is(&WORDS.time.noon, word).then_some(true),
        };
        let has_word = is_pm.is_some() || is(&WORDS.time.oclock, self.text(next));
        next += usize::from(has_word);
        let clock = Clock {
            hour,
            minute: minute.unwrap_or(0),
            is_pm,
            is_padded: self.text(at).starts_with('0'),
            is_bare: minute.is_none() && !has_word,
        };
        (hour <= 24 && clock.minute < 60).then_some((clock, next))
    }
}
