//! `attendance.db`: a log of check-ins that is only ever added to.

use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, params};
use rustc_hash::FxHashMap;

use crate::error::{Error, Origin};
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

pub struct Attendance {
    connection: Connection,
    origin: Origin,
    /// When each person who is present checked in, in UTC.
    pub present: FxHashMap<String, String>,
    /// The last entry that `present` takes into account.
    pub last_entry: i64,
}

impl Attendance {
    /// The log, if the event has one.
    pub fn existing(path: &Path) -> Result<Option<Self>, Error> {
        path.exists().then(|| Self::open(path)).transpose()
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let origin = Origin::of(path);
        let connection = Connection::open(path).map_err(|cause| unusable(&origin, &cause))?;
        let mut log = Self { connection, origin, present: FxHashMap::default(), last_entry: 0 };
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

    /// Each later entry's number, action, id and time.
    pub fn entries_after(&self, entry: i64) -> Result<Vec<(i64, String, String, String)>, Error> {
        self.sql(|connection| {
            let mut query =
                connection.prepare_cached("SELECT entry, action, id, at FROM log WHERE entry > ?1 ORDER BY entry")?;
            query.query_map([entry], |row| row.try_into())?.collect()
        })
    }

    /// The room and seat that somebody had when they last checked in.
    pub fn seat_of(&self, id: &str) -> Result<(String, String), Error> {
        let query = "SELECT room, seat FROM log WHERE id = ?1 ORDER BY entry DESC";
        self.sql(|connection| connection.query_row(query, [id], |row| row.try_into()))
    }

    /// Reads the entries made since the last look, by this program or any other.
    pub fn catch_up(&mut self) -> Result<(), Error> {
        for (entry, action, id, at) in self.entries_after(self.last_entry)? {
            self.last_entry = entry;
            if action == "undo" {
                self.present.remove(&id);
            } else {
                self.present.entry(id).or_insert(at);
            }
        }
        Ok(())
    }

    /// Records that somebody is present or is not, unless that is known. Once it returns, that is on the disk.
    pub fn record(&mut self, who: &Entry, present: bool) -> Result<(), Error> {
        if self.present.contains_key(&who.id) != present {
            self.sql(|connection| {
                let mut insert =
                    connection.prepare_cached("INSERT INTO log (action, id, room, seat) VALUES (?1, ?2, ?3, ?4)")?;
                insert.execute(params![if present { "check-in" } else { "undo" }, who.id, who.room, who.seat])
            })?;
        }
        self.catch_up()
    }

    /// Does some work while no other hallplan can check anybody in or change the plan.
    pub fn exclusively<T, E: From<Error>>(&mut self, work: impl FnOnce(&mut Self) -> Result<T, E>) -> Result<T, E> {
        self.sql(|connection| connection.execute_batch("BEGIN IMMEDIATE"))?;
        let result = work(self)
            .and_then(|value| Ok(self.sql(|connection| connection.execute_batch("COMMIT")).map(|()| value)?));
        if result.is_err() {
            // What was read inside the transaction may not have lasted.
            let _ = self.connection.execute_batch("ROLLBACK");
            (self.present, self.last_entry) = (FxHashMap::default(), 0);
            let _ = self.catch_up();
        }
        result
    }
}

fn unusable(origin: &Origin, cause: &rusqlite::Error) -> Error {
    origin.error(format!("the check-in log cannot be used: {cause}"))
}
