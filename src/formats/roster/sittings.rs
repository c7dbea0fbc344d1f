//! The sittings that the roster's rows name, however each is spelt.

use rustc_hash::FxHashMap;

use super::folders::sitting_folder;
use super::rows::Roster;
use super::sitting_name::SittingName;
use crate::error::Error;
use crate::formats::settings::{Settings, Spec};
use crate::formats::source::Files;
use crate::formats::time::Name;
use crate::message::{Key, message};
use crate::text::{key, list, number, quoted, tidy};

/// Past this, the column is not one of sittings.
const MAX_SITTINGS: usize = 2000;

impl Roster {
    /// Lists the sittings, and gives each row its own. A row whose cells are empty gets none.
    pub(super) fn find_sittings(&mut self, settings: &Settings, files: &dyn Files) -> Result<(), Error> {
        let (mut known, mut by_key, mut first_rows) = (FxHashMap::default(), FxHashMap::default(), Vec::new());
        for (index, row) in self.rows.iter_mut().enumerate() {
            let cells: Vec<&str> = self.roles.sitting.iter().map(|&column| row.fields[column].as_str()).collect();
            row.sitting = cells.iter().all(|cell| !cell.is_empty()).then(|| {
                *known.entry(cells.join(" ")).or_insert_with_key(|name: &String| {
                    *by_key.entry(key(name)).or_insert_with(|| {
                        first_rows.push((tidy(name), index));
                        first_rows.len() - 1
                    })
                })
            });
        }
        if first_rows.len() > MAX_SITTINGS {
            let (found, most) = (number(first_rows.len()), number(MAX_SITTINGS));
            let message = message!("{} gives {found} sittings, which is past the limit of {most}", Key::Sitting);
            return Err(settings.error("sitting", message));
        }
        let spelling = |(text, row): (String, usize)| {
            let cells: Vec<&str> = self.roles.sitting.iter().map(|&column| self.rows[row].time_in(column)).collect();
            let (folder, read) = (sitting_folder(files, &settings.spec.folders, &text), Name::read(&cells.join(" ")));
            let read =
                if settings.spec.time.is_untimed(&text) { Name { start: None, end: None, ..read } } else { read };
            SittingName { text, other_spellings: Vec::new(), folder, read }
        };
        let places;
        let spellings: Vec<SittingName> = first_rows.into_iter().map(spelling).collect();
        refuse_shared_folders(&spellings, settings)?;
        (self.sittings, places) = merged(&spellings, settings, files)?;
        self.add_old_names(settings, files);
        self.rows.iter_mut().for_each(|row| row.sitting = row.sitting.map(|spelling| places[spelling]));
        Ok(())
    }

    /// Each round is a sitting. A row that has none is in them all.
    pub(super) fn name_rounds(&mut self, rounds: usize, settings: &Settings, files: &dyn Files) -> Result<(), Error> {
        if !self.roles.sitting.is_empty() {
            let message = message!(
                "{} seats everyone in every round, so it cannot go with {}: remove one",
                Key::Rounds,
                Key::Sitting.in_full()
            );
            return Err(settings.error("rounds", message));
        }
        let round = |text: String| {
            let folder = sitting_folder(files, &settings.spec.folders, &text);
            SittingName {
                read: Name { start: None, end: None, ..Name::read(&text) },
                text,
                other_spellings: Vec::new(),
                folder,
            }
        };
        self.sittings = (1..=rounds).map(|number| round(format!("Round {number}"))).collect();
        Ok(())
    }

    /// A room that was for a renamed sitting still is.
    fn add_old_names(&mut self, settings: &Settings, files: &dyn Files) {
        let Spec { rooms, folders, .. } = &settings.spec;
        for name in rooms.iter().flat_map(|room| &room.sittings.0).filter(|_| !folders.is_empty()) {
            let folder =
                Some(sitting_folder(files, folders, name)).filter(|own| folders.values().any(|kept| kept == own));
            if let Some(sitting) =
                self.sittings.iter_mut().find(|own| Some(&own.folder) == folder.as_ref() && !own.is_called(name))
            {
                sitting.other_spellings.push(name.clone());
            }
        }
    }
}

/// A renamed sitting's old name may come back.
fn refuse_shared_folders(spellings: &[SittingName], settings: &Settings) -> Result<(), Error> {
    for (name, folder) in &settings.spec.folders {
        let sharing: Vec<String> =
            spellings.iter().filter(|own| own.folder == *folder).map(|own| quoted(&own.text)).collect();
        if sharing.len() > 1 {
            let (both, name) = (list(sharing, 2), quoted(name));
            return Err(
                settings.error(folder, message!("{both} would share one plan: remove {name} under {}", Key::Folders))
            );
        }
    }
    Ok(())
}

/// One sitting for all spellings that have one folder or say the same, and each spelling's place among those.
/// A spelling that has a folder already gives the name, and two that each have one stay apart.
fn merged(
    spellings: &[SittingName],
    settings: &Settings,
    files: &dyn Files,
) -> Result<(Vec<SittingName>, Vec<usize>), Error> {
    let (calendar, mut places) = (settings.calendar(spellings.iter()), vec![0; spellings.len()]);
    let (mut names, mut by_folder, mut by_meaning) = (Vec::new(), FxHashMap::default(), FxHashMap::default());
    let (stored, new): (Vec<_>, Vec<_>) =
        spellings.iter().enumerate().partition(|(_, own)| files.has_folder(&own.folder));
    for (turn, &(index, own)) in stored.iter().chain(&new).enumerate() {
        let meaning = Some((calendar.when(&own.read), &own.read.rest)).filter(|(when, _)| when.start.is_some());
        let alike = || by_meaning.get(&meaning?).filter(|_| turn >= stored.len());
        let place = by_folder.get(&own.folder).or_else(alike).copied().unwrap_or(names.len());
        match names.get_mut(place) {
            Some(SittingName { text, read, .. }) if calendar.when(read) != calendar.when(&own.read) => {
                let both = list([text.as_str(), &own.text].map(quoted), 2);
                return Err(settings.error(
                    "sitting",
                    format!("the sittings {both} differ only in their marks: write one in another way"),
                ));
            }
            Some(SittingName { other_spellings, .. }) => other_spellings.push(own.text.clone()),
            None => names.push(own.clone()),
        }
        by_folder.entry(&own.folder).or_insert(place);
        if let Some(meaning) = meaning {
            by_meaning.entry(meaning).or_insert(place);
        }
        places[index] = place;
    }
    Ok((names, places))
}
