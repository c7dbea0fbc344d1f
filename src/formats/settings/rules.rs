//! `[rules]` in `event.toml`: its keys, and the rules that they make.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::order::OrderSpec;
use super::value::{self, Count, Spacing, Text, Texts, Within, Word, tags};
use crate::error::Error;
use crate::event::{
    Aim, Effect, Fill, Grouping, Level, Meet, Order, PairRule, Pairs, Person, Placeholders, Rule, Spare, Venue,
};
use crate::message::Key;
use crate::room::Near;
use crate::text::tag;

type WithinByColumn = BTreeMap<String, Within>;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "the heading [rules], with its keys under it")]
pub struct RulesSpec {
    pub spacing: Spacing,
    pub apart: WithinByColumn,
    pub rivals: WithinByColumn,
    pub together: Option<Text>,
    pub needs: Texts,
    pub reserve: Texts,
    pub prefer_apart: WithinByColumn,
    #[serde(deserialize_with = "value::some_file")]
    pub pairs: Option<String>,
    #[serde(deserialize_with = "value::files")]
    pub unlike: Vec<String>,
    #[serde(deserialize_with = "value::rounds")]
    pub rounds: Option<usize>,
    pub meet: Option<Within>,
    same_building: Option<Text>,
    same_room: Option<Text>,
    same_table: Option<Text>,
    far: Option<Text>,
    mix: BTreeMap<String, Word<Level>>,
    pub sockets: Option<Count>,
    #[serde(deserialize_with = "value::spare")]
    spare: BTreeMap<String, usize>,
    pub fill: Option<Word<Fill>>,
    pub order: Option<OrderSpec>,
    pub same_seat: Texts,
    #[serde(deserialize_with = "value::papers")]
    pub papers: Vec<String>,
}

/// A key that makes a rule about pairs for each column that it names.
struct PairKey<'a> {
    key: Key,
    columns: &'a WithinByColumn,
    who: fn(Grouping) -> Pairs,
    effect: Effect,
    placeholders: Placeholders,
}

impl RulesSpec {
    fn pair_keys(&self) -> Vec<PairKey<'_>> {
        let apart = PairKey {
            key: Key::Apart,
            columns: &self.apart,
            who: Pairs::Same,
            effect: Effect::Forbid,
            placeholders: Placeholders::Alone,
        };
        // People with no team are not each other's rivals, or plans that were stored would break the rule.
        let rivals = PairKey {
            key: Key::Rivals,
            columns: &self.rivals,
            who: Pairs::Different,
            placeholders: Placeholders::OneGroup,
            ..apart
        };
        let prefer_apart =
            PairKey { key: Key::PreferApart, columns: &self.prefer_apart, effect: Effect::Avoid, ..apart };
        vec![apart, rivals, prefer_apart]
    }

    /// Each key that is set and makes an aim for the groups of a column.
    fn aim_keys(&self) -> impl Iterator<Item = (Aim, &Text)> {
        let keys = [
            (Aim::SameBuilding, &self.same_building),
            (Aim::SameRoom, &self.same_room),
            (Aim::SameTable, &self.same_table),
            (Aim::Far, &self.far),
        ];
        keys.into_iter().filter_map(|(aim, column)| Some((aim, column.as_ref()?)))
    }

    /// The roster's columns that the rules name.
    pub fn columns(&self) -> impl Iterator<Item = &String> {
        let of_pairs = self.pair_keys().into_iter().flat_map(|pairs| pairs.columns.keys());
        let of_order = self.order.iter().flat_map(|order| order.group.iter().chain([&order.by]));
        let single = self.together.iter().chain(self.aim_keys().map(|(_, column)| column)).chain(of_order);
        of_pairs.chain(self.mix.keys()).chain(single.map(|name| &name.0))
    }

    pub fn meet(&self) -> Meet {
        Meet(self.meet.map(|within| within.0))
    }

    pub fn fill(&self, rooms: &[Venue]) -> Fill {
        let is_of_tables = |Venue { room, .. }: &Venue| {
            room.is_of_tables() || (self.rounds.is_some() && self.meet().within(room) == Near::Table)
        };
        match self.fill {
            _ if let Some(order) = &self.order => Fill::Along(order.path()),
            Some(Word(fill)) => fill,
            None if rooms.iter().all(is_of_tables) => Fill::Even { least_tables: 0 },
            None => Fill::Near,
        }
    }

    /// The tags that the rules name.
    pub fn tags(&self) -> Vec<String> {
        tags(self.needs.0.iter().chain(&self.reserve.0))
    }

    /// `need` gives the tag that a key means.
    pub fn spare(&self, need: impl Fn(&str) -> String) -> Option<Rule> {
        let spare = |(key, &people): (&String, _)| Spare {
            key: key.clone(),
            need: (tag(key) != "any").then(|| need(key)),
            people,
        };
        (!self.spare.is_empty()).then(|| Rule::Spare(self.spare.iter().map(spare).collect()))
    }

    /// The rules that need only the people. `find` gives the column of a name.
    pub fn rules(&self, people: &[Person], find: impl Fn(&str) -> Result<usize, Error>) -> Result<Vec<Rule>, Error> {
        let groups = |name: &str, placeholders| {
            find(name)
                .map(|column| Grouping::new(column, people.iter().map(|person| &person.fields[column]), placeholders))
        };
        let mut rules = Vec::new();
        if let Some(column) = Text::of(self.together.as_ref()) {
            rules.push(Rule::Together(groups(column, Placeholders::Alone)?));
        }
        for (aim, column) in self.aim_keys() {
            rules.push(Rule::Aim(aim, groups(&column.0, Placeholders::Alone)?));
        }
        for (column, level) in &self.mix {
            rules.push(Rule::Mix(groups(column, Placeholders::Alone)?, level.0));
        }
        if let Some(order) = &self.order {
            let groups = order.group.as_ref().map(|column| groups(&column.0, Placeholders::Alone)).transpose()?;
            rules.push(Rule::Order(Order::new(people, find(&order.by.0)?, groups, order.path())));
        }
        rules.extend(self.rounds.map(|_| Rule::Rounds(self.meet())));
        for PairKey { key, columns, who, effect, placeholders } in self.pair_keys() {
            for (column, &Within(within)) in columns {
                rules.push(Rule::Pair(PairRule { key, who: who(groups(column, placeholders)?), within, effect }));
            }
        }
        rules.extend(tags(&self.needs.0).into_iter().map(Rule::Need));
        rules.extend(tags(&self.reserve.0).into_iter().map(Rule::Reserve));
        Ok(rules)
    }
}
