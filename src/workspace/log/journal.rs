//! A rollback journal, by which files change together with the check-in log or not at all.
//!
//! Their old contents are committed to the log before they are replaced, and are deleted by the transaction that records
//! the change. If they are still there afterwards, it failed or was killed, and they are put back.

use std::path::Path;

use super::attendance::Attendance;
use crate::error::{Code, Error};
use crate::text::digest;
use crate::workspace::storage::{Store, unwritable};

struct Replaced {
    file: String,
    /// None if there was no such file.
    old: Option<Vec<u8>>,
    new_digest: i64,
}

/// Replaces files beside the log, in a transaction of its that has begun. What that holds so far is committed.
pub fn replace(log: &mut Attendance, files: &[(&Path, &[u8])]) -> Result<(), Error> {
    for (path, new) in files {
        let (file, old) = (path.file_name().unwrap_or_default().to_string_lossy(), contents(log.store, path)?);
        log.sql(|connection| {
            connection.execute("INSERT INTO journal VALUES (?1, ?2, ?3)", (file, old, digest(new) as i64))
        })?;
    }
    let commits_of_others = |log: &Attendance| {
        log.sql(|connection| connection.pragma_query_value(None, "data_version", |row| row.get::<_, i64>(0)))
    };
    let before = commits_of_others(log)?;
    log.commit()?;
    log.begin()?;
    if commits_of_others(log)? != before {
        return Err(Code::Storage.error("Another hallplan was changing the event just now. Try again."));
    }
    files.iter().try_for_each(|(path, new)| log.store.replace(path, new))?;
    clear(log)
}

/// Puts back what an unfinished change has replaced, in a transaction that has begun. A file that somebody has edited
/// since is left alone.
pub fn roll_back(log: &Attendance) -> Result<(), Error> {
    let unfinished = unfinished(log)?;
    for Replaced { file, old, new_digest } in &unfinished {
        let path = log.path.with_file_name(file);
        if contents(log.store, &path)?
            .is_some_and(|now| digest(&now) as i64 == *new_digest && Some(&now) != old.as_ref())
        {
            match old {
                Some(old) => log.store.replace(&path, old)?,
                None => log.store.remove(&path).map_err(|error| unwritable(&path, &error))?,
            }
        }
    }
    if unfinished.is_empty() { Ok(()) } else { clear(log) }
}

/// The same in a transaction of its own, if there is such a log. What fails is tried again by the next change.
pub fn recover(store: Store, path: &Path) {
    let recover = |mut log: Attendance| {
        if unfinished(&log)?.is_empty() {
            return Ok(());
        }
        log.begin().and_then(|()| roll_back(&log)).and_then(|()| log.commit())
    };
    let _ = store.exists(path).then(|| Attendance::open(store, path).and_then(recover));
}

fn unfinished(log: &Attendance) -> Result<Vec<Replaced>, Error> {
    let read = |row: &rusqlite::Row| Ok(Replaced { file: row.get(0)?, old: row.get(1)?, new_digest: row.get(2)? });
    log.sql(|connection| {
        if !connection.prepare_cached("SELECT 1 FROM sqlite_schema WHERE name = 'journal'")?.exists([])? {
            return Ok(Vec::new());
        }
        let query = "SELECT file, old, new_digest FROM journal WHERE file IN ('plan.csv', 'late.csv')";
        connection.prepare_cached(query)?.query_map([], read)?.collect()
    })
}

fn clear(log: &Attendance) -> Result<(), Error> {
    log.sql(|connection| connection.execute_batch("DELETE FROM journal"))
}

fn contents(store: Store, path: &Path) -> Result<Option<Vec<u8>>, Error> {
    let source = store.exists(path).then(|| store.read(path)).transpose();
    Ok(source.map_err(|error| error.with_code(Code::Storage))?.map(|source| source.bytes))
}
