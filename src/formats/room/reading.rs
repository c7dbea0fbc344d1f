//! A room as it was read, with what there is to say of it.

use rustc_hash::FxHashSet;

use super::options::{Layout, RoomOptions};
use crate::error::{Cure, Error};
use crate::formats::remarks::Remarks;
use crate::message::{Key, Message, Origin, Owner, Within, message};
use crate::room::{Geometry, MAX_NEIGHBOURS, MAX_PAIRS, MarkKind, Near, NearError, Pattern, Pitch, Room, Seat};
use crate::text::{count, list, number, quoted};

pub struct ReadRoom {
    pub room: Room,
    pub origin: Origin,
    /// The sheet's name, or else the file's without its ending.
    pub name: String,
    /// Its notes have the text on the floor, so that a mistyped seat does not go unseen.
    pub remarks: Remarks,
    /// What seats are called with no format, each with its seat.
    pub plain_labels: Vec<(String, usize)>,
    /// The layout that a sheet looks like, if it was given none and is no grid.
    pub apparent_layout: Option<Layout>,
}

impl ReadRoom {
    pub(super) fn new(mut room: Room, origin: Origin, name: &str, options: &RoomOptions) -> Result<Self, Error> {
        room.scale = options.scale.or(room.scale);
        if let Some(Pitch { lines, columns }) = room.as_grid().map(|grid| grid.pitch)
            && (4 * lines + 1) * (4 * columns + 1) > MAX_NEIGHBOURS
            && room.can_tell(Pattern::Wide.into()) == Err(NearError::TooManyNeighbours)
        {
            return Err(origin.error(format!(
                "at the pitch {lines},{columns} a seat is past the limit of {MAX_NEIGHBOURS} neighbours: give a smaller pitch"
            )));
        }
        let name = origin.sheet.as_deref().unwrap_or(name).to_owned();
        let (remarks, plain_labels) = Default::default();
        let mut read = Self { room, origin, name, remarks, plain_labels, apparent_layout: None };
        read.ask(odd_scale(&read.room));
        read.note(shut_in(&read.room));
        read.note(floor_text(&read.room));
        Ok(read)
    }

    pub(super) fn warn(&mut self, warnings: impl IntoIterator<Item = impl Into<Message>>) {
        self.remarks.warnings.extend(warnings.into_iter().map(|warning| self.origin.remark(warning)));
    }

    pub(super) fn note(&mut self, notes: impl IntoIterator<Item = impl Into<Message>>) {
        self.remarks.notes.extend(notes.into_iter().map(|note| self.origin.remark(note)));
    }

    /// A question that has no place is put at the file. Each statement reads on from the room's name, since two
    /// rooms may raise the same doubt.
    pub(super) fn ask(&mut self, questions: impl IntoIterator<Item = Error>) {
        for mut question in questions.into_iter().flat_map(|question| question.diagnostics) {
            question.at.origin = self.origin.clone();
            if let Some(Cure::Answer { answers }) = &mut question.cure {
                for answer in answers {
                    if let Some(Owner::Entry(statement)) = &mut answer.setting.owner {
                        *statement = format!("{} {statement}", self.name.replace('"', "'"));
                    }
                }
            }
            self.remarks.questions.push(question);
        }
    }
}

fn odd_scale(room: &Room) -> Option<Error> {
    /// In metres.
    const LIKELY_GAPS: std::ops::Range<f64> = 0.2..6.0;
    let (scale, gaps) = (room.scale.filter(|_| room.seats().len() > 1 && !room.is_undrawn())?, room.gaps());
    let of_rows = room.as_grid().map(|_| ("rows", gaps.y * scale.down.metres()));
    let mut distances = [("seats", gaps.x * scale.across.metres())].into_iter().chain(of_rows);
    let (what, gap) = distances.find(|(_, gap)| !LIKELY_GAPS.contains(gap))?;
    let metres = (gap * 1e4).round() / 1e4;
    let question = message!(
        "are its {what} really {metres} m apart? If not, look at {}, or at the file's unit and any marks for thousands",
        Key::Scale
    );
    Some(Error::unless(question, "They are", format!("has {what} {gap:.4} m apart")))
}

fn shut_in(room: &Room) -> Option<String> {
    let seats = room.seats().iter().filter(|seat| !seat.is_broken() && !seat.is_usable());
    let labels: Vec<&str> = seats.map(Seat::label).collect();
    (!labels.is_empty())
        .then(|| format!("walls leave no way to {}, left unused: {}", count(labels.len(), "seat"), list(labels, 10)))
}

fn floor_text(room: &Room) -> Option<String> {
    let texts: Vec<&String> = match &room.geometry {
        Geometry::Grid(grid) => grid.notes.iter().map(|note| &note.text).collect(),
        Geometry::Placed(placed) => {
            let marks = placed.marks.iter();
            marks.filter_map(|mark| if let MarkKind::Note(text) = &mark.kind { Some(text) } else { None }).collect()
        }
    };
    let mut seen = FxHashSet::default();
    let texts = list(texts.into_iter().filter(|&text| seen.insert(text)).map(|text| quoted(text)), 50);
    (!texts.is_empty()).then(|| format!("read as notes on the floor, not as seats: {texts}"))
}

/// Why the room cannot tell who is within a rule's reach, with the cure. It reads on from the room's name.
pub fn cannot_tell(room: &Room, near: Near) -> Option<Message> {
    /// The usual width of a seat and depth of a row in a lecture hall, in metres.
    const USUAL: (f64, f64) = (0.55, 0.9);
    let cure = match near {
        Near::Distance(_) => "see that the room's scale is right, or give a shorter distance".into(),
        Near::Pattern(_) | Near::Table => {
            message!("use {} or a distance for long blocks of seats", Within(Pattern::Wide.name()))
        }
    };
    Some(match room.can_tell(near).err()? {
        NearError::NoScale => {
            let metres = |metres: f64| format!("{} m", format!("{metres:.2e}").parse().unwrap_or(metres));
            let (across, down) = (metres(USUAL.0 / room.gaps().x), metres(USUAL.1 / room.gaps().y));
            let (rows, scale) = match room.geometry {
                Geometry::Grid(_) => (" and its rows 0.9 m", Key::Scale.set([down, across])),
                Geometry::Placed(_) => ("", Key::Scale.set(across)),
            };
            message!(
                "has no scale, so {near} cannot be measured there. Measure the room: if its seats are 0.55 m apart{rows}, {}",
                scale
            )
        }
        NearError::TooManyNeighbours => {
            message!(
                "has a seat that is past the limit of {} neighbours at {}: {}",
                number(MAX_NEIGHBOURS),
                Within(near),
                cure
            )
        }
        NearError::TooManyPairs => {
            message!("is past the limit of {} pairs of neighbours at {}: {}", number(MAX_PAIRS), Within(near), cure)
        }
    })
}
