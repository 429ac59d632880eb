//! A match's options.

use std::path::PathBuf;

use arena_stats::Sprt;

use crate::options::{BOT_HELP, BotOptions, MapOptions, SeriesOptions};

/// Play two bots against each other many times, and say which is stronger
#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_name = "BOT", help = BOT_HELP)]
    pub p1: String,
    /// Its opponent. They swap seats every game
    #[arg(long, value_name = "BOT")]
    pub p2: String,
    /// Play until it is clear whether the first bot is ELO0 or ELO1 stronger, as in 0,10. -n is
    /// then only a limit
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    pub sprt: Option<Sprt>,
    /// Keep the results in this SQLite file. If it has some, go on from there
    #[arg(long, value_name = "FILE")]
    pub db: Option<PathBuf>,
    #[command(flatten)]
    pub series: SeriesOptions,
    #[command(flatten)]
    pub map: MapOptions,
    #[command(flatten)]
    pub bots: BotOptions,
}
