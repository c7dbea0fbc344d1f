//! Seats people on a solution's columns.

use super::Program;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{ColumnId, IdVec, SeatId, UnitId};
use crate::solve::search::seat_on_block;

impl Program {
    fn block(&self, column: ColumnId) -> &[SeatId] {
        let seats = &self.columns[column].seats;
        &self.seats[seats.start as usize..seats.end as usize]
    }

    /// The board has the pinned people. A unit for which a dropped rule leaves no column stays without a seat.
    pub fn seat<'a>(&self, mut board: Board<'a>, chosen: &[ColumnId], budget: &mut Budget) -> Board<'a> {
        let mut left = chosen.to_vec();
        left.sort_unstable();
        left.retain(|&column| {
            let stayer = self.columns[column].stayer;
            !stayer.is_some_and(|unit| seat_on_block(&mut board, unit, self.block(column), budget))
        });
        let is_waiting = |board: &Board, unit: UnitId| board.seat_of(board.model.units[unit][0]).is_none();
        let mut waiting: IdVec<_, Vec<UnitId>> = self.kinds.iter().map(|kind| kind.units.clone()).collect();
        for units in waiting.iter_mut() {
            units.retain(|&unit| is_waiting(&board, unit));
        }
        for column in left {
            let units = &mut waiting[self.columns[column].kind];
            if let Some(place) =
                units.iter().rposition(|&unit| seat_on_block(&mut board, unit, self.block(column), budget))
            {
                units.swap_remove(place);
            }
        }
        board.commit();
        board
    }

    pub fn seats_of(&self, chosen: &[ColumnId]) -> Vec<SeatId> {
        chosen.iter().flat_map(|&column| self.block(column)).copied().collect()
    }
}
