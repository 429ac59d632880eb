//! A backtracking search for one layout of a tight fleet.
//!
//! It goes through the cells in reading order, and at each either starts a ship or leaves water.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::fit_error::FitError;
use crate::battleship::cell::Cell;
use crate::battleship::cell_set::CellSet;
use crate::battleship::map::Map;
use crate::battleship::placements::{Placement, Placements};
use crate::battleship::rules::Touching;
use crate::rng::Rng;

/// The steps of the first attempt. Each later one starts afresh, with a half more.
const FIRST_ATTEMPT: u64 = 2_000;

struct OutOfSteps;

pub struct Packing<'a> {
    map: &'a Map,
    placements: &'a Placements,
    /// For each cell, the placements that start there, each with its class.
    starting_at: Vec<Vec<(usize, &'a Placement)>>,
    /// For each class, the [`space`] that one ship takes up.
    ship_space: Vec<usize>,
    /// For each class, how many ships are still to be placed.
    unplaced: Vec<u16>,
    placed: Vec<(usize, &'a Placement)>,
    /// Hashes of the positions that lead to no layout. They stay true from attempt to attempt.
    dead_ends: HashSet<u64>,
    steps: u64,
}

impl<'a> Packing<'a> {
    pub fn new(map: &'a Map, placements: &'a Placements) -> Self {
        let mut starting_at = vec![Vec::new(); map.size.area()];
        let mut ship_space = Vec::new();
        for (index, class) in placements.classes().iter().enumerate() {
            for placement in &class.placements {
                if let Some(first) = placement.cells.first() {
                    starting_at[map.size.index(first)].push((index, placement));
                }
            }
            ship_space.push(class.placements.first().map_or(0, |p| space(map, &p.cells)));
        }
        let (unplaced, placed, dead_ends) = Default::default();
        Self { map, placements, starting_at, ship_space, unplaced, placed, dead_ends, steps: 0 }
    }

    /// A placement for each ship, in the fleet's order.
    pub fn find(mut self, mut budget: u64, rng: &mut Rng) -> Result<Vec<Placement>, FitError> {
        let classes = self.placements.classes();
        let mut attempt = FIRST_ATTEMPT;
        while budget > 0 {
            self.steps = attempt.min(budget);
            budget -= self.steps;
            attempt += attempt / 2;
            self.placed.clear();
            self.unplaced = classes.iter().map(|class| class.ships.len() as u16).collect();
            match self.fill(self.map.water(), rng) {
                Ok(true) => return Ok(self.in_fleet_order(rng)),
                Ok(false) => return Err(FitError::Impossible(self.map.size)),
                Err(OutOfSteps) => {}
            }
        }
        Err(FitError::TooTight(self.map.size))
    }

    /// Whether the unplaced ships fit in `free`. If so, they are left in `self.placed`.
    fn fill(&mut self, free: CellSet, rng: &mut Rng) -> Result<bool, OutOfSteps> {
        self.steps = self.steps.checked_sub(1).ok_or(OutOfSteps)?;
        let classes = self.unplaced.iter().zip(&self.ship_space);
        let needed = classes.map(|(&n, ship_space)| usize::from(n) * ship_space);
        let needed: usize = needed.sum();
        if needed == 0 {
            return Ok(true);
        }
        let Some(cell) = free.first() else { return Ok(false) };
        if needed > space(self.map, &free) {
            return Ok(false);
        }
        let position = BuildHasherDefault::<DefaultHasher>::new().hash_one((free, &self.unplaced));
        if self.dead_ends.contains(&position) {
            return Ok(false);
        }
        for (class, placement) in self.options(cell, &free, rng) {
            self.unplaced[class] -= 1;
            self.placed.push((class, placement));
            if self.fill(free - placement.zone, rng)? {
                return Ok(true);
            }
            self.placed.pop();
            self.unplaced[class] += 1;
        }
        let found = self.fill(free - cell.into(), rng)?;
        if !found {
            self.dead_ends.insert(position);
        }
        Ok(found)
    }

    /// The placements that start at `cell`, in a random order that favours the classes with most
    /// left to place: small ships are best kept for the last gaps.
    fn options(
        &mut self,
        cell: Cell,
        free: &CellSet,
        rng: &mut Rng,
    ) -> Vec<(usize, &'a Placement)> {
        let starting = &self.starting_at[self.map.size.index(cell)];
        // A fleet of many shapes makes each step slower.
        self.steps = self.steps.saturating_sub(starting.len() as u64 / 16);
        let mut options: Vec<_> = starting
            .iter()
            .filter(|(class, placement)| {
                self.unplaced[*class] > 0 && placement.cells.is_subset(free)
            })
            .copied()
            .collect();
        options.sort_by_cached_key(|&(class, _)| {
            let priority = usize::from(self.unplaced[class]) * self.ship_space[class].pow(2);
            rng.below(1 << 30) / priority
        });
        options
    }

    fn in_fleet_order(&mut self, rng: &mut Rng) -> Vec<Placement> {
        rng.shuffle(&mut self.placed);
        self.placed.sort_by_key(|&(class, _)| class);
        let ships = self.placements.classes().iter().flat_map(|class| &class.ships);
        let mut layout: Vec<_> =
            ships.zip(self.placed.iter().map(|&(_, placement)| *placement)).collect();
        layout.sort_by_key(|&(ship, _)| ship);
        layout.into_iter().map(|(_, placement)| placement).collect()
    }
}

/// How much `cells` have of whatever two ships cannot share: cells if ships may touch, edges of
/// cells if only at corners, and corners of cells if not at all.
fn space(map: &Map, cells: &CellSet) -> usize {
    match map.rules.touching {
        Touching::Yes => cells.len(),
        Touching::Corners => cells.edges(),
        Touching::No => cells.corners(),
    }
}
