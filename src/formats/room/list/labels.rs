//! The labels of a seat list, from its rows, tables and seats.

use crate::formats::room::naming::first_repeat;
use crate::room::{Chair, joined};

/// Joins each seat to its row or table, unless it says that already. `are_labels` if the column is so headed.
pub(super) fn join_to_rows(chairs: &mut [Chair], are_labels: bool) {
    let is_digit = |mark: char| mark.is_ascii_digit();
    let rest = |chair: &'_ Chair| {
        let (row, label) = (&chair.row.as_ref()?.name, &chair.label);
        let (head, rest) = label.split_at_checked(row.len())?;
        (head.eq_ignore_ascii_case(row) && !rest.is_empty())
            .then(|| row.ends_with(is_digit) && rest.starts_with(is_digit))
    };
    // Seat 12 of row 1 only seems to start with its row, unless all seats do, as 101 and 201.
    let all_start_so =
        chairs.iter().all(|chair| chair.label.is_empty() || chair.row.is_none() || rest(chair).is_some());
    let are_distinct = first_repeat(chairs.iter().map(|chair| chair.label.as_str())).is_none();
    for chair in chairs.iter_mut().filter(|chair| !chair.label.is_empty()) {
        let Some(row) = &chair.row else { continue };
        let starts_with_row = rest(chair).is_some_and(|runs_together| all_start_so || !runs_together);
        let is_whole = are_distinct && (are_labels || row.is_table) && !chair.label.chars().all(is_digit);
        if !starts_with_row && !is_whole {
            chair.label =
                if row.is_table { format!("{}-{}", row.name, chair.label) } else { joined(&row.name, &chair.label) };
        }
    }
}
