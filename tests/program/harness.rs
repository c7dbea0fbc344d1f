//! A scratch folder in which to run the program.

use std::collections::BTreeMap;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let name = entry.file_name();
        // What a user's own runs of the examples leave behind is not part of them.
        let made = ["plan.csv", "late.csv", "print", "attendance.db", "sittings"]
            .iter()
            .any(|made| name.to_string_lossy().starts_with(made));
        if made && from.starts_with(project("examples")) {
            continue;
        }
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(name));
        } else {
            fs::copy(entry.path(), to.join(name)).unwrap();
        }
    }
}

impl Folder {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A copy of one of the project's folders.
    pub fn like(path: &str) -> Self {
        let folder = Self::empty();
        copy(&project(path), folder.0.path());
        folder
    }

    /// So many people, P0 and on, who are in parties of four. Each room is the lines under a `[[rooms]]`.
    pub fn with_event(self, people: usize, rooms: &[&str], rules: &str) -> Self {
        let lines: Vec<String> = (0..people).map(|person| format!("P{person},G{}\n", person / 4)).collect();
        let rooms: Vec<String> = rooms.iter().map(|room| format!("[[rooms]]\n{room}\n")).collect();
        self.write("people.csv", format!("name,party\n{}", lines.concat()));
        self.write("event.toml", format!("[roster]\nfile = \"people.csv\"\n{}[rules]\n{rules}\n", rooms.concat()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The rows of a CSV file, by its headers.
    pub fn rows(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// The summary of `plan`, whose figures `check` must give too.
    #[track_caller]
    pub fn planned(&self) -> Value {
        let (summary, audit) = (self.run("plan --json").exits(0).json(), self.run("check --json").exits(0).json());
        let figures = "clashes unmet same_seats same_neighbours spare splits table_splits building_splits closest uneven \
            out_of_order repeats walk aims";
        for key in figures.split(' ') {
            assert_eq!(summary[key], audit[key], "{key}");
        }
        summary
    }

    /// Adds lines under a heading of `event.toml`.
    pub fn add_to(&self, heading: &str, lines: &str) -> &Self {
        let (settings, heading) = (format!("\n{}", self.read("event.toml")), format!("\n{heading}\n"));
        assert!(settings.contains(&heading), "{settings}");
        self.write("event.toml", &settings.replacen(&heading, &format!("{heading}{lines}\n"), 1)[1..])
    }

    /// The program with arguments that are parted by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hallplan"));
        command
            .args(arguments.split(' '))
            .current_dir(self.0.path())
            .env("COLUMNS", "100")
            .envs([("HOME", self.0.path()), ("USERPROFILE", self.0.path())])
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    pub fn feed(&self, arguments: &str, input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        let (mut pipe, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
        std::thread::spawn(move || pipe.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, status, "{}\n{}", self.out, self.err);
        self
    }

    #[track_caller]
    pub fn ok(self) -> String {
        self.exits(0).out
    }

    /// Asserts that either stream holds each of the phrases.
    #[track_caller]
    pub fn says(self, phrases: &[&str]) -> Self {
        for phrase in phrases {
            assert!(
                self.out.contains(phrase) || self.err.contains(phrase),
                "no {phrase:?} in:\n{}\n{}",
                self.out,
                self.err
            );
        }
        self
    }

    #[track_caller]
    pub fn refuses(self, phrases: &[&str]) {
        self.exits(2).says(phrases);
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }
}
