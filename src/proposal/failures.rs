//! Why some of an event's sittings have no full plan, with each thing said once.

use serde::Serialize;

use super::cures::TriedCure;
use super::summary::Summary;
use crate::message::Message;
use crate::solve::Verdict;

/// Sittings that have the same reasons and cures.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Failures {
    pub sittings: Vec<String>,
    pub status: Verdict,
    /// But for conflicts, which are listed for the whole week.
    pub reasons: Vec<Message>,
    pub cures: Vec<TriedCure>,
}

impl Failures {
    pub fn of<'a>(sittings: impl Iterator<Item = (&'a str, &'a Summary)>) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for (name, Summary { status, reasons, cures, in_conflict, .. }) in
            sittings.filter(|(_, own)| own.status != Verdict::Planned)
        {
            let reasons = &reasons[usize::from(*in_conflict > 0)..];
            match all
                .iter_mut()
                .find(|known| (known.status, &known.reasons[..], &known.cures) == (*status, reasons, cures))
            {
                Some(known) => known.sittings.push(name.to_owned()),
                None => all.push(Self {
                    sittings: vec![name.to_owned()],
                    status: *status,
                    reasons: reasons.to_vec(),
                    cures: cures.clone(),
                }),
            }
        }
        all
    }
}
