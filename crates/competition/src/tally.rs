//! What is kept of many games. It does not grow with their number.

mod failed_greetings;
mod pair_finder;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use arena_games::FaultKind;
use arena_runner::diagnosis::{Explanation, explain};
use arena_runner::{Bot, FaultCounts, FaultReport, GameRecord, MoveTimes, PlayerResult, Result};
use arena_stats::{Pairs, Record, SampleStats, SetSums};

use failed_greetings::FailedGreetings;

pub(crate) use pair_finder::PairFinder;

/// How many of a bot's wins with the highest scores are kept.
const HIGHEST_WINS: usize = 3;

#[derive(Clone, Debug)]
pub struct Tally {
    pub games: u64,
    pub bots: Vec<BotTally>,
    pub pairs: Pairs,
    /// Of the first bot's half points, or of its winning scores if it plays alone.
    pub sets: SetSums,
}

/// One bot's games. When every seat forfeits, each has a loss and nobody a win.
#[derive(Clone, Debug, Default)]
pub struct BotTally {
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    /// The sums over all its games.
    pub score: u64,
    pub hits: u64,
    pub times: MoveTimes,
    pub faults: FaultCounts,
    first_faults: BTreeMap<FaultKind, FirstFault>,
    pub first_warning: Option<String>,
    failed_greetings: FailedGreetings,
    pub first_loss: Option<CountedGame>,
    /// How many games it won with each score.
    pub winning_scores: BTreeMap<u32, u64>,
    /// The games that it won with the highest of those, the highest and then the earliest first.
    pub highest_wins: Vec<(u32, CountedGame)>,
}

/// A game that can be found again.
#[derive(Clone, Debug)]
pub struct CountedGame {
    /// Its place in the whole run, from 1.
    pub serial: u64,
    /// Its place among the games that were counted, which is its place in the logs. Only after
    /// an early stop is that not its serial number.
    pub nth: u64,
    /// Unless it is too long. A bot that learns would not play the same game again from its seed.
    pub log: Option<Arc<str>>,
}

/// The first fault of its kind.
#[derive(Clone, Debug)]
pub struct FirstFault {
    pub game: CountedGame,
    pub details: Explanation,
}

impl Tally {
    pub fn new(bots: usize) -> Self {
        Self {
            games: 0,
            bots: vec![BotTally::default(); bots],
            pairs: Pairs::default(),
            sets: SetSums::default(),
        }
    }

    pub fn of_game(serial: u64, log: Option<Arc<str>>, record: &GameRecord, bots: &[&Bot]) -> Self {
        let firsts = record.players.iter().filter(|player| player.rank == 1).count();
        let game = CountedGame { serial, nth: 1, log };
        let tally = |(&bot, player)| BotTally::of_game(&game, bot, player, firsts > 1);
        Self {
            games: 1,
            bots: bots.iter().zip(&record.players).map(tally).collect(),
            ..Self::new(0)
        }
    }

    /// What the end of a set adds to its games, which are these.
    pub(crate) fn end_of_set(&self) -> Self {
        let sets = match &self.bots[..] {
            [alone] => {
                let scores =
                    alone.winning_scores.iter().map(|(&score, games)| u64::from(score) * games);
                SetSums::of(alone.wins, scores.sum())
            }
            _ => {
                let Record { wins, losses, draws, .. } = self.record();
                SetSums::of_points(wins, losses, draws)
            }
        };
        Self { sets, ..Self::new(self.bots.len()) }
    }

    /// Adds games that come after these.
    pub fn merge(&mut self, later: Self) {
        for (bot, later) in self.bots.iter_mut().zip(later.bots) {
            bot.merge(later, self.games);
        }
        self.games += later.games;
        self.pairs += later.pairs;
        self.sets += later.sets;
    }

    /// Fails, with the reason, if one of the `bots` keeps failing its greeting.
    pub(crate) fn check_greetings<'a>(
        &self,
        bots: impl IntoIterator<Item = &'a Bot>,
    ) -> Result<()> {
        self.bots.iter().zip(bots).try_for_each(|(tally, bot)| tally.failed_greetings.check(bot))
    }

    /// The first of two bots' results. Games that both forfeited say nothing of strength, and are
    /// left out.
    pub fn record(&self) -> Record {
        Record {
            wins: self.bots[0].wins,
            losses: self.bots[1].wins,
            draws: self.bots[0].draws,
            pairs: (self.pairs.count() > 0).then_some(self.pairs.0),
            sets: self.sets,
        }
    }

    /// The winning scores of a bot that plays alone.
    pub fn scores(&self) -> Option<SampleStats> {
        SampleStats::of(&self.bots[0].winning_scores, self.sets)
    }

    /// How many moves all the bots made.
    pub fn moves(&self) -> u64 {
        self.bots.iter().map(|bot| bot.times.moves).sum()
    }
}

impl BotTally {
    /// Each kind of fault that it made, how often it did, and the first time.
    pub fn faults_by_kind(&self) -> impl Iterator<Item = (FaultKind, u64, &FirstFault)> {
        let counts = self.faults.iter().zip(self.first_faults.values());
        counts.map(|((kind, count), first)| (kind, count, first))
    }

    pub(crate) fn add_faults(&mut self, kind: FaultKind, count: u64, first: FirstFault) {
        self.faults.add(kind, count);
        self.first_faults.entry(kind).or_insert(first);
    }

    fn of_game(game: &CountedGame, bot: &Bot, player: &PlayerResult, is_drawn: bool) -> Self {
        let is_first = player.rank == 1;
        let winning_score = (is_first && !is_drawn).then_some(player.score);
        let first_fault = |report: &FaultReport| {
            let details = explain(bot, report, player.exit.as_ref());
            (report.fault.refusal.kind, FirstFault { game: game.clone(), details })
        };
        Self {
            wins: u64::from(is_first && !is_drawn),
            losses: u64::from(!is_first),
            draws: u64::from(is_first && is_drawn),
            score: player.score.into(),
            hits: player.hits.into(),
            times: player.times,
            faults: player.faults.clone(),
            first_faults: player.reports.iter().map(first_fault).collect(),
            first_warning: player.warnings.first().cloned(),
            failed_greetings: FailedGreetings::of_game(player),
            first_loss: (!is_first).then(|| game.clone()),
            winning_scores: winning_score.map(|score| (score, 1)).into_iter().collect(),
            highest_wins: winning_score.map(|score| (score, game.clone())).into_iter().collect(),
        }
    }

    fn merge(&mut self, later: Self, games_before: u64) {
        let renumbered = |game: CountedGame| CountedGame { nth: games_before + game.nth, ..game };
        self.wins += later.wins;
        self.losses += later.losses;
        self.draws += later.draws;
        self.score += later.score;
        self.hits += later.hits;
        self.times.add(later.times);
        for ((kind, count), first) in later.faults.iter().zip(later.first_faults.into_values()) {
            self.add_faults(kind, count, FirstFault { game: renumbered(first.game), ..first });
        }
        self.first_warning = self.first_warning.take().or(later.first_warning);
        self.failed_greetings.merge(later.failed_greetings);
        self.first_loss = self.first_loss.take().or(later.first_loss.map(renumbered));
        for (score, games) in later.winning_scores {
            *self.winning_scores.entry(score).or_default() += games;
        }
        let wins = later.highest_wins.into_iter().map(|(score, game)| (score, renumbered(game)));
        self.highest_wins.extend(wins);
        self.highest_wins.sort_by_key(|&(score, _)| Reverse(score));
        self.highest_wins.truncate(HIGHEST_WINS);
    }
}
