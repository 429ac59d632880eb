//! Staying in the game. A side is out at the first piece that fits nowhere, however much room it has.

use std::cmp::Reverse;

use super::bitboard::{Point, Word};
use super::evaluation::inner_edges;
use super::position::Position;
use super::shapes::{Sample, Shape};

/// How many of the tightest moves are weighed by their risk: as many bitboards as fill these bytes.
const CANDIDATE_BYTES: usize = 2560;

/// The chance that a place for a shape is gone when that shape comes.
const LOSS: f64 = 0.3;

/// Going out costs as much as so many inner edges.
const OUT: f64 = 1000.0;

/// Where nothing is left to contest: the move that leaves room for the most kinds of piece.
pub fn choose<W: Word, const N: usize>(
    position: &Position<W, N>,
    shape: &Shape,
    sample: &Sample,
) -> Option<Point> {
    let edges = |origin| (inner_edges(&position.with(shape, origin).free), origin);
    let mut tightest = Vec::from_iter(position.moves(shape).points().map(edges));
    tightest.sort_by_key(|&(edges, _)| Reverse(edges));
    let cost = |&(edges, origin): &(i32, Point)| {
        (OUT * risk(&position.with(shape, origin), sample)) as i32 - edges
    };
    let count = CANDIDATE_BYTES / size_of_val(&position.free);
    tightest.into_iter().take(count).min_by_key(cost).map(|(_, origin)| origin)
}

/// About the chance that the mover cannot place a piece of those to come.
pub fn risk<W: Word, const N: usize>(position: &Position<W, N>, sample: &Sample) -> f64 {
    let risk_of = |(shape, share): &(Shape, f64)| {
        libm::pow(LOSS, position.moves(shape).count().into()) * share
    };
    sample.shares.iter().map(risk_of).sum()
}
