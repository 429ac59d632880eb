//! Random maps.

use std::ops::RangeInclusive;

use arena_games::battleship::{LayoutGenerator, Map, read_map};
use arena_games::{Purpose, Rng};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::brute_force::{self, Hulls};

pub const TOUCHING: &[&str] = &["yes", "corners", "no"];
pub const ANNOUNCE: &[&str] = &["sunk", "none", "cells", "hit"];

/// The last two differ from their mirror images.
const SHAPES: &[&str] = &["1", "2", "2", "3", "4", "SS/S.", "SS/SS", "SSS/S..", "SS./.SS"];

pub fn map(text: &str) -> Map {
    read_map(text.as_bytes()).unwrap().finish().unwrap()
}

pub fn generator(map: &Map) -> LayoutGenerator {
    LayoutGenerator::new(map.clone()).unwrap()
}

/// The naive way to draw a layout, which is not uniform.
pub fn one_after_another(map: &Map, rng: &mut Rng) -> Option<Hulls> {
    let mut layout = Hulls::new();
    for ship in map.fleet.ships() {
        let mut placements = brute_force::placements(map, &ship.shape);
        placements.retain(|placement| brute_force::has_room(map, &layout, placement));
        layout.push(*rng.pick(&placements)?);
    }
    Some(layout)
}

/// Maps with any rules, some land, and a fleet that may or may not fit.
pub fn any_map(sides: RangeInclusive<usize>, max_ships: usize) -> impl Strategy<Value = Map> {
    let grid = (sides.clone(), sides).prop_flat_map(|(rows, columns)| {
        let mark = prop_oneof![9 => Just('.'), 1 => Just('^')];
        vec(vec(mark, columns).prop_map(String::from_iter), rows)
    });
    let shots = select(&["1", "1", "2", "7", "salvo"][..]);
    let rules = (select(TOUCHING), shots, select(&["no", "yes"][..]), select(ANNOUNCE));
    (grid, vec(select(SHAPES), 1..=max_ships), rules).prop_map(|(grid, shapes, rules)| {
        let (touching, shots, again, announce) = rules;
        let ships = shapes.iter().enumerate().map(|(id, shape)| format!("ship s{id} {shape}\n"));
        map(&format!(
            "rule touching {touching}\nrule shots {shots}\nrule again {again}\n\
             rule announce {announce}\n{}{}",
            String::from_iter(ships),
            grid.join("\n")
        ))
    })
}

/// Maps on which a game can be played.
pub fn playable(sides: RangeInclusive<usize>, max_ships: usize) -> impl Strategy<Value = Map> {
    // A quick and incomplete search: a `LayoutGenerator` tries much harder before it gives up.
    let fits = |map: &Map| {
        let rng = &mut Rng::new(0, Purpose::Search);
        (0..3).any(|_| one_after_another(map, rng).is_some())
    };
    any_map(sides, max_ships).prop_filter("no room", fits)
}

/// Playable maps with few enough layouts to list them all.
pub fn small() -> impl Strategy<Value = Map> {
    playable(3..=4, 3)
}
