-- Version 1. Ids and sets are numbered from 0. Times are in UTC.

CREATE TABLE league (
    game TEXT NOT NULL,
    rules TEXT NOT NULL,        -- what league.toml must come to
    set_size INTEGER NOT NULL,
    seed TEXT NOT NULL          -- 64 bits without a sign; secret, as random fleets follow from it
) STRICT;

CREATE TABLE versions (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    version INTEGER NOT NULL,   -- among those of its name, from 1
    status TEXT NOT NULL,       -- playing, retired or rejected
    is_baseline INTEGER NOT NULL,
    is_removed INTEGER NOT NULL,
    built_in TEXT,              -- the player, if it is one
    hash TEXT,                  -- or else that of its files, if they could be read,
    folder TEXT,                -- and where they are in versions/
    rejection TEXT,             -- the reason, and its details on further lines
    added TEXT NOT NULL,
    build_output TEXT NOT NULL,
    UNIQUE (name, version)
) STRICT;

CREATE UNIQUE INDEX one_version_plays ON versions (name) WHERE status = 'playing';

-- Side a has the lower id. In Battleship, the score is the shots fired.
CREATE TABLE sets (
    number INTEGER PRIMARY KEY,
    a INTEGER NOT NULL REFERENCES versions,
    b INTEGER NOT NULL REFERENCES versions,
    games INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    a_wins INTEGER NOT NULL,
    a_faults INTEGER NOT NULL,
    a_score INTEGER NOT NULL,
    a_hits INTEGER NOT NULL,
    a_moves INTEGER NOT NULL,
    a_total_ns INTEGER NOT NULL,
    a_longest_ns INTEGER NOT NULL,
    b_wins INTEGER NOT NULL,
    b_faults INTEGER NOT NULL,
    b_score INTEGER NOT NULL,
    b_hits INTEGER NOT NULL,
    b_moves INTEGER NOT NULL,
    b_total_ns INTEGER NOT NULL,
    b_longest_ns INTEGER NOT NULL,
    -- Where games share their luck two by two: how many pairs gave side a 0 to 4 half points.
    pairs_0 INTEGER NOT NULL,
    pairs_1 INTEGER NOT NULL,
    pairs_2 INTEGER NOT NULL,
    pairs_3 INTEGER NOT NULL,
    pairs_4 INTEGER NOT NULL
) STRICT;

CREATE TABLE faults (
    id INTEGER NOT NULL REFERENCES versions,
    kind TEXT NOT NULL,
    count INTEGER NOT NULL,
    opponent INTEGER NOT NULL REFERENCES versions,  -- of the first
    details TEXT NOT NULL,                          -- of the first
    PRIMARY KEY (id, kind)
) STRICT;

-- Games that a version lost, and its first with each kind of fault.
CREATE TABLE replays (
    replay INTEGER PRIMARY KEY,
    id INTEGER NOT NULL REFERENCES versions,
    opponent INTEGER NOT NULL REFERENCES versions,
    fault TEXT,                 -- none for a loss
    seat INTEGER NOT NULL,      -- its own, from 0
    winner INTEGER REFERENCES versions,
    log TEXT NOT NULL
) STRICT;

CREATE INDEX replays_of_version ON replays (id, fault, opponent);

-- A version's rating as it was fitted at the time.
CREATE TABLE history (
    id INTEGER NOT NULL REFERENCES versions,
    games INTEGER NOT NULL,     -- its own, by then
    league_games INTEGER NOT NULL,
    elo REAL NOT NULL,
    error REAL NOT NULL,
    time TEXT NOT NULL
) STRICT;
