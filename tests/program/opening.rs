//! `hallplan open`: the start page's routes, and the door desk's link.

use std::net::{TcpListener, TcpStream};

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::serving::{Server, planned};

/// The program stands in for the browser: it refuses the address, and ends.
pub fn open(home: &Folder, arguments: &str) -> Server {
    Server::run(home.command(&format!("open {arguments}")).env("BROWSER", env!("CARGO_BIN_EXE_hallplan")), 1)
}

fn enter(start: &Server, route: &str, body: &Value) -> Server {
    let address = &start.post(&format!("start/{route}"), body, 200)["address"];
    Server::at(vec![address.as_str().unwrap().to_owned()], None)
}

pub fn titles(start: &Server) -> Vec<String> {
    let events = start.json("start")["events"].take();
    events.as_array().unwrap().iter().map(|event| event["title"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn with_no_desktop_no_arguments_print_the_help() {
    let printed = std::process::Command::new(env!("CARGO_BIN_EXE_hallplan")).env_clear().output().unwrap();
    assert_eq!(printed.status.code(), Some(2));
    assert!(String::from_utf8(printed.stderr).unwrap().contains("Usage: hallplan"));
}

#[test]
fn a_busy_port_gives_way_to_another() {
    let (home, busy) = (Folder::empty(), TcpListener::bind("127.0.0.1:0").unwrap());
    let start = open(&home, &format!("--port {}", busy.local_addr().unwrap().port()));
    assert_ne!(start.address, busy.local_addr().unwrap().to_string());
    assert_eq!(start.json("start")["folder"], json!(home.path("hallplan-events")));
    home.write("people.csv", "name").run("open people.csv").refuses(&["this file is not an event"]);
}

#[test]
fn each_event_has_a_folder_and_an_address_of_its_own() {
    let home = Folder::empty();
    let start = open(&home, "--port 0");
    let new = enter(&start, "new", &json!({"title": " ../Prüfung: \"1\"\n"}));
    let example = enter(&start, "example", &json!({"example": "exam"}));
    enter(&start, "example", &json!({"example": "exam"}));
    assert_eq!(new.json("settings")["settings"]["title"], "../Prüfung: \"1\"");
    assert_eq!(example.json("people")["count"], 96);
    for folder in ["Prüfung- -1", "example-exam", "example-exam-2"] {
        assert!(home.path("hallplan-events").join(folder).join("event.toml").exists(), "{folder}");
    }
    let again = enter(&example, "open", &json!({"path": "\"~/hallplan-events/Prüfung- -1/event.toml\""}));
    assert_eq!(again.address, new.address);
    assert_eq!(titles(&start), ["../Prüfung: \"1\"", "CS 101 final", "CS 101 final"]);
    for title in ["cs 101  FINAL", " ", &"x".repeat(201)] {
        start.post("start/new", &json!({"title": title}), 400);
    }
}

#[test]
fn an_event_that_was_opened_is_listed_while_it_is_there() {
    let (home, event) = (Folder::empty(), planned(3));
    assert_eq!(open(&home, &format!("{} --port 0", event.path("").display())).present(), 0);
    let start = open(&home, "--port 0");
    assert_eq!(start.json("start")["events"][0]["has_plan"], true);
    std::fs::remove_file(event.path("event.toml")).unwrap();
    assert_eq!(titles(&start), [""; 0]);
    for (path, why) in [("", "holds no event"), ("plan.csv", "is not an event"), ("gone", "no such folder")] {
        for route in ["start/open", "start/show"] {
            let refusal = start.post(route, &json!({"path": event.path(path)}), 404);
            assert!(refusal["error"].as_str().unwrap().contains(why), "{refusal}");
        }
    }
}

#[test]
fn a_folder_that_is_moved_is_not_made_again_nor_given_to_a_new_event() {
    let home = Folder::empty();
    let start = open(&home, "--port 0");
    let event = enter(&start, "example", &json!({"example": "exam"}));
    let (old, new) = (home.path("hallplan-events/example-exam"), home.path("finals"));
    home.run("plan hallplan-events/example-exam").ok();
    let who = json!({"id": event.json("plan")[0]["id"]});
    std::fs::rename(&old, &new).unwrap();
    assert!(event.post("checkins", &who, 503)["error"].as_str().unwrap().contains("moved, renamed or deleted"));
    assert_ne!(enter(&start, "example", &json!({"example": "exam"})).address, event.address);
    assert!(!old.exists());
    std::fs::rename(&new, &old).unwrap();
    event.post("checkins", &who, 200);
}

#[test]
fn the_start_page_is_guarded_and_is_not_part_of_serve() {
    let folder = planned(3);
    let opened = open(&folder, ". --port 0");
    for request in ["GET /api/start", "POST /api/start/stop", "POST /api/start/new", "POST /api/phones"] {
        for header in ["Origin: http://example.com", "Origin: null", "Host: example.com"] {
            assert_eq!(opened.raw(&format!("{request}\n{header}"), "{}").0, 403, "{request} {header}");
        }
        assert_eq!(Server::start(&folder, "").raw(request, "{}").0, 404);
    }
}

#[test]
fn the_phones_link_opens_the_door_desk_only_and_only_while_it_is_on() {
    let folder = planned(3);
    let opened = open(&folder, ". --port 0");
    assert_eq!(opened.json("phones")["is_on"], false);
    let switch = |is_on: bool| opened.post("phones", &json!({"is_on": is_on}), 200);
    let on = switch(true);
    assert_eq!((&on["is_on"], switch(true) == on), (&json!(true), true));
    // On no network there is no link.
    let Some(link) = on["links"][0]["address"].as_str() else { return assert_eq!(switch(false)["is_on"], false) };
    let (phone, token) = (Server::at(vec![link.to_owned()], None), link.split_once('?').unwrap().1);
    phone.post(&format!("checkins?{token}"), &json!({"id": "2"}), 200);
    assert_eq!(opened.present(), 1);
    phone.post("checkins", &json!({"id": "1"}), 401);
    for (route, status) in [("print", 403), ("start/stop", 404), ("phones", 404)] {
        phone.post(&format!("{route}?{token}"), &json!({}), status);
    }
    assert_eq!(switch(false)["links"], json!([]));
    assert!(TcpStream::connect(&phone.address).is_err());
    assert!(!switch(true).to_string().contains(token));
}

#[test]
fn the_page_stops_it() {
    let folder = planned(3);
    let mut opened = open(&folder, ". --port 0");
    opened.post("phones", &json!({"is_on": true}), 200);
    opened.post("start/stop", &json!({}), 200);
    assert!(opened.child.take().unwrap().wait().unwrap().success());
}

#[test]
fn after_a_restart_an_event_is_back_at_its_address_and_is_not_read_until_asked_for() {
    let (home, event) = (Folder::empty(), planned(3));
    let address = enter(&open(&home, "--port 0"), "open", &json!({"path": event.path("")})).links.clone();
    event.write("late.csv", "id,name\n9,Late\n");
    let _start = open(&home, "--port 0");
    assert!(!event.read("plan.csv").contains("Late"));
    assert_eq!(Server::at(address, None).json("plan").as_array().unwrap().len(), 4);
    assert!(event.read("plan.csv").contains("Late"));
}
