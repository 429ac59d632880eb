//! The built-in Battleship players. They know only what the protocol tells any bot.

mod admiral;
mod density;
mod huge_fleet;
mod hunter;
pub mod marginals;
mod parity;
mod player;
mod protocol;
mod random;
mod workload;

use strum::{Display, EnumString, VariantArray, VariantNames};

pub use density::{shots_to_sink, steps_to_sink};
pub use player::{Move, Player, best_of};
pub use protocol::local_player;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum BuiltIn {
    /// Any open cell.
    Random,
    /// At random until it hits, then around the hits.
    Hunter,
    /// As `Hunter`, searching only the diagonals that the smallest ship afloat must cross.
    Parity,
    /// Where the most single-ship placements overlap, weighted toward open hits.
    Density,
    /// The champion.
    Admiral,
}

impl BuiltIn {
    /// How hard it is for a person to beat.
    pub fn level(self) -> &'static str {
        ["Easy", "Medium", "Hard", "Expert", "Champion"][self as usize]
    }

    pub fn player(self) -> Box<dyn Player> {
        match self {
            Self::Random => Box::new(random::Random),
            Self::Hunter => Box::new(hunter::Hunter),
            Self::Parity => Box::new(parity::Parity),
            Self::Density => Box::new(density::Density),
            Self::Admiral => Box::<admiral::Admiral>::default(),
        }
    }
}
