//! `hallplan init`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::RoomArguments;
use super::{Outcome, Status, report};
use crate::error::{Error, Origin};
use crate::formats::event::examples::Example;
use crate::formats::event::{Folder, guess};
use crate::text::count;
use crate::workspace::init::{path_text, rooms_in, roster_keys, settings_text};
use crate::workspace::store;

/// Start an event here from a roster and its rooms, by writing event.toml
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan init canvas-export.csv rooms.xlsx
  hallplan init people.xlsx gym.csv library.csv --seat-mark V
  hallplan init --example exam")]
pub struct Arguments {
    /// The people, exactly as exported: .csv, .tsv or .xlsx
    #[arg(required_unless_present = "example")]
    roster: Option<PathBuf>,
    /// The rooms: maps (.txt) or sheets (.csv, .tsv, .xlsx). Each sheet of a workbook becomes a room
    #[arg(value_name = "ROOM", required_unless_present = "example")]
    rooms: Vec<PathBuf>,
    /// Write a small working event instead
    #[arg(long, conflicts_with = "roster")]
    example: Option<Example>,
    #[command(flatten)]
    options: RoomArguments,
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let folder = Folder::new(Path::new("."));
        refuse_to_overwrite(&folder.settings)?;
        let summary = match (self.example, &self.roster) {
            (Some(example), _) => write_example(example)?,
            (None, roster) => self.write_settings(&folder, roster.as_deref().unwrap_or(Path::new("-")))?,
        };
        writeln!(std::io::stdout(), "{summary}\nNext: look over the rules in event.toml, then run `hallplan plan`.")?;
        Ok(Status::Done)
    }

    fn write_settings(&self, folder: &Folder, roster: &Path) -> Result<String, Error> {
        let (options, mut warnings, mut rooms) = (self.options.options(), Vec::new(), Vec::new());
        let mut guess = guess::roster(roster, options.charset)?;
        warnings.extend(guess.doubt.take());
        for path in &self.rooms {
            let own_sheet = guess.sheet.as_deref().filter(|_| path == roster);
            rooms.extend(rooms_in(path, &path_text(path), &options, own_sheet, &mut warnings)?);
        }
        let here = std::env::current_dir().unwrap_or_default();
        let (title, file) =
            (here.file_name().map_or("Seating plan".into(), |name| name.to_string_lossy()), path_text(roster));
        let try_out = |guess: &guess::Guess| {
            let text = settings_text(&title, Some((&file, guess)), &rooms);
            (folder.parse(&text).and_then(|settings| settings.load()), text)
        };
        let (mut loaded, mut text) = try_out(&guess);
        // A column called Room may be about some other room, such as a home room.
        if loaded.is_err() && (guess.room.is_some() || guess.seat.is_some()) {
            let pins = (guess.room.take(), guess.seat.take());
            if let ((Ok(event), unpinned), Err(error)) = (try_out(&guess), &loaded) {
                warnings.push(format!(
                    "the roster's rooms and seats are not used as pins, because of {}",
                    error.diagnostics[0]
                ));
                (loaded, text) = (Ok(event), unpinned);
            } else {
                (guess.room, guess.seat) = pins;
            }
        }
        store::create(&folder.settings, text.as_bytes())?;
        warnings.iter().for_each(report::warning);
        loaded.iter().map(|loaded| &loaded.remarks).for_each(report::remarks);

        let mut lines = vec!["Wrote event.toml, with these guesses about the roster:".to_owned()];
        lines.extend(roster_keys(&file, &guess).iter().map(|(name, value)| format!("  {name} = {value}")));
        let loaded = loaded.inspect_err(|_| {
            report::say(format!("{}\nBefore `hallplan plan` can work, this must be put right:", lines.join("\n")));
        })?;
        lines.push(format!(
            "That gives {} and {}:",
            count(loaded.event.people.len(), "person"),
            count(rooms.len(), "room")
        ));
        lines.extend(
            loaded
                .event
                .rooms
                .iter()
                .map(|venue| format!("  {}: {}", venue.name, count(venue.usable().count(), "seat"))),
        );
        Ok(lines.join("\n"))
    }
}

fn refuse_to_overwrite(path: &Path) -> Result<(), Error> {
    match path.symlink_metadata() {
        Ok(_) => {
            Err(Origin::of(path)
                .error("already exists, and is never overwritten: edit it, or start in an empty folder"))
        }
        Err(_) => Ok(()),
    }
}

fn write_example(example: Example) -> Result<String, Error> {
    example.files().iter().try_for_each(|(file, _)| refuse_to_overwrite(Path::new(file)))?;
    for (file, text) in example.files() {
        store::create(Path::new(file), text.as_bytes())?;
    }
    Ok(format!("Wrote {}.", crate::text::list(example.files().iter().map(|(file, _)| file), 10)))
}
