//! Random layouts.
//!
//! Every ship gets a random placement, and the whole draw is rejected if two clash. That makes all
//! legal layouts equally likely, which placing the ships one after another would not. Only a fleet
//! so tight that such draws almost never succeed is packed by a search, and then Gibbs sampled. All
//! budgets are counted in steps, so that a seed gives the same layout on any machine.

mod fit_error;
mod gibbs;
mod packing;

use std::sync::Arc;

use super::cell_set::CellSet;
use super::layout::Layout;
use super::map::Map;
use super::placements::{Placement, Placements};
use crate::rng::{Purpose, Rng};
use packing::Packing;

pub use fit_error::FitError;

/// Placements tried, when a map is loaded, to learn whether uniform draws work on it.
const TRIAL_STEPS: u64 = 3_000_000;
/// Placements tried for one layout, on a map that passed the trial.
const SAMPLE_STEPS: u64 = 20 * TRIAL_STEPS;
/// Steps of the search for a first layout, before the map is refused.
const FIRST_SEARCH_STEPS: u64 = 3_000_000;
/// Steps of the search for each further layout, before the first is resampled instead.
const SEARCH_STEPS: u64 = 200_000;

/// Generates random layouts on one map.
#[derive(Clone, Debug)]
pub struct LayoutGenerator {
    map: Arc<Map>,
    placements: Placements,
    /// One legal layout, for when a search runs out of steps.
    fallback: Vec<Placement>,
    is_uniform: bool,
}

impl LayoutGenerator {
    /// Makes sure that the map's fleet fits.
    pub fn new(map: Map) -> Result<Self, FitError> {
        let placements = Placements::new(&map);
        if let Some(ship) = map.fleet.ids().find(|&ship| placements.of(ship).is_empty()) {
            let ship = &map.fleet[ship];
            return Err(FitError::Ship(ship.name.clone(), ship.shape.length(), map.size));
        }
        if map.fleet.cells() > map.water().len() {
            return Err(FitError::Crowded(map.fleet.cells(), map.water().len()));
        }
        let mut rng = Rng::new(0, Purpose::Search);
        let sampled = rejection_sample(&placements, TRIAL_STEPS, &mut rng);
        let is_uniform = sampled.is_some();
        let fallback = match sampled {
            Some(layout) => layout,
            None => Packing::new(&map, &placements).find(FIRST_SEARCH_STEPS, &mut rng)?,
        };
        Ok(Self { map: Arc::new(map), placements, fallback, is_uniform })
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn placements(&self) -> &Placements {
        &self.placements
    }

    /// Whether the fleet is loose enough for exactly uniform layouts.
    pub fn is_uniform(&self) -> bool {
        self.is_uniform
    }

    pub fn generate(&self, rng: &mut Rng) -> Layout {
        let sampled = self
            .is_uniform
            .then(|| rejection_sample(&self.placements, SAMPLE_STEPS, rng))
            .flatten();
        let layout = sampled.unwrap_or_else(|| {
            let packed = Packing::new(&self.map, &self.placements).find(SEARCH_STEPS, rng);
            gibbs::resample(&self.placements, packed.unwrap_or_else(|_| self.fallback.clone()), rng)
        });
        Layout::new_unchecked(layout.iter().map(|p| p.cells).collect())
    }
}

/// A uniform layout, if one turns up within `steps` placements.
fn rejection_sample(placements: &Placements, steps: u64, rng: &mut Rng) -> Option<Vec<Placement>> {
    let mut layout: Vec<&Placement> = Vec::with_capacity(placements.ships());
    let mut taken = CellSet::EMPTY;
    for _ in 0..steps {
        let placement = rng.pick(placements.of(layout.len()))?;
        if placement.cells.intersects(&taken) {
            layout.clear();
            taken = CellSet::EMPTY;
            continue;
        }
        taken |= placement.zone;
        layout.push(placement);
        if layout.len() == placements.ships() {
            return Some(layout.into_iter().copied().collect());
        }
    }
    None
}
