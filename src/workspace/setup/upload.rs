//! Adds a file to an event. Each is kept as it came, under a name of its own.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::revision::{Revision, Save, Terms};
use crate::error::{Code, Error};
use crate::formats::encoding;
use crate::formats::event::venues;
use crate::formats::room::RoomOptions;
use crate::formats::settings::{Editor, Settings};
use crate::formats::source::{Files, Source, has_ending};
use crate::formats::staff::{StaffColumns, is_staff_title};
use crate::formats::table::{Kind, TableOptions, sheet_names};
use crate::import::{Given, Guess, Input, Intake, NewJoin, NewRoom, OF_COLUMNS, Taken, joins};
use crate::message::{Key, Message, Owner, message};
use crate::room::Front;
use crate::text::key;
use crate::workspace::state::{Folder, UPLOADS, Workspace};

/// The folder for the files that the pages are given.

#[derive(Deserialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct Import {
    kind: ImportKind,
    /// The file's name, without a folder.
    name: String,
    seat_mark: Option<String>,
    front: Option<Front>,
    encoding: Option<String>,
    /// For a roster, a joined file or a staff list: the workbook's sheet. By default it is guessed.
    sheet: Option<String>,
    /// Of the settings, as the user saw them.
    version: Option<String>,
    save: Option<Save>,
    /// For a roster: keep the columns, filters and leave-outs that were chosen for the last one.
    keeps_choices: Option<bool>,
    /// For a joined file: the one that it takes the place of. By default that is any earlier version of it.
    replaces: Option<usize>,
    /// For a joined file: it takes the place of none.
    is_additional: Option<bool>,
}

#[derive(Deserialize, Clone, Copy, Default, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum ImportKind {
    #[default]
    Roster,
    Join,
    Room,
    Pairs,
    /// A plan for `unlike`.
    Earlier,
    Staff,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Imported {
    #[serde(flatten)]
    adoption: Adoption,
    /// Of a roster, the first few as they are read.
    people: Vec<String>,
    #[serde(flatten)]
    revision: Revision,
}

#[derive(Serialize, Default)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Adoption {
    /// Where it is kept, from the event's folder.
    file: String,
    warnings: Vec<Message>,
    /// Of a file of rooms.
    taken: Vec<Taken>,
    /// The joined file whose place it takes.
    replaced: Option<usize>,
    /// Whether it is a roster with the last one's ids and names as columns.
    could_keep_choices: bool,
    /// Of a workbook.
    sheets: Vec<String>,
}

/// A file of one known kind on its way into an event.
struct Arrival<'a> {
    import: &'a Import,
    input: Input,
    settings: &'a Settings,
    files: &'a dyn Files,
}

impl Workspace {
    /// A file that cannot be used is not kept.
    pub fn import(&self, import: &Import, bytes: &[u8]) -> Result<Imported, Error> {
        // These have no page on which their problems could be settled, and no encoding of their own.
        let is_rule = matches!(import.kind, ImportKind::Pairs | ImportKind::Earlier);
        let terms = Terms { seen: import.version.as_deref(), save: import.save, allows_problems: !is_rule };
        let mut adoption = Adoption::default();
        let revised = self.revise(terms, |settings, editor, drafts| {
            import.add(bytes, settings, editor, drafts).map(|done| adoption = done)
        });
        let revision =
            revised.map_err(|error| if is_rule { error.with_cure(None) } else { error.of(&Owner::Argument(None)) })?;
        let people = if import.kind == ImportKind::Roster { revision.first_people.clone() } else { Vec::new() };
        Ok(Imported { adoption, people, revision })
    }
}

/// Another sheet of a workbook that the event has.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct SheetJoin {
    version: String,
    file: String,
    sheet: String,
    save: Option<Save>,
}

impl Workspace {
    pub fn join_sheet(&self, request: &SheetJoin) -> Result<Revision, Error> {
        let terms = Terms { seen: Some(&request.version), save: request.save, allows_problems: true };
        self.revise(terms, |settings, editor, files| {
            if !settings.people_files().any(|file| *file == request.file) {
                return Err(Code::NotFound.error("The event has no such file."));
            }
            let source = files.read(&request.file)?;
            let new = NewJoin { file: &request.file, source: &source, charset: None, sheet: Some(&request.sheet) };
            new.add(settings, files, editor).map(drop)
        })
    }
}

/// How a file that was sent is to be read.
pub(super) struct Sent<'a> {
    pub name: &'a str,
    pub seat_mark: Option<&'a str>,
    pub front: Option<Front>,
    pub encoding: Option<&'a str>,
    pub given: Option<Given>,
}

impl Sent<'_> {
    /// It is saved with the change, if the settings then name it.
    pub fn input(&self, bytes: &[u8], settings: &Settings, drafts: &mut Folder) -> Result<Input, Error> {
        const ENDINGS: [&str; 8] = ["csv", "tsv", "txt", "xlsx", "xlsm", "xls", "ods", "json"];
        let name = Path::new(self.name);
        if self.name.contains(['/', '\\']) || !has_ending(name, &ENDINGS) {
            // A kind of file that is known not to be a table is refused as that.
            Kind::of(&Source { path: name.into(), bytes: Vec::new() })?;
            let expected = "a plain name that ends in .csv, .tsv, .txt, .xlsx, .xls, .ods or .json";
            return Err(Error::new(format!("Found the name {:?}, expected {expected}.", self.name)));
        }
        let [stem, ending] =
            [name.file_stem(), name.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
        let label = self.encoding.filter(|label| !label.is_empty());
        let charset = label.map(encoding::charset).transpose().map_err(Error::new)?;
        let options = RoomOptions {
            table: settings.or_default(TableOptions::default()),
            seat_mark: self.seat_mark.filter(|mark| !mark.trim().is_empty()).map(str::to_owned),
            front: self.front.unwrap_or_default(),
            ..RoomOptions::default()
        };
        let file = drafts.add(UPLOADS, &stem, &ending, bytes.to_vec());
        Ok(Input {
            source: drafts.read(&file)?,
            file,
            charset,
            options,
            given: self.given,
            owner: Owner::Argument(None),
        })
    }
}

impl Import {
    fn add(
        &self,
        bytes: &[u8],
        settings: &Settings,
        editor: &mut Editor,
        drafts: &mut Folder,
    ) -> Result<Adoption, Error> {
        let given = if self.kind == ImportKind::Room { Given::Room } else { Given::Roster };
        let (seat_mark, encoding) = (self.seat_mark.as_deref(), self.encoding.as_deref());
        let sent = Sent { name: &self.name, seat_mark, front: self.front, encoding, given: Some(given) };
        let arrival = Arrival { import: self, input: sent.input(bytes, settings, drafts)?, settings, files: drafts };
        let (file, sheets) = (arrival.input.file.clone(), sheet_names(&arrival.input.source).unwrap_or_default());
        Ok(Adoption { file, sheets, ..arrival.adopt(editor)? })
    }
}

pub(super) fn add_rooms(
    rooms: &[NewRoom],
    settings: &Settings,
    files: &dyn Files,
    editor: &mut Editor,
) -> Result<(), Error> {
    let mut names = venues::names(settings, files).iter().map(|name| key(name)).collect();
    rooms.iter().try_for_each(|room| editor.push(&["rooms"], room.keys(&mut names)))
}

/// `input` is the file that takes the place of the old workbook. Returns the doubts, and whether the old choices could be kept.
pub(super) fn set_roster(
    (guess, input): (&Guess, &Input),
    keeps_choices: bool,
    (before, files): (&Settings, &dyn Files),
    editor: &mut Editor,
) -> Result<(Vec<Message>, bool), Error> {
    if let Some(old) = &before.spec.roster {
        let lacking = joins::follow_workbook(old, &old.files, (&input.file, &input.source), editor)?;
        lacking.into_iter().rev().try_for_each(|join| editor.remove(&["roster", "join"], join))?;
    }
    let settings = editor.finish(before)?;
    let old = settings.spec.roster.as_ref();
    let (alike, mut doubts) = (old.filter(|old| guess.has_columns_of(old)), Vec::new());
    if let Some(old) = alike.filter(|_| keeps_choices) {
        editor.renew_roster(guess, old)?;
    } else {
        let joined = settings.joined_columns(files);
        editor.set_roster(guess, old, &joined)?;
        editor.set_times(guess, &settings.spec.time, &joined)?;
        let fresh = editor.finish(before)?;
        doubts.extend(dropped_choices(&settings, &fresh).filter(|_| alike.is_some()));
        doubts.extend(joins::match_again(&fresh, files, editor)?);
    }
    Ok((doubts, alike.is_some()))
}

/// A warning of what was chosen for the last roster, and is not guessed for one that looks like it.
fn dropped_choices(old: &Settings, new: &Settings) -> Option<Message> {
    let [old, new] = [old, new].map(|settings| settings.keys()["roster"].take());
    let differs = |key: &Key| old.get(key.name()).is_some_and(|value| new.get(key.name()) != Some(value));
    let dropped = Message::list(OF_COLUMNS.into_iter().chain([Key::Avoid]).filter(differs), 12);
    (!dropped.is_empty())
        .then(|| message!("the file is read afresh, so these are not as for the last roster: {}", dropped))
}

impl Arrival<'_> {
    fn adopt(&self, editor: &mut Editor) -> Result<Adoption, Error> {
        let mut set_rule = |key, value| editor.set(&["rules"], key, Some(value)).map(|()| Adoption::default());
        match self.import.kind {
            ImportKind::Room => self.add_rooms(editor),
            ImportKind::Roster => self.set_roster(editor),
            _ if self.settings.spec.roster.is_none() => Err(Code::Incomplete.error("Add the roster first.")),
            ImportKind::Join => self.join(editor),
            ImportKind::Staff => self.set_staff(editor),
            ImportKind::Pairs => set_rule("pairs", self.input.file.as_str().into()),
            ImportKind::Earlier => {
                set_rule("unlike", self.settings.spec.rules.unlike.iter().chain([&self.input.file]).collect())
            }
        }
    }

    fn add_rooms(&self, editor: &mut Editor) -> Result<Adoption, Error> {
        let intake = Intake::of(std::slice::from_ref(&self.input), None)?;
        let rooms = Some(intake.rooms())
            .filter(|rooms| !rooms.is_empty())
            .ok_or_else(|| intake.lacks("room").with_code(Code::NotARoom))?;
        add_rooms(&rooms, self.settings, self.files, editor)?;
        Ok(Adoption { taken: intake.taken(), warnings: intake.notes, ..Adoption::default() })
    }

    fn set_roster(&self, editor: &mut Editor) -> Result<Adoption, Error> {
        let intake = Intake::of(std::slice::from_ref(&self.input), self.import.sheet.as_deref())?;
        let guess = intake.roster.as_ref().ok_or_else(|| intake.lacks("list of people"))?;
        let keeps_choices = self.import.keeps_choices == Some(true);
        let (doubts, could_keep_choices) =
            set_roster((guess, &self.input), keeps_choices, (self.settings, self.files), editor)?;
        Ok(Adoption { warnings: [intake.notes, doubts].concat(), could_keep_choices, ..Adoption::default() })
    }

    fn set_staff(&self, editor: &mut Editor) -> Result<Adoption, Error> {
        let Input { file, source, charset, .. } = &self.input;
        let sheets = sheet_names(source)?;
        let likeliest =
            sheets.iter().find(|sheet| is_staff_title(sheet)).or(sheets.first()).filter(|_| sheets.len() > 1);
        editor.set_staff(Some((file, self.import.sheet.as_ref().or(likeliest), *charset)))?;
        let table = editor.finish(self.settings)?.staff_table(self.files).transpose()?;
        table.iter().try_for_each(|table| StaffColumns::of(table).map(drop)).map(|()| Adoption::default())
    }

    fn join(&self, editor: &mut Editor) -> Result<Adoption, Error> {
        let new = NewJoin {
            file: &self.input.file,
            source: &self.input.source,
            charset: self.input.charset,
            sheet: self.import.sheet.as_deref(),
        };
        let earlier = || new.earlier_version(self.settings, self.files);
        let replaced = self.import.replaces.or_else(earlier).filter(|_| self.import.is_additional != Some(true));
        let warnings = match replaced {
            Some(index) => new.replace(index, self.settings, self.files, editor)?,
            None => new.add(self.settings, self.files, editor)?,
        };
        Ok(Adoption { warnings, replaced, ..Adoption::default() })
    }
}
