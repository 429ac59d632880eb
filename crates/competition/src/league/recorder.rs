//! Stands between the sets that end and the store, and notes how the ratings move.

use std::time::{Duration, Instant};

use arena_runner::Result;
use arena_stats::matchmaker::Matchmaker;

use super::results::Scoreboard;
use super::set_record::SetRecord;
use super::store::{RatingPoint, Store};
use crate::tournament::{HOLD, may_come_of_shutdown};

/// During a run, a rating is noted each time that its games have grown by this factor.
const HISTORY_STEP: f64 = 1.25;

/// How often a fresh loss takes the place of an old one. Sooner, links would go dead in use.
const RENEWAL: Duration = Duration::from_secs(10);

pub struct Recorder {
    /// Each with the time until which it is held, if it is.
    waiting: Vec<(SetRecord, Option<Instant>)>,
    points: Vec<RatingPoint>,
    league_games: u64,
    /// Each version's games, and how many of them its history has.
    games: Vec<u64>,
    games_in_history: Vec<u64>,
    /// If it renews the replays.
    next_renewal: Option<Instant>,
}

impl Recorder {
    pub fn new(store: &Store, scoreboard: &Scoreboard, renews_replays: bool) -> Result<Self> {
        let mut games = vec![0; scoreboard.versions.len()];
        for (players, (results, _)) in &scoreboard.meetings {
            players.iter().for_each(|&id| games[id] += results.games);
        }
        let games_in_history = store.games_in_history(games.len())?;
        let (waiting, points, league_games) = (Vec::new(), Vec::new(), scoreboard.games);
        let next_renewal = renews_replays.then(|| Instant::now() + RENEWAL);
        Ok(Self { waiting, points, league_games, games, games_in_history, next_renewal })
    }

    pub fn add(&mut self, set: SetRecord) {
        self.league_games += set.results.games;
        set.players.iter().for_each(|&id| self.games[id] += set.results.games);
        let held_until = set.fault_kinds().any(may_come_of_shutdown).then(|| Instant::now() + HOLD);
        self.waiting.push((set, held_until));
    }

    /// Notes the ratings of a fresh fit: at the `end` of a run, all that have new games.
    pub fn note_ratings(&mut self, matchmaker: &Matchmaker, is_end: bool) {
        let step = if is_end { 1.0 } else { HISTORY_STEP };
        for (id, rating) in matchmaker.ratings().iter().enumerate() {
            let (games, noted) = (self.games[id], &mut self.games_in_history[id]);
            if let (Some(rating), true) = (rating, games as f64 > step * *noted as f64) {
                *noted = games;
                let (league_games, elo, error) = (self.league_games, rating.elo, rating.error);
                self.points.push(RatingPoint { id, games, league_games, elo, error });
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Drops the sets that a shutdown may have decided, and the ratings that rest on them.
    pub fn drop_held_sets(&mut self) {
        if self.waiting.extract_if(.., |(_, held_until)| held_until.is_some()).count() > 0 {
            self.points.clear();
            self.games_in_history.fill(u64::MAX);
        }
    }

    /// Stores the sets that are not held, and returns how many games they have.
    pub fn commit(&mut self, store: &mut Store) -> Result<u64> {
        let now = Some(Instant::now());
        let free = self.waiting.extract_if(.., |(_, held_until)| *held_until <= now);
        let (sets, points) =
            (Vec::from_iter(free.map(|(set, _)| set)), std::mem::take(&mut self.points));
        if !sets.is_empty() || !points.is_empty() {
            store.add_sets(&sets, &points)?;
        }
        if let Some(set) = sets.last()
            && self.next_renewal.is_some_and(|due| due <= Instant::now())
        {
            self.next_renewal = Some(Instant::now() + RENEWAL);
            store.renew_loss(set)?;
        }
        Ok(sets.iter().map(|set| set.results.games).sum())
    }
}
