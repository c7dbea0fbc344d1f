use std::collections::BTreeMap;

use fastrand::Rng;

use super::{Chair, Chart, ChartError, Mark, MarkKind, Point, Precision, RowName};
use crate::room::tests::random_map;
use crate::room::{Condition, Front, Near, Pattern, Room, Sketch, letters};

fn row(name: &str) -> RowName {
    RowName { name: name.to_owned(), ..RowName::default() }
}

fn place(chart: &Chart) -> Room {
    Room::placed(&mut chart.clone(), Front::Top).unwrap()
}

/// Rows on circles round the origin, with seats 1 apart but for an aisle of `aisle` in the middle.
fn curved(rows: usize, seats: impl Fn(usize) -> usize, radius: f64, depth: f64, aisle: f64) -> Chart {
    let mut chart = Chart::default();
    for (line, seat) in (0..rows).flat_map(|line| (0..seats(line)).map(move |seat| (line, seat))) {
        let (radius, count) = (radius + depth * line as f64, seats(line));
        let along = seat as f64 - (count - 1) as f64 / 2.0 + (aisle - 1.0) * if 2 * seat < count { -0.5 } else { 0.5 };
        let at = Point { x: (along / radius).sin(), y: (along / radius).cos() } * radius;
        chart.chairs.push(Chair::new(format!("{}{}", letters(line), seat + 1), at, Some(row(&letters(line)))));
    }
    chart
}

fn random_chart(rng: &mut Rng, rows: usize, seats: usize) -> Chart {
    let mut chart = if rng.u8(..3) == 0 {
        let table = |table| (row(&format!("T{table}")), vec![Chair::new(String::new(), Point::default(), None); seats]);
        Chart::of_tables((1..=rows).map(table).collect())
    } else {
        let (radius, depth) = (seats as f64 * (0.5 + 3.0 * rng.f64()), 1.0 + rng.f64());
        let aisle = if seats > 3 { rng.choice([1.0, 1.3, 2.1, 3.0]).unwrap() } else { 1.0 };
        curved(rows, |line| seats - line % 2 * usize::from(seats > 2), radius, depth, aisle)
    };
    for chair in &mut chart.chairs {
        chair.condition = if rng.u8(..20) == 0 { Condition::Broken } else { Condition::Free };
        chair.tags.extend((rng.u8(..10) == 0).then(|| "left".to_owned()));
    }
    for kind in [MarkKind::Door, MarkKind::Outlet] {
        chart
            .marks
            .push(Mark { at: chart.chairs[rng.usize(..chart.chairs.len())].at + Point { x: 0.4, y: 0.3 }, kind });
    }
    chart
}

pub(crate) fn undrawn(seats: usize) -> Room {
    place(&Chart::of_capacity(seats))
}

/// Curved rows or round tables.
pub(crate) fn random_placed(rng: &mut Rng, rows: usize, seats: usize) -> Room {
    place(&random_chart(rng, rows, seats))
}

/// For each pair of labels, the narrowest pattern that holds them.
fn pairs(room: &Room) -> BTreeMap<(String, String), Pattern> {
    let label = |seat: usize| room.seats()[seat].label().to_owned();
    let links =
        |seat| room.links(seat, Pattern::Wide).map(move |(other, pattern)| ((label(seat), label(other)), pattern));
    (0..room.seats().len()).flat_map(links).collect()
}

fn within(room: &Room, label: &str, near: impl Into<Near>) -> Vec<String> {
    room.near(room.position(label).unwrap(), near).map(|seat| room.seats()[seat].label().to_owned()).collect()
}

#[test]
fn turning_moving_scaling_and_reordering_change_nothing() {
    let mut rng = Rng::with_seed(1);
    for case in 0..150 {
        let (rows, seats) = (rng.usize(1..7), rng.usize(2..14));
        let mut chart = random_chart(&mut rng, rows, seats);
        let before = Room::placed(&mut chart, Front::Top).unwrap();
        let ((sine, cosine), factor) = ((7.0 * rng.f64()).sin_cos(), 10_f64.powf(6.0 * rng.f64() - 3.0));
        let moved = |at: Point| (at * cosine + at.normal() * sine + Point { x: -321.0, y: 77.0 }) * factor;
        chart.chairs.iter_mut().for_each(|chair| chair.at = moved(chair.at));
        chart.marks.iter_mut().for_each(|mark| mark.at = moved(mark.at));
        rng.shuffle(&mut chart.chairs);
        let after = place(&chart);
        assert_eq!(pairs(&after), pairs(&before), "case {case}");
        for (old, new) in before.seats().iter().zip(after.seats()) {
            assert_eq!((old.label(), old.walk(), old.tags().count()), (new.label(), new.walk(), new.tags().count()));
        }
    }
}

#[test]
fn a_regular_grid_has_the_same_neighbours_as_a_list() {
    let mut rng = Rng::with_seed(2);
    for case in 0..200 {
        let line =
            (0..rng.usize(1..4)).map(|_| "#".repeat(rng.usize(3..6))).collect::<Vec<_>>().join([".", ".."][case % 2]);
        let blocks = (0..rng.usize(1..3)).map(|_| format!("{line}\n").repeat(rng.usize(3..5)));
        let map = blocks.collect::<Vec<_>>().join(["\n", "\n\n"][case / 2 % 2]);
        let grid = Room::from_map(&map).unwrap();
        let mut chart = Chart::of_cells(grid.as_grid().unwrap(), grid.seats());
        let (across, down) = (0.5 + rng.f64(), 0.5 + rng.f64());
        chart.precision = Precision::Exact;
        for chair in &mut chart.chairs {
            chair.at = Point { x: chair.at.x * across, y: chair.at.y * down };
            // With no labels, the rows must be told from the positions, and get the same letters.
            chair.label.retain(|_| case % 3 > 0);
        }
        assert_eq!(pairs(&place(&chart)), pairs(&grid), "{map} {across} {down}");
    }
}

#[test]
fn curved_rows_match_a_measure_along_their_circles() {
    let (radius, depth) = (9.0, 1.7);
    let chart = curved(8, |line| 14 + 3 * line, radius, depth, 2.6);
    let found = pairs(&place(&chart));
    for (a, b) in
        chart.chairs.iter().flat_map(|a| chart.chairs.iter().map(move |b| (a, b))).filter(|(a, b)| a.label != b.label)
    {
        let rows_apart = ((a.at.length() - b.at.length()).abs() / depth).round() as usize;
        let side = (a.at.angle() - b.at.angle()).abs() * f64::midpoint(a.at.length(), b.at.length());
        let expected = |side: f64| match rows_apart {
            0 if side <= 1.5 => Some(Pattern::Beside),
            1 if side < 0.75 => Some(Pattern::Cross),
            1 if side <= 1.25 => Some(Pattern::Around),
            _ => (rows_apart <= 2 && side <= 2.25).then_some(Pattern::Wide),
        };
        let found = found.get(&(a.label.clone(), b.label.clone())).copied();
        assert!(
            [expected(side - 0.12), expected(side + 0.12)].contains(&found),
            "{} {} {side} {found:?}",
            a.label,
            b.label
        );
    }
}

#[test]
fn rounding_to_cells_hides_no_seat_beside_and_few_others() {
    let mut rng = Rng::with_seed(3);
    for case in 0..30 {
        let mut chart = curved(9, |line| 16 + 3 * line, 8.0 + 20.0 * rng.f64(), 1.5 + 0.5 * rng.f64(), 3.2);
        let (exact, cells) = (pairs(&place(&chart)), 1.5 + 1.5 * rng.f64());
        chart.precision = Precision::Cells;
        chart
            .chairs
            .iter_mut()
            .for_each(|chair| chair.at = Point { x: (chair.at.x * cells).round(), y: (chair.at.y * cells).round() });
        let rounded = pairs(&place(&chart));
        for (pattern, most_missed) in
            [(Pattern::Beside, 0.0), (Pattern::Cross, 0.03), (Pattern::Around, 0.01), (Pattern::Wide, 0.01)]
        {
            let lacking = |from: &BTreeMap<_, Pattern>, to: &BTreeMap<_, Pattern>| {
                let held = || from.iter().filter(|(_, own)| **own <= pattern);
                held().filter(|(pair, _)| to.get(*pair).is_none_or(|own| *own > pattern)).count() as f64
                    / held().count() as f64
            };
            let (missed, added) = (lacking(&exact, &rounded), lacking(&rounded, &exact));
            assert!(missed <= most_missed && added <= 0.3, "case {case}, {cells} cells, {pattern:?}: {missed} {added}");
        }
    }
}

#[test]
fn rows_that_are_not_given_are_told_from_the_positions() {
    let mut rng = Rng::with_seed(4);
    for case in 0..30 {
        let mut chart = curved(7, |line| 12 + 2 * line, 7.0 + 30.0 * rng.f64(), 1.4 + 0.5 * rng.f64(), 2.8);
        let given = pairs(&place(&chart));
        for chair in &mut chart.chairs {
            (chair.label, chair.row) = (String::new(), None);
        }
        if case % 2 == 0 {
            rng.shuffle(&mut chart.chairs);
        }
        assert_eq!(pairs(&place(&chart)), given, "case {case}");
    }
}

#[test]
fn a_gentle_curve_in_cells_is_noticed_and_followed_with_bare_numbers_or_none() {
    let mut rng = Rng::with_seed(6);
    for case in 0..40 {
        let (mut chart, cells) = (curved(8, |_| 24, 15.0 + 60.0 * rng.f64(), 2.0, 1.0), f64::from(rng.u8(1..4)));
        let corner = Point::bounds(chart.chairs.iter().map(|chair| chair.at)).0;
        let mut map = vec![vec![b'.'; 100]; 100];
        for (chair, number) in chart.chairs.iter_mut().zip(1..) {
            let Point { x, y } = (chair.at - corner) * (cells + 0.5);
            map[y.round() as usize][x.round() as usize] = b'#';
            *chair = Chair::new(format!("{number}"), Point { x: x.round(), y: y.round() }, None);
        }
        let map = String::from_utf8(map.join(&b'\n')).unwrap();
        assert!(Room::from_map(&map).unwrap().look().is_some(), "case {case}");
        let row: Vec<Point> = chart.chairs.iter().map(|chair| chair.at).collect();
        if case % 2 == 0 {
            chart.chairs.iter_mut().for_each(|chair| chair.label.clear());
            chart.chairs.sort_by_key(|chair| (chair.at.y as u32, chair.at.x as u32));
        }
        chart.precision = Precision::Cells;
        let room = place(&chart);
        let seat = |at: Point| (0..row.len()).find(|&seat| room.point(seat) == at).unwrap();
        for &[a, b] in row.chunks(24).flat_map(<[_]>::array_windows) {
            assert!(
                room.near(seat(a), Pattern::Beside).any(|other| other == seat(b)),
                "case {case}, {cells}: {a:?} {b:?}"
            );
        }
    }
}

#[test]
fn a_balcony_over_the_stalls_hides_none_of_their_neighbours() {
    let stalls = curved(6, |_| 12, 30.0, 1.8, 1.0);
    let mut both = stalls.clone();
    both.chairs.extend(stalls.chairs.iter().map(|chair| {
        let row = chair.row.clone().map(|row| RowName { section: 1, ..row });
        Chair::new(format!("Up {}", chair.label), chair.at + Point { x: 0.1, y: 0.9 }, row)
    }));
    let found = pairs(&place(&both));
    assert!(pairs(&place(&stalls)).iter().all(|(pair, pattern)| found.get(pair) == Some(pattern)));
}

#[test]
fn a_table_with_seats_on_one_side_has_two_ends() {
    for radius in [2.5, 6.0, 40.0, 1e4] {
        let mut chart = curved(1, |_| 7, radius, 1.0, 1.0);
        for (chair, wobble) in chart.chairs.iter_mut().zip([0.0, 0.1, -0.05].into_iter().cycle()) {
            (chair.at.y, chair.row) = (chair.at.y + wobble, Some(RowName { is_table: true, ..row("A") }));
        }
        let room = place(&chart);
        assert_eq!(["A1", "A4"].map(|seat| within(&room, seat, Pattern::Beside).join(" ")), ["A2", "A3 A5"]);
    }
}

#[test]
fn chairs_face_into_a_half_circle_however_it_is_turned() {
    for turn in 0..7 {
        let (mut chart, (sine, cosine)) = (curved(3, |line| 18 + 5 * line, 6.0, 1.7, 2.5), f64::from(turn).sin_cos());
        chart.chairs.iter_mut().for_each(|chair| chair.at = chair.at * cosine + chair.at.normal() * sine);
        let room = place(&chart);
        assert!(room.as_placed().unwrap().poses.iter().all(|pose| pose.facing.dot(pose.at) < -0.9 * pose.at.length()));
    }
}

#[test]
fn the_order_of_a_list_settles_which_way_the_rows_of_a_square_lattice_run() {
    let lattice = |at: fn(usize) -> Point| {
        place(&Chart {
            chairs: (0..16).map(|seat| Chair::new((seat + 1).to_string(), at(seat), None)).collect(),
            ..Chart::default()
        })
    };
    assert_eq!(within(&lattice(|seat| Point::of_cell(seat / 4, seat % 4)), "6", Pattern::Beside), ["5", "7"]);
    assert_eq!(within(&lattice(|seat| Point::of_cell(seat % 4, seat / 4)), "6", Pattern::Beside), ["5", "7"]);
}

#[test]
fn odd_and_even_numbers_pieces_and_a_balcony_are_measured_as_they_stand() {
    let chairs = |name: &str, section: usize, y: f64, seats: &[(u32, f64)]| -> Vec<Chair> {
        let chair =
            |&(seat, x)| Chair::new(format!("{name}{seat}"), Point { x, y }, Some(RowName { section, ..row(name) }));
        seats.iter().map(chair).collect()
    };
    let outward = [(1, 2.0), (2, 3.0), (3, 1.0), (4, 4.0), (5, 0.0)];
    let parts = [
        chairs("A", 0, 0.0, &outward),
        chairs("A", 1, 0.0, &[(6, 5.2), (7, 6.2)]),
        chairs("B", 0, 2.0, &outward),
        chairs("B", 1, 1.0, &[(8, 8.5), (9, 9.5)]),
        chairs("C", 0, 4.0, &outward),
        chairs("D", 2, 9.0, &outward),
    ];
    let room = place(&Chart { chairs: parts.concat(), ..Chart::default() });
    assert_eq!(within(&room, "A1", Pattern::Cross), ["A2", "A3", "B1"]);
    assert_eq!(within(&room, "A4", Pattern::Beside), ["A2", "A6"]);
    assert_eq!(within(&room, "D1", Pattern::Wide), ["D2", "D3", "D4", "D5"]);
    assert_eq!(within(&room, "D1", Near::Table).len(), 4);
}

#[test]
fn a_table_is_closed_all_the_way_round_and_open_to_no_other() {
    let table = |table| (row(&format!("T{table}")), vec![Chair::new(String::new(), Point::default(), None); 6]);
    let mut chart = Chart::of_tables((1..=4).map(table).collect());
    for said_to_be_tables in [true, false] {
        chart.chairs.iter_mut().flat_map(|chair| &mut chair.row).for_each(|row| row.is_table = said_to_be_tables);
        let room = place(&chart);
        assert_eq!(within(&room, "T2-1", Pattern::Cross), ["T2-2", "T2-6"]);
        for near in [Pattern::Around.into(), Pattern::Wide.into(), Near::Table] {
            assert_eq!(within(&room, "T2-1", near), ["T2-2", "T2-3", "T2-4", "T2-5", "T2-6"]);
        }
    }
}

#[test]
fn a_wall_parts_the_seats_of_a_sheet() {
    let grid = Room::new(Sketch::from_map("#.#X#.#\n#.#X#.#").unwrap(), Front::Top, None);
    let mut room = place(&Chart::of_cells(grid.as_grid().unwrap(), grid.seats()));
    room.scale = "1 m".parse().ok();
    for near in [Pattern::Wide.into(), Near::Table, "9 m".parse().unwrap()] {
        let mut found = within(&room, "A2", near);
        found.sort();
        assert_eq!(found, ["A1", "B1", "B2"]);
    }
}

#[test]
fn any_scatter_has_mutual_neighbours_and_two_seats_at_a_point_are_refused() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let grid = Room::from_map(&random_map(&mut rng, 6, 9, "##...X@")).unwrap();
        let mut chart = Chart::of_cells(grid.as_grid().unwrap(), grid.seats());
        for chair in &mut chart.chairs {
            chair.row = rng.bool().then(|| RowName { is_table: rng.u8(..4) == 0, ..row(&letters(rng.usize(..3))) });
        }
        let found = pairs(&place(&chart));
        assert!(found.iter().all(|((a, b), pattern)| a != b && found.get(&(b.clone(), a.clone())) == Some(pattern)));
        chart.chairs.push(chart.chairs[0].clone());
        assert_eq!(Room::placed(&mut chart, Front::Top).unwrap_err(), ChartError::SamePoint(0, grid.seats().len()));
    }
}
