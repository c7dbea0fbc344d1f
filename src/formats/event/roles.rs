//! Which of the roster's columns mean what.

use super::settings::Settings;
use super::spec::RosterSpec;
use super::value::Text;
use crate::error::Error;
use crate::text::{key, tag, tidy};

#[derive(Clone, Default)]
pub struct Roles {
    pub id: Option<usize>,
    pub name: Vec<usize>,
    family: Option<usize>,
    pub needs: Vec<usize>,
    pub flags: Vec<(String, usize)>,
    pub room: Option<usize>,
    pub seat: Option<usize>,
    /// The values that `where` lets through.
    pub(super) only: Vec<(usize, Vec<String>)>,
    /// The columns in which a person can have only one value.
    pub(super) single: Vec<usize>,
}

impl Roles {
    pub(super) fn new(settings: &Settings, spec: &RosterSpec, columns: &[String]) -> Result<Self, Error> {
        let column = |name: &String| settings.column(columns, name);
        let optional = |name: &Option<Text>| name.as_ref().map(|name| column(&name.0)).transpose();
        let (id, mut name) = (optional(&spec.id)?, spec.name.0.iter().map(column).collect::<Result<Vec<_>, _>>()?);
        if name.is_empty() {
            name.extend(columns.iter().position(|column| key(column) == "name"));
        }
        if name.is_empty() && id.is_none() {
            return Err(
                settings.error("[roster]", "expected `name` or `id` under [roster], to say which column has it")
            );
        }
        let is_family = |&&index: &&usize| {
            ["last", "family", "surname", "nachname"].iter().any(|word| key(&columns[index]).contains(word))
        };
        let (room, seat, rules) = (optional(&spec.room)?, optional(&spec.seat)?, &settings.spec.rules);
        Ok(Self {
            family: name.iter().find(is_family).or(name.last()).copied().filter(|_| name.len() > 1),
            needs: spec.needs.0.iter().map(column).collect::<Result<_, _>>()?,
            flags: spec
                .flags
                .iter()
                .map(|(need, name)| Ok((tag(need), column(&name.0)?)))
                .collect::<Result<_, Error>>()?,
            only: spec
                .only
                .iter()
                .map(|(name, values)| Ok((column(name)?, values.0.iter().map(|value| key(value)).collect())))
                .collect::<Result<_, Error>>()?,
            single: rules
                .columns()
                .map(column)
                .chain(room.into_iter().chain(seat).map(Ok))
                .collect::<Result<_, _>>()?,
            id,
            name,
            room,
            seat,
        })
    }

    pub fn names_person(&self, column: usize) -> bool {
        self.id == Some(column) || self.name.contains(&column)
    }

    pub(super) fn name(&self, fields: &[String]) -> String {
        joined(self.name.iter().map(|&column| &fields[column]))
    }

    pub(super) fn id(&self, fields: &[String]) -> String {
        self.id.map_or_else(|| self.name(fields), |column| fields[column].clone())
    }

    pub(super) fn family_first(&self, fields: &[String]) -> Option<String> {
        let family = self.family.filter(|&family| !fields[family].is_empty())?;
        let given = joined(self.name.iter().filter(|&&column| column != family).map(|&column| &fields[column]));
        (!given.is_empty()).then(|| format!("{}, {given}", tidy(&fields[family])))
    }
}

fn joined<'a>(parts: impl Iterator<Item = &'a String>) -> String {
    parts.flat_map(|part| part.split_whitespace()).collect::<Vec<_>>().join(" ")
}
