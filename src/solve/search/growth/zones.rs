//! A first seating in which teams that may touch share a zone, so that few seats go to the gaps between rivals.

use std::cmp::Reverse;

use super::blocks::Blocks;
use crate::event::Aim;
use crate::solve::board::Board;
use crate::solve::budget::Budget;
use crate::solve::model::{Groups, Model, PersonId, Reach, Scope, SeatId, UnitId};
use crate::solve::search::Packer;
use crate::solve::tuning::aims::MOST_PACKED_TABLES;
use crate::solve::tuning::growth as tuning;

/// The groups of a `rivals` rule, if any has several units.
pub fn allies(model: &Model) -> Option<&Groups> {
    let rivals = model.hard.iter().filter_map(|hard| hard.rival_groups());
    rivals.filter(|groups| groups.sizes.len() < model.units.len()).max_by_key(|groups| groups.sizes.len())
}

/// Group after group, each spreading breadth first from the first seat that nobody covers.
pub fn seat_in_zones<'a>(model: &'a Model, groups: &Groups, budget: &mut Budget) -> Board<'a> {
    let (mut blocks, mut all) = (Blocks::new(Board::with_pins(model)), groups.members());
    budget.shuffle(&mut all);
    let mut uncovered = model.seats.ids().peekable();
    for members in all {
        let mut units: Vec<UnitId> = members.iter().map(|&member| model.unit_of(member)).collect();
        units
            .sort_by_key(|&unit| (model.choices(model.most_constrained(unit)), Reverse(model.units[unit].len()), unit));
        units.dedup();
        let mut zone: Vec<SeatId> = members.iter().filter_map(|&member| blocks.board.seat_of(member)).collect();
        for unit in units {
            let leader: PersonId = model.most_constrained(unit);
            while uncovered.next_if(|&seat| blocks.is_covered(seat)).is_some() {}
            let recent = &zone[zone.len().saturating_sub(tuning::ZONE_ANCHORS)..];
            let mut anchors = recent
                .iter()
                .flat_map(|&seat| model.near(seat, Reach::TOUCH))
                .chain(uncovered.clone().take(tuning::ZONE_ANCHORS));
            if blocks.seats(unit).next().is_none()
                && anchors.any(|anchor| seat_whole(&mut blocks, leader, anchor, budget))
            {
                zone.extend(blocks.seats(unit));
            }
        }
    }
    blocks.board
}

fn seat_whole(blocks: &mut Blocks, leader: PersonId, anchor: SeatId, budget: &mut Budget) -> bool {
    let (model, unit) = (blocks.board.model, blocks.board.model.unit_of(leader));
    if blocks.sit_if_fits(leader, anchor) {
        blocks.grow(unit, budget);
    }
    let is_whole = blocks.seats(unit).count() == model.units[unit].len();
    if is_whole {
        blocks.commit();
    } else {
        blocks.undo();
    }
    is_whole
}

/// Where there are many tables, the groups are packed to them, since a table that rivals share wastes seats.
pub fn seat_at_tables<'a>(model: &'a Model, budget: &mut Budget) -> Option<Board<'a>> {
    allies(model).filter(|_| (2 * model.rooms.len()..=MOST_PACKED_TABLES).contains(&model.tables.len()))?;
    let mut blocks = Blocks::new(Board::with_pins(model));
    let packed = Packer::new(model, Aim::SameTable, Scope::Table, &blocks.board).pack(budget);
    let mut units: Vec<UnitId> = model.movable_units().collect();
    units.sort_by_key(|&unit| (model.choices(model.most_constrained(unit)), Reverse(model.units[unit].len())));
    for leader in units.into_iter().map(|unit| model.most_constrained(unit)) {
        let mut seats = packed[leader].into_iter().flat_map(|seat| model.in_scope(seat, Scope::Table));
        seats.any(|seat| seat_whole(&mut blocks, leader, seat, budget));
    }
    Some(blocks.board)
}
