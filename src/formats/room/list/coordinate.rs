//! The positions in a seat list.

use crate::error::Error;
use crate::formats::table::Row;
use crate::text::quoted;

/// A finite number, with a decimal point or comma.
pub(super) fn number(text: &str) -> Option<f64> {
    const LARGEST: f64 = 1e15;
    text.replace(',', ".").replace('−', "-").parse().ok().filter(|number: &f64| number.abs() <= LARGEST)
}

/// A cell's value, and not the rounded one that its format may show; `None` if it is empty.
pub(super) fn coordinate(line: Row, column: Option<usize>, axis: &str) -> Result<Option<f64>, Error> {
    let Some(column) = column.filter(|&column| !line.get(column).is_empty()) else { return Ok(None) };
    let text = line.get(column);
    let cause = || {
        if text.starts_with('=') {
            format!("found the formula {} as text: save the file as a workbook, or with its values", quoted(text))
        } else {
            format!("found {}, expected a number as the {axis} coordinate", quoted(text))
        }
    };
    line.plain(column).and_then(number).or_else(|| number(text)).map(Some).ok_or_else(|| line.error(column, cause()))
}

/// Refuses a column in which 1,200 stands among 900 and 950, and so may be either 1200 or 1.2.
pub(super) fn refuse_thousands<'a>(
    lines: &(impl Iterator<Item = Row<'a>> + Clone),
    column: usize,
) -> Result<(), Error> {
    let text = |line: &Row<'a>| line.plain(column).unwrap_or(line.get(column));
    let is_grouped = |text: &str| text.split_once(',').is_some_and(|(head, tail)| tail.len() == 3 && head != "0");
    let mut with_commas = lines.clone().filter(|line| text(line).contains(','));
    let has_hundreds = || {
        lines.clone().any(|line| {
            number(text(&line)).is_some_and(|value| (100.0..1000.0).contains(&value.abs()))
                && !text(&line).contains(',')
        })
    };
    match with_commas.next() {
        Some(first)
            if is_grouped(text(&first)) && with_commas.all(|line| is_grouped(text(&line))) && has_hundreds() =>
        {
            let message = format!(
                "{} may have a decimal comma or a mark for thousands: write it with neither, or with a point",
                quoted(text(&first))
            );
            Err(first.error(column, message))
        }
        _ => Ok(()),
    }
}
