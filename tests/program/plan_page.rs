//! What the Plan page asks for: each request says what its user saw.

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::planning::{event, roster, seats};
use crate::serving::Server;

/// Three people on A1 to A3.
fn seated(row: &str) -> (Folder, Server) {
    let folder = event(&roster(3, &["x"]), row, "");
    folder.write("plan.csv", "room,seat,id\na,A1,001\na,A2,002\na,A3,003\n");
    let server = Server::start(&folder, "");
    (folder, server)
}

fn first_person(from: &str, to: &str, occupant: Option<&str>) -> Value {
    json!({"id": "001", "from": {"room": "a", "seat": from}, "room": "a", "seat": to, "occupant": occupant})
}

#[test]
fn a_swap_of_somebody_who_has_moved_since_is_refused() {
    let (folder, server) = seated("####");
    server.post("moves", &first_person("A1", "A2", Some("002")), 200);
    assert_eq!(server.post("moves", &first_person("A1", "A3", Some("003")), 409)["code"], "stale");
    assert_eq!(seats(&folder)["003"], "a A3");
}

#[test]
fn only_objections_that_were_seen_are_overruled() {
    let (_folder, server) = seated("####");
    let mut swap = first_person("A1", "A2", Some("002"));
    server.post("checkins", &json!({"id": "001"}), 200);
    swap["despite"] = json!([server.post("moves", &swap, 409)["error"]]);
    server.post("checkins", &json!({"id": "002"}), 200);
    server.post("moves", &swap, 409);
    server.post("checkins/undo", &json!({"id": "002"}), 200);
    server.post("moves", &swap, 200);
}

#[test]
fn one_tabs_proposal_outlasts_anothers() {
    let (_folder, server) = seated("####");
    let first = server.post("proposals", &json!({"fresh": true}), 200);
    server.post("proposals", &json!({}), 200);
    server.post("proposals/accept", &json!({"number": first["number"]}), 200);
}

#[test]
fn the_organiser_chooses_who_goes_without() {
    let (folder, server) = seated("##");
    folder.write("plan.csv", "room,seat,id\na,A1,001\na,A2,002\n,,003\n");
    let from = json!({"room": "", "seat": ""});
    server.post("moves", &json!({"id": "003", "from": from, "room": "a", "seat": "A1", "occupant": "001"}), 200);
    assert_eq!((&server.row("001")["seat"], &server.row("003")["seat"]), (&json!(""), &json!("A1")));
}

#[test]
fn movers_are_listed_until_their_cards_are_printed() {
    let (_folder, server) = seated("####");
    server.post("print", &json!({}), 200);
    server.post("moves", &first_person("A1", "A4", None), 200);
    assert_eq!(server.json("seating")["audit"]["since_print"], json!(["Person 1 (001): a A1 → a A4"]));
    assert_eq!(server.post("print/changes", &json!({}), 200)["changed_cards"], 1);
    assert_eq!(server.json("seating")["audit"]["since_print"], json!([]));
}

#[test]
fn a_row_that_cannot_be_read_is_dropped_and_a_copy_kept() {
    let (folder, server) = seated("####");
    let broken = "room,seat,id\na,A1,001\na,A2,\"002\n";
    folder.write("plan.csv", broken);
    let refusal: Value = serde_json::from_str(&server.raw("GET /api/seating", "").1).unwrap();
    assert_eq!(refusal["cure"], json!({"kind": "drop-plan-row", "line": 3}), "{refusal}");
    server.post("seating/salvage", &json!({"line": 2}), 409);
    let copy = server.post("seating/salvage", &json!({"line": 3}), 200)["copy"].clone();
    assert_eq!(folder.read(copy.as_str().unwrap()), broken);
    assert_eq!(server.json("seating")["audit"]["seated"], 1);
}

#[test]
fn a_week_is_planned_printed_and_asked_about() {
    let folder = Folder::like("examples/week");
    let server = Server::start(&folder, "");
    server.post("week/plan", &json!({}), 200);
    let week = server.post("week/print", &json!({}), 200);
    assert!(week.as_array().unwrap().iter().all(|own| own["plan"] == "valid" && own["pack"] == "current"), "{week}");
    let own = server.json("seating?sitting=Mon%2009:00")["folder"].as_str().unwrap().replace(' ', "%20");
    for page in ["/week/index.html".to_owned(), format!("/sittings/{own}/print/doors.html")] {
        assert_eq!(server.raw(&format!("GET {page}"), "").0, 200, "{page}");
    }
    let id = server.json("plan?sitting=Mon%2009:00")[0]["id"].as_str().unwrap().to_owned();
    let around = server.json(&format!("around?sitting=Mon%2009:00&within=wide&id={id}"));
    let report =
        folder.command(&format!("around {id} --json --within wide --sitting")).arg("Mon 09:00").output().unwrap();
    assert_eq!(around["neighbours"], serde_json::from_slice::<Value>(&report.stdout).unwrap()["neighbours"]);
}

#[test]
fn a_pack_that_is_out_of_date_is_not_shown() {
    let (_folder, server) = seated("####");
    let status = || server.raw("GET /print/doors.html", "").0;
    server.post("print", &json!({}), 200);
    server.post("latecomers", &json!({"id": "late"}), 200);
    assert_eq!(status(), 409);
    server.post("print", &json!({}), 200);
    assert_eq!(status(), 200);

    let folder = Folder::like("examples/week");
    let (server, monday) = (Server::start(&folder, ""), "sitting=Mon%2009:00");
    server.post("week/plan", &json!({}), 200);
    server.post("week/print", &json!({}), 200);
    let other = server.json("sittings")["names"][3].as_str().unwrap().replace(' ', "%20");
    let pages =
        [format!("print/doors.html?{monday}"), format!("print/doors.html?sitting={other}"), "week/find.html".into()];
    let statuses = || pages.each_ref().map(|page| server.raw(&format!("GET /{page}"), "").0);
    server.post(&format!("latecomers?{monday}"), &json!({"id": "late"}), 200);
    assert_eq!(statuses(), [409, 200, 409]);
    server.post(&format!("print?{monday}"), &json!({}), 200);
    assert_eq!(statuses(), [200, 200, 409]);
}

#[test]
fn the_door_leaves_the_old_plan_when_sittings_come_or_go() {
    let (_folder, server) = seated("####");
    server.post("checkins", &json!({"id": "001"}), 200);
    server.set("roster.sitting", &json!("group"), 200);
    assert_eq!(server.json("sittings")["names"], json!(["x"]));
    assert_eq!(server.post("checkins", &json!({"id": "002"}), 409)["code"], "needs-sitting");
    server.post("week/plan", &json!({}), 200);
    server.post("checkins?sitting=x", &json!({"id": "002"}), 200);
    server.set("roster.sitting", &json!(null), 200);
    assert_eq!(server.post("checkins?sitting=x", &json!({"id": "003"}), 409)["code"], "needs-sitting");
    assert_eq!(server.post("checkins", &json!({"id": "003"}), 200)["seat"], "A3");
}

#[test]
fn a_room_whose_rule_cannot_be_checked_is_named() {
    let folder = Folder::empty().with_event(4, &["name = \"Gym\"\nseats = 4"], "");
    folder.run("plan").ok();
    let server = Server::start(&folder, "");
    assert_eq!(server.json("seating")["audit"]["unchecked"], json!([]));
    server.set("rules.spacing", &json!("around"), 200);
    assert_eq!(server.json("seating")["audit"]["unchecked"], json!(["Gym"]));
    folder.run("plan").exits(0).says(&["every rule holds that can be checked.", "cannot be checked in Gym"]);
    folder.run("check").exits(0).says(&["keeps every rule that can be checked.", "cannot be checked in Gym"]);
    for command in ["plan --json", "check --json"] {
        assert_eq!(folder.run(command).json()["unchecked"], json!(["Gym"]));
    }
}

#[test]
fn the_next_plan_files_the_last_only_when_it_is_saved() {
    let folder = Folder::like("examples/classroom");
    folder.run("plan").ok();
    let (first, server) = (folder.read("plan.csv"), Server::start(&folder, ""));
    server.post("checkins", &json!({"id": folder.rows("plan.csv")[0]["id"]}), 200);
    let [next, other] = [(); 2].map(|()| server.post("proposals", &json!({"next": true}), 200));
    assert!(next["present"] == 1 && !folder.path("history").exists());
    server.post("proposals/accept", &json!({"number": next["number"]}), 200);
    server.post("proposals/accept", &json!({"number": other["number"]}), 409);
    assert_eq!(folder.read("history/001/plan.csv"), first);
    let seating = server.json("seating");
    assert!(seating["audit"]["valid"] == true && seating["audit"]["same_seats"] == 0, "{}", seating["audit"]);
    assert!(seating["people"].as_array().unwrap().iter().all(|row| row["present"] == false));
}

#[test]
fn movers_stay_listed_until_they_are_told_of_the_seat_that_they_have() {
    let folder = Folder::empty().with_event(2, &["name = \"a\"\nsize = [1, 5]"], "");
    folder.write("plan.csv", "room,seat,id\na,A1,P0\na,A2,P1\n");
    let server = Server::start(&folder, "");
    let (seat, listed) =
        (|seat: &str| json!({"room": "a", "seat": seat}), || server.json("seating")["first_seats"].clone());
    server.post("moves", &json!({"id": "P0", "room": "a", "seat": "A4"}), 200);
    folder.add_to("[[rooms]]", "block = \"A2\"");
    server.post("proposals/accept", &json!({"number": server.post("proposals", &json!({}), 200)["number"]}), 200);
    assert_eq!(listed(), json!({"P0": seat("A1"), "P1": seat("A2")}));
    let told = json!({"seats": {"P0": seat("A4"), "P1": seat(&folder.rows("plan.csv")[0]["seat"])}});
    server.post("moves", &json!({"id": "P0", "room": "a", "seat": "A5"}), 200);
    server.post("movers/told", &told, 200);
    assert_eq!(listed(), json!({"P0": seat("A4")}));
}
