//! The variance of a rating as the sets show it, by how far each lies from the fit.
//!
//! This is the sandwich estimate, with each set as a cluster and corrected for its leverage. It is
//! made for each player, so one whose games depend on each other widens chiefly its own error.

use super::cholesky::Factored;
use super::{Meeting, chance};
use crate::sets::Spread;

/// A set with more leverage decides the fit by itself, and so cannot lie far from it.
const MAX_LEVERAGE: f64 = 0.9;

pub struct Residuals {
    terms: Vec<Term>,
    /// The sets, less what the fit has taken up.
    freedom: f64,
}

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
    pub fn new(meetings: &[Meeting], strengths: &[f64], information: &Factored) -> Self {
        let unit = |one| Vec::from_iter((0..strengths.len()).map(|other| f64::from(one == other)));
        let inverse = Vec::from_iter((0..strengths.len()).map(|row| information.solve(&unit(row))));
        let term = |&Meeting { players: players @ [a, b], points, pairs, sets }: &Meeting| {
            let (games, win) = (points[0] + points[1], chance(strengths[a] - strengths[b]));
            let foreseen = games * win * (1.0 - win);
            let leverage = foreseen
                * sets.concentration()
                * (inverse[a][a] + inverse[b][b] - 2.0 * inverse[a][b]);
            let trials = if pairs.count() > 0 { pairs.count() as f64 } else { games };
            let (seen, freedom) = if sets.count() as f64 >= trials {
                (0.0, f64::INFINITY)
            } else if leverage > MAX_LEVERAGE || sets.count() == 0 {
                (foreseen, 0.0)
            } else {
                let misses = sets.squared_misses(2.0 * win) / 4.0;
                (misses / (1.0 - leverage), sets.count() as f64 * (1.0 - leverage))
            };
            Term { players, foreseen, seen, freedom }
        };
        let played = meetings.iter().filter(|meeting| meeting.points != [0.0; 2]);
        let terms: Vec<Term> = played.map(term).collect();
        Self { freedom: terms.iter().map(|term| term.freedom).sum(), terms }
    }

    /// For a rating that a point for each player moves by its `influence`, and that would have this
    /// `variance` if the games were independent.
    pub fn spread(&self, influence: &[f64], variance: f64) -> Spread {
        let (mut seen, mut foreseen, mut doubt) = (0.0, 0.0, 0.0);
        for term @ &Term { players: [a, b], .. } in &self.terms {
            let weight = (influence[a] - influence[b]).powi(2);
            seen += weight * term.seen;
            foreseen += weight * term.foreseen;
            doubt += (weight * term.foreseen).powi(2) / term.freedom.max(1.0 - MAX_LEVERAGE);
        }
        // Satterthwaite's degrees of freedom: few, if a few sets carry most of the weight.
        let freedom = (foreseen * foreseen / doubt).min(self.freedom).round();
        Spread { freedom, ratio: seen / variance.max(f64::MIN_POSITIVE) }
    }
}
