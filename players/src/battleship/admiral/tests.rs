use arena_games::battleship::{LayoutGenerator, read_map};

use super::search_simulation::SearchSimulation;
use crate::battleship::huge_fleet::is_huge;

/// A square board with `count` ships of one `shape`, or with its default fleet if that is 0.
fn generator(side: usize, count: usize, shape: &str) -> LayoutGenerator {
    let ships: String = (0..count).map(|ship| format!("ship s{ship} {shape}\n")).collect();
    let map = format!("size {side}\n{ships}");
    LayoutGenerator::new(read_map(map.as_bytes()).unwrap().finish().unwrap()).unwrap()
}

#[test]
fn the_search_is_simulated_only_where_hits_are_cheap() {
    assert!(SearchSimulation::new(&generator(10, 0, "")).is_accurate());
    for side in [16, 26] {
        let full = generator(side, side, &side.to_string());
        assert!(!SearchSimulation::new(&full).is_accurate(), "{side}");
    }
}

#[test]
fn only_fleets_far_beyond_the_default_are_huge() {
    assert!(!is_huge(generator(26, 0, "").placements()));
    for (count, shape) in
        [(100, "2"), (200, "1"), (10, "SSSSSS/SSSSSS/SSSSSS/SSSSSS/SSSSSS/S.....")]
    {
        assert!(is_huge(generator(26, count, shape).placements()), "{count} of {shape}");
    }
}
