//! Workbooks, whose cells are read as the spreadsheet shows them.

use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;

use crate::exports::people;
use crate::harness::{Folder, Run};
use crate::planning::{event, seats};
use crate::questions::answer;
use crate::serving::Server;

fn labels(run: &Run) -> String {
    let list = run.json()["list"].take();
    list.as_array().unwrap().iter().map(|seat| seat["label"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_sample_rooms_have_the_labels_that_they_show() {
    let folder = Folder::like("tests/samples/files");
    let room = |name: &str| folder.run(&format!("room room-{name}.xlsx --json"));
    assert_eq!(labels(&room("decimals")), "1.08 1.09 1.10 1.11 2.08 2.09 2.10 2.11");
    assert_eq!(labels(&room("prefix")), "A1 A2 A3 B1 B2 B3");
    assert_eq!(labels(&room("dates")), "1-1 1-2 1-3 13-1 13-2 13-3");
    room("hidden").exits(0).says(&["row 2 and column C", "skip_hidden"]);
    room("uncached").refuses(&["cell B1", "no saved value"]);
    room("fills").refuses(&["colours and borders are not read", "type a label"]);
}

/// The files were saved by LibreOffice.
#[test]
fn every_kind_of_workbook_reads_alike() {
    for ending in ["xls", "ods", "xlsm"] {
        let (folder, file) = (Folder::like("tests/samples/workbooks"), format!("file = \"office.{ending}\""));
        let roster = "sheet = \"Group A\"\nid = \"ID\"\nname = \"Name\"\nflags = { left = \"Left-handed\" }";
        folder.write("event.toml", format!("[roster]\n{file}\n{roster}\n[[rooms]]\n{file}\nsheet = \"Hall\"\n"));
        folder.run("plan").refuses(&["hidden rows", "row 5"]);
        assert_eq!(people(folder.add_to("[roster]", "skip_hidden = true")), ["007 Bo Kim", "S000072 Søren Ek"]);
        assert_eq!(seats(&folder)["S000072"], "Hall 1.11");
        let hall = folder.run(&format!("room office.{ending} --sheet Hall --json"));
        assert_eq!((&*labels(&hall), &hall.json()["list"][1]["walk"]), ("1.09 1.10 1.11 2.09 2.10 2.11", &json!(1)));
        folder.write("event.toml", folder.read("event.toml").replace("Group A", "Broken").replace("flags", "#"));
        folder.run("plan").refuses(&["sheet \"Broken\", cell B2", "#N/A"]);
    }
}

#[test]
fn what_was_stored_under_a_cells_plain_value_still_matches() {
    let folder = event("id,name\n72,Al\n73,Bo\n74,Cy\n", "", "block = \"1\"");
    folder.write("a.txt", "1\t2\t3\t4").add_to("[roster]", "ignore = \"74\"").run("plan").ok();
    Server::start(&folder, "").post("checkins", &json!({"id": "73"}), 200);
    let before = seats(&folder);

    let (mut book, id, seat) =
        (Workbook::new(), Format::new().set_num_format("\"S\"000000"), Format::new().set_num_format("\"A\"0"));
    let sheet = book.add_worksheet().set_name("People").unwrap();
    sheet.write(0, 0, "id").unwrap().write_column(0, 1, ["name", "Al", "Bo", "Cy"]).unwrap();
    sheet.write_column_with_format(1, 0, [72, 73, 74], &id).unwrap();
    book.add_worksheet().set_name("a").unwrap().write_row_with_format(0, 0, [1, 2, 3, 4], &seat).unwrap();
    let settings = folder.read("event.toml").replace("people.csv\"", "all.xlsx\"\nsheet = \"People\"");
    folder.write("event.toml", settings.replace("a.txt\"", "all.xlsx\"\nsheet = \"a\""));
    folder.write("all.xlsx", book.save_to_buffer().unwrap()).run("check").exits(0).says(&["seats 2 people"]);

    let rows = Server::start(&folder, "").json("plan");
    let bo = rows.as_array().unwrap().iter().find(|row| row["id"] == "S000073").unwrap();
    assert_eq!((&bo["present"], &bo["seat"]), (&json!(true), &json!(before["73"].replace("a ", "A"))));
}

#[test]
fn sheets_of_people_that_are_not_read_are_named() {
    let sheets: [(&str, &[[&str; 2]]); 4] = [
        ("Withdrawn", &[["ID", "Name"], ["14", "Di Roe"]]),
        ("Group A", &[["ID", "Name"], ["11", "Ann Lee"]]),
        ("Group B", &[["12", "Bo Kim"], ["13", "Cy Fox"]]),
        ("Group C", &[["Matrikelnummer", "Nachname"], ["15", "Ek"]]),
    ];
    let (mut book, folder) = (Workbook::new(), Folder::empty());
    for (name, rows) in sheets {
        book.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows.iter().copied()).unwrap();
    }
    folder.write("p.xlsx", book.save_to_buffer().unwrap()).write("r.txt", "###").run("init p.xlsx r.txt").ok();
    folder.run("plan").refuses(&["\"Withdrawn\" are not read", "\"Group B\" need seats?", "\"Group C\" need seats?"]);
    for _ in 0..2 {
        answer(&folder, "They do not");
    }
    assert_eq!(people(&folder), ["11 Ann Lee"]);
}
