//! A contest system's teams as a table: `teams.tsv` of DOMjudge and the ICPC, and the Contest API's `teams.json`.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::cells::{Hidden, Shown, Table};
use crate::error::Error;
use crate::formats::encoding::line_ends;

const HEADER: [&str; 4] = ["id", "name", "organization", "group"];

/// The kind that the first line of one of their files names, before its version.
fn tsv_kind(text: &str) -> Option<&str> {
    let (kind, version) = text.split(['\r', '\n']).next()?.trim_end().split_once('\t')?;
    (["File_Version", "teams", "groups", "accounts"].contains(&kind) && version.parse::<u8>().is_ok()).then_some(kind)
}

pub fn is_tsv(text: &str) -> bool {
    tsv_kind(text).is_some()
}

/// A line of `teams.tsv`, in which nothing is quoted.
pub struct TsvTeam<'a> {
    line: usize,
    pub id: &'a str,
    pub icpc_id: &'a str,
    pub group: &'a str,
    pub name: &'a str,
    institution: &'a str,
    /// As DOMjudge knows it, without the ICPC's prefix.
    pub institution_id: &'a str,
}

/// Each team, or the number of a line that is none.
pub fn tsv_teams(text: &str) -> impl Iterator<Item = Result<TsvTeam<'_>, usize>> {
    let (lines, lists_teams) = (text.lines().flat_map(|line| line.split('\r')), tsv_kind(text) != Some("accounts"));
    lines.zip(1..).skip(1).filter(|(text, _)| !text.trim().is_empty()).map(move |(text, line)| {
        let cells: Vec<&str> = text.split('\t').map(str::trim).collect();
        let [id, icpc_id, group, name, institution, _, _, code] =
            std::array::from_fn(|column| cells.get(column).copied().unwrap_or_default());
        let institution_id = code.strip_prefix("INST-U-").or(code.strip_prefix("INST-")).unwrap_or(code);
        let team = TsvTeam { line, id, icpc_id, group, name, institution, institution_id };
        (lists_teams && cells.len() >= 4).then_some(team).ok_or(line)
    })
}

pub fn from_tsv(text: &str, mut table: Table) -> Result<Table, Error> {
    push_row(&mut table, 0, 1, HEADER, false)?;
    for team in tsv_teams(text) {
        let TsvTeam { line, id, name, institution, group, .. } = team
            .map_err(|line| table.origin.error_on(line, "this is not a list of teams: use the contest's teams.tsv"))?;
        push_row(&mut table, line - 1, line, [id, name, institution, group], false)?;
    }
    Ok(table)
}

/// The specification has text, but DOMjudge's older files have numbers.
#[derive(Deserialize)]
#[serde(untagged)]
enum Id {
    Text(String),
    Number(u64),
}

#[derive(Deserialize)]
struct Team {
    id: Id,
    name: String,
    display_name: Option<String>,
    organization_id: Option<Id>,
    group_ids: Option<Vec<Id>>,
    hidden: Option<bool>,
}

impl Id {
    fn text(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::Number(number) => number.to_string(),
        }
    }
}

/// A hidden team is a hidden row.
pub fn from_json(text: &str, mut table: Table) -> Result<Table, Error> {
    const EXPECTED: &str = "this is JSON, but not a contest's teams.json, which lists teams that each have an id and \
        a name: export the list to a .csv or .xlsx file";
    let teams: Vec<&RawValue> =
        serde_json::from_str(text).map_err(|cause| table.origin.error_on(cause.line(), EXPECTED))?;
    push_row(&mut table, 0, 1, HEADER, false)?;
    let (mut read, mut line) = (0, 1);
    for (json, y) in teams.into_iter().zip(1..) {
        let start = json.get().as_ptr().addr() - text.as_ptr().addr();
        line += line_ends(&text.as_bytes()[std::mem::replace(&mut read, start)..start]);
        let team: Team = serde_json::from_str(json.get()).map_err(|_| table.origin.error_on(line, EXPECTED))?;
        let name = team.display_name.filter(|name| !name.trim().is_empty()).unwrap_or(team.name);
        let organization = team.organization_id.as_ref().map(Id::text).unwrap_or_default();
        let groups = team.group_ids.iter().flatten().map(Id::text).collect::<Vec<_>>().join(", ");
        push_row(&mut table, y, line, [&team.id.text(), &name, &organization, &groups], team.hidden == Some(true))?;
    }
    Ok(table)
}

fn push_row(table: &mut Table, y: usize, line: usize, cells: [&str; 4], is_hidden: bool) -> Result<(), Error> {
    let hidden = Hidden { row: is_hidden, column: false };
    cells.into_iter().enumerate().try_for_each(|(x, text)| table.push_shown(y, x, line, &Shown::text(text), hidden))
}
