//! Which desk cards differ from those that were printed before.

use maud::{Markup, html};
use rustc_hash::FxHashSet;

use super::pack::{Pack, Reprint};
use crate::event::{Entry, Plan, Public};
use crate::text::{digest, natural_order};

/// What stands before the digests of a pack's cards in its index.
const DIGESTS: &str = "data-cards=\"";

impl Pack<'_> {
    /// Of all that somebody's card says, but for the plan's fingerprint.
    fn card_digest(&self, person: usize) -> String {
        let (listed, (room, seat)) = (&self.listed[person], self.event.labels(self.seating[person]));
        let more: Vec<String> = self.shown(person).chain(self.paper(person)).collect();
        // A place card has no title.
        let title = if self.event.printing.kind.is_informal() { "" } else { &self.event.title };
        let text = [title, room, seat, &listed.shown, &listed.aside, &more.join("\n")].join("\n");
        format!("{:010x}", digest(text.as_bytes()) >> 24)
    }

    /// It goes into the index, for the next pack to compare its cards with.
    pub(super) fn card_digests(&self) -> Markup {
        let digests: Vec<String> = self.by_room.iter().flatten().map(|&(person, _)| self.card_digest(person)).collect();
        html! { template data-cards=(digests.join(" ")) {} }
    }

    /// Without the `index` of the earlier plan's pack, only seats, papers and names can be compared.
    pub fn compared_with(&self, earlier: Plan, index: Option<&str>) -> Reprint {
        let event = self.event;
        let digests =
            index.map(|page| page.split_once(DIGESTS).and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default());
        let digests: Option<FxHashSet<&str>> = digests.map(|all| all.split(' ').collect());
        let reads_alike = |person: usize, old: &Entry| {
            let has_name = old.name.is_empty() || old.name == event.people[person].name || event.public == Public::Id;
            let has_paper = event.find_paper(&old.paper) == event.find_paper(self.plan.paper(person));
            has_name && has_paper && digests.as_ref().is_none_or(|old| old.contains(&*self.card_digest(person)))
        };
        let is_kept = |person: usize| {
            let has_seat = self.seating[person].is_some() && self.seating[person] == earlier.seating[person];
            has_seat && earlier.entries[person].as_ref().is_some_and(|old| reads_alike(person, old))
        };
        let is_kept: Vec<bool> = (0..event.people.len()).map(is_kept).collect();
        let changed = earlier.entries.iter().zip(&is_kept).filter_map(|(old, kept)| old.as_ref().filter(|_| !kept));
        let mut withdrawn: Vec<Entry> =
            changed.chain(&earlier.strangers).filter(|old| old.has_seat()).cloned().collect();
        withdrawn.sort_by_cached_key(|old| (natural_order(&old.room), natural_order(&old.seat)));
        let is_new = is_kept.iter().zip(self.seating).map(|(kept, place)| !kept && place.is_some()).collect();
        Reprint { is_new, withdrawn, earlier }
    }
}
