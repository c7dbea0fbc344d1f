//! What an office hands out and collects by course: attendance, script lists and timetable slips.

use std::io::Cursor;

use calamine::{Reader, Xlsx};

use crate::harness::Folder;
use crate::serving::Server;
use crate::staff::week;

fn planned() -> Folder {
    let folder = week("name\nAda\nBo\nCy\nDi\n", "25%");
    folder.run("plan").exits(0);
    folder
}

fn check_in(server: &Server, route: &str, hour: &str, id: &str) {
    let head = format!("POST /api/{route}?sitting=2027-05-10%20{hour}");
    assert_eq!(server.raw(&head, format!(r#"{{"id": "{id}"}}"#)).0, 200);
}

#[test]
fn somebody_is_absent_only_where_the_desk_was_used() {
    let folder = planned();
    let server = Server::start(&folder, "");
    check_in(&server, "checkins", "09:00", "001");
    // A desk that was only tried has not been used.
    check_in(&server, "checkins", "11:00", "101");
    check_in(&server, "checkins/undo", "11:00", "101");
    folder.run("export attendance -o all.csv").exits(0);
    let rows = folder.rows("all.csv");
    let lines: Vec<String> =
        rows.iter().map(|row| format!("{} {} {}", row["course"], row["id"], row["status"])).collect();
    assert_eq!(lines[..5], ["C0 011 absent", "C0 001 present", "C1 021 absent", "C1 101 ", "C1 111 "]);
    assert_eq!((rows.len(), rows.iter().filter(|row| !row["checked_in_at"].is_empty()).count()), (12, 1));
    assert!(folder.read("all.csv").starts_with("\u{feff}course,sitting,room,seat,id,name,status,checked_in_at\n"));

    folder.run("export attendance -o all.xlsx").exits(0);
    let downloaded = server.bytes("GET /api/attendance/all.xlsx", b"").1;
    for bytes in [std::fs::read(folder.path("all.xlsx")).unwrap(), downloaded] {
        let mut book = Xlsx::new(Cursor::new(bytes)).unwrap();
        assert_eq!(book.sheet_names(), ["C0", "C1", "C2", "C3", "C4"]);
        let sheet = book.worksheet_range("C0").unwrap();
        assert_eq!([(1, 4), (1, 6), (2, 6)].map(|cell| sheet[cell].to_string()), ["011", "absent", "present"]);
    }
    folder.run("export attendance -o all.ods").refuses(&["only as .xlsx"]);
    folder.run("export attendance -o rota.csv").refuses(&["never rewritten"]);
}

#[test]
fn a_latecomer_has_the_course_of_a_sitting_that_has_only_one() {
    let folder = week("name\nAda\nBo\nCy\nDi\n", "");
    folder.write("people.csv", folder.read("people.csv").replace("Pupil 02,C1", "Pupil 02,C0")).run("plan").exits(0);
    let server = Server::start(&folder, "");
    check_in(&server, "latecomers", "09:00", "77");
    check_in(&server, "latecomers", "11:00", "88");
    folder.run("export attendance -o all.csv").exits(0);
    let course = |id: &str| folder.rows("all.csv").into_iter().find(|row| row["id"] == id).unwrap()["course"].clone();
    assert_eq!([course("77"), course("88")], ["C0", ""]);
}

#[test]
fn check_ins_are_on_the_readers_clock() {
    let folder = planned();
    let server = Server::start(&folder, "");
    check_in(&server, "checkins", "09:00", "001");
    let time =
        |csv: &str| csv.lines().find(|line| line.contains(",001,")).unwrap().rsplit(',').next().unwrap().to_owned();
    let logged: jiff::Timestamp = time(&server.get("attendance.csv?sitting=2027-05-10%2009:00")).parse().unwrap();
    let in_india = (logged + jiff::SignedDuration::from_mins(330)).strftime("%F %T").to_string();
    assert_eq!(time(&server.get("attendance/all.csv?zone=Asia/Kolkata")), in_india);
    assert_eq!(time(&server.get("attendance/sitting.csv?zone=Asia/Calcutta&sitting=2027-05-10%2009:00")), in_india);
    let output = folder.command("export attendance").env("TZ", "Asia/Kolkata").output().unwrap();
    assert_eq!(time(&String::from_utf8(output.stdout).unwrap()), in_india);
    assert_eq!(server.raw("GET /api/attendance/all.csv?zone=Nowhere", "").0, 400);
}

#[test]
fn exams_that_are_sat_back_to_back_are_on_both_courses_lists() {
    let folder = week("name\nAda\nBo\nCy\nDi\n", "");
    folder.write("people.csv", folder.read("people.csv") + "001,Pupil 00,LAW,2027-05-10 10:00,60,\n");
    folder.add_to("[time]", "conflicts = 'back-to-back'").run("plan").exits(0);
    assert!(folder.run("export attendance").ok().contains("LAW,2027-05-10 09:00,Hall,"));
    folder.run("print").exits(0);
    for pack in ["print", "sittings/2027-05-10-09-00/print"] {
        let page = folder.read(&format!("{pack}/courses.html"));
        assert_eq!((page.matches("Pupil 00").count(), page.contains(">LAW</h2>")), (2, true));
    }
    assert!(folder.read("print/timetables.html").contains("Straight after"));
    assert!(folder.read("print/find.html").contains(r#"data-end="20270510T114000" data-exam="C0, then LAW""#));
}

#[test]
fn slips_and_calendars_have_the_usual_end_and_only_sure_dates() {
    let folder = planned();
    folder.run("print").exits(0);
    let (slips, find) = (folder.read("print/timetables.html"), folder.read("print/find.html"));
    assert_eq!(slips.matches("Any extra time comes on top").count(), 12);
    assert!(
        ["Pupil 00", "C0", "Monday 10 May", "09:00–10:40", "Hall", "Seat A1"].iter().all(|text| slips.contains(text))
    );
    assert!(!slips.contains("11:05") && !find.contains("T1105") && find.contains("data-start=\"20270510T090000\""));
    for [monday, tuesday] in [["Mon", "Tue"], ["10 May", "11 May"], ["10/05/2027", "11/05/2027"]] {
        let folder = week("name\nAda\nBo\n", "");
        folder.write(
            "people.csv",
            folder.read("people.csv").replace("2027-05-10", monday).replace("2027-05-11", tuesday),
        );
        folder.run("plan").exits(0);
        folder.run("print").exits(0);
        assert!(!folder.read("print/find.html").contains("data-start=\""), "{monday}");
        assert!(folder.read("print/index.html").contains("offers calendar files only"));
    }
}
