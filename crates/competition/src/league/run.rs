//! `league run`: gets the bots ready, has their sets played, and starts over when entries change.

mod dispatcher;
mod state;

use std::collections::BTreeMap;

use arena_runner::{Failure, Result, bad_input};
use arena_text::printable_path;

use super::folder::League;
use super::host::{Event, Host};
use super::roster;
use crate::scheduler::Scheduler;
use crate::tally::Tally;
use crate::tournament::Lock;
use dispatcher::{Dispatcher, Ending};
use state::RunState;

pub use state::RunPlan;

/// Plays until the `plan` is met. However it ends, the games that were played to their end are
/// stored, unless a shutdown may have decided them.
pub fn run(league: &mut League, host: &Host<'_>, plan: RunPlan) -> Result<()> {
    let _lock = Lock::take_or_point_to(&league.database(), "referee league show")?;
    league.store.check_integrity()?;
    let mut run = RunState::new(plan);
    while play_roster(league, host, &mut run)? == Ending::NewRoster {}
    Ok(())
}

fn play_roster(league: &mut League, host: &Host<'_>, run: &mut RunState) -> Result<Ending> {
    let folder = printable_path(&league.folder);
    let scoreboard = league.store.scoreboard()?;
    let builds = roster::of_playing(league, host, &scoreboard.versions)?;
    let bots = builds.iter().filter_map(|(id, build)| Some((*id, build.bot.as_ref().ok()?)));
    let bots = BTreeMap::from_iter(bots);
    let config = &host.config_for(bots.values().copied())?;
    let mut dispatcher = Dispatcher::new(league, host, config, run, &scoreboard, bots)?;
    for (id, build) in &builds {
        if let Err(reason) = &build.bot {
            dispatcher.leave_out(*id, reason);
        }
    }
    let on_game = &|played: &Tally| (host.on_event)(Event::Played { games: played.games });
    let scheduler = Scheduler { game: host.game, config, jobs: host.jobs, on_game };
    match scheduler.run(|queue| dispatcher.play(queue)) {
        // It may have cut its own sets short.
        Ok(()) | Err(Failure::Cancelled) => host.cancel().check()?,
        failure => failure?,
    }
    match dispatcher.ending() {
        Ending::NoPair => {
            Err(bad_input!("{folder} has no two versions that can play; add an entry"))
        }
        ending => Ok(ending),
    }
}
