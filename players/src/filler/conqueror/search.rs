//! Looks ahead: the best moves at first sight are each played on, with the same drawn pieces, and
//! the worse half is dropped until one is left.

use std::cmp::Reverse;

use arena_games::Rng;

use super::bitboard::{Point, Word};
use super::evaluation::{Evaluator, Spread};
use super::packing;
use super::position::Position;
use super::shapes::{Sample, Shape};

/// For the moves that get a first look, in bytes of bitboard. Only a large board has more moves.
const FIRST_LOOK: usize = 60_000;

/// The moves that are played on. A board of over so many bytes has time only for the first look.
const CANDIDATES: usize = 6;
const MAX_BYTES: usize = 512;

/// A rollout is the opponent's reply and our next move, each the best of so many near the other.
const PLIES: usize = 2;
const REPLIES: i32 = 16;

/// For the rollouts before each halving, in the evaluator's work.
const ROUND_BUDGET: usize = 2_000_000;

/// What going out costs, in the evaluator's units.
const OUT: f64 = 2000.0;

/// With few cells left an evaluation is quick, and more rollouts would only repeat these.
const MAX_ROLLOUTS: usize = 60;

struct Candidate<W, const N: usize> {
    origin: Point,
    position: Position<W, N>,
    /// The cost of the chance that our next piece fits nowhere, which a few rollouts would miss.
    risk: i32,
    /// Over its rollouts. All that are left have had the same number.
    total: i32,
}

/// `None` if no move takes a cell that the opponent can get to.
pub fn choose<W: Word, const N: usize>(
    position: &Position<W, N>,
    shape: &Shape,
    sample: &Sample,
    rng: &mut Rng,
) -> Option<Point> {
    let mut evaluator = Evaluator::default();
    let spreads = Spread::for_extent(sample.extent);
    let bytes = size_of_val(&position.free);
    let moves = position.nearest_moves(shape, (FIRST_LOOK / bytes) as i32);
    let rate = |origin| {
        let next = position.with(shape, origin);
        (spreads.iter().map(|&spread| evaluator.value(&next, spread)).sum::<i32>() / 2, origin)
    };
    let mut rated = Vec::from_iter(moves.points().map(rate));
    rated.sort_by_key(|&(value, _)| Reverse(value));
    if bytes > MAX_BYTES {
        return rated.first().map(|&(_, origin)| origin);
    }
    rated.truncate(CANDIDATES);
    let candidate = |(_, origin)| {
        let position = position.with(shape, origin);
        let risk = (OUT * packing::risk(&position, sample)) as i32;
        Candidate { origin, position, risk, total: 0 }
    };
    let mut candidates = Vec::from_iter(rated.into_iter().map(candidate));
    while candidates.len() > 1 {
        let end = evaluator.work + ROUND_BUDGET;
        for &spread in spreads.iter().cycle().take(MAX_ROLLOUTS) {
            let shapes = Vec::from_iter((0..PLIES).filter_map(|_| sample.draw(rng)));
            for Candidate { position, risk, total, .. } in &mut candidates {
                *total += rollout(position, &shapes, spread, &mut evaluator) - *risk;
            }
            if evaluator.work >= end {
                break;
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.total));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|candidate| candidate.origin)
}

/// The sides take turns to place `shapes`, each where it looks best, the opponent first. Returns the
/// value for the mover at the end.
fn rollout<W: Word, const N: usize>(
    position: &Position<W, N>,
    shapes: &[&Shape],
    spread: Spread,
    evaluator: &mut Evaluator,
) -> i32 {
    let Some((shape, later)) = shapes.split_first() else {
        return evaluator.value(position, spread);
    };
    let position = position.turned();
    let mut moves = position.nearest_moves(shape, REPLIES);
    if moves.is_empty() {
        moves = position.moves(shape).points().take(1).collect();
    }
    let next = moves.points().map(|origin| position.with(shape, origin));
    -rollout(
        &next.max_by_key(|next| evaluator.value(next, spread)).unwrap_or(position),
        later,
        spread,
        evaluator,
    )
}
