//! What a plan must keep to, and what it aims for.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Person;
use crate::room::Pattern;
use crate::text::key;

#[derive(Clone, Default)]
pub struct Rules {
    pub apart: Vec<GroupRule>,
    pub rivals: Vec<GroupRule>,
    pub prefer_apart: Vec<GroupRule>,
    pub together: Option<Grouping>,
    /// What everyone needs.
    pub needs: Vec<String>,
    pub reserve: Vec<String>,
    pub fill: Fill,
}

#[derive(Clone)]
pub struct GroupRule {
    pub by: Grouping,
    pub pattern: Pattern,
}

/// People sorted into groups by their value in one column.
#[derive(Clone)]
pub struct Grouping {
    pub column: usize,
    /// Each person's group. Somebody with no value has a group of their own.
    pub group_of: Arc<[u32]>,
    /// Each group's value as it is first written.
    pub values: Arc<[String]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    #[default]
    Near,
    Spread,
    InOrder,
}

/// What public pages and cards say of a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Public {
    #[default]
    Name,
    Id,
    Both,
}

impl Grouping {
    pub fn new(people: &[Person], column: usize) -> Self {
        let (mut known, mut values) = (FxHashMap::default(), Vec::new());
        let group = |person: &Person| {
            let (value, next) = (&person.fields[column], values.len() as u32);
            let group = if value.is_empty() { next } else { *known.entry(key(value)).or_insert(next) };
            values.extend((group == next).then(|| value.clone()));
            group
        };
        Self { column, group_of: people.iter().map(group).collect(), values: values.into() }
    }

    pub fn same(&self, a: usize, b: usize) -> bool {
        self.group_of[a] == self.group_of[b]
    }

    pub fn value_of(&self, person: usize) -> &str {
        &self.values[self.group_of[person] as usize]
    }

    /// The people of each group.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.values.len()];
        self.group_of.iter().enumerate().for_each(|(person, &group)| members[group as usize].push(person));
        members
    }
}

impl Rules {
    /// One grouping for each column that a rule names.
    pub fn groupings(&self) -> Vec<&Grouping> {
        let by_rules = self.apart.iter().chain(&self.rivals).chain(&self.prefer_apart).map(|rule| &rule.by);
        let mut seen = rustc_hash::FxHashSet::default();
        self.together.iter().chain(by_rules).filter(|grouping| seen.insert(grouping.column)).collect()
    }
}
