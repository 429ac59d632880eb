//! The games on offer. This folder is all that the commands which play any game know of each.

pub mod battleship;
mod escape;
mod filler;
mod spec;
mod trials;

use std::path::Path;

use anyhow::bail;
use arena_text::{closest, one_of};

pub use spec::{GameSpec, LoadedGame, MapChanges, MapSource};

/// The first is the default.
pub const GAMES: [&GameSpec; 3] = [&battleship::SPEC, &filler::SPEC, &escape::SPEC];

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

/// Checks the value of `--rule`. The game may not be known yet, so a rule of any will do.
pub fn any_rule(text: &str) -> anyhow::Result<String> {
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
