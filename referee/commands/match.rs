//! `referee match`: two bots, many games.

mod json;
mod report;

use arena_competition::{CountedGame, Series, Tally};
use arena_runner::Result;
use arena_stats::{Record, Sprt};

use crate::options::{BOT_HELP, BotOptions, MapOptions, SeriesOptions, replay_command};
use crate::registry::LoadedGame;
use crate::series_text::{describe_faults, is_worth_showing};

/// A test is given up if nobody has won one of this many games.
const MAX_UNDECIDED: u64 = 1000;

/// Play two bots against each other many times, and say which is stronger
#[derive(Debug, clap::Args)]
pub struct Args {
    #[arg(long, value_name = "BOT", help = BOT_HELP)]
    p1: String,
    /// Its opponent. They swap seats every game
    #[arg(long, value_name = "BOT")]
    p2: String,
    /// Play until it is clear whether the first bot is ELO0 or ELO1 stronger, as in 0,10. -n is
    /// then only a limit
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    series: SeriesOptions,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    bots: BotOptions,
}

pub fn run(args: &Args) -> Result<()> {
    let LoadedGame { game, seed, .. } = args.map.choose(&[&args.p1, &args.p2])?;
    let (seed, is_paired) = (seed.unwrap_or_else(rand::random), game.is_paired());
    let bots = args.bots.find_all(&[&args.p1, &args.p2])?;
    let config = args.bots.config(&bots, args.series.logs.as_deref().as_slice())?;
    let plan = match args.sprt {
        Some(_) => args.series.open_ended_plan(seed, is_paired),
        None => args.series.plan(seed, is_paired, None),
    };
    let score = |tally: &Tally| {
        let record @ Record { wins, losses, .. } = tally.record();
        let llr = args.sprt.map(|sprt| format!("  LLR {:+.2}", sprt.llr(&record.counts())));
        format!("{} {wins} - {losses} {}{}", bots[0].name, bots[1].name, llr.unwrap_or_default())
    };
    let is_enough = |tally: &Tally| {
        let record = tally.record();
        let is_hopeless = tally.games >= MAX_UNDECIDED && record.wins + record.losses == 0;
        args.sprt.is_some_and(|sprt| is_hopeless || sprt.verdict(&record.counts()).is_some())
    };
    let series = Series { game: &*game, bots: &bots, config: &config, plan, is_enough: &is_enough };
    let score = (!args.bots.quiet).then_some(score);
    let results = args.series.run(&series, args.map.file().as_slice(), score)?;
    if !is_worth_showing(&results) {
        return results.ending;
    }

    let options = [args.map.words(), args.bots.words()].concat();
    let watch = |CountedGame { scheduled, nth }: CountedGame| {
        args.series
            .watch_command(nth)
            .unwrap_or_else(|| replay_command(&bots, &options, &scheduled))
    };
    let tallies = bots.iter().zip(&results.tally.bots);
    let faults: String = tallies.map(|(bot, tally)| describe_faults(bot, tally, watch)).collect();
    let result = if args.series.json {
        json::write(&bots, plan, &results, args.sprt)
    } else {
        report::write(&bots, plan, &results, args.sprt, watch)
    };
    args.series.print_result(&result, &faults, args.bots.quiet)?;
    results.ending
}
