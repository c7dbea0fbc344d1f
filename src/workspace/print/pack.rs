//! Puts a set of files in a folder together, and touches nothing else there.

use std::io::{self, Read, Write};
use std::path::Path;

use rayon::prelude::*;

use crate::draw::pages::Out;
use crate::error::Error;
use crate::formats::source::has_ending;
use crate::message::Origin;
use crate::workspace::storage::store::{Draft, Staged, unwritable};

/// What writes a file.
pub type Contents<'a> = Box<dyn Fn(&mut Draft) -> io::Result<()> + Sync + 'a>;

pub fn page<'a>(render: impl Fn(Out) + Sync + 'a) -> Contents<'a> {
    Box::new(move |file| {
        let mut written = Ok(());
        render(&mut |part| {
            if written.is_ok() {
                written = file.write_all(part.0.as_bytes());
            }
        });
        written
    })
}

pub fn bytes<'a>(make: impl Fn() -> Vec<u8> + Sync + 'a) -> Contents<'a> {
    Box::new(move |file| file.write_all(&make()))
}

/// A page that hallplan wrote has `mark` near its start. Its other files are known by the pages beside them.
pub fn replace(folder: &Path, files: &[(&str, Contents)], mark: &str) -> Result<(), Error> {
    let is_page = |name: &str| has_ending(Path::new(name), &["html"]);
    let is_marked = |name: &str| {
        let mut start = Vec::new();
        let read = std::fs::File::open(folder.join(name)).and_then(|file| file.take(512).read_to_end(&mut start));
        read.is_ok() && memchr::memmem::find(&start, mark.as_bytes()).is_some()
    };
    let has_pack = files.iter().any(|(name, _)| is_page(name) && is_marked(name));
    let is_foreign = |name: &str| {
        folder.join(name).is_dir()
            || (folder.join(name).exists() && !if is_page(name) { is_marked(name) } else { has_pack })
    };
    if let Some((name, _)) = files.iter().find(|(name, _)| is_foreign(name)) {
        return Err(Origin::of(&folder.join(name))
            .error("was not written by hallplan, so it is left alone: move it, or print to another folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| unwritable(folder, &error))?;
    // All are safely on the disk before the first takes its place.
    let stage = |(name, write): &(&str, Contents)| Ok((is_page(name), Staged::by(&folder.join(name), write)?));
    let mut staged = files.par_iter().with_max_len(1).map(stage).collect::<Result<Vec<_>, Error>>()?;
    // A spreadsheet that is open in another program is what may refuse to be replaced, so those go first.
    staged.sort_by_key(|&(is_page, _)| is_page == has_pack);
    staged.into_iter().try_for_each(|(_, file)| file.commit())
}
