//! Swiss pairing: each meets the nearest in points that it has not met yet.

use std::collections::HashSet;

use crate::tournament::definition::Tournament;
use crate::tournament::scoreboard::{Pair, Scoreboard};

/// How many pairs are tried in search of a round with no rematch.
const MAX_TRIES: u32 = 200_000;

/// In a field up to this size, a round may leave no fresh one to follow it: six entries can be left
/// with two triangles after three rounds. So there the later rounds are searched too.
const SMALL_FIELD: usize = 16;

/// Enough to find a winner, and two more to sort out the places behind it.
pub fn default_swiss_rounds(entries: usize) -> usize {
    (entries.next_power_of_two().ilog2() as usize + 2).min(entries.next_multiple_of(2) - 1)
}

/// Who is paired. A walkover would be free points for whoever got it, so not the withdrawn.
pub fn field(tournament: &Tournament) -> impl Iterator<Item = usize> {
    (0..tournament.entries.len()).filter(|&entry| !tournament.entries[entry].is_withdrawn())
}

/// As many as were asked for, unless everybody has met everybody sooner.
pub fn rounds(tournament: &Tournament) -> usize {
    let most = field(tournament).count().next_multiple_of(2).saturating_sub(1);
    tournament.rounds.unwrap_or(1).min(most)
}

pub fn pairs(tournament: &Tournament, scoreboard: &Scoreboard) -> Vec<Pair> {
    let points = scoreboard.points(tournament);
    let mut order: Vec<usize> = field(tournament).collect();
    order.sort_by(|&a, &b| points[b].total_cmp(&points[a]));
    if scoreboard.rounds() == 0 {
        let (top, rest) = order.split_at(order.len() / 2);
        let pairs = top.iter().zip(rest).map(|(&first, &second)| (first, Some(second)));
        return pairs.chain(rest.get(top.len()).map(|&last| (last, None))).collect();
    }
    let met = scoreboard.pairings.iter().map(|pairing| key((pairing.first, pairing.second)));
    let mut search = Search { field: &order, met: met.collect(), tries_left: 0 };
    let later_rounds = rounds(tournament) - scoreboard.rounds() - 1;
    let lookahead = (order.len() <= SMALL_FIELD).then_some(later_rounds);
    let fresh = lookahead.into_iter().chain([0]).find_map(|later_rounds| {
        search.tries_left = MAX_TRIES;
        search.fresh_pairs(&order, later_rounds)
    });
    let mut pairs = fresh.unwrap_or_else(|| search.any_pairs());
    pairs.sort_by_key(|(_, second)| second.is_none());
    pairs
}

struct Search<'a> {
    /// The best first.
    field: &'a [usize],
    /// Each pair that has met and each bye, as [`key`] has them.
    met: HashSet<Pair>,
    tries_left: u32,
}

impl Search<'_> {
    /// Pairs those in `order` with no rematch and no second bye, in a way that leaves as many
    /// `later_rounds` free of them too, if one is found.
    fn fresh_pairs(&mut self, order: &[usize], later_rounds: usize) -> Option<Vec<Pair>> {
        match (order, later_rounds) {
            ([], 0) => return Some(Vec::new()),
            ([], _) => return self.fresh_pairs(self.field, later_rounds - 1).map(|_| Vec::new()),
            _ => {}
        }
        for pair in choices(order) {
            if !self.met.contains(&key(pair)) {
                self.tries_left = self.tries_left.checked_sub(1)?;
                self.met.insert(key(pair));
                let rest = self.fresh_pairs(&without(order, pair), later_rounds);
                self.met.remove(&key(pair));
                if let Some(mut pairs) = rest {
                    pairs.insert(0, pair);
                    return Some(pairs);
                }
            }
        }
        None
    }

    /// A round that has rematches where the first fresh choice is taken each time.
    fn any_pairs(&self) -> Vec<Pair> {
        let (mut order, mut pairs) = (self.field.to_vec(), Vec::new());
        while let Some(pair) =
            choices(&order).into_iter().min_by_key(|&pair| self.met.contains(&key(pair)))
        {
            order = without(&order, pair);
            pairs.push(pair);
        }
        pairs
    }
}

/// What to settle next, the best choice first: the bye from the bottom up, or the leader's opponent.
fn choices(order: &[usize]) -> Vec<Pair> {
    match order {
        [leader, rest @ ..] if rest.len() % 2 == 1 => {
            rest.iter().map(|&opponent| (*leader, Some(opponent))).collect()
        }
        _ => order.iter().rev().map(|&entry| (entry, None)).collect(),
    }
}

fn without(order: &[usize], (first, second): Pair) -> Vec<usize> {
    order.iter().copied().filter(|&entry| entry != first && Some(entry) != second).collect()
}

/// The same for a pair either way round.
fn key(pair: Pair) -> Pair {
    match pair {
        (first, Some(second)) if second < first => (second, Some(first)),
        _ => pair,
    }
}
