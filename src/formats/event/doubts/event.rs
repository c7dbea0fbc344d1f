//! Doubts about an event as a whole: its rules' values, and what its public pages would show.

use rustc_hash::FxHashMap;

use super::rules::of_rules;
use crate::event::{Event, Grouping, Person, Public};
use crate::formats::roster::{Roles, is_address};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, Message, message};
use crate::text::{count, key, quoted};

pub fn of_event(event: &Event, roles: &Roles) -> Vec<Message> {
    let mut warnings = Vec::new();
    for grouping in event.groupings() {
        warnings.extend(similar_values(grouping, &event.columns[grouping.column]));
    }
    warnings.extend(of_rules(event));
    warnings.extend(public_addresses(event));
    warnings.extend(public_names(event, roles));
    warnings
}

fn similar_values(grouping: &Grouping, column: &str) -> Vec<Message> {
    let (mut numbers, mut words) = (FxHashMap::default(), FxHashMap::default());
    let similar = |value| {
        let compared = key(value);
        let number = compared
            .replace(',', ".")
            .parse::<f64>()
            .ok()
            .filter(|number| number.abs() < 1e15 && !compared.contains('e'));
        let (first, how): (&str, _) = if let Some(number) = number {
            (numbers.insert(number.to_bits(), value)?, "are the same number written in two ways")
        } else {
            let letters: String = compared.chars().filter(|mark| mark.is_alphanumeric()).collect();
            (words.insert(letters, value)?, "differ only in punctuation")
        };
        Some(message!("in {column}, {} and {} {how}, and count as different groups", quoted(first), quoted(value)))
    };
    grouping.values.iter().map(String::as_str).filter(|value| !value.is_empty()).filter_map(similar).take(20).collect()
}

fn public_addresses(event: &Event) -> Option<Message> {
    let shows_address = |person: &&Person| {
        let shows_id = event.public != Public::Name || person.name.is_empty();
        (shows_id && is_address(&person.id)) || (event.public != Public::Id && is_address(&person.name))
    };
    let first = event.people.iter().find(shows_address)?;
    let (people, example) = (
        event.people.iter().filter(shows_address).count(),
        if is_address(&first.id) { &first.id } else { &first.name },
    );
    Some(message!(
        "the door lists and cards would show the e-mail address of {}, such as {example}; look at {} and {}, and {}",
        count(people, "person"),
        Key::Name,
        Key::Id.in_full(),
        Key::Public.in_full()
    ))
}

fn public_names(event: &Event, roles: &Roles) -> Option<Message> {
    let is_name = |&column: &usize| {
        let has_letters =
            || event.people.iter().all(|person| !person.fields[column].contains(|mark: char| mark.is_ascii_digit()));
        roles.name.contains(&column)
            || (WORDS.headers.names_person(&Phrase::of(&event.columns[column])) && has_letters())
    };
    let shows_names = event.public == Public::Id && (roles.id.is_empty() || roles.id.iter().any(is_name));
    let cure = message!("choose a column of numbers as {}", Key::Id.in_full());
    shows_names.then(|| {
        message!(
            "{} is set to ids only, but the ids are names, so the door lists and cards would show names; {}",
            Key::Public,
            cure
        )
    })
}
