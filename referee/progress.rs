//! Progress: a bar in a terminal, and elsewhere a line now and then.

mod builds;
mod league;
mod lines;
mod replays;
mod series;
mod tournament;

pub use builds::BuildsProgress;
pub use league::LeagueProgress;
pub use replays::ReplayProgress;
pub use series::SeriesProgress;
pub use tournament::TournamentProgress;
