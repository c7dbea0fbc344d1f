//! The example events, built into the program for those who have no checkout.

#[derive(Clone, Copy, Debug, serde::Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Example {
    Exam,
    Olympiad,
    Hackathon,
    Theatre,
    Classroom,
    Dinner,
    Networking,
    Week,
}

macro_rules! files {
    ($event:literal: $($file:literal),*) => {
        &[$(($file, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/", $event, "/", $file)))),*]
    };
}

impl Example {
    /// Each file's path and text, with `event.toml` last.
    pub fn files(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Exam => {
                files!("exam": "students.csv", "accommodations.csv", "rooms/main-hall.csv", "rooms/annex.txt", "rooms/quiet-room.txt", "event.toml")
            }
            Self::Olympiad => files!("olympiad": "pupils.csv", "rooms/gym.txt", "rooms/library.txt", "event.toml"),
            Self::Hackathon => files!("hackathon": "hackers.csv", "rooms/atrium.txt", "event.toml"),
            Self::Theatre => files!("theatre": "students.csv", "theatre.csv", "event.toml"),
            Self::Classroom => files!("classroom": "pupils.csv", "pairs.csv", "event.toml"),
            Self::Dinner => files!("dinner": "guests.csv", "event.toml"),
            Self::Networking => files!("networking": "guests.csv", "event.toml"),
            Self::Week => {
                files!("week": "enrolments.csv", "rooms/hall.txt", "rooms/library.txt", "rooms/quiet-room.txt", "event.toml")
            }
        }
    }
}
