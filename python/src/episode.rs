//! One shooter against a fleet that never fires back, as in `referee bench`.

use arena_games::battleship::{Board, Cell, CellSet, Layout, LayoutGenerator, Map, ShotResult};
use arena_games::{Purpose, Rng, Seat, game_seed};

use crate::map::SharedMap;
use crate::planes::Planes;
use crate::position::Position;

pub struct Episode {
    pub seed: u64,
    /// Its place among the episodes of that seed, from 1.
    pub serial: u64,
    pub steps: usize,
    /// The cells that were chosen, in order. The first `told` have had their results.
    pub fired: Vec<Cell>,
    told: usize,
    /// How many are left of this turn.
    shots: usize,
    /// The planes have this too, but in a large batch they are seldom in the cache.
    open: CellSet,
    /// How many cells are not land, and how many ships are not sunk.
    water: usize,
    afloat: usize,
    /// The ships' cells that have yet to be hit. Most shots miss, and need no more than this.
    unhit: CellSet,
    layout: Layout,
}

impl Episode {
    /// It has the fleet of game `serial` of `referee bench --seed SEED`.
    pub fn new(generator: &LayoutGenerator, seed: u64, serial: u64) -> Self {
        let mut rng = Rng::new(game_seed(seed, serial), Purpose::RandomMove(Seat::P2));
        let (map, layout) = (generator.map(), generator.generate(&mut rng));
        let open = map.water();
        let water = open.len();
        Self {
            seed,
            serial,
            steps: 0,
            fired: Vec::with_capacity(water),
            told: 0,
            shots: shots_in_turn(map, water),
            open,
            water,
            afloat: layout.hulls().len(),
            unhit: layout.cells(),
            layout,
        }
    }

    pub fn is_terminated(&self) -> bool {
        self.afloat == 0
    }

    /// A shooter that wastes no step has always won by then.
    pub fn is_truncated(&self, map: &Map) -> bool {
        self.steps >= map.size.area() && !self.is_terminated()
    }

    /// Chooses `cell`, and returns the misses that come of it. A wasted step counts as one.
    pub fn step(&mut self, map: &Map, cell: Cell, planes: &mut Planes<'_>) -> i32 {
        self.steps += 1;
        let misses = if self.open.contains(cell) { self.aim(map, cell, planes) } else { 1 };
        // Were they free, it could pay to leave a turn unfinished.
        let never_told = if self.is_truncated(map) { self.fired.len() - self.told } else { 0 };
        misses + never_told as i32
    }

    fn aim(&mut self, map: &Map, cell: Cell, planes: &mut Planes<'_>) -> i32 {
        self.open.remove(cell);
        planes.aim(cell);
        self.fired.push(cell);
        self.shots -= 1;
        if self.shots == 0 { self.end_turn(map, planes) } else { 0 }
    }

    /// Lands the turn's shots, and counts the misses. Those after the winning one are dropped.
    fn end_turn(&mut self, map: &Map, planes: &mut Planes<'_>) -> i32 {
        let mut misses = 0;
        while let Some(&cell) = self.fired.get(self.told).filter(|_| self.afloat > 0) {
            self.told += 1;
            if self.unhit.contains(cell) {
                let outcome = self.layout.outcome_at(cell, &self.unhit);
                planes.record(cell, &self.layout.announced(&outcome, map.rules.announce));
                self.unhit.remove(cell);
                self.afloat -= usize::from(matches!(outcome, ShotResult::Sunk(..)));
            } else {
                planes.record(cell, &ShotResult::Miss);
                misses += 1;
            }
        }
        self.shots = shots_in_turn(map, self.water - self.told);
        misses
    }

    pub fn position(&self, map: &SharedMap) -> Position {
        let (told, aimed) = self.fired.split_at(self.told);
        let mut board = Board::new(&map.map, self.layout.clone());
        for &cell in told {
            board.take_shot(cell);
        }
        Position::of(map.clone(), board.opponent_view().clone(), aimed.to_vec())
    }
}

/// Nobody fires back, so all of the shooter's ships are afloat.
fn shots_in_turn(map: &Map, open: usize) -> usize {
    map.rules.shots.in_turn(map.fleet.ships().len(), open)
}
