//! An event as one zip: saved, and opened again.

use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::harness::{Folder, project};
use crate::opening::{open, titles};
use crate::serving::{Server, planned};

const SETTINGS: &str = "title = 'Maths'\nroster = { file = 'Élèves.csv' }\nrooms = [{ name = 'a', size = [1, 6] }]";
const PEOPLE: &str = "name\nAda\nBo";

fn zip_of(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(path, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn copy_of(server: &Server) -> Vec<u8> {
    let (status, zip) = server.bytes("GET /api/event.zip", &[]);
    assert_eq!(status, 200, "{}", String::from_utf8_lossy(&zip));
    zip
}

fn opened(start: &Server, zip: &[u8]) -> Result<Server, String> {
    let answer: Value =
        serde_json::from_str(&start.raw("POST /api/start/copy?name=copy.zip&allows_namesake=true", zip).1).unwrap();
    let address = answer["address"].as_str().ok_or_else(|| answer["error"].to_string())?;
    Ok(Server::at(vec![address.to_owned()], None))
}

#[test]
fn a_copy_has_the_whole_folder_with_its_check_ins() {
    let (folder, home) = (planned(5), Folder::empty());
    folder.write("notes/for Zoë.txt", "Keys at the lodge").write(".hallplan-draft", "").run("print").ok();
    let (server, start) = (Server::start(&folder, ""), open(&home, "--port 0"));
    server.post("checkins", &json!({"id": server.json("plan")[0]["id"]}), 200);
    server.post("latecomers", &json!({"id": "late", "name": "Late"}), 200);
    let zip = copy_of(&server);
    let copy = opened(&start, &zip).unwrap();
    assert_eq!((copy.present(), copy.json("plan"), copy.log()), (2, server.json("plan"), server.log()));
    let printed = |own: &Server| ["pack", "since_print"].map(|part| own.json("seating")["audit"][part].take());
    assert_eq!(printed(&copy), printed(&server));
    let path = start.json("start")["events"][0]["path"].take();
    let has = |file: &str| Path::new(path.as_str().unwrap()).join(file).exists();
    assert_eq!(["notes/for Zoë.txt", "print/mail-merge.csv", ".hallplan-draft"].map(has), [true, true, false]);

    assert_eq!((start.bytes("POST /api/start/copy?name=copy.zip", &zip).0, titles(&start).len()), (409, 1));
    opened(&start, &zip).unwrap().post("latecomers", &json!({"id": "later", "name": "Later"}), 200);
    assert_eq!((titles(&start).len(), copy.present()), (2, 2), "a second copy replaces nothing");
}

#[test]
fn the_printed_pages_of_a_copy_are_made_again_before_any_is_shown() {
    let (folder, home) = (planned(5), Folder::empty());
    folder.run("print").ok();
    folder.write("print/doors.html", "<script>").write("Print./FIND.html", "<script>");
    let (zip, start) = (copy_of(&Server::start(&folder, "")), open(&home, "--port 0"));
    assert!(memchr::memmem::find(&zip, b"print/cards.html").is_some());
    let copy = opened(&start, &zip).unwrap();
    let path = start.json("start")["events"][0]["path"].take();
    assert!(!Path::new(path.as_str().unwrap()).join("Print.").exists());
    let pack = || (copy.json("seating")["audit"]["pack"].take(), copy.raw("GET /print/doors.html", "").0);
    assert_eq!(pack(), (json!("none"), 404));
    copy.post("print", &json!({}), 200);
    assert_eq!(pack(), (json!("current"), 200));
}

#[test]
fn the_events_of_every_release_travel_whole() {
    let (home, mut events) = (Folder::empty(), 0);
    let start = open(&home, "--port 0");
    for format in project("tests/stored").read_dir().unwrap().flatten().filter(|entry| entry.path().is_dir()) {
        let inner = format.path().read_dir().unwrap().flatten().map(|entry| entry.path());
        for path in inner.chain([format.path()]).filter(|path| path.join("event.toml").exists()) {
            let folder = Folder::like(path.to_str().unwrap());
            let server = Server::start(&folder, "");
            let copy = opened(&start, &copy_of(&server)).unwrap();
            let names = server.json("sittings")["names"].take();
            let own = names.as_array().unwrap().iter().map(|name| serde_urlencoded::to_string([("sitting", name)]));
            for query in own.map(Result::unwrap).chain([String::new()]) {
                let route = format!("GET /api/attendance.csv?{query}");
                let [theirs, ours] = [&server, &copy].map(|own| Some(own.raw(&route, "")).filter(|got| got.0 == 200));
                events += usize::from(ours.is_some());
                assert_eq!(ours, theirs, "{}", path.display());
            }
        }
    }
    assert!(events >= 2);
}

#[test]
fn a_folder_that_was_zipped_by_hand_opens() {
    let home = Folder::empty();
    let start = open(&home, "--port 0");
    for files in [
        &[("event.toml", SETTINGS), ("Élèves.csv", PEOPLE)][..],
        &[("a/event.toml", SETTINGS), ("a/Élèves.csv", PEOPLE), (".DS_Store", "")],
        &[("./event.toml", SETTINGS), ("./Élèves.csv", PEOPLE)],
        &[("a\\b\\event.toml", SETTINGS), ("a\\b\\élèves.CSV", PEOPLE)],
        &[("a/", ""), ("a/event.toml", SETTINGS), ("a/E\u{301}le\u{300}ves.csv", PEOPLE), ("__MACOSX/a/._x", "")],
    ] {
        assert_eq!(opened(&start, &zip_of(files)).unwrap().json("people")["count"], 2, "{files:?}");
    }
}

#[test]
fn a_zip_that_is_damaged_too_large_or_leads_outside_is_refused_and_leaves_nothing() {
    let home = Folder::empty();
    let start = open(&home, "--port 0");
    let with = |path| zip_of(&[("event.toml", SETTINGS), ("Élèves.csv", PEOPLE), (path, "x")]);
    let good = with("x");
    let changed = |mark: &[u8], offset: usize, bytes: &[u8]| {
        let (mut zip, at) = (good.clone(), memchr::memmem::find(&good, mark).unwrap() + offset);
        zip[at..at + bytes.len()].copy_from_slice(bytes);
        zip
    };
    let stating = |size: u32| changed(b"PK\x01\x02", 24, &size.to_le_bytes());
    let mut link = ZipWriter::new_append(Cursor::new(good.clone())).unwrap();
    link.add_symlink("rooms", "..", SimpleFileOptions::default()).unwrap();
    let mut cases = vec![
        (Vec::new(), "damaged"),
        (good[..good.len() / 2].to_vec(), "damaged"),
        (changed(b"Ada", 0, b"Eve"), "damaged"),
        (stating(5), "damaged"),
        (with("./event.toml"), "damaged"),
        (with("x/../.."), "outside"),
        (stating(2 << 30), "past the limit of 1024 MB"),
        (link.finish().unwrap().into_inner(), "outside"),
        (zip_of(&[("people.csv", PEOPLE)]), "no saved copy"),
        (zip_of(&[("a/event.toml", SETTINGS), ("b/event.toml", SETTINGS)]), "more than one"),
        (zip_of(&[("event.toml", &SETTINGS.replace("Élèves", "../other/people"))]), "outside"),
        (zip_of(&[("event.toml", &format!("state = '../other'\n{SETTINGS}"))]), "state|outside"),
        (zip_of(&[("a/event.toml", SETTINGS), ("a/C:/x", "x")]), "outside"),
        (zip_of(&[("event.toml", SETTINGS), ("élèves.csv", PEOPLE), ("Élèves.CSV", "")]), "has both"),
        (with("Élèves.csv/x"), "damaged"),
    ];
    cases.extend(["../x", "a/../../x", "..\\x", "/x", "C:\\x", "c:x", "./C:/x"].map(|path| (with(path), "outside")));
    for (zip, causes) in cases {
        let refusal = opened(&start, &zip).err().unwrap();
        assert!(causes.split('|').any(|cause| refusal.contains(cause)), "{refusal} is not {causes}");
    }
    assert!(start.raw("POST /api/start/copy?name=class.csv", PEOPLE).1.contains("start a new event"));
    assert!(home.path("hallplan-events").read_dir().unwrap().all(|entry| entry.unwrap().path().is_file()));
    assert_eq!(ZipArchive::new(Cursor::new(copy_of(&opened(&start, &good).unwrap()))).unwrap().len(), 3);
}

#[test]
fn a_copy_that_cannot_be_written_leaves_nobodys_name() {
    let (home, too_long) = (Folder::empty(), "ž".repeat(300));
    let zip = zip_of(&[("event.toml", SETTINGS), ("Élèves.csv", PEOPLE), (&too_long, "x")]);
    assert!(opened(&open(&home, "--port 0"), &zip).err().unwrap().contains("cannot be written"));
    assert_eq!(home.path("hallplan-events/Maths").read_dir().unwrap().count(), 0);
}

#[test]
fn no_copy_is_made_that_would_lack_a_file() {
    let folder = Folder::empty();
    folder.write("Élèves.csv", PEOPLE).write("a/event.toml", SETTINGS.replace("Élèves", "../Élèves"));
    let (status, refusal) = Server::run(&mut folder.command("serve a --port 0"), 1).raw("GET /api/event.zip", "");
    assert!(status == 400 && refusal.contains("../Élèves.csv") && refusal.contains("outside"), "{refusal}");
}
