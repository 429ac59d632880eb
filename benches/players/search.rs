//! Ways to turn the weights of placements into a score for each cell.

use arena_games::Rng;
use arena_games::battleship::{CellSet, CellValues, Effort, Evidence, Heat, Size};
use arena_players::battleship::marginals;

use crate::prior::Weights;

#[derive(Clone, Copy)]
pub enum Search {
    /// As `density`.
    Density,
    /// It prefers one colour of the chessboard, which is drawn for each game.
    Chessboard,
    /// Each cell's density is off by up to this share, which is drawn for each game.
    Noisy(f64),
    /// Shorter ships count for more, as they are the slowest to find.
    ShortestFirst,
    /// It counts the cells of layouts that are drawn for each shot.
    Sampled,
    /// It starts from the exact heat.
    Exact,
}

/// Draws for one shot of `Sampled`, of which some do not fit.
const DRAWS: usize = 1500;

impl Search {
    /// A factor for each cell's score, for one game.
    pub fn bias(self, size: Size, rng: &mut Rng) -> CellValues {
        let colour = rng.below(2);
        CellValues::from_fn(size, |cell| match self {
            Self::Chessboard if (cell.row() + cell.column()) % 2 == colour => 1.3,
            Self::Noisy(share) => 1.0 + share * (2.0 * rng.fraction() - 1.0),
            _ => 1.0,
        })
    }

    /// `weights` are in the order of the `evidence`.
    pub fn scores(
        self,
        evidence: &Evidence<'_>,
        mut weights: Weights,
        rng: &mut Rng,
    ) -> CellValues {
        if let Self::Exact = self
            && let Some(heat) = Heat::new(evidence, Effort::Quick, None)
        {
            let exact = heat.marginals.iter().flatten();
            weights.iter_mut().flatten().zip(exact).for_each(|(weight, p)| *weight *= p);
        }
        let mut fitted = marginals::fit(evidence, weights);
        match self {
            Self::Sampled => return sampled(evidence, &fitted, rng),
            Self::ShortestFirst => {
                for (p, placement) in
                    fitted.iter_mut().flatten().zip(evidence.ships.iter().flatten())
                {
                    if !placement.cells.intersects(&evidence.hits) {
                        *p *= (3.0 / placement.cells.len() as f64).powi(2) * 0.7;
                    }
                }
            }
            _ => {}
        }
        marginals::heat(evidence, &fitted)
    }
}

fn sampled(evidence: &Evidence<'_>, fitted: &Weights, rng: &mut Rng) -> CellValues {
    let running_sums = |weights: &Vec<f64>| -> Vec<f64> {
        weights
            .iter()
            .scan(0.0, |sum, weight| Some(*sum + weight).inspect(|next| *sum = *next))
            .collect()
    };
    let sums: Vec<_> = fitted.iter().map(running_sums).collect();
    // The density decides if no draw fits.
    let mut counts = marginals::heat(evidence, fitted);
    for _ in 0..DRAWS {
        let layout =
            evidence.ships.iter().zip(&sums).try_fold(CellSet::EMPTY, |taken, (ship, sums)| {
                let drawn = rng.fraction();
                let cells =
                    ship[sums.partition_point(|&sum| sum < drawn).min(ship.len() - 1)].cells;
                (!cells.intersects(&taken)).then_some(taken | cells)
            });
        if let Some(cells) = layout.filter(|cells| evidence.hits.is_subset(cells)) {
            counts.add(&cells, 1.0);
        }
    }
    counts
}
