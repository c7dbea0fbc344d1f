//! The pairs file: named people who are to be apart or near.

use std::cell::OnceCell;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::error::{Answer, Error};
use crate::event::{Event, Lookup, NamedPair, Scope};
use crate::formats::remarks::Remarks;
use crate::formats::table::{Listing, Row, Table, flaw, id_flaw, unguard};
use crate::message::{Within, message};
use crate::room::{Near, Pattern, Room};
use crate::text::{folded, has_alike, key, list, number, quoted, suggestion, tag};

pub const COLUMNS: [&str; 5] = ["id", "other", "rule", "within", "weight"];
const MAX_WEIGHT: u32 = 1_000_000;
/// Reading stops at so many errors.
const MOST_ERRORS: usize = 20;

struct Reader<'a> {
    listing: Listing<'a>,
    event: &'a Event,
    people: [usize; 2],
    rule: usize,
    within: Option<usize>,
    weight: Option<usize>,
    ids: Lookup,
    names: OnceCell<FxHashMap<String, Vec<usize>>>,
}

/// A line about somebody who is `left_out` has nothing to hold.
pub(super) fn read(
    table: &Table,
    event: &Event,
    left_out: &[String],
    remarks: &mut Remarks,
) -> Result<Vec<NamedPair>, Error> {
    let listing = Listing::new(table, &COLUMNS)?;
    let reader = Reader {
        people: [listing.require("id")?, listing.require("other")?],
        rule: listing.require("rule")?,
        within: listing.find("within"),
        weight: listing.find("weight"),
        ids: event.ids(),
        names: OnceCell::new(),
        listing,
        event,
    };
    remarks.add(reader.listing.remarks_without_keys("hidden pairs count"));
    remarks.ask(reader.about_unread_columns());
    let (mut lines, mut errors) = (Vec::new(), Vec::new());
    let is_gone = |text: &str| has_alike(left_out, text) && reader.person(text).is_err();
    let is_idle = |&row: &Row| reader.people.iter().any(|&column| is_gone(unguard(reader.listing.get(row, column))));
    for row in reader.listing.rows().filter(|row| !is_idle(row)) {
        match reader.pair(row) {
            Ok(pair) => lines.push((pair, row.line())),
            Err(error) if errors.len() < MOST_ERRORS => errors.push(error),
            Err(_) => break,
        }
    }
    for (is_certain, error) in reader.contradictions(&lines) {
        if is_certain { errors.push(error) } else { remarks.warnings.push(error.into()) }
    }
    Error::gather(errors).map(|()| lines.into_iter().map(|(pair, _)| pair).collect())
}

impl<'a> Reader<'a> {
    /// A misspelt `within` or `weight` would change what every line means.
    fn about_unread_columns(&self) -> Option<Error> {
        let listing = &self.listing;
        let stands_for = |column: usize| {
            let values = || listing.rows().map(|row| listing.get(row, column));
            let around = Within(Pattern::Around.name());
            if self.within.is_none() && values().any(|value| scope(value).is_ok()) {
                Some(("within", message!("means {}", around)))
            } else {
                (self.weight.is_none() && values().any(|value| weight(value).is_ok()))
                    .then(|| ("weight", "must hold".into()))
            }
        };
        let mut others = listing.columns.iter().enumerate().filter(|(_, name)| !COLUMNS.contains(&key(name).as_str()));
        let (name, (lacking, effect)) = others.find_map(|(column, name)| Some((name, stands_for(column)?)))?;
        let question = message!(
            "is the column {} meant as {lacking:?}? If so, rename it. Without, every line {}",
            quoted(name),
            effect
        );
        let answer = Answer::stating("It is not", format!("{name} of the pairs is not {lacking}"));
        Some(listing.table.origin.error(question).asking([answer]))
    }

    /// `parse` says what it expected if the cell will not do.
    fn cell<T>(&self, row: Row<'a>, column: usize, parse: impl Fn(&str) -> Result<T, String>) -> Result<T, Error> {
        let text = unguard(self.listing.get(row, column));
        let plain = |error| self.listing.plain(row, column).and_then(|plain| parse(plain).ok()).ok_or(error);
        parse(text).or_else(plain).map_err(|cause| self.listing.error(row, column, flaw(text).unwrap_or(cause)))
    }

    fn pair(&self, row: Row<'a>) -> Result<NamedPair, Error> {
        let [first, second] = self.people.map(|column| self.cell(row, column, |text| self.person(text)));
        let people = [first?, second?];
        if self.event.people[people[0]].id == self.event.people[people[1]].id {
            let message = format!("{} stands on both sides: name two people", self.event.people[people[0]].called());
            return Err(self.listing.error(row, self.people[1], message));
        }
        let wants_near = self.cell(row, self.rule, |text| match tag(text).as_str() {
            "near" => Ok(true),
            "apart" => Ok(false),
            _ => Err(format!(r#"found {}, expected the rule "apart" or "near""#, quoted(text))),
        })?;
        let given = |column: Option<usize>| column.filter(|&column| !self.listing.get(row, column).is_empty());
        let scope = given(self.within).map(|column| self.cell(row, column, scope)).transpose()?;
        let weight = given(self.weight).map(|column| self.cell(row, column, weight)).transpose()?;
        Ok(NamedPair { people, wants_near, scope: scope.unwrap_or(Scope::Near(Pattern::Around.into())), weight })
    }

    fn person(&self, text: &str) -> Result<usize, String> {
        let people = &self.event.people;
        let named = || self.names().get(&name_key(text)).map_or(&[][..], Vec::as_slice);
        match self.ids.find(text).ok_or_else(named) {
            Ok(person) | Err(&[person]) => Ok(self.ids.find(&people[person].id).unwrap_or(person)),
            Err(_) if text.is_empty() => Err("the cell is empty, expected an id or a name".to_owned()),
            Err([]) if self.ids.is_ambiguous(text) => {
                Err(format!("{} could be several ids: write it in full", quoted(text)))
            }
            Err([]) => Err(id_flaw(text).unwrap_or_else(|| {
                let closest = Some(suggestion(text, people.iter().map(|person| person.name.as_str())));
                let reordered = people.iter().find(|person| words(&person.name) == words(text));
                let reordered = reordered.map(|person| format!("did you mean {}?", quoted(&person.name)));
                let advice = reordered.or(closest.filter(|closest| closest.ends_with('?')));
                let advice = advice.unwrap_or_else(|| "correct it, or remove the line".to_owned());
                format!("nobody on the roster has the id or name {}; {advice}", quoted(text))
            })),
            Err(several) => {
                let who = list(several.iter().map(|&person| people[person].called()), 4);
                Err(format!("{} could be any of {who}: write the id", quoted(text)))
            }
        }
    }

    fn names(&self) -> &FxHashMap<String, Vec<usize>> {
        self.names.get_or_init(|| {
            let mut names: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (index, person) in self.event.people.iter().enumerate() {
                for name in person.family_first.iter().chain([&person.name]).filter(|name| !name.is_empty()) {
                    let (people, namesakes) = (&self.event.people, names.entry(name_key(name)).or_default());
                    // With sittings, a person has several rows.
                    namesakes.extend(namesakes.iter().all(|&other| people[other].id != person.id).then_some(index));
                }
            }
            names
        })
    }

    /// The first few lines that cannot hold with another about the same two people, and whether both must hold.
    fn contradictions(&self, lines: &[(NamedPair, usize)]) -> Vec<(bool, Error)> {
        let (origin, mut found) = (&self.listing.table.origin, Vec::new());
        let mut earlier: FxHashMap<[usize; 2], Vec<&(NamedPair, usize)>> = FxHashMap::default();
        let mut known = FxHashMap::default();
        for entry @ (pair, line) in lines {
            let [a, b] = pair.people;
            let others = earlier.entry([a.min(b), a.max(b)]).or_default();
            let opposed = others.iter().filter(|(other, _)| {
                let (near, apart) = if pair.wants_near { (pair, other) } else { (other, pair) };
                near.wants_near
                    && !apart.wants_near
                    && *known
                        .entry((apart.scope, near.scope))
                        .or_insert_with(|| includes(self.event, apart.scope, near.scope))
            });
            found.extend(opposed.min_by_key(|(other, _)| other.weight).map(|(other, first)| {
                let is_certain = pair.weight.or(other.weight).is_none();
                let message = message!(
                    "this line wants {} {}, but {} wants them {}: {}",
                    list(pair.people.map(|person| self.event.people[person].called()), 2),
                    pair.asks(),
                    origin.place(*first, None),
                    other.asks(),
                    if is_certain { "remove one of the two" } else { "one of the two cannot be met" }
                );
                (is_certain, origin.error_on(*line, message))
            }));
            let kind = |pair: &NamedPair| (pair.wants_near, pair.scope, pair.weight.is_some());
            others.extend(others.iter().all(|(other, _)| kind(other) != kind(pair)).then_some(entry));
        }
        found.sort_by_key(|&(is_certain, _)| !is_certain);
        found.truncate(MOST_ERRORS);
        found
    }
}

/// Phones type a curly apostrophe.
fn name_key(name: &str) -> String {
    key(&name.replace('’', "'"))
}

/// A name's words, whatever their order and accents.
fn words(name: &str) -> BTreeSet<String> {
    folded(name).replace(',', " ").split_whitespace().map(str::to_owned).collect()
}

/// Whether, in these rooms, all that is within one scope is within another.
fn includes(event: &Event, wide: Scope, narrow: Scope) -> bool {
    let in_room = |room: &Room, pattern: Near| {
        let table = |seat| room.tables().of(seat);
        (0..room.seats().len()).all(|seat| room.near(seat, pattern).all(|other| table(other) == table(seat)))
    };
    match (wide, narrow) {
        (Scope::Near(Near::Table), Scope::Near(pattern @ Near::Pattern(_))) => {
            event.rooms.iter().all(|venue| in_room(&venue.room, pattern))
        }
        _ => wide.includes(narrow),
    }
}

fn scope(text: &str) -> Result<Scope, String> {
    if tag(text) == "room" {
        return Ok(Scope::Room);
    }
    text.parse().map(Scope::Near).map_err(|cause: String| cause.replace("expected \"", "expected \"room\", \""))
}

fn weight(text: &str) -> Result<u32, String> {
    // "1.000" may be a thousand, so no more than two zeros count as decimals.
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros)).unwrap_or(text);
    whole.parse().ok().filter(|weight| (1..=MAX_WEIGHT).contains(weight)).ok_or_else(|| {
        format!(
            "found the weight {}, expected a whole number from 1 to {} in plain digits, or nothing if the line must hold",
            quoted(text),
            number(MAX_WEIGHT)
        )
    })
}
