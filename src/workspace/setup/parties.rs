//! A dinner's first rule: guests who come together sit together.

use rustc_hash::FxHashMap;

use crate::error::Error;
use crate::event::EventKind;
use crate::formats::roster::gather;
use crate::formats::settings::{Editor, Settings};
use crate::formats::source::Files;
use crate::message::{Message, message};
use crate::text::{has_alike, key, quoted};

const HEADINGS: [&str; 6] = ["party", "party name", "party id", "household", "couple", "invitation"];
/// Larger groups are something else, such as the bride's side, or everyone whose party is of two.
const LARGEST: usize = 8;
const LARGEST_MEAN: usize = 4;

pub(super) fn with_parties_together(
    settings: Settings,
    files: &dyn Files,
    notes: &mut Vec<Message>,
) -> Result<Settings, Error> {
    if settings.spec.kind.0 != EventKind::Dinner || settings.spec.rules.together.is_some() {
        return Ok(settings);
    }
    let roster = gather::alone(&settings, files);
    let holds_parties = |column: usize| {
        let mut sizes: FxHashMap<String, usize> = FxHashMap::default();
        for party in roster.rows.iter().map(|row| key(&row.fields[column])).filter(|party| !party.is_empty()) {
            *sizes.entry(party).or_default() += 1;
        }
        sizes.values().max().is_some_and(|most| (2..=LARGEST).contains(most))
            && sizes.values().sum::<usize>() <= LARGEST_MEAN * sizes.len()
    };
    let mut columns = roster.columns.iter().enumerate();
    let Some((_, name)) = columns.find(|&(column, name)| has_alike(HEADINGS, name) && holds_parties(column)) else {
        return Ok(settings);
    };
    let mut editor = Editor::new(&settings)?;
    editor.set(&["rules"], "together", Some(name.as_str().into()))?;
    notes.push(message!("Guests with the same {} will sit side by side.", quoted(name)));
    editor.finish(&settings)
}
