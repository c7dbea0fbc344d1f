//! Files that are replaced whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::error::{Error, Origin};

/// A file's new contents, safely on the disk beside it but not yet in its place.
pub struct Staged {
    draft: NamedTempFile,
    path: PathBuf,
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

/// Refuses an output that is one of the files read.
pub fn spare_inputs(output: &Path, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<(), Error> {
    match output.canonicalize() {
        Ok(target)
            if inputs.into_iter().any(|input| input.as_ref().canonicalize().is_ok_and(|input| input == target)) =>
        {
            Err(Origin::of(output)
                .error("is one of the files that are read, and those are never rewritten: choose another"))
        }
        _ => Ok(()),
    }
}

pub fn unwritable(path: &Path, error: &io::Error) -> Error {
    let advice = match error.kind() {
        io::ErrorKind::PermissionDenied => "; if it is open in another program, close it there",
        _ => "",
    };
    Origin::of(path).error(format!("cannot be written: {error}{advice}"))
}

impl Staged {
    pub fn new(path: &Path, contents: &[u8]) -> Result<Self, Error> {
        // A link stays a link.
        let path = if path.is_symlink() { path.canonicalize().unwrap_or(path.into()) } else { path.into() };
        let stage = || -> io::Result<NamedTempFile> {
            // Made as any file is, so that it gets the user's usual permissions.
            let create = |draft: &Path| fs::File::create_new(draft);
            let mut draft = tempfile::Builder::new().prefix(".hallplan-").make_in(folder_of(&path), create)?;
            if let Ok(old) = fs::metadata(&path) {
                draft.as_file().set_permissions(old.permissions())?;
            }
            draft.as_file_mut().write_all(contents)?;
            draft.as_file().sync_all()?;
            Ok(draft)
        };
        Ok(Self { draft: stage().map_err(|error| unwritable(&path, &error))?, path })
    }

    pub fn commit(self) -> Result<(), Error> {
        self.draft.persist(&self.path).map_err(|failure| unwritable(&self.path, &failure.error))?;
        Ok(())
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}
