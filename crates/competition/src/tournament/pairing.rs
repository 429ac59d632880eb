//! Who meets whom. Nothing here is left to chance, so the pairings can be checked by hand.

pub mod knockout;
mod swiss;

use super::definition::{Format, Tournament};
use super::scoreboard::{Pair, Pairing, Scoreboard};

pub use swiss::default_swiss_rounds;

/// The round that follows those of the `scoreboard`, which must be over. Empty when there is none.
pub fn next_round(tournament: &Tournament, scoreboard: &Scoreboard) -> Vec<Pairing> {
    let (entries, round) = (tournament.entries.len(), scoreboard.rounds() + 1);
    let pairs = match tournament.format {
        _ if round > rounds(tournament) => Vec::new(),
        Format::RoundRobin => everybody_with_everybody(entries),
        Format::Gauntlet => (1..entries).map(|challenger| (0, Some(challenger))).collect(),
        Format::Swiss => swiss::pairs(tournament, scoreboard),
        Format::Knockout => knockout::pairs(tournament, scoreboard),
    };
    pairs.into_iter().map(|pair| Pairing::new(round, pair)).collect()
}

pub fn rounds(tournament: &Tournament) -> usize {
    match tournament.format {
        Format::RoundRobin | Format::Gauntlet => 1,
        Format::Swiss => swiss::rounds(tournament),
        Format::Knockout => knockout::rounds(tournament),
    }
}

/// How many pairings the whole tournament has, byes aside.
pub fn pairings(tournament: &Tournament) -> usize {
    let entries = tournament.entries.len();
    match tournament.format {
        Format::RoundRobin => entries * (entries - 1) / 2,
        Format::Gauntlet | Format::Knockout => entries - 1,
        Format::Swiss => rounds(tournament) * (swiss::field(tournament).count() / 2),
    }
}

/// How many games the tournament has, or its shard.
pub fn games(tournament: &Tournament) -> u64 {
    if tournament.shard.is_none() {
        return pairings(tournament) as u64 * tournament.games;
    }
    let sets = (0..pairings(tournament)).flat_map(|pairing| tournament.own_sets(pairing));
    sets.map(|set| tournament.games_of_set(set).count() as u64).sum()
}

/// Whether the tournament, or its shard, has games left to play.
pub fn is_unfinished(tournament: &Tournament, scoreboard: &Scoreboard) -> bool {
    scoreboard.games() < games(tournament)
}

/// Which side of a pairing has the first seat in its first game. With an odd number of games, this
/// gives each entry the odd first move half of the time.
pub(super) fn opener([first, second]: [usize; 2]) -> usize {
    (first + second + usize::from(first < second)) % 2
}

/// Neighbours in the seeding first, then those two apart, so that all progress alike.
fn everybody_with_everybody(entries: usize) -> Vec<Pair> {
    let apart = |distance: usize| {
        let firsts = if 2 * distance == entries { distance } else { entries };
        (0..firsts).map(move |first| (first, Some((first + distance) % entries)))
    };
    (1..=entries / 2).flat_map(apart).collect()
}
