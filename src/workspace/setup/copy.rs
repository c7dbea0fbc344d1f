//! An event as one zip file, in which it is kept safe or taken to another computer.

use std::path::{Path, PathBuf};

use crate::draw::pages::page_files;
use crate::error::{Code, Error};
use crate::formats::folder_zip::{self, Allowance, Contents, is_inside, plain};
use crate::formats::settings::Settings;
use crate::formats::source::{MAX_FILE, Source, has_ending};
use crate::message::Origin;
use crate::text::{key, quoted};
use crate::workspace::log::Attendance;
use crate::workspace::state::{LOG, PACK, SETTINGS, Workspace, stems_for};
use crate::workspace::storage::{Store, folder_of};

/// A copy that has been unpacked, and found to hold an event.
pub struct Unpacked {
    pub title: String,
    contents: Contents,
}

fn path_outside(settings: &Settings) -> Option<&String> {
    settings.named_files().chain(&settings.spec.state).find(|path| !is_inside(path))
}

/// A lock, a draft or a journal, which means nothing apart from the program that is running.
fn is_passing(name: &str) -> bool {
    name.starts_with(".hallplan-") || name.strip_prefix(LOG).is_some_and(|rest| rest.starts_with('-'))
}

/// These are not unpacked, since a page from elsewhere could hold any script. A pack's overview is, as the record of
/// what was printed: no link leads to it until the pack has been made again.
fn is_printed_page(path: &Path) -> bool {
    // Windows drops the dots and spaces at a name's end.
    let mut steps = path.iter().rev().map(|step| key(step.to_string_lossy().trim_end_matches(['.', ' '])));
    let is_page = |name: String| name != "index.html" && page_files().any(|file| file == name);
    steps.next().is_some_and(is_page) && steps.next().is_some_and(|folder| folder == PACK)
}

/// The files in a folder and below it, or the limit that they pass.
fn files_below(store: Store, top: &Path) -> Result<Vec<PathBuf>, String> {
    let (mut pending, mut files, mut allowance) = (store.list(top), Vec::new(), Allowance::FULL);
    while let Some(path) = pending.pop() {
        let length = store.length(&path);
        allowance.take(length.filter(|_| !is_printed_page(&path)).unwrap_or(0))?;
        if length.is_none() {
            pending.extend(store.list(&path));
        } else if !is_passing(&path.file_name().unwrap_or_default().to_string_lossy()) {
            files.push(path);
        }
    }
    Ok(files)
}

impl Workspace {
    /// A name for the zip, without its ending, and the zip.
    pub fn copy(&self) -> Result<(String, Vec<u8>), Error> {
        let refusal = |cause: String| Error::new(format!("No copy can be made, since {cause}."));
        let too_large = |limit| refusal(format!("the folder is past the limit of {limit}")).with_code(Code::TooLarge);
        if self.folder.name() != SETTINGS || !self.has_settings() || !self.folder.sharers().is_empty() {
            return Err(refusal(format!("a copy is of a folder with one event, whose settings are called {SETTINGS}")));
        }
        if let Some(path) = self.folder.read_settings().ok().as_ref().and_then(path_outside) {
            return Err(refusal(format!("{} is outside the event's folder", quoted(path))));
        }
        let (store, top) = (self.folder.store, folder_of(&self.folder.settings));
        let mut files = files_below(store, top).map_err(too_large)?;
        // The logs come first and stay held, so that no desk comes between the reading of a log and of its plan.
        files.sort_by_key(|path| !path.ends_with(LOG));
        let (mut contents, mut held) = (Contents::new(), Vec::new());
        for path in files {
            let bytes = if path.ends_with(LOG) && store.length(&path) > Some(0) {
                let log = held.push_mut(Attendance::open(store, &path)?);
                log.hold().and_then(|()| log.contents())?
            } else {
                store.read_up_to(&path, u32::MAX.into())?.bytes
            };
            let steps = path.strip_prefix(top).unwrap_or(&path).iter().map(|step| step.to_string_lossy());
            contents.insert(steps.collect::<Vec<_>>().join("/"), bytes);
        }
        drop(held);
        let name = stems_for(&self.title(), "event").next().unwrap_or_default();
        let zip = folder_zip::pack(&name, &contents).map_err(|cause| refusal(cause.to_string()))?;
        if zip.len() as u64 > MAX_FILE {
            Err(too_large(format!("{} MB, zipped", MAX_FILE >> 20)))
        } else {
            Ok((name, zip))
        }
    }
}

impl Unpacked {
    pub fn of(zip: &Source) -> Result<Self, Error> {
        let origin = zip.origin();
        let other = || origin.error("is no saved copy of an event; to use it, start a new event and drop it there");
        if !zip.bytes.starts_with(b"PK") && !has_ending(&zip.path, &["zip"]) {
            return Err(other());
        }
        let mut contents = folder_zip::unpack(zip, is_printed_page)?;
        let has_inner_event = || contents.keys().any(|path| Path::new(path).ends_with(SETTINGS));
        let bytes = match contents.get(SETTINGS) {
            Some(bytes) => bytes,
            None if has_inner_event() => return Err(origin.error("holds more than one event's folder: zip just one")),
            None => return Err(other()),
        };
        let text = Source { path: zip.path.join(SETTINGS), bytes: bytes.clone() }.text(None)?;
        let settings = Settings::parse(&text, Origin::of(&zip.path.join(SETTINGS)))?;
        if let Some(path) = path_outside(&settings) {
            return Err(origin.error(format!("is refused, since its event needs {}, outside its folder", quoted(path))));
        }
        // Windows and macOS find a file whatever its capitals, and however its accents are stored.
        for named in settings.named_files().map(|path| plain(path)) {
            if contents.contains_key(&named) {
                continue;
            }
            let mut alike: Vec<_> = contents.extract_if(.., |path, _| key(path) == key(&named)).collect();
            if let [(one, _), (other, _), ..] = &alike[..] {
                let [one, other, named] = [one, other, &named].map(|path| quoted(path));
                return Err(origin.error(format!("has both {one} and {other} for its event's {named}: remove one")));
            }
            contents.extend(alike.pop().map(|(_, bytes)| (named, bytes)));
        }
        let stem = || zip.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { title: settings.spec.title.map_or_else(stem, |title| title.0), contents })
    }

    /// The settings go last, since a folder is no event until it has them. After a failure, no file is left.
    pub fn write(&self, store: Store, folder: &Path) -> Result<(), Error> {
        let others = self.contents.iter().filter(|(path, _)| *path != SETTINGS);
        let mut files = others.chain(self.contents.get_key_value(SETTINGS));
        let written = files.try_for_each(|(path, bytes)| store.create(&folder.join(path), bytes));
        written.inspect_err(|_| self.contents.keys().for_each(|path| drop(store.remove(&folder.join(path)))))
    }
}
