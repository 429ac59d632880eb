//! Single elimination, in the bracket that keeps the best seeds apart the longest.

use std::cmp::Reverse;

use crate::tournament::definition::Tournament;
use crate::tournament::scoreboard::{Pair, Pairing, Scoreboard};

pub(super) fn pairs(tournament: &Tournament, scoreboard: &Scoreboard) -> Vec<Pair> {
    let places: Vec<Option<usize>> = match scoreboard.rounds() {
        0 => bracket(tournament),
        last => {
            let last = scoreboard.pairings.iter().filter(|pairing| pairing.round == last);
            last.map(|pairing| winner(tournament, pairing)).collect()
        }
    };
    places.chunks_exact(2).filter_map(|pair| Some((pair[0]?, pair[1]))).collect()
}

/// Who goes on, once the pairing is over: by points, then fewer faults, then seeding.
pub fn winner(tournament: &Tournament, pairing: &Pairing) -> Option<usize> {
    let Pairing { score, .. } = pairing;
    let rank_key = |&(side, entry): &(usize, usize)| {
        let is_playing = !tournament.entries[entry].is_withdrawn();
        (is_playing, score.wins[side], Reverse(score.faults[side]), Reverse(entry))
    };
    let best = pairing.entries().enumerate().max_by_key(rank_key);
    best.map(|(_, entry)| entry).filter(|_| pairing.is_over(tournament))
}

/// As `Semi-finals`.
pub fn round_name(tournament: &Tournament, round: usize) -> String {
    match rounds(tournament).checked_sub(round) {
        Some(0) => "Final".to_owned(),
        Some(1) => "Semi-finals".to_owned(),
        Some(2) => "Quarter-finals".to_owned(),
        _ => format!("Round {round}"),
    }
}

pub(super) fn rounds(tournament: &Tournament) -> usize {
    tournament.entries.len().next_power_of_two().ilog2() as usize
}

/// The first round's places from top to bottom. The empty ones fall to the best seeds as byes.
fn bracket(tournament: &Tournament) -> Vec<Option<usize>> {
    let mut seeds: Vec<usize> = (0..tournament.entries.len()).collect();
    seeds.sort_by_key(|&entry| tournament.entries[entry].is_withdrawn());
    let mut places = vec![0];
    while places.len() < seeds.len() {
        let last = 2 * places.len() - 1;
        places = places.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    places.into_iter().map(|seed| seeds.get(seed).copied()).collect()
}
