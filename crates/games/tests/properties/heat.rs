//! Inference from shot results, against brute force.

use arena_games::battleship::{Board, Cell, Effort, Evidence, Heat, LayoutGenerator, Observation};
use arena_games::{Purpose, Rng};
use proptest::prelude::*;

use crate::maps::{ANNOUNCE, TOUCHING, generator, map, small};
use crate::{brute_force, seeded};

/// What opponents know of a random fleet after this many random shots.
fn observation_after(generator: &LayoutGenerator, shots: usize, seed: u64) -> Observation {
    let mut rng = Rng::new(seed, Purpose::Player);
    let mut board = Board::new(generator.map(), generator.generate(&mut rng));
    let mut cells: Vec<_> = generator.map().water().iter().collect();
    rng.shuffle(&mut cells);
    for &cell in cells.iter().take(shots) {
        board.take_shot(cell);
    }
    board.opponent_view().clone()
}

/// Counting must agree with enumeration, and sampling must come close.
fn check_heat(generator: &LayoutGenerator, observation: &Observation) {
    let map = generator.map();
    let layouts = brute_force::fitting(map, observation.shots());
    let evidence = Evidence::new(map, generator.placements(), observation);
    let position = format!("{map}{:?}", observation.shots());
    let counted = Heat::new(&evidence, Effort::Thorough, None).unwrap();
    assert_eq!(counted.layouts, Some(layouts.len() as u64), "{position}");
    let sampled = Heat::sampled(&evidence, Effort::Quick).unwrap();
    assert_eq!(sampled.layouts, None);
    for (heat, tolerance) in [(counted, 1e-12), (sampled, 0.08)] {
        for cell in map.size.cells() {
            let (found, expected) = (heat.cells[cell], brute_force::heat(&layouts, cell));
            let tolerance = if expected.fract() == 0.0 { 0.0 } else { tolerance };
            let is_close = (found - expected).abs() <= tolerance;
            assert!(is_close, "{cell}: {found}, not {expected}\n{position}");
        }
        let sum: f64 = heat.cells.rows().flatten().sum();
        assert!((sum - map.fleet.cells() as f64).abs() < 1e-6, "{sum}\n{position}");
    }
}

fn heat_of(text: &str, shots: usize, seed: u64) -> (LayoutGenerator, Heat) {
    let generator = generator(&map(text));
    let evidence = Evidence::new(
        generator.map(),
        generator.placements(),
        &observation_after(&generator, shots, seed),
    );
    let heat = Heat::new(&evidence, Effort::Thorough, None).unwrap();
    (generator, heat)
}

#[test]
fn empty_boards_have_the_known_counts() {
    let bent = "size 7\nship a SS/S.\nship b SSS/.S.\nship c SS./.SS\nship d SS/SS";
    for (text, layouts, corner, middle) in [
        ("size 10", 30_093_975_536, 0.079999, 0.213599),
        ("size 10\nrule touching corners", 5_797_542_752, 0.109849, 0.178835),
        ("size 10\nrule touching no", 3_851_502_784, 0.119285, 0.172107),
        ("size 9", 6_788_392_256, 0.106270, 0.265499),
        ("size 7", 8_728_400, 0.140323, 0.310928),
        (bent, 7_776_468, 0.113859, 0.377692),
    ] {
        let (generator, heat) = heat_of(text, 0, 0);
        let on_diagonal = |index| heat.cells[Cell::new(index, index).unwrap()];
        assert_eq!(heat.layouts, Some(layouts), "{text}");
        assert!((on_diagonal(0) - corner).abs() < 1e-6, "{text}");
        assert!((on_diagonal(generator.map().size.rows() / 2) - middle).abs() < 1e-6, "{text}");
    }
}

#[test]
fn the_classic_fleet_on_eleven_by_eleven_is_always_counted() {
    for touching in TOUCHING {
        for (announce, shots) in ANNOUNCE.iter().zip([0, 40, 9, 20]) {
            let text = format!("size 11\nrule touching {touching}\nrule announce {announce}");
            assert!(heat_of(&text, shots, 3).1.layouts.is_some(), "{text}");
        }
    }
}

#[test]
fn the_classic_game_is_counted_even_at_quick_effort() {
    let generator = generator(&map("size 10"));
    for (seed, shots) in (0..).zip([0, 1, 2, 3, 4, 6, 8, 10, 14, 20, 30].repeat(4)) {
        let observation = observation_after(&generator, shots, seed);
        let evidence = Evidence::new(generator.map(), generator.placements(), &observation);
        let heat = Heat::new(&evidence, Effort::Quick, None).unwrap();
        assert!(heat.layouts.is_some(), "{:?}", observation.shots());
    }
}

#[test]
fn five_and_six_ships_are_counted_as_enumeration_counts_them() {
    for (seed, fleet) in [[3, 2, 2, 2, 1].as_slice(), &[4, 3, 3, 2, 2, 1]].into_iter().enumerate() {
        let ships: String =
            fleet.iter().enumerate().map(|(n, l)| format!("ship s{n} {l}\n")).collect();
        let generator = generator(&map(&format!("size 4\n{ships}")));
        for shots in [0, 2, 5] {
            check_heat(&generator, &observation_after(&generator, shots, seed as u64));
        }
    }
}

#[test]
fn what_is_too_large_to_count_is_sampled_however_many_hits_are_open() {
    let (generator, heat) = heat_of("size 26\nrule announce none", 300, 1);
    let hits = observation_after(&generator, 300, 1).hits();
    assert_eq!(heat.layouts, None);
    assert!(hits.len() > 40 && hits.iter().all(|hit| heat.cells[hit] == 1.0));
}

#[test]
fn heat_is_the_share_of_fitting_layouts_under_every_rule() {
    let mut seeds = 0..;
    for touching in TOUCHING {
        for announce in ANNOUNCE {
            let generator = generator(&map(&format!(
                "rule touching {touching}\nrule announce {announce}\n\
                 ship hook SSS/S..\nship a 2\nship b 2\n.....\n...^.\n.....\n^....\n"
            )));
            for (shots, seed) in [2, 8].into_iter().zip(&mut seeds) {
                check_heat(&generator, &observation_after(&generator, shots, seed));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn heat_is_the_share_of_fitting_layouts_on_any_map(
        map in small(), shots in 0..12usize, seed: u64,
    ) {
        let generator = generator(&map);
        check_heat(&generator, &observation_after(&generator, shots, seed));
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn evidence_keeps_every_placement_of_every_layout_that_fits(
        map in small(), shots in 0..14usize, seed: u64,
    ) {
        let generator = generator(&map);
        let observation = observation_after(&generator, shots, seed);
        let evidence = Evidence::new(&map, generator.placements(), &observation);
        let layouts = brute_force::fitting(&map, observation.shots());
        prop_assert!(!layouts.is_empty(), "the true layout fits");
        for layout in layouts {
            for (hull, placements) in layout.iter().zip(&evidence.ships) {
                prop_assert!(placements.iter().any(|placement| placement.cells == *hull), "{layout:?}");
            }
        }
    }
}
