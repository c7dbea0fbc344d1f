//! People sorted into groups by their value in one column.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Field;
use crate::text::{key, natural_order};

#[derive(Clone)]
pub struct Grouping {
    pub column: usize,
    /// Each person's group. Somebody with no value has a group of their own.
    pub group_of: Arc<[u32]>,
    /// Each group's value as it is first written.
    pub values: Arc<[String]>,
}

/// What becomes of people whose value only says that they have none.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Placeholders {
    /// Each has a group of their own, as with an empty value.
    Alone,
    OneGroup,
}

/// Whether a value only says that there is none. `No` and `NA` can be real values.
pub fn is_placeholder(value: &str) -> bool {
    ["-", "–", "—", "n/a", "none"].iter().any(|placeholder| value.eq_ignore_ascii_case(placeholder))
}

impl Grouping {
    /// `cells` has each person's value in the column.
    pub fn new<'a>(column: usize, cells: impl Iterator<Item = &'a Field>, placeholders: Placeholders) -> Self {
        let (mut known, mut as_written, mut values) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
        let group = |value: &'a Field| {
            let (next, has_none) = (values.len() as u32, is_placeholder(value));
            let group = match (has_none, placeholders) {
                _ if value.is_empty() => next,
                (true, Placeholders::Alone) => next,
                (true, Placeholders::OneGroup) => *known.entry(String::new()).or_insert(next),
                (false, _) => *as_written.entry(value).or_insert_with(|| *known.entry(key(value)).or_insert(next)),
            };
            values.extend((group == next).then(|| if has_none { String::new() } else { value.to_string() }));
            group
        };
        Self { column, group_of: cells.map(group).collect(), values: values.into() }
    }

    /// Of only these people, in their order. Those who are `alone` get a group each.
    pub fn of_people(&self, people: &[usize], alone: impl Fn(usize) -> bool) -> Self {
        let (mut known, mut values) = (FxHashMap::default(), Vec::new());
        let group = |&person: &usize| {
            let next = values.len() as u32;
            let group = if alone(person) { next } else { *known.entry(self.group_of[person]).or_insert(next) };
            values.extend((group == next).then(|| self.value_of(person).to_owned()));
            group
        };
        Self { column: self.column, group_of: people.iter().map(group).collect(), values: values.into() }
    }

    /// The group that has a value, however it is spaced or capitalised.
    pub fn find(&self, value: &str) -> Option<u32> {
        let wanted = key(value);
        self.values.iter().position(|value| !value.is_empty() && key(value) == wanted).map(|group| group as u32)
    }

    pub fn same(&self, a: usize, b: usize) -> bool {
        self.group_of[a] == self.group_of[b]
    }

    pub fn value_of(&self, person: usize) -> &str {
        &self.values[self.group_of[person] as usize]
    }

    /// Each group's place in the order of the values, which gives it its colour; none for a group with no value.
    pub fn ranks(&self) -> Vec<Option<usize>> {
        let mut order: Vec<usize> = (0..self.values.len()).filter(|&group| !self.values[group].is_empty()).collect();
        order.sort_by_cached_key(|&group| natural_order(&self.values[group]));
        let mut ranks = vec![None; self.values.len()];
        order.into_iter().enumerate().for_each(|(rank, group)| ranks[group] = Some(rank));
        ranks
    }

    /// The people of each group.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.values.len()];
        self.group_of.iter().enumerate().for_each(|(person, &group)| members[group as usize].push(person));
        members
    }
}
