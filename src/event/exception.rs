//! Breaches that the organiser has allowed.
//!
//! Each is written in the plan's rows as a text such as "spacing: 001 at A1 and 002 at A2", and holds for just that rule,
//! those people and those seats.

use rustc_hash::FxHashSet;

use super::check::{Breach, Broken, all_breaches};
use super::{Event, Plan};

/// The plan's column, which it has only while there is an exception.
const COLUMN: &str = "rule_exception";

pub struct Exception {
    pub breach: Breach,
    /// Those of its people who have it, each with the text in their row.
    pub holders: Vec<(usize, String)>,
}

/// The rules that a plan breaks, but for those that it has an exception for.
pub fn check(event: &Event, plan: &Plan) -> Vec<Breach> {
    let (granted, mut breaches) = (plan.granted(), all_breaches(event, plan));
    breaches.retain(|breach| granted.is_empty() || Exception::of(breach, &granted).is_none());
    breaches
}

impl Exception {
    fn of(breach: &Breach, granted: &FxHashSet<&str>) -> Option<Self> {
        let mut holders = breach.possible_holders();
        holders.retain(|(_, text)| granted.contains(text.as_str()));
        (holders.len() >= breach.excess).then(|| Self { breach: breach.clone(), holders })
    }
}

impl Breach {
    /// Each of its people, with the text that would allow it for them. A pair has one text.
    fn possible_holders(&self) -> Vec<(usize, String)> {
        let rule = serde_json::to_value(self.rule).unwrap_or_default();
        let what = format!("{} {}", rule.as_str().unwrap_or_default(), self.about);
        let text = |who: &str| format!("{}: {who}", what.trim_end()).replace(';', ",");
        let mut sitters: Vec<String> =
            self.people.iter().zip(&self.seats).map(|(id, place)| format!("{id} at {}", place.seat)).collect();
        let people = self.indices.iter().copied();
        match self.rule {
            Broken::Spacing | Broken::Pairs | Broken::Pair(_) => {
                sitters.sort();
                people.map(|person| (person, text(&sitters.join(" and ")))).collect()
            }
            Broken::Seat
            | Broken::Needs
            | Broken::Avoid
            | Broken::Reserve
            | Broken::Pin
            | Broken::Max
            | Broken::Only
            | Broken::Sockets
            | Broken::Together => people.zip(sitters.iter().map(|who| text(who))).collect(),
            Broken::Unseated
            | Broken::Missing
            | Broken::Stranger
            | Broken::Twice
            | Broken::Shared
            | Broken::Paper
            | Broken::CheckedIn => Vec::new(),
        }
    }
}

impl Plan {
    fn exception_column(&self) -> Option<usize> {
        self.other_columns.iter().position(|column| column == COLUMN)
    }

    /// The texts in its rows, each with its person. Some may no longer fit anything.
    fn written_exceptions(&self) -> impl Iterator<Item = (usize, &str)> {
        let rows = self.exception_column().into_iter().flat_map(|column| {
            self.entries
                .iter()
                .enumerate()
                .filter_map(move |(person, entry)| Some((person, entry.as_ref()?.others.get(column)?)))
        });
        rows.flat_map(|(person, cell)| cell.split(';').map(move |text| (person, text.trim())))
            .filter(|(_, text)| !text.is_empty())
    }

    fn granted(&self) -> FxHashSet<&str> {
        self.written_exceptions().map(|(_, text)| text).collect()
    }

    /// The breaches that it has and allows.
    pub fn exceptions(&self, event: &Event) -> Vec<Exception> {
        let granted = self.granted();
        let breaches = if granted.is_empty() { Vec::new() } else { all_breaches(event, self) };
        breaches.iter().filter_map(|breach| Exception::of(breach, &granted)).collect()
    }

    /// Allows these breaches too, each as an exception of the movers whom it is about, or else of its first person.
    pub fn allow(&mut self, event: &Event, breaches: &[Breach], movers: &[usize]) {
        let mut holders: Vec<_> = self.written_exceptions().map(|(person, text)| (person, text.to_owned())).collect();
        for breach in breaches {
            let (own, others): (Vec<_>, Vec<_>) =
                breach.possible_holders().into_iter().partition(|(person, _)| movers.contains(person));
            holders.extend(if own.is_empty() { others.into_iter().take(1).collect() } else { own });
        }
        self.write_exceptions(holders);
        self.drop_ended_exceptions(event);
    }

    pub fn drop_ended_exceptions(&mut self, event: &Event) {
        self.write_exceptions(self.exceptions(event).into_iter().flat_map(|exception| exception.holders).collect());
    }

    fn write_exceptions(&mut self, holders: Vec<(usize, String)>) {
        if let Some(column) = self.exception_column() {
            self.other_columns.remove(column);
            let repeats = self.repeats.iter_mut().map(|(_, entry)| entry);
            for entry in self.entries.iter_mut().flatten().chain(&mut self.strangers).chain(repeats) {
                entry.others.drain(column.min(entry.others.len())..(column + 1).min(entry.others.len()));
            }
        }
        let column = self.other_columns.len();
        self.other_columns.extend((!holders.is_empty()).then(|| COLUMN.to_owned()));
        for (person, text) in holders {
            let Some(entry) = &mut self.entries[person] else { continue };
            entry.others.resize(column + 1, String::new());
            let cell = &mut entry.others[column];
            *cell = if cell.is_empty() { text } else { format!("{cell}; {text}") };
        }
    }
}
