//! `hallplan init`

use std::io::Write;
use std::path::{Path, PathBuf};

use super::options::LayoutArguments;
use super::{Outcome, Status, report};
use crate::error::Error;
use crate::event::{EventKind, Rule};
use crate::text::{count, list};
use crate::workspace::files::{self, Charset};
use crate::workspace::setup::Start;
use crate::workspace::{Example, Workspace};

/// Start an event here from your lists of people and your rooms, by writing event.toml
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hallplan init canvas-export.csv rooms.xlsx
  hallplan init section-a.xlsx section-b.xlsx needs.csv timetable.csv room-list.csv
  hallplan init people.xlsx gym.csv library.csv --seat-mark V
  hallplan init guests.csv floor.csv --kind dinner
  hallplan init --example exam")]
pub struct Arguments {
    /// In any order, and exactly as they are: people, their needs, a timetable, and drawings or a list of rooms. One
    /// workbook may hold them all
    #[arg(value_name = "FILE", required_unless_present = "example")]
    files: Vec<PathBuf>,
    /// Write a small working event instead
    #[arg(long, conflicts_with = "files")]
    example: Option<Example>,
    /// What sort of event it is, which chooses the pages' words and the sheets to print [default: exam]
    #[arg(long, conflicts_with = "example")]
    kind: Option<EventKind>,
    /// A file that only has more about the roster's people, where that cannot be told by looking; may be given again
    #[arg(long, value_name = "FILE", conflicts_with = "example")]
    join: Vec<PathBuf>,
    /// The encoding of a text file that is not UTF-8, as in people.csv=windows-1252; may be given again. With no
    /// FILE, it is that of every file
    #[arg(long, value_name = "FILE=NAME", value_parser = file_encoding)]
    encoding: Vec<(Option<PathBuf>, Charset)>,
    #[command(flatten, next_help_heading = "Reading rooms")]
    layout: LayoutArguments,
}

fn file_encoding(text: &str) -> Result<(Option<PathBuf>, Charset), String> {
    let (file, name) = text.rsplit_once('=').map_or((None, text), |(file, name)| (Some(file.into()), name));
    Ok((file, Some(files::charset(name)?)))
}

impl Arguments {
    pub(super) fn run(self) -> Outcome {
        let workspace = Workspace::at(Path::new("."));
        let summary = match self.example {
            Some(example) => format!("Wrote {}.", list(workspace.init_example(example)?, 10)),
            None => self.start_from_files(&workspace)?,
        };
        writeln!(std::io::stdout(), "{summary}\nNext: look over the rules in event.toml, then run `hallplan plan`.")?;
        Ok(Status::Done)
    }

    fn start_from_files(self, workspace: &Workspace) -> Result<String, Error> {
        let for_all = self.encoding.iter().rfind(|(file, _)| file.is_none()).and_then(|&(_, charset)| charset);
        let started = workspace.init(&Start {
            files: self.files,
            joins: self.join,
            kind: self.kind,
            options: self.layout.options(for_all),
            encodings: self.encoding.into_iter().filter_map(|(file, charset)| Some((file?, charset))).collect(),
        })?;
        report::remarks(&started.remarks);
        let mut lines = vec!["Your files were taken for:".to_owned()];
        lines.extend(started.taken.iter().map(|taken| format!("  {}: {}", taken.origin, report::words(&taken.says))));
        lines.push("Wrote event.toml, with these guesses about the roster:".to_owned());
        lines.extend(started.guesses.iter().map(|guess| format!("  {guess}")));
        if !started.people.is_empty() {
            let export = started.system.map(|system| format!(" from this {system} export")).unwrap_or_default();
            lines.push(format!("See that the first people{export} are read as you meant:"));
            lines.extend(started.people.iter().map(|person| format!("  {person}")));
        }
        let event = started.event.inspect_err(|_| {
            report::say(format!("{}\nBefore `hallplan plan` can work, this must be put right:", lines.join("\n")));
        })?;
        let rooms = count(event.rooms.len(), "room");
        if started.week.sittings.is_empty() {
            lines.push(format!("That gives {} and {rooms}:", count(event.people.len(), "person")));
        } else {
            lines.push(format!("That gives {}:", count(started.week.sittings.len(), "sitting")));
            lines.extend(started.week.sittings.iter().map(|sitting| format!("  {}", sitting.in_words())));
            lines.push(format!("and {rooms}:"));
        }
        let mut limits = vec![String::new(); event.rooms.len()];
        for rule in &event.rules {
            if let &Rule::Limit { room, most } = rule {
                limits[room] = format!(", for at most {}", count(most, "person"));
            }
        }
        let seats = event.rooms.iter().map(|venue| (&venue.name, count(venue.usable().count(), "seat")));
        lines.extend(seats.zip(limits).map(|((name, seats), limit)| format!("  {name}: {seats}{limit}")));
        if let conflicts @ [_, ..] = started.week.known_conflicts() {
            let (number, first) = (count(conflicts.len(), "conflict"), conflicts[0].in_words());
            lines
                .push(format!("The timetable has {number}, which `hallplan export conflicts` lists: {first} at once."));
        }
        if !started.remarks.questions.is_empty() {
            lines.push("Before `hallplan plan` can work, this must be answered:".to_owned());
            let questions = started.remarks.questions.iter().map(report::words);
            lines.extend(questions.map(|question| format!("  {}", question.replace('\n', "\n  "))));
        }
        Ok(lines.join("\n"))
    }
}
