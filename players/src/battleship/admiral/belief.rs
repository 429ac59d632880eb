//! Where one opponent's ships are thought to be, during a game.
//!
//! Three stories are weighed: it hides at random, it follows its habits, or it uses a fleet
//! again. Each gains as it foretells the hits and misses better than the others.

use arena_games::battleship::{
    CellSet, CellValues, Evidence, LayoutGenerator, Map, Observation, Placements, Rules, SeatView,
    Touching,
};

use super::dossier::{Dossier, LAPSES};
use super::oracle::Oracle;
use crate::battleship::shares;

pub struct Belief {
    at_random: Story,
    habits: Option<(Habits, Story)>,
    /// Earlier fleets that still fit, each with its weight.
    reruns: Vec<(CellSet, f64)>,
    /// How many of the chart's shots have been weighed.
    shots_weighed: usize,
}

struct Story {
    weight: f64,
    /// What it last said of each cell.
    forecast: Option<CellValues>,
}

struct Habits {
    /// The map with the touching rule that the opponent keeps, and the berths on that.
    map: Map,
    placements: Placements,
    /// For each class of ship and each of its berths, how many times likelier than by chance it is.
    appeal: Option<Vec<Vec<f64>>>,
}

/// What is believed at one move.
pub struct Outlook<'a> {
    pub evidence: Evidence<'a>,
    /// The probability of each berth of the evidence, unless the fleet is an earlier one.
    pub shares: Vec<Vec<f64>>,
    /// The rule that the ships most likely keep.
    pub touching: Touching,
    /// The probability of an earlier fleet, and for each cell of one that has a ship there.
    pub rerun: (f64, CellValues),
    /// For each cell, the probability that a ship lies there, all in all.
    pub heat: CellValues,
}

impl Belief {
    pub fn new(dossier: &Dossier, generator: &LayoutGenerator) -> Self {
        let reruns = dossier.reruns();
        let fresh = 1.0 - reruns.iter().map(|(_, weight)| weight).sum::<f64>();
        let (spacing, appeal) = (dossier.spacing(), dossier.appeal());
        let has_habits = spacing.is_some() || appeal.is_some();
        let (touching, trust) =
            spacing.unwrap_or((generator.map().rules.touching, f64::from(has_habits)));
        let trust = trust * (1.0 - LAPSES);
        let habits = has_habits.then(|| {
            let map = Map {
                rules: Rules { touching, ..generator.map().rules },
                ..Map::clone(generator.map())
            };
            (Habits { placements: Placements::new(&map), map, appeal }, Story::new(fresh * trust))
        });
        Self { at_random: Story::new(fresh * (1.0 - trust)), habits, reruns, shots_weighed: 0 }
    }

    pub fn outlook<'a>(
        &mut self,
        oracle: &mut Oracle,
        view: &'a SeatView,
        observation: &Observation,
    ) -> Outlook<'a> {
        self.weigh_new_shots(observation);
        let evidence = Evidence::new(&view.map, &view.placements, observation);
        let mut shares = match oracle.shares(view.map.rules.touching, observation, &evidence) {
            Some(shares) => shares.to_vec(),
            None => shares::fitted(&evidence, shares::even(&evidence)),
        };
        let mut heat = shares::heat(&evidence, &shares);
        self.at_random.forecast = Some(heat.clone());
        let (mut weight, mut touching) = (self.at_random.weight, view.map.rules.touching);

        let by_habit = self
            .habits
            .as_ref()
            .and_then(|(habits, _)| habits.shares(oracle, view, observation, &evidence, &shares));
        match (by_habit, &mut self.habits) {
            (Some(by_habit), Some((habits, story))) => {
                if story.weight > weight {
                    touching = habits.map.rules.touching;
                }
                story.forecast = Some(shares::heat(&evidence, &by_habit));
                weight += story.weight;
                for (share, by_habit) in shares.iter_mut().flatten().zip(by_habit.iter().flatten())
                {
                    *share += (by_habit - *share) * story.weight / weight;
                }
                heat = shares::heat(&evidence, &shares);
            }
            _ => self.habits = None,
        }

        let total = weight + self.reruns.iter().map(|(_, weight)| weight).sum::<f64>();
        let mut rerun = CellValues::zero(evidence.size);
        self.reruns.iter().for_each(|(cells, weight)| rerun.add(cells, weight / total));
        let heat =
            CellValues::from_fn(evidence.size, |cell| heat[cell] * weight / total + rerun[cell]);
        Outlook { evidence, shares, touching, rerun: (1.0 - weight / total, rerun), heat }
    }

    fn weigh_new_shots(&mut self, observation: &Observation) {
        for (cell, report) in observation.shots().iter().skip(self.shots_weighed) {
            self.reruns.retain(|(cells, _)| cells.contains(*cell) == report.is_hit());
            let habits = self.habits.as_mut().map(|(_, story)| story);
            for story in habits.into_iter().chain([&mut self.at_random]) {
                // In a salvo, or among several shooters, the forecast is some shots old.
                let hit =
                    story.forecast.as_ref().map_or(0.5, |heat| heat[*cell]).clamp(0.001, 0.999);
                let foretold = if report.is_hit() { hit } else { 1.0 - hit };
                story.weight = (story.weight * foretold).max(f64::MIN_POSITIVE);
            }
        }
        self.shots_weighed = observation.shots().len();
    }
}

impl Story {
    fn new(weight: f64) -> Self {
        Self { weight, forecast: None }
    }
}

impl Habits {
    /// The probability of each berth of `evidence` if the habits hold, unless they cannot.
    fn shares(
        &self,
        oracle: &mut Oracle,
        view: &SeatView,
        observation: &Observation,
        evidence: &Evidence<'_>,
        at_random: &[Vec<f64>],
    ) -> Option<Vec<Vec<f64>>> {
        let mut shares = at_random.to_vec();
        if self.map != view.map {
            let spaced = Evidence::new(&self.map, &self.placements, observation);
            let spaced_shares = oracle.shares(self.map.rules.touching, observation, &spaced)?;
            for (ship, shares) in shares.iter_mut().enumerate() {
                let mut by_number = vec![0.0; view.placements.of(ship).len()];
                for (placement, &share) in spaced.ships[ship].iter().zip(&spaced_shares[ship]) {
                    by_number[placement.number] = share;
                }
                *shares = evidence.ships[ship]
                    .iter()
                    .map(|placement| by_number[placement.number])
                    .collect();
            }
        }
        let Some(appeal) = &self.appeal else { return Some(shares) };
        for (class, appeal) in view.placements.classes().iter().zip(appeal) {
            for &ship in &class.ships {
                for (share, placement) in shares[ship].iter_mut().zip(&evidence.ships[ship]) {
                    *share *= appeal[placement.number];
                }
            }
        }
        Some(shares::fitted(evidence, shares))
    }
}
