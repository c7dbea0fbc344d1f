//! An accommodations office's sheets, and needs as people write them.

use crate::harness::Folder;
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
    folder.run("init p.csv r.txt --join office.csv").exits(0).says(&["line 2", "Ann Lee (71) has its name"]);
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
