//! Uploads and settings: each is previewed, saved whole or not at all, and can be undone.

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::serving::Server;

const ROSTER: &str = "id,name,needs,school\n1,Ada,left,North\n2,Bo,,North\n3,Zoë,,South\n";
const HALL: &str = "door,A1:left,A2,A3:extra-time,A4:extra-time\n";

#[track_caller]
fn upload(server: &Server, query: &str, contents: &str) -> Value {
    server.upload(&format!("uploads?{query}"), contents)
}

fn started() -> (Folder, Server) {
    let folder = Folder::empty();
    let server = Server::start(&folder, "");
    upload(&server, "kind=roster&name=people.csv", ROSTER);
    upload(&server, "kind=room&name=hall.csv", HALL);
    (folder, server)
}

fn effects(answer: &Value) -> Vec<&str> {
    answer["effects"]["changes"].as_array().unwrap().iter().map(|effect| effect["says"].as_str().unwrap()).collect()
}

#[test]
fn a_roster_is_read_the_same_whatever_came_before() {
    let folder = Folder::empty();
    let server = Server::start(&folder, "");
    upload(&server, "kind=roster&name=wrong.csv&encoding=windows-1252", "id,name,Remarks\n2,Bo,x\n9,Cy,\n");
    server.set("roster.ignore", &json!(["Bo"]), 200);
    server.set("roster.notes", &json!("Remarks"), 200);
    upload(&server, "kind=roster&name=people.csv", ROSTER);
    let (_fresh, other) = started();
    assert_eq!(server.json("people")["people"], other.json("people")["people"]);
    assert_eq!(server.json("settings")["settings"]["roster"], other.json("settings")["settings"]["roster"]);
}

#[test]
fn a_new_roster_that_lacks_the_column_of_lengths_is_not_planned_without_them() {
    let (folder, server) = started();
    let roster =
        |header: &str| format!("id,name,Date,Start,{header}\n1,Ada,2027-05-17,9:00,240\n1,Ada,2027-05-17,14:00,60\n");
    upload(&server, "kind=roster&name=week.csv", &roster("Length"));
    folder.run("plan").exits(0);
    upload(&server, "kind=roster&name=week.csv", &roster("Allowance"));
    folder.run("plan").refuses(&["\"Length\""]);
}

#[test]
fn a_preview_tells_what_is_lost_and_writes_nothing() {
    let (folder, server) = started();
    let before = folder.read("event.toml");
    let answer = upload(&server, "kind=roster&name=new.csv&save=never", "id,name\n1,Ada\n2,Bo\n");
    assert_eq!(effects(&answer), ["Taken off the roster: 1 person", "No longer needing left: 1 person"]);
    assert_eq!(upload(&server, "kind=roster&name=new.csv&save=if-harmless", "id,name\n1,Ada\n")["is_saved"], false);
    assert_eq!(folder.read("event.toml"), before);
    assert!(!folder.path("uploads/new.csv").exists());
}

#[test]
fn a_newer_joined_file_takes_the_place_of_the_old() {
    let (_folder, server) = started();
    upload(&server, "kind=join&name=march.csv", "id,Accommodations\n2,Extra time\n3,Extra time\n");
    let answer = upload(&server, "kind=join&name=april.csv", "id,Accommodations\n2,None\n3,Extra time\n");
    assert_eq!((effects(&answer), &answer["replaced"]), (vec!["No longer needing extra-time: 1 person"], &json!(0)));
}

#[test]
fn a_file_that_comes_a_third_time_is_still_the_same_file() {
    let (_folder, server) = started();
    for rows in ["2,Extra time\n", "2,Extra time\n3,left\n", "1,None\n"] {
        upload(&server, "kind=join&name=office.v1.csv", &format!("id,Accommodations\n{rows}"));
    }
    let people = server.json("people");
    assert_eq!((people["files"].as_array().unwrap().len(), &people["people"][1]["needs"]), (2, &json!([])));
}

#[test]
fn a_joined_sheet_comes_from_the_newest_workbook() {
    let (_folder, server) = started();
    let send = |sheet: &str, who: &str| {
        let mut book = rust_xlsxwriter::Workbook::new();
        let people = [["id", "name"], ["1", "Ada"], ["2", "Bo"], ["3", "Cy"]];
        book.add_worksheet().write_row_matrix(0, 0, people).unwrap();
        let needs = [["id", "Accommodations"], [who, "left"]];
        book.add_worksheet().set_name(sheet).unwrap().write_row_matrix(0, 0, needs).unwrap();
        assert_eq!(server.raw("POST /api/uploads?kind=roster&name=book.xlsx", book.save_to_buffer().unwrap()).0, 200);
    };
    let needy = || {
        let people = server.json("people")["people"].take();
        people.as_array().unwrap().iter().position(|person| person["needs"] == json!(["left"]))
    };
    send("Office", "1");
    let version = server.json("settings")["version"].take();
    server.post("joins", &json!({"version": version, "file": "uploads/book.xlsx", "sheet": "Office"}), 200);
    assert_eq!(needy(), Some(0));
    send("Office", "2");
    assert_eq!(needy(), Some(1));
    send("Other", "3");
    assert_eq!((needy(), &server.json("people")["count"]), (None, &json!(3)));
}

#[test]
fn a_value_that_breaks_the_event_is_refused() {
    let (folder, server) = started();
    upload(&server, "kind=room&name=annex.csv", "door,B1,B2\n");
    upload(&server, "kind=join&name=office.csv", "id,Accommodations\n2,Extra time\n");
    let before = folder.read("event.toml");
    for (path, value) in [
        ("rooms.0.block", json!(["Z9"])),
        ("rooms.1.name", json!("Hall")),
        ("roster.flags.left", json!("school")),
        ("roster.join.0", json!(null)),
        ("rules.spacing", json!("1.5 m")),
        ("rules.apart.class", json!("cross")),
    ] {
        server.set(path, &value, 400);
        assert_eq!(folder.read("event.toml"), before, "{path}");
    }
}

#[test]
fn rooms_are_added_together_or_not_at_all() {
    let (folder, server) = started();
    let send = |second: &str| {
        let files = json!([{"name": "lab.csv", "size": 6}, {"name": "lab.csv", "size": second.len()}]);
        let files = files.to_string().replace('"', "%22");
        server.raw(&format!("POST /api/uploads/rooms?files={files}"), format!("B1,B2\n{second}")).0
    };
    assert_eq!((send("C1,C1\n"), server.json("rooms").as_array().unwrap().len()), (400, 1));
    assert!(!folder.path("uploads/lab.csv").exists());
    assert_eq!((send("C1,C2\n"), server.json("rooms").as_array().unwrap().len()), (200, 3));
    assert_eq!([folder.read("uploads/lab.csv"), folder.read("uploads/lab-2.csv")], ["B1,B2\n", "C1,C2\n"]);
}

#[test]
fn a_change_is_undone_unless_another_has_followed() {
    let (folder, server) = started();
    let (before, to) = (folder.read("event.toml"), server.json("settings")["version"].clone());
    let first = upload(&server, "kind=roster&name=people.csv", "id,name\n7,Di\n")["version"].clone();
    let second = server.set("title", &json!("Finals"), 200)["version"].clone();
    server.post("settings/undo", &json!({"version": first, "to": to}), 409);
    server.post("settings/undo", &json!({"version": second, "to": to}), 200);
    assert_eq!((folder.read("event.toml"), &server.json("people")["count"]), (before, &json!(3)));
}

#[test]
fn one_name_of_a_key_is_changed_alone() {
    let (folder, server) = started();
    let before = folder.read("event.toml");
    server.set("rules.apart.school", &json!("cross"), 200);
    server.set("rules.apart.name", &json!("beside"), 200);
    assert!(folder.read("event.toml").contains(r#"apart = { school = "cross", name = "beside" }"#));
    server.set("rules.apart.school", &json!(null), 200);
    server.set("rules.apart.name", &json!(null), 200);
    assert_eq!(folder.read("event.toml"), before);
}

#[test]
fn blocks_count_in_capacities_and_stay_on_their_chairs() {
    let (_folder, server) = started();
    server.set("rooms.0.block", &json!(["A1", "A2"]), 200);
    assert_eq!(server.json("rooms")[0]["counts"]["capacity"]["beside"], 1);
    let (cells, labels) =
        (json!([["door", "", "A1", "A2", "A3"]]), json!({"A1": null, "A2": "A1", "A3": "A2", "A4": "A3"}));
    server.post("rooms", &json!({"name": "hall", "replaces": 0, "cells": cells, "labels": labels}), 200);
    assert_eq!(server.json("settings")["settings"]["rooms"][0]["block"], json!(["A1"]));
}

#[test]
fn a_problem_is_not_new_because_its_room_has_another_number() {
    let (folder, server) = started();
    folder.write("event.toml", folder.read("event.toml") + "[[rooms]]\nname = 'b'\nsize = [2, 3]\nspacing = '2 m'\n");
    folder.run("plan").refuses(&["scale"]);
    assert_eq!(server.set("rooms.0", &json!(null), 200)["effects"]["problems"], json!([]));
}

#[test]
fn a_private_room_for_a_need_points_to_reserve() {
    let (_folder, server) = started();
    server.set("rooms.1", &json!({"name": "Quiet", "seats": 4, "tags": ["left"]}), 200);
    let questions = server.set("rooms.1.private", &json!(true), 200)["effects"]["questions"].to_string();
    assert!(questions.contains("who may sit in Quiet?"), "{questions}");
    server.set("rules.reserve", &json!(["left"]), 200);
    assert_eq!(server.json("people")["questions"], json!([]));
}

#[test]
fn pairs_are_added_and_removed_line_by_line() {
    let (_folder, server) = started();
    let change = |key: &str, value: Value, status| {
        server.post("pairs", &json!({"version": server.json("settings")["version"], key: value}), status);
    };
    let line = |other: &str| json!({"id": "1", "other": other, "rule": "apart", "within": "beside", "weight": ""});
    change("add", line("2"), 200);
    change("add", line("Nobody"), 400);
    change("add", line("3"), 200);
    change("remove", json!(0), 200);
    assert_eq!(server.json("pairs"), json!([line("3")]));
}

#[test]
fn no_page_shows_a_hidden_columns_values() {
    let (folder, server) = started();
    folder.write("plan.csv", "room,seat,id\nhall,A1,1\nhall,A2,2\nhall,A3,3\n");
    server.set("rules.apart.school", &json!("beside"), 200);
    assert!(effects(&server.set("print.hide", &json!(["school", "needs"]), 200)).is_empty());
    let shown = server.get("people") + &server.get("seating");
    assert!(shown.contains("with the same school") && !shown.contains("North"), "{shown}");
}

#[test]
fn a_page_can_tell_that_a_file_has_changed() {
    let (folder, server) = started();
    let first = server.json("freshness");
    assert_eq!(server.json("freshness"), first);
    folder.run("plan").ok();
    let second = server.json("freshness");
    assert!(second["setup"] == first["setup"] && second["plans"] != first["plans"]);
    folder.write("uploads/hall.csv", "A1\n");
    assert_ne!(server.json("freshness")["setup"], first["setup"]);
}

#[test]
fn a_roster_that_is_read_afresh_tells_what_goes() {
    let (_folder, server) = started();
    let roster = "id,name,Other,Number\n1,Ada,A3,71\n2,Bo,,72\n";
    upload(&server, "kind=roster&name=a.csv", roster);
    server.set("roster.seat", &json!("Other"), 200);
    server.set("roster.id", &json!("id"), 200);
    let answer = upload(&server, "kind=roster&name=a.csv&save=never", roster);
    let other_id = "Read with another id, and so without any seat or check-in they had: 2 people";
    assert_eq!(effects(&answer), ["No longer fixed to a room or seat: 1 person", other_id]);
    assert!(answer["warnings"].to_string().contains("`id` and `seat`"), "{answer}");
    assert!(effects(&upload(&server, "kind=roster&name=a.csv&keeps_choices=true", roster)).is_empty());
}

#[test]
fn a_room_that_takes_a_removed_rooms_name_does_not_take_its_people() {
    let (folder, server) = started();
    upload(&server, "kind=room&name=annex.csv", HALL);
    folder.write("plan.csv", "room,seat,id\nhall,A1,1\nhall,A2,2\nannex,A1,3\n");
    let (before, to) = (server.json("plan"), server.json("settings")["version"].take());
    let removed = server.set("rooms.0", &json!(null), 200)["version"].take();
    let renamed = server.set("rooms.0.name", &json!("hall"), 200)["version"].take();
    assert_eq!(server.json("seating")["audit"]["seated"], 1);
    server.post("settings/undo", &json!({"version": renamed, "to": removed}), 200);
    server.post("settings/undo", &json!({"version": removed, "to": to}), 200);
    assert_eq!(server.json("plan"), before);
}
