//! What the print pack holds. How it looks on paper is tested in `tests/browser`.

use calamine::{Data, Reader, Xlsx};
use serde_json::json;

use crate::harness::Folder;
use crate::planning::event;
use crate::serving::Server;

const PUBLIC: [&str; 3] = ["print/doors.html", "print/find.html", "print/cards.html"];

fn printed(public: &str) -> Folder {
    let people = "id,name,needs,diet\n00731,Zoë Ito,,vegan\n00842,<script>x</script>,,\n00953,=1+1,,\n00164,Émil Abe,,\n00275,Zoe ito,,\n00386,Secret Sam,quiet,\n";
    let more = format!(
        "[[rooms]]\nfile = \"b.txt\"\nname = \"B/1\"\ntags = \"quiet\"\nprivate = true\n[print]\npublic = \"{public}\"\n[answers]\n\"anybody may sit in B/1\" = true"
    );
    let folder = event(people, "@###\n.###\n", &more);
    folder.write("b.txt", "#").run("plan").ok();
    folder.run("print").ok();
    folder
}

#[test]
fn public_pages_hold_only_what_they_may() {
    let (by_name, by_id) = (printed("name"), printed("id"));
    for page in PUBLIC {
        let (names, ids) = (by_name.read(page), by_id.read(page));
        assert!(names.contains("&lt;script&gt;x") && names.contains("…31") && names.contains("…75"), "{page}");
        assert!(ids.contains("00731") && !ids.to_lowercase().contains("emil") && !ids.contains("Abe"), "{page}");
        assert!(
            ["00731", "00164", "vegan", "quiet", "<script>x"].iter().all(|secret| !names.contains(secret)),
            "{page}"
        );
        assert!(
            ["Secret Sam", "B/1"].iter().all(|private| names.contains(private) == page.contains("cards")),
            "{page}"
        );
    }
    let doors = by_name.read("print/doors.html");
    assert!(doors.find("Émil") < doors.find("Zoë") && doors.contains("Not listed? Ask the staff"));
    assert!(by_name.read("print/maps.html").contains("★ quiet"));
}

#[test]
fn spreadsheets_keep_text_as_text() {
    let folder = printed("both");
    let merge = folder.read("print/mail-merge.csv");
    assert!(merge.starts_with("\u{feff}room,seat,id,name\n") && merge.contains(",00953,'=1+1\n"));
    let mut book: Xlsx<_> = calamine::open_workbook(folder.path("print/plan.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["Everyone", "a", "B 1"]);
    let everyone = book.worksheet_range("Everyone").unwrap();
    assert!(everyone.rows().any(|row| row[2..4] == [Data::String("00953".into()), Data::String("=1+1".into())]));
    assert!(book.worksheet_formula("Everyone").unwrap().is_empty());
    folder.run("check --plan print/plan.xlsx").ok();
}

#[test]
fn a_sheet_too_long_for_memory_has_every_row_as_text() {
    let people: Vec<String> = (0..10_001).map(|id| format!("{id:06},=Zoë <{id}> & co,")).collect();
    let map = format!("@{}\n", ".".repeat(101)) + &format!(".{}\n", "#".repeat(101)).repeat(100);
    let folder = event(&format!("id,name,needs\n{}\n", people.join("\n")), &map, "");
    folder.run("plan").ok();
    folder.run("print").ok();
    let mut book: Xlsx<_> = calamine::open_workbook(folder.path("print/plan.xlsx")).unwrap();
    for name in ["Everyone", "a"] {
        let sheet = book.worksheet_range(name).unwrap();
        let mut rows: Vec<String> = sheet.rows().skip(1).map(|row| format!("{},{},", row[2], row[3])).collect();
        rows.sort();
        assert!(rows == people, "{name}");
    }
    folder.run("check --plan print/plan.xlsx").ok();
}

#[test]
fn a_reprint_has_cards_only_for_changes_and_a_new_fingerprint() {
    let folder = printed("name");
    let first = folder.run("print").ok();
    folder.write("late.csv", "id,name\n9,New Comer\n10,Left Over\n").write("print/notes.txt", "mine");
    folder.run("print").exits(1).says(&["New Comer (9) is not in the plan"]);
    folder.run("plan --partial").exits(3);
    assert_ne!(folder.run("print --since print/mail-merge.csv").says(&["1 person as unseated"]).ok(), first);
    assert_eq!(folder.read("print/cards.html").matches("class=\"card\"").count(), 1);
    assert!(
        ["index", "doors", "find", "maps", "sign-in"]
            .iter()
            .all(|page| folder.read(&format!("print/{page}.html")).contains("Unseated"))
    );
    assert_eq!(folder.read("print/notes.txt"), "mine");
    folder.write("site/index.html", "mine").run("print -o site").refuses(&["not written by hallplan"]);
    assert_eq!(folder.read("site/index.html"), "mine");
}

#[test]
fn the_organiser_chooses_the_columns() {
    let people = "id,name,course,flagged,grade,mail,needs,why\n1,Ada,Law,plagiarist,71,a@x.org,zebra,diagnosis\n2,Bo,Art,plagiarist,52,b@x.org,,\n";
    let rules = "seat_tags = { zebra = [\"A1\"] }\n[rules]\napart = { flagged = \"beside\" }\npapers = [\"P\", \"Q\"]";
    let print =
        "[print]\nshow = \"course\"\ncount = \"course\"\nhide = [\"flagged\", \"needs\", \"why\"]\nmerge = \"mail\"";
    let folder = event(people, "@###", &format!("{rules}\n{print}"));
    folder.add_to("[roster]", "notes = \"why\"").run("plan").ok();
    folder.run("print").ok();
    assert!(
        ["cards", "sign-in", "covers"].iter().all(|page| folder.read(&format!("print/{page}.html")).contains("Law"))
    );
    assert!(
        folder.read("print/covers.html").contains("1 of P, 1 of Q") && !folder.read("print/doors.html").contains("Law")
    );
    assert!(folder.read("print/mail-merge.csv").starts_with("\u{feff}room,seat,id,name,paper,mail\n"));
    let files =
        folder.path("print").read_dir().unwrap().filter_map(|file| std::fs::read_to_string(file.unwrap().path()).ok());
    let all: String = files.chain([Server::start(&folder, "").get("desk")]).collect();
    assert!(["plagiarist", "flagged", "diagnosis", "★ zebra", ">zebra"].iter().all(|secret| !all.contains(secret)));
}

#[test]
fn init_merges_only_the_e_mail_address() {
    let folder = Folder::empty();
    folder.write("people.csv", "Student ID,Name,Email,Adviser\n1,Ada,a@x.org,z@x.org\n").write("a.txt", "@##");
    for command in ["init people.csv a.txt", "plan", "print"] {
        folder.run(command).ok();
    }
    assert_eq!(folder.read("print/mail-merge.csv"), "\u{feff}room,seat,id,name,Email\na,A1,1,Ada,a@x.org\n");
}

#[test]
fn a_pack_is_called_out_of_date_exactly_while_it_is() {
    let folder = event("id,name,note\n1,Ada,x\n", "@###", "");
    folder.run("plan").ok();
    let mut fingerprints = vec![folder.run("print").ok()];
    for (heading, line) in
        [("[[rooms]]", "block = [\"A1\"]"), ("[[rooms]]", "private = true"), ("[roster]", "notes = \"note\"")]
    {
        assert_eq!(folder.run("check").err, "");
        folder.add_to(heading, line).run("plan").says(&["pack is out of date"]);
        folder.run("check").exits(0).says(&["pack is out of date"]);
        assert_eq!(Server::start(&folder, "").json("seating")["audit"]["pack"], "out-of-date");
        fingerprints.push(folder.run("print").ok());
    }
    assert!(fingerprints.windows(2).map(|pair| pair[0] != pair[1]).eq([true, true, false]));
}

#[test]
fn a_moved_door_a_new_tag_or_a_renamed_column_puts_the_pack_out_of_date() {
    let folder = Folder::empty();
    folder.write("people.csv", "id,name,Email\n1,Ada,x\n").write("a.txt", "@..\n###");
    folder.write("event.toml", "[roster]\nfile = \"people.csv\"\n[[rooms]]\nfile = \"a.txt\"");
    folder.run("plan").ok();
    for (file, text) in [("a.txt", "..@\n###"), ("a.txt", "..@\n##L"), ("people.csv", "id,name,E-mail\n1,Ada,x\n")] {
        folder.run("print").ok();
        assert!(!folder.run("check").err.contains("out of date"));
        folder.write(file, text).run("check").says(&["pack is out of date"]);
    }
}

#[test]
fn a_weeks_own_files_are_out_of_date_until_all_of_it_is_printed() {
    let folder = Folder::empty();
    folder.write("people.csv", "id,name,slot,Email\n1,Ada,am,a@x.org\n").write("a.txt", "@##");
    let settings = "[roster]\nfile = \"people.csv\"\nsitting = \"slot\"\n[[rooms]]\nfile = \"a.txt\"\n";
    folder.write("event.toml", settings).run("plan").ok();
    folder.run("print").ok();
    folder.write("event.toml", format!("{settings}[print]\nhide = [\"Email\"]")).run("print --sitting am").exits(0);
    folder.run("check").says(&["what the week's timetables say of am is out of date"]);
    let audit = Server::start(&folder, "").json("seating?sitting=am")["audit"].take();
    assert_eq!([&audit["pack"], &audit["week_pack"]], ["current", "out-of-date"]);
    folder.run("print").ok();
    assert!(!folder.run("check").err.contains("out of date"));
}

#[test]
fn a_part_of_a_room_says_that_it_is_one() {
    let folder = event("id,name\n1,Ada\n", &format!("@{}", "#".repeat(90)), "");
    folder.run("plan").ok();
    folder.run("print").ok();
    let maps = folder.read("print/maps.html");
    assert!([">A1<", "Nobody sits in the rest", "class=\"locator\""].iter().all(|words| maps.contains(words)));
}

#[test]
fn no_part_of_a_map_says_that_the_other_parts_are_empty() {
    let folder = Folder::empty().with_event(200, &["size = [1, 400]"], "");
    folder.run("plan").ok();
    let seats: Vec<String> = (0..200).map(|person| format!("Room 1,A{},P{person}\n", person + 1)).collect();
    folder.write("plan.csv", format!("room,seat,id\n{}", seats.concat())).run("print").ok();
    let maps = folder.read("print/maps.html");
    assert!(maps.contains("Part 2 of") && maps.contains("Nobody sits outside these") && !maps.contains("in the rest"));
}

#[test]
fn a_door_list_is_headed_by_whole_ids() {
    let ids: Vec<String> = (1..=23).map(|id| format!("22A91A030{id:02}\n")).collect();
    let folder = event(&format!("id\n{}", ids.concat()), &"#".repeat(23), "");
    folder.run("plan").ok();
    folder.run("print").ok();
    assert!(folder.read("print/doors.html").contains(">22A91A03001\u{200e} – 22A91A03022<"));
}

#[test]
fn a_reprint_has_every_card_that_reads_otherwise_and_lists_those_to_take_away() {
    let people = "id,name,course\n1,Ada Lea,Law\n2,Bo,Law\n3,Cy,Law\n4,Di,Law\n5,Ed,Law\n";
    let folder = event(people, "######", "[print]\nshow = \"course\"");
    folder.write("plan.csv", "room,seat,id\na,A1,1\na,A2,2\na,A3,3\na,A4,4\na,A5,5\n").run("print").ok();
    folder.write("older.csv", folder.read("print/mail-merge.csv"));
    folder.write("people.csv", "id,name,course\n1,Ada Lee,Law\n2,Bo,Art\n4,Di,Law\n5,Ed,Law\n");
    folder.write("plan.csv", "room,seat,id,name\na,A1,1,Ada Lea\na,A2,2,Bo\na,A6,4,Di\na,A5,5,Ed\n");
    let audit = Server::start(&folder, "").json("seating")["audit"].take();
    assert_eq!(audit["since_print"], json!(["Ada Lee (1): a A1", "Bo (2): a A2", "Di (4): a A4 → a A6"]));
    assert_eq!(audit["old_cards"], json!(["Ada Lea (1): a A1", "Bo (2): a A2", "Cy (3): a A3", "Di (4): a A4"]));
    folder.run("print --since print/mail-merge.csv").exits(0).says(&["the 3 cards", "4 old cards"]);
    let cards = folder.read("print/cards.html");
    let (old, new) = cards.split_once("class=\"cards\"").unwrap();
    assert!(old.contains("Ada Lea") && old.contains(">Cy<") && new.contains("Ada Lee") && !cards.contains(">Ed<"));
    folder.run("print --since older.csv").exits(0).says(&["the 2 cards", "3 old cards"]);
}
