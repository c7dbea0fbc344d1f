//! Positions for a list that gives none.

use rustc_hash::FxHashMap;

use crate::room::{Chair, Chart, Point, RowName, counting_order, row_and_number};

/// Places the chairs by their rows or tables. Returns what had to be taken on trust.
pub(super) fn set_out(chart: &mut Chart) -> Option<String> {
    /// Between two sections, in seats: too far for any pattern.
    const AISLE: usize = 3;
    let mut rows = rows(&chart.chairs);
    if rows.iter().all(|(row, _)| row.is_table) {
        let chairs = |chairs: Vec<usize>| chairs.into_iter().map(|chair| chart.chairs[chair].clone()).collect();
        let tables = rows.into_iter().map(|(table, at_it)| (table, chairs(at_it))).collect();
        *chart = Chart::of_tables(tables);
        return None;
    }
    rows.sort_by_key(|(row, _)| row.section);
    let mut left = 0;
    for section in rows.chunk_by_mut(|(a, _), (b, _)| a.section == b.section) {
        // A spreadsheet that sorts them as text puts row 10 before row 2.
        if section.is_sorted_by_key(|(row, _)| &row.name) {
            section.sort_by(|(a, _), (b, _)| counting_order(&a.name).cmp(&counting_order(&b.name)));
        }
        for (line, (_, chairs)) in section.iter().enumerate() {
            for (place, &chair) in chairs.iter().enumerate() {
                chart.chairs[chair].at = Point::of_cell(line, left + place);
            }
        }
        left += section.iter().map(|(_, chairs)| chairs.len()).max().unwrap_or(0) + AISLE;
    }
    (rows[0].0.section != rows[rows.len() - 1].0.section).then(|| {
        "the list does not say where its sections lie, so no seat has a neighbour in another one: \
         if they touch, give the seats an x and a y"
            .to_owned()
    })
}

/// Each row as it is first named, with its chairs in the order in which they stand.
fn rows(chairs: &[Chair]) -> Vec<(RowName, Vec<usize>)> {
    let (mut rows, mut known) = (Vec::new(), FxHashMap::default());
    for (index, chair) in chairs.iter().enumerate() {
        let row = *known.entry(&chair.row).or_insert_with(|| {
            rows.push((chair.row.clone().unwrap_or_default(), Vec::new()));
            rows.len() - 1
        });
        rows[row].1.push(index);
    }
    let number = |&chair: &usize| row_and_number(&chairs[chair].label).map(|(_, number)| number);
    for (_, row) in &mut rows {
        if row.iter().map(number).collect::<Option<Vec<u32>>>().is_some_and(|numbers| !could_stand_so(&numbers)) {
            row.sort_by_key(number);
        }
    }
    rows
}

/// Whether the numbers run one way, or are odd on one side and even on the other, as in many theatres.
fn could_stand_so(numbers: &[u32]) -> bool {
    let runs_one_way = |numbers: &[u32]| numbers.is_sorted() || numbers.iter().rev().is_sorted();
    let sides: Vec<&[u32]> = numbers.chunk_by(|a, b| a % 2 == b % 2).collect();
    runs_one_way(numbers) || (sides.len() == 2 && sides.into_iter().all(runs_one_way))
}
