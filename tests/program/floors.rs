//! Floor plans: a placed room as its editor gets it, and as that saves it.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::harness::{Folder, project};
use crate::serving::Server;

/// Each seat's tags, and its neighbours at each reach.
fn facts(server: &Server) -> Vec<Value> {
    let mut seats = server.json("rooms")[0]["layout"]["seats"].as_array().unwrap().clone();
    seats.sort_by_key(|seat| seat["label"].to_string());
    let of_seat = |seat: &Value| {
        let near =
            ["beside", "cross", "around", "table"].map(|within| near(server, seat["label"].as_str().unwrap(), within));
        json!([seat["label"], seat["tags"], seat["usable"], near])
    };
    seats.iter().step_by(seats.len() / 25 + 1).map(of_seat).collect()
}

fn near(server: &Server, seat: &str, within: &str) -> Vec<String> {
    let answer = server.post("rooms/near", &json!({"room": 0, "seat": seat, "within": within}), 200);
    let mut labels: Vec<String> = serde_json::from_value(answer).unwrap();
    labels.sort();
    labels
}

#[test]
fn a_room_that_is_opened_and_saved_keeps_its_labels_tags_blocks_and_neighbours() {
    let numbered = "label,x,y,tags\n1,0,0,left\n2,1,0,\n3,2,0,broken\n4,0,2,\n5,1,2,\n6,2,2,\n";
    let samples = [
        "rooms/list-features.csv",
        "rooms/list-xy.csv",
        "rooms/pretix.json",
        "rooms/artemis.json",
        "rules/wedding/floor.csv",
    ];
    let files = samples
        .map(|file| project("tests/samples").join(file))
        .into_iter()
        .chain([project("examples/theatre/theatre.csv")]);
    let described = [
        "tables = { count = 3, seats = 4 }\nblock = \"T1-2\"\nseat_tags = { quiet = \"table T2\" }",
        "file = \"numbered.csv\"",
    ];
    for room in files.map(|file| format!("file = {}", json!(file))).chain(described.map(str::to_owned)) {
        let folder = Folder::empty().with_event(1, &[&room], "");
        let server = Server::start(folder.write("numbered.csv", numbered), "");
        let (before, floor) = (facts(&server), server.json("rooms/floor?room=0"));
        server.post("rooms", &json!({"floor": floor, "name": "Hall", "replaces": 0}), 200);
        assert_eq!(facts(&server), before, "{room}");
        assert_eq!(server.json("rooms/floor?room=0")["is_measured"], floor["is_measured"], "{room}");
    }
}

/// Three by three, 1.6 m from side to side and 1 m from front to back.
fn classroom(furniture: &str, seats: usize) -> (Folder, Server) {
    let seat = |index: usize| {
        let (piece, place) = (index / seats, index % seats);
        let x = (piece % 3) as f32 * (1.0 + 0.6 * seats as f32) + 0.6 * place as f32;
        format!("{furniture},P{piece},P{piece}-{place},{x},{},0\n", piece / 3)
    };
    let folder = Folder::empty().with_event(1, &["file = \"room.csv\""], "");
    folder
        .write("room.csv", format!("furniture,row,label,x,y,facing\n{}", (0..9 * seats).map(seat).collect::<String>()));
    let server = Server::start(&folder, "");
    (folder, server)
}

#[test]
fn desks_in_a_line_are_a_row_and_each_is_a_table() {
    let seat = |seat: u8| format!("row,Z,Z{seat},{},9,0\n", f64::from(seat) / 2.0);
    let close_row: String = (0..30).map(seat).collect();
    for others in ["", &close_row] {
        let (folder, _) = classroom("desk", 1);
        let server = Server::start(folder.write("room.csv", folder.read("room.csv") + others), "");
        assert_eq!(near(&server, "P4-0", "beside"), ["P3-0", "P5-0"]);
        assert_eq!(near(&server, "P4-0", "cross"), ["P1-0", "P3-0", "P5-0", "P7-0"]);
        assert_eq!([near(&server, "P4-0", "around").len(), near(&server, "P4-0", "table").len()], [8, 0]);
    }
}

#[test]
fn a_bench_is_a_table_and_has_neighbours_in_front_and_behind() {
    let (folder, server) = classroom("Bench", 2);
    assert_eq!(near(&server, "P4-0", "table"), ["P4-1"]);
    assert_eq!(near(&server, "P4-0", "cross"), ["P1-0", "P4-1", "P7-0"]);
    folder.write("room.csv", folder.read("room.csv").replace("Bench,P8", "sofa,P8"));
    folder.run("room room.csv").refuses(&["found the furniture \"sofa\""]);
}

#[test]
fn two_pieces_of_one_name_are_refused() {
    let (_folder, server) = classroom("desk", 1);
    let mut floor = server.json("rooms/floor?room=0");
    floor["pieces"][1]["name"] = "p0".into();
    assert!(
        server.post("rooms/preview", &json!({"floor": floor}), 400)["error"].to_string().contains("name of its own")
    );
}

#[test]
fn tables_that_all_have_one_side_face_the_front() {
    let seat = |seat: usize| format!("T{},{},{},{}\n", seat / 3, seat % 3, seat % 3 + seat / 3 % 2 * 5, seat / 6 * 2);
    let folder = Folder::empty().with_event(1, &["file = \"room.csv\""], "");
    folder.write("room.csv", format!("table,seat,x,y\n{}", (0..24).map(seat).collect::<String>()));
    let floor = Server::start(&folder, "").json("rooms/floor?room=0");
    let seats = floor["pieces"].as_array().unwrap().iter().flat_map(|piece| piece["seats"].as_array().unwrap());
    assert_eq!(seats.filter(|seat| seat["facing"].as_f64().unwrap().rem_euclid(360.0) < 1.0).count(), 24);
}

#[test]
fn people_stay_on_their_chairs_when_tables_get_other_names() {
    let folder = Folder::empty().with_event(12, &["name = \"Hall\"\ntables = { count = 3, seats = 4 }"], "");
    folder.run("plan").ok();
    let (server, before) = (Server::start(&folder, ""), folder.read("plan.csv"));
    let first = server.row("P1");
    let other = folder.rows("plan.csv").into_iter().find(|row| row["id"] != "P1").unwrap();
    for seat in [&json!(other["seat"]), &first["seat"]] {
        server.post("moves", &json!({"id": "P1", "room": "Hall", "seat": seat, "occupant": other["id"]}), 200);
    }
    // T1 goes, and T3 takes its name.
    let mut floor = server.json("rooms/floor?room=0");
    floor["pieces"].as_array_mut().unwrap().remove(0);
    let floor: Value = serde_json::from_str(&floor.to_string().replace("T3", "T1")).unwrap();
    let labels = (1..=4)
        .flat_map(|seat| [(format!("T1-{seat}"), json!(null)), (format!("T3-{seat}"), json!(format!("T1-{seat}")))]);
    let (labels, version) = (labels.collect::<Value>(), server.json("settings")["version"].clone());
    let saved = server.post("rooms", &json!({"floor": floor, "name": "Barn", "replaces": 0, "labels": labels}), 200);
    let seats = || {
        folder
            .rows("plan.csv")
            .into_iter()
            .map(|row| (row["id"].clone(), row["seat"].clone()))
            .collect::<BTreeMap<_, _>>()
    };
    let after = seats();
    assert!(!folder.read("plan.csv").contains("Hall"));
    assert_eq!(server.json("seating")["first_seats"]["P1"], json!({"room": "Barn", "seat": after["P1"]}));

    server.post("settings/undo", &json!({"version": saved["version"], "to": version}), 200);
    assert_eq!(folder.read("plan.csv"), before);
    for (id, old) in seats() {
        assert_eq!(
            after[&id],
            if old.starts_with("T1") { format!("{old} (removed)") } else { old.replace("T3", "T1") }
        );
    }
}
