//! Aims that pull at each other or at a rule, and what the summary says of them.

use std::fmt::Write;

use serde_json::json;

use crate::harness::Folder;
use crate::serving::Server;

fn case(name: &str) -> Folder {
    Folder::like(&format!("tests/samples/aims/{name}"))
}

#[test]
fn courses_stay_whole_in_full_rooms_with_wishes_across_them() {
    let summary = case("same-room-676").planned();
    assert_eq!([&summary["splits"], &summary["unmet"], &summary["closest"]], [&json!(0), &json!(0), &json!(2.0)]);
}

#[test]
fn groups_trade_their_places_in_a_tiling_from_room_to_room() {
    assert!(case("far-4-rooms").planned()["closest"].as_f64().unwrap() > 2.8);
}

#[test]
fn a_full_room_gets_its_best_tiling() {
    for (side, groups, squared) in [(10, 5, 5.0), (12, 8, 8.0), (12, 9, 9.0)] {
        let folder = Folder::empty().with_event(0, &[&format!("size = [{side}, {side}]")], "far = \"club\"");
        let people: Vec<String> = (0..side * side).map(|person| format!("P{person},c{}\n", person % groups)).collect();
        folder.write("people.csv", format!("name,club\n{}", people.concat()));
        assert!((folder.planned()["closest"].as_f64().unwrap().powi(2) - squared).abs() < 1e-6, "{groups}");
    }
}

#[test]
fn teams_keep_their_seats_all_week() {
    case("same-seat-team").run("plan").exits(0).says(&["one seat in all their sittings: 4 people"]);
}

#[test]
fn a_need_is_not_given_up_for_more_latecomers() {
    assert_eq!(case("spare-need-first").planned()["spare"], json!({"any": 0, "left": 1}));
    assert_eq!(case("spare-need-given-up").planned()["spare"], json!({"any": 1, "left": 1}));
}

#[test]
fn the_door_admits_the_promised_latecomers_in_any_order() {
    for order in ["LAAAAL", "AAAALL", "LLAAAA", "AALAAL"] {
        let folder = case("spare-promise");
        assert_eq!(folder.planned()["spare"], json!({"any": 4, "left": 2}));
        admits(&folder, order);
    }
}

/// `L` is a left-hander, and `A` anybody else.
fn admits(folder: &Folder, order: &str) {
    let server = Server::start(folder, "");
    for (late, kind) in order.chars().enumerate() {
        let columns = json!({"needs": if kind == 'L' { "left" } else { "" }});
        server.post("latecomers", &json!({"id": format!("L{late}"), "name": "Late", "columns": columns}), 200);
    }
}

fn schools(people: usize, rooms: &[&str], rules: &str) -> Folder {
    let (folder, mut roster) = (Folder::empty().with_event(people, rooms, rules), "name,School\n".to_owned());
    (0..people).for_each(|person| writeln!(roster, "P{person},s{}", person % 2).unwrap());
    folder.write("people.csv", roster);
    folder
}

#[test]
fn the_promise_to_latecomers_names_the_groups_that_may_break_it() {
    let folder = schools(4, &["size = [3, 3]"], "apart = { School = \"beside\" }\nspare = { any = 1 }");
    folder.run("plan").exits(0).says(&["1 with no need. One who shares a School with others may not fit."]);
}

#[test]
fn drawn_rooms_are_used_first_where_neighbours_matter() {
    let (rooms, in_undrawn) =
        (["seats = 60", "size = [6, 6]"], |folder: Folder| folder.planned()["rooms"][0]["people"].clone());
    for rule in ["prefer_apart = { School = \"around\" }", "spacing = \"beside\"\norder = \"name\""] {
        assert_eq!(in_undrawn(schools(18, &rooms, rule)), 0, "{rule}");
    }
    assert_eq!(in_undrawn(schools(40, &rooms, "apart = { School = \"around\" }")), 22);
    assert_eq!(in_undrawn(schools(4, &rooms, "fill = \"spread\"")), 0);
    // A mere wish is not missed in the drawn room for the sake of filling it.
    let summary = schools(40, &rooms, "prefer_apart = { School = \"around\" }").planned();
    assert_eq!([&summary["clashes"], &summary["rooms"][0]["people"]], [0, 22]);
    assert_eq!(in_undrawn(schools(40, &rooms, "fill = \"in-order\"")), 40);
}

#[test]
fn undrawn_rooms_still_serve_the_later_aims() {
    let rooms = ["size = [2, 7]", "seats = 60\nseat_tags = { left = [\"1\", \"2\"] }", "seats = 60", "seats = 60"];
    let rules = "spacing = \"beside\"\nsame_room = \"party\"\nspare = { left = 2 }\nfill = \"fewest-rooms\"";
    let summary = Folder::empty().with_event(120, &rooms, rules).planned();
    let people: Vec<_> =
        summary["rooms"].as_array().unwrap().iter().map(|room| room["people"].as_u64().unwrap()).collect();
    assert_eq!((people[0], people.iter().filter(|&&people| people > 0).count()), (8, 3));
    assert_eq!([&summary["splits"], &summary["spare"]["left"]], [0, 2]);
}

#[test]
fn the_spare_seats_that_cost_no_drawn_one_are_kept() {
    let rooms = ["seats = 20\nseat_tags = { left = [\"1\", \"2\"] }", "size = [7, 9]\nseat_tags = { left = [\"B2\"] }"];
    let folder = Folder::empty().with_event(30, &rooms, "spacing = \"around\"\nspare = { left = 3, any = 7 }");
    assert_eq!(folder.planned()["spare"], json!({"any": 7, "left": 2}));
}

#[test]
fn the_door_sooner_uses_an_undrawn_room_than_breaks_its_promise() {
    let rooms = ["size = [1, 3]\nseat_tags = { left = [\"A3\"] }", "seats = 10"];
    let folder = Folder::empty().with_event(0, &rooms, "spacing = \"beside\"\nspare = { any = 2, left = 1 }");
    folder.write("people.csv", "name,needs\nAda,\n");
    folder.add_to("[roster]", "needs = \"needs\"");
    assert_eq!(folder.planned()["spare"], json!({"any": 2, "left": 1}));
    admits(&folder, "AAL");
}

#[test]
fn nothing_is_said_to_be_met_where_it_cannot_be_checked() {
    let said =
        case("wish-undrawn").run("plan").exits(0).says(&["1 wish cannot be checked", "cannot be told whether"]).ok();
    assert!(!said.contains("is met") && !said.contains("No neighbours"), "{said}");
    schools(12, &["seats = 30"], "far = \"School\"").run("plan").exits(0).says(&["cannot be told how far apart"]);
    let folder = schools(12, &["seats = 30", "size = [1, 2]"], "prefer_apart = { School = \"around\" }");
    folder.run("plan").exits(0).says(&["the same School in the rooms that are drawn."]);
    schools(3, &["size = [1, 3]"], "far = \"School\"").run("plan").exits(0).says(&["at least 2 seats apart."]);
    schools(4, &["size = [2, 2]"], "far = \"School\"").run("plan").exits(0).says(&["sit only 1.4 seats apart."]);
    schools(6, &["size = [1, 6]"], "far = \"School\"\ntogether = \"School\"")
        .run("plan")
        .exits(0)
        .says(&["sit next to each other."]);
}

#[test]
fn an_aim_is_called_unproved_unless_its_bound_is_met() {
    let three_rooms = ["size = [5, 6]"; 3];
    let summary = schools(90, &three_rooms, "same_room = \"School\"").planned();
    assert_eq!([&summary["splits"], &summary["unproved"]], [&json!(2), &json!(null)]);
    let folder = schools(30, &["size = [5, 6]"], "prefer_apart = { School = \"around\" }");
    folder.run("plan").exits(0).says(&["This plan is not proved to be the best for prefer_apart School `around`."]);
}

#[test]
fn more_effort_gives_the_same_plan_on_any_threads() {
    let folder = schools(40, &["tables = { count = 8, seats = 5 }"], "pairs = \"pairs.csv\"");
    let wish = |(a, b): (usize, usize)| format!("P{a},P{},near,table,{}\n", (a + b) % 40, 1 + a * b % 7);
    let wishes = (0..40).flat_map(|person| [(person, 3), (person, 7)]).map(wish).collect::<String>();
    folder.write("pairs.csv", format!("id,other,rule,within,weight\n{wishes}"));
    let plan = |threads: usize| {
        folder.run(&format!("plan --fresh --effort 3 --threads {threads}")).ok();
        folder.read("plan.csv")
    };
    assert_eq!(plan(1), plan(4));
}
