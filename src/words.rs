//! Small helpers for sentences that people read.

use std::fmt::Display;

/// A number with commas between its thousands.
pub fn number(value: impl Display) -> String {
    let mut text = value.to_string();
    for at in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(at, ',');
    }
    text
}

/// A count and its noun, such as "1 seat" or "1,200 people".
pub fn count(value: usize, noun: &str) -> String {
    let noun = match (value, noun) {
        (1, _) => noun.to_owned(),
        (_, "person") => "people".to_owned(),
        (_, "clash") => "clashes".to_owned(),
        _ => format!("{noun}s"),
    };
    format!("{} {noun}", number(value))
}

/// "a, b and c", or past `most` items "a, b and 7 more".
pub fn list(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(most).map(|item| item.to_string()).collect();
    shown.extend(Some(items.count()).filter(|&more| more > 0).map(|more| format!("{} more", number(more))));
    match shown.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => shown.concat(),
    }
}

/// A person's name and id.
pub fn called(name: &str, id: &str) -> String {
    if name.is_empty() || name == id {
        id.to_owned()
    } else if id.is_empty() {
        name.to_owned()
    } else {
        format!("{name} ({id})")
    }
}

/// A value in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// Text on one line, with single spaces.
pub fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Text in the form in which it is compared: stray spaces, letter case and the way letters are stored do not count.
pub fn key(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    if text.is_ascii() {
        tidy(text).to_ascii_lowercase()
    } else {
        tidy(&text.nfkc().collect::<String>()).to_uppercase().to_lowercase().nfc().collect()
    }
}

/// Text as it sorts and is searched: in plain Latin letters, without accents or letter case.
pub fn folded(text: &str) -> String {
    let plain = deunicode::deunicode(&key(text)).to_ascii_lowercase();
    tidy(&plain.replace(|mark: char| !mark.is_alphanumeric() && !" ,-".contains(mark), "").replace('-', " "))
}

/// A short digest that is the same in every version and on every system (FNV-1a).
pub fn digest(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}

/// A need or a seat's tag as it is compared, so that "Extra time" is `extra-time`.
pub fn tag(text: &str) -> String {
    key(&text.trim_end().trim_end_matches('.').replace(['-', '_'], " ")).replace(' ', "-")
}

/// The end of a message about an unknown name: the closest known one, or else all of them.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().filter(|name| !name.is_empty()).collect();
    let likeness = |name: &str| strsim::jaro_winkler(&key(unknown), &key(name));
    match known.iter().map(|name| (likeness(name), name)).rev().max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((likeness, name)) if likeness > 0.7 => format!("did you mean {}?", quoted(name)),
        Some(_) => format!("expected one of {}", list(known.iter().map(|name| quoted(name)), 20)),
        None => "there is none".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sentences_read_well() {
        assert_eq!([number(999), number(1000), number(1_234_567)], ["999", "1,000", "1,234,567"]);
        assert_eq!([count(1, "person"), count(2, "person"), count(0, "seat")], ["1 person", "2 people", "0 seats"]);
        assert_eq!([list(1..2, 3), list(1..4, 3), list(1..9, 2)], ["1", "1, 2 and 3", "1, 2 and 6 more"]);
        assert_eq!(suggestion("scool", ["name", "School"]), "did you mean \"School\"?");
    }

    #[test]
    fn case_spaces_and_stored_accents_do_not_count() {
        assert_eq!(key(" LE\u{301}A\u{a0} Straße"), key("léa STRASSE"));
        assert_eq!([" Extra  time.", "EXTRA_TIME", "Ｅxtra-time"].map(tag), ["extra-time"; 3]);
    }
}
