//! An Excel cell as it is shown: an id such as S000072 is often the number 72 in the format `"S"000000`.

use calamine::{Data, ExcelDateTime, ExcelDateTimeType};
use ssfmt::date_serial::date_to_serial;
use ssfmt::{DateSystem, FormatOptions, NumberFormat};

use super::format_code::{GENERAL, rewritten};
use crate::formats::table::cells::Shown;

/// A cell's number format.
#[derive(Default)]
pub struct Format {
    for_numbers: Option<NumberFormat>,
    for_text: Option<NumberFormat>,
    /// For dates, the code as it stands, by which format 2 read them.
    misread: Option<NumberFormat>,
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
            for_numbers: rewritten(code).and_then(|code| parse(&code)),
            misread: parse(code).filter(NumberFormat::is_date_format),
            for_text: text_section.and_then(|section| parse(&format!("0;0;0;{section}"))),
            zeros: if code.bytes().all(|mark| mark == b'0') { code.len().min(32) } else { 0 },
            options: FormatOptions { date_system, ..FormatOptions::default() },
        }
    }

    pub fn show(&self, value: &Data) -> Shown {
        let misread = match value {
            Data::DateTime(time) => self.misread.as_ref().map(|format| format.format(time.as_f64(), &self.options)),
            Data::DateTimeIso(text) => Some(text.clone()),
            _ => None,
        };
        Shown::new(self.text(value).unwrap_or_default(), self.plain(value)).misread_as(misread)
    }

    fn text(&self, value: &Data) -> Option<String> {
        match value {
            Data::Int(whole) => self.number(*whole as f64),
            Data::Float(float) => self.number(*float),
            Data::DateTime(time) => self.number(time.as_f64()),
            Data::DateTimeIso(text) => {
                let system = self.options.date_system;
                let (serial, counts_from_1904) = (serial_of(text, system)?, system == DateSystem::Date1904);
                let time = Data::DateTime(ExcelDateTime::new(serial, ExcelDateTimeType::DateTime, counts_from_1904));
                self.text(&time).or_else(|| Some(self.plain(&time)))
            }
            Data::String(text) => self.for_text.as_ref().map(|format| format.format_text(text, &self.options)),
            Data::Bool(flag) => Some(flag.to_string().to_uppercase()),
            _ => None,
        }
    }

    fn number(&self, number: f64) -> Option<String> {
        let format = self.for_numbers.as_ref()?;
        // A second section writes its own sign.
        let general = if format.sections().len() > 1 { number.abs() } else { number };
        // Excel shortens a long whole number too, but all of it is meant.
        let digits = || {
            if general.fract() == 0.0 {
                general.to_string()
            } else {
                ssfmt::format_default(general, "General").unwrap_or_default()
            }
        };
        let text = format.try_format(number, &self.options).ok()?;
        Some(if text.contains(GENERAL) { text.replace(GENERAL, &digits()) } else { text })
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

/// Excel's number for a date, a time or both as a "Strict" workbook has them, to the nearest second.
fn serial_of(iso: &str, system: DateSystem) -> Option<f64> {
    const DAY: f64 = 86_400.0;
    let (date, time) = iso.split_once('T').unwrap_or(if iso.contains(':') { ("", iso) } else { (iso, "") });
    let numbers = |text: &str, mark: char| -> Option<Vec<f64>> {
        text.trim_end_matches('Z').split_terminator(mark).map(|part| part.parse().ok()).collect()
    };
    let days = match numbers(date, '-')?[..] {
        [] => 0.0,
        [year @ 1900.0..=9999.0, month @ 1.0..=12.0, day] => {
            date_to_serial(year as i32, month as u32, day as u32, system)
        }
        _ => return None,
    };
    let seconds: f64 = numbers(time, ':')?.iter().zip([3600.0, 60.0, 1.0]).map(|(part, unit)| part * unit).sum();
    Some(days + seconds.round() / DAY)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_shown_as_excel_shows_them() {
        /// 11 January 2027, 9:30.
        const MORNING: f64 = 46_398.0 + 9.5 / 24.0;
        let iso = |text: &str| Data::DateTimeIso(text.to_owned());
        let cases = [
            ("\"Group \"General", Data::Int(3), "Group 3"),
            ("\\Ageneral\"b\"", Data::Float(2.5), "A2.5b"),
            ("\"General \"0", Data::Int(3), "General 3"),
            ("[$-409]General", Data::Float(202_612_345_670.0), "202612345670"),
            ("General;\\(General\\)", Data::Int(-4), "(4)"),
            ("[Red]General_)", Data::Int(-4), "-4"),
            ("_(* 0.00_)", Data::Float(1.1), "1.10"),
            ("\"R\"General", Data::Float(0.1 + 0.2), "R0.3"),
            ("h:mm AM/PM, dddd", Data::Float(MORNING), "9:30 AM, Monday"),
            ("h.mm", Data::Float(MORNING), "9.30"),
            ("d.m.yyyy hh.mm.ss", Data::Float(MORNING), "11.1.2027 09.30.00"),
            ("dd\\-mmm\\-yy_)", Data::Float(MORNING), "11-Jan-27"),
            ("h:mm", iso("10:59:59.9999999999984025"), "11:00"),
            ("dd/mm/yyyy", iso("2027-01-11"), "11/01/2027"),
            ("General", iso("2027-01-11T23:59:59.9999Z"), "2027-01-12"),
            ("h:mm d/m/yyyy", iso("2027-01-11T09:30"), "2027-01-11 09:30"),
        ];
        for (code, value, shown) in cases {
            assert_eq!(Format::new(None, code, false).text(&value).unwrap().trim(), shown, "{code}");
        }
    }
}
