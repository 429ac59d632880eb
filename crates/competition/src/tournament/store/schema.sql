-- Version 2. Entries, pairings and sets are numbered from 0, rounds and games from 1.

CREATE TABLE event (
    format TEXT NOT NULL,
    games INTEGER NOT NULL,     -- for each pairing
    set_size INTEGER NOT NULL,
    rounds INTEGER,             -- of a Swiss event
    seed TEXT NOT NULL,         -- 64 bits without a sign
    rules TEXT NOT NULL,
    shard TEXT,                 -- I/N
    command TEXT NOT NULL,
    release TEXT NOT NULL
) STRICT;

CREATE TABLE entries (
    entry INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    command TEXT NOT NULL,
    dir TEXT,
    withdrawal TEXT             -- the reason
) STRICT;

CREATE TABLE files (
    entry INTEGER NOT NULL REFERENCES entries,
    path TEXT NOT NULL,
    sha256 TEXT NOT NULL,
    PRIMARY KEY (entry, path)
) STRICT, WITHOUT ROWID;

CREATE TABLE pairings (
    pairing INTEGER PRIMARY KEY,
    round INTEGER NOT NULL,
    first INTEGER NOT NULL REFERENCES entries,
    second INTEGER REFERENCES entries   -- none for a bye
) STRICT;

CREATE TABLE sets (
    pairing INTEGER NOT NULL REFERENCES pairings,
    number INTEGER NOT NULL,
    games INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    log TEXT,                   -- the file with its games
    PRIMARY KEY (pairing, number)
) STRICT, WITHOUT ROWID;

-- Side 0 is the pairing's first entry.
CREATE TABLE sides (
    pairing INTEGER NOT NULL,
    number INTEGER NOT NULL,
    side INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    faults INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    total_ns INTEGER NOT NULL,
    longest_ns INTEGER NOT NULL,
    PRIMARY KEY (pairing, number, side),
    FOREIGN KEY (pairing, number) REFERENCES sets
) STRICT, WITHOUT ROWID;

CREATE TABLE faults (
    pairing INTEGER NOT NULL,
    number INTEGER NOT NULL,
    side INTEGER NOT NULL,
    kind TEXT NOT NULL,
    count INTEGER NOT NULL,
    game INTEGER NOT NULL,      -- the pairing's game that had the set's first
    details TEXT NOT NULL,
    PRIMARY KEY (pairing, number, side, kind),
    FOREIGN KEY (pairing, number, side) REFERENCES sides
) STRICT;

-- Where games share their luck two by two: how many pairs gave side 0 each number of half points.
CREATE TABLE pairs (
    pairing INTEGER NOT NULL,
    number INTEGER NOT NULL,
    half_points INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (pairing, number, half_points),
    FOREIGN KEY (pairing, number) REFERENCES sets
) STRICT, WITHOUT ROWID;
