//! Dates, days and hours in a sitting's name, as far as they can be made out.

use rustc_hash::FxHashSet;

use crate::formats::words::{Phrase, WORDS};
use crate::text::{folded, key};

/// Runs of digits and runs of letters, each with the marks that follow it.
fn pieces(name: &str) -> Vec<(String, String)> {
    let mut pieces: Vec<(String, String)> = Vec::new();
    for mark in key(name).chars() {
        let is_alike = |text: &str| text.starts_with(|own: char| own.is_ascii_digit() == mark.is_ascii_digit());
        match pieces.last_mut() {
            Some((_, after)) if !mark.is_alphanumeric() => after.push(mark),
            Some((text, after)) if after.is_empty() && is_alike(text) => text.push(mark),
            _ => pieces.extend(mark.is_alphanumeric().then(|| (mark.to_string(), String::new()))),
        }
    }
    pieces
}

/// The three numbers of a date such as 12/01/2027.
fn numeric_date(name: &str) -> Option<[u64; 3]> {
    name.split([' ', 'T', ',']).find_map(|word| {
        word.split(['-', '/', '.']).map(|part| part.parse().ok()).collect::<Option<Vec<u64>>>()?.try_into().ok()
    })
}

fn is_year(text: &str) -> bool {
    text.len() == 4 && text.parse().is_ok_and(|year: u32| (2001..2100).contains(&year))
}

pub(super) fn part_of_day(name: &str) -> Option<usize> {
    let words: Vec<String> = pieces(name).iter().map(|(text, _)| folded(text)).collect();
    let phrase = Phrase::of(&words.join(" "));
    WORDS.values.parts_of_day.iter().position(|part| part.is_within(&phrase))
}

/// The first time in a name, such as 9:30, 9.30, 9h30, 0930 or 2pm: its piece's place, and its minutes after midnight.
pub(super) fn time_of_day(name: &str) -> Option<(usize, u64)> {
    let pieces = pieces(name);
    let text = |place: usize| pieces.get(place).map_or("", |(text, _)| text);
    let after = |place: usize| pieces.get(place).map_or("", |(_, after)| after);
    (0..pieces.len()).find_map(|place| {
        let number: u64 = text(place).parse().ok()?;
        let minutes = |at: usize| text(at).parse::<u64>().ok().filter(|_| text(at).len() == 2);
        let is_in_date = after(place.wrapping_sub(1)) == "." || after(place + 1) == ".";
        let (hour, minute, end) = match (after(place), text(place + 1)) {
            (":", _) => (number, minutes(place + 1)?, place + 2),
            (".", _) if !is_in_date => (number, minutes(place + 1)?, place + 2),
            (_, "h" | "uhr") => (number, minutes(place + 2).unwrap_or(0), place + 3),
            // "Day 2 AM" is not at two.
            (gap, "am" | "pm")
                if gap.is_empty()
                    || place == 0
                    || WORDS.values.weekdays.iter().any(|day| day.has(&Phrase::of(text(place - 1)))) =>
            {
                (number, 0, place + 1)
            }
            _ if text(place).len() == 4
                && !is_year(text(place))
                && !["/", "."].contains(&after(place.wrapping_sub(1))) =>
            {
                (number / 100, number % 100, place + 1)
            }
            _ => return None,
        };
        let hour = match (text(end), text(end + 1)) {
            ("pm", _) | (_, "pm") => hour % 12 + 12,
            _ => hour,
        };
        (hour < 24 && minute < 60).then_some((place, hour * 60 + minute))
    })
}

/// What is left of a name without its punctuation, leading zeros and ending time.
pub fn gist(name: &str) -> (Vec<String>, Option<u64>) {
    let (pieces, time) = (pieces(name), time_of_day(name));
    let is_of_time = |text: &str| text.parse::<u64>().is_ok() || ["am", "pm", "h", "to"].contains(&text);
    // A name that starts with its time may go on with a date.
    let is_dropped =
        |place: usize, text: &str| time.is_some_and(|(start, _)| start > 0 && place >= start && is_of_time(text));
    let kept = pieces.iter().enumerate().filter(|(place, (text, _))| !is_dropped(*place, text));
    (kept.map(|(_, (text, _))| text.trim_start_matches('0').to_owned()).collect(), time.map(|(_, minutes)| minutes))
}

/// The places of the names in their order of time.
pub fn in_order(names: &[String]) -> Vec<usize> {
    let dates = || names.iter().filter_map(|name| numeric_date(name));
    let distinct = |part: usize| dates().map(|date| date[part]).collect::<FxHashSet<_>>().len();
    let is_day_first =
        dates().any(|date| date[0] > 12) || (dates().all(|date| date[1] <= 12) && distinct(0) >= distinct(1));
    let mut order: Vec<usize> = (0..names.len()).collect();
    order.sort_by_cached_key(|&place| {
        let (name, time) = (&names[place], time_of_day(&names[place]));
        let (phrase, pieces) = (Phrase::of(name), pieces(name));
        let before_time = &pieces[..time.map_or(pieces.len(), |(start, _)| start)];
        let numbers: Vec<u64> = before_time.iter().filter_map(|(text, _)| text.parse().ok()).collect();
        let year = pieces.iter().find(|(text, _)| is_year(text)).and_then(|(text, _)| text.parse().ok());
        let date = match (numeric_date(name), phrase.words().find_map(|word| WORDS.month(&Phrase::of(word)))) {
            (Some([year @ (1900..), month, day]), _) => vec![year, month, day],
            (Some([day, month, year]), _) if is_day_first => vec![year, month, day],
            (Some([month, day, year]), _) => vec![year, month, day],
            (None, Some(month)) => [year.unwrap_or(0), month.into()]
                .into_iter()
                .chain(numbers.iter().copied().find(|&day| day <= 31))
                .collect(),
            (None, None) => Vec::new(),
        };
        let weekday = WORDS.values.weekdays.iter().position(|day| day.is_within(&phrase));
        (date, weekday, numbers, time.map(|(_, minutes)| minutes), part_of_day(name), key(name))
    });
    order
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_may_be_one_time_have_one_gist() {
        for (a, b) in
            [("Mon AM", "Mon-AM."), ("4/1/27 9:00", "04.01.27 09:00"), ("Mon 09:00-11:00", "Mon 9:00 to 12:00")]
        {
            assert_eq!(gist(a), gist(b));
        }
        for (a, b) in [("Mon 9:00 AM", "Mon 9:00 PM"), ("9:00 4/1/27", "9:00 5/1/27"), ("Day 1/2", "Day 12")] {
            assert_ne!(gist(a), gist(b));
        }
    }

    #[test]
    fn sittings_are_in_the_order_of_time() {
        let cases: [&[&str]; 9] = [
            &["Mon 9am", "Mon 2pm", "Tue 9am", "Tue 2pm"],
            &["Mon 0900", "Mon 1400", "Tue 0900"],
            &["14 Dec 2026", "12 Jan 2027 9h30", "12 Jan 2027 14h"],
            &["Day 1 AM", "Day 1 PM", "Day 2 AM", "Day 12 AM"],
            &["Mon AM", "Mon PM", "Tue morning", "Thu AM", "Fri AM"],
            &["30/01/2027 9:00", "30/01/2027 14:00", "01/02/2027 9:00"],
            &["1/30/2027 9:00 AM", "1/30/2027 12:30 PM", "1/30/2027 2:00 PM", "2/1/2027 9:00 AM"],
            &["Day 2 morning", "Day 2 afternoon", "Day 10 morning"],
            &["Fri 29 Jan AM", "Mon 1 Feb AM"],
        ];
        for names in cases {
            let reversed: Vec<String> = names.iter().rev().map(|&name| name.to_owned()).collect();
            assert!(in_order(&reversed).into_iter().eq((0..names.len()).rev()), "{names:?}");
        }
    }
}
