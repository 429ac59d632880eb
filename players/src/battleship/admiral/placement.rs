//! Places the fleet where the search that is expected of the opponents takes longest.
//!
//! A game usually ends with the hunt for the shortest ship. So fleets are drawn without it, the
//! search is played against each, and it goes on the placement that lasted longest. The other ships
//! stay nearly random, which leaves an opponent little to learn.

use arena_games::Rng;
use arena_games::battleship::{CellSet, Layout, LayoutGenerator, Placement};

use super::search::MapIndex;
use super::search_model::SearchModel;
use super::search_simulation::SearchSimulation;

/// Steps of simulation for one fleet. A large map gets fewer candidates.
const BUDGET: usize = 10_000_000;
const MAX_CANDIDATES: usize = 24;
/// The runs that a candidate has had after each round. The worse half drops out after a round.
const RUNS: [usize; 4] = [4, 8, 16, 32];
/// The mean that this comes to.
const RUNS_PER_CANDIDATE: usize = 10;
/// Once the shortest ship is found, the rest of the search takes this share of the simulated shots.
const REST_OF_SEARCH: f64 = 0.7;

/// A fleet without its shortest ship. Placements are numbered as in the [`MapIndex`].
struct Candidate {
    ships: Vec<usize>,
    /// Each placement that is left for the shortest ship, with the sum of the shots that it lasted.
    free: Vec<(usize, f64)>,
    runs: usize,
}

/// A fleet, or `None` if the board is too tight to draw one ship after another.
pub fn choose(model: &SearchModel, generator: &LayoutGenerator, rng: &mut Rng) -> Option<Layout> {
    let all: Vec<&Placement> = MapIndex::numbered(generator).collect();
    let count = BUDGET / (RUNS_PER_CANDIDATE * SearchSimulation::steps_of_run(generator));
    let draws = 0..count.clamp(1, MAX_CANDIDATES);
    let mut candidates: Vec<_> = draws.filter_map(|_| Candidate::draw(generator, rng)).collect();
    let simulation = SearchSimulation::new(model.forecast(), RUNS[RUNS.len() - 1], rng);
    for runs in RUNS {
        candidates.iter_mut().for_each(|candidate| candidate.play(&simulation, runs, &model.map));
        candidates.sort_by(|a, b| b.best().1.total_cmp(&a.best().1));
        if candidates.len() < 3 {
            break;
        }
        candidates.truncate(candidates.len().div_ceil(2));
    }
    let winner = candidates.first()?;
    let ships = winner.ships.iter().copied().chain([winner.best().0]);
    Layout::new(generator.map(), &ships.map(|ship| all[ship].cells).collect::<Vec<_>>()).ok()
}

impl Candidate {
    fn draw(generator: &LayoutGenerator, rng: &mut Rng) -> Option<Self> {
        // The class of each ship, with the number of its first placement.
        let (mut fleet, mut first) = (Vec::new(), 0);
        for class in generator.placements().classes() {
            fleet.extend(class.ships.iter().map(|_| (class, first)));
            first += class.placements.len();
        }
        fleet.sort_by_key(|(class, _)| class.length);
        let (mut taken, mut ships) = (CellSet::EMPTY, Vec::new());
        loop {
            let (class, first) = fleet.pop()?;
            let free: Vec<_> =
                class.placements.iter().filter(|p| !p.cells.intersects(&taken)).collect();
            let drawn = rng.pick(&free)?;
            if fleet.is_empty() {
                let free = free.iter().map(|p| (first + p.number, 0.0)).collect();
                return Some(Self { ships, free, runs: 0 });
            }
            taken |= drawn.zone;
            ships.push(first + drawn.number);
        }
    }

    /// Plays further searches, up to `runs` in all.
    fn play(&mut self, simulation: &SearchSimulation<'_>, runs: usize, map: &MapIndex) {
        for run in self.runs..runs {
            let outcome = simulation.play(&self.ships, run);
            for (placement, lasted) in &mut self.free {
                let shots = map.placements[*placement].1.iter().map(|&cell| outcome.shot_at[cell]);
                let found_at = shots.fold(f64::MAX, f64::min);
                *lasted += found_at + REST_OF_SEARCH * (outcome.sunk_at - found_at).max(0.0);
            }
        }
        self.runs = runs;
    }

    fn best(&self) -> (usize, f64) {
        self.free.iter().copied().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }
}
