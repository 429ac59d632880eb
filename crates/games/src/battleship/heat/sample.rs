//! Samples the layouts that fit the evidence, by a Markov chain that visits all equally often.
//!
//! A step lifts some ships and puts them back at random: first on the hits that they left bare,
//! then in open water. It is kept with the Metropolis-Hastings chance, which makes up for some
//! arrangements being easier to draw than others. Any number of ships can be lifted, so every
//! layout can be reached, and no step ever has to guess its way onto all the hits at once.

use super::Tally;
use super::roster::{BerthId, Roster};
use crate::battleship::{CellSet, ShipId};
use crate::chance::Chance;

/// The chance of lifting one more ship.
const ONE_MORE: f64 = 0.6;

/// Counts `steps` layouts, after a tenth as many that let the `start` be forgotten.
pub fn sample(roster: &Roster<'_>, start: Vec<BerthId>, steps: u64, chance: &mut Chance) -> Tally {
    // A step costs more with every ship, so a huge fleet gets fewer.
    let steps = steps / (start.len() as u64).div_ceil(32);
    let mut chain = Chain::new(roster, start);
    for _ in 0..steps / 10 {
        chain.step(chance);
    }
    let mut berths = vec![0; roster.listings.len()];
    let mut stays: Vec<(BerthId, u64)> = chain.layout.iter().map(|&id| (id, 0)).collect();
    for now in 0..steps {
        if chain.step(chance) {
            for &id in &chain.proposal {
                let (left, since) =
                    std::mem::replace(&mut stays[roster.listings[id].ship], (id, now));
                berths[left] += now - since;
            }
        }
    }
    stays.into_iter().for_each(|(id, since)| berths[id] += steps - since);
    Tally { total: steps, berths }
}

struct Chain<'a> {
    roster: &'a Roster<'a>,
    /// The ships that have a choice. Those lifted by a step come first.
    movable: Vec<ShipId>,
    layout: Vec<BerthId>,
    proposal: Vec<BerthId>,
    waiting: Vec<ShipId>,
    options: Vec<BerthId>,
}

impl<'a> Chain<'a> {
    fn new(roster: &'a Roster<'a>, layout: Vec<BerthId>) -> Self {
        let movable = roster.ships().filter(|&ship| roster.of(ship).len() > 1).collect();
        let (proposal, waiting, options) = Default::default();
        Self { roster, movable, layout, proposal, waiting, options }
    }

    /// Says whether ships moved to the berths of `self.proposal`.
    fn step(&mut self, chance: &mut Chance) -> bool {
        let mut lifted = 0;
        while lifted < self.movable.len() && (lifted == 0 || chance.fraction() < ONE_MORE) {
            let next = lifted + chance.below(self.movable.len() - lifted);
            self.movable.swap(lifted, next);
            lifted += 1;
        }
        let ships = self.layout.iter().enumerate();
        let staying = ships.filter(|(ship, _)| !self.movable[..lifted].contains(ship));
        let taken =
            staying.fold(CellSet::EMPTY, |taken, (_, &id)| taken | self.roster.berth(id).zone);
        let Some(old_odds) = self.put_down(lifted, taken, None) else { return false };
        let Some(new_odds) = self.put_down(lifted, taken, Some(chance)) else { return false };
        let is_kept = chance.fraction() * old_odds < new_odds;
        if is_kept {
            self.proposal.iter().for_each(|&id| self.layout[self.roster.listings[id].ship] = id);
        }
        is_kept
    }

    /// Puts the lifted ships into `self.proposal`: at random, or with no `chance` where they were.
    /// Returns N, where 1 in N random tries would do just that, unless it ran into a dead end.
    fn put_down(
        &mut self,
        lifted: usize,
        mut taken: CellSet,
        mut chance: Option<&mut Chance>,
    ) -> Option<f64> {
        let roster = self.roster;
        self.proposal.clear();
        self.waiting.clear();
        self.waiting.extend(&self.movable[..lifted]);
        let mut odds = 1.0;
        while let Some(hit) = roster.first_bare_hit(&taken) {
            self.options.clear();
            roster.list_options(&self.waiting, hit, &taken, &mut self.options);
            let id = *match &mut chance {
                Some(chance) => chance.pick(&self.options)?,
                None => {
                    self.options.iter().find(|&&id| self.layout[roster.listings[id].ship] == id)?
                }
            };
            odds *= self.options.len() as f64;
            taken |= roster.berth(id).zone;
            self.waiting.retain(|&ship| ship != roster.listings[id].ship);
            self.proposal.push(id);
        }
        for &ship in &self.waiting {
            let mut clear = roster.clear(ship);
            odds *= clear.len() as f64;
            let id = match &mut chance {
                Some(chance) => clear.nth(chance.below(clear.len()))?,
                None => self.layout[ship],
            };
            if roster.berth(id).cells.intersects(&taken) {
                return None;
            }
            taken |= roster.berth(id).zone;
            self.proposal.push(id);
        }
        Some(odds)
    }
}
