//! Writes a guess about a new roster or joined file into settings that exist.

use toml_edit::{InlineTable, Value};

use super::guess::{Arranged, Guess, JoinGuess, TimetableGuess};
use super::template::{Keys, file_keys, flags_value, roster_keys, time_keys};
use crate::error::Error;
use crate::formats::encoding::Charset;
use crate::formats::roster::Roster;
use crate::formats::settings::{Editor, RosterSpec, Settings, Text, Texts, TimeSpec, one_or_list};
use crate::message::Key;
use crate::text::{has_alike, key, spaced};

const OF_FILE: [Key; 8] = [
    Key::RosterFile,
    Key::Sheet,
    Key::UnsureSheets,
    Key::Header,
    Key::SideBySide,
    Key::Encoding,
    Key::Separator,
    Key::SkipHidden,
];
/// The keys under `[roster]` that a guess may set.
pub const OF_COLUMNS: [Key; 12] = [
    Key::Id,
    Key::Name,
    Key::Needs,
    Key::Flags,
    Key::Notes,
    Key::Room,
    Key::Seat,
    Key::Sitting,
    Key::Course,
    Key::Where,
    Key::Unless,
    Key::Ignore,
];

fn union(known: &[String], more: &[String]) -> Vec<String> {
    known.iter().chain(more.iter().filter(|text| !has_alike(known, text))).cloned().collect()
}

/// The needs and notes that the settings take from these columns.
fn arranged_in(roster: &RosterSpec, columns: &[String]) -> Arranged {
    let kept = |names: &Texts| names.0.iter().filter(|name| has_alike(columns, name)).cloned().collect::<Vec<_>>();
    let flags = roster.flags.iter().flat_map(|(need, names)| kept(names).into_iter().map(|name| (need.clone(), name)));
    Arranged { needs: kept(&roster.needs), flags: flags.collect(), notes: kept(&roster.notes) }
}

/// The people who were typed in, under a new roster's columns. The guess gets those of their needs and notes.
fn typed_for(guess: &mut Guess, old: &RosterSpec, joined: &[String]) -> Vec<InlineTable> {
    let mut people = Vec::new();
    for person in &old.person {
        let columns: Vec<String> = person.keys().cloned().collect();
        let values = |names: &Texts| {
            let value = |name: &String| person.iter().find(|(own, _)| key(own) == key(name));
            spaced(names.0.iter().filter_map(value).map(|(_, value)| value.0.as_str()))
        };
        let arranged = arranged_in(old, &columns);
        let is_arranged = |name: &String| {
            has_alike(&arranged.needs, name)
                || has_alike(&arranged.notes, name)
                || arranged.flags.iter().any(|(_, own)| key(own) == key(name))
        };
        let stays = |name: &String| {
            !has_alike(&guess.id, name)
                && !has_alike(&guess.name, name)
                && (has_alike(&guess.columns, name)
                    || (has_alike(joined, name) && !old.identifying().contains(&name.as_str()))
                    || is_arranged(name))
        };
        let (id, name) = (values(&old.id), values(&old.name));
        let [id, name] = [[&id, &name], [&name, &id]].map(|[own, other]| if own.is_empty() { other } else { own });
        let who = guess.id.first().zip(Some(id)).into_iter().chain(guess.name.last().zip(Some(name)));
        let others = person.iter().filter(|(name, _)| stays(name)).map(|(name, value)| (name, &value.0));
        people.push(who.chain(others).map(|(name, value)| (name.clone(), value.clone())).collect());
        guess.arranged.add(&arranged);
    }
    people
}

impl Guess {
    /// Whether it could be a newer export of that roster.
    pub fn has_columns_of(&self, old: &RosterSpec) -> bool {
        old.name.0.iter().chain(&old.id.0).all(|name| has_alike(&self.columns, name))
    }
}

fn value_in(keys: &Keys, name: &str) -> Option<Value> {
    keys.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone())
}

impl Editor {
    /// Names the staff list's file, sheet and encoding. With none, those who were noted as away go too.
    pub fn set_staff(&mut self, list: Option<(&str, Option<&String>, Charset)>) -> Result<(), Error> {
        let keys =
            list.map(|(file, sheet, charset)| file_keys(file, sheet.map(String::as_str), charset)).unwrap_or_default();
        let names = ["file", "sheet", "encoding"].into_iter().chain(list.is_none().then_some("away"));
        names.into_iter().try_for_each(|name| self.set(&["staff"], name, value_in(&keys, name)))
    }

    /// Gives each of `names` its value among the keys, or removes it.
    fn set_all(&mut self, names: &[Key], keys: &Keys) -> Result<(), Error> {
        names.iter().try_for_each(|key| self.set(&[key.path().0], key.name(), value_in(keys, key.name())))
    }

    /// What was said of an old roster's columns and dates goes with it, but for the `joined` columns.
    pub fn set_times(&mut self, guess: &Guess, old: &TimeSpec, joined: &[String]) -> Result<(), Error> {
        let (mut guess, is_joined) = (guess.clone(), |name: &String| has_alike(joined, name));
        let kept = |name: &Option<Text>| name.clone().map(|name| name.0).filter(is_joined);
        if let Some(times) = &mut guess.times {
            let extra = old.extra.iter().flat_map(|columns| &columns.0).filter(|name| is_joined(name));
            times.extra = union(&times.extra, &extra.cloned().collect::<Vec<_>>());
            (times.duration, times.end) =
                (times.duration.take().or(kept(&old.duration)), times.end.take().or(kept(&old.end)));
            // Lengths are never dropped in silence: a column that is gone is then asked for.
            if times.duration.is_none() && times.end.is_none() {
                [times.duration, times.end] = [&old.duration, &old.end].map(|name| name.clone().map(|name| name.0));
            }
        }
        if guess.times.is_none() && [&old.duration, &old.end].into_iter().any(|name| kept(name).is_some()) {
            return Ok(());
        }
        let keys = time_keys(guess.times.as_ref());
        let is_set = old.has_lengths() || old.extra.is_some() || old.dates.is_some();
        if is_set || !keys.is_empty() {
            self.set_all(&[Key::Duration, Key::End, Key::Extra, Key::Dates], &keys)?;
        }
        Ok(())
    }

    /// Takes extra time from those of its columns that `is_kept`, and from `more`.
    pub fn set_extra(
        &mut self,
        old: &TimeSpec,
        is_kept: impl Fn(&String) -> bool,
        more: &[String],
    ) -> Result<(), Error> {
        let known = old.extra.as_ref().map_or(&[][..], |columns| &columns.0);
        let columns = union(&known.iter().filter(|name| is_kept(name)).cloned().collect::<Vec<_>>(), more);
        if columns == known { Ok(()) } else { self.set(&["time"], "extra", one_or_list(&columns)) }
    }

    /// Nothing stays of an old roster but what is read from the `joined` columns.
    pub fn set_roster(&mut self, guess: &Guess, old: Option<&RosterSpec>, joined: &[String]) -> Result<(), Error> {
        let (mut guess, mut avoid) = (guess.clone(), Vec::new());
        if let Some(old) = old {
            let kept = |name: &Option<Text>| name.clone().map(|name| name.0).filter(|name| has_alike(joined, name));
            guess.arranged.add(&arranged_in(old, joined));
            (guess.room, guess.seat) = (guess.room.or(kept(&old.room)), guess.seat.or(kept(&old.seat)));
            // A timetable that stays gives the new roster its sittings too.
            if guess.sitting.is_empty() && old.sitting.0.iter().any(|name| has_alike(joined, name)) {
                guess.sitting.clone_from(&old.sitting.0);
                guess.course = old.course.clone().map(|name| name.0);
            }
            if guess.name.is_empty() {
                guess.name.extend(old.name.0.iter().filter(|name| has_alike(joined, name)).cloned());
            }
            let typed = typed_for(&mut guess, old, joined);
            self.set(&["roster"], "person", (!typed.is_empty()).then(|| typed.into_iter().collect()))?;
            avoid.extend(old.avoid.0.iter().filter(|name| has_alike(joined, name)).cloned());
        }
        self.set_all(&[&OF_FILE[..], &OF_COLUMNS].concat(), &roster_keys(&guess))?;
        self.set(&["roster"], "avoid", one_or_list(&avoid))?;
        self.set(&["print"], "merge", Some(guess.email.iter().collect()))
    }

    /// A newer export of the same list, with the columns, filters and leave-outs that were chosen for the old one.
    pub fn renew_roster(&mut self, guess: &Guess, old: &RosterSpec) -> Result<(), Error> {
        self.set_all(&OF_FILE, &roster_keys(guess))?;
        let ignore = union(&old.ignore.0, &guess.ignore);
        self.set(&["roster"], "ignore", (!ignore.is_empty()).then(|| ignore.iter().collect()))
    }

    /// More people, in files with the same columns.
    pub fn extend_roster(&mut self, guess: &Guess, old: &RosterSpec) -> Result<(), Error> {
        let lists = [
            ("file", &old.files, &guess.files),
            ("sheet", &old.sheet.0, &guess.sheets),
            ("unsure_sheets", &old.unsure_sheets.0, &guess.unsure_sheets),
            ("needs", &old.needs.0, &guess.arranged.needs),
        ];
        lists.into_iter().try_for_each(|(name, old, new)| self.set(&["roster"], name, one_or_list(&union(old, new))))
    }

    /// `extra` are the roster's columns that give extra time.
    pub fn add_timetable(
        &mut self,
        (file, sheet, charset): (&str, Option<&str>, Charset),
        guess: &TimetableGuess,
        old: &TimeSpec,
        extra: &[String],
    ) -> Result<(), Error> {
        let mut keys = file_keys(file, sheet, charset);
        keys.extend(
            [("id", guess.id.as_str().into())]
                .into_iter()
                .chain(one_or_list(&guess.matches).map(|names| ("match", names))),
        );
        self.push(&["roster", "join"], keys)?;
        self.set(&["roster"], "sitting", one_or_list(&guess.sitting))?;
        self.set(&["roster"], "course", one_or_list(&guess.matches[..1]))?;
        if let Some(room) = &guess.room {
            self.set(&["roster"], "room", Some(room.into()))?;
        }
        let Some(times) = &guess.times else { return Ok(()) };
        if times.duration.is_some() || times.end.is_some() {
            self.set_all(&[Key::Duration, Key::End], &time_keys(Some(times)))?;
        }
        self.set_extra(old, |_| true, extra)
    }

    /// Takes needs and notes from these columns only.
    pub fn keep_arranged(&mut self, roster: &RosterSpec, columns: &[String]) -> Result<(), Error> {
        let Arranged { needs, flags, notes } = arranged_in(roster, columns);
        self.set(&["roster"], "needs", one_or_list(&needs))?;
        self.set(&["roster"], "flags", flags_value(&flags))?;
        self.set(&["roster"], "notes", one_or_list(&notes))
    }

    /// How a joined file's rows find their people.
    pub fn set_match(&mut self, join: usize, guess: &JoinGuess) -> Result<(), Error> {
        let table = ["roster", "join", &join.to_string()];
        self.set(&table, "id", one_or_list(&guess.id))?;
        self.set(&table, "match", one_or_list(&guess.matches))?;
        self.set(&table, "unmatched", guess.skips_unmatched.then(|| "skip".into()))
    }

    /// Its names, needs and notes are added to the roster's.
    pub fn add_join(
        &mut self,
        file: &str,
        charset: Charset,
        guess: &JoinGuess,
        settings: &Settings,
        people: &Roster,
    ) -> Result<(), Error> {
        let roster = settings.roster()?;
        self.push(&["roster", "join"], file_keys(file, guess.sheet.as_deref(), charset))?;
        self.set_match(roster.join.len(), guess)?;
        self.set(
            &["roster", "join", &roster.join.len().to_string()],
            "marks",
            guess.marks.as_deref().map(Value::from),
        )?;
        if people.sittings.iter().any(|sitting| sitting.read.start.is_some()) {
            self.set_extra(&settings.spec.time, |_| true, &guess.extra)?;
        }
        for (name, old, new) in [
            ("name", &roster.name, &guess.name),
            ("needs", &roster.needs, &guess.arranged.needs),
            ("notes", &roster.notes, &guess.arranged.notes),
        ] {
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
