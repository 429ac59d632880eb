//! Opponents with habits to punish, and some that punish habits.

use arena_games::battleship::{
    CellSet, CellValues, Dealer, Evidence, Layout, Map, Rules, Touching, View, Volley,
};
use arena_games::chance::{Chance, Purpose};
use arena_players::battleship::{BuiltIn, Move, Player, best_of, shares};

pub fn named(name: &str) -> Box<dyn Player> {
    match name {
        "learner" => Box::new(Learner { memory: 1.0, seen: None }),
        "quick-learner" => Box::new(Learner { memory: 0.8, seen: None }),
        "unhidden-admiral" => Box::new(Unhidden(BuiltIn::Admiral.player())),
        habit => Box::new(Habitual(habit.to_owned())),
    }
}

/// A fleet on `map`, placed by a habit.
pub fn layout(habit: &str, map: &Map, chance: &mut Chance) -> Layout {
    let (water, last) = (map.water(), map.size.last());
    let but_for = |land: CellSet| Map { land, ..map.clone() };
    let narrower = match habit {
        "uniform" => map.clone(),
        "fixed" => return layout("uniform", map, &mut Chance::new(1, Purpose::Player)),
        "apart" => Map { rules: Rules { touching: Touching::No, ..map.rules }, ..map.clone() },
        "rim" => {
            let inner = water.iter().filter(|c| {
                (1..last.row()).contains(&c.row()) && (1..last.column()).contains(&c.column())
            });
            but_for(inner.collect())
        }
        "favourites" => {
            // The same 30 cells, strewn over the board, are always left empty.
            let mut cells: Vec<_> = water.iter().collect();
            Chance::new(2, Purpose::Player).shuffle(&mut cells);
            but_for(cells.into_iter().take(30).collect())
        }
        _ => panic!("no habit is called {habit}"),
    };
    Dealer::new(narrower).unwrap().deal(chance)
}

/// Places by a habit, and fires as `density` does.
struct Habitual(String);

impl Player for Habitual {
    fn place(&mut self, view: &View, chance: &mut Chance) -> Option<Layout> {
        Some(layout(&self.0, &view.map, chance))
    }

    fn fire(&mut self, view: &View, count: usize, chance: &mut Chance) -> Move {
        BuiltIn::Density.player().fire(view, count, chance)
    }
}

/// Hides at random, and fires and learns as another player does.
struct Unhidden(Box<dyn Player>);

impl Player for Unhidden {
    fn place(&mut self, view: &View, chance: &mut Chance) -> Option<Layout> {
        self.0.place(view, chance);
        None
    }

    fn fire(&mut self, view: &View, count: usize, chance: &mut Chance) -> Move {
        self.0.fire(view, count, chance)
    }

    fn learn(&mut self, view: &View) {
        self.0.learn(view);
    }
}

/// Hides at random, and weights each berth by how often ships have lain on its cells.
struct Learner {
    /// How much of what it saw still counts a game later.
    memory: f64,
    seen: Option<CellValues>,
}

impl Player for Learner {
    fn fire(&mut self, view: &View, count: usize, chance: &mut Chance) -> Move {
        let chart = &view.charts[view.opponents[0]];
        let evidence = Evidence::new(&view.map, &view.berths, chart);
        let appeal = |cells: &CellSet| {
            let Some(seen) = &self.seen else { return 1.0 };
            let product: f64 = cells.iter().map(|cell| 0.5 + seen[cell]).product();
            product.powf(1.5 / cells.len() as f64)
        };
        let weights = evidence
            .ships
            .iter()
            .map(|berths| berths.iter().map(|berth| appeal(&berth.cells)).collect());
        let heat = shares::heat(&evidence, &shares::fitted(&evidence, weights.collect()));
        Move {
            volley: Volley { target: None, cells: best_of(chart.open(), &heat, count, chance) },
            heat: None,
        }
    }

    fn learn(&mut self, view: &View) {
        let seen = self.seen.take().unwrap_or_else(|| CellValues::zero(view.map.size));
        let seen = self.seen.insert(seen.map(|times| times * self.memory));
        view.revealed.iter().for_each(|(_, layout)| seen.add(&layout.cells(), 1.0));
    }
}
