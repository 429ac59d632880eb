//! Gets the bots ready, has their sets played, and starts over when entries change.

mod dispatcher;
mod state;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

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

/// How often a ladder at rest looks for new versions.
const REST: Duration = Duration::from_millis(100);

/// The sole right to add games to a league.
pub struct Ladder<'a> {
    league: &'a mut League,
    _lock: Lock,
}

/// Plays until the `plan` is met. However it ends, the games that were played to their end are
/// stored, unless a shutdown may have decided them.
pub fn run(league: &mut League, host: &Host<'_>, plan: RunPlan) -> Result<()> {
    let (ladder, mut run) = (Ladder::open(league)?, RunState::new(plan));
    loop {
        match play_roster(ladder.league, host, &mut run)? {
            Ending::NewRoster => {}
            Ending::Done => return Ok(()),
            Ending::NoPair => {
                let folder = printable_path(&ladder.league.folder);
                return Err(bad_input!("{folder} has no two versions that can play; add an entry"));
            }
        }
    }
}

impl<'a> Ladder<'a> {
    pub fn open(league: &'a mut League) -> Result<Self> {
        let lock = Lock::take_or_point_to(&league.database(), "referee league show")?;
        league.store.check_integrity()?;
        Ok(Self { league, _lock: lock })
    }

    /// Plays until all ratings have settled, and then rests until the entries change.
    /// `between_games` is called after each change, while no bot is running.
    pub fn play_and_rest(
        &mut self,
        host: &Host<'_>,
        between_games: impl Fn(&League) -> Result<()>,
    ) -> Result<()> {
        let mut run = RunState { is_live: true, ..RunState::new(RunPlan::default()) };
        loop {
            let playing = self.league.store.playing()?;
            between_games(self.league)?;
            if play_roster(self.league, host, &mut run)? != Ending::NewRoster {
                while self.league.store.playing()? == playing {
                    host.cancel().check()?;
                    thread::sleep(REST);
                }
                return Ok(());
            }
        }
    }
}

fn play_roster(league: &mut League, host: &Host<'_>, run: &mut RunState) -> Result<Ending> {
    let scoreboard = league.store.scoreboard()?;
    let builds = roster::of_playing(league, host, &scoreboard.versions, run.is_live)?;
    let bots = builds.iter().filter_map(|(id, build)| Some((*id, build.bot.as_ref().ok()?)));
    let bots = BTreeMap::from_iter(bots);
    let config = &host.config_for(bots.values().copied())?;
    let games_ended = &AtomicU64::new(0);
    let mut dispatcher =
        Dispatcher::new(league, host, config, run, &scoreboard, bots, games_ended)?;
    for (id, build) in &builds {
        if let Err(reason) = &build.bot {
            dispatcher.leave_out(*id, reason);
        }
    }
    let on_game = &|played: &Tally| {
        games_ended.fetch_add(played.games, Ordering::Relaxed);
        (host.on_event)(Event::Played { games: played.games });
    };
    let scheduler = Scheduler { game: host.game, config, jobs: host.jobs, on_game };
    match scheduler.run(|queue| dispatcher.play(queue)) {
        // It may have cut its own sets short.
        Ok(()) | Err(Failure::Cancelled) => host.cancel().check()?,
        failure => failure?,
    }
    Ok(dispatcher.ending())
}
