//! `referee match`: two bots, many games.

mod args;
mod database;
mod json;
mod report;

use std::path::Path;
use std::sync::Once;

use arena_competition::{CountedGame, Series, SeriesOutput, Tally};
use arena_runner::{Bot, Result, reserve_files};
use arena_stats::Record;

use crate::registry::LoadedGame;
use crate::series_text::{describe_faults, is_worth_showing, note};
use crate::{console, interrupt, resuming, watch};
use database::Database;

pub use args::Args;

/// A test is given up if nobody has won one of this many games.
const MAX_UNDECIDED: u64 = 1000;

pub fn run(args: &Args) -> Result<()> {
    let LoadedGame { game, rules, seed } = args.map.choose(&[&args.p1, &args.p2])?;
    let bots = args.bots.find_all(&[&args.p1, &args.p2])?;
    let private: Vec<&Path> = args.series.logs.iter().chain(&args.db).map(AsRef::as_ref).collect();
    let config = args.bots.config(&bots, &private)?;
    if args.db.is_some() {
        let handed_in = Vec::from_iter(bots.iter().filter_map(Bot::original).map(Path::to_owned));
        let outputs = private.iter().copied().chain(args.bots.transcripts.as_deref());
        crate::resuming::refuse_outputs_in_entries(outputs, &handed_in)?;
    }
    let mut database = args.db.as_deref().map(Database::open).transpose()?;
    let seed = seed.or(database.as_ref().and_then(Database::seed)).unwrap_or_else(rand::random);
    let is_paired = game.is_paired();
    let plan = match args.sprt {
        Some(_) => args.series.open_ended_plan(seed, is_paired),
        None => args.series.plan(seed, is_paired, None),
    };
    let score = |tally: &Tally| {
        let record @ Record { wins, losses, .. } = tally.record();
        let llr = args.sprt.map(|sprt| format!("  LLR {:+.2}", sprt.llr(record)));
        format!("{} {wins} - {losses} {}{}", bots[0].name, bots[1].name, llr.unwrap_or_default())
    };
    let advice = Once::new();
    let is_enough = |tally: &Tally| {
        let Some(sprt) = args.sprt else { return false };
        let record = tally.record();
        let is_hopeless = tally.games >= MAX_UNDECIDED && record.wins + record.losses == 0;
        let (is_over, spread) = (is_hopeless || sprt.verdict(record).is_some(), record.spread());
        // Such a test can take a hundred times as long, so this cannot wait for its end.
        if !is_over && !args.bots.quiet && spread.is_dependent() && !spread.has_too_few_sets() {
            advice.call_once(|| console::say(note(Some(spread), tally.games, plan).trim_start()));
        }
        is_over
    };
    let series = Series { game: &*game, bots: &bots, config: &config, plan, is_enough: &is_enough };
    reserve_files(bots.len(), plan.jobs)?;
    interrupt::catch(&config.cancel)?;
    let stored =
        database.as_mut().map(|database| database.begin(args, &series, &rules)).transpose()?;
    let (store, so_far) = stored.unzip();
    let so_far = so_far.unwrap_or_else(|| Tally::new(bots.len()));
    let inputs: Vec<&Path> = args.map.file().into_iter().chain(args.db.as_deref()).collect();
    let log = args.series.open_log(&series, &inputs, so_far.games)?;
    let (output, score) = (SeriesOutput { log, store }, (!args.bots.quiet).then_some(score));
    let results = args.series.run(&series, so_far, output, score, &|_| {});
    if !is_worth_showing(&results) {
        return results.ending;
    }

    let watch = |game: &CountedGame| watch::in_run(game, args.series.logs.as_deref(), 0);
    let tallies = bots.iter().zip(&results.tally.bots);
    let faults: String = tallies.map(|(bot, tally)| describe_faults(bot, tally, watch)).collect();
    let result = if args.series.json {
        json::write(&bots, plan, &results, args.sprt)
    } else {
        report::write(&bots, plan, &results, args.sprt, watch)
    };
    let remarks = note(Some(results.tally.record().spread()), results.tally.games, plan) + &faults;
    args.series.print_result(&result, &remarks, args.bots.quiet)?;
    if results.ending.is_err() && args.db.is_some() {
        console::say(resuming::GOES_ON);
    }
    results.ending
}
