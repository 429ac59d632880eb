//! A fleet that has been placed, and the rules for placing it.

use std::fmt;

use arena_text::{counted, joined, printable};

use super::cell::{Cell, Size};
use super::cell_set::CellSet;
use super::fleet::ShipId;
use super::map::Map;
use super::notation::show_hull;
use super::rules::{Announce, Touching};
use super::shape::Shape;
use super::shot_result::ShotResult;

/// Where each ship of a fleet lies. It is always legal on the map that it was made for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layout(Vec<CellSet>);

/// The strings are ships in the protocol's notation.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LayoutError {
    #[error("{0} is off the board, which goes from A1 to {last}", last = .1.last())]
    OffBoard(Cell, Size),
    #[error("{0} lies on the land at {1}")]
    OnLand(String, Cell),
    #[error("{0} and {1} overlap at {2}")]
    Overlap(String, String, Cell),
    #[error("{0} and {1} touch, against `rule touching {2}`")]
    Touch(String, String, Touching),
    /// No ship that is still to be placed has this shape.
    #[error("{0} ({cells}) is not in the fleet; still to place: {2}", cells = counted(*.1, "cell"))]
    NotInFleet(String, usize, String),
    #[error("the fleet is not whole; still to place: {0}")]
    Missing(String),
}

impl Layout {
    /// Checks ships given in any order. Each takes the first free name of its shape.
    pub fn new(map: &Map, hulls: &[CellSet]) -> Result<Self, LayoutError> {
        let ships = map.fleet.ships();
        let rotations: Vec<_> = ships.iter().map(|ship| ship.shape.rotations()).collect();
        let mut placed = vec![CellSet::EMPTY; ships.len()];
        for (index, hull) in hulls.iter().enumerate() {
            check_on_water(map, hull)?;
            let shape = Shape::of(hull);
            let fits = |&ship: &ShipId| {
                placed[ship].is_empty()
                    && shape.is_some_and(|shape| rotations[ship].contains(&shape))
            };
            let Some(ship) = map.fleet.ids().find(fits) else {
                let missing = unplaced(map, &placed);
                return Err(LayoutError::NotInFleet(quote(hull), hull.len(), missing));
            };
            check_touching(map.rules.touching, hull, &hulls[..index])?;
            placed[ship] = *hull;
        }
        if hulls.len() < ships.len() {
            return Err(LayoutError::Missing(unplaced(map, &placed)));
        }
        Ok(Self(placed))
    }

    /// Skips the checks: `hulls` must be legal, and in the fleet's order.
    pub(super) fn new_unchecked(hulls: Vec<CellSet>) -> Self {
        Self(hulls)
    }

    /// The cells of each ship, in the fleet's order.
    pub fn hulls(&self) -> &[CellSet] {
        &self.0
    }

    pub fn cells(&self) -> CellSet {
        self.0.iter().fold(CellSet::EMPTY, |all, &hull| all | hull)
    }

    pub fn ship_at(&self, cell: Cell) -> Option<ShipId> {
        self.0.iter().position(|hull| hull.contains(cell))
    }

    /// The whole truth of a shot at `cell`. Of the ships' cells, `open` has those not yet hit.
    pub fn outcome_at(&self, cell: Cell, open: &CellSet) -> ShotResult {
        let Some(ship) = self.ship_at(cell) else { return ShotResult::Miss };
        let mut unhit = self.0[ship] & *open;
        unhit.remove(cell);
        if unhit.is_empty() { ShotResult::Sunk(ship, None) } else { ShotResult::Hit(Some(ship)) }
    }

    /// As much of an [`outcome`](Self::outcome_at) as `rule` tells.
    pub fn announced(&self, outcome: &ShotResult, rule: Announce) -> ShotResult {
        match (outcome, rule) {
            (ShotResult::Miss, _) => ShotResult::Miss,
            (&ShotResult::Hit(ship), Announce::Hit) => ShotResult::Hit(ship),
            (ShotResult::Hit(_), _) | (ShotResult::Sunk(..), Announce::None) => {
                ShotResult::Hit(None)
            }
            (&ShotResult::Sunk(ship, _), Announce::Sunk) => ShotResult::Sunk(ship, None),
            (&ShotResult::Sunk(ship, _), Announce::Cells | Announce::Hit) => {
                ShotResult::Sunk(ship, Some(Box::new(self.0[ship])))
            }
        }
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        joined(self.0.iter().map(show_hull), " ").fmt(f)
    }
}

fn check_on_water(map: &Map, hull: &CellSet) -> Result<(), LayoutError> {
    match (*hull - map.water()).last() {
        None => Ok(()),
        Some(cell) if map.size.contains(cell) => Err(LayoutError::OnLand(quote(hull), cell)),
        Some(cell) => Err(LayoutError::OffBoard(cell, map.size)),
    }
}

fn check_touching(rule: Touching, hull: &CellSet, others: &[CellSet]) -> Result<(), LayoutError> {
    let zone = rule.zone(hull);
    let Some(other) = others.iter().find(|other| other.intersects(&zone)) else { return Ok(()) };
    Err(match (*hull & *other).first() {
        Some(cell) => LayoutError::Overlap(quote(other), quote(hull), cell),
        None => LayoutError::Touch(quote(other), quote(hull), rule),
    })
}

fn quote(hull: &CellSet) -> String {
    printable(&show_hull(hull).to_string(), 40)
}

fn unplaced(map: &Map, placed: &[CellSet]) -> String {
    let ships = map.fleet.ships().iter().zip(placed).filter(|(_, hull)| hull.is_empty());
    let names = ships.map(|(ship, _)| format!("{} {}", ship.name, ship.shape));
    match joined(names, ", ").to_string() {
        names if names.is_empty() => "nothing".to_owned(),
        names => printable(&names, 120),
    }
}
