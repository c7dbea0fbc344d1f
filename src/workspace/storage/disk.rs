//! The computer's own files and clock. The path `-` is standard input.

use std::fs;
use std::hash::BuildHasher;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rusqlite::Connection;
use rustc_hash::FxBuildHasher;
use tempfile::NamedTempFile;

use super::interface::{About, Contents, Draft, Storage, folder_of, unwritable};
use crate::error::Error;

pub struct Disk;

impl Storage for Disk {
    fn about(&self, path: &Path) -> Option<About> {
        #[cfg(unix)]
        let inode = std::os::unix::fs::MetadataExt::ino;
        #[cfg(not(unix))]
        let inode = |_: &fs::Metadata| 0;
        match path.metadata() {
            _ if path == "-" => Some(About::Other),
            Ok(own) if own.is_file() => {
                // A file that is replaced whole is created anew.
                let signs = (own.len(), own.modified().ok(), own.created().ok(), inode(&own));
                Some(About::File { length: own.len(), stamp: FxBuildHasher.hash_one(signs) })
            }
            found => found.ok().map(|own| if own.is_dir() { About::Folder } else { About::Other }),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        path.canonicalize().ok().or_else(|| Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?)))
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(if path == "-" { Box::new(io::stdin()) } else { Box::new(fs::File::open(path)?) })
    }

    fn write(&self, files: &[(PathBuf, Contents)], may_replace: bool) -> Result<(), Error> {
        // Renaming onto a pipe or a device such as /dev/stdout would remove it.
        if let [(path, contents)] = files
            && may_replace
            && path.metadata().is_ok_and(|own| !own.is_file())
        {
            let written =
                fs::File::create(path).and_then(|mut file| contents(Draft { output: &mut file, scratch: None }));
            return written.map_err(|cause| unwritable(path, &cause));
        }
        let staged = files.par_iter().with_max_len(1).map(|(path, contents)| {
            // A link stays a link.
            let path = path.canonicalize().ok().filter(|_| path.is_symlink()).unwrap_or(path.clone());
            Ok((stage(&path, contents).map_err(|cause| unwritable(&path, &cause))?, path))
        });
        for (draft, path) in staged.collect::<Result<Vec<_>, Error>>()? {
            let placed = if may_replace { draft.persist(&path) } else { draft.persist_noclobber(&path) };
            placed.map_err(|failure| unwritable(&path, &failure.error))?;
            // The new name outlasts a power cut only once its folder is synced, which not every system offers.
            let _ = fs::File::open(folder_of(&path)).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn make_folder(&self, path: &Path) -> io::Result<bool> {
        let made = fs::create_dir_all(folder_of(path)).and_then(|()| fs::create_dir(path));
        made.map(|()| true).or_else(|cause| if path.is_dir() { Ok(false) } else { Err(cause) })
    }

    fn connect(&self, path: &Path) -> rusqlite::Result<Connection> {
        let connection = Connection::open(path)?;
        connection.busy_timeout(Duration::from_secs(20))?;
        // Removing the journal is what commits, and only EXTRA syncs that.
        connection.pragma_update(None, "synchronous", "EXTRA")?;
        // On macOS a plain sync leaves the data in the drive's cache.
        connection.pragma_update(None, "fullfsync", true).map(|()| connection)
    }

    fn now(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }
}

/// A file's new contents, safely on the disk beside it but not yet in its place.
fn stage(path: &Path, contents: &Contents) -> io::Result<NamedTempFile> {
    // Made as any file is, so that it gets the user's usual permissions.
    let create = |draft: &Path| fs::File::create_new(draft);
    let draft = tempfile::Builder::new().prefix(".hallplan-").make_in(folder_of(path), create)?;
    if let Ok(old) = fs::metadata(path) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    let mut buffered = BufWriter::with_capacity(1 << 18, draft.as_file());
    contents(Draft { output: &mut buffered, scratch: Some(folder_of(path)) }).and_then(|()| buffered.flush())?;
    drop(buffered);
    draft.as_file().sync_all().map(|()| draft)
}

#[test]
fn a_commit_waits_for_the_drive_on_every_system() {
    let folder = tempfile::tempdir().unwrap();
    let log = Disk.connect(&folder.path().join("attendance.db")).unwrap();
    let setting = |name| log.pragma_query_value(None, name, |row| row.get::<_, u8>(0)).unwrap();
    assert_eq!(["synchronous", "fullfsync"].map(setting), [3, 1]);
}
