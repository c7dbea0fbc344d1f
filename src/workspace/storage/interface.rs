//! What any storage must do, and what is built on that.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::Connection;

use crate::error::{Code, Error};
use crate::formats::source::{MAX_FILE, Source};
use crate::message::Origin;

pub trait Storage: Sync {
    /// `None` if nothing has this path.
    fn about(&self, path: &Path) -> Option<About>;

    fn list(&self, folder: &Path) -> Vec<PathBuf>;

    /// The one path of a file, which need not exist yet.
    fn resolve(&self, path: &Path) -> Option<PathBuf>;

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>>;

    /// Each file is replaced whole or not at all, in this order, and none before all have been made. Without
    /// `may_replace`, it fails on a file that exists.
    fn write(&self, files: &[(PathBuf, Contents)], may_replace: bool) -> Result<(), Error>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// With any above it. Returns whether it is new.
    fn make_folder(&self, path: &Path) -> io::Result<bool>;

    /// A check-in log, which is made if there is none. A write transaction on it is the lock between programs.
    fn connect(&self, path: &Path) -> rusqlite::Result<Connection>;

    /// Called after each commit, for a storage whose connections do not write to its files.
    fn committed(&self, _path: &Path, _log: &mut Connection) -> Result<(), Error> {
        Ok(())
    }

    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;
}

pub type Store = &'static dyn Storage;

#[derive(Clone, Copy)]
pub enum About {
    /// The stamp differs after any change.
    File {
        length: u64,
        stamp: u64,
    },
    Folder,
    /// Such as a pipe.
    Other,
}

/// A file while it is written.
pub struct Draft<'a> {
    pub output: &'a mut (dyn Write + Send),
    /// A folder on a disk for what is too large for the memory, if there is one.
    pub scratch: Option<&'a Path>,
}

/// What writes a file.
pub type Contents<'a> = Box<dyn Fn(Draft) -> io::Result<()> + Sync + 'a>;

pub fn bytes<'a, B: AsRef<[u8]>>(make: impl Fn() -> B + Sync + 'a) -> Contents<'a> {
    Box::new(move |draft| draft.output.write_all(make().as_ref()))
}

impl dyn Storage {
    pub fn exists(&self, path: &Path) -> bool {
        self.about(path).is_some()
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        matches!(self.about(path), Some(About::Folder))
    }

    /// `None` for what is no file.
    pub fn length(&self, path: &Path) -> Option<u64> {
        if let Some(About::File { length, .. }) = self.about(path) { Some(length) } else { None }
    }

    pub fn is_same_file(&self, a: &Path, b: &Path) -> bool {
        a == b || self.resolve(a).is_some_and(|a| self.resolve(b) == Some(a))
    }

    pub fn read(&self, path: &Path) -> Result<Source, Error> {
        self.read_up_to(path, MAX_FILE)
    }

    pub fn read_up_to(&self, path: &Path, limit: u64) -> Result<Source, Error> {
        let (origin, length) = (Origin::of(path), self.length(path).unwrap_or(0));
        let too_large = || origin.error(format!("the file is past the limit of {} MB", limit >> 20));
        if length > limit {
            return Err(too_large());
        }
        let mut bytes = Vec::with_capacity(length as usize);
        let read = self.open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        read.map_err(|cause| origin.unreadable(&cause))?;
        if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(Source { path: path.into(), bytes }) }
    }

    /// A text that hallplan wrote, if it is still there.
    pub fn own_text(&self, path: &Path) -> Option<String> {
        io::read_to_string(self.open(path).ok()?).ok()
    }

    pub fn replace(&self, path: &Path, contents: &[u8]) -> Result<(), Error> {
        self.write(&[(path.into(), bytes(|| contents))], true)
    }

    /// Writes a new file, with any folders that it needs, and fails if one of that name exists.
    pub fn create(&self, path: &Path, contents: &[u8]) -> Result<(), Error> {
        self.require_folder(folder_of(path))?;
        self.write(&[(path.into(), bytes(|| contents))], false)
    }

    /// Returns whether it had to be made.
    pub fn require_folder(&self, path: &Path) -> Result<bool, Error> {
        self.make_folder(path).map_err(|cause| unwritable(path, &cause))
    }

    /// Refuses an output that is one of the files read.
    pub fn spare_inputs(&self, output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Error> {
        if inputs.into_iter().any(|input| self.is_same_file(input.as_ref(), output)) {
            return Err(Origin::of(output)
                .error("is one of the files that are read, and those are never rewritten: choose another"));
        }
        Ok(())
    }

    /// Tells whether so much time has passed since this call.
    pub fn after(&'static self, limit: Option<Duration>) -> impl Fn() -> bool + Send + Sync + use<> {
        let deadline = limit.and_then(|limit| self.now().checked_add(limit));
        move || deadline.is_some_and(|deadline| self.now() >= deadline)
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    /// What Windows says of a file that another program shares with nobody, or has locked.
    const IN_USE: [Option<i32>; 2] = [Some(32), Some(33)];
    let may_be_open =
        error.kind() == io::ErrorKind::PermissionDenied || (cfg!(windows) && IN_USE.contains(&error.raw_os_error()));
    let name = path.file_name().unwrap_or_default().display();
    let message = if may_be_open {
        format!("cannot be written. If {name} is open in Excel or another program, close it there. Cause: {error}")
    } else {
        format!("cannot be written: {error}")
    };
    Origin::of(path).error(message).with_code(Code::Storage)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}
