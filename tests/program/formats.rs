//! Files as other programs write them, and names that hallplan must read back.

use rust_xlsxwriter::{Format, Workbook};
use serde_json::{Value, json};

use crate::exports::people;
use crate::harness::Folder;
use crate::planning::hall;

/// A new event, with one of the samples as its roster.
fn started(sample: &str) -> Folder {
    let folder = Folder::like("tests/samples/formats");
    folder.write("a.txt", hall(3, "####")).run(&format!("init {sample}.xlsx a.txt")).ok();
    folder
}

#[test]
fn a_workbook_may_have_parts_in_utf_16_and_headers_that_disagree_on_the_time() {
    for sample in ["utf16-parts", "zip-timestamps"] {
        let people = people(&started(sample));
        assert_eq!((people.len(), &*people[0]), (6, "S0 Ada Byron"), "{sample}");
    }
}

#[test]
fn numbers_keep_their_digits_in_a_format_with_general() {
    assert_eq!(people(&started("locale-general"))[5], "202612345675 Flo Ito");
    let folder = started("literal-then-general");
    folder.write("event.toml", folder.read("event.toml").replace("merge = []", "merge = [\"Group\"]"));
    folder.run("plan").ok();
    folder.run("print").ok();
    assert!((1..=3).all(|group| folder.read("print/mail-merge.csv").contains(&format!(",Group {group}\n"))));
    let seats = folder.run("room room-general.xlsx --json").json()["list"].take();
    assert_eq!((&seats[0]["label"], &seats[7]["label"]), (&"A1".into(), &"B4".into()));
}

#[test]
fn sittings_are_called_as_their_cells_show() {
    let cases = [
        ("strict-times", ["11/01/2027 11:00", "11/01/2027 14:00"]),
        ("time-with-dot", ["11.1.2027 9.30", "11.1.2027 13.30"]),
        ("date-padding", ["11-Jan-27", "12-Jan-27"]),
    ];
    for (sample, names) in cases {
        let sittings = started(sample).run("plan --json").exits(0).json()["sittings"].take();
        assert_eq!([&sittings[0]["name"], &sittings[1]["name"]], names, "{sample}");
    }
}

#[test]
fn a_web_page_is_refused_however_it_starts() {
    let table = "<table>\n<tr><td>id</td><td>name</td></tr>\n<tr><td>1</td><td>Ada</td></tr>\n</table>";
    let starts = [
        "<style> .text { mso-number-format:\\@; } </style>",
        "\r\n<DIV class=\"grid\">",
        "<!-- export -->",
        "<br>",
        "MIME-Version: 1.0\nContent-Type: multipart/related\n\n",
        "From: <Saved by Blink>\nMIME-Version: 1.0\n\n",
    ];
    let folder = Folder::empty();
    folder.write("a.txt", "###");
    for start in starts {
        folder.write("p.xls", format!("{start}{table}")).run("init p.xls a.txt").refuses(&["web page", "Save As"]);
    }
    folder.write("p.csv", "<note>,name\n,Ada\n").run("init p.csv a.txt").ok();
}

#[test]
fn a_pretix_door_turns_with_its_area() {
    let seats: Vec<Value> = (0..4).map(|seat| json!({"position": {"x": 30 * seat, "y": 0}})).collect();
    let row = |(name, y)| json!({"row_number": name, "position": {"x": 100, "y": y}, "seats": seats});
    let rows = [("A", 100), ("B", 150), ("C", 200), ("D", 250)].map(row);
    for (rotation, nearest) in [(0, "A3"), (90, "C1")] {
        let text = json!({"text": "Entrance", "position": {"x": 130, "y": -10}});
        let door = json!({"position": {"x": 60, "y": 70}, "rotation": rotation, "text": text});
        let plan = json!({"zones": [{"rows": rows, "areas": [door]}]}).to_string();
        let room = Folder::empty().write("a.json", plan).run("room a.json --json").json();
        let first = room["list"].as_array().unwrap().iter().min_by_key(|seat| seat["walk"].as_u64()).unwrap();
        assert_eq!(first["label"], nearest);
    }
}

#[test]
fn a_panic_in_a_workbook_library_is_an_error_that_names_the_file() {
    let (mut book, folder) = (Workbook::new(), Folder::empty());
    book.add_worksheet().write_with_format(0, 0, 1, &Format::new().set_num_format("]General")).unwrap();
    let run = folder.write("a.xlsx", book.save_to_buffer().unwrap()).run("room a.xlsx").exits(2);
    assert!(run.err.starts_with("error: a.xlsx: cannot be read as a workbook"), "{}", run.err);
}

#[test]
fn whatever_names_rooms_seats_and_papers_have_they_are_read_back() {
    let names =
        ["Hall\u{200b}", "\u{feff} a\tb", "#N/A", "Err:502", "=\"x\"", "+1", "a\u{ffff}", "1.5E+11", "a;b", "-"];
    for name in names {
        let seat = |(number, x)| json!({"seat_number": number, "position": {"x": x, "y": 0}});
        let seats = [(name, 0), ("2", 30)].map(seat);
        let rooms = [format!("name = {}\nfile = \"a.json\"", json!(name)), "name = \"\u{200b}\"\nseats = 1".into()];
        let papers = format!("papers = {}", json!([name, "B"]));
        let folder = Folder::empty().with_event(3, &[&rooms[0], &rooms[1]], &papers);
        folder.write("a.json", json!({"zones": [{"rows": [{"seats": seats}]}]}).to_string()).run("plan").ok();
        for command in ["check", "print", "check --plan print/mail-merge.csv", "check --plan print/plan.xlsx"] {
            folder.run(command).ok();
        }
    }
}
