//! Goes along the path, and offers each seat to the next person of the group whose turn it is. No rule is broken.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::event::{Event, Order, Pairs, Path, Place};
use crate::solve::board::Board;
use crate::solve::model::{Id, Model, PersonId, Rank, Reach, SeatId};
use crate::solve::tuning::order as tuning;

#[derive(Clone, Copy)]
pub struct Manner {
    /// Where a group ends, the rest of its column stays empty.
    pub whole_columns: bool,
    /// A column goes to the group with the most people left, and not to the next in turn.
    pub largest_first: bool,
    patience: usize,
}

/// From the neatest to the one that seats the most.
pub const MANNERS: [Manner; 4] = [
    Manner { whole_columns: true, largest_first: false, patience: tuning::PATIENCE },
    Manner { whole_columns: false, largest_first: false, patience: tuning::PATIENCE },
    Manner { whole_columns: false, largest_first: true, patience: tuning::PATIENCE },
    Manner { whole_columns: false, largest_first: true, patience: 0 },
];

/// A room, and a column of it.
type Column = (usize, usize);

struct Dealer<'a, 'b> {
    board: Board<'a>,
    event: &'b Event,
    manner: Manner,
    groups: Vec<Group>,
    /// The groups that have anybody left, each after its priority.
    turns: BTreeSet<(i64, usize)>,
    owners: FxHashMap<Column, usize>,
}

struct Group {
    waiting: VecDeque<PersonId>,
    priority: i64,
    /// The seats that somebody behind its first person could have had.
    waited: usize,
}

/// Those who are exempt sit down first, as near as they can to where a deal without them shows their place to be.
pub fn deal<'a>(model: &'a Model, event: &Event, queues: &[Vec<usize>], manner: Manner) -> Board<'a> {
    let one_after_another = [queues.concat()];
    let queues = if take_turns(event, queues) { queues } else { &one_after_another };
    let without = Dealer::new(Board::with_pins(model), event, queues, manner).run();
    let mut exempt = Vec::new();
    for (group, queue) in queues.iter().enumerate() {
        let rank = |&person: &usize| Some(model.seats[without.board.seat_of(PersonId::new(person))?].rank);
        let mut others = queue.iter().filter(|&&person| !Order::exempts(&event.people[person]));
        let mut place = others.find_map(rank).unwrap_or(Rank::FIRST);
        for person in queue {
            match rank(person) {
                None if Order::exempts(&event.people[*person]) => exempt.push((PersonId::new(*person), group, place)),
                Some(rank) if !Order::exempts(&event.people[*person]) => place = rank,
                _ => {}
            }
        }
    }
    if exempt.is_empty() {
        return without.board;
    }
    exempt.sort_by_key(|&(person, ..)| model.choices(person));
    let (mut board, mut last) = (Board::with_pins(model), FxHashMap::default());
    for (person, group, place) in exempt {
        let seats = &model.class(person).seats;
        let last = last.entry((model.people[person].class, group)).or_insert(0);
        // Those who are pinned to some other room follow each other there.
        let start = Some(seats.partition_point(|&seat| model.seats[seat].rank < place))
            .filter(|start| (1..seats.len()).contains(start));
        let is_own = |seat: SeatId| {
            without.column(seat).and_then(|column| without.owners.get(&column)).is_none_or(|&owner| owner == group)
        };
        let fitting = outwards(start.unwrap_or(*last), seats.len()).filter(|&index| board.fits(person, seats[index]));
        let mut passed = Vec::new();
        for index in fitting.take(tuning::SEATS_PASSED) {
            if is_own(seats[index]) {
                passed.insert(0, index);
                break;
            }
            passed.push(index);
        }
        *last = passed.into_iter().find(|&index| seat_party(&mut board, person, seats[index])).unwrap_or(*last);
    }
    Dealer::new(board, event, queues, manner).run().board
}

/// Whether a rule keeps each group's own people from being neighbours.
fn take_turns(event: &Event, queues: &[Vec<usize>]) -> bool {
    let column = event.order().and_then(|order| order.groups.as_ref()).map(|groups| groups.column);
    event.pair_rules().any(|rule| match &rule.who {
        Pairs::Same(groups) => {
            let is_alike = |queue: &Vec<usize>| queue.iter().all(|&person| groups.same(person, queue[0]));
            Some(groups.column) == column || queues.iter().all(is_alike)
        }
        Pairs::Different(_) => false,
    })
}

/// The numbers below `end`, from those nearest to `start`.
fn outwards(start: usize, end: usize) -> impl Iterator<Item = usize> {
    (0..end)
        .flat_map(move |step| [Some(start + step).filter(|&index| index < end), start.checked_sub(step + 1)])
        .flatten()
}

fn joins_team(board: &Board, person: PersonId, seat: SeatId) -> bool {
    board.model.team_of(person).is_none() || board.joins_team(person, seat)
}

/// Seats somebody, and as early as can be their team and whoever is to be near them; or else changes nothing.
fn seat_party(board: &mut Board, person: PersonId, seat: SeatId) -> bool {
    let (model, mark) = (board.model, board.mark());
    if board.seat_of(person).is_some() || !board.fits(person, seat) || !joins_team(board, person, seat) {
        return false;
    }
    board.sit(person, seat);
    let mut seated = vec![(person, seat)];
    while let Some((person, seat)) = seated.pop() {
        let team = &model.units[model.unit_of(person)];
        let partners = model.required(person).iter().filter(|partner| partner.wants_near);
        let companions =
            team.iter().map(|&mate| (mate, None)).chain(partners.map(|partner| (partner.person, Some(partner.scope))));
        for (companion, scope) in companions {
            if board.seat_of(companion).is_some() {
                continue;
            }
            let seats: Vec<SeatId> = match scope {
                Some(scope) => model.in_scope(seat, scope).collect(),
                None => team
                    .iter()
                    .filter_map(|&mate| board.seat_of(mate))
                    .flat_map(|own| model.near(own, Reach::TOUCH))
                    .collect(),
            };
            let fitting =
                seats.into_iter().filter(|&own| board.fits(companion, own) && joins_team(board, companion, own));
            let Some(own) = fitting.min_by_key(|&own| model.seats[own].rank) else {
                board.undo(mark);
                return false;
            };
            board.sit(companion, own);
            seated.push((companion, own));
        }
    }
    true
}

impl<'a, 'b> Dealer<'a, 'b> {
    fn new(board: Board<'a>, event: &'b Event, queues: &[Vec<usize>], manner: Manner) -> Self {
        let group = |queue: &Vec<usize>| {
            let others = queue.iter().filter(|&&person| !Order::exempts(&event.people[person]));
            Group { waiting: others.map(|&person| PersonId::new(person)).collect(), priority: 0, waited: 0 }
        };
        let (groups, turns, owners) = (queues.iter().map(group).collect(), BTreeSet::new(), FxHashMap::default());
        let mut dealer = Self { board, event, manner, groups, turns, owners };
        (0..queues.len()).for_each(|group| dealer.renew(group, 0));
        dealer
    }

    fn column(&self, seat: SeatId) -> Option<Column> {
        let Place { room, seat } = self.board.model.seats[seat].place;
        Some((room, Path::column(&self.event.rooms[room].room, seat)?))
    }

    /// Drops those at the group's head who have a seat, and gives it its place among the turns.
    fn renew(&mut self, index: usize, turn: i64) {
        let group = &mut self.groups[index];
        self.turns.remove(&(group.priority, index));
        while group.waiting.pop_front_if(|person| self.board.seat_of(*person).is_some()).is_some() {
            group.waited = 0;
        }
        group.priority = if self.manner.largest_first { -(group.waiting.len() as i64) } else { turn };
        self.turns.extend((!group.waiting.is_empty()).then_some((group.priority, index)));
    }

    fn run(mut self) -> Self {
        let mut asked = Vec::new();
        for (&seat, turn) in self.board.model.by_rank.iter().zip(1..) {
            let column = self.column(seat);
            let owner = column.and_then(|column| self.owners.get(&column)).copied();
            let lasting = owner.filter(|&owner| !self.groups[owner].waiting.is_empty());
            if self.board.occupant(seat).is_some() || (self.manner.whole_columns && owner != lasting) {
                continue;
            }
            asked.clear();
            let others = self.turns.iter().map(|&(_, group)| group).filter(|&group| Some(group) != lasting);
            asked.extend(lasting.into_iter().chain(others).take(tuning::GROUPS_ASKED));
            let of_heads = asked.iter().find(|&&group| self.seat_head(group, seat));
            let Some(&group) = of_heads.or_else(|| asked.iter().find(|&&group| self.seat_one_behind(group, seat)))
            else {
                continue;
            };
            if lasting.is_none() {
                self.owners.extend(column.map(|column| (column, group)));
            }
            self.renew(group, if lasting.is_none() { turn } else { self.groups[group].priority });
            self.board.commit();
        }
        self
    }

    /// The head may have been seated with somebody of another group.
    fn seat_head(&mut self, group: usize, seat: SeatId) -> bool {
        if self.groups[group].waiting.front().is_some_and(|&head| self.board.seat_of(head).is_some()) {
            self.renew(group, self.groups[group].priority);
        }
        self.groups[group].waiting.front().is_some_and(|&head| seat_party(&mut self.board, head, seat))
    }

    fn seat_one_behind(&mut self, group: usize, seat: SeatId) -> bool {
        let (group, mark) = (&mut self.groups[group], self.board.mark());
        let mut behind = 1..group.waiting.len().min(tuning::LOOKAHEAD);
        let Some(place) = behind.find(|&place| seat_party(&mut self.board, group.waiting[place], seat)) else {
            return false;
        };
        group.waited += 1;
        if group.waited > self.manner.patience {
            group.waiting.remove(place);
        } else {
            self.board.undo(mark);
        }
        group.waited > self.manner.patience
    }
}
