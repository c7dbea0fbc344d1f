//! Exports from other systems: what `init` guesses, and what it refuses or points out.

use crate::harness::{Folder, Run};
use crate::planning::hall;

fn samples() -> Folder {
    let folder = Folder::like("tests/samples/files");
    folder.write("r.txt", hall(2, "LA######"));
    folder
}

/// Each id and name in the plan, in the order of ids.
pub fn people(folder: &Folder) -> Vec<String> {
    folder.run("plan").ok();
    let person = |row: &str| row.splitn(3, ',').nth(2).unwrap().replacen(',', " ", 1).replace('"', "");
    let mut people: Vec<String> = folder.read("plan.csv").lines().skip(1).map(person).collect();
    people.sort();
    people
}

fn started(roster: &str) -> (Folder, Run) {
    let folder = Folder::empty();
    let run = folder.write("p.csv", roster).write("r.txt", hall(2, "LA######")).run("init p.csv r.txt");
    (folder, run)
}

#[test]
fn the_sample_exports_give_the_right_people() {
    let cases: [(&str, &[&str]); 11] = [
        ("canvas-one-missing-sis.csv", &["0071 Lee, Ann", "0072 Kim, Bo", "13 Guest, Cy"]),
        ("moodle-de.csv", &["0071 Ann Lee", "0072 Bo Kim"]),
        ("blackboard.xls", &["0071 Ann Lee", "0072 Bo Kim"]),
        ("d2l.csv", &["01400001 Ann Lee", "01400002 Bo Kim"]),
        ("gforms.csv", &["a@x.edu Ann Lee", "b@x.edu Bo Kim"]),
        ("teams.tsv", &["1 Null Pointers", "2 Off by One"]),
        ("teams.json", &["1 Null Pointers", "2 Off by One"]),
        ("ids-as-formulas.csv", &["007 Ann Lee", "008 Bo Kim"]),
        ("semicolons-and-commas.csv", &["1 Lee, Ann", "2 Kim, Bo", "3 Fox, Cy", "4 Roe, Di"]),
        ("title-like-a-header.csv", &["1 Ann Lee", "2 Bo Kim"]),
        ("two-sheets.xlsx", &["1 Ann", "2 Bo", "3 Cy", "4 Di"]),
    ];
    for (file, expected) in cases {
        let folder = samples();
        folder.run(&format!("init {file} r.txt")).ok();
        assert_eq!(people(&folder), expected, "{file}");
    }
    samples().run("init pretix.csv r.txt").exits(0).says(&["name = \"Attendee name\"", "Jose Smith", "4 people"]);
    samples().run("init formats.xlsx r.txt").exits(0).says(&["P1 (S000072)", "P2 (00-0073)"]);
}

#[test]
fn the_samples_that_cannot_be_trusted_are_refused_with_the_cause() {
    let cases: [(&str, &[&str]); 6] = [
        ("moodle-participants.csv", &["Ann Lee (0071)", "Bo Kim (0072)", "line 4", "\"Tina Teacher\" has no id"]),
        ("msforms-anon.csv", &["\"Student ID number\"", "\"Full name\"", "\"0071\" stands twice"]),
        ("contest.yaml", &["YAML"]),
        ("uncached.xlsx", &["cell C2", "formula with no saved value"]),
        ("errors.xlsx", &["cell B3", "#N/A"]),
        ("rounded.csv", &["line 2", "2.02612E+11", "rounded"]),
    ];
    for (file, phrases) in cases {
        samples().run(&format!("init {file} r.txt")).refuses(phrases);
    }
}

#[test]
fn footers_are_left_out_and_hidden_rows_are_asked_about() {
    let folder = samples();
    folder.run("init footer.csv r.txt").ok();
    folder.run("plan").exits(0).says(&["all 2 people", "left out as totals or headings", "Generated on"]);
    for (skips, note) in [(true, "`skip_hidden` leaves out 1 row"), (false, "1 row with Status \"Withdrawn\"")] {
        let folder = samples();
        folder.run("init filtered.xlsx r.txt").exits(0).says(&["do the hidden rows count? They are row 3"]);
        folder.run("plan").refuses(&["skip_hidden = true"]);
        folder.add_to("[roster]", &format!("skip_hidden = {skips}")).run("plan").exits(0).says(&["all 2 people", note]);
    }
}

#[test]
fn headers_are_known_in_other_languages_and_checked_against_the_values() {
    let exports = [
        "Prénom;Nom de famille;Numéro d’identification;Adresse de courriel\nAnn;Lee;0071;a@x\nBo;Kim;0072;b@x",
        "Nombre,Apellido(s),Número de ID,Dirección de correo\nAnn,Lee,0071,a@x\nBo,Kim,0072,b@x",
        "Nome,Cognome,Codice identificativo,Indirizzo email\nAnn,Lee,0071,a@x\nBo,Kim,0072,b@x",
        "Nr;Name;Vorname;Matrikelnummer\n1;Lee;Ann;0071\n2;Kim;Bo;0072",
        "Lp.,Imię,Nazwisko,Numer indeksu\n1.,Ann,Lee,0071\n2.,Bo,Kim,0072",
        "ID,Name,Full name,Student number\n1,,Ann Lee,0071\n2,,Bo Kim,0072",
        "Timestamp,Team name,What is your full name?,What is your student number?\nx,Red,Ann Lee,0071\nx,Red,Bo Kim,0072",
    ];
    for export in exports {
        assert_eq!(people(&started(export).0), ["0071 Ann Lee", "0072 Bo Kim"], "{export}");
    }
}

#[test]
fn what_may_be_a_slip_is_asked_about_if_it_bears_on_the_seats() {
    let cases = [
        ("id,name\n11,Al\n12,\n13,Cy", "", 0, "the name is empty for 1 person"),
        ("id,name\nab1,Al\nAB1,Bo", "", 0, "all 2 people"),
        ("id,name\n07,Al\n7,Al", "", 2, "differ only in letter case or leading zeros"),
        ("id,name,g\n5,Al,01\n7,Bo,1.0", "apart = { g = \"beside\" }", 2, "are \"01\" and \"1.0\" one g?"),
        ("email\na@x.org\nb@x.org", "", 2, "show e-mail addresses? They would for 2 people"),
    ];
    for (roster, rule, status, words) in cases {
        started(roster).0.add_to("[rules]", rule).run("plan").exits(status).says(&[words]);
    }
    let (folder, clean) = started("name\nAnn Lee\nBo Kim");
    assert_eq!(clean.err, "");
    folder.write("event.toml", folder.read("event.toml").replace("public = \"name\"", "public = \"id\""));
    folder.run("plan").refuses(&["the ids are names"]);
    folder.write("list.csv", "Room,Capacity\nGym,120\nLibrary,40").run("room list.csv").says(&["their capacities"]);
}

#[test]
fn a_placeholder_is_no_group() {
    let plan = |values: [&str; 2], rule: &str| {
        let roster = format!("id,g\n1,{}\n2,{}", values[0], values[1]);
        crate::planning::event(&roster, "##", &format!("[rules]\n{rule} = {{ g = \"beside\" }}")).run("plan").status
    };
    assert_eq!([["-", "-"], ["N/A", "n/a"], ["none", "None"]].map(|values| plan(values, "apart")), [0; 3]);
    assert_eq!([["No", "no"], ["NA", "NA"]].map(|values| plan(values, "apart")), [3; 2]);
    assert_eq!([["-", "-"], ["-", "Red"]].map(|values| plan(values, "rivals")), [0, 3]);
}

#[test]
fn each_file_has_its_own_encoding_and_separator() {
    let folder = Folder::empty();
    folder.write("p.csv", "id,name\n1,Søren\n").write("more.csv", b"id,Tutor\n1,L\xe9a\n").write("r.txt", "##");
    folder.run("init p.csv r.txt --join more.csv").refuses(&["--encoding more.csv=windows-1252"]);
    folder.run("init p.csv r.txt --join more.csv --encoding more.csv=windows-1252").ok();
    assert_eq!(people(&folder), ["1 Søren"]);
    folder.add_to("[print]", "show = [\"Tutor\"]").run("print").ok();
    assert!(folder.read("print/cards.html").contains("Léa"));

    folder.write("p.csv", b"id|name\n1|S\xf8ren, Jr\n").run("plan").refuses(&["under [roster]"]);
    folder.add_to("[roster]", "encoding = \"windows-1252\"\nseparator = \"|\"").run("plan --fresh").ok();
    assert_eq!(people(&folder), ["1 Søren, Jr"]);

    let refused = folder.write("plan.csv", b"room,seat,id,name\nr,A1,1,S\xf8ren\n").run("check").exits(2);
    assert!(refused.err.contains("CSV UTF-8") && !refused.err.contains("--encoding"), "{}", refused.err);
}

#[test]
fn a_list_above_the_header_is_read_or_pointed_out() {
    let pasted = started("ID,Name\n11,Ann Lee\n\nID,Name,Section\n12,Bo Kim,B").0;
    assert_eq!(people(&pasted), ["11 Ann Lee", "12 Bo Kim"]);
    let other = started("Name,ID\nAnn Lee,11\n\nID,Name,Section\n12,Bo Kim,B").1;
    other.exits(0).says(&["line 1", "another list, of 1 row"]);
}

#[test]
fn counters_and_add_ons_are_nobody() {
    assert_eq!(people(&started("Nr,Name,Username\n4,Ann Lee,al\n1,Bo Kim,bk").0), ["al Ann Lee", "bk Bo Kim"]);
    let tickets = "Order code,Attendee name,Ticket secret,Add-on to position ID\nX,Ann Lee,s1,\nX,Ann Lee,s2,1";
    assert_eq!(people(&started(tickets).0), ["s1 Ann Lee"]);
    started("id,name\n2026123456789010000,Al\n2026123456789020000,Bo").1.says(&["has rounded them"]);
    assert_eq!(people(&started("Email,Jméno\na@x.cz,Ann\nb@x.cz,Bo").0), ["a@x.cz Ann", "b@x.cz Bo"]);
}
