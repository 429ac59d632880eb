//! The placements of the evidence, numbered, and sorted by the hits that they cover.

use std::ops::Range;

use crate::battleship::cell::{Cell, Size};
use crate::battleship::cell_set::CellSet;
use crate::battleship::evidence::Evidence;
use crate::battleship::fleet::ShipId;
use crate::battleship::placements::Placement;

/// An index into `entries`. Those of one ship are consecutive, with the unhit ones first.
pub type PlacementId = usize;

pub struct Entry<'a> {
    pub ship: ShipId,
    pub placement: &'a Placement,
    pub evidence_index: usize,
}

pub struct PlacementIndex<'a> {
    pub size: Size,
    pub hits: CellSet,
    pub entries: Vec<Entry<'a>>,
    ships: Vec<ShipPlacements>,
    /// For each cell that is a hit, how many hits come before it.
    hit_numbers: Vec<usize>,
}

struct ShipPlacements {
    all: Range<PlacementId>,
    unhit: Range<PlacementId>,
    /// For each hit, the placements that cover it.
    covering: Vec<Vec<PlacementId>>,
}

impl<'a> PlacementIndex<'a> {
    pub fn new(evidence: &Evidence<'a>) -> Self {
        let Evidence { size, hits, .. } = *evidence;
        let mut hit_numbers = vec![0; size.area()];
        hits.iter().enumerate().for_each(|(number, hit)| hit_numbers[size.index(hit)] = number);
        let (mut entries, mut ships) = (Vec::new(), Vec::new());
        for (ship, placements) in evidence.ships.iter().enumerate() {
            let listed = placements.iter().enumerate();
            let listed =
                listed.map(|(evidence_index, placement)| Entry { ship, placement, evidence_index });
            let (on_hits, unhit): (Vec<_>, Vec<_>) =
                listed.partition(|entry| entry.placement.cells.intersects(&hits));
            let first = entries.len();
            entries.extend(unhit);
            let unhit = first..entries.len();
            let mut covering = vec![Vec::new(); hits.len()];
            for entry in on_hits {
                for hit in entry.placement.cells & hits {
                    covering[hit_numbers[size.index(hit)]].push(entries.len());
                }
                entries.push(entry);
            }
            ships.push(ShipPlacements { all: first..entries.len(), unhit, covering });
        }
        Self { size, hits, entries, ships, hit_numbers }
    }

    pub fn ships(&self) -> Range<ShipId> {
        0..self.ships.len()
    }

    pub fn placement(&self, id: PlacementId) -> &'a Placement {
        self.entries[id].placement
    }

    pub fn of(&self, ship: ShipId) -> Range<PlacementId> {
        self.ships[ship].all.clone()
    }

    /// The ship's placements that cover no hit.
    pub fn unhit(&self, ship: ShipId) -> Range<PlacementId> {
        self.ships[ship].unhit.clone()
    }

    pub fn covering(&self, ship: ShipId, hit: Cell) -> &[PlacementId] {
        &self.ships[ship].covering[self.hit_numbers[self.size.index(hit)]]
    }

    /// The first hit that no ship covers, when the ships' zones add up to `taken`. The evidence
    /// leaves no placement whose zone holds a hit that is not its own.
    pub fn first_uncovered_hit(&self, taken: &CellSet) -> Option<Cell> {
        (self.hits - *taken).first()
    }

    /// Adds to `options` the placements on `hit` that are free for any of `ships`.
    pub fn list_options(
        &self,
        ships: &[ShipId],
        hit: Cell,
        taken: &CellSet,
        options: &mut Vec<PlacementId>,
    ) {
        let covering = ships.iter().flat_map(|&ship| self.covering(ship, hit));
        options.extend(covering.filter(|&&id| !self.placement(id).cells.intersects(taken)));
    }
}
