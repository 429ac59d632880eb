//! All that decides the games of a tournament.

use std::fmt;
use std::str::FromStr;

use arena_games::rng::{game_seed, games_since_seed};
use arena_games::setup::GameNumber;
use strum::{Display, EnumString, VariantNames};

use super::difference::Difference;
use super::entry::Entry;
use crate::host::ScheduledGame;

pub const MOST_ENTRIES: usize = 500;

const MOST_SHARDS: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Format {
    RoundRobin,
    Gauntlet,
    Swiss,
    Knockout,
}

impl Format {
    /// Whether a round's pairings depend on the results before it.
    pub fn has_rounds(self) -> bool {
        matches!(self, Self::Swiss | Self::Knockout)
    }
}

#[derive(Clone, Debug)]
pub struct Tournament {
    pub format: Format,
    /// For each pairing.
    pub games: u64,
    /// The games in a set. A pairing's last set may have fewer.
    pub set: u64,
    /// Only a Swiss event has a choice in this.
    pub rounds: Option<usize>,
    pub seed: u64,
    /// The game, its map and its limits, in a line each.
    pub rules: String,
    pub shard: Option<Shard>,
    /// In the order of their seeding.
    pub entries: Vec<Entry>,
    /// The command line that plays it again.
    pub command: String,
    /// Of the referee that began it.
    pub release: String,
}

/// Some games of one pairing, played by the same processes. Both numbers count from 0.
#[derive(Clone, Copy, Debug)]
pub struct Set {
    pub pairing: usize,
    pub number: u64,
    pub entries: [usize; 2],
}

impl Tournament {
    pub fn sets_in_a_pairing(&self) -> u64 {
        self.games.div_ceil(self.set)
    }

    /// Which of a pairing's games, counted from 1, make up its set `number`.
    pub fn games_of_set(&self, number: u64) -> std::ops::RangeInclusive<u64> {
        number * self.set + 1..=self.games.min((number + 1) * self.set)
    }

    /// The sets of a pairing that are for this run to play, with the shards taking turns.
    pub fn own_sets(&self, pairing: usize) -> impl Iterator<Item = u64> + use<> {
        let Shard { index, count } = self.shard.unwrap_or(Shard { index: 1, count: 1 });
        let before = pairing as u64 * self.sets_in_a_pairing() % count;
        ((count + index - 1 - before) % count..self.sets_in_a_pairing()).step_by(count as usize)
    }

    /// The games of a set, each with its number in the pairing.
    pub fn schedule(
        &self,
        set: Set,
        is_paired: bool,
    ) -> impl Iterator<Item = (u64, ScheduledGame)> {
        let games = self.games_of_set(set.number);
        let (start, count) = (*games.start(), games.end() - games.start() + 1);
        // With an odd number of games, this gives each entry the odd first move half of the time.
        let [a, b] = set.entries;
        let opener = a + b + usize::from(a < b);
        games.map(move |game| {
            let serial = set.pairing as u64 * self.games + game;
            let number = GameNumber { index: game - start + 1, count };
            let first = (opener + game as usize - 1) % 2;
            let seed = game_seed(self.seed, serial - games_since_seed(game, is_paired));
            (game, ScheduledGame { seed, number, serial, first })
        })
    }

    /// The first thing that makes `other` another event, the shard aside.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        let settings = |event: &Self| {
            let Self { format, games, set, rounds, seed, .. } = event;
            let rounds =
                rounds.map_or("no --rounds".to_owned(), |rounds| format!("--rounds {rounds}"));
            format!("--format {format}\n-n {games}\n--set {set}\n--seed {seed}\n{rounds}")
        };
        let names = |event: &Self| -> Vec<String> {
            event.entries.iter().map(|entry| format!("the entry {}", entry.name)).collect()
        };
        let lines =
            |text: &str| -> Vec<String> { text.lines().map(|line| format!("`{line}`")).collect() };
        let mut entries = self.entries.iter().zip(&other.entries);
        Difference::of_lists(&names(self), &names(other))
            .or_else(|| Difference::of_lists(&lines(&settings(self)), &lines(&settings(other))))
            .or_else(|| Difference::of_lists(&lines(&self.rules), &lines(&other.rules)))
            .or_else(|| entries.find_map(|(ours, theirs)| ours.difference(theirs)))
    }
}

/// Part `index` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub index: u64,
    pub count: u64,
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        match numbers {
            Some((index @ 1.., count @ ..=MOST_SHARDS)) if index <= count => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "expected I/N, such as 3/8, with I from 1 to N and N up to {MOST_SHARDS}"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
