//! How the opponents search our board, learnt from their shots.
//!
//! A shooter is taken to weigh each placement by what it has seen of our earlier fleets, and to
//! fire where the weighted placements are densest, more or less sharply. Beside that it may like
//! one colour of the chessboard, the cells that it fired at in other games, or those near its shots.

use arena_games::battleship::{Board, LayoutGenerator, Placement};

use super::board_history::BoardHistory;
use super::choice_model::{Belief, Choice, ChoiceModel};
use super::search::{MapIndex, Search};
use super::search_features::SearchFeatures;
use super::vectors::{add_scaled, dot};

/// The weight that past games keep after each new one.
const DECAY: f64 = 0.92;
/// Cells of placements examined to learn from one game. Only large maps have shots left out.
const BUDGET: usize = 250_000;
/// A cell as an option of a choice takes as long as this many cells of placements.
const OPTION_COST: usize = 10;

// Where each weight is.
/// As a logarithm.
const SHARPNESS: usize = 0;
const COLOUR: usize = 1;
/// Beside a miss, at its corner, beside a hit, and at its corner.
const NEIGHBOURS: usize = 2;
/// Those of the features of cells, and after them those of placements.
const CELLS: usize = 6;

pub struct SearchModel {
    pub map: MapIndex,
    model: ChoiceModel,
    /// Of our board.
    history: BoardHistory,
    /// Those of the next game.
    features: SearchFeatures,
}

/// The search that is expected in the next game. A cell's score is the sum of its parts.
pub struct Forecast<'a> {
    pub start: Search<'a>,
    /// The factor of the log of the density.
    pub sharpness: f64,
    /// For each cell.
    pub bias: Vec<f64>,
    /// The factor of [`colour_lead`].
    pub colour: f64,
    /// For each shot near it: by whether that hit, and then whether it is at a corner.
    pub neighbours: [[f64; 2]; 2],
}

impl SearchModel {
    pub fn new(generator: &LayoutGenerator) -> Self {
        let history = BoardHistory::new(generator.map().size, generator.placements());
        let features = SearchFeatures::new(&history, generator);
        let belief = |deviation| Belief { mean: 0.0, deviation };
        let mut priors = vec![Belief { mean: libm::log(20.0), deviation: 0.7 }, belief(3.0)];
        priors.resize(CELLS, belief(0.7));
        priors.extend(features.of_cells[0].iter().map(|_| belief(0.3)));
        priors.extend(features.of_placements[0].iter().map(|_| belief(0.4)));
        let model = ChoiceModel::new(priors, DECAY);
        Self { map: MapIndex::new(generator), model, history, features }
    }

    pub fn forecast(&self) -> Forecast<'_> {
        let weights = self.model.weights();
        let (of_cells, of_placements) = weights[CELLS..].split_at(self.features.of_cells[0].len());
        let weight = |features: &Vec<f64>| libm::exp(dot(features, of_placements).clamp(-8.0, 8.0));
        Forecast {
            start: Search::new(&self.map, self.features.of_placements.iter().map(weight).collect()),
            sharpness: libm::exp(weights[SHARPNESS].clamp(-1.0, 6.0)),
            bias: self.features.of_cells.iter().map(|features| dot(features, of_cells)).collect(),
            colour: weights[COLOUR],
            neighbours: [0, 2].map(|hit| [0, 1].map(|corner| weights[NEIGHBOURS + hit + corner])),
        }
    }

    /// Learns from the shots that our board took.
    pub fn learn(&mut self, own: &Board, generator: &LayoutGenerator) {
        let size = generator.map().size;
        let is_ours = |(_, p): &(usize, &Placement)| own.layout().hulls().contains(&p.cells);
        let ships = MapIndex::numbered(generator).enumerate().filter(is_ours);
        let ship_on = self.map.ship_on(&ships.map(|(number, _)| number).collect::<Vec<_>>());
        let shots = own.owner_view().shots();
        let cost: usize =
            self.map.on_cell.iter().map(|placements| placements.len() + OPTION_COST).sum();
        let stride = (cost * shots.len()).div_ceil(BUDGET).max(1);
        let (mut forecast, mut choices) = (self.forecast(), Vec::new());
        let mut near = vec![[0.0; 4]; size.area()];
        for (number, cell) in shots.iter().map(|(cell, _)| size.index(*cell)).enumerate() {
            // Shots that follow up a hit say little about the search.
            if forecast.start.wounds.is_empty() && number % stride == 0 {
                choices.extend(self.choice(&forecast, &near, cell));
            }
            forecast.start.fire(cell, ship_on[cell]);
            for (corner, neighbours) in self.map.neighbours[cell].iter().enumerate() {
                let kind = 2 * usize::from(ship_on[cell].is_some()) + corner;
                neighbours.iter().for_each(|&neighbour| near[neighbour][kind] += 1.0);
            }
        }
        self.model.learn(&choices);
        self.history.add(own.layout(), own.owner_view(), generator.placements());
        self.features = SearchFeatures::new(&self.history, generator);
    }

    /// The choice of the cell `fired` among those where a ship can lie, if it is one of them.
    fn choice(&self, forecast: &Forecast<'_>, near: &[[f64; 4]], fired: usize) -> Option<Choice> {
        let (search, weights) = (&forecast.start, self.model.weights());
        let features = &self.features.of_placements;
        let count = features[0].len();
        let mut class_means = vec![vec![0.0; count]; self.map.classes()];
        for (((class, _), features), weight) in
            self.map.placements.iter().zip(features).zip(&search.weights)
        {
            add_scaled(&mut class_means[*class], features, weight / search.total(*class));
        }
        let (mut scores, mut slopes, mut chosen) = (Vec::new(), Vec::new(), None);
        for cell in (0..near.len()).filter(|&cell| search.open[cell]) {
            let (mut density, mut slope) = (0.0, vec![0.0; count]);
            for &placement in &self.map.on_cell[cell] {
                let class = self.map.placements[placement].0;
                let ships = search.weights[placement] * search.scale(class);
                if ships > 0.0 {
                    density += ships;
                    add_scaled(&mut slope, &features[placement], ships);
                    add_scaled(&mut slope, &class_means[class], -ships);
                }
            }
            if density > 0.0 {
                chosen = chosen.or((cell == fired).then_some(scores.len()));
                let (start, dense) = (slopes.len(), forecast.sharpness * libm::log(density));
                slopes.extend([dense, colour_lead(search, self.map.colours[cell])]);
                slopes.extend(near[cell].iter().chain(&self.features.of_cells[cell]));
                scores.push(dense + dot(&slopes[start + COLOUR..], &weights[COLOUR..]));
                slopes.extend(slope.iter().map(|slope| slope * forecast.sharpness / density));
            }
        }
        Some(Choice { scores, slopes, chosen: vec![chosen?] })
    }
}

/// From −1 to 1, how far the search has kept to `colour`.
pub fn colour_lead(search: &Search<'_>, colour: usize) -> f64 {
    let (same, other) = (search.by_colour[colour], search.by_colour[1 - colour]);
    (same - other) / (same + other + 0.5)
}
