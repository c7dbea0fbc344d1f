//! What a label says of its seat's row.

/// A label's row or table, and its number there: `C12`, `T3-5`, `3, 12`, or as in a plane `12C`.
///
/// A bare number has the row "".
pub(crate) fn row_and_number(label: &str) -> Option<(&str, u32)> {
    let numbered = label.trim_end_matches(|mark: char| mark.is_ascii_alphabetic());
    let row = numbered.trim_end_matches(|mark: char| mark.is_ascii_digit());
    let number = numbered[row.len()..].parse().ok()?;
    match label.as_bytes()[numbered.len()..] {
        [letter] if row.is_empty() => Some((numbered, u32::from(letter.to_ascii_uppercase() - b'A') + 1)),
        [] | [_] => Some((row.trim_end_matches([' ', '-', '.', '_', ',', '/']), number)),
        _ => None,
    }
}

/// A row's name and a seat's number as one label. Row 1, seat 12 must not read as row 11, seat 2.
pub(crate) fn joined(row: &str, seat: &str) -> String {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let runs_together = !row.is_empty() && row.ends_with(is_digit) == seat.starts_with(is_digit);
    format!("{row}{}{seat}", if runs_together { "-" } else { "" })
}

/// Sorts names of rows as people count them: `B`, `Z`, `AA`, and `T2` before `T10`.
pub(crate) fn counting_order(name: &str) -> (usize, &str, Option<u64>, &str) {
    let word = name.trim_end_matches(|mark: char| mark.is_ascii_digit());
    (word.len().min(4), word, name[word.len()..].parse().ok(), name)
}
