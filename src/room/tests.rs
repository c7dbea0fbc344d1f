use fastrand::Rng;

use super::*;
pub(crate) use placed::tests::{random_placed, undrawn};

/// A map of random marks, with at least one seat.
pub(crate) fn random_map(rng: &mut Rng, lines: usize, columns: usize, marks: &str) -> String {
    let mut mark = || char::from(marks.as_bytes()[rng.usize(..marks.len())]);
    let map: String = (0..lines).map(|_| (0..columns).map(|_| mark()).collect::<String>() + "\n").collect();
    if map.contains('#') { map } else { format!("#{}", &map[1..]) }
}

pub(crate) fn random_room(rng: &mut Rng) -> Room {
    let marks = rng.choice(["#####....XX*@LBa", "##......X*", "########.B", "####X"]).unwrap();
    let (lines, columns) = (rng.usize(1..9), rng.usize(1..11));
    let front = if rng.bool() { Front::Top } else { Front::Bottom };
    Room::new(Sketch::from_map(&random_map(rng, lines, columns, marks)).unwrap(), front, None)
}

/// Shortest distances by relaxing every pair of touching cells until nothing changes.
fn relax(grid: &Grid, mut distance: Vec<u32>, chair_step: u32) -> Vec<u32> {
    loop {
        let before = distance.clone();
        for (from, to) in (0..before.len()).flat_map(|from| (0..before.len()).map(move |to| (from, to))) {
            let (a, b) = (grid.place(from), grid.place(to));
            if a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1 && grid.cells[to] != Cell::Wall {
                let step = if grid.cells[from] == Cell::Chair { chair_step } else { 1 };
                distance[to] = distance[to].min(distance[from].saturating_add(step));
            }
        }
        if before == distance {
            return distance;
        }
    }
}

#[test]
fn walks_and_power_match_plain_relaxation() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..150 {
        let room = random_room(&mut rng);
        let grid = &room.as_grid().unwrap().grid;
        let start = |(index, &cell): (usize, &Cell)| match cell {
            Cell::Door => 0,
            _ if cell == Cell::Wall || grid.cells.contains(&Cell::Door) => u32::MAX,
            _ if room.front.depth(grid.place(index).0, grid.lines) == 0 => 1,
            _ => u32::MAX,
        };
        let walks = relax(grid, grid.cells.iter().enumerate().map(start).collect(), 3);
        let outlets = grid.cells.iter().map(|&cell| if cell == Cell::Outlet { 0 } else { u32::MAX });
        let to_outlet = relax(grid, outlets.collect(), 1);
        for seat in room.seats() {
            let cell = grid.index(seat.y(), seat.x());
            assert_eq!(seat.walk().unwrap_or(u32::MAX), walks[cell]);
            assert_eq!(seat.tags().any(|tag| tag == "power"), to_outlet[cell] <= 3);
        }
    }
}

#[test]
fn neighbours_match_a_test_of_every_pair() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..300 {
        let room = random_room(&mut rng);
        let GridRoom { grid, pitch: Pitch { lines, columns }, .. } = room.as_grid().unwrap().clone();
        for (seat, pattern) in room.seats().iter().flat_map(|seat| Pattern::ALL.map(|pattern| (seat, pattern))) {
            let is_neighbour = |other: &&Seat| {
                let (down, across) = (seat.y().abs_diff(other.y()), seat.x().abs_diff(other.x()));
                let near = match pattern {
                    Pattern::Beside => down == 0 && across <= columns,
                    Pattern::Cross => (down == 0 && across <= columns) || (across == 0 && down <= lines),
                    Pattern::Around => down <= lines && across <= columns,
                    Pattern::Wide => down <= 2 * lines && across <= 2 * columns,
                };
                let spanned = |(y, x): (usize, usize)| {
                    y.abs_diff(seat.y()) + y.abs_diff(other.y()) == down
                        && x.abs_diff(seat.x()) + x.abs_diff(other.x()) == across
                };
                let walled = grid.all(Cell::Wall).any(|wall| spanned(grid.place(wall)));
                near && !walled && *other != seat && !other.is_broken()
            };
            let mut expected: Vec<&Seat> = room.seats().iter().filter(is_neighbour).collect();
            expected.sort_by_key(|seat| (seat.y(), seat.x()));
            assert_eq!(room.neighbours(seat, pattern).collect::<Vec<_>>(), expected);
        }
    }
}

#[test]
fn labels_count_broken_and_taken_chairs_and_skip_empty_lines() {
    let room = Room::from_map("@\r\n\r\nB.a#\r\r#").unwrap();
    assert!(room.seats().iter().map(Seat::label).eq(["A1", "A2", "A3", "B1"]));
    assert_eq!(room.as_grid().unwrap().pitch, Pitch { lines: 2, columns: 1 });
    assert_eq!([25, 26, 701, 702].map(letters), ["Z", "AA", "ZZ", "AAA"]);
}

#[test]
fn bad_maps_are_refused() {
    let unknown = MapError::UnknownCharacter { line: 2, column: 2, found: 'é' };
    assert_eq!(Room::from_map("##\n#é").unwrap_err(), unknown);
    assert_eq!(Room::from_map("..@").unwrap_err(), MapError::NoSeats);
    let ragged = "#".repeat(1_000_000) + &"\n#".repeat(1_000_000);
    assert!(matches!(Room::from_map(&ragged), Err(MapError::TooLarge { lines: 5, .. })));
}

#[test]
fn distances_match_a_test_of_every_pair() {
    let mut rng = Rng::with_seed(3);
    for case in 0..200 {
        let mut room = if case % 2 == 0 {
            random_placed(&mut rng, 5, 7)
        } else {
            Room::from_map(&random_map(&mut rng, 6, 8, "###.B")).unwrap()
        };
        room.scale = "0.9 m, 55 cm".parse().ok();
        let millimetres = rng.choice([550, 551, 900, 901, 1100, 1500, 3000]).unwrap();
        let near: Near = format!("{millimetres} mm").parse().unwrap();
        for seat in 0..room.seats().len() {
            let is_near = |&other: &usize| {
                let offset = room.point(seat) - room.point(other);
                let apart = (550.0 * offset.x).hypot(900.0 * offset.y);
                other != seat && !room.seats()[other].is_broken() && apart < f64::from(millimetres) - 0.999
            };
            let mut found: Vec<usize> = room.near(seat, near).collect();
            found.sort_unstable();
            assert_eq!(found, (0..room.seats().len()).filter(is_near).collect::<Vec<_>>(), "{near}");
        }
    }
}

#[test]
fn lengths_are_read_as_people_write_them() {
    let metres = |text: &str| text.parse::<Length>().map(Length::metres);
    assert_eq!(["1.5 m", "1,5m", "150 CM", "1500mm"].map(metres), [const { Ok(1.5) }; 4]);
    assert_eq!(["6 feet", "72 in"].map(metres), [const { Ok(1.8288) }; 2]);
    for (text, cause) in
        [("2", "no unit"), ("2 yd", "unknown unit"), ("0 m", "above 0"), ("-1 m", "above 0"), ("NaN m", "a number")]
    {
        assert!(metres(text).unwrap_err().contains(cause), "{text}");
    }
    assert_eq!("0,9 m, 0,55 m".parse::<Scale>().unwrap().lengths(), ["0.9 m", "0.55 m"]);
}
