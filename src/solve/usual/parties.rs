//! Those who must be seated together: people who keep a seat, and whoever must be near them in any sitting.

use rustc_hash::FxHashMap;

use super::Enrolment;
use crate::solve::model::{Id, Model, PersonId, Reach, Scope};

/// The enrolments of somebody who keeps a seat, or the one of a companion who does not.
pub type Member = Vec<Enrolment>;

/// Teammates and near partners, each with what they must be within.
pub fn companions(model: &Model, person: PersonId) -> impl Iterator<Item = (PersonId, Scope)> {
    let team = model.units[model.unit_of(person)].iter().map(|&mate| (mate, Scope::Within(Reach::TOUCH)));
    let partners = model.required(person).iter().filter(|partner| partner.wants_near);
    team.chain(partners.map(|partner| (partner.person, partner.scope)))
}

/// Each is in breadth-first order from the first of its keepers, so that every other member has one to join.
pub fn parties(models: &[Model], keepers: &[&Member]) -> Vec<Vec<Member>> {
    let keeper_of: FxHashMap<Enrolment, &Member> =
        keepers.iter().flat_map(|&own| own.iter().map(move |&enrolment| (enrolment, own))).collect();
    let mut is_seen: Vec<Vec<bool>> = models.iter().map(|model| vec![false; model.people.len()]).collect();
    let mut unseen = |enrolment: Enrolment| {
        let member = keeper_of.get(&enrolment).map_or_else(|| vec![enrolment], |&own| own.clone());
        (!std::mem::replace(&mut is_seen[member[0].0][member[0].1], true)).then_some(member)
    };
    let party = |keeper: &&Member| {
        let (mut party, mut visited) = (vec![unseen(*keeper.first()?)?], 0);
        while let Some(member) = party.get(visited).cloned() {
            for (sitting, person) in member {
                let others = companions(&models[sitting], PersonId::new(person));
                party.extend(others.filter_map(|(other, _)| unseen((sitting, other.index()))));
            }
            visited += 1;
        }
        Some(party)
    };
    keepers.iter().filter_map(party).collect()
}
