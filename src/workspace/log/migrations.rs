//! The check-in log's schema, version by version.

/// Each script brings the schema from the version that is its index to the next. Released ones never change.
pub const MIGRATIONS: [&str; 3] = [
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
