//! Paper versions in a plan.

use crate::event::{Entry, Event, Field, Plan, paper_clashes, seated};
use crate::message::{Message, message};
use crate::room::Pattern;
use crate::solve::deal_papers;
use crate::text::{count, list, number};

/// Gives a paper to everyone who has a seat and none yet.
pub fn deal(event: &Event, plan: &mut Plan) {
    if event.papers.is_empty() {
        return;
    }
    let kept = (0..event.people.len()).map(|person| event.find_paper(plan.paper(person))).collect();
    for (entry, paper) in plan.entries.iter_mut().zip(deal_papers(event, &plan.seating, kept)) {
        if let Some((entry, paper)) = entry.as_mut().zip(paper) {
            entry.paper = Field::new(&event.papers[paper]);
        }
    }
}

/// Takes back the papers of all who have not been handed theirs, and deals those again.
pub fn deal_again(event: &Event, plan: &mut Plan, is_present: impl Fn(&str) -> bool) {
    plan.entries.iter_mut().flatten().filter(|entry| !is_present(&entry.id)).for_each(|entry| entry.paper.clear());
    deal(event, plan);
}

fn copies<'a>(event: &Event, rows: impl Iterator<Item = &'a Entry>) -> Vec<usize> {
    let mut counts = vec![0; event.papers.len()];
    rows.filter(|entry| entry.has_seat())
        .filter_map(|entry| event.find_paper(&entry.paper))
        .for_each(|paper| counts[paper] += 1);
    counts
}

/// Whether a version has been added since the deal. Among a handful of people, its only holder may just have left.
pub(super) fn lacks_a_version(event: &Event, plan: &Plan) -> bool {
    let counts = copies(event, plan.entries.iter().flatten().chain(&plan.strangers));
    counts.contains(&0) && counts.iter().any(|&copies| copies > 2)
}

/// The `cross` neighbours with the same paper, and what there is to say of the papers.
pub(super) fn findings(event: &Event, plan: &Plan) -> (usize, Vec<Message>) {
    /// Four seats that all touch each other need this many.
    const FOR_DIAGONALS: usize = 4;
    if event.papers.is_empty() {
        return (0, Vec::new());
    }
    let counts = copies(event, plan.entries.iter().flatten());
    let counts = event.papers.iter().zip(counts).map(|(paper, copies)| format!("{} of {paper}", number(copies)));
    let mut sentences = vec![message!("Papers: {}.", list(counts, 26))];
    let cross = paper_clashes(event, plan, Pattern::Cross);
    let diagonal = paper_clashes(event, plan, Pattern::Around) - cross;
    let is_undrawn = |(_, place): (usize, crate::event::Place)| event.rooms[place.room].room.is_undrawn();
    if !seated(&plan.seating).all(is_undrawn) {
        let proviso = event.told(&plan.seating).proviso();
        sentences.push(match (cross, diagonal) {
            (0, 0) => message!("No neighbours have the same paper{proviso}, diagonal ones included."),
            (0, _) => message!("Nobody{proviso} has the paper of the person beside, ahead or behind, but it is the same for {} of diagonal neighbours.", count(diagonal, "pair")),
            _ => message!("The paper is the same for {} beside or behind each other, and for {} of diagonal neighbours.", count(cross, "pair"), count(diagonal, "pair")),
        });
    }
    if diagonal > 0 && event.papers.len() < FOR_DIAGONALS {
        sentences.push(message!(
            "{} versions are too few to cover diagonals in full rows: that takes {FOR_DIAGONALS}.",
            event.papers.len()
        ));
    }
    if lacks_a_version(event, plan) {
        sentences.push("A version is dealt to nobody. A repair deals again to all who have not checked in.".into());
    }
    if seated(&plan.seating).any(is_undrawn) {
        sentences.push("In a room that is not drawn, it cannot be told whether neighbours have the same paper.".into());
    }
    (cross, sentences)
}
