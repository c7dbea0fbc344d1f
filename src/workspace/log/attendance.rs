//! `attendance.db`: a log of check-ins and moves that is only added to until it is filed, and the scans that each check-in rests on.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rusqlite::backup::Backup;
use rusqlite::{Connection, MAIN_DB, OptionalExtension};
use rustc_hash::FxHashMap;

use super::migrations::{self, Stored};
use crate::error::{Code, Error};
use crate::event::{Entry, Field};
use crate::formats::event::Loaded;
use crate::message::Origin;
use crate::workspace::storage::{Stamps, Store, serial};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Action {
    CheckIn,
    Undo,
    Move,
}

impl Action {
    const ALL: [Self; 3] = [Self::CheckIn, Self::Undo, Self::Move];

    pub fn name(self) -> &'static str {
        match self {
            Self::CheckIn => "check-in",
            Self::Undo => "undo",
            Self::Move => "move",
        }
    }
}

pub struct LogEntry {
    number: i64,
    /// In UTC.
    pub at: String,
    pub action: Action,
    /// With the id that they have now.
    pub who: Entry,
}

/// Somebody who has checked in.
#[derive(Clone)]
pub struct Attendee {
    /// With the seat that they were last given.
    pub who: Entry,
    pub since: String,
    /// The entry of their check-in.
    entry: i64,
    pub moved_at: Option<String>,
}

/// By id.
pub type Present = FxHashMap<Field, Attendee>;

pub struct Attendance {
    connection: Connection,
    pub store: Store,
    pub path: PathBuf,
    /// Of the file, as this connection left it.
    stamp: Stamps,
    /// Whether the file has an older schema, and this is an upgraded copy in memory.
    pub is_copy: bool,
    /// Whose ids the log's are read as.
    event: Option<Arc<Loaded>>,
    pub present: Present,
    /// The last entry that `present` takes into account.
    pub last_entry: i64,
    /// Differs each time that the file is opened, since it may be another file by then.
    pub serial: u64,
}

impl Attendance {
    /// Before it is read, it must be [upgraded](Self::upgrade) or [copied](Self::copy_if_old).
    pub fn open(store: Store, path: &Path) -> Result<Self, Error> {
        let connection = store.connect(path).map_err(|cause| unusable(path, &cause))?;
        let (stamp, present, path) = (Stamps::of(store, [path.into()]), Present::default(), path.into());
        Ok(Self {
            connection,
            store,
            path,
            stamp,
            is_copy: false,
            event: None,
            present,
            last_entry: 0,
            serial: serial(),
        })
    }

    fn schema(&self) -> Result<usize, Error> {
        let schema = self.sql(migrations::version)?;
        let is_later =
            || Origin::of(&self.path).error("was written by a later version of hallplan: upgrade to open it");
        if schema > migrations::LATEST { Err(is_later()) } else { Ok(schema) }
    }

    /// Brings it to the latest schema, in a transaction that has begun.
    pub fn upgrade(&self, stored: &Stored) -> Result<(), Error> {
        let schema = self.schema()?;
        self.sql(|connection| migrations::upgrade(connection, schema, stored))
    }

    /// The same for a reader, who writes nothing and may have no right to.
    pub fn copy_if_old(&mut self, stored: &Stored) -> Result<(), Error> {
        if self.schema()? < migrations::LATEST {
            self.connection = self.sql(|file| {
                let mut copy = Connection::open_in_memory()?;
                Backup::new(file, &mut copy)?.run_to_completion(i32::MAX, std::time::Duration::ZERO, None)?;
                Ok(copy)
            })?;
            self.is_copy = true;
            self.upgrade(stored)?;
        }
        Ok(())
    }

    /// Whether nothing else has changed or replaced the file.
    pub fn is_current(&self) -> bool {
        self.stamp.are_current()
    }

    pub fn sql<T>(&self, run: impl FnOnce(&Connection) -> rusqlite::Result<T>) -> Result<T, Error> {
        run(&self.connection).map_err(|cause| unusable(&self.path, &cause))
    }

    pub fn entries_after(&self, entry: i64) -> Result<Vec<LogEntry>, Error> {
        let query = "SELECT entry, at, action, id, coalesce(name, ''), coalesce(paper, ''), room, seat \
                     FROM log LEFT JOIN people USING (id) WHERE entry > ?1 ORDER BY entry";
        let read = |row: &rusqlite::Row| {
            let text = |column: usize| row.get::<_, String>(column).map(Field::from);
            let (action, id, name) = (text(2)?, text(3)?, text(4)?);
            let action = Action::ALL.into_iter().find(|known| known.name() == action).unwrap_or(Action::CheckIn);
            let id = self.event.as_ref().and_then(|event| event.successor(&id, &name)).map_or(id, Field::new);
            let who = Entry { id, name, paper: text(5)?, room: text(6)?, seat: text(7)?, others: Vec::new() };
            Ok(LogEntry { number: row.get(0)?, at: row.get(1)?, action, who })
        };
        self.sql(|connection| connection.prepare_cached(query)?.query_map([entry], read)?.collect())
    }

    /// Brings `present` up to date, with the log's ids read as this event's.
    pub fn follow(&mut self, event: &Arc<Loaded>) -> Result<(), Error> {
        if self.event.replace(Arc::clone(event)).is_none_or(|old| !Arc::ptr_eq(&old, event)) {
            (self.present, self.last_entry) = Default::default();
        }
        self.catch_up()
    }

    /// Reads the entries made since the last look, by this program or any other.
    fn catch_up(&mut self) -> Result<(), Error> {
        for LogEntry { number, at, action, who } in self.entries_after(self.last_entry)? {
            self.last_entry = number;
            let earlier = self.present.remove(&who.id);
            if action != Action::Undo {
                let moved_at = (action == Action::Move).then(|| at.clone());
                let (since, entry) = earlier.map_or((at, number), |earlier| (earlier.since, earlier.entry));
                self.present.insert(who.id.clone(), Attendee { who, since, entry, moved_at });
            }
        }
        Ok(())
    }

    /// Takes the lock that keeps any other hallplan from checking people in or changing the plan.
    pub fn begin(&mut self) -> Result<(), Error> {
        self.sql(|connection| connection.execute_batch("BEGIN IMMEDIATE"))
    }

    /// Keeps any other hallplan from committing until this is dropped. It needs no right to write.
    pub fn hold(&self) -> Result<(), Error> {
        self.sql(|connection| connection.execute_batch("BEGIN")).and_then(|()| self.sql(migrations::version)).map(drop)
    }

    /// Once it returns, all since [`Self::begin`] is on the disk. If this is dropped instead, none of it is.
    pub fn commit(&mut self) -> Result<(), Error> {
        self.sql(|connection| connection.execute_batch("COMMIT"))?;
        self.store.committed(&self.path, &mut self.connection)?;
        self.stamp.renew(&self.path);
        Ok(())
    }

    /// The bytes of a file that holds the log as it is now.
    pub fn contents(&mut self) -> Result<Vec<u8>, Error> {
        self.connection.serialize(MAIN_DB).map(|bytes| bytes.to_vec()).map_err(|cause| unusable(&self.path, &cause))
    }

    /// Moves all check-ins to a new log, in a transaction that has begun.
    pub fn move_to(&mut self, path: &Path) -> Result<(), Error> {
        self.store.create(path, &self.contents()?)?;
        self.sql(migrations::empty)?;
        (self.present, self.last_entry, self.serial) = (Present::default(), 0, serial());
        Ok(())
    }

    pub fn record(&mut self, action: Action, who: &Entry) -> Result<(), Error> {
        let insert = "INSERT INTO log (action, id, room, seat) VALUES (?1, ?2, ?3, ?4)";
        self.sql(|connection| {
            connection.prepare_cached(insert)?.execute([action.name(), &who.id, &who.room, &who.seat])
        })?;
        self.keep_name(who)?;
        self.catch_up()
    }

    /// So that somebody who leaves the roster still has a name. The paper stays the one that they came in with.
    pub fn keep_name(&mut self, who: &Entry) -> Result<(), Error> {
        let insert = "INSERT OR REPLACE INTO people VALUES (?1, ?2, ?3)";
        let paper = self
            .present
            .get(&who.id)
            .map(|attendee| &attendee.who.paper)
            .filter(|paper| !paper.is_empty())
            .unwrap_or(&who.paper);
        self.sql(|connection| connection.prepare_cached(insert)?.execute([&*who.id, &who.name, paper]))?;
        if let Some(attendee) = self.present.get_mut(&who.id) {
            attendee.who.name.clone_from(&who.name);
        }
        Ok(())
    }

    /// Notes that a desk was told of this person that they are present. A scan with no key is given one.
    pub fn add_scan(&self, id: &str, key: Option<&str>) -> Result<(), Error> {
        let scan = (self.entry_of(id), key.map_or_else(|| serial().to_string(), str::to_owned));
        let insert = "INSERT OR IGNORE INTO scans VALUES (?1, ?2)";
        self.sql(|connection| connection.prepare_cached(insert)?.execute(scan).map(drop))
    }

    /// Returns the keys of their scans that still stand.
    pub fn take_back_scan(&self, id: &str, key: &str) -> Result<Vec<String>, Error> {
        let (entry, query) = (self.entry_of(id), "SELECT key FROM scans WHERE entry = ?1");
        self.sql(|connection| {
            if connection.execute("DELETE FROM scans WHERE entry = ?1 AND key = ?2", (entry, key))? == 0 {
                connection.execute("INSERT OR IGNORE INTO early_undos VALUES (?1, ?2)", [id, key])?;
            }
            connection.prepare_cached(query)?.query_map([entry], |row| row.get(0))?.collect()
        })
    }

    /// Whether a scan's undo has overtaken it.
    pub fn is_taken_back(&self, id: &str, key: Option<&str>) -> Result<bool, Error> {
        let query = "SELECT 1 FROM early_undos WHERE id = ?1 AND key = ?2";
        self.sql(|connection| connection.prepare_cached(query)?.exists((id, key)))
    }

    /// Gives somebody the scans of the check-in that they had under another id.
    pub fn pass_on_scans(&self, entry: i64, id: &str) -> Result<(), Error> {
        let update = "UPDATE scans SET entry = ?2 WHERE entry = ?1";
        self.sql(|connection| connection.execute(update, (entry, self.entry_of(id))).map(drop))
    }

    pub fn entry_of(&self, id: &str) -> Option<i64> {
        self.present.get(id).map(|attendee| attendee.entry)
    }

    pub fn earlier_answer(&self, key: &str, request: &str) -> Result<Option<String>, Error> {
        let query = "SELECT answer FROM answers WHERE key = ?1 AND request = ?2";
        self.sql(|connection| connection.prepare_cached(query)?.query_row([key, request], |row| row.get(0)).optional())
    }

    pub fn keep_answer(&self, key: &str, request: &str, answer: &str) -> Result<(), Error> {
        let insert = "INSERT INTO answers VALUES (?1, ?2, ?3)";
        self.sql(|connection| connection.prepare_cached(insert)?.execute([key, request, answer]).map(drop))
    }
}

fn unusable(path: &Path, cause: &rusqlite::Error) -> Error {
    Origin::of(path).error(format!("the check-in log cannot be used: {cause}")).with_code(Code::Storage)
}
