//! One job of a tournament: plays whole sets, one after another.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;

use super::event::{Set, Tournament};
use super::pairing;
use super::run::Director;
use super::scoreboard::{EntryRecord, Faults, Score, SetResult};
use crate::bot::Bot;
use crate::diagnosis;
use crate::failure::{Failure, Result};
use crate::host::{GameRunner, Observer, PlayerResult};
use crate::stats::{PairFinder, Pairs};

/// A game of each pairing is kept for the report, unless there are more pairings or it is longer.
const MOST_REPLAYS: usize = 2000;
const LONGEST_REPLAY: usize = 1 << 20;

pub struct Job<'a> {
    director: &'a Director<'a>,
    games_played: ProgressBar,
    /// Kept for as long as the same two entries play.
    runner: Option<([usize; 2], GameRunner<'a>)>,
}

impl<'a> Job<'a> {
    pub fn new(director: &'a Director<'a>, games_played: ProgressBar) -> Self {
        Self { director, games_played, runner: None }
    }

    pub fn play(&mut self, set: Set) -> Result<SetResult> {
        let Director { event, bots, .. } = self.director;
        let mut result =
            SetResult { pairing: set.pairing, number: set.number, ..Default::default() };
        let playing =
            |entry: usize| bots[entry].as_ref().filter(|_| !event.entries[entry].is_withdrawn());
        match set.entries.map(playing) {
            [Some(first), Some(second)] => self.play_games(set, [first, second], &mut result)?,
            bots => {
                let games = event.games_of_set(set.number).count() as u64;
                let wins = bots.map(|bot| if bot.is_some() { games } else { 0 });
                let faults = wins.map(|wins| games - wins);
                result.score = Score { games, wins, faults, ..Score::default() };
                self.games_played.inc(games);
            }
        }
        Ok(result)
    }

    fn play_games(&mut self, set: Set, bots: [&'a Bot; 2], result: &mut SetResult) -> Result<()> {
        let Director { game, event, config, logs, .. } = *self.director;
        self.runner.take_if(|(entries, _)| *entries != set.entries);
        let (_, runner) =
            self.runner.get_or_insert_with(|| (set.entries, GameRunner::new(bots, config)));
        config.cancel.check()?;
        let path = logs.map(|folder| folder.join(log_name(event, set)));
        result.log = path.as_ref().map(|path| path.to_string_lossy().into_owned());
        let mut file = path.map(LogFile::create).transpose()?;
        let (mut log, mut pairs) = (String::new(), PairFinder::new(game.is_paired()));
        for (number, scheduled) in event.schedule(set, game.is_paired()) {
            config.cancel.check()?;
            log.clear();
            let is_sample = number == 1 && pairing::pairings(event) <= MOST_REPLAYS;
            let writer = (is_sample || file.is_some()).then_some(&mut log as &mut dyn Observer);
            let record = runner.play(game, &scheduled, writer)?;
            file.iter_mut().try_for_each(|file| file.write(log.as_bytes()))?;
            if is_sample && log.len() <= LONGEST_REPLAY {
                result.replay = Some(log.clone());
            }
            let players = [&record.players[0], &record.players[1]];
            result.score.add(score_of(players, pairs.after(number, &record)));
            for side in 0..2 {
                let record = record_of(bots[side], players[side], number, result);
                result.records[side].add(record);
            }
            self.games_played.inc(1);
        }
        file.map_or(Ok(()), LogFile::finish)
    }
}

fn score_of(players: [&PlayerResult; 2], pairs: Pairs) -> Score {
    let is_first = players.map(|player| player.rank == 1);
    let is_drawn = is_first == [true; 2];
    Score {
        games: 1,
        wins: is_first.map(|is_first| u64::from(is_first && !is_drawn)),
        draws: u64::from(is_drawn),
        faults: players.map(|player| player.faults.total()),
        pairs,
    }
}

fn record_of(bot: &Bot, player: &PlayerResult, game: u64, set: &SetResult) -> EntryRecord {
    let of_kind = |(kind, count)| {
        let first = player.reports.iter().find(|report| report.fault.refusal.kind == kind)?;
        let details = diagnosis::explain(bot, first, player.exit.as_ref()).to_string();
        let faults = Faults { count, pairing: set.pairing, game, details, log: set.log.clone() };
        Some((kind.to_string(), faults))
    };
    EntryRecord { times: player.times, faults: player.faults.iter().filter_map(of_kind).collect() }
}

/// As `0012-heron-vs-egret-games-1-100.log`, which a pattern finds by its names.
fn log_name(event: &Tournament, set: Set) -> String {
    let [first, second] = set.entries.map(|entry| event.entries[entry].file_name());
    let (from, to) = event.games_of_set(set.number).into_inner();
    format!("{:04}-{first}-vs-{second}-games-{from}-{to}.log", set.pairing + 1)
}

pub fn is_log_name(name: &str) -> bool {
    name.contains("-vs-") && name.contains("-games-") && name.ends_with(".log")
}

/// A set's log. It gets its name only once it is whole and on the disk.
struct LogFile {
    path: PathBuf,
    partial: PathBuf,
    writer: BufWriter<File>,
}

impl LogFile {
    fn create(path: PathBuf) -> Result<Self> {
        let partial = path.with_extension("part");
        let file = File::create(&partial).map_err(|error| cannot_write(&path, &error))?;
        Ok(Self { path, partial, writer: BufWriter::with_capacity(1 << 16, file) })
    }

    fn write(&mut self, log: &[u8]) -> Result<()> {
        self.writer.write_all(log).map_err(|error| cannot_write(&self.path, &error))
    }

    fn finish(mut self) -> Result<()> {
        let finished = (self.writer.flush())
            .and_then(|()| self.writer.get_ref().sync_data())
            .and_then(|()| fs::rename(&self.partial, &self.path));
        finished.map_err(|error| cannot_write(&self.path, &error))
    }
}

impl Drop for LogFile {
    fn drop(&mut self) {
        // There is none if it was finished.
        let _ = fs::remove_file(&self.partial);
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::writing(&path.to_string_lossy(), error)
}
