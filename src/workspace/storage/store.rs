//! The disk: files are read within a limit, and replaced whole or not at all.

use std::fs;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Code, Error};
use crate::formats::source::{MAX_FILE, Source};
use crate::message::Origin;

pub type Draft<'a> = BufWriter<&'a fs::File>;

/// A file's new contents, safely on the disk beside it but not yet in its place.
pub struct Staged {
    draft: NamedTempFile,
    path: PathBuf,
}

/// A file, or standard input for `-`, with its length if that is known.
pub fn open(path: &Path) -> Result<(Box<dyn Read + Send>, Option<u64>), Error> {
    if path == "-" {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = fs::File::open(path).map_err(|cause| Origin::of(path).unreadable(&cause))?;
    let length = file.metadata().ok().filter(fs::Metadata::is_file).map(|about| about.len());
    Ok((Box::new(file), length))
}

pub fn read(path: &Path) -> Result<Source, Error> {
    read_up_to(path, MAX_FILE)
}

pub fn read_up_to(path: &Path, limit: u64) -> Result<Source, Error> {
    let (file, length) = open(path)?;
    let (origin, length) = (Origin::of(path), length.unwrap_or(0));
    let too_large = || origin.error(format!("the file is past the limit of {} MB", limit >> 20));
    if length > limit {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| origin.unreadable(&cause))?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(Source { path: path.into(), bytes }) }
}

pub fn replace(path: &Path, contents: &[u8]) -> Result<(), Error> {
    // Renaming onto a pipe or a device such as /dev/stdout would remove it.
    if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
        return fs::write(path, contents).map_err(|error| unwritable(path, &error));
    }
    Staged::new(path, contents)?.commit()
}

/// Writes a new file, with any folders that it needs, and fails if one of that name exists.
pub fn create(path: &Path, contents: &[u8]) -> Result<(), Error> {
    fs::create_dir_all(folder_of(path)).map_err(|error| unwritable(path, &error))?;
    Staged::new(path, contents)?.draft.persist_noclobber(path).map_err(|failure| unwritable(path, &failure.error))?;
    Ok(())
}

/// The one path of a file, which need not exist yet.
pub fn resolved(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok().or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
}

pub fn is_same_file(a: &Path, b: &Path) -> bool {
    a == b || resolved(a).is_some_and(|a| resolved(b) == Some(a))
}

/// Refuses an output that is one of the files read.
pub fn spare_inputs(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Error> {
    if inputs.into_iter().any(|input| is_same_file(input.as_ref(), output)) {
        return Err(Origin::of(output)
            .error("is one of the files that are read, and those are never rewritten: choose another"));
    }
    Ok(())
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

impl Staged {
    pub fn new(path: &Path, contents: &[u8]) -> Result<Self, Error> {
        Self::by(path, |file| file.write_all(contents))
    }

    pub fn by(path: &Path, write: impl FnOnce(&mut Draft) -> io::Result<()>) -> Result<Self, Error> {
        // A link stays a link.
        let path = if path.is_symlink() { path.canonicalize().unwrap_or(path.into()) } else { path.into() };
        let stage = || -> io::Result<NamedTempFile> {
            // Made as any file is, so that it gets the user's usual permissions.
            let create = |draft: &Path| fs::File::create_new(draft);
            let draft = tempfile::Builder::new().prefix(".hallplan-").make_in(folder_of(&path), create)?;
            if let Ok(old) = fs::metadata(&path) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            let mut buffered = BufWriter::with_capacity(1 << 18, draft.as_file());
            write(&mut buffered).and_then(|()| buffered.flush())?;
            drop(buffered);
            draft.as_file().sync_all()?;
            Ok(draft)
        };
        Ok(Self { draft: stage().map_err(|error| unwritable(&path, &error))?, path })
    }

    pub fn commit(self) -> Result<(), Error> {
        self.draft.persist(&self.path).map_err(|failure| unwritable(&self.path, &failure.error))?;
        // The new name outlasts a power cut only once its folder is synced, which not every system offers.
        let _ = fs::File::open(folder_of(&self.path)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}
