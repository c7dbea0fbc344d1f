//! First dealings, the easiest to hand out first.

use std::ops::Range;

use super::colouring::Colouring;

/// From a stack whose versions take turns: along each row's people, or else along its seats, taken or not.
pub fn regular<'a>(empty: &Colouring<'a>) -> Vec<Colouring<'a>> {
    let (graph, versions) = (empty.graph, empty.counts.len());
    let by_person = |vertex: usize, row: &Range<usize>| vertex - row.start;
    let by_seat = |vertex: usize, _: &Range<usize>| graph.columns[vertex];
    let mut dealings = Vec::new();
    for place in [&by_person as &dyn Fn(usize, &Range<usize>) -> usize, &by_seat] {
        let deal_row = |colouring: &mut Colouring, row: &Range<usize>, first: usize| {
            row.clone().for_each(|vertex| colouring.set(vertex, (first + place(vertex, row)) % versions));
            colouring.cost()
        };
        // Each row starts so many versions later than the one before...
        for shift in 1..=versions.min(2) {
            let mut colouring = empty.clone();
            for (index, row) in graph.rows.iter().enumerate() {
                deal_row(&mut colouring, row, shift * index);
            }
            dealings.push(colouring);
        }
        // ...or with whichever suits it best.
        let mut colouring = empty.clone();
        for row in &graph.rows {
            let first = (0..versions).min_by_key(|&first| deal_row(&mut colouring, row, first));
            deal_row(&mut colouring, row, first.unwrap_or(0));
        }
        dealings.push(colouring);
    }
    dealings
}

/// Breadth first over the closest neighbours, which finds a chequerboard wherever there is one.
pub fn greedy<'a>(empty: &Colouring<'a>) -> Colouring<'a> {
    let (mut colouring, mut queue) = (empty.clone(), std::collections::VecDeque::new());
    for start in 0..colouring.papers.len() {
        queue.push_back(start);
        while let Some(vertex) = queue.pop_front() {
            if colouring.papers[vertex].is_none() {
                colouring.set_best(vertex);
                let closest =
                    empty.graph.edges[vertex].iter().filter(|(_, clash)| *clash == super::graph::Clash::Cross);
                queue.extend(closest.map(|&(other, _)| other));
            }
        }
    }
    colouring
}
