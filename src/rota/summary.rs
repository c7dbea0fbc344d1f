//! What there is to say of a rota, whether it was just made or only checked.

use serde::Serialize;

use super::changes::Change;
use super::search::Proved;
use super::{Demand, Line, Rota};
use crate::text::{count, number};

#[derive(Serialize)]
pub struct Summary {
    /// The duties that the plans need.
    pub needed: usize,
    pub rota: Vec<Line>,
    /// From the old rota, if that was repaired.
    pub changes: Vec<Change>,
    pub broken: Vec<String>,
    pub shortages: Vec<String>,
    pub aims: Vec<String>,
    #[serde(skip)]
    pub unstaffed: usize,
}

/// What JSON has of the staff, beside the seats.
#[derive(Serialize)]
pub struct Staffed {
    /// Null if there is a staff list, but no rota was looked at.
    unstaffed: Option<usize>,
    pub staff: Option<Summary>,
}

impl Staffed {
    pub fn new(has_list: bool, staff: Option<Summary>) -> Self {
        Self { unstaffed: staff.as_ref().map(|own| own.unstaffed).or((!has_list).then_some(0)), staff }
    }
}

impl Demand {
    pub fn audit(&self, rota: &Rota) -> Summary {
        let loads = rota.by_person(self);
        let [least, most] = [Iterator::min, Iterator::max].map(|pick| pick(loads.iter().map(Vec::len)).unwrap_or(0));
        let each = if least == most { number(most) } else { format!("from {least} to {most}") };
        let shares = format!(
            "{} share {}: {each} each",
            count(self.staff.len(), "invigilator"),
            count(rota.duties.len(), "duty")
        );
        let shares = if self.staff.len() == 1 { format!("1 invigilator has {}", count(most, "duty")) } else { shares };
        let unstaffed = rota.unstaffed(self);
        let unfilled = (unstaffed > 0)
            .then(|| format!("Nobody has {} of the {}", number(unstaffed), count(self.needed(), "duty")));
        Summary {
            needed: self.needed(),
            rota: rota.duties.iter().map(|&duty| self.line(duty)).collect(),
            changes: Vec::new(),
            broken: self.breaches(rota),
            shortages: self.shortages(rota),
            aims: unfilled.into_iter().chain([shares]).collect(),
            unstaffed,
        }
    }

    /// Repairs the old rota, or makes the first.
    pub fn propose(&self, old: Option<&Rota>) -> (Rota, Summary) {
        let (rota, proved) = self.solve(old.unwrap_or(&Rota::default()));
        let changes = old.map(|old| self.changes(old, &rota)).unwrap_or_default();
        let mut summary = Summary { changes, ..self.audit(&rota) };
        let remark = match proved {
            Proved::Nothing => Some("The search was cut short, and another rota may leave fewer duties unfilled"),
            Proved::FewestOpen if !summary.changes.is_empty() => Some("This may not be the smallest repair"),
            _ if old.is_some() => None,
            Proved::MostEven => Some("That is as even as can be"),
            Proved::FewestOpen | Proved::FewestChanges => Some("That is the most even that was found"),
        };
        summary.aims.extend(remark.map(str::to_owned));
        (rota, summary)
    }
}
