//! Keys, the seats that the log holds, and what the door link may see.

use serde_json::json;

use crate::harness::Folder;
use crate::planning::{event, hall, roster, seats};
use crate::serving::{Server, planned};

/// People 001 and 002 on A1 and A3 of one row, with an empty seat between any two.
fn one_row(row: &str) -> (Folder, Server) {
    let folder = event(&roster(2, &["x"]), &hall(1, row), "[rules]\nspacing = \"beside\"");
    folder.write("plan.csv", "room,seat,id\na,A1,001\na,A3,002\n");
    let server = Server::start(&folder, "");
    server.post("checkins", &json!({"id": "001"}), 200);
    (folder, server)
}

#[test]
fn a_key_is_answered_as_before_even_after_a_restart() {
    let folder = planned(3);
    let requests = [
        ("checkins", json!({"id": "001", "key": "a"}), 200),
        ("checkins", json!({"id": "001", "key": "b"}), 200),
        ("checkins/undo", json!({"id": "001", "key": "c"}), 200),
        ("checkins", json!({"id": "L", "key": "d"}), 404),
        ("latecomers", json!({"id": "L", "name": "Late", "key": "e"}), 200),
        ("checkins/undo", json!({"id": "L", "key": "f"}), 200),
    ];
    let visit = || {
        let server = Server::start(&folder, "");
        (requests.each_ref().map(|(route, body, status)| server.post(route, body, *status)), server.log())
    };
    let first = visit();
    assert_eq!((&first.0[0]["already"], &first.0[1]["already"], first.1.len()), (&json!(false), &json!(true), 4));
    assert_eq!(visit(), first);
}

#[test]
fn a_scan_for_another_event_is_refused() {
    let (folder, other) = (planned(1), planned(1));
    let scan = json!({"id": "001", "event": Server::start(&other, "").json("desk")["event"]["id"]});
    assert_eq!(Server::start(&folder, "").post("checkins", &scan, 409)["code"], "other-event");
    Server::start(&other, "").post("checkins", &scan, 200);
}

#[test]
fn an_older_plan_does_not_unseat_a_latecomer() {
    let (folder, server) = one_row("#######");
    let older = folder.read("plan.csv");
    assert_eq!(server.post("latecomers", &json!({"id": "L1"}), 200)["seat"], "A5");
    folder.write("plan.csv", &older).run("check").exits(1).says(&["keeps a A5"]);
    assert_eq!(server.row("L1")["seat"], "A5");
    assert_eq!(server.post("latecomers", &json!({"id": "L2"}), 200)["seat"], "A7");
    folder.run("check").ok();

    drop(server);
    folder.write("plan.csv", "room,seat,id\na,A1,001\na,A5,002\n").run("plan").ok();
    assert_eq!(seats(&folder).into_values().collect::<Vec<_>>(), ["a A1", "a A3", "a A5", "a A7"]);
}

#[test]
fn with_the_plan_gone_nobody_is_checked_in_without_a_seat() {
    let (folder, server) = one_row("#####");
    for lost in ["", "room,seat,id\n"] {
        folder.write("plan.csv", lost);
        assert_eq!((&server.row("002")["seat"], &server.json("desk")["trouble"]), (&json!("A3"), &json!(true)));
        server.post("latecomers", &json!({"id": "L"}), 409);
    }
    std::fs::remove_file(folder.path("plan.csv")).unwrap();
    let server = Server::start(&folder, "");
    assert_eq!(server.post("checkins", &json!({"id": "001"}), 200)["seat"], "A1");
    assert_eq!(server.post("checkins", &json!({"id": "002"}), 409)["code"], "no-plan");
}

#[test]
fn every_way_to_move_somebody_is_logged_and_a_bad_edit_moves_nobody() {
    let (folder, server) = one_row("#########");
    server.post("moves", &json!({"id": "001", "room": "a", "seat": "A9", "force": true}), 200);
    folder.write("plan.csv", "room,seat,id\na,A4,001\na,A3,002\n");
    assert_eq!(server.row("001")["seat"], "A9");
    folder.write("plan.csv", "room,seat,id\na,A7,001\na,A3,002\n");
    assert_eq!(server.row("001")["seat"], "A7");
    server.await_log(3);
    drop(server);
    folder.write("plan.csv", "room,seat,id\na,A6,001\na,A3,002\n").run("plan").ok();
    folder.add_to("[[rooms]]", "block = [\"A1\", \"A5..A8\"]").run("plan").ok();
    let moves = ["check-in,001,a,A1", "move,001,a,A9", "move,001,a,A7", "move,001,a,A6", "move,001,a,A9"];
    assert_eq!(Server::start(&folder, "").log(), moves);
    folder.run("plan --fresh").ok();
    let now = seats(&folder)["001"].replace(' ', ",");
    assert_eq!(Server::start(&folder, "").log()[moves.len()..], [format!("move,001,{now}")]);
}

#[test]
fn somebody_who_leaves_the_roster_keeps_their_name_seat_and_spacing() {
    let (folder, server) = one_row("#####");
    folder.write("people.csv", "id,name,group\n002,Person 2,x\n003,Person 3,x\n").run("plan").ok();
    assert_eq!(seats(&folder).into_values().collect::<Vec<_>>(), ["a A3", "a A5"]);
    assert_eq!(server.post("latecomers", &json!({"id": "L"}), 409)["code"], "no-seat");
    assert_eq!(server.post("latecomers", &json!({"id": "001", "name": "Other"}), 409)["code"], "id-taken");
    assert!(server.get("attendance.csv").contains("a,A1,001,Person 1,20"));
    folder.write("plan.csv", "room,seat,id\na,A2,002\na,A5,003\n").run("check").exits(1).says(&["too near Person 1"]);
    server.post("checkins/undo", &json!({"id": "001"}), 200);
    folder.run("check").ok();
}

#[test]
fn the_log_may_be_replaced_by_a_copy_and_a_broken_one_is_503() {
    let (folder, server) = one_row("#####");
    std::fs::copy(folder.path("attendance.db"), folder.path("copy.db")).unwrap();
    std::fs::rename(folder.path("copy.db"), folder.path("attendance.db")).unwrap();
    server.post("checkins", &json!({"id": "002"}), 200);
    assert_eq!(server.present(), 2);
    folder.write("attendance.db", "not a database, but long enough for a header".repeat(20));
    assert_eq!(server.post("checkins", &json!({"id": "002"}), 503)["code"], "storage");
}

#[test]
fn looking_writes_nothing() {
    let folder = planned(2);
    let server = Server::start(&folder, "");
    for route in ["plan", "desk", "seating", "attendance.csv", "log.csv"] {
        server.get(route);
    }
    assert!(!folder.path("attendance.db").exists());
}

#[test]
fn every_refusal_has_a_code() {
    let server = Server::start(&planned(1), "");
    for request in ["GET /api/nothing", "DELETE /api/plan", "GET /api/desk?version=x", "POST /api/checkins"] {
        let (status, body) = server.raw(request, "");
        assert!(status >= 400 && body.contains("\"code\":\""), "{request}: {body}");
    }
}

#[test]
fn the_door_link_is_told_of_nobodys_needs_or_notes() {
    let folder = event("id,name,needs,note\n1,Ada,secret-need,\n2,Bo,,secret note\n", &hall(1, "L##"), "");
    folder.add_to("[roster]", "notes = \"note\"").run("plan --partial").exits(3);
    let server = Server::start(&folder, "--host 0.0.0.0");
    let [door, organiser] = [0, 1].map(|link| server.links[link].split_once('?').unwrap().1);
    let answers = |token: &str| {
        let requests =
            ["GET plan", "GET desk", "GET attendance.csv", "GET log.csv", "POST checkins", "POST latecomers"];
        let ask = |request: &str, id| server.raw(&format!("{}?{token}", request.replace(' ', " /api/")), id).1;
        [r#"{"id": "1"}"#, r#"{"id": "2"}"#].map(|id| requests.map(|request| ask(request, id)).concat()).concat()
    };
    assert!(answers(organiser).contains("secret-need") && answers(organiser).contains("secret note"));
    assert!(!answers(door).contains("secret") && answers(door).contains("\"values\":[\"left\"]"));
    folder.write("people.csv", "id,name,needs,note\n1,secret,,\n,secret,,\n");
    assert!(answers(organiser).contains("has no id") && !answers(door).contains("secret"));
    let (status, page) = server.raw("GET /?token=old", "");
    assert!(status == 401 && page.contains("<h1>This link has expired"));
}

#[test]
fn a_seat_that_the_plan_gives_twice_goes_to_the_first_who_comes() {
    let (folder, server) = one_row("#####");
    server.post("checkins/undo", &json!({"id": "001"}), 200);
    folder.write("plan.csv", "room,seat,id\na,A1,001\na,A1,002\n");
    assert_eq!(["002", "001"].map(|id| server.post("checkins", &json!({"id": id}), 200)["seat"].clone()), ["A1", ""]);
}

#[test]
fn a_room_that_is_renamed_by_hand_unseats_nobody_at_the_door() {
    let (folder, server) = one_row("#####");
    folder.add_to("[[rooms]]", "name = \"Aula\"");
    assert_eq!(server.post("checkins", &json!({"id": "002"}), 200)["seat"], "A3");
    assert_eq!(server.json("desk")["trouble"], true);
    server.post("latecomers", &json!({"id": "L"}), 409);
    folder.run("plan").ok();
    assert_eq!(server.post("latecomers", &json!({"id": "L"}), 200)["seat"], "A5");
}
