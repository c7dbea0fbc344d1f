//! Writes a guess about a new roster or joined file into settings that exist.

use toml_edit::Value;

use super::edit::Editor;
use super::guess::{Arranged, Guess, JoinGuess};
use super::spec::RosterSpec;
use super::template::{encoding_value, flags_value, one_or_list, roster_keys};
use super::value::Texts;
use crate::error::Error;
use crate::formats::encoding::Charset;
use crate::text::key;

/// Texts, and after them those of the others that differ in more than letter case.
fn union(known: &[String], more: &[String]) -> Vec<String> {
    let new = more.iter().filter(|text| known.iter().all(|known| key(known) != key(text)));
    known.iter().chain(new).cloned().collect()
}

/// The needs and notes that the settings take from these columns.
fn arranged_in(roster: &RosterSpec, columns: &[String]) -> Arranged {
    let kept = |names: &Texts| {
        names.0.iter().filter(|name| columns.iter().any(|column| key(column) == key(name))).cloned().collect::<Vec<_>>()
    };
    let flags = roster.flags.iter().flat_map(|(need, names)| kept(names).into_iter().map(|name| (need.clone(), name)));
    Arranged { needs: kept(&roster.needs), flags: flags.collect(), notes: kept(&roster.notes) }
}

impl Editor {
    /// A newer export of the same list keeps the columns that were chosen for it. Any roster keeps what is
    /// read from the `joined` columns.
    pub fn set_roster(
        &mut self,
        file: &str,
        guess: &Guess,
        old: Option<&RosterSpec>,
        joined: &[String],
    ) -> Result<(), Error> {
        const OF_FILE: [&str; 4] = ["file", "sheet", "encoding", "separator"];
        const OF_COLUMNS: [&str; 10] =
            ["id", "name", "needs", "flags", "notes", "room", "seat", "sitting", "where", "ignore"];
        let has = |name: &String| guess.columns.iter().any(|column| key(column) == key(name));
        let same_kind = old.filter(|old| old.name.0.iter().chain(&old.id.0).all(has));
        let mut guess = guess.clone();
        guess.arranged.add(&old.map(|old| arranged_in(old, joined)).unwrap_or_default());
        let keys = roster_keys(file, &guess);
        for name in OF_FILE.into_iter().chain(OF_COLUMNS.into_iter().filter(|_| same_kind.is_none())) {
            self.set(&["roster"], name, keys.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone()))?;
        }
        if same_kind.is_none() {
            self.set(&["print"], "merge", Some(guess.email.iter().collect()))?;
        }
        match same_kind.map(|old| (old.ignore.0.len(), union(&old.ignore.0, &guess.ignore))) {
            Some((before, ignore)) if ignore.len() > before => {
                self.set(&["roster"], "ignore", Some(ignore.iter().collect()))
            }
            _ => Ok(()),
        }
    }

    /// Its needs and notes are added to the roster's.
    pub fn add_join(
        &mut self,
        file: &str,
        charset: Charset,
        guess: &JoinGuess,
        roster: &RosterSpec,
    ) -> Result<(), Error> {
        let text = |value: &Option<String>| value.as_deref().map(Value::from);
        let keys = [
            ("file", Some(file.into())),
            ("sheet", text(&guess.sheet)),
            ("encoding", encoding_value(charset)),
            ("id", Some(guess.id.as_str().into())),
            ("match", text(&guess.matches)),
            ("unmatched", guess.skips_unmatched.then(|| "skip".into())),
        ];
        self.push(&["roster", "join"], keys.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())?;
        for (name, old, new) in
            [("needs", &roster.needs, &guess.arranged.needs), ("notes", &roster.notes, &guess.arranged.notes)]
        {
            if !new.is_empty() {
                self.set(&["roster"], name, one_or_list(&union(&old.0, new)))?;
            }
        }
        if !guess.arranged.flags.is_empty() {
            let old = roster
                .flags
                .iter()
                .flat_map(|(need, columns)| columns.0.iter().map(|column| (need.clone(), column.clone())));
            self.set(
                &["roster"],
                "flags",
                flags_value(&old.chain(guess.arranged.flags.iter().cloned()).collect::<Vec<_>>()),
            )?;
        }
        Ok(())
    }
}
