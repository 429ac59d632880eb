use arena_games::battleship::{
    Board, CellSet, CellValues, Evidence, Layout, LayoutGenerator, Placement, read_map,
};
use arena_games::{Purpose, Rng};

use super::choice_model::{Belief, Choice, ChoiceModel, softmax};
use super::opponent_model::OpponentModel;
use super::placement;
use super::search::MapIndex;
use super::search_model::SearchModel;
use super::vectors::dot;
use crate::battleship::huge_fleet::is_huge;
use crate::battleship::{best_of, marginals};

/// A square board with `count` ships of one `shape`, or with its default fleet if that is 0.
fn generator(side: usize, count: usize, shape: &str) -> LayoutGenerator {
    let ships: String = (0..count).map(|ship| format!("ship s{ship} {shape}\n")).collect();
    let map = format!("size {side}\n{ships}");
    LayoutGenerator::new(read_map(map.as_bytes()).unwrap().finish().unwrap()).unwrap()
}

/// Sinks `layout` as `density` would, but with each placement weighted by the cells in `used`.
fn sunk_by_learner(
    generator: &LayoutGenerator,
    layout: Layout,
    used: &CellValues,
    rng: &mut Rng,
) -> Board {
    let mut board = Board::new(generator.map(), layout);
    while !board.is_sunk() {
        let told = board.opponent_view();
        let evidence = Evidence::new(generator.map(), generator.placements(), told);
        let weight = |p: &&Placement| 0.5 + used.sum_on(&p.cells) / p.cells.len() as f64;
        let weights = evidence.ships.iter().map(|ship| ship.iter().map(weight).collect());
        let heat = marginals::heat(&evidence, &marginals::fit(&evidence, weights.collect()));
        board.take_shot(best_of(told.open(), &heat, 1, rng)[0]);
    }
    board
}

/// The log likelihood ratio that the model gives a fleet, on average over the later games of a set.
/// `place` is told the cells of the first shots in the game before.
fn foresight(place: impl Fn(&LayoutGenerator, CellSet, &mut Rng) -> Layout) -> f64 {
    let (generator, mut rng) = (generator(7, 0, ""), Rng::new(1, Purpose::Player));
    let (mut model, mut opening, mut sum) = (OpponentModel::new(&generator), CellSet::EMPTY, 0.0);
    for game in 0..40 {
        let layout = place(&generator, opening, &mut rng);
        if let Some(ratios) = model.ratios().filter(|_| game >= 20) {
            let all = MapIndex::numbered(&generator).zip(ratios.concat());
            let taken = all.filter(|(p, _)| layout.hulls().contains(&p.cells));
            sum += taken.map(|(_, ratio)| ratio.ln()).sum::<f64>();
        }
        // Shots at random leave no cell a favourite, so only the last game tells anything.
        let mut cells: Vec<_> = generator.map().water().iter().collect();
        rng.shuffle(&mut cells);
        let mut board = Board::new(generator.map(), layout);
        cells[..25].iter().for_each(|&cell| drop(board.take_shot(cell)));
        opening = cells[..15].iter().copied().collect();
        model.add(board.layout(), board.opponent_view(), &generator);
    }
    sum / 20.0
}

#[test]
fn it_foresees_fleets_that_avoid_its_last_shots_and_imagines_nothing_of_random_ones() {
    let hiding = foresight(|generator, opening, rng| {
        let layouts = (0..100).map(|_| generator.generate(rng));
        layouts.min_by_key(|layout| (layout.cells() & opening).len()).unwrap()
    });
    assert!(hiding > 1.5, "{hiding}");
    let random = foresight(|generator, _, rng| generator.generate(rng));
    assert!(random.abs() < 0.1, "{random}");
}

#[test]
fn it_hides_better_from_a_learner_for_having_seen_its_shots() {
    let generator = generator(7, 0, "");
    let [taught, untaught] = [true, false].map(|learns| {
        let (mut model, mut rng) = (SearchModel::new(&generator), Rng::new(1, Purpose::Player));
        let (mut used, mut shots) = (CellValues::zero(generator.map().size), 0);
        for _ in 0..30 {
            let layout = placement::choose(&model, &generator, &mut rng).unwrap();
            let board = sunk_by_learner(&generator, layout, &used, &mut rng);
            used = used.map(|times| 0.8 * times);
            used.add(&board.layout().cells(), 1.0);
            shots += board.owner_view().shots().len();
            if learns {
                model.learn(&board, &generator);
            }
        }
        shots as f64 / 30.0
    });
    assert!(taught > untaught + 5.0, "{taught} against {untaught}");
}

#[test]
fn a_choice_model_finds_the_weights_of_features_that_overlap() {
    let (truth, mut rng) = ([3.0, -2.0], Rng::new(1, Purpose::Player));
    let mut model = ChoiceModel::new(vec![Belief { mean: 0.0, deviation: 2.0 }; 2], 1.0);
    for _ in 0..50 {
        let slopes: Vec<f64> = (0..20)
            .flat_map(|_| {
                let first = 2.0 * rng.fraction();
                [first, first + rng.fraction()]
            })
            .collect();
        let scores =
            |weights: &[f64]| slopes.chunks(2).map(|option| dot(option, weights)).collect();
        let probabilities = softmax(scores(&truth));
        let draw = |_| {
            let mut left = rng.fraction();
            probabilities
                .iter()
                .take_while(|&p| {
                    left -= p;
                    left > 0.0
                })
                .count()
        };
        let (scores, chosen) = (scores(model.weights()), (0..40).map(draw).collect());
        model.learn(&[Choice { scores, slopes, chosen }]);
    }
    let found = model.weights();
    assert!(found.iter().zip(truth).all(|(found, truth)| (found - truth).abs() < 0.3), "{found:?}");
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
