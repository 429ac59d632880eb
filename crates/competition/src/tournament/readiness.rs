//! Before play, each entry must start and answer its greeting, or be withdrawn.

use std::collections::BTreeMap;

use arena_games::Game;
use arena_runner::{
    Bot, Failure, GameRunner, Result, RunConfig, bad_input, catch_panic, diagnosis, reserve_files,
};

use super::entry::Entry;
use super::withdrawal::Withdrawal;
use crate::pool::with_pool;

const TRIES: usize = 3;

/// How many are started at once, at least. A bot that hangs takes time, but no core.
const SIDE_BY_SIDE: usize = 8;

/// Withdraws each of the `entries` whose bot never gets ready.
pub fn check_readiness(
    game: &dyn Game,
    entries: &mut [Entry],
    bots: &[Option<Bot>],
    config: &RunConfig,
    jobs: usize,
) -> Result<()> {
    let found = bots.iter().enumerate().filter_map(|(index, bot)| Some((index, bot.as_ref()?)));
    for (index, withdrawal) in find_unready(game, found.collect(), config, jobs)? {
        entries[index].withdrawal = Some(withdrawal);
    }
    Ok(())
}

/// Fails, with the reasons, unless all the `bots` get ready.
pub fn require_readiness(
    game: &dyn Game,
    bots: &[&Bot],
    config: &RunConfig,
    jobs: usize,
) -> Result<()> {
    let unready = find_unready(game, bots.iter().copied().enumerate().collect(), config, jobs)?;
    let reasons = unready
        .iter()
        .map(|(index, reason)| format!("{} cannot start: {reason}", bots[*index].name));
    match Vec::from_iter(reasons).join("\n") {
        reasons if reasons.is_empty() => Ok(()),
        reasons => Err(bad_input!(reasons)),
    }
}

/// Why `bot` never gets ready, if it does not.
pub fn why_unready(bot: &Bot, game: &dyn Game, config: &RunConfig) -> Result<Option<Withdrawal>> {
    withdrawal_of(bot, game, config, TRIES)
}

/// Why each of the numbered `bots` that never gets ready did not.
fn find_unready(
    game: &dyn Game,
    mut bots: Vec<(usize, &Bot)>,
    config: &RunConfig,
    jobs: usize,
) -> Result<BTreeMap<usize, Withdrawal>> {
    let more = jobs.max(SIDE_BY_SIDE).min(bots.len());
    let more = if reserve_files(1, more).is_ok() { more } else { jobs };
    let unready = try_each(game, &bots, config, TRIES - 1, more, |_| {})?;
    bots.retain(|(index, _)| unready.contains_key(index));
    // The last try has the cores that a game would have, in case another entry was in the way.
    try_each(game, &bots, config, 1, jobs, |job| config.share_cores(job, jobs))
}

/// Gives each bot so many `tries`, on threads that each `begin` with their number.
fn try_each(
    game: &dyn Game,
    bots: &[(usize, &Bot)],
    config: &RunConfig,
    tries: usize,
    jobs: usize,
    begin: impl Fn(usize) + Sync,
) -> Result<BTreeMap<usize, Withdrawal>> {
    let config = &RunConfig { transcripts: None, cancel: config.cancel.child(), ..config.clone() };
    let new_job = |job| {
        begin(job);
        |(index, bot)| (index, catch_panic(|| withdrawal_of(bot, game, config, tries)))
    };
    let mut unready = BTreeMap::new();
    with_pool(jobs, &config.cancel, new_job, |pool| {
        bots.iter().for_each(|&task| pool.submit(task));
        while let Some((index, outcome)) = pool.next_output() {
            match outcome {
                Ok(Some(withdrawal)) => _ = unready.insert(index, withdrawal),
                other => pool.stop_on_error(other.map(drop)),
            }
        }
    })?;
    Ok(unready)
}

/// Why `bot` cannot take part, if it fails so many `tries`.
fn withdrawal_of(
    bot: &Bot,
    game: &dyn Game,
    config: &RunConfig,
    tries: usize,
) -> Result<Option<Withdrawal>> {
    let mut withdrawal = None;
    for _ in 0..tries {
        config.cancel.check()?;
        let player = match GameRunner::greet(game, bot, config) {
            Ok(player) => player,
            Err(Failure::BadInput(error)) => {
                withdrawal = Some(Withdrawal::new(format!("{error:#}")));
                continue;
            }
            Err(failure) => return Err(failure),
        };
        let Some(report) = player.failed_greeting() else { return Ok(None) };
        let details = diagnosis::explain(bot, report, player.exit.as_ref());
        let (step, kind) = (diagnosis::missed_step(report), report.fault.refusal.kind);
        let reason = format!("it did not {step} in {TRIES} tries ({kind})");
        withdrawal = Some(Withdrawal { reason, details });
    }
    Ok(withdrawal)
}
