//! The built-in Battleship players. They know only what the protocol tells any bot.

mod admiral;
mod density;
mod hunter;
mod parity;
mod random;
pub mod shares;
mod wire;

use arena_games::battleship::{Cell, CellSet, CellValues, Layout, Observation, SeatView, Volley};
use arena_games::rng::Rng;
use strum::{Display, EnumString, VariantArray, VariantNames};

pub use wire::serve;

/// A way to play.
pub trait Player {
    /// Its fleet, or `None` to have the referee draw one.
    fn place(&mut self, _view: &SeatView, _chance: &mut Rng) -> Option<Layout> {
        None
    }

    /// Its answer to `fire count`.
    fn fire(&mut self, view: &SeatView, count: usize, rng: &mut Rng) -> Move;

    /// Sees the game after its end, with the hidden fleets revealed.
    fn learn(&mut self, _view: &SeatView) {}
}

/// An answer to `fire`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Move {
    /// The shots.
    pub volley: Volley,
    /// What the player thinks of the board that it fires at.
    pub heat: Option<CellValues>,
}

/// The players that have a name.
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

    /// A fresh player of this kind.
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

/// What is known of the board at which shots aim by default.
fn default_target(view: &SeatView) -> &Observation {
    &view.observations[view.opponents.first().copied().unwrap_or(view.seat)]
}

/// Fires at the `count` open cells with the highest scores.
fn best_cells(observation: &Observation, scores: &CellValues, count: usize, rng: &mut Rng) -> Move {
    Move {
        volley: Volley { target: None, cells: best_of(observation.open(), scores, count, rng) },
        heat: None,
    }
}

/// The `count` of `cells` with the highest scores, best first. Ties fall by chance.
pub fn best_of(cells: &CellSet, scores: &CellValues, count: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<Cell> = cells.iter().collect();
    rng.shuffle(&mut cells);
    // Sums of the same numbers in another order differ in their last bits, and are still a tie.
    cells.sort_by(|&a, &b| (scores[b] as f32).total_cmp(&(scores[a] as f32)));
    cells.truncate(count);
    cells
}
