//! Every place where each ship of a map could lie.

use super::cell_set::CellSet;
use super::fleet::ShipId;
use super::map::Map;
use super::shape::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    /// The cells that the ship covers.
    pub cells: CellSet,
    /// The cells that it keeps other ships out of, its own included.
    pub zone: CellSet,
    /// Its index among the placements of its class. The touching rule does not change it.
    pub number: usize,
}

impl Placement {
    /// Whether ships cannot lie on both at once.
    pub fn clashes(&self, other: &Self) -> bool {
        self.zone.intersects(&other.cells)
    }
}

/// The ships of a fleet that have one shape, and their placements.
#[derive(Clone, Debug)]
pub struct ShipClass {
    /// In the fleet's order.
    pub ships: Vec<ShipId>,
    /// The number of cells of each.
    pub length: usize,
    /// Every position on the water, in every orientation of the shape.
    pub placements: Vec<Placement>,
}

/// The placements of a whole fleet, worked out once for a map.
#[derive(Clone, Debug)]
pub struct Placements {
    classes: Vec<ShipClass>,
    class_of_ship: Vec<usize>,
}

impl Placements {
    pub fn new(map: &Map) -> Self {
        let mut classes: Vec<ShipClass> = Vec::new();
        let mut turns_of_class: Vec<Vec<Shape>> = Vec::new();
        let mut class_of_ship = Vec::new();
        for (id, ship) in map.fleet.ships().iter().enumerate() {
            let known = turns_of_class.iter().position(|rotations| rotations.contains(&ship.shape));
            let class = known.unwrap_or_else(|| {
                let rotations = ship.shape.rotations();
                let placements = placements(map, &rotations);
                let length = ship.shape.length();
                classes.push(ShipClass { ships: Vec::new(), length, placements });
                turns_of_class.push(rotations);
                classes.len() - 1
            });
            classes[class].ships.push(id);
            class_of_ship.push(class);
        }
        Self { classes, class_of_ship }
    }

    pub fn classes(&self) -> &[ShipClass] {
        &self.classes
    }

    pub fn of(&self, ship: ShipId) -> &[Placement] {
        &self.classes[self.class_of_ship[ship]].placements
    }

    /// The number of ships.
    pub fn ships(&self) -> usize {
        self.class_of_ship.len()
    }
}

fn placements(map: &Map, rotations: &[Shape]) -> Vec<Placement> {
    let positions = rotations.iter().flat_map(|turn| turn.positions(map.size));
    positions
        .filter(|cells| !cells.intersects(&map.land))
        .enumerate()
        .map(|(number, cells)| Placement { cells, zone: map.rules.touching.zone(&cells), number })
        .collect()
}
