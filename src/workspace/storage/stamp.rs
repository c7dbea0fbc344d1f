//! A cheap sign of whether files have changed since they were read.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::interface::{About, Store};

/// A random number that JavaScript holds exactly.
pub fn serial() -> u64 {
    fastrand::u64(1..1 << 53)
}

#[derive(Clone)]
pub struct Stamps {
    store: Store,
    files: Vec<(PathBuf, Option<u64>)>,
}

/// A pipe or a device has none, since its times say nothing of what it holds.
fn stamp(store: Store, path: &Path) -> Option<u64> {
    if let Some(About::File { stamp, .. }) = store.about(path) { Some(stamp) } else { None }
}

impl Stamps {
    /// To be taken before the files are read, so that a change in between is not missed.
    pub fn of(store: Store, paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { store, files: paths.into_iter().map(|path| (path.clone(), stamp(store, &path))).collect() }
    }

    pub fn and(mut self, other: Self) -> Self {
        self.files.extend(other.files);
        self
    }

    /// The other files that are there, in the order of their paths.
    pub fn without(&self, path: &Path) -> Vec<&(PathBuf, Option<u64>)> {
        let mut others: Vec<_> = self.files.iter().filter(|(known, stamp)| known != path && stamp.is_some()).collect();
        others.sort();
        others
    }

    /// The stamp of one file. If it has none here, it was not there.
    pub fn only(&self, path: &Path) -> Self {
        let stamp = self.files.iter().find(|(known, _)| known == path).and_then(|&(_, stamp)| stamp);
        Self { store: self.store, files: vec![(path.into(), stamp)] }
    }

    /// Notes a change that the holder has made itself.
    pub fn renew(&mut self, path: &Path) {
        self.files.iter_mut().filter(|(known, _)| known == path).for_each(|(_, old)| *old = stamp(self.store, path));
    }

    /// It differs whenever a stamp does, within one run of the program.
    pub fn digest(&self) -> String {
        format!("{:016x}", FxBuildHasher.hash_one(&self.files))
    }

    pub fn are_current(&self) -> bool {
        self.files.iter().all(|(path, old)| stamp(self.store, path) == *old)
    }
}
