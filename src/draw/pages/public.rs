//! All that public pages and cards may say of a person. They take it from here and nowhere else.

use rustc_hash::FxHashMap;

use crate::event::{Field, Person, Public};
use crate::text::folded;
use crate::text::names::{spelt_out, words};

pub(super) const NOT_LISTED: &str = "Not listed? Ask the staff";

pub(super) struct Listed {
    /// The name as written, or the id.
    pub shown: Field,
    /// The same as a list has it: family name first, where that is known.
    pub in_list: Field,
    /// The id, or its end if namesakes need telling apart.
    pub aside: Field,
    /// Whether somebody else is shown in the same way, be it in a private room.
    pub has_namesake: bool,
    /// Numbers sort by their size.
    pub order: (usize, Field),
}

impl Listed {
    /// One of its names, and then the aside if there is one.
    pub fn with_aside(&self, name: &str) -> String {
        [name, &self.aside].join(" ").trim_end().to_owned()
    }
}

pub(super) fn listings(public: Public, people: &[&Person]) -> Vec<Listed> {
    let listed = |person: &Person| match public {
        Public::Name | Public::Both if !person.name.is_empty() => {
            let in_list = person.family_first.clone().unwrap_or(person.name.clone());
            let aside =
                if public == Public::Both && person.id != person.name { person.id.clone() } else { Field::default() };
            // The comma sorts before a space, so that "Berg, Zoe" comes before "Berg Olsen, Ada".
            Listed {
                shown: person.name.clone(),
                order: (0, folded(&in_list).replace(',', "\t").into()),
                in_list,
                aside,
                has_namesake: false,
            }
        }
        _ => {
            let digits = if person.id.bytes().all(|mark| mark.is_ascii_digit()) { person.id.len() } else { 0 };
            Listed {
                shown: person.id.clone(),
                in_list: person.id.clone(),
                aside: Field::default(),
                has_namesake: false,
                order: (digits, folded(&person.id).into()),
            }
        }
    };
    let mut listings: Vec<Listed> = people.iter().copied().map(listed).collect();
    if public != Public::Id {
        let mut by_name: FxHashMap<Vec<String>, Vec<usize>> = FxHashMap::default();
        for (person, listed) in listings.iter().enumerate() {
            // A search finds a name by its Latin spelling too, so "Ivan" and "Иван" are namesakes.
            let latin = |name: &str| words(&folded(&words(name).join(" ")));
            let own = latin(&listed.shown);
            let other =
                (!listed.shown.is_ascii()).then(|| latin(&spelt_out(&listed.shown))).filter(|other| *other != own);
            other.into_iter().chain([own]).for_each(|name| by_name.entry(name).or_default().push(person));
        }
        // Somebody may be in two groups, and the larger needs more of their id.
        let mut groups: Vec<_> = by_name.into_values().filter(|namesakes| namesakes.len() > 1).collect();
        groups.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        for namesakes in &groups {
            let ids: Vec<&str> = namesakes.iter().map(|&person| people[person].id.as_str()).collect();
            for (&person, part) in namesakes.iter().zip(distinct_parts(&ids)) {
                listings[person].has_namesake = true;
                if public == Public::Name {
                    listings[person].aside = part.into();
                }
            }
        }
    }
    listings
}

/// Such as "…02" or "…im@…".
fn distinct_parts(ids: &[&str]) -> Vec<String> {
    // Email addresses all end alike, and their ends would give the whole away.
    let mailboxes: Vec<&str> = ids.iter().map(|id| id.split('@').next().unwrap_or(id)).collect();
    if let Some(ends) = distinct_ends(&mailboxes) {
        let rest = |id: &str| if id.contains('@') { "@…" } else { "" };
        return ends.iter().zip(ids).map(|(end, id)| format!("…{end}{}", rest(id))).collect();
    }
    distinct_ends(ids).unwrap_or_else(|| ids.to_vec()).iter().map(|end| format!("…{end}")).collect()
}

/// The shortest ends, of two characters or more, that tell these ids apart.
fn distinct_ends<'a>(ids: &[&'a str]) -> Option<Vec<&'a str>> {
    let ends = |length: usize| {
        ids.iter().map(move |id| &id[id.char_indices().rev().nth(length - 1).map_or(0, |(start, _)| start)..])
    };
    let longest = ids.iter().map(|id| id.len()).max().unwrap_or(0).max(2);
    let length = (2..=longest).find(|&length| ends(length).collect::<rustc_hash::FxHashSet<_>>().len() == ids.len());
    length.map(|length| ends(length).collect())
}
