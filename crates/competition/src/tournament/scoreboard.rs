//! The sum of what was played. It grows with the pairings, never with the games, and comes out
//! the same whatever the order of the sets.

use arena_stats::SetSums;

use super::definition::{Format, Tournament};
use super::score::{EntryRecord, Score};
use super::set_record::SetRecord;

#[derive(Clone, Debug)]
pub struct Scoreboard {
    /// All that are made so far, in that order.
    pub pairings: Vec<Pairing>,
    /// For each entry.
    pub records: Vec<EntryRecord>,
}

/// An entry and its opponent, or none for a bye.
pub type Pair = (usize, Option<usize>);

#[derive(Clone, Copy, Debug)]
pub struct Pairing {
    /// From 1.
    pub round: usize,
    pub first: usize,
    /// `None` for a bye.
    pub second: Option<usize>,
    pub score: Score,
    /// Of the first entry's half points.
    pub sets: SetSums,
}

impl Scoreboard {
    pub fn new(tournament: &Tournament) -> Self {
        let records = vec![EntryRecord::default(); tournament.entries.len()];
        Self { pairings: Vec::new(), records }
    }

    pub fn add(&mut self, set: SetRecord) {
        let pairing = &mut self.pairings[set.pairing];
        pairing.score.add(set.score);
        pairing.sets += SetSums::of_points(set.score.wins[0], set.score.wins[1], set.score.draws);
        for (entry, record) in pairing.entries().zip(set.records) {
            self.records[entry].add(record);
        }
    }

    pub fn games(&self) -> u64 {
        self.pairings.iter().map(|pairing| pairing.score.games).sum()
    }

    /// How many rounds are paired.
    pub fn rounds(&self) -> usize {
        self.pairings.last().map_or(0, |pairing| pairing.round)
    }

    /// Each entry's points: 1 for a win and ½ for a draw. A Swiss bye counts as a drawn pairing.
    pub fn points(&self, tournament: &Tournament) -> Vec<f64> {
        let mut points = vec![0.0; tournament.entries.len()];
        self.sides().for_each(|side| points[side.entry] += side.score.points()[0]);
        if tournament.format == Format::Swiss {
            self.byes().for_each(|entry| points[entry] += tournament.games as f64 / 2.0);
        }
        points
    }

    /// The entry of each bye.
    pub fn byes(&self) -> impl Iterator<Item = usize> {
        self.pairings.iter().filter(|pairing| pairing.second.is_none()).map(|pairing| pairing.first)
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
    pub fn new(round: usize, (first, second): Pair) -> Self {
        Self { round, first, second, score: Score::default(), sets: SetSums::default() }
    }

    pub fn entries(&self) -> impl Iterator<Item = usize> + use<> {
        std::iter::once(self.first).chain(self.second)
    }

    /// Whether it is decided without play, as an entry is withdrawn.
    pub fn is_walkover(&self, tournament: &Tournament) -> bool {
        self.second.is_some()
            && self.entries().any(|entry| tournament.entries[entry].is_withdrawn())
    }

    pub fn is_over(&self, tournament: &Tournament) -> bool {
        self.second.is_none() || self.score.games >= tournament.games
    }
}
