//! Counts the layouts that fit, and how many of them use each placement.
//!
//! A search first covers the hits, each with every ship that can. The ships that are left lie in
//! open water, and are placed one by one until three remain. Those three are not placed at all:
//! [`LastThree`] counts them by formula. So the empty classic board, with its 30 billion layouts,
//! is 14,400 placings of two ships.

mod budget;
mod compatibility;
mod last_three;
mod pair_counts;

use std::collections::BTreeMap;

use super::layout_counts::LayoutCounts;
use super::placement_index::{PlacementId, PlacementIndex};
use crate::battleship::cell_set::CellSet;
use crate::battleship::fleet::ShipId;
use budget::{Budget, OverBudget};
use compatibility::Compatibility;
use last_three::LastThree;

const PLACING_STEPS: u64 = 40;

/// The counts, unless they take more than `limit` steps, and the steps that were spent.
pub fn count(index: &PlacementIndex<'_>, limit: u64) -> (Option<LayoutCounts>, u64) {
    let mut budget = Budget { limit, spent: 0, progress: 0.0 };
    (count_within(index, &mut budget).ok(), budget.spent.min(limit))
}

fn count_within(
    index: &PlacementIndex<'_>,
    budget: &mut Budget,
) -> Result<LayoutCounts, OverBudget> {
    // The evidence has already kept the other ships away from those that have only one placement.
    let (pinned, mut unplaced): (Vec<_>, Vec<_>) =
        index.ships().partition(|&ship| index.of(ship).len() == 1);
    let pinned: Vec<PlacementId> = pinned.into_iter().flat_map(|ship| index.of(ship)).collect();
    let taken = pinned.iter().fold(CellSet::EMPTY, |taken, &id| taken | index.placement(id).zone);
    // The ships with the most placements are the best to leave to `LastThree`.
    unplaced.sort_by_key(|&ship| index.unhit(ship).len());

    let mut search = Search {
        index,
        matrix: Compatibility::new(index, budget)?,
        budget,
        unplaced,
        placed: Vec::new(),
        options: Vec::new(),
        last_threes: BTreeMap::new(),
        uses: vec![0; index.entries.len()],
    };
    let total = search.complete(&taken, 1.0)?;
    let mut placements = search.uses;
    search.last_threes.values().for_each(|last| last.add_uses(index, &mut placements));
    pinned.into_iter().for_each(|id| placements[id] = total);
    Ok(LayoutCounts { total, placements })
}

struct Search<'a> {
    index: &'a PlacementIndex<'a>,
    matrix: Compatibility,
    budget: &'a mut Budget,
    unplaced: Vec<ShipId>,
    placed: Vec<PlacementId>,
    /// A stack of the placements to try, for every level of the search.
    options: Vec<PlacementId>,
    /// For each set of ships that has been left to the last.
    last_threes: BTreeMap<Vec<ShipId>, LastThree>,
    /// For each placement, the layouts in which the search itself placed a ship there.
    uses: Vec<u64>,
}

impl Search<'_> {
    /// How many ways there are to add the unplaced ships. This is `part` of the whole search.
    fn complete(&mut self, taken: &CellSet, part: f64) -> Result<u64, OverBudget> {
        let index = self.index;
        let first = self.options.len();
        if let Some(hit) = index.first_uncovered_hit(taken) {
            self.budget.spend(PLACING_STEPS * self.unplaced.len() as u64)?;
            index.list_options(&self.unplaced, hit, taken, &mut self.options);
        } else if self.unplaced.len() > LastThree::MAX_SHIPS {
            let placements = index.unhit(self.unplaced[0]);
            self.budget.spend(4 * placements.len() as u64)?;
            self.options
                .extend(placements.filter(|&id| !index.placement(id).cells.intersects(taken)));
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

    fn place(&mut self, id: PlacementId, taken: &CellSet, part: f64) -> Result<u64, OverBudget> {
        self.budget.spend(PLACING_STEPS)?;
        let entry = &self.index.entries[id];
        let position = self.unplaced.iter().take_while(|&&ship| ship != entry.ship).count();
        self.unplaced.remove(position);
        self.placed.push(id);
        let ways = self.complete(&(*taken | entry.placement.zone), part)?;
        self.placed.pop();
        self.unplaced.insert(position, entry.ship);
        self.uses[id] += ways;
        Ok(ways)
    }

    /// How many ways there are to put the last few ships in open water.
    fn finish(&mut self) -> Result<u64, OverBudget> {
        match self.unplaced.first() {
            None => return Ok(1),
            Some(&ship) if self.index.unhit(ship).is_empty() => return Ok(0),
            Some(_) => {}
        }
        if let Some(last_three) = self.last_threes.get_mut(&self.unplaced) {
            return last_three.count(&self.matrix, &self.placed, self.budget);
        }
        let last_three = LastThree::new(self.index, &self.matrix, &self.unplaced, self.budget)?;
        let last_three = self.last_threes.entry(self.unplaced.clone()).or_insert(last_three);
        last_three.count(&self.matrix, &self.placed, self.budget)
    }
}
