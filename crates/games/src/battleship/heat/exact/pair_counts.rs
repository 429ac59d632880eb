//! For each placement of one ship, counts the pairs of other ships' placements still possible.
//!
//! A pair from the given list counts for a placement if neither of its two clashes with that
//! placement, or with a ship that the search has placed.
//!
//! Placing a ship takes away the pairs that it blocks. What it would take from the full list is
//! worked out once. After that, only the few pairs that were gone already need looking at: they
//! are given back, so as not to be taken twice.

use super::budget::{Budget, OverBudget};
use super::compatibility::{Block, Compatibility, LANES, combine};
use crate::battleship::fleet::ShipId;
use crate::battleship::heat::placement_index::PlacementId;

pub struct PairCounts {
    ship: ShipId,
    pairs: Vec<(PlacementId, PlacementId)>,
    /// The search's placements that `levels` was computed for.
    path: Vec<PlacementId>,
    /// Before any of those and after each: the pairs that are gone, and the counts that are left.
    levels: Vec<PairSet>,
    /// For each placement that the search has tried, the pairs that it blocks and their counts.
    losses: Vec<Option<Box<PairSet>>>,
    partial_sums: Vec<Block<u8>>,
}

/// Some of the pairs as a bit set, and a count for each placement.
#[derive(Clone)]
struct PairSet {
    pairs: Vec<u64>,
    counts: Vec<Block<u16>>,
}

impl PairCounts {
    pub fn new(
        matrix: &Compatibility,
        ship: ShipId,
        pairs: Vec<(PlacementId, PlacementId)>,
        budget: &mut Budget,
    ) -> Result<Self, OverBudget> {
        let count = u16::try_from(pairs.len()).map_err(|_| OverBudget)?.into();
        let partial_sums = vec![[0; LANES]; matrix.all(ship).len()];
        let (path, levels, losses) = Default::default();
        let mut counts = Self { ship, pairs, path, levels, losses, partial_sums };
        let mut whole = counts.empty_set();
        budget.spend(counts.add_up(matrix, 0..count, &mut whole.counts))?;
        counts.levels.push(whole);
        Ok(counts)
    }

    /// The counts with ships on `placed`. Work is shared with the last call, as far as it agrees.
    pub fn after(
        &mut self,
        matrix: &Compatibility,
        placed: &[PlacementId],
        budget: &mut Budget,
    ) -> Result<&[Block<u16>], OverBudget> {
        self.path
            .truncate(self.path.iter().zip(placed).take_while(|(old, new)| old == new).count());
        for &placement in &placed[self.path.len()..] {
            budget.spend(self.place(matrix, placement))?;
        }
        Ok(&self.levels[placed.len()].counts)
    }

    /// Returns the steps that it took.
    fn place(&mut self, matrix: &Compatibility, placement: PlacementId) -> u64 {
        let mut steps = 0;
        self.losses.resize(self.losses.len().max(placement + 1), None);
        let loss = self.losses[placement].take().unwrap_or_else(|| {
            let mut loss = Box::new(self.empty_set());
            for (index, &(one, other)) in self.pairs.iter().enumerate() {
                let is_blocked = matrix.clash(placement, one) | matrix.clash(placement, other);
                loss.pairs[index / 64] |= u64::from(is_blocked) << (index % 64);
            }
            steps += self.pairs.len() as u64;
            steps += self.add_up(matrix, set_bits(loss.pairs.iter().copied()), &mut loss.counts);
            loss
        });

        self.path.push(placement);
        let mut levels = std::mem::take(&mut self.levels);
        levels.resize_with(levels.len().max(self.path.len() + 1), || self.empty_set());
        if let [.., before, after] = &mut levels[..=self.path.len()] {
            after.counts.copy_from_slice(&before.counts);
            // The sum comes right in the end, though it may pass below zero on the way.
            combine(&mut after.counts, &loss.counts, u16::wrapping_sub);
            let words = before.pairs.iter().zip(&loss.pairs);
            let gone_twice = set_bits(words.clone().map(|(gone, lost)| gone & lost));
            steps += self.add_up(matrix, gone_twice, &mut after.counts);
            after.pairs.iter_mut().zip(words).for_each(|(word, (gone, lost))| *word = gone | lost);
            steps += (30 + after.pairs.len() + 2 * after.counts.len()) as u64;
        }
        self.levels = levels;
        self.losses[placement] = Some(loss);
        steps
    }

    /// For each of these pairs, adds 1 to the placements that it fits beside. Returns the steps
    /// taken.
    fn add_up(
        &mut self,
        matrix: &Compatibility,
        pairs: impl Iterator<Item = usize>,
        counts: &mut [Block<u16>],
    ) -> u64 {
        // Bytes add twice as fast as the counts would, and are emptied before they can overflow.
        let mut empty = |sums: &mut [Block<u8>]| {
            combine(counts, sums, |count, sum| count.wrapping_add(sum.into()));
            sums.fill([0; LANES]);
        };
        let mut added = 0;
        for (one, other) in pairs.map(|index| self.pairs[index]) {
            let rows =
                matrix.compatible(one, self.ship).iter().zip(matrix.compatible(other, self.ship));
            for (sums, (&one, &other)) in self.partial_sums.iter_mut().zip(rows) {
                let mut block = *sums;
                for lane in 0..LANES {
                    block[lane] = block[lane].wrapping_add(one[lane] & other[lane]);
                }
                *sums = block;
            }
            added += 1;
            if added % u64::from(u8::MAX) == 0 {
                empty(&mut self.partial_sums);
            }
        }
        if added > 0 {
            empty(&mut self.partial_sums);
        }
        added * (4 + self.partial_sums.len() as u64 / 2)
    }

    fn empty_set(&self) -> PairSet {
        let counts = vec![[0; LANES]; self.partial_sums.len()];
        PairSet { pairs: vec![0; self.pairs.len().div_ceil(64)], counts }
    }
}

fn set_bits(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(index, mut word)| {
        std::iter::from_fn(move || {
            let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(64 * index + bit)
        })
    })
}
