//! What a spreadsheet can make of a label: `1-2` becomes a date, and `2.10` the number 2.1.

use rustc_hash::FxHashMap;

use crate::formats::words::{Phrase, WORDS};

/// How a spreadsheet reads `1-2`, which depends on the computer's country.
#[derive(Clone, Copy)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    pub const BOTH: [Self; 2] = [Self::DayFirst, Self::MonthFirst];
}

/// A date as a spreadsheet writes it.
#[derive(Clone, Copy)]
pub enum Date {
    /// As in `01-Feb` and `2026-02-01`.
    DayAndMonth(u32, u32),
    /// As in `Feb-13`, where the number is a year, or in some countries a day.
    MonthAndNumber(u32, u32),
    /// As in `01/02/2026`, where either may be the day.
    Numbers(u32, u32),
}

enum Part {
    Number(u32),
    Month(u32),
}

/// Its numbers and months in order, if it has nothing else but marks between them.
fn parts(text: &str) -> Option<Vec<Part>> {
    let marks: Vec<char> = text
        .trim_end_matches(" 00:00:00")
        .trim_end_matches(" 0:00")
        .trim_end_matches(" 00:00")
        .chars()
        .take(30)
        .collect();
    let runs =
        marks.chunk_by(|a, b| a.is_alphabetic() == b.is_alphabetic() && a.is_ascii_digit() == b.is_ascii_digit());
    let part = |run: &[char]| {
        let run: String = run.iter().collect();
        run.parse()
            .ok()
            .map(Part::Number)
            .or_else(|| WORDS.month(&Phrase::of(&run)).filter(|_| run.len() >= 3).map(Part::Month))
    };
    runs.filter(|run| run[0].is_alphanumeric()).map(part).collect()
}

impl Date {
    pub fn of(text: &str) -> Option<Self> {
        use Part::{Month, Number};
        /// 1 January of 2020 and of 2100, as the count of days that a date shows once its format is cleared.
        const DAY_COUNTS: std::ops::Range<u32> = 43_831..73_051;
        match parts(text)?[..] {
            [Number(day @ 1..=31), Month(month)] | [Number(day @ 1..=31), Month(month), Number(_)] => {
                Some(Self::DayAndMonth(day, month))
            }
            [Number(1900..), Number(month @ 1..=12), Number(day @ 1..=31)] => Some(Self::DayAndMonth(day, month)),
            [Month(month), Number(number)] | [Month(month), Number(number), Number(_)] => {
                Some(Self::MonthAndNumber(month, number % 100))
            }
            [Number(a @ 1..=31), Number(b @ 1..=31), Number(_)] if a.min(b) <= 12 => Some(Self::Numbers(a, b)),
            [Number(days)] if DAY_COUNTS.contains(&days) && text.len() == 5 => {
                let (_, month, day, ..) =
                    calamine::ExcelDateTime::new(days.into(), calamine::ExcelDateTimeType::DateTime, false)
                        .to_ymd_hms_milli();
                Some(Self::DayAndMonth(day.into(), month.into()))
            }
            _ => None,
        }
    }

    /// The two numbers that were typed.
    fn typed(self, order: DateOrder) -> (u32, u32) {
        match (self, order) {
            (Self::DayAndMonth(day, month) | Self::MonthAndNumber(month, day @ 1..=12), DateOrder::DayFirst) => {
                (day, month)
            }
            (Self::DayAndMonth(day, month), DateOrder::MonthFirst) => (month, day),
            (Self::MonthAndNumber(month, number), _) => (month, number),
            // The file may have been opened on one computer and saved on another.
            (Self::Numbers(a, b), DateOrder::DayFirst) => (a, b),
            (Self::Numbers(a, b), DateOrder::MonthFirst) => (b, a),
        }
    }
}

/// The number that a spreadsheet takes a text for.
pub fn number(text: &str) -> Option<f64> {
    text.starts_with(|mark: char| mark.is_ascii_digit()).then(|| text.replace(',', ".").parse().ok())?
}

/// Whether a spreadsheet would write the text back as another number, so that one which is still there has met none.
pub fn is_fragile(text: &str) -> bool {
    number(text).is_some_and(|number| number.to_string() != text.replace(',', "."))
}

/// The hour of the day that a spreadsheet takes a label such as `1P` for.
fn hour_of_label(label: &str) -> Option<u32> {
    let label = label.to_ascii_uppercase();
    let (hour, half) = label.trim_end_matches('M').split_at_checked(label.find(['A', 'P'])?)?;
    let hour = hour.trim_end().parse::<u32>().ok().filter(|hour| (1..=12).contains(hour) && half.len() == 1)?;
    Some(hour % 12 + if half == "P" { 12 } else { 0 })
}

/// The hour of a time as a spreadsheet writes it: `1:00 PM` or `13:00:00`.
fn hour_of_time(text: &str) -> Option<u32> {
    let bare = text.contains(":00").then(|| text.replace(":00", ""))?;
    hour_of_label(&bare).or(bare.parse().ok())
}

/// Some labels, by what a spreadsheet would make of them.
#[derive(Default)]
pub struct Labels {
    numbers: FxHashMap<u64, Vec<usize>>,
    hours: FxHashMap<u32, Vec<usize>>,
    pairs: FxHashMap<(u32, u32), Vec<usize>>,
    /// Those that are dates already, such as `MAR1`.
    dates: FxHashMap<(u32, u32), Vec<usize>>,
}

impl Labels {
    pub fn new<'a>(labels: impl Iterator<Item = &'a str>) -> Self {
        let mut index = Self::default();
        for (place, label) in labels.enumerate() {
            if let Some(number) = number(label) {
                index.numbers.entry(number.to_bits()).or_default().push(place);
            }
            if let Some(hour) = hour_of_label(label) {
                index.hours.entry(hour).or_default().push(place);
            }
            // Most labels are a letter or two and a number.
            if !label.contains(['-', '.', '/']) && label.chars().filter(|mark| mark.is_alphabetic()).count() < 3 {
                continue;
            }
            match parts(label).as_deref() {
                Some(&[Part::Number(a), Part::Number(b)]) => index.pairs.entry((a, b)).or_default().push(place),
                Some(&[Part::Month(month), Part::Number(number)] | &[Part::Number(number), Part::Month(month)]) => {
                    index.dates.entry((month, number)).or_default().push(place);
                }
                _ => {}
            }
        }
        index
    }

    pub fn can_become_dates(&self) -> bool {
        !self.pairs.is_empty() || !self.dates.is_empty()
    }

    /// The labels that are this number or time of day, in order.
    pub fn of_number(&self, text: &str) -> &[usize] {
        let numbers = number(text).and_then(|number| self.numbers.get(&number.to_bits()));
        numbers.or_else(|| self.hours.get(&hour_of_time(text)?)).map_or(&[], Vec::as_slice)
    }

    pub fn of_date(&self, date: Date, order: DateOrder) -> Vec<usize> {
        let named = match date {
            Date::DayAndMonth(number, month) | Date::MonthAndNumber(month, number) => self.dates.get(&(month, number)),
            Date::Numbers(..) => None,
        };
        self.pairs.get(&date.typed(order)).into_iter().chain(named).flatten().copied().collect()
    }
}
