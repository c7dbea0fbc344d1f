//! Extra time in a list of somebody's arrangements: "25%", "30 min" or "time and a half".

use jiff::SignedDuration;

use super::length::{LONGEST, Unit, leading, number, tokens};
use crate::formats::words::{Phrase, WORDS};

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
    NoUnit,
}

const MOST_PERCENT: f64 = 400.0;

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

    /// The amount that starts at the first token, and the tokens after it. `is_on_top` tells that 150% is not a total.
    fn leading(tokens: &[String], unsaid: Option<Unit>, is_on_top: bool) -> Option<(Self, &[String])> {
        let said = tokens.get(1).and_then(|word| Unit::of(word));
        let rest = &tokens[1 + usize::from(said.is_some())..];
        let (amount, rest) = match (said.or(unsaid), number(&tokens[0])) {
            (Some(Unit::Percent), Some(percent)) if percent > 100.0 && !is_on_top => {
                (Self::percent(percent - 100.0), rest)
            }
            (Some(Unit::Percent), Some(percent)) => (Self::percent(percent), rest),
            (Some(Unit::Times), Some(factor @ 1.0..)) => (Self::percent(100.0 * (factor - 1.0)), rest),
            _ => match leading(tokens, unsaid)? {
                (minutes, rest)
                    if let Some(end) = rest.iter().take(4).position(|word| Unit::of(word) == Some(Unit::Hours))
                        && rest[..end].iter().any(|word| WORDS.time.per.has(&Phrase::of(word))) =>
                {
                    (Self::percent(minutes / 0.6), &rest[end + 1..])
                }
                (minutes, rest) => (Self { percent: 0.0, minutes }, rest),
            },
        };
        (amount.percent <= MOST_PERCENT && amount.minutes <= (60 * LONGEST) as f64).then_some((amount, rest))
    }

    /// The sum of the amounts in a text, if it has any.
    fn within(text: &str, unsaid: Option<Unit>, is_on_top: bool) -> Option<Self> {
        let (mut all, mut sum) = (tokens(text), None);
        // "x1.5" is "1.5x".
        if let Some(at) = all.windows(2).position(|pair| pair[0] == "x" && number(&pair[1]).is_some()) {
            all.swap(at, at + 1);
        }
        let mut rest = &all[..];
        while !rest.is_empty() {
            let found = Self::leading(rest, unsaid, is_on_top);
            sum = found.map(|(amount, _)| amount.plus(sum.unwrap_or_default())).or(sum);
            rest = found.map_or(&rest[1..], |(_, rest)| rest);
        }
        let in_words = || WORDS.time.shares.iter().find(|(_, words)| words.is_within(&Phrase::of(text)));
        sum.or_else(|| number(in_words()?.0).map(Self::percent))
    }
}

impl Mention {
    /// Of one arrangement, in a column with this header.
    pub fn read(text: &str, header: &str) -> Option<Self> {
        let (words, phrase, title) = (&WORDS.time, Phrase::of(text), Phrase::of(header));
        let (is_said, is_title) = (words.extra_time.is_within(&phrase), Self::is_header(header));
        let is_breaks = words.breaks.is_within(&phrase) || (words.breaks.is_within(&title) && !is_said);
        let is_on_top = words.more.is_within(&phrase) || words.more.is_within(&title);
        let is_bare = tokens(text).len() == 1;
        let unit = Unit::in_header(header).or(is_factor(text).then_some(Unit::Times)).filter(|_| is_bare && is_title);
        // What stands in brackets may only say the same in another way.
        let outside = text.split('(').next().unwrap_or_default();
        let amount = Extra::within(outside, unit, is_on_top).or_else(|| Extra::within(text, unit, is_on_top));
        let is_about_time = is_said || is_title || is_breaks || Self::is_all(text) || text.contains('%');
        match amount.filter(|_| is_about_time && (is_said || !words.not_extra.is_within(&phrase))) {
            Some(amount) if is_breaks && !is_said => Some(Self::Breaks(amount)),
            Some(amount) => Some(Self::Writing(amount)),
            None if WORDS.is_negated(&phrase) || WORDS.answer(text) == Some(false) => None,
            None if is_title && !is_breaks && WORDS.answer(text) == Some(true) => Some(Self::NoAmount),
            None if (is_said || is_title) && tokens(text).iter().any(|token| number(token).is_some()) => {
                Some(Self::NoUnit)
            }
            None => is_said.then_some(Self::NoAmount),
        }
    }

    /// Whether all that is under it is extra time.
    pub fn is_header(header: &str) -> bool {
        let (words, title) = (&WORDS.time, Phrase::of(header));
        let has_unit = Unit::in_header(header).is_some();
        words.extra_time.is_within(&title)
            || words.breaks.is_within(&title)
            || (words.more.is_within(&title) && has_unit)
            || words.more.has(&title)
    }

    /// Whether a text says nothing but that there is extra time, or how much.
    pub fn is_all(text: &str) -> bool {
        let words = &WORDS.time;
        let phrase = words
            .shares
            .values()
            .chain([&words.extra_time])
            .fold(Phrase::of(text), |rest, own| own.removed_from(&rest));
        let is_known = |token: &String| {
            let word = Phrase::of(token);
            number(token).is_some()
                || Unit::of(token).is_some()
                || [&words.more, &words.per, &words.fillers].iter().any(|own| own.has(&word))
        };
        phrase.words().flat_map(tokens).all(|token| token == "time" || is_known(&token))
    }
}

/// Such as 1.25.
fn is_factor(text: &str) -> bool {
    number(&text.replace(',', ".")).is_some_and(|factor| (1.0..=2.0).contains(&factor) && factor.fract() > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn extra_time_is_read_however_it_is_written() {
        let minutes = |text: &str, header: &str| match Mention::read(text, header) {
            Some(Mention::Writing(extra) | Mention::Breaks(extra)) => {
                extra.added_to(SignedDuration::from_hours(2)).as_mins() - 120
            }
            other => panic!("{text}: {other:?}"),
        };
        let all = "25%|+25 %|25% extra time|Extra time (25%)|25% ET|25 percent|30 min|30 minutes extra|0:30|1.25x|x1.25 time|125%|15 min per hour|15 mins/hr extra|25% extra time (30 min)|rest breaks 30 min|25% (dyslexia)|time and a quarter";
        all.split('|').for_each(|text| assert_eq!(minutes(text, "Adjustments"), 30, "{text}"));
        for (text, header) in [("25", "Extra time (%)"), ("30", "Extra minutes"), ("1.25", "Extended time")] {
            assert_eq!(minutes(text, header), 30, "{text}");
        }
        let others =
            [("double time", 120), ("100% extra time", 120), ("150% extra time", 180), ("tiers temps", 40), ("0%", 0)];
        others.into_iter().for_each(|(text, more)| assert_eq!(minutes(text, "Needs"), more, "{text}"));
    }

    #[test]
    fn other_amounts_are_not_extra_time_and_a_missing_one_is_told() {
        for text in [
            "reader",
            "font 150%",
            "break every 30 min",
            "insulin 30 min before",
            "no extra time",
            "extra desk",
            "room 12",
        ] {
            assert_eq!(Mention::read(text, "Needs"), None, "{text}");
        }
        assert_eq!(Mention::read("Extra time", "Needs"), Some(Mention::NoAmount));
        assert_eq!(Mention::read("Yes", "Extra time"), Some(Mention::NoAmount));
        assert_eq!(Mention::read("25", "Extra time"), Some(Mention::NoUnit));
        assert!(Mention::is_all("25% extra time") && !Mention::is_all("25% extra time in own room"));
    }
}
