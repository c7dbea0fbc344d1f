//! People sorted into groups by their value in one column.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::text::key;

#[derive(Clone)]
pub struct Grouping {
    pub column: usize,
    /// Each person's group. Somebody with no value has a group of their own.
    pub group_of: Arc<[u32]>,
    /// Each group's value as it is first written.
    pub values: Arc<[String]>,
}

impl Grouping {
    /// `cells` has each person's value in the column.
    pub fn new<'a>(column: usize, cells: impl Iterator<Item = &'a String>) -> Self {
        let (mut known, mut values) = (FxHashMap::default(), Vec::new());
        let group = |value: &String| {
            let next = values.len() as u32;
            let group = if value.is_empty() { next } else { *known.entry(key(value)).or_insert(next) };
            values.extend((group == next).then(|| value.clone()));
            group
        };
        Self { column, group_of: cells.map(group).collect(), values: values.into() }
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
