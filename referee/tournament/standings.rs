//! The order of merit, and its tie-breaks.

use super::entry::Entry;
use super::event::{Format, Tournament};
use super::pairing::{self, knockout};
use super::scoreboard::{EntryRecord, Score, Scoreboard};
use crate::stats::ratings::{self, Meeting, Rating};

pub struct Standings<'a> {
    pub event: &'a Tournament,
    pub scoreboard: &'a Scoreboard,
    /// The best first.
    pub rows: Vec<Row<'a>>,
}

pub struct Row<'a> {
    /// Its place in the seeding, from 0.
    pub seed: usize,
    pub entry: &'a Entry,
    pub record: &'a EntryRecord,
    /// From 1. Entries that no tie-break parts share one.
    pub rank: usize,
    pub points: f64,
    /// Against all its opponents, with itself first.
    pub score: Score,
    pub byes: usize,
    pub rating: Option<Rating>,
}

impl<'a> Standings<'a> {
    pub fn new(event: &'a Tournament, scoreboard: &'a Scoreboard) -> Self {
        let meetings = scoreboard.sides().filter(|side| side.entry < side.opponent);
        let meetings: Vec<_> = meetings
            .map(|side| Meeting {
                players: [side.entry, side.opponent],
                points: side.score.points(),
                pairs: side.score.pairs,
            })
            .collect();
        let anchor: Vec<bool> = event.entries.iter().map(|entry| !entry.is_withdrawn()).collect();
        let ratings = ratings::fit(&meetings, &anchor);
        let mut standings = Self::unrated(event, scoreboard);
        standings.rows.iter_mut().for_each(|row| row.rating = ratings[row.seed]);
        standings
    }

    /// Quick enough to be shown live.
    pub fn unrated(event: &'a Tournament, scoreboard: &'a Scoreboard) -> Self {
        let row = |((seed, entry), (record, points))| {
            let score = Score::default();
            Row { seed, entry, record, rank: 0, points, score, byes: 0, rating: None }
        };
        let sums = scoreboard.records.iter().zip(points(event, scoreboard));
        let mut rows: Vec<Row<'_>> = event.entries.iter().enumerate().zip(sums).map(row).collect();
        scoreboard.sides().for_each(|side| rows[side.entry].score.add(side.score));
        byes(scoreboard).for_each(|entry| rows[entry].byes += 1);

        let merits = merits(event, scoreboard, &rows);
        let is_ahead = |a: usize, b: usize| merits[a] > merits[b];
        for row in &mut rows {
            row.rank = 1 + (0..merits.len()).filter(|&other| is_ahead(other, row.seed)).count();
        }
        rows.sort_by(|a, b| a.rank.cmp(&b.rank).then(b.points.total_cmp(&a.points)));
        Self { event, scoreboard, rows }
    }

    /// How many games there are to be in all.
    pub fn planned(&self) -> u64 {
        pairing::games(self.event)
    }

    /// What a `row`'s points are out of. A Swiss bye gives points with no games.
    pub fn points_at_stake(&self, row: &Row<'_>) -> u64 {
        let byes = if self.event.format == Format::Swiss { row.byes as u64 } else { 0 };
        row.score.games + byes * self.event.games
    }

    pub fn is_final(&self) -> bool {
        self.event.shard.is_none() && self.scoreboard.games() >= self.planned()
    }
}

impl Row<'_> {
    /// A game that both forfeited is a loss for each.
    pub fn losses(&self) -> u64 {
        self.score.games - self.score.wins[0] - self.score.draws
    }

    pub fn faults(&self) -> u64 {
        self.score.faults[0]
    }
}

/// How a format ranks, in words.
pub fn method(format: Format) -> &'static str {
    match format {
        Format::RoundRobin => "Ranked by points, then points among the tied, then fewer faults.",
        Format::Gauntlet => {
            "Ranked by points a game without walkovers, then points among the tied, then fewer faults."
        }
        Format::Swiss => {
            "Ranked by points, then the opponents' points, then points among the tied, then fewer \
             faults. A bye is worth half of a pairing's points."
        }
        Format::Knockout => {
            "Ranked by the round reached. A tied pairing goes to fewer faults, then the better seed."
        }
    }
}

/// Each entry's points: 1 for a win and ½ for a draw. A Swiss bye counts as a drawn pairing.
pub fn points(event: &Tournament, scoreboard: &Scoreboard) -> Vec<f64> {
    let mut points = vec![0.0; event.entries.len()];
    scoreboard.sides().for_each(|side| points[side.entry] += side.score.points()[0]);
    if event.format == Format::Swiss {
        byes(scoreboard).for_each(|entry| points[entry] += event.games as f64 / 2.0);
    }
    points
}

fn byes(scoreboard: &Scoreboard) -> impl Iterator<Item = usize> {
    scoreboard
        .pairings
        .iter()
        .filter(|pairing| pairing.second.is_none())
        .map(|pairing| pairing.first)
}

/// What ranks an entry, in the order of weight. More is better.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Merit {
    is_playing: bool,
    achievement: f64,
    /// Buchholz's tie-break.
    opponents_points: f64,
    points_among_the_tied: f64,
    faultlessness: f64,
}

/// For each of the `rows`, which are in the order of the seeding.
fn merits(event: &Tournament, scoreboard: &Scoreboard, rows: &[Row<'_>]) -> Vec<Merit> {
    // In a gauntlet only the first entry gets walkovers.
    let mut contested = vec![Score::default(); rows.len()];
    for side in scoreboard.sides().filter(|side| !rows[side.opponent].entry.is_withdrawn()) {
        contested[side.entry].add(side.score);
    }
    let merit = |row: &Row<'_>| Merit {
        is_playing: !row.entry.is_withdrawn(),
        achievement: match event.format {
            Format::RoundRobin | Format::Swiss => row.points,
            Format::Gauntlet => {
                contested[row.seed].points()[0] / contested[row.seed].games.max(1) as f64
            }
            Format::Knockout => 0.0,
        },
        ..Merit::default()
    };
    let mut merits: Vec<Merit> = rows.iter().map(merit).collect();
    if event.format == Format::Knockout {
        let winners =
            scoreboard.pairings.iter().filter_map(|pairing| knockout::winner(event, pairing));
        winners.for_each(|winner| merits[winner].achievement += 1.0);
        return merits;
    }
    if event.format == Format::Swiss {
        for side in scoreboard.sides() {
            merits[side.entry].opponents_points += rows[side.opponent].points;
        }
    }
    let so_far = merits.clone();
    for side in scoreboard.sides() {
        if so_far[side.entry] == so_far[side.opponent] {
            merits[side.entry].points_among_the_tied += side.score.points()[0];
        }
    }
    for (merit, row) in merits.iter_mut().zip(rows) {
        merit.faultlessness = -(row.faults() as f64);
    }
    merits
}
