//! `referee bench`: how many shots each bot needs to sink a fleet that does not fire back.

mod args;
mod comparison;
mod json;
mod report;
mod result;
mod shots;

use arena_competition::tournament::require_readiness;
use arena_competition::{Series, SeriesOutput, SeriesResult, Tally};
use arena_runner::{Bot, Failure, Result, RunConfig, reserve_files};
use arena_text::as_file_name;
use parking_lot::Mutex;

use crate::interrupt;
use crate::options::make_transcripts_folder;
use crate::series_text::{describe_faults, is_worth_showing, note};
use result::Bench;
use shots::Shots;

pub use args::Args;

pub fn run(args: &Args) -> Result<()> {
    let (game, seed) = args.game()?;
    let bots = args.find_bots()?;
    let layouts = Some(game.layouts.len() as u64).filter(|&layouts| layouts > 0);
    let plan = args.series.plan(seed, false, layouts);
    let private: Vec<_> = args.series.logs.iter().chain(&args.layouts).map(AsRef::as_ref).collect();
    let config = args.bots.config(&bots, &private)?;
    reserve_files(1, plan.jobs)?;
    interrupt::catch(&config.cancel)?;
    if bots.len() > 1 {
        // Or a broken bot would show only when those before it have played all their games.
        require_readiness(&game, &Vec::from_iter(&bots), &config, plan.jobs)?;
    }
    let all = Series { game: &game, bots: &bots, config: &config, plan, is_enough: &|_| false };
    let benches = play_each(args, &all)?;

    if is_worth_showing(&benches[0].result) {
        let faults = |bench: &Bench<'_>| {
            describe_faults(bench.bot, &bench.result.tally.bots[0], |game| bench.watch(game))
        };
        let first = &benches[0].result.tally;
        let spread = benches.iter().find_map(|bench| Some(bench.difference?.spread));
        let spread = spread.or(first.scores().map(|shots| shots.spread));
        let remarks =
            note(spread, first.games, plan) + &String::from_iter(benches.iter().map(faults));
        let result = match &benches[..] {
            [alone] if args.series.json => json::of_one(plan, alone),
            [alone] => report::write(plan, alone, args.placed_by.as_deref()),
            _ if args.series.json => json::of_several(plan, &benches),
            _ => comparison::write(plan, &bots, &benches, args.placed_by.as_deref()),
        };
        args.series.print_result(&result, &remarks, args.bots.quiet)?;
    }
    benches.into_iter().try_for_each(|bench| bench.result.ending)
}

/// Has the bots of `all` play its games alone, one after another. After a failure, the rest have no
/// games.
fn play_each<'a>(args: &'a Args, all: &Series<'a>) -> Result<Vec<Bench<'a>>> {
    let configs = configs(all.config, all.bots)?;
    let inputs: Vec<_> = args.map.file().into_iter().chain(args.layouts.as_deref()).collect();
    let log = args.series.open_log(all, &inputs, 0)?;
    let (mut benches, mut first_shots) = (Vec::<Bench<'_>>::new(), None::<Shots>);
    for (bot, config) in all.bots.iter().zip(&configs) {
        let series = Series { bots: std::slice::from_ref(bot), config, ..*all };
        let score = |tally: &Tally| {
            let shots = tally.scores().map(|shots| format!(" {:.2} shots", shots.mean));
            format!("{}{}", bot.name, shots.unwrap_or_default())
        };
        let shots = Mutex::new(Shots::default());
        let on_game = |game: &Tally| {
            if all.bots.len() > 1 {
                shots.lock().add(game);
            }
        };
        let result = if benches.iter().all(|bench| bench.result.ending.is_ok()) {
            let output = SeriesOutput { log: log.clone(), store: None };
            let score = (!args.bots.quiet).then_some(score);
            args.series.run(&series, Tally::new(1), output, score, &on_game)
        } else {
            let ending = Err(Failure::Cancelled);
            SeriesResult { tally: Tally::new(1), elapsed: Default::default(), ending }
        };
        let shots = shots.into_inner();
        let difference = first_shots.as_ref().and_then(|first| shots.less(first, all.plan.set));
        first_shots.get_or_insert(shots);
        let earlier_games = benches.iter().map(|bench| bench.result.tally.games).sum();
        let logs = args.series.logs.as_deref();
        benches.push(Bench { bot, result, difference, logs, earlier_games });
    }
    Ok(benches)
}

/// Several bots play games of the same numbers, so each needs a folder for its transcripts.
fn configs(config: &RunConfig, bots: &[Bot]) -> Result<Vec<RunConfig>> {
    let of_bot = |(number, bot): (usize, &Bot)| {
        let mut config = config.clone();
        if let (Some(folder), 2..) = (&mut config.transcripts, bots.len()) {
            folder.push(format!("{number}-{}", as_file_name(&bot.name)));
            make_transcripts_folder(folder)?;
        }
        Ok(config)
    };
    (1..).zip(bots).map(of_bot).collect()
}
