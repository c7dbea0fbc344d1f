//! Events that released versions stored. Each must open whole for ever, so none of them is ever edited.

use serde_json::json;

use crate::harness::Folder;
use crate::serving::Server;

#[test]
fn an_event_of_format_1_opens_whole() {
    let folder = Folder::like("tests/stored/format-1");
    let plan = folder.read("plan.csv");
    folder.run("check").exits(0).says(&["seats 8 people"]);
    folder.run("plan").exits(0).says(&["Nothing to repair"]);
    folder.run("print").ok();
    assert_eq!(Server::start(&folder, "").get("attendance.csv"), folder.read("expected-attendance.csv"));
    assert_eq!(folder.read("plan.csv"), plan);
}

#[test]
fn a_log_from_a_later_version_is_left_alone() {
    let folder = Folder::like("tests/stored/format-1");
    rusqlite::Connection::open(folder.path("attendance.db")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    folder.run("plan").refuses(&["attendance.db", "later version"]);
}

/// Both were moved on the Plan page after checking in, and one to a seat that breaks a rule.
#[test]
fn the_moves_that_format_1_did_not_log_are_logged_once() {
    let folder = Folder::like("tests/stored/format-1-moved");
    for _ in 0..2 {
        let server = Server::start(&folder, "");
        assert_eq!(server.log(), ["check-in,1,a,A1", "check-in,2,a,A3", "move,1,a,A6", "move,2,a,A7"]);
        assert!(server.get("attendance.csv").contains("a,A7,2,Bo,20"));
        folder.write("people.csv", "id,name\n1,Ada\n");
    }
}

#[test]
fn an_event_of_format_2_opens_whole() {
    let folder = Folder::like("tests/stored/format-2");
    folder.run("check").exits(0).says(&["Every rule holds in 2 of 2 sittings"]);
    assert_eq!(folder.run("plan").ok().matches("Nothing to repair").count(), 2);
    folder.run("print").ok();
    let server = Server::start(&folder, "");
    let again = server.post("checkins?sitting=Day%201/2", &json!({"id": "001", "key": "first"}), 200);
    assert_eq!(again["already"], false);
    for file in ["attendance.csv", "log.csv"] {
        assert_eq!(server.get(&format!("{file}?sitting=Day%201/2")), folder.read(&format!("expected-{file}")));
    }
}

#[test]
fn sittings_that_format_2_named_after_misread_dates_keep_their_names() {
    let folder = Folder::like("tests/stored/format-2-dates");
    assert_eq!(folder.run("check").exits(0).says(&["11-Jan-27) 930", "2 of 2 sittings"]).err, "");
    let attendance = Server::start(&folder, "").get("attendance.csv?sitting=11-Jan-27)%20930");
    assert_eq!(attendance, folder.read("expected-attendance.csv"));
    folder.write("event.toml", folder.read("event.toml").replace("sittings =", "#")).run("check").ok();
    std::fs::remove_dir_all(folder.path("sittings")).unwrap();
    folder.run("plan").exits(0).says(&["11-Jan-27 9.30"]);
}

#[test]
fn a_check_in_of_an_older_log_is_taken_back_only_by_its_own_key() {
    let folder = Folder::like("tests/stored/format-2");
    let server = Server::start(&folder, "");
    let post = |route: &str, body| server.post(&format!("{route}?sitting=Day%201/2"), &body, 200)["present"].clone();
    post("checkins", json!({"id": "001", "key": "again"}));
    let stays = ["again", "first"].map(|of| post("checkins/undo", json!({"id": "001", "of": of})));
    assert_eq!(stays, [true, false]);

    let folder = Folder::like("tests/stored/format-1-moved");
    let server = Server::start(&folder, "");
    server.post("checkins", &json!({"id": "1", "key": "again"}), 200);
    assert_eq!(server.post("checkins/undo", &json!({"id": "1", "of": "again"}), 200)["present"], true);
}

#[test]
fn an_event_of_format_3_opens_whole() {
    let folder = Folder::like("tests/stored/format-3");
    folder.run("check").exits(0).says(&["seats 5 people", "2 exceptions"]);
    folder.run("plan").exits(0).says(&["Nothing to repair"]);
    let server = Server::start(&folder, "");
    assert_eq!(server.get("log.csv"), folder.read("expected-log.csv"));
    let undo = |of| server.post("checkins/undo", &json!({"id": "001", "of": of}), 200)["present"].clone();
    assert_eq!(["a", "b"].map(undo), [true, false]);
    // Its undo came first.
    assert_eq!(server.post("checkins", &json!({"id": "003", "key": "late"}), 200)["present"], false);
}
