//! Several files, which are added together or not at all.

use serde::{Deserialize, Serialize};

use super::init::without_false_pins;
use super::parties::with_parties_together;
use super::revision::{Revision, Save, Terms};
use super::upload::{Sent, add_rooms, set_roster};
use crate::error::{Code, Error};
use crate::formats::settings::{Editor, Settings};
use crate::formats::source::Files;
use crate::import::{Given, Input, Intake, Relation, Taken};
use crate::message::Message;
use crate::workspace::state::Workspace;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(test, ts(optional_fields))]
pub struct SeveralFiles {
    /// A JSON list of `{name, size, kind, seat_mark, encoding}`, for files whose bytes follow each other.
    files: String,
    version: Option<String>,
    save: Option<Save>,
}

#[derive(Deserialize)]
struct File {
    name: String,
    size: usize,
    /// By default, it is told by looking.
    kind: Option<Given>,
    seat_mark: Option<String>,
    encoding: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Added {
    taken: Vec<Taken>,
    warnings: Vec<Message>,
    /// The first few, as they are read.
    people: Vec<String>,
    #[serde(flatten)]
    revision: Revision,
}

impl Workspace {
    pub fn import_rooms(&self, request: &SeveralFiles, bytes: &[u8]) -> Result<Added, Error> {
        self.import_as(Some(Given::Room), request, bytes)
    }

    pub fn import_all(&self, request: &SeveralFiles, bytes: &[u8]) -> Result<Added, Error> {
        self.import_as(None, request, bytes)
    }

    fn import_as(&self, kind: Option<Given>, request: &SeveralFiles, mut bytes: &[u8]) -> Result<Added, Error> {
        let files: Vec<File> = serde_json::from_str(&request.files).map_err(Error::new)?;
        if files.iter().try_fold(0, |sum: usize, file| sum.checked_add(file.size)) != Some(bytes.len()) {
            return Err(Error::new("The files did not arrive whole, so none was added."));
        }
        let terms = Terms { seen: request.version.as_deref(), save: request.save, allows_problems: true };
        let (mut taken, mut warnings) = (Vec::new(), Vec::new());
        let revision = self.revise(terms, |settings, editor, drafts| {
            let input = |file: &File| {
                let (seat_mark, encoding) = (file.seat_mark.as_deref(), file.encoding.as_deref());
                let sent = Sent { name: &file.name, seat_mark, front: None, encoding, given: kind.or(file.kind) };
                sent.input(bytes.split_off(..file.size).unwrap_or_default(), settings, drafts)
            };
            let inputs = files.iter().map(input).collect::<Result<Vec<_>, _>>()?;
            let mut intake = Intake::of(&inputs, None)?;
            *editor = Editor::new(&adopt(&mut intake, &inputs, settings, drafts)?)?;
            (taken, warnings) = (intake.taken(), intake.notes);
            Ok(())
        })?;
        let people = if kind.is_none() { revision.first_people.clone() } else { Vec::new() };
        Ok(Added { taken, warnings, people, revision })
    }
}

fn adopt(intake: &mut Intake, inputs: &[Input], settings: &Settings, files: &dyn Files) -> Result<Settings, Error> {
    let (mut editor, rooms) = (Editor::new(settings)?, intake.rooms());
    let is_first = settings.spec.roster.is_none();
    match (intake.roster.clone(), intake.relation_to(settings, files)) {
        (None, _) if is_first && intake.has_joins() => {
            return Err(intake.lacks("list of people").with_code(Code::Incomplete));
        }
        (None, _) if rooms.is_empty() && !intake.has_joins() => return Err(intake.lacks("people and no room")),
        (None, _) => {}
        (Some(_), Some(Relation::MoreColumns)) => intake.join_instead(),
        (Some(guess), Some(Relation::MorePeople)) => editor.extend_roster(&guess, settings.roster()?)?,
        (Some(guess), relation) => {
            let input = inputs.iter().find(|input| guess.files.contains(&input.file)).unwrap_or(&inputs[0]);
            intake.notes.extend(
                set_roster((&guess, input), relation == Some(Relation::Newer), (settings, files), &mut editor)?.0,
            );
        }
    }
    add_rooms(&rooms, settings, files, &mut editor)?;
    let new = intake.add_joins(editor.finish(settings)?, files)?;
    let new = if is_first || intake.has_joins() { without_false_pins(new, files, &mut intake.notes)? } else { new };
    if is_first && intake.roster.is_some() { with_parties_together(new, files, &mut intake.notes) } else { Ok(new) }
}
