//! The variance of a rating as the sets show it: the sandwich estimate, with each set as a cluster.
//!
//! It is made for each player, so one whose games depend on each other widens chiefly its own error.
//! The sets of a meeting are compared with each other. A lone set can only be compared with the fit,
//! and then a player that does oddly well against one opponent looks like chance too.

use super::model::{Meeting, chance};
use crate::sets::Spread;

/// A meeting with more of its games in one set counts as a lone set.
const MAX_CONCENTRATION: f64 = 0.75;
/// A lone set with more leverage decides the fit by itself, and so cannot lie far from it.
const MAX_LEVERAGE: f64 = 0.9;

pub struct Residuals(Vec<Term>);

/// What one meeting adds to the variance of the points.
struct Term {
    players: [usize; 2],
    /// If its games were independent.
    foreseen: f64,
    /// By its sets.
    seen: f64,
    freedom: f64,
}

impl Residuals {
    /// `inverse` is that of the Fisher information.
    pub fn new(meetings: &[Meeting], strengths: &[f64], inverse: &[Vec<f64>]) -> Self {
        let term = |&Meeting { players: players @ [a, b], points, pairs, sets }: &Meeting| {
            let (games, win) = (points[0] + points[1], chance(strengths[a] - strengths[b]));
            let foreseen = games * win * (1.0 - win);
            let leverage = foreseen * (inverse[a][a] + inverse[b][b] - 2.0 * inverse[a][b]);
            let trials = if pairs.count() > 0 { pairs.count() as f64 } else { games };
            let (count, concentration) = (sets.count() as f64, sets.concentration());
            // The sums are of half points.
            let misses = |score: f64| sets.squared_misses(2.0 * score) / 4.0;
            let (seen, freedom) = if count >= trials {
                (0.0, f64::INFINITY)
            } else if count > 1.0 && concentration <= MAX_CONCENTRATION {
                (misses(points[0] / games) / (1.0 - concentration), count - 1.0)
            } else if count > 0.0 && leverage <= MAX_LEVERAGE {
                // In a round robin of n, these add up to the n - 2 that a player's results have.
                (misses(win) / (1.0 - leverage), (1.0 - leverage) / (1.0 - leverage / 2.0))
            } else {
                (foreseen, 0.0)
            };
            Term { players, foreseen, seen, freedom }
        };
        Self(meetings.iter().map(term).collect())
    }

    /// For a rating that a point for each player moves by its `influence`, and that would have this
    /// `variance` if the games were independent.
    pub fn spread(&self, influence: &[f64], variance: f64) -> Spread {
        let (mut seen, mut foreseen, mut doubt) = (0.0, 0.0, 0.0);
        for term @ &Term { players: [a, b], .. } in &self.0 {
            let weight = (influence[a] - influence[b]).powi(2);
            seen += weight * term.seen;
            foreseen += weight * term.foreseen;
            doubt += (weight * term.foreseen).powi(2) / term.freedom.max(1.0 - MAX_LEVERAGE);
        }
        // Satterthwaite's degrees of freedom: few, if a few sets carry most of the weight.
        let in_all: f64 = self.0.iter().map(|term| term.freedom).sum();
        let freedom = (foreseen * foreseen / doubt).min(in_all).round();
        Spread { freedom, ratio: seen / variance.max(f64::MIN_POSITIVE) }
    }
}
