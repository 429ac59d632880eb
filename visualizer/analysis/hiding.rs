//! How well each bot hides: the shots that `density` needs for its fleets.
//!
//! A game ends when one fleet is sunk, so the log does not say how long the other would have lasted.

use arena_games::battleship::{Layout, LayoutGenerator, Map, Placements};
use arena_games::{Purpose, Rng};
use arena_players::battleship::{shots_to_sink, steps_to_sink};
use arena_stats::{Mean, Place};

use super::figure::{Figure, SampledFigure};
use super::sample::{Sample, Source, in_parallel};

const MAX_FLEETS: usize = 1000;
/// Enough for that many classic fleets.
const MAX_STEPS: usize = 320_000_000;
/// They are what a bot's fleets are compared with, so they should have the smaller error.
const MAX_RANDOM_FLEETS: usize = 600;

pub struct Hiding(Sample<Layout>);

impl Hiding {
    pub fn new() -> Self {
        Self(Sample::new(MAX_FLEETS))
    }

    pub fn offer(&mut self, source: Source, layout: &Layout) {
        self.0.offer(source, || layout.clone());
    }

    /// By the bot's index, and the same figure for random fleets.
    pub fn figures(
        mut self,
        map: &Map,
        placements: &Placements,
    ) -> (Vec<Option<SampledFigure>>, Option<Figure>) {
        let affordable = MAX_STEPS / steps_to_sink(map, placements).max(1);
        let fleets = self.0.shuffled();
        let measurements = in_parallel(fleets.len().min(affordable), |index| {
            let ((source, layout), mut rng) = (&fleets[index], rng_of(index));
            (*source, shots_to_sink(map, placements, layout, &mut rng) as f64, 1.0)
        });
        let random = (10 * measurements.len()).min(MAX_RANDOM_FLEETS).min(affordable);
        (self.0.figures(measurements), of_random_fleets(map, random))
    }
}

fn of_random_fleets(map: &Map, count: usize) -> Option<Figure> {
    let generator = LayoutGenerator::new(map.clone()).ok()?;
    let shots = in_parallel(count, |index| {
        let mut rng = rng_of(MAX_FLEETS + index);
        shots_to_sink(map, generator.placements(), &generator.generate(&mut rng), &mut rng)
    });
    let mut mean = Mean::default();
    for (game, shots) in (0..).zip(shots) {
        mean.add(Place { set: game, game }, shots as f64, 1.0);
    }
    Figure::of(&mean)
}

fn rng_of(index: usize) -> Rng {
    Rng::new(index as u64, Purpose::Player)
}
