//! Boards and heat as JSON for `board_svg.js`.

use arena_games::battleship::{Board, CellSet, CellValues, Map, Observation, Size};
use serde_json::{Value, json};

use super::board_grid::{BoardGrid, likeliest};
use super::chance::thousandths;

/// A board as its owner sees it, or else as its opponents do.
pub fn board_view_data(map: &Map, board: Option<&Board>, is_owner: bool) -> Value {
    let BoardGrid { observation, hulls, .. } = BoardGrid::new(map, board, is_owner);
    let hull = |(ship, cells)| json!({"cells": cell_numbers(map.size, cells), "isSunk": !observation.afloat().contains(&ship)});
    json!({
        "marks": String::from_iter(observation.grid().rows()),
        "hulls": Vec::from_iter(hulls.into_iter().map(hull)),
        "afloat": observation.afloat(),
    })
}

/// In thousandths, rounded down. Only an exact 0 gives 0, and only certainty gives 1000.
pub fn heat_data(size: Size, values: &CellValues, open: &CellSet) -> Value {
    json!({
        "values": Vec::from_iter(values.rows().flatten().copied().map(thousandths)),
        "likeliest": cell_numbers(size, likeliest(values, open)),
    })
}

/// Row by row, from 0.
pub fn cell_numbers(size: Size, cells: CellSet) -> Vec<usize> {
    cells.iter().map(|cell| size.index(cell)).collect()
}

/// A bot's heat may have any scale. This scales it like the true heat: it sums to the number of
/// ship cells not yet hit, unless that would put a cell above 1.
pub fn scaled_bot_heat(map: &Map, observation: &Observation, bot_heat: &CellValues) -> CellValues {
    let max = bot_heat.max_on(observation.open()).max(f64::MIN_POSITIVE);
    let shares = bot_heat.clone().map(|value| (value / max).min(1.0));
    let unhit = (map.fleet.cells() - observation.hits().len()) as f64;
    let scale = (unhit / shares.sum_on(observation.open())).min(1.0);
    shares.map(|share| share * scale)
}
