//! An independent part of the room, played on its own.
//!
//! Suppose that only the cells which changed in some stretch of rounds ever change. Then a chair is
//! *live* unless it lacks power, has somebody on it for good, or lies between rivals who never move.
//! People affect each other only through live chairs, so joining each live chair to the cells beside it
//! that can hold somebody splits the room into parts. A part that changes any other cell disproves the
//! supposition, and the caller must look again later.

use rustc_hash::FxHashMap;

use super::Rules;
use super::board::{Board, OCCUPIED, Place, TARGET};

/// Node 0 stands for every cell outside the part, where nobody sits or may move.
const OUTSIDE: u32 = 0;

/// A board at the end of a stretch of rounds in which changes were tracked.
pub(super) struct Survey<'a> {
    board: &'a Board,
    /// The four sides in order of preference, then the corners if they count.
    around: Vec<(isize, isize)>,
    /// The node of each cell that is in a part so far.
    nodes: FxHashMap<Place, u32>,
    /// The work that may still be spent, in nodes played for a round.
    budget: u64,
}

#[derive(Clone, Default)]
struct Node {
    place: Place,
    live: bool,
    may_change: bool,
    around: [u32; 8],
}

pub(super) struct Part {
    nodes: Vec<Node>,
    /// Who sits on each node, as the board's bits from `OCCUPIED` on.
    people: Vec<u8>,
    /// The rounds after the survey at which `people` was seen.
    pub since: u64,
    pub period: u64,
}

impl<'a> Survey<'a> {
    /// What finding a node costs, in units of playing it for a round.
    const NODE_COST: u64 = 32;

    pub fn new(board: &'a Board, rules: Rules, budget: u64) -> Self {
        Self { board, around: rules.blocking().collect(), nodes: FxHashMap::default(), budget }
    }

    pub fn covers(&self, place: Place) -> bool {
        self.nodes.contains_key(&place)
    }

    /// Who sits on a cell, and whether it has changed.
    fn read(&self, place: Place) -> (u8, bool) {
        let (cell, changed) = (self.board.cell(place), 1 << self.board.shape.changed_plane());
        ((cell & !changed) >> OCCUPIED, cell & changed != 0)
    }

    fn beside(&self, (line, column): Place, side: usize) -> Option<Place> {
        let (down, right) = self.around[side];
        let line = line.checked_add_signed(down).filter(|&line| line < self.board.shape.lines)?;
        Some((line, column.checked_add_signed(right).filter(|&column| column < self.board.shape.columns)?))
    }

    fn can_hold_somebody(&self, place: Place) -> bool {
        self.read(place) != (0, false)
    }

    fn is_live(&self, place: Place) -> bool {
        let stayer = |place| Some(self.read(place)).filter(|&(person, changed)| person != 0 && !changed);
        let mut stayers = (0..self.around.len()).filter_map(|side| stayer(self.beside(place, side)?));
        self.board.cell(place) >> TARGET & 1 == 1
            && stayer(place).is_none()
            && stayers.next().is_none_or(|first| stayers.all(|other| other == first))
    }

    /// The part that holds `start`, played until it repeats. `None` if it strays or the budget runs out.
    pub fn periodic_part(&mut self, start: Place) -> Option<Part> {
        let mut part = self.part(start)?;
        let (mut people, mut scratch) = (part.people.clone(), Vec::new());
        // Brent's method, comparing whole states.
        for rounds in 1_u64.. {
            self.budget = self.budget.checked_sub(people.len() as u64)?;
            part.play(&mut people, &mut scratch)?;
            if people == part.people {
                part.period = rounds - part.since;
                break;
            }
            if rounds.is_power_of_two() {
                part.since = rounds;
                part.people.copy_from_slice(&people);
            }
        }
        Some(part)
    }

    fn part(&mut self, start: Place) -> Option<Part> {
        let node = |survey: &Self, place| Node {
            place,
            live: survey.is_live(place),
            may_change: survey.read(place).1,
            around: [OUTSIDE; 8],
        };
        let (mut nodes, mut people) = (vec![Node::default(), node(self, start)], vec![0]);
        self.nodes.insert(start, 1);
        while let Some(&Node { place, live, .. }) = nodes.get(people.len()) {
            self.budget = self.budget.checked_sub(Self::NODE_COST)?;
            let holds = self.can_hold_somebody(place);
            for side in 0..self.around.len() {
                let joined = |&other: &Place| (live && self.can_hold_somebody(other)) || (holds && self.is_live(other));
                if let Some(other) = self.beside(place, side).filter(joined) {
                    let index = *self.nodes.entry(other).or_insert(nodes.len() as u32);
                    if index as usize == nodes.len() {
                        nodes.push(node(self, other));
                    }
                    nodes[people.len()].around[side] = index;
                }
            }
            people.push(self.read(place).0);
        }
        Some(Part { nodes, people, since: 0, period: 0 })
    }
}

impl Part {
    /// Plays a round, or returns `None` if a cell changes that was supposed not to.
    fn play(&self, people: &mut [u8], moves: &mut Vec<(u32, usize)>) -> Option<()> {
        moves.clear();
        for (from, &person) in people.iter().enumerate().filter(|&(_, &person)| person != 0) {
            let welcomes = |&&to: &&u32| {
                let chair = &self.nodes[to as usize];
                let friendly = |&other: &u32| [0, person].contains(&people[other as usize]);
                chair.live && people[to as usize] == 0 && chair.around.iter().all(friendly)
            };
            moves.extend(self.nodes[from].around[..4].iter().find(welcomes).map(|&to| (to, from)));
        }
        moves.sort_unstable();
        for suitors in moves.chunk_by(|a, b| a.0 == b.0) {
            if let &[(to, from)] = suitors {
                (self.nodes[to as usize].may_change && self.nodes[from].may_change).then_some(())?;
                people.swap(to as usize, from);
            }
        }
        Some(())
    }

    /// Puts the part on a board as its cycle has it at `rounds` after the survey.
    pub fn place(&self, board: &mut Board, rounds: i128) {
        let (mut people, mut scratch) = (self.people.clone(), Vec::new());
        for _ in 0..(rounds - i128::from(self.since)).rem_euclid(self.period.into()) {
            // The whole cycle was played when the period was found, so it cannot stray.
            let _ = self.play(&mut people, &mut scratch);
        }
        for (node, &person) in self.nodes.iter().zip(&people).filter(|(node, _)| node.may_change) {
            board.put(node.place, person);
        }
    }
}
