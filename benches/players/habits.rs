//! Fleets that are placed by a habit.

use arena_games::battleship::{CellSet, Layout, LayoutGenerator, Map, Rules, Touching};
use arena_games::{Purpose, Rng};

pub const HABITS: [&str; 4] = ["fixed", "rim", "favourites", "apart"];

/// A fleet on `map`, placed by a habit.
pub fn layout(habit: &str, map: &Map, rng: &mut Rng) -> Layout {
    let (water, last) = (map.water(), map.size.last());
    let with_land = |land: CellSet| Map { land, ..map.clone() };
    let narrower = match habit {
        "uniform" => map.clone(),
        "fixed" => return layout("uniform", map, &mut Rng::new(1, Purpose::Player)),
        "apart" => Map { rules: Rules { touching: Touching::No, ..map.rules }, ..map.clone() },
        "rim" => {
            let inner = water.iter().filter(|c| {
                (1..last.row()).contains(&c.row()) && (1..last.column()).contains(&c.column())
            });
            with_land(inner.collect())
        }
        "favourites" => {
            // The same 30 cells, strewn over the board, are always left empty.
            let mut cells: Vec<_> = water.iter().collect();
            Rng::new(2, Purpose::Player).shuffle(&mut cells);
            with_land(cells.into_iter().take(30).collect())
        }
        _ => panic!("no habit is called {habit}"),
    };
    LayoutGenerator::new(narrower).unwrap().generate(rng)
}
