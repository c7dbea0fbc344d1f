//! What a packing counts in each zone, and how much of it each zone holds.

use super::bound::{counted, least_splits};
use crate::event::Aim;
use crate::solve::aims::criterion;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{ClassId, Groups, IdVec, Model, Partner, PersonId, Scope, SeatId};
use crate::solve::search::capacities::Capacities;
use crate::solve::tuning::packing as tuning;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Resource {
    Class(ClassId),
    /// A column, and one of its groups.
    Group(u8, u32),
}

/// People who go into one zone, and what they take of it.
pub struct Item {
    pub people: Vec<PersonId>,
    pub amounts: Vec<(Resource, usize)>,
    /// Of its classes, the one with the fewest zones.
    pub narrowest: ClassId,
    /// Those of its people who have a pair to keep.
    pub paired: Vec<PersonId>,
}

/// For each person, the pairs that a choice of zones can break, each with the scope of those zones.
pub type Pairs = IdVec<PersonId, Vec<Partner>>;

/// What is asked of the groups of a column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// Few zones for each: the aim that the packing is for, or one of smaller zones, or a rule on rivals.
    Gather { is_own: bool },
    /// No more of one in a zone than can keep apart there, by its place among the capacities for that.
    Scatter(usize),
    /// Each thinly spread, since its members are to be far from each other.
    Spread,
    /// By its place among the model's mixes.
    Mix(usize),
}

pub struct Problem<'a> {
    pub model: &'a Model,
    pub scope: Scope,
    pub capacities: Capacities<'a>,
    /// The people that each zone is trusted to hold.
    pub holds: Vec<usize>,
    /// If there are last resorts: the people whom each zone holds outside them, and the most who may be in them in all.
    pub checked: Option<(Vec<usize>, i64)>,
    /// Whether a packing could not be seated. The groups that keep apart are then spread too.
    pub has_failed: bool,
    /// No packing has fewer splits.
    pub least: i64,
    pub columns: Vec<(&'a Groups, Demand)>,
    pub pairs: Pairs,
    /// Each zone's, from the cheapest.
    pub seats: Vec<Vec<SeatId>>,
    /// For each zone, about what the seats of none, one, two and more people cost.
    pub fills: Vec<Vec<i64>>,
    /// For each class, whether some zone has fewer seats for it than for others.
    is_confined: IdVec<ClassId, bool>,
}

impl<'a> Problem<'a> {
    pub fn new(model: &'a Model, aim: Aim, scope: Scope, pairs: Pairs, met: &Board) -> Self {
        let capacities = Capacities::new(model, scope);
        let of_aims = model.aims.iter().filter_map(|(own, groups)| match own {
            Aim::SameBuilding | Aim::SameRoom | Aim::SameTable if *own >= aim => {
                Some((groups, Demand::Gather { is_own: *own == aim }))
            }
            Aim::Far => Some((groups, Demand::Spread)),
            _ => None,
        });
        let scattered =
            capacities.scattered_columns.iter().enumerate().map(|(place, own)| (own.0, Demand::Scatter(place)));
        let mixes = model.mixes.iter().enumerate().map(|(place, (groups, _))| (groups, Demand::Mix(place)));
        // Each border between rivals wastes seats.
        let rivals =
            model.hard.iter().filter_map(|hard| Some((hard.rival_groups()?, Demand::Gather { is_own: false })));
        let columns = of_aims.chain(rivals).chain(scattered).chain(mixes).collect();
        let mut seats = vec![Vec::new(); model.zones(scope)];
        model.by_rank.iter().for_each(|&seat| seats[model.zone(seat, scope)].push(seat));
        let fills = |(seats, &people): (&Vec<SeatId>, &usize)| {
            let costs = (0..people).map(|person| model.seats[seats[person * seats.len() / people]].cost);
            [0].into_iter().chain(costs).scan(0, |sum, cost| Some(*sum + cost).inspect(|&now| *sum = now)).collect()
        };
        let open = capacities.of_zone.iter().filter(|&&people| people > 0).count();
        let is_confined = |zones: &Vec<(usize, usize)>| {
            zones.len() < open || zones.iter().any(|&(zone, people)| people < capacities.of_zone[zone])
        };
        Self {
            fills: seats.iter().zip(&capacities.of_zone).map(fills).collect(),
            is_confined: capacities.of_class.iter().map(is_confined).collect(),
            holds: capacities.of_zone.clone(),
            has_failed: false,
            checked: (model.has_tally(Aim::Unchecked) && met.is_complete()).then(|| checked(model, scope, met)),
            least: model.groups(aim).map_or(0, |groups| least_splits(model, groups, &capacities)),
            model,
            scope,
            capacities,
            columns,
            pairs,
            seats,
        }
    }

    pub fn item(&self, people: &[PersonId]) -> Item {
        let classes = || people.iter().map(|&person| self.model.people[person].class);
        let of_column = |(column, &(groups, _)): (usize, &(&'a Groups, Demand))| {
            let grouped = people.iter().filter(move |&&person| !groups.is_alone(person));
            grouped.map(move |&person| Resource::Group(column as u8, groups.of(person) as u32))
        };
        let confined = classes().filter(|&class| self.is_confined[class]).map(Resource::Class);
        Item {
            amounts: counted(confined.chain(self.columns.iter().enumerate().flat_map(of_column))),
            narrowest: classes()
                .min_by_key(|&class| self.capacities.of_class[class].len())
                .unwrap_or(self.model.people[people[0]].class),
            paired: people.iter().copied().filter(|&person| !self.pairs[person].is_empty()).collect(),
            people: people.to_vec(),
        }
    }

    /// Some of the atoms as one item.
    pub fn joined(&self, atoms: &[Item], some: &[usize]) -> Item {
        self.item(&some.iter().flat_map(|&atom| &atoms[atom].people).copied().collect::<Vec<_>>())
    }

    /// The item's groups that are to have few zones.
    pub fn gathered(&self, item: &Item) -> impl Iterator<Item = Resource> {
        item.amounts.iter().map(|&(resource, _)| resource).filter(|resource| {
            matches!(*resource, Resource::Group(column, _) if matches!(self.columns[column as usize].1, Demand::Gather { .. }))
        })
    }

    pub fn is_gathered(&self, item: &Item) -> bool {
        self.gathered(item).next().is_some()
    }

    pub fn largest(&self) -> usize {
        self.holds.iter().copied().max().unwrap_or(0)
    }

    pub fn zones_for(&self, item: &Item) -> impl Iterator<Item = usize> {
        self.capacities.of_class[item.narrowest].iter().map(|&(zone, _)| zone)
    }

    pub fn any_zone_for(&self, item: &Item, budget: &mut Budget) -> Option<usize> {
        budget.pick(&self.capacities.of_class[item.narrowest]).map(|(zone, _)| zone)
    }

    /// The zones for an item; for one of many small ones, a sample.
    pub fn choices(&self, item: &Item, budget: &mut Budget) -> Vec<usize> {
        let sample = tuning::ZONES_PER_PERSON * item.people.len();
        if self.capacities.of_class[item.narrowest].len() <= sample {
            return self.zones_for(item).collect();
        }
        (0..sample).filter_map(|_| self.any_zone_for(item, budget)).collect()
    }

    /// The zones that were full hold no more than sat there. If that leaves seats enough, the others are distrusted as much.
    pub fn learn(&mut self, sitting: &[usize], is_full: &[bool]) {
        let of_full =
            |people: &[usize]| people.iter().zip(is_full).filter(|own| *own.1).map(|own| own.0).sum::<usize>();
        let (held, trusted) = (of_full(sitting), of_full(&self.capacities.of_zone).max(1));
        self.has_failed = true;
        for distrusts_others in [true, false] {
            let holds = |zone: usize| match is_full[zone] {
                true => sitting[zone],
                false if distrusts_others => (self.capacities.of_zone[zone] * held / trusted).max(sitting[zone]),
                false => usize::MAX,
            };
            let holds: Vec<usize> = (0..sitting.len()).map(|zone| holds(zone).min(self.holds[zone])).collect();
            if holds.iter().sum::<usize>() * 100 >= self.model.people.len() * (100 + tuning::LEAST_SLACK_PERCENT) {
                return self.holds = holds;
            }
        }
    }
}

/// Latecomers may be in last resorts, beside as many as are there now.
fn checked(model: &Model, scope: Scope, met: &Board) -> (Vec<usize>, i64) {
    let mut holds = vec![0; model.zones(scope)];
    for (room, people) in model.rooms.iter().zip(Capacities::new(model, Scope::Room).of_zone) {
        if let Some(seat) = room.seats().next().filter(|_| !room.is_last_resort) {
            holds[model.zone(seat, scope)] += people;
        }
    }
    (holds, criterion(Aim::Unchecked).measure(met) + (model.people.len() - model.listed) as i64)
}
