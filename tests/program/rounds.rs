//! New company each time: rounds, and the next plan of an event that recurs.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::harness::Folder;
use crate::tables::tables;

fn event(tables: usize, chairs: usize, rules: &str) -> Folder {
    Folder::empty().with_event(tables * chairs, &[&format!("tables = {{ count = {tables}, seats = {chairs} }}")], rules)
}

fn plans(rounds: usize) -> Vec<String> {
    (1..=rounds).map(|round| format!("sittings/round-{round}/plan.csv")).collect()
}

/// Counted from the files alone.
fn repeats(folder: &Folder, plans: &[String]) -> usize {
    let mut meetings = BTreeMap::new();
    for ids in plans.iter().flat_map(|plan| tables(folder, plan).into_values()) {
        for (a, b) in ids.iter().flat_map(|a| ids.iter().map(move |b| (a, b))).filter(|(a, b)| a < b) {
            *meetings.entry((a.clone(), b.clone())).or_insert(0) += 1;
        }
    }
    meetings.values().map(|times| times - 1).sum()
}

#[test]
fn nobody_meets_twice_where_a_design_is_known() {
    let searched = [(5, 3, 7), (6, 4, 6), (7, 4, 7), (8, 4, 7), (10, 4, 9), (10, 6, 5), (12, 8, 4), (14, 10, 3)];
    for (tables, chairs, rounds) in searched.into_iter().chain([2, 3, 4, 5, 8, 9].map(|q| (q, q, q + 1))) {
        let folder = event(tables, chairs, &format!("rounds = {rounds}"));
        let summary = folder.planned();
        assert_eq!((repeats(&folder, &plans(rounds)), &summary["repeats"]), (0, &Value::from(0)), "{tables} {chairs}");
    }
}

#[test]
fn repeats_that_must_be_are_counted_and_named() {
    let folder = event(3, 3, "rounds = 5");
    assert_eq!(folder.planned()["repeats"], 9);
    assert_eq!(repeats(&folder, &plans(5)), 9);
    folder.run("check").exits(0).says(&["People who share a table again: 9 pairs (P"]);
}

#[test]
fn hosts_stay_put_every_table_is_mixed_and_each_guest_has_one_card() {
    let folder = Folder::like("examples/networking");
    let summary = folder.planned();
    assert_eq!(repeats(&folder, &plans(4)), 0);
    assert!(summary["sittings"].as_array().unwrap().iter().all(|round| round["uneven"] == 0));
    folder.run("print").ok();
    let cards = folder.read("print/cards.html");
    for guest in folder.rows("guests.csv") {
        let (name, own) = (&guest["Guest"], &guest["Hosts"]);
        assert!(own.is_empty() || plans(4).iter().all(|plan| tables(&folder, plan)[own].contains(name)), "{name}");
        assert_eq!(cards.matches(name).count(), 1, "{name}");
    }
    folder.write("event.toml", folder.read("event.toml").replace("rounds = 4", "rounds = 2"));
    folder.run("check").says(&["out of date"]);
}

#[test]
fn a_repair_keeps_the_rounds_and_gives_a_newcomer_new_company() {
    let folder = Folder::empty().with_event(24, &["tables = { count = 7, seats = 4 }"], "rounds = 3");
    folder.planned();
    let before: Vec<_> = plans(3).iter().map(|plan| folder.rows(plan)).collect();
    folder.write("people.csv", folder.read("people.csv").replace("P5,G1", "New,G9\nNewer,G9"));
    assert_eq!(folder.planned()["repeats"], 0);
    for (plan, before) in plans(3).iter().zip(before) {
        let after = folder.rows(plan);
        assert!(after.len() == 25 && before.iter().all(|row| row["id"] == "P5" || after.contains(row)), "{plan}");
    }
}

#[test]
fn rounds_past_the_limits_or_with_sittings_are_refused() {
    event(2, 2, "rounds = 101").run("plan").refuses(&["100"]);
    event(1300, 4, "rounds = 2").run("plan").refuses(&["5,000 people"]);
    event(2, 2, "rounds = 2").add_to("[roster]", "sitting = \"party\"").run("plan").refuses(&["`rounds`", "`sitting`"]);
}

#[test]
fn the_next_plan_files_the_last_and_is_unlike_all_before_it() {
    let folder = event(7, 3, "");
    folder.run("plan").ok();
    let first = folder.read("plan.csv");
    for _ in 0..2 {
        folder.run("plan --next").exits(0).says(&["history"]);
    }
    assert_eq!(folder.read("history/001/plan.csv"), first);
    assert_eq!(repeats(&folder, &["history/001/plan.csv", "history/002/plan.csv", "plan.csv"].map(str::to_owned)), 0);
    let last = folder.read("plan.csv");
    assert_eq!((&folder.planned()["same_seats"], folder.read("plan.csv")), (&Value::from(0), last));
}

#[test]
fn a_next_plan_that_fails_files_nothing() {
    let folder = event(2, 2, "");
    folder.run("plan").ok();
    let first = folder.read("plan.csv");
    folder.write("people.csv", folder.read("people.csv") + "Extra,G9\n").run("plan --next").exits(3);
    assert!(folder.read("plan.csv") == first && !folder.path("history/001/plan.csv").exists());
}

#[test]
fn the_next_rounds_are_unlike_the_last_ones() {
    let folder = event(9, 3, "rounds = 2");
    folder.run("plan").ok();
    folder.run("plan --next").ok();
    let filed = ["history/001/round-1/plan.csv", "history/001/round-2/plan.csv"].map(str::to_owned);
    assert_eq!(repeats(&folder, &[plans(2), filed.into()].concat()), 0);
}

#[test]
fn new_company_within_the_rounds_counts_for_more_than_earlier_plans() {
    for (folder, rounds) in
        [(Folder::like("examples/networking"), 4), (Folder::like("tests/samples/rules/rotation"), 4)]
    {
        folder.run("plan").ok();
        folder.run("plan --next").ok();
        assert_eq!(repeats(&folder, &plans(rounds)), 0);
    }
}

#[test]
fn a_group_that_needs_several_tables_changes_company_among_them() {
    let folder = event(8, 4, "rounds = 3\nsame_table = \"side\"");
    let people: Vec<String> = (0..32).map(|person| format!("P{person},{}\n", person % 2)).collect();
    assert_eq!(folder.write("people.csv", format!("name,side\n{}", people.concat())).planned()["repeats"], 0);
}

#[test]
fn a_mix_holds_however_many_plans_went_before() {
    let folder = Folder::like("examples/classroom");
    folder.run("plan").ok();
    for _ in 0..4 {
        assert_eq!(folder.run("plan --next --json").exits(0).json()["uneven"], 0);
    }
}

#[test]
fn no_sitting_is_filed_unless_all_have_a_next_plan() {
    let folder = Folder::empty().with_event(7, &["size = [1, 4]"], "");
    folder.add_to("[roster]", "sitting = \"party\"").run("plan").ok();
    let first = folder.read("sittings/g1/plan.csv");
    folder
        .write("people.csv", folder.read("people.csv") + "Extra,G0\n")
        .run("plan --next")
        .exits(3)
        .says(&["nothing was put away"]);
    assert!(folder.read("sittings/g1/plan.csv") == first && !folder.path("history").exists());
}

#[test]
fn a_history_folder_of_the_users_own_is_left_alone() {
    let folder = event(3, 3, "");
    folder.write("history/2025/plan.csv", "id,room,seat\nNobody,Gym,A1\n").run("plan").ok();
    folder.run("plan --next").exits(0).says(&["001"]);
}

#[test]
fn a_room_that_many_earlier_plans_name_is_asked_about_once() {
    let folder = event(5, 2, "");
    for command in ["plan", "plan --next", "plan --next"] {
        folder.run(command).ok();
    }
    let asked = folder.add_to("[[rooms]]", "name = \"Gym\"").run("plan --next").exits(2).err;
    assert_eq!(asked.matches("which room is").count(), 1, "{asked}");
}
