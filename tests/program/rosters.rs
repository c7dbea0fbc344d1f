//! Rosters as they are exported, `init`, and `event.toml` as it is typed.

use rust_xlsxwriter::Workbook;

use crate::harness::{Folder, utf16};
use crate::planning::{event, seats};
use crate::questions::answer;

#[test]
fn init_knows_three_systems_exports_and_plan_then_works() {
    for export in ["canvas.csv", "moodle.csv", "gradescope.csv"] {
        let folder = Folder::like("tests/samples/rosters");
        folder
            .write("room.csv", "A1,A2,A3:left:extra-time")
            .run(&format!("init {export} room.csv"))
            .exits(0)
            .says(&["2 people", "3 seats"]);
        folder.run("plan").ok();
        assert!(seats(&folder).keys().eq(["000159", "000314"]), "{export}");
        folder.run(&format!("init {export} room.csv")).refuses(&["never overwritten"]);

        let settings = folder.read("event.toml").replace("[roster]", "[roster]\nneeds = \"needs\"");
        folder
            .write("event.toml", settings + "[[roster.join]]\nfile = \"accommodations.csv\"\nid = \"Student ID\"")
            .run("plan")
            .ok();
        assert_eq!(seats(&folder)["000314"], "room A3");
    }
}

#[test]
fn init_makes_a_room_of_each_sheet() {
    let (folder, mut book) = (Folder::empty(), Workbook::new());
    book.add_worksheet().set_name("Read me").unwrap().write(0, 0, "Our rooms").unwrap();
    book.add_worksheet()
        .set_name("People")
        .unwrap()
        .write_row_matrix(2, 1, [["Surname", "Given name"], ["Li", "Bo"]])
        .unwrap();
    book.add_worksheet().set_name("North").unwrap().write_row(0, 0, ["V", "V"]).unwrap();
    book.add_worksheet().set_name("South").unwrap().write_row(0, 0, ["V"]).unwrap();
    folder.write("all.xlsx", book.save_to_buffer().unwrap());
    folder.run("init all.xlsx all.xlsx --seat-mark V").exits(0).says(&[
        "1 person and 2 rooms",
        "North: 2 seats",
        "\"Read me\": nothing",
    ]);
    folder.run("plan").ok();
    assert!(folder.read("plan.csv").ends_with("A1,Bo Li,Bo Li\n"));
}

#[test]
fn a_roster_plans_the_same_however_it_is_saved() {
    let clean = "id,name,needs,school\n01,Léa,left,Ash\n02,王,,Ash\n03,Cy,,Elm\n";
    let folder = event(clean, "@###L", "[rules]\napart = { school = \"beside\" }");
    folder.run("plan").ok();
    let expected = folder.read("plan.csv");
    let saved: [Vec<u8>; 5] = [
        format!("Class list\r\n\r\n{}", clean.replace(',', ";").replace('\n', "\r\n;;;\r\n")).into(),
        utf16(&clean.replace(',', "\t")),
        clean
            .replace("id,name,needs", " ID , Name,NEEDS")
            .replace(",,Ash", ",none, ASH\u{a0}")
            .replace("left", "Left;")
            .into(),
        format!("\u{feff}sep=,\r{}", clean.replace('\n', "\r")).into(),
        clean.replace("03,", "id,name,needs,school\n\"03\",").into(),
    ];
    for bytes in saved {
        folder
            .write("people.csv", bytes)
            .write("event.toml", folder.read("event.toml").replace('\n', "\r\n").replace("\r\r", "\r"))
            .run("plan --fresh")
            .ok();
        assert_eq!(folder.read("plan.csv"), expected);
    }
}

#[test]
fn nobody_is_lost_in_silence() {
    let join = "[[roster.join]]\nfile = \"more.csv\"\nid = \"who\"\n[rules]\napart = { g = \"cross\" }";
    let cases: [(&str, &str, &[&str]); 6] = [
        ("id,name,g\n1,Al,\n,Bo,\n", "who\n", &["people.csv, line 3, column 1", "\"Bo\" has no id"]),
        ("id,name,g\r\n1,Al,\r\n\r\n1,Bo,\r\n", "who\n", &["line 4", "line 2", "stands twice"]),
        ("id,name,g\n1,Al,\n", "who,x\n1,a\n2,b\n", &["more.csv, line 3, column 1", "matches nobody", "`ignore`"]),
        ("id,name,g\n01,Al,\n001,Bo,\n", "who,x\n1,a\n", &["any of several"]),
        ("id,name,g\n1,Al,x\n", "who,G\n1,y\n", &["more.csv, line 2, column 2", "already has \"x\""]),
        ("id,name,g,room\n1,Al,,aa\n", "who\n", &["line 2, column 4", "did you mean \"a\""]),
    ];
    for (people, joined, phrases) in cases {
        event(people, "###", join).write("more.csv", joined).run("plan").refuses(phrases);
    }
    let folder = event("id,name,g\n1,Al,St. Ann\n,Bo,\n2,Cy,St Ann\n", "###", join);
    folder
        .write("more.csv", "who,x\n009,b\n")
        .write("event.toml", folder.read("event.toml").replace("[roster]", "[roster]\nignore = [\"bo\", 9]"));
    answer(&folder, "They differ");
    folder.run("plan").exits(0).says(&["all 2 people"]);
}

#[test]
fn mistakes_in_the_settings_name_their_line_and_the_closest_word() {
    let cases: [(&str, &[&str]); 13] = [
        ("[[rooms]]\nfile = \".\\room.txt\"", &["line 7", "write paths with /"]),
        ("[[rooms]]\nfile = \"C:\\Users\\a.txt\"", &["line 7", "write paths with /"]),
        ("[rooms]\nfile = \"b.txt\"", &["line 6", "write [[rooms]], with two brackets"]),
        ("max = -1", &["line 6", "found -1, expected a whole number of people"]),
        ("[rules]\nspaceing = \"beside\"", &["line 7, column 1", "did you mean \"spacing\""]),
        ("[rules]\nspacing = \"next\"", &["line 7", "found \"next\", expected \"none\", \"beside\""]),
        ("[rules]\napart = { scool = \"Cross\" }", &["line 7", "did you mean \"school\""]),
        ("name = “Gym”", &["line 6", "straight quotes"]),
        ("name =\u{a0}\"Gym\"", &["line 6", "non-breaking space"]),
        ("block = [\"A9\"]", &["line 6", "has no seat \"A9\""]),
        ("pitch = [0, 1]", &["line 6", "such as 2,1"]),
        ("[[rooms]]\nfile = \"a.txt\"", &["two rooms are called \"a\""]),
        ("[[rooms]]\nfile = \"gone.txt\"", &["gone.txt: cannot be read"]),
    ];
    for (settings, phrases) in cases {
        event("id,school\n1,x\n", "##", settings).run("plan").refuses(phrases);
    }
    event("id\n1\n", "#a", "").run("plan").refuses(&["a.txt, line 1, column 2", "taken seat"]);
    Folder::empty().run("plan").refuses(&["hallplan init"]);
}

#[test]
fn flags_and_encodings_are_read_or_refused() {
    let folder = event("id\n", "@#L", "");
    folder.write("event.toml", folder.read("event.toml").replace("[roster]", "[roster]\nflags = { left = \"Left?\" }"));
    folder.write("people.csv", "id,left?\n1,maybe\n").run("plan").refuses(&["line 2, column 2", "expected yes or no"]);
    folder
        .write("people.csv", b"id,name,left?\n1,L\xe9a,YES\n")
        .run("plan")
        .refuses(&["line 2, column 4", "encoding = \"windows-1252\""]);
    folder.write("event.toml", format!("encoding = \"windows-1252\"\n{}", folder.read("event.toml"))).run("plan").ok();
    assert!(folder.read("plan.csv").ends_with("a,A2,1,Léa\n"));
    folder.run("check").ok();
}

#[test]
fn whoever_is_left_out_or_may_be_misread_is_mentioned() {
    let folder = Folder::empty();
    folder
        .write("r.txt", "####")
        .write("p.csv", "Name,Role\nAl,Student\nBo,Mentor\nCy,\n")
        .run("init p.csv r.txt")
        .exits(0)
        .says(&["3 people"]);
    folder.write(
        "event.toml",
        folder.read("event.toml").replace("\n[roster]", "\n[roster]\nwhere = { role = \"student\" }\nignore = \"Cy\""),
    );
    folder.run("plan").exits(0).says(&["`where` leaves out 1 row with Role \"Mentor\"", "`ignore` leaves out Cy"]);
    Folder::empty()
        .write("r.txt", "##")
        .write("p.csv", "Ann Lee\nBo Li\n")
        .run("init p.csv r.txt")
        .says(&["2 people", "seems to have no header"]);
    event("id,name,Needs\n1,\"Al\n2,Bo\",left\n", "##", "")
        .run("plan")
        .refuses(&["runs over several lines", "\"Needs\" hold needs?"]);
    event("id,name\n005,Eve\n", "##", "").write("late.csv", "id,name\n5,eve\n").run("plan").says(&["all 1 person"]);
}
