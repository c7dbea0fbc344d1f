//! E-mail addresses among the roster's values.

use crate::event::Person;
use crate::formats::words::{Phrase, WORDS};

pub(super) fn is_address(text: &str) -> bool {
    text.split_once('@')
        .is_some_and(|(mailbox, domain)| !mailbox.is_empty() && domain.starts_with(char::is_alphanumeric))
}

/// The column of people's own addresses: the one that is called so, or else the first that holds addresses and is
/// not about somebody else, such as a parent.
pub fn address_column(columns: &[String], people: &[Person]) -> Option<usize> {
    let (words, headers) = (&WORDS.headers, columns.iter().map(|name| Phrase::of(name)).collect::<Vec<_>>());
    let holds_addresses = |column: usize| {
        let values = || people.iter().map(|person| &person.fields[column]).filter(|value| !value.is_empty()).take(200);
        2 * values().filter(|value| is_address(value) && !value.contains(' ')).count() > values().count()
    };
    let is_own = |column: usize| !words.other.is_within(&words.email.removed_from(&headers[column]));
    let called = (0..columns.len()).filter_map(|column| Some((words.email.place(&headers[column])?, column))).min();
    called
        .map(|(_, column)| column)
        .or_else(|| (0..columns.len()).find(|&column| is_own(column) && holds_addresses(column)))
}
