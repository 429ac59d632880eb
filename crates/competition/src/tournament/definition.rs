//! All that decides the games of a tournament.

use std::fmt;
use std::str::FromStr;

use arena_games::namesakes;
use strum::{Display, EnumString, VariantNames};

use super::difference::Difference;
use super::entry::Entry;
use super::fingerprint::sha256;

pub const MAX_ENTRIES: usize = 500;
/// In one pairing, or in one match.
pub const MAX_GAMES: u64 = 1_000_000_000;

const MAX_SHARDS: u64 = 10_000;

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
    /// Only a Swiss tournament has a choice in this.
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

/// One set of one pairing. Both numbers count from 0.
#[derive(Clone, Copy, Debug)]
pub struct SetId {
    pub pairing: usize,
    pub number: u64,
}

impl Tournament {
    /// The entries that only a number tells from another, each with its command.
    pub fn namesakes(&self) -> Vec<(String, String)> {
        let run_as = |Entry { command, dir, .. }: &Entry| match dir {
            Some(dir) => format!("{command} in {dir}"),
            None => command.clone(),
        };
        namesakes(&Vec::from_iter(self.entries.iter().map(|entry| (&*entry.name, run_as(entry)))))
    }

    /// The same wherever and whenever its database is read.
    pub fn id(&self) -> String {
        let Self { command, rules, shard, entries, .. } = self;
        let shard = shard.map(|shard| shard.to_string()).unwrap_or_default();
        let entry = |entry: &Entry| {
            format!("\n{} {}", entry.name, entry.fingerprint.summary().unwrap_or_default())
        };
        sha256(&format!(
            "{command}\n{rules}\n{shard}{}",
            String::from_iter(entries.iter().map(entry))
        ))
    }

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

    /// The set that starts after this many games of the whole tournament.
    pub(super) fn set_after(&self, games: u64) -> SetId {
        SetId { pairing: (games / self.games) as usize, number: games % self.games / self.set }
    }

    /// As `0012-heron-vs-egret-games-1-100.log`, so that a pattern can find an entry's logs.
    pub(super) fn log_name(&self, set: SetId, entries: [usize; 2]) -> String {
        let [first, second] = entries.map(|entry| self.entries[entry].file_name());
        let (from, to) = self.games_of_set(set.number).into_inner();
        format!("{:04}-{first}-vs-{second}-games-{from}-{to}.log", set.pairing + 1)
    }

    /// Fails, with the reason, unless the tournament that is `asked` for is this stored one.
    pub fn check_resumable(&self, asked: &Self) -> Result<(), String> {
        // This comes first, as a program that is not found would seem to have lost all its files.
        for (was, is) in self.entries.iter().zip(&asked.entries) {
            if let (None, Some(reason)) = (&was.withdrawal, &is.withdrawal)
                && was.name == is.name
            {
                return Err(format!("{} was fit to play, and now {reason}", was.name));
            }
        }
        let shard = |tournament: &Self| {
            [tournament.shard.map_or("no --shard".into(), |shard| format!("--shard {shard}"))]
        };
        match self.difference(asked).or_else(|| Difference::of_lists(&shard(self), &shard(asked))) {
            Some(difference) => {
                let difference = difference.between("the stored event", "this run");
                Err(format!("{difference}. Undo that, or name a new --db"))
            }
            None => Ok(()),
        }
    }

    /// The first thing that makes `other` another tournament, the shard aside.
    pub fn difference(&self, other: &Self) -> Option<Difference> {
        let settings = |tournament: &Self| {
            let Self { format, games, set, rounds, seed, .. } = tournament;
            let rounds =
                rounds.map_or("no --rounds".to_owned(), |rounds| format!("--rounds {rounds}"));
            format!("--format {format}\n-n {games}\n--set {set}\n--seed {seed}\n{rounds}")
        };
        let names = |tournament: &Self| -> Vec<String> {
            tournament.entries.iter().map(|entry| format!("the entry {}", entry.name)).collect()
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

pub fn is_log_name(name: &str) -> bool {
    name.contains("-vs-") && name.contains("-games-") && name.ends_with(".log")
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
            Some((index @ 1.., count @ ..=MAX_SHARDS)) if index <= count => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "expected I/N, such as 3/8, with I from 1 to N and N up to {MAX_SHARDS}"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}
