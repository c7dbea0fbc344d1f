//! Files in memory: the page's storage, and the disk's twin in the tests.
//!
//! It locks nothing, so requests must come one at a time.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rusqlite::{Connection, MAIN_DB};

use super::interface::{About, Contents, Draft, Storage, folder_of, unwritable};
use super::stamp::serial;
use crate::error::Error;

enum Node {
    File { bytes: Arc<[u8]>, stamp: u64 },
    Folder,
}

pub struct Memory {
    nodes: Mutex<BTreeMap<PathBuf, Node>>,
    clock: fn() -> Duration,
    /// A file that cannot be written or removed, as if it were open in a spreadsheet.
    #[cfg(test)]
    pub locked: Mutex<Option<PathBuf>>,
}

impl Memory {
    pub fn leaked(clock: fn() -> Duration) -> &'static Self {
        Box::leak(Box::new(Self {
            nodes: Mutex::default(),
            clock,
            #[cfg(test)]
            locked: Mutex::default(),
        }))
    }

    fn nodes(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Node>> {
        self.nodes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self, path: &Path) -> Option<Arc<[u8]>> {
        if let Node::File { bytes, .. } = self.nodes().get(path)? { Some(Arc::clone(bytes)) } else { None }
    }

    /// Of every file.
    #[cfg(feature = "wasm")]
    pub fn stamps(&self) -> BTreeMap<PathBuf, u64> {
        let of_file = |(path, node): (&PathBuf, &Node)| match node {
            Node::File { stamp, .. } => Some((path.clone(), *stamp)),
            Node::Folder => None,
        };
        self.nodes().iter().filter_map(of_file).collect()
    }

    /// Takes a file as it is stored elsewhere, with any folders that it needs.
    pub fn load(&self, path: &Path, stamp: u64, bytes: &[u8]) {
        let mut nodes = self.nodes();
        nodes.extend(folder_of(path).ancestors().map(|folder| (folder.into(), Node::Folder)));
        nodes.insert(path.into(), Node::File { bytes: bytes.into(), stamp });
    }

    fn require_writable(&self, path: &Path) -> io::Result<()> {
        #[cfg(test)]
        if self.locked.lock().unwrap().as_deref() == Some(path) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        match (self.about(folder_of(path)), self.about(path)) {
            (_, Some(About::Folder)) => Err(ErrorKind::IsADirectory.into()),
            (Some(About::Folder), _) => Ok(()),
            _ => Err(ErrorKind::NotFound.into()),
        }
    }
}

impl Storage for Memory {
    fn about(&self, path: &Path) -> Option<About> {
        Some(match self.nodes().get(path)? {
            Node::File { bytes, stamp } => About::File { length: bytes.len() as u64, stamp: *stamp },
            Node::Folder => About::Folder,
        })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let nodes = self.nodes();
        let below = nodes.range(folder.to_owned()..).map(|(path, _)| path).take_while(|path| path.starts_with(folder));
        below.filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        Some(path.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        Ok(Box::new(Cursor::new(self.bytes(path).ok_or(ErrorKind::NotFound)?)))
    }

    fn write(&self, files: &[(PathBuf, Contents)], may_replace: bool) -> Result<(), Error> {
        let mut made = vec![Vec::new(); files.len()];
        for ((path, contents), output) in files.iter().zip(&mut made) {
            contents(Draft { output, scratch: None }).map_err(|cause| unwritable(path, &cause))?;
        }
        for ((path, _), bytes) in files.iter().zip(made) {
            if !may_replace && self.about(path).is_some() {
                return Err(unwritable(path, &ErrorKind::AlreadyExists.into()));
            }
            self.require_writable(path).map_err(|cause| unwritable(path, &cause))?;
            self.load(path, serial(), &bytes);
        }
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.require_writable(path).map(|()| drop(self.nodes().remove(path)))
    }

    fn make_folder(&self, path: &Path) -> io::Result<bool> {
        if path.ancestors().any(|folder| self.bytes(folder).is_some()) {
            return Err(ErrorKind::NotADirectory.into());
        }
        let is_new = self.about(path).is_none();
        self.nodes().extend(path.ancestors().map(|folder| (folder.into(), Node::Folder)));
        Ok(is_new)
    }

    /// The connection works on a copy, which replaces the file at each commit.
    fn connect(&self, path: &Path) -> rusqlite::Result<Connection> {
        let mut connection = Connection::open_in_memory()?;
        match self.bytes(path) {
            None => self.load(path, serial(), &[]),
            Some(bytes) if bytes.is_empty() => {}
            Some(bytes) => connection.deserialize_read_exact(MAIN_DB, &*bytes, bytes.len(), false)?,
        }
        Ok(connection)
    }

    fn committed(&self, path: &Path, log: &mut Connection) -> Result<(), Error> {
        let bytes = log.serialize(MAIN_DB).map_err(|cause| unwritable(path, &io::Error::other(cause)))?;
        if self.bytes(path).as_deref() != Some(&bytes) {
            self.load(path, serial(), &bytes);
        }
        Ok(())
    }

    fn now(&self) -> Duration {
        (self.clock)()
    }
}
