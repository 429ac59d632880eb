//! Samples the layouts that fit the evidence, by a Markov chain that visits all equally often.
//!
//! A step removes some ships and puts them back at random: first on the hits left uncovered, then
//! in open water. It is accepted with the Metropolis-Hastings probability, which corrects for some
//! arrangements being easier to draw than others. Any number of ships can move, so every layout can
//! be reached, and no step ever has to guess its way onto all the hits at once.

use super::layout_counts::LayoutCounts;
use super::placement_index::{PlacementId, PlacementIndex};
use crate::battleship::cell_set::CellSet;
use crate::battleship::fleet::ShipId;
use crate::rng::Rng;

/// The chance that a step moves one more ship.
const ONE_MORE: f64 = 0.6;

/// Counts `steps` layouts, after a burn-in of a tenth as many.
pub fn sample(
    index: &PlacementIndex<'_>,
    start: Vec<PlacementId>,
    steps: u64,
    rng: &mut Rng,
) -> LayoutCounts {
    // A step costs more with every ship, so a huge fleet gets fewer.
    let steps = steps / (start.len() as u64).div_ceil(32);
    let mut chain = Chain::new(index, start);
    for _ in 0..steps / 10 {
        chain.step(rng);
    }
    let mut placements = vec![0; index.entries.len()];
    let mut held: Vec<(PlacementId, u64)> = chain.layout.iter().map(|&id| (id, 0)).collect();
    for now in 0..steps {
        if chain.step(rng) {
            for &id in &chain.proposal {
                let (old, since) = std::mem::replace(&mut held[index.entries[id].ship], (id, now));
                placements[old] += now - since;
            }
        }
    }
    held.into_iter().for_each(|(id, since)| placements[id] += steps - since);
    LayoutCounts { total: steps, placements }
}

struct Chain<'a> {
    index: &'a PlacementIndex<'a>,
    /// The ships with more than one placement. Those that a step moves come first.
    movable: Vec<ShipId>,
    layout: Vec<PlacementId>,
    proposal: Vec<PlacementId>,
    unplaced: Vec<ShipId>,
    options: Vec<PlacementId>,
}

impl<'a> Chain<'a> {
    fn new(index: &'a PlacementIndex<'a>, layout: Vec<PlacementId>) -> Self {
        let movable = index.ships().filter(|&ship| index.of(ship).len() > 1).collect();
        let (proposal, unplaced, options) = Default::default();
        Self { index, movable, layout, proposal, unplaced, options }
    }

    /// Says whether ships moved to the placements of `self.proposal`.
    fn step(&mut self, rng: &mut Rng) -> bool {
        let mut moved = 0;
        while moved < self.movable.len() && (moved == 0 || rng.fraction() < ONE_MORE) {
            let next = moved + rng.below(self.movable.len() - moved);
            self.movable.swap(moved, next);
            moved += 1;
        }
        let ships = self.layout.iter().enumerate();
        let staying = ships.filter(|(ship, _)| !self.movable[..moved].contains(ship));
        let taken =
            staying.fold(CellSet::EMPTY, |taken, (_, &id)| taken | self.index.placement(id).zone);
        let Some(old_odds) = self.propose(moved, taken, None) else { return false };
        let Some(new_odds) = self.propose(moved, taken, Some(rng)) else { return false };
        let is_accepted = rng.fraction() * old_odds < new_odds;
        if is_accepted {
            self.proposal.iter().for_each(|&id| self.layout[self.index.entries[id].ship] = id);
        }
        is_accepted
    }

    /// Puts the moved ships into `self.proposal`: at random, or with no `rng` where they were.
    /// Returns the inverse of the probability of that proposal, or `None` at a dead end.
    fn propose(
        &mut self,
        moved: usize,
        mut taken: CellSet,
        mut rng: Option<&mut Rng>,
    ) -> Option<f64> {
        let index = self.index;
        self.proposal.clear();
        self.unplaced.clear();
        self.unplaced.extend(&self.movable[..moved]);
        let mut odds = 1.0;
        while let Some(hit) = index.first_uncovered_hit(&taken) {
            self.options.clear();
            index.list_options(&self.unplaced, hit, &taken, &mut self.options);
            let id = *match &mut rng {
                Some(rng) => rng.pick(&self.options)?,
                None => {
                    self.options.iter().find(|&&id| self.layout[index.entries[id].ship] == id)?
                }
            };
            odds *= self.options.len() as f64;
            taken |= index.placement(id).zone;
            self.unplaced.retain(|&ship| ship != index.entries[id].ship);
            self.proposal.push(id);
        }
        for &ship in &self.unplaced {
            let mut unhit = index.unhit(ship);
            odds *= unhit.len() as f64;
            let id = match &mut rng {
                Some(rng) => unhit.nth(rng.below(unhit.len()))?,
                None => self.layout[ship],
            };
            if index.placement(id).cells.intersects(&taken) {
                return None;
            }
            taken |= index.placement(id).zone;
            self.proposal.push(id);
        }
        Some(odds)
    }
}
