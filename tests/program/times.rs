//! Reading a week's days, hours and lengths, and what is asked about them.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::{Value, json};

use crate::harness::Folder;
use crate::serving::Server;
use crate::weeks::week;

fn case(name: &str) -> Folder {
    Folder::like(&format!("tests/samples/time/{name}"))
}

fn names(folder: &Folder) -> Vec<Value> {
    folder.run("plan --json").exits(0).json()["sittings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|own| own["name"].clone())
        .collect()
}

fn with_time(folder: &Folder, keys: &str) {
    folder.write("event.toml", format!("{}\n[time]\n{keys}\n", folder.read("event.toml")));
}

#[test]
fn sittings_are_in_their_true_order() {
    for (name, hours) in [
        ("twelve-am", &["9:00 a.m.", "1:30 p.m."][..]),
        ("us-range", &["8:00-10:00 AM", "11:00-1:00 PM", "2:00-4:00 PM"]),
    ] {
        let folder = case(name);
        folder.run("init people.csv hall.csv").ok();
        assert_eq!(names(&folder), hours.iter().map(|hour| json!(format!("1/13/2027 {hour}"))).collect::<Vec<_>>());
    }
}

#[test]
fn the_order_of_a_date_is_asked_only_where_it_matters() {
    let folder = case("month-first");
    folder.run("init people.csv hall.csv").exits(0).says(&["must be answered"]);
    folder.run("plan --partial").refuses(&[
        "1 November",
        "dates = \"day-first\"",
        "11 January",
        "dates = \"month-first\"",
    ]);
    assert!(!folder.path("sittings").exists());
    folder.add_to("[time]", "dates = \"month-first\"");
    assert_eq!(names(&folder)[0], "1/11/2027 9:00 AM");

    let rows = "1,Ada,A,10/05/2027 9:00,60,\n1,Ada,B,11/05/2027 9:00,60,\n";
    week(rows, "size = [1, 2]", "").run("plan").ok();
    week(rows, "size = [1, 2]\nclosed = [\"2027-05-10\"]", "").run("plan").refuses(&["day or the month"]);
}

#[test]
fn a_workbooks_own_dates_and_lengths_are_certain() {
    let (folder, mut book) = (Folder::empty(), Workbook::new());
    let sheet = book.add_worksheet();
    sheet.write_row(0, 0, ["Student ID", "Name", "Paper", "Date", "Start", "Length", "Extra time (%)"]).unwrap();
    for (row, (month, day)) in (1..).zip([(1, 11), (2, 2)]) {
        let format = |code: &str| Format::new().set_num_format(code);
        sheet.write_row(row, 0, ["S1", "Ada", &format!("P{row}")]).unwrap().write(row, 6, 25).unwrap();
        sheet
            .write_with_format(row, 3, ExcelDateTime::from_ymd(2027, month, day).unwrap(), &format("m/d/yy;@"))
            .unwrap();
        sheet.write_with_format(row, 4, 13.5 / 24.0, &format("h:mm AM/PM")).unwrap();
        sheet.write_with_format(row, 5, 2.0 / 24.0, &format("[h]:mm")).unwrap();
    }
    book.save(folder.path("week.xlsx")).unwrap();
    let said = folder.write("hall.txt", "@##\n").run("init week.xlsx hall.txt").exits(0);
    said.says(&["course = \"Paper\"", "Monday 11 January 13:30–15:30, and some until 16:00"]);
    assert_eq!(folder.run("plan").exits(0).err, "");
}

#[test]
fn sittings_that_are_close_together_need_a_length() {
    let folder = case("overlap");
    for command in ["plan", "check", "print", "export conflicts"] {
        folder.run(command).refuses(&["30 minutes after", "duration = \"Duration\"", "end = \"End time\""]);
    }
    with_time(&folder, "end = \"End time\"");
    assert_eq!(folder.run("plan --json").exits(3).json()["conflicts"][0]["id"], "1001");
}

#[test]
fn a_column_of_lengths_that_would_make_sittings_overlap_is_asked_about() {
    for (minutes_and_needs, status) in [("240,", 2), ("180,", 0), (",extra-time", 2), ("120,extra-time", 0)] {
        let folder = week(
            &format!("1,Ada,A,Mon 9:00,{minutes_and_needs}\n2,Bo,B,Mon 12:00,60,\n"),
            "size = [1, 2]",
            "[[rooms]]\nname = \"Quiet\"\nsize = [1, 1]\ntags = \"extra-time\"",
        );
        folder
            .write("event.toml", folder.read("event.toml").replace("duration = \"minutes\"", ""))
            .run("plan")
            .exits(status);
    }
}

#[test]
fn what_leaves_a_time_open_is_a_question_or_an_error() {
    let cases = [
        ("2,Bo,B,Mon 9:30,60,extra time", "usual_extra = \"25%\""),
        ("2,Bo,B,Mon 9:30,,", "how long is the exam of Bo"),
        ("2,Bo,B,Mon 9:30,long,", "found \"long\", expected a length"),
        ("2,Bo,B,Mon 9:30,60,extra time 25", "how much extra time is"),
        ("2,Bo,B,46517 9:30,60,", "on which day is"),
        ("2,Bo,B,Mon TBA,60,", "when does \"Mon TBA\" start?"),
        ("2,Bo,B,17 May 2027 9:30,60,", "on one day?"),
        ("2,Bo,B,31/02/2027 9:30,60,", "no such date"),
    ];
    for (row, phrase) in cases {
        week(&format!("1,Ada,A,Mon 9:00,60,\n{row}\n"), "size = [1, 2]", "").run("plan").refuses(&[phrase]);
    }
    for (closed, phrase) in
        [("soon", "expected a day"), ("Mon", "as the sittings' names do"), ("2026-05-17", "Correct its year")]
    {
        week("1,Ada,A,2027-05-17 9:00,60,\n", &format!("size = [1, 2]\nclosed = {closed:?}"), "")
            .run("plan")
            .refuses(&[phrase]);
    }
}

#[test]
fn an_event_with_an_open_question_still_has_its_door_and_a_button_for_each_answer() {
    let folder = week("1,Ada,A,Mon 9:00,60,\n2,Bo,A,Mon 9:00,60,\n", "size = [1, 3]", "");
    folder.run("plan").ok();
    folder.write("people.csv", folder.read("people.csv").replace("Bo,A,Mon 9:00,60,", "Bo,A,Mon 9:00,60,extra time"));
    let server = Server::start(&folder, "");
    server.post("checkins?sitting=Mon%209:00", &json!({"id": "2"}), 200);
    server.post("latecomers?sitting=Mon%209:00", &json!({"id": "3", "name": "Cy"}), 200);
    assert_eq!(server.post("print?sitting=Mon%209:00", &json!({}), 409)["code"], "question");
    server.answer(&server.json("week/timeline")["questions"][0]["cure"]["answers"][2]);
    folder.run("print").ok();
    assert!(folder.read("sittings/mon-9-00/print/covers.html").contains("10:30"));
}

#[test]
fn spellings_of_one_time_are_one_sitting() {
    let folder = case("same-time");
    assert_eq!(names(&folder), ["Mon 9:00"]);
    let server = Server::start(&folder, "");
    server.post("checkins?sitting=Mon%2009:00", &json!({"id": "p2"}), 200);
    assert!(server.get("log.csv?sitting=Mon%209:00").contains("p2"));
    // The spelling that has the folder stays the name.
    folder.write("people.csv", "id,name,S\np2,Bo,Monday 9am\np1,Ada,Mon 9:00\np3,Cy,Mon 9:00\n");
    assert_eq!(names(&folder), ["Mon 9:00"]);
    assert_eq!(folder.path("sittings").read_dir().unwrap().count(), 1);
}

#[test]
fn exams_that_start_together_share_no_seat_even_with_no_length() {
    let all = case("module-in-sitting").run("plan --json").exits(0).json();
    let seats = |sitting: usize| all["sittings"][sitting]["seats"].as_array().unwrap().iter().map(|own| &own["seat"]);
    assert!(seats(1).all(|seat| seats(2).all(|other| seat != other)), "{all}");
}

#[test]
fn init_finds_the_universitys_columns_and_its_conflicts() {
    let folder = case("university");
    std::fs::remove_file(folder.path("event.toml")).unwrap();
    let keys = ["course = \"Module\"", "duration = \"Duration\"", "extra = \"Adjustments\"", "37 conflicts"];
    folder.run("init enrolments.csv rooms.xlsx --join adjustments.csv").exits(0).says(&keys);
    assert_eq!(folder.run("export conflicts").ok().lines().count(), 38);
    let said = folder.add_to("[time]", "conflicts = \"back-to-back\"").run("plan").ok();
    assert!(said.lines().count() < 35, "{said}");
    folder.run("check").exits(0).says(&["29 of 29"]);
}

#[test]
fn the_preview_counts_every_problem() {
    let (folder, mut rows) = (Folder::empty(), "Id,Name,Sitting\n".to_owned());
    rows.extend((0..96).map(|id| {
        format!("{id},P{id},Mon\n{id},P{id},Mon\n")
            + &(0..30).map(|day| format!("{id},P{id},S{day}\n")).collect::<Vec<_>>().concat()
    }));
    let (_, answer) = Server::start(&folder, "").raw("POST /api/uploads?kind=roster&name=all.csv&save=never", rows);
    assert_eq!(serde_json::from_str::<Value>(&answer).unwrap()["effects"]["problem_count"], 96);
}

#[test]
fn a_sitting_that_cannot_be_placed_in_time_can_be_said_to_overlap_nothing() {
    for other in ["Sat practice", "Day 1 9:00", "Paper A 9:00"] {
        let folder =
            week(&format!("1,Ada,A,Sat 10:00,60,\n2,Bo,B,{other},60,\n3,Cy,C,Sat 14:00,60,\n"), "size = [1, 1]", "");
        let answer = format!("untimed = [{other:?}]");
        folder.run("plan").refuses(&[&answer]);
        folder.add_to("[time]", &answer).run("plan").ok();
    }
}

#[test]
fn a_rows_own_length_is_told_from_its_exams() {
    // Each row's minutes and needs; then the last row's usual end, and its own.
    let cases = [
        (&["120,", "120,", "150,25%"][..], "11:00", "11:30"),
        (&["120,", "150,25%", "150,25%"], "11:00", "11:30"),
        (&["120,", "120,", "150,"], "11:00", "11:30"),
        (&["90,", "90,", "90,", "120,", "120,", "120,25%"], "11:00", "11:30"),
        (&["60,", "60,", "60,", "75,", "75,25%"], "10:15", "10:34"),
    ];
    for (rows, usual, own) in cases {
        let rows = rows.iter().enumerate().map(|(id, row)| format!("{id},P{id},A,Mon 9:00,{row}\n"));
        let folder = week(&rows.collect::<Vec<_>>().concat(), "size = [3, 3]", "");
        folder.run("plan").ok();
        folder.run("print").ok();
        let (merge, cover) = (folder.read("print/mail-merge.csv"), folder.read("sittings/mon-9-00/print/covers.html"));
        assert!(merge.lines().last().unwrap().contains(usual) && !merge.contains(own), "{merge}");
        assert!(cover.contains(own) && !cover.contains("12:08"), "{cover}");
    }
}

#[test]
fn init_finds_the_times_under_other_headers() {
    let (day, ends) = ("2027-05-17", "09:00–12:00, and some until 12:45");
    let cases = [
        ("Date,Start,Writing time,Extra time", [format!("{day},9:00,180,25%"), format!("{day},14:00,60,")]),
        ("Date,Start,Duration,Adjusted Duration", [format!("{day},9:00,180,225"), format!("{day},14:00,60,")]),
        ("Date,Start,Duration,Adjusted end", [format!("{day},9:00,180,12:45"), format!("{day},14:00,60,15:00")]),
        (
            "Date,Start,Duration,Adjustment,Amount",
            [format!("{day},9:00,180,Extra time,25%"), format!("{day},14:00,60,,")],
        ),
        (
            "Exam Start,Exam End,Extra time",
            [format!("{day} 09:00:00,{day} 12:00:00,25%"), format!("{day} 14:00:00,{day} 15:00:00,")],
        ),
        ("Date,Start,Duration,Extra time", [format!("{day},9:00,180,25%"), format!("{day},9:00,180,")]),
    ];
    for (header, [first, second]) in cases {
        let folder = Folder::empty();
        folder
            .write("people.csv", format!("Id,Name,{header}\nS1,Ada,{first}\nS2,Bo,{second}\n"))
            .write("hall.txt", "@##\n");
        folder.run("init people.csv hall.txt").exits(0).says(&[ends]);
        folder.run("plan").exits(0);
    }
}

#[test]
fn a_forms_time_stamps_are_no_sittings() {
    let rows = "Id,Name,Start Date,End Date\nS1,Ada,2027-05-17 09:03,2027-05-17 09:09\nS2,Bo,2027-05-17 10:15,2027-05-17 10:21\n";
    let folder = Folder::empty();
    folder.write("people.csv", rows).write("hall.txt", "@##\n").run("init people.csv hall.txt").exits(0);
    folder.run("plan").exits(0);
    assert!(folder.path("plan.csv").exists());
}
