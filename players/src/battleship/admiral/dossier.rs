//! What an opponent's revealed fleets say of its next one.
//!
//! Each theory of how it hides is trusted as far as it foresaw those fleets better than chance
//! did. Against an opponent that hides at random, all of them soon count for nothing.

use std::collections::VecDeque;

use arena_games::battleship::{CellSet, Layout, LayoutGenerator, Touching};
use arena_games::rng::{Purpose, Rng};

use super::taste::Taste;

/// From wary to credulous.
const BOLDNESS: [f64; 3] = [0.3, 2.0, 12.0];
/// The odds of a theory against chance, before any game, and the least and most that they can be:
/// an opponent may change its ways.
const FIRST_ODDS: f64 = 0.02;
const ODDS: (f64, f64) = (1e-3, 1e4);
/// Even a true theory is taken to fail this often.
pub const LAPSES: f64 = 0.03;
/// How many of the latest fleets are looked out for.
const REMEMBERED: usize = 256;

pub struct Dossier {
    tastes: Vec<Theory<Taste>>,
    spacings: Vec<Theory<Spacing>>,
    /// The cells of its fleets, the latest first.
    fleets: VecDeque<CellSet>,
    /// Of its recent fleets, how many there were and how many it had used before.
    recent: f64,
    repeats: f64,
}

struct Theory<T> {
    about: T,
    /// Against its hiding at random.
    odds: f64,
}

/// Keeping ships further apart than the rules ask.
struct Spacing {
    rule: Touching,
    /// How often a random fleet does so.
    by_chance: f64,
}

impl<T> Theory<T> {
    fn new(about: T) -> Self {
        Self { about, odds: FIRST_ODDS }
    }

    /// `foresight` is how many times likelier than by chance the theory found a fleet.
    fn judge(&mut self, foresight: f64) {
        self.odds *= LAPSES + (1.0 - LAPSES) * foresight;
    }
}

impl Dossier {
    pub fn new(generator: &LayoutGenerator) -> Self {
        let map = generator.map();
        let tastes = BOLDNESS
            .map(|boldness| Theory::new(Taste::new(map.size, generator.placements(), boldness)));
        let stricter: &[Touching] = match map.rules.touching {
            Touching::Yes => &[Touching::Corners, Touching::No],
            Touching::Corners => &[Touching::No],
            Touching::No => &[],
        };
        let spacing =
            |&rule| Theory::new(Spacing { rule, by_chance: spaced_by_chance(generator, rule) });
        let spacings = stricter.iter().map(spacing).collect();
        Self { tastes: tastes.into(), spacings, fleets: VecDeque::new(), recent: 0.0, repeats: 0.0 }
    }

    pub fn add(&mut self, layout: &Layout, generator: &LayoutGenerator) {
        for taste in &mut self.tastes {
            let foresight = taste.about.add(layout, generator.placements());
            taste.judge(foresight);
        }
        for spacing in &mut self.spacings {
            let Spacing { rule, by_chance } = spacing.about;
            spacing.judge(if is_spaced(layout.hulls(), rule) { 1.0 / by_chance } else { 0.0 });
        }
        bound(&mut self.tastes);
        bound(&mut self.spacings);

        const MEMORY: f64 = 0.9;
        let is_repeat = self.fleets.contains(&layout.cells());
        self.recent = self.recent * MEMORY + 1.0;
        self.repeats = self.repeats * MEMORY + f64::from(is_repeat);
        self.fleets.push_front(layout.cells());
        self.fleets.truncate(REMEMBERED);
    }

    /// The fleets that it may use again, each with the probability that it will.
    pub fn reruns(&self) -> Vec<(CellSet, f64)> {
        let rate =
            ((self.repeats + 0.05 / self.recent.max(1.0)) / self.recent.max(1.0)).min(1.0 - LAPSES);
        let freshness = |age: usize| 1.0 / (2 + age) as f64;
        let total: f64 = (0..self.fleets.len()).map(freshness).sum();
        self.fleets
            .iter()
            .enumerate()
            .map(|(age, &cells)| (cells, rate * freshness(age) / total))
            .collect()
    }

    /// The stricter rule that it seems to place by, and the probability that it does.
    pub fn spacing(&self) -> Option<(Touching, f64)> {
        let best = self.spacings.iter().max_by(|a, b| a.odds.total_cmp(&b.odds))?;
        (best.odds > 0.25).then(|| (best.about.rule, best.odds / (1.0 + best.odds)))
    }

    /// For each class of ship and each of its berths, how many times likelier than by chance it
    /// is, if the opponent seems to have a taste at all.
    pub fn appeal(&self) -> Option<Vec<Vec<f64>>> {
        let odds: f64 = self.tastes.iter().map(|taste| taste.odds).sum();
        let shape = self.tastes.first().filter(|_| odds > 0.1)?.about.appeal();
        let blend = |class: usize, placement: usize| {
            let appeals =
                self.tastes.iter().map(|taste| taste.odds * taste.about.appeal()[class][placement]);
            (1.0 + appeals.sum::<f64>()) / (1.0 + odds)
        };
        let classes = shape.iter().enumerate();
        Some(
            classes
                .map(|(class, placements)| {
                    (0..placements.len()).map(|placement| blend(class, placement)).collect()
                })
                .collect(),
        )
    }
}

/// Keeps the odds of rival theories within [`ODDS`], and the best in front.
fn bound<T>(theories: &mut [Theory<T>]) {
    let excess =
        theories.iter().map(|theory| theory.odds.min(f64::MAX) / ODDS.1).fold(1.0, f64::max);
    for theory in theories {
        theory.odds = (theory.odds / excess).clamp(ODDS.0, ODDS.1);
    }
}

fn is_spaced(hulls: &[CellSet], rule: Touching) -> bool {
    let mut taken = CellSet::EMPTY;
    hulls.iter().all(|hull| {
        let is_clear = !hull.intersects(&taken);
        taken |= rule.zone(hull);
        is_clear
    })
}

/// The share of legal layouts that also keep `rule`, estimated from ships dropped at random.
fn spaced_by_chance(generator: &LayoutGenerator, rule: Touching) -> f64 {
    let (map, mut rng) = (generator.map(), Rng::new(0, Purpose::Search));
    let (mut legal, mut spaced) = (2.0, 1.0);
    for _ in 0..10_000 / map.fleet.ships().len() {
        let dropped = map.fleet.ids().filter_map(|ship| rng.pick(generator.placements().of(ship)));
        let hulls: Vec<CellSet> = dropped.map(|placement| placement.cells).collect();
        legal += f64::from(is_spaced(&hulls, map.rules.touching));
        spaced += f64::from(is_spaced(&hulls, rule));
    }
    spaced / legal
}
