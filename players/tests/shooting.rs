//! How well the built-in players shoot, at seeded fleets that do not fire back.

use std::sync::Arc;

use arena_games::battleship::{
    Board, Cell, CellSet, Layout, LayoutGenerator, Observation, SeatView, read_layout, read_map,
};
use arena_games::{GameNumber, Purpose, Rng, Seat};
use arena_players::battleship::BuiltIn;

const HUNTING_PLAYERS: [BuiltIn; 3] = [BuiltIn::Hunter, BuiltIn::Parity, BuiltIn::Density];

fn generator(map: &str) -> LayoutGenerator {
    LayoutGenerator::new(read_map(map.as_bytes()).unwrap().finish().unwrap()).unwrap()
}

fn fleet(generator: &LayoutGenerator, seed: u64) -> Layout {
    generator.generate(&mut Rng::new(seed, Purpose::RandomMove(Seat::P2)))
}

/// Has `player` sink `fleet`, calls `watch` before each shot, and returns the number of shots.
fn sink(
    player: BuiltIn,
    generator: &LayoutGenerator,
    fleet: Layout,
    seed: u64,
    mut watch: impl FnMut(&Board, Cell),
) -> usize {
    let map = generator.map();
    let mut board = Board::new(map, fleet);
    let mut view = SeatView {
        number: GameNumber::ONLY,
        seat: Seat::P1,
        seed,
        map: (**map).clone(),
        placements: Arc::new(generator.placements().clone()),
        own: None,
        observations: vec![Observation::new(map); 2],
        opponents: vec![Seat::P2],
        revealed: Vec::new(),
    };
    let (mut player, mut rng) = (player.player(), view.rng());
    while !board.is_sunk() {
        let cell = player.fire(&view, 1, &mut rng).volley.cells[0];
        assert!(board.opponent_view().open().contains(cell), "{cell} is no legal target");
        watch(&board, cell);
        board.take_shot(cell);
        view.observations[Seat::P2] = board.opponent_view().clone();
    }
    board.opponent_view().shots().len()
}

fn mean_on_classic(player: BuiltIn, games: u64) -> f64 {
    let generator = generator("size 10");
    let shots =
        (0..games).map(|seed| sink(player, &generator, fleet(&generator, seed), seed, |_, _| {}));
    shots.sum::<usize>() as f64 / games as f64
}

/// How many rows and columns lie between `cell` and each of `others`.
fn distances(cell: Cell, others: CellSet) -> impl Iterator<Item = (usize, usize)> {
    let distance = move |other: Cell| {
        (cell.row().abs_diff(other.row()), cell.column().abs_diff(other.column()))
    };
    others.iter().map(distance)
}

/// The hits on ships that are sunk, and those on ships that are not.
fn sunk_and_afloat_hits(board: &Board) -> (CellSet, CellSet) {
    let hits = board.owner_view().hits();
    let sunk = board.layout().hulls().iter().filter(|hull| hull.is_subset(&hits));
    let sunk_hits = sunk.flat_map(CellSet::iter).collect();
    (sunk_hits, hits - sunk_hits)
}

#[test]
fn nobody_fires_beside_a_sunk_ship_where_ships_may_not_touch() {
    let ships = "ship a SS/S.\nship b 3\nship c 3\nship d 2\nship e 1\nsize 8\nland C3 F6 F7";
    for (touching, corners_too) in [("corners", false), ("no", true)] {
        for announce in ["sunk", "cells", "hit"] {
            let generator =
                generator(&format!("rule touching {touching}\nrule announce {announce}\n{ships}"));
            for (seed, player) in (0..30).zip(HUNTING_PLAYERS.into_iter().cycle()) {
                sink(player, &generator, fleet(&generator, seed), seed, |board, cell| {
                    let touches =
                        |apart| matches!(apart, (0, 1) | (1, 0)) || corners_too && apart == (1, 1);
                    let is_wasted = distances(cell, sunk_and_afloat_hits(board).0).any(touches);
                    let grid = board.opponent_view().grid().text();
                    assert!(!is_wasted, "{player}, {touching}, {announce}: {cell} on\n{grid}");
                });
            }
        }
    }
}

#[test]
fn nobody_fires_at_the_corner_of_a_hit_where_straight_ships_may_not_touch() {
    for announce in ["none", "sunk", "cells", "hit"] {
        let generator = generator(&format!("size 8\nrule touching no\nrule announce {announce}"));
        for (seed, player) in (0..30).zip(HUNTING_PLAYERS.into_iter().cycle()) {
            sink(player, &generator, fleet(&generator, seed), seed, |board, cell| {
                let is_wasted =
                    distances(cell, board.opponent_view().hits()).any(|apart| apart == (1, 1));
                let grid = board.opponent_view().grid().text();
                assert!(!is_wasted, "{player}, {announce}: {cell} on\n{grid}");
            });
        }
    }
}

#[test]
fn nobody_leaves_a_wounded_ship_when_one_that_touches_it_sinks() {
    let side_by_side = "C3-C7 D3-D6 E3-E5 F3-F5 G3-G4";
    let end_to_end = "E1-E5 E6-E9 B6-D6 F6-H6 E10-F10";
    for announce in ["sunk", "cells", "hit"] {
        let generator = generator(&format!("size 10\nrule announce {announce}"));
        for fleet in [side_by_side, end_to_end] {
            for (seed, player) in (0..30).zip(HUNTING_PLAYERS.into_iter().cycle()) {
                let fleet = read_layout(generator.map(), fleet).unwrap();
                sink(player, &generator, fleet, seed, |board, cell| {
                    // Any hit will do, as which ones are the sunk ship's may not be known. And
                    // `density` may go straight for a ship's far end.
                    let reach = if player == BuiltIn::Density { 4 } else { 1 };
                    let follows_up = distances(cell, board.opponent_view().hits())
                        .any(|(rows, columns)| rows.min(columns) == 0 && rows + columns <= reach);
                    let grid = board.opponent_view().grid().text();
                    let is_wounded = !sunk_and_afloat_hits(board).1.is_empty();
                    assert!(follows_up || !is_wounded, "{player}, {announce}: {cell} on\n{grid}");
                });
            }
        }
    }
}

#[test]
fn parity_searches_one_colour_of_the_chessboard_until_it_hits() {
    let generator = generator("size 10\nship skiff 2");
    for seed in 0..20 {
        let mut colours = [0; 2];
        sink(BuiltIn::Parity, &generator, fleet(&generator, seed), seed, |board, cell| {
            if board.opponent_view().hits().is_empty() {
                colours[(cell.row() + cell.column()) % 2] += 1;
            }
        });
        assert!(colours.contains(&0), "seed {seed}: {colours:?}");
    }
}

/// Each band is some four standard errors wider than what such a player is known to need.
#[test]
fn each_player_needs_about_as_many_shots_as_its_kind_should() {
    for (player, games, band) in [
        (BuiltIn::Random, 100, 93.4..97.4),
        (BuiltIn::Hunter, 100, 48.0..70.0),
        (BuiltIn::Parity, 100, 45.0..62.0),
        (BuiltIn::Density, 400, 43.0..46.6),
    ] {
        let mean = mean_on_classic(player, games);
        assert!(band.contains(&mean), "{player} needs {mean} shots");
    }
}

#[test]
fn admiral_follows_its_hits_in_a_huge_fleet() {
    let ships: String = (0..45).map(|ship| format!("ship s{ship} SSS/S../S..\n")).collect();
    let generator = generator(&format!("size 26\n{ships}"));
    let shots = sink(BuiltIn::Admiral, &generator, fleet(&generator, 1), 1, |_, _| {});
    // Firing at random takes nearly all 676.
    assert!(shots < 520, "{shots}");
}
