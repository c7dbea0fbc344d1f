use std::fmt::Write;

use fastrand::Rng;

use super::*;
use crate::arrive::DiningHall;
use crate::error::Error;
use crate::message::{Audience, Origin};
use crate::number::Plane;
use crate::room::Order;

type Judge = fn(Input, &mut (dyn std::io::Write + Send), usize) -> Result<(), Error>;

fn run(judge: Judge, text: &str, threads: usize) -> Result<String, String> {
    let mut output = Vec::new();
    let origin = Origin { file: "in".to_owned(), sheet: None };
    judge(Input::new(text.as_bytes(), None, origin), &mut output, threads)
        .map_err(|error| Audience::Terminal.words(error))?;
    Ok(String::from_utf8(output).unwrap())
}

fn assert_any_spacing_gives(judge: Judge, text: &str, expected: &str) {
    let spacings = [
        text.to_owned(),
        format!("\u{feff}{}", text.replace('\n', "\r\n").trim_end()),
        text.replace(' ', "\n"),
        text.replace('\n', " \t"),
        text.replace('\n', "\r"),
    ];
    for (spacing, threads) in spacings.iter().zip([2, 3, 2, 1, 4]) {
        assert!(run(judge, spacing, threads).unwrap() == expected);
    }
}

#[test]
fn dining_in_blocks_matches_one_guest_at_a_time() {
    let mut rng = Rng::with_seed(10);
    let sizes = [1, 0, 63, 64, 65, 70_000, 5, 40_000, 513, 50_000, 33_000];
    let (mut text, mut expected) = (format!("{}\n", sizes.len()), String::new());
    for (size, sharing) in sizes.into_iter().zip([0.5, 0.8, 1.0, 0.0].into_iter().cycle()) {
        let (mut hall, guests) = (DiningHall::new(), (0..size).map(|_| rng.f64() < sharing).collect::<Vec<_>>());
        writeln!(
            text,
            "{size}\n{}",
            guests.iter().map(|&any| if any { "1" } else { "0" }).collect::<Vec<_>>().join(" ")
        )
        .unwrap();
        for (x, y) in guests.into_iter().map(|any| if any { hall.any() } else { hall.table() }) {
            writeln!(expected, "{x} {y}").unwrap();
        }
    }
    assert_any_spacing_gives(dining::judge, &text, &expected);
}

#[test]
fn married_in_blocks_matches_plain_printing() {
    const QUERIES: usize = 50_000;
    let (mut rng, plane) = (Rng::with_seed(11), Plane::new(Order::CLOCKWISE));
    let (mut text, mut expected, mut at) = (format!("{QUERIES}\n"), String::new(), (0, 0));
    for _ in 0..QUERIES {
        let id = if rng.u8(..20) == 0 { Plane::MAX_ID } else { rng.u64(..=Plane::MAX_ID) >> rng.u32(..64) };
        let (x, y) = plane.cell(id).unwrap();
        if rng.bool() {
            writeln!(text, "1 {id}").and(writeln!(expected, "{} {}", x - at.0, y - at.1)).unwrap();
        } else {
            writeln!(text, "2 {x} {y}").and(writeln!(expected, "{id}")).unwrap();
        }
        at = (x, y);
    }
    assert_any_spacing_gives(married::judge, &text, &expected);
}

/// Ids of every length, at and next to the places where a ring, a field or a number of digits ends.
fn telling_id(rng: &mut Rng) -> u64 {
    let (any, far) = (rng.u64(..=Plane::MAX_ID) >> rng.u32(..64), rng.u64(1..=Plane::MAX_DISTANCE) >> rng.u32(..31));
    let power = 10_u64.pow(rng.u32(..19));
    let at_power = Plane::new(Order::CLOCKWISE).id(10_i64.pow(rng.u32(..10)) - rng.i64(0..2), 0).unwrap();
    let edges = [any, 2 * far * (far + 1), any / power * power, power, at_power, 0, Plane::MAX_ID];
    (rng.choice(edges).unwrap() + rng.u64(..3)).saturating_sub(1).min(Plane::MAX_ID)
}

#[test]
fn every_back_end_guesses_plain_queries_as_they_are_printed_one_by_one() {
    let (mut rng, plane) = (Rng::with_seed(17), Plane::new(Order::CLOCKWISE));
    for (queries, line_end) in [(1, "\n"), (2, "\r\n"), (128, "\n"), (129, "\n"), (9000, "\r\n"), (9000, "\n")] {
        let (mut text, mut expected, mut at) = (String::new(), Vec::new(), (0, 0));
        for _ in 0..queries {
            let (id, gives_id) = (telling_id(&mut rng), rng.bool());
            let (x, y) = plane.cell(id).unwrap();
            text += &(if gives_id { format!("1 {id}") } else { format!("2 {x} {y}") } + line_end);
            expected.push(if gives_id { format!("{} {}\n", x - at.0, y - at.1) } else { format!("{id}\n") });
            at = (x, y);
        }
        let (mut block, mut answers) = (blocks::Block::default(), digits::Answers::default());
        Input::new(text.as_bytes(), None, Origin::default()).read(&mut block, 1 << 18).unwrap();
        for level in crate::shuffle::tests::back_ends() {
            let guess =
                fearless_simd::dispatch!(level, simd => guess::Guesser::default().answer(simd, &block, &mut answers));
            assert_eq!(guess.map(|guess| (guess.count, guess.at)), Some((queries, at)));
            assert!(answers.text() == expected[1..].concat().as_bytes(), "{level:?}");
        }
    }
}

#[test]
fn a_garbled_line_is_read_alike_by_the_guess_and_with_care() {
    let mut rng = Rng::with_seed(14);
    let filler = "1 1000000000000000\n".repeat(7000);
    for _ in 0..150 {
        let mut line = rng.choice(["1 7000000000000000001", "1 5", "2 -1234567890 7", "2 3 -4"]).unwrap().to_owned();
        let at = rng.usize(..line.len());
        line.replace_range(at..at + rng.usize(..2), rng.choice(["", " ", "-", "9", "x", ":", "\r", "000000"]).unwrap());
        // The first block is always read with care, and so is one that ends without a line feed.
        let text = format!("7002\n{filler}{line}\n1 0");
        let (guessed, careful) = (run(married::judge, &format!("{text}\n"), 1), run(married::judge, &text, 1));
        assert!(guessed.ok() == careful.ok(), "{line:?}");
    }
}

#[test]
fn a_error_far_into_the_input_has_its_line_on_any_number_of_threads() {
    let queries = format!("100002\r\n{}2 5 x\r\n1 y\r\n", "1 12345\r\n".repeat(100_000));
    let guests = format!("1\n100001\n{}2\n", "1 0\n".repeat(50_000));
    let surplus = format!("99999\n{}", "2 -1 7\n".repeat(100_000));
    for threads in 1..4 {
        assert!(
            run(married::judge, &queries, threads).unwrap_err().starts_with("in, line 100002, column 5: found \"x\"")
        );
        assert!(
            run(married::judge, &surplus, threads).unwrap_err().starts_with("in, line 100001, column 1: found \"2\"")
        );
        assert!(run(dining::judge, &guests, threads).unwrap_err().starts_with("in, line 50003, column 1: found \"2\""));
    }
}
