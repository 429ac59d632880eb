//! How long it takes to list the legal moves of an Escape position: a 25×20 board, ten pieces a
//! side.

mod support;

use std::hint::black_box;
use std::sync::Arc;
use std::time::Instant;

use arena_games::escape::{PathSearch, State, read_egc};
use arena_games::{Purpose, Rng};

const POSITIONS: usize = 200;
const ROUNDS: usize = 21;

const MIXED: &str = "snail omni [distance 1] dog linear [distance 5] horse omni [distance 7, jump] \
                     bird omni [fly 5] frog omni [distance 3, unblock]";
const FAR: &str = "snail omni [fly 100] dog omni [fly 100] horse omni [distance 100, jump] \
                   bird omni [fly 100] frog omni [distance 100, unblock]";

fn main() {
    println!(
        "| board | ranges | legal moves | µs a position | quickest and slowest round |\n|---|---|---|---|---|"
    );
    for (ranges, kinds) in [("1 to 7", MIXED), ("the whole board", FAR)] {
        for shape in ["square", "orthosquare", "hex", "triangle"] {
            let (positions, mut search) = (positions(shape, kinds), PathSearch::default());
            let mut list_all = || {
                positions
                    .iter()
                    .map(|state| black_box(state.legal_moves(&mut search)).len())
                    .sum::<usize>()
            };
            let moves = list_all() / POSITIONS;
            let times = (0..ROUNDS).map(|_| {
                let started = Instant::now();
                list_all();
                started.elapsed().as_secs_f64() * 1e6 / POSITIONS as f64
            });
            let [least, median, most] = support::spread(times.collect());
            println!("| {shape} | {ranges} | {moves} | {median:.0} | {least:.0} to {most:.0} |");
        }
    }
}

/// Each has its pieces, 30 blocks and 2 exits on cells drawn at random.
fn positions(shape: &str, kinds: &str) -> Vec<State> {
    let mut rng = Rng::new(1, Purpose::Search);
    let mut cells =
        Vec::from_iter((1..=25).flat_map(|x| (1..=20).map(move |y| format!("({x}, {y})"))));
    let names = ["snail", "dog", "horse", "bird", "frog"];
    let pieces = (0..20).map(|index| format!("player{} {}", 1 + index % 2, names[index / 4]));
    let contents = Vec::from_iter(
        pieces.chain(vec!["block".to_owned(); 30]).chain(vec!["exit".to_owned(); 2]),
    );
    let position = |_| {
        rng.shuffle(&mut cells);
        let locations = String::from_iter(
            cells.iter().zip(&contents).map(|(cell, content)| format!("{cell} {content} ")),
        );
        let file = format!(
            "Coordinate type: {shape} xMax: 25 yMax: 20 Locations: {locations} Piece descriptors: {kinds} Rules: remove"
        );
        State::new(Arc::new(read_egc(file.as_bytes()).expect("the map is valid").0))
    };
    (0..POSITIONS).map(position).collect()
}
