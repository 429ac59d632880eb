//! For each cell, the probability that a ship lies there.
//!
//! Layouts are counted if that fits a budget, and sampled if not. Budgets are in steps, so the
//! result is the same on any machine.

mod exact;
mod layout_counts;
mod placement_index;
mod sample;
mod start;

use super::evidence::Evidence;
use super::grid::CellValues;
use super::layout::Layout;
use super::map::Map;
use crate::rng::{Purpose, Rng};
use layout_counts::LayoutCounts;
use placement_index::PlacementIndex;

/// What a sample costs, in the steps of counting.
const SAMPLE_STEPS: u64 = 200;

/// Where the ships are likely to be, with every layout that fits the evidence equally likely.
///
/// ```
/// # use arena_games::battleship::*;
/// let map = read_map("size 5".as_bytes()).unwrap().finish().unwrap();
/// let placements = Placements::new(&map);
/// let evidence = Evidence::new(&map, &placements, &Observation::new(&map));
/// assert_eq!(Heat::new(&evidence, Effort::Quick, None).unwrap().layouts, Some(25_596));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Heat {
    /// For each cell, the probability that a ship lies there: 1 on a hit, and 0 on a miss.
    pub cells: CellValues,
    /// For each ship, the probability of each of its placements in the evidence.
    pub marginals: Vec<Vec<f64>>,
    /// How many layouts fit, with ships told apart by name. `None` if the heat was sampled.
    pub layouts: Option<u64>,
    /// The work of counting and sampling it, in the steps of the budgets.
    pub steps: u64,
}

/// How much work to spend on the heat.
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

    /// Placements that the search for a first layout may evaluate.
    fn searching_steps(self) -> usize {
        5 * self.samples() as usize
    }
}

impl Heat {
    /// The heat for `evidence`, the same every time, unless no layout that fits it is found.
    ///
    /// Sampling starts from a layout that fits, and on a very tight board a search may find none.
    /// Only then is `fallback` used for that start.
    pub fn new(evidence: &Evidence<'_>, effort: Effort, fallback: Option<&Layout>) -> Option<Self> {
        let index = PlacementIndex::new(evidence);
        match exact::count(&index, effort.counting_steps()) {
            (Some(counts), steps) => Self::of(&index, &counts, Some(counts.total), steps),
            (None, steps) => {
                let sampled = Self::sample(&index, effort, fallback)?;
                Some(Self { steps: steps + sampled.steps, ..sampled })
            }
        }
    }

    /// As [`new`](Self::new), but sampled even if it could be counted: to measure the error.
    pub fn sampled(evidence: &Evidence<'_>, effort: Effort) -> Option<Self> {
        Self::sample(&PlacementIndex::new(evidence), effort, None)
    }

    fn sample(
        index: &PlacementIndex<'_>,
        effort: Effort,
        fallback: Option<&Layout>,
    ) -> Option<Self> {
        let mut rng = Rng::new(0, Purpose::Search);
        let start = start::search(index, effort.searching_steps(), &mut rng)
            .or_else(|| start::from_layout(index, fallback?))?;
        let counts = sample::sample(index, start, effort.samples(), &mut rng);
        Self::of(index, &counts, None, effort.samples() * SAMPLE_STEPS)
    }

    fn of(
        index: &PlacementIndex<'_>,
        counts: &LayoutCounts,
        layouts: Option<u64>,
        steps: u64,
    ) -> Option<Self> {
        let total = Some(counts.total as f64).filter(|&total| total > 0.0)?;
        let mut cells = vec![0; index.size.area()];
        let mut marginals: Vec<_> =
            index.ships().map(|ship| vec![0.0; index.of(ship).len()]).collect();
        for (entry, &count) in index.entries.iter().zip(&counts.placements).filter(|(_, n)| **n > 0)
        {
            entry.placement.cells.iter().for_each(|cell| cells[index.size.index(cell)] += count);
            marginals[entry.ship][entry.evidence_index] = count as f64 / total;
        }
        let cells =
            CellValues::from_fn(index.size, |cell| cells[index.size.index(cell)] as f64 / total);
        Some(Self { cells, marginals, layouts, steps })
    }
}
