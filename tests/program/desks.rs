//! Several desks at once: whose undo takes back what.

use std::collections::{BTreeSet, VecDeque};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::planning::event;
use crate::serving::{Server, planned};

fn scan(server: &Server, id: &str, key: &str) {
    server.post("checkins", &json!({"id": id, "key": key}), 200);
}

/// Whether they are still present.
fn undo(server: &Server, id: &str, of: &str) -> bool {
    server.post("checkins/undo", &json!({"id": id, "of": of}), 200)["present"] == true
}

#[test]
fn an_undo_takes_back_only_the_check_in_that_it_is_of() {
    let folder = planned(2);
    let server = Server::start(&folder, "");
    scan(&server, "001", "b");
    scan(&server, "1", "a");
    assert_eq!(["a", "a", "overtaken", "b"].map(|of| undo(&server, "001", of)), [true, true, true, false]);
    scan(&server, "001", "overtaken");
    assert_eq!(server.log(), ["check-in,001,a,B1", "undo,001,a,B1"]);

    server.post("checkins", &json!({"id": "002"}), 200);
    scan(&server, "002", "c");
    let standing = server.post("checkins/undo", &json!({"id": "002", "of": "c"}), 200)["standing"].take();
    assert!(!undo(&server, "002", standing[0].as_str().unwrap()));
    scan(&server, "002", "f");
    scan(&server, "002", "d");
    assert_eq!(server.post("checkins/undo", &json!({"id": "002"}), 200)["present"], false);
    scan(&server, "002", "e");
    assert_eq!(["d", "e"].map(|of| undo(&server, "002", of)), [true, false]);
}

#[test]
fn a_latecomers_check_ins_outlast_a_corrected_id() {
    let folder = planned(1);
    let server = Server::start(&folder, "");
    server.post("latecomers", &json!({"id": "7", "name": "Sam", "key": "a"}), 200);
    scan(&server, "7", "b");
    server.post("latecomers", &json!({"replaces": "7", "id": "8", "key": "c"}), 200);
    assert_eq!(["a", "b"].map(|of| undo(&server, "8", of)), [true, false]);
}

/// Each desk sends its requests in order, and again if it hears nothing. Old ones may turn up again at any time.
#[test]
fn whoever_was_confirmed_and_not_taken_back_is_present_through_outages_and_restarts() {
    for seed in 0..4 {
        let (mut rng, folder) = (Rng::with_seed(seed), planned(4));
        let mut server = Server::start(&folder, "");
        let mut queues: Vec<VecDeque<(&str, Value)>> = vec![VecDeque::new(); 2 + seed as usize % 2];
        let mut undoable: Vec<Vec<Value>> = vec![Vec::new(); queues.len()];
        let (mut is_offline, mut arrived) = (vec![false; queues.len()], Vec::new());
        let (mut confirmed, mut taken_back) = (BTreeSet::new(), BTreeSet::new());
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        for step in 0..400 {
            let (desk, key) = (rng.usize(..queues.len()), step.to_string());
            match rng.u8(..40) {
                0 => server = Server::start(&folder, ""),
                1..4 => is_offline[desk] ^= true,
                4..9 => {
                    let body = json!({"id": format!("00{}", rng.u8(1..=4)), "key": key});
                    undoable[desk].push(body.clone());
                    queues[desk].push_back(("checkins", body));
                }
                9..15 if !undoable[desk].is_empty() => {
                    let place = rng.usize(..undoable[desk].len());
                    let of = undoable[desk].remove(place);
                    queues[desk].push_back(("checkins/undo", json!({"id": of["id"], "of": of["key"], "key": key})));
                }
                15..18 => rng
                    .choice(&arrived)
                    .into_iter()
                    .for_each(|(route, body): &(&str, Value)| drop(server.post(route, body, 200))),
                _ if let Some((route, body)) = queues[desk].front().filter(|_| !is_offline[desk]).cloned() => {
                    server.post(route, &body, 200);
                    match body.get("of") {
                        Some(of) => taken_back.insert(text(of)),
                        None => confirmed.insert((text(&body["key"]), text(&body["id"]))),
                    };
                    arrived.push((route, body));
                    queues[desk].drain(..usize::from(rng.u8(..4) > 0));
                }
                _ => continue,
            }
            let standing = confirmed.iter().filter(|(key, _)| !taken_back.contains(key));
            let exported = server.get("attendance.csv");
            let present = exported.lines().filter(|row| row.ends_with('Z')).map(|row| row.split(',').nth(2).unwrap());
            let expected: BTreeSet<&str> = standing.map(|(_, id)| id.as_str()).collect();
            assert_eq!(present.collect::<BTreeSet<_>>(), expected, "seed {seed}, step {step}");
        }
        assert!(taken_back.len() > 10 && server.log().len() > 5, "seed {seed}");
    }
}

#[test]
fn a_desk_knows_the_people_of_other_sittings_and_their_latecomers() {
    let folder = event("id,name,day\n1,Ada,am\n1,Ada,pm\n2,Bo,pm\n2,Bo,night\n", "####", "");
    folder.add_to("[roster]", "sitting = \"day\"").run("plan").ok();
    let server = Server::start(&folder, "");
    let others = || server.json("desk?sitting=am")["event"]["others"].take();
    assert_eq!(others(), json!([{"id": "2", "name": "Bo", "sittings": "night and pm"}]));
    server.post("latecomers?sitting=pm", &json!({"id": "3", "name": "Cy"}), 200);
    server.get("seating?sitting=am");
    assert_eq!(others()[1], json!({"id": "3", "name": "Cy", "sittings": "pm"}));
    assert_eq!(
        server.post("checkins?sitting=am", &json!({"id": "3"}), 404)["error"],
        "The id \"3\" is not in this sitting, but in pm."
    );
}
