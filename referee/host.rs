//! Runs bots as processes, and carries lines between them and a game. It knows no game by name.

mod affinity;
mod bot_slot;
mod exchange;
mod line_buffer;
mod open_files;
mod process;
mod record;
mod stderr;
pub mod supervisor;
mod transcript;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use arena_games::seat::Seat;
use arena_games::session::{Game, GameNumber, GameSetup, Limits};

use crate::bot::Bot;
use crate::failure::Result;
use crate::sandbox::Sandbox;
use affinity::PinnedCore;
use bot_slot::BotSlot;
use exchange::Exchange;

pub use open_files::reserve_files;
pub use record::{ExitInfo, FaultCounts, FaultReport, GameRecord, MoveTimes, PlayerResult};

/// How bots are hosted, in every game of a run.
#[derive(Clone, Debug)]
pub struct RunConfig {
    pub limits: Limits,
    pub transcripts: Option<PathBuf>,
    pub shows_stderr: bool,
    /// Bots write to our own standard error, and none of it is seen here.
    pub passes_stderr: bool,
    pub sandbox: Option<Arc<Sandbox>>,
}

/// One game to be played.
#[derive(Clone, Copy, Debug)]
pub struct ScheduledGame {
    pub seed: u64,
    /// Its place in its set. No process is kept past the last game of a set.
    pub number: GameNumber,
    /// Its place in the whole run, from 1.
    pub serial: u64,
    /// Which of the bots takes `p1`. The others follow in their order.
    pub first: usize,
}

/// Hosts the same bots for any number of games, one after another.
pub struct Host<'a> {
    slots: Vec<BotSlot<'a>>,
    config: &'a RunConfig,
    pinned: Option<PinnedCore>,
}

impl<'a> Host<'a> {
    pub fn new(bots: impl IntoIterator<Item = &'a Bot>, config: &'a RunConfig) -> Self {
        let mut host = Self { slots: Vec::new(), config, pinned: None };
        host.reseat(bots);
        host
    }

    /// Changes the line-up. A bot that stays in it keeps its process.
    pub fn reseat(&mut self, bots: impl IntoIterator<Item = &'a Bot>) {
        let mut before = std::mem::take(&mut self.slots);
        let slot = |bot| match before.iter().position(|slot| slot.is(bot)) {
            Some(index) => before.remove(index),
            None => BotSlot::new(bot, self.config.sandbox.as_deref()),
        };
        self.slots = bots.into_iter().map(slot).collect();
    }

    /// Plays one game, and writes each line of its log as it happens.
    pub fn play(
        &mut self,
        game: &dyn Game,
        scheduled: &ScheduledGame,
        log: Option<&mut dyn Write>,
    ) -> Result<GameRecord> {
        self.slots.rotate_left(scheduled.first);
        let record = self.play_as_seated(game, scheduled, Seat::all(Seat::MAX), log);
        self.slots.rotate_right(scheduled.first);
        record.map(|mut record| {
            self.share_a_core(affinity::is_worthwhile(&record.players));
            record.players.rotate_right(scheduled.first);
            record
        })
    }

    /// Plays a game that has more seats than it shows the host. The bots have these `seats` of it.
    pub fn play_in_seats(
        &mut self,
        game: &dyn Game,
        scheduled: &ScheduledGame,
        seats: &[Seat],
    ) -> Result<GameRecord> {
        self.play_as_seated(game, scheduled, seats.iter().copied(), None)
    }

    fn play_as_seated(
        &mut self,
        game: &dyn Game,
        scheduled: &ScheduledGame,
        seats: impl Iterator<Item = Seat> + Clone,
        log: Option<&mut dyn Write>,
    ) -> Result<GameRecord> {
        let ScheduledGame { seed, number, serial, .. } = *scheduled;
        // All are launched before any is waited for, so that they start side by side.
        self.slots.iter_mut().try_for_each(|slot| slot.launch(self.config))?;
        for (seat, slot) in seats.clone().zip(&mut self.slots) {
            slot.take_seat(seat, serial, self.config)?;
        }
        let participants = self.slots.iter().map(BotSlot::participant).collect();
        let limits = self.config.limits;
        let logged = log.is_some();
        let mut session =
            game.open(&GameSetup { seed, number, serial, limits, participants, logged });
        let processes = self.slots.iter_mut().filter_map(BotSlot::process).collect();
        let mut players = Exchange::new(&mut *session, processes, limits).run(log)?;

        let outcome = session.outcome();
        let is_last = number.index >= number.count;
        for (slot, standing) in self.slots.iter_mut().zip(&outcome.standings) {
            slot.leave_seat(standing.kept.filter(|_| !is_last));
        }
        bot_slot::see_off(&mut self.slots, &mut players, session.grace())?;
        for ((player, standing), seat) in players.iter_mut().zip(outcome.standings).zip(seats) {
            (player.seat, player.rank, player.score) = (seat, standing.rank, standing.score);
        }
        Ok(GameRecord { summary: outcome.summary, winner: outcome.winner, players })
    }

    fn share_a_core(&mut self, is_wanted: bool) {
        let processes = self.slots.iter_mut().filter_map(|bot| bot.process()?.supervisor.pid());
        match self.pinned.take_if(|_| !is_wanted) {
            Some(pinned) => pinned.unpin(processes),
            None if is_wanted && self.pinned.is_none() => self.pinned = PinnedCore::pin(processes),
            None => {}
        }
    }
}
