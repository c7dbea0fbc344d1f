//! The units that a program treats as alike.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::solve::model::{ClassId, Model, PersonId, UnitId};
use crate::solve::tuning::program::LARGE_GROUP_DIVISOR;

/// Which groups of single people a program keeps apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Detail {
    AllGroups,
    /// Small groups are easily kept apart afterwards, and would multiply the columns.
    LargeGroups,
}

/// A hard constraint, by its place, and a group that it scatters.
pub type Scattered = (usize, usize);

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Signature {
    /// Of each member, in order.
    pub classes: Vec<ClassId>,
    pub groups: Vec<Scattered>,
}

pub fn kinds(model: &Model, detail: Detail) -> BTreeMap<Signature, Vec<UnitId>> {
    let units: Vec<UnitId> = model.movable_units().collect();
    let groups = |unit: UnitId| {
        let person: Option<PersonId> = Some(model.units[unit][0]).filter(|_| model.units[unit].len() == 1);
        let hard = model.hard.iter().enumerate();
        hard.filter_map(move |(place, constraint)| Some((place, constraint.scattered_groups()?.of(person?))))
    };
    let mut sizes: FxHashMap<Scattered, usize> = FxHashMap::default();
    units.iter().flat_map(|&unit| groups(unit)).for_each(|group| *sizes.entry(group).or_default() += 1);
    let least = if detail == Detail::AllGroups { 2 } else { (units.len() / LARGE_GROUP_DIVISOR).max(2) };
    let mut kinds: BTreeMap<Signature, Vec<UnitId>> = BTreeMap::new();
    for unit in units {
        let mut classes: Vec<ClassId> = model.units[unit].iter().map(|&member| model.people[member].class).collect();
        classes.sort_unstable();
        let groups = groups(unit).filter(|group| sizes[group] >= least).collect();
        kinds.entry(Signature { classes, groups }).or_default().push(unit);
    }
    kinds
}
