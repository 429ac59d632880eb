//! Every layout of a small map, found the slow and obvious way.
//!
//! It is the reference for the crate's own geometry and inference, so it uses neither: a `CellSet`
//! is only a container here.

use arena_games::battleship::{Announce, Cell, CellSet, Map, Shape, ShotResult, Touching};

/// The cells of each ship, in the fleet's order.
pub type Hulls = Vec<CellSet>;

/// Every legal layout, with ships told apart by name.
pub fn layouts(map: &Map) -> Vec<Hulls> {
    let mut layouts = vec![Hulls::new()];
    for ship in map.fleet.ships() {
        let placements = placements(map, &ship.shape);
        let mut longer = Vec::new();
        for layout in &layouts {
            let free = placements.iter().filter(|placement| has_room(map, layout, placement));
            longer.extend(free.map(|&placement| [&layout[..], &[placement]].concat()));
        }
        layouts = longer;
    }
    layouts
}

/// The layouts on which these shots, in this order, would have had these results.
pub fn fitting(map: &Map, shots: &[(Cell, ShotResult)]) -> Vec<Hulls> {
    let fits = |layout: &Hulls| {
        let mut fired = CellSet::EMPTY;
        shots.iter().all(|(cell, told)| {
            fired.insert(*cell);
            shot_result(map.rules.announce, layout, &fired, *cell) == *told
        })
    };
    layouts(map).into_iter().filter(fits).collect()
}

/// The share of `layouts` that have a ship on `cell`.
pub fn heat(layouts: &[Hulls], cell: Cell) -> f64 {
    let covering = layouts.iter().filter(|layout| layout.iter().any(|hull| hull.contains(cell)));
    covering.count() as f64 / layouts.len() as f64
}

/// Every placement of a shape on the water, in each of its four rotations.
pub fn placements(map: &Map, shape: &Shape) -> Vec<CellSet> {
    let mut offsets: Vec<(isize, isize)> =
        shape.cells().iter().map(|cell| (cell.row() as isize, cell.column() as isize)).collect();
    let is_water = |cell: &Cell| map.size.contains(*cell) && !map.land.contains(*cell);
    let mut placements = Vec::new();
    for _ in 0..4 {
        offsets = offsets.iter().map(|&(row, column)| (column, -row)).collect();
        let (first_row, first_column) = offsets[0];
        for anchor in map.size.cells() {
            let cell = |&(row, column): &(isize, isize)| {
                anchor.offset(row - first_row, column - first_column).filter(is_water)
            };
            let placement: Option<CellSet> = offsets.iter().map(cell).collect();
            placements.extend(placement.filter(|placement| !placements.contains(placement)));
        }
    }
    placements
}

/// Whether a ship may lie on `placement` beside those of `layout`.
pub fn has_room(map: &Map, layout: &[CellSet], placement: &CellSet) -> bool {
    let are_apart = |one: Cell, other: Cell| {
        let rows = one.row().abs_diff(other.row());
        let columns = one.column().abs_diff(other.column());
        match map.rules.touching {
            Touching::Yes => rows + columns > 0,
            Touching::Corners => rows + columns > 1,
            Touching::No => rows > 1 || columns > 1,
        }
    };
    let mut taken = layout.iter().flat_map(CellSet::iter);
    taken.all(|one| placement.iter().all(|other| are_apart(one, other)))
}

/// What the shooter is told of `cell`, the latest of the shots `fired`.
fn shot_result(announce: Announce, layout: &Hulls, fired: &CellSet, cell: Cell) -> ShotResult {
    let Some(ship) = layout.iter().position(|hull| hull.contains(cell)) else {
        return ShotResult::Miss;
    };
    let is_sunk = layout[ship].iter().all(|cell| fired.contains(cell));
    match (announce, is_sunk) {
        (Announce::None, _) | (Announce::Sunk | Announce::Cells, false) => ShotResult::Hit(None),
        (Announce::Hit, false) => ShotResult::Hit(Some(ship)),
        (Announce::Sunk, true) => ShotResult::Sunk(ship, None),
        (Announce::Cells | Announce::Hit, true) => {
            ShotResult::Sunk(ship, Some(layout[ship].into()))
        }
    }
}
