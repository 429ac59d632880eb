//! `referee bot NAME`: a built-in player as a process.

use std::io;

use arena_players::registry;
use arena_runner::Result;
use clap::builder::PossibleValuesParser;

/// Run a built-in player on standard input and output, like any other bot
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The player. Its first line of input tells it the game
    #[arg(value_parser = PossibleValuesParser::new(registry::all_names()))]
    pub name: String,
}

pub fn run(Args { name }: &Args) -> Result<()> {
    Ok(registry::serve(name, io::stdin().lock(), io::stdout().lock())?)
}
