//! `export teams`

use serde_json::json;

use crate::harness::Folder;
use crate::planning::{event, hall};

#[test]
fn teams_keep_their_fields_and_gain_a_location() {
    let folder = Folder::empty();
    let team = json!({"id": "t1", "name": "Off by One", "group_ids": ["3", "4"], "photo": [{"href": "a"}]});
    folder.write("teams.json", json!([team]).to_string()).write("a.txt", hall(2, "##"));
    folder.run("init teams.json a.txt").ok();
    folder.write("plan.csv", "room,seat,id\na,B2,t1\n");
    let mut expected = team;
    expected["location"] = json!({"description": "a B2"});
    assert_eq!(folder.run("export teams").exits(0).json(), json!([expected]));

    folder.add_to("[[rooms]]", "scale = \"1.5 m\"");
    expected["location"] = json!({"description": "a B2", "x": 3.0, "y": 3.0, "rotation": 90.0});
    assert_eq!(folder.run("export teams").exits(0).json(), json!([expected]));
    folder.run("export teams -o teams.json").exits(2);
}

#[test]
fn people_who_sit_together_are_one_team_and_a_broken_plan_is_refused() {
    let folder = event("id,team\n1,Null Pointers\n2,Null Pointers\n", &hall(2, "###"), "[rules]\ntogether = \"team\"");
    folder.write("plan.csv", "room,seat,id\na,A1,1\na,A2,2\n");
    let teams = folder.run("export teams").exits(0).json();
    assert_eq!(teams.as_array().unwrap().len(), 1);
    assert_eq!((&teams[0]["id"], &teams[0]["location"]["description"]), (&json!("null-pointers"), &json!("a A1, A2")));
    folder.write("plan.csv", "room,seat,id\na,A1,1\na,A3,2\n").run("export teams").exits(1);
}

#[test]
fn a_teams_tsv_keeps_the_ids_that_domjudge_took_from_it() {
    let folder = Folder::empty();
    let lines = "File_Version\t2\r\n1\t447047\t24\tNull\tMIT\tMIT\tUSA\tINST-42\r\n2\t\t25\tOne\tKTH\r\n";
    folder.write("teams.tsv", lines).write("a.txt", hall(2, "##")).run("init teams.tsv a.txt").ok();
    folder.write("plan.csv", "room,seat,id\na,A1,1\na,B2,2\n");
    let run = folder.run("export teams").exits(0).says(&["no x, y and rotation", "no institution id for \"One\""]);
    let first = json!({
        "id": "1", "label": "1", "icpc_id": "447047", "name": "Null", "organization_id": "42", "group_ids": ["24"],
        "location": {"description": "a A1"},
    });
    let second =
        json!({"id": "2", "label": "2", "name": "One", "group_ids": ["25"], "location": {"description": "a B2"}});
    assert_eq!(run.json(), json!([first, second]));
    assert!(!folder.add_to("[[rooms]]", "scale = \"1 m\"").run("export teams").err.contains("rotation"));
}
