//! The disk's twin, whose writes can be made to fail. Its clock stands still.

use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use rusqlite::Connection;

use super::interface::{About, Contents, Draft, Storage, folder_of, unwritable};
use super::stamp::serial;
use crate::error::Error;

enum Node {
    /// With its stamp.
    File(Vec<u8>, u64),
    Folder,
    /// A database of this name lasts for as long as one connection to it is open.
    Log(String, Connection),
}

#[derive(Default)]
pub struct Memory {
    nodes: Mutex<BTreeMap<PathBuf, Node>>,
    /// A file that cannot be written or removed, as if it were open in a spreadsheet.
    pub locked: Mutex<Option<PathBuf>>,
}

impl Memory {
    pub fn leaked() -> &'static Self {
        Box::leak(Box::default())
    }

    fn set(&self, path: &Path, node: Option<Node>) -> io::Result<()> {
        if self.locked.lock().unwrap().as_deref() == Some(path) {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let mut nodes = self.nodes.lock().unwrap();
        nodes.get(folder_of(path)).ok_or(ErrorKind::NotFound)?;
        nodes.remove(path);
        nodes.extend(node.map(|node| (path.into(), node)));
        Ok(())
    }
}

impl Storage for Memory {
    fn about(&self, path: &Path) -> Option<About> {
        Some(match self.nodes.lock().unwrap().get(path)? {
            Node::File(bytes, stamp) => About::File { length: bytes.len() as u64, stamp: *stamp },
            Node::Folder => About::Folder,
            Node::Log(_, own) => {
                let commits: u32 = own.pragma_query_value(None, "data_version", |row| row.get(0)).ok()?;
                About::File { length: 0, stamp: commits.into() }
            }
        })
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        self.nodes.lock().unwrap().keys().filter(|path| path.parent() == Some(folder)).cloned().collect()
    }

    fn resolve(&self, path: &Path) -> Option<PathBuf> {
        Some(path.into())
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + Send>> {
        match self.nodes.lock().unwrap().get(path) {
            Some(Node::File(bytes, _)) => Ok(Box::new(Cursor::new(bytes.clone()))),
            _ => Err(ErrorKind::NotFound.into()),
        }
    }

    fn write(&self, files: &[(PathBuf, Contents)], may_replace: bool) -> Result<(), Error> {
        let mut made = vec![Vec::new(); files.len()];
        for ((path, contents), output) in files.iter().zip(&mut made) {
            contents(Draft { output, scratch: None }).map_err(|cause| unwritable(path, &cause))?;
        }
        files.iter().zip(made).try_for_each(|((path, _), bytes)| {
            let is_free = may_replace || self.about(path).is_none();
            let set = if is_free {
                self.set(path, Some(Node::File(bytes, serial())))
            } else {
                Err(ErrorKind::AlreadyExists.into())
            };
            set.map_err(|cause| unwritable(path, &cause))
        })
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.set(path, None)
    }

    fn make_folder(&self, path: &Path) -> io::Result<bool> {
        let (is_new, mut nodes) = (self.about(path).is_none(), self.nodes.lock().unwrap());
        nodes.extend(path.ancestors().map(|folder| (folder.into(), Node::Folder)));
        Ok(is_new)
    }

    fn connect(&self, path: &Path) -> rusqlite::Result<Connection> {
        let mut nodes = self.nodes.lock().unwrap();
        if let Some(Node::Log(name, _)) = nodes.get(path) {
            return Connection::open(name);
        }
        let name = format!("file:/{}?vfs=memdb", serial());
        nodes.insert(path.into(), Node::Log(name.clone(), Connection::open(&name)?));
        Connection::open(name)
    }

    fn now(&self) -> Duration {
        Duration::ZERO
    }
}
