//! `heat`: the heat map ranks the spots, and races for territory decide between the best.

use std::cmp::Reverse;

use arena_games::filler::{Heat, Spot, Turn};

use super::race::{Territory, Track};
use super::terrain;

/// A cell of margin in one race, against a unit of heat and an edge that lies snugly.
const TERRITORY: i64 = 7;
const HEAT: i64 = 3;
const CONTACT: i64 = 20;

/// Nobody knows the pieces to come, and a wall that holds in only one race is not to be trusted.
/// Each gait is raced with each head start, the likeliest first.
const CORNERS_EVERY: [Option<usize>; 3] = [Some(2), None, Some(3)];
const HEAD_STARTS: [isize; 5] = [1, 0, 2, -1, 3];

/// For the races of one move, in words of cells that are spread.
const BUDGET: usize = 2_400_000;
/// A race may spend one part in so many of what is left, so the field narrows from race to race.
const SHARES: usize = 3;

struct Candidate {
    spot: Spot,
    worth: i64,
}

pub fn choose(turn: &Turn) -> Option<Spot> {
    let Turn { board, seat, piece, .. } = turn;
    let (heat, disputed) = (Heat::new(board, *seat), terrain::disputed(board, *seat));
    let cost = |spot| gains(turn, spot).map(|cell| i64::from(heat.cost(cell))).sum::<i64>();
    let contacts =
        |spot| gains(turn, spot).map(|cell| terrain::contacts(board, cell) as i64).sum::<i64>();
    let own = (0..board.owners.len()).filter(|&cell| board.owners[cell] == Some(*seat));

    // A joined piece fits only on the shore, which is a small part of a large board.
    let shore = own.filter(|&cell| terrain::is_shore(board, cell));
    let spots = shore.flat_map(|anchor| board.spots_on(anchor, piece));
    let (mut front, rear): (Vec<_>, Vec<_>) =
        spots.partition(|&spot| gains(turn, spot).any(|cell| disputed[cell]));
    if front.is_empty() {
        // What is walled off can wait till last. Packing it tightly keeps room for large pieces.
        let snuggest = rear.into_iter().max_by_key(|&spot| contacts(spot));
        // Another game master may deal a lone cell, or a piece in parts.
        return snuggest.or_else(|| board.spots(*seat, piece).next());
    }
    front.sort_by_cached_key(|&spot| cost(spot));
    let candidate = |spot| Candidate { spot, worth: CONTACT * contacts(spot) - HEAT * cost(spot) };
    winner(turn, front.into_iter().map(candidate).collect())
}

/// Runs each race for as many of the leading candidates as its budget allows, and drops the rest.
fn winner(turn: &Turn, mut field: Vec<Candidate>) -> Option<Spot> {
    let track = Track::new(&turn.board, turn.seat);
    let races = HEAD_STARTS.into_iter().flat_map(|head_start| {
        CORNERS_EVERY.map(|corners_every| Territory { head_start, corners_every })
    });
    let mut budget = BUDGET;
    for race in races {
        let mut share = budget / SHARES;
        budget -= share;
        let run = |&Candidate { spot, worth }: &Candidate| {
            let margin = track.with(gains(turn, spot)).margin(race, &mut share)?;
            Some(Candidate { spot, worth: worth + TERRITORY * margin })
        };
        let finishers: Vec<_> = field.iter().map_while(run).collect();
        if finishers.len() < 2 {
            break;
        }
        budget += share;
        field = finishers;
        field.sort_by_key(|candidate| Reverse(candidate.worth));
    }
    field.first().map(|candidate| candidate.spot)
}

/// The free cells that the piece would take there.
fn gains(Turn { board, piece, .. }: &Turn, spot: Spot) -> impl Iterator<Item = usize> {
    board.cells_under(piece, spot).flatten().filter(|&cell| board.owners[cell].is_none())
}
