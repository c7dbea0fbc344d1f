//! Adding, correcting and removing people at the door.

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
