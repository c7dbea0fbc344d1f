//! `judge`, `arrive`, `number` and `shuffle`.

use std::io::{BufRead, BufReader, Write};

use crate::harness::{Folder, utf16};

#[test]
fn the_contests_samples_give_their_answers_however_they_are_saved() {
    let folder = Folder::like("tests/samples");
    for problem in ["dining", "married", "shuffle"] {
        let (input, answer) = (folder.read(&format!("{problem}.in")), folder.read(&format!("{problem}.out")));
        assert_eq!(folder.run(&format!("judge {problem} {problem}.in")).ok(), answer);
        let windows = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        for saved in [windows.into_bytes(), input.trim_end().into(), input.replace('\n', " \r\r").into(), utf16(&input)]
        {
            assert_eq!(folder.feed(&format!("judge {problem} --threads 3"), saved).ok(), answer);
        }
    }
}

#[test]
fn bad_contest_input_is_refused_with_its_line_and_cause() {
    let cases = [
        ("dining", "", "line 1, column 1: the input ends here, expected the number of tests"),
        ("dining", "1\n3\n0 1", "line 3, column 4: the input ends here, expected a guest's type"),
        ("dining", "1\n2\n0 1 1\n", "line 3, column 5: found \"1\", expected the end"),
        ("dining", "1\n2\n0 2\n", "line 3, column 3: found \"2\""),
        ("dining", "1\n10000000001\n", "limit of 10,000,000,000"),
        ("dining", "2\n1\n0\n10000000000\n", "guests in all"),
        ("dining", "1\0\n\0", "--encoding"),
        ("married", "2\n1 5\n", "line 3, column 1: the input ends here"),
        ("married", "1\n3 5\n", "line 2, column 1: found \"3\""),
        ("married", "1\n1 -1\n", "found \"-1\""),
        ("married", "1\n1 8000000004000000001\n", "limit of 8,000,000,004,000,000,000"),
        ("married", "1\n1 18446744073709551617\n", "limit of 8,000,000,004,000,000,000"),
        ("married", "1\n2 -2000000000 1\n", "limit of 2,000,000,000"),
        ("shuffle", "100000 100000 1\n", "limit of 100,000,000 cells"),
        ("shuffle", "10000 10000 1\n##\n", "line 2, column 1: found a line of 2 cells"),
        ("shuffle", "1 1 1000000000000000001\n#\n", "limit of 1,000,000,000,000,000,000"),
        ("shuffle", "2 2 1\n##\n#X\n", "line 3, column 2: found 'X'"),
        ("shuffle", "2 2 1\n##\n", "line 3, column 1: the input ends here"),
        ("shuffle", "1 2 1\n##\n##\n", "line 3, column 1: found \"##\", expected the end"),
    ];
    for (problem, input, cause) in cases {
        let run = Folder::empty().feed(&format!("judge {problem}"), input);
        assert_eq!(run.out, "");
        run.refuses(&["standard input", cause]);
    }
}

#[test]
fn the_limits_themselves_are_allowed() {
    let answers = Folder::empty().feed("judge married", "2\n2 2000000000 0\n1 8000000004000000000\n").ok();
    assert_eq!(answers, "8000000000000000000\n-4000000000 0\n");
    assert_eq!(Folder::empty().feed("judge shuffle", "1 3 1000000000000000000\n*#a").ok(), "*#a\n");
}

#[test]
fn a_kiosk_gets_each_answer_before_it_sends_the_next_event() {
    let folder = Folder::empty();
    let mut child =
        folder.write("room.txt", "@.....\n.##.#a\n").command("arrive room.txt --svg out.svg").spawn().unwrap();
    let (mut events, mut answers) = (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let talk = [
        ("1\n", "A1"),
        ("table\r", "full"),
        ("\nleave A4\r\n", "ok"),
        ("Party 2\n", "A3\tA4"),
        ("leave A2\n", "error: standard input, line 5: seat A2 is not taken"),
        ("party 0\n", "error: standard input, line 6: found \"party 0\", expected a party of 1 or more"),
        ("any\n", "A2"),
    ];
    for (event, answer) in talk {
        events.write_all(event.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(events);
    assert_eq!(child.wait().unwrap().code(), Some(2));
    assert!(folder.read("out.svg").contains("4 people"));
}

#[test]
fn number_answers_on_the_plane_and_in_rooms() {
    let folder = Folder::empty();
    assert_eq!(folder.run("number --id 18").ok(), "3 0\n");
    assert_eq!(folder.run("number --at -1,0 --order lurd").ok(), "1\n");
    assert_eq!(folder.run("number --first 3").ok(), "0 0\n0 1\n1 0\n");
    assert_eq!(folder.feed("number -", "#B@\n###\n").ok(), "seat,number\nB3,1\nB2,2\nA1,3\nB1,4\n");
    folder.run("number --id 8000000004000000001").refuses(&["limit"]);
    folder.run("number --first 9000000000000000000").refuses(&["limit"]);
    folder.run("number --at 2000000000,1").refuses(&["limit"]);
    folder.run("number --id 1 --order uurd").refuses(&["each once"]);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = Folder::empty();
    let mut child = folder.command("number --first 1000000000").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn shuffle_keeps_the_map_and_reports_its_cycle() {
    let folder = Folder::empty();
    folder.write("map.txt", "@ *X\r\nL##a#\r\n\r\n.\r\n");
    assert_eq!(folder.run("shuffle map.txt --rounds 1").ok(), "@ *X\nL#a##\n\n.\n");
    assert_eq!(folder.run("shuffle map.txt").says(&["from round 1 with period 2"]).ok(), "@ *X\nL#a##\n\n.\n");
    folder.run("shuffle map.txt --time-limit 0").exits(4).says(&["after 0 rounds", "--time-limit"]);
    folder.run("shuffle map.txt --rounds 2 --watch --gif out.gif").exits(0).says(&["After 2 of 2 rounds", "a-z teams"]);
    let mut gif = gif::DecodeOptions::new().read_info(std::fs::File::open(folder.path("out.gif")).unwrap()).unwrap();
    let frames: Vec<_> =
        std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.buffer.to_vec())).collect();
    assert!(frames.len() == 3 && frames[0] != frames[1] && frames[1] != frames[2]);
}
