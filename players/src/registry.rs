//! The built-in players of every game, by name.

use std::io::{BufRead, Read, Write};

use arena_text::one_of;
use strum::VariantNames;

use crate::local_player::{LocalPlayer, ServeError};
use crate::{battleship, escape, filler};

/// One game's built-in players.
pub struct GamePlayers {
    pub game: &'static str,
    /// How the first line that a bot gets begins.
    first_words: &'static str,
    pub names: &'static [&'static str],
    pub create: fn(&str) -> Option<LocalPlayer>,
}

pub const BATTLESHIP: GamePlayers = GamePlayers {
    game: arena_games::battleship::NAME,
    first_words: "hello battleship",
    names: battleship::BuiltIn::VARIANTS,
    create: |name| {
        Some(battleship::local_player(name.parse::<battleship::BuiltIn>().ok()?.player()))
    },
};

pub const FILLER: GamePlayers = GamePlayers {
    game: arena_games::filler::NAME,
    first_words: "$$$ exec",
    names: filler::BuiltIn::VARIANTS,
    create: |name| Some(filler::local_player(name.parse().ok()?, filler::told_wrap_rule())),
};

pub const ESCAPE: GamePlayers = GamePlayers {
    game: arena_games::escape::NAME,
    first_words: "hello escape",
    names: escape::BuiltIn::VARIANTS,
    create: |name| name.parse().ok().map(escape::local_player),
};

const GAMES: [GamePlayers; 3] = [BATTLESHIP, FILLER, ESCAPE];

/// The names of the players of all games, each once.
pub fn all_names() -> Vec<&'static str> {
    let mut names = Vec::new();
    for &name in GAMES.iter().flat_map(|game| game.names) {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// Runs the player called `name`, in the game that the first line of `input` belongs to.
pub fn serve(name: &str, mut input: impl BufRead, output: impl Write) -> Result<(), ServeError> {
    let mut first = Vec::new();
    input.read_until(b'\n', &mut first)?;
    let asked = GAMES.into_iter().find(|game| first.starts_with(game.first_words.as_bytes()));
    let own = GAMES.into_iter().find(|game| game.names.contains(&name));
    let GamePlayers { game, names, create, .. } = asked.or(own).unwrap_or(BATTLESHIP);
    let wrong_game =
        || ServeError::WrongGame { name: name.to_owned(), game, players: one_of(names) };
    create(name).ok_or_else(wrong_game)?.serve(first.chain(input), output)
}
