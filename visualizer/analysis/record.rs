//! What is counted of one bot's games. It does not grow with their number.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arena_games::Seat;
use arena_games::battleship::Elimination;
use arena_render::battleship::Recording;
use arena_stats::{Mean, Place};
use serde::Serialize;

const WORST_GAMES: usize = 3;

#[derive(Default)]
pub struct BotRecord {
    pub name: String,
    pub all: Counts,
    pub by_seat: [Counts; Seat::MAX],
    /// By the first of some places in a set, with the last of them that it has played at.
    pub by_place: BTreeMap<u64, (u64, Counts)>,
    /// The worst first.
    pub worst_games: Vec<PoorGame>,
}

/// Of some of a bot's games.
#[derive(Default)]
pub struct Counts {
    pub games: u64,
    pub score: Mean,
    pub hit_rate: Mean,
    pub hit_rate_against: Mean,
}

/// A loss, or any game in which nobody fired back. Scripts rely on these keys, so they may only be
/// added to.
#[derive(Clone, Copy, Serialize)]
pub struct PoorGame {
    /// In the log, from 1.
    pub game: u64,
    pub lost: bool,
    pub forfeited: bool,
    pub shots: u32,
    pub hits: u32,
}

impl BotRecord {
    /// Adds a `game` that is decided, in which it had this `seat`.
    pub fn add(&mut self, place: Place, game: &Recording, seat: Seat) {
        let (end, is_alone) = (game.end(), game.header().idle.is_some());
        let lost = end.result().is_none_or(|result| result.winner != Some(seat));
        let (shots, hits) = (end.fired(seat), end.hits(seat));
        let taken = end.board(seat).map(|board| board.opponent_view());
        let (shots_taken, hits_taken) =
            taken.map_or((0, 0), |it| (it.shots().len(), it.hits().len()));
        let place_in_set = game.header().common.number.index;
        let (last, at_place) = self.by_place.entry(first_of_range(place_in_set)).or_default();
        *last = place_in_set.max(*last);
        for counts in [&mut self.all, &mut self.by_seat[seat.index()], at_place] {
            counts.games += 1;
            counts.score.add(place, f64::from(!lost), f64::from(!is_alone));
            counts.hit_rate.add(place, hits.into(), shots.into());
            counts.hit_rate_against.add(place, hits_taken as f64, shots_taken as f64);
        }
        if lost || is_alone {
            let forfeited = matches!(end.elimination(seat), Some(Elimination::Forfeit(_)));
            self.worst_games.push(PoorGame { game: place.game, lost, forfeited, shots, hits });
            self.worst_games.sort_by_key(|it| (!it.forfeited, it.hits, Reverse(it.shots)));
            self.worst_games.truncate(WORST_GAMES);
        }
    }
}

/// The places in a set are taken together as 1–2, 3–10, 11–30, 31–100 and so on. These ranges grow
/// as learning slows down, and each has both seats equally often.
fn first_of_range(place: u64) -> u64 {
    let ends = (1..19).flat_map(|power| [1, 3].map(|digit| digit * 10_u64.pow(power)));
    [2].into_iter().chain(ends).take_while(|&end| end < place).last().map_or(1, |end| end + 1)
}
