//! One game in progress, whichever game it is.
//!
//! A [`Session`] is a state machine with no I/O. It greets the bots, keeps their notes, and decides
//! what a fault costs; a game's own [`GameLogic`] does the rest. Whoever runs it carries the lines
//! to each seat's [`Endpoint`], keeps the time, and brings back a reply.

mod driver;
mod endpoint;
mod logic;
mod outcome;
mod output;

use std::time::Duration;

use crate::seat::Seat;
use crate::setup::{GameNumber, GameSetup};

pub use driver::{Protocol, Session};
pub use endpoint::{Endpoint, Person, PersonAnswer};
pub use logic::{GameLogic, Next};
pub use outcome::{GameOutcome, ReplyOutcome, SeatResult};
pub use output::Output;

/// How long a bot usually has to exit after its last game.
pub const GRACE: Duration = Duration::from_secs(1);

/// Environment variables, each with its value.
pub type Environment = &'static [(&'static str, &'static str)];

/// A game with its map and rules chosen, which can be played any number of times.
pub trait Game: Sync {
    fn start(&self, setup: &GameSetup<'_>) -> Session<'_>;

    fn max_seats(&self) -> usize {
        Seat::MAX
    }

    /// Whether two games in a row, with the seats swapped, share their seed and so their luck.
    fn is_paired(&self) -> bool {
        false
    }

    /// Whether people at one screen must look away from each other's turns.
    fn has_secrets(&self) -> bool {
        false
    }

    /// What a bot's process is started with, for rules that the protocol does not tell.
    fn environment(&self) -> Environment {
        &[]
    }

    /// How long a bot has to exit after game `number`.
    fn grace(&self, _number: GameNumber) -> Duration {
        GRACE
    }
}
