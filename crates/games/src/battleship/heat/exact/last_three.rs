//! Counts the ways to put the last one, two or three ships in open water, without placing them.
//!
//! With one of three on some placement, the ways for the other two are the free placements of the
//! one times those of the other, less the pairs of these that clash with each other.

use super::budget::{Budget, OverBudget};
use super::compatibility::{Block, Compatibility, LANES, combine};
use super::pair_counts::PairCounts;
use crate::battleship::fleet::ShipId;
use crate::battleship::heat::placement_index::{PlacementId, PlacementIndex};

pub struct LastThree {
    ships: Vec<LastShip>,
}

struct LastShip {
    /// This ship, and any others with the very same placements: their counts are the same too.
    twins: Vec<ShipId>,
    /// The placements of each other ship, as pairs of a placement with itself.
    others: Vec<PairCounts>,
    /// The pairs of placements on which the other two would clash.
    clashes: Option<PairCounts>,
    /// For each of its placements: the layouts that use it in this count, and in all counts so far.
    ways: Vec<Block<u32>>,
    uses: Vec<Block<u64>>,
    is_free: Vec<Block<u8>>,
}

impl LastThree {
    pub const MAX_SHIPS: usize = 3;

    pub fn new(
        index: &PlacementIndex<'_>,
        matrix: &Compatibility,
        ships: &[ShipId],
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        let placements = |ship| index.unhit(ship).map(|id| index.placement(id));
        let mut last_ships: Vec<LastShip> = Vec::new();
        for &ship in ships {
            match last_ships.iter_mut().find(|last| placements(last.twins[0]).eq(placements(ship)))
            {
                Some(twin) => twin.twins.push(ship),
                None => last_ships.push(LastShip::new(index, matrix, ship, ships, budget)?),
            }
        }
        Ok(Self { ships: last_ships })
    }

    /// How many ways there are beside the ships on `placed`.
    pub fn count(
        &mut self,
        matrix: &Compatibility,
        placed: &[PlacementId],
        budget: &mut Budget,
    ) -> Result<u64, OverBudget> {
        self.ships.iter_mut().try_for_each(|ship| ship.count(matrix, placed, budget))?;
        let ways = self.ships.first().map_or(&[][..], |ship| ship.ways.as_flattened());
        Ok(ways.iter().map(|&ways| u64::from(ways)).sum())
    }

    /// Adds to each placement the layouts, of all counts so far, that use it.
    pub fn add_uses(&self, index: &PlacementIndex<'_>, placements: &mut [u64]) {
        for last in &self.ships {
            for &ship in &last.twins {
                let uses = last.uses.as_flattened();
                placements[index.unhit(ship)]
                    .iter_mut()
                    .zip(uses)
                    .for_each(|(all, uses)| *all += uses);
            }
        }
    }
}

impl LastShip {
    fn new(
        index: &PlacementIndex<'_>,
        matrix: &Compatibility,
        ship: ShipId,
        ships: &[ShipId],
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        let others: Vec<_> =
            ships.iter().filter(|&&other| other != ship).map(|&other| index.unhit(other)).collect();
        let mut clashes = None;
        if let [firsts, seconds] = &others[..] {
            budget.spend((firsts.len() * seconds.len()) as u64)?;
            let mut pairs = Vec::new();
            for first in firsts.clone() {
                let clashing = seconds.clone().filter(|&second| matrix.clash(first, second));
                pairs.extend(clashing.map(|second| (first, second)));
            }
            clashes = Some(PairCounts::new(matrix, ship, pairs, budget)?);
        }
        let alone = others.into_iter().map(|placements| placements.map(|id| (id, id)).collect());
        let others = alone
            .map(|pairs| PairCounts::new(matrix, ship, pairs, budget))
            .collect::<Result<_, _>>()?;
        let is_free = matrix.all(ship).to_vec();
        let (ways, uses) = (vec![[0; LANES]; is_free.len()], vec![[0; LANES]; is_free.len()]);
        Ok(Self { twins: vec![ship], others, clashes, ways, uses, is_free })
    }

    fn count(
        &mut self,
        matrix: &Compatibility,
        placed: &[PlacementId],
        budget: &mut Budget,
    ) -> Result<(), OverBudget> {
        let ship = self.twins[0];
        self.is_free.copy_from_slice(matrix.all(ship));
        for &placement in placed {
            combine(&mut self.is_free, matrix.compatible(placement, ship), |a, b| a & b);
        }
        self.ways.fill([1; LANES]);
        for other in &mut self.others {
            let free = other.after(matrix, placed, budget)?;
            combine(&mut self.ways, free, |ways, free| ways.wrapping_mul(free.into()));
        }
        if let Some(clashes) = &mut self.clashes {
            let clashing = clashes.after(matrix, placed, budget)?;
            combine(&mut self.ways, clashing, |ways, clashing| ways.wrapping_sub(clashing.into()));
        }
        combine(&mut self.ways, &self.is_free, |ways, is_free| if is_free == 0 { 0 } else { ways });
        combine(&mut self.uses, &self.ways, |uses, ways| uses.wrapping_add(ways.into()));
        budget.spend((40 + (12 + placed.len()) * self.ways.len()) as u64)
    }
}
