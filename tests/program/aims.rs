//! Earlier plans, rooms for groups, distance, sockets and spare seats.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::questions::answer;
use crate::serving::Server;

fn event(people: usize, rooms: &[&str], rules: &str) -> Folder {
    Folder::empty().with_event(people, rooms, rules)
}

fn people_by_room(summary: &Value) -> Vec<u64> {
    summary["rooms"].as_array().unwrap().iter().map(|room| room["people"].as_u64().unwrap()).collect()
}

#[test]
fn a_second_exam_gives_new_seats_and_neighbours_in_a_full_room() {
    let folder = event(60, &["size = [6, 10]"], "");
    folder.run("plan -o first.csv").exits(0);
    folder.add_to("[rules]", r#"unlike = ["first.csv"]"#);
    assert_eq!(folder.planned()["aims"], json!(["Nobody has their earlier seat or neighbour."]));
    let again = folder.run("check --plan first.csv --json").json();
    assert_eq!((&again["same_seats"], &again["same_neighbours"]), (&json!(60), &json!(194)));
    folder.add_to("[[rooms]]", r#"name = "Gym""#).run("plan --fresh").refuses(&["which room is \"Room 1\"?"]);
}

#[test]
fn groups_keep_to_one_room_and_few_rooms_are_used() {
    let rooms = ["size = [2, 3]", "size = [2, 5]", "size = [3, 3]", "size = [4, 4]"];
    assert_eq!(event(36, &rooms, r#"same_room = "party""#).planned()["splits"], 0);
    assert_eq!(event(40, &rooms, r#"same_room = "party""#).planned()["splits"], 1);
    assert_eq!(people_by_room(&event(26, &rooms, r#"fill = "fewest-rooms""#).planned()), [0, 10, 0, 16]);
}

#[test]
fn a_room_may_be_only_for_some() {
    let rooms = ["size = [3, 3]\nonly = { party = \"G0\" }", "size = [2, 4]"];
    assert_eq!(people_by_room(&event(12, &rooms, "").planned()), [4, 8]);
    event(13, &rooms, "").run("plan").exits(3).says(&["kept out of Room 1 by `only`"]);
}

#[test]
fn far_and_spread_use_the_whole_room() {
    let folder = event(1, &["size = [10, 10]"], r#"far = "school""#);
    let lines: Vec<String> = (0..100).map(|person| format!("P{person},S{}\n", person % 5)).collect();
    folder.write("people.csv", format!("name,school\n{}", lines.concat()));
    assert!((folder.planned()["closest"].as_f64().unwrap() - 5_f64.sqrt()).abs() < 1e-3);

    let summary = event(4, &["size = [9, 9]"], r#"fill = "spread""#).planned();
    let seats: BTreeSet<&str> =
        summary["seats"].as_array().unwrap().iter().map(|seat| seat["seat"].as_str().unwrap()).collect();
    assert_eq!(seats, ["A1", "A9", "I1", "I9"].into());
}

#[test]
fn an_outlet_serves_as_many_as_it_has_sockets() {
    let room = "outlet,A1,A2,A3,,,,,A4,A5,A6,outlet:3\n,B1,B2,B3,,,,,B4,B5,B6,\n";
    let with = |people| {
        let folder = event(people, &[r#"file = "room.csv""#], "needs = [\"power\"]\nsockets = 2");
        folder.write("room.csv", room);
        folder
    };
    let summary = with(5).planned();
    let on_the_left = |seat: &&Value| seat["seat"].as_str().unwrap().ends_with(['1', '2', '3']);
    assert_eq!(summary["seats"].as_array().unwrap().iter().filter(on_the_left).count(), 2);
    with(6).run("plan").exits(3).says(&["sockets for at most 5 of 6"]);
}

#[test]
fn a_seat_to_avoid_is_not_given() {
    let folder = event(1, &["size = [1, 3]\nseat_tags = { window = [\"A1\", \"A2\"] }"], "");
    folder.write("people.csv", "name,not\nAnn,Window\nBo,\n").add_to("[roster]", r#"avoid = "not""#);
    assert_eq!(folder.planned()["seats"][0]["seat"], "A3");
    folder.write("plan.csv", "room,seat,id\nRoom 1,A1,Ann\nRoom 1,A3,Bo\n");
    assert_eq!(folder.run("check --json").exits(1).json()["broken"][0]["rule"], "avoid");
}

#[test]
fn the_example_exam_has_room_for_the_latecomers_that_it_promises() {
    let folder = Folder::like("examples/exam");
    assert_eq!(folder.planned()["spare"], json!({"any": 5, "left": 2}));
    let server = Server::start(&folder, "");
    for (late, needs) in ["", "", "", "", "", "left", "left"].into_iter().enumerate() {
        server.post("latecomers", &json!({"id": format!("L{late}"), "name": "Late", "columns": {"Needs": needs}}), 200);
    }
}

#[test]
fn the_scarce_spare_seats_are_kept_first() {
    let room = "size = [10, 10]\nseat_tags = { left = [\"A1\", \"A2\"] }";
    let folder = Folder::empty().with_event(95, &[room], "spare = { left = 2, any = 10 }");
    folder.run("plan").exits(0).says(&["3 of 10 with no need and 2 with the need `left`"]);
}

#[test]
fn what_an_earlier_plan_does_not_tell_is_not_called_different() {
    let folder = Folder::empty().with_event(3, &["size = [3, 3]"], "unlike = [\"old.csv\"]");
    folder.write("old.csv", "room,seat,id,name\nRoom 1,A1,P0,P0\nRoom 1,A2,17,P1\nGym,A1,P2,P2\n");
    folder.run("plan").refuses(&["with another id", "which room is \"Gym\"?"]);
    for _ in 0..2 {
        answer(&folder, "Go on without those seats");
    }
    folder.run("plan").exits(0).says(&["Nobody is known to have", "For 2 people, the earlier plan does not tell."]);
}
