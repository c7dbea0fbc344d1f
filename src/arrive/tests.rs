use std::collections::{HashMap, HashSet, VecDeque};

use fastrand::Rng;

use super::*;
use crate::room::tests::random_room;
use crate::room::{Condition, Pattern, Room, Seat};

const SIDE: u64 = 100;

fn is_table(x: u64, y: u64) -> bool {
    !x.is_multiple_of(3) && !y.is_multiple_of(3)
}

/// The contest's seats, nearest first, by a breadth-first search along the corridors.
fn searched_hall() -> Vec<(u64, u64)> {
    let mut distance = HashMap::from([((0_u64, 0_u64), 0)]);
    let mut queue = VecDeque::from([(0_u64, 0_u64)]);
    while let Some((x, y)) = queue.pop_front() {
        for next in [(x + 1, y), (x, y + 1), (x.wrapping_sub(1), y), (x, y.wrapping_sub(1))] {
            if next.0 < SIDE && next.1 < SIDE && !distance.contains_key(&next) {
                distance.insert(next, distance[&(x, y)] + 1);
                queue.extend((!is_table(next.0, next.1)).then_some(next));
            }
        }
    }
    let mut seats: Vec<_> = distance.keys().copied().filter(|&(x, y)| is_table(x, y)).collect();
    seats.sort_by_key(|seat| (distance[seat], *seat));
    seats
}

#[test]
fn the_endless_hall_and_its_map_match_a_search() {
    let mark = |x, y| match (x, y) {
        (0, 0) => '@',
        _ if is_table(x, y) => '#',
        _ => '.',
    };
    let map: String = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| mark(x, y)).chain(['\n'])).collect();
    let room = Room::from_map(&map).unwrap();
    let mut rng = Rng::with_seed(3);
    for sharing in [0.0, 0.5, 0.75, 0.9, 1.0] {
        let (mut vacant, mut used) = (searched_hall(), HashSet::new());
        let (mut hall, mut arrivals) = (DiningHall::new(), Arrivals::new(&room));
        for _ in 0..450 {
            let any = rng.f64() < sharing;
            let expected =
                vacant.remove(vacant.iter().position(|&(x, y)| any || !used.contains(&(x / 3, y / 3))).unwrap());
            used.insert((expected.0 / 3, expected.1 / 3));
            assert_eq!(if any { hall.any() } else { hall.table() }, expected);
            let seat = if any { arrivals.any() } else { arrivals.table() }.unwrap();
            assert_eq!((seat.x() as u64, seat.y() as u64), expected);
        }
    }
}

fn literal_party<'a>(room: &'a Room, free: &[&'a Seat], size: usize) -> Option<Vec<&'a Seat>> {
    free.iter().find_map(|&start| {
        let mut chosen = vec![start];
        while chosen.len() < size {
            let touches = |seat| room.neighbours(seat, Pattern::Cross).any(|other| chosen.contains(&other));
            chosen.push(free.iter().find(|&&seat| !chosen.contains(&seat) && touches(seat))?);
        }
        Some(chosen)
    })
}

fn literal_table<'a>(room: &'a Room, start: &'a Seat) -> Vec<&'a Seat> {
    let mut table = vec![start];
    let touch = |a: &Seat, b: &Seat| a.x().abs_diff(b.x()) + a.y().abs_diff(b.y()) == 1;
    while let Some(next) = room.seats().iter().find(|a| !table.contains(a) && table.iter().any(|b| touch(a, b))) {
        table.push(next);
    }
    table
}

#[test]
fn arrivals_match_a_scan_of_every_seat() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..120 {
        let room = random_room(&mut rng);
        let mut arrivals = Arrivals::new(&room);
        let mut taken: Vec<&Seat> = room.seats().iter().filter(|seat| seat.condition == Condition::Taken).collect();
        for _ in 0..60 {
            let mut free: Vec<&Seat> = room.seats().iter().filter(|s| s.is_usable() && !taken.contains(s)).collect();
            free.sort_by_key(|seat| {
                (seat.walk(), seat.x(), room.front.depth(seat.y(), room.as_grid().unwrap().grid.lines))
            });
            let (got, expected) = match rng.usize(..11) {
                0 => (arrivals.any().map(|seat| vec![seat]), free.first().map(|&seat| vec![seat])),
                1 => {
                    let alone = free.iter().find(|seat| literal_table(&room, seat).iter().all(|s| !taken.contains(s)));
                    (arrivals.table().map(|seat| vec![seat]), alone.map(|&seat| vec![seat]))
                }
                2 | 9 | 10 => {
                    let seat = rng.choice(room.seats()).unwrap();
                    assert_eq!(arrivals.leave(seat.label()).is_ok(), taken.contains(&seat));
                    taken.retain(|&other| other != seat);
                    continue;
                }
                size => (arrivals.party(size - 2), literal_party(&room, &free, size - 2)),
            };
            assert_eq!(got, expected);
            taken.extend(got.into_iter().flatten());
        }
    }
}
