use arena_games::battleship::{
    Cell, Effort, Heat, Observation, Placements, ShotResult, Size, read_map,
};

use super::*;

fn cell(name: &str) -> Cell {
    Cell::named(name).unwrap()
}

/// The heat and the scores after `shots`, with the exact marginals multiplied by `bias`.
fn aim(
    map: &str,
    shots: &[(&str, ShotResult)],
    bias: impl Fn(&CellSet) -> f64,
) -> (CellValues, CellValues) {
    let map = read_map(map.as_bytes()).unwrap().finish().unwrap();
    let placements = Placements::new(&map);
    let mut observation = Observation::new(&map);
    shots.iter().for_each(|(name, result)| observation.record(cell(name), result.clone()));
    let evidence = Evidence::new(&map, &placements, &observation);
    let mut marginals = Heat::new(&evidence, Effort::Quick, None).unwrap().marginals;
    for (placements, marginals) in evidence.ships.iter().zip(&mut marginals) {
        marginals
            .iter_mut()
            .zip(placements)
            .for_each(|(p, placement)| *p *= bias(&placement.cells));
        let total: f64 = marginals.iter().sum();
        marginals.iter_mut().for_each(|p| *p /= total);
    }
    (
        Summary::new(&evidence, &marginals, observation.open()).heat,
        scores(&evidence, &marginals, observation.open(), map.rules.touching),
    )
}

#[test]
fn of_cells_equally_likely_it_prefers_those_of_the_minimum_cover() {
    let (heat, scores) = aim("ship skiff 2\n.....\n^^^^^", &[], |_| 1.0);
    assert_eq!([heat[cell("A2")], heat[cell("A3")], heat[cell("A4")]], [0.5; 3]);
    assert!(scores[cell("A2")] > scores[cell("A3")]);
    assert!((scores[cell("A2")] - scores[cell("A4")]).abs() < 1e-9);
}

#[test]
fn it_covers_a_longer_ship_too() {
    // Only A3 and A6 together find the ship in two shots.
    let (heat, scores) = aim("ship sloop 3\n........\n^^^^^^^^", &[], |_| 1.0);
    assert_eq!(heat[cell("A3")], heat[cell("A4")]);
    assert!(scores[cell("A3")] > scores[cell("A4")] + 0.01);
}

#[test]
fn a_strongly_favoured_cell_comes_first() {
    let favoured = CellSet::line(cell("A1"), cell("A4")).unwrap();
    let favour = |cells: &CellSet| if *cells == favoured { 200.0 } else { 1.0 };
    let (heat, scores) = aim("size 7\nship ketch 4\nship skiff 2", &[], favour);
    let elsewhere = CellSet::board(Size::up_to(cell("G7"))) - favoured;
    assert!((0.7..0.9).contains(&heat.max_on(&favoured)));
    assert!(scores.max_on(&favoured) > scores.max_on(&elsewhere) + 0.25);
}

#[test]
fn with_no_ship_left_to_find_the_score_is_the_chance_of_a_hit() {
    let (_, scores) = aim("size 5\nship skiff 2", &[("A1", ShotResult::Hit(None))], |_| 1.0);
    assert_eq!(["A1", "A2", "B1", "B2"].map(|name| scores[cell(name)]), [0.0, 0.5, 0.5, 0.0]);
}

#[test]
fn only_cells_that_can_be_hits_score() {
    let map = "ship hook SS/S.\nship boat 1\n....^\n.....\n.^...\n.....";
    let ruled_out = cell("D5");
    let bias = |cells: &CellSet| if cells.contains(ruled_out) { 0.0 } else { 1.0 };
    let (_, scores) = aim(map, &[("B2", ShotResult::Miss)], bias);
    let scoreless = Size::up_to(ruled_out).cells().filter(|&cell| scores[cell] <= 0.0);
    assert_eq!(scoreless.collect::<Vec<_>>(), ["A5", "B2", "C2", "D5"].map(cell));
}
