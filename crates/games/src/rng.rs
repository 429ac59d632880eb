//! Seeded random numbers that are the same in every release.
//!
//! Only the raw ChaCha8 stream comes from `rand`. Its ranges and shuffles change between its
//! versions, and would change every seeded game with them.

use rand::rngs::ChaCha8Rng;
use rand::{Rng as _, SeedableRng};

use crate::seat::Seat;

/// What a random stream is for. One seed gives each purpose a stream of its own, and no stream
/// tells anything of the seed or of another stream.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The seed that a seat's bot is told.
    BotSeed(Seat),
    /// The random answers that the referee gives for a seat.
    RandomMove(Seat),
    /// A built-in player's own choices.
    Player,
    /// The seeds of the games of a run.
    Games,
    /// A search or a sample that must come out the same every time.
    Search,
    /// The pieces that a game hands out.
    Pieces,
}

impl Purpose {
    fn code(self) -> [u8; 2] {
        match self {
            Self::BotSeed(seat) => [1, seat.index() as u8],
            Self::RandomMove(seat) => [2, seat.index() as u8],
            Self::Player => [3, 0],
            Self::Search => [4, 0],
            Self::Games => [5, 0],
            Self::Pieces => [6, 0],
        }
    }
}

/// The seed of game `serial` in a run with this `seed`. No two games of a run share one.
pub fn game_seed(seed: u64, serial: u64) -> u64 {
    // Counting on from the seed itself would have runs 7 and 8 play the same games.
    Rng::new(seed, Purpose::Games).0.next_u64().wrapping_add(serial)
}

/// For game `number` of a row, from 1: how far back the game is whose seed it has.
pub fn games_since_seed(number: u64, is_paired: bool) -> u64 {
    u64::from(is_paired && number.is_multiple_of(2))
}

/// A stream of random choices.
#[derive(Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The stream that `seed` gives to `purpose`.
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..10].copy_from_slice(&purpose.code());
        Self(ChaCha8Rng::from_seed(key))
    }

    /// 53 random bits: as many as a JavaScript number holds exactly.
    pub fn bits53(&mut self) -> u64 {
        self.0.next_u64() >> 11
    }

    /// A number in `0.0..1.0`.
    pub fn fraction(&mut self) -> f64 {
        self.bits53() as f64 / (1u64 << 53) as f64
    }

    /// A number in `0..count`. Its bias is under `count` in 2^64.
    pub fn below(&mut self, count: usize) -> usize {
        ((u128::from(self.0.next_u64()) * count as u128) >> 64) as usize
    }

    /// One of `items`, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
