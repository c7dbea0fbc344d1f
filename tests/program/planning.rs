//! `plan` and `check`.

use std::collections::BTreeMap;

use serde_json::json;

use crate::harness::Folder;

/// An event with the roster `people.csv`, the room `a.txt`, and more settings after that room's file.
pub fn event(roster: &str, room: &str, more: &str) -> Folder {
    let header = roster.lines().next().unwrap();
    let known = ["id", "name", "needs", "room", "seat"]
        .into_iter()
        .filter(|key| header.split(',').any(|column| column == *key));
    let keys: Vec<String> = known.map(|key| format!("{key} = \"{key}\"")).collect();
    let settings =
        format!("[roster]\nfile = \"people.csv\"\n{}\n[[rooms]]\nfile = \"a.txt\"\n{more}\n", keys.join("\n"));
    let folder = Folder::empty();
    folder.write("event.toml", settings).write("people.csv", roster).write("a.txt", room);
    folder
}

/// A roster with ids from 001, and a column `group` that takes the values in turn.
pub fn roster(people: usize, groups: &[&str]) -> String {
    let rows = (1..=people).zip(groups.iter().cycle()).map(|(id, group)| format!("{id:03},Person {id},{group}"));
    ["id,name,group".to_owned()].into_iter().chain(rows).collect::<Vec<_>>().join("\n") + "\n"
}

pub fn hall(rows: usize, row: &str) -> String {
    format!("@\n{}", format!(".{row}\n").repeat(rows))
}

/// Each id's room and seat.
pub fn seats(folder: &Folder) -> BTreeMap<String, String> {
    let entry = |row: &str| {
        let cells: Vec<&str> = row.split(',').collect();
        (cells[2].to_owned(), format!("{} {}", cells[0], cells[1]))
    };
    folder.read("plan.csv").lines().skip(1).map(entry).collect()
}

#[test]
fn the_sample_events_reach_the_best_walk_with_the_same_bytes_on_any_threads() {
    for (name, best) in [("exam", 23_991), ("olympiad", 19_137), ("hackathon", 11_808)] {
        let folder = Folder::like(&format!("tests/samples/events/{name}"));
        let summary = folder.run("plan --json --threads 1").exits(0).json();
        assert_eq!((&summary["walk"], &summary["lower_bound"]), (&json!(best), &json!(best)));
        folder.run("plan -o again.csv --threads 5").ok();
        assert_eq!(folder.read("plan.csv"), folder.read("again.csv"));
        assert!(folder.read("plan.csv").starts_with("\u{feff}room,seat,id,name\n"));
        assert_eq!(folder.run("check --json").exits(0).json()["walk"], best);
    }
}

#[test]
fn tight_events_are_solved() {
    let parties: Vec<String> = (0..60).flat_map(|party| vec![party.to_string(); 1 + party % 8]).collect();
    let parties: Vec<&str> = parties.iter().map(String::as_str).collect();
    let cases = [
        (roster(247, &["A", "B"]), hall(12, "#########.#####.#######"), "apart = { group = \"cross\" }"),
        (
            roster(144, &["A", "B", "C", "D", "E"]),
            hall(12, &format!("{}\n", "#.".repeat(12))),
            "apart = { group = \"around\" }",
        ),
        (roster(35, &[""]), hall(13, "##########.########"), "spacing = \"wide\""),
        (roster(parties.len(), &parties), hall(13, "#########.#####.#######"), "together = \"group\""),
    ];
    for (people, room, rule) in cases {
        event(&people, &room, &format!("[rules]\n{rule}")).run("plan").exits(0).says(&["every rule holds"]);
    }
}

#[test]
fn somebody_registers_after_printing_and_nobody_else_moves() {
    let folder = event(
        &roster(30, &["x", "y", "z"]),
        &hall(8, "#########"),
        "[rules]\nspacing = \"beside\"\napart = { group = \"cross\" }",
    );
    folder.run("plan").ok();
    let mut before = seats(&folder);
    folder
        .write("people.csv", roster(31, &["x", "y", "z"]).replace("002,Person 2,y\n", ""))
        .write("late.csv", "id,name,Group\nL1,Late,x\n001,Person 1,\n");
    folder.run("plan").exits(0).says(&[
        "Joined (2)",
        "Person 31 (031): a ",
        "Left (1)",
        "Person 2 (002)",
        "Nobody else moved",
    ]);
    before.remove("002");
    assert!(before.iter().all(|(id, seat)| seats(&folder)[id] == *seat));
}

#[test]
fn rooms_fill_in_the_order_listed() {
    let rooms = "[[rooms]]\nfile = \"big.txt\"\nname = \"1 big\"\nmax = 5\n[[rooms]]\nfile = \"big.txt\"\n[[rooms]]\nfile = \"big.txt\"\nname = \"0\"";
    let folder = event(&roster(12, &[""]), "@.........####", &format!("{rooms}\n[rules]\nfill = \"in-order\""));
    let summary = folder.write("big.txt", hall(5, "#####")).run("plan --json").json();
    assert!(summary["rooms"].as_array().unwrap().iter().map(|room| &room["people"]).eq(&[4, 5, 3, 0]));
}

#[test]
fn spread_leaves_the_widest_spacing_that_fits() {
    let folder = event(&roster(16, &[""]), &hall(7, "#######"), "[rules]\nfill = \"spread\"");
    folder.run("plan").ok();
    folder.write("event.toml", folder.read("event.toml") + "spacing = \"around\"").run("check").ok();
}

#[test]
fn a_hand_swap_that_breaks_a_rule_is_named_and_mended() {
    let folder = event(&roster(4, &["x", "y"]), "@####", "[rules]\napart = { group = \"beside\" }");
    folder.write("plan.csv", "room,seat,id\na,A1,001\na,A2,003\na,A3,002\na,A4,004\n");
    folder.run("check").exits(1).says(&["Person 1 (001) at a A1 and Person 3 (003) at a A2", "same group"]);
    assert_eq!(folder.run("plan --json").json()["moved"].as_array().unwrap().len(), 2);
    folder.run("check").ok();
}

#[test]
fn a_broken_seat_or_a_withdrawn_room_moves_only_its_people() {
    let folder = event(&roster(7, &[""]), &hall(3, "####"), "[[rooms]]\nfile = \"b.txt\"");
    folder.write("b.txt", "@#").run("plan").ok();
    let at = |seat: &str| seats(&folder).into_iter().find(|(_, had)| had == seat).unwrap().0;
    let (first, second) = (at("a A1"), at("b A1"));
    folder.write("event.toml", folder.read("event.toml").replace("[[rooms]]\nfile = \"b.txt\"", "block = [\"A1\"]"));
    let summary = folder.run("plan --json").json();
    let moved: BTreeMap<_, _> = summary["moved"]
        .as_array()
        .unwrap()
        .iter()
        .map(|change| (change["id"].as_str().unwrap(), &change["from"]))
        .collect();
    assert_eq!(
        moved,
        [(&*first, &json!({"room": "a", "seat": "A1"})), (&*second, &json!({"room": "b", "seat": "A1"}))].into()
    );
}

#[test]
fn a_left_handed_seat_goes_to_whoever_needs_it() {
    let folder = event("id,needs\n1,\n2,\n", "@L##", "");
    folder.run("plan").ok();
    folder.write("people.csv", "id,needs\n1,\n2,\n3,Left\n").run("plan").exits(0).says(&["Moved (1)"]);
    assert_eq!(seats(&folder)["3"], "a A1");
    folder.write("people.csv", "id,needs\n1,\n2,\n4,\n3,left\n").run("plan --fresh --partial").exits(3);
    assert_eq!(seats(&folder)["3"], "a A1");
    folder.run("check").exits(1).says(&["has no seat"]);
}

#[test]
fn a_plan_that_has_been_through_excel_is_left_alone() {
    let folder = event("id,name\n007,=Bond\n-8,Eight\n", "00\t01\n", "");
    folder.run("plan").ok();
    assert!(folder.read("plan.csv").contains(",'=Bond\n") && folder.read("plan.csv").contains(",'-8,"));
    let saved = folder
        .read("plan.csv")
        .replace("007", "7")
        .replace(",0", ",")
        .replace(',', ";")
        .replace('\n', "\r\n")
        .replace("id", " ID");
    folder.write("plan.csv", &saved).run("plan").exits(0).says(&["Nothing to repair"]);
    assert_eq!(folder.read("plan.csv"), saved);
}

#[test]
fn the_checker_names_each_kind_of_breach() {
    let people = "id,needs,room,seat,g,t\n1,left,,,x,p\n2,,a,A5,x,q\n3,,,,,p\n4,,,,,\n";
    let cases = [
        ("", "a,A1,1\na,A5,2\na,A3,3", "missing"),
        ("", "a,A1,1\na,A5,2\na,A3,3\n,,4", "unseated"),
        ("", "a,A1,1\na,A5,2\na,A3,3\na,A4,4\na,A2,9", "stranger"),
        ("", "a,A1,1\na,A5,2\na,A3,3\na,A4,4\na,A2,4", "twice"),
        ("", "a,A1,1\na,A5,2\na,A3,3\nb,A4,4", "seat"),
        ("", "a,A1,1\na,A5,2\na,A3,3\na,A7,4", "seat"),
        ("", "a,A1,1\na,A5,2\na,A3,3\na,A3,4", "shared"),
        ("", "a,A2,1\na,A5,2\na,A3,3\na,A4,4", "needs"),
        ("", "a,A1,1\na,A2,2\na,A3,3\na,A4,4", "pin"),
        ("max = 3", "a,A1,1\na,A5,2\na,A3,3\na,A4,4", "max"),
        ("spacing = \"beside\"", "a,A1,1\na,A5,2\na,A3,3\na,A6,4", "spacing"),
        ("[rules]\nreserve = [\"left\"]", "a,A1,1\na,A5,2\na,A3,3\na,A6,4", "reserve"),
        ("[rules]\napart = { g = \"beside\" }", "a,A6,1\na,A5,2\na,A3,3\na,A4,4", "apart"),
        ("[rules]\nrivals = { t = \"beside\" }", "a,A1,1\na,A5,2\na,A2,3\na,A4,4", "rivals"),
        ("[rules]\ntogether = \"t\"", "a,A1,1\na,A5,2\na,A3,3\na,A2,4", "together"),
    ];
    for (settings, plan, rule) in cases {
        let folder = event(people, "@L####LB", settings);
        let found = folder
            .write("other.csv", format!("room,seat,id\n{plan}"))
            .run("check --plan other.csv --json")
            .exits(1)
            .json();
        assert!(
            found["broken"].as_array().unwrap().iter().map(|breach| &breach["rule"]).eq(&[rule]),
            "{rule}: {found}"
        );
    }
}

#[test]
fn impossible_events_are_proved_in_numbers_and_leave_the_plan() {
    let cases = [
        (
            roster(9, &[""]),
            "[rules]\nspacing = \"around\"",
            "9 people, but at most 4 fit on the 16 seats at spacing `around`: add room for at least 5 more",
        ),
        (
            roster(7, &["S1"]),
            "[rules]\napart = { group = \"around\" }",
            "S1 (group) has 7 people, but at most 4 seats can keep to apart group `around`: add room for at least 3 more",
        ),
        (roster(3, &[""]), "max = 2", "Raise `max` to 3 for a."),
        (
            roster(5, &["T"]),
            "spacing = \"beside\"\n[rules]\ntogether = \"group\"",
            "T (group) has 5 people, but the largest block of suitable seats that touch holds 4",
        ),
        (
            "id,needs\n1,left\n2,left\n3,left\n4,left\n5,left\n6,\n".to_owned(),
            "",
            "5 people need `left`, but at most 4 fit",
        ),
        ("id,needs\n1,power\n".to_owned(), "", "`power`"),
        (
            "id,seat\n1,A1\n2,A2\n".to_owned(),
            "spacing = \"beside\"",
            "pinned to a A1 and a A2, which breaks spacing `beside`",
        ),
        ("id,seat\n1,A1\n".to_owned(), "block = [\"A1\"]", "broken, blocked or out of reach"),
    ];
    for (people, settings, reason) in cases {
        let folder = event(&people, &hall(4, "L###"), settings);
        let run = folder.write("plan.csv", "room,seat,id\n").run("plan --json").exits(3).says(&[reason]);
        assert_eq!((&run.json()["status"], &*folder.read("plan.csv")), (&json!("impossible"), "room,seat,id\n"));
    }
}

#[test]
fn without_a_proof_it_says_who_is_left_over_and_why() {
    let folder = event(&roster(98, &["a", "b"]), &hall(10, "##########"), "[rules]\nrivals = { group = \"cross\" }");
    folder.run("plan").exits(4).says(&["has no seat", "ruled out by rivals group `cross`", "--partial"]);
    assert!(!folder.path("plan.csv").exists());
    folder.run("plan --partial --time-limit 0").exits(4).says(&["cut the search short"]);
    assert!(seats(&folder).values().any(|seat| seat == " "));
}

#[test]
fn slips_in_a_plan_edited_by_hand_are_named() {
    let folder = event("id,name\n123456789012345,Ann\n2,\"a;b;c;d;e;f;g;h;i;j;k;l\"\n", "@##", "");
    folder.run("plan").ok();
    folder.run("check").ok();
    folder
        .write("plan.csv", "room,seat,id,name\na,A1,123456789012345,\na,A2,2,Ann\n")
        .run("check")
        .refuses(&["swap their ids too"]);
    folder.write("plan.csv", "room,seat,id\na,A1,1.23457E+14\n").run("plan").refuses(&["rounded the long ids"]);
}

#[test]
fn in_a_renamed_room_people_keep_their_seats() {
    let folder = event(&roster(2, &[""]), &hall(3, "####"), "name = \"New\"");
    folder.write("plan.csv", "room,seat,id\nOld,C4,001\nOld,B3,002\n").run("plan").ok();
    assert!(seats(&folder).values().eq(["New C4", "New B3"]));
}
