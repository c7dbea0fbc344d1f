//! Writes the print pack.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::session::Workspace;
use super::snapshot::Snapshot;
use super::{pack, store};
use crate::draw::pages::{MARK, PAGES, Pack};
use crate::error::{Code, Error};
use crate::event::{Breach, Broken, Plan, check};
use crate::formats::export::Export;
use crate::formats::plan;
use crate::text::digest;

const SPREADSHEETS: [&str; 2] = ["plan.xlsx", "mail-merge.csv"];

pub enum Printing {
    Done(Printed),
    Refused(Vec<Breach>),
}

pub struct Printed {
    pub folder: PathBuf,
    pub fingerprint: String,
    /// The cards, if only those that changed were made.
    pub changed_cards: Option<usize>,
    pub unseated: usize,
}

impl Snapshot {
    /// Six characters that change whenever anybody's seat does. None is easily taken for another.
    pub fn fingerprint(&self) -> Result<String, Error> {
        const SYMBOLS: &[u8; 32] = b"0123456789ABCDEFGHJKMNPQRSTVWXYZ";
        let hash = digest(&plan::to_bytes(&Plan::of(self.event(), self.plan()?.seating.clone())));
        Ok((0..6).map(|place| char::from(SYMBOLS[((hash ^ hash >> 32) >> (5 * place)) as usize % 32])).collect())
    }
}

impl Workspace {
    /// The folder is by default the event's `print`. With `since`, only people whose seat differs from that plan's
    /// get a card.
    pub fn print(&self, snapshot: &Snapshot, folder: Option<&Path>, since: Option<&Path>) -> Result<Printing, Error> {
        let (event, plan) = (snapshot.event(), snapshot.plan()?);
        let read = |path| plan::read(&store::read(path)?, snapshot.settings.spec.encoding, event, &mut Vec::new());
        let earlier = since.map(read).transpose()?.map(|earlier| earlier.seating);
        let mut breaches = check(event, plan);
        breaches.retain(|breach| breach.rule != Broken::Unseated);
        if !breaches.is_empty() {
            return Ok(Printing::Refused(breaches));
        }
        let (seating, fingerprint) = (&plan.seating, snapshot.fingerprint()?);
        let (pack, export) = (Pack::new(event, seating, earlier.as_deref(), &fingerprint), Export::new(event, seating));
        let pages = || {
            PAGES.par_iter().map(|(name, render)| (*name, render(&pack).into_string().into_bytes())).collect::<Vec<_>>()
        };
        let (mut files, workbook) = rayon::join(pages, || export.workbook(&format!("Plan {fingerprint}")));
        files.extend(SPREADSHEETS.into_iter().zip([workbook?, export.csv()]));
        let folder = folder.map_or_else(|| self.folder.path("print"), Path::to_owned);
        pack::replace(&folder, &files, MARK)?;
        let changed =
            |earlier: &Vec<_>| seating.iter().zip(earlier).filter(|(new, old)| new.is_some() && new != old).count();
        let unseated = seating.iter().filter(|place| place.is_none()).count();
        Ok(Printing::Done(Printed { folder, fingerprint, changed_cards: earlier.as_ref().map(changed), unseated }))
    }

    /// One of the files in the event's own pack.
    pub fn printed_file(&self, name: &str) -> Result<Vec<u8>, Error> {
        let known = PAGES.iter().map(|(name, _)| *name).chain(SPREADSHEETS).find(|known| *known == name);
        let bytes = known.and_then(|name| std::fs::read(self.folder.path("print").join(name)).ok());
        bytes.ok_or_else(|| Code::NotFound.error("The print pack has no such file."))
    }
}
