//! Each reader fed with any bytes, and what it reads put to use. Built only for fuzzing and tests.

use std::path::Path;

use crate::draw::pages::{PAGES, Pack};
use crate::draw::{Scene, svg, terminal};
use crate::error::Error;
use crate::formats::encoding;
use crate::formats::room::{RoomOptions, from_table};
use crate::formats::table::{self, Purpose, Table};
use crate::import::{self, Intake};
use crate::judge::arrivals::{Arrival, Lines};
use crate::judge::{self, Input};
use crate::message::{Origin, Owner};
use crate::room::{Front, Room};
use crate::shuffle::{Rules, Shuffle};
use crate::workspace::survey::Survey;
use crate::workspace::{Memory, Store, Workspace};

/// Panics only on a bug: bad input must give an error.
pub fn fuzz(reader: &str, bytes: &[u8]) {
    let _ = match reader {
        "contest" => contest(bytes),
        "map" => map(bytes),
        "sheet" => sheet(bytes),
        _ => event(bytes),
    };
}

fn contest(bytes: &[u8]) -> Result<(), Error> {
    let input = || Input::new(bytes, None, Origin::default());
    let _ = judge::dining::judge(input(), &mut std::io::sink(), 1);
    let _ = judge::married::judge(input(), &mut std::io::sink(), 1);
    judge::married::guess_at(input())?;
    let mut lines = Lines::new(bytes, None, Origin::default());
    while let Some(batch) = lines.next_batch()? {
        for (_, line) in batch {
            let _ = Arrival::parse(&line);
        }
    }
    let (map, rounds) = judge::shuffle::read(input())?;
    let _ = Shuffle::from_map(map, Rules::default()).advance_while(rounds, |played| played < 100);
    Ok(())
}

fn draw(room: &Room) {
    if room.as_grid().map_or(room.seats().len(), |room| room.grid.cells.len()) < 2000 {
        let scene = Scene::of_walks("", room);
        assert!(terminal::draw(&scene, 40).ends_with('\n') && svg::document(&scene).ends_with("</svg>\n"));
        assert!(Survey::of(room, None).capacity["beside"] <= room.seats().len());
    }
}

fn map(bytes: &[u8]) -> Result<(), Error> {
    let text = encoding::decode(bytes, None, &Origin::default())?;
    draw(&Room::from_map(&text).map_err(Error::new)?);
    let people = |text: &str| text.bytes().filter(u8::is_ascii_lowercase).count();
    let mut shuffle = Shuffle::new(&text, Rules::default()).map_err(Error::new)?;
    shuffle.advance(3);
    assert_eq!(people(&shuffle.to_string()), people(&text));
    Ok(())
}

fn sheet(bytes: &[u8]) -> Result<(), Error> {
    let text = encoding::decode(bytes, None, &Origin::default())?;
    let seat_mark = text.contains('V').then(|| "V".to_owned());
    let options = RoomOptions {
        seat_mark,
        front: if bytes.len().is_multiple_of(2) { Front::Top } else { Front::Bottom },
        ..RoomOptions::default()
    };
    draw(
        &from_table(
            table::parse(&text, Table::new(Origin::default(), Purpose::Room, &options.table), None)?,
            "",
            &options,
        )?
        .room,
    );
    Ok(())
}

/// The bytes are the event's files, parted by form feeds.
fn event(bytes: &[u8]) -> Result<(), Error> {
    let (store, folder): (Store, _) = (Memory::leaked(std::time::Duration::default), Path::new("event"));
    for (name, contents) in ["event.toml", "p.csv", "r.txt", "plan.csv", "j.csv", "late.csv"]
        .into_iter()
        .zip(bytes.split(|&byte| byte == 0x0C))
    {
        store.create(&folder.join(name), contents)?;
    }
    let (source, owner) = (store.read(&folder.join("p.csv"))?, Owner::Argument(None));
    let input = import::Input {
        file: "p.csv".into(),
        source,
        charset: None,
        options: RoomOptions::default(),
        given: None,
        owner,
    };
    let _ = Intake::of(&[input], None).map(|intake| intake.taken());
    let workspace = Workspace::on(store, folder);
    let _ = workspace.admit(&serde_json::from_str(r#"{"id": "1", "name": "=x"}"#).map_err(Error::new)?);
    let snapshot = workspace.open()?;
    if let Ok(plan) = snapshot.plan() {
        snapshot.audit()?;
        let pack = Pack::new(snapshot.event(), plan, crate::draw::pages::Stamp::default());
        for page in PAGES.iter().filter(|page| (page.is_for)(snapshot.event())) {
            let mut last = String::new();
            (page.render)(&pack, &mut |part| last = part.0);
            assert!(last.ends_with("</html>"));
        }
    }
    Ok(())
}

#[test]
fn seeds_and_findings_cause_no_panic() {
    for reader in ["contest", "map", "sheet", "event"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fuzzed").join(reader);
        let files: Vec<_> =
            std::fs::read_dir(folder).unwrap().map(|entry| std::fs::read(entry.unwrap().path()).unwrap()).collect();
        assert!(!files.is_empty());
        for bytes in &files {
            fuzz(reader, bytes);
        }
    }
}
