//! A `plan.csv` that has been through a spreadsheet.

use crate::harness::{Folder, Run};
use crate::planning::event;

/// Checks a plan that puts people 1, 2 and so on in these seats, each of whom is pinned to their true one.
fn checked(room: &str, truth: &[&str], saved: &[&str]) -> Run {
    let rows = |seats: &[&str], room: &str| {
        seats.iter().zip(1..).map(|(seat, id)| format!("{id},{room}{seat}")).collect::<Vec<_>>().join("\r\n")
    };
    let folder: Folder = event(&format!("id,seat\n{}", rows(truth, "")), &room.replace(' ', "\t"), "");
    folder.write("plan.csv", format!("id,room,seat\r\n{}", rows(saved, "a,"))).run("check")
}

#[test]
fn seats_that_became_dates_are_restored_where_only_one_reading_fits() {
    let room = "1-1 1-2 1-3 1-4\n2-1 2-2 2-3 2-4";
    for saved in [["01-Feb", "02-Apr"], ["2-Jan", "4-Feb"], ["01. Feb", "02. Apr"], ["2026-02-01", "2026-04-02"]] {
        checked(room, &["1-2", "2-4"], &saved).exits(0).says(&["a spreadsheet has changed 2 seats"]);
    }
    checked(room, &["1-2"], &["01-Feb"]).refuses(&["line 2", "\"01-Feb\"", "\"1-2\" or \"2-1\"", "as text"]);
}

#[test]
fn seats_that_lost_a_zero_are_restored_or_refused() {
    checked("2.09 2.10 2.11", &["2.10"], &["2.1"]).exits(0).says(&["\"2.1\" as \"2.10\""]);
    let room = "2.1 2.2 2.9 2.10 2.11";
    checked(room, &["2.1", "2.9", "2.10"], &["2.1", "2.9", "2.1"]).exits(0).says(&["changed 1 seat"]);
    checked(room, &["2.9", "2.10"], &["2.9", "2.1"]).refuses(&["\"2.1\" or \"2.10\""]);
    checked(room, &["2.1"], &["2.1"]).refuses(&["is the seat \"2.1\" right?"]);
    assert_eq!(checked(room, &["2.10", "2.1"], &["2.10", "2.1"]).exits(0).err, "");
}

#[test]
fn seats_that_became_times_are_restored() {
    for saved in [["1:00 AM", "1B", "2:00 PM"], ["01:00:00", "1B", "14:00:00"]] {
        checked("1A 1B 1P\n2A 2B 2P", &["1A", "1B", "2P"], &saved).exits(0).says(&["changed 2 seats"]);
    }
}
