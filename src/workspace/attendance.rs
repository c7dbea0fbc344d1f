//! `attendance.db`: a log of check-ins that is only ever added to.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use rusqlite::{Connection, params};
use rustc_hash::FxHashMap;

use super::summary::Whereabouts;
use crate::error::{Code, Error, Origin};
use crate::event::Entry;

/// Each script brings the schema from the version that is its index to the next. Released ones never change.
const MIGRATIONS: [&str; 1] = ["
    CREATE TABLE log (
        entry  INTEGER PRIMARY KEY,
        at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
        action TEXT NOT NULL CHECK (action IN ('check-in', 'undo')),
        id     TEXT NOT NULL,
        room   TEXT NOT NULL,
        seat   TEXT NOT NULL
    );
    CREATE TRIGGER log_is_not_changed BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is only added to'); END;
    CREATE TRIGGER log_is_not_cut BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is only added to'); END;
"];

/// When each person who is present checked in, in UTC, by id.
pub type Present = FxHashMap<String, String>;

pub struct LogEntry {
    number: i64,
    pub id: String,
    /// False for an undo.
    pub present: bool,
    at: String,
    seat: Whereabouts,
}

pub struct Attendance {
    connection: Connection,
    origin: Origin,
    pub present: Present,
    /// Where each person was last sent, by id.
    pub seats: FxHashMap<String, Whereabouts>,
    /// Ids that entries may have, each with the id that it is read as.
    aliases: Arc<FxHashMap<String, String>>,
    /// The last entry that `present` takes into account.
    pub last_entry: i64,
}

impl Attendance {
    pub fn open(path: &Path) -> Result<Self, Error> {
        let origin = Origin::of(path);
        let connection = Connection::open(path).map_err(|cause| unusable(&origin, &cause))?;
        let mut log = Self {
            connection,
            origin,
            present: Present::default(),
            seats: FxHashMap::default(),
            aliases: Arc::default(),
            last_entry: 0,
        };
        log.sql(|connection| connection.busy_timeout(Duration::from_secs(20)))?;
        let version = |log: &Self| {
            log.sql(|connection| connection.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)))
        };
        if version(&log)? as usize != MIGRATIONS.len() {
            log.exclusively(|log| {
                let newer = || log.origin.error("was written by a later version of hallplan: upgrade to open it");
                for script in MIGRATIONS.get(version(log)? as usize..).ok_or_else(newer)? {
                    log.sql(|connection| connection.execute_batch(script))?;
                }
                log.sql(|connection| connection.pragma_update(None, "user_version", MIGRATIONS.len() as u32))
            })?;
        }
        log.catch_up()?;
        Ok(log)
    }

    fn sql<T>(&self, run: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        run(&self.connection).map_err(|cause| unusable(&self.origin, &cause))
    }

    pub fn entries_after(&self, entry: i64) -> Result<Vec<LogEntry>, Error> {
        self.sql(|connection| {
            let mut query = connection.prepare_cached(
                "SELECT entry, id, action != 'undo', at, room, seat FROM log WHERE entry > ?1 ORDER BY entry",
            )?;
            let read = |row: &rusqlite::Row| {
                row.try_into().map(|(number, id, present, at, room, seat): (_, String, _, _, _, _)| LogEntry {
                    number,
                    id: self.aliases.get(&id).cloned().unwrap_or(id),
                    present,
                    at,
                    seat: Whereabouts { room, seat },
                })
            };
            query.query_map([entry], read)?.collect()
        })
    }

    /// From now on, reads the log with these aliases.
    pub fn use_aliases(&mut self, aliases: &Arc<FxHashMap<String, String>>) -> Result<(), Error> {
        if !Arc::ptr_eq(&self.aliases, aliases)
            && *std::mem::replace(&mut self.aliases, Arc::clone(aliases)) != **aliases
        {
            self.forget();
        }
        self.catch_up()
    }

    fn forget(&mut self) {
        (self.present, self.seats, self.last_entry) = Default::default();
    }

    /// Reads the entries made since the last look, by this program or any other.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        for LogEntry { number, id, present, at, seat } in self.entries_after(self.last_entry)? {
            self.last_entry = number;
            if present {
                self.seats.insert(id.clone(), seat);
                self.present.entry(id).or_insert(at);
            } else {
                self.seats.remove(&id);
                self.present.remove(&id);
            }
        }
        Ok(())
    }

    /// Records that somebody is on a seat or is not present, unless that is known. Once it returns, that is on the disk.
    pub fn record(&mut self, who: &Entry, present: bool) -> Result<(), Error> {
        let is_known = match self.seats.get(&who.id) {
            Some(last) => present && last.room == who.room && last.seat == who.seat,
            None => !present,
        };
        if !is_known {
            self.sql(|connection| {
                let mut insert =
                    connection.prepare_cached("INSERT INTO log (action, id, room, seat) VALUES (?1, ?2, ?3, ?4)")?;
                insert.execute(params![if present { "check-in" } else { "undo" }, who.id, who.room, who.seat])
            })?;
        }
        self.catch_up()
    }

    /// Does some work while no other hallplan can check anybody in or change the plan.
    pub fn exclusively<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, Error>) -> Result<T, Error> {
        self.sql(|connection| connection.execute_batch("BEGIN IMMEDIATE"))?;
        let result =
            work(self).and_then(|value| self.sql(|connection| connection.execute_batch("COMMIT")).map(|()| value));
        if result.is_err() {
            // What was read inside the transaction may not have lasted.
            let _ = self.connection.execute_batch("ROLLBACK");
            self.forget();
            let _ = self.catch_up();
        }
        result
    }
}

fn unusable(origin: &Origin, cause: &rusqlite::Error) -> Error {
    origin.error(format!("the check-in log cannot be used: {cause}")).with_code(Code::Storage)
}
