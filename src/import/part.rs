//! What a file or one of its sheets is, as far as looking at it alone can tell.

use super::guess::{self, Columns, Guess, RoomList, Timetable};
use super::template::NewRoom;
use crate::error::{Code, Cure, Error};
use crate::formats::encoding::Charset;
use crate::formats::event::PAIR_COLUMNS;
use crate::formats::room::{self, RoomOptions};
use crate::formats::source::Source;
use crate::formats::table::{self, Kind, Listing, Purpose, Row, Table, TableOptions};
use crate::formats::words::WORDS;
use crate::message::{Message, Origin, Owner};
use crate::text::key;

/// A file on its way into an event.
pub struct Input {
    /// As the settings will name it.
    pub file: String,
    pub source: Source,
    /// Its own encoding, as against the event's.
    pub charset: Charset,
    /// For any room in it. Their encoding is the event's.
    pub options: RoomOptions,
    /// What the user has said that it is.
    pub given: Option<Given>,
    /// For its errors.
    pub owner: Owner,
}

#[derive(Clone, Copy, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Given {
    Roster,
    Join,
    Room,
}

pub struct Part<'a> {
    pub input: &'a Input,
    /// None if the file has no other.
    pub sheet: Option<String>,
    pub content: Content,
}

pub enum Content {
    List(Box<List>),
    Timetable(Timetable),
    Pairs,
    Room(NewRoom),
    Rooms(RoomList),
    /// With the reason.
    Nothing(Message),
}

/// A table with a row for each of some people.
pub struct List {
    pub table: Table,
    pub guess: Guess,
}

impl List {
    pub fn listing(&self) -> Result<Listing<'_>, Error> {
        if self.guess.lacks_header { Listing::without_header(&self.table) } else { Listing::new(&self.table, &[]) }
    }

    /// If nothing looks like a name or an id, the first column is taken for the name.
    fn of(
        table: Table,
        input: &Input,
        sheet: Option<&String>,
        side_by_side: Option<usize>,
    ) -> Result<(Self, Likelihood), Error> {
        let headed = Listing::new(&table, &[])?;
        let lacks_header = side_by_side.is_none() && Columns::of(&headed).lacks_header();
        let listing = if lacks_header { Listing::without_header(&table)? } else { headed };
        let (files, sheets) = (vec![input.file.clone()], Vec::from_iter(sheet.cloned()));
        let mut guess =
            Guess { files, sheets, charset: input.charset, lacks_header, side_by_side, ..guess::of_listing(&listing) };
        if side_by_side == Some(1) {
            let (person, has_codes) = (guess.columns[..1].to_vec(), Columns::of(&listing).holds_codes(0));
            (guess.id, guess.name) = if has_codes { (person, Vec::new()) } else { (Vec::new(), person) };
            (guess.group, guess.has_known_header) = (guess.columns.last().cloned(), true);
        }
        let likelihood = Likelihood::of(&listing, &guess);
        if guess.id.is_empty() && guess.name.is_empty() {
            guess.name.extend(guess.columns.first().cloned());
        }
        Ok((Self { table, guess }, likelihood))
    }
}

/// Of a table being a list of people, or of some kind of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likelihood {
    None,
    /// Its values could be people's.
    Possible,
    /// Its header says so, or its values can hardly be anything else.
    Sure,
}

impl Likelihood {
    fn of(listing: &Listing, guess: &Guess) -> Self {
        let (columns, places) = (Columns::of(listing), |names: &[String]| {
            names.iter().filter_map(|name| listing.find(name)).collect::<Vec<_>>()
        });
        let rows = || columns.rows.iter().take(Columns::SAMPLE);
        let headed: usize =
            rows().map(|&row| columns.all().filter(|&column| !listing.get(row, column).is_empty()).count()).sum();
        // A drawing may have "Name" or "Students" in its title.
        let is_under_header = 5 * headed >= 4 * rows().map(|row| row.cells().count()).sum::<usize>();
        let has_names =
            places(&guess.name).iter().any(|&column| columns.mostly(column, |name| !name.contains(char::is_numeric)));
        let is_long = |&column: &usize| columns.mostly(column, |id| id.len() > 4);
        let has_ids = !columns.named(&WORDS.headers.id).is_empty();
        match () {
            () if !columns.named(&WORDS.headers.settings).is_empty()
                && columns.headers.len() <= 3
                && guess.id.is_empty() =>
            {
                Self::None
            }
            () if room::is_seat_list(listing.table) && !has_ids && !(has_names && guess.has_known_header) => Self::None,
            () if guess.has_known_header && is_under_header && !guess.lacks_header => Self::Sure,
            () if columns.headers.len() == 1 && is_under_header && places(&guess.id).iter().any(is_long) => Self::Sure,
            () if has_names || (!guess.id.is_empty() && !guess.lacks_header) => Self::Possible,
            () => Self::None,
        }
    }
}

impl Input {
    pub fn origin(&self, sheet: Option<&String>) -> Origin {
        Origin { sheet: sheet.cloned(), ..self.source.origin() }
    }

    /// One for each sheet that is used.
    pub fn parts(&self) -> Result<Vec<Part<'_>>, Error> {
        let read = || -> Result<Vec<Part>, Error> {
            let sheets = table::sheet_names(&self.source)?;
            let sheets: Vec<Option<String>> =
                if sheets.len() < 2 { vec![None] } else { sheets.into_iter().map(Some).collect() };
            sheets
                .into_iter()
                .map(|sheet| Ok(Part { content: self.content(sheet.as_ref())?, input: self, sheet }))
                .collect()
        };
        read().map_err(|error| error.of(&self.owner))
    }

    fn table_options(&self, sheet: Option<&String>) -> TableOptions {
        TableOptions {
            sheet: sheet.cloned(),
            charset: self.charset.or(self.options.table.charset),
            ..TableOptions::default()
        }
    }

    fn content(&self, sheet: Option<&String>) -> Result<Content, Error> {
        let may_be = |given: Given| self.given.is_none_or(|own| own == given);
        let table = match table::read(&self.source, &self.table_options(sheet), Purpose::People) {
            Ok(table) => table,
            Err(error) if !may_be(Given::Room) => return Err(error),
            Err(error) => {
                let is_of_room = self.given.is_some()
                    || (Kind::of(&self.source)? == Kind::Json && !self.source.bytes.starts_with(b"["));
                return self.room(sheet).map(Content::Room).map_err(|own| if is_of_room { own } else { error });
            }
        };
        let has_pairs = |listing: Listing| PAIR_COLUMNS[..3].iter().all(|name| listing.find(name).is_some());
        if self.given.is_none() && sheet.is_none() && Listing::under_first_row(&table).is_ok_and(has_pairs) {
            return Ok(Content::Pairs);
        }
        if self.given != Some(Given::Room)
            && let Some(timetable) =
                Timetable::of(&table).filter(|_| self.given != Some(Given::Roster) || sheet.is_some())
        {
            return Ok(Content::Timetable(timetable));
        }
        let stack = |listing: Listing| {
            let width =
                Columns::of(&listing).list_width().filter(|&width| width > 1 || self.given != Some(Given::Room))?;
            Some((listing.stacked(width).ok()?, Some(width)))
        };
        let (table, side_by_side) = Listing::new(&table, &[]).ok().and_then(stack).unwrap_or((table, None));
        if (may_be(Given::Room) || sheet.is_some())
            && !room::is_seat_list(&table)
            && let Some(rooms) = guess::room_list(&table)
        {
            return rooms.map(Content::Rooms);
        }
        let is_drawn = room::is_drawn(&table) || room::is_seat_list(&table);
        let (list, likelihood) = match List::of(table, self, sheet, side_by_side) {
            Err(_) if may_be(Given::Room) => return self.room(sheet).map(Content::Room),
            read => read?,
        };
        let as_list = |list| Ok(Content::List(Box::new(list)));
        if !may_be(Given::Room) {
            return if likelihood > Likelihood::None || sheet.is_none() {
                as_list(list)
            } else {
                Ok(Content::Nothing("it lists no people".into()))
            };
        }
        if likelihood == Likelihood::Sure {
            return match (self.given, sheet) {
                (None, _) => as_list(list),
                (_, Some(_)) => Ok(Content::Nothing("it lists people".into())),
                (_, None) => Err(self.source.origin().error("this is a list of people, not a room")),
            };
        }
        let is_list = likelihood == Likelihood::Possible && self.given.is_none();
        match self.room(sheet) {
            // Some names are also lines of a map, and the numbers beside names pass for labels.
            Ok(room) if is_list && !list.guess.name.is_empty() && !room.is_plainly_one(is_drawn, &list) => {
                as_list(list)
            }
            Ok(room) if sheet.is_none() || is_drawn || self.options.seat_mark.is_some() => Ok(Content::Room(room)),
            Err(error) if matches!(error.diagnostics[0].cure, Some(Cure::SeatMark { .. })) => Err(error),
            Err(error)
                if is_drawn
                    && !is_list
                    && error.code != Code::NotARoom
                    && (sheet.is_none() || self.options.seat_mark.is_none()) =>
            {
                Err(error)
            }
            _ if is_list => as_list(list),
            Err(error) if sheet.is_none() => Err(error),
            _ => Ok(Content::Nothing("it has no people and no seats".into())),
        }
    }

    fn room(&self, sheet: Option<&String>) -> Result<NewRoom, Error> {
        let mut options = RoomOptions { table: self.table_options(sheet), ..self.options.clone() };
        let read = room::read(&self.source, &options)?;
        options.layout = options.layout.or(read.apparent_layout.filter(|_| options.pitch.is_none()));
        Ok(NewRoom::of_file(&self.file, &read, &options, self.charset))
    }
}

impl NewRoom {
    /// Whether it has more labels than a list has ids and codes, or is a map. Bare numbers may be anybody's marks.
    fn is_plainly_one(&self, is_drawn: bool, list: &List) -> bool {
        let rows = list.table.rows().count();
        let is_map = list.table.rows().any(|row| row.cells().any(|(_, text)| text.contains('#')));
        let is_label = |text: &str| text.contains(char::is_numeric) && text.contains(char::is_alphabetic);
        let labels = list.table.rows().flat_map(Row::cells).filter(|(_, text)| is_label(text)).count();
        self.has_mark
            || (is_map && list.table.width == 1)
            || (is_drawn && self.seats.min(labels) > 2 * rows)
            || room::is_seat_list(&list.table)
    }
}

impl Part<'_> {
    pub fn origin(&self) -> Origin {
        self.input.origin(self.sheet.as_ref())
    }

    /// Whether `--sheet` names another sheet as the room.
    pub fn is_passed_over(&self) -> bool {
        self.sheet
            .as_ref()
            .zip(self.input.options.table.sheet.as_ref())
            .is_some_and(|(own, chosen)| key(own) != key(chosen))
    }
}
