//! A cheap sign of whether files have changed since they were read.

use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustc_hash::FxBuildHasher;

/// The length, the times of the last change and of creation, and the inode. A file replaced whole is created anew.
type Stamp = Option<(u64, Option<SystemTime>, Option<SystemTime>, u64)>;

/// A random number that JavaScript holds exactly.
pub fn serial() -> u64 {
    fastrand::u64(1..1 << 53)
}

#[derive(Clone, Default, PartialEq)]
pub struct Stamps(Vec<(PathBuf, Stamp)>);

/// A pipe or a device has none, since its times say nothing of what it holds.
fn stamp(path: &Path) -> Stamp {
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino;
    #[cfg(not(unix))]
    let inode = |_: &std::fs::Metadata| 0;
    path.metadata()
        .ok()
        .filter(std::fs::Metadata::is_file)
        .map(|about| (about.len(), about.modified().ok(), about.created().ok(), inode(&about)))
}

impl Stamps {
    /// To be taken before the files are read, so that a change in between is not missed.
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect())
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// The other files that are there, in the order of their paths.
    pub fn without(&self, path: &Path) -> Self {
        let mut others: Vec<_> =
            self.0.iter().filter(|(known, stamp)| known != path && stamp.is_some()).cloned().collect();
        others.sort();
        Self(others)
    }

    /// The stamp of one file. If it has none here, it was not there.
    pub fn only(&self, path: &Path) -> Self {
        Self(vec![(path.into(), self.0.iter().find(|(known, _)| known == path).and_then(|&(_, stamp)| stamp))])
    }

    /// Notes a change that the holder has made itself.
    pub fn renew(&mut self, path: &Path) {
        self.0.iter_mut().filter(|(known, _)| known == path).for_each(|(_, old)| *old = stamp(path));
    }

    pub fn renew_all(&mut self) {
        self.0.iter_mut().for_each(|(path, old)| *old = stamp(path));
    }

    /// It differs whenever a stamp does, within one run of the program.
    pub fn digest(&self) -> String {
        format!("{:016x}", FxBuildHasher.hash_one(&self.0))
    }

    pub fn are_current(&self) -> bool {
        self.0.iter().all(|(path, old)| stamp(path) == *old)
    }
}
