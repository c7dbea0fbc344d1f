//! A folder as one zip file.

use std::collections::BTreeMap;
use std::io::{self, Cursor, Read, Write};
use std::path::Path;

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::source::{MAX_FILE, Source};
use crate::error::{Code, Error};
use crate::text::{number, quoted};

/// By their paths from the folder, with `/` between the steps.
pub type Contents = BTreeMap<String, Vec<u8>>;

/// What is left of the limits, which hold for packing too, so that what is packed can be unpacked.
pub struct Allowance {
    files: usize,
    bytes: u64,
}

impl Allowance {
    pub const FULL: Self = Self { files: 50_000, bytes: 4 * MAX_FILE };

    /// Counts a file or folder, or names the limit that it passes.
    pub fn take(&mut self, bytes: u64) -> Result<(), String> {
        self.files = self.files.checked_sub(1).ok_or_else(|| format!("{} files", number(Self::FULL.files)))?;
        self.bytes = self.bytes.checked_sub(bytes).ok_or_else(|| format!("{} MB", Self::FULL.bytes >> 20))?;
        Ok(())
    }
}

/// Whether a path stays in its folder on every system.
pub fn is_inside(path: &str) -> bool {
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    // Windows drops the spaces at a name's end.
    !has_drive && !path.starts_with(['/', '\\']) && path.split(['/', '\\']).all(|step| step.trim_end() != "..")
}

pub fn pack(folder: &str, contents: &Contents) -> io::Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in contents {
        zip.start_file(format!("{folder}/{path}"), SimpleFileOptions::default())?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The files of the zip's one folder, or if it has more at its top, of the zip itself.
pub fn unpack(source: &Source, is_left_out: fn(&Path) -> bool) -> Result<Contents, Error> {
    let origin = source.origin();
    let damaged = |cause: &dyn std::fmt::Display| {
        origin.error(format!("is damaged, or locked with a password: use another copy. Cause: {cause}"))
    };
    let outside = |path: &str| origin.error(format!("is refused, since {} leads outside its folder", quoted(path)));
    let mut zip =
        ZipArchive::new(Cursor::new(&source.bytes)).map_err(|_| damaged(&"its list of files cannot be read"))?;
    if zip.has_duplicate_names() {
        return Err(damaged(&"it has a file twice"));
    }
    let (mut contents, mut allowance) = (Contents::new(), Allowance::FULL);
    for index in 0..zip.len() {
        let entry = zip.by_index(index).map_err(|cause| damaged(&cause))?;
        let (path, size) = (entry.name().map_err(|cause| damaged(&cause))?.replace('\\', "/"), entry.size());
        if !is_inside(&path) || entry.is_symlink() {
            return Err(outside(&path));
        }
        if is_left_out(path.as_ref()) {
            continue;
        }
        let too_large = |limit| origin.error(format!("unpacked, it is past the limit of {limit}"));
        allowance.take(size).map_err(|limit| too_large(limit).with_code(Code::TooLarge))?;
        if path.ends_with('/') || path.starts_with("__MACOSX/") || path.ends_with(".DS_Store") {
            continue;
        }
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        if bytes.len() as u64 != size || contents.insert(plain(&path), bytes).is_some() {
            return Err(damaged(&format!("{} is not as it says", quoted(&path))));
        }
    }
    let is_also_folder = |path: &&String| {
        let folder = format!("{path}/");
        contents.range(folder.clone()..).next().is_some_and(|(other, _)| other.starts_with(&folder))
    };
    if let Some(path) = contents.keys().find(is_also_folder) {
        return Err(damaged(&format!("{} is both a file and a folder", quoted(path))));
    }
    while let Some(top) = only_folder(&contents) {
        contents = contents.into_iter().map(|(path, bytes)| (path[top..].to_owned(), bytes)).collect();
    }
    // A later step may be the first one by now.
    match contents.keys().find(|path| !is_inside(path)) {
        Some(path) => Err(outside(path)),
        None => Ok(contents),
    }
}

/// With no step that goes nowhere.
pub fn plain(path: &str) -> String {
    path.split('/').filter(|step| !["", "."].contains(step)).collect::<Vec<_>>().join("/")
}

/// The length of the first step that all paths share, with its `/`.
fn only_folder(contents: &Contents) -> Option<usize> {
    let first = contents.keys().next()?;
    let top = &first[..=first.find('/')?];
    contents.keys().all(|path| path.starts_with(top)).then_some(top.len())
}
