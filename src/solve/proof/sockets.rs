//! Too few sockets: a maximum flow from the people who need power, through their seats, to the outlets.

use std::collections::BTreeMap;

use super::flow::{Network, SINK, SOURCE, UNLIMITED};
use crate::solve::model::{Class, IdVec, Model, OutletId};
use crate::solve::reason::{Demand, Reason};

pub fn shortage(model: &Model) -> Vec<Reason> {
    let Some(sockets) = &model.sockets else { return Vec::new() };
    let mut network = Network::new();
    let outlets: IdVec<OutletId, usize> = sockets.outlets.iter().map(|_| network.node()).collect();
    sockets.outlets.with_ids().for_each(|(id, outlet)| network.join(outlets[id], SINK, outlet.sockets));
    let unlimited = network.node();
    network.join(unlimited, SINK, UNLIMITED);
    let classes: Vec<(&Class, usize)> =
        model.classes.iter().filter(|class| class.needs_power).map(|class| (class, network.node())).collect();
    for &(class, node) in &classes {
        let mut seats: BTreeMap<usize, usize> = BTreeMap::new();
        for &seat in &class.seats {
            *seats.entry(sockets.outlet_of.get(seat).map_or(unlimited, |outlet| outlets[outlet])).or_default() += 1;
        }
        network.join(SOURCE, node, class.people.len());
        for (outlet, seats) in seats {
            network.join(node, outlet, seats);
        }
    }
    let (served, on_source_side) = network.saturate();
    let lacking = classes.iter().map(|(class, _)| class.people.len()).sum::<usize>() - served;
    let demands: Vec<Demand> =
        classes.iter().filter(|&&(_, node)| on_source_side[node]).map(|(class, _)| Demand::of(class)).collect();
    let fit = demands.iter().map(|demand| demand.people).sum::<usize>() - lacking;
    Vec::from_iter((lacking > 0).then_some(Reason::TooFewSockets { demands, fit }))
}
