//! Lengths of time: 180, 3:00 or "2 h 30".

use jiff::SignedDuration;

use super::is;
use crate::formats::words::{Phrase, Phrases, WORDS};
use crate::text::key;

/// In hours.
pub(super) const LONGEST: i64 = 72;
/// What a message expects.
pub const LENGTHS: &str = r#"a length from 1 minute to 72 hours, such as 90, 1:30 or "1 h 30""#;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    Hours,
    Minutes,
    Percent,
    /// As in "1.5x".
    Times,
}

impl Unit {
    pub(super) fn of(word: &str) -> Option<Self> {
        let (words, phrase) = (&WORDS.time, Phrase::of(word));
        let units: [(&Phrases, Self); 4] = [
            (&words.hours, Self::Hours),
            (&words.minutes, Self::Minutes),
            (&words.percent, Self::Percent),
            (&words.times, Self::Times),
        ];
        units.into_iter().find(|(words, _)| words.has(&phrase)).map(|(_, unit)| unit)
    }

    /// The one that a column's header names, as "Length (mins)" does.
    pub fn in_header(header: &str) -> Option<Self> {
        let units: Vec<Self> = tokens(header).iter().filter_map(|word| Self::of(word)).collect();
        units.first().copied().filter(|&first| units.iter().all(|&unit| unit == first))
    }
}

/// Numbers, with any marks within them, and words.
pub(super) fn tokens(text: &str) -> Vec<String> {
    let fractions =
        [("½", ".5"), (" 1/2", ".5"), ("¼", ".25"), ("¾", ".75"), ("⅓", ".3333"), (" 1/3", ".3333"), (" .", ".")];
    let signs = [("+", " plus "), ("%", " percent "), ("×", " x "), ("/", " per "), ("'", " min ")];
    let text =
        key(&fractions.iter().chain(&signs).fold(text.to_owned(), |text, (sign, word)| text.replace(sign, word)));
    let marks: Vec<char> = text.chars().collect();
    let is_digit = |at: usize| marks.get(at).is_some_and(char::is_ascii_digit);
    let in_number =
        |at: usize| is_digit(at) || (".,:".contains(marks[at]) && is_digit(at.wrapping_sub(1)) && is_digit(at + 1));
    let places: Vec<usize> = (0..marks.len()).filter(|&at| in_number(at) || marks[at].is_alphabetic()).collect();
    let runs = places.chunk_by(|&a, &b| a + 1 == b && in_number(a) == in_number(b));
    runs.map(|run| run.iter().map(|&at| if marks[at] == ',' { '.' } else { marks[at] }).collect()).collect()
}

pub(super) fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|_| token.starts_with(|mark: char| mark.is_ascii_digit()))
}

/// In minutes: "2:30", and as offices write it, "2.30" too.
fn on_a_clock(token: &str) -> Option<f64> {
    let dotted = token.split_once('.').filter(|(_, minutes)| ["10", "15", "20", "30", "40", "45"].contains(minutes));
    let (hours, minutes) = token.split_once(':').or(dotted)?;
    let (hours, minutes) = (number(hours)?, number(minutes.split(':').next().filter(|digits| digits.len() == 2)?)?);
    // "90:00" may be of minutes and seconds.
    (hours <= 24.0 && minutes < 60.0).then_some(60.0 * hours + minutes)
}

/// In minutes, the length that starts at the first token; and the tokens after it.
pub(super) fn leading_minutes(tokens: &[String], unsaid: Option<Unit>) -> Option<(f64, &[String])> {
    let (first, mut rest) = tokens.split_first()?;
    let said = rest.first().and_then(|word| Unit::of(word));
    rest = &rest[usize::from(said.is_some())..];
    match said.or(unsaid) {
        _ if first.contains(':') => Some((on_a_clock(first)?, rest)),
        Some(Unit::Minutes) => Some((number(first)?, rest)),
        Some(Unit::Hours) => {
            // 1.3 may be what a spreadsheet has made of 1.30.
            let hours = on_a_clock(first)
                .or_else(|| number(first).filter(|hours| (4.0 * hours).fract() == 0.0).map(|hours| 60.0 * hours))?;
            let after = rest.iter().position(|word| !is(&WORDS.time.fillers, word)).map_or(&[][..], |at| &rest[at..]);
            let is_minutes = after.get(1).and_then(|word| Unit::of(word)).is_none_or(|unit| unit == Unit::Minutes);
            let more = leading_minutes(after, Some(Unit::Minutes)).filter(|&(minutes, _)| is_minutes && minutes < 60.0);
            Some(more.map_or((hours, rest), |(minutes, rest)| (hours + minutes, rest)))
        }
        Some(Unit::Percent | Unit::Times) | None => None,
    }
}

/// `unit` is that of a number which has none. Without one, 3 is of hours and 180 of minutes, but 1.3 is neither.
pub fn length(text: &str, unit: Option<Unit>) -> Option<SignedDuration> {
    let mut tokens = tokens(text);
    // ISO 8601 starts with PT, and a spreadsheet may show a length as a time of the morning.
    tokens.retain(|word| !["pt", "am"].contains(&word.as_str()));
    let likely = tokens.first().and_then(|first| Some(if number(first)? < 10.0 { Unit::Hours } else { Unit::Minutes }));
    let (minutes, rest) = leading_minutes(&tokens, unit.or(likely)).filter(|_| !text.trim_start().starts_with('-'))?;
    (rest.is_empty() && minutes <= (60 * LONGEST) as f64).then(|| SignedDuration::from_mins(minutes.round() as i64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_length_is_read_however_it_is_written() {
        let all = "150|150 min|150 Minutes|150'|2:30|02:30:00|2:30:00 AM|2 h 30|2h30m|2 hours and 30 minutes|2.5|2,5 Std.|2.30|2.30 hrs|2½ hours|PT2H30M";
        for text in all.split('|') {
            assert_eq!(length(text, None), Some(SignedDuration::from_mins(150)), "{text}");
        }
        for text in [
            "", "1:1", "1.3 h", "long", "1.3", "2 days", "90:00", "-30", "2 h 30 h", "100 h", "25%", "90-120", "1e3",
            "inf",
        ] {
            assert_eq!(length(text, None), None, "{text}");
        }
        assert_eq!(length("10", Unit::in_header("Length (hours)")), Some(SignedDuration::from_hours(10)));
        assert_eq!(length("5", Unit::in_header("Mins")), Some(SignedDuration::from_mins(5)));
    }
}
