//! `parity`: as `hunter`, searching only the diagonals that the smallest ship afloat must cross.

use arena_games::Rng;
use arena_games::battleship::{Cell, CellSet, Evidence, Observation, SeatView};

use super::hunter;
use super::player::{Move, Player, best_cells, default_target};

pub struct Parity;

impl Player for Parity {
    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        let observation = default_target(view);
        let evidence = Evidence::new(&view.map, &view.placements, observation);
        let mut scores = hunter::scores(&evidence);
        // A half puts them before other open water, and after the cells around hits.
        scores.add(&diagonals(view, observation, &evidence, rng), 0.5);
        best_cells(observation, &scores, count, rng)
    }
}

/// The cells left to search on every Nth diagonal, where each ship afloat crosses N in a row. Of
/// the N such sets it takes the smallest, which is the one already begun.
fn diagonals(
    view: &SeatView,
    observation: &Observation,
    evidence: &Evidence<'_>,
    rng: &mut Rng,
) -> CellSet {
    let rotations =
        observation.afloat().iter().flat_map(|&ship| view.map.fleet[ship].shape.rotations());
    let spacing = rotations.map(|turn| diagonals_crossed(turn.cells())).min().unwrap_or(1);
    let mut sets = vec![CellSet::EMPTY; spacing];
    for cell in evidence.reach() & *observation.open() {
        sets[diagonal(cell) % spacing].insert(cell);
    }
    rng.shuffle(&mut sets);
    sets.into_iter().filter(|set| !set.is_empty()).min_by_key(CellSet::len).unwrap_or_default()
}

fn diagonal(cell: Cell) -> usize {
    cell.row() + cell.column()
}

fn diagonals_crossed(cells: &CellSet) -> usize {
    cells.iter().fold(0u64, |crossed, cell| crossed | 1 << diagonal(cell)).count_ones() as usize
}
