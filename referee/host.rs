//! Runs bots as processes, and carries lines between them and a game. It knows no game by name.

mod contestant;
mod exchange;
mod huddle;
pub mod keeper;
mod leash;
mod line_buffer;
mod news;
mod open_files;
mod process;
mod record;
mod stderr;
mod sweep;
mod transcript;
mod ward;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use arena_games::seat::Seat;
use arena_games::session::{Game, GameNumber, GameSetup, Limits};

use crate::bot::Bot;
use crate::failure::Result;
use crate::sandbox::Sandbox;
use contestant::Contestant;
use exchange::Exchange;
use huddle::Huddle;

pub use open_files::reserve_files;
pub use record::{Farewell, FaultCounts, GameRecord, Incident, Pace, Showing};

/// How bots are hosted, in every game of a run.
#[derive(Clone, Debug)]
pub struct Conduct {
    pub limits: Limits,
    pub transcripts: Option<PathBuf>,
    pub shows_stderr: bool,
    /// Bots write to our own standard error, and none of it is seen here.
    pub passes_stderr: bool,
    pub sandbox: Option<Arc<Sandbox>>,
}

/// One game to be played.
#[derive(Clone, Copy, Debug)]
pub struct Fixture {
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
    contestants: Vec<Contestant<'a>>,
    conduct: &'a Conduct,
    huddle: Option<Huddle>,
}

impl<'a> Host<'a> {
    pub fn new(bots: impl IntoIterator<Item = &'a Bot>, conduct: &'a Conduct) -> Self {
        let mut host = Self { contestants: Vec::new(), conduct, huddle: None };
        host.reseat(bots);
        host
    }

    /// Changes the line-up. A bot that stays in it keeps its process.
    pub fn reseat(&mut self, bots: impl IntoIterator<Item = &'a Bot>) {
        let mut before = std::mem::take(&mut self.contestants);
        let contestant = |bot| match before.iter().position(|contestant| contestant.is(bot)) {
            Some(index) => before.remove(index),
            None => Contestant::new(bot, self.conduct.sandbox.as_deref()),
        };
        self.contestants = bots.into_iter().map(contestant).collect();
    }

    /// Plays one game, and writes each line of its log as it happens.
    pub fn play(
        &mut self,
        game: &dyn Game,
        fixture: &Fixture,
        log: Option<&mut dyn Write>,
    ) -> Result<GameRecord> {
        self.contestants.rotate_left(fixture.first);
        let record = self.play_as_seated(game, fixture, Seat::all(Seat::MAX), log);
        self.contestants.rotate_right(fixture.first);
        record.map(|mut record| {
            self.share_a_core(huddle::is_worthwhile(&record.showings));
            record.showings.rotate_right(fixture.first);
            record
        })
    }

    /// Plays a game that has more seats than it shows the host. The bots have these `seats` of it.
    pub fn play_in_seats(
        &mut self,
        game: &dyn Game,
        fixture: &Fixture,
        seats: &[Seat],
    ) -> Result<GameRecord> {
        self.play_as_seated(game, fixture, seats.iter().copied(), None)
    }

    fn play_as_seated(
        &mut self,
        game: &dyn Game,
        fixture: &Fixture,
        seats: impl Iterator<Item = Seat> + Clone,
        log: Option<&mut dyn Write>,
    ) -> Result<GameRecord> {
        let Fixture { seed, number, serial, .. } = *fixture;
        // All are launched before any is waited for, so that they start side by side.
        self.contestants.iter_mut().try_for_each(|contestant| contestant.launch(self.conduct))?;
        for (seat, contestant) in seats.clone().zip(&mut self.contestants) {
            contestant.take_seat(seat, serial, self.conduct)?;
        }
        let participants = self.contestants.iter().map(Contestant::participant).collect();
        let limits = self.conduct.limits;
        let logged = log.is_some();
        let mut session =
            game.open(&GameSetup { seed, number, serial, limits, participants, logged });
        let processes = self.contestants.iter_mut().filter_map(Contestant::process).collect();
        let mut showings = Exchange::new(&mut *session, processes, limits).run(log)?;

        let outcome = session.outcome();
        let is_last = number.index >= number.count;
        for (contestant, standing) in self.contestants.iter_mut().zip(&outcome.standings) {
            contestant.leave_seat(standing.kept.filter(|_| !is_last));
        }
        contestant::see_off(&mut self.contestants, &mut showings, session.grace())?;
        for ((showing, standing), seat) in showings.iter_mut().zip(outcome.standings).zip(seats) {
            (showing.seat, showing.rank, showing.score) = (seat, standing.rank, standing.score);
        }
        Ok(GameRecord { summary: outcome.summary, winner: outcome.winner, showings })
    }

    fn share_a_core(&mut self, is_wanted: bool) {
        let processes = self.contestants.iter_mut().filter_map(|bot| bot.process()?.leash.pid());
        match self.huddle.take_if(|_| !is_wanted) {
            Some(huddle) => huddle.scatter(processes),
            None if is_wanted && self.huddle.is_none() => self.huddle = Huddle::gather(processes),
            None => {}
        }
    }
}
