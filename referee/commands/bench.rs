//! `referee bench`: how many shots a bot needs to sink a fleet that does not fire back.

mod report;

use std::path::PathBuf;

use anyhow::Context;
use arena_competition::{CountedGame, Series, Tally};
use arena_files::Source;
use arena_games::battleship::{TargetPractice, read_layouts};
use arena_runner::{Failure, Result, reserve_files};

use crate::interrupt;
use crate::options::{BotOptions, MapOptions, SeriesOptions};
use crate::series_text::{describe_faults, is_worth_showing, note};

/// Count the shots that a Battleship bot needs to sink a fleet, with nobody firing back
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A program's path, a command line in quotes, or a built-in Battleship player
    bot: String,
    /// Fire at these fleets in turn, not at random ones: one a line, as in an answer to `place`.
    /// Without -n, each is played once
    #[arg(long, value_name = "FILE")]
    layouts: Option<PathBuf>,
    #[command(flatten)]
    series: SeriesOptions,
    #[command(flatten)]
    map: MapOptions,
    #[command(flatten)]
    bots: BotOptions,
}

pub fn run(args: &Args) -> Result<()> {
    let (generator, seed) = args.map.generator()?;
    let read = |path| {
        let Source { name, reader } = Source::open(Some(path)).map_err(anyhow::Error::msg)?;
        read_layouts(generator.map(), reader).context(name)
    };
    let layouts = args.layouts.as_deref().map(read);
    let layouts = layouts.transpose().map_err(Failure::BadInput)?;
    let bots = args.bots.find_all(&[&args.bot])?;
    let plan = args.series.plan(seed, false, layouts.as_ref().map(|layouts| layouts.len() as u64));
    let game = TargetPractice { generator, layouts: layouts.unwrap_or_default() };
    let private: Vec<_> = args.series.logs.iter().chain(&args.layouts).map(AsRef::as_ref).collect();
    let config = args.bots.config(&bots, &private)?;
    let score = |tally: &Tally| {
        tally.scores().map(|shots| format!("{:.2} shots", shots.mean)).unwrap_or_default()
    };
    let series = Series { game: &game, bots: &bots, config: &config, plan, is_enough: &|_| false };
    let inputs: Vec<_> = args.map.file().into_iter().chain(args.layouts.as_deref()).collect();
    reserve_files(1, plan.jobs)?;
    interrupt::catch(&config.cancel)?;
    let results = args.series.run(&series, &inputs, None, (!args.bots.quiet).then_some(score))?;
    if !is_worth_showing(&results) {
        return results.ending;
    }

    let watch = |CountedGame { nth, .. }: CountedGame| {
        args.series.watch_command(nth).unwrap_or_else(|| {
            format!(
                "run again with `--seed {seed} --logs FILE`, then `visualizer FILE --nth {nth}`"
            )
        })
    };
    let spread = results.tally.scores().map(|shots| shots.spread);
    let remarks = note(spread, results.tally.games, plan)
        + &describe_faults(&bots[0], &results.tally.bots[0], watch);
    let result = if args.series.json {
        report::json(&bots[0], plan, &results)
    } else {
        report::text(&bots[0], plan, &results, watch)
    };
    args.series.print_result(&result, &remarks, args.bots.quiet)?;
    results.ending
}
