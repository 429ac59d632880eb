//! Ways to learn where to fire: a weight for each placement, from the rival's earlier fleets.

use std::collections::HashMap;

use arena_games::battleship::{Cell, CellSet, CellValues, Layout, SeatView, ShipId, Size};

use crate::past_games::{Game, Memory};

#[derive(Clone, Copy)]
pub enum Prior {
    Uniform,
    /// The cells on which ships have lain.
    Cells(Memory),
    /// The same, and the cells around them.
    Nearby(Memory),
    /// The cells on which ships have not lain, for a rival that moves on.
    Unused(Memory),
    /// The placements that its own shots reached late, for a rival that hides from them.
    Unsearched(Memory),
    /// For each length of ship, the placements that it has had, and those that overlap them.
    Places(Memory),
    /// The rows and the columns in which ships have lain.
    Lines(Memory),
    /// The share of its own shots at each cell that hit. It makes no use of `reveal`.
    HitRate,
    /// How far from the rim each length of ship has lain.
    Rim,
    /// As `Rim`, and ships seldom touch.
    Apart,
}

/// By ship and placement, with a mean of 1 for each ship.
pub type Weights = Vec<Vec<f64>>;

/// The share of uniform classic fleets in which no ships touch along an edge.
const APART_BY_CHANCE: f64 = 0.19;
/// The weight that `Apart` leaves to ships that touch.
const TOUCHING: f64 = 0.2;

impl Prior {
    pub fn weights(self, games: &[Game], view: &SeatView) -> Weights {
        let of_ship = |ship| {
            let weight = self.weigher(games, view, ship);
            let weights: Vec<f64> =
                view.placements.of(ship).iter().map(|p| weight(&p.cells)).collect();
            let mean = weights.iter().sum::<f64>() / weights.len() as f64;
            weights.iter().map(|weight| weight / mean).collect()
        };
        view.map.fleet.ids().map(of_ship).collect()
    }

    /// The factor for a placement that touches another ship.
    pub fn touching(self) -> f64 {
        if matches!(self, Self::Apart) { TOUCHING } else { 1.0 }
    }

    /// How much likelier than chance `layout` was under this prior, whose `weights` are given.
    pub fn likelihood(self, weights: &Weights, layout: &Layout, view: &SeatView) -> f64 {
        let weight = |(ship, hull): (ShipId, &CellSet)| {
            weights[ship][view.placements.of(ship).iter().position(|p| p.cells == *hull).unwrap()]
        };
        let spacing = if is_apart(layout) { 1.0 } else { self.touching() };
        let mean_spacing = APART_BY_CHANCE + (1.0 - APART_BY_CHANCE) * self.touching();
        layout.hulls().iter().enumerate().map(weight).product::<f64>() * spacing / mean_spacing
    }

    fn weigher(
        self,
        games: &[Game],
        view: &SeatView,
        ship: ShipId,
    ) -> Box<dyn Fn(&CellSet) -> f64> {
        let (size, length) = (view.map.size, view.map.fleet[ship].shape.length());
        let used = |memory: Memory| memory.count(games, size, |game| game.rival.cells());
        let alike = |game: &Game| -> Vec<CellSet> {
            game.rival.hulls().iter().copied().filter(|hull| hull.len() == length).collect()
        };
        match self {
            Self::Uniform => Box::new(|_| 1.0),
            Self::Cells(memory) => by_cell(used(memory).map(|times| 0.5 + times), 1.5),
            Self::Nearby(memory) => {
                let near = memory.count(games, size, |game| {
                    game.rival.cells().with_edge_neighbours() & view.map.water()
                });
                let used = used(memory);
                by_cell(CellValues::from_fn(size, |cell| 3.0 + used[cell] + near[cell]), 1.5)
            }
            Self::Unused(memory) => by_cell(used(memory).map(|times| 1.0 + times), -1.5),
            Self::Unsearched(memory) => {
                let late = memory.lateness(games, size, |game| &game.fired);
                Box::new(move |cells| (0.7 * late.min_on(cells)).exp())
            }
            Self::Places(memory) => {
                let placements = view.placements.of(ship);
                let mut counts = vec![1.0; placements.len()];
                for (game, weight) in memory.weigh(games) {
                    for hull in alike(game) {
                        for p in placements.iter().filter(|p| p.cells.intersects(&hull)) {
                            let shared = (p.cells & hull).len() as f64 / length as f64;
                            counts[p.number] += weight * shared * shared;
                        }
                    }
                }
                let counts: HashMap<CellSet, f64> =
                    placements.iter().map(|p| p.cells).zip(counts).collect();
                Box::new(move |cells| counts[cells])
            }
            Self::Lines(memory) => {
                let used = used(memory);
                let line = |is_in: &dyn Fn(Cell) -> bool| {
                    8.0 + size.cells().filter(|&c| is_in(c)).map(|c| used[c]).sum::<f64>()
                };
                let both = |cell: Cell| {
                    line(&|c| c.row() == cell.row()) * line(&|c| c.column() == cell.column())
                };
                by_cell(CellValues::from_fn(size, both), 1.2)
            }
            Self::HitRate => {
                let all = Memory::Decay(1.0);
                let hits = all.count(games, size, |game| game.fired.hits());
                let shots = all.count(games, size, |game| view.map.water() - *game.fired.open());
                by_cell(CellValues::from_fn(size, |c| (hits[c] + 5.0) / (shots[c] + 15.0)), 1.5)
            }
            Self::Rim | Self::Apart => {
                let placements = view.placements.of(ship);
                let (mut shares, mut ratios) = ([0.0; 3], [4.0; 3]);
                for placement in placements {
                    shares[ring(size, &placement.cells)] += 1.0 / placements.len() as f64;
                }
                for (game, weight) in Memory::Decay(0.97).weigh(games) {
                    for ring in alike(game).iter().map(|hull| ring(size, hull)) {
                        ratios[ring] += weight / shares[ring];
                    }
                }
                Box::new(move |cells| ratios[ring(size, cells)])
            }
        }
    }
}

pub fn is_apart(layout: &Layout) -> bool {
    let all = layout.cells();
    layout.hulls().iter().all(|hull| !hull.with_edge_neighbours().intersects(&(all - *hull)))
}

/// 0 for a ship that lies along the rim, 1 for one that reaches it, and 2 for any other.
pub fn ring(size: Size, hull: &CellSet) -> usize {
    let last = size.last();
    let is_rim =
        |c: &Cell| [0, last.row()].contains(&c.row()) || [0, last.column()].contains(&c.column());
    2 - hull.iter().filter(is_rim).count().min(2)
}

/// The geometric mean of a placement's cells, to a `power`.
fn by_cell(values: CellValues, power: f64) -> Box<dyn Fn(&CellSet) -> f64> {
    let logs = values.map(f64::ln);
    Box::new(move |cells| (power * logs.sum_on(cells) / cells.len() as f64).exp())
}
