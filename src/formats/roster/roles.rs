//! Which of the roster's columns mean what.

use jiff::SignedDuration;

use crate::error::Error;
use crate::event::{Field, is_placeholder};
use crate::formats::settings::{RosterSpec, Settings, Text, Texts};
use crate::formats::time::{LENGTHS, length};
use crate::formats::words::{Phrase, WORDS};
use crate::message::{Key, message};
use crate::text::{key, quoted, spaced, tidy};

#[derive(Clone, Default)]
pub struct Roles {
    /// The id is in the first of these that has one. With none, it is the name.
    pub id: Vec<usize>,
    pub name: Vec<usize>,
    family: Option<usize>,
    pub needs: Vec<usize>,
    /// Yes-or-no columns, each after its need.
    pub flags: Vec<(String, usize)>,
    pub avoid: Vec<usize>,
    pub notes: Vec<usize>,
    /// The columns that no page shows.
    pub hidden: Vec<usize>,
    pub room: Option<usize>,
    pub seat: Option<usize>,
    /// Together they name a row's sitting.
    pub sitting: Vec<usize>,
    pub course: Option<usize>,
    pub lengths: Lengths,
    /// The columns under `extra`.
    pub extra: Vec<usize>,
    /// The values that `where` lets through.
    pub(super) only: Vec<(usize, Vec<String>)>,
    /// The values that `unless` leaves out.
    pub(super) unless: Vec<(usize, Vec<String>)>,
    /// The columns whose values are a rule's groups.
    pub(super) grouping: Vec<usize>,
    /// The columns in which a person can have only one value.
    pub(super) single: Vec<usize>,
}

/// What says how long each row's exam is.
#[derive(Clone, Copy, Default)]
pub struct Lengths {
    pub duration: Option<usize>,
    pub end: Option<usize>,
    pub for_all: Option<SignedDuration>,
}

impl Lengths {
    fn new(settings: &Settings, columns: &[String]) -> Result<Self, Error> {
        let column = |name: &Text| settings.column(columns, &name.0);
        let duration = settings.spec.time.duration.as_ref();
        let for_all = duration.filter(|name| column(name).is_err()).and_then(|text| length(&text.0, None));
        if let Some(Text(text)) = duration.filter(|name| column(name).is_err())
            && text.starts_with(|mark: char| mark.is_ascii_digit())
            && for_all.is_none_or(|length| length.is_zero())
        {
            return Err(settings.error(text, format!("found {}, expected a column or {LENGTHS}", quoted(text))));
        }
        Ok(Self {
            duration: duration.filter(|_| for_all.is_none()).map(column).transpose()?,
            end: settings.spec.time.end.as_ref().map(column).transpose()?,
            for_all,
        })
    }

    pub fn columns(self) -> impl Iterator<Item = usize> {
        self.duration.into_iter().chain(self.end)
    }
}

impl Roles {
    pub fn new(settings: &Settings, spec: &RosterSpec, columns: &[String]) -> Result<Self, Error> {
        let column = |name: &String| settings.column(columns, name);
        let each = |names: &Texts| names.0.iter().map(column).collect::<Result<Vec<_>, _>>();
        let optional = |name: &Option<Text>| name.as_ref().map(|name| column(&name.0)).transpose();
        let all_called = |names: &Texts| {
            let mut found = Vec::new();
            names
                .0
                .iter()
                .try_for_each(|name| settings.columns(columns, name).map(|alike| found.extend(alike)))
                .map(|()| found)
        };
        let (id, mut name) = (each(&spec.id)?, each(&spec.name)?);
        if name.is_empty() {
            name.extend(columns.iter().position(|column| key(column) == "name"));
        }
        if name.is_empty() && id.is_empty() {
            return Err(settings.error(
                "[roster]",
                message!("expected {} or {}, to say which column has it", Key::Name, Key::Id.in_full()),
            ));
        }
        let is_family = |&&index: &&usize| {
            key(&columns[index]).contains("family") || WORDS.headers.family_name.is_within(&Phrase::of(&columns[index]))
        };
        let mut flags = Vec::new();
        for (need, names) in &spec.flags {
            flags.extend(all_called(names)?.into_iter().map(|column| (need.clone(), column)));
        }
        let wanted =
            |(name, values): (_, &Texts)| Ok((column(name)?, values.0.iter().map(|value| key(value)).collect()));
        let (room, seat) = (optional(&spec.room)?, optional(&spec.seat)?);
        let (course, lengths) = (optional(&spec.course)?, Lengths::new(settings, columns)?);
        let of_rooms = settings.spec.rooms.iter().flat_map(|room| room.only.keys());
        let grouping = settings.spec.rules.columns().chain(of_rooms).map(column).collect::<Result<Vec<_>, _>>()?;
        Ok(Self {
            family: name.last().filter(|_| name.len() > 1).map(|last| *name.iter().find(is_family).unwrap_or(last)),
            needs: all_called(&spec.needs)?,
            avoid: all_called(&spec.avoid)?,
            notes: all_called(&spec.notes)?,
            sitting: each(&spec.sitting)?,
            hidden: all_called(&settings.spec.print.hide)?,
            only: spec.only.iter().map(wanted).collect::<Result<_, Error>>()?,
            unless: spec.unless.iter().map(wanted).collect::<Result<_, Error>>()?,
            extra: all_called(&settings.spec.time.extra.clone().unwrap_or_default())?,
            single: grouping
                .iter()
                .copied()
                .chain([room, seat, course].into_iter().flatten())
                .chain(lengths.columns())
                .collect(),
            grouping,
            id,
            name,
            flags,
            room,
            seat,
            course,
            lengths,
        })
    }

    /// The columns that tell one of a person's rows from another.
    pub(super) fn names_exam(&self, column: usize) -> bool {
        self.sitting.contains(&column) || self.course == Some(column)
    }

    pub fn names_person(&self, column: usize) -> bool {
        self.id.contains(&column) || self.name.contains(&column)
    }

    /// The columns that bear on somebody's seat, or are shown to the staff.
    pub(super) fn of_arrangements(&self) -> impl Iterator<Item = usize> {
        self.of_needs_and_notes().chain(self.single.iter().copied())
    }

    pub fn of_needs_and_notes(&self) -> impl Iterator<Item = usize> {
        self.of_seat_needs().chain(self.notes.iter().copied())
    }

    /// The columns that say what a seat must have or lack, and for how much longer.
    pub fn of_seat_needs(&self) -> impl Iterator<Item = usize> {
        let flags = self.flags.iter().map(|(_, column)| column);
        self.needs
            .iter()
            .chain(flags)
            .chain(&self.avoid)
            .chain(self.extra.iter().filter(|column| !self.needs.contains(column)))
            .copied()
    }

    pub(super) fn name(&self, fields: &[Field]) -> Field {
        joined(self.name.iter().map(|&column| &fields[column]))
    }

    /// The column that a row's id is in, or is missing from.
    pub(super) fn id_column(&self, fields: &[Field]) -> usize {
        let filled = || self.id.iter().filter(|&&column| !fields[column].is_empty());
        let real = filled().find(|&&column| !is_placeholder(&fields[column]));
        real.or_else(|| filled().next()).or(self.id.first()).or(self.name.first()).copied().unwrap_or(0)
    }

    pub(super) fn id(&self, fields: &[Field]) -> Field {
        if self.id.is_empty() { self.name(fields) } else { fields[self.id_column(fields)].clone() }
    }

    pub(super) fn family_first(&self, fields: &[Field]) -> Option<Field> {
        let family = self.family.filter(|&family| !fields[family].is_empty())?;
        let given = joined(self.name.iter().filter(|&&column| column != family).map(|&column| &fields[column]));
        (!given.is_empty()).then(|| format!("{}, {given}", tidy(&fields[family])).into())
    }
}

pub(super) fn joined<'a>(parts: impl Iterator<Item = &'a Field>) -> Field {
    spaced(parts.flat_map(|part| part.split_whitespace())).into()
}
