//! Files that are dropped together, people who are typed in, and what stays with its people when the roster changes.

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::questions::answer;
use crate::serving::Server;

const ROSTER: &str = "Student No,Email,Name\nS1,ada@x.org,Ada Stone\nS2,ben@x.org,Ben Reed\nS3,cara@x.org,Cara Vale\n";
const NEEDS: &str = "Student No,Accommodations\nS2,left\n";
const HALL: &str = "door,A1,A2,A3,A4,A5:left\n";

#[track_caller]
fn drop_all(server: &Server, files: &[(&str, &str)]) -> Value {
    let list: Vec<Value> = files.iter().map(|(name, text)| json!({"name": name, "size": text.len()})).collect();
    let query = json!(list).to_string().replace('"', "%22");
    let bytes: String = files.iter().map(|&(_, text)| text).collect();
    server.upload(&format!("uploads/all?files={query}"), &bytes)
}

fn started() -> (Folder, Server) {
    let folder = Folder::empty();
    let server = Server::start(&folder, "");
    drop_all(&server, &[("needs.csv", NEEDS), ("hall.csv", HALL), ("people.csv", ROSTER)]);
    (folder, server)
}

/// Each name, with any needs after it.
fn everyone(server: &Server) -> Vec<String> {
    let view = server.json("people");
    assert_eq!((&view["problems"], &view["questions"]), (&json!([]), &json!([])));
    let person = |own: &Value| {
        let words = [&own["name"]].into_iter().chain(own["needs"].as_array().unwrap());
        words.map(|word| word.as_str().unwrap()).collect::<Vec<_>>().join(": ")
    };
    view["people"].as_array().unwrap().iter().map(person).collect()
}

fn replace_roster(server: &Server, roster: &str) {
    server.upload("uploads?kind=roster&name=new.csv", roster);
}

#[test]
fn one_drop_takes_all_the_files_and_a_later_one_adds_to_them() {
    let (folder, server) = started();
    assert_eq!(everyone(&server), ["Ada Stone", "Ben Reed: left", "Cara Vale"]);
    let more = "Student No,Email,Name\nS3,cara@x.org,Cara Vale\nS8,dev@x.org,Dev Moss\n";
    let added = drop_all(&server, &[("b.csv", more), ("rooms.csv", "Room,Capacity\nN1,20\nN2,30\n")]);
    assert_eq!([&added["taken"][0]["says"], &added["taken"][1]["says"]], ["people, in 2 rows", "a list of 2 rooms"]);
    assert_eq!((everyone(&server).len(), server.json("rooms").as_array().unwrap().len()), (4, 3));
    folder.run("plan").ok();
}

#[test]
fn needs_pairs_and_leave_outs_stay_with_their_people_when_the_id_column_changes() {
    let (_folder, server) = started();
    server.set("roster.ignore", &json!(["S3"]), 200);
    let pair = json!({"id": "S1", "other": "S2", "rule": "apart", "within": "beside", "weight": ""});
    server.post("pairs", &json!({"version": server.json("settings")["version"], "add": pair}), 200);
    server.set("roster.id", &json!("Email"), 200);
    assert_eq!(everyone(&server), ["Ada Stone", "Ben Reed: left"]);
    assert!(server.get("pairs").contains("ben@x.org"));
}

#[test]
fn a_roster_that_gives_the_ids_to_others_moves_no_pair_and_leaves_no_old_name() {
    let folder = Folder::empty();
    let server = Server::start(&folder, "");
    drop_all(&server, &[("hall.csv", HALL), ("people.csv", "Id,Name\n11,Ada Stone\n12,Ben Reed\n13,Cara Vale\n")]);
    let pair = json!({"id": "11", "other": "12", "rule": "near", "within": "beside", "weight": ""});
    server.post("pairs", &json!({"version": server.json("settings")["version"], "add": pair}), 200);
    folder.run("plan").ok();
    replace_roster(&server, "Id,Name\n11,Dev Moss\n12,Ben Reed\n13,Eli Frost\n14,Ada Stone\n");
    let pairs = server.get("pairs");
    assert!(pairs.contains("\"14\"") && !pairs.contains("\"11\""), "{pairs}");
    folder.run("plan").ok();
    let plan = folder.read("plan.csv");
    assert!(plan.contains("11,Dev Moss") && !plan.contains("Cara"), "{plan}");
}

#[test]
fn a_plan_gets_the_new_names_once_a_stale_pair_is_removed() {
    let folder = Folder::empty();
    let server = Server::start(&folder, "");
    let pairs = ("pairs.csv", "id,other,rule\n11,12,apart\n");
    drop_all(&server, &[("hall.csv", HALL), pairs, ("people.csv", "Id,Name\n11,Ada Stone\n12,Ben Reed\n")]);
    folder.run("plan").ok();
    replace_roster(&server, "Id,Name\n11,Dev Moss\n12,Eli Frost\n");
    server.post("pairs", &json!({"version": server.json("settings")["version"], "remove": 0}), 200);
    assert!(folder.read("plan.csv").contains("11,Dev Moss"));
}

#[test]
fn needs_do_not_pass_to_whoever_has_their_id_in_a_new_roster() {
    for (says, expected) in [
        ("Those who had the ids", ["Ada Stone", "Dev Moss", "Ben Reed: left"]),
        ("Those who have them now", ["Ada Stone", "Dev Moss: left", "Ben Reed"]),
    ] {
        let (folder, server) = started();
        replace_roster(&server, "Student No,Name\nS1,Ada Stone\nS2,Dev Moss\nS3,Ben Reed\n");
        folder.run("plan").refuses(&["\"S2\" was the id of Ben Reed"]);
        answer(&folder, says);
        assert_eq!(everyone(&server), expected);
    }
}

#[test]
fn to_leave_somebody_out_suspends_their_pairs_and_hides_no_other_row() {
    let folder = Folder::empty();
    let server = Server::start(&folder, "");
    let pairs = ("pairs.csv", "id,other,rule\n11,12,apart\n");
    drop_all(
        &server,
        &[("hall.csv", HALL), pairs, ("people.csv", "Id,Name\n11,Ada Stone\n12,Ben Reed\n13,Cara Vale\n")],
    );
    assert!(server.get("pairs").contains("apart"));
    server.set("roster.ignore", &json!(["12"]), 200);
    folder.run("plan").ok();
    drop_all(&server, &[("needs.csv", "Id,Year,Needs\n11,10,left\n133,12,left\n")]);
    folder.run("plan").refuses(&["\"133\" matches nobody"]);
}

#[test]
fn a_replaced_upload_is_deleted_and_undo_brings_it_back() {
    let (folder, server) = started();
    let before = server.json("settings")["version"].clone();
    replace_roster(&server, &ROSTER.replace("Cara Vale", "Cara Frost"));
    assert!(!folder.path("uploads/people.csv").exists());
    server.post("settings/undo", &json!({"version": server.json("settings")["version"], "to": before}), 200);
    assert_eq!(folder.read("uploads/people.csv"), ROSTER);
    assert!(!folder.path("uploads/new.csv").exists());
}

#[test]
fn a_name_that_nobody_has_cannot_be_left_out() {
    let (_folder, server) = started();
    let refusal = server.set("roster.ignore", &json!(["Ada Stoen"]), 400);
    assert!(refusal["error"].as_str().unwrap().contains("Ada Stone"), "{refusal}");
    assert_eq!(everyone(&server).len(), 3);
}

#[test]
fn somebody_who_is_typed_in_is_seated_once_even_when_the_roster_has_them_too() {
    let (folder, server) = started();
    server.set(
        "roster.person",
        &json!([{"Student No": "S9", "Name": "Fay Lake", "Accommodations": "accessible"}]),
        200,
    );
    replace_roster(&server, "Roll,Student\nS1,Ada Stone\nS2,Ben Reed\n");
    assert_eq!(everyone(&server)[2], "Fay Lake: accessible");
    replace_roster(&server, &format!("{ROSTER}S9,fay@x.org,Fay Lake\n"));
    assert_eq!(everyone(&server).len(), 4);
    folder.add_to("[[rooms]]", "seat_tags = { accessible = \"A1\" }").run("plan").exits(0).says(&["all 4 people"]);
}
