//! `referee bot NAME`: a built-in player as a process.

use std::io::{self, BufRead, Read};

use anyhow::anyhow;
use arena_games::text::one_of;
use arena_players::WireError;
use clap::builder::PossibleValuesParser;

use crate::catalogue::{self, OFFERS};
use crate::failure::{Failure, Result};

/// Run a built-in player on standard input and output, like any other bot
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The player. Its first line of input tells it the game
    #[arg(value_parser = PossibleValuesParser::new(catalogue::players()))]
    pub name: String,
}

pub fn run(Args { name }: &Args) -> Result<()> {
    let (mut input, mut first) = (io::stdin().lock(), Vec::new());
    input.read_until(b'\n', &mut first).map_err(|error| Failure::BadInput(error.into()))?;
    let asked = OFFERS.into_iter().find(|offer| first.starts_with(offer.first_words.as_bytes()));
    let own = OFFERS.into_iter().find(|offer| offer.players.contains(&name.as_str()));
    let offer = asked.or(own).unwrap_or(OFFERS[0]);
    if !offer.players.contains(&name.as_str()) {
        let (game, players) = (offer.name, one_of(offer.players));
        return Err(Failure::BadInput(anyhow!("`{name}` does not play {game}; take {players}")));
    }
    (offer.play)(name, &mut first.chain(input), &mut io::stdout().lock()).map_err(|error| {
        match error {
            WireError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                Failure::ClosedPipe
            }
            error => Failure::BadInput(error.into()),
        }
    })
}
