//! What the settings come to for some people and rooms: the rules, and the columns to print.

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::event::{Grouping, Only, Person, Placeholders, Printing, Rule, Venue};
use crate::formats::roster::{NeedReader, Roles, address_column};
use crate::formats::settings::{Settings, Texts};
use crate::message::{Key, Message, message};
use crate::text::quoted;

impl Settings {
    /// But for those in files of their own.
    pub(super) fn rules(&self, columns: &[String], people: &[Person], rooms: &[Venue]) -> Result<Vec<Rule>, Error> {
        let (mut rules, mut groupings) = (Vec::new(), FxHashMap::default());
        for (room, spec) in self.spec.rooms.iter().enumerate() {
            let spacing = spec.spacing.unwrap_or(self.spec.rules.spacing).0;
            rules.extend(spacing.map(|within| Rule::Spacing { room, within }));
            rules.extend(spec.max.map(|most| Rule::Limit { room, most }));
            for (name, values) in &spec.only {
                let column = self.column(columns, name)?;
                if values.0.is_empty() {
                    return Err(self.room_error(
                        room,
                        message!("{} has no value for {name}: to close the room, {}", Key::Only, Key::Max.set(0)),
                    ));
                }
                let cells = people.iter().map(|person| &person.fields[column]);
                let groups =
                    groupings.entry(column).or_insert_with(|| Grouping::new(column, cells, Placeholders::Alone));
                rules.push(Rule::Only(Only::new(room, groups.clone(), values.0.clone())));
            }
        }
        rules.extend(self.spec.rules.rules(people, |name| self.column(columns, name))?);
        let sockets = self.spec.rules.sockets.map(|sockets| sockets.0);
        let mut outlets = rooms.iter().flat_map(|venue| &venue.room.described_outlets);
        rules.extend(
            (sockets.is_some() || outlets.any(|outlet| outlet.sockets.is_some())).then_some(Rule::Sockets(sockets)),
        );
        let needs = NeedReader::new(self, rooms);
        rules.extend(self.spec.rules.spare(|key| needs.tag_of(key)));
        Ok(rules)
    }

    pub(super) fn printing(
        &self,
        columns: &[String],
        people: &[Person],
        roles: &Roles,
        warnings: &mut Vec<Message>,
    ) -> Result<Printing, Error> {
        if let Some(&column) =
            roles.hidden.iter().find(|&&column| roles.names_person(column) || roles.sitting.contains(&column))
        {
            let message = message!(
                "{} is a name, id or sitting, which the staff need; {} says what the public sees",
                quoted(&columns[column]),
                Key::Public
            );
            return Err(self.error("hide", message));
        }
        let mut shown = |names: &Texts| {
            let named = names.0.iter().map(|name| self.column(columns, name)).collect::<Result<Vec<_>, _>>()?;
            let (hidden, shown): (Vec<usize>, _) = named.into_iter().partition(|column| roles.hidden.contains(column));
            warnings.extend(
                hidden.iter().map(|&column| {
                    message!("{} is under {}, so nothing shows it", quoted(&columns[column]), Key::Hide)
                }),
            );
            Ok::<_, Error>(shown)
        };
        let spec = &self.spec.print;
        let address = || address_column(columns, people).filter(|column| !roles.hidden.contains(column));
        Ok(Printing {
            kind: self.spec.kind.0,
            show: shown(&spec.show)?,
            count: spec.count.as_ref().map(&mut shown).transpose()?,
            merge: spec.merge.as_ref().map_or_else(|| Ok(address().into_iter().collect()), &mut shown)?,
            hide: roles.hidden.clone(),
        })
    }

    /// The needs whose people keep one seat through all their sittings.
    pub fn same_seat(&self, rooms: &[Venue]) -> Vec<String> {
        self.spec.rules.same_seat.0.iter().map(|need| self.tag_of(rooms, need)).collect()
    }

    /// The usual amounts of extra time, if they would be understood as needs.
    pub fn extra_time_needs(&self, rooms: &[Venue]) -> Vec<&'static str> {
        let needs = NeedReader::new(self, rooms);
        ["25% extra time", "33% extra time", "50% extra time"]
            .into_iter()
            .filter(|need| needs.is_only_time(need))
            .collect()
    }

    pub fn tag_of(&self, rooms: &[Venue], need: &str) -> String {
        NeedReader::new(self, rooms).tag_of(need)
    }
}
