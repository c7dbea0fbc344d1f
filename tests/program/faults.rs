//! Limits, and writes that fail.

use crate::harness::Folder;
use crate::planning::event;

#[test]
fn input_just_past_a_limit_is_refused() {
    let folder = event("id\n1\n", "#", "");
    folder.feed("room", "#".repeat(4_000_001)).refuses(&["limit of 4000000 cells"]);
    folder.feed("room", "A1".to_owned() + &"\t".repeat(4_000_000)).refuses(&["limit of 4,000,000 cells"]);
    folder.feed("shuffle", "#".repeat(10_001) + &"\n".repeat(10_000)).refuses(&["limit of 100000000 cells"]);
    folder.run("shuffle a.txt --rounds 1000000000000000001").refuses(&["1000000000000000000"]);
    let ids: Vec<String> = (0..=1_000_000).map(|id| id.to_string()).collect();
    folder
        .write("people.csv", format!("id\n{}", ids.join("\n")))
        .run("plan")
        .refuses(&["1,000,001 people", "limit of 1,000,000"]);
    std::fs::File::create(folder.path("people.csv")).unwrap().set_len((256 << 20) + 1).unwrap();
    folder.run("plan").refuses(&["people.csv", "limit of 256 MB"]);
    event("id\n1\n", "#", &"[[rooms]]\nfile = \"a.txt\"\n".repeat(10_000))
        .run("plan")
        .refuses(&["10,001 rooms", "limit of 10,000"]);
}

#[test]
fn small_files_that_would_fill_the_memory_are_refused() {
    let refusal = |rooms: &[&str], words| Folder::empty().with_event(1, rooms, "").run("plan").refuses(&[words]);
    refusal(&["size = [1000, 1000]"; 100], "limit of 5,000,000 seats");
    refusal(&["tables = { count = 50001, seats = 1 }"; 2], "limit of 100,000 tables");
    let empty_hall = "#".to_owned() + &".".repeat(1999) + &"\n.".repeat(1999);
    event("id\n1\n", &empty_hall, &"[[rooms]]\nfile = \"a.txt\"\n".repeat(999))
        .run("plan")
        .refuses(&["limit of 50,000,000 cells"]);

    let header: Vec<String> = (0..10_000).map(|column| format!("c{column}")).collect();
    let rows: Vec<String> = (0..30_000).map(|id| format!("{id},x")).collect();
    let (header, rows) = (header.join(","), rows.join("\n"));
    let folder = event(&format!("id,{header}\n{rows}"), "#", "");
    folder.run("plan").refuses(&["people.csv", "limit of 50,000,000 cells"]);
    folder.write("people.csv", format!("id,name\n{rows}")).write("more.csv", format!("id,{header}\n1,y"));
    folder.write("event.toml", "[roster]\nfile = \"people.csv\"\nid = \"id\"\n[[roster.join]]\nfile = \"more.csv\"");
    folder.run("plan").refuses(&["more.csv", "limit of 50,000,000 cells"]);
}

#[test]
fn the_plan_is_never_written_over_an_input() {
    let folder = event("id,room,seat\n1,,\n", "#", "");
    folder.run("plan -o people.csv").refuses(&["never rewritten"]);
    folder.run("plan -o late.csv").refuses(&["never rewritten"]);
    assert_eq!(folder.read("people.csv"), "id,room,seat\n1,,\n");
}

#[cfg(unix)]
#[test]
fn a_long_sheet_that_cannot_wait_on_the_disk_is_an_error() {
    let folder = Folder::empty().with_event(10_001, &["seats = 10001"], "");
    folder.run("plan").ok();
    folder.run("print").ok();
    let (files, index) = (|| folder.path("print").read_dir().unwrap().count(), folder.read("print/index.html"));
    let before = files();
    let script = "trap '' XFSZ; ulimit -f 24; RAYON_NUM_THREADS=1 exec \"$0\" print";
    let mut shell = std::process::Command::new("sh");
    let output =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_hallplan")]).current_dir(folder.path("")).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the disk may be full"));
    assert_eq!((files(), folder.read("print/index.html")), (before, index));
}

/// Past a limit on the size of files, a process is killed in the middle of its write, or if it ignores that
/// signal, the write fails.
#[cfg(unix)]
#[test]
fn old_files_survive_a_kill_or_a_failure_in_the_middle_of_a_write() {
    let folder = Folder::like("examples/exam");
    folder.run("plan").ok();
    folder.run("print").ok();
    let files = || {
        ["plan.csv", "print/index.html", "print/doors.html", "print/maps.html", "print/plan.xlsx"]
            .map(|file| std::fs::read(folder.path(file)).unwrap())
    };
    let before = files();
    folder.write("event.toml", folder.read("event.toml").replace("CS 101", "CS 102"));
    for (command, blocks) in [("plan --fresh --seed 5", 1), ("print", 24)] {
        for (trap, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
            let script = format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$0\" {command}");
            let mut shell = std::process::Command::new("sh");
            let output = shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_hallplan")])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            assert_eq!(output.status.code(), status, "{script}");
            assert!(files() == before, "{script}");
        }
    }
}
