//! An office's own files, given to `init` in any order: rosters, lists of rooms, timetables and needs.

use rust_xlsxwriter::Workbook;
use serde_json::{Value, json};

use crate::exports::people;
use crate::harness::Folder;
use crate::planning::seats;
use crate::questions::answer;
use crate::serving::Server;

const ROSTER: &str = "Roll No,Name\n24CE01,Ada Stone\n24CE02,Ben Reed\n24CE03,Cara Vale\n";

fn started(case: &str, files: &str) -> Folder {
    let folder = Folder::like(&format!("tests/samples/office/{case}"));
    folder.run(&format!("init {files}")).ok();
    folder
}

/// With `init` run on these files, and a room.
#[track_caller]
fn started_with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::empty();
    let names: Vec<&str> = files.iter().map(|&(name, text)| (folder.write(name, text), name).1).collect();
    folder.write("r.txt", "@#######LA").run(&format!("init {} r.txt", names.join(" "))).ok();
    folder
}

fn settings(folder: &Folder) -> Value {
    Server::start(folder, "").json("settings")["settings"].clone()
}

fn room_sizes(folder: &Folder) -> Vec<u64> {
    let rooms = Server::start(folder, "").json("rooms");
    rooms.as_array().unwrap().iter().map(|room| room["counts"]["seats"].as_u64().unwrap()).collect()
}

/// Each sitting's name, with its people's names.
fn sittings(folder: &Folder, event: &str) -> Vec<(String, Vec<String>)> {
    let week = folder.run(&format!("plan {event} --json")).exits(0).json();
    let sitting = |own: &Value| {
        let plan = folder.read(own["plan"].as_str().unwrap());
        let mut names: Vec<String> = plan.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().into()).collect();
        names.sort();
        (own["name"].as_str().unwrap().to_owned(), names)
    };
    week["sittings"].as_array().unwrap().iter().map(sitting).collect()
}

fn sizes(sittings: &[(String, Vec<String>)]) -> Vec<usize> {
    sittings.iter().map(|(_, names)| names.len()).collect()
}

#[test]
fn ids_and_names_are_found_whatever_they_are_called() {
    for header in ["regno", "rollno", "RollNumber", "Roll", "Hallticketno"] {
        let found = people(&started("id-headers", &format!("hall.csv {header}.csv")));
        assert_eq!([&found[0], &found[5]], ["24EE01 Ada Stone", "24EE06 Ada Stone"], "{header}");
    }
    assert_eq!(people(&started("name-header", "people.csv hall.csv"))[1], "24EE02 Ben Reed");
    assert_eq!(people(&started("chinese-header", "people.csv hall.csv"))[0], "1 林一");
    let found = people(&started("moodle-colon", "people.csv hall.csv"));
    assert_eq!((found.len(), &*found[0], &*found[5]), (6, "S0 Ada Byron", "S5 Flo Ito"));

    for (roster, first) in [
        ("Sl,xyz,abc,Marks\n1,4471,Ada Stone,71\n2,4485,Ben Reed,64\n3,4490,Cara Vale,80\n", "4471 Ada Stone"),
        ("S.No,std_name,usn\n1,Ada Stone,1RV21CS001\n2,Ben Reed,1RV21CS002\n", "1RV21CS001 Ada Stone"),
        ("№;ФИО;Номер зачётной книжки\n1;Иванов Иван;210034\n2;Петрова Анна;210035\n", "210034 Иванов Иван"),
        ("Sıra,Öğrenci No,Adı,Soyadı\n1,2201,Ayşe,Kaya\n2,2202,Can,Demir\n", "2201 Ayşe Kaya"),
        ("学籍番号,氏名\nA001,山田 太郎\nA002,佐藤 花子\n", "A001 山田 太郎"),
    ] {
        assert_eq!(people(&started_with(&[("p.csv", roster)]))[0], first);
    }
}

#[test]
fn several_sheets_or_files_are_one_roster() {
    let folder = started("serial-sheets", "people.xlsx hall.csv");
    assert_eq!((people(&folder).len(), &settings(&folder)["roster"]["id"]), (45, &json!("Hallticketno")));
    for files in ["section-A.xlsx section-B.xlsx hall.csv", "hall.csv section-B.xlsx section-A.xlsx"] {
        let folder = started("several-rosters", files);
        assert_eq!((people(&folder).len(), room_sizes(&folder).len()), (24, 1));
        folder.add_to("[rules]", "apart = { File = \"beside\" }").run("plan").ok();
    }
    let folder = started("stray-rows", "people.xlsx hall.csv");
    folder.run("plan").refuses(&["need seats?"]);
    answer(&folder, "They do not");
    assert_eq!(people(&folder).len(), 8);
}

#[test]
fn a_list_needs_no_header_and_no_ids() {
    assert_eq!(people(&started("no-header", "names.csv hall.csv")), ["Ada Ada", "Ben Ben", "Cara Cara", "Dev Dev"]);
    let folder = Folder::like("tests/samples/office/namesakes");
    folder.run("init guests.csv hall.csv").exits(0).says(&["Ada Stone (2)"]);
    folder.run("plan").ok();
    assert!(seats(&folder).keys().eq(["Ada Stone", "Ada Stone (2)", "Ben Reed", "Cara Vale"]));
}

#[test]
fn two_header_rows_are_read_as_one() {
    let everyone = &Server::start(&started("two-header-rows", "people.xlsx hall.csv"), "").json("people")["people"];
    assert_eq!([&everyone[1]["needs"], &everyone[2]["needs"]], [&json!(["left"]), &json!(["accessible"])]);
    assert!(everyone.as_array().unwrap().iter().all(|person| person["name"].as_str().unwrap().contains(' ')));
}

#[test]
fn a_list_of_rooms_gives_a_room_for_each_line() {
    for (list, expected) in
        [("capacity", &[20, 20, 40, 40, 40, 40][..]), ("grids", &[12, 12, 8]), ("benches", &[12, 18])]
    {
        assert_eq!(room_sizes(&started("room-list", &format!("{list}.csv people.csv"))), expected);
    }
    let folder = started("settings-sheet", "people.csv rooms.xlsx --seat-mark seat");
    assert_eq!((room_sizes(&folder).len(), room_sizes(&folder).iter().sum::<u64>()), (2, 10));

    for (list, expected) in [
        (
            "S.No,Hall No,Seating Capacity\n1,H1,30\n2,H2,24\n,Total,54\n",
            json!([{"name": "H1", "seats": 30}, {"name": "H2", "seats": 24}]),
        ),
        (
            "Block,Room,Rows,Columns,Capacity\nNorth,101,5,6,25\nSouth,101,2,3,6\n",
            json!([
                {"name": "North 101", "building": "North", "size": [5, 6], "max": 25},
                {"name": "South 101", "building": "South", "size": [2, 3]},
            ]),
        ),
        ("Room,Capacity,Exam capacity\nGym,200,80\nLab,30,0\n", json!([{"name": "Gym", "seats": 80}])),
        ("Room,Capacity,Remarks\nN1,40,Under renovation\nN2,30,\n", json!([{"name": "N2", "seats": 30}])),
        (
            "Room,Capacity,,Room,Capacity\nN1,40,,S1,30\n",
            json!([{"name": "N1", "seats": 40}, {"name": "S1", "seats": 30}]),
        ),
        ("Derslik;Kapasite;Sınav Kapasitesi\nD1;60;30\n", json!([{"name": "D1", "seats": 30}])),
        (
            "Table,Seats\n1,8\n2,8\n3,10\n",
            json!([{"name": "Tables", "tables": [{"count": 2, "seats": 8}, {"count": 1, "seats": 10}]}]),
        ),
        ("Hall A,30\nHall B,45\n", json!([{"name": "Hall A", "seats": 30}, {"name": "Hall B", "seats": 45}])),
    ] {
        let folder = Folder::empty();
        folder.write("p.csv", ROSTER).write("rooms.csv", list).run("init rooms.csv p.csv").ok();
        assert_eq!(settings(&folder)["rooms"], expected);
    }
    for (list, words) in [
        ("Room,Benches\nH1,15\nH2,12\n", "how many people sit at a bench?"),
        ("Room No,Left,Middle,Right\nH1,5,6,7\nH2,8,9,10\n", "how many seats has each?"),
        ("Room,Capacity\nH1,\nH2,\n", "how many seats has each?"),
        ("Room,Capacity\nH1,15\nH1,12\n", "stands twice"),
        ("Room,Capacity\nH1,15\nH2,12\nH3,20-30\n", "expected a whole number"),
    ] {
        Folder::empty().write("p.csv", ROSTER).write("rooms.csv", list).run("init p.csv rooms.csv").refuses(&[words]);
    }
}

#[test]
fn each_bench_is_a_table_with_an_aisle_beside_it() {
    let folder =
        Folder::empty().with_event(6, &["benches = { rows = 2, across = 3, seats = 2 }"], "spacing = \"table\"");
    folder.run("plan").ok();
    folder
        .with_event(7, &["benches = { rows = 2, across = 3, seats = 2 }"], "spacing = \"beside\"")
        .run("plan")
        .exits(3);
}

#[test]
fn one_workbook_gives_a_week() {
    let folder = started("course-timetable", "week.xlsx");
    let week = sittings(&folder, ".");
    assert_eq!((sizes(&week), room_sizes(&folder)), (vec![6, 3, 3], vec![4, 4]));
    assert!(week.iter().flat_map(|(_, names)| names).all(|name| name.contains(' ')), "{week:?}");
    assert_eq!(sizes(&sittings(&Folder::like("tests/samples/office/course-timetable"), "by-hand.toml")), [6, 3, 3]);
}

#[test]
fn a_timetable_may_be_a_list_or_a_grid_and_a_cell_may_hold_several_courses() {
    let long = "Id,Name,Course\nS1,Ada,MA101\nS1,Ada,PH102\nS2,Ben,MA101\nS3,Cara,AR100\nS3,Cara,CH103\n";
    let listed = "Id,Name,Courses\nS1,Ada,MA101; PH102\nS2,Ben,ma 101\nS3,Cara,\"AR100, CH103\"\n";
    let wide = "Id,Name,Subject 1,Subject 2\nS1,Ada,MA101,PH102\nS2,Ben,MA101,\nS3,Cara,AR100,CH103\n";
    let list = "Course code,Day,Session\nMA101,Mon,AM\nCH103,Mon,AM\nPH102,Tue,PM\n";
    let grid = "Day,Morning,Afternoon\nMon,MA101; CH103,\nTue,,PH102\n";
    let day_once = "Date,Time,Code,Duration\n2027-05-17,09:00,MA101,60\n,09:00,CH103,60\n2027-05-18,14:00,PH102,60\n";
    for (roster, timetable) in
        [(long, list), (listed, list), (wide, list), (long, grid), (listed, grid), (long, day_once)]
    {
        let folder = started_with(&[("times.csv", timetable), ("p.csv", roster)]);
        let names: Vec<Vec<String>> = sittings(&folder, ".").into_iter().map(|(_, names)| names).collect();
        assert_eq!(names, [vec!["Ada", "Ben", "Cara"], vec!["Ada"]], "{roster}{timetable}");
        folder.run("plan").says(&["no exam: AR100 (1 person)"]);
    }
}

#[test]
fn courses_may_be_ticked_and_a_slip_in_one_is_asked_about() {
    let times = "Subject,Day,Session\nMaths,Mon,AM\nFrench,Tue,AM\n";
    let folder = started_with(&[("t.csv", times), ("p.csv", "Id,Name,Maths,French\nS1,Ada,X,X\nS2,Ben,X,\n")]);
    assert_eq!(sizes(&sittings(&folder, ".")), [2, 1]);
    let times =
        "Date,Start,Code,Title\n17/05/2027,09:00,8300/1H,Maths Higher\n18/05/2027,09:00,8300/1F,Maths Foundation\n";
    let roster = "Cand No,Name,Code\n1001,Ada Stone,8300/1H\n1002,Ben Reed,8300/1F\n1003,Cara Vale,8300/1F\n";
    assert_eq!(sizes(&sittings(&started_with(&[("t.csv", times), ("p.csv", roster)]), ".")), [1, 2]);
    let times = "Course,Day,Session\nMA101,Mon,AM\nPH130,Tue,AM\n";
    let folder = started_with(&[("t.csv", times), ("p.csv", "Id,Name,Course\nS1,Ada,MA101\nS1,Ada,PH103\n")]);
    folder.run("plan").refuses(&["is \"PH130\" the roster's \"PH103\"?"]);
}

#[test]
fn lists_side_by_side_are_one_roster() {
    for (roster, last) in [
        (
            "S.No,Roll No,Name,S.No,Roll No,Name\n1,C01,Al Ash,4,C04,Di Roe\n2,C02,Bo Li,5,C05,Ed Fox\n3,C03,Cy Ng,,,\n",
            "C05 Ed Fox",
        ),
        ("S.No,CSE Roll No,ME Roll No\n1,22CS01,22ME01\n2,22CS02,22ME02\n3,22CS03,\n", "22ME02 "),
        ("CSE,ME\n22CS01,22ME01\n22CS02,22ME02\n22CS03,\n", "22ME02 "),
        ("Bride's guests,Groom's guests\nAl Ash,Di Roe\nBo Li,Ed Fox\nCy Ng,\n", "Ed Fox Ed Fox"),
    ] {
        let found = people(&started_with(&[("p.csv", roster)]));
        assert_eq!((found.len(), &*found[4]), (5, last), "{roster}");
    }
    for roster in [
        "Name,Father's Name\nAl Ash,Di Ash\nBo Li,Ed Li\nCy Ng,Flo Ng\n",
        "Roll No,Phone\n220001,770001\n220002,770002\n220003,770003\n",
    ] {
        assert_eq!(people(&started_with(&[("p.csv", roster)])).len(), 3, "{roster}");
    }
}

#[test]
fn a_lists_name_may_say_what_its_people_need_or_that_they_do_not_sit() {
    let some = "Roll No,Name\n24CE02,Ben Reed\n";
    let folder = started_with(&[("wheelchair.csv", some), ("p.csv", ROSTER)]);
    folder.run("plan").ok();
    assert_eq!(seats(&folder)["24CE02"], "r A9");
    let folder = started_with(&[("detained.csv", some), ("p.csv", ROSTER)]);
    answer(&folder, "Leave them out");
    assert_eq!(people(&folder), ["24CE01 Ada Stone", "24CE03 Cara Vale"]);
}

#[test]
fn only_needs_that_were_granted_count() {
    let office = "Student,Accommodation,Status\n\"Stone, Ada\",wheelchair,Approved\n\"Reed, Ben\",left-handed,Denied\n\"Vale, Cara\",?,Approved\n";
    let everyone = &Server::start(&started_with(&[("office.csv", office), ("p.csv", ROSTER)]), "").json("people");
    let needs: Vec<&Value> = everyone["people"].as_array().unwrap().iter().map(|person| &person["needs"]).collect();
    assert_eq!(needs, [&json!(["accessible"]), &json!([]), &json!([])]);
    assert_eq!(everyone["questions"], json!([]));
}

#[test]
fn those_who_declined_get_no_seat_and_allergies_reach_the_staff() {
    let guests = "Guest,RSVP,Allergies\nAda Stone,Yes,Nuts\nBen Reed,Declined,\nCara Vale,Yes,\n";
    let folder = started_with(&[("guests.csv", guests)]);
    folder.run("plan").ok();
    assert!(seats(&folder).keys().eq(["Ada Stone", "Cara Vale"]));
    assert!(Server::start(&folder, "").row("Ada Stone")["notes"].to_string().contains("Nuts"));
    folder.write("guests.csv", format!("{guests}Dev Moss,Y,\n")).run("plan").says(&["all 3 people"]);
    folder.write("guests.csv", format!("{guests}Dev Moss,Maybe,\n")).run("plan").refuses(&["\"Maybe\"?"]);
}

#[test]
fn sheets_that_repeat_or_are_about_others_are_named_and_left_out() {
    let (folder, mut book) = (Folder::empty(), Workbook::new());
    let rows = [["Roll No", "Name"], ["C01", "Ada Stone"], ["C02", "Ben Reed"], ["C03", "Cara Vale"]];
    for (name, rows) in [
        ("Students", &rows[..]),
        ("Copy", &rows[..3]),
        ("Invigilators", &[["Staff Id", "Name"], ["T1", "Dr Hart"]]),
        ("Config", &[["Setting", "Value"], ["Buffer", "5"]]),
        ("Rooms", &[["Room", "Capacity"], ["N1", "20"]]),
    ] {
        book.add_worksheet().set_name(name).unwrap().write_row_matrix(0, 0, rows.iter().copied()).unwrap();
    }
    let run = folder.write("all.xlsx", book.save_to_buffer().unwrap()).run("init all.xlsx").exits(0);
    assert_eq!(run.out.matches("nothing, as").count(), 3, "{}", run.out);
    assert_eq!((people(&folder).len(), room_sizes(&folder)), (3, vec![20]));
}

#[test]
fn init_writes_nothing_where_it_cannot_tell() {
    let some = "Roll No,Name\n24CE01,Ada Stone\n24CE02,Ben Reed\n";
    let folder = Folder::empty();
    folder.write("all.csv", ROSTER).write("some.csv", some).write("r.txt", "###");
    folder.run("init all.csv some.csv r.txt").refuses(&["who needs a seat: its 2 people, or all 3"]);
    folder.run("init all.csv").refuses(&["found no room", "all.csv: people"]);
    folder.write("two.csv", "Name,Email,Name,Email\nAl Ash,al@x.org,Di Ash,di@x.org\nBo Li,bo@x.org,Ed Li,ed@x.org\n");
    folder.run("init r.txt").refuses(&["found no list of people"]);
    assert!(!folder.path("event.toml").exists());
    folder.run("init two.csv r.txt").refuses(&["rename all but one"]);
}
