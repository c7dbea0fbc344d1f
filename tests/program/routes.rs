//! Every route's answer in one visit, against `tests/recorded/routes.json`.
//!
//! Programs rely on these answers, so one may gain a key but never lose or change one. After adding a step or
//! rewording a message, run this with `HALLPLAN_RECORD=1` and read the diff.

use serde_json::{Value, json};

use crate::harness::{Folder, project};
use crate::serving::Server;

struct Visit {
    server: Server,
    steps: Vec<Value>,
}

impl Visit {
    fn send(&mut self, request: &str, body: &str) -> Value {
        let (status, text) = self.server.raw(request, body);
        let answer: Value = serde_json::from_str(&text).unwrap_or(json!(text));
        let route = request.split("?version").next().unwrap();
        self.steps.push(json!({"request": route, "status": status, "answer": without_serials(answer.clone())}));
        answer
    }

    fn get(&mut self, route: &str) -> Value {
        self.send(&format!("GET /api/{route}"), "")
    }

    fn post(&mut self, route: &str, body: &Value) -> Value {
        self.send(&format!("POST /api/{route}"), &body.to_string())
    }

    fn upload(&mut self, kind: &str, name: &str, contents: &str) {
        self.send(&format!("POST /api/uploads?kind={kind}&name={name}"), contents);
    }

    fn set(&mut self, path: &[&str], value: &Value) {
        let version = self.server.json("settings")["version"].clone();
        let changes = json!({"version": version, "changes": [{"path": path, "value": value}]});
        self.send("PATCH /api/settings", &changes.to_string());
    }

    fn look_at_every_page(&mut self) {
        for route in ["settings", "people", "rooms", "seating", "plan", "desk", "attendance.csv"] {
            self.get(route);
        }
    }
}

/// Of a version, a proposal's number or an event's id, only the type stays the same.
fn without_serials(mut answer: Value) -> Value {
    for key in ["version", "number"] {
        if let Some(serial) = answer.get_mut(key) {
            *serial = if serial.is_string() { json!("") } else { json!(0) };
        }
    }
    if let Some(id) = answer.pointer_mut("/event/id") {
        *id = json!("");
    }
    answer
}

fn keeps(new: &Value, old: &Value) -> bool {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().all(|(key, old)| new.get(key).is_some_and(|new| keeps(new, old)))
        }
        (Value::Array(new), Value::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| keeps(new, old))
        }
        _ => new == old,
    }
}

fn set_up(visit: &mut Visit) {
    visit.look_at_every_page();
    visit.upload("join", "needs.csv", "id,needs\n1,left\n");
    visit.upload("roster", "people.csv", "id,name,school\n1,Ada,North\n2,Bo,North\n,Cy,South\n");
    visit.get("people");
    visit.set(&["roster", "ignore"], &json!(["Cy"]));
    visit.upload("join", "needs.csv", "id,needs\n1,left\n");
    visit.get("seating");
    visit.upload("room", "marks.csv", "V,V,V\n");
    visit.upload("room", "hall.csv", "door,A1:left,A2,A3,Stage\n");
    let drawing = json!({"cells": [["door", "B1", "B2:broken", "outlet"]], "name": "Annex"});
    visit.post("rooms/preview", &drawing);
    visit.post("rooms", &drawing);
    visit.post("rooms", &drawing);
    visit.set(&["rooms", "1", "max"], &json!(0));
    visit.set(&["rules", "apart"], &json!({"school": "beside"}));
    visit.set(&["rules", "spacing"], &json!("far"));
    visit.set(&["roster", "file"], &json!("other.csv"));
    visit.send("PATCH /api/settings", r#"{"version": "old", "changes": []}"#);
}

fn plan(visit: &mut Visit) {
    visit.post("print", &json!({}));
    visit.post("latecomers", &json!({"id": "3"}));
    let number = visit.post("proposals", &json!({}))["number"].clone();
    for _ in 0..2 {
        visit.post("proposals/accept", &json!({"number": number}));
    }
    let to = |seat: &str, more: &str| format!(r#"{{"id": "2", "room": "hall", "seat": "{seat}"{more}}}"#);
    for body in
        [to("Z9", ""), to("A1", ""), to("A2", r#", "dry_run": true"#), to("A2", ""), to("A2", r#", "force": true"#)]
    {
        visit.send("POST /api/moves", &body);
    }
    visit.post("print", &json!({}));
    visit.look_at_every_page();
    let number = visit.post("proposals", &json!({"effort": 2}))["number"].clone();
    visit.post("proposals/accept", &json!({"number": number}));
    visit.post("print", &json!({}));
    visit.send("GET /print/mail-merge.csv", "");
    visit.send("GET /print/other.html", "");
}

fn run_the_door(visit: &mut Visit) {
    let seen = visit.get("desk");
    for (route, id) in [("checkins", "01"), ("checkins", "9"), ("checkins", "2"), ("checkins/undo", "2")] {
        visit.post(route, &json!({"id": id}));
    }
    visit.get(&format!("desk?version={}&entry={}", seen["version"], seen["entry"]));
    visit.post("checkins", &json!({}));
    for (id, name, school) in
        [("", "Di", ""), ("1", "Di", ""), ("Cy", "", ""), ("4", "Di", "North"), ("4", "Di", "West")]
    {
        visit.post("latecomers", &json!({"id": id, "name": name, "columns": {"school": school}}));
    }
    visit.get("plan");
    visit.set(&["rules", "spacing"], &json!("wide"));
    visit.post("proposals", &json!({}));
}

fn add_files(visit: &mut Visit) {
    let files = r#"[{"name":"more.csv","size":27},{"name":"rooms.csv","size":21}]"#.replace('"', "%22");
    visit.send(&format!("POST /api/uploads/all?files={files}"), "id,name,school\n77,Eve,West\nRoom,Capacity\nGym,20\n");
}

fn play(visit: &mut Visit) {
    let game = json!({"map": "@a#*\n.##.", "events": ["any", "party 2", "table"], "order": "urdl"});
    for route in ["arrive", "number", "shuffle"] {
        visit.post(&format!("playground/{route}"), &game);
    }
    visit.post("playground/number", &json!({"map": "?"}));
}

#[test]
fn the_routes_answer_as_recorded() {
    let folder = Folder::empty();
    let mut visit = Visit { server: Server::start(&folder, ""), steps: Vec::new() };
    for part in [set_up, plan, run_the_door, play, add_files] {
        part(&mut visit);
    }
    let path = project("tests/recorded/routes.json");
    if std::env::var_os("HALLPLAN_RECORD").is_some() {
        let lines: Vec<String> = visit.steps.iter().map(Value::to_string).collect();
        std::fs::write(&path, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
    }
    let recorded: Vec<Value> = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert_eq!(visit.steps.len(), recorded.len());
    for (step, recorded) in visit.steps.iter().zip(&recorded) {
        assert!(keeps(step, recorded), "found\n{step}\nexpected\n{recorded}");
    }
}
