//! What the commands need to know of a game.

use std::io::Read;
use std::path::Path;

use anyhow::ensure;
use arena_games::battleship::{Fleet, Size};
use arena_games::{Game, LogReader, TitleLine};
use arena_players::kits::Kit;
use arena_players::registry::GamePlayers;
use arena_site::Document;

use super::trials::Trials;

pub struct GameSpec {
    pub name: &'static str,
    /// The names of its built-in maps. The first is the default.
    pub maps: &'static [&'static str],
    /// Whether a map file with this name and these bytes is plainly for this game.
    pub recognises: fn(&Path, &[u8]) -> bool,
    pub load: fn(MapSource<'_>, MapChanges<'_>) -> anyhow::Result<LoadedGame>,
    /// The names that `--rule` takes, and what says whether all of such a rule is right.
    pub rules: &'static [&'static str],
    pub check_rule: fn(&str) -> anyhow::Result<()>,
    pub players: GamePlayers,
    pub kits: &'static [Kit],
    /// What a contest site shows its entrants.
    pub protocol: Document,
    pub trials: Trials,
    /// The built-in players that fix the zero of a league, unless others are named.
    pub baselines: &'static [&'static str],
}

/// Where a map comes from.
pub enum MapSource<'a> {
    BuiltIn(&'a str),
    File(&'a [u8]),
    /// A logged game that has just started.
    Log(&'a mut LogReader<Box<dyn Read>>, &'a TitleLine),
}

/// What the command line changes in a map.
pub struct MapChanges<'a> {
    pub size: Option<Size>,
    pub fleet: Option<&'a Fleet>,
    /// Each as `NAME=VALUE`.
    pub rules: &'a [String],
}

impl MapChanges<'_> {
    /// For a game whose map alone decides its board.
    pub fn refuse_battleship_options(&self) -> anyhow::Result<()> {
        ensure!(
            self.size.is_none() && self.fleet.is_none(),
            "-s and --fleet are for Battleship; name a map with -f"
        );
        Ok(())
    }
}

/// A game that is ready to be played, whichever it is.
pub struct LoadedGame {
    pub game: Box<dyn Game>,
    /// Its map and its rules, in lines.
    pub rules: String,
    /// `None` if it is to be drawn at random.
    pub seed: Option<u64>,
}

impl std::fmt::Debug for GameSpec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
