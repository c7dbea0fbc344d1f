//! The pairs file: named people who are to be apart or near.

use serde_json::json;

use crate::harness::Folder;
use crate::planning::seats;
use crate::serving::Server;

const TABLES: &str = "tables = { count = 3, seats = 4 }";

fn dinner(lines: &str) -> Folder {
    let folder = Folder::empty().with_event(12, &[TABLES], r#"pairs = "pairs.csv""#);
    folder.write("pairs.csv", format!("id,other,rule,within,weight\n{lines}\n"));
    folder
}

fn table_of(folder: &Folder, person: &str) -> String {
    seats(folder)[person].split('-').next().unwrap().to_owned()
}

#[test]
fn lines_hold_and_the_lightest_wish_gives_way() {
    let folder = dinner("P0,P11,near,beside,\nP0,P1,apart,table,\nP11,P1,near,table,2\nP1,P7,near,table,9");
    folder.run("plan").exits(0).says(&["1 of 2, with a weight of 2", "P11 and P1 would like to be"]);
    assert_eq!(table_of(&folder, "P0"), table_of(&folder, "P11"));
    assert_ne!(table_of(&folder, "P0"), table_of(&folder, "P1"));
    assert_eq!(table_of(&folder, "P1"), table_of(&folder, "P7"));
    assert_eq!(folder.run("check --json").json()["unmet"], 2);

    folder.write("pairs.csv", "id,other,rule,within\nP1,P7,apart,table\n");
    assert_eq!(folder.run("check --json").exits(1).json()["broken"][0]["rule"], "pairs");
    assert_eq!(folder.run("plan --json").exits(0).json()["moved"].as_array().unwrap().len(), 2);
}

#[test]
fn a_bad_line_is_named() {
    let cases: [(&str, &[&str]); 7] = [
        ("P0,Nobody,near,,", &["line 2", "nobody on the roster"]),
        ("P0,P1,near,beside,\nP1,P0,apart,table,", &["line 3", "line 2", "remove one"]),
        ("P0,P0,near,,", &["line 2", "both sides"]),
        ("P0,P1,close,,", &["line 2", r#""apart" or "near""#]),
        ("P0,P1,near,hall,", &["line 2", r#""room""#]),
        ("P0,P1,near,,0", &["line 2", "from 1 to"]),
        ("P0,P1,near,beside,\nP2,P3,near,,\nP1,P0,apart,room,", &["line 4", "line 2", "remove one"]),
    ];
    for (lines, phrases) in cases {
        dinner(lines).run("plan").refuses(phrases);
    }
    let folder = dinner("Ann Lee,3,near,,");
    folder
        .write("people.csv", "id,name\n1,Ann Lee\n2,Ann Lee\n3,Bo\n")
        .add_to("[roster]", "id = \"id\"\nname = \"name\"");
    folder.run("plan").refuses(&["line 2", "could be any of", "write the id"]);
}

#[test]
fn lines_that_cannot_all_hold_are_proved_so() {
    let cases = [
        ("P0,P1,near,beside,\nP0,P2,near,beside,\nP0,P3,near,beside,", "more than 2 such neighbours"),
        ("P0,P1,near,table,\nP1,P2,near,table,\nP2,P3,near,table,\nP3,P4,near,table,", "none holds more than 4"),
        ("P0,P1,near,table,\nP1,P2,near,table,\nP0,P2,apart,table,", "bind them to one"),
        ("P0,P1,apart,room,", "no two seats"),
    ];
    for (lines, phrase) in cases {
        dinner(lines).run("plan").exits(3).says(&[phrase]);
    }
}

#[test]
fn full_tables_take_couples_and_families() {
    let folder = Folder::empty().with_event(200, &["tables = { count = 20, seats = 10 }"], r#"pairs = "pairs.csv""#);
    let family = |first: usize, size: usize| {
        let others = (2..size).map(move |other| format!("P{first},P{},near,table\n", first + other));
        others.chain([format!("P{first},P{},near,beside\n", first + 1)])
    };
    let lines =
        (0..200).step_by(10).flat_map(|first| family(first, 5).chain(family(first + 5, 3)).chain(family(first + 8, 2)));
    folder.write("pairs.csv", format!("id,other,rule,within\n{}", lines.collect::<String>()));
    folder.run("plan").exits(0).says(&["all 200 people seated"]);
}

#[test]
fn the_door_and_the_public_pages_show_no_pairs() {
    let folder = dinner("P0,P1,apart,room,777123");
    folder.run("plan").exits(0).says(&["777,123"]);
    folder.run("print").exits(0);
    let server = Server::start(&folder, "");
    let pages = ["doors.html", "cards.html", "find.html"].map(|page| folder.read(&format!("print/{page}")));
    for text in pages.into_iter().chain([server.get("plan"), server.get("desk?version=0&entry=0")]) {
        assert!(text.contains("P1") && !text.contains("777123") && !text.contains("would like"), "{text}");
    }
    let change = json!({"version": server.json("settings")["version"], "changes": [{"path": ["rules", "pairs"], "value": "x.csv"}]});
    assert_eq!(server.raw("PATCH /api/settings", change.to_string()).0, 400);
}
