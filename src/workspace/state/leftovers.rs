//! Plans, latecomers and check-ins in the event's folder that may be another event's, or that nothing reads any more.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::folder::{Folder, SITTINGS};
use crate::error::{Answer, Error};
use crate::formats::event::Period;
use crate::formats::table::{self, Listing, Purpose, TableOptions, unguard};
use crate::formats::week::Sitting;
use crate::message::{Key, Origin, Owner};
use crate::text::{count, list, quoted};

/// `sharers` are the other event files that write to the same plan.
pub fn questions(folder: &Folder, period: &Period, sharers: &[String]) -> Vec<Error> {
    let (whole, sittings) = (folder.of_sitting(None), &period.week.sittings);
    let mut own: Vec<Folder> = sittings.iter().map(|sitting| whole.of_known(&sitting.name)).collect();
    let mut questions = about_renamed(&whole, period, &own);
    if sittings.is_empty() {
        own.push(whole.clone());
    } else if whole.store.exists(&whole.late_path()) {
        let question = "do these latecomers need seats? Each sitting has a late.csv in its own folder: if so, move their rows there, or to the roster";
        let answer = Answer::stating("They need none", "no seat for the late.csv outside the sittings");
        questions.push(Origin::of(&whole.late_path()).error(question).asking([answer]));
    }
    questions.extend(about_sharers(&whole, &own, sharers));
    questions
}

/// Until a plan is there, nothing can be overwritten.
fn about_sharers(whole: &Folder, own: &[Folder], sharers: &[String]) -> Option<Error> {
    let store = sharers.first().map(|_| whole.store)?;
    let is_anothers =
        |folder: &&Folder| store.exists(&folder.plan) && whole.author_of(&folder.plan) != Some(whole.name());
    let (plan, others) = (Origin::of(&own.iter().find(is_anothers)?.plan), list(sharers, 5));
    let question =
        format!("whose is {plan}? This event shares its plan, latecomers, check-ins and print pack with {others}");
    Some(Origin::of(&whole.settings).error(question).asking([
        Answer::new("This event needs its own", Key::State.set(whole.own_state())),
        Answer::stating("It is this event's", format!("{} may replace the plan of {others}", whole.name())),
    ]))
}

fn ids_in(folder: &Folder, plan: &Path) -> Option<FxHashSet<String>> {
    let table = table::read(&folder.store.read(plan).ok()?, &TableOptions::default(), Purpose::People).ok()?;
    let listing = Listing::new(&table, &["room", "seat", "id"]).ok()?;
    let id = listing.find("id")?;
    Some(listing.rows().map(|row| unguard(listing.get(row, id)).to_owned()).collect())
}

/// A sitting has no plan, and a folder that is no sitting's has one for mostly the same people. `own` has the
/// sittings' folders.
fn about_renamed(whole: &Folder, period: &Period, own: &[Folder]) -> Vec<Error> {
    /// Where everybody is in every sitting, all fit.
    const MOST_CHOICES: usize = 8;
    let unplanned = period.week.sittings.iter().zip(own).filter(|(_, folder)| !whole.store.exists(&folder.plan));
    let unplanned: Vec<&Sitting> = unplanned.map(|(sitting, _)| sitting).collect();
    let in_use: FxHashSet<&str> = period.week.sittings.iter().map(|sitting| sitting.name.folder.as_str()).collect();
    let folders = whole
        .stored_sittings()
        .into_iter()
        .filter(|(name, _)| !unplanned.is_empty() && !in_use.contains(name.as_str()));
    let mut left: Vec<_> = folders
        .filter(|(_, plan)| whole.author_of(plan).is_none_or(|author| author == whole.name()))
        .filter_map(|(name, plan)| Some((name, ids_in(whole, &plan)?)))
        .collect();
    left.sort_by(|a, b| a.0.cmp(&b.0));
    let question = |Sitting { name, rows, .. }: &Sitting| {
        let shared = |ids: &FxHashSet<String>| {
            rows.iter().filter(|&&row| ids.contains(period.whole.event.people[row].id.as_str())).count()
        };
        let mut alike: Vec<_> = left.iter().map(|(folder, ids)| (shared(ids), ids.len(), folder)).collect();
        alike.retain(|&(shared, all, _)| 2 * shared > all.min(rows.len()));
        alike.sort_by_key(|&(shared, all, _)| all + rows.len() - 2 * shared);
        let &(shared, _, first) = alike.first()?;
        alike.retain(|&(own, all, folder)| folder == first || 3 * own > all + rows.len());
        let question = format!(
            "has the sitting {} been renamed? It has no plan, but {SITTINGS}/{first} has one for {} of it, and is no sitting's now",
            quoted(&name.text),
            count(shared, "person")
        );
        let keep = |&(.., folder): &(_, _, &String)| {
            let setting = Key::Folders.set(folder.as_str()).of(Owner::Entry(name.text.clone()));
            Answer::new(format!("Keep the seats, latecomers and check-ins of {folder}"), setting)
        };
        let is_new = Answer::stating("It is a new sitting", format!("{} is a new sitting", name.text));
        Some(
            Origin::of(&whole.settings)
                .error(question)
                .asking(alike.iter().take(MOST_CHOICES).map(keep).chain([is_new])),
        )
    };
    unplanned.into_iter().filter_map(question).collect()
}
