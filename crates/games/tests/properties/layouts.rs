//! Random layouts, against brute force.

use std::collections::HashMap;

use arena_games::battleship::{Cell, Layout, LayoutGenerator, Map};
use arena_games::{Purpose, Rng};
use proptest::prelude::*;

use crate::brute_force::{self, Hulls};
use crate::maps::{TOUCHING, any_map, generator, map, one_after_another};
use crate::seeded;

const DRAWS_PER_LAYOUT: usize = 200;

/// By how many standard deviations the draws' chi-square is above that of uniform ones.
fn chi_square_z(map: &Map, mut draw: impl FnMut() -> Hulls) -> f64 {
    let mut counts: HashMap<_, _> =
        brute_force::layouts(map).into_iter().map(|l| (l, 0.0)).collect();
    for _ in 0..counts.len() * DRAWS_PER_LAYOUT {
        *counts.get_mut(&draw()).expect("the layout is legal") += 1.0;
    }
    let expected = DRAWS_PER_LAYOUT as f64;
    let chi_square: f64 = counts.values().map(|count| (count - expected).powi(2) / expected).sum();
    let freedom = (counts.len() - 1) as f64;
    (chi_square - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn the_enumerator_gives_the_known_figures_of_5x5() {
    let layouts = brute_force::layouts(&map("size 5"));
    assert_eq!(layouts.len(), 25_596);
    for (cell, heat) in [("A1", 0.189248), ("C3", 0.357712)] {
        assert!((brute_force::heat(&layouts, Cell::named(cell).unwrap()) - heat).abs() < 1e-6);
    }
}

#[test]
fn random_layouts_are_uniform_where_placing_one_ship_after_another_is_not() {
    for touching in TOUCHING {
        let map = map(&format!(
            "rule touching {touching}\nship a SS/S.\nship b 3\n....\n....\n....\n...^"
        ));
        let (generator, rng) = (generator(&map), &mut Rng::new(1, Purpose::Player));
        let generated = chi_square_z(&map, || generator.generate(rng).hulls().to_vec());
        let naive =
            chi_square_z(&map, || (0..).find_map(|_| one_after_another(&map, rng)).unwrap());
        assert!(
            generated.abs() < 4.0 && naive > 8.0,
            "touching {touching}: {generated} and {naive}"
        );
    }
}

#[test]
fn a_fleet_too_tight_to_draw_uniformly_gets_legal_layouts_that_differ() {
    let ships: String = (0..18).map(|id| format!("ship s{id} 2\n")).collect();
    let generator = generator(&map(&format!("size 6\n{ships}")));
    assert!(!generator.is_uniform());
    let rng = &mut Rng::new(1, Purpose::Player);
    let layouts: Vec<_> = (0..10).map(|_| generator.generate(rng)).collect();
    for (index, layout) in layouts.iter().enumerate() {
        assert_eq!(Layout::new(generator.map(), layout.hulls()).as_ref(), Ok(layout));
        assert!(!layouts[..index].contains(layout));
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_map_is_refused_exactly_if_it_has_no_layout(map in any_map(2..=4, 3), seed: u64) {
        let layouts = brute_force::layouts(&map);
        match LayoutGenerator::new(map) {
            Ok(generator) => {
                let generated = generator.generate(&mut Rng::new(seed, Purpose::Player));
                prop_assert!(layouts.contains(&generated.hulls().to_vec()));
            }
            Err(_) => prop_assert_eq!(layouts.len(), 0),
        }
    }

    #[test]
    fn a_placement_is_taken_exactly_if_the_touching_rule_allows_it(
        map in any_map(4..=6, 3), seed: u64,
    ) {
        let rng = &mut Rng::new(seed, Purpose::Player);
        let placement = |shape| rng.pick(&brute_force::placements(&map, shape)).copied();
        let shapes = map.fleet.ships().iter().map(|ship| &ship.shape);
        let hulls: Option<Hulls> = shapes.map(placement).collect();
        let hulls = hulls.ok_or(TestCaseError::reject("no room"))?;
        let is_legal = (0..hulls.len()).all(|n| brute_force::has_room(&map, &hulls[..n], &hulls[n]));
        prop_assert_eq!(Layout::new(&map, &hulls).is_ok(), is_legal);
    }
}
