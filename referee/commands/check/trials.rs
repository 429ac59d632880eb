//! The games that `referee check` plays, and what a bot that fails each has likely missed.

use arena_games::Seat;
use clap::Parser;

use crate::options::MapOptions;

pub const START_AFRESH: &str = "it said `keep`, so forget the last game at each `game` line";

const BASICS: &str = "protocol.md has a whole game, line by line. `check` plays only Battleship: \
                      try a Filler or Escape bot with `referee match --game NAME`";
const SIZE: &str = "take the board from `size ROWS COLUMNS`, and the fleet from the `ship` lines";
const TOUCHING: &str = "place by `rule touching`, or answer `random` when it is not `yes`";
const SHOTS: &str =
    "answer `fire N` with N different cells on one line; several `result` lines follow";
const ANNOUNCE: &str = "take outcomes by their first word, and skip the fields that you do not use";
const SEATS: &str = "keep each seat's board apart: the target changes when a seat is `out`";

pub struct Trial {
    pub title: &'static str,
    /// The referee's options for the map.
    options: &'static str,
    pub cure: &'static str,
    pub seats: usize,
    /// Where the bot sits.
    pub seat: Seat,
    /// Games in a row, in one process if the bot wishes.
    pub games: u64,
    pub is_default_game: bool,
}

const fn trial(title: &'static str, options: &'static str, cure: &'static str) -> Trial {
    Trial { title, options, cure, seats: 2, seat: Seat::P1, games: 1, is_default_game: false }
}

pub const TRIALS: &[Trial] = &[
    Trial { is_default_game: true, ..trial("the default game", "", BASICS) },
    Trial {
        is_default_game: true,
        seat: Seat::P2,
        ..trial("the default game, as p2", "", "as p2, `incoming` comes first, and the enemy is p1")
    },
    Trial { games: 3, ..trial("further games in one process", "", START_AFRESH) },
    trial("ships touch only at corners", "--rule touching=corners", TOUCHING),
    trial("ships do not touch", "--rule touching=no", TOUCHING),
    trial("three shots a turn", "--rule shots=3", SHOTS),
    trial("a salvo: a shot for each ship afloat", "--rule shots=salvo", SHOTS),
    trial(
        "a hit earns another turn",
        "--rule again=yes",
        "fire when asked, not after each `incoming`",
    ),
    trial(
        "sinking is not announced",
        "--rule announce=none",
        "no `sunk` comes: play on until `end`",
    ),
    trial("a sunk ship's cells are announced", "--rule announce=cells", ANNOUNCE),
    trial("a hit ship's name is announced", "--rule announce=hit", ANNOUNCE),
    trial("a small board, 5x5", "-s 5", SIZE),
    trial("a wide board, 4x15", "-s 4x15", SIZE),
    trial("a tall board, 15x4", "-s 15x4", SIZE),
    trial("a single row, 1x12", "-s 1x12", SIZE),
    trial("the largest board, 26x26", "-s 26", SIZE),
    trial(
        "land",
        "-f islands",
        "keep ships and shots off the cells of the `land` line, shown as `^`",
    ),
    trial(
        "bent ships",
        "-f sheep9",
        "place a bent ship as its cells, `A1,A2,B1`, or answer `random`",
    ),
    trial("ten ships, some of one cell", "-f russian", "a ship of one cell is written `C1`"),
    Trial { seats: 3, seat: Seat::P2, ..trial("three seats", "", SEATS) },
    Trial { seats: 4, ..trial("four seats", "", SEATS) },
];

impl Trial {
    /// Its options, as they would be typed.
    pub fn words(&self) -> Vec<String> {
        self.options.split_whitespace().map(str::to_owned).collect()
    }

    /// Read as a user's would be, so that the command to watch a game plays the same one.
    pub fn map(&self) -> MapOptions {
        #[derive(Parser)]
        #[command(no_binary_name = true)]
        struct Options {
            #[command(flatten)]
            map: MapOptions,
        }

        Options::parse_from(self.words()).map
    }
}
