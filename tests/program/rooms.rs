//! Rooms as people draw them.

use rust_xlsxwriter::{Format, Workbook};
use serde_json::json;

use crate::harness::{Folder, utf16};

#[test]
fn the_sample_sheets_are_read_rightly_or_refused_with_the_cause() {
    let folder = Folder::like("tests/samples/sheets");
    assert_eq!(folder.run("room back-row-first.txt --json").says(&["--front bottom"]).json()["seats"], 23);
    let turned = folder.run("room back-row-first.txt --json --front bottom");
    assert_eq!(turned.json()["list"][0], json!({"label": "A101", "line": 5, "column": 6, "walk": 1, "tags": []}));
    assert_eq!(turned.err, "");

    folder.run("room marked.csv").refuses(&["line 3, column 1", "stands twice", "--seat-mark V"]);
    let marked = folder.run("room marked.csv --seat-mark V --json").says(&["Projector", "Holds 17"]).json();
    assert_eq!(
        (&marked["seats"], &marked["pitch"], &marked["tags"]),
        (&json!(17), &json!([2, 1]), &json!({"left": 1}))
    );

    folder.run("room spaces-for-tabs.txt").refuses(&["line 1, column 1", "B1 B2 B3", "part them with tabs"]);
}

#[test]
fn a_sheet_reads_the_same_however_it_is_saved() {
    let folder = Folder::empty();
    let clean = "\"Exam, day\none\",,\n\n00,105a:Left,B 7\n\nC4:broken,wall,AA-3\nDoor\n";
    let expected = folder.write("clean.csv", clean).run("room clean.csv --json").json();
    assert_eq!(expected["list"][1], json!({"label": "105a", "line": 3, "column": 2, "walk": 6, "tags": ["left"]}));
    let saved: [(&str, Vec<u8>); 5] = [
        ("a.csv", clean.replace(',', ";").replace('\n', "\r\n").into()),
        ("b.TSV", clean.replace(',', "\t").replace('\n', "\r").into()),
        ("c.txt", utf16(&clean.replace(',', "\t"))),
        ("d.csv", format!("\u{feff}{}", clean.replace(",B", ", B").trim_end()).into()),
        ("e.csv", clean.replace("\n\n", "\n,,\n").into()),
    ];
    for (name, bytes) in saved {
        assert_eq!(folder.write(name, bytes).run(&format!("room {name} --json")).json(), expected, "{name}");
    }
}

#[test]
fn bad_sheets_name_the_place_and_the_cure() {
    let cases: [(&str, &[u8], &[&str]); 8] = [
        ("a.csv", b"A1,A2\r\n\r\nB1,\"B2\r\nC1,C2\r\n", &["line 3, column 2", "never closes"]),
        ("a.csv", b"A1,\"A2\nB1,\"B2\"\n", &["line 1, column 2", "never closes"]),
        ("a.csv", b"A1,A2\rB\xfchne", &["line 2, column 2", "0xFC", "--encoding windows-1252"]),
        ("a.csv", b"A\x001\x00", &["NUL", "--encoding"]),
        ("a.csv", b"1,2,3\nx,x,x\nx,x,x\n", &["row and column numbers", "--seat-mark x"]),
        ("a.csv", b"Stage\n", &["no seat"]),
        ("a.numbers", b"", &["Save As", ".xlsx"]),
        ("a.txt", b"##\n#?\n", &["line 2, column 2", "'?'"]),
    ];
    for (name, bytes, phrases) in cases {
        Folder::empty().write(name, bytes).run(&format!("room {name}")).refuses(phrases);
    }
    Folder::empty().write("a.csv", b"A1,B\xfchne").run("room a.csv --encoding windows-1252").exits(0).says(&["Bühne"]);
}

#[test]
fn workbooks_keep_labels_and_fill_merged_walls() {
    let (folder, mut book) = (Folder::empty(), Workbook::new());
    let sheet = book.add_worksheet().set_name("North").unwrap();
    sheet.merge_range(1, 1, 1, 4, "<b>Stage</b>", &Format::new()).unwrap();
    sheet.merge_range(2, 2, 3, 2, "Wall", &Format::new()).unwrap();
    sheet.merge_range(4, 1, 4, 3, "Entry", &Format::new()).unwrap();
    sheet
        .write_number_with_format(3, 1, 7, &Format::new().set_num_format("000"))
        .unwrap()
        .write_number(3, 3, 8)
        .unwrap();
    book.add_worksheet().set_name("South").unwrap().write(0, 0, "A1").unwrap().write(2, 1, "A1").unwrap();
    book.add_worksheet().set_name("Far").unwrap().write(0, 0, "A1").unwrap().write(1_000_000, 16_000, "A2").unwrap();
    book.add_worksheet();
    let bytes = book.save_to_buffer().unwrap();
    folder.write("rooms.xlsx", &bytes).write("cut.xlsx", &bytes[..bytes.len() / 2]);

    let north = folder.run("room rooms.xlsx --sheet north --json --svg north.svg").json();
    assert_eq!(north["list"][0], json!({"label": "007", "line": 4, "column": 2, "walk": 1, "tags": []}));
    assert_eq!((&north["list"][1]["walk"], &north["capacity"]["wide"]), (&json!(1), &json!(2)));
    assert!(folder.read("north.svg").contains("&lt;b&gt;Stage"));
    folder.run("room rooms.xlsx").refuses(&["\"North\", \"South\" and \"Far\"", "--sheet"]);
    folder.run("room rooms.xlsx --sheet Suoth").refuses(&["did you mean \"South\""]);
    folder.run("room rooms.xlsx --sheet South").refuses(&["sheet \"South\", cell B3", "cell A1"]);
    folder.run("room rooms.xlsx --sheet Far").refuses(&["limit of 4,000,000 cells"]);
    folder.run("room cut.xlsx").refuses(&["cut off"]);
}

#[test]
fn the_picture_fits_the_window_and_says_what_is_unused() {
    let folder = Folder::like("examples");
    let hall = folder.run("room lecture-hall.txt").says(&["495 seats", "@ door"]).ok();
    assert!(hall.lines().all(|line| line.chars().count() <= 100) && !hall.contains('\x1b'));
    assert!(folder.feed("room", "#".repeat(250)).ok().contains("Columns 191 to 250 of 250"));
    let walled = folder.feed("room --json", "@#X#").says(&["no way to 1 seat", "A2"]).json();
    assert_eq!(
        (&walled["seats"], &walled["capacity"]["beside"], &walled["list"][1]["walk"]),
        (&json!(2), &json!(1), &json!(null))
    );
    folder.feed("room", "#".repeat(1_000_000) + &"\n#".repeat(1_000_000)).refuses(&["limit"]);
}

#[test]
fn likely_slips_get_a_warning_and_the_file_is_never_overwritten() {
    let folder = Folder::empty();
    folder
        .write("a.csv", "LT1\nA1:brokn,A2,A3,A4\nB1,B2,B3,B4\n")
        .run("room a.csv")
        .exits(0)
        .says(&["is \"LT1\" a seat?", "is A1 broken?"]);
    folder.run("room a.csv --svg ./a.csv").refuses(&["never rewritten"]);
    folder.feed("room --pitch 900,900", "#".repeat(2000)).refuses(&["limit of 1000 neighbours"]);
}

#[test]
fn those_who_fit_are_counted_with_the_most_and_the_distance() {
    let room = "size = [1, 20]\nscale = \"0.5 m\"\nmax = 8";
    let folder = Folder::empty().with_event(1, &[room], "spacing = \"1.5 m\"");
    let counts = crate::serving::Server::start(&folder, "").json("rooms")[0]["counts"].take();
    assert_eq!([&counts["capacity"]["beside"], &counts["capacity"]["1.5 m"], &counts["most"]], [8, 7, 8]);
}

#[test]
fn a_grid_whose_scale_cannot_be_meant_is_asked_about() {
    for (scale, doubt) in
        [("[\"0.9 m\", \"55 m\"]", "seats really 55 m"), ("[\"9 cm\", \"55 cm\"]", "rows really 0.09 m")]
    {
        let folder = Folder::empty().with_event(1, &[&format!("size = [2, 2]\nscale = {scale}")], "");
        folder.run("plan").refuses(&[doubt]);
    }
}

#[test]
fn a_range_may_be_typed_with_a_dash() {
    let blocked = |room: &str, block: &str| {
        let folder = Folder::empty().with_event(1, &[&format!("{room}\nblock = \"{block}\"")], "");
        let seats = crate::serving::Server::start(&folder, "").json("rooms")[0]["layout"]["seats"].take();
        let unusable = seats.as_array().unwrap().iter().filter(|seat| seat["usable"] == false);
        unusable.map(|seat| seat["label"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    for block in ["A3-A5", "a3 – a5", "A3-5", "A3 to A5"] {
        assert_eq!(blocked("size = [30, 6]", block), ["A3", "A4", "A5"], "{block}");
    }
    for block in ["T2-2-T2-3", "T2-2-3"] {
        assert_eq!(blocked("tables = { count = 2, seats = 4 }", block), ["T2-2", "T2-3"], "{block}");
    }
}
