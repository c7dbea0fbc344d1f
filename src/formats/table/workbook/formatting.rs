//! An Excel cell as it is shown: an id such as S000072 is often the number 72 in the format `"S"000000`.

use calamine::Data;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use crate::formats::table::cells::Shown;

/// A cell's number format.
#[derive(Default)]
pub struct Format {
    for_numbers: Option<NumberFormat>,
    for_text: Option<NumberFormat>,
    /// The digits of a format that is only zeros.
    zeros: usize,
    options: FormatOptions,
}

impl Format {
    /// `id` is the format's number in the workbook.
    pub fn new(id: Option<u32>, code: &str, counts_from_1904: bool) -> Self {
        /// The short date, alone and with a time. They look different on every computer, so they are read year first.
        const LOCAL_DATES: [u32; 2] = [14, 22];
        /// Excel allows no longer code.
        const LONGEST: usize = 255;
        // These shorten a long number to fit its column, and the whole number is what is meant.
        let shortens = code.eq_ignore_ascii_case("general") || code == "@" || code.contains("E+");
        if shortens
            || code.is_empty()
            || code.chars().count() > LONGEST
            || id.is_some_and(|id| LOCAL_DATES.contains(&id))
        {
            return Self::default();
        }
        let parse = |code: &str| NumberFormat::parse(code).ok();
        let text_section = code.rsplit(';').next().filter(|section| section.contains('@'));
        let date_system = if counts_from_1904 { DateSystem::Date1904 } else { DateSystem::Date1900 };
        Self {
            for_numbers: parse(code),
            for_text: text_section.and_then(|section| parse(&format!("0;0;0;{section}"))),
            zeros: if code.bytes().all(|mark| mark == b'0') { code.len().min(32) } else { 0 },
            options: FormatOptions { date_system, ..FormatOptions::default() },
        }
    }

    pub fn show(&self, value: &Data) -> Shown {
        let number = |number: f64| self.for_numbers.as_ref()?.try_format(number, &self.options).ok();
        let formatted = match value {
            Data::Int(whole) => number(*whole as f64),
            Data::Float(float) => number(*float),
            Data::DateTime(time) => number(time.as_f64()),
            Data::String(text) => self.for_text.as_ref().map(|format| format.format_text(text, &self.options)),
            Data::Bool(flag) => Some(flag.to_string().to_uppercase()),
            _ => None,
        };
        Shown::new(formatted.unwrap_or_default(), self.plain(value))
    }

    /// The value with no format but leading zeros. Plans and logs of format 1 hold this, so it must never change.
    fn plain(&self, value: &Data) -> String {
        if let Data::DateTime(time) = value {
            return match time.to_ymd_hms_milli() {
                (.., hour, minute, _, _) if time.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
                (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
                (year, month, day, hour, minute, ..) => format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}"),
            };
        }
        let text = value.to_string();
        let is_whole =
            matches!(value, Data::Int(_) | Data::Float(_)) && text.bytes().all(|digit| digit.is_ascii_digit());
        if is_whole { format!("{text:0>0$}", self.zeros) } else { text }
    }
}
