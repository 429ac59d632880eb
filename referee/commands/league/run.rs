//! `referee league run DIR`: plays more games.

use std::path::PathBuf;
use std::time::Duration;

use arena_competition::league::{self, Event, League, RunPlan, Standings};
use arena_competition::tournament::MAX_GAMES;
use arena_runner::Result;
use arena_text::counted;

use super::settings::Rules;
use super::text;
use crate::console::{self, print};
use crate::options::{MAX_JOBS, count};
use crate::progress::LeagueProgress;

/// Play games where they tell most: until all ratings have settled, unless -n or --for is given
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The league's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// How many more games to play
    #[arg(short = 'n', long, value_parser = count::<MAX_GAMES>, allow_negative_numbers = true)]
    games: Option<u64>,
    /// How long to play
    #[arg(long = "for", value_name = "SECONDS", value_parser = duration, allow_negative_numbers = true)]
    time: Option<Duration>,
    /// How many sets to play at once [default: one for each core]
    #[arg(short, long, value_parser = count::<MAX_JOBS>, allow_negative_numbers = true)]
    jobs: Option<u64>,
    /// Print neither progress nor the table
    #[arg(short, long)]
    quiet: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut league = League::open(&args.folder)?;
    let rules = Rules::of(&league)?;
    let plan = RunPlan { games: args.games, time: args.time };
    let progress = LeagueProgress::new(args.quiet, args.games);
    let on_event = |event: Event<'_>| match event {
        // Even with `-q`: the host must hear of an entry that gets no games.
        Event::LeftOut(version, reason) => {
            console::warn(&format!("{} sits this run out: {reason}", version.title()));
        }
        event => progress.show(&event),
    };
    let ending =
        rules.host(&mut league, args.jobs, &on_event, |it, host| league::run(it, host, plan));
    let stored = progress.stored();
    drop(progress);
    if !args.quiet && (ending.is_ok() || stored > 0) {
        console::say(&format!("Played and stored {}\n", counted(stored, "game")));
    }
    if ending.is_err() || args.quiet {
        return ending;
    }
    let standings = Standings::read(&league)?;
    print(&text::table(&standings, &Vec::from_iter(standings.current())))
}

fn duration(text: &str) -> std::result::Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("expected a number of seconds, above 0")
}
