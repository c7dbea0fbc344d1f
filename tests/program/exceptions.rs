//! Moves that are made in spite of a rule.

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::planning::{event, hall, seats};
use crate::serving::Server;

const PEOPLE: &str = "id,name,needs,school\n1,Ada,,N\n2,Bo,,N\n3,Cy,left,S\n";

fn planned(rules: &str) -> (Folder, Server) {
    let folder = event(PEOPLE, &hall(1, "########L"), rules);
    folder.write("plan.csv", "room,seat,id\na,A1,1\na,A3,2\na,A9,3\n");
    let server = Server::start(&folder, "");
    (folder, server)
}

/// As the Plan page does it. Returns the objections.
fn move_anyway(server: &Server, route: &str, mut request: Value) -> String {
    let objections = server.post(route, &request, 409)["error"].as_str().unwrap().to_owned();
    request["despite"] = objections.lines().collect();
    server.post(route, &request, 200);
    objections
}

fn to(id: &str, seat: &str) -> Value {
    json!({"id": id, "room": "a", "seat": seat})
}

#[test]
fn an_exception_is_checked_printed_and_kept_by_a_repair() {
    let (folder, server) = planned("[rules]\napart = { school = \"beside\" }");
    move_anyway(&server, "moves", to("2", "A2"));
    move_anyway(&server, "moves", to("3", "A7"));
    assert!(folder.read("plan.csv").contains("a,A2,2,Bo,apart school: 1 at a A1 and 2 at a A2\n"));
    folder.run("check").exits(0).says(&["every rule, but for 2 exceptions", "Allowed as an exception: Cy (3) at a A7"]);
    folder.run("print").ok();
    let covers = folder.read("print/covers.html");
    assert!(covers.contains("Near Ada (1), whom a rule") && covers.contains("A seat that is not left"));

    let summary = folder.write("people.csv", format!("{PEOPLE}4,Di,,N\n")).run("plan --json").exits(0).json();
    assert_eq!((summary["exceptions"].as_array().unwrap().len(), &summary["moved"]), (2, &json!([])));
    assert_eq!(seats(&folder)["4"], "a A4");
    assert_eq!(server.post("latecomers", &json!({"id": "5", "columns": {"school": "S"}}), 200)["seat"], "A3");
    assert_eq!(server.post("latecomers", &json!({"id": "6", "columns": {"school": "N"}}), 200)["seat"], "A6");
    folder.run("check").ok();
}

#[test]
fn an_exception_is_for_its_rule_people_and_seats_alone() {
    let (folder, server) = planned("[rules]\nspacing = \"beside\"");
    move_anyway(&server, "moves", to("2", "A2"));
    let allowed = folder.read("plan.csv");
    folder
        .write("plan.csv", allowed.replace("a,A9", "a,A3"))
        .run("check")
        .exits(1)
        .says(&["Cy (3) at a A3 sit too close"]);
    folder.write("plan.csv", allowed.replace("a,A1", "a,A3")).run("check").exits(1);
    folder.write("plan.csv", allowed.replacen("spacing: 1 at a A1 and 2 at a A2", "", 1)).run("check").exits(1);
    folder.write("plan.csv", &allowed).write("people.csv", PEOPLE.replace("Bo,", "Bo,left").replace("Cy,left", "Cy,"));
    folder.run("plan").exits(0).says(&["This ends an exception", "every rule holds."]);
    assert!(!folder.read("plan.csv").contains("exception"));
}

#[test]
fn moving_back_ends_an_exception_and_leaves_other_columns_alone() {
    let (folder, server) = planned("");
    folder.write("plan.csv", "room,seat,id,exception\na,A1,1,late\na,A3,2,\na,A9,3,\n");
    move_anyway(&server, "moves", to("3", "A7"));
    server.post("moves", &to("3", "A9"), 200);
    assert_eq!(folder.read("plan.csv"), "\u{feff}room,seat,id,name,exception\na,A1,1,,late\na,A3,2,,\na,A9,3,Cy,\n");
}

#[test]
fn an_exception_lets_one_person_past_a_limit_and_nobody_else() {
    let (folder, server) = planned("max = 2\n[[rooms]]\nname = \"b\"\nsize = [1, 1]");
    folder.write("plan.csv", "room,seat,id\nb,A1,1\na,A3,2\na,A9,3\n");
    assert_eq!(move_anyway(&server, "moves", to("1", "A1")), "a has 3 people, but its max is 2");
    assert_eq!(server.post("latecomers", &json!({"id": "4"}), 200)["room"], "b");
    server.post("latecomers", &json!({"id": "5"}), 409);
    folder.run("plan").exits(0).says(&["Nothing to repair"]);
}

#[test]
fn a_swap_that_costs_somebody_their_one_seat_is_objected_to_and_then_kept() {
    let people = "id,name,needs,day\n1,Ada,left,am\n2,Bo,left,am\n1,Ada,left,pm\n";
    let folder = event(people, "@LLL", "[rules]\nsame_seat = \"left\"");
    folder.add_to("[roster]", "sitting = \"day\"").run("plan").ok();
    let (server, plan) = (Server::start(&folder, ""), || folder.read("sittings/am/plan.csv"));
    assert!(plan().contains("A1,1"));
    let swap = json!({"id": "2", "room": "a", "seat": "A1", "occupant": "1"});
    let objection = move_anyway(&server, "moves?sitting=am", swap);
    assert_eq!(objection, "Ada (1) is to keep one seat all week, and has a A1 in pm too");
    folder.write("people.csv", format!("{people}3,Cy,,am\n")).run("plan").exits(0).says(&["cannot count on one seat"]);
    assert!(plan().contains("A2,1"));
    server.post("moves?sitting=am", &json!({"id": "1", "room": "a", "seat": "A1", "occupant": "2"}), 200);
}

#[test]
fn an_exception_stays_in_its_room_whatever_that_is_called() {
    let (folder, server) = planned("[[rooms]]\nname = \"b\"\nsize = [1, 8]");
    move_anyway(&server, "moves", to("3", "A7"));
    server.post("moves", &json!({"id": "3", "room": "b", "seat": "A7"}), 409);
    server.set("rooms.0.name", &json!("Aula"), 200);
    assert!(folder.read("plan.csv").contains("needs left: 3 at Aula A7"));
    folder.write("event.toml", folder.read("event.toml").replace("Aula", "Aula Magna")).run("plan").ok();
    assert!(folder.read("plan.csv").contains("needs left: 3 at Aula Magna A7"));
}

#[test]
fn an_exception_outlasts_a_latecomers_corrected_id_and_goes_with_them() {
    let (folder, server) = planned("[rules]\nspacing = \"beside\"");
    server.post("latecomers", &json!({"name": "Jon Smit", "key": "a"}), 200);
    move_anyway(&server, "moves", to("Jon Smit", "A4"));
    assert_eq!(server.post("latecomers", &json!({"replaces": "Jon Smit", "name": "Jon Smith"}), 200)["seat"], "A4");
    folder.run("check").ok();
    server.post("latecomers/remove", &json!({"id": "Jon Smith"}), 200);
    assert!(!folder.read("plan.csv").contains("exception"));
}

#[test]
fn a_team_may_be_split_as_far_as_was_allowed_and_no_further() {
    let folder = Folder::empty().with_event(4, &["name = \"a\"\nsize = [1, 9]"], "together = \"party\"");
    folder.write("plan.csv", "room,seat,id\na,A1,P0\na,A2,P1\na,A3,P2\na,A4,P3\n");
    move_anyway(&Server::start(&folder, ""), "moves", to("P1", "A9"));
    folder.run("plan").exits(0).says(&["but for 1 exception", "Nothing to repair"]);
    folder.write("plan.csv", folder.read("plan.csv").replace("a,A4", "a,A6")).run("check").exits(1);
}

#[test]
fn the_column_of_exceptions_is_found_in_any_letter_case() {
    let folder = event(PEOPLE, &hall(1, "########L"), "");
    folder.write("plan.csv", "ROOM,SEAT,ID,RULE_EXCEPTION\na,A1,1,\na,A3,2,\na,A7,3,needs left: 3 at a A7\n");
    folder.run("check").exits(0).says(&["1 exception"]);
}
