//! Counts the layouts that fit, and how many of them use each berth.
//!
//! A search first covers the hits, each with every ship that can. The ships that are left lie in
//! open water, and are placed one by one until three remain. Those three are not placed at all:
//! the [`LastThree`] counts them by formula. So the empty classic board, with its 30 billion layouts,
//! is 14,400 placings of two ships.

mod compatibility;
mod last_three;
mod pair_counts;

use std::collections::BTreeMap;

use super::Tally;
use super::placement_index::{BerthId, PlacementIndex};
use crate::battleship::{CellSet, ShipId};
use compatibility::Compatibility;
use last_three::LastThree;

/// What placing one ship costs, in steps.
const PLACING: u64 = 40;

/// The count would take too long, or too much memory.
#[derive(Debug)]
pub struct OverBudget;

/// Steps that may be spent. It gives up early on a count that is going too slowly to end in time.
struct Budget {
    limit: u64,
    spent: u64,
    /// The part of the search that is done, taking all branches of a node to be equally large.
    progress: f64,
}

impl Budget {
    /// The part of the limit that may be spent before there is any progress to go by.
    const TO_BEGIN: f64 = 0.08;
    /// How much dearer than the rest an early branch may be.
    const UNEVENNESS: f64 = 4.0;

    fn spend(&mut self, steps: u64) -> Result<(), OverBudget> {
        self.spent += steps;
        let allowed = (Self::TO_BEGIN + Self::UNEVENNESS * self.progress).min(1.0);
        if self.spent as f64 <= allowed * self.limit as f64 { Ok(()) } else { Err(OverBudget) }
    }
}

pub fn count(placement_index: &PlacementIndex<'_>, limit: u64) -> Result<Tally, OverBudget> {
    // The evidence has already kept the other ships away from those that have only one berth.
    let (pinned, mut waiting): (Vec<_>, Vec<_>) =
        placement_index.ships().partition(|&ship| placement_index.of(ship).len() == 1);
    let pinned: Vec<BerthId> =
        pinned.into_iter().flat_map(|ship| placement_index.of(ship)).collect();
    let taken =
        pinned.iter().fold(CellSet::EMPTY, |taken, &id| taken | placement_index.placement(id).zone);
    // The ships with the most berths are the best to leave to the finale.
    waiting.sort_by_key(|&ship| placement_index.clear(ship).len());

    let mut budget = Budget { limit, spent: 0, progress: 0.0 };
    let mut search = Search {
        placement_index,
        fits: Compatibility::new(placement_index, &mut budget)?,
        budget,
        waiting,
        placed: Vec::new(),
        options: Vec::new(),
        finales: BTreeMap::new(),
        uses: vec![0; placement_index.listings.len()],
    };
    let total = search.complete(&taken, 1.0)?;
    let mut placements = search.uses;
    search.finales.values().for_each(|finale| finale.add_uses(placement_index, &mut placements));
    pinned.into_iter().for_each(|id| placements[id] = total);
    Ok(Tally { total, placements })
}

struct Search<'a> {
    placement_index: &'a PlacementIndex<'a>,
    fits: Compatibility,
    budget: Budget,
    waiting: Vec<ShipId>,
    placed: Vec<BerthId>,
    /// A stack of the berths to try, for every level of the search.
    options: Vec<BerthId>,
    /// For each set of ships that has been left to the last.
    finales: BTreeMap<Vec<ShipId>, LastThree>,
    /// For each berth, the layouts in which the search itself placed a ship there.
    uses: Vec<u64>,
}

impl Search<'_> {
    /// How many ways there are to add the waiting ships. This is that `part` of the whole search.
    fn complete(&mut self, taken: &CellSet, part: f64) -> Result<u64, OverBudget> {
        let placement_index = self.placement_index;
        let first = self.options.len();
        if let Some(hit) = placement_index.first_bare_hit(taken) {
            self.budget.spend(PLACING * self.waiting.len() as u64)?;
            placement_index.list_options(&self.waiting, hit, taken, &mut self.options);
        } else if self.waiting.len() > LastThree::MOST_SHIPS {
            let placements = placement_index.clear(self.waiting[0]);
            self.budget.spend(4 * placements.len() as u64)?;
            self.options.extend(
                placements.filter(|&id| !placement_index.placement(id).cells.intersects(taken)),
            );
        } else {
            self.budget.progress += part;
            return self.finish();
        }
        let options = first..self.options.len();
        if options.is_empty() {
            self.budget.progress += part;
        }
        let mut ways = 0;
        for option in options.clone() {
            ways += self.place(self.options[option], taken, part / options.len() as f64)?;
        }
        self.options.truncate(first);
        Ok(ways)
    }

    fn place(&mut self, id: BerthId, taken: &CellSet, part: f64) -> Result<u64, OverBudget> {
        self.budget.spend(PLACING)?;
        let listing = &self.placement_index.listings[id];
        let place_in_line = self.waiting.iter().take_while(|&&ship| ship != listing.ship).count();
        self.waiting.remove(place_in_line);
        self.placed.push(id);
        let ways = self.complete(&(*taken | listing.placement.zone), part)?;
        self.placed.pop();
        self.waiting.insert(place_in_line, listing.ship);
        self.uses[id] += ways;
        Ok(ways)
    }

    /// How many ways there are to put the last few ships in open water.
    fn finish(&mut self) -> Result<u64, OverBudget> {
        match self.waiting.first() {
            None => return Ok(1),
            Some(&ship) if self.placement_index.clear(ship).is_empty() => return Ok(0),
            Some(_) => {}
        }
        if let Some(finale) = self.finales.get_mut(&self.waiting) {
            return finale.count(&self.fits, &self.placed, &mut self.budget);
        }
        let finale =
            LastThree::new(self.placement_index, &self.fits, &self.waiting, &mut self.budget)?;
        let finale = self.finales.entry(self.waiting.clone()).or_insert(finale);
        finale.count(&self.fits, &self.placed, &mut self.budget)
    }
}
