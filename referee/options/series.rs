//! The options of the commands that play many games.

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::anyhow;
use arena_games::lines::{cause, is_same_file};

use crate::bot::Bot;
use crate::console;
use crate::console::print;
use crate::failure::{Failure, Result};
use crate::series::Plan;
use crate::stats::whole_pairs;

const DEFAULT_GAMES: u64 = 1000;
/// Where a run stops that is to end by itself, and does not.
const BACKSTOP: u64 = 10_000_000;
pub const MOST_GAMES: u64 = 1_000_000_000;
pub const MOST_JOBS: u64 = 1024;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "The run")]
pub struct SeriesOptions {
    /// How many games [default: 1000]
    #[arg(short = 'n', long, value_parser = count::<MOST_GAMES>, allow_negative_numbers = true)]
    games: Option<u64>,
    /// How many sets to play at once [default: one for each core]
    #[arg(short, long, value_parser = count::<MOST_JOBS>, allow_negative_numbers = true)]
    jobs: Option<u64>,
    /// The games in a set. Each set is played by fresh processes
    #[arg(long, value_name = "GAMES", default_value = "100", value_parser = count::<MOST_GAMES>)]
    #[arg(allow_negative_numbers = true)]
    set: u64,
    /// Write every game's log to this file, in order
    #[arg(long, value_name = "FILE")]
    pub logs: Option<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    pub json: bool,
}

impl SeriesOptions {
    /// `games` is the count to play if the user gave none.
    pub fn plan(&self, seed: u64, is_paired: bool, games: Option<u64>) -> Plan {
        let set = whole_pairs(self.set, is_paired);
        let games = self.games.or(games).unwrap_or(DEFAULT_GAMES);
        let jobs = self.jobs.unwrap_or_else(cores).min(games.div_ceil(set));
        Plan { seed, games, set, jobs: jobs as usize, is_paired, is_open_ended: false }
    }

    /// For a run that ends by itself, unless the user gave a count.
    pub fn open_ended_plan(&self, seed: u64, is_paired: bool) -> Plan {
        Plan { is_open_ended: self.games.is_none(), ..self.plan(seed, is_paired, Some(BACKSTOP)) }
    }

    /// Makes the file for `--logs`, if there is to be one. It must be none of the bots' files, and
    /// none of the other `inputs`.
    pub fn create_logs(&self, bots: &[Bot], inputs: &[&Path]) -> Result<Option<File>> {
        let Some(path) = &self.logs else { return Ok(None) };
        let refuse = |problem: &str| {
            Failure::BadInput(anyhow!("--logs {}: {problem}; name another file", path.display()))
        };
        let mut needed = bots.iter().flat_map(Bot::files).chain(inputs.iter().map(PathBuf::from));
        if needed.any(|needed| is_same_file(&needed, path)) {
            return Err(refuse("the games are played from that file, and it would be lost"));
        }
        File::create(path).map(Some).map_err(|error| refuse(&cause(&error)))
    }

    /// Prints a result with its `faults`. Beside JSON they go to standard error, unless `quiet`.
    pub fn print_result(&self, result: &str, faults: &str, quiet: bool) -> Result<()> {
        if !self.json {
            return print(&[result, faults].concat());
        }
        print(result)?;
        if !quiet {
            console::say(faults);
        }
        Ok(())
    }

    /// The command that shows the `nth` game from the logs, if they are kept.
    pub fn watch_command(&self, nth: u64) -> Option<String> {
        let logs = self.logs.as_ref()?.to_string_lossy();
        Some(format!("visualizer {} --nth {nth}", shell_words::quote(&logs)))
    }
}

pub fn cores() -> u64 {
    thread::available_parallelism().map_or(1, NonZeroUsize::get) as u64
}

pub fn count<const MOST: u64>(text: &str) -> std::result::Result<u64, String> {
    let count = text.parse().ok().filter(|count| (1..=MOST).contains(count));
    count.ok_or_else(|| format!("expected a whole number from 1 to {MOST}"))
}
