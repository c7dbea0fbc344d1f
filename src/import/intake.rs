//! Several files that come in together: what each file and sheet is taken for, and the settings that say so.

use serde::Serialize;

use super::guess::{self, Guess, Timetable};
use super::joins::NewJoin;
use super::lists::{self, Candidate, Use};
use super::part::{Content, Given, Input, List, Part};
use super::template::NewRoom;
use crate::error::Error;
use crate::formats::remarks::Remarks;
use crate::formats::room::Layout;
use crate::formats::roster::gather;
use crate::formats::settings::{Editor, JoinSpec, Settings};
use crate::formats::source::Files;
use crate::formats::table::Listing;
use crate::message::{Message, Origin, message};
use crate::text::count;

/// What a file or a sheet is taken for.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Taken {
    #[serde(flatten)]
    pub origin: Origin,
    pub says: Message,
}

/// How a list stands to an event's roster.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Relation {
    MorePeople,
    MoreColumns,
    /// A newer export of it.
    Newer,
    Other,
}

pub struct Intake<'a> {
    parts: Vec<Part<'a>>,
    /// For each part that is a list of people.
    uses: Vec<Option<Use>>,
    /// For each part, once it is known.
    says: Vec<Option<Message>>,
    pub roster: Option<Guess>,
    pub notes: Vec<Message>,
}

fn list_of<'a>(part: &'a Part) -> Option<&'a List> {
    if let Content::List(list) = &part.content { Some(list) } else { None }
}

fn timetable_of<'a>(part: &'a Part) -> Option<&'a Timetable> {
    if let Content::Timetable(timetable) = &part.content { Some(timetable) } else { None }
}

impl<'a> Intake<'a> {
    /// Of a workbook, it looks only at the `chosen` sheet, if there is one.
    pub fn of(inputs: &'a [Input], chosen: Option<&str>) -> Result<Self, Error> {
        let mut parts = Vec::new();
        inputs.iter().try_for_each(|input| input.parts().map(|own| parts.extend(own)))?;
        parts.retain(|part| chosen.is_none() || part.sheet.is_none() || part.sheet.as_deref() == chosen);
        for part in parts
            .iter_mut()
            .filter(|part| part.is_passed_over() && matches!(part.content, Content::Room(_) | Content::Rooms(_)))
        {
            part.content = Content::Nothing("another sheet is chosen as the room".into());
        }
        let timetables: Vec<&Timetable> = parts.iter().filter_map(timetable_of).collect();
        if let Some(second) = parts.iter().filter(|part| timetable_of(part).is_some()).nth(1) {
            return Err(second
                .origin()
                .error("this is a second timetable: put all the exams in one, or leave one out"));
        }
        let candidates = parts.iter().filter_map(|part| Some(Candidate::new(part, list_of(part)?, &timetables)));
        let candidates = candidates.collect::<Result<Vec<_>, _>>()?;
        let choice = lists::choose(&candidates, !timetables.is_empty())?;
        let mut roster = choice.as_ref().map(|(main, uses)| lists::roster(&candidates, *main, uses)).transpose()?;
        let alone = || candidates.iter().map(Candidate::use_alone).collect();
        let mut of_lists = choice.map_or_else(alone, |(_, uses)| uses).into_iter();
        let uses: Vec<_> = parts.iter().map(|part| list_of(part).and_then(|_| of_lists.next())).collect();
        if let Some((second, _)) = parts.iter().zip(&uses).filter(|(_, own)| **own == Some(Use::Staff)).nth(1) {
            return Err(second
                .origin()
                .error("this is a second list of invigilators: put them all in one, or leave one out"));
        }
        let mut notes = roster.as_mut().map(|guess| std::mem::take(&mut guess.doubts)).unwrap_or_default();
        for part in &parts {
            if let Content::Rooms(list) = &part.content {
                notes.extend_from_slice(&list.notes);
            }
        }
        Ok(Self { says: vec![None; parts.len()], parts, uses, roster, notes })
    }

    pub fn rooms(&self) -> Vec<NewRoom> {
        let of_part = |part: &Part| match &part.content {
            Content::Room(room) => vec![room.clone()],
            Content::Rooms(list) => list.rooms.clone(),
            _ => Vec::new(),
        };
        self.parts.iter().flat_map(of_part).collect()
    }

    /// The lists that were to be the roster are joined to the one that the event has instead.
    pub fn join_instead(&mut self) {
        self.uses
            .iter_mut()
            .filter(|own| matches!(own, Some(Use::Roster | Use::Unsure)))
            .for_each(|own| *own = Some(Use::Join));
        self.roster = None;
    }

    /// How its roster stands to the one that an event has, if both have one.
    pub fn relation_to(&self, settings: &Settings, files: &dyn Files) -> Option<Relation> {
        let (guess, old) = (self.roster.as_ref()?, settings.spec.roster.as_ref()?);
        let (roster, mut matched, mut rows, mut is_of_needs) = (gather::alone(settings, files), 0, 0, true);
        for (part, _) in self.parts.iter().zip(&self.uses).filter(|(_, own)| **own == Some(Use::Roster)) {
            let list = list_of(part)?;
            let listing = list.listing().ok()?;
            matched += guess::join(&listing, &roster).matched;
            rows += listing.rows().count();
            is_of_needs &= part.input.given.is_none() && Candidate::new(part, list, &[]).ok()?.is_of_needs;
        }
        let is_alike = guess.has_columns_of(old) || guess.columns.iter().all(|name| roster.columns.contains(name));
        let has_same_columns = is_alike
            && guess.columns.iter().all(|name| {
                roster.columns.iter().enumerate().any(|(column, own)| own == name && roster.is_own(column))
            });
        let is_given = self.parts.iter().any(|part| part.input.given == Some(Given::Roster));
        Some(match () {
            () if is_of_needs && !has_same_columns => Relation::MoreColumns,
            () if is_alike && 2 * matched < roster.rows.len() && (has_same_columns || 2 * matched < rows) => {
                Relation::MorePeople
            }
            () if has_same_columns => Relation::Newer,
            () if 2 * matched >= rows && !is_given => Relation::MoreColumns,
            () => Relation::Other,
        })
    }

    /// Joins the timetables, and then the other lists, to the roster that the settings have by now.
    pub fn add_joins(&mut self, mut settings: Settings, files: &dyn Files) -> Result<Settings, Error> {
        for own in self.uses.iter_mut().filter(|own| **own == Some(Use::Staff) && settings.spec.kind.0.is_informal()) {
            *own = Some(Use::Nothing("it is of staff, and this kind of event has no invigilators"));
        }
        for (part, own) in self.parts.iter().zip(&self.uses) {
            if let Some(timetable) = timetable_of(part) {
                settings = add_timetable(part, timetable, &settings, files)?;
            } else if *own == Some(Use::Staff) {
                let mut editor = Editor::new(&settings)?;
                editor.set_staff(Some((&part.input.file, part.sheet.as_ref(), part.input.charset)))?;
                settings = editor.finish(&settings)?;
            } else if matches!(part.content, Content::Pairs) {
                let mut editor = Editor::new(&settings)?;
                editor.set(&["rules"], "pairs", Some(part.input.file.as_str().into()))?;
                settings = editor.finish(&settings)?;
            }
        }
        let mut joined: Vec<usize> =
            (0..self.parts.len()).filter(|&index| self.uses[index] == Some(Use::Join)).collect();
        // A file of needs may go by the names that another brings.
        joined.sort_by_key(|&index| list_of(&self.parts[index]).map(|list| !list.guess.arranged.is_empty()));
        for index in joined {
            let (part, mut editor) = (&self.parts[index], Editor::new(&settings)?);
            let Some(list) = list_of(part) else { continue };
            if list.guess.lacks_header {
                if part.sheet.is_none() {
                    return Err(part
                        .origin()
                        .error("what is this list? It has no header: add one, such as Id and Needs"));
                }
                self.says[index] = Some("nothing, as it has no header".into());
                continue;
            }
            let roster = gather::alone(&settings, files);
            let guess = guess::JoinGuess { sheet: part.sheet.clone(), ..guess::join(&list.listing()?, &roster) };
            if guess.matched == 0 && part.sheet.is_some() && guess.arranged.is_empty() {
                self.says[index] = Some("nothing, as it is about nobody on the roster".into());
                continue;
            }
            let Input { file, source, charset, .. } = part.input;
            let new = NewJoin { file, source, charset: *charset, sheet: part.sheet.as_deref() };
            let is_older = |join: &JoinSpec| !self.has_file(&join.file);
            let joins = &settings.roster()?.join;
            let earlier = joins.iter().any(is_older).then(|| new.earlier_version(&settings, files)).flatten();
            match earlier.filter(|&old| is_older(&joins[old])) {
                Some(old) => drop(new.replace(old, &settings, files, &mut editor)?),
                None => editor.add_join(file, *charset, &guess, &settings, &roster)?,
            }
            settings = editor.finish(&settings)?;
            self.notes.extend(guess.doubts.iter().map(|doubt| part.origin().remark(doubt)));
            self.says[index] = Some(guess.in_words().into());
        }
        Ok(settings)
    }

    fn has_file(&self, file: &str) -> bool {
        self.parts.iter().any(|part| part.input.file == file)
    }

    pub fn taken(&self) -> Vec<Taken> {
        let taken = |((part, own), says): ((&Part, &Option<Use>), &Option<Message>)| {
            let says = says.clone().unwrap_or_else(|| match (&part.content, own) {
                (Content::Timetable(_), _) => "a timetable".into(),
                (Content::Pairs, _) => "pairs of people to keep apart or near".into(),
                (Content::Room(room), _) => {
                    let layout = match room.layout {
                        Some(Layout::Rows) => " in curved or staggered rows",
                        Some(Layout::Tables) => " at round tables",
                        Some(Layout::Grid) | None => "",
                    };
                    message!("a room, of {}{layout}", count(room.seats, "seat"))
                }
                (Content::Rooms(list), _) => message!("a list of {}", count(list.rooms.len(), "room")),
                (Content::Nothing(why), _) => message!("nothing, as {}", why),
                (_, Some(Use::Nothing(why))) => message!("nothing, as {why}"),
                (_, Some(Use::Unsure)) => "perhaps more people, which is asked".into(),
                (_, Some(Use::Staff)) => "the invigilators, for a rota".into(),
                (_, Some(Use::Join)) => "nothing so far".into(),
                (Content::List(list), _) => {
                    let rows = count(list.listing().map_or(0, |own| own.rows().count()), "row");
                    message!(
                        "people, in {rows}{}",
                        if list.guess.side_by_side.is_some() { " of lists side by side" } else { "" }
                    )
                }
            });
            Taken { origin: part.origin(), says }
        };
        self.parts.iter().zip(&self.uses).zip(&self.says).map(taken).collect()
    }

    /// Refuses the files, with what each was taken for.
    pub fn lacks(&self, what: &str) -> Error {
        let lines = self.taken().into_iter().map(|Taken { origin, says }| message!("  {origin}: {}", says));
        Error::new(Message::lines(
            [message!("found no {what} among the files, which were taken for:")].into_iter().chain(lines),
        ))
    }

    /// Whether anything is to be joined to a roster.
    pub fn has_joins(&self) -> bool {
        let is_more = |part: &Part| matches!(part.content, Content::Timetable(_) | Content::Pairs);
        self.uses.iter().any(|own| matches!(own, Some(Use::Join | Use::Staff))) || self.parts.iter().any(is_more)
    }
}

fn add_timetable(
    part: &Part,
    timetable: &Timetable,
    settings: &Settings,
    files: &dyn Files,
) -> Result<Settings, Error> {
    let spec = settings.roster()?;
    let tables = settings.roster_tables(spec, files, &mut Remarks::default())?;
    let listings = tables.iter().map(|(_, table)| spec.listing(table)).collect::<Result<Vec<_>, _>>()?;
    let refusal = |why: &str| part.origin().error(format!("this is a timetable, but {why}"));
    let guess = timetable.guess(&listings, spec.files.len() > 1);
    let guess =
        guess.ok_or_else(|| refusal("no column of the roster has its courses: give the roster a column of each person's, written as here, or leave the timetable out"))?;
    let is_own = |name: &String| listings.iter().any(|listing| listing.find(name).is_some());
    let mut editor = Editor::new(settings)?;
    if !spec.sitting.0.is_empty() && spec.sitting.0.iter().all(is_own) || guess.sitting.iter().all(is_own) {
        return Err(refusal(
            "the roster has its own dates: which are right? Leave out the timetable, or delete those columns",
        )
        .asking([]));
    }
    // A newer timetable takes the place of the last.
    let has_sitting = |join| {
        settings.joined_table(join, files).is_ok_and(|table| {
            Listing::new(&table, &[]).is_ok_and(|own| {
                !spec.sitting.0.is_empty() && spec.sitting.0.iter().all(|name| own.find(name).is_some())
            })
        })
    };
    if let Some(old) = spec.join.iter().position(|join| !join.matches.0.is_empty() && has_sitting(join)) {
        editor.remove(&["roster", "join"], old)?;
    }
    let extra: Vec<String> = listings.iter().flat_map(|listing| guess::Columns::of(listing).extra_time()).collect();
    editor.add_timetable(
        (&part.input.file, part.sheet.as_deref(), part.input.charset),
        &guess,
        &settings.spec.time,
        &extra,
    )?;
    editor.finish(settings)
}
