//! What only the staff may know.

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::search::apply;
use crate::serving::Server;

/// Bo and Cy need the private room, which has so many seats, on Monday.
fn week(private_seats: usize) -> Folder {
    let people = "id,name,day,needs,Email,Diagnosis\n101,Ada,Mon,,a@x.org,\n202,Secret Bo,Mon,secret,b@x.org,asthma\n\
        303,Secret Cy,Mon,secret,c@x.org,\n101,Ada,Tue,,a@x.org,\n";
    let roster = "file = \"people.csv\"\nid = \"id\"\nname = \"name\"\nneeds = \"needs\"\nsitting = \"day\"";
    let private = format!("name = \"Secret room\"\nsize = [1, {private_seats}]\ntags = \"secret\"\nprivate = true");
    let rooms = format!("[[rooms]]\nname = \"Hall\"\nsize = [2, 2]\n[[rooms]]\n{private}");
    let folder = Folder::empty();
    folder.write("people.csv", people);
    folder.write("event.toml", format!("[roster]\n{roster}\n{rooms}\n[rules]\nreserve = \"secret\"\n[print]\n"));
    folder
}

/// The text of every file in a pack but those that its index keeps for the staff or for the room itself.
fn public_files(folder: &Folder, pack: &str) -> Vec<(String, String)> {
    let index = folder.read(&format!("{pack}/index.html"));
    let is_public = |name: &String| {
        let purpose = index.split(&format!("href=\"{name}\"")).nth(1).map(|rest| rest.split("</a>").next().unwrap());
        let is_kept =
            |purpose: &str| ["Staff only", "Cut them out", "To pass round"].iter().any(|sign| purpose.contains(sign));
        name != "index.html" && !purpose.is_some_and(is_kept)
    };
    let names = folder.path(pack).read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(is_public).map(|name| (folder.read(&format!("{pack}/{name}")), name)).collect()
}

#[track_caller]
fn assert_no_secret_is_public(folder: &Folder) {
    folder.run("plan").ok();
    folder.run("print").ok();
    let files = ["print", "sittings/mon/print"].map(|pack| public_files(folder, pack)).concat();
    assert!(files.len() >= 4);
    for (text, name) in files {
        assert!(!text.to_lowercase().contains("secret") && !text.contains("asthma"), "{name}");
    }
}

#[test]
fn no_public_file_shows_a_private_room_or_its_people() {
    assert_no_secret_is_public(&week(2));
    assert_no_secret_is_public(week(2).add_to("[print]", "public = \"both\""));
}

fn cures(folder: &Folder) -> Vec<Value> {
    folder.run("plan --sitting Mon --json").exits(3).json()["cures"].as_array().unwrap().clone()
}

#[test]
fn a_private_room_that_runs_short_is_cured_by_a_private_one_for_that_sitting() {
    let folder = week(1);
    let cure = &cures(&folder)[0];
    assert_eq!(cure["says"], "Add a private room with 1 row of 1 seat, tagged `secret`, for Mon only.");
    let mut settings = json!(folder.read("event.toml").parse::<toml::Table>().unwrap());
    cure["changes"].as_array().unwrap().iter().for_each(|change| apply(&mut settings, change));
    assert_no_secret_is_public(folder.write("event.toml", toml::to_string(&settings).unwrap()));
    assert_eq!(folder.run("plan --sitting Tue --json").json()["rooms"].as_array().unwrap().len(), 2);
}

#[test]
fn a_cure_that_changes_every_sitting_comes_last_and_says_so() {
    let cures = cures(week(2).add_to("private = true", "max = 1"));
    assert_eq!(cures.iter().map(|cure| &cure["changes_all_sittings"]).collect::<Vec<_>>(), [false, true]);
    assert_eq!(cures[1]["says"], "Remove `max` for Secret room. This changes every sitting.");
}

#[test]
fn no_cure_frees_somebody_from_a_private_room() {
    let folder = week(1);
    folder.write("people.csv", "id,name,day,needs,room\n1,Bo,Mon,,Secret room\n2,Cy,Mon,,Secret room\n");
    folder.write("event.toml", folder.read("event.toml").replace("reserve", "#")).add_to("[roster]", "room = \"room\"");
    assert_eq!(cures(&folder), [] as [Value; 0]);
}

#[test]
fn the_spreadsheets_have_only_the_e_mail_address_unless_told_otherwise() {
    let folder = week(2);
    for columns in ["Diagnosis,Email", "Parent e-mail,Write to", "Counsellor,Login"] {
        folder.write(
            "people.csv",
            format!("id,name,day,needs,{columns}\n1,Ada,Mon,secret,asthma@x.org,a@x.org\n2,Bo,Mon,,,b@x.org\n"),
        );
        folder.run("plan --fresh").ok();
        folder.run("print").ok();
        for pack in ["print", "sittings/mon/print"] {
            let merge = folder.read(&format!("{pack}/mail-merge.csv"));
            assert!(merge.contains("a@x.org") && !merge.contains("asthma") && !merge.contains("secret"), "{merge}");
        }
    }
}

#[test]
fn a_column_goes_on_the_cards_only_after_a_question_with_an_example() {
    let folder = week(2);
    let server = Server::start(&folder, "");
    let change = |key: &str, value: Value| {
        let changes = json!([{"path": ["print", key], "value": value}]);
        let body = json!({"version": server.json("settings")["version"], "changes": changes, "save": "if-harmless"});
        serde_json::from_str::<Value>(&server.raw("PATCH /api/settings", body.to_string()).1).unwrap()
    };
    let asked = change("show", json!(["Diagnosis"]));
    assert_eq!(asked["is_saved"], false);
    assert!(asked["effects"]["changes"][0]["says"].as_str().unwrap().ends_with("Secret Bo (202) would say \"asthma\""));
    assert_eq!(change("hide", json!(["Diagnosis"]))["is_saved"], true);
    assert_eq!(change("show", json!(["Diagnosis"]))["is_saved"], true);
    assert_eq!(change("hide", Value::Null)["is_saved"], false);
}

#[test]
fn no_cure_opens_a_public_room_to_those_who_lack_a_private_one() {
    let (by_need, by_value) = (week(1), week(1));
    by_need.add_to("private = true", "[[rooms]]\nseats = 9\ntags = \"secret\"\nsittings = \"Tue\"");
    by_value.write("people.csv", "id,name,day,needs,kind\n1,Bo,Mon,,x\n2,Cy,Mon,,x\n3,Di,Mon,,y\n");
    by_value.write("event.toml", by_value.read("event.toml").replace("reserve", "#"));
    by_value.add_to("private = true", "only = { kind = \"x\" }").add_to("size = [2, 2]", "only = { kind = \"y\" }");
    for folder in [by_need, by_value] {
        let [cure] = &cures(&folder)[..] else { panic!("{:?}", cures(&folder)) };
        assert!(cure["says"].as_str().unwrap().starts_with("Add a private room"), "{cure}");
    }
}
