//! Samples the layouts that fit the evidence, by a Markov chain that visits all equally often.
//!
//! A step lifts some ships and puts them back at random: first on the hits that they left bare,
//! then in open water. It is kept with the Metropolis-Hastings chance, which makes up for some
//! arrangements being easier to draw than others. Any number of ships can be lifted, so every
//! layout can be reached, and no step ever has to guess its way onto all the hits at once.

use super::Tally;
use super::placement_index::{BerthId, PlacementIndex};
use crate::battleship::{CellSet, ShipId};
use crate::rng::Rng;

/// The chance of lifting one more ship.
const ONE_MORE: f64 = 0.6;

/// Counts `steps` layouts, after a tenth as many that let the `start` be forgotten.
pub fn sample(
    placement_index: &PlacementIndex<'_>,
    start: Vec<BerthId>,
    steps: u64,
    rng: &mut Rng,
) -> Tally {
    // A step costs more with every ship, so a huge fleet gets fewer.
    let steps = steps / (start.len() as u64).div_ceil(32);
    let mut chain = Chain::new(placement_index, start);
    for _ in 0..steps / 10 {
        chain.step(rng);
    }
    let mut placements = vec![0; placement_index.listings.len()];
    let mut stays: Vec<(BerthId, u64)> = chain.layout.iter().map(|&id| (id, 0)).collect();
    for now in 0..steps {
        if chain.step(rng) {
            for &id in &chain.proposal {
                let (left, since) =
                    std::mem::replace(&mut stays[placement_index.listings[id].ship], (id, now));
                placements[left] += now - since;
            }
        }
    }
    stays.into_iter().for_each(|(id, since)| placements[id] += steps - since);
    Tally { total: steps, placements }
}

struct Chain<'a> {
    placement_index: &'a PlacementIndex<'a>,
    /// The ships that have a choice. Those lifted by a step come first.
    movable: Vec<ShipId>,
    layout: Vec<BerthId>,
    proposal: Vec<BerthId>,
    waiting: Vec<ShipId>,
    options: Vec<BerthId>,
}

impl<'a> Chain<'a> {
    fn new(placement_index: &'a PlacementIndex<'a>, layout: Vec<BerthId>) -> Self {
        let movable =
            placement_index.ships().filter(|&ship| placement_index.of(ship).len() > 1).collect();
        let (proposal, waiting, options) = Default::default();
        Self { placement_index, movable, layout, proposal, waiting, options }
    }

    /// Says whether ships moved to the berths of `self.proposal`.
    fn step(&mut self, rng: &mut Rng) -> bool {
        let mut lifted = 0;
        while lifted < self.movable.len() && (lifted == 0 || rng.fraction() < ONE_MORE) {
            let next = lifted + rng.below(self.movable.len() - lifted);
            self.movable.swap(lifted, next);
            lifted += 1;
        }
        let ships = self.layout.iter().enumerate();
        let staying = ships.filter(|(ship, _)| !self.movable[..lifted].contains(ship));
        let taken = staying.fold(CellSet::EMPTY, |taken, (_, &id)| {
            taken | self.placement_index.placement(id).zone
        });
        let Some(old_odds) = self.put_down(lifted, taken, None) else { return false };
        let Some(new_odds) = self.put_down(lifted, taken, Some(rng)) else { return false };
        let is_kept = rng.fraction() * old_odds < new_odds;
        if is_kept {
            self.proposal
                .iter()
                .for_each(|&id| self.layout[self.placement_index.listings[id].ship] = id);
        }
        is_kept
    }

    /// Puts the lifted ships into `self.proposal`: at random, or with no `rng` where they were.
    /// Returns N, where 1 in N random tries would do just that, unless it ran into a dead end.
    fn put_down(
        &mut self,
        lifted: usize,
        mut taken: CellSet,
        mut rng: Option<&mut Rng>,
    ) -> Option<f64> {
        let placement_index = self.placement_index;
        self.proposal.clear();
        self.waiting.clear();
        self.waiting.extend(&self.movable[..lifted]);
        let mut odds = 1.0;
        while let Some(hit) = placement_index.first_bare_hit(&taken) {
            self.options.clear();
            placement_index.list_options(&self.waiting, hit, &taken, &mut self.options);
            let id = *match &mut rng {
                Some(rng) => rng.pick(&self.options)?,
                None => self
                    .options
                    .iter()
                    .find(|&&id| self.layout[placement_index.listings[id].ship] == id)?,
            };
            odds *= self.options.len() as f64;
            taken |= placement_index.placement(id).zone;
            self.waiting.retain(|&ship| ship != placement_index.listings[id].ship);
            self.proposal.push(id);
        }
        for &ship in &self.waiting {
            let mut clear = placement_index.clear(ship);
            odds *= clear.len() as f64;
            let id = match &mut rng {
                Some(rng) => clear.nth(rng.below(clear.len()))?,
                None => self.layout[ship],
            };
            if placement_index.placement(id).cells.intersects(&taken) {
                return None;
            }
            taken |= placement_index.placement(id).zone;
            self.proposal.push(id);
        }
        Some(odds)
    }
}
