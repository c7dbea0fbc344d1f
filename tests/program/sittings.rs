//! An exam week from one export.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::planning::hall;
use crate::questions::answer;
use crate::serving::Server;

const ROWS: &str =
    "id,name,when,needs\n1,Ada,am,\n2,Bo,am,extra time\n3,Cy,am,\n1,Ada,pm,\n2,Bo,pm,extra time\n4,Di,pm,\n";

fn week(rows: &str, more: &str) -> Folder {
    let roster = "[roster]\nfile = \"people.csv\"\nid = \"id\"\nname = \"name\"\nneeds = \"needs\"\nsitting = \"when\"";
    let rooms = "[[rooms]]\nfile = \"a.txt\"\n[[rooms]]\nfile = \"a.txt\"\nname = \"Quiet\"\ntags = [\"extra-time\"]";
    let folder = Folder::empty();
    folder.write("people.csv", rows).write("a.txt", hall(2, "###"));
    folder.write("event.toml", format!("{roster}\n{rooms}\n{more}\n"));
    folder
}

fn seat_of(sitting: &Value, id: &str) -> String {
    let own = sitting["seats"].as_array().unwrap().iter().find(|seat| seat["id"] == id).unwrap();
    format!("{} {}", own["room"], own["seat"])
}

#[test]
fn init_and_the_error_for_a_repeated_id_notice_sittings() {
    for (rows, key) in [
        ("id,name,Sitting\n1,Ada,Mon\n2,Bo,Mon\n1,Ada,Tue\n", "sitting = \"Sitting\""),
        (
            "id,name,Date,Start time\n1,Ada,4/1/2027,9:00\n1,Ada,4/1/2027,14:00\n1,Ada,5/1/2027,9:00\n",
            "sitting = [\"Date\", \"Start time\"]",
        ),
    ] {
        let folder = Folder::empty();
        folder.write("people.csv", rows).write("a.txt", hall(2, "###")).run("init people.csv a.txt").ok();
        let settings = folder.read("event.toml");
        assert!(settings.contains(key), "{settings}");
        folder.run("plan").ok();
        folder.write("event.toml", settings.replace(key, "")).run("plan").refuses(&[key]);
    }
}

#[test]
fn a_clash_and_a_row_with_no_sitting_are_errors() {
    week(&format!("{ROWS}4,Di,PM,\n"), "").run("plan").refuses(&["\"pm\"", "7", "8", "twice"]);
    week(&format!("{ROWS}5,Ed,,\n"), "").run("plan").refuses(&["Ed", "sitting"]);
    week(ROWS, "").run("plan --sitting an").refuses(&["\"an\"", "am"]);
}

#[test]
fn a_change_to_one_sitting_leaves_the_others_files_alone() {
    let folder = week(ROWS, "");
    let all = folder.run("plan --json").exits(0).json();
    assert_eq!((&all["status"], &all["sittings"][1]["name"]), (&json!("planned"), &json!("pm")));
    let written = || folder.path(all["sittings"][0]["plan"].as_str().unwrap()).metadata().unwrap().modified().unwrap();
    let before = written();
    folder.write("people.csv", format!("{ROWS}5,Ed,pm,\n"));
    let checked = folder.run("check --json").exits(1).json();
    assert_eq!((&checked["sittings"][0]["valid"], &checked["sittings"][1]["valid"]), (&json!(true), &json!(false)));
    folder.run("check --sitting AM").ok();
    folder.run("plan").exits(0).says(&["Joined (1)"]);
    assert_eq!(written(), before);
    assert!(!folder.path("plan.csv").exists());
}

#[test]
fn a_sitting_that_cannot_be_seated_holds_up_no_other() {
    let folder = week(ROWS, "sittings = [\"am\"]");
    let all = folder.run("plan --json").exits(3).json();
    assert_eq!((&all["status"], &all["sittings"][0]["status"]), (&json!("impossible"), &json!("planned")));
    assert_eq!(all["sittings"][1]["cures"][0]["changes"][0]["value"], json!(["am", "pm"]));
    assert!(folder.path("sittings/am/plan.csv").exists() && !folder.path("sittings/pm/plan.csv").exists());
    folder.run("print").exits(2).says(&["the timetables were not written"]);
}

#[test]
fn any_name_gets_a_folder_of_its_own() {
    let names = ["Day 1/2", "Day 1-2", "..", "CON", "上午"];
    let folder = week(&format!("id,name,when,needs\n{}", names.map(|name| format!("1,Ada,{name},\n")).concat()), "");
    answer(&folder, "They are two");
    folder.run("plan").ok();
    assert_eq!(folder.path("sittings").read_dir().unwrap().count(), names.len());
}

#[test]
fn same_seat_holds_through_a_plan_and_a_later_enrolment() {
    let rows = (0..18).map(|row| format!("{0},P{0},s{1},extra time\n", (row / 6 * 2 + row % 6) % 7, row / 6));
    let rows = format!("id,name,when,needs\n{}", rows.filter(|row| !row.starts_with('3')).collect::<String>());
    let folder = week(&rows, "[rules]\nsame_seat = [\"extra-time\"]");
    let seats = |id: &str, all: &Value| -> BTreeSet<String> {
        let own = all["sittings"].as_array().unwrap().iter();
        own.filter(|own| own["seats"].as_array().unwrap().iter().any(|seat| seat["id"] == id))
            .map(|own| seat_of(own, id))
            .collect()
    };
    let all = folder.run("plan --json").exits(0).json();
    assert!(["0", "1", "2", "4", "5", "6"].iter().all(|id| seats(id, &all).len() == 1), "{all}");
    folder.write("people.csv", format!("{rows}6,P6,s3,extra time\n"));
    assert_eq!(BTreeSet::from([seat_of(&folder.run("plan --sitting s3 --json").json(), "6")]), seats("6", &all));
    folder.run("check").exits(0).says(&["Everyone under same_seat has one seat"]);
}

#[test]
fn the_weeks_pack_has_everyones_timetable_but_hides_private_rooms() {
    let folder = week(ROWS, "private = true\n[rules]\nreserve = [\"extra-time\"]");
    folder.run("plan").ok();
    folder.run("print").ok();
    let (find, merge) = (folder.read("print/find.html"), folder.read("print/mail-merge.csv"));
    assert!(find.contains("Ada") && !find.contains(">Bo<") && !find.contains("Quiet"));
    assert!(merge.contains("am: Quiet, seat") && merge.contains("pm: Quiet, seat"), "{merge}");
    assert!(folder.read("print/index.html").contains("../sittings/pm/print/index.html"));
    assert!(folder.read("sittings/pm/print/cards.html").contains("Di"));
}

#[test]
fn each_sitting_has_a_door_of_its_own() {
    let folder = week(ROWS, "");
    folder.run("plan").ok();
    let server = Server::start(&folder, "");
    assert_eq!(server.json("sittings?sitting=PM"), json!({"names": ["am", "pm"], "chosen": "pm"}));
    assert_eq!(server.post("checkins", &json!({"id": "1"}), 409)["code"], "needs-sitting");
    server.post("checkins?sitting=am", &json!({"id": "1"}), 200);
    server.post("checkins?sitting=am", &json!({"id": "4"}), 404);
    assert_eq!(server.json("plan?sitting=pm")[0]["present"], false);
    assert_eq!(server.post("latecomers?sitting=pm", &json!({"id": "3", "name": ""}), 200)["name"], "Cy");
    assert!(folder.read("sittings/pm/late.csv").contains("Cy") && !folder.path("sittings/am/late.csv").exists());
    folder.run("check").ok();
}

#[test]
fn a_latecomer_of_one_sitting_is_known_at_a_door_that_was_open_before() {
    let folder = week(ROWS, "");
    folder.run("plan").ok();
    let server = Server::start(&folder, "");
    server.post("latecomers?sitting=pm", &json!({"id": "90", "name": "Any Body"}), 200);
    server.post("latecomers?sitting=am", &json!({"id": "91", "name": "Lea Lund"}), 200);
    let refusal = server.post("latecomers?sitting=pm", &json!({"id": "91", "name": "Other Person"}), 409);
    assert_eq!(refusal["code"], "id-taken");
    assert_eq!(server.post("latecomers?sitting=pm", &json!({"id": "91"}), 200)["name"], "Lea Lund");
}

#[test]
fn state_parts_two_events_in_one_folder() {
    let folder = Folder::empty().with_event(3, &["seats = 5"], "");
    folder.write("afternoon.toml", folder.read("event.toml"));
    folder.run("plan").ok();
    folder.run("plan afternoon.toml").refuses(&["event.toml", "state = "]);
    folder.write("afternoon.toml", format!("state = \"pm\"\n{}", folder.read("event.toml")));
    assert_eq!(folder.run("plan afternoon.toml").exits(0).err, "");
    folder.run("print afternoon.toml").ok();
    assert!(folder.path("pm/plan.csv").exists() && folder.path("pm/print").exists() && !folder.path("print").exists());
}

#[test]
fn the_next_step_is_about_the_plan_that_was_made() {
    let (plain, week) = (Folder::empty().with_event(3, &["seats = 5"], ""), week(ROWS, ""));
    for (folder, command) in [(&plain, "plan -o other.csv"), (&week, "plan --sitting pm"), (&week, "plan")] {
        let said = folder.run(command).ok();
        folder.run(said.split("`hallplan ").last().unwrap().split('`').next().unwrap()).ok();
    }
    assert!(!plain.path("plan.csv").exists());
}

#[test]
fn a_timetable_with_a_forms_headers_keeps_its_ids() {
    let folder = Folder::empty();
    let rows =
        "ID,Name,Date,Start time\n20230018,Wei Li,4/1/27,9:00\n20230019,Wei Li,5/1/27,9:00\n20230020,Bo,5/1/27,9:00\n";
    folder.write("people.csv", rows).write("a.txt", hall(2, "###")).run("init people.csv a.txt").ok();
    assert!(["id = \"ID\"", "sitting = [\"Date\""].iter().all(|key| folder.read("event.toml").contains(key)));
}

#[test]
fn what_may_be_a_slip_is_asked_about() {
    let folder = week(&format!("{ROWS}5,Ed,a.m,\n5,Flo,am.,\n"), "");
    let questions = ["one sitting?", "has the id of Ed", "late.csv: do these latecomers need seats?"];
    folder.write("late.csv", "id\n9\n").run("plan").refuses(&questions);
    folder.run("plan --sitting am -o sittings/pm/plan.csv").exits(2);
}

#[test]
fn a_joined_row_that_names_a_sitting_is_for_that_one() {
    let folder = week(ROWS, "[[roster.join]]\nfile = \"more.csv\"\nid = \"id\"\n[rules]\nreserve = [\"extra-time\"]");
    let all = folder.write("more.csv", "id,when,needs\n1,PM,extra time\n").run("plan --json").exits(0).json();
    assert_eq!([0, 1].map(|sitting| seat_of(&all["sittings"][sitting], "1").contains("Quiet")), [false, true]);
}

#[test]
fn a_need_or_a_pin_in_a_room_for_other_sittings_names_that_cause() {
    let folder = week(ROWS, "sittings = [\"am\"]");
    folder.run("plan").exits(3).says(&["the seats with the tag `extra-time` are in rooms for other sittings"]);
    let settings = folder.read("event.toml").replacen("[roster]", "[roster]\nroom = \"room\"\nseat = \"seat\"", 1);
    for seat in ["", "A1"] {
        let rows = format!("id,name,when,needs,room,seat\n1,Ada,am,,,\n2,Bo,pm,,Quiet,{seat}\n");
        folder.write("event.toml", &settings).write("people.csv", rows);
        folder.run("plan").exits(3).says(&["is pinned to Quiet", "that room is for other sittings"]);
    }
}
