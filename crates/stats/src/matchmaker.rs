//! Chooses who plays the next set in a league, so that it tells the most.
//!
//! A newcomer goes first, and meets each baseline once. Then the player with the fewest games, among
//! those whose rating has not settled, meets whoever narrows its error most. Every fifth set goes to
//! one that it has met least, as a bot can be strong against one style and weak against another.
//!
//! A slow player must not hold up the others. So it gives way to those who have thought for fewer
//! minutes, and much quicker ones pass it over as an opponent.

mod estimate;

use std::collections::BTreeMap;
use std::time::Duration;

use crate::ratings::{self, Meeting, Rating};
use estimate::Estimate;

/// The error in Elo at which a rating has settled.
pub const SETTLED_ERROR: f64 = 30.0;
/// The baselines' errors are part of everybody's, so theirs must be smaller.
const SETTLED_BASELINE_ERROR: f64 = 20.0;

/// A rating far from all others never gets narrow, so it is left after this many games, or this
/// many sets if those are more.
pub const MAX_GAMES_TO_SETTLE: u64 = 2000;
const MAX_SETS_TO_SETTLE: u64 = 20;

const SPREAD_EVERY: u64 = 5;

/// Thinking is compared in whole steps of this, so it has no bearing on quick players.
const TIME_STEP: Duration = Duration::from_secs(60);
/// An opponent that needs over a step for a set is passed over by those this many times as quick.
const MAX_SLOWNESS: u32 = 4;

#[derive(Clone, Copy, Debug)]
pub struct Role {
    /// The baselines average 0.
    pub is_baseline: bool,
    /// If not, its games count but it gets no more.
    pub is_playing: bool,
}

pub struct Matchmaker {
    set: u64,
    players: Vec<Player>,
    baselines: Vec<usize>,
    meetings: BTreeMap<[usize; 2], Meeting>,
    ratings: Vec<Option<Rating>>,
    is_fitted: bool,
}

struct Player {
    role: Role,
    estimate: Estimate,
    /// With those that are booked, and those that both sides forfeited.
    games: u64,
    games_against: BTreeMap<usize, u64>,
    booked: u64,
    /// In the games that it has played.
    thinking: Duration,
}

impl Player {
    /// The seconds that it would think in so many `games`, going by those that it has played.
    fn seconds_for(&self, games: u64) -> f64 {
        self.thinking.as_secs_f64() * games as f64 / (self.games - self.booked).max(1) as f64
    }
}

impl Matchmaker {
    /// For sets of `set` games. Each of the `meetings` so far comes with its number of games.
    pub fn new(
        roles: impl IntoIterator<Item = Role>,
        meetings: impl IntoIterator<Item = (Meeting, u64)>,
        set: u64,
    ) -> Self {
        let player = |role| Player {
            role,
            estimate: Estimate::UNKNOWN,
            games: 0,
            games_against: BTreeMap::new(),
            booked: 0,
            thinking: Duration::ZERO,
        };
        let players = Vec::from_iter(roles.into_iter().map(player));
        let baselines = (0..players.len()).filter(|&it| players[it].role.is_baseline).collect();
        let mut this = Self {
            set,
            players,
            baselines,
            meetings: BTreeMap::new(),
            ratings: Vec::new(),
            is_fitted: false,
        };
        meetings.into_iter().for_each(|(meeting, games)| this.add(meeting, games));
        this.fit();
        this
    }

    /// Fits the ratings to all games, unless that is done. In between, they are only estimated.
    pub fn fit(&mut self) {
        if std::mem::replace(&mut self.is_fitted, true) {
            return;
        }
        let anchor = Vec::from_iter(self.players.iter().map(|player| player.role.is_baseline));
        self.ratings = ratings::fit(&Vec::from_iter(self.meetings.values().copied()), &anchor);
        for (player, rating) in self.players.iter_mut().zip(&self.ratings) {
            player.estimate = rating.map_or(Estimate::UNKNOWN, Estimate::of);
        }
    }

    pub fn is_fitted(&self) -> bool {
        self.is_fitted
    }

    /// As of the last fit.
    pub fn ratings(&self) -> &[Option<Rating>] {
        &self.ratings
    }

    /// Who should meet next, the lower number first. With `until_settled`, nobody once all have
    /// settled, or may have by the next fit.
    pub fn next_pair(&self, until_settled: bool) -> Option<[usize; 2]> {
        let need = |&player: &usize| {
            let Player { role, games, .. } = self.players[player];
            let is_new = !role.is_baseline && self.unmet_baseline(player).is_some();
            if self.is_settled(player) {
                return (u64::MAX, true, games);
            }
            let seconds = self.players[player].seconds_for(games + self.set);
            ((seconds / TIME_STEP.as_secs_f64()) as u64, !is_new, games)
        };
        let needs_games = |&player: &usize| {
            let Player { estimate, booked, .. } = self.players[player];
            !self.is_settled(player) && !self.is_settled_at(player, estimate.error_after(booked))
        };
        let player = self
            .playing()
            .filter(|player| !until_settled || needs_games(player))
            .min_by_key(need)?;
        let opponent = self.unmet_baseline(player).or_else(|| self.opponent_for(player))?;
        Some([player.min(opponent), player.max(opponent)])
    }

    /// Notes that a set is under way.
    pub fn book(&mut self, pair: [usize; 2], games: u64) {
        self.count(pair, |count| *count += games);
        pair.iter().for_each(|&player| self.players[player].booked += games);
    }

    /// Notes that a set that was booked has ended, however far it came.
    pub fn release(&mut self, pair: [usize; 2], games: u64) {
        self.count(pair, |count| *count -= games);
        pair.iter().for_each(|&player| self.players[player].booked -= games);
    }

    /// Adds the results of so many `games`. The lower number must be the first player.
    pub fn add(&mut self, meeting: Meeting, games: u64) {
        let Meeting { players: pair @ [a, b], points, .. } = meeting;
        self.count(pair, |count| *count += games);
        let [first, second] = pair.map(|player| self.players[player].estimate);
        self.players[a].estimate = first.after(second, points);
        self.players[b].estimate = second.after(first, [points[1], points[0]]);
        self.meetings.entry(pair).and_modify(|sum| sum.add(meeting)).or_insert(meeting);
        self.is_fitted = false;
    }

    /// Adds how long each of a `pair` has thought in games that were added.
    pub fn add_thinking(&mut self, pair: [usize; 2], times: [Duration; 2]) {
        for (player, time) in pair.into_iter().zip(times) {
            self.players[player].thinking = self.players[player].thinking.saturating_add(time);
        }
    }

    /// Whether it has finished a game, and so shown how quick it is.
    pub fn has_played(&self, player: usize) -> bool {
        self.players[player].games > self.players[player].booked
    }

    /// It gets no more games.
    pub fn leave_out(&mut self, player: usize) {
        self.players[player].role.is_playing = false;
    }

    /// Whether it needs no more games, by the last fit.
    pub fn is_settled(&self, player: usize) -> bool {
        self.is_settled_at(
            player,
            self.ratings[player].map_or(f64::INFINITY, |rating| rating.error),
        )
    }

    /// How many of those that play have not settled.
    pub fn unsettled(&self) -> usize {
        self.playing().filter(|&player| !self.is_settled(player)).count()
    }

    fn is_settled_at(&self, player: usize, error: f64) -> bool {
        let Player { role, games, .. } = self.players[player];
        let wanted = if role.is_baseline { SETTLED_BASELINE_ERROR } else { SETTLED_ERROR };
        // From a single set, the error is only the least that it can be.
        let is_narrow = error <= wanted && games > self.set;
        let has_had_enough = games >= MAX_GAMES_TO_SETTLE.max(MAX_SETS_TO_SETTLE * self.set);
        let is_alone = || self.playing().all(|other| other == player);
        (is_narrow || has_had_enough || is_alone()) && self.unmet_baseline(player).is_none()
    }

    fn playing(&self) -> impl Iterator<Item = usize> {
        (0..self.players.len()).filter(|&player| self.players[player].role.is_playing)
    }

    fn games_between(&self, player: usize, other: usize) -> u64 {
        self.players[player].games_against.get(&other).copied().unwrap_or(0)
    }

    fn unmet_baseline(&self, player: usize) -> Option<usize> {
        let is_unmet = |&other: &usize| {
            self.players[other].role.is_playing
                && other != player
                && self.games_between(player, other) < self.set
        };
        self.baselines
            .iter()
            .copied()
            .filter(is_unmet)
            .min_by_key(|&baseline| self.players[baseline].games)
    }

    fn opponent_for(&self, player: usize) -> Option<usize> {
        let Player { estimate, games, .. } = self.players[player];
        let gain = |other: usize| {
            estimate.gain(self.players[other].estimate, self.games_between(player, other))
        };
        let mut others = Vec::from_iter(self.playing().filter(|&other| other != player));
        let seconds = |player: usize| self.players[player].seconds_for(self.set);
        let limit = (f64::from(MAX_SLOWNESS) * seconds(player)).max(TIME_STEP.as_secs_f64());
        if others.iter().any(|&other| seconds(other) <= limit) {
            others.retain(|&other| seconds(other) <= limit);
        }
        let sets = games / self.set;
        if !(sets + 1).is_multiple_of(SPREAD_EVERY) {
            return others.into_iter().max_by(|&a, &b| gain(a).total_cmp(&gain(b)));
        }
        let fewest = others.iter().map(|&other| self.games_between(player, other)).min()?;
        others.retain(|&other| self.games_between(player, other) == fewest);
        // The order of arrival has nothing to do with strength, so this is as good as a draw.
        Some(others[(player * 7 + sets as usize) % others.len()])
    }

    fn count(&mut self, [a, b]: [usize; 2], change: impl Fn(&mut u64)) {
        for (player, other) in [(a, b), (b, a)] {
            let Player { games, games_against, .. } = &mut self.players[player];
            change(games);
            change(games_against.entry(other).or_default());
        }
    }
}
