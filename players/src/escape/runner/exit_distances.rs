//! How many moves each kind of piece needs to reach an exit, if no other piece is in its way.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use arena_games::Seat;
use arena_games::escape::{Map, PathSearch, Piece, Point, Terrain};

/// How many cells may be looked at for all kinds together. An endless board has no other limit.
const BUDGET: usize = 1_000_000;
/// For a cell with no known route, only this many exits are considered.
const MAX_EXITS: usize = 8;

#[derive(Default)]
pub struct ExitDistances {
    map: Arc<Map>,
    exits: Vec<Point>,
    /// For each kind, the moves from each cell, and the most of those.
    kinds: Vec<(BTreeMap<Point, u32>, u32)>,
}

impl ExitDistances {
    /// Computes the distances, unless they are already for this `map`.
    pub fn prepare(&mut self, map: &Arc<Map>) {
        if self.map != *map {
            let exits = map.terrain.iter().filter(|(_, terrain)| **terrain == Terrain::Exit);
            (self.map, self.exits) = (map.clone(), exits.map(|(&at, _)| at).collect());
            self.kinds = (0..map.kinds.len()).map(|kind| self.search_from_exits(kind)).collect();
        }
    }

    /// Every path can be walked backwards, so the search spreads from the exits.
    fn search_from_exits(&self, kind: usize) -> (BTreeMap<Point, u32>, u32) {
        let mut queue: VecDeque<(Point, u32)> = self.exits.iter().map(|&exit| (exit, 0)).collect();
        let mut moves: BTreeMap<Point, u32> = queue.iter().copied().collect();
        let (mut search, mut spent, mut most) = (PathSearch::default(), 0, 0);
        let reach = self.map.reach(&self.map.kinds[kind]);
        while spent < BUDGET / self.map.kinds.len()
            && let Some((at, count)) = queue.pop_front()
        {
            for from in search.ends(&self.map, &[], Piece { seat: Seat::P1, kind, at, value: 0 }) {
                moves.entry(from).or_insert_with(|| {
                    queue.push_back((from, count + 1));
                    count + 1
                });
            }
            (spent, most) = (spent + reach, count + 1);
        }
        (moves, most)
    }

    /// Where no route is known, a guess from the Manhattan distance.
    pub fn moves_to_exit(&self, Piece { kind, at, .. }: Piece) -> u32 {
        let (known, most) = &self.kinds[kind];
        known.get(&at).copied().unwrap_or_else(|| {
            let distance = |exit: &Point| exit.x.abs_diff(at.x) + exit.y.abs_diff(at.y);
            let nearest = self.exits.iter().take(MAX_EXITS).map(distance).min().unwrap_or(0);
            most + 1 + nearest / self.map.kinds[kind].range.max(1)
        })
    }
}
