use std::collections::HashMap;
use std::fmt::Write;

use fastrand::Rng;
use fearless_simd::{Level, Simd};

use super::*;
use crate::room::near_outlets;
use crate::room::tests::random_map;

/// The rule as it is written, one cell at a time.
struct Literal {
    map: Map,
    powered: Vec<bool>,
    rules: Rules,
}

impl Literal {
    fn new(text: &str, rules: Rules) -> Self {
        let map = Map::parse(text, MAX_CELLS).unwrap();
        Self { powered: near_outlets(&map.grid(), rules.reach), map, rules }
    }

    fn play(&mut self) {
        let (lines, columns) = (self.map.lines as isize, self.map.columns as isize);
        let index = |y: isize, x: isize| (y * (columns + 1) + x) as usize;
        let at = |y, x| if y < 0 || x < 0 || y >= lines || x >= columns { b'.' } else { self.map.text[index(y, x)] };
        let around = [(-1, 0), (0, -1), (0, 1), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)];
        let around = &around[..if self.rules.diagonal { 8 } else { 4 }];
        let mut suitors: HashMap<usize, Vec<usize>> = HashMap::new();
        for (y, x) in (0..lines).flat_map(|y| (0..columns).map(move |x| (y, x))).filter(|&(y, x)| at(y, x) >= b'a') {
            let team = at(y, x);
            let mut chairs = self.rules.order.0.iter().map(|step| (y + step.offset().0, x + step.offset().1));
            let good = |&(y, x): &(isize, isize)| {
                let no_rival = around.iter().map(|(a, b)| at(y + a, x + b)).all(|other| other < b'a' || other == team);
                at(y, x) == b'#' && self.powered[(y * columns + x) as usize] && no_rival
            };
            if let Some(chair) = chairs.find(good) {
                suitors.entry(index(chair.0, chair.1)).or_default().push(index(y, x));
            }
        }
        for (chair, people) in suitors {
            if let [person] = people[..] {
                self.map.text.swap(chair, person);
            }
        }
    }

    /// Every state up to the first that comes again, and the round in which that one first stood.
    fn history(mut self) -> (Vec<String>, usize) {
        let (mut states, mut seen) = (Vec::new(), HashMap::new());
        loop {
            let state = self.map.to_string();
            if let Some(start) = seen.insert(state.clone(), states.len()) {
                return (states, start);
            }
            states.push(state);
            self.play();
        }
    }
}

pub(crate) fn back_ends() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![Level::fallback(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse2().map(Simd::level), best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)]
            .iter()
            .flatten(),
    );
    levels
}

const MANY: &str = "aaaaaabbbcdefghijklmnopqrsz####################";

fn random_case(rng: &mut Rng, lines: usize, columns: usize) -> (String, Rules) {
    let people = rng.choice(["aaaa", "aazz", "abcc", "abeh", "acjpq", "aabcdefgzy", "ab", "aaabbbccc", MANY]).unwrap();
    let fixtures = rng.choice(["*.#########", "*.XLAB@ #############", "*########"]).unwrap();
    let mut rules = Rules::default();
    if rng.bool() {
        rng.shuffle(&mut rules.order.0);
        rules.diagonal = rng.bool();
        rules.reach = rng.choice([0, 1, 2, 5, 64, 65, u32::MAX]).unwrap();
    }
    (random_map(rng, lines, columns, &format!("{people}{fixtures}")), rules)
}

fn assert_rounds_match(text: &str, rules: Rules, rounds: u64) {
    let mut literal = Literal::new(text, rules);
    let start = literal.map.clone();
    (0..rounds).for_each(|_| literal.play());
    for level in back_ends() {
        let mut shuffle = Shuffle::on(level, start.clone(), rules);
        shuffle.advance(rounds);
        assert!(shuffle.map() == literal.map, "{level:?}, {rules:?}, {} by {}", start.lines, start.columns);
    }
}

#[test]
fn every_back_end_matches_the_literal_rule_across_word_and_tile_boundaries() {
    let mut rng = Rng::with_seed(7);
    for boundary in [2, 52, 56, 64, 112, 224, 444, 448, 892, 896, 1340, 1788] {
        for columns in boundary - 1..=boundary + 1 {
            for lines in [1, 2, 5, 13] {
                let (text, rules) = random_case(&mut rng, lines, columns);
                assert_rounds_match(&text, rules, 7);
            }
        }
    }
}

#[test]
fn sparse_rounds_match_the_literal_rule_and_mark_the_same_cells() {
    let mut rng = Rng::with_seed(15);
    for _ in 0..300 {
        let (lines, columns) = (rng.usize(1..20), rng.usize(1..70));
        let (text, rules) = random_case(&mut rng, lines, columns);
        let (mut literal, mut shuffle) = (Literal::new(&text, rules), Shuffle::new(&text, rules).unwrap());
        let before = shuffle.board.clone();
        shuffle.engine.play(&mut shuffle.board, 1, true);
        let (changed, mut whole) = (shuffle.board.differences(&before).collect::<Vec<_>>(), shuffle.board.clone());
        let mut sparse = sparse::Sparse::new(&mut shuffle.board, shuffle.engine.rules, &changed);
        literal.play();
        for _ in 0..rng.usize(..20) {
            literal.play();
            sparse.play();
            shuffle.engine.play(&mut whole, 1, true);
        }
        drop(sparse);
        assert!(shuffle.map() == literal.map && shuffle.board.same_people(&whole), "{rules:?}\n{text}");
        let mut places = (0..whole.shape.lines).flat_map(|line| (0..whole.shape.columns).map(move |x| (line, x)));
        assert!(places.all(|place| shuffle.board.cell(place) == whole.cell(place)));
    }
}

#[test]
fn a_few_walkers_in_a_large_room_match_a_full_history() {
    let mut rng = Rng::with_seed(16);
    for _ in 0..4 {
        let mut corridor = "#".repeat(rng.usize(500..900));
        for _ in 0..3 {
            corridor.insert(rng.usize(..corridor.len()), rng.choice(['a', 'a', 'q']).unwrap());
        }
        let text = format!("{corridor}\n{}\n{}", "*".repeat(corridor.len()), ".\n".repeat(22));
        let (states, start) = Literal::new(&text, Rules::default()).history();
        let period = states.len() - start;
        for rounds in [rng.usize(200..500), 100_000 + rng.usize(..9)] {
            let mut shuffle = Shuffle::new(&text, Rules::default()).unwrap();
            shuffle.advance(rounds as u64);
            assert!(shuffle.to_string() == states[rounds.checked_sub(start).map_or(rounds, |on| start + on % period)]);
        }
        let cycle = Shuffle::new(&text, Rules::default()).unwrap().find_cycle(|_| true);
        assert_eq!(cycle, Ok(Cycle { start: start as u64, period: Some(period as u128) }));
    }
}

#[test]
fn a_room_has_as_few_planes_as_its_teams_need_wherever_they_sit() {
    for teams in 0..=26_usize {
        let letters = ('a'..='z').rev().take(teams);
        let text: String =
            letters.map(|letter| format!("{letter}#*{}", ".".repeat(70))).chain(["#\n".into()]).collect();
        for level in back_ends() {
            let shuffle = Shuffle::on(level, Map::parse(&text, MAX_CELLS).unwrap(), Rules::default());
            assert_eq!(1 << shuffle.board.shape.team_planes, teams.next_power_of_two());
            assert_eq!(shuffle.to_string(), text);
        }
    }
}

#[test]
fn threads_change_nothing() {
    let mut rng = Rng::with_seed(8);
    for (threads, lines, columns) in [(1, 300, 450), (2, 131, 450), (3, 300, 449), (7, 70, 7700), (4, 3000, 20)] {
        let (text, rules) = random_case(&mut rng, lines, columns);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| assert_rounds_match(&text, rules, 13));
    }
}

#[test]
fn huge_runs_and_cycles_match_a_full_history() {
    let mut rng = Rng::with_seed(9);
    for case in 0..250 {
        let side = if case % 25 == 0 { 70 } else { 22 };
        let (lines, columns) = (rng.usize(1..side), rng.usize(1..side));
        let (text, rules) = random_case(&mut rng, lines, columns);
        let (states, start) = Literal::new(&text, rules).history();
        let period = states.len() - start;
        for rounds in [MAX_ROUNDS - rng.u64(..1000), rng.u64(256..700).max(start as u64)] {
            let mut shuffle = Shuffle::new(&text, rules).unwrap();
            shuffle.advance(rounds);
            assert_eq!(shuffle.to_string(), states[start + ((rounds - start as u64) % period as u64) as usize]);
        }
        let mut shuffle = Shuffle::new(&text, rules).unwrap();
        assert_eq!(shuffle.find_cycle(|_| true), Ok(Cycle { start: start as u64, period: Some(period as u128) }));
        assert_eq!(shuffle.to_string(), states[start]);
    }
}

#[test]
fn a_long_walk_is_not_taken_for_a_cycle() {
    let text = format!("{}a\n{}\n", "#".repeat(3000), "*".repeat(3001));
    let mut shuffle = Shuffle::new(&text, Rules::default()).unwrap();
    assert_eq!(shuffle.clone().find_cycle(|_| true), Ok(Cycle { start: 2999, period: Some(2) }));
    let Stopped { rounds } = shuffle.advance_while(MAX_ROUNDS, |played| played < 500).unwrap_err();
    assert!((500..510).contains(&rounds));
    assert_eq!(shuffle.to_string().find('a'), Some(3000 - rounds as usize));
}

#[test]
fn rivals_block_a_chair_and_friends_contest_it() {
    let mut results = String::new();
    for people in [".a#b.", ".a#a.", "#a#b.", ".a#a#"] {
        let rules = Rules { order: "rlud".parse().unwrap(), ..Rules::default() };
        let mut shuffle = Shuffle::new(&format!("{people}\n..*"), rules).unwrap();
        shuffle.advance(1);
        write!(results, "{shuffle}").unwrap();
    }
    assert_eq!(results, ".a#b.\n..*\n.a#a.\n..*\na##b.\n..*\n.#a#a\n..*\n");
    // A contested chair is still picked, so the loser does not try the next one.
    let mut shuffle = Shuffle::new("a#a#\n.*", Rules::default()).unwrap();
    shuffle.advance(1);
    assert_eq!(shuffle.to_string(), "a#a#\n.*\n");
}
