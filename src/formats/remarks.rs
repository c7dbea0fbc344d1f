//! What the organiser should hear of files that could be read.

#[derive(Clone, Default)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// Things that are usually as meant, such as the text on a room's floor.
    pub notes: Vec<String>,
}

impl Remarks {
    pub fn add(&mut self, other: Self) {
        self.warnings.extend(other.warnings);
        self.notes.extend(other.notes);
    }
}
