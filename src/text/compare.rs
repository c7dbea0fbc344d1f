//! The forms in which names and values are compared and sorted.

/// Text on one line, with single spaces.
pub fn tidy(text: &str) -> String {
    spaced(text.split_whitespace())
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

/// A key by which "Lab 2" sorts before "Lab 10".
pub fn natural_order(text: &str) -> (String, usize, String) {
    (folded(text.trim_end_matches(|mark: char| mark.is_ascii_digit())), text.len(), text.to_owned())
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
}
