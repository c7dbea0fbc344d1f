//! Writes the print pack.

use std::path::Path;

use rayon::prelude::*;

use super::pack;
use crate::draw::pages::{MARK, PAGES, Pack};
use crate::error::Error;
use crate::event::{Breach, Broken, Event, Place, Plan, check};
use crate::formats::export::Export;
use crate::formats::plan;
use crate::text::digest;

pub const SPREADSHEETS: [&str; 2] = ["plan.xlsx", "mail-merge.csv"];

pub enum Printed {
    /// With the plan's fingerprint.
    Done(String),
    Refused(Vec<Breach>),
}

/// Six characters that change whenever anybody's seat does. None is easily taken for another.
pub fn fingerprint(event: &Event, seating: &[Option<Place>]) -> String {
    const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    let hash = digest(&plan::to_bytes(&Plan::of(event, seating.to_vec())));
    (0..6).map(|place| char::from(SYMBOLS[((hash ^ hash >> 32) >> (5 * place)) as usize % 32])).collect()
}

pub fn print(event: &Event, plan: &Plan, since: Option<&Plan>, folder: &Path) -> Result<Printed, Error> {
    let mut breaches = check(event, plan);
    breaches.retain(|breach| breach.rule != Broken::Unseated);
    if !breaches.is_empty() {
        return Ok(Printed::Refused(breaches));
    }
    let fingerprint = fingerprint(event, &plan.seating);
    let pack = Pack::new(event, &plan.seating, since.map(|old| &old.seating[..]), &fingerprint);
    let export = Export::new(event, &plan.seating);
    let pages =
        || PAGES.par_iter().map(|(name, render)| (*name, render(&pack).into_string().into_bytes())).collect::<Vec<_>>();
    let (mut files, workbook) = rayon::join(pages, || export.workbook(&format!("Plan {fingerprint}")));
    files.extend(SPREADSHEETS.into_iter().zip([workbook?, export.csv()]));
    pack::replace(folder, &files, MARK)?;
    Ok(Printed::Done(fingerprint))
}
