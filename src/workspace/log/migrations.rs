//! The check-in log's schema, version by version.

use std::collections::BTreeMap;

use rusqlite::Connection;

use crate::event::{Finder, Plan};
use crate::formats::event::Loaded;

pub const LATEST: usize = MIGRATIONS.len();

/// The event beside a log.
pub struct Stored<'a> {
    pub loaded: &'a Loaded,
    pub plan: Option<&'a Plan>,
}

/// Each script brings the schema from the version that is its index to the next. Released ones never change.
const MIGRATIONS: [&str; 3] = [
    "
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
    ",
    "
    ALTER TABLE log RENAME TO old_log;
    CREATE TABLE log (
        entry  INTEGER PRIMARY KEY,
        at     TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
        action TEXT NOT NULL CHECK (action IN ('check-in', 'undo', 'move')),
        id     TEXT NOT NULL,
        room   TEXT NOT NULL,
        seat   TEXT NOT NULL
    );
    INSERT INTO log SELECT * FROM old_log;
    DROP TABLE old_log;
    CREATE TRIGGER log_is_not_changed BEFORE UPDATE ON log BEGIN SELECT RAISE(ABORT, 'the log is only added to'); END;
    CREATE TRIGGER log_is_not_cut BEFORE DELETE ON log BEGIN SELECT RAISE(ABORT, 'the log is only added to'); END;
    CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT NOT NULL, paper TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE answers (key TEXT, request TEXT, answer TEXT NOT NULL, PRIMARY KEY (key, request)) WITHOUT ROWID;
    ",
    // The answers of schema 2 have no order, so they tell the scans only of somebody who was checked in just once.
    "
    CREATE TABLE scans (entry INTEGER, key TEXT, PRIMARY KEY (entry, key)) WITHOUT ROWID;
    CREATE TABLE early_undos (id TEXT, key TEXT, PRIMARY KEY (id, key)) WITHOUT ROWID;
    CREATE TEMP TABLE known AS
        SELECT entry, key, answer ->> '$.Ok.already' AS already
        FROM answers JOIN (SELECT id, entry FROM log WHERE action = 'check-in' GROUP BY id HAVING count(*) = 1)
            ON id = answer ->> '$.Ok.id'
        WHERE request ->> 0 IN ('check-in', 'latecomer') AND request ->> 4 IS NULL;
    INSERT OR IGNORE INTO scans SELECT entry, key FROM known;
    INSERT INTO scans SELECT entry, 'entry ' || entry FROM log
        WHERE action = 'check-in' AND entry NOT IN (SELECT entry FROM known WHERE NOT already);
    DROP TABLE known;
    CREATE TABLE journal (file TEXT PRIMARY KEY, old BLOB, new_digest INTEGER NOT NULL);
    ",
];

pub fn version(connection: &Connection) -> rusqlite::Result<usize> {
    connection.pragma_query_value(None, "user_version", |row| Ok(row.get::<_, u32>(0)? as usize))
}

pub fn upgrade(connection: &Connection, schema: usize, stored: &Stored) -> rusqlite::Result<()> {
    for (version, script) in (1..).zip(MIGRATIONS).skip(schema) {
        connection.execute_batch(script)?;
        if version == 2 {
            add_names_and_moves(connection, stored)?;
        }
        connection.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}

/// Schema 1 has neither, so whoever is present gets the roster's name, and the plan's seat where that is another.
fn add_names_and_moves(connection: &Connection, Stored { loaded, plan }: &Stored) -> rusqlite::Result<()> {
    let (event, finder, mut present) = (&loaded.event, Finder::new(&loaded.event.rooms), BTreeMap::new());
    let mut query = connection.prepare("SELECT action, id, room, seat FROM log ORDER BY entry")?;
    for row in query.query_map([], |row| <(String, String, String, String)>::try_from(row))? {
        let (action, id, room, seat) = row?;
        let Some(person) = loaded.ids().find(&id) else { continue };
        present.remove(&person);
        present.extend((action == "check-in").then(|| (person, finder.place(&room, &seat))));
    }
    for (person, logged) in present {
        let place = plan.and_then(|plan| plan.seating[person]);
        let who = event.entry(person, place);
        connection.execute("INSERT INTO people VALUES (?1, ?2, '')", [&*who.id, &who.name])?;
        if place.is_some() && place != logged {
            let insert = "INSERT INTO log (action, id, room, seat) VALUES ('move', ?1, ?2, ?3)";
            connection.execute(insert, [&*who.id, &who.room, &who.seat])?;
        }
    }
    Ok(())
}

/// Takes every check-in out of a log of the latest schema. Only for that is its guard against deleting lifted.
pub fn empty(connection: &Connection) -> rusqlite::Result<()> {
    let guard: String =
        connection.query_row("SELECT sql FROM sqlite_schema WHERE name = 'log_is_not_cut'", [], |row| row.get(0))?;
    let deletions = "DELETE FROM log; DELETE FROM scans; DELETE FROM early_undos; DELETE FROM people";
    connection.execute_batch(&format!("DROP TRIGGER log_is_not_cut; {deletions}; {guard}"))
}
