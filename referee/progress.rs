//! Progress bars.

mod series;
mod tournament;

pub use series::SeriesProgress;
pub use tournament::TournamentProgress;
