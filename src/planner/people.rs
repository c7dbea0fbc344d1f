//! People who are given one by one, as the table and the `[roster]` that the readers take.

use rustc_hash::FxHashMap;
use toml::{Table, Value};

use crate::error::Error;
use crate::message::Origin;
use crate::text::{key, list, quoted};

/// What messages call the table.
const FILE: &str = "people";
/// A column with one of these names means what the key of that name says.
const MEANINGS: [&str; 7] = ["id", "name", "needs", "avoid", "notes", "room", "seat"];

#[derive(Clone, Default)]
pub(super) struct People {
    columns: Vec<String>,
    places: FxHashMap<String, usize>,
    /// Each value after its column.
    rows: Vec<Vec<(usize, String)>>,
}

impl People {
    pub fn add(&mut self, values: impl Iterator<Item = (String, String)>) {
        let mut place = |column: String| {
            *self.places.entry(column).or_insert_with_key(|column| {
                self.columns.push(column.clone());
                self.columns.len() - 1
            })
        };
        self.rows.push(values.map(|(column, value)| (place(column), value)).collect());
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Completes the keys of `[roster]`, and returns the file that they name.
    pub fn as_file(&self, roster: &mut Table) -> Result<(String, Vec<u8>), Error> {
        if let Some(own) = ["file", "sheet", "encoding", "separator"].iter().find(|&&own| roster.contains_key(own)) {
            return Err(Error::new(format!("the people are given one by one, so [roster] cannot have `{own}`")));
        }
        for meaning in MEANINGS {
            let columns: Vec<_> = self.columns.iter().filter(|column| key(column) == meaning).collect();
            match columns[..] {
                [] => {}
                [column] => drop(roster.entry(meaning).or_insert_with(|| column.as_str().into())),
                [first, second, ..] => {
                    let (first, second) = (quoted(first), quoted(second));
                    return Err(Error::new(format!("the people have both {first} and {second}: write them alike")));
                }
            }
        }
        self.require_ids(roster)?;
        for (name, value) in [("file", FILE), ("encoding", "utf-8"), ("separator", ",")] {
            roster.insert(name.to_owned(), value.into());
        }
        Ok((FILE.to_owned(), self.to_csv()?))
    }

    /// In an export such a row is a gap or a total, but here it was meant as somebody.
    fn require_ids(&self, roster: &Table) -> Result<(), Error> {
        let named = ["id", "name"].into_iter().filter_map(|meaning| roster.get(meaning));
        let named = named.flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        let named: Vec<String> = named.filter_map(Value::as_str).map(key).collect();
        let identifies: Vec<bool> = self.columns.iter().map(|column| named.contains(&key(column))).collect();
        if !identifies.contains(&true) {
            let columns = list(self.columns.iter().map(|column| quoted(column)), 20);
            let advice = "say which it is with `id` or `name` under [roster]";
            return Err(Error::new(format!("the people have no id or name among the columns {columns}: {advice}")));
        }
        let is_known = |row: &Vec<(usize, String)>| {
            row.iter().any(|(column, text)| identifies[*column] && !text.trim().is_empty())
        };
        match self.rows.iter().position(|row| !is_known(row)) {
            Some(row) => Err(Origin::of(FILE.as_ref()).error_on(row + 2, "the person has no id or name")),
            None => Ok(()),
        }
    }

    fn to_csv(&self) -> Result<Vec<u8>, Error> {
        let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Always).from_writer(Vec::new());
        writer.write_record(&self.columns).map_err(Error::new)?;
        for (row, line) in self.rows.iter().zip(2..) {
            let mut fields = vec![None; self.columns.len()];
            for (column, value) in row {
                if fields[*column].replace(value.as_str()).is_some() {
                    let message = format!("the person has {} twice", quoted(&self.columns[*column]));
                    return Err(Origin::of(FILE.as_ref()).error_on(line, message));
                }
            }
            writer.write_record(fields.into_iter().map(Option::unwrap_or_default)).map_err(Error::new)?;
        }
        writer.into_inner().map_err(Error::new)
    }
}
