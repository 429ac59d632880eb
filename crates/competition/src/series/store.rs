//! A match in a database. It is stored as a tournament with a single pairing, which plays the same
//! games. Its sets are stored in order, so their sum is where it goes on.

use std::thread;
use std::time::Instant;

use arena_runner::{CancelToken, Result};

use crate::scheduler::{SeriesLog, SetResult};
use crate::tally::{CountedGame, FirstFault, Tally};
use crate::tournament::{
    BATCH, EditWatch, FaultRecord, GameId, Recorder, Scoreboard, SetId, SetRecord, Store,
    Tournament, pairing,
};

pub struct SeriesStore<'a> {
    recorder: Recorder<'a>,
    cancel: &'a CancelToken,
    last_commit: Instant,
}

impl<'a> SeriesStore<'a> {
    /// For a match that has the games on the `scoreboard` already.
    pub fn new(
        store: &'a mut Store,
        tournament: &'a Tournament,
        scoreboard: &Scoreboard,
        watch: EditWatch,
        cancel: &'a CancelToken,
    ) -> Result<Self> {
        if scoreboard.pairings.is_empty() {
            store.add_pairings(0, &pairing::next_round(tournament, scoreboard))?;
        }
        for number in 0..scoreboard.games().div_ceil(tournament.set) {
            store.require_set(SetId { pairing: 0, number })?;
        }
        let recorder = Recorder::new(store, tournament, watch, cancel);
        Ok(Self { recorder, cancel, last_commit: Instant::now() })
    }

    /// Takes set `number`, unless it was cut short.
    pub(super) fn add(&mut self, number: u64, result: &SetResult<'_>) {
        if result.ending.is_ok() {
            let set = SetRecord::of(
                SetId { pairing: 0, number },
                [0, 1],
                result.set.games_before,
                result,
            );
            self.recorder.add(set, [0, 1]);
        }
    }

    /// The `log` goes to the disk first, as it must have every game that is stored.
    pub(super) fn commit_if_due(&mut self, log: Option<&SeriesLog>) -> Result<()> {
        if self.recorder.is_empty() || self.last_commit.elapsed() < BATCH {
            return Ok(());
        }
        self.last_commit = Instant::now();
        log.map_or(Ok(()), SeriesLog::sync)?;
        self.recorder.commit().map(drop)
    }

    /// Stores what is left of a run with this `ending`.
    pub(super) fn finish(&mut self, log: Option<&SeriesLog>, ending: &Result<()>) -> Result<()> {
        if ending.is_err() {
            // Such as those of a bot that could no longer start, which is what stopped the run.
            self.recorder.drop_held_sets();
        }
        log.map_or(Ok(()), SeriesLog::sync)?;
        loop {
            self.recorder.commit()?;
            if self.recorder.is_empty() {
                return self.cancel.check();
            }
            thread::sleep(BATCH);
        }
    }

    /// The games on its `scoreboard`, to go on from.
    pub fn tally(&self, scoreboard: &Scoreboard) -> Result<Tally> {
        let mut tally = Tally::new(2);
        let Some(pairing) = scoreboard.pairings.first() else { return Ok(tally) };
        let score = pairing.score;
        (tally.games, tally.pairs, tally.sets) = (score.games, score.pairs, pairing.sets);
        for ((bot, record), wins) in tally.bots.iter_mut().zip(&scoreboard.records).zip(score.wins)
        {
            (bot.wins, bot.draws, bot.losses) =
                (wins, score.draws, score.games - wins - score.draws);
            bot.times = record.times;
            for (kind, &FaultRecord { count, game: nth, ref details, .. }) in &record.faults {
                let Ok(kind) = kind.parse() else { continue };
                let log = self.recorder.store.replay(GameId { pairing: 0, number: nth })?;
                let game = CountedGame { serial: nth, nth, log: log.map(Into::into) };
                bot.add_faults(kind, count, FirstFault { game, details: details.clone() });
            }
        }
        Ok(tally)
    }
}
