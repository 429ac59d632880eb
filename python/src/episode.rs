//! One shooter against a fleet that never fires back, as in `referee bench`.

use arena_games::battleship::{Board, Cell, CellSet, Layout, LayoutGenerator, Map};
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
    /// Those that are left of this turn.
    shots: usize,
    /// The cells of ships that have yet to be hit.
    unhit: usize,
    /// The water on which no shot has landed.
    open: CellSet,
    open_count: usize,
    layout: Layout,
}

impl Episode {
    /// It has the fleet of game `serial` of `referee bench --seed SEED`.
    pub fn new(generator: &LayoutGenerator, seed: u64, serial: u64) -> Self {
        let mut rng = Rng::new(game_seed(seed, serial), Purpose::RandomMove(Seat::P2));
        let (map, layout) = (generator.map(), generator.generate(&mut rng));
        let open = map.water();
        let open_count = open.len();
        Self {
            seed,
            serial,
            steps: 0,
            fired: Vec::with_capacity(open_count),
            told: 0,
            shots: shots_in_turn(map, open_count),
            unhit: layout.cells().len(),
            open,
            open_count,
            layout,
        }
    }

    pub fn is_terminated(&self) -> bool {
        self.unhit == 0
    }

    /// A shooter that wastes no step has always won by then.
    pub fn is_truncated(&self, map: &Map) -> bool {
        self.steps >= map.size.area() && !self.is_terminated()
    }

    /// Chooses `cell`, and returns the misses that come of it. A wasted step counts as one.
    pub fn step(&mut self, map: &Map, cell: Cell, planes: &mut Planes<'_>) -> u32 {
        self.steps += 1;
        if !planes.is_open(cell) {
            return 1;
        }
        planes.aim(cell);
        self.fired.push(cell);
        self.shots -= 1;
        if self.shots == 0 { self.end_turn(map, planes) } else { 0 }
    }

    /// Lands the turn's shots, and counts the misses. Those left when the fleet is sunk are dropped.
    fn end_turn(&mut self, map: &Map, planes: &mut Planes<'_>) -> u32 {
        let mut misses = 0;
        while let Some(&cell) = self.fired.get(self.told).filter(|_| self.unhit > 0) {
            let outcome = self.layout.outcome_at(cell, &self.open);
            planes.record(cell, &self.layout.announced(&outcome, map.rules.announce));
            self.open.remove(cell);
            self.open_count -= 1;
            self.told += 1;
            self.unhit -= usize::from(outcome.is_hit());
            misses += u32::from(!outcome.is_hit());
        }
        self.shots = shots_in_turn(map, self.open_count);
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
