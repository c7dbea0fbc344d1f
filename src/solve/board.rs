//! Who sits where during a search, with the score kept up to date and a journal that can undo every change.

use std::cell::Cell;

use super::model::{
    Class, Id, IdVec, Model, OutletId, PartialMap, Partner, PersonId, Rank, Reach, RoomId, SeatId, UnitId,
};
use super::score::Score;
use super::tuning::{fill, steps};
use crate::event::{Aim, Fill, Place, Seating};

/// What one person on one seat adds to the score.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cost {
    pub clashes: i64,
    pub fill: i64,
}

/// A point to which changes can be undone.
#[derive(Clone, Copy)]
pub struct Mark(usize);

impl Mark {
    pub const LAST_COMMIT: Self = Self(0);
}

#[derive(Clone)]
pub struct Board<'a> {
    pub model: &'a Model,
    /// It counts moves, clashes and the fill. The other aims stay at 0.
    pub score: Score,
    occupant: PartialMap<SeatId, PersonId>,
    seat_of: PartialMap<PersonId, SeatId>,
    people_in: IdVec<RoomId, usize>,
    plugged_in: IdVec<OutletId, usize>,
    /// For each seat, how many people are on it or within its clearance.
    blockers: IdVec<SeatId, u32>,
    /// A bit for each rank whose seat is open.
    open: Vec<u64>,
    journal: Vec<(PersonId, SeatId, bool)>,
    steps: Cell<u64>,
}

impl<'a> Board<'a> {
    pub fn empty(model: &'a Model) -> Self {
        let (seats, people) = (model.seats.len(), &model.people);
        let mut open = vec![u64::MAX; seats / 64];
        open.push((1 << (seats % 64)) - 1);
        let mut score = Score::default();
        score.unseated = people.len() as i64;
        score.unseated_with_needs = people.iter().filter(|person| person.has_needs).count() as i64;
        score[Aim::Moves] = people.iter().filter(|person| person.old_seat.is_some()).count() as i64;
        Self {
            model,
            score,
            occupant: PartialMap::empty(&model.seats),
            seat_of: PartialMap::empty(people),
            people_in: IdVec::like(&model.rooms, 0),
            plugged_in: model.sockets.as_ref().map_or(IdVec::new(), |sockets| IdVec::like(&sockets.outlets, 0)),
            blockers: IdVec::like(&model.seats, 0),
            open,
            journal: Vec::new(),
            steps: Cell::new(0),
        }
    }

    /// A board with only the people who never move, as far as their pins can be kept.
    pub fn with_pins(model: &'a Model) -> Self {
        let mut board = Self::empty(model);
        for person in model.people.ids().filter(|&person| model.is_fixed(person)) {
            if let Some(seat) = model.class(person).pinned_seat() {
                board.sit_if_fits(person, seat);
            }
        }
        board
    }

    /// A board with each person on the seat given, if it is empty, whether or not that keeps the rules.
    pub fn with_seats(model: &'a Model, seat_of: impl Fn(PersonId) -> Option<SeatId>) -> Self {
        let mut first_on = PartialMap::empty(&model.seats);
        for person in model.people.ids().rev() {
            if let Some(seat) = seat_of(person) {
                first_on.set(seat, Some(person));
            }
        }
        let mut board = Self::with_occupants(model, &first_on);
        board.commit();
        board
    }

    /// They sit down in the order of the seats, in which neighbours are in the cache.
    pub fn with_occupants(model: &'a Model, occupant: &PartialMap<SeatId, PersonId>) -> Self {
        let mut board = Self::empty(model);
        for (person, seat) in model.seats.ids().filter_map(|seat| Some((occupant.get(seat)?, seat))) {
            board.sit(person, seat);
        }
        board
    }

    pub fn of(model: &'a Model, seating: &[Option<Place>]) -> Self {
        Self::with_seats(model, |person| model.find(seating[person.index()]?))
    }

    /// A board with the pins, and then those of these units that can be whole on the seats given.
    pub fn with_units(
        model: &'a Model,
        units: impl IntoIterator<Item = UnitId>,
        seat_of: impl Fn(PersonId) -> Option<SeatId>,
    ) -> Self {
        let mut board = Self::with_pins(model);
        for unit in units {
            let mark = board.mark();
            let sits = |&member: &PersonId| seat_of(member).is_some_and(|seat| board.sit_if_fits(member, seat));
            if !(model.units[unit].iter().all(sits) && board.is_joined(unit)) {
                board.undo(mark);
            }
        }
        board.commit();
        board
    }

    /// The board without the units that break a rule or are not whole.
    pub fn without_conflicts(&self) -> Self {
        Self::with_units(self.model, self.model.movable_units(), |person| self.seat_of(person))
    }

    pub fn seating(&self) -> Seating {
        self.model.people.ids().map(|person| Some(self.model.seats[self.seat_of(person)?].place)).collect()
    }

    /// Everyone who has a seat.
    pub fn seated(&self) -> impl Iterator<Item = (PersonId, SeatId)> {
        self.model.people.ids().filter_map(|person| Some((person, self.seat_of(person)?)))
    }

    pub fn is_complete(&self) -> bool {
        self.score.unseated == 0
    }

    #[inline]
    pub fn occupant(&self, seat: SeatId) -> Option<PersonId> {
        self.occupant.get(seat)
    }

    #[inline]
    pub fn seat_of(&self, person: PersonId) -> Option<SeatId> {
        self.seat_of.get(person)
    }

    /// The people on the seats that touch this one.
    pub fn touching(&self, seat: SeatId) -> impl Iterator<Item = PersonId> {
        self.model.near(seat, Reach::TOUCH).filter_map(|other| self.occupant(other))
    }

    #[inline]
    pub fn room_is_full(&self, seat: SeatId) -> bool {
        let room = self.model.seats[seat].room();
        self.model.rooms[room].limit.is_some_and(|limit| self.people_in[room] >= limit)
    }

    /// How many more people the seat's room takes, if it has a limit.
    pub fn places_left(&self, seat: SeatId) -> Option<usize> {
        let room = self.model.seats[seat].room();
        Some(self.model.rooms[room].limit?.saturating_sub(self.people_in[room]))
    }

    /// How many more of the class the seat's outlet serves, if they are counted.
    #[inline]
    pub fn sockets_left(&self, class: &Class, seat: SeatId) -> Option<usize> {
        self.model.outlet(class, seat).map(|(id, outlet)| outlet.sockets.saturating_sub(self.plugged_in[id]))
    }

    #[inline]
    pub fn outlet_is_full(&self, person: PersonId, seat: SeatId) -> bool {
        self.model.sockets.is_some() && self.sockets_left(self.model.class(person), seat) == Some(0)
    }

    /// Of these partners, the seated ones whose pair is not as it should be with the other on this seat.
    #[inline]
    pub fn unmet<'b>(&'b self, partners: &'b [Partner], seat: SeatId) -> impl Iterator<Item = &'b Partner> {
        self.count(partners.len());
        partners.iter().filter(move |partner| {
            self.seat_of(partner.person).is_some_and(|theirs| !self.model.meets(partner, seat, theirs))
        })
    }

    /// The clashes of the person's own wishes and earlier seats, on this seat.
    pub fn wishes_missed(&self, person: PersonId, seat: SeatId) -> i64 {
        let weights: i64 = self.unmet(self.model.wished(person), seat).map(|partner| i64::from(partner.weight)).sum();
        weights + i64::from(self.model.earlier_seats(person).contains(&seat))
    }

    /// Whether nobody is on the seat or within its clearance.
    #[inline]
    pub fn is_open(&self, seat: SeatId) -> bool {
        self.blockers[seat] == 0
    }

    /// The open seats from a rank on, cheapest first.
    pub fn open_from(&self, rank: Rank) -> impl Iterator<Item = SeatId> {
        let first = rank.index() / 64;
        self.open[first..].iter().zip(first..).flat_map(move |(&word, index)| {
            self.count(1);
            let word = if index == first { word & u64::MAX << (rank.index() % 64) } else { word };
            set_bits(word).map(move |bit| self.model.by_rank[Rank::new(64 * index + bit)])
        })
    }

    pub fn steps(&self) -> u64 {
        self.steps.get()
    }

    #[inline]
    pub fn count(&self, steps: usize) {
        self.steps.set(self.steps.get() + steps as u64);
    }

    /// Visits whoever has the seat, then the neighbours and partners with whom the person would break a rule there, until `visit`
    /// says no. Returns whether it never did. As the innermost loop of most searches, it is not an iterator.
    #[inline]
    pub fn all_obstacles(&self, person: PersonId, seat: SeatId, mut visit: impl FnMut(PersonId) -> bool) -> bool {
        let near = self.model.at_risk(seat);
        self.count(near.len() + steps::LOOK);
        if self.occupant(seat).is_some_and(|other| !visit(other)) {
            return false;
        }
        for (near, closeness) in near {
            if let Some(other) = self.occupant(near)
                && self.model.conflict(person, other, seat, closeness)
                && !visit(other)
            {
                return false;
            }
        }
        self.model.named.is_none() || self.unmet(self.model.required(person), seat).all(|partner| visit(partner.person))
    }

    pub fn obstacles(&self, person: PersonId, seat: SeatId) -> Vec<PersonId> {
        let mut obstacles = Vec::new();
        self.all_obstacles(person, seat, |other| {
            obstacles.push(other);
            true
        });
        obstacles
    }

    /// Whether somebody without a seat could take this one. It does not ask whether their team is whole.
    pub fn fits(&self, person: PersonId, seat: SeatId) -> bool {
        self.model.allows(person, seat)
            && !self.room_is_full(seat)
            && !self.outlet_is_full(person, seat)
            && self.all_obstacles(person, seat, |_| false)
    }

    /// Whether the seat touches the person's team, or none of the team has a seat.
    pub fn joins_team(&self, person: PersonId, seat: SeatId) -> bool {
        let unit = self.model.unit_of(person);
        self.touching(seat).any(|other| self.model.unit_of(other) == unit)
            || self.model.units[unit].iter().all(|&member| self.seat_of(member).is_none())
    }

    /// Whether the unit's members all have seats, which are joined by touching.
    pub fn is_joined(&self, unit: UnitId) -> bool {
        let members @ [_, _, ..] = &self.model.units[unit][..] else { return true };
        let (mut joined, mut visited) = (vec![members[0]], 0);
        while joined.len() < members.len()
            && let Some(seat) = joined.get(visited).and_then(|&member| self.seat_of(member))
        {
            for other in self.touching(seat) {
                if self.model.unit_of(other) == unit && !joined.contains(&other) {
                    joined.push(other);
                }
            }
            visited += 1;
        }
        joined.len() == members.len()
    }

    pub fn cost(&self, person: PersonId, seat: SeatId) -> Cost {
        let (model, spreads) = (self.model, self.model.fill == Fill::Spread);
        let mut cost = Cost { clashes: 0, fill: model.seats[seat].cost };
        if model.named.is_some() {
            cost.clashes = self.wishes_missed(person, seat);
        }
        if !model.soft.is_empty() || spreads {
            let near = model.neighbours.all(seat);
            self.count(near.len());
            for (other, closeness) in near.filter_map(|(other, closeness)| Some((self.occupant(other)?, closeness))) {
                cost.clashes +=
                    model.soft.iter().filter(|soft| soft.is_broken_by(person, other, closeness)).count() as i64;
                if spreads && model.unit_of(person) != model.unit_of(other) {
                    cost.fill += fill::crowding(closeness.ring());
                }
            }
        }
        cost
    }

    /// Takes the other board's seating if that is better.
    pub fn keep_better(&mut self, other: Self) {
        if other.score < self.score {
            *self = other;
        }
    }
}

/// Changes, and undoing them.
impl Board<'_> {
    pub fn sit(&mut self, person: PersonId, seat: SeatId) {
        self.journal.push((person, seat, true));
        self.apply(person, seat, true);
    }

    pub fn sit_if_fits(&mut self, person: PersonId, seat: SeatId) -> bool {
        let fits = self.fits(person, seat);
        if fits {
            self.sit(person, seat);
        }
        fits
    }

    pub fn unseat(&mut self, person: PersonId) {
        if let Some(seat) = self.seat_of(person) {
            self.journal.push((person, seat, false));
            self.apply(person, seat, false);
        }
    }

    pub fn unseat_unit(&mut self, unit: UnitId) {
        self.model.units[unit].iter().for_each(|&member| self.unseat(member));
    }

    fn apply(&mut self, person: PersonId, seat: SeatId, sits: bool) {
        let (model, sign) = (self.model, if sits { 1 } else { -1 });
        debug_assert_eq!(self.occupant(seat), (!sits).then_some(person));
        self.occupant.set(seat, sits.then_some(person));
        self.seat_of.set(person, sits.then_some(seat));
        let (cost, who, at) = (self.cost(person, seat), &model.people[person], &model.seats[seat]);
        self.score.unseated -= sign;
        self.score.unseated_with_needs -= sign * i64::from(who.has_needs);
        self.score[Aim::Moves] -= sign * i64::from(who.old_seat == Some(seat));
        self.score[Aim::Clashes] += sign * cost.clashes;
        self.score[Aim::Fill] += sign * cost.fill;
        self.people_in[at.room()] = self.people_in[at.room()].wrapping_add_signed(sign as isize);
        if model.sockets.is_some()
            && let Some((outlet, _)) = model.outlet(model.class(person), seat)
        {
            self.plugged_in[outlet] = self.plugged_in[outlet].wrapping_add_signed(sign as isize);
        }
        let blocked = model.neighbours.candidates(seat, at.clearance);
        self.count(blocked.len() + steps::CHANGE);
        self.add_blockers(seat, sign as i32);
        for (other, _) in blocked.filter(|&(_, closeness)| at.clearance.covers(closeness)) {
            self.add_blockers(other, sign as i32);
        }
    }

    #[inline]
    fn add_blockers(&mut self, seat: SeatId, change: i32) {
        let (blockers, rank) = (&mut self.blockers[seat], self.model.seats[seat].rank.index());
        *blockers = blockers.wrapping_add_signed(change);
        let word = &mut self.open[rank / 64];
        *word = *word & !(1 << (rank % 64)) | u64::from(*blockers == 0) << (rank % 64);
    }

    pub fn mark(&self) -> Mark {
        Mark(self.journal.len())
    }

    /// Who has sat on or left which seat since a mark, with whether they sat.
    pub fn changes_since(&self, mark: Mark) -> impl DoubleEndedIterator<Item = (PersonId, SeatId, bool)> {
        self.journal[mark.0..].iter().copied()
    }

    /// The seats that people have left since a mark.
    pub fn vacated_since(&self, mark: Mark) -> impl Iterator<Item = SeatId> {
        self.changes_since(mark).filter_map(|(_, seat, sits)| (!sits).then_some(seat))
    }

    /// The people who have sat down since a mark, with the seats that they now have.
    pub fn seated_since(&self, mark: Mark) -> impl Iterator<Item = (PersonId, SeatId)> {
        self.changes_since(mark).filter_map(|(person, _, sat)| Some((person, self.seat_of(person).filter(|_| sat)?)))
    }

    pub fn undo(&mut self, mark: Mark) {
        for index in (mark.0..self.journal.len()).rev() {
            let (person, seat, sits) = self.journal[index];
            self.apply(person, seat, !sits);
        }
        self.journal.truncate(mark.0);
    }

    pub fn commit(&mut self) {
        self.journal.clear();
    }
}

/// The places of a word's ones, lowest first.
pub fn set_bits(word: u64) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(word), |word| Some(word & word.wrapping_sub(1)));
    rests.take_while(|&word| word != 0).map(|word| word.trailing_zeros() as usize)
}
