//! `[rules]` in `event.toml`: its keys, and the rules that they make.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::value::{Text, Texts, Word, tags};
use crate::error::Error;
use crate::event::{Effect, Fill, Grouping, PairRule, Pairs, Rule};
use crate::room::Pattern;

type PatternByColumn = BTreeMap<String, Word<Pattern>>;

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
pub struct RulesSpec {
    pub spacing: Word<Option<Pattern>>,
    apart: PatternByColumn,
    rivals: PatternByColumn,
    together: Option<Text>,
    needs: Texts,
    reserve: Texts,
    prefer_apart: PatternByColumn,
    pub fill: Word<Fill>,
}

/// A key that makes a rule about pairs for each column that it names.
struct PairKey<'a> {
    key: &'static str,
    columns: &'a PatternByColumn,
    who: fn(Grouping) -> Pairs,
    effect: Effect,
}

impl RulesSpec {
    fn pair_keys(&self) -> Vec<PairKey<'_>> {
        vec![
            PairKey { key: "apart", columns: &self.apart, who: Pairs::Same, effect: Effect::Forbid },
            PairKey { key: "rivals", columns: &self.rivals, who: Pairs::Different, effect: Effect::Forbid },
            PairKey { key: "prefer_apart", columns: &self.prefer_apart, who: Pairs::Same, effect: Effect::Avoid },
        ]
    }

    /// The roster's columns that the rules name.
    pub fn columns(&self) -> impl Iterator<Item = &String> {
        let of_pairs = self.pair_keys().into_iter().flat_map(|pairs| pairs.columns.keys());
        of_pairs.chain(self.together.iter().map(|name| &name.0))
    }

    /// The rules that hold in every room. `groups` sorts the people by a column.
    pub fn rules(&self, groups: impl Fn(&str) -> Result<Grouping, Error>) -> Result<Vec<Rule>, Error> {
        let mut rules = Vec::new();
        if let Some(Text(column)) = &self.together {
            rules.push(Rule::Together(groups(column)?));
        }
        for PairKey { key, columns, who, effect } in self.pair_keys() {
            for (column, &Word(within)) in columns {
                rules.push(Rule::Pair(PairRule { key, who: who(groups(column)?), within, effect }));
            }
        }
        rules.extend(tags(&self.needs.0).into_iter().map(Rule::Need));
        rules.extend(tags(&self.reserve.0).into_iter().map(Rule::Reserve));
        Ok(rules)
    }
}
