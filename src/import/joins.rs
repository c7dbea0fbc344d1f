//! Files that give the roster more columns: added, replaced by a newer one, and matched with a new roster.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::guess::{self, JoinGuess};
use crate::error::Error;
use crate::formats::encoding::Charset;
use crate::formats::roster::{Roster, gather};
use crate::formats::settings::{Editor, JoinSpec, RosterSpec, Settings, Text};
use crate::formats::source::{Files, Source};
use crate::formats::table::{self, Listing, Purpose, Table, TableOptions};
use crate::message::{Key, Message, message};
use crate::text::{count, has_alike, key, quoted};

pub struct NewJoin<'a> {
    pub file: &'a str,
    pub source: &'a Source,
    pub charset: Charset,
    /// By default, the likeliest.
    pub sheet: Option<&'a str>,
}

/// A table's columns, and the values of one of them, as they are compared.
fn outline(table: &Table, id: &str) -> Option<(Vec<String>, FxHashSet<String>)> {
    let listing = Listing::new(table, &[id]).ok()?;
    let id = listing.find(id)?;
    let ids = listing.rows().map(|row| key(listing.get(row, id))).collect();
    Some((listing.columns.iter().map(|column| key(column)).collect(), ids))
}

impl NewJoin<'_> {
    /// Of a workbook, it takes the chosen sheet, or else the one with needs that matches the most people.
    fn guess(&self, settings: &Settings, roster: &Roster) -> Result<JoinGuess, Error> {
        let (names, mut guesses) = (table::sheet_names(self.source)?, Vec::new());
        let is_roster = |sheet: &String| {
            roster
                .sources
                .first()
                .is_some_and(|(own, _)| own.file == self.source.origin().file && own.sheet.as_ref() == Some(sheet))
        };
        let wanted =
            names.iter().filter(|sheet| self.sheet.map_or(!is_roster(sheet), |chosen| key(sheet) == key(chosen)));
        let sheets: Vec<Option<String>> =
            if names.len() < 2 { vec![None] } else { wanted.cloned().map(Some).collect() };
        for sheet in sheets {
            let options = settings.or_default(TableOptions {
                sheet: sheet.clone(),
                charset: self.charset,
                ..TableOptions::default()
            });
            let table = table::read(self.source, &options, Purpose::People)?;
            guesses.push(JoinGuess { sheet, ..guess::join(&Listing::new(&table, &[])?, roster) });
        }
        let merit = |guess: &JoinGuess| {
            (guess.matched > 0, guess.arranged.needs.len() + guess.arranged.flags.len() > 0, guess.matched)
        };
        let others = guesses.iter().filter(|guess| guess.matched > 0).count().saturating_sub(1);
        let mut best = guesses
            .into_iter()
            .rev()
            .max_by_key(merit)
            .ok_or_else(|| self.source.origin().error("has no such sheet with a list on it"))?;
        if let Some(sheet) = best.sheet.as_ref().filter(|_| others > 0) {
            let (sheet, others) = (quoted(sheet), count(others, "other sheet"));
            best.doubts.push(message!(
                "only {sheet} is joined, not the {others} with people of the roster; add each under {}",
                Key::Join
            ));
        }
        Ok(best)
    }

    /// Returns the doubts about it.
    pub fn add(&self, settings: &Settings, files: &dyn Files, editor: &mut Editor) -> Result<Vec<Message>, Error> {
        let roster = gather::alone(settings, files);
        let guess = self.guess(settings, &roster)?;
        editor.add_join(self.file, self.charset, &guess, settings, &roster).map(|()| guess.doubts)
    }

    pub fn replace(
        &self,
        index: usize,
        settings: &Settings,
        files: &dyn Files,
        editor: &mut Editor,
    ) -> Result<Vec<Message>, Error> {
        let roster = settings.roster()?;
        if let Some(old) = roster.join.get(index).filter(|old| !roster.files.contains(&old.file)) {
            follow_workbook(roster, std::slice::from_ref(&old.file), (self.file, self.source), editor)?;
        }
        editor.remove(&["roster", "join"], index)?;
        let doubts = self.add(&editor.finish(settings)?, files, editor)?;
        let new = editor.finish(settings)?;
        let columns = [gather::alone(&new, files).columns, new.joined_columns(files)].concat();
        editor.set_extra(&new.spec.time, |name| has_alike(&columns, name), &[])?;
        editor.keep_arranged(new.roster()?, &columns).map(|()| doubts)
    }

    /// A joined file that came under this name, or that has the same columns and mostly people whom this has too.
    pub fn earlier_version(&self, settings: &Settings, files: &dyn Files) -> Option<usize> {
        let (roster, guess) = (settings.roster().ok()?, self.guess(settings, &gather::alone(settings, files)).ok()?);
        let charset = self.charset.or(settings.spec.encoding);
        let options = TableOptions { sheet: guess.sheet.clone(), charset, ..TableOptions::default() };
        let (columns, ids) = outline(&table::read(self.source, &options, Purpose::People).ok()?, &guess.id[0])?;
        let has_same_name = |join: &JoinSpec| name_as_given(&join.file) == name_as_given(self.file);
        let has_same_sheet =
            |join: &JoinSpec| join.sheet.as_ref().map(|own| key(&own.0)) == guess.sheet.as_deref().map(key);
        let is_earlier = |join: &JoinSpec| {
            let old = settings.joined_table(join, files).ok().and_then(|table| outline(&table, &guess.id[0]));
            old.is_some_and(|(old_columns, old_ids)| {
                let has_same_people = 2 * old_ids.intersection(&ids).count() > old_ids.len().min(ids.len());
                if old_columns == columns {
                    has_same_people || has_same_name(join)
                } else {
                    has_same_name(join) && has_same_sheet(join)
                }
            })
        };
        let earlier = roster.join.iter().enumerate().filter(|(_, join)| is_earlier(join));
        earlier.min_by_key(|(_, join)| !has_same_sheet(join)).map(|(index, _)| index)
    }
}

/// A file's name without its folder, its ending, and the number that tells it from an earlier copy.
fn name_as_given(file: &str) -> String {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let copy = stem.rsplit_once('-').filter(|(_, number)| number.parse::<u8>().is_ok());
    key(copy.map_or(&stem, |(name, _)| name))
}

/// Has the sheets that are joined from an old workbook read from a newer one. Returns the joins whose sheet it lacks.
pub fn follow_workbook(
    roster: &RosterSpec,
    old: &[String],
    (file, source): (&str, &Source),
    editor: &mut Editor,
) -> Result<Vec<usize>, Error> {
    let (sheets, mut lacking) = (table::sheet_names(source).unwrap_or_default(), Vec::new());
    for (index, join) in roster.join.iter().enumerate().filter(|(_, join)| old.contains(&join.file)) {
        if join.sheet.as_ref().is_some_and(|own| has_alike(&sheets, &own.0)) {
            editor.set(&["roster", "join", &index.to_string()], "file", Some(file.into()))?;
        } else {
            lacking.push(index);
        }
    }
    Ok(lacking)
}

/// Matches each joined file afresh, as if the roster had come first. Returns the doubts.
pub fn match_again(settings: &Settings, files: &dyn Files, editor: &mut Editor) -> Result<Vec<Message>, Error> {
    let mut doubts = Vec::new();
    for (index, join) in settings.roster()?.join.iter().enumerate() {
        let (options, Ok(source)) = (join.options(), files.read(&join.file)) else { continue };
        let own =
            NewJoin { file: &join.file, source: &source, charset: options.charset, sheet: options.sheet.as_deref() };
        // A timetable matches nobody, and stays as it is.
        let is_of_people =
            |guess: &JoinGuess| {
                guess.matched > 0
                    || join.matches.0.iter().all(|name| {
                        settings.roster().is_ok_and(|roster| Text::of(roster.course.as_ref()) != Some(name))
                    })
            };
        let Some(guess) = own.guess(settings, &gather::alone(settings, files)).ok().filter(is_of_people) else {
            continue;
        };
        editor.set_match(index, &guess)?;
        doubts.extend(guess.doubts.iter().map(|doubt| source.origin().remark(doubt)));
    }
    Ok(doubts)
}
