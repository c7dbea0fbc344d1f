//! The check-in log's schema, version by version.

/// Each script brings the schema from the version that is its index to the next. Released ones never change.
pub const MIGRATIONS: [&str; 2] = [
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
];
