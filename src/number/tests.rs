use std::collections::HashSet;

use super::*;

fn orders() -> Vec<String> {
    let word = |n: usize| (0..4).map(|place| char::from(b"urdl"[n >> (2 * place) & 3])).collect::<String>();
    (0..256).map(word).filter(|word| word.parse::<Order>().is_ok()).collect()
}

fn search(order: &str, count: usize) -> Vec<(i64, i64)> {
    let (mut cells, mut seen) = (vec![(0, 0)], HashSet::from([(0, 0)]));
    for visited in 0..count {
        let (x, y) = cells[visited];
        let step = |letter| [(x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)]["urdl".find(letter).unwrap()];
        cells.extend(order.chars().map(step).filter(|&cell| seen.insert(cell)));
    }
    cells
}

#[test]
fn every_order_matches_a_search() {
    assert_eq!(orders().len(), 24);
    for order in orders() {
        let plane = Plane::new(order.parse().unwrap());
        for ((x, y), id) in search(&order, 3000).into_iter().zip(0..) {
            assert_eq!((plane.cell(id), plane.id(x, y)), (Some((x, y)), Some(id)), "{order}");
        }
    }
}

#[test]
fn far_rings_begin_and_end_in_the_right_place() {
    let plane = Plane::new(Order::CLOCKWISE);
    let mut rng = fastrand::Rng::with_seed(5);
    for d in (0..5000).map(|_| rng.i64(1..2_000_000_000)).chain([100_000_000, 2_000_000_000]) {
        for (id, cell) in [(2 * d * (d - 1) + 1, (0, d)), (2 * d * d, (d, 0)), (2 * d * (d + 1), (-d, 0))] {
            assert_eq!((plane.cell(id as u64), plane.id(cell.0, cell.1)), (Some(cell), Some(id as u64)));
        }
    }
    assert_eq!(Plane::MAX_ID, 8_000_000_004_000_000_000);
    assert_eq!([plane.id(2_000_000_000, 1), plane.id(i64::MIN, i64::MIN)], [None, None]);
    assert_eq!(plane.cell(u64::MAX), None);
}

#[test]
fn far_ids_come_back_in_every_order() {
    let mut rng = fastrand::Rng::with_seed(6);
    for order in orders() {
        let plane = Plane::new(order.parse().unwrap());
        for id in (0..500).map(|_| rng.u64(..=Plane::MAX_ID)).chain([Plane::MAX_ID]) {
            assert_eq!(plane.cell(id).and_then(|(x, y)| plane.id(x, y)), Some(id));
        }
    }
}

#[test]
fn a_room_round_one_door_is_numbered_like_the_plane() {
    let side = "#########\n".repeat(4);
    let room = Room::from_map(&format!("{side}####@####\n{side}")).unwrap();
    for order in orders() {
        let seats = outward(&room, order.parse().unwrap());
        let cells = seats.iter().map(|seat| (seat.x() as i64 - 4, 4 - seat.y() as i64));
        assert!(cells.take(40).eq(search(&order, 41).into_iter().skip(1).take(40)), "{order}");
    }
}
