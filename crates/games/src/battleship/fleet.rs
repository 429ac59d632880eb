//! The ships that every seat has.

use std::ops::Index;

use super::cell::{MAX_SIDE, Size};
use super::shape::Shape;

pub const MAX_SHIP_NAME: usize = 32;

/// A ship's index in its [`Fleet`].
pub type ShipId = usize;

/// A ship, before it is placed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ship {
    /// Only `a-z`, digits and `-`.
    pub name: String,
    /// In the rotation that the map gave.
    pub shape: Shape,
}

/// Ships with different names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fleet(Vec<Ship>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FleetError {
    #[error("there is already a ship called `{0}`; give each its own name, such as `{0}-2`")]
    SameName(String),
    #[error("the fleet has more cells than the largest board, 26x26; take ships out")]
    TooLarge,
}

impl Fleet {
    /// The fleet for a board that names none, with `water` cells that are not land.
    pub fn default_for(size: Size, water: usize) -> Self {
        let lengths = match size.rows().min(size.columns()) {
            5 | 6 => vec![3, 2, 2],
            7 | 8 => vec![4, 3, 3, 2],
            9..=11 => vec![5, 4, 3, 3, 2],
            side => lengths_adding_up_to((water * 17 + 50) / 100, (3 + side / 4).min(side + 2)),
        };
        let mut fleet = Self::default();
        fleet.0.reserve(lengths.len());
        for shape in lengths.into_iter().filter_map(Shape::straight) {
            fleet.0.push(Ship { name: fleet.free_name(&shape), shape });
        }
        fleet
    }

    /// Ships of these shapes, with generated names.
    pub fn of_shapes(shapes: impl IntoIterator<Item = Shape>) -> Result<Self, FleetError> {
        let mut fleet = Self::default();
        for shape in shapes {
            fleet.add(Ship { name: fleet.free_name(&shape), shape })?;
        }
        Ok(fleet)
    }

    pub fn add(&mut self, ship: Ship) -> Result<(), FleetError> {
        if self.named(&ship.name).is_some() {
            return Err(FleetError::SameName(ship.name));
        }
        if self.cells() + ship.shape.length() > MAX_SIDE * MAX_SIDE {
            return Err(FleetError::TooLarge);
        }
        self.0.push(ship);
        Ok(())
    }

    /// The ships, in the order of the map.
    pub fn ships(&self) -> &[Ship] {
        &self.0
    }

    pub fn ids(&self) -> std::ops::Range<ShipId> {
        0..self.0.len()
    }

    /// The ship called `name`, in any letter case.
    pub fn named(&self, name: &str) -> Option<ShipId> {
        self.0.iter().position(|ship| ship.name.eq_ignore_ascii_case(name))
    }

    /// How many cells the ships cover together.
    pub fn cells(&self) -> usize {
        self.0.iter().map(|ship| ship.shape.length()).sum()
    }

    fn free_name(&self, shape: &Shape) -> String {
        let usual: &[&str] = match shape.length() {
            _ if !shape.is_straight() => &["barge"],
            1 => &["boat"],
            2 => &["destroyer", "patrol"],
            3 => &["cruiser", "submarine"],
            4 => &["battleship"],
            5 => &["carrier"],
            6 => &["dreadnought"],
            7 => &["tanker"],
            8 => &["liner"],
            _ => &["leviathan"],
        };
        let is_usual = |ship: &&Ship| usual.iter().any(|name| ship.name.starts_with(name));
        let earlier = self.0.iter().filter(is_usual).count();
        match (usual[earlier % usual.len()], earlier / usual.len()) {
            (name, 0) => name.to_owned(),
            (name, round) => format!("{name}-{}", round + 1),
        }
    }
}

impl Index<ShipId> for Fleet {
    type Output = Ship;

    fn index(&self, ship: ShipId) -> &Ship {
        &self.0[ship]
    }
}

/// Runs of lengths from `longest` down to 2, longest first, and at least one ship.
fn lengths_adding_up_to(mut cells: usize, longest: usize) -> Vec<usize> {
    let mut lengths = Vec::new();
    for length in (2..=longest).rev().cycle() {
        if cells < 2 {
            break;
        }
        if length <= cells {
            lengths.push(length);
            cells -= length;
        }
    }
    if lengths.is_empty() {
        lengths.push(1);
    }
    lengths.sort_unstable_by(|a, b| b.cmp(a));
    lengths
}
