//! The routes with no server, on the disk's twin in memory.

use std::path::{Path, PathBuf};
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use super::{Request, Role, Routes, Served, routes};
use crate::message::Audience;
use crate::workspace::files::DISK;
use crate::workspace::{Memory, Stamps, Store, Workspace};

struct Event(Routes, Store, PathBuf);

impl Event {
    /// With a plan, and one of its three people present.
    fn new(store: Store, folder: &Path) -> Self {
        let files = [
            ("event.toml", "roster = { file = 'p.csv', id = 'id' }\nrooms = [{ name = 'a', size = [1, 6] }]"),
            ("p.csv", "id,name\n1,Ada\n2,Bo\n3,Cy"),
            ("plan.csv", "room,seat,id\na,A1,1\na,A2,2\na,A3,3"),
        ];
        files.iter().try_for_each(|(name, text)| store.create(&folder.join(name), text.as_bytes())).unwrap();
        let event =
            Self(routes(&Served::new(Workspace::on(store, folder).shared().unwrap(), None)), store, folder.into());
        assert_eq!(event.ask("POST /api/checkins", &json!({"id": "1"})).0, 200);
        event
    }

    fn ask(&self, route: &str, body: &Value) -> (u16, String) {
        let ((method, path), body) = (route.split_once(' ').unwrap(), body.to_string());
        let (role, audience) = (Role::Organiser, Audience::Terminal);
        let response = self.0.answer(&Request { method, path, query: "id=1", body: body.as_bytes(), role, audience });
        (response.status, String::from_utf8_lossy(&response.body).into_owned())
    }

    fn state(&self) -> impl PartialEq + std::fmt::Debug + use<> {
        let files = ["plan.csv", "late.csv", "print/doors.html"].map(|name| self.1.own_text(&self.2.join(name)));
        (files, self.ask("GET /api/plan", &Value::Null))
    }
}

#[test]
fn the_disk_and_its_twin_give_the_same_answers_and_files() {
    let (mut rng, folder) = (Rng::with_seed(27), tempfile::tempdir().unwrap());
    let events = [Event::new(DISK, folder.path()), Event::new(Memory::leaked(Duration::default), folder.path())];
    for _ in 0..80 {
        let route = rng.choice(["checkins", "checkins/undo", "latecomers", "latecomers/remove", "moves", "print"]);
        let body = json!({"id": rng.u8(1..8).to_string(), "room": "a", "seat": format!("A{}", rng.u8(1..7))});
        let [disk, twin] =
            events.each_ref().map(|own| (own.ask(&format!("POST /api/{}", route.unwrap()), &body), own.state()));
        assert_eq!(disk, twin);
    }
}

#[test]
fn a_latecomer_whose_write_fails_changes_nothing() {
    for file in ["plan.csv", "late.csv"] {
        let memory = Memory::leaked(Duration::default);
        let (event, who) = (Event::new(memory, "event".as_ref()), json!({"id": "4", "key": "k"}));
        let before = event.state();
        *memory.locked.lock().unwrap() = Some(event.2.join(file));
        assert_eq!((event.ask("POST /api/latecomers", &who).0, event.state()), (503, before));
        *memory.locked.lock().unwrap() = None;
        assert!(event.ask("POST /api/latecomers", &who).1.contains(r#""seat":"A4""#));
    }
}

#[test]
fn a_read_never_writes_and_the_next_change_logs_a_move_by_hand() {
    let event @ Event(_, store, folder) = &Event::new(Memory::leaked(Duration::default), "event".as_ref());
    store.replace(&folder.join("plan.csv"), b"room,seat,id\na,A6,1\na,A2,2\na,A3,3").unwrap();
    let stamps = || Stamps::of(*store, store.list(folder)).digest();
    let before = stamps();
    // A grid has no floor plan.
    let is_read = |name: &&str| name.starts_with("GET") && !name.ends_with('*') && !name.ends_with("floor");
    for route in event.0.names().filter(is_read).chain(["POST /api/proposals"]) {
        assert_eq!((event.ask(route, &json!({})).0, stamps()), (200, before.clone()), "{route}");
    }
    event.ask("POST /api/checkins", &json!({"id": "2"}));
    assert!(event.ask("GET /api/log.csv", &Value::Null).1.contains("move,1,a,A6"));
}
