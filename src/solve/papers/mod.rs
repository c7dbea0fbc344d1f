//! Deals paper versions on a finished seating: a weighted colouring of each room's graph of neighbours.
//!
//! It starts from the best of some regular patterns, and departs from that only where it gains by it.

mod colouring;
mod graph;
mod patterns;

use colouring::Colouring;
use graph::Graph;

use crate::event::{Event, Place};

/// A place among the event's papers for everyone who has a seat. Those who have one in `kept` keep it.
pub fn deal_papers(event: &Event, seating: &[Option<Place>], mut kept: Vec<Option<usize>>) -> Vec<Option<usize>> {
    let mut counts = vec![0; event.papers.len()];
    let seated = Event::in_seat_order(seating).into_iter().filter_map(|person| Some((person, seating[person]?)));
    let seated: Vec<(usize, Place)> = seated.collect();
    let rooms = seated.chunk_by(|a, b| a.1.room == b.1.room);
    let (dealt, undealt): (Vec<_>, Vec<_>) =
        rooms.partition(|people| people.iter().all(|&(person, _)| kept[person].is_some()));
    dealt.into_iter().flatten().filter_map(|&(person, _)| kept[person]).for_each(|paper| counts[paper] += 1);
    for people in undealt {
        let seats = people.iter().map(|(_, place)| place.seat).collect();
        let graph = Graph::new(&event.rooms[people[0].1.room].room, seats);
        let own: Vec<Option<usize>> = people.iter().map(|&(person, _)| kept[person]).collect();
        let colouring = colour(&graph, &own, &counts);
        people.iter().zip(&colouring.papers).for_each(|(&(person, _), &paper)| kept[person] = paper);
        counts = colouring.counts;
    }
    kept
}

/// `counts` are of the other rooms.
fn colour<'a>(graph: &'a Graph, kept: &'a [Option<usize>], counts: &[i64]) -> Colouring<'a> {
    let empty = Colouring::new(graph, kept, counts);
    let mut starts = if kept.iter().all(Option::is_none) { patterns::regular(&empty) } else { Vec::new() };
    starts.push(patterns::greedy(&empty));
    let mut best = starts.into_iter().min_by_key(Colouring::cost).unwrap_or(empty);
    best.descend();
    if best.could_gain_by_annealing() {
        let mut other = best.clone();
        if !other.exhaust() {
            other.anneal();
            other.descend();
        }
        best = std::cmp::min_by_key(best, other, Colouring::cost);
    }
    best
}
