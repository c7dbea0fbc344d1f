//! Adding, correcting and removing people at the door.

use std::io::Write;
use std::net::TcpStream;

use serde_json::json;

use crate::harness::Folder;
use crate::planning::{event, hall, seats};
use crate::serving::Server;

const ROSTER: &str = "id,name,needs\n1,Ada Lee,\n";

fn open() -> (Folder, Server) {
    let folder = event(ROSTER, &hall(1, "####L"), "[rules]\nreserve = [\"left\"]");
    folder.run("plan").ok();
    let server = Server::start(&folder, "");
    (folder, server)
}

#[test]
fn a_latecomer_stays_present_when_an_export_has_their_id_with_zeros() {
    let (folder, server) = open();
    let seat = server.post("latecomers", &json!({"id": "12345", "name": "Sam Roe"}), 200)["seat"].clone();
    folder.write("people.csv", format!("{ROSTER}012345,\"Roe, Sam J\",\n"));
    for _ in 0..2 {
        assert_eq!((&server.row("012345")["present"], &server.row("012345")["seat"]), (&json!(true), &seat));
        assert_eq!(server.get("attendance.csv").lines().count(), 3);
        folder.write("late.csv", "");
    }
}

#[test]
fn a_need_given_at_the_door_counts_for_somebody_on_the_roster() {
    let (folder, server) = open();
    server.post("checkins", &json!({"id": "1"}), 200);
    let row = server.post("latecomers", &json!({"id": "1", "columns": {"needs": "left"}}), 200);
    assert_eq!((&row["seat"], &row["name"]), (&json!("A5"), &json!("Ada Lee")));
    assert_eq!(server.log(), ["check-in,1,a,A1", "move,1,a,A5"]);
    folder.run("check").exits(0).says(&["seats 1 person"]);
}

#[test]
fn somebody_whose_new_need_no_seat_meets_is_told_that_they_keep_theirs() {
    let (_folder, server) = open();
    server.post("latecomers", &json!({"id": "2", "name": "Bo", "columns": {"needs": "left"}}), 200);
    let refusal = server.post("latecomers", &json!({"id": "1", "columns": {"needs": "left"}}), 409);
    assert!(refusal["error"].as_str().unwrap().starts_with("No other seat suits, so they keep a A1."));
    assert_eq!(server.row("1")["seat"], "A1");
}

#[test]
fn namesakes_with_no_id_get_a_seat_each() {
    let (_folder, server) = open();
    let seat = |key| server.post("latecomers", &json!({"name": "Sam Roe", "key": key}), 200)["seat"].clone();
    assert_eq!(["a", "b", "a"].map(seat), ["A2", "A3", "A2"]);
}

#[test]
fn a_latecomer_can_be_corrected_and_removed() {
    let (folder, server) = open();
    server.post("latecomers", &json!({"id": "7", "name": "Sma", "columns": {"needs": "left"}}), 200);
    assert_eq!(server.post("latecomers", &json!({"replaces": "7", "id": "8", "name": "Sam"}), 200)["seat"], "A5");
    assert_eq!(folder.read("late.csv"), "\u{feff}id,name,needs\n8,Sam,left\n");
    assert_eq!(server.post("latecomers", &json!({"replaces": "8", "columns": {"needs": ""}}), 200)["seat"], "A2");
    server.post("latecomers", &json!({"replaces": "8", "id": "1"}), 409);
    server.post("latecomers/remove", &json!({"id": "1"}), 409);
    server.post("latecomers/remove", &json!({"id": "8"}), 200);
    assert_eq!(server.log(), ["check-in,7,a,A5", "undo,7,a,A5", "check-in,8,a,A5", "move,8,a,A2", "undo,8,a,A2"]);
    assert_eq!((seats(&folder).len(), server.present()), (1, 0));
    folder.run("check").ok();
}

#[test]
fn an_export_that_gives_a_latecomers_id_to_another_is_noticed() {
    let (folder, server) = open();
    server.post("latecomers", &json!({"id": "7", "name": "Walk In"}), 200);
    folder.write("people.csv", format!("{ROSTER}7,Some Other,\n")).run("check").says(&["has the id of Some Other"]);
    assert_eq!(server.post("checkins", &json!({"id": "7"}), 200)["came_as"], "Walk In");
}

#[test]
fn a_correction_checks_nobody_in_and_a_second_need_is_added() {
    let (folder, server) = open();
    server.post("latecomers", &json!({"name": "Jhon", "key": "a", "columns": {"needs": "left"}}), 200);
    server.post("checkins/undo", &json!({"id": "Jhon"}), 200);
    let row = server.post("latecomers", &json!({"replaces": "Jhon", "name": "John"}), 200);
    assert_eq!((&row["id"], server.present()), (&json!("John"), 0));
    folder.add_to("[[rooms]]", "tags = [\"quiet\"]");
    server.post("latecomers", &json!({"id": "John", "columns": {"needs": "quiet"}}), 200);
    assert!(folder.read("late.csv").contains("left; quiet"));
}

/// A new latecomer with no id, a corrected id, and a removal. Each comes with the ids that are then present.
fn changes() -> [(&'static str, serde_json::Value, &'static str); 3] {
    [
        ("latecomers", json!({"name": "Sam", "key": "a"}), "1 Sam"),
        ("latecomers", json!({"replaces": "Sam", "id": "8", "key": "b"}), "1 8"),
        ("latecomers/remove", json!({"id": "8", "key": "c"}), "1"),
    ]
}

fn files(folder: &Folder) -> [Option<Vec<u8>>; 2] {
    ["plan.csv", "late.csv"].map(|file| std::fs::read(folder.path(file)).ok())
}

#[track_caller]
fn assert_all_are_here(folder: &Folder, server: &Server, ids: &str) {
    assert_eq!(seats(folder).into_keys().collect::<Vec<_>>().join(" "), ids);
    let (rows, count) = (server.json("plan"), ids.split(' ').count());
    assert_eq!((rows.as_array().unwrap().len(), server.present()), (count, count));
    folder.run("check").ok();
}

fn on_log(folder: &Folder, sql: &str) {
    rusqlite::Connection::open(folder.path("attendance.db")).unwrap().execute_batch(sql).unwrap();
}

/// Keeps a file from being replaced, even by root: it becomes a link to where no longer name fits beside it.
#[cfg(target_os = "linux")]
fn hold(folder: &Folder, file: &str) -> impl FnOnce() {
    const LONGEST_PATH: usize = 4095;
    let (path, mut deep) = (folder.path(file), folder.path("").canonicalize().unwrap());
    while deep.as_os_str().len() < LONGEST_PATH - 10 {
        deep.push("d".repeat((LONGEST_PATH - 9 - deep.as_os_str().len()).min(200)));
    }
    std::fs::create_dir_all(&deep).unwrap();
    let held = deep.join("f");
    std::fs::rename(&path, &held).unwrap();
    std::os::unix::fs::symlink(&held, &path).unwrap();
    move || std::fs::rename(held, path).unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_key_does_its_work_once_whichever_write_fails_and_check_ins_go_on() {
    for failing in ["plan.csv", "late.csv", "attendance.db"] {
        let (folder, server) = open();
        folder.write("late.csv", "id,name\n");
        server.post("checkins", &json!({"id": "1"}), 200);
        for (route, body, present) in changes() {
            let (before, is_log) = (files(&folder), failing == "attendance.db");
            let release = (!is_log).then(|| hold(&folder, failing));
            let trigger = "CREATE TRIGGER full BEFORE INSERT ON answers BEGIN SELECT RAISE(ABORT, 'full'); END";
            on_log(&folder, if is_log { trigger } else { "" });
            for _ in 0..3 {
                assert_eq!(server.post(route, &body, 503)["code"], "storage");
                assert!(files(&folder) == before, "{failing}: {body}");
                server.post("checkins", &json!({"id": "1"}), 200);
            }
            if let Some(release) = release {
                release();
            }
            on_log(&folder, "DROP TRIGGER IF EXISTS full");
            assert_eq!(server.post(route, &body, 200), server.post(route, &body, 200));
            assert_all_are_here(&folder, &server, present);
        }
    }
}

#[test]
fn a_key_does_its_work_once_if_hallplan_is_killed_before_it_has_logged_it() {
    let (folder, mut server) = open();
    server.post("checkins", &json!({"id": "1"}), 200);
    for (route, body, present) in changes() {
        let endless =
            "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers) SELECT count(*) FROM numbers";
        on_log(&folder, &format!("CREATE TRIGGER stall BEFORE INSERT ON answers BEGIN SELECT ({endless}); END"));
        let (before, mut stream, text) =
            (files(&folder), TcpStream::connect(&server.address).unwrap(), body.to_string());
        let head = format!("POST /api/{route} HTTP/1.1\r\nHost: {}\r\nContent-Length: {}", server.address, text.len());
        write!(stream, "{head}\r\n\r\n{text}").unwrap();
        let is_written = |_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            files(&folder)[1] != before[1]
        };
        assert!((0..3000).any(is_written));
        drop(server);
        on_log(&folder, "DROP TRIGGER stall");
        server = Server::start(&folder, "");
        assert!(files(&folder) == before, "{body}");
        server.post(route, &body, 200);
        assert_all_are_here(&folder, &server, present);
    }
}
