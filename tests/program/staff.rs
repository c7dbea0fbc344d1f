//! The invigilators: their list, their rota, and its sheets.

use std::collections::BTreeSet;
use std::fmt::Write;

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::serving::Server;

const SITTINGS: [&str; 4] = ["2027-05-10 09:00", "2027-05-10 11:00", "2027-05-10 14:00", "2027-05-11 09:00"];

/// Three people in each sitting, for 100 minutes, so that each needs two invigilators. With `extra`, one of the first
/// is still there at eleven.
pub fn week(staff: &str, extra: &str) -> Folder {
    let (folder, mut people) = (Folder::empty(), "id,name,course,when,minutes,extra\n".to_owned());
    for (index, person) in (0..4).flat_map(|index| (0..3).map(move |person| (index, person))) {
        let own = if index + person == 0 { extra } else { "" };
        writeln!(
            people,
            "{index}{person}1,Pupil {index}{person},C{},{},100,{own}",
            index + person / 2,
            SITTINGS[index]
        )
        .unwrap();
    }
    let roster = "file = 'people.csv'\nid = 'id'\nname = 'name'\nsitting = 'when'\ncourse = 'course'";
    let rooms = "[[rooms]]\nname = 'Hall'\nsize = [3, 3]";
    let time = "[time]\nduration = 'minutes'\nextra = 'extra'";
    folder.write("people.csv", people).write("staff.csv", staff);
    folder.write("event.toml", format!("[roster]\n{roster}\n{time}\n{rooms}\n[staff]\nper = 2\nfile = 'staff.csv'\n"));
    folder
}

const FOUR: &str = "id,name,most,away\n01,Ada Lee,,\n02,Bo Ng,,\n03,Cy Orr,,\n04,Di Poe,,\n";

/// Each line as the sitting's place and the name.
fn duties(folder: &Folder) -> BTreeSet<(usize, String)> {
    let place = |name: &str| SITTINGS.iter().position(|own| *own == name).unwrap();
    folder.rows("rota.csv").iter().map(|row| (place(&row["sitting"]), row["name"].clone())).collect()
}

fn sittings_of(folder: &Folder, name: &str) -> Vec<usize> {
    duties(folder).into_iter().filter(|(_, own)| own == name).map(|(sitting, _)| sitting).collect()
}

#[test]
fn the_duties_are_even_and_last_until_the_last_person_ends() {
    let folder = week(FOUR, "25%");
    folder
        .run("plan")
        .exits(0)
        .says(&["4 invigilators share 8 duties: 2 each. That is as even as can be", "Wrote rota.csv"]);
    assert!(folder.read("rota.csv").starts_with("\u{feff}sitting,room,id,name\n2027-05-10 09:00,Hall,01,Ada Lee\n"));
    assert_eq!(folder.run("check --json").exits(0).json()["unstaffed"], 0);
    folder.run("plan").exits(0).says(&["rota.csv is unchanged"]);

    let three = "name\nAda\nBo\nCy\n";
    week(three, "").run("plan").exits(0);
    let short = week(three, "25%");
    let run = short
        .run("plan --json")
        .exits(3)
        .says(&["needs 2 invigilators, and is 1 short: in Hall (1)", "2 in another sitting then"]);
    assert_eq!(
        (&run.json()["unstaffed"], &run.json()["status"], short.rows("rota.csv").len()),
        (&json!(1), &json!("planned"), 7)
    );
    assert_eq!(short.run("check --json").exits(1).json()["unstaffed"], 1);
    short.run("print").exits(0).says(&["the rota shows 1 unfilled duty"]);
    assert!(short.read("print/rota.html").contains("UNFILLED"));
}

#[test]
fn away_is_read_as_people_write_it() {
    let cases: [(&str, &[usize]); 30] = [
        ("2027-05-10 09:00", &[1, 2, 3]),
        ("10/05/2027 9:00; 11/5/27 9:00 AM", &[1, 2]),
        ("5/10/2027", &[3]),
        ("10 May", &[3]),
        ("Mon", &[3]),
        ("Monday morning", &[2, 3]),
        ("Mon PM, Tue", &[0]),
        ("Monday, 10 May 2027", &[3]),
        ("Mon 10:00-12:00", &[2, 3]),
        ("Mon 14:00\nTue", &[0, 1]),
        ("9 May to 10 May", &[3]),
        ("2027-05-11 - 2027-05-20", &[0, 1, 2]),
        ("Mon-Tue", &[]),
        ("10-11 May", &[]),
        ("May 11-14", &[0, 1, 2]),
        ("10-May-27", &[3]),
        ("from 10 May", &[]),
        ("until 10 May", &[3]),
        ("Mon AM and Tue", &[2]),
        ("Mon from 13:00 to 15:00", &[0, 1, 3]),
        ("Mon, 10 May, Tue, 11 May", &[]),
        ("Mondays", &[3]),
        ("Mon/Tue", &[]),
        ("mornings", &[2]),
        ("11/05", &[0, 1, 2]),
        ("10/05, 11/05", &[]),
        ("10 May onwards", &[]),
        ("ill", &[]),
        ("none", &[0, 1, 2, 3]),
        (" ; ", &[0, 1, 2, 3]),
    ];
    for (away, expected) in cases {
        let folder = week(&format!("name,away\nAda,\"{away}\"\nBo,\n"), "");
        folder.run("plan").exits(if expected.len() == 4 { 0 } else { 3 });
        assert_eq!(sittings_of(&folder, "Ada"), expected, "{away}");
    }
}

#[test]
fn weekdays_are_those_of_every_week() {
    let folder = week("name,away\nAda,Mon-Tue\nBo,\nCy,\n", "");
    let people = folder.read("people.csv").replace("05-10 11", "05-17 11").replace("05-10 14", "05-19 14");
    folder.write("people.csv", people).run("plan").exits(0);
    let own: Vec<_> = folder.rows("rota.csv").into_iter().filter(|row| row["name"] == "Ada").collect();
    assert_eq!(own.iter().map(|row| &row["sitting"]).collect::<Vec<_>>(), ["2027-05-19 14:00"]);
}

#[test]
fn a_sittings_name_covers_its_morning_and_nobody_invigilates_during_their_own_exam() {
    let folder = week("id,name,away\n1,Ada,Mon AM\n2,Bo,\n301,Pupil 30,\n", "");
    let people = folder
        .read("people.csv")
        .replace(SITTINGS[0], "Mon AM")
        .replace("2027-05-10", "Mon")
        .replace("2027-05-11", "Tue");
    folder.write("people.csv", people).run("plan").exits(0);
    let rows = folder.rows("rota.csv");
    let has = |name: &str, sitting: &str| rows.iter().any(|row| row["name"] == name && row["sitting"] == sitting);
    assert!(has("Pupil 30", "Mon 11:00") && has("Ada", "Tue 09:00"));
    folder.write("rota.csv", "sitting,room,name\nMon 11:00,Hall,Ada\nTue 09:00,Hall,Pupil 30\n");
    folder.run("check").exits(1).says(&["Ada (1) is away", "Pupil 30 (301) is away"]);
}

#[test]
fn a_staff_list_as_it_is_exported_gives_the_same_rota() {
    let clean = week("id,name,most,away\n01,Ada Lee,1,\n02,Bo Ng,,Tue\n03,Cy Orr,,\n", "");
    clean.run("plan").exits(0);
    let lists = [
        "Invigilators, May 2027\n\nStaff No.;First name;Surname;Max duties;Unavailable;Email\n01;Ada;Lee;1;;a@x.org\n02;Bo;Ng;-;Tue;b@x.org\n03;Cy;Orr;;;\nTotal: 3\n",
        "S.No\tName of the Faculty\tEmp ID\tDays off\tMaximum\r\n1\t Ada  Lee\t01\tno\t1.0\r\n\r\n2\tBo Ng\t02\tTuesday\t\r\n3\tCy Orr\t03\t\tno limit\r\n",
        "ID,Invigilator,Faculty,Most,Away 1,Away 2\n01,Ada Lee,Law,1,,\n02,Bo Ng,Law,,,\n03,Cy Orr,Arts,,,\n02,Bo Ng,Law,,,11 May\n",
    ];
    for list in lists {
        let folder = week(list, "");
        folder.run("plan").exits(0);
        assert_eq!(folder.read("rota.csv"), clean.read("rota.csv"), "{list}");
    }
}

#[test]
fn a_doubt_about_the_staff_stops_the_plan_but_not_the_door() {
    let cases = [
        ("name,away\nAda,Wed\nBo,\n", r#"line 2, column 2: when is Ada away? "Wed" matches no sitting"#),
        ("name,away\nAda,Tue 10 May 2027\nBo,\n", "matches no sitting"),
        ("name,away\nAda,Mon 10:00\nBo,\n", "matches no sitting"),
        ("name,away\nAda,from Fri\nBo,\n", "matches no sitting"),
        ("name,away\nAda,yes\nBo,\n", "matches no sitting"),
        ("name,away\nAda,>10 May\nBo,\n", "is not clear as a time"),
        ("name,away\nAda,10 May -\nBo,\n", "is not clear as a time"),
        ("name,away\nAda,Mon from 11:00\nBo,\n", "is not clear as a time"),
        ("name,away,until\nAda,10 May,14 May\nBo,,\n", r#"does the column "until""#),
        ("name,exempt\nAda,yes\nBo,\n", r#"does the column "exempt""#),
        ("name,notes\nAda,mornings only\nBo,\n", r#"does the column "notes""#),
        ("name,max days\nAda,1\nBo,\n", r#"does the column "max days""#),
        ("Ada\nBo\nStaff\nCy\n", "only a title?"),
        ("name\nAda\nTBC\n", r#"is "TBC" a person's name?"#),
        ("Faculty,Who\nLaw,Ada\nArts,Bo\n", "which column has the staff's names?"),
        ("name\nSENIOR INVIGILATORS\nAda\nBo (Tue only)\n", r#""SENIOR INVIGILATORS" and "Bo (Tue only)""#),
        ("name,available\nAda,Mon\nBo,\n", r#"does the column "available""#),
        ("name,away from,away to\nAda,9 May,12 May\nBo,\n", r#"does the column "away from""#),
        ("name,max per day\nAda,1\nBo,1\n", r#"does the column "max per day""#),
        ("name,10 May,11 May\nAda,x,\nBo,,x\n", r#"does the column "10 May""#),
        ("name,notes\nAda,not on Monday\nBo,\n", r#"which has "not on Monday""#),
        ("name,status\nAda,on leave\nBo,fine\n", r#"which has "on leave""#),
        ("name,most\nAda,few\nBo,\n", "expected a whole number of duties"),
        ("name\nAda\nBo\nada\n", "one person or two?"),
        ("id,name\n1,Ada\n1,Bo\n", "has the id of Ada"),
        ("id,name\n,Physics\n1,Ada\n2,Bo\n", r#"is "Physics" a person's name?"#),
        ("Helpers\nAda\nBo\n", r#"is "Helpers" a person's name?"#),
        ("Ada,3\nBo,2\n", "which column has the staff's names?"),
        ("name\n", "nobody under the header"),
    ];
    for (list, question) in cases {
        let folder = week(list, "");
        folder.run("plan").refuses(&["question: staff.csv", question]);
        assert!(!folder.path("sittings").exists());
        folder.run("export attendance").exits(0);
    }
    let folder = week("name,away\nAda,Wed\nBo,Wed\n", "");
    folder.write("event.toml", folder.read("event.toml") + "[answers]\n'away on Wed is during no sitting' = true\n");
    folder.run("plan").exits(0);
    folder
        .add_to("[staff]", "away = { Eve = 'Mon' }")
        .run("plan")
        .refuses(&["who is \"Eve\"", "remove \"Eve\" from `away`"]);
}

#[test]
fn a_swap_in_the_file_stays_and_an_illness_changes_only_that_persons_duties() {
    let folder = week(FOUR, "");
    // As a spreadsheet saves it, with the dates rewritten and the ids' zeros gone.
    let lines = [
        "9:00,Hall,3,Cy Orr",
        "9:00,Hall,,di poe",
        "11:00,Hall,3,Cy Orr",
        "11:00,hall,1,Ada Lee",
        "14:00,Hall,3,Cy Orr",
        "14:00,Hall,2,",
    ];
    let lines = lines.map(|line| format!("5/10/2027 {line}\n")).concat();
    let edited = format!("sitting,room,id,name\n{lines}5/11/2027 9:00,Hall,3,Cy Orr\n5/11/2027 9:00,Hall,1,Ada Lee\n");
    folder.write("rota.csv", &edited).run("plan").exits(0).says(&["from 1 to 4 each", "unchanged"]);
    assert_eq!(folder.read("rota.csv"), edited);
    folder.run("print").exits(0);

    folder.write("staff.csv", FOUR.replace("Ada Lee,,", "Ada Lee,,Tue"));
    folder.run("check").exits(1).says(&["Ada Lee (01) is away, but has a duty in 2027-05-11 09:00, Hall"]);
    let run = folder.run("plan").exits(0).says(&[
        "Changed (1)",
        "Hall: Bo Ng (02) in place of Ada Lee (01)",
        "printed rota is out of date",
    ]);
    assert_eq!(
        (sittings_of(&folder, "Cy Orr"), sittings_of(&folder, "Ada Lee")),
        (vec![0, 1, 2, 3], vec![1]),
        "{run:?}"
    );

    folder.write("staff.csv", FOUR.replace("04,Di Poe,,\n", ""));
    folder.run("print").exits(1).says(&["the rota was not printed", "Di Poe (04)", "not on the staff list"]);
    assert!(!folder.path("print/rota.html").exists());
    let changes = &folder.run("plan --json").exits(0).json()["staff"]["changes"];
    assert_eq!((changes.as_array().unwrap().len(), &changes[0]["from"]["id"]), (1, &json!("04")));
}

#[test]
fn an_unclear_edit_of_the_rota_is_not_guessed_at() {
    let cases = [
        ("2027-05-10 09:00,Hall,01,Bo Ng", "the id is that of Ada Lee"),
        ("2027-05-10 09:00,Hall,,Ada Lea", "did you mean \"Ada Lee\"?"),
        ("2027-05-10 09:00,Hall,40,Di Poe", "the staff list has Di Poe (04)"),
        ("2027-05-10 09:00,Hal,,Di Poe", "which room is \"Hal\"?"),
        ("46517.375,Hall,04,Di Poe", "which sitting is"),
        (",,,Di Poe", "which sitting is"),
    ];
    for (line, cause) in cases {
        let (folder, rota) = (week(FOUR, ""), format!("sitting,room,id,name\n{line}\n"));
        folder.write("rota.csv", &rota).run("plan").refuses(&["rota.csv", "line 2", cause]);
        assert_eq!(folder.read("rota.csv"), rota);
        folder.run("plan --fresh").exits(0);
    }
}

#[test]
fn a_rota_keeps_its_people_and_added_columns_when_a_sitting_or_a_room_is_renamed() {
    let folder = week(FOUR, "");
    let lines = SITTINGS.map(|sitting| format!("{sitting},Hall,01,Ada Lee,keys\n{sitting},Hall,02,Bo Ng,\n")).concat();
    folder.write("rota.csv", format!("sitting,room,id,name,note\n{lines}")).run("plan").exits(0);
    folder.write("people.csv", folder.read("people.csv").replace("14:00", "14:30"));
    folder.write("event.toml", folder.read("event.toml") + "[folders]\n'2027-05-10 14:30' = '2027-05-10-14-00'\n");
    folder.write("staff.csv", FOUR.replace("Bo Ng,,", "Bo Ng,,Tue")).run("plan").exits(0).says(&["Changed (1)"]);
    assert!(folder.read("rota.csv").contains("2027-05-10 14:30,Hall,01,Ada Lee,keys\n"));
    let names = || folder.rows("rota.csv").iter().map(|row| row["name"].clone()).collect::<Vec<_>>();
    let before = names();
    folder.write("event.toml", folder.read("event.toml").replace("'Hall'", "'Gym'")).run("plan").exits(0);
    assert_eq!(names(), before);
}

#[test]
fn only_the_rotas_own_page_names_the_staff() {
    let folder = week(&FOUR.replace("Ada Lee", "<b>Ada</b> Lee"), "");
    folder.run("plan").exits(0);
    folder.run("print").exits(0);
    let sheets = folder.read("print/rota.html");
    assert!(["Rota by room", "Rota by person", "&lt;b&gt;Ada", "09:00–10:40"].iter().all(|text| sheets.contains(text)));
    let packs = [folder.path("print"), folder.path("sittings/2027-05-10-09-00/print")];
    for file in packs.iter().flat_map(|pack| pack.read_dir().unwrap()).map(|file| file.unwrap().path()) {
        let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap()).into_owned();
        assert_eq!(text.contains("Bo Ng"), file.ends_with("rota.html"), "{}", file.display());
    }
    let server = Server::start(&folder, "--host 0.0.0.0");
    let token = server.links[0].split_once('?').unwrap().1.split('#').next().unwrap();
    for route in ["GET /api/rota", "GET /week/rota.html", "POST /api/rota/repair"] {
        assert_eq!(server.raw(&format!("{route}?{token}"), "{}").0, 403, "{route}");
    }
}

#[test]
fn without_a_list_the_sheets_say_how_many_are_needed() {
    let folder = week(FOUR, "");
    folder.write("event.toml", folder.read("event.toml").replace("per = 2\nfile = 'staff.csv'", "least = 3"));
    assert_eq!(folder.run("plan --json").exits(0).json()["staff"], Value::Null);
    folder.run("print").exits(0);
    assert!(folder.read("sittings/2027-05-10-09-00/print/covers.html").contains("3 people · 3 invigilators"));
    assert!(folder.read("print/index.html").contains("3 invigilators"));
    assert!(!folder.path("rota.csv").exists() && !folder.path("print/rota.html").exists());
}

#[test]
fn init_takes_a_staff_list_for_what_it_is_and_one_exam_has_a_rota_too() {
    let folder = Folder::empty();
    folder.write("people.csv", "Student ID,Name\n1001,Eve Fox\n1002,Gus Hay\n").write("hall.txt", "@\n.###\n");
    folder.write("staff.csv", "name\nAda Lee\nBo Ng\nCy Orr\n");
    folder.run("init staff.csv people.csv hall.txt").exits(0).says(&["staff.csv: the invigilators", "2 people"]);
    assert_eq!(folder.run("plan --json").exits(0).json()["staff"]["rota"][0]["name"], "Ada Lee");
    folder.run("print").exits(0);
    assert!(
        folder.read("print/index.html").contains("rota.html") && folder.read("print/rota.html").contains("No duty")
    );
    folder.write("rota.csv", "sitting,room,id,name\n");
    assert_eq!(folder.run("check --json").exits(1).json()["valid"], false);
}

#[test]
fn init_tells_students_from_staff() {
    let cases = [
        ("separate-invigilator.csv", "Student ID,Name,Needs\n1001,Eve Fox,left\n", "", false),
        ("b.csv", "Student ID,Name,Quota,Absences\n1003,Ivy Jay,,\n", "", false),
        ("Mrs-Proctor-7B.csv", "Name\nIvy Jay\nKit Low\n", "", false),
        ("staff.csv", "Name\nAda Lee\nBo Ng\n", " --kind dinner", false),
        ("exam-staff-2027.csv", "id,name,max\n7,Ada Lee,2\n8,Bo Ng,\n", "", true),
        ("helpers.csv", "name,away\nAda Lee,\nBo Ng,\nCy Orr,all\n", "", true),
        ("Invigilators-May-2027.csv", "Name\nAda Lee\nBo Ng\nCy Orr\n", "", true),
    ];
    for (file, list, options, is_staff) in cases {
        let folder = Folder::empty();
        folder.write("people.csv", "Student ID,Name\n1001,Eve Fox\n1002,Gus Hay\n").write("hall.txt", "@\n.##L#\n");
        let run = folder.write(file, list).run(&format!("init {file} people.csv hall.txt{options}"));
        assert_eq!(run.out.contains("the invigilators"), is_staff, "{run:?}");
    }
}

#[test]
fn the_pages_swap_only_what_keeps_the_rules_and_repair_only_what_was_seen() {
    let folder = week("id,name,most\n01,Ada Lee,2\n02,Bo Ng,2\n03,Cy Orr,2\n04,Di Poe,2\n", "25%");
    folder.run("plan").exits(0);
    let server = Server::start(&folder, "");
    let post = |route: &str, body: Value| {
        let (status, answer) = server.raw(&format!("POST /api/rota/{route}"), body.to_string());
        (status, serde_json::from_str::<Value>(&answer).unwrap())
    };
    let view = server.json("rota");
    let duty = json!({"version": view["version"], "post": 0, "holder": view["posts"][0]["holders"][0]});
    let other = &view["posts"][1]["holders"][0];
    let takers = post("takers", duty.clone()).1;
    assert_eq!(takers.as_array().unwrap().iter().map(|own| &own["in_return"]).collect::<Vec<_>>(), [1, 1]);
    assert_eq!(
        post("swap", json!({"duty": duty, "taker": {"person": other, "in_return": null}})).1["code"],
        "breaks-rules"
    );
    let swap = json!({"duty": duty, "taker": {"person": other, "in_return": 1}});
    assert_eq!(post("swap", swap.clone()).1["changes"].as_array().unwrap().len(), 2);
    assert_eq!(post("swap", swap).1["code"], "stale");
    let swapped = duties(&folder);
    folder.run("plan").exits(0).says(&["unchanged"]);

    folder.write("staff.csv", FOUR.replace("01,Ada Lee,,", "05,Ed Roy,,"));
    let answer = post("repair", json!({})).1;
    assert_eq!((&answer["is_saved"], duties(&folder)), (&json!(false), swapped.clone()));
    assert_eq!(post("repair", json!({"despite": answer["changes"]})).1["is_saved"], true);
    assert_eq!(duties(&folder).difference(&swapped).count(), 2);

    assert_eq!(server.raw("GET /week/rota.html", "").0, 200);
    folder.add_to("[[rooms]]", "closed = '2027-05-11'");
    assert_eq!((server.raw("GET /week/rota.html", "").0, &server.json("rota")["has_broken_plan"]), (409, &json!(true)));
}
