//! Maximum flow and a minimum cut, by Dinic's algorithm: blocking flows along shortest paths.

pub(super) struct Network {
    /// Each edge's end and what it can still carry. Edge e ^ 1 is the way back.
    edges: Vec<(usize, usize)>,
    out: Vec<Vec<usize>>,
}

pub(super) const SOURCE: usize = 0;
pub(super) const SINK: usize = 1;
pub(super) const UNLIMITED: usize = usize::MAX / 2;

impl Network {
    pub fn new() -> Self {
        Self { edges: Vec::new(), out: vec![Vec::new(); 2] }
    }

    pub fn node(&mut self) -> usize {
        self.out.push(Vec::new());
        self.out.len() - 1
    }

    pub fn join(&mut self, from: usize, to: usize, capacity: usize) {
        self.out[from].push(self.edges.len());
        self.out[to].push(self.edges.len() + 1);
        self.edges.extend([(to, capacity), (from, 0)]);
    }

    /// The greatest flow, and for each node whether the source could still send more to it.
    pub fn saturate(mut self) -> (usize, Vec<bool>) {
        let mut total = 0;
        loop {
            let depths = self.depths();
            if depths[SINK].is_none() {
                return (total, depths.iter().map(Option::is_some).collect());
            }
            let (mut tried, mut path): (_, Vec<usize>) = (vec![0; self.out.len()], Vec::new());
            loop {
                let node = path.last().map_or(SOURCE, |&edge| self.edges[edge].0);
                if node == SINK {
                    let amount = path.iter().map(|&edge| self.edges[edge].1).min().unwrap_or(0);
                    for edge in path.drain(..) {
                        self.edges[edge].1 -= amount;
                        self.edges[edge ^ 1].1 += amount;
                    }
                    total += amount;
                } else if let Some(&edge) = self.out[node].get(tried[node]) {
                    let (next, spare) = self.edges[edge];
                    if spare > 0 && depths[next] > depths[node] && tried[next] < self.out[next].len() {
                        path.push(edge);
                    } else {
                        tried[node] += 1;
                    }
                } else if path.pop().is_none() {
                    break;
                }
            }
        }
    }

    fn depths(&self) -> Vec<Option<usize>> {
        let (mut depths, mut queue) = (vec![None; self.out.len()], std::collections::VecDeque::from([(SOURCE, 0)]));
        while let Some((node, depth)) = queue.pop_front() {
            if depths[node].is_none() {
                depths[node] = Some(depth);
                let onward = self.out[node].iter().map(|&edge| self.edges[edge]).filter(|&(_, spare)| spare > 0);
                queue.extend(onward.map(|(next, _)| (next, depth + 1)));
            }
        }
        depths
    }
}
