//! What a check finds.

use std::fmt;

use crate::message::Audience;
use crate::proposal::audit;

/// What a check found.
#[derive(Clone)]
pub struct Audit {
    breaches: Vec<Breach>,
    aims: Vec<String>,
    findings: audit::Audit,
}

impl Audit {
    pub(super) fn new(findings: audit::Audit) -> Self {
        let breach = |found: &crate::event::Breach| Breach {
            rule: serde_json::json!(found.rule).as_str().unwrap_or_default().to_owned(),
            people: found.people.clone(),
            message: Audience::Terminal.words(&found.message),
        };
        Self {
            breaches: findings.broken.iter().map(breach).collect(),
            aims: super::in_words(&findings.aims.sentences),
            findings,
        }
    }

    /// Whether everyone has a seat, and no rule is known to be broken. See also [`unchecked`](Self::unchecked).
    #[must_use]
    pub fn is_valid(&self) -> bool {
        self.breaches.is_empty()
    }

    /// Each rule that is broken, for each person or pair that breaks it.
    #[must_use]
    pub fn breaches(&self) -> &[Breach] {
        &self.breaches
    }

    /// The rooms in which a rule about neighbours cannot be checked, since only their number of seats is known.
    pub fn unchecked(&self) -> impl Iterator<Item = &str> {
        self.findings.aims.unchecked.iter().map(String::as_str)
    }

    /// How well the seats meet what is only wished for, such as `prefer_apart`, in sentences.
    pub fn aims(&self) -> impl Iterator<Item = &str> {
        self.aims.iter().map(String::as_str)
    }
}

impl fmt::Debug for Audit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Audit").field("breaches", &self.breaches).finish_non_exhaustive()
    }
}

/// A rule that is broken. It is displayed as a sentence that names the people and their seats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    rule: String,
    people: Vec<String>,
    message: String,
}

impl Breach {
    /// The rule's name as in `hallplan check --json`, such as `apart`, `needs` or `missing`.
    #[must_use]
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The ids of those who break it.
    pub fn people(&self) -> impl Iterator<Item = &str> {
        self.people.iter().map(String::as_str)
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}
