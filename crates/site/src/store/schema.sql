-- Version 1. Times are seconds since 1970, in UTC. Hashes are SHA-256, in hex.

CREATE TABLE site (
    cookie TEXT NOT NULL,       -- the name of its cookie, as sites on one machine share their cookies
    deadline INTEGER,
    deadline_option INTEGER     -- the last `serve --deadline`
) STRICT;

CREATE TABLE entrants (
    name TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE
) STRICT;

-- Browsers that are signed in.
CREATE TABLE sessions (
    hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    started INTEGER NOT NULL
) STRICT;

CREATE TABLE submissions (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    received INTEGER NOT NULL,
    file TEXT,                  -- its name in uploads/ID/, where it lies until its verdict,
    restores INTEGER,           -- or else the number of the version to go back to
    verdict TEXT,               -- accepted, unchanged, restored or rejected; none while it waits
    version INTEGER,            -- the number of the version that has its contents
    rejection TEXT,             -- the reason, and its details on further lines
    bytes INTEGER NOT NULL DEFAULT 0  -- what it added to versions/
) STRICT;

CREATE INDEX submissions_of_entrant ON submissions (name, received);
CREATE INDEX waiting ON submissions (id) WHERE verdict IS NULL;
