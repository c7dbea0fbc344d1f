//! Who has which seat in a real room, as people come and go.

use std::collections::BTreeSet;

use super::gaps::Gaps;
use crate::room::{Condition, Pattern, Room, Seat};

/// Seats people in a room as they come.
///
/// *Nearest* means the least walk, then the smallest column, then the line closest to the front.
///
/// ```
/// use hallplan::{arrive::Arrivals, room::Room};
///
/// let room = Room::from_map("@.....\n.##.##")?;
/// let mut arrivals = Arrivals::new(&room);
/// assert_eq!(arrivals.any().unwrap().label(), "A1");
/// assert_eq!(arrivals.table().unwrap().label(), "A3");
/// assert!(arrivals.party(2).is_none());
/// arrivals.leave("A1")?;
/// assert_eq!(arrivals.party(2).unwrap().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Complexity
///
/// [`any`](Self::any), [`table`](Self::table) and [`leave`](Self::leave) take O(log seats), amortised over
/// the searches of [`party`](Self::party).
#[derive(Clone, Debug)]
pub struct Arrivals<'a> {
    pub(super) room: &'a Room,
    /// The usable seats, nearest first. A seat's place here is its rank.
    pub(super) by_rank: Vec<usize>,
    pub(super) rank: Vec<Option<u32>>,
    pub(super) free: BTreeSet<u32>,
    pub(super) taken: Vec<bool>,
    /// From the first party on.
    pub(super) gaps: Option<Gaps>,
    tables: Vec<Table>,
    /// The rank of the nearest seat of each table where nobody sits.
    empty_tables: BTreeSet<u32>,
}

#[derive(Clone, Debug, Default)]
struct Table {
    nearest: Option<u32>,
    sitting: u32,
}

/// Why nobody can leave a seat.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LeaveError {
    /// The room has no seat with this label.
    #[error("the room has no seat {0:?}")]
    NoSuchSeat(String),
    /// Nobody sits on the seat with this label.
    #[error("seat {0} is not taken")]
    NotTaken(String),
}

impl<'a> Arrivals<'a> {
    /// Starts with the seats that the room's map shows as taken, in O(cells + seats log seats).
    #[must_use]
    pub fn new(room: &'a Room) -> Self {
        let by_rank = room.nearest_first();
        let mut tables = vec![Table::default(); room.tables().count()];
        let mut rank = vec![None; room.seats().len()];
        for (&seat, place) in by_rank.iter().zip(0..) {
            rank[seat] = Some(place);
            tables[room.tables().of(seat)].nearest.get_or_insert(place);
        }
        let mut arrivals = Self {
            room,
            free: (0..by_rank.len() as u32).collect(),
            empty_tables: tables.iter().filter_map(|table| table.nearest).collect(),
            taken: vec![false; rank.len()],
            gaps: None,
            by_rank,
            rank,
            tables,
        };
        for (index, _) in room.seats().iter().enumerate().filter(|(_, seat)| seat.condition == Condition::Taken) {
            arrivals.take(index);
        }
        arrivals
    }

    /// Takes the nearest free seat.
    pub fn any(&mut self) -> Option<&'a Seat> {
        let &rank = self.free.first()?;
        Some(self.take(self.by_rank[rank as usize]))
    }

    /// Takes the nearest seat at a table where nobody sits. A table is a block of chairs that touch.
    pub fn table(&mut self) -> Option<&'a Seat> {
        let &rank = self.empty_tables.first()?;
        Some(self.take(self.by_rank[rank as usize]))
    }

    /// Frees the seat with this label.
    ///
    /// # Errors
    ///
    /// If there is no such seat, or it is not taken.
    pub fn leave(&mut self, label: &str) -> Result<(), LeaveError> {
        let seat = self.room.position(label).ok_or_else(|| LeaveError::NoSuchSeat(label.to_owned()))?;
        if !std::mem::take(&mut self.taken[seat]) {
            return Err(LeaveError::NotTaken(label.to_owned()));
        }
        self.free.extend(self.rank[seat]);
        if let Some((gaps, rank)) = self.gaps.as_mut().zip(self.rank[seat]) {
            self.room
                .near(seat, Pattern::Cross)
                .filter_map(|other| self.rank[other])
                .for_each(|other| gaps.forget(other));
            gaps.unexamined.insert(rank);
        }
        let table = &mut self.tables[self.room.tables().of(seat)];
        table.sitting -= 1;
        if table.sitting == 0 {
            self.empty_tables.extend(table.nearest);
        }
        Ok(())
    }

    pub(super) fn take(&mut self, seat: usize) -> &'a Seat {
        self.taken[seat] = true;
        if let Some(rank) = self.rank[seat] {
            self.free.remove(&rank);
            if let Some(gaps) = &mut self.gaps {
                gaps.forget(rank);
                gaps.unexamined.remove(&rank);
            }
        }
        let table = &mut self.tables[self.room.tables().of(seat)];
        table.sitting += 1;
        if let (1, Some(rank)) = (table.sitting, table.nearest) {
            self.empty_tables.remove(&rank);
        }
        &self.room.seats()[seat]
    }
}
