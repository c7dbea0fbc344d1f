//! From what a file says of a placed room to the room, with the refusals and doubts that all its forms share.

use super::options::{Layout, RoomOptions};
use super::reading::ReadRoom;
use crate::error::Error;
use crate::message::{Message, Origin};
use crate::room::{
    Chart, ChartError, Furniture, MAX_PLACED, Outlet, Pattern, Placed, Point, Room, RowName, Scale, row_and_number,
};
use crate::text::{count, list, number, quoted};

/// A chart, and what else its file says.
#[derive(Default)]
pub(super) struct Charted {
    pub chart: Chart,
    /// In a seat list, the line of each chair.
    pub lines: Option<Vec<usize>>,
    pub scale: Option<Scale>,
    pub outlets: Vec<Outlet>,
    pub questions: Vec<Error>,
    pub notes: Vec<Message>,
}

impl From<Chart> for Charted {
    fn from(chart: Chart) -> Self {
        Self { chart, ..Self::default() }
    }
}

impl Charted {
    pub fn place(mut self, origin: Origin, name: &str, options: &RoomOptions) -> Result<ReadRoom, Error> {
        match self.chart.chairs.len() {
            0 => return Err(origin.error("found no seat")),
            1..=MAX_PLACED => {}
            seats => {
                return Err(origin.error(format!(
                    "{} seats are past the limit of {}",
                    number(seats),
                    number(MAX_PLACED)
                )));
            }
        }
        if options.layout == Some(Layout::Tables) && !self.set_tables() {
            return Err(origin.error("with the layout \"tables\", the labels must name the tables, as T3-5 does"));
        }
        let mut room = Room::placed(&mut self.chart, options.front).map_err(|error| self.refusal(&error, &origin))?;
        (room.scale, room.described_outlets) = (self.scale, self.outlets);
        let mut rows = room.as_placed().into_iter().flat_map(|placed| &placed.rows);
        room.has_benches = rows.any(|row| row.furniture == Furniture::Bench && row.seats.len() > 1);
        let mut read = ReadRoom::new(room, origin, name, options)?;
        read.ask(self.questions);
        read.warn(options.pitch.map(|_| "the pitch is not used, since the room is no grid".to_owned()));
        read.warn(
            options
                .scale
                .zip(self.scale)
                .filter(|(set, own)| set.across.metres().total_cmp(&own.across.metres()).is_ne())
                .map(|(set, own)| {
                    format!("the header says that a unit is {}, but the scale of {} is used", own.across, set.across)
                }),
        );
        read.note(self.notes);
        if let Some(placed) = read.room.as_placed().filter(|_| !read.room.is_undrawn()) {
            let (questions, note) = (
                [
                    wide_rows(placed),
                    large_tables(placed),
                    read.room.scale.and_then(|scale| oblong_cells(placed, scale)),
                ],
                guessed_rows(placed),
            );
            read.ask(questions.into_iter().flatten());
            read.note(note);
        }
        Ok(read)
    }

    /// Makes a table of each row that is given or that the labels say. Returns whether there is one.
    fn set_tables(&mut self) -> bool {
        for chair in &mut self.chart.chairs {
            let name = row_and_number(&chair.label).map(|(table, _)| table).filter(|table| !table.is_empty());
            let labelled = name.map(|name| RowName { name: name.to_owned(), ..RowName::default() });
            chair.row = chair.row.take().or(labelled).map(|row| RowName { is_table: true, ..row });
        }
        self.chart.chairs.iter().any(|chair| chair.row.is_some())
    }

    fn refusal(&self, error: &ChartError, origin: &Origin) -> Error {
        let line = |chair: usize| Some(self.lines.as_ref()?[chair]);
        let name = |chair: usize| match self.chart.chairs[chair].label.as_str() {
            "" => "the seat".to_owned(),
            label => format!("seat {}", quoted(label)),
        };
        let point = |chair: usize| format!("x {}, y {}", self.chart.chairs[chair].at.x, self.chart.chairs[chair].at.y);
        let (chair, message) = match *error {
            ChartError::SamePoint(first, second) => {
                let there = line(first).map(|line| format!(" on {}", origin.place(line, None))).unwrap_or_default();
                let (own, other, point) = (name(second), name(first), point(second));
                (
                    second,
                    format!("{own} is at the same point as {other}{there} ({point}): give each a position of its own"),
                )
            }
            ChartError::FarOff(chair) => {
                (chair, format!("{} is far from all the others ({}): is a number mistyped?", name(chair), point(chair)))
            }
            ChartError::MarkFarOff(mark) => {
                let at = self.chart.marks[mark].at;
                return origin
                    .error(format!("what is at x {}, y {} is far from all seats: is a number mistyped?", at.x, at.y));
            }
            ChartError::Crowded(chair) => (
                chair,
                format!(
                    "{} has over 1,000 others at its table or close by: look at the rows and positions",
                    name(chair)
                ),
            ),
        };
        line(chair).map_or_else(|| origin.error(&message), |line| origin.error_on(line, &message))
    }
}

/// One gap serves the whole room, so a row with far wider gaps has no neighbours.
fn wide_rows(placed: &Placed) -> Option<Error> {
    let is_alone = |&seat: &usize| placed.links(seat).all(|(_, pattern)| pattern != Pattern::Beside);
    let rows = placed
        .rows
        .iter()
        .filter(|row| row.seats.len() > 3 && 2 * row.seats.clone().filter(is_alone).count() > row.seats.len());
    let names = list(rows.map(|row| quoted(&row.name)), 5);
    (!names.is_empty()).then(|| {
        let question = format!("are the seats of the rows {names} beside each other? Most are over 1.5 times as far apart as in the others, so they count as apart. If they are beside, use a distance in the rules, or correct the positions");
        Error::unless(question, "They are apart", format!("has no seats side by side in {names}"))
    })
}

fn oblong_cells(placed: &Placed, scale: Scale) -> Option<Error> {
    let stretch = scale.metres(Point::of_cell(1, 0)) / scale.across.metres();
    (placed.is_rounded && !(0.75..1.34).contains(&stretch)).then(|| {
        let question = "do the rules go by distances here? Its cells are not square, so where the rows curve a pattern may \
             miss seats in front and behind. For a pattern, use a seat list, or draw it with square cells";
        Error::unless(question, "Leave it so", "has cells that are not square")
    })
}

fn large_tables(placed: &Placed) -> Option<Error> {
    const LARGEST_LIKELY: usize = 40;
    let table = placed.rows.iter().find(|row| row.is_table() && row.seats.len() > LARGEST_LIKELY)?;
    let (name, seats) = (quoted(&table.name), count(table.seats.len(), "seat"));
    let question = format!("is {name} one table of {seats}? If it is several, label their seats T1-1, T1-2 and so on");
    Some(Error::unless(question, "It is one", format!("has {seats} at the table {}", table.name)))
}

fn guessed_rows(placed: &Placed) -> Option<String> {
    placed.has_guessed_rows.then(|| {
        format!(
            "the file does not say each seat's row, so the positions were taken to form {}: see that the picture agrees",
            count(placed.rows.len(), "row")
        )
    })
}
