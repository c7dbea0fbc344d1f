//! Hard repairs, tight events, bounds, cures and renamed rooms.

use serde_json::{Value, json};

use crate::harness::Folder;
use crate::serving::Server;

fn case(name: &str) -> Folder {
    Folder::like(&format!("tests/samples/search/{name}"))
}

fn moved(summary: &Value) -> u64 {
    summary["moved"].as_array().unwrap().len() as u64
}

#[test]
fn a_repair_moves_the_fewest_and_says_how_sure_it_is() {
    let summary = case("repair-halls").run("plan --json").exits(0).json();
    assert_eq!(moved(&summary), 26);
    assert!((20..=26).contains(&summary["moves_at_least"].as_u64().unwrap()), "{}", summary["moves_at_least"]);
    case("repair-plain").run("plan").exits(0).says(&["Moved (6)", "No repair can move fewer people."]);
    case("repair-halls").run("plan --time-limit 1e-9 --partial").says(&["cut the search short"]);
}

#[test]
fn more_effort_is_never_worse() {
    let teams = "together = \"party\"\nrivals = { party = \"cross\" }";
    let folder = Folder::empty().with_event(30, &["size = [9, 9]"], teams);
    let walk = |effort| folder.run(&format!("plan --fresh --json --effort {effort}")).exits(0).json()["walk"].as_u64();
    assert!([1, 2, 4].map(walk).is_sorted_by(|less, more| less >= more));
}

#[test]
fn events_at_their_rooms_capacity_are_planned() {
    for name in ["school-zones", "large-rival-teams", "one-large-school"] {
        let folder = case(name);
        folder.run("plan").ok();
        folder.run("check").ok();
    }
}

#[test]
fn a_best_plan_is_called_so_and_a_weak_bound_is_not_shown() {
    case("weak-bound").run("plan").exits(0).says(&["100 steps in all: the least possible."]);
    let folder = Folder::empty().with_event(4, &["size = [9, 9]"], "fill = \"spread\"");
    assert!(!folder.run("plan").ok().contains("walk"));
    let folder = Folder::empty().with_event(4, &["file = \"hall.txt\""], "fill = \"spread\"");
    folder.write("hall.txt", format!("@\n{}", "#########\n".repeat(9)));
    folder.run("plan").exits(0).says(&[" steps in all.\n"]);
}

pub fn apply(settings: &mut Value, change: &Value) {
    let (last, path) = change["path"].as_array().unwrap().split_last().unwrap();
    let table = path.iter().fold(settings, |node, key| match key.as_u64() {
        Some(place) => &mut node[place as usize],
        None => &mut node[key.as_str().unwrap()],
    });
    table[last.as_str().unwrap()] = change["value"].clone();
    table.as_object_mut().unwrap().retain(|_, value| !value.is_null());
}

/// Follows each cure in a copy of the event, and returns their sentences.
fn follow_cures(event: impl Fn() -> Folder) -> Vec<String> {
    let summary = event().run("plan --json").exits(3).json();
    let follow = |cure: &Value| {
        let folder = event();
        let mut settings = json!(folder.read("event.toml").parse::<toml::Table>().unwrap());
        cure["changes"].as_array().unwrap().iter().for_each(|change| apply(&mut settings, change));
        folder.write("event.toml", toml::to_string(&settings).unwrap()).run("plan").ok();
        cure["says"].as_str().unwrap().to_owned()
    };
    summary["cures"].as_array().unwrap().iter().map(follow).collect()
}

#[test]
fn every_cure_gives_a_plan() {
    for name in ["advice-needs", "advice-team", "advice-two-rules"] {
        assert!(follow_cures(|| case(name)).len() >= 2, "{name}");
    }
    let rooms = ["name = \"Gym\"\nsize = [6, 10]\nspacing = \"around\"", "name = \"Lab\"\nsize = [6, 10]\nmax = 40"];
    let says = follow_cures(|| Folder::empty().with_event(60, &rooms, ""));
    assert_eq!(says[..2], ["Raise `max` to 48 for Lab.", "Change the spacing to `cross` for Gym."]);
    let rooms = ["size = [6, 6]\nscale = \"0.6 m\""];
    let says =
        follow_cures(|| Folder::empty().with_event(9, &rooms, "spacing = \"1.5 m\"\napart = { party = \"2 m\" }"));
    assert!(says.iter().any(|says| says.contains("from seat to seat")), "{says:?}");
}

#[test]
fn nobody_changes_chair_when_rooms_are_renamed() {
    let rooms = |names: [&str; 3]| {
        let sizes = ["[4, 4]", "[6, 6]", "[6, 6]"].into_iter().zip(names);
        sizes.map(|(size, name)| format!("size = {size}\nname = \"{name}\"")).collect::<Vec<_>>()
    };
    let with = |folder: Folder, rooms: &[String]| {
        folder.with_event(70, &rooms.iter().map(String::as_str).collect::<Vec<_>>(), "apart = { party = \"cross\" }")
    };
    let folder = with(Folder::empty(), &rooms(["Lab", "East", "West"]));
    folder.run("plan").ok();
    let (before, mut renamed) = (folder.read("plan.csv"), rooms(["Studio", "North", "South"]));
    renamed.rotate_left(1);
    let folder = with(folder, &renamed);
    let summary = folder.run("plan --json").exits(0).json();
    assert_eq!((moved(&summary), summary["renamed"].as_array().unwrap().len()), (0, 3));
    let expected = before.replace("Lab", "Studio").replace("East", "North").replace("West", "South");
    assert!(expected.lines().all(|line| folder.read("plan.csv").lines().any(|saved| saved == line)));
}

#[test]
fn a_rename_is_not_taken_for_another_room() {
    let cases: [(&[&str], &[&str], Value); 3] = [
        (&["Spare 3 max = 0", "Main 3"], &["Spare 3 max = 0", "Aula 3"], json!([["Main", "Aula"]])),
        (&["1 3", "2 5"], &["2 3", "3 5"], json!([["1", "2"], ["2", "3"]])),
        (&["North 3", "South 3"], &["New 6", "Alpha 3", "Beta 3"], json!([["North", "Alpha"], ["South", "Beta"]])),
    ];
    for (before, after, expected) in cases {
        let with = |folder: Folder, rooms: &[&str]| {
            let room = |room: &&str| {
                let parts: Vec<&str> = room.splitn(3, ' ').chain([""]).collect();
                format!("name = \"{0}\"\nsize = [{1}, {1}]\n{2}", parts[0], parts[1], parts[2])
            };
            let (rooms, people) = (rooms.iter().map(room).collect::<Vec<_>>(), if before[0] == "1 3" { 30 } else { 9 });
            folder.with_event(people, &rooms.iter().map(String::as_str).collect::<Vec<_>>(), "")
        };
        let folder = with(Folder::empty(), before);
        folder.run("plan").ok();
        let summary = with(folder, after).run("plan --json").exits(0).json();
        let renamed: Value =
            summary["renamed"].as_array().unwrap().iter().map(|room| json!([room["from"], room["to"]])).collect();
        assert_eq!((renamed, moved(&summary)), (expected, 0));
    }
}

#[test]
fn a_room_that_is_renamed_in_the_pages_is_renamed_in_the_plan() {
    let folder = Folder::empty().with_event(6, &["size = [2, 2]\nname = \"A\"", "size = [2, 2]\nname = \"B\""], "");
    folder.run("plan").ok();
    let (before, server) = (folder.read("plan.csv"), Server::start(&folder, ""));
    let changes =
        [("0", "B"), ("1", "C")].map(|(room, name)| json!({ "path": ["rooms", room, "name"], "value": name }));
    let request = json!({ "version": server.json("settings")["version"], "changes": changes });
    assert_eq!(server.raw("PATCH /api/settings", request.to_string()).0, 200);
    assert_eq!(folder.read("plan.csv"), before.replace("\nB,", "\nC,").replace("\nA,", "\nB,"));
}
