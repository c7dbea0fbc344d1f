//! The forms in which names and values are compared and sorted.

/// Text on one line, with single spaces.
pub fn tidy(text: &str) -> String {
    spaced(text.split_whitespace())
}

/// Whether a text is among some others, as they are compared by [`key`].
pub fn has_alike(texts: impl IntoIterator<Item = impl AsRef<str>>, text: &str) -> bool {
    texts.into_iter().any(|own| key(own.as_ref()) == key(text))
}

/// Without the spaces at its ends, those that have no width too.
pub fn trimmed(text: &str) -> &str {
    text.trim_matches(|mark: char| mark.is_whitespace() || matches!(mark, '\u{feff}' | '\u{200b}'))
}

/// Whether a mark would garble a terminal, or is not allowed in SVG or workbooks.
pub fn is_unprintable(mark: char) -> bool {
    mark.is_control() || matches!(mark, '\u{fffe}' | '\u{ffff}')
}

/// A name that comes from no table, in a form that stays the same when it is written to one and read back.
pub fn as_cell(text: &str) -> String {
    tidy(trimmed(&text.replace(is_unprintable, " ")))
}

pub fn spaced<'a>(mut words: impl Iterator<Item = &'a str>) -> String {
    // The least that an allocator hands out, and enough for most names.
    let start = String::with_capacity(24) + words.next().unwrap_or_default();
    words.fold(start, |text, word| text + " " + word)
}

/// Text in the form in which it is compared: stray spaces, letter case and the way letters are stored do not count.
pub fn key(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    if text.is_ascii() {
        let mut tidied = tidy(text);
        tidied.make_ascii_lowercase();
        tidied
    } else {
        tidy(&text.nfkc().collect::<String>()).to_uppercase().to_lowercase().nfc().collect()
    }
}

/// Text as it sorts and is searched: in plain Latin letters, without accents or letter case.
pub fn folded(text: &str) -> String {
    let plain = deunicode::deunicode(&key(text)).to_ascii_lowercase();
    tidy(&plain.replace(|mark: char| !mark.is_alphanumeric() && !" ,-".contains(mark), "").replace('-', " "))
}

/// What is left of a value without its punctuation and leading zeros, so that "St. Mary's" is "St Marys", and "1.0"
/// is "01". The signs of "A+", "A-" and "C#" stay.
pub fn gist(text: &str) -> String {
    let text = key(text);
    let number = text.replace(',', ".").parse::<f64>().ok().filter(|number| number.abs() < 1e15 && !text.contains('e'));
    if let Some(number) = number {
        return number.to_string();
    }
    let mut gist = String::new();
    for word in text.split(|mark: char| !mark.is_alphanumeric() && !"+#".contains(mark)) {
        let marks: Vec<char> = word.chars().collect();
        for run in marks.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(String::from_iter) {
            gist += &run.parse::<u64>().map_or(run, |number| format!(" {number} "));
        }
    }
    if text.ends_with('-') { gist + "-" } else { gist }
}

/// A key by which "Lab 2" sorts before "Lab 10".
pub fn natural_order(text: &str) -> (String, String) {
    (by_numbers(text), text.to_owned())
}

/// The same, in which "Lab 02" and "lab 2" are equal: each run of digits has its length before it.
pub fn by_numbers(text: &str) -> String {
    let plain = deunicode::deunicode(text).to_ascii_lowercase();
    let mut sorted = String::with_capacity(plain.len() + 4);
    for run in plain.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = run.iter().skip_while(|&&digit| digit == b'0').map(|&digit| char::from(digit));
            sorted.extend(['0', char::from(digits.clone().count().min(127) as u8)].into_iter().chain(digits));
        } else {
            sorted.extend(run.iter().filter(|mark| mark.is_ascii_alphabetic()).map(|&mark| char::from(mark)));
        }
    }
    sorted
}

/// A need or a seat's tag as it is compared, so that "Extra time" is `extra-time`.
pub fn tag(text: &str) -> String {
    key(&text.trim_end().trim_end_matches('.').replace(['-', '_'], " ")).replace(' ', "-")
}

/// Whether Windows keeps this name for a device, in every folder.
pub fn is_device_name(name: &str) -> bool {
    ["con", "prn", "aux", "nul", "com", "lpt"].contains(&key(name).trim_end_matches(|mark: char| mark.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spaces_and_stored_accents_do_not_count() {
        assert_eq!(key(" LE\u{301}A\u{a0} Straße"), key("léa STRASSE"));
        assert_eq!([" Extra  time.", "EXTRA_TIME", "Ｅxtra-time"].map(tag), ["extra-time"; 3]);
    }

    #[test]
    fn only_marks_that_mean_nothing_leave_the_gist() {
        let is_alike = |[a, b]: [&str; 2]| gist(a) == gist(b);
        assert!(
            [["St. Mary's", "st marys"], ["01", "1.0"], ["10-A", "10A"], ["Lab 02", "Lab2"]].into_iter().all(is_alike)
        );
        assert!(![["A+", "A-"], ["A", "A-"], ["C#", "C"], ["1-12", "11-2"], ["1.5", "15"]].into_iter().any(is_alike));
    }
}
