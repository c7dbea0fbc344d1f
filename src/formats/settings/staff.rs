//! `[staff]` in `event.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::value::{self, Text};
use crate::event::Staffing;
use crate::formats::encoding::Charset;
use crate::formats::table::TableOptions;

#[derive(Clone, Default, Deserialize)]
#[serde(deny_unknown_fields, default, expecting = "the heading [staff], with its keys under it")]
pub struct StaffSpec {
    #[serde(deserialize_with = "value::from_one")]
    per: Option<usize>,
    #[serde(deserialize_with = "value::from_one")]
    least: Option<usize>,
    #[serde(deserialize_with = "value::some_file")]
    pub file: Option<String>,
    pub sheet: Option<Text>,
    #[serde(deserialize_with = "value::encoding")]
    encoding: Charset,
    /// By id or name, on top of what the list says.
    pub away: BTreeMap<String, Days>,
}

#[derive(Clone, Deserialize)]
pub struct Days(#[serde(deserialize_with = "value::days")] pub Vec<String>);

impl StaffSpec {
    pub fn staffing(&self) -> Staffing {
        let Staffing { per, least, .. } = Staffing::default();
        Staffing { per: self.per.unwrap_or(per), least: self.least.unwrap_or(least), has_list: self.file.is_some() }
    }

    pub fn options(&self) -> TableOptions {
        TableOptions {
            sheet: self.sheet.clone().map(|sheet| sheet.0),
            charset: self.encoding,
            ..TableOptions::default()
        }
    }
}
