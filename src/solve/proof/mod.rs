//! Reasons why no plan can exist. Each rests on an upper bound, never on the best arrangement found.

mod capacity;
mod flow;
mod groups;
mod pairs;
mod pins;
mod seats;
mod sockets;
mod teams;

use super::model::Model;
use super::reason::Reason;
use super::relax::Relaxed;
use super::tuning::proof::MOST_REASONS;
pub use capacity::{by_room, fit, seats_of};

/// Reasons that each prove the model impossible; none if no proof is found.
pub fn impossibility(model: &Model) -> Vec<Reason> {
    let proofs: [fn(&Model) -> Vec<Reason>; 6] = [
        pins::contradictions,
        seats::shortage,
        sockets::shortage,
        pairs::contradictions,
        groups::too_large_to_part,
        teams::too_large_to_join,
    ];
    let mut reasons = proofs.iter().map(|proof| proof(model)).find(|reasons| !reasons.is_empty()).unwrap_or_default();
    reasons.truncate(MOST_REASONS);
    reasons
}

/// The proof that teams, with the clearance between them, take more seats than there are.
pub fn teams_do_not_fit(model: &Model, relaxed: &Relaxed) -> Option<Reason> {
    let rivals = model.hard.iter().filter(|constraint| constraint.rival_groups().is_some()).map(|rivals| rivals.rule);
    (relaxed.most_people < model.people.len())
        .then(|| Reason::TeamsDoNotFit { fit: relaxed.most_people, rivals: rivals.collect() })
}
