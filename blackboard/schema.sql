CREATE TABLE IF NOT EXISTS records (
    tag INTEGER, name TEXT, version INTEGER NOT NULL, value TEXT NOT NULL, expires INTEGER NOT NULL,
    PRIMARY KEY (name, tag)
);
CREATE INDEX IF NOT EXISTS records_by_expiry ON records (expires);

CREATE TABLE IF NOT EXISTS indexes (
    id INTEGER PRIMARY KEY, tag INTEGER, name TEXT, expires INTEGER NOT NULL, UNIQUE (name, tag)
);
CREATE INDEX IF NOT EXISTS indexes_by_expiry ON indexes (expires);

CREATE TABLE IF NOT EXISTS members (
    id INTEGER REFERENCES indexes ON DELETE CASCADE, member TEXT, score INTEGER NOT NULL,
    PRIMARY KEY (id, member)
);
CREATE INDEX IF NOT EXISTS members_by_score ON members (id, score);

CREATE TABLE IF NOT EXISTS counters (
    tag INTEGER, name TEXT, value INTEGER NOT NULL, expires INTEGER NOT NULL,
    PRIMARY KEY (name, tag)
);
CREATE INDEX IF NOT EXISTS counters_by_expiry ON counters (expires);

CREATE TABLE IF NOT EXISTS work (
    tag INTEGER, name TEXT, text TEXT NOT NULL, due INTEGER NOT NULL, PRIMARY KEY (name, tag)
);
CREATE INDEX IF NOT EXISTS work_by_due ON work (due);

CREATE TABLE IF NOT EXISTS notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT, topic TEXT NOT NULL, expires INTEGER NOT NULL
);
