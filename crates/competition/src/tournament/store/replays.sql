CREATE TABLE replays (              -- the games that the report links to
    pairing INTEGER NOT NULL REFERENCES pairings,
    game INTEGER NOT NULL,          -- its number in the pairing
    first_lost INTEGER NOT NULL,    -- 1 if the pairing's first entry lost it, or else 0
    second_lost INTEGER NOT NULL,
    first_faults TEXT NOT NULL,     -- the kinds that it made, with spaces between
    second_faults TEXT NOT NULL,
    log TEXT NOT NULL,
    PRIMARY KEY (pairing, game)
) STRICT;
