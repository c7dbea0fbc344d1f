//! The server's routes and guards. Its pages are tested in `tests/browser`.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::planning::{event, hall, roster, seats};

pub struct Server {
    /// With none, another has started it.
    pub child: Option<Child>,
    pub address: String,
    pub links: Vec<String>,
}

impl Server {
    pub fn start(folder: &Folder, options: &str) -> Self {
        Self::run(
            &mut folder.command(format!("serve --port 0 {options}").trim_end()),
            if options.is_empty() { 1 } else { 2 },
        )
    }

    /// The command prints so many links.
    pub fn run(command: &mut Command, links: usize) -> Self {
        let mut child = command.spawn().unwrap();
        let printed = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        let links: Vec<String> = printed.take(links).collect();
        Self::at(links, Some(child))
    }

    pub fn at(links: Vec<String>, child: Option<Child>) -> Self {
        let port = links[0].split([':', '/']).nth(4).unwrap();
        Self { child, address: format!("127.0.0.1:{port}"), links }
    }

    /// The status and the body. `head` is the request's first line without its version, and any more headers.
    pub fn raw(&self, head: &str, body: impl AsRef<[u8]>) -> (u16, String) {
        let (status, answer) = self.bytes(head, body.as_ref());
        (status, String::from_utf8(answer).unwrap())
    }

    pub fn bytes(&self, head: &str, body: &[u8]) -> (u16, Vec<u8>) {
        let (first, more) =
            head.split_once('\n').map_or((head, String::new()), |(first, more)| (first, format!("{more}\r\n")));
        let unless_given =
            |name: &str, value: &str| if more.contains(name) { String::new() } else { format!("{name}: {value}\r\n") };
        let usual = unless_given("Host", &self.address) + &unless_given("Content-Length", &body.len().to_string());
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream
            .write_all(
                &[format!("{first} HTTP/1.1\r\n{usual}{more}Connection: close\r\n\r\n").as_bytes(), body].concat(),
            )
            .unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let body = answer.split_off(memchr::memmem::find(&answer, b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8_lossy(&answer[9..12]).parse().unwrap(), body)
    }

    pub fn get(&self, route: &str) -> String {
        let (status, body) = self.raw(&format!("GET /api/{route}"), "");
        assert_eq!(status, 200, "{body}");
        body
    }

    pub fn json(&self, route: &str) -> Value {
        serde_json::from_str(&self.get(route)).unwrap()
    }

    #[track_caller]
    pub fn post(&self, route: &str, body: &Value, status: u16) -> Value {
        let (got, answer) = self.raw(&format!("POST /api/{route}"), body.to_string());
        assert_eq!(got, status, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }

    /// Sends a file to a route that must take it.
    #[track_caller]
    pub fn upload(&self, route: &str, contents: &str) -> Value {
        let (status, answer) = self.raw(&format!("POST /api/{route}"), contents);
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }

    /// Changes a setting. The path's keys are parted by dots.
    #[track_caller]
    pub fn set(&self, path: &str, value: &Value, status: u16) -> Value {
        let change = json!({"path": path.split('.').collect::<Vec<_>>(), "value": value});
        let body = json!({"version": self.json("settings")["version"], "changes": [change]});
        let (got, answer) = self.raw("PATCH /api/settings", body.to_string());
        assert_eq!(got, status, "{answer}");
        serde_json::from_str(&answer).unwrap()
    }

    /// Gives one of a question's answers, as its button does.
    #[track_caller]
    pub fn answer(&self, answer: &Value) {
        let (setting, seen) = (&answer["setting"], self.json("settings"));
        let (heading, name) =
            setting["key"].as_str().unwrap().split_once('.').unwrap_or_else(|| (setting["key"].as_str().unwrap(), ""));
        let (owner, mention) = (&setting["owner"], &setting["mention"]);
        let path = match (owner["entry"].as_str(), owner["room"].as_u64(), owner["file"]["join"].as_u64()) {
            (Some(entry), ..) => vec![heading.to_owned(), entry.to_owned()],
            (_, Some(room), _) => vec!["rooms".into(), room.to_string(), name.into()],
            (.., Some(join)) => vec!["roster".into(), "join".into(), join.to_string(), name.into()],
            _ => [heading, name].into_iter().filter(|key| !key.is_empty()).map(str::to_owned).collect(),
        };
        let items = |value: &Value| value.as_array().cloned().unwrap_or_else(|| vec![value.clone()]);
        let old = seen["settings"].pointer(&format!("/{}", path.join("/"))).map(items).unwrap_or_default();
        let value = mention.get("add").map_or(mention["set"].clone(), |more| json!([old, items(more)].concat()));
        let body = json!({"version": seen["version"], "changes": [{"path": path, "value": value}]});
        let (status, text) = self.raw("PATCH /api/settings", body.to_string());
        assert_eq!(status, 200, "{text}");
    }

    /// The log's entries, without their times.
    pub fn log(&self) -> Vec<String> {
        self.get("log.csv").lines().skip(1).map(|line| line.split_once(',').unwrap().1.to_owned()).collect()
    }

    /// The server logs an edit of the plan's file by itself, a moment later.
    pub fn await_log(&self, entries: usize) {
        let mut tries = (0..600).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(50)));
        assert!(tries.any(|_| self.log().len() >= entries), "{:?}", self.log());
    }

    pub fn row(&self, id: &str) -> Value {
        self.json("plan").as_array().unwrap().iter().find(|row| row["id"] == id).cloned().unwrap_or_default()
    }

    pub fn present(&self) -> usize {
        self.json("plan").as_array().unwrap().iter().filter(|row| row["present"] == true).count()
    }
}

/// The process gets no warning, as with `kill -9`.
impl Drop for Server {
    fn drop(&mut self) {
        if let Some(child) = &mut self.child {
            child.kill().and_then(|()| child.wait()).unwrap();
        }
    }
}

pub fn planned(people: usize) -> Folder {
    let folder = event(
        &roster(people, &["x", "y"]),
        &hall(5, "#########"),
        "[rules]\nspacing = \"beside\"\napart = { group = \"beside\" }",
    );
    folder.run("plan").ok();
    folder
}

#[test]
fn check_ins_are_logged_undone_and_exported() {
    let folder = planned(3);
    let server = Server::start(&folder, "");
    let row = server.post("checkins", &json!({"id": "2"}), 200);
    assert_eq!(
        row,
        json!({"id": "002", "name": "Person 2", "room": "a", "seat": seats(&folder)["002"][2..], "present": true, "already": false})
    );
    assert_eq!(server.post("checkins", &json!({"id": "002"}), 200)["already"], true);
    server.post("checkins", &json!({"id": "' OR 1=1 --"}), 404);
    server.post("checkins", &json!({"name": 1}), 400);
    server.post("checkins", &json!({"id": "001"}), 200);
    assert_eq!(server.post("checkins/undo", &json!({"id": "001"}), 200)["present"], false);
    let csv = server.get("attendance.csv");
    assert!(
        csv.starts_with("\u{feff}room,seat,id,name,checked_in_at\n")
            && csv.contains("Person 1,\n")
            && csv.contains("Person 2,20")
    );
    let log = rusqlite::Connection::open(folder.path("attendance.db")).unwrap();
    let actions: String = log.query_row("SELECT group_concat(action) FROM log", [], |row| row.get(0)).unwrap();
    assert_eq!(actions, "check-in,check-in,undo");
    assert!(log.execute("DELETE FROM log", []).is_err());
}

#[test]
fn eight_desks_never_give_a_seat_twice_and_a_kill_loses_nothing() {
    let folder = planned(8);
    let server = Server::start(&folder, "");
    let desk = |desk: usize| {
        server.post("checkins", &json!({"id": format!("{:03}", desk + 1)}), 200);
        let ask = |turn| {
            server.raw(
                "POST /api/latecomers",
                json!({"id": format!("L{desk}{turn}"), "name": "=N", "columns": {"Group": "z"}}).to_string(),
            )
        };
        (0..3).map(ask).collect::<Vec<_>>()
    };
    let answers: Vec<_> = std::thread::scope(|scope| {
        (0..8)
            .map(|index| scope.spawn(move || desk(index)))
            .collect::<Vec<_>>()
            .into_iter()
            .flat_map(|desk| desk.join().unwrap())
            .collect()
    });
    drop(server);
    let (seated, refused): (Vec<_>, Vec<_>) = answers.into_iter().partition(|(status, _)| *status == 200);
    assert!(
        seated.len() > 10
            && !refused.is_empty()
            && refused.iter().all(|(status, why)| *status == 409 && why.contains("spacing"))
    );
    assert_eq!(seats(&folder).into_values().collect::<BTreeSet<_>>().len(), 8 + seated.len());
    folder.run("check").ok();
    assert_eq!(Server::start(&folder, "").present(), 8 + seated.len());
}

#[test]
fn a_row_that_is_added_to_the_late_list_gets_a_seat() {
    let folder = planned(4);
    let before = seats(&folder);
    let server = Server::start(folder.write("late.csv", "id,name\nL1,Half Done\n"), "");
    folder.run("check").ok();
    assert!(before.iter().all(|(id, seat)| seats(&folder)[id] == *seat));
    assert_eq!(
        server.post("latecomers", &json!({"id": "L1", "name": "half done"}), 200)["seat"],
        seats(&folder)["L1"][2..]
    );
    server.post("latecomers", &json!({"id": "L1", "name": "Somebody Else"}), 409);
    server.post("latecomers", &json!({"id": "L2", "name": "B", "columns": {"grope": "x"}}), 400);
    assert_eq!(folder.read("late.csv"), "id,name\nL1,Half Done\n");
}

#[test]
fn changes_made_elsewhere_are_picked_up_and_never_overwritten() {
    let folder = planned(2);
    let server = Server::start(&folder, "");
    let (version, stale) =
        (server.json("settings")["version"].clone(), server.post("proposals", &json!({"fresh": true}), 200));
    folder.write("plan.csv", "room,seat,id\na,E1,001\na,E2,002\n");
    assert_eq!(server.post("checkins", &json!({"id": "002"}), 200)["seat"], "E2");
    server.post("proposals/accept", &json!({"number": stale["number"]}), 409);
    folder.run("plan").ok();
    assert_eq!(seats(&folder)["002"], "a E2");
    assert_eq!(server.post("checkins", &json!({"id": "001"}), 200)["seat"], seats(&folder)["001"][2..]);

    folder.write("event.toml", folder.read("event.toml").replace("[rules]", "block = [\"E2\"] # leaks\n[rules]"));
    let change = |version: &Value, path: Value| {
        json!({"version": version, "changes": [{"path": path, "value": null}]}).to_string()
    };
    assert_eq!(server.raw("PATCH /api/settings", change(&version, json!(["title"]))).0, 409);
    folder.run("plan").exits(0).says(&["Moved (1)", "Person 2"]);
    let version = server.json("settings")["version"].clone();
    assert_eq!(server.raw("PATCH /api/settings", change(&version, json!(["roster", "file"]))).0, 400);
    assert_eq!(server.raw("PATCH /api/settings", change(&version, json!(["rooms", "0", "block"]))).0, 200);
    assert!(folder.read("event.toml").contains("# leaks") && !folder.read("event.toml").contains("block"));

    folder.write("event.toml", "half an edit");
    server.post("checkins", &json!({"id": "001"}), 200);
}

#[test]
fn uploads_stay_in_the_folder_and_within_the_limit() {
    let folder = Folder::empty();
    let server = Server::start(&folder, "");
    let upload = |name: &str, body: &str| server.raw(&format!("POST /api/uploads?kind=room&name={name}"), body).0;
    assert_eq!(
        [upload("..%2Fa.csv", "A1"), upload("..%5Ca.csv", "A1"), upload("a.exe", "A1"), upload("a.csv", "Stage")],
        [400; 4]
    );
    assert_eq!(upload("a.csv\nContent-Length: 268435457", ""), 413);
    assert_eq!([upload("a.csv", "A1"), upload("a.csv", "B1")], [200; 2]);
    assert_eq!([folder.read("uploads/a.csv"), folder.read("uploads/a-2.csv")], ["A1", "B1"]);
    assert_eq!(server.raw("GET /print/..%2Fevent.toml", "").0, 404);
}

#[test]
fn foreign_pages_and_missing_tokens_are_refused() {
    let folder = planned(1);
    let server = Server::start(&folder, "");
    let status = |server: &Server, head: &str| server.raw(head, "").0;
    assert_eq!(status(&server, "GET /api/plan\nHost: example.org"), 403);
    assert_eq!(status(&server, "POST /api/print\nOrigin: http://example.org"), 403);
    assert_eq!(status(&server, &format!("POST /api/print\nOrigin: http://{}", server.address)), 200);

    let server = Server::start(&folder, "--host 0.0.0.0");
    let [door, organiser] = [0, 1].map(|link| server.links[link].split_once('?').unwrap().1);
    assert_eq!(
        ["/", "/assets/app.js", "/api/plan?token=0"].map(|route| status(&server, &format!("GET {route}"))),
        [401; 3]
    );
    assert_eq!(
        ["/", "/api/plan", "/api/settings", "/print/maps.html"]
            .map(|route| status(&server, &format!("GET {route}?{door}"))),
        [200, 200, 403, 403]
    );
    assert_eq!(status(&server, &format!("GET /api/settings\nCookie: {organiser}")), 200);
}
