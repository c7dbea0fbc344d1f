//! Puts a set of files in a folder together, and touches nothing else there.

use std::io::Read;
use std::path::Path;

use crate::draw::pages::Out;
use crate::error::Error;
use crate::formats::source::has_ending;
use crate::message::Origin;
use crate::workspace::storage::{Contents, Draft, Store, unwritable};

pub fn page<'a>(render: impl Fn(Out) + Sync + 'a) -> Contents<'a> {
    Box::new(move |Draft { output, .. }| {
        let mut written = Ok(());
        render(&mut |part| {
            if written.is_ok() {
                written = output.write_all(part.0.as_bytes());
            }
        });
        written
    })
}

/// A page that hallplan wrote has `mark` near its start. Its other files are known by the pages beside them.
/// Its pages that are `left_out` now would be wrong, and are removed.
pub fn replace(
    store: Store,
    folder: &Path,
    mut files: Vec<(&str, Contents)>,
    left_out: &[&str],
    mark: &str,
) -> Result<(), Error> {
    let is_page = |name: &str| has_ending(Path::new(name), &["html"]);
    let is_marked = |name: &str| {
        let mut start = Vec::new();
        let read = store.open(&folder.join(name)).and_then(|file| file.take(512).read_to_end(&mut start));
        read.is_ok() && memchr::memmem::find(&start, mark.as_bytes()).is_some()
    };
    let has_pack = files.iter().any(|(name, _)| is_page(name) && is_marked(name));
    let is_foreign = |name: &str| {
        store.is_folder(&folder.join(name))
            || (store.exists(&folder.join(name)) && !if is_page(name) { is_marked(name) } else { has_pack })
    };
    if let Some((name, _)) = files.iter().find(|(name, _)| is_foreign(name)) {
        return Err(Origin::of(&folder.join(name))
            .error("was not written by hallplan, so it is left alone: move it, or print to another folder"));
    }
    store.require_folder(folder)?;
    // A spreadsheet that is open in another program is what may refuse to be replaced, so those go first.
    files.sort_by_key(|(name, _)| is_page(name) == has_pack);
    store.write(&files.into_iter().map(|(name, contents)| (folder.join(name), contents)).collect::<Vec<_>>(), true)?;
    let mut old = left_out.iter().filter(|name| is_marked(name)).map(|name| folder.join(name));
    old.try_for_each(|path| store.remove(&path).map_err(|cause| unwritable(&path, &cause)))
}
