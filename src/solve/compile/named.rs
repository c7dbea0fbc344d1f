//! The pairs file and the earlier plans, as lists for each person.

use super::geometry::reach;
use super::rules::SortedRules;
use crate::event::{self, Earlier, Meet, NamedPair};
use crate::room::{Length, Near};
use crate::solve::model::{Id, IdVec, Model, Named, Partner, PersonId, Reach, Scope};

pub(super) fn named(model: &Model, rules: &SortedRules, distances: &[Length]) -> Option<Named> {
    if rules.pairs.is_none() && rules.earlier.is_none() {
        return None;
    }
    let mut named = Named {
        rule: rules.pairs.map(|(rule, _)| rule),
        required: IdVec::like(&model.people, Vec::new()),
        wished: IdVec::like(&model.people, Vec::new()),
        earlier_seats: IdVec::like(&model.people, Vec::new()),
    };
    let of_near = |near| if near == Near::Table { Scope::Table } else { Scope::Within(reach(near, distances)) };
    let usual_meeting = match model.rooms.iter().filter(|room| room.meets_at_tables).count() {
        0 => Scope::Within(Reach::AROUND),
        rooms if rooms == model.rooms.len() => Scope::Table,
        _ => Scope::Meeting,
    };
    let listed = rules.pairs.iter().flat_map(|&(_, pairs)| pairs).copied();
    for NamedPair { people, wants_near, scope, weight } in
        listed.chain(rules.earlier.into_iter().flat_map(Earlier::wishes))
    {
        let scope = match scope {
            event::Scope::Room => Scope::Room,
            event::Scope::Near(near) | event::Scope::Met(Meet(Some(near))) => of_near(near),
            event::Scope::Met(Meet(None)) => usual_meeting,
        };
        let lists = if weight.is_some() { &mut named.wished } else { &mut named.required };
        let [a, b] = people.map(PersonId::new);
        for (own, person) in [(a, b), (b, a)] {
            lists[own].push(Partner { person, scope, wants_near, weight: weight.unwrap_or(1) });
        }
    }
    for &(person, place) in rules.earlier.iter().flat_map(|earlier| &earlier.seats) {
        named.earlier_seats[PersonId::new(person)].extend(model.find(place));
    }
    Some(named)
}
