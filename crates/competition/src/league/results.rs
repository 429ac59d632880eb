//! Sums of games between two versions, or between one and many.

use std::collections::BTreeMap;
use std::time::Duration;

use arena_runner::MoveTimes;
use arena_stats::matchmaker::{Matchmaker, Role};
use arena_stats::ratings::Meeting;
use arena_stats::{Pairs, SetSums};

use super::version::Version;

/// Games that both sides forfeited are neither wins nor draws.
#[derive(Clone, Copy, Debug, Default)]
pub struct Results {
    pub games: u64,
    pub draws: u64,
    pub sides: [Side; 2],
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Side {
    pub wins: u64,
    pub faults: u64,
    /// The game's own measure, summed: in Battleship, the shots fired.
    pub score: u64,
    pub hits: u64,
    pub times: MoveTimes,
}

/// The sum of all that is stored.
#[derive(Default)]
pub struct Scoreboard {
    pub versions: Vec<Version>,
    /// By the ids of the two versions, the lower first.
    pub meetings: BTreeMap<[usize; 2], (Results, Meeting)>,
    pub games: u64,
    /// The number for the next set.
    pub next_set: u64,
}

impl Results {
    pub fn add(&mut self, other: Self) {
        self.games += other.games;
        self.draws += other.draws;
        for (side, other) in self.sides.iter_mut().zip(other.sides) {
            side.wins += other.wins;
            side.faults += other.faults;
            side.score += other.score;
            side.hits += other.hits;
            side.times.add(other.times);
        }
    }

    pub fn flipped(mut self) -> Self {
        self.sides.reverse();
        self
    }

    pub fn wins(&self) -> u64 {
        self.sides[0].wins
    }

    pub fn losses(&self) -> u64 {
        self.games - self.wins() - self.draws
    }

    pub fn faults(&self) -> u64 {
        self.sides[0].faults
    }

    /// The games, and the first side's wins, draws and losses.
    pub fn counts(&self) -> [u64; 4] {
        [self.games, self.wins(), self.draws, self.losses()]
    }

    /// The first side's share of the points, if there was a game.
    pub fn share(&self) -> Option<f64> {
        (self.games > 0).then(|| self.points()[0] / self.games as f64)
    }

    pub fn thinking(&self) -> [Duration; 2] {
        self.sides.map(|side| side.times.total)
    }

    /// What the fit takes of these games, which are one set between the `players`.
    pub fn as_set(&self, players: [usize; 2], pairs: Pairs) -> Meeting {
        let sets = SetSums::of_points(self.sides[0].wins, self.sides[1].wins, self.draws);
        Meeting { players, points: self.points(), pairs, sets }
    }

    fn points(&self) -> [f64; 2] {
        self.sides.map(|side| side.wins as f64 + self.draws as f64 / 2.0)
    }
}

impl Side {
    /// The share of its shots that hit, if it fired any.
    pub fn hit_rate(&self) -> Option<f64> {
        (self.score > 0).then(|| self.hits as f64 / self.score as f64)
    }
}

impl Scoreboard {
    pub fn add_set(&mut self, players: [usize; 2], results: Results, pairs: Pairs) {
        let set = results.as_set(players, pairs);
        let add = |(sum, meeting): &mut (Results, Meeting)| {
            sum.add(results);
            meeting.add(set);
        };
        self.meetings.entry(players).and_modify(add).or_insert((results, set));
        self.games += results.games;
    }

    /// With the ratings fitted, for sets of `set` games.
    pub fn matchmaker(&self, set: u64) -> Matchmaker {
        let role = |version: &Version| Role {
            is_baseline: version.is_baseline,
            is_playing: version.is_playing(),
        };
        let meetings = self.meetings.values().map(|&(results, meeting)| (meeting, results.games));
        let mut matchmaker = Matchmaker::new(self.versions.iter().map(role), meetings, set);
        for (&pair, (results, _)) in &self.meetings {
            matchmaker.add_thinking(pair, results.thinking());
        }
        matchmaker
    }
}
