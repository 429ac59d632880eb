//! How much an opponent avoids letting its ships touch.

use arena_games::battleship::{CellSet, Layout, LayoutGenerator};
use arena_games::{Purpose, Rng};

/// The weight that past games keep after each new one.
const DECAY: f64 = 0.97;
/// Before any game, it counts as having made this many contacts, as chance would have.
const PRIOR_CONTACTS: f64 = 0.7;
/// Pairs of ships that are dropped at random, to see how often they touch by chance.
const TRIALS: usize = 10_000;

/// Each array has contacts along an edge, and then those at a corner only.
pub struct Spacing {
    /// The pairs of ships that touch in a random fleet.
    by_chance: [f64; 2],
    seen: [f64; 2],
    games: f64,
}

impl Spacing {
    pub fn new(generator: &LayoutGenerator) -> Self {
        let (placements, mut rng) = (generator.placements(), Rng::new(0, Purpose::Search));
        let ships = placements.ships();
        let (mut legal, mut contacts) = (1.0, [0.0; 2]);
        for _ in 0..TRIALS {
            let pair = [rng.below(ships), rng.below(ships)];
            if let [Some(a), Some(b)] = pair.map(|ship| rng.pick(placements.of(ship)))
                && pair[0] != pair[1]
                && !a.clashes(b)
            {
                legal += 1.0;
                contact(&a.cells, &b.cells).into_iter().for_each(|kind| contacts[kind] += 1.0);
            }
        }
        let pairs = (ships * ships.saturating_sub(1) / 2) as f64;
        Self { by_chance: contacts.map(|count| pairs * count / legal), seen: [0.0; 2], games: 0.0 }
    }

    /// How likely a contact is, against chance.
    pub fn ratios(&self) -> [f64; 2] {
        [0, 1].map(|kind| {
            let expected = self.games * self.by_chance[kind];
            ((PRIOR_CONTACTS + self.seen[kind]) / (PRIOR_CONTACTS + expected)).min(1.0)
        })
    }

    /// Learns from a layout, and returns the likelihood ratio that the model gave it beforehand.
    pub fn add(&mut self, layout: &Layout) -> f64 {
        let (ratios, hulls) = (self.ratios(), layout.hulls());
        // The number of contacts is about Poisson.
        let spared = [0, 1].map(|kind| (1.0 - ratios[kind]) * self.by_chance[kind]);
        let mut log_factor = spared[0] + spared[1];
        self.games = self.games * DECAY + 1.0;
        self.seen = self.seen.map(|seen| seen * DECAY);
        for (index, hull) in hulls.iter().enumerate() {
            for kind in hulls[..index].iter().filter_map(|other| contact(hull, other)) {
                log_factor += libm::log(ratios[kind]);
                self.seen[kind] += 1.0;
            }
        }
        libm::exp(log_factor.min(30.0))
    }
}

/// 0 if they touch along an edge, and 1 if at a corner only.
pub fn contact(hull: &CellSet, other: &CellSet) -> Option<usize> {
    let touches = hull.with_all_neighbours().intersects(other);
    touches.then(|| usize::from(!hull.with_edge_neighbours().intersects(other)))
}
