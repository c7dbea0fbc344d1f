//! Seat lists: a table with one seat to a line.

mod coordinate;
mod header;
mod labels;
mod totals;
mod unplaced;

use std::collections::BTreeSet;

use super::naming::{add_sections, first_repeat};
use super::placing::Charted;
use crate::error::Error;
use crate::formats::sheet::{about_hidden, outlet};
use crate::formats::table::{Row, Table, flaw, unguard};
use crate::formats::words::{Phrase, WORDS, could_be_word};
use crate::message::{Key, Message, message};
use crate::room::{Chair, Condition, Furniture, Mark, MarkKind, Outlet, Point, RowName, median};
use crate::text::{count, list, quoted, tag, tidy};
use coordinate::{coordinate, number, refuse_thousands};
pub(super) use header::FURNITURE;
use header::Header;

pub fn is_list(table: &Table) -> bool {
    Header::find(table).is_some()
}

/// `None` if the table is no seat list.
pub(super) fn read(table: &Table) -> Option<Result<Charted, Error>> {
    let header = Header::find(table)?;
    let (lines, notes) = totals::leave_out(header.lines(table), &table.origin);
    let mut reader = Reader::new(table, header, &lines);
    reader.charted.notes.extend(notes);
    reader.charted.questions.extend(totals::question(&lines));
    Some(reader.read(&lines))
}

/// What to do with a sheet of bare numbers in two columns, which are more likely positions than labels.
pub(super) fn headless_advice(table: &Table) -> Option<&'static str> {
    let is_point = |line: Row| line.cells().count() == 2 && line.cells().all(|(_, text)| number(text).is_some());
    let is_odd =
        |line: Row| line.cells().any(|(_, text)| number(text).is_some_and(|value| value < 0.0 || value.fract() != 0.0));
    let lines = || table.rows().take(200);
    (lines().count() >= 4 && lines().skip(1).all(is_point) && (lines().any(is_odd) || lines().count() > 30))
        .then_some("if the numbers are positions, head their columns x and y")
}

struct Reader<'a> {
    table: &'a Table,
    header: Header<'a>,
    /// The columns of yes and no, each with its tag.
    flags: Vec<(usize, String)>,
    /// The columns that write every whole number as `12.0`, as scripts do.
    with_points: Vec<usize>,
    charted: Charted,
    lines: Vec<usize>,
    sections: Vec<String>,
    section_of: Vec<usize>,
    /// Whether most lines give their y, so that one which does not has lost it.
    gives_y: bool,
    gives_positions: bool,
    /// The refusal of the first seat with no x, in case the list is not counted in seats.
    without_x: Option<Error>,
    /// The kinds that are read as notes.
    other_kinds: BTreeSet<String>,
    loose_seats: usize,
}

impl<'a> Reader<'a> {
    fn new(table: &'a Table, header: Header<'a>, lines: &[Row]) -> Self {
        let lines = lines.iter();
        let is_flag = |&(column, _): &(usize, &str)| lines.clone().all(|line| WORDS.answer(line.get(column)).is_some());
        let others = header.cells.cells().filter(|&(column, _)| header.known().all(|known| known != column));
        let (flags, unused): (Vec<_>, Vec<_>) = others.partition(is_flag);
        let mut charted = Charted::default();
        if !unused.is_empty() {
            charted
                .notes
                .push(message!("columns that are not read: {}", list(unused.iter().map(|(_, name)| quoted(name)), 10)));
        }
        let with_y = lines.clone().filter(|line| header.y.is_some_and(|y| !line.get(y).is_empty())).count();
        let has_points = |&column: &usize| {
            lines.clone().map(|line| line.get(column)).all(|cell| cell.is_empty() || without_point(cell).is_some())
        };
        Self {
            with_points: header.known().filter(has_points).collect(),
            flags: flags.into_iter().map(|(column, name)| (column, tag(name))).collect(),
            gives_y: 2 * with_y > lines.count(),
            table,
            header,
            charted,
            lines: Vec::new(),
            sections: Vec::new(),
            section_of: Vec::new(),
            gives_positions: false,
            without_x: None,
            other_kinds: BTreeSet::new(),
            loose_seats: 0,
        }
    }

    fn read(mut self, lines: &[Row]) -> Result<Charted, Error> {
        let (header, lines) = (&self.header, lines.iter().copied());
        self.charted.scale = header.scale()?;
        header.x.into_iter().chain(header.y).try_for_each(|column| refuse_thousands(&lines, column))?;
        for line in lines {
            self.add(line)?;
        }
        self.label()?;
        if self.gives_positions {
            self.refuse_lost_position()?;
        } else {
            self.charted.notes.extend(unplaced::set_out(&mut self.charted.chart).map(Message::from));
        }
        if !self.other_kinds.is_empty() {
            self.charted.notes.push(message!(
                "lines of the kind {} are not read as seats: if they are seats, make the kind \"seat\" and add a tag",
                list(self.other_kinds.iter().map(|kind| quoted(kind)), 10)
            ));
        }
        self.charted.questions.extend(about_hidden(self.table));
        if self.loose_seats > 0 {
            self.charted.notes.push(message!(
                "{} with no row, number or position are left out: add them as a room of {} numbered seats{}",
                count(self.loose_seats, "seat"),
                self.loose_seats,
                Key::Seats.example(self.loose_seats)
            ));
        }
        Ok(Charted { lines: Some(self.lines), ..self.charted })
    }

    fn add(&mut self, line: Row) -> Result<(), Error> {
        let header = &self.header;
        // A lost value makes a column of yes and no look like one that is not read, so any cell matters.
        if let Some((column, flaw)) = line.cells().find_map(|(column, text)| Some((column, flaw(text)?))) {
            return Err(line.error(column, flaw));
        }
        if line.cells().eq(header.cells.cells()) {
            return Ok(());
        }
        let given = (coordinate(line, header.x, "x")?, coordinate(line, header.y, "y")?);
        let (kind, seat) = (text(line, header.kind), self.name(line, header.label.or(header.seat)));
        self.gives_positions |= given != (None, None);
        if let Some(mark) = mark_kind(&kind, &seat) {
            let (Some(x), Some(y)) = given else { return Err(self.missing(line, given)) };
            let sockets = outlet(&kind).flatten().or(outlet(&seat).flatten());
            self.charted.outlets.extend(sockets.map(|_| Outlet { points: vec![Point { x, y }], sockets }));
            self.other_kinds.extend((matches!(mark, MarkKind::Note(_)) && tag(&kind) != "note").then_some(kind));
            self.charted.chart.marks.push(Mark { at: Point { x, y }, kind: mark });
            return Ok(());
        }
        if given == (None, None)
            && [header.row, header.table, header.seat, header.label].iter().all(|&at| text(line, at).is_empty())
        {
            self.loose_seats += self.name(line, header.count).parse().unwrap_or(1_u32) as usize;
            return Ok(());
        }
        let seat = if seat.is_empty() { self.name(line, header.seat) } else { seat };
        let section = self.section(&self.name(line, header.section));
        let (furniture, facing) = (self.furniture(line)?, self.facing(line)?);
        let row = self.row(line, section, &seat).map(|row| match furniture {
            Some(own) => RowName { is_table: own.is_table(), furniture, ..row },
            None => row,
        });
        let mut chair = Chair::new(seat, self.position(line, given, row.as_ref())?, row);
        (chair.tags, chair.condition) = self.tags(line);
        chair.facing = facing;
        if given.0.is_none() && self.without_x.is_none() {
            self.without_x = Some(self.missing(line, given));
        }
        self.charted.chart.chairs.push(chair);
        self.lines.push(line.line());
        self.section_of.push(section);
        Ok(())
    }

    fn name(&self, line: Row, column: Option<usize>) -> String {
        let whole = column.filter(|at| self.with_points.contains(at)).and_then(|at| without_point(line.get(at)));
        whole.map_or_else(|| text(line, column), str::to_owned)
    }

    /// An empty cell is the one above, as in merged cells.
    fn section(&mut self, name: &str) -> usize {
        let above = self.section_of.last().copied().filter(|&above| name.is_empty() || self.sections[above] == name);
        above.or_else(|| self.sections.iter().position(|known| known == name)).unwrap_or_else(|| {
            self.sections.push(name.to_owned());
            self.sections.len() - 1
        })
    }

    fn row(&self, line: Row, section: usize, seat: &str) -> Option<RowName> {
        let named = |column, is_table| {
            let name = self.name(line, column);
            (!name.is_empty()).then_some(RowName { section, name, is_table, furniture: None })
        };
        let above =
            || self.charted.chart.chairs.last()?.row.clone().filter(|_| seat.bytes().all(|mark| mark.is_ascii_digit()));
        named(self.header.table, true).or_else(|| named(self.header.row, false)).or_else(above)
    }

    /// An empty cell is that of the line above, at the same row or table.
    fn furniture(&self, line: Row) -> Result<Option<Furniture>, Error> {
        let Some(column) = self.header.furniture else { return Ok(None) };
        let name = [self.header.table, self.header.row]
            .map(|at| self.name(line, at))
            .into_iter()
            .find(|name| !name.is_empty());
        let above = self.charted.chart.chairs.last().and_then(|chair| chair.row.as_ref());
        let above = above.filter(|row| name.as_ref().is_none_or(|name| *name == row.name));
        match line.get(column) {
            "" => Ok(above.and_then(|row| row.furniture)),
            text => header::furniture(text).map(Some).ok_or_else(|| {
                let expected = list(FURNITURE.map(|(word, _)| quoted(word)), 5).replace(" and ", " or ");
                line.error(column, format!("found the furniture {}, expected {expected}", quoted(text)))
            }),
        }
    }

    fn facing(&self, line: Row) -> Result<Option<Point>, Error> {
        let Some(column) = self.header.facing.filter(|&column| !line.get(column).is_empty()) else { return Ok(None) };
        let cause = || format!("found {}, expected the degrees by which the seat is turned", quoted(line.get(column)));
        let degrees = number(line.get(column).trim_end_matches('°')).ok_or_else(|| line.error(column, cause()))?;
        Ok(Some(Point::of_bearing(degrees)))
    }

    fn position(&self, line: Row, given: (Option<f64>, Option<f64>), row: Option<&RowName>) -> Result<Point, Error> {
        let last = self.charted.chart.chairs.last();
        let usual = match last {
            Some(last) if last.row.as_ref() == row => last.at + Point::RIGHT,
            Some(last) => Point { x: 0.0, y: last.at.y + 1.0 },
            None => Point::default(),
        };
        match given {
            (Some(x), Some(y)) => Ok(Point { x, y }),
            (x, y) if row.is_some() && !(x.is_some() && self.gives_y) => {
                Ok(Point { x: x.unwrap_or(usual.x), y: y.unwrap_or(usual.y) })
            }
            _ => Err(self.missing(line, given)),
        }
    }

    /// An empty x stands for a step of 1, which makes sense only where that is the usual step.
    fn refuse_lost_position(&mut self) -> Result<(), Error> {
        let in_rows = self.charted.chart.chairs.array_windows().filter(|[a, b]| a.row == b.row);
        let step = median(in_rows.map(|[a, b]| a.at.distance(b.at)));
        self.without_x.take().filter(|_| step.is_some_and(|step| (step - 1.0).abs() > 0.1)).map_or(Ok(()), Err)
    }

    fn missing(&self, line: Row, (x, _): (Option<f64>, Option<f64>)) -> Error {
        let (axis, column) = if x.is_none() { ("x", self.header.x) } else { ("y", self.header.y) };
        line.error(column.unwrap_or(0), format!("the {axis} coordinate is missing: give this line an x and a y"))
    }

    fn tags(&self, line: Row) -> (Vec<String>, Condition) {
        let flagged = self.flags.iter().filter(|(column, _)| WORDS.answer(line.get(*column)) == Some(true));
        let mut tags: Vec<String> = text(line, self.header.tags).split([',', ';', ':']).map(tag).collect();
        tags.extend(flagged.map(|(_, tag)| tag.clone()));
        let condition = if tags.iter().any(|tag| tag == "broken") { Condition::Broken } else { Condition::Free };
        tags.retain(|tag| !tag.is_empty() && tag != "broken");
        tags.sort_unstable();
        tags.dedup();
        (tags, condition)
    }

    fn label(&mut self) -> Result<(), Error> {
        let chairs = &mut self.charted.chart.chairs;
        if self.header.label.and(self.header.furniture).is_none() {
            labels::join_to_rows(chairs, self.header.label.is_some());
        }
        add_sections(
            chairs.iter_mut().map(|chair| &mut chair.label).zip(self.section_of.iter().copied()),
            &self.sections,
        );
        let Some((first, again)) = first_repeat(chairs.iter().map(|chair| chair.label.as_str())) else { return Ok(()) };
        let (label, origin) = (quoted(&chairs[again].label), &self.table.origin);
        let first = origin.place(self.lines[first], None);
        let message = format!("the label {label} stands twice, here and on {first}; give each seat a label of its own");
        Err(origin.error_on(self.lines[again], message))
    }
}

fn text(line: Row, column: Option<usize>) -> String {
    column.map(|column| tidy(unguard(line.get(column)))).unwrap_or_default()
}

fn without_point(cell: &str) -> Option<&str> {
    cell.strip_suffix(".0").or_else(|| cell.strip_suffix(",0")).filter(|whole| whole.parse::<u32>().is_ok())
}

/// `None` for a seat. With no kind, a line that is labelled as a door is one.
fn mark_kind(kind: &str, label: &str) -> Option<MarkKind> {
    let said = if kind.is_empty() { Some(label).filter(|label| could_be_word(label))? } else { kind };
    match Phrase::of(said) {
        phrase if WORDS.is_door(&phrase) => Some(MarkKind::Door),
        _ if outlet(said).is_some() => Some(MarkKind::Outlet),
        phrase if kind.is_empty() || WORDS.seats.chair.has(&phrase) => None,
        _ => Some(MarkKind::Note(if label.is_empty() { kind } else { label }.to_owned())),
    }
}
