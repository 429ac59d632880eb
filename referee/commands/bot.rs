//! `referee bot NAME`: a built-in player as a process.

use std::io::{self, BufRead, Read};

use anyhow::anyhow;
use arena_games::text::one_of;
use arena_players::WireError;
use clap::builder::PossibleValuesParser;

use crate::failure::{Failure, Result};
use crate::registry::{self, GAMES};

/// Run a built-in player on standard input and output, like any other bot
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The player. Its first line of input tells it the game
    #[arg(value_parser = PossibleValuesParser::new(registry::players()))]
    pub name: String,
}

pub fn run(Args { name }: &Args) -> Result<()> {
    let (mut input, mut first) = (io::stdin().lock(), Vec::new());
    input.read_until(b'\n', &mut first).map_err(|error| Failure::BadInput(error.into()))?;
    let asked = GAMES.into_iter().find(|spec| first.starts_with(spec.first_words.as_bytes()));
    let own = GAMES.into_iter().find(|spec| spec.players.contains(&name.as_str()));
    let spec = asked.or(own).unwrap_or(GAMES[0]);
    if !spec.players.contains(&name.as_str()) {
        let (game, players) = (spec.name, one_of(spec.players));
        return Err(Failure::BadInput(anyhow!("`{name}` does not play {game}; take {players}")));
    }
    (spec.play)(name, &mut first.chain(input), &mut io::stdout().lock()).map_err(
        |error| match error {
            WireError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                Failure::ClosedPipe
            }
            error => Failure::BadInput(error.into()),
        },
    )
}
