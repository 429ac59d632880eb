//! Opponents that place their ships by a habit, and opponents that learn such habits.

use arena_games::battleship::{
    CellSet, CellValues, Evidence, Layout, LayoutGenerator, Map, Rules, SeatView, Touching, Volley,
};
use arena_games::{Purpose, Rng};
use arena_players::battleship::{BuiltIn, Move, Player, best_of, marginals};

pub fn named(name: &str) -> Box<dyn Player> {
    match name {
        "learner" => Box::new(Learner { decay: 1.0, seen: None }),
        "quick-learner" => Box::new(Learner { decay: 0.8, seen: None }),
        "unhidden-admiral" => Box::new(RandomPlacer(BuiltIn::Admiral.player())),
        habit => Box::new(HabitPlacer(habit.to_owned())),
    }
}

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

/// Places by a habit, and fires as `density` does.
struct HabitPlacer(String);

impl Player for HabitPlacer {
    fn place(&mut self, view: &SeatView, rng: &mut Rng) -> Option<Layout> {
        Some(layout(&self.0, &view.map, rng))
    }

    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        BuiltIn::Density.player().fire(view, count, rng)
    }
}

/// Places at random, and fires and learns as another player does.
struct RandomPlacer(Box<dyn Player>);

impl Player for RandomPlacer {
    fn place(&mut self, view: &SeatView, rng: &mut Rng) -> Option<Layout> {
        self.0.place(view, rng);
        None
    }

    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        self.0.fire(view, count, rng)
    }

    fn learn(&mut self, view: &SeatView) {
        self.0.learn(view);
    }
}

/// Places at random, and weights each placement by how often ships have lain on its cells.
struct Learner {
    /// The weight that past games keep after each new one.
    decay: f64,
    seen: Option<CellValues>,
}

impl Player for Learner {
    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move {
        let observation = &view.observations[view.opponents[0]];
        let evidence = Evidence::new(&view.map, &view.placements, observation);
        let weight = |cells: &CellSet| {
            let Some(seen) = &self.seen else { return 1.0 };
            let product: f64 = cells.iter().map(|cell| 0.5 + seen[cell]).product();
            product.powf(1.5 / cells.len() as f64)
        };
        let weights = evidence
            .ships
            .iter()
            .map(|placements| placements.iter().map(|p| weight(&p.cells)).collect());
        let heat = marginals::heat(&evidence, &marginals::fit(&evidence, weights.collect()));
        Move {
            volley: Volley { target: None, cells: best_of(observation.open(), &heat, count, rng) },
            heat: None,
        }
    }

    fn learn(&mut self, view: &SeatView) {
        let seen = self.seen.take().unwrap_or_else(|| CellValues::zero(view.map.size));
        let seen = self.seen.insert(seen.map(|times| times * self.decay));
        view.revealed.iter().for_each(|(_, layout)| seen.add(&layout.cells(), 1.0));
    }
}
