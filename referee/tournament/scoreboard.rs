//! The sum of what was played. It grows with the pairings, never with the games, and comes out
//! the same whatever the order of the sets.

use std::collections::BTreeMap;

use super::event::Tournament;
use crate::host::MoveTimes;
use crate::stats::Pairs;

#[derive(Clone, Debug)]
pub struct Scoreboard {
    /// All that are drawn so far, in the order of the draw.
    pub pairings: Vec<Pairing>,
    /// For each entry.
    pub records: Vec<EntryRecord>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    pub first: usize,
    /// `None` for a bye.
    pub second: Option<usize>,
    pub score: Score,
}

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
    pub faults: BTreeMap<String, Faults>,
}

/// The faults of one kind, and the first of them.
#[derive(Clone, Debug)]
pub struct Faults {
    pub count: u64,
    pub pairing: usize,
    /// Its number in the pairing, from 1.
    pub game: u64,
    pub details: String,
    /// The file that has the game, if logs were kept.
    pub log: Option<String>,
}

/// What came of one set.
#[derive(Clone, Debug, Default)]
pub struct SetResult {
    pub pairing: usize,
    pub number: u64,
    pub score: Score,
    pub records: [EntryRecord; 2],
    /// The file that has its games, if logs are kept.
    pub log: Option<String>,
    /// The log of the pairing's first game, to be kept as a sample.
    pub replay: Option<String>,
}

impl Scoreboard {
    pub fn new(event: &Tournament) -> Self {
        Self { pairings: Vec::new(), records: vec![EntryRecord::default(); event.entries.len()] }
    }

    pub fn add(&mut self, set: SetResult) {
        let pairing = &mut self.pairings[set.pairing];
        pairing.score.add(set.score);
        for (entry, record) in pairing.entries().zip(set.records) {
            self.records[entry].add(record);
        }
    }

    pub fn games(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.score.games).sum()
    }

    /// How many rounds are drawn.
    pub fn rounds(&self) -> usize {
        self.pairings.last().map_or(0, |pairing| pairing.round)
    }

    /// Each pairing that is no bye, from each of its two sides.
    pub fn sides(&self) -> impl Iterator<Item = Side> {
        self.pairings.iter().enumerate().flat_map(|(number, pairing)| {
            let Pairing { first, second, score, .. } = *pairing;
            let side =
                move |entry, opponent, score| Side { pairing: number, entry, opponent, score };
            let both = second
                .map(|second| [side(first, second, score), side(second, first, score.flipped())]);
            both.into_iter().flatten()
        })
    }
}

/// A pairing as one of its entries sees it, with itself first in the score.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub pairing: usize,
    pub entry: usize,
    pub opponent: usize,
    pub score: Score,
}

impl Pairing {
    pub fn entries(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(self.first).chain(self.second)
    }

    pub fn is_over(&self, event: &Tournament) -> bool {
        self.second.is_none() || self.score.games >= event.games
    }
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

    fn flipped(mut self) -> Self {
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
                faults = Faults { count, ..first };
            }
            self.faults.insert(kind, faults);
        }
    }
}
