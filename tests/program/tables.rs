//! Tables and buildings: an even fill, a mix, groups that share one, and pins to a table.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;

use crate::harness::Folder;

fn case(name: &str) -> Folder {
    Folder::like(&format!("tests/samples/rules/{name}"))
}

/// The ids at each table of one room.
pub fn tables(folder: &Folder, plan: &str) -> BTreeMap<String, Vec<String>> {
    let mut tables: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for row in folder.rows(plan) {
        tables.entry(row["seat"].rsplit_once('-').unwrap().0.to_owned()).or_default().push(row["id"].clone());
    }
    tables
}

fn sizes(folder: &Folder) -> Vec<usize> {
    let mut sizes: Vec<usize> = tables(folder, "plan.csv").values().map(Vec::len).collect();
    sizes.sort_unstable();
    sizes
}

#[test]
fn tables_are_few_and_even_unless_another_fill_is_set() {
    let folder = case("even-tables");
    assert_eq!(folder.planned()["aims"], json!(["The plan uses 3 tables, with 5 to 6 people at each."]));
    assert_eq!(sizes(&folder), [5, 6, 6]);
    for (fill, expected) in [("", vec![7, 7]), ("fill = \"near\"", vec![6, 8])] {
        let folder = Folder::empty().with_event(14, &["tables = { count = 4, seats = 8 }"], fill);
        folder.planned();
        assert_eq!(sizes(&folder), expected);
    }
}

#[test]
fn each_room_gets_its_share_of_each_value() {
    let folder = case("room-mix");
    assert_eq!(folder.planned()["uneven"], 0);
    let clubs: BTreeMap<_, _> =
        folder.rows("people.csv").iter().map(|row| (row["id"].clone(), row["Club"].clone())).collect();
    let mut counts = BTreeMap::new();
    for row in folder.rows("plan.csv") {
        *counts.entry((row["room"].clone(), &clubs[&row["id"]])).or_insert(0) += 1;
    }
    assert_eq!(counts.into_values().collect::<Vec<_>>(), [2; 12]);
}

#[test]
fn a_course_keeps_to_one_building_and_a_circle_to_one_table() {
    assert_eq!(case("buildings").planned()["building_splits"], 0);
    let folder = Folder::empty().with_event(24, &["tables = { count = 3, seats = 9 }"], "same_table = \"party\"");
    assert_eq!(folder.planned()["table_splits"], 0);
    let parties =
        |ids: &Vec<String>| ids.iter().map(|id| id[1..].parse::<usize>().unwrap() / 4).collect::<BTreeSet<_>>().len();
    assert_eq!(tables(&folder, "plan.csv").values().map(parties).collect::<Vec<_>>(), [2, 2, 2]);
}

#[test]
fn an_aim_that_is_not_met_names_its_column_and_its_people() {
    for (room, rules) in [
        ("tables = { count = 2, seats = 6 }", "same_table = \"party\""),
        ("tables = { count = 3, seats = 4 }", "together = \"party\"\nmix = { party = \"table\" }"),
        ("size = [3, 4]", "together = \"party\"\nprefer_apart = { party = \"cross\" }"),
    ] {
        for (print, is_named) in [("", true), ("hide = [\"party\"]", false)] {
            let folder = Folder::empty().with_event(12, &[room], &format!("{rules}\n[print]\n{print}"));
            let aims = folder.planned()["aims"].to_string();
            assert!(
                aims.contains("party") && (0..12).any(|person| aims.contains(&format!("P{person}"))) == is_named,
                "{aims}"
            );
        }
    }
}

#[test]
fn a_seat_column_may_name_a_table() {
    let folder = Folder::empty().with_event(0, &["tables = { count = 3, seats = 2 }"], "");
    folder.add_to("[roster]", "seat = \"at\"").write("people.csv", "name,at\nAda,\nBo,T3\nCy,t3\nDi,\n").planned();
    assert_eq!(
        tables(&folder, "plan.csv")["T3"].iter().map(String::as_str).collect::<BTreeSet<_>>(),
        ["Bo", "Cy"].into()
    );
    folder.write("people.csv", "name,at\nAda,T3\nBo,T3\nCy,T3\n").run("plan").exits(3).says(&["T3"]);
}

#[test]
fn an_aim_about_tables_refuses_a_room_that_is_not_drawn() {
    for rules in ["same_table = \"party\"", "mix = { party = \"table\" }", "fill = \"even\"", "rounds = 2"] {
        Folder::empty().with_event(8, &["seats = 9"], rules).run("plan").refuses(&["must know who sits with whom"]);
    }
}

#[test]
fn the_pack_lists_tables_and_teams_only_where_there_are_any() {
    let folder = Folder::empty().with_event(8, &["tables = { count = 2, seats = 4 }"], "together = \"party\"");
    folder.planned();
    folder.run("print").ok();
    let (by_table, by_team) = (folder.read("print/tables.html"), folder.read("print/teams.html"));
    assert!(by_table.contains("T2") && by_table.contains("G1: 4") && by_team.contains("G1"));
    let folder = folder.with_event(8, &["size = [2, 4]"], "");
    folder.run("plan --fresh").ok();
    folder.run("print").ok();
    assert!(["tables", "teams", "ranges"].iter().all(|page| !folder.path(&format!("print/{page}.html")).exists()));
}

#[test]
fn teams_are_not_listed_in_public_beside_ids_unless_they_are_to_be_shown() {
    for (print, is_listed) in [("public = \"id\"", false), ("public = \"id\"\nshow = [\"party\"]", true)] {
        let folder =
            Folder::empty().with_event(0, &["size = [2, 4]"], &format!("together = \"party\"\n[print]\n{print}"));
        folder
            .add_to("[roster]", "id = \"id\"")
            .write("people.csv", "id,name,party\n1,Ada,Byron\n2,Bo,Byron\n")
            .planned();
        folder.run("print").ok();
        assert_eq!(folder.path("print/teams.html").exists(), is_listed);
    }
}

#[test]
fn a_number_is_a_seat_or_a_table_as_its_column_is_headed() {
    for (column, room) in [("Seat", "Room 1"), ("Table", "Room 2")] {
        let folder = Folder::empty().with_event(0, &["seats = 10", "tables = { count = 3, seats = 2 }"], "");
        folder
            .add_to("[roster]", &format!("seat = \"{column}\""))
            .write("people.csv", format!("name,{column}\nAda,3\n"))
            .planned();
        assert_eq!(folder.rows("plan.csv")[0]["room"], room);
    }
}

#[test]
fn a_wedding_goes_from_its_lists_to_a_map_on_one_sheet() {
    let folder = case("wedding");
    folder.run("init guests.csv floor.csv").ok();
    assert_eq!(folder.planned()["seated"], 140);
    assert!(tables(&folder, "plan.csv")["Head"].contains(&"Oliver Griffiths".to_owned()));
    folder.run("print").ok();
    assert!(folder.read("print/tables.html").contains("Nut allergy"));
    let map = folder.read("print/rooms.html");
    assert!(map.matches("<section").count() == 1 && map.contains(">Head<"));
}
