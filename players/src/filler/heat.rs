//! `heat`: the heat map ranks the spots, and flood fills for territory decide between the best.

use std::cmp::Reverse;

use arena_games::filler::{Heat, Spot, Turn};

use super::free_cells;
use super::territory::{FloodFill, Territory};

/// The weights of a cell of margin in one fill, a unit of heat, and an edge in contact.
const TERRITORY: i64 = 7;
const HEAT: i64 = 3;
const CONTACT: i64 = 20;

/// Future pieces are unknown, so a wall should hold under several fills. Each corner rule is tried
/// with each head start, the likeliest first.
const CORNERS_EVERY: [Option<usize>; 3] = [Some(2), None, Some(3)];
const HEAD_STARTS: [isize; 5] = [1, 0, 2, -1, 3];

/// For the fills of one move, in bitboard words processed.
const BUDGET: usize = 2_400_000;
/// A fill may spend the remaining budget divided by this, so each scores fewer candidates.
const BUDGET_DIVISOR: usize = 3;

struct Candidate {
    spot: Spot,
    score: i64,
}

pub fn choose(turn: &Turn) -> Option<Spot> {
    let Turn { board, seat, piece, .. } = turn;
    let (heat, contested) = (Heat::new(board, *seat), free_cells::contested(board, *seat));
    let cost = |spot| gains(turn, spot).map(|cell| i64::from(heat.cost(cell))).sum::<i64>();
    let contacts =
        |spot| gains(turn, spot).map(|cell| free_cells::contacts(board, cell) as i64).sum::<i64>();

    // A connected piece fits only on the frontier, which is a small part of a large board.
    let frontier = board.cells_of(*seat).filter(|&cell| free_cells::is_frontier(board, cell));
    let spots = frontier.flat_map(|anchor| board.spots_on(anchor, piece));
    let (mut contesting, enclosed): (Vec<_>, Vec<_>) =
        spots.partition(|&spot| gains(turn, spot).any(|cell| contested[cell]));
    if contesting.is_empty() {
        // What is walled off can wait till last. Packing it tightly keeps room for large pieces.
        let tightest = enclosed.into_iter().max_by_key(|&spot| contacts(spot));
        // Another game master may send a single cell, or a disconnected piece.
        return tightest.or_else(|| board.spots(*seat, piece).next());
    }
    contesting.sort_by_cached_key(|&spot| cost(spot));
    let candidate = |spot| Candidate { spot, score: CONTACT * contacts(spot) - HEAT * cost(spot) };
    best_by_territory(turn, contesting.into_iter().map(candidate).collect())
}

/// Runs each fill for as many of the leading candidates as its budget allows, and drops the rest.
fn best_by_territory(turn: &Turn, mut candidates: Vec<Candidate>) -> Option<Spot> {
    let territory = Territory::new(&turn.board, turn.seat);
    let fills = HEAD_STARTS.into_iter().flat_map(|head_start| {
        CORNERS_EVERY.map(|corners_every| FloodFill { head_start, corners_every })
    });
    let mut budget = BUDGET;
    for fill in fills {
        let mut allowance = budget / BUDGET_DIVISOR;
        budget -= allowance;
        let run = |&Candidate { spot, score }: &Candidate| {
            let margin = territory.with(gains(turn, spot)).margin(fill, &mut allowance)?;
            Some(Candidate { spot, score: score + TERRITORY * margin })
        };
        let scored: Vec<_> = candidates.iter().map_while(run).collect();
        if scored.len() < 2 {
            break;
        }
        budget += allowance;
        candidates = scored;
        candidates.sort_by_key(|candidate| Reverse(candidate.score));
    }
    candidates.first().map(|candidate| candidate.spot)
}

/// The free cells that the piece would take there.
fn gains(Turn { board, piece, .. }: &Turn, spot: Spot) -> impl Iterator<Item = usize> {
    board.cells_under(piece, spot).flatten().filter(|&cell| board.cells[cell].is_free())
}
