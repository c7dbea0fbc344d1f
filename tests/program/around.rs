//! `around`

use serde_json::json;

use crate::harness::Folder;
use crate::planning::{event, hall, roster};
use crate::serving::Server;

fn seated() -> Folder {
    let folder = event(&roster(4, &["x"]), &hall(3, "#####"), "");
    folder.write("plan.csv", "room,seat,id\na,B2,001\na,A2,002\na,C3,003\na,B5,004\n");
    folder
}

fn neighbours(folder: &Folder, arguments: &str) -> Vec<String> {
    let answer = folder.run(&format!("around {arguments} --json")).exits(0).json();
    let found = answer["neighbours"].as_array().unwrap().iter();
    found.map(|other| ["id", "seat", "direction"].map(|key| other[key].as_str().unwrap()).join(" ")).collect()
}

#[test]
fn with_no_log_it_goes_by_the_plan() {
    let folder = seated();
    assert_eq!(neighbours(&folder, "1"), ["002 A2 front", "003 C3 behind-right"]);
    assert_eq!(neighbours(&folder, "1 --within cross"), ["002 A2 front"]);
    folder.run("around 1 --svg map.svg").exits(0).says(&["by the plan alone"]);
    assert!(folder.read("map.svg").contains("Person 3"));
    folder.run("around 2 --svg map.svg").ok();
    assert!(!folder.read("map.svg").contains("Person 4"));
    folder.run("around 9").refuses(&["\"9\""]);
    folder.run("around 1 --svg plan.csv").exits(2);
}

#[test]
fn it_is_true_of_those_who_were_moved_and_after_a_new_plan() {
    let folder = seated();
    let server = Server::start(&folder, "");
    for id in ["1", "2", "3", "4"] {
        server.post("checkins", &json!({"id": id}), 200);
    }
    server.post("moves", &json!({"id": "004", "room": "a", "seat": "B1", "force": true}), 200);
    drop(server);
    let sat = ["002 A2 front", "003 C3 behind-right", "004 B1 left"];
    assert_eq!(neighbours(&folder, "1"), sat);
    folder.write("people.csv", roster(3, &["x"])).run("plan").ok();
    assert_eq!(neighbours(&folder, "1"), sat);
}

#[test]
fn past_empty_seats_it_names_the_nearest_on_each_side_up_to_an_aisle() {
    let folder = event(&roster(5, &["x"]), "#B#####.##\n", "");
    folder.write("plan.csv", "room,seat,id\na,A4,001\na,A1,002\na,A6,003\na,A7,004\na,A8,005\n");
    let beyond = |id: &str| {
        let answer = folder.run(&format!("around {id} --json")).exits(0).json();
        let found = answer["beyond"].as_array().unwrap().iter();
        found.map(|other| ["seat", "direction"].map(|key| other[key].as_str().unwrap()).join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(beyond("1"), ["A1 further left", "A6 further right"]);
    assert!(beyond("4").is_empty() && neighbours(&folder, "1").is_empty());
    let server = Server::start(&folder, "");
    for id in ["1", "4"] {
        server.post("checkins", &json!({"id": id}), 200);
    }
    assert_eq!(beyond("1"), ["A7 further right"]);
}
