//! Where an opponent likes to put its ships: a log-linear model of each ship's berth.
//!
//! A berth's appeal is the sum of the weights of its traits. Broad traits, such as lying on the
//! rim, are learnt from a game or two; narrow ones, such as one cell or one berth, take longer.

use arena_games::battleship::{CellSet, Layout, Placements, Size};

/// How much of what was seen is still believed a game later.
const MEMORY: f64 = 0.98;
/// Steps of fitting after each game. The weights start from the last game's.
const STEPS: usize = 8;
/// Cells further than this from the rim are all alike.
const RINGS: usize = 4;

#[derive(Clone, Copy, Default)]
struct Trait {
    /// The variance of its weight, before anything is seen.
    leeway: f64,
    weight: f64,
    /// How often the opponent's ships had it.
    seen: f64,
}

pub struct Taste {
    traits: Vec<Trait>,
    /// For each class of ship and each of its berths, its traits and how much it has of each.
    placements: Vec<Vec<Vec<(usize, f64)>>>,
    /// For the same, how many times likelier than by chance it is.
    appeal: Vec<Vec<f64>>,
    games: f64,
}

impl Taste {
    /// `boldness` scales how readily it believes in a liking.
    pub fn new(size: Size, placements: &Placements, boldness: f64) -> Self {
        let mut traits = Vec::new();
        let mut add = |count: usize, leeway: f64| {
            traits.resize(
                traits.len() + count,
                Trait { leeway: leeway * boldness, ..Trait::default() },
            );
            traits.len() - count
        };
        let (rings, upright, cells) = (add(RINGS, 1.0), add(1, 0.3), add(size.area(), 0.1));
        let (rows, columns) = (add(size.rows(), 0.2), add(size.columns(), 0.2));
        let mut traits_of = |hull: &CellSet| {
            let part = 1.0 / hull.len() as f64;
            let mut traits = vec![(add(1, 0.3), 1.0)];
            let is_upright = hull.ends().is_some_and(|(first, last)| first.row() != last.row());
            traits.extend(is_upright.then_some((upright, 1.0)));
            for cell in *hull {
                let (row, column) = (cell.row(), cell.column());
                let from_rim =
                    row.min(column).min(size.rows() - 1 - row).min(size.columns() - 1 - column);
                traits.extend([
                    (rings + from_rim.min(RINGS - 1), part),
                    (cells + size.index(cell), 1.0),
                ]);
                traits.extend([(rows + row, part), (columns + column, part)]);
            }
            merged(traits)
        };
        let classes = placements.classes().iter();
        let listed = classes.clone().map(|class| {
            class.placements.iter().map(|placement| traits_of(&placement.cells)).collect()
        });
        let placements = listed.collect();
        let appeal = classes.map(|class| vec![1.0; class.placements.len()]).collect();
        Self { traits, placements, appeal, games: 0.0 }
    }

    /// For each class of ship and each of its berths, how many times likelier than by chance it is.
    pub fn appeal(&self) -> &[Vec<f64>] {
        &self.appeal
    }

    /// Learns from a layout, and returns how many times likelier than by chance it had found it.
    pub fn add(&mut self, layout: &Layout, placements: &Placements) -> f64 {
        self.games = self.games * MEMORY + 1.0;
        self.traits.iter_mut().for_each(|each| each.seen *= MEMORY);
        let mut foresight = 1.0;
        for (index, class) in placements.classes().iter().enumerate() {
            let hulls = class.ships.iter().map(|&ship| &layout.hulls()[ship]);
            for placement in
                hulls.filter_map(|hull| class.placements.iter().position(|b| b.cells == *hull))
            {
                foresight *= self.appeal[index][placement];
                for &(each, amount) in &self.placements[index][placement] {
                    self.traits[each].seen += amount;
                }
            }
        }
        (0..STEPS).for_each(|_| self.improve(placements));
        foresight
    }

    /// One damped Newton step, for each weight by itself, toward the likeliest weights.
    fn improve(&mut self, placements: &Placements) {
        let mut expected = vec![0.0; self.traits.len()];
        for ((class, traits), appeal) in
            placements.classes().iter().zip(&self.placements).zip(&self.appeal)
        {
            let ships_a_berth = self.games * class.ships.len() as f64 / appeal.len() as f64;
            for (traits, appeal) in traits.iter().zip(appeal) {
                for &(each, amount) in traits {
                    expected[each] += ships_a_berth * appeal * amount;
                }
            }
        }
        // All of a berth's traits move at once, so each takes only a part of its step.
        const DAMPING: f64 = 0.25;
        for (each, expected) in self.traits.iter_mut().zip(expected) {
            let slope = each.seen - expected - each.weight / each.leeway;
            each.weight += DAMPING * slope / (each.seen.max(expected) + 1.0 / each.leeway);
        }
        for (traits, appeal) in self.placements.iter().zip(&mut self.appeal) {
            for (traits, appeal) in traits.iter().zip(appeal.iter_mut()) {
                let sum: f64 =
                    traits.iter().map(|&(each, amount)| self.traits[each].weight * amount).sum();
                *appeal = sum.clamp(-30.0, 30.0).exp();
            }
            let mean = appeal.iter().sum::<f64>() / appeal.len() as f64;
            appeal.iter_mut().for_each(|appeal| *appeal /= mean);
        }
    }
}

/// Adds up the amounts of a trait that stands more than once.
fn merged(mut traits: Vec<(usize, f64)>) -> Vec<(usize, f64)> {
    traits.sort_by_key(|&(each, _)| each);
    let runs = traits.chunk_by(|a, b| a.0 == b.0);
    runs.map(|run| (run[0].0, run.iter().map(|&(_, amount)| amount).sum())).collect()
}
