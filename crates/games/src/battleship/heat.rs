//! For each cell, the probability that a ship lies there.
//!
//! Layouts are counted if that fits a budget, and sampled if not. Budgets are in steps, so the
//! result is the same on any machine.

mod exact;
mod roster;
mod sample;
mod start;

use super::evidence::Evidence;
use super::grid::CellValues;
use super::layout::Layout;
use super::map::Map;
use crate::chance::{Chance, Purpose};
use roster::Roster;

/// Where the ships are likely to be, with every layout that fits the evidence equally likely.
///
/// ```
/// # use arena_games::battleship::*;
/// let map = read_map("size 5".as_bytes()).unwrap().finish().unwrap();
/// let berths = Berths::new(&map);
/// let evidence = Evidence::new(&map, &berths, &Chart::new(&map));
/// assert_eq!(Heat::new(&evidence, Effort::Quick, None).unwrap().layouts, Some(25_596));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heat {
    /// For each cell, the probability that a ship lies there: 1 on a hit, and 0 on a miss.
    pub cells: CellValues,
    /// For each ship, the probability of each of its berths in the evidence.
    pub shares: Vec<Vec<f64>>,
    /// How many layouts fit, with ships told apart by name. `None` if the heat was sampled.
    pub layouts: Option<u64>,
}

/// How much work the heat is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effort {
    /// For a player on the clock.
    Quick,
    /// For a person who looks at it.
    Thorough,
}

impl Effort {
    /// For heat at every move. Where counting is sure to succeed it is quick too, and elsewhere a
    /// thorough sample would take half a second.
    pub fn affordable_on(map: &Map) -> Self {
        let is_countable = map.fleet.ships().len() <= 5 && map.size.area() <= 11 * 11;
        if is_countable { Self::Thorough } else { Self::Quick }
    }

    /// A step takes about a nanosecond.
    fn counting_steps(self) -> u64 {
        match self {
            Self::Quick => 60_000_000,
            Self::Thorough => 1_000_000_000,
        }
    }

    fn samples(self) -> u64 {
        match self {
            Self::Quick => 30_000,
            Self::Thorough => 1_000_000,
        }
    }

    /// Berths that may be priced in the search for a first layout.
    fn searching_steps(self) -> usize {
        5 * self.samples() as usize
    }
}

impl Heat {
    /// The heat for `evidence`, the same every time, unless no layout that fits it is found.
    ///
    /// Sampling starts from a layout that fits, and on a very tight board a search may find none.
    /// Only then is `last_resort` used for that start.
    pub fn new(
        evidence: &Evidence<'_>,
        effort: Effort,
        last_resort: Option<&Layout>,
    ) -> Option<Self> {
        let roster = Roster::new(evidence);
        match exact::count(&roster, effort.counting_steps()) {
            Ok(tally) => Self::of(&roster, &tally, Some(tally.total)),
            Err(exact::OverBudget) => Self::sample(&roster, effort, last_resort),
        }
    }

    /// As [`new`](Self::new), but sampled even if it could be counted: to measure the error.
    pub fn sampled(evidence: &Evidence<'_>, effort: Effort) -> Option<Self> {
        Self::sample(&Roster::new(evidence), effort, None)
    }

    fn sample(roster: &Roster<'_>, effort: Effort, last_resort: Option<&Layout>) -> Option<Self> {
        let mut chance = Chance::new(0, Purpose::Search);
        let start = start::search(roster, effort.searching_steps(), &mut chance)
            .or_else(|| start::berths_of(roster, last_resort?))?;
        Self::of(roster, &sample::sample(roster, start, effort.samples(), &mut chance), None)
    }

    fn of(roster: &Roster<'_>, tally: &Tally, layouts: Option<u64>) -> Option<Self> {
        let total = Some(tally.total as f64).filter(|&total| total > 0.0)?;
        let mut cells = vec![0; roster.size.area()];
        let mut shares: Vec<_> =
            roster.ships().map(|ship| vec![0.0; roster.of(ship).len()]).collect();
        for (listing, &count) in roster.listings.iter().zip(&tally.berths).filter(|(_, n)| **n > 0)
        {
            listing.berth.cells.iter().for_each(|cell| cells[roster.size.index(cell)] += count);
            shares[listing.ship][listing.place_in_evidence] = count as f64 / total;
        }
        let cells =
            CellValues::from_fn(roster.size, |cell| cells[roster.size.index(cell)] as f64 / total);
        Some(Self { cells, shares, layouts })
    }
}

/// Layouts, counted or sampled: how many, and how many of them use each berth of the roster.
struct Tally {
    total: u64,
    berths: Vec<u64>,
}
