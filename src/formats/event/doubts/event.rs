//! Doubts about an event as a whole: its rules, and what its public pages would show.

use super::rules::of_rules;
use crate::error::{Answer, Error};
use crate::event::{Event, Person, Public};
use crate::formats::remarks::Remarks;
use crate::formats::roster::{Roles, is_address};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, message};
use crate::text::count;

pub fn of_event(event: &Event, roles: &Roles) -> Remarks {
    let mut remarks = of_rules(event);
    remarks.ask(public_addresses(event).into_iter().chain(public_names(event, roles)));
    remarks
}

fn public_addresses(event: &Event) -> Option<Error> {
    let shows_address = |person: &&Person| {
        let shows_id = event.public != Public::Name || person.name.is_empty();
        (shows_id && is_address(&person.id)) || (event.public != Public::Id && is_address(&person.name))
    };
    let first = event.people.iter().find(shows_address)?;
    let (people, example) = (
        event.people.iter().filter(shows_address).count(),
        if is_address(&first.id) { &first.id } else { &first.name },
    );
    let question = message!(
        "may the door lists and cards show e-mail addresses? They would for {}, such as {example}. If not, choose other columns as {} and {}",
        count(people, "person"),
        Key::Name,
        Key::Id.in_full()
    );
    let has_none =
        |text: fn(&Person) -> &str| event.people.iter().map(text).all(|text| !text.is_empty() && !is_address(text));
    let by_name = has_none(|person| &person.name).then(|| Answer::new("Show only names", Key::Public.set("name")));
    let by_id = has_none(|person| &person.id).then(|| Answer::new("Show only ids", Key::Public.set("id")));
    let shown = Answer::stating("They may", "e-mail addresses are public");
    Some(Error::new(question).asking(by_name.into_iter().chain(by_id).chain([shown])))
}

fn public_names(event: &Event, roles: &Roles) -> Option<Error> {
    let is_name = |&column: &usize| {
        let has_letters =
            || event.people.iter().all(|person| !person.fields[column].contains(|mark: char| mark.is_ascii_digit()));
        roles.name.contains(&column)
            || (WORDS.headers.names_person(&Phrase::of(&event.columns[column])) && has_letters())
    };
    let shows_names = event.public == Public::Id && (roles.id.is_empty() || roles.id.iter().any(is_name));
    let question = message!(
        "may the door lists and cards show names? {} is set to ids only, but the ids are names. If not, choose a column of numbers as {}",
        Key::Public,
        Key::Id.in_full()
    );
    shows_names.then(|| Error::new(question).asking([Answer::new("They may", Key::Public.set("name"))]))
}
