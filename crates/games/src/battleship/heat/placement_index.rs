//! The berths of the evidence, numbered, and sorted by the hits that they cover.

use std::ops::Range;

use crate::battleship::{Cell, CellSet, Evidence, Placement, ShipId, Size};

/// A berth's number. Those of one ship are in a row, and its clear ones come first.
pub type BerthId = usize;

pub struct Listing<'a> {
    pub ship: ShipId,
    pub placement: &'a Placement,
    pub place_in_evidence: usize,
}

pub struct PlacementIndex<'a> {
    pub size: Size,
    pub hits: CellSet,
    pub listings: Vec<Listing<'a>>,
    ships: Vec<ShipBerths>,
    /// For each cell that is a hit, how many hits come before it.
    hit_numbers: Vec<usize>,
}

struct ShipBerths {
    all: Range<BerthId>,
    clear: Range<BerthId>,
    /// For each hit, the berths that cover it.
    covering: Vec<Vec<BerthId>>,
}

impl<'a> PlacementIndex<'a> {
    pub fn new(evidence: &Evidence<'a>) -> Self {
        let Evidence { size, hits, .. } = *evidence;
        let mut hit_numbers = vec![0; size.area()];
        hits.iter().enumerate().for_each(|(number, hit)| hit_numbers[size.index(hit)] = number);
        let (mut listings, mut ships) = (Vec::new(), Vec::new());
        for (ship, placements) in evidence.ships.iter().enumerate() {
            let listed = placements.iter().enumerate();
            let listed = listed.map(|(place_in_evidence, placement)| Listing {
                ship,
                placement,
                place_in_evidence,
            });
            let (on_hits, clear): (Vec<_>, Vec<_>) =
                listed.partition(|listing| listing.placement.cells.intersects(&hits));
            let first = listings.len();
            listings.extend(clear);
            let clear = first..listings.len();
            let mut covering = vec![Vec::new(); hits.len()];
            for listing in on_hits {
                for hit in listing.placement.cells & hits {
                    covering[hit_numbers[size.index(hit)]].push(listings.len());
                }
                listings.push(listing);
            }
            ships.push(ShipBerths { all: first..listings.len(), clear, covering });
        }
        Self { size, hits, listings, ships, hit_numbers }
    }

    pub fn ships(&self) -> Range<ShipId> {
        0..self.ships.len()
    }

    pub fn placement(&self, id: BerthId) -> &'a Placement {
        self.listings[id].placement
    }

    /// All the berths of a ship.
    pub fn of(&self, ship: ShipId) -> Range<BerthId> {
        self.ships[ship].all.clone()
    }

    /// Its berths that cover no hit.
    pub fn clear(&self, ship: ShipId) -> Range<BerthId> {
        self.ships[ship].clear.clone()
    }

    /// Its berths that cover `hit`.
    pub fn covering(&self, ship: ShipId, hit: Cell) -> &[BerthId] {
        &self.ships[ship].covering[self.hit_numbers[self.size.index(hit)]]
    }

    /// The first hit that no ship covers, when the ships' zones add up to `taken`. The evidence
    /// leaves no berth whose zone holds a hit that is not its own.
    pub fn first_bare_hit(&self, taken: &CellSet) -> Option<Cell> {
        (self.hits - *taken).first()
    }

    /// Adds to `options` the berths on `hit` that are free for any of `ships`.
    pub fn list_options(
        &self,
        ships: &[ShipId],
        hit: Cell,
        taken: &CellSet,
        options: &mut Vec<BerthId>,
    ) {
        let covering = ships.iter().flat_map(|&ship| self.covering(ship, hit));
        options.extend(covering.filter(|&&id| !self.placement(id).cells.intersects(taken)));
    }
}
