//! E-mail addresses among the roster's values.

use rustc_hash::FxHashSet;

use crate::event::Person;
use crate::formats::words::{Phrase, WORDS};

pub fn is_address(text: &str) -> bool {
    text.split_once('@')
        .is_some_and(|(mailbox, domain)| !mailbox.is_empty() && domain.starts_with(char::is_alphanumeric))
}

/// The column of people's own addresses: the one that is called so, or else the only one in which nearly everyone has
/// an address of their own. An adviser's would tell who has one.
pub fn own_addresses<'a>(columns: &[String], rows: &[(&str, impl Fn(usize) -> &'a str)]) -> Option<usize> {
    let (words, headers) = (&WORDS.headers, columns.iter().map(|name| Phrase::of(name)).collect::<Vec<_>>());
    if let Some((_, column)) =
        (0..columns.len()).filter_map(|column| Some((words.email.place(&headers[column])?, column))).min()
    {
        return Some(column);
    }
    let people = rows.iter().map(|(id, _)| id).collect::<FxHashSet<_>>().len();
    let is_own = |&column: &usize| {
        let addresses =
            rows.iter().map(|(_, cell)| cell(column)).filter(|value| is_address(value) && !value.contains(' '));
        10 * addresses.collect::<FxHashSet<_>>().len() >= 9 * people.max(1)
            && !words.other.is_within(&words.email.removed_from(&headers[column]))
    };
    let mut own = (0..columns.len()).filter(is_own);
    own.next().filter(|_| own.next().is_none())
}

/// The same, going by the first of these people.
pub fn address_column(columns: &[String], people: &[Person]) -> Option<usize> {
    let rows = people.iter().take(500).map(|person| (&*person.id, |column: usize| &*person.fields[column]));
    own_addresses(columns, &rows.collect::<Vec<_>>())
}
