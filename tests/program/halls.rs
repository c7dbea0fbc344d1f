//! Rooms that are no grids: seat lists, curved sheets, round tables and other systems' files.

use serde_json::{Value, json};

use crate::harness::Folder;

fn samples() -> Folder {
    Folder::like("tests/samples/rooms")
}

fn seat<'a>(survey: &'a Value, label: &str) -> &'a Value {
    survey["list"].as_array().unwrap().iter().find(|seat| seat["label"] == label).expect(label)
}

fn labels(survey: &Value) -> Vec<&str> {
    survey["list"].as_array().unwrap().iter().map(|seat| seat["label"].as_str().unwrap()).collect()
}

fn event(people: usize, room: &str, rules: &str) -> Folder {
    samples().with_event(people, &[room], rules)
}

fn seats_taken(folder: &Folder) -> Vec<String> {
    folder.read("plan.csv").lines().skip(1).map(|line| line.split(',').nth(1).unwrap().to_owned()).collect()
}

#[test]
fn a_sheet_that_is_no_grid_is_read_with_its_true_neighbours() {
    let cases = [
        ("curved.csv", "rows", 344, "beside", "A2", json!(["A1", "A3"])),
        ("staggered.csv", "rows", 590, "cross", "B2", json!(["A1", "A2", "B1", "B3", "C2", "C3"])),
        ("round-tables.csv", "tables", 96, "beside", "T3-1", json!(["T3-2", "T3-8"])),
    ];
    for (file, layout, seats, near, label, expected) in cases {
        let (folder, setting) = (event(8, &format!("file = {file:?}"), ""), format!("layout = {layout:?}"));
        for command in [&format!("room {file}"), "plan", "check"] {
            folder.run(command).exits(0).says(&[&format!("layout is taken to be {layout:?}")]);
        }
        assert!(!folder.run(&format!("room {file} --layout grid")).err.contains("layout"));
        let run = folder.run(&format!("room {file} --near {near} --json"));
        assert!(!run.err.contains("warning"), "{}", run.err);
        assert_eq!((&run.json()["seats"], &seat(&run.json(), label)["near"]), (&json!(seats), &expected));
        std::fs::remove_file(folder.path("event.toml")).unwrap();
        folder.run(&format!("init people.csv {file}")).exits(0).says(&[&format!(" {layout}\n")]);
        assert!(folder.read("event.toml").contains(&setting));
    }
}

#[test]
fn grids_of_other_shapes_are_not_taken_for_curves_or_lists() {
    let grids = [
        "A1,B1,C1\nA2,B2,C2\nA3,B3,C3",
        "A1,A2,A3,,B1,B2,B3\nA4,A5,A6,,B4,B5,B6",
        "T1-1,T1-2,,T2-1,T2-2\nT1-3,T1-4,,T2-3,T2-4",
        "1,2\n3,4\n5,6\n7,8",
        "X,Y\n1,2\n3,4",
        "W,X,Y\n11,21,31\n13,23,33",
        "X,Y,Z\n10,12,14\n20,22,24",
        "Row,Seat,Seat\nA,A1,A2\nB,B1,B2",
        "A1,A2,A3,A4,,A5,A6\nB1,B2,B3,,B4,B5,B6\nC1,C2,,C3,C4,C5,C6",
        "X,Y\nX1,Y1\nX2,Y2",
        "Row,Seat\nA,A1,A2,A3\nB,B1,B2,B3",
    ];
    for grid in grids {
        let run = Folder::empty().write("a.csv", grid).run("room a.csv --json");
        assert!(!run.err.contains("layout") && run.json()["list"][0]["line"].is_number(), "{grid}\n{}", run.err);
    }
}

#[test]
fn seat_lists_are_read_in_each_form() {
    let folder = samples();
    let survey = folder.run("room list-xy.csv --json").json();
    assert_eq!(
        survey["list"][1],
        json!({"label": "A2", "line": null, "column": null, "x": 1.25, "y": 1.1, "walk": 2, "tags": []})
    );
    let survey = folder.run("room list-rows.csv --json").json();
    assert_eq!(labels(&survey), ["A1", "A2", "A3", "B1", "B2"]);
    assert_eq!(
        (&survey["tags"], &seat(&survey, "A3")["x"], &seat(&survey, "B2")["y"]),
        (&json!({"lefty": 1}), &json!(3.5), &json!(1.0))
    );
    let survey = folder.run("room list-features.csv --json").json();
    assert_eq!((labels(&survey), &seat(&survey, "A1")["walk"]), (vec!["A1", "A2", "A3", "B1", "B2", "B3"], &json!(3)));

    let cases: [(&str, &[&str]); 8] = [
        ("row,seat\n1.0,1.0\n1.0,2.0\n2.0,10.0", &["1-1", "1-2", "2-10"]),
        ("seat,x,y\n1.0,0,0\n1.1,1,0", &["1.0", "1.1"]),
        ("row,seat\n1,1\n1,12\n11,2", &["1-1", "1-12", "11-2"]),
        ("row,seat\n1,101\n1,102\n2,201", &["101", "102", "201"]),
        ("Hall 2\n\nReihe;Platz\nA;A1\n;2\nB;1", &["A1", "A2", "B1"]),
        ("table,seat\nRose,1\nRose,2\nLily,1", &["Lily-1", "Rose-1", "Rose-2"]),
        ("zone,row,seat\nStalls,A,1\nCircle,A,1", &["Stalls A1", "Circle A1"]),
        ("x;y\n0,5;1,0\n1,5;1,0\n0,5;2,5", &["A1", "A2", "B1"]),
    ];
    for (list, expected) in cases {
        assert_eq!(labels(&folder.write("a.csv", list).run("room a.csv --json").json()), expected, "{list}");
    }
}

#[test]
fn a_total_in_a_seat_list_is_no_seat() {
    let cases: [(&str, &[&str], bool); 7] = [
        ("row,seat\nA,1\nTotal A,2\nB,1", &["A1", "B1"], true),
        ("seat,x,y\nA1,1,1\nA2,2,1\nTotal,3,2", &["A1", "A2"], true),
        ("row,seat\nA,1\nA,2\nSubtotal,2\nB,1\nSubtotal,1\nTotal seats:,3", &["A1", "A2", "B1"], true),
        ("Reihe;Platz\nA;1\nA;2\nSumme;2", &["A1", "A2"], true),
        ("row,seat,lefty\nA,1,TRUE\nA,2,TRUE\nTotal,2,2", &["A1", "A2"], true),
        ("seat,x,y\nStand 1,1,1\nStand 2,2,1", &["Stand 1", "Stand 2"], false),
        ("table,seat\nPage,1\nPage,2", &["Page-1", "Page-2"], false),
    ];
    for (list, expected, warns) in cases {
        let run = Folder::empty().write("a.csv", list).run("room a.csv --json");
        assert_eq!(labels(&run.json()), expected, "{list}");
        assert_eq!(run.err.contains("looks like a total"), warns, "{list}");
        assert!(!run.err.contains("columns that are not read"), "{list}");
    }
}

#[test]
fn a_list_with_no_positions_has_the_same_neighbours_however_it_is_sorted() {
    let near = |lines: &[String], label: &str| {
        let folder = Folder::empty();
        folder.write("a.csv", format!("row,seat,zone\n{}", lines.join("\n")));
        seat(&folder.run("room a.csv --json --near cross").json(), label)["near"].clone()
    };
    let lines =
        |zone: &str| (0..144).map(|seat| format!("{},{},{zone}", seat % 12 + 1, seat / 12 + 1)).collect::<Vec<_>>();
    let by_seat = lines("Left");
    let mut as_text = by_seat.clone();
    as_text.sort();
    for lines in [&by_seat, &as_text] {
        assert_eq!(near(lines, "9-9"), json!(["8-9", "9-8", "9-10", "10-9"]));
    }
    let in_turn = by_seat.into_iter().zip(lines("Right")).flat_map(<[_; 2]>::from).collect::<Vec<_>>();
    assert_eq!(near(&in_turn, "Left 1-12"), json!(["Left 1-11", "Left 2-12"]));
    assert_eq!(near(&["A,3", "A,1", "A,2", "A,4"].map(String::from), "A1"), json!(["A2", "A3"]));
}

#[test]
fn what_is_taken_on_trust_is_said() {
    let cases = [
        ("zone,row,seat\nLeft,A,1\nRight,A,2", "where its sections lie"),
        ("seat,x (mm),y (mm)\nA1,\"1,200\",0\nA2,\"1,750\",0", "marks for thousands"),
        ("seat,x,y,kind\nA1,0,0,seat\nA2,1,0,wheelchair", "the kind \"wheelchair\" are not read as seats"),
    ];
    for (list, phrase) in cases {
        Folder::empty().write("a.csv", list).run("room a.csv").exits(0).says(&[phrase]);
    }
    samples().run("room curved.csv --layout rows --scale 0.6m,0.3m").exits(0).says(&["not square"]);
}

#[test]
fn a_workbooks_coordinates_are_its_values_and_not_what_their_format_shows() {
    let (folder, mut book) = (Folder::empty(), rust_xlsxwriter::Workbook::new());
    let (sheet, whole) = (book.add_worksheet(), rust_xlsxwriter::Format::new().set_num_format("0"));
    sheet.write_row(0, 0, ["x (m)", "y (m)"]).unwrap().write_row(1, 0, [0.0, 0.0]).unwrap().write(2, 1, 0).unwrap();
    sheet.write_formula_with_format(2, 0, rust_xlsxwriter::Formula::new("=A2+0.4").set_result("0.4"), &whole).unwrap();
    folder.write("a.xlsx", book.save_to_buffer().unwrap());
    let near = |distance: &str| folder.run(&format!("room a.xlsx --json --near {distance}")).json()["near"].clone();
    assert_eq!([near("40cm"), near("401mm")], [json!({"fit": 2, "at_most": 2}), json!({"fit": 1, "at_most": 1})]);
}

#[test]
fn artemis_and_pretix_keep_their_labels() {
    let folder = samples();
    let survey = folder.run("room artemis.json --json --near cross").json();
    assert_eq!((&survey["seats"], &survey["broken"]), (&json!(11), &json!(1)));
    assert_eq!(seat(&survey, "2, 1")["near"], json!(["1, 2", "2, 2", "3, 1", "3, 2"]));
    let survey = folder.run("room pretix.json --json --near cross").json();
    let second = seat(&survey, "B2");
    assert_eq!((&second["x"], &second["y"], &second["tags"]), (&json!(45.0), &json!(69.25), &json!(["all"])));
    assert_eq!(second["near"], json!(["A2", "B1", "B3"]));

    let seats = |numbers: [&str; 2]| {
        [0, 1].map(|x| json!({"seat_guid": "g", "seat_number": numbers[x], "position": {"x": x, "y": 0}}))
    };
    let zone = |name: &str, y: i32, numbers| json!({"name": name, "position": {"x": 0, "y": y}, "rows": [{"row_number": "A", "seats": seats(numbers)}]});
    folder.write("a.json", json!({"zones": [zone("Stalls", 0, ["", ""]), zone("Circle", 5, ["1", "1"])]}).to_string());
    let run = folder.run("room a.json --json").says(&["stands twice"]);
    assert_eq!(labels(&run.json()), ["Stalls A1", "Stalls A2", "Circle A1", "Circle A1 (2)"]);

    let ring = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| json!({"position": {"x": x, "y": y}}));
    let table = |x: i32| json!({"row_number": "T", "position": {"x": x, "y": 0}, "seats": ring});
    folder.write("a.json", json!({"zones": [{"rows": [table(0), table(5)]}]}).to_string());
    assert_eq!(seat(&folder.run("room a.json --json --near table").json(), "T1")["near"], json!(["T2", "T3", "T4"]));
}

#[test]
fn bad_rooms_name_the_place_and_the_cause() {
    let cases: [(&str, &str, &[&str]); 13] = [
        ("a.csv", "seat,x,y\nA1,0,0\nA2,1,0\nA3,0,0", &["line 4", "same point", "\"A1\" on line 2"]),
        ("a.csv", "seat,x,y\nA1,0,0\nA2,1,", &["line 3, column 3", "y coordinate is missing"]),
        ("a.csv", "row,seat,x,y\nA,1,0,0\nA,2,1,0\nA,3,2,", &["line 4, column 4", "missing"]),
        ("a.csv", "row,x,y\nA,0,0\nA,55,0\nA,,0\nA,165,0\nA,220,0", &["line 4, column 2", "missing"]),
        ("a.csv", "seat,x,y\nA1,0,0\nA2,NaN,0", &["line 3, column 2", "\"NaN\""]),
        ("a.csv", "seat,x,y\nA1,0,0\nA2,=B2+1,0", &["line 3, column 2", "formula"]),
        ("a.csv", "seat,x,y\nA1,0,0\nA1,1,0", &["line 3", "stands twice", "line 2"]),
        ("a.csv", "seat,x (yd),y (yd)\nA1,0,0", &["line 1, column 2", "unknown unit \"yd\""]),
        ("a.csv", "seat,x,y\nA1,0,0\nA2,1,0\nA3,2,0\nA4,30000,0", &["line 5", "far from"]),
        ("a.csv", "seat,x,y\nA1,900,0\nA2,\"1,200\",0", &["line 3", "thousands"]),
        ("a.csv", "0.5,1.5\n1.5,1.5\n2.5,1.5\n3.5,1.5", &["head their columns x and y"]),
        ("a.json", r#"{"rows": [{"seats": [{"position": {"x": 1}}]}]}"#, &["line 1", "missing field `y`"]),
        ("a.json", r#"[{"id": 1}]"#, &["no room", "Artemis"]),
    ];
    for (name, text, phrases) in cases {
        Folder::empty().write(name, text).run(&format!("room {name}")).refuses(phrases);
    }
    let settings: [(&str, &str, &[&str]); 8] = [
        ("size = [4, 4]", "spacing = \"1.5 m\"", &["line 3", "no scale", "scale = [\"0.9 m\", \"0.55 m\"]"]),
        ("size = [4, 4]", "spacing = 1.5", &["line 6", "no unit"]),
        ("size = [4, 4]\nscale = \"2 yd\"", "", &["line 5", "unknown unit"]),
        ("size = [90, 90]\nscale = \"1 cm\"", "apart = { party = \"2 m\" }", &["limit of 1,000 neighbours"]),
        ("size = [4, 4]\nseats = 3", "", &["both `size` and `seats`"]),
        ("tables = { count = 4000000000, seats = 8 }", "", &["limit"]),
        ("name = \"Hall\"", "", &["Hall", "needs a `file`"]),
        ("size = [4, 4]\nblock = \"A2..B3\"", "", &["different rows"]),
    ];
    for (room, rules, phrases) in settings {
        event(4, room, rules).run("plan").refuses(phrases);
    }
}

#[test]
fn parties_keep_to_tables_that_have_no_file() {
    let room = "tables = [{ count = 2, seats = 8 }, { count = 1, seats = 4 }]";
    let folder = event(12, room, "together = \"party\"\nrivals = { party = \"table\" }");
    folder.run("plan").ok();
    let seats = seats_taken(&folder);
    assert!(["T1-", "T2-", "T3-"].iter().all(|table| seats.iter().filter(|seat| seat.starts_with(table)).count() == 4));
    event(4, room, "spacing = \"table\"").run("plan").exits(3).says(&["at most 3 fit", "`table`"]);
}

#[test]
fn a_distance_is_kept_checked_and_proved_too_long() {
    let room = "size = [3, 5]\nscale = [\"3 ft\", \"2 ft\"]";
    let folder = event(8, room, "spacing = \"3.5 ft\"");
    folder.run("plan").ok();
    assert_eq!(seats_taken(&folder), ["A1", "A3", "A5", "B2", "B4", "C1", "C3", "C5"]);
    folder.write("event.toml", folder.read("event.toml").replace("3.5 ft", "4 ft"));
    folder.run("check").exits(1).says(&["sit too close (spacing `4 ft`)"]);
    folder.run("plan").exits(3).says(&["at most 6 fit", "`4 ft`"]);
}

#[test]
fn a_room_that_is_only_a_number_says_what_it_cannot_keep() {
    let folder = event(12, "seats = 12\nscale = \"1 m\"", "spacing = \"2 m\"");
    for command in ["plan", "check"] {
        folder.run(command).exits(0).says(&["spacing `2 m` cannot be kept there"]);
    }
    assert_eq!(seats_taken(&folder), (1..=12).map(|seat| seat.to_string()).collect::<Vec<_>>());
    folder.run("print").ok();
    assert!(folder.read("print/maps.html").contains("NOT A MAP"));
}

#[test]
fn ranges_and_rows_name_seats() {
    let folder = event(
        3,
        "size = [3, 4]\nblock = [\"A2..A4\", \"Row b\"]\nseat_tags = { quiet = \"C2..C1\" }",
        "reserve = \"quiet\"",
    );
    folder.run("plan").ok();
    assert_eq!(seats_taken(&folder), ["A1", "C3", "C4"]);
}

#[test]
fn arrivals_and_numbers_go_by_walk_and_neighbours() {
    let folder = samples();
    let answers = folder.feed("arrive round-tables.csv --layout tables", "any\ntable\nparty 8\nparty 9").ok();
    let tables: Vec<Vec<&str>> =
        answers.lines().map(|line| line.split('\t').map(|seat| &seat[..2]).collect()).collect();
    assert_eq!(tables, [vec!["T1"], vec!["T5"], vec!["T2"; 8], vec!["fu"]]);
    let numbers = folder.run("number list-features.csv").ok();
    assert!(numbers.lines().map(|line| &line[..2]).skip(1).eq(["A1", "A2", "B1", "A3", "B2", "B3"]), "{numbers}");
}
