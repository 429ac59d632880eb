//! How long exact heat takes, and how far sampled heat is from it. `docs/heat.md` has the figures.

use std::time::Instant;

use arena_games::battleship::{
    Board, Cell, Effort, Evidence, Heat, LayoutGenerator, Observation, ShotResult, read_map,
};
use arena_games::{Purpose, Rng};

/// After these many random shots, a game's position is looked at.
const SHOTS: [usize; 10] = [1, 2, 4, 7, 11, 16, 24, 35, 50, 70];

fn main() {
    println!("exact heat, from cold, in ms: the empty board, and the slowest other position");
    for size in [10, 11] {
        for touching in ["yes", "corners", "no"] {
            time_counting(size, touching);
        }
    }
    println!(
        "\nsampled heat against exact, in points of percent: root mean square, and worst cell"
    );
    for rules in ["", "rule announce none", "rule touching no"] {
        measure_sampling(&format!("size 10\n{rules}"), &SHOTS);
    }
    measure_sampling(arena_maps::BATTLESHIP.text("russian").unwrap(), &[55, 60, 70, 80]);
}

fn time_counting(size: usize, touching: &str) {
    let mut slowest = 0.0_f64;
    let mut empty = 0.0;
    for announce in ["none", "cells", "hit", "sunk"] {
        let generator =
            generator(&format!("size {size}\nrule touching {touching}\nrule announce {announce}"));
        let time = |observation: &Observation| {
            let started = Instant::now();
            let evidence = Evidence::new(generator.map(), generator.placements(), observation);
            let heat = Heat::new(&evidence, Effort::Thorough, None).unwrap();
            assert!(
                heat.layouts.is_some(),
                "not exact: {}{:?}",
                generator.map(),
                observation.shots()
            );
            started.elapsed().as_secs_f64() * 1e3
        };
        empty = time(&Observation::new(generator.map()));
        let scattered =
            (announce != "hit").then(|| scattered_hits(&generator)).into_iter().flatten();
        let observations = positions(&generator, 2, &SHOTS).into_iter().chain(scattered);
        slowest = observations.map(|observation| time(&observation)).fold(slowest, f64::max);
    }
    println!("  {size}x{size}, touching {touching:8}{empty:6.0}{slowest:6.0}");
}

fn measure_sampling(map: &str, shots: &[usize]) {
    let generator = generator(map);
    let mut errors = [Vec::new(), Vec::new()];
    let mut compared = 0;
    for observation in positions(&generator, 4, shots) {
        let evidence = Evidence::new(generator.map(), generator.placements(), &observation);
        let exact = Heat::new(&evidence, Effort::Thorough, None).unwrap();
        if exact.layouts.is_none() {
            continue;
        }
        compared += 1;
        for (effort, errors) in [Effort::Thorough, Effort::Quick].into_iter().zip(&mut errors) {
            let sampled = Heat::sampled(&evidence, effort).unwrap();
            errors.extend(
                observation
                    .open()
                    .iter()
                    .map(|cell| 100.0 * (sampled.cells[cell] - exact.cells[cell])),
            );
        }
    }
    let [thorough, quick] = errors.map(|errors: Vec<f64>| {
        let mean_square =
            errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64;
        let worst = errors.iter().fold(0.0, |worst, error| error.abs().max(worst));
        format!("{:.2} and {worst:.1}", mean_square.sqrt())
    });
    let rules = generator.map().rules;
    let ships = generator.map().fleet.ships().len();
    println!(
        "  {ships} ships, touching {}, announce {}, {compared} positions: visualizer {thorough}; admiral {quick}",
        rules.touching, rules.announce
    );
}

fn generator(map: &str) -> LayoutGenerator {
    LayoutGenerator::new(read_map(map.as_bytes()).unwrap().finish().unwrap()).unwrap()
}

/// Positions of seeded games in which the shots fall at random.
fn positions(generator: &LayoutGenerator, games: u64, shots: &[usize]) -> Vec<Observation> {
    let mut observations = Vec::new();
    for seed in 0..games {
        let mut rng = Rng::new(seed, Purpose::Player);
        let mut board = Board::new(generator.map(), generator.generate(&mut rng));
        let mut cells: Vec<Cell> = generator.map().water().iter().collect();
        rng.shuffle(&mut cells);
        for (fired, cell) in (1..).zip(cells) {
            board.take_shot(cell);
            observations.extend(shots.contains(&fired).then(|| board.opponent_view().clone()));
        }
    }
    observations
}

/// One to five hits far apart, and no miss: the most ways to share hits out among the ships.
fn scattered_hits(generator: &LayoutGenerator) -> Vec<Observation> {
    let mut observation = Observation::new(generator.map());
    let add_hit = |name| {
        observation.record(Cell::named(name).unwrap(), ShotResult::Hit(None));
        observation.clone()
    };
    ["E5", "C3", "G8", "B7", "H4"].map(add_hit).to_vec()
}
