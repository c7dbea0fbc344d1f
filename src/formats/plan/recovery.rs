//! Undoes what a spreadsheet did to one column of a plan, where that is certain.
//!
//! A label that is gone is restored if only one could have become it. A label such as `2.1`, which may also have been
//! `2.10`, is told by the order of the rows, since a plan is written in the order of its seats.

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::{Date, DateOrder, Labels, is_fragile, number};

/// A cell of the column.
pub struct Cell<'a> {
    pub row: usize,
    pub text: &'a str,
    /// Which labels it is one of: for a seat, its room's.
    pub group: usize,
    /// The label that it is as it stands.
    pub found: Option<usize>,
}

/// A row that could be any of several labels, or with none is a date that no label gives.
pub struct Uncertain {
    pub row: usize,
    pub group: usize,
    pub labels: Vec<usize>,
}

#[derive(Default)]
pub struct Recovered {
    /// Rows, each with its group and its true label.
    pub restored: Vec<(usize, usize, usize)>,
    /// A row that was left as it stands, with no sign either way.
    pub doubt: Option<Uncertain>,
}

/// How a column's labels follow each other within a group.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sequence {
    Rising,
    NeverFalling,
    Unordered,
}

pub fn recover(
    cells: &[Cell],
    sequence: Sequence,
    labels_of: impl Fn(usize) -> Labels,
) -> Result<Recovered, Uncertain> {
    let may_be_changed =
        |cell: &&Cell| cell.found.is_none() || (sequence != Sequence::Unordered && number(cell.text).is_some());
    let groups: FxHashSet<usize> = cells.iter().filter(may_be_changed).map(|cell| cell.group).collect();
    let labels: FxHashMap<usize, Labels> = groups.into_iter().map(|group| (group, labels_of(group))).collect();
    let unknown = || cells.iter().filter(|cell| cell.found.is_none());
    let dates: Vec<(&Cell, Date)> = unknown()
        .filter(|cell| labels[&cell.group].can_become_dates())
        .filter_map(|cell| Some((cell, Date::of(cell.text)?)))
        .collect();
    let mut recovered = Recovered { restored: restore_dates(&dates, &labels)?, doubt: None };
    for cell in unknown() {
        match labels[&cell.group].of_number(cell.text) {
            &[label] => recovered.restored.push((cell.row, cell.group, label)),
            // Where there is an order, it may yet tell.
            several @ [_, _, ..] if sequence == Sequence::Unordered => return Err(cell.uncertain(several.to_vec())),
            _ => {}
        }
    }
    let is_intact = cells.iter().any(|cell| cell.found.is_some() && is_fragile(cell.text));
    if sequence != Sequence::Unordered && !is_intact {
        tell_twins_apart(cells, sequence, &labels, &mut recovered)?;
    }
    Ok(recovered)
}

impl Cell<'_> {
    fn uncertain(&self, labels: Vec<usize>) -> Uncertain {
        Uncertain { row: self.row, group: self.group, labels }
    }
}

/// One computer read them all in one order, so the only order that gives a label for each is the true one.
fn restore_dates(
    dates: &[(&Cell, Date)],
    labels: &FxHashMap<usize, Labels>,
) -> Result<Vec<(usize, usize, usize)>, Uncertain> {
    let candidates = |&(cell, date): &(&Cell, Date), order| labels[&cell.group].of_date(date, order);
    let possible: Vec<DateOrder> = DateOrder::BOTH
        .into_iter()
        .filter(|&order| dates.iter().all(|date| !candidates(date, order).is_empty()))
        .collect();
    let mut restored = Vec::new();
    for date in dates {
        let orders = if possible.is_empty() { &DateOrder::BOTH[..] } else { &possible };
        let mut found: Vec<usize> = orders.iter().flat_map(|&order| candidates(date, order)).collect();
        found.sort_unstable();
        found.dedup();
        match found[..] {
            [label] => restored.push((date.0.row, date.0.group, label)),
            _ => return Err(date.0.uncertain(found)),
        }
    }
    Ok(restored)
}

/// Twins are labels that are the same number. No label in the column is one that a spreadsheet would have changed.
fn tell_twins_apart(
    cells: &[Cell],
    sequence: Sequence,
    labels: &FxHashMap<usize, Labels>,
    recovered: &mut Recovered,
) -> Result<(), Uncertain> {
    let restored: FxHashMap<usize, usize> = recovered.restored.iter().map(|&(row, _, label)| (row, label)).collect();
    let mut groups: FxHashMap<usize, Vec<(&Cell, Vec<usize>)>> = FxHashMap::default();
    for (cell, labels) in cells.iter().filter_map(|cell| Some((cell, labels.get(&cell.group)?))) {
        let choices = match labels.of_number(cell.text) {
            twins @ [_, _, ..] => twins.to_vec(),
            _ => Vec::from_iter(cell.found.or(restored.get(&cell.row).copied())),
        };
        groups.entry(cell.group).or_default().extend((!choices.is_empty()).then_some((cell, choices)));
    }
    let mut twins: Vec<(&Cell, &[usize], Option<usize>)> = Vec::new();
    for rows in groups.values() {
        let by_order = only_order(rows, sequence);
        twins.extend(
            rows.iter()
                .zip(by_order)
                .filter(|((_, choices), _)| choices.len() > 1)
                .map(|((cell, choices), label)| (*cell, &choices[..], label)),
        );
    }
    twins.sort_by_key(|(cell, ..)| cell.row);
    // A seat that stands twice, or a label that is gone, shows that the file has been through a spreadsheet.
    let mut seen = FxHashSet::default();
    let is_changed = !restored.is_empty()
        || twins.iter().any(|(cell, ..)| {
            cell.found.is_none() || (sequence == Sequence::Rising && !seen.insert((cell.group, cell.found)))
        });
    for (cell, choices, by_order) in twins {
        match by_order {
            Some(label) if is_changed && Some(label) == cell.found => {}
            Some(label) if is_changed => recovered.restored.push((cell.row, cell.group, label)),
            // It was either changed by a spreadsheet or moved by hand.
            Some(label) if Some(label) != cell.found => return Err(cell.uncertain(choices.to_vec())),
            None if is_changed => return Err(cell.uncertain(choices.to_vec())),
            Some(_) | None => drop(recovered.doubt.get_or_insert_with(|| cell.uncertain(choices.to_vec()))),
        }
    }
    Ok(())
}

/// For each row, its label if every way to put the rows in order gives it the same: if the least and the greatest do.
fn only_order(rows: &[(&Cell, Vec<usize>)], sequence: Sequence) -> Vec<Option<usize>> {
    let follows =
        |before: usize, after: usize| before < after || (before == after && sequence == Sequence::NeverFalling);
    let (mut least, mut greatest): (Vec<usize>, Vec<usize>) = Default::default();
    for ((_, forwards), (_, backwards)) in rows.iter().zip(rows.iter().rev()) {
        let next = forwards.iter().find(|&&label| least.last().is_none_or(|&before| follows(before, label)));
        let previous = backwards.iter().rfind(|&&label| greatest.last().is_none_or(|&after| follows(label, after)));
        let Some((&next, &previous)) = next.zip(previous) else { return vec![None; rows.len()] };
        least.push(next);
        greatest.push(previous);
    }
    least
        .into_iter()
        .zip(greatest.into_iter().rev())
        .map(|(least, greatest)| (least == greatest).then_some(least))
        .collect()
}
