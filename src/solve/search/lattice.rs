//! Regular tilings for `far`: the seats fall into the cosets of a lattice, and a group has one coset of each room.
//!
//! Local search seldom finds such a tiling in a full room, since nearly right ones are far from it.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::cosets::{Demand, trade};
use super::ejection::eject;
use super::greedy::densest_seats;
use super::min_conflicts::{Moves, min_conflicts};
use crate::event::Aim;
use crate::room::{Point, median};
use crate::solve::aims::far::Gaps;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Groups, Id, IdVec, Model, PersonId, Position, RoomId, SeatId, ids};
use crate::solve::tuning::{
    far as tuning,
    fresh::{EJECTION_FOR_SINGLES, PATIENCE_IN_PLACE},
};

/// In Hermite normal form: it is spanned by `(across, 0)` and `(shift, down)`.
#[derive(Clone, Copy)]
struct Lattice {
    across: usize,
    shift: usize,
    down: usize,
    /// Whether aisles count among its columns and lines, as if they had seats.
    counts_aisles: bool,
}

impl Lattice {
    fn coset(self, cells: Cells) -> usize {
        let (column, line) = cells[usize::from(self.counts_aisles)];
        line % self.down * self.across + (column + (self.across - self.shift) * (line / self.down)) % self.across
    }

    /// The length of its shortest vector, with columns and lines so far apart.
    fn shortest(self, step: Point) -> f64 {
        let mut least = self.across as f64 * step.x;
        for times in 1.. {
            let (side, y) = (self.shift * times % self.across, (self.down * times) as f64 * step.y);
            if y >= least {
                break;
            }
            least = least.min(Point { x: side.min(self.across - side) as f64 * step.x, y }.length());
        }
        least
    }
}

/// The members of a group who can move, and the room and building that they must keep to, if any.
struct Item {
    group: usize,
    room: Option<RoomId>,
    building: Option<RoomId>,
    people: Vec<PersonId>,
}

impl Item {
    fn rooms(&self, model: &Model) -> impl Iterator<Item = RoomId> {
        let rooms = ids(self.room.map_or(0..model.rooms.len(), |room| room.index()..room.index() + 1));
        rooms.filter(|&room| self.building.is_none_or(|own| own == model.rooms[room].building))
    }
}

/// How many of an item's people get seats of one coset of a room.
struct Portion {
    room: RoomId,
    coset: usize,
    people: usize,
}

/// The items' portions, and the people who have none.
struct Allotment {
    left_over: usize,
    /// The pins that are not in their groups' cosets.
    misplaced: usize,
    portions: Vec<Vec<Portion>>,
    /// For a group and a room.
    coset_of: FxHashMap<(usize, RoomId), usize>,
}

impl Allotment {
    fn faults(&self) -> usize {
        self.left_over + self.misplaced
    }
}

/// A column and a line, without the aisles and with them.
type Cells = [(usize, usize); 2];

pub struct Lattices {
    /// Each room's seats from the dearest, with their columns and lines counted among these seats alone.
    seats: IdVec<RoomId, Vec<(SeatId, Cells)>>,
    items: Vec<Item>,
    /// Of each person who is pinned to a seat: their group and room, and where the seat is.
    pins: Vec<((usize, RoomId), Cells)>,
    /// The widest last.
    untried: Vec<(Gaps, Lattice)>,
}

impl Lattices {
    pub fn new(board: &Board, groups: &Groups) -> Self {
        let (model, mut by_room, mut items) =
            (board.model, IdVec::like(&board.model.rooms, Vec::new()), BTreeMap::new());
        let is_known = |seat: SeatId| !model.room_of(seat).is_last_resort;
        let seated = board.seated().filter(|&(_, seat)| is_known(seat));
        for (person, seat) in seated.filter(|&(person, _)| !groups.is_alone(person) && !model.is_fixed(person)) {
            let is_gathered = |aim| model.groups(aim).is_some_and(|groups| !groups.is_alone(person));
            let keeps_room = model.class(person).room.is_some() || is_gathered(Aim::SameRoom);
            let room = keeps_room.then(|| model.seats[seat].room());
            let building = is_gathered(Aim::SameBuilding).then(|| model.room_of(seat).building);
            items.entry((groups.of(person), room, building)).or_insert_with(Vec::new).push(person);
        }
        let mut items: Vec<Item> =
            items.into_iter().map(|((group, room, building), people)| Item { group, room, building, people }).collect();
        items.sort_by_key(|item| (item.room.is_none(), item.building.is_none(), Reverse(item.people.len())));
        for item in &mut items {
            item.people.sort_by_key(|&person| model.choices(person));
        }
        let pool = if model.has_teams() || items.is_empty() { Vec::new() } else { densest_seats(model) };
        let pinned = |seat: SeatId| board.occupant(seat).filter(|&person| model.is_fixed(person));
        let pinned_seats = model.seats.ids().filter(|&seat| pinned(seat).is_some());
        for seat in pool.iter().copied().chain(pinned_seats).filter(|&seat| is_known(seat)) {
            by_room[model.seats[seat].room()].push(seat);
        }
        let (mut seats, mut steps, mut pins) = (IdVec::new(), Vec::new(), Vec::new());
        for mut room in by_room.iter().cloned() {
            room.sort_by_key(|&seat| Reverse(model.seats[seat].rank));
            let (columns, x) = ranks(model, &room, |position| position.across, |at| at.x);
            let (lines, y) = ranks(model, &room, |position| position.down, |at| at.y);
            steps.push((room.len(), Point { x, y }));
            let cells = columns.into_iter().zip(lines).map(|(column, line)| [0, 1].map(|way| (column[way], line[way])));
            let mut room: Vec<(SeatId, Cells)> = room.into_iter().zip(cells).collect();
            let of_pin = |(seat, cells): (SeatId, Cells)| {
                let person = pinned(seat).filter(|&person| !groups.is_alone(person))?;
                Some(((groups.of(person), model.seats[seat].room()), cells))
            };
            pins.extend(room.extract_if(.., |&mut (seat, _)| pinned(seat).is_some()).filter_map(of_pin));
            seats.push(room);
        }
        let (largest, step) = steps.into_iter().max_by_key(|&(seats, _)| seats).unwrap_or_default();
        let most = items
            .iter()
            .map(|item| 2 * pool.len() / item.people.len())
            .min()
            .unwrap_or(0)
            .min(largest)
            .min(tuning::MOST_COSETS);
        let mut untried: Vec<_> = (1..=most).flat_map(|index| widest(index, step)).collect();
        if seats.iter().flat_map(|room: &Vec<(SeatId, Cells)>| room).any(|(_, cells)| cells[0] != cells[1]) {
            let with_aisles = |&(gaps, lattice): &(Gaps, Lattice)| (gaps, Lattice { counts_aisles: true, ..lattice });
            untried = untried.iter().map(with_aisles).chain(untried.iter().copied()).collect();
        }
        untried.sort_by_key(|&(gaps, lattice)| (gaps, lattice.across * lattice.down));
        Self { seats, items, pins, untried }
    }

    /// A full seating on the widest lattice left, if that is wider than `to_beat`, and that lattice's distance.
    pub fn next<'a>(&mut self, board: &Board<'a>, to_beat: Gaps, budget: &mut Budget) -> Option<(Board<'a>, Gaps)> {
        let limit =
            budget.spent() + budget.steps(tuning::LATTICE_SHARES).max(budget.fixed_steps(6 * tuning::TRADING_STEPS));
        let mut best: Option<(Allotment, Lattice, Gaps)> = None;
        // Of lattices that are equally wide, another may suit the pins better.
        while let Some((gaps, lattice)) = self.untried.pop_if(|&mut (gaps, _)| {
            let may_be_better = best.as_ref().is_none_or(|(best, _, own)| best.misplaced > 0 && gaps == *own);
            gaps > to_beat && may_be_better && budget.spent() < limit
        }) {
            let allotment = self.best_allotment(board.model, lattice, budget);
            if allotment.left_over == 0 && best.as_ref().is_none_or(|(best, ..)| allotment.misplaced < best.misplaced) {
                best = Some((allotment, lattice, gaps));
            }
        }
        let (allotment, lattice, gaps) = best?;
        self.untried.retain(|&(other, _)| other < gaps);
        Some((self.seat(board.model, lattice, allotment.portions, budget), gaps))
            .filter(|(board, _)| board.is_complete())
    }

    /// The greedy one; or after a near miss, what comes of trading cosets.
    fn best_allotment(&self, model: &Model, lattice: Lattice, budget: &mut Budget) -> Allotment {
        let cosets = lattice.across * lattice.down;
        let mut sizes = IdVec::like(&model.rooms, vec![0; cosets]);
        for (room, seats) in self.seats.with_ids() {
            for &(_, cell) in seats {
                sizes[room][lattice.coset(cell)] += 1;
            }
            budget.spend(4 * (seats.len() + cosets) as u64);
        }
        let allot = |coset_of, budget: &Budget| {
            let mut allotment = self.allot(model, sizes.clone(), coset_of, budget);
            let is_misplaced = |&&(key, cells): &&_| allotment.coset_of.get(&key) != Some(&lattice.coset(cells));
            allotment.misplaced = self.pins.iter().filter(is_misplaced).count();
            allotment
        };
        let greedy = allot(FxHashMap::default(), budget);
        let is_near_miss = greedy.faults() > 0 && greedy.left_over <= model.people.len() / tuning::NEAR_MISS;
        // Within one room, the greedy choice is as good as any.
        let has_choice =
            !self.pins.is_empty() || (model.rooms.len() > 1 && self.items.iter().any(|item| item.room.is_none()));
        if !is_near_miss
            || !has_choice
            || !self.may_hold(&sizes)
            || self.items.len() * model.rooms.len() > tuning::MOST_TRADED
        {
            return greedy;
        }
        let of_item =
            |item: &Item| Demand { group: item.group, rooms: item.rooms(model).collect(), people: item.people.len() };
        let demands: Vec<Demand> = self.items.iter().map(of_item).collect();
        let pins: Vec<_> = self.pins.iter().map(|&(key, cells)| (key, lattice.coset(cells))).collect();
        let traded = allot(trade(&sizes, &demands, &pins, budget), budget);
        std::cmp::min_by_key(greedy, traded, |own| (own.left_over, own.misplaced))
    }

    /// Whether there would be seats enough if the groups had the largest cosets of every room.
    fn may_hold(&self, sizes: &IdVec<RoomId, Vec<usize>>) -> bool {
        let groups: BTreeSet<usize> = self.items.iter().map(|item| item.group).collect();
        let of_room = |sizes: &Vec<usize>| {
            let mut sizes = sizes.clone();
            sizes.sort_unstable();
            sizes.iter().rev().take(groups.len()).sum::<usize>()
        };
        sizes.iter().map(of_room).sum::<usize>() >= self.items.iter().map(|item| item.people.len()).sum()
    }

    /// Where its group has none yet, an item gets the largest cosets that are left, and for the last of its people the
    /// smallest that holds them.
    fn allot(
        &self,
        model: &Model,
        mut free: IdVec<RoomId, Vec<usize>>,
        coset_of: FxHashMap<(usize, RoomId), usize>,
        budget: &Budget,
    ) -> Allotment {
        let mut places: IdVec<RoomId, usize> = model.rooms.iter().map(|room| room.capped(usize::MAX)).collect();
        let is_traded = !coset_of.is_empty();
        let mut allotment = Allotment { left_over: 0, misplaced: 0, portions: Vec::new(), coset_of };
        for item in &self.items {
            let (mut left, mut portions) = (item.people.len(), Vec::new());
            while left > 0 && (is_traded || allotment.left_over <= model.people.len() / tuning::NEAR_MISS) {
                let cosets = item.rooms(model).flat_map(|room| {
                    let own = allotment.coset_of.get(&(item.group, room));
                    own.map_or(0..free[room].len(), |&coset| coset..coset + 1).map(move |coset| (room, coset))
                });
                let portion = |(room, coset): (RoomId, usize)| {
                    budget.spend(2);
                    Portion { room, coset, people: left.min(places[room]).min(free[room][coset]) }
                };
                let best = cosets.map(portion).min_by_key(|own| (Reverse(own.people), free[own.room][own.coset]));
                let Some(portion @ Portion { room, coset, people: 1.. }) = best else { break };
                left -= portion.people;
                places[room] -= portion.people;
                free[room][coset] -= portion.people;
                allotment.coset_of.insert((item.group, room), coset);
                portions.push(portion);
            }
            allotment.left_over += left;
            allotment.portions.push(portions);
        }
        allotment
    }

    /// An item's people swap until they keep the rules. Whoever then does not is seated anywhere.
    fn seat<'a>(
        &self,
        model: &'a Model,
        lattice: Lattice,
        portions: Vec<Vec<Portion>>,
        budget: &mut Budget,
    ) -> Board<'a> {
        let mut cosets = IdVec::like(&model.rooms, vec![Vec::new(); lattice.across * lattice.down]);
        for (room, seats) in self.seats.with_ids() {
            for &(seat, cell) in seats {
                cosets[room][lattice.coset(cell)].push(seat);
            }
        }
        let (mut board, mut item_of) = (Board::with_pins(model), IdVec::like(&model.people, usize::MAX));
        for (number, (item, mut portions)) in self.items.iter().zip(portions).enumerate() {
            for &person in &item.people {
                item_of[person] = number;
                for portion in portions.iter_mut().filter(|portion| portion.people > 0) {
                    let seats = &mut cosets[portion.room][portion.coset];
                    let allowed = || seats.iter().rposition(|&seat| model.allows(person, seat));
                    let fitting =
                        seats.iter().rev().take(tuning::SEATS_TRIED).position(|&seat| board.fits(person, seat));
                    if let Some(place) = fitting.map(|back| seats.len() - 1 - back).or_else(allowed) {
                        board.sit(person, seats.remove(place));
                        portion.people -= 1;
                        break;
                    }
                }
            }
        }
        min_conflicts(&mut board, Moves::Among(&item_of), budget.steps(PATIENCE_IN_PLACE), budget);
        let mut board = board.without_conflicts();
        eject(&mut board, None, budget.steps(EJECTION_FOR_SINGLES), budget);
        board
    }
}

/// Each seat's place among the values that the seats have along an axis, and its steps from the first; and the usual step.
fn ranks(
    model: &Model,
    seats: &[SeatId],
    value: fn(Position) -> u32,
    axis: fn(Point) -> f64,
) -> (Vec<[usize; 2]>, f64) {
    let at = |seat: SeatId| axis(model.points[seat]);
    let (values, places): (Vec<u32>, Vec<f64>) = seats
        .iter()
        .map(|&seat| (value(model.positions[seat]), at(seat)))
        .collect::<BTreeMap<_, _>>()
        .into_iter()
        .unzip();
    let step = median(places.array_windows().map(|[a, b]| (b - a).abs())).unwrap_or(1.0).max(0.5);
    let of_seat = |&seat: &SeatId| {
        let rank = values.partition_point(|&other| other < value(model.positions[seat]));
        [rank, ((places[rank] - places[0]).abs() / step).round() as usize]
    };
    (seats.iter().map(of_seat).collect(), step)
}

/// The lattices with so many cosets whose shortest vectors are the longest.
fn widest(cosets: usize, step: Point) -> Vec<(Gaps, Lattice)> {
    let widths = (1..=cosets).filter(|&across| cosets.is_multiple_of(across));
    let lattices = widths.flat_map(|across| {
        (0..across).map(move |shift| Lattice { across, shift, down: cosets / across, counts_aisles: false })
    });
    let mut lattices: Vec<_> = lattices.map(|lattice| (Gaps::new(lattice.shortest(step)), lattice)).collect();
    lattices.sort_by_key(|&(gaps, _)| Reverse(gaps));
    lattices.truncate(tuning::LATTICES_PER_INDEX);
    lattices
}
