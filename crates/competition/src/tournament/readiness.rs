//! Before play, each entry must start and answer its greeting, or be withdrawn.

use arena_games::Game;
use arena_runner::{
    Bot, Failure, GameRunner, Result, RunConfig, catch_panic, diagnosis, reserve_files,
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
    let config = &RunConfig { transcripts: None, cancel: config.cancel.child(), ..config.clone() };
    let more = jobs.max(SIDE_BY_SIDE).min(entries.len());
    let jobs = if reserve_files(1, more).is_ok() { more } else { jobs };
    let new_job = |_| |(index, bot)| (index, catch_panic(|| withdrawal_of(bot, game, config)));
    with_pool(jobs, &config.cancel, new_job, |pool| {
        let found = bots.iter().enumerate().filter_map(|(index, bot)| Some((index, bot.as_ref()?)));
        found.for_each(|task| pool.submit(task));

        while let Some((index, withdrawal)) = pool.next_output() {
            pool.stop_on_error(withdrawal.map(|reason| entries[index].withdrawal = reason));
        }
    })
}

/// Why `bot` cannot take part, if it cannot.
fn withdrawal_of(bot: &Bot, game: &dyn Game, config: &RunConfig) -> Result<Option<Withdrawal>> {
    let mut withdrawal = None;
    for _ in 0..TRIES {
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
