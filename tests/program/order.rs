//! Seating in number order, and the door notice of ranges.

use serde_json::json;

use crate::harness::Folder;
use crate::serving::Server;

/// The ids of each room, row by row. A dot is an empty seat.
fn seats(folder: &Folder, room: &str, rows: &str, across: usize) -> Vec<String> {
    let plan = folder.rows("plan.csv");
    let id =
        |seat: String| plan.iter().find(|row| row["room"] == room && row["seat"] == seat).map_or(".", |row| &row["id"]);
    rows.chars().map(|row| (1..=across).map(|seat| id(format!("{row}{seat}"))).collect::<Vec<_>>().join(" ")).collect()
}

fn notice(folder: &Folder) -> String {
    folder.run("print").ok();
    let page = folder.read("print/ranges.html");
    let texts = page.split("<bdi>").skip(1).map(|rest| rest.split('<').next().unwrap().replace('\u{200e}', ""));
    texts.collect::<Vec<_>>().join("|")
}

#[test]
fn groups_that_are_kept_apart_take_columns_in_turn() {
    let folder = Folder::like("tests/samples/rules/roll-order");
    assert_eq!(folder.planned()["out_of_order"], 0);
    assert_eq!(seats(&folder, "N1", "ABC", 4), ["CE01 ME01 CE04 ME04", "CE02 ME02 CE05 ME05", "CE03 ME03 CE06 ME06"]);
    assert!(notice(&folder).contains("CE|CE01 – CE06|N1|CE07 – CE12|N2|ME|ME01 – ME06|N1"), "{}", notice(&folder));
}

#[test]
fn each_path_goes_its_own_way_and_digits_are_numbers() {
    for (keys, expected) in [
        ("", ["P0 P3 P6 P9", "P1 P4 P7 P10", "P2 P5 P8 ."]),
        (", path = \"rows\"", ["P0 P1 P2 P3", "P4 P5 P6 P7", "P8 P9 P10 ."]),
        (", path = \"snake-columns\"", ["P0 P5 P6 .", "P1 P4 P7 P10", "P2 P3 P8 P9"]),
        (", path = \"snake-rows\", start = \"right\"", ["P3 P2 P1 P0", "P4 P5 P6 P7", ". P10 P9 P8"]),
    ] {
        let folder = Folder::empty().with_event(11, &["size = [3, 4]"], &format!("order = {{ by = \"name\"{keys} }}"));
        folder.planned();
        assert_eq!(seats(&folder, "Room 1", "ABC", 4), expected);
    }
}

#[test]
fn a_repair_moves_nobody_for_the_order_and_says_who_is_out_of_it() {
    let folder = Folder::empty().with_event(0, &["size = [1, 5]"], "order = \"name\"");
    folder.write("people.csv", "name\nN1\nN2\nN4\nN6\n").planned();
    folder.write("people.csv", "name\nN1\nN3\nN4\nN6\n").planned();
    let summary = folder.write("people.csv", "name\nN0\nN1\nN3\nN4\nN6\n").planned();
    assert_eq!(seats(&folder, "Room 1", "A", 5), ["N1 N3 N4 N6 N0"]);
    assert_eq!(summary["aims"], json!(["People sit in order of name, but for 1 person. Out of order: N0."]));
}

#[test]
fn a_range_has_no_gap_for_a_private_room_and_is_true_of_everyone_else() {
    let rooms = [
        "name = \"A\"\nsize = [1, 3]",
        "name = \"B\"\nsize = [1, 4]",
        "name = \"Quiet\"\nsize = [1, 2]\nprivate = true",
    ];
    let folder = Folder::empty().with_event(0, &rooms, "order = \"name\"");
    folder.add_to("[roster]", "room = \"in\"");
    folder.write("people.csv", "name,in\nN1,\nN2,Quiet\nN3,\nN4,B\nN5,\nN6,\nN7,\n").planned();
    assert!(notice(&folder).ends_with("N1 – N3|A|N4|B|N5|A|N6 – N7|B"), "{}", notice(&folder));
}

#[test]
fn what_would_upset_an_order_is_refused() {
    for rules in ["rounds = 2", "far = \"party\"", "mix = { party = \"room\" }"] {
        let folder = Folder::empty().with_event(8, &["size = [3, 3]"], &format!("order = \"name\"\n{rules}"));
        folder.run("plan").refuses(&["`order` seats people by name", "remove one"]);
    }
    let folder = Folder::empty().with_event(8, &["size = [3, 3]"], "order = { by = \"name\", path = \"spiral\" }");
    folder.run("plan").refuses(&["spiral", "snake-rows"]);
}

#[test]
fn a_notice_puts_no_name_beside_a_value_unless_the_column_is_to_be_shown() {
    for (print, has_marks) in [("", false), ("show = [\"mark\"]", true)] {
        let folder =
            Folder::empty().with_event(0, &["size = [1, 2]"; 2], &format!("order = \"mark\"\n[print]\n{print}"));
        folder.write("people.csv", "name,mark\nAda,58\nBo,72\nCy,72\nDi,95\n").planned();
        assert_eq!(notice(&folder).contains("72"), has_marks, "{}", notice(&folder));
    }
}

#[test]
fn the_door_desk_asks_a_latecomer_for_their_number() {
    let folder = Folder::empty().with_event(4, &["size = [2, 3]"], "order = \"party\"");
    folder.planned();
    let questions = Server::start(&folder, "").json("desk")["event"]["questions"].clone();
    assert_eq!(questions, json!([{ "column": "party", "kind": "group", "values": [] }]));
}
