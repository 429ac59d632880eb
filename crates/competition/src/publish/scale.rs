//! Ratings as bars, which show whose intervals overlap.

use arena_stats::ratings::Rating;
use maud::{Markup, html};

/// The span of Elo that the bars are drawn in.
pub(crate) struct Scale {
    low: f64,
    high: f64,
}

impl Scale {
    pub(crate) fn of(ratings: impl IntoIterator<Item = Rating>) -> Self {
        ratings.into_iter().fold(
            Self { low: -1.0, high: 1.0 },
            |Self { low, high }, Rating { elo, error, .. }| Self {
                low: low.min(elo - error),
                high: high.max(elo + error),
            },
        )
    }

    /// For a cell of the class `chart`.
    pub(crate) fn bar(&self, Rating { elo, error, .. }: Rating) -> Markup {
        let at = |elo: f64| format!("{:.1}%", 100.0 * (elo - self.low) / (self.high - self.low));
        html! {
            svg role="img" aria-label=(format!("from {:.0} to {:.0}", elo - error, elo + error)) {
                line.zero x1=(at(0.0)) x2=(at(0.0)) y1="-12" y2="32" {}
                line.span x1=(at(elo - error)) x2=(at(elo + error)) y1="10" y2="10" {}
                circle cx=(at(elo)) cy="10" r="4" {}
            }
        }
    }
}
