//! Counts the layouts that fit, and how many of them use each berth.
//!
//! A search first covers the hits, each with every ship that can. The ships that are left lie in
//! open water, and are placed one by one until three remain. Those three are not placed at all:
//! the [`Finale`] counts them by formula. So the empty classic board, with its 30 billion layouts,
//! is 14,400 placings of two ships.

mod company;
mod finale;
mod fits;

use std::collections::BTreeMap;

use super::Tally;
use super::roster::{BerthId, Roster};
use crate::battleship::{CellSet, ShipId};
use finale::Finale;
use fits::Fits;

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

pub fn count(roster: &Roster<'_>, limit: u64) -> Result<Tally, OverBudget> {
    // The evidence has already kept the other ships away from those that have only one berth.
    let (pinned, mut waiting): (Vec<_>, Vec<_>) =
        roster.ships().partition(|&ship| roster.of(ship).len() == 1);
    let pinned: Vec<BerthId> = pinned.into_iter().flat_map(|ship| roster.of(ship)).collect();
    let taken = pinned.iter().fold(CellSet::EMPTY, |taken, &id| taken | roster.berth(id).zone);
    // The ships with the most berths are the best to leave to the finale.
    waiting.sort_by_key(|&ship| roster.clear(ship).len());

    let mut budget = Budget { limit, spent: 0, progress: 0.0 };
    let mut search = Search {
        roster,
        fits: Fits::new(roster, &mut budget)?,
        budget,
        waiting,
        placed: Vec::new(),
        options: Vec::new(),
        finales: BTreeMap::new(),
        uses: vec![0; roster.listings.len()],
    };
    let total = search.complete(&taken, 1.0)?;
    let mut berths = search.uses;
    search.finales.values().for_each(|finale| finale.add_uses(roster, &mut berths));
    pinned.into_iter().for_each(|id| berths[id] = total);
    Ok(Tally { total, berths })
}

struct Search<'a> {
    roster: &'a Roster<'a>,
    fits: Fits,
    budget: Budget,
    waiting: Vec<ShipId>,
    placed: Vec<BerthId>,
    /// A stack of the berths to try, for every level of the search.
    options: Vec<BerthId>,
    /// For each set of ships that has been left to the last.
    finales: BTreeMap<Vec<ShipId>, Finale>,
    /// For each berth, the layouts in which the search itself placed a ship there.
    uses: Vec<u64>,
}

impl Search<'_> {
    /// How many ways there are to add the waiting ships. This is that `part` of the whole search.
    fn complete(&mut self, taken: &CellSet, part: f64) -> Result<u64, OverBudget> {
        let roster = self.roster;
        let first = self.options.len();
        if let Some(hit) = roster.first_bare_hit(taken) {
            self.budget.spend(PLACING * self.waiting.len() as u64)?;
            roster.list_options(&self.waiting, hit, taken, &mut self.options);
        } else if self.waiting.len() > Finale::MOST_SHIPS {
            let berths = roster.clear(self.waiting[0]);
            self.budget.spend(4 * berths.len() as u64)?;
            self.options.extend(berths.filter(|&id| !roster.berth(id).cells.intersects(taken)));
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
        let listing = &self.roster.listings[id];
        let place_in_line = self.waiting.iter().take_while(|&&ship| ship != listing.ship).count();
        self.waiting.remove(place_in_line);
        self.placed.push(id);
        let ways = self.complete(&(*taken | listing.berth.zone), part)?;
        self.placed.pop();
        self.waiting.insert(place_in_line, listing.ship);
        self.uses[id] += ways;
        Ok(ways)
    }

    /// How many ways there are to put the last few ships in open water.
    fn finish(&mut self) -> Result<u64, OverBudget> {
        match self.waiting.first() {
            None => return Ok(1),
            Some(&ship) if self.roster.clear(ship).is_empty() => return Ok(0),
            Some(_) => {}
        }
        if let Some(finale) = self.finales.get_mut(&self.waiting) {
            return finale.count(&self.fits, &self.placed, &mut self.budget);
        }
        let finale = Finale::new(self.roster, &self.fits, &self.waiting, &mut self.budget)?;
        let finale = self.finales.entry(self.waiting.clone()).or_insert(finale);
        finale.count(&self.fits, &self.placed, &mut self.budget)
    }
}
