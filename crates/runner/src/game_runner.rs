//! Plays one game after another between the same bots, and keeps the processes that ask for it.

use std::time::{Duration, Instant};

use arena_games::{BotFlags, Endpoint, Game, GameNumber, GameSetup, Participant, Presence, Seat};
use arrayvec::ArrayVec;

use crate::affinity::{self, PinnedCore};
use crate::bot::Bot;
use crate::bot_slot::BotSlot;
use crate::config::RunConfig;
use crate::exchange::Exchange;
use crate::failure::Result;
use crate::observer::Observer;
use crate::occupant::Occupant;
use crate::process::{self, MAX_WAIT};
use crate::record::{GameRecord, PlayerResult};

/// One game to be played.
#[derive(Clone, Copy, Debug)]
pub struct ScheduledGame {
    pub seed: u64,
    /// Its place in its set. No process is kept past the last game of a set.
    pub number: GameNumber,
    /// Its place in the whole run, from 1.
    pub serial: u64,
    /// Which of the bots takes the first seat. The others follow in their order.
    pub first: usize,
}

impl ScheduledGame {
    /// A game that is a whole run by itself.
    pub fn single(seed: u64) -> Self {
        Self { seed, number: GameNumber::ONLY, serial: 1, first: 0 }
    }
}

/// A seat that needs no process: a person's, or that of a player in this process.
pub struct LocalSeat<'a> {
    pub seat: Seat,
    pub participant: Participant<'a>,
    pub endpoint: Box<dyn Endpoint + 'a>,
}

impl<'a> LocalSeat<'a> {
    pub fn person(seat: Seat, name: &'a str, endpoint: impl Endpoint + 'a) -> Self {
        let presence = Presence::Ready(BotFlags { keep: false, brief: true });
        let participant = Participant { name, command: "", presence };
        Self { seat, participant, endpoint: Box::new(endpoint) }
    }
}

pub struct GameRunner<'a> {
    slots: Vec<BotSlot<'a>>,
    config: &'a RunConfig,
    pinned: Option<PinnedCore>,
}

impl<'a> GameRunner<'a> {
    pub fn new(bots: impl IntoIterator<Item = &'a Bot>, config: &'a RunConfig) -> Self {
        let slots = bots.into_iter().map(|bot| BotSlot::new(bot, config)).collect();
        Self { slots, config, pinned: None }
    }

    /// Changes who plays. A bot that stays keeps its process.
    pub fn set_bots(&mut self, bots: impl IntoIterator<Item = &'a Bot>) {
        let mut before = std::mem::take(&mut self.slots);
        let slot = |bot| match before.iter().position(|slot| slot.is(bot)) {
            Some(index) => before.remove(index),
            None => BotSlot::new(bot, self.config),
        };
        self.slots = bots.into_iter().map(slot).collect();
    }

    /// Plays one game between the bots. Without an `observer`, no log is written.
    pub fn play(
        &mut self,
        game: &dyn Game,
        scheduled: &ScheduledGame,
        observer: Option<&mut dyn Observer>,
    ) -> Result<GameRecord> {
        self.slots.rotate_left(scheduled.first);
        let record = self.play_with(game, scheduled, Vec::new(), observer);
        self.slots.rotate_right(scheduled.first);
        let mut record = record?;
        self.pin_to_a_core(affinity::is_worthwhile(&record.players));
        record.players.rotate_right(scheduled.first);
        Ok(record)
    }

    /// Plays a game in which the bots, in their order, take the seats that are not `local`.
    pub fn play_with(
        &mut self,
        game: &dyn Game,
        scheduled: &ScheduledGame,
        mut local: Vec<LocalSeat<'_>>,
        observer: Option<&mut dyn Observer>,
    ) -> Result<GameRecord> {
        let is_free = |seat: &Seat| local.iter().all(|local| local.seat != *seat);
        let bot_seats = Vec::from_iter(Seat::all(self.slots.len() + local.len()).filter(is_free));
        let mut setup = self.start_bots(game, scheduled, &bot_seats, observer.is_some())?;
        let mut occupants = Vec::from_iter(
            self.slots.iter_mut().filter_map(BotSlot::process).map(Occupant::Process),
        );
        local.sort_by_key(|local| local.seat);
        for LocalSeat { seat, participant, endpoint } in &mut local {
            setup.participants.insert(seat.index(), *participant);
            occupants.insert(seat.index(), Occupant::Local(&mut **endpoint));
        }
        let mut session = game.start(&setup);
        let observer = observer.map(|observer| observer as _);
        let mut exchange = Exchange::new(&mut session, occupants, observer, self.config);
        let is_whole = exchange.play_game()?;
        let mut players = exchange.players;
        players.retain(|player| bot_seats.contains(&player.seat));

        let outcome = session.outcome();
        // A bot that is left in the middle of a game is not fit for another.
        let may_keep = is_whole && scheduled.number.index < scheduled.number.count;
        for (slot, player) in self.slots.iter_mut().zip(&mut players) {
            slot.leave_seat(if may_keep { session.kept(player.seat) } else { None });
            let result = outcome.seats[player.seat];
            (player.rank, player.score, player.hits) = (result.rank, result.score, result.hits);
        }
        self.wait_for_exits(&mut players, game.grace(scheduled.number))?;
        Ok(GameRecord { summary: outcome.summary, winner: outcome.winner, players })
    }

    /// Starts a bot, puts its first question to it, and ends it.
    pub fn greet(game: &dyn Game, bot: &'a Bot, config: &'a RunConfig) -> Result<PlayerResult> {
        let mut runner = Self::new([bot], config);
        let mut setup = runner.start_bots(game, &ScheduledGame::single(0), &[Seat::P1], false)?;
        setup.participants.extend_from_within(..);
        let mut session = game.start(&setup);
        let occupants = Vec::from_iter(runner.slots[0].process().map(Occupant::Process));
        let mut exchange = Exchange::new(&mut session, occupants, None, config);
        exchange.play_first_question()?;
        let mut players = exchange.players;
        runner.slots[0].leave_seat(None);
        runner.wait_for_exits(&mut players, game.grace(setup.number))?;
        Ok(players.remove(0))
    }

    /// Gives each bot a process for its seat, and returns a setup with the bots alone.
    fn start_bots(
        &mut self,
        game: &dyn Game,
        &ScheduledGame { seed, number, serial, .. }: &ScheduledGame,
        seats: &[Seat],
        is_logged: bool,
    ) -> Result<GameSetup<'a>> {
        // All are launched before any is waited for, so that they start side by side.
        self.slots.iter_mut().try_for_each(|slot| slot.launch(game.environment()))?;
        for (&seat, slot) in seats.iter().zip(&mut self.slots) {
            slot.take_seat(seat, serial)?;
        }
        let participants = self.slots.iter().map(BotSlot::participant).collect();
        Ok(GameSetup { seed, number, serial, limits: self.config.limits, participants, is_logged })
    }

    /// Gives the processes that were told to leave their time to do so, and kills what stays.
    fn wait_for_exits(&mut self, players: &mut [PlayerResult], grace: Duration) -> Result<()> {
        let deadline = Instant::now() + grace;
        loop {
            let mut staying = Vec::from_iter(self.slots.iter_mut().filter_map(BotSlot::process));
            staying.retain_mut(|process| process.is_leaving() && !process.has_exited());
            let left = deadline - Instant::now();
            // The game is whole by now, so cancelling only cuts the wait short.
            if staying.is_empty() || left.is_zero() || self.config.cancel.is_cancelled() {
                break;
            }
            let watched = staying.into_iter().map(|process| (process, false));
            process::wait(watched, left.min(MAX_WAIT))?;
        }
        self.slots.iter_mut().zip(players).try_for_each(|(slot, player)| slot.finish(player))
    }

    fn pin_to_a_core(&mut self, is_wanted: bool) {
        let supervisors = self.slots.iter_mut().filter_map(|bot| Some(&bot.process()?.supervisor));
        let supervisors: ArrayVec<_, { Seat::MAX }> = supervisors.collect();
        match self.pinned.take_if(|_| !is_wanted) {
            Some(pinned) => pinned.unpin(&supervisors),
            None if is_wanted && self.pinned.is_none() => {
                self.pinned = PinnedCore::pin(&supervisors)
            }
            None => {}
        }
    }
}
