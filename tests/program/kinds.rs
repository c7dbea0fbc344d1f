//! The kinds of event, and the sheets that each gets.

use crate::harness::Folder;
use crate::serving::Server;

fn printed(folder: Folder) -> Folder {
    folder.run("plan").ok();
    folder.run("print").ok();
    folder
}

fn sheets(page: &str) -> usize {
    page.matches("<section class=\"page").count()
}

fn wedding() -> Folder {
    let folder = Folder::like("tests/samples/rules/wedding");
    folder.run("init guests.csv floor.csv --kind dinner").ok();
    printed(folder)
}

#[test]
fn the_kind_changes_no_seat() {
    let plan = |kind: &str| {
        let folder = Folder::like("examples/exam");
        folder.write("event.toml", folder.read("event.toml").replace("kind = \"exam\"", &format!("kind = \"{kind}\"")));
        printed(folder).read("plan.csv")
    };
    assert!(["exam-week", "classroom", "Dinner", "contest"].iter().all(|kind| plan(kind) == plan("exam")));
    Folder::empty().write("event.toml", "kind = \"party\"").run("plan").refuses(&["\"classroom\", \"dinner\" or"]);
}

#[test]
fn a_dinner_starts_with_its_parties_together() {
    let has_rule = |kind: &str, party: fn(usize) -> String| {
        let row = |guest: usize| format!("Guest {guest},{}\n", party(guest));
        let guests: String = (0..24).map(row).collect();
        let folder = Folder::empty();
        folder.write("guests.csv", format!("Name,Party\n{guests}")).write("room.txt", "######\n".repeat(5));
        folder.run(&format!("init guests.csv room.txt --kind {kind}")).ok();
        folder.read("event.toml").contains("\ntogether = \"Party\"")
    };
    assert!(has_rule("dinner", |guest| (guest / 2).to_string()));
    assert!(!has_rule("exam", |guest| (guest / 2).to_string()));
    assert!(!has_rule("dinner", |guest| ["Bride", "Groom"][guest % 2].to_owned()));
    assert!(!has_rule("dinner", |guest| (1 + guest % 4).to_string()));
}

#[test]
fn a_wedding_has_one_chart_a_guest_list_and_cards_with_nothing_of_an_exam() {
    let folder = wedding();
    let [chart, guests, cards] = ["chart", "guests", "cards"].map(|page| folder.read(&format!("print/{page}.html")));
    assert!(sheets(&chart) == 1 && !chart.contains("for A3") && chart.matches("<polygon").count() == 3);
    for row in folder.rows("plan.csv") {
        let (given, family) = row["name"].split_once(' ').unwrap();
        let table = row["seat"].split('-').next().unwrap();
        assert!(guests.contains(&format!("<b>{table}</b><span><bdi>{family}, {given}")), "{row:?}");
        assert!([&chart, &guests, &cards].iter().all(|page| page.contains(&row["name"])), "{row:?}");
    }
    assert!([&chart, &guests, &cards].iter().all(|page| !page.contains("allergy")));
    assert!(cards.matches("card folding").count() == 140 && !cards.contains("class=\"origin"));
    assert!(!folder.read("event.toml").contains("\nspare"));
}

#[test]
fn a_table_with_a_long_name_has_it_whole_on_the_chart() {
    let folder = Folder::like("tests/samples/rules/wedding");
    folder.write("floor.csv", folder.read("floor.csv").replace("T1,", "Lake Windermere,"));
    folder.run("init guests.csv floor.csv --kind dinner").ok();
    let chart = printed(folder).read("print/chart.html");
    assert!(sheets(&chart) == 1 && chart.contains("Windermere</text>") && !chart.contains('…'));
}

#[test]
fn a_room_of_up_to_150_people_has_one_map() {
    for example in ["theatre", "dinner", "classroom"] {
        let maps = printed(Folder::like(&format!("examples/{example}"))).read("print/maps.html");
        assert!(sheets(&maps) == 1 && !maps.contains("for A3"), "{example}");
    }
    let rooms = [
        ("size = [10, 15]", ""),
        ("size = [30, 50]", "fill = \"spread\""),
        ("size = [3, 60]", ""),
        ("tables = { count = 38, seats = 4 }", ""),
        ("tables = { count = 15, seats = 10 }", "same_table = \"party\""),
        ("benches = { rows = 10, across = 8, seats = 2 }", "papers = [\"A\", \"B\"]"),
        ("seats = 400", ""),
    ];
    for (room, rules) in rooms {
        let folder = Folder::empty().with_event(150, &[room], rules);
        folder.write("people.csv", folder.read("people.csv").replace("\nP", "\nAlexandra Richardson "));
        assert_eq!(sheets(&printed(folder).read("print/maps.html")), 1, "{room}");
    }
}

#[test]
fn a_chart_shows_only_what_the_public_may_see() {
    let folder = Folder::like("examples/exam");
    folder.write("event.toml", folder.read("event.toml").replace("kind = \"exam\"", "kind = \"dinner\""));
    let folder = printed(folder);
    let server = Server::start(&folder, "");
    let screens =
        ["Main%20hall", "Annex", "Quiet%20room"].map(|room| server.get(&format!("chart?room={room}"))).concat();
    let paper = folder.read("print/chart.html") + &folder.read("print/guests.html");
    assert!(
        [&screens, &paper]
            .iter()
            .all(|page| !page.contains("Quiet room") && !page.contains("Lab ") && !page.contains("left-handed"))
    );
    assert!(folder.read("print/covers.html").contains(">left-handed<"));
    folder.add_to("[[rooms]]", "max = 1");
    assert_eq!(server.raw("GET /api/chart", "").0, 409);
}

#[test]
fn from_the_front_left_and_right_and_front_and_back_change_places() {
    for room in ["size = [2, 2]", "tables = { count = 1, seats = 4 }"] {
        let folder = printed(Folder::empty().with_event(4, &[room], ""));
        let server = Server::start(&folder, "");
        let places = |query: &str| {
            let svg = server.json(&format!("chart{query}"))["svg"].as_str().unwrap().to_owned();
            let place = |person: usize| {
                let before = &svg[..svg.find(&format!(">P{person}<")).unwrap()];
                let start = before.rfind("<g transform=").or(before.rfind("<text x=")).unwrap();
                let mut numbers = before[start..]
                    .split(|mark: char| !mark.is_ascii_digit())
                    .filter_map(|own| own.parse::<i32>().ok());
                [numbers.next().unwrap(), numbers.next().unwrap()]
            };
            (1..4).map(|person| [0, 1].map(|axis| (place(person)[axis] - place(0)[axis]) / 5)).collect::<Vec<_>>()
        };
        let mirrored: Vec<_> = places("").into_iter().map(|offset| offset.map(|way| -way)).collect();
        assert!(places("?is_turned=true") == mirrored && !mirrored.contains(&[0, 0]), "{room}");
    }
}

#[test]
fn a_chair_keeps_a_number_that_starts_as_its_table_does() {
    let seat = |seat: usize| format!("long table,1,{},{},{}\n", seat + 9, seat / 2, seat % 2 * 2);
    let folder = Folder::empty().with_event(4, &["file = \"room.csv\""], "");
    folder.write("room.csv", format!("furniture,table,label,x,y\n{}", (0..4).map(seat).collect::<String>()));
    folder.write("event.toml", format!("kind = \"dinner\"\n{}", folder.read("event.toml")));
    let guests = printed(folder).read("print/guests.html");
    assert!((9..13).all(|label| guests.contains(&format!("<b>{label}</b>"))));
}

#[test]
fn a_head_table_that_partners_would_overfill_names_them() {
    let folder = Folder::empty().with_event(0, &["tables = { count = 3, seats = 3 }"], "together = \"party\"");
    folder.write("people.csv", "name,party,table\nBride,a,T1\nGroom,a,T1\nWitness,b,T1\nPartner,b,\nAunt,c,\n");
    folder.add_to("[roster]", "seat = \"table\"");
    folder.run("plan").says(&["T1 has 3 seats for 4 people", "bring their party along: Partner."]);
}
