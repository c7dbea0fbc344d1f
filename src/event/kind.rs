//! What sort of event it is. That chooses words, first settings and sheets, and never a seat.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum EventKind {
    #[default]
    Exam,
    ExamWeek,
    Classroom,
    /// A dinner, a wedding or a networking evening
    Dinner,
    Contest,
}

impl EventKind {
    pub const ALL: [Self; 5] = [Self::Exam, Self::ExamWeek, Self::Classroom, Self::Dinner, Self::Contest];

    pub fn name(self) -> &'static str {
        ["exam", "exam-week", "classroom", "dinner", "contest"][self as usize]
    }

    /// Whether its people find their seats by name, and nobody invigilates.
    pub fn is_informal(self) -> bool {
        matches!(self, Self::Classroom | Self::Dinner)
    }
}
