//! Doubts that bear on the seats: each is read rightly or asked, and every answer settles its question.

use serde_json::{Value, json};

use crate::exports::people;
use crate::harness::Folder;
use crate::planning::{event, seats};
use crate::serving::Server;

fn case(name: &str) -> Folder {
    Folder::like(&format!("tests/samples/questions/{name}"))
}

fn open_questions(server: &Server) -> Vec<Value> {
    server.json("people")["questions"].as_array().unwrap().clone()
}

/// Gives the answer with these words.
#[track_caller]
pub fn answer(folder: &Folder, says: &str) {
    let server = Server::start(folder, "");
    let questions = open_questions(&server);
    let mut answers = questions.iter().filter_map(|question| question["cure"]["answers"].as_array()).flatten();
    server.answer(answers.find(|own| own["says"] == says).unwrap_or_else(|| panic!("no {says:?} in {questions:?}")));
}

/// The event asks this, writes nothing, and stops asking after any one of the answers.
#[track_caller]
fn assert_asks(make: impl Fn() -> Folder, words: &str) {
    let is_it = |question: &&Value| question["message"].as_str().unwrap().contains(words);
    let folder = make();
    for command in ["plan", "check", "print"] {
        folder.run(command).refuses(&["question:", words]);
    }
    assert!(!folder.path("plan.csv").exists() && !folder.path("print").exists(), "{words}");
    let questions = open_questions(&Server::start(&folder, ""));
    for answer in questions.iter().find(is_it).unwrap()["cure"]["answers"].as_array().unwrap() {
        let folder = make();
        let server = Server::start(&folder, "");
        server.answer(answer);
        assert_eq!(open_questions(&server).iter().find(is_it), None, "after {answer}");
    }
}

#[test]
fn what_has_one_sane_reading_is_read_so() {
    let folder = case("merged-school");
    folder.run("plan").ok();
    let schools = &Server::start(&folder, "").json("seating")["people"];
    assert!(schools.as_array().unwrap().iter().all(|person| person["fields"][2] != ""), "{schools}");

    let folder = case("total-person");
    folder.run("plan").exits(0).says(&["left out", "\"Total\""]);
    assert!(seats(&folder).keys().eq(["Ada", "Bo", "Cy"]));
    case("total-seat").run("plan").exits(3).says(&["Total row A", "4 seats"]);
    case("bare-numbers").run("room room.csv").exits(0).says(&["8 seats"]);

    let (folder, said) = (case("curved"), case("curved"));
    said.add_to("[[rooms]]", "layout = \"rows\"");
    let [own, expected] = [&folder, &said].map(|folder| folder.run("plan --partial --json").json()["seats"].clone());
    assert_eq!(own, expected);
}

#[test]
fn the_samples_that_have_two_readings_are_asked_about() {
    for (name, words) in [
        ("private-unreserved", "who may sit in Quiet?"),
        ("unused-needs", "does the column \"Accommodations\" hold needs?"),
        ("extra-comma", "\"wheelchair\" has no column"),
        ("join-skip", "is this row about Ada Byron"),
        ("join-wrong-name", "has the name \"Ada Byron\", but the id of Bo Chen"),
        ("near-values", "are \"St. Mary's\" and \"St Marys\" one G?"),
        ("hidden-rows", "do the hidden rows count?"),
        ("hidden-rows", "do the hidden cells count?"),
        ("email-public", "show e-mail addresses?"),
        ("unlike-renamed", "which room is \"Hall\"?"),
    ] {
        assert_asks(|| case(name), words);
    }
}

#[test]
fn doubts_about_people_are_asked() {
    for (roster, settings, words) in [
        ("id,name,Status\n1,Al,Active\n2,Bo,Withdrawn\n", "", "whose Status is \"Withdrawn\"?"),
        ("id,name,RSVP\n1,Al,Yes\n2,Bo,No\n3,Cy,Maybe\n", "", "whose RSVP is \"No\"?"),
        ("id,name,Will you be joining us?\n1,Al,\"Yes, gladly\"\n2,Bo,Sorry\n", "", "is \"Sorry\"? They are Bo"),
        ("id,name,Registration Status\n1,Al,Web Registered\n2,Bo,Web Drop\n", "", "is \"Web Drop\"?"),
        ("id,name,Remarks\n1,Al,Prefect\n2,Bo,Detained\n", "", "is \"Detained\"?"),
        ("name,Plus One\nAl,No\nBo,Yes\n", "", "the row of Bo stand for several"),
        ("name,Number Attending\nAl,1\nBo,3\n", "", "the row of Bo stand for several"),
        ("id,Roll No To\n22CS001,22CS060\n", "", "stand for several"),
        ("id,name\na1,Al\nA1,Al\n", "", "one person? Their ids differ"),
        ("id,name\n1234567890123450,Al\n1234567890123460,Bo\n", "", "are the long ids right?"),
        ("id,name\n1,\"Al\n2,Bo\"\n3,Cy\n", "", "runs over several lines"),
        ("name\nAl Ash\nBo Li\nPage\n", "", "a person? It looks like a total"),
        ("id,name,needs\n1,Al,\n,,wheelchair\n", "", "whose need is"),
        ("id,name,school\n1,Al,\n2,Bo,\n", "[rules]\napart = { school = \"beside\" }", "empty for everyone"),
        ("id,name,g\n1,Al,x\n", "only = { g = \"y\" }", "which nobody has"),
        ("id,name\n1,Al\n", "[rules]\nsockets = 2", "who needs `power`?"),
        ("id,name\n1,Al\n", "[rules]\nreserve = [\"lefft\"]", "no seat has that tag"),
        ("name\nAl\n", "[print]\npublic = \"id\"", "show names?"),
    ] {
        assert_asks(|| event(roster, "@##LA*", settings), words);
    }
}

#[test]
fn doubts_about_rooms_are_asked() {
    for (sheet, words) in [
        ("C1,C2,C3\nB1,B2,B3\nA1,A2,A3\n", "where is the front?"),
        ("A1,A2:borken,A3\n", "is A2 broken?"),
        ("LT101\nA1,A2,A3,A4,A5\nB1,B2,B3,B4,B5\n", "is \"LT101\" a seat?"),
        ("A1,A2,7,A3\nB1,B2,B3,B4\n", "are the bare numbers seats"),
        ("01-Feb,01-Mar,01-Apr\n", "look like dates"),
        ("Room,Capacity\nNorth,20\nSouth,35\n", "a list of rooms"),
    ] {
        let make = || {
            let folder = event("id\n1\n", "", "");
            folder.write("a.csv", sheet).write("event.toml", folder.read("event.toml").replace("a.txt", "a.csv"));
            folder
        };
        assert_asks(make, words);
    }
}

#[test]
fn an_answer_gives_the_seats_that_it_says() {
    let folder = case("unused-needs");
    answer(&folder, "It holds needs");
    folder.run("plan").ok();
    assert_eq!(seats(&folder)["p1"], "room B4");

    let folder = case("private-unreserved");
    answer(&folder, "Only those who need extra-time");
    folder.run("plan").ok();
    assert!(seats(&folder).iter().all(|(id, place)| place.starts_with("Quiet") == (id == "p0")));

    for (says, status) in [("They are one", 3), ("They differ", 0)] {
        let folder = case("near-values");
        answer(&folder, says);
        folder.run("plan").exits(status);
    }

    let folder = case("unlike-renamed");
    answer(&folder, "It is now R");
    folder.run("plan").ok();
    assert!((0..4).all(|person| seats(&folder)[&format!("p{person}")] != format!("R A{}", person + 1)));

    let folder = event("id,name,RSVP\n1,Al,Yes\n2,Bo,No\n3,Cy,Maybe\n", "###", "");
    answer(&folder, "Leave them out");
    answer(&folder, "They count");
    assert_eq!(people(&folder), ["1 Al", "3 Cy"]);
}

#[test]
fn an_answer_does_not_cover_a_new_doubt() {
    let folder = case("join-wrong-name");
    answer(&folder, "The id is right");
    folder.run("plan").ok();
    folder.write("acc.csv", "id,name,needs\np2,Cy Fox,wheelchair\n").run("plan").refuses(&["question:"]);
}

#[test]
fn doubts_about_a_joined_file_are_asked() {
    for (office, words) in [
        ("id,name,needs\nS1,Benjamin Stone,wheelchair\n", "but the id of Ada Stone"),
        ("id,needs\nS1,left\nS-2,wheelchair\n", "is this row about Ben Stone"),
        ("id,needs,WP\nS1,left,Y\n", "does the column \"WP\" hold needs?"),
        ("id,needs,Status\nS1,left,Approved\nS2,left,Pending\n", "whose Status is \"Pending\"?"),
        ("id,needs,Notes\nS1,,uses a wheelchair\n", "does Ada Stone (S1) need a special seat?"),
    ] {
        let make = || {
            let join = "[[roster.join]]\nfile = \"o.csv\"\nunmatched = \"skip\"";
            let folder = event("id,name,Notes\nS1,Ada Stone,\nS2,Ben Stone,\n", "@##LA", join);
            folder.write("o.csv", office).add_to("[roster]", "needs = \"needs\"\nnotes = \"Notes\"");
            folder.write(
                "event.toml",
                folder.read("event.toml") + "[needs]\nWP = []\n\"uses a wheelchair\" = \"accessible\"",
            );
            folder
        };
        assert_asks(make, words);
    }
}

#[test]
fn one_event_does_not_replace_anothers_plan_unasked() {
    let folder = case("two-events");
    folder.run("plan other.toml").ok();
    let others = folder.read("plan.csv");
    folder.run("plan").refuses(&["whose is plan.csv?", "other.toml"]);
    answer(&folder, "This event needs its own");
    folder.run("plan").ok();
    assert_eq!(folder.read("plan.csv"), others);
    for event in ["event.toml", "other.toml"] {
        folder.run(&format!("check {event}")).ok();
    }
}

#[test]
fn a_renamed_sitting_keeps_its_seats_latecomers_and_check_ins_with_one_answer() {
    let folder = Folder::like("examples/week");
    folder.run("plan").ok();
    let server = Server::start(&folder, "");
    server.post("checkins?sitting=Tue%2009:00", &json!({"id": "042545"}), 200);
    server.post("latecomers?sitting=Tue%2009:00", &json!({"id": "7", "name": "Late Comer"}), 200);
    let before = server.json("plan?sitting=Tue%2009:00");
    drop(server);

    folder.write("enrolments.csv", folder.read("enrolments.csv").replace("Tue,09:00", "Wed,09:00"));
    folder.run("plan").refuses(&["has the sitting \"Wed 09:00\" been renamed?"]);
    answer(&folder, "Keep the seats, latecomers and check-ins of tue-09-00");
    folder.run("plan").ok();
    assert_eq!(Server::start(&folder, "").json("plan?sitting=Wed%2009:00"), before);
}

#[test]
fn doubts_about_the_staff_are_asked() {
    let cases = [
        ("name,away\nAda,Wed\n", "when is Ada away?"),
        ("name,free\nAda,Mon\n", "who can work when?"),
        ("Ada\nBo\n", "a person's name?"),
    ];
    for (list, words) in cases {
        assert_asks(|| crate::staff::week(list, ""), words);
    }
    let in_either_order = || {
        let folder = crate::staff::week("name,away\nAda,10/05/2027\n", "");
        folder.write("people.csv", folder.read("people.csv").replace("2027-05-11", "2027-10-05"));
        folder
    };
    assert_asks(in_either_order, "the day or the month first");
}
