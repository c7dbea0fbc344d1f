//! The largest arrangement of a two-coloured block, from a largest matching (König's theorem).

use super::graph::Graph;

const NONE: usize = usize::MAX;

/// The graph must be connected.
pub(super) fn largest_if_two_coloured(graph: &Graph) -> Option<Vec<usize>> {
    let dark = two_colouring(graph)?;
    let mut partner = vec![NONE; graph.len()];
    loop {
        // Trees grow from all unmatched dark seats at once, and each stops at the first unmatched light one.
        let mut queue: Vec<(usize, usize)> =
            (0..graph.len()).filter(|&v| dark[v] && partner[v] == NONE).map(|v| (v, v)).collect();
        let (mut reached_from, mut spent) = (vec![NONE; graph.len()], vec![false; graph.len()]);
        let mut visited = 0;
        while let Some(&(vertex, root)) = queue.get(visited) {
            visited += 1;
            if let Some(mut light) = graph.neighbours(vertex).find(|&light| partner[light] == NONE && !spent[root]) {
                (reached_from[light], spent[root]) = (vertex, true);
                while light != NONE {
                    partner[light] = reached_from[light];
                    light = std::mem::replace(&mut partner[reached_from[light]], light);
                }
            }
            for light in graph.neighbours(vertex).filter(|_| !spent[root]) {
                if reached_from[light] == NONE {
                    reached_from[light] = vertex;
                    queue.push((partner[light], root));
                }
            }
        }
        if !spent.contains(&true) {
            let unreached_light = (0..graph.len()).filter(|&v| !dark[v] && reached_from[v] == NONE);
            return Some(queue.into_iter().map(|(v, _)| v).chain(unreached_light).map(|v| graph.seat(v)).collect());
        }
    }
}

fn two_colouring(graph: &Graph) -> Option<Vec<bool>> {
    let (mut colour, mut pending) = (vec![None; graph.len()], vec![(0, true)]);
    while let Some((vertex, dark)) = pending.pop() {
        match colour[vertex].replace(dark) {
            None => pending.extend(graph.neighbours(vertex).map(|other| (other, !dark))),
            Some(earlier) if earlier != dark => return None,
            Some(_) => {}
        }
    }
    colour.into_iter().collect()
}
