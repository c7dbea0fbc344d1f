//! An accommodations office's sheets, and needs as people write them.

use crate::harness::{Folder, Run};
use crate::planning::{event, seats};
use crate::serving::Server;

const ROSTER: &str = "Student ID,Name,Email\n71,Ann Lee,ann@x.edu\n72,Bo Kim,bo@x.edu\n73,Cy Fox,cy@x.edu\n";

#[test]
fn an_offices_sheets_work_untouched() {
    let others: String =
        (1..9).flat_map(|other| ["Other,o", &other.to_string(), "@x.edu,Scribe,\n"].map(str::to_owned)).collect();
    let office = "Name,E-mail,Accommodations,Notes\n\"Lee, Ann\",ANN@x.edu,25% extra time; reader,Brings a dog\n";
    let folder = Folder::empty();
    folder
        .write("p.csv", ROSTER)
        .write("office.csv", format!("{office}{others}Bo Kim,bo@x.edu,Wheelchair,\n"))
        .write("hands.csv", "Student ID;Linkshänder\n73;WAHR\n72;FALSCH\n")
        .write("r.csv", "Door\nA1,A2,A3:left,A4:accessible,A5:extra-time");
    let unknown = ["office.csv, line 2", "\"25% extra time\" = \"TAG\"", "\"reader\" = []"];
    let started = folder.run("init p.csv r.csv --join office.csv --join hands.csv").exits(0);
    started.says(&unknown).says(&["match = \"Email\"", "unmatched = \"skip\"", "skipped 8 rows"]);
    folder.run("plan").refuses(&unknown);

    folder.add_to("[needs]", "\"25% extra time\" = \"extra-time\"\nReader = []").run("plan").ok();
    assert!(seats(&folder).values().eq(["r A5", "r A4", "r A3"]));
    folder.run("print").ok();
    assert!(folder.read("print/index.html").contains("reader; Brings a dog"));
    for public in ["doors", "find", "cards"] {
        assert!(!folder.read(&format!("print/{public}.html")).contains("Brings a dog"));
    }
    assert_eq!(Server::start(&folder, "").json("plan")[2]["notes"], "reader; Brings a dog");
}

#[test]
fn a_skipped_row_with_a_known_name_is_pointed_out() {
    let folder = Folder::empty();
    let office = "Name,E-mail,Needs\nAnn Lee,a.lee@x.edu,left\nBo Kim,bo@x.edu,\nDi Roe,di@x.edu,\n";
    folder.write("p.csv", ROSTER).write("office.csv", office).write("r.txt", "##L");
    folder.run("init p.csv r.txt --join office.csv").exits(0).says(&["line 2", "is this row about Ann Lee (71)?"]);
}

#[test]
fn another_word_for_a_tag_yields_to_a_tag_of_that_name() {
    let folder = event("id,needs\n1,Left-handed\n", "@#L#", "");
    folder.run("plan").ok();
    assert_eq!(seats(&folder)["1"], "a A2");
    folder.add_to("[[rooms]]", "seat_tags = { left-handed = \"A3\" }").run("plan").ok();
    assert_eq!(seats(&folder)["1"], "a A3");
}

#[test]
fn an_unknown_need_stops_no_check_and_no_partial_plan() {
    event("id,needs\n1,lefft\n", "#L", "").run("plan").refuses(&["did you mean \"left\""]);
    let folder = event("id,needs\n1,scribe\n2,\n", "##", "");
    folder.run("plan --partial").exits(3).says(&["found the need \"scribe\""]);
    folder.run("check").exits(1).says(&["found the need \"scribe\""]);
    let refusal = Server::start(&folder, "").post("proposals", &serde_json::json!({}), 409);
    assert_eq!((&refusal["code"], &refusal["cure"]["need"]), (&"unknown-need".into(), &"scribe".into()));
}

fn joined(office: &str) -> (Folder, Run) {
    let folder = Folder::empty();
    let run = folder
        .write("p.csv", ROSTER)
        .write("o.csv", office)
        .write("r.txt", "@###LA")
        .run("init p.csv r.txt --join o.csv");
    (folder, run)
}

#[test]
fn no_column_of_needs_is_dropped_in_silence() {
    let cases = [
        ("Student ID,Extra time\n71,25%\n72,", "found the need \"Extra time: 25%\""),
        ("Student ID,Wheelchair\n71,Required\n72,No", "found the need \"Wheelchair: Required\""),
        ("Student ID,Wheelchair\n71,#N/A\n72,No", "the error value #N/A"),
        ("Student ID,Needs\n71,\"Extra time (1,5x), scribe\"", "found the need \"Extra time (1,5x)\""),
        ("Student ID,Wheelchair not needed\n71,yes", "\"Wheelchair not needed\" hold needs?"),
        ("Student ID,Plan\n71,B2", "no column of the joined file looks like needs"),
        ("Student ID,Needs\n71,left\n,wheelchair\n98,\n99,", "line 3, column 1: whom is this row about?"),
    ];
    for (office, message) in cases {
        joined(office).1.says(&[message]);
    }
}

#[test]
fn a_need_reaches_its_person_under_any_header_and_by_any_key() {
    let offices = [
        "Student ID,Support\n73,wheelchair",
        "Name,Needs\nCy Fox,wheelchair",
        "ID,Start time,Name,Needs\n71,9:00,Cy Fox,wheelchair",
        "ID,Name,Email,Needs\n72,Cy Fox,cy@x.edu,wheelchair",
    ];
    for office in offices {
        let (folder, _) = joined(office);
        folder.run("plan").ok();
        assert_eq!(seats(&folder)["73"], "r A5", "{office}");
    }
    let (folder, _) = joined("Student ID,Name,Needs\n71,Ann Lee,left\n72,Cy Fox,wheelchair");
    folder.run("plan").says(&["has the name \"Cy Fox\", but the id of Bo Kim (72)"]);
}

#[test]
fn a_roster_of_another_kind_keeps_the_joined_needs() {
    let (folder, _) = joined("Student ID,Needs\n73,wheelchair");
    let roster = "Matrikelnummer,Vorname,Nachname\n71,Ann,Lee\n73,Cy,Fox";
    assert_eq!(Server::start(&folder, "").raw("POST /api/uploads?kind=roster&name=new.csv", roster).0, 200);
    folder.run("plan").ok();
    assert_eq!(seats(&folder)["73"], "r A5");
}

#[test]
fn a_need_typed_without_quotes_gets_its_cure() {
    joined("Student ID,Needs\n73,left")
        .0
        .add_to("[needs]", "25% extra time = \"left\"")
        .run("plan")
        .refuses(&["goes in quotes"]);
}
