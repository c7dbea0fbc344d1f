//! Paper versions, and other columns of `plan.csv`.

use std::collections::BTreeMap;

use serde_json::json;

use crate::harness::Folder;
use crate::planning::{event, hall, roster};
use crate::serving::Server;

fn exam(people: usize, rules: &str) -> Folder {
    event(&roster(people, &["x"]), &hall(6, "######"), &format!("[rules]\n{rules}"))
}

/// Each seat's paper.
fn papers(folder: &Folder) -> BTreeMap<String, String> {
    let plan = folder.read("plan.csv");
    let rows = plan.lines().skip(1).map(|row| row.split(',').collect::<Vec<_>>());
    rows.map(|cells| (cells[1].to_owned(), cells[4].to_owned())).collect()
}

#[test]
fn a_full_room_is_dealt_from_a_stack() {
    for (versions, sentence) in [(2, "too few to cover diagonals"), (3, "too few"), (4, "diagonal ones included")] {
        let folder = exam(36, &format!("papers = {}", json!(["A", "B", "C", "D"][..versions])));
        folder.run("plan").exits(0).says(&[sentence, &format!("{} of A", 36 / versions)]);
        assert_eq!(folder.run("check --json").json()["paper_clashes"], 0);
        let dealt: Vec<String> = papers(&folder).into_values().collect();
        assert!(dealt.chunks(6).all(|row| row[versions..] == row[..6 - versions]), "{dealt:?}");
    }
}

#[test]
fn the_next_person_along_a_row_has_another_paper_across_a_gap() {
    let folder = exam(9, "spacing = \"around\"\npapers = [\"A\", \"B\"]");
    folder.run("plan").ok();
    let dealt: Vec<String> = papers(&folder).into_values().collect();
    assert!(dealt.chunks(3).all(|row| row[0] != row[1] && row[1] != row[2]), "{dealt:?}");
}

#[test]
fn a_repair_keeps_papers_and_added_columns() {
    let folder = exam(30, "papers = [\"A\", \"B\", \"C\"]");
    folder.run("plan").ok();
    let (plan, before) = (folder.read("plan.csv"), papers(&folder));
    let noted = plan.lines().enumerate().map(|(line, row)| format!("{row},note {line}\n"));
    folder.write("plan.csv", noted.collect::<String>()).add_to("[[rooms]]", "block = [\"A1\"]");
    folder.run("plan").exits(0).says(&["Moved (1)"]);
    let (after, plan) = (papers(&folder), folder.read("plan.csv"));
    assert!(before.iter().all(|(seat, paper)| seat == "A1" || after[seat] == *paper));
    assert!((0..=30).all(|line| plan.contains(&format!(",note {line}\n"))), "{plan}");
}

#[test]
fn papers_are_added_to_a_plan_that_has_none_and_a_latecomer_gets_one() {
    let folder = exam(7, "");
    folder.run("plan").ok();
    folder.add_to("[rules]", "papers = [\"A\", \"B\"]").run("check").exits(1).says(&["none of the papers"]);
    assert_eq!(folder.run("plan --json").exits(0).json()["moved"], json!([]));
    let row = Server::start(&folder, "").post("latecomers", &json!({"id": "9", "name": "Late"}), 200);
    assert_eq!(row["paper"], papers(&folder)[row["seat"].as_str().unwrap()]);
    assert_eq!(folder.run("check --json").exits(0).json()["paper_clashes"], 0);
}

#[test]
fn another_version_is_dealt_with_nobody_moved_and_no_paper_taken_back() {
    let folder = exam(30, "papers = [\"A\", \"B\"]");
    folder.run("plan").ok();
    let (seats, server) = (crate::planning::seats(&folder), Server::start(&folder, ""));
    let handed = server.post("checkins", &json!({"id": "1"}), 200);
    let copies = |paper: &str| papers(&folder).values().filter(|own| *own == paper).count();
    folder.write("event.toml", folder.read("event.toml").replace("\"B\"]", "\"B\", \"C\"]"));
    folder.run("check").says(&["dealt to nobody"]);
    folder.run("plan").ok();
    assert!(copies("C") >= 9, "{:?}", papers(&folder));
    let version = server.json("settings")["version"].clone();
    let mut change =
        json!({"version": version, "changes": [{"path": ["rules", "papers"], "value": ["A", "B", "C", "D"]}]});
    change["save"] = "if-harmless".into();
    assert!(server.raw("PATCH /api/settings", change.to_string()).1.contains("dealt again") && copies("D") == 0);
    change["save"] = "now".into();
    assert!(server.raw("PATCH /api/settings", change.to_string()).1.contains("\"has_broken_plan\":false"));
    assert!(copies("D") >= 6, "{:?}", papers(&folder));
    assert_eq!(papers(&folder)[handed["seat"].as_str().unwrap()], handed["paper"]);
    assert_eq!(crate::planning::seats(&folder), seats);
}
