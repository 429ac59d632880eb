//! Sums of games: between two entries, and of one entry's times and faults.

use std::collections::BTreeMap;

use arena_runner::MoveTimes;
use arena_runner::diagnosis::Explanation;
use arena_stats::Pairs;

/// Games between two entries. Those that both forfeited are neither wins nor draws.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    pub games: u64,
    pub wins: [u64; 2],
    pub draws: u64,
    pub faults: [u64; 2],
    pub pairs: Pairs,
}

/// How an entry has behaved.
#[derive(Clone, Debug, Default)]
pub struct EntryRecord {
    pub times: MoveTimes,
    /// By the name of their kind.
    pub faults: BTreeMap<String, FaultRecord>,
}

/// The faults of one kind, and the first of them.
#[derive(Clone, Debug)]
pub struct FaultRecord {
    pub count: u64,
    pub pairing: usize,
    /// Its number in the pairing, from 1.
    pub game: u64,
    pub details: Explanation,
    /// The file that has the game, if logs were kept.
    pub log: Option<String>,
}

impl Score {
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.draws += other.draws;
        self.pairs += other.pairs;
        for side in 0..2 {
            self.wins[side] += other.wins[side];
            self.faults[side] += other.faults[side];
        }
    }

    pub fn points(&self) -> [f64; 2] {
        self.wins.map(|wins| wins as f64 + self.draws as f64 / 2.0)
    }

    pub fn flipped(mut self) -> Self {
        self.wins.reverse();
        self.faults.reverse();
        self.pairs.0.reverse();
        self
    }
}

impl EntryRecord {
    pub fn add(&mut self, other: Self) {
        self.times.add(other.times);
        for (kind, mut faults) in other.faults {
            if let Some(known) = self.faults.remove(&kind) {
                let count = known.count + faults.count;
                let first =
                    std::cmp::min_by_key(known, faults, |first| (first.pairing, first.game));
                faults = FaultRecord { count, ..first };
            }
            self.faults.insert(kind, faults);
        }
    }
}
