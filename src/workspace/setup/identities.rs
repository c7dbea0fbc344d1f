//! Keeps pairs, leave-outs and joined files with their people, when the roster or its column of ids changes.

use rustc_hash::FxHashMap;

use super::pair_lines::Lines;
use crate::error::Error;
use crate::event::Lookup;
use crate::formats::roster::{Roster, gather};
use crate::formats::settings::{Editor, JoinSpec, RosterSpec, Settings, one_or_list};
use crate::formats::source::Files;
use crate::formats::table::Listing;
use crate::text::names::{could_be_one_person, ids_by_name, words};
use crate::workspace::state::Folder;

/// The people before and after a change.
struct Successors {
    rosters: [Roster; 2],
    ids: [Lookup; 2],
    /// The new id of each name that only one person has.
    by_name: FxHashMap<Vec<String>, Option<String>>,
}

impl Successors {
    fn new(rosters: [Roster; 2]) -> Self {
        let by_name = ids_by_name(rosters[1].people().map(|(id, name)| (id.to_owned(), name)));
        Self { ids: rosters.each_ref().map(|roster| Lookup::new(roster.people().map(|(id, _)| id))), rosters, by_name }
    }

    fn name(&self, when: usize, id: &str) -> Option<&str> {
        self.ids[when].find(id).map(|row| self.rosters[when].rows[row].name.as_str())
    }

    /// What now stands for whoever had an id, if the id no longer does: their new id, or else their name.
    fn of(&self, id: &str) -> Option<String> {
        let (name, holder) = (self.name(0, id).filter(|name| !name.is_empty())?, self.name(1, id));
        if holder.is_some_and(|holder| could_be_one_person(holder, name)) {
            return None;
        }
        self.by_name.get(&words(name)).cloned().flatten().or(holder.map(|_| name.to_owned()))
    }
}

/// `editor` has the `new` settings.
pub(super) fn follow(old: &Settings, new: &Settings, editor: &mut Editor, drafts: &mut Folder) -> Result<(), Error> {
    let (Some(was), Some(is)) = (&old.spec.roster, &new.spec.roster) else { return Ok(()) };
    let has_same_files = was.files == is.files && was.sheet.0 == is.sheet.0;
    if has_same_files && was.identifying()[0] == is.identifying()[0] {
        return Ok(());
    }
    if has_same_files {
        keep_matches(was, is, editor)?;
    }
    let has_pairs = new.spec.rules.pairs.is_some() && new.spec.rules.pairs == old.spec.rules.pairs;
    if !has_pairs && is.ignore.0.is_empty() && (has_same_files || is.join.is_empty()) {
        return Ok(());
    }
    let successors = Successors::new([gather::alone(old, drafts), gather::alone(&editor.finish(old)?, drafts)]);
    if !has_same_files {
        note_earlier_names(was, new, &successors, editor, drafts)?;
    }
    // An id that nobody has now may still be that of a joined file's row.
    let left_out = is.ignore.0.iter().flat_map(|id| {
        let successor = successors.of(id).filter(|_| was.ignore.0.contains(id));
        let stays = successor.is_none() || successors.name(1, id).is_none();
        stays.then(|| id.clone()).into_iter().chain(successor.filter(|own| !is.ignore.0.contains(own)))
    });
    let left_out: Vec<String> = left_out.collect();
    if left_out != is.ignore.0 {
        editor.set(&["roster"], "ignore", Some(left_out.iter().collect()))?;
    }
    match Lines::read(new, drafts)
        .ok()
        .filter(|_| has_pairs)
        .and_then(|lines| lines.with_people(|id| successors.of(id)))
    {
        Some(lines) => lines.save(editor, drafts),
        None => Ok(()),
    }
}

/// Where a joined file that stays has ids which are now other people's, so that it is asked whom it means.
fn note_earlier_names(
    was: &RosterSpec,
    new: &Settings,
    successors: &Successors,
    editor: &mut Editor,
    files: &dyn Files,
) -> Result<(), Error> {
    let roster = new.roster()?;
    for (index, join) in roster.join.iter().enumerate() {
        let goes_by_id = |own: &JoinSpec| own.file == join.file && own.matches.0.is_empty();
        let (true, Ok(table)) = (goes_by_id(join) && was.join.iter().any(goes_by_id), new.joined_table(join, files))
        else {
            continue;
        };
        let columns = join.id_columns(roster);
        let Ok(listing) = Listing::new(&table, &columns) else { continue };
        let Some(column) = listing.find(columns[0]) else { continue };
        for id in listing.rows().map(|row| listing.get(row, column)).filter(|id| !join.earlier_names.contains_key(*id))
        {
            if let (Some(name), Some(holder)) = (successors.name(0, id), successors.name(1, id))
                && !could_be_one_person(name, holder)
            {
                editor.set_entry(&["roster", "join", &index.to_string()], "earlier_names", id, Some(name.into()))?;
            }
        }
    }
    Ok(())
}

/// A joined file that went by the id goes on by the column that was the id.
fn keep_matches(was: &RosterSpec, is: &RosterSpec, editor: &mut Editor) -> Result<(), Error> {
    let columns = if was.id.0.is_empty() { &was.name.0[..] } else { &was.id.0[..1] };
    for (index, (join, now)) in was.join.iter().zip(&is.join).enumerate() {
        if join.matches.0.is_empty() && now.matches.0.is_empty() {
            let (table, own) = (["roster", "join", &index.to_string()], now.id_columns(was));
            editor.set(&table, "id", one_or_list(&own.into_iter().map(str::to_owned).collect::<Vec<_>>()))?;
            editor.set(&table, "match", one_or_list(columns))?;
        }
    }
    Ok(())
}
