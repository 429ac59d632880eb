//! `density`: where the most single-ship placements overlap, weighted toward open hits.

use arena_games::battleship::{Berths, CellValues, Chart, Evidence, Map, View};
use arena_games::chance::Chance;

use super::{Move, Player, best_cells, default_target, shares};

pub struct Density;

impl Player for Density {
    fn fire(&mut self, view: &View, count: usize, chance: &mut Chance) -> Move {
        let chart = default_target(view);
        let density = density(&view.map, &view.berths, chart);
        let chosen = best_cells(chart, &density, count, chance);
        Move { heat: Some(shares::rounded(density)), ..chosen }
    }
}

/// How many ships to expect on each cell, if each chose its berth by itself.
pub fn density(map: &Map, berths: &Berths, chart: &Chart) -> CellValues {
    let evidence = Evidence::new(map, berths, chart);
    shares::heat(&evidence, &shares::fitted(&evidence, shares::even(&evidence)))
}
