//! What a league keeps of one set.

use arena_games::{FaultKind, Seat};
use arena_runner::diagnosis::Explanation;
use arena_stats::Pairs;

use super::results::{Results, Side};
use crate::scheduler::{KeptGame, SetResult};
use crate::tally::BotTally;

pub struct SetRecord {
    pub number: u64,
    /// The ids of its two versions, the lower first.
    pub players: [usize; 2],
    pub results: Results,
    pub pairs: Pairs,
    /// For each side: each kind of fault, how often it was made, and the first time.
    pub faults: [Vec<(FaultKind, u64, Explanation)>; 2],
    /// Each with the seats of the two sides.
    pub kept: Vec<(KeptGame, [Seat; 2])>,
}

impl SetRecord {
    /// Of the games that were played to their end, which may be fewer than the set was to have.
    pub fn of(number: u64, players: [usize; 2], result: SetResult<'_>) -> Self {
        let SetResult { set, tally, kept, .. } = result;
        let bots = [&tally.bots[0], &tally.bots[1]];
        let side = |bot: &BotTally| Side {
            wins: bot.wins,
            faults: bot.faults.total(),
            score: bot.score,
            hits: bot.hits,
            times: bot.times,
        };
        let faults = |bot: &BotTally| {
            let kinds = bot.faults_by_kind();
            kinds.map(|(kind, count, first)| (kind, count, first.details.clone())).collect()
        };
        let seated = |game: KeptGame| match set.game(game.index, false).first {
            0 => (game, [Seat::P1, Seat::P2]),
            _ => (game, [Seat::P2, Seat::P1]),
        };
        Self {
            number,
            players,
            results: Results { games: tally.games, draws: bots[0].draws, sides: bots.map(side) },
            pairs: tally.pairs,
            faults: bots.map(faults),
            kept: kept.into_iter().map(seated).collect(),
        }
    }

    pub fn fault_kinds(&self) -> impl Iterator<Item = FaultKind> {
        self.faults.iter().flatten().map(|&(kind, ..)| kind)
    }
}
