//! The games on offer. This folder is all that the commands which play any game know of each.

pub mod battleship;
mod escape;
mod filler;

use std::io::Read;
use std::path::Path;

use anyhow::{bail, ensure};
use arena_games::battleship::{Fleet, Size, parse_fleet, parse_size};
use arena_games::log::{LogReader, TitleLine};
use arena_games::session::Game;
use arena_players::kits::Kit;
use arena_players::registry::GamePlayers;
use arena_text::{closest, one_of};

/// The first is the default.
pub const GAMES: [&GameSpec; 3] = [&battleship::SPEC, &filler::SPEC, &escape::SPEC];

pub struct GameSpec {
    pub name: &'static str,
    /// The names of its built-in maps. The first is the default.
    pub maps: &'static [&'static str],
    /// Whether a map file with this name and these bytes is plainly for this game.
    pub recognises: fn(&Path, &[u8]) -> bool,
    pub load: fn(MapSource<'_>, &MapChanges) -> anyhow::Result<LoadedGame>,
    /// The names that `--rule` takes, and what says whether all of such a rule is right.
    pub rules: &'static [&'static str],
    pub check_rule: fn(&str) -> anyhow::Result<()>,
    pub players: GamePlayers,
    pub kits: &'static [Kit],
}

/// Files of `maps/`, embedded.
struct Maps<const COUNT: usize> {
    names: [&'static str; COUNT],
    texts: [&'static str; COUNT],
}

macro_rules! maps {
    ($extension:literal: $($name:literal),*) => {
        Maps { names: [$($name),*], texts: [$(include_str!(concat!("../../maps/", $name, $extension))),*] }
    };
}
use maps;

impl<const COUNT: usize> Maps<COUNT> {
    fn text(&self, name: &str) -> Option<&'static str> {
        self.names.iter().position(|&own| own == name).map(|index| self.texts[index])
    }
}

/// Where a map comes from.
pub enum MapSource<'a> {
    BuiltIn(&'a str),
    File(&'a [u8]),
    /// A logged game that has just started.
    Log(&'a mut LogReader<Box<dyn Read>>, &'a TitleLine),
}

/// What the command line changes in a map.
#[derive(Debug, clap::Args)]
pub struct MapChanges {
    /// The board's size in Battleship: N, or ROWSxCOLUMNS, up to 26
    #[arg(short, long, value_parser = parse_size, allow_negative_numbers = true)]
    pub size: Option<Size>,
    /// The ships, as lengths or shapes: 5,4,3,3,2 or SS/S.,3
    #[arg(long, value_name = "SHIPS", value_parser = parse_fleet)]
    pub fleet: Option<Fleet>,
    /// Change a rule: touching=yes|corners|no, shots=COUNT|salvo, again=no|yes,
    /// announce=sunk|none|cells|hit; in Filler, wrap=yes|no
    #[arg(long = "rule", value_name = "NAME=VALUE", value_parser = any_rule)]
    pub rules: Vec<String>,
}

/// A game that is ready to be played, whichever it is.
pub struct LoadedGame {
    pub game: Box<dyn Game>,
    /// Its map and its rules, in lines.
    pub rules: String,
    /// Unless it is left to chance.
    pub seed: Option<u64>,
}

/// Refuses a built-in player among the `commands` that does not play `game`.
pub fn check_players(game: &GameSpec, commands: &[&str]) -> anyhow::Result<()> {
    for name in commands.iter().filter(|name| !game.players.names.contains(name)) {
        if let Some(own) = GAMES.iter().find(|spec| spec.players.names.contains(name)) {
            let (own, asked, players) = (own.name, game.name, one_of(game.players.names));
            bail!(
                "`{name}` plays {own}, and this is {asked}; say `--game {own}`, or take {players}"
            );
        }
    }
    Ok(())
}

impl MapChanges {
    /// For a game whose map alone decides its board.
    fn refuse_battleship_options(&self) -> anyhow::Result<()> {
        ensure!(
            self.size.is_none() && self.fleet.is_none(),
            "-s and --fleet are for Battleship; name a map with -f"
        );
        Ok(())
    }
}

/// The game may not be known yet, so a rule of any will do.
fn any_rule(text: &str) -> anyhow::Result<String> {
    let name = text.split('=').next().unwrap_or_default().to_lowercase();
    if let Some(spec) = GAMES.into_iter().find(|spec| spec.rules.contains(&name.as_str())) {
        return (spec.check_rule)(text).map(|()| text.to_owned());
    }
    if let Some(meant) = closest(&name, &GAMES.map(|spec| spec.rules).concat()) {
        bail!("there is no such rule; did you mean `{meant}`?");
    }
    let of_game = |GameSpec { name, rules, .. }: &GameSpec| match rules {
        [] => format!("those of {name} are in its map"),
        _ => format!("{name} takes {}", one_of(rules)),
    };
    bail!("there is no such rule: {}", GAMES.map(of_game).join("; "))
}

pub fn named(name: &str) -> Option<&'static GameSpec> {
    GAMES.into_iter().find(|spec| spec.name.eq_ignore_ascii_case(name))
}

/// Reads the value of `--game`.
pub fn parser() -> impl clap::builder::TypedValueParser<Value = &'static GameSpec> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(GAMES.map(|spec| spec.name))
        .try_map(|name| named(&name).ok_or("no such game"))
}

/// The game that has a built-in map of this name.
pub fn of_map(name: &str) -> Option<&'static GameSpec> {
    GAMES.into_iter().find(|spec| spec.maps.contains(&name))
}

/// The game that a map file with this name and these bytes is plainly for.
pub fn of_file(path: &Path, bytes: &[u8]) -> Option<&'static GameSpec> {
    GAMES.into_iter().find(|spec| (spec.recognises)(path, bytes))
}

impl std::fmt::Debug for GameSpec {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name)
    }
}
