//! Sittings that overlap: their seats, their rooms, their doors and the people who are in two at once.

use std::collections::BTreeSet;
use std::ops::Range;

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::serving::Server;

/// Each row has an id, a name, a course, a sitting, minutes and needs. `room` is the lines of the room "Hall".
pub fn week(rows: &str, room: &str, more: &str) -> Folder {
    let roster =
        "[roster]\nfile = \"people.csv\"\nid = \"id\"\nneeds = \"needs\"\nsitting = \"when\"\ncourse = \"course\"";
    let folder = Folder::empty();
    folder.write("people.csv", format!("id,name,course,when,minutes,needs\n{rows}"));
    folder.write(
        "event.toml",
        format!("{roster}\n[time]\nduration = \"minutes\"\n[[rooms]]\nname = \"Hall\"\n{room}\n{more}\n"),
    );
    folder
}

fn rows(ids: Range<usize>, start: &str, minutes: usize, needs: &str) -> String {
    ids.map(|id| format!("{id},P{id},C{minutes},Mon {start},{minutes},{needs}\n")).collect::<Vec<_>>().concat()
}

/// The room and seat of each row of a sitting's plan.
fn seats(folder: &Folder, start: &str) -> BTreeSet<String> {
    let plan = folder.read(&format!("sittings/mon-{}/plan.csv", start.replace(':', "-")));
    plan.lines().skip(1).map(|line| line.split(',').take(2).collect::<Vec<_>>().join(" ")).collect()
}

fn rules(audit: &Value) -> BTreeSet<&str> {
    let broken = audit["sittings"].as_array().unwrap().iter().flat_map(|own| own["broken"].as_array().unwrap());
    broken.map(|breach| breach["rule"].as_str().unwrap()).collect()
}

#[test]
fn a_seat_is_held_through_extra_time_and_the_changeover() {
    let folder = |needs: &str, changeover: &str| {
        let folder = week(&(rows(0..1, "9:00", 120, needs) + &rows(1..2, "11:30", 60, "")), "size = [1, 1]", "");
        folder.add_to("[time]", &format!("changeover = {changeover:?}"));
        folder
    };
    folder("25% extra time", "0 min").run("plan").ok();
    folder("", "30 min").run("plan").ok();
    folder("31 min", "0 min").run("plan").exits(3).says(&["At 11:30 on Monday, there are 2 people, but at most 1 fit"]);
    folder("20%; reader", "15 min")
        .write("event.toml", folder("", "15 min").read("event.toml") + "[needs]\nreader = []")
        .run("plan")
        .exits(3)
        .says(&["Shorten the `changeover` to 5 min"]);
}

#[test]
fn a_shortage_says_when_and_by_how_much_and_its_cure_works() {
    let people = rows(0..20, "9:00", 120, "25% extra time")
        + &rows(20..34, "11:10", 60, "25% extra time")
        + &rows(40..60, "11:10", 60, "");
    let folder = week(&people, "size = [5, 6]\ntags = [\"extra-time\"]", "[[rooms]]\nname = \"Gym\"\nsize = [9, 9]");
    let all = folder
        .run("plan --json")
        .exits(3)
        .says(&["At 11:10 on Monday, 34 people need `extra-time`, but at most 30 fit"])
        .json();
    let room = &all["sittings"][1]["cures"][0]["changes"][0]["value"][2];
    let keys = format!("[[rooms]]\nsize = {}\ntags = {}\n", room["size"], room["tags"]);
    folder.write("event.toml", folder.read("event.toml") + &keys).run("plan").ok();
    folder.run("check").ok();
}

#[test]
fn two_sittings_fill_one_hall_to_its_spacing_and_its_max() {
    let people = rows(0..6, "9:00", 60, "") + &rows(6..16, "9:00", 180, "") + &rows(16..24, "10:00", 60, "");
    for (room, more) in
        [("size = [6, 6]", "[rules]\nspacing = \"cross\"\nfill = \"spread\""), ("size = [6, 6]\nmax = 18", "")]
    {
        let folder = week(&people, room, more);
        folder.run("plan").ok();
        folder.run("check").ok();
        folder
            .write("people.csv", folder.read("people.csv") + &rows(24..25, "10:00", 60, ""))
            .run("plan")
            .exits(3)
            .says(&["19 people"]);
    }
}

#[test]
fn sittings_that_are_planned_one_at_a_time_leave_each_other_rooms() {
    let folder = week(
        &(rows(0..4, "9:00", 120, "") + &rows(4..12, "9:30", 60, "")),
        "size = [2, 4]",
        "[[rooms]]\nname = \"Lab\"\nsize = [2, 2]",
    );
    for start in ["9:00", "9:30"] {
        assert!(folder.command("plan --sitting").arg(format!("Mon {start}")).output().unwrap().status.success());
    }
    assert!(seats(&folder, "9:00").iter().all(|seat| seat.starts_with("Lab")));
    assert!(seats(&folder, "9:30").iter().all(|seat| seat.starts_with("Hall")));
}

#[test]
fn plans_that_overlap_are_told_and_then_repaired_with_few_moves() {
    let folder = week(&(rows(0..3, "9:00", 60, "") + &rows(3..6, "10:00", 60, "")), "size = [2, 3]", "");
    folder.run("plan").ok();
    folder.write("people.csv", folder.read("people.csv").replacen("9:00,60,", "9:00,60,10 min", 1));
    assert_eq!(rules(&folder.run("check --json").exits(1).json()), ["overlap"].into());
    folder.run("print").exits(1).says(&["have the same seat during 10:00–10:10"]);
    let server = Server::start(&folder, "");
    let asked = server.post("week/repair", &json!({}), 200);
    assert_eq!((&asked["is_saved"], asked["moves"].as_array().unwrap().len()), (&json!(false), 1));
    folder.run("check").exits(1);
    assert_eq!(server.post("week/repair", &json!({"despite": asked["moves"]}), 200)["is_saved"], true);
    folder.run("check").ok();
}

#[test]
fn no_new_plan_is_saved_beside_an_old_one_that_has_to_stay() {
    let folder = week(&(rows(0..2, "9:00", 60, "") + &rows(2..4, "9:30", 60, "")), "size = [1, 4]", "");
    folder.run("plan").ok();
    let before = seats(&folder, "9:00");
    folder.write("people.csv", folder.read("people.csv") + &rows(4..5, "9:00", 60, ""));
    folder.run("plan --fresh").exits(3).says(&["was not saved, since it may overlap the old plan of Mon 9:30"]);
    assert_eq!(seats(&folder, "9:00"), before);
}

#[test]
fn a_closed_room_is_left_by_all_who_would_be_in_it_then() {
    let people = rows(0..2, "9:00", 60, "") + &rows(2..4, "9:00", 60, "50%") + &rows(4..6, "14:00", 60, "");
    let folder =
        week(&people, "size = [2, 3]", "[[rooms]]\nname = \"Lab\"\nsize = [1, 2]\n[rules]\nfill = \"in-order\"");
    folder.run("plan").ok();
    folder.write(
        "event.toml",
        folder.read("event.toml").replace("size = [2, 3]", "size = [2, 3]\nclosed = [\"Mon 10:15-14:30\"]"),
    );
    assert_eq!(rules(&folder.run("check --json").exits(1).json()), ["closed"].into());
    let all = folder.run("plan --json").exits(0).json();
    assert_eq!([0, 1].map(|own| all["sittings"][own]["moved"].as_array().unwrap().len()), [2, 2]);
    folder
        .write("event.toml", folder.read("event.toml").replace("Mon 10:15-14:30", "Monday"))
        .run("plan")
        .exits(3)
        .says(&["Remove `closed` for Hall"]);
}

#[test]
fn a_conflict_names_both_exams_and_has_three_ways_out() {
    let people = "1,Ann,LAW,Mon 9:00,120,25%\n1,Ann,BIO,Mon 11:00,60,25%\n2,Bo,LAW,Mon 9:00,120,\n2,Bo,ART,Mon 9:00,60,\n3,Cy,BIO,Mon 11:00,60,\n4,Di,LAW,Mon 9:00,120,\n";
    let folder = week(people, "size = [1, 3]", "");
    let all = folder
        .run("plan --json")
        .exits(3)
        .says(&["2 conflicts", "LAW (Mon 9:00, until 11:30) and BIO", "back-to-back"])
        .json();
    assert_eq!(
        all["conflicts"][0],
        json!({"id": "1", "courses": ["LAW", "BIO"], "sittings": ["Mon 9:00", "Mon 11:00"]})
    );
    assert!(folder.run("export conflicts").ok().contains(r#""2","Bo","LAW; ART","Mon 9:00; Mon 9:00""#));

    let all = folder.run("plan --partial --json").exits(3).json();
    assert_eq!([0, 1].map(|own| all["sittings"][own]["seated"].clone()), [1, 1]);
    folder.run("print").ok();

    let (server, free) = (
        Server::start(&folder, ""),
        ["A1", "A2", "A3"].into_iter().find(|seat| !seats(&folder, "9:00").contains(&format!("Hall {seat}"))),
    );
    assert_eq!(server.post("latecomers?sitting=Mon%209:00", &json!({"id": "2"}), 409)["code"], "conflict");
    server.post("moves?sitting=Mon%209:00", &json!({"id": "2", "room": "Hall", "seat": free, "force": true}), 200);
    assert_eq!(folder.run("plan --partial --json").json()["sittings"][0]["seated"], 2);

    folder.add_to("[time]", "conflicts = \"back-to-back\"").run("plan").ok();
    folder.run("print").ok();
    let (cover, public) = (folder.read("sittings/mon-9-00/print/covers.html"), folder.read("print/find.html"));
    assert!(cover.contains("LAW 09:00–11:30, then BIO 11:30–12:45"), "{cover}");
    assert!(public.contains("LAW, 09:00–11:00") && public.contains("BIO, straight after"));
    for page in
        [public, folder.read("sittings/mon-9-00/print/find.html"), folder.read("sittings/mon-9-00/print/doors.html")]
    {
        assert!(!page.contains("11:30") && !page.contains("12:45"));
    }
}

#[test]
fn a_row_that_stands_twice_for_one_exam_is_no_conflict() {
    week(&(rows(0..1, "9:00", 60, "") + &rows(0..1, "9:00", 60, "25%")), "size = [1, 1]", "")
        .run("plan")
        .exits(0)
        .says(&["stands twice for one exam"]);
    week("1,Ada,A,Mon 9:00,60,\n1,Bo,B,Mon 9:00,60,\n", "size = [1, 2]", "").run("plan").refuses(&["stands twice"]);
}

#[test]
fn a_move_and_a_latecomer_keep_clear_of_the_other_sitting() {
    let folder = week(&(rows(0..1, "9:00", 60, "") + &rows(1..3, "10:00", 60, "")), "file = \"hall.txt\"", "");
    folder.write("hall.txt", "@....\n.###.\n").run("plan").ok();
    let server = Server::start(&folder, "");
    let late = |id: &str, needs: &str, status| {
        server.post(
            "latecomers?sitting=Mon%209:00",
            &json!({"id": id, "name": id, "columns": {"needs": needs}}),
            status,
        )
    };
    assert_eq!(late("7", "25% extra time", 200)["seat"], "A3");
    assert_eq!(late("8", "25% extra time", 409)["code"], "no-seat");
    assert_eq!(late("8", "", 200)["seat"], "A2");
    let swap = json!({"id": "8", "room": "Hall", "seat": "A3", "occupant": "7", "force": true});
    assert!(
        server.post("moves?sitting=Mon%209:00", &swap, 409)["error"].as_str().unwrap().contains("have the same seat")
    );
    server.post("moves?sitting=Mon%2010:00", &json!({"id": "1", "room": "Hall", "seat": "A3", "force": true}), 409);
    assert_eq!(server.post("latecomers?sitting=Mon%2010:00", &json!({"id": "7"}), 409)["code"], "conflict");
    folder.run("check").ok();
}

#[test]
fn two_desks_in_two_programs_never_give_one_seat_twice() {
    let folder = week(&(rows(0..1, "9:00", 120, "") + &rows(1..2, "9:30", 60, "")), "size = [3, 4]", "");
    folder.run("plan").ok();
    let servers = [Server::start(&folder, ""), Server::start(&folder, "")];
    let desk = |desk: usize| {
        let route = format!("POST /api/latecomers?sitting=Mon%20{}", ["9:00", "9:30"][desk / 2]);
        let admit = |turn: usize| servers[desk % 2].raw(&route, json!({"id": format!("{desk}-{turn}")}).to_string()).0;
        (0..4).map(admit).collect::<Vec<_>>()
    };
    let mut statuses: Vec<u16> = std::thread::scope(|scope| {
        [0, 1, 2, 3].map(|own| scope.spawn(move || desk(own))).map(|own| own.join().unwrap()).concat()
    });
    statuses.sort_unstable();
    assert_eq!(statuses, [[200; 10].as_slice(), &[409; 6]].concat());
    assert!(seats(&folder, "9:00").is_disjoint(&seats(&folder, "9:30")));
    folder.run("check").ok();
}

#[test]
fn a_proposal_is_not_saved_over_a_seat_that_another_sitting_has_taken_since() {
    let folder = week(&(rows(0..1, "9:00", 120, "") + &rows(1..2, "9:30", 60, "")), "file = \"hall.txt\"", "");
    folder.write("hall.txt", "@....\n.###.\n").run("plan").ok();
    folder.write("people.csv", folder.read("people.csv") + &rows(2..3, "9:00", 120, ""));
    let server = Server::start(&folder, "");
    let number = server.post("proposals?sitting=Mon%209:00", &json!({}), 200)["number"].clone();
    server.post("moves?sitting=Mon%209:30", &json!({"id": "1", "room": "Hall", "seat": "A3"}), 200);
    assert_eq!(server.post("proposals/accept?sitting=Mon%209:00", &json!({"number": number}), 409)["code"], "stale");
}

#[test]
fn the_people_of_a_room_that_was_renamed_still_hold_their_seats() {
    let folder = week(&(rows(0..1, "9:00", 120, "") + &rows(1..2, "10:00", 120, "")), "size = [1, 2]", "");
    folder.run("plan").ok();
    folder.write("event.toml", folder.read("event.toml").replace("Hall", "Great Hall"));
    assert!(folder.command("plan --sitting").arg("Mon 10:00").output().unwrap().status.success());
    Server::start(&folder, "").post("latecomers?sitting=Mon%2010:00", &json!({"id": "7"}), 409);
}

#[test]
fn the_overview_calls_no_room_free_that_is_closed_or_has_another_sitting() {
    let more = "[[rooms]]\nname = \"Gym\"\nsize = [1, 2]\n[[rooms]]\nname = \"Lab\"\nsize = [1, 2]\nclosed = \"Mon 9:00-12:00\"";
    let rows = rows(0..2, "9:00", 60, "") + &rows(2..4, "9:30", 60, "") + &rows(4..5, "14:00", 60, "");
    let folder = week(&rows, "size = [1, 2]", more);
    folder.run("plan").ok();
    folder.run("print").ok();
    let page = folder.read("print/index.html");
    assert!(page.contains("For other sittings: Hall") && page.contains("For other sittings: Gym"), "{page}");
    assert_eq!(page.matches(": 2 seats").count(), 2, "only the afternoon has free rooms: {page}");
}

#[test]
fn a_latecomer_enters_another_sittings_room_last() {
    let rows = rows(0..1, "9:00", 60, "") + &rows(1..2, "9:30", 60, "");
    let folder = week(&rows, "size = [1, 3]", "[[rooms]]\nname = \"Gym\"\nsize = [1, 3]");
    folder.run("plan").ok();
    let server = Server::start(&folder, "");
    for (start, ids) in [("9:00", 10..11), ("9:30", 20..23)] {
        let own = seats(&folder, start).pop_first().unwrap();
        for id in ids {
            let seat = server.post(&format!("latecomers?sitting=Mon%20{start}"), &json!({"id": id.to_string()}), 200);
            assert_eq!(own.starts_with(seat["room"].as_str().unwrap()), id < 22, "{id}");
        }
    }
    folder.run("check").ok();
}

#[test]
fn a_course_that_is_not_chosen_is_named_to_the_staff_alone() {
    let folder = week("1,Ada,LAW1,Mon 9:00,60,\n1,Ada,ART2,Mon 9:30,60,\n", "size = [1, 2]", "");
    folder.write("event.toml", folder.read("event.toml").replace("course = \"course\"", ""));
    folder.run("plan").exits(3).says(&["LAW1", "ART2"]);
    folder.add_to("[time]", "conflicts = \"back-to-back\"");
    folder.run("plan").exits(0);
    folder.run("print").exits(0);
    assert!(folder.read("sittings/mon-9-00/print/covers.html").contains("Also ART2, back to back"));
    assert!(!folder.read("print/find.html").contains("ART2"));
}
