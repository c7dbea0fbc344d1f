//! The tables and chairs that `fill = "even"` would take if only the pins were in its way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use crate::event::{Event, Level, Place, Zone};
use crate::room::Pattern;
use crate::solve::model::EvenTarget;

/// The tables in the order in which they are taken: those with a pin, and then the largest.
pub struct Quotas(Vec<Table>);

#[derive(Default)]
struct Table {
    room: usize,
    /// The usable ones.
    seats: Vec<usize>,
    pinned_seats: Vec<usize>,
    people: usize,
}

impl Quotas {
    pub fn new(event: &Event, least_tables: usize) -> Self {
        let mut tables: BTreeMap<Zone, Table> = BTreeMap::new();
        for (room, venue) in event.rooms.iter().enumerate() {
            for seat in venue.usable() {
                let zone = event.zone(Place { room, seat }, Level::Table);
                tables.entry(zone).or_insert_with(|| Table { room, ..Table::default() }).seats.push(seat);
            }
        }
        for person in &event.people {
            if let Some(table) = event.pinned_table(person).and_then(|zone| tables.get_mut(&zone)) {
                table.people += 1;
                table.pinned_seats.extend(person.requests().seat);
            }
        }
        let mut tables: Vec<Table> = tables.into_values().collect();
        tables.sort_by_key(|table| (table.people == 0, Reverse(table.seats.len())));
        let (everyone, mut chairs) = (event.people.len(), 0);
        let is_taken = |&(place, table): &(usize, &Table)| {
            let is_needed = chairs < everyone || table.people > 0 || place < least_tables;
            chairs += table.seats.len();
            is_needed
        };
        // Water filling: each person goes to the emptiest table that has a chair.
        let taken = tables.iter().enumerate().take_while(is_taken);
        let mut emptiest: BinaryHeap<_> = taken.map(|(place, table)| Reverse((table.people, place))).collect();
        let mut waiting = everyone - tables.iter().map(|table| table.people).sum::<usize>();
        while let Some(Reverse((people, place))) = emptiest.pop().filter(|_| waiting > 0) {
            if people < tables[place].seats.len() {
                (tables[place].people, waiting) = (people + 1, waiting - 1);
                emptiest.push(Reverse((people + 1, place)));
            }
        }
        Self(tables)
    }

    /// The people at each table that has any.
    pub fn people(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|table| table.people).filter(|&people| people > 0)
    }

    pub fn tables(&self) -> usize {
        self.0.len()
    }

    pub fn target(&self) -> EvenTarget {
        let squares = self.people().map(|people| (people * people) as i64).sum();
        EvenTarget { tables: self.people().count() as i64, squares }
    }

    /// The chairs of the quotas cost nothing. The others of those tables come next, and then table after table.
    pub fn costs(&self, event: &Event) -> Vec<Vec<i64>> {
        let mut costs: Vec<Vec<i64>> = event.rooms.iter().map(|venue| vec![0; venue.room.seats().len()]).collect();
        let mut beyond = self.0.iter().map(|table| table.seats.len()).max().unwrap_or(0);
        for table in &self.0 {
            for (place, seat) in table.chair_to_chair(event).into_iter().enumerate() {
                let cost = if table.people > 0 { (place + 1).saturating_sub(table.people) } else { beyond + place };
                costs[table.room][seat] = cost as i64;
            }
            beyond += if table.people > 0 { 0 } else { table.seats.len() };
        }
        costs
    }
}

impl Table {
    /// The pinned seats, and then each next to an earlier one if it can be.
    fn chair_to_chair(&self, event: &Event) -> Vec<usize> {
        let (mut left, mut touching): (BTreeSet<usize>, _) = (self.seats.iter().copied().collect(), BTreeSet::new());
        let (mut pins, mut order) = (self.pinned_seats.iter().copied(), Vec::new());
        while let Some(seat) = pins.next().or_else(|| touching.pop_first()).or_else(|| left.first().copied()) {
            if left.remove(&seat) {
                order.push(seat);
                touching
                    .extend(event.rooms[self.room].room.near(seat, Pattern::Cross).filter(|next| left.contains(next)));
            }
        }
        order
    }
}
