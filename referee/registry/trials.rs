//! The games that `referee check` plays, and what a bot that fails each has likely missed.

use arena_competition::check::Trial;
use arena_games::Seat;

const SIZE: &str = "take the board from `size ROWS COLUMNS`, and the fleet from the `ship` lines";
const TOUCHING: &str = "place by `rule touching`, or answer `random` when it is not `yes`";
const SHOTS: &str =
    "answer `fire N` with N different cells on one line; several `result` lines follow";
const ANNOUNCE: &str = "take outcomes by their first word, and skip the fields that you do not use";
const SEATS: &str = "keep each seat's board apart: the target changes when a seat is `out`";

const MAP: &str = "take the board, the pieces and their moves from the lines that you are sent";

/// A trial under other rules than the default ones.
pub struct Variation {
    pub title: &'static str,
    /// The referee's options for the map.
    pub options: &'static str,
    pub cure: &'static str,
    pub trial: Trial,
}

/// What is particular to a game in `referee check`.
pub struct Trials {
    /// For a bot that fails as p1, and for one that fails only as p2.
    pub cures: [&'static str; 2],
    /// Whether its protocol lets a bot keep its process for further games.
    pub has_keep: bool,
    pub variations: &'static [Variation],
}

const fn variation(title: &'static str, options: &'static str, cure: &'static str) -> Variation {
    Variation { title, options, cure, trial: Trial::AS_P1 }
}

pub const BATTLESHIP: Trials = Trials {
    cures: [
        "protocol.md has a whole game, line by line. For a Filler or Escape bot, add `--game NAME`",
        "as p2, `incoming` comes first, and the enemy is p1",
    ],
    has_keep: true,
    variations: &[
        variation("ships touch only at corners", "--rule touching=corners", TOUCHING),
        variation("ships do not touch", "--rule touching=no", TOUCHING),
        variation("three shots a turn", "--rule shots=3", SHOTS),
        variation("a salvo: a shot for each ship afloat", "--rule shots=salvo", SHOTS),
        variation(
            "a hit earns another turn",
            "--rule again=yes",
            "fire when asked, not after each `incoming`",
        ),
        variation(
            "sinking is not announced",
            "--rule announce=none",
            "no `sunk` comes: play on until `end`",
        ),
        variation("a sunk ship's cells are announced", "--rule announce=cells", ANNOUNCE),
        variation("a hit ship's name is announced", "--rule announce=hit", ANNOUNCE),
        variation("a small board, 5x5", "-s 5", SIZE),
        variation("a wide board, 4x15", "-s 4x15", SIZE),
        variation("a tall board, 15x4", "-s 15x4", SIZE),
        variation("a single row, 1x12", "-s 1x12", SIZE),
        variation("the largest board, 26x26", "-s 26", SIZE),
        variation(
            "land",
            "-f islands",
            "keep ships and shots off the cells of the `land` line, shown as `^`",
        ),
        variation(
            "bent ships",
            "-f sheep9",
            "place a bent ship as its cells, `A1,A2,B1`, or answer `random`",
        ),
        variation(
            "ten ships, some of one cell",
            "-f russian",
            "a ship of one cell is written `C1`",
        ),
        Variation {
            trial: Trial { seats: 3, seat: Seat::P2, games: 1 },
            ..variation("three seats", "", SEATS)
        },
        Variation {
            trial: Trial { seats: 4, ..Trial::AS_P1 },
            ..variation("four seats", "", SEATS)
        },
    ],
};

pub const FILLER: Trials = Trials {
    cures: [
        "docs/filler.md has the protocol; `referee new python DIR --game filler` writes a bot",
        "the first line names your seat: as p2, your cells are those of the second player",
    ],
    has_keep: false,
    variations: &[variation(
        "a larger board, map01",
        "-f map01",
        "take the sizes of the board and of the piece from their lines, in every turn",
    )],
};

pub const ESCAPE: Trials = Trials {
    cures: [
        "docs/escape.md has the protocol; `referee new python DIR --game escape` writes a bot",
        "take your seat from the `seat` line: as p2, `played` comes before your first move",
    ],
    has_keep: true,
    variations: &[
        variation("the map alleys", "-f alleys", MAP),
        variation("the map hive", "-f hive", MAP),
        variation("the map prism", "-f prism", MAP),
    ],
};
