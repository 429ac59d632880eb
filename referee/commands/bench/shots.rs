//! A bot's shots game by game, to compare it with another on the same fleets.

use std::num::NonZeroU16;

use arena_competition::Tally;
use arena_stats::{Estimate, Mean, Place};

/// By the game's place in the run. A game that was forfeited or not played has none.
#[derive(Default)]
pub struct Shots(Vec<Option<NonZeroU16>>);

impl Shots {
    /// Takes the tally of one game, in any order.
    pub fn add(&mut self, game: &Tally) {
        for (shots, game) in &game.bots[0].highest_wins {
            let serial = game.serial as usize;
            self.0.resize(self.0.len().max(serial), None);
            self.0[serial - 1] = u16::try_from(*shots).ok().and_then(NonZeroU16::new);
        }
    }

    /// The mean of these less the `other`'s, in the games that both have, with sets of this size.
    pub fn less(&self, other: &Self, set: u64) -> Option<Estimate> {
        let mut mean = Mean::default();
        for (game, pair) in (0..).zip(self.0.iter().zip(&other.0)) {
            if let (Some(own), Some(other)) = pair {
                let difference = f64::from(own.get()) - f64::from(other.get());
                mean.add(Place { set: game / set, game }, difference, 1.0);
            }
        }
        mean.estimate()
    }
}
