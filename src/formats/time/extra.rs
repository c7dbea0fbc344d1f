//! Extra time in a list of somebody's arrangements: "25%", "30 min" or "time and a half".

use std::ops::RangeInclusive;

use jiff::SignedDuration;

use super::is;
use super::length::{LONGEST, Unit, leading_minutes, number, tokens};
use crate::formats::words::{Phrase, Phrases, WORDS};

/// A share of the exam's length, and minutes on top of that.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extra {
    percent: f64,
    minutes: f64,
}

/// What one arrangement says of extra time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mention {
    Writing(Extra),
    /// The clock stops for rest breaks, so they come on top.
    Breaks(Extra),
    NoAmount,
    /// It seems to be about time, but how much cannot be told.
    Unclear,
}

/// What a column is known to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holds {
    /// Only what says that it is extra time counts.
    Notes,
    /// So does an amount alone.
    Needs,
    /// Anything else that may be an amount is unclear.
    ExtraTime,
}

/// Outside this, a percentage is likelier to be a slip, such as 0.25 for a quarter.
const PERCENTS: RangeInclusive<f64> = 5.0..=400.0;

impl Extra {
    pub const fn percent(percent: f64) -> Self {
        Self { percent, minutes: 0.0 }
    }

    /// An amount that is said twice counts once.
    pub fn max(self, other: Self) -> Self {
        Self { percent: self.percent.max(other.percent), minutes: self.minutes.max(other.minutes) }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { percent: self.percent + other.percent, minutes: self.minutes + other.minutes }
    }

    /// Rounded up to a minute.
    pub fn added_to(self, length: SignedDuration) -> SignedDuration {
        let more = length.as_mins() as f64 * self.percent / 100.0 + self.minutes;
        // A third of 180 must not come to 60.000001.
        length + SignedDuration::from_mins((more - 1e-6).ceil() as i64)
    }

    /// The amount that starts at the first token, and the tokens after it. `is_total` tells of a percentage whether it
    /// includes the exam's own length.
    fn leading<'a>(
        tokens: &'a [String],
        unsaid: Option<Unit>,
        is_total: &dyn Fn(f64) -> bool,
    ) -> Option<(Self, &'a [String])> {
        let said = tokens.get(1).and_then(|word| Unit::of(word));
        let rest = &tokens[1 + usize::from(said.is_some())..];
        match (said.or(unsaid), number(&tokens[0])) {
            (Some(Unit::Percent), Some(percent)) => {
                Some((Self::percent(percent - if is_total(percent) { 100.0 } else { 0.0 }), rest))
            }
            (Some(Unit::Times), Some(factor @ 1.0..)) => Some((Self::percent(100.0 * (factor - 1.0)), rest)),
            _ => {
                let (minutes, rest) = leading_minutes(tokens, unsaid)?;
                let hour = rest.iter().take(4).position(|word| Unit::of(word) == Some(Unit::Hours));
                let hour = hour.filter(|&end| {
                    has(&WORDS.time.per, &rest[..end]) && !rest[..end].iter().any(|word| number(word).is_some())
                });
                Some(hour.map_or((Self { percent: 0.0, minutes }, rest), |end| {
                    (Self::percent(minutes / 0.6), &rest[end + 1..])
                }))
            }
        }
    }

    fn is_sane(self) -> bool {
        (self.percent == 0.0 || PERCENTS.contains(&self.percent)) && self.minutes <= (60 * LONGEST) as f64
    }
}

fn has(words: &Phrases, tokens: &[String]) -> bool {
    words.is_within(&Phrase::of(&tokens.join(" ")))
}

/// The amounts in some tokens. One that cannot be what it seems is `None`.
fn amounts(all: &[String], unsaid: Option<Unit>, is_total: &dyn Fn(f64) -> bool) -> Vec<Option<Extra>> {
    let (mut found, mut rest) = (Vec::new(), all);
    while let Some(first) = rest.first() {
        let before = &all[..all.len() - rest.len()];
        // "0:30" is an amount only alone: among words, it is an hour of the day.
        let amount = Extra::leading(rest, unsaid, is_total).filter(|_| !first.contains(':') || all.len() == 1);
        let says_when = before.last().is_some_and(|word| is(&WORDS.time.after, word));
        let is_told = !says_when || !found.is_empty();
        found.extend(
            amount.filter(|_| is_told).map(|(amount, _)| Some(amount).filter(|amount| amount.is_sane() && !says_when)),
        );
        rest = amount.map_or(&rest[1..], |(_, rest)| rest);
    }
    found
}

/// A text's tokens, cut where another arrangement starts: "25% plus 15 min rest breaks".
fn arrangements(text: &str) -> Vec<Vec<String>> {
    let (words, mut all) = (&WORDS.time, Vec::<Vec<String>>::new());
    let marked = tokens(&text.replace('(', " with bracket "));
    for piece in marked.chunk_by(|_, next| !is(&words.joins, next)) {
        let is_other = |own: &[String]| has(&words.breaks, own) || has(&words.not_extra, own);
        let has_amount = |own: &[String]| own.iter().any(|token| number(token).is_some());
        let is_bracket = piece.get(1).is_some_and(|word| word == "bracket");
        let own = &piece[if is_bracket { 2 } else { 0 }..];
        match all.last_mut() {
            Some(last) if is_other(own) || (is_other(last) && !is_bracket && has_amount(last)) => {
                all.push(own.to_vec());
            }
            // What stands in brackets after an amount only explains it.
            Some(last) if is_bracket && has_amount(last) => {}
            Some(last) => last.extend_from_slice(own),
            None => all.push(own.to_vec()),
        }
    }
    all
}

impl Mention {
    /// Of one of the needs or notes in a cell, under this header.
    pub fn read(text: &str, header: &str, holds: Holds) -> Vec<Self> {
        let answer = WORDS.answer(text).filter(|_| number(text).is_none() || text.trim() == "1");
        match answer {
            Some(true) if Self::is_header(header) && !has(&WORDS.time.breaks, &tokens(header)) => vec![Self::NoAmount],
            Some(_) => Vec::new(),
            None => arrangements(text).into_iter().filter_map(|own| Self::of(own, header, holds)).collect(),
        }
    }

    fn of(mut own: Vec<String>, header: &str, holds: Holds) -> Option<Self> {
        let (words, title, is_title) = (&WORDS.time, tokens(header), Self::is_header(header));
        // "x1.5" is "1.5x", and "ph" is "per hour".
        if let Some(at) = own.windows(2).position(|pair| pair[0] == "x" && number(&pair[1]).is_some()) {
            own.swap(at, at + 1);
        }
        if let Some(at) = own.iter().position(|token| token == "ph") {
            own.splice(at..=at, ["per", "hour"].map(str::to_owned));
        }
        let (is_said, is_all) = (has(&words.extra, &own), are_all_time(&own));
        let is_breaks = has(&words.breaks, &own) || (has(&words.breaks, &title) && !is_said);
        let is_meant = is_said || is_title || (holds > Holds::Notes && (is_all || is_breaks));
        if (!is_meant && holds < Holds::ExtraTime) || (has(&words.not_extra, &own) && !is_said) {
            return None;
        }
        let of_title = Unit::in_header(header).filter(|_| is_title);
        let numbers: Vec<f64> = own.iter().filter_map(|token| number(token)).collect();
        let is_factor = matches!(numbers[..], [factor] if (1.0..2.0).contains(&factor) && factor.fract() > 0.0);
        let unsaid = of_title.or(is_factor.then_some(Unit::Times)).filter(|_| is_all);
        let is_on_top = has(&words.more, &own) || has(&words.more, &title);
        let found = amounts(&own, unsaid, &|percent| of_title == Some(Unit::Times) || (percent > 100.0 && !is_on_top));
        let in_words = words.shares.iter().find(|(_, share)| has(share, &own)).and_then(|(percent, _)| number(percent));
        let is_about_time = is_all || own.iter().any(|word| word == "time" || Unit::of(word).is_some());
        match found[..] {
            [Some(amount), ..] if is_meant && found.iter().all(|&other| other == Some(amount)) => {
                Some(if is_breaks && !is_said { Self::Breaks(amount) } else { Self::Writing(amount) })
            }
            [_, ..] => Some(Self::Unclear),
            [] if in_words.is_some() => in_words.map(|percent| Self::Writing(Extra::percent(percent))),
            [] if WORDS.is_negated(&Phrase::of(&own.join(" "))) || numbers == [0.0] || (is_breaks && !is_said) => None,
            [] if !numbers.is_empty() && (is_said || is_title || (is_about_time && holds == Holds::ExtraTime)) => {
                Some(Self::Unclear)
            }
            [] => {
                (is_said || (has(&words.more, &own) && is_about_time && numbers.is_empty())).then_some(Self::NoAmount)
            }
        }
    }

    /// Whether all that is under it is extra time.
    pub fn is_header(header: &str) -> bool {
        let (words, title) = (&WORDS.time, tokens(header));
        let has_more = has(&words.more, &title) && (title.len() == 1 || Unit::in_header(header).is_some());
        has(&words.extra, &title) || has(&words.breaks, &title) || has_more
    }

    /// Whether a text says nothing but that there is extra time, or how much.
    pub fn is_all(text: &str) -> bool {
        are_all_time(&tokens(text))
    }
}

fn are_all_time(own: &[String]) -> bool {
    let (words, text) =
        (&WORDS.time, own.iter().filter(|token| !token.starts_with(|mark: char| mark.is_ascii_digit())));
    let phrase = Phrase::of(&text.map(String::as_str).collect::<Vec<_>>().join(" "));
    let rest = words.shares.values().chain([&words.extra]).fold(phrase, |rest, known| known.removed_from(&rest));
    let known = [&words.more, &words.per, &words.fillers, &words.joins];
    rest.words().all(|word| {
        ["time", "ph"].contains(&word) || Unit::of(word).is_some() || known.iter().any(|words| is(words, word))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On top of two hours.
    fn minutes(text: &str, header: &str, holds: Holds) -> i64 {
        let add = |sum: Extra, mention| match mention {
            Mention::Writing(extra) | Mention::Breaks(extra) => sum.plus(extra),
            other => panic!("{text}: {other:?}"),
        };
        let extra = Mention::read(text, header, holds).into_iter().fold(Extra::default(), add);
        extra.added_to(SignedDuration::from_hours(2)).as_mins() - 120
    }

    #[test]
    fn extra_time_is_read_however_it_is_written() {
        let all = "25%|+25 %|25% extra time|Extra time (25%)|25% ET|25 percent|30 min|30 minutes extra|0:30|1.25x|x1.25 time|1.25|\
            125%|15 min per hour|15 mins/hr extra|15 mins every hour|15 mins ph|25% extra time (30 min)|rest breaks 30 min|\
            rest breaks (15 min per hour)|25% (dyslexia)|time and a quarter|25% + large print|25% extra time with 1:1 reader|\
            Extra time 25% - 15 mins per hour|25% extra time ends 11:30";
        all.split('|').for_each(|text| assert_eq!(minutes(text, "Adjustments", Holds::Needs), 30, "{text}"));
        for (text, header) in
            [("25", "Extra time (%)"), ("30", "Extra minutes"), ("1.25", "Extended time"), ("125%", "Time multiplier")]
        {
            assert_eq!(minutes(text, header, Holds::Needs), 30, "{text}");
        }
        let others = [
            ("double time", 120),
            ("100% extra time", 120),
            ("150% extra time", 180),
            ("tiers temps", 40),
            ("33 1/3%", 40),
            ("33⅓%", 40),
            ("0%", 0),
            ("25% extra time (plus 15 min rest breaks)", 45),
            ("1 hour and 15 minutes extra", 75),
        ];
        for (text, more) in others {
            assert_eq!(minutes(text, "Needs", Holds::ExtraTime), more, "{text}");
        }
    }

    #[test]
    fn other_amounts_are_not_extra_time() {
        for text in [
            "reader",
            "font 150%",
            "break every 30 min",
            "insulin 30 min before",
            "no extra time",
            "extra desk",
            "room 12",
            "0",
        ] {
            assert_eq!(Mention::read(text, "Needs", Holds::ExtraTime), [], "{text}");
        }
        for text in ["attendance 80%", "10:30", "50%"] {
            assert_eq!(Mention::read(text, "Notes", Holds::Notes), [], "{text}");
        }
        assert!(Mention::is_all("25% extra time") && !Mention::is_all("25% extra time in own room"));
    }

    #[test]
    fn an_amount_that_is_missing_or_unclear_is_told() {
        for (text, header) in
            [("Extra time", "Needs"), ("Yes", "Extra time"), ("ET", "Needs"), ("half an hour extra", "Needs")]
        {
            assert!(Mention::read(text, header, Holds::ExtraTime) == [Mention::NoAmount], "{text}");
        }
        for text in
            ["25", "ET25", "25% per paper", "25% extra time = 30 min", "25% extra time for exams over 1 hour", "0.25%"]
        {
            assert_eq!(Mention::read(text, "Needs", Holds::ExtraTime), [Mention::Unclear], "{text}");
        }
    }
}
