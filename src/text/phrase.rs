//! Parts of sentences that people read.

use std::fmt::Display;

use super::compare::key;
use super::hash::digest;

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
        _ if let Some(start) = noun.strip_suffix("duty") => format!("{start}duties"),
        _ if noun.ends_with("sh") => format!("{noun}es"),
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

/// As [`list`], but two long lists that start alike still differ, by a code.
pub fn exact_list(items: impl IntoIterator<Item = impl Display>) -> String {
    const SHOWN: usize = 3;
    let all: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let code = (all.len() > SHOWN).then(|| format!(" ({:04x})", digest(all.join("\n").as_bytes()) % 65_521));
    list(&all, SHOWN) + &code.unwrap_or_default()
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
}
