//! The progress of a match or a bench, with the score of the games so far.

use std::time::Duration;

use arena_competition::{SeriesPlan, Tally};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use super::lines::ProgressLines;
use crate::console;

const TEMPLATE: &str = "{pos}/{len}  {msg}  {wide_bar}  {eta} left";
const OPEN_ENDED: &str = "{pos} games  {msg}  {elapsed}";

pub struct SeriesProgress {
    plan: SeriesPlan,
    bar: ProgressBar,
    lines: Option<ProgressLines>,
    so_far: Mutex<Tally>,
}

impl SeriesProgress {
    /// For a run that has the games `so_far` already.
    pub fn show(plan: SeriesPlan, so_far: Tally) -> Self {
        let template = if plan.is_open_ended { OPEN_ENDED } else { TEMPLATE };
        let bar = ProgressBar::new(plan.games)
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_position(so_far.games);
        let lines = bar.is_hidden().then(ProgressLines::new);
        if lines.is_none() {
            // Without a tick first, the games of earlier runs would count as played in no time.
            bar.tick();
            bar.reset_eta();
            bar.enable_steady_tick(Duration::from_millis(100));
            console::keep_at_bottom(Some(bar.clone()));
        }
        Self { plan, bar, lines, so_far: Mutex::new(so_far) }
    }

    pub fn add(&self, games: &Tally, score: impl Fn(&Tally) -> String) {
        let mut so_far = self.so_far.lock();
        so_far.merge(games.clone());
        let Some(lines) = &self.lines else {
            self.bar.set_position(so_far.games);
            return self.bar.set_message(score(&so_far));
        };
        lines.say_if_due(|| match self.plan {
            SeriesPlan { is_open_ended: true, .. } => {
                format!("{} games; {}", so_far.games, score(&so_far))
            }
            SeriesPlan { games, .. } => {
                format!("{} of {games} games; {}", so_far.games, score(&so_far))
            }
        });
    }
}

impl Drop for SeriesProgress {
    fn drop(&mut self) {
        console::keep_at_bottom(None);
        self.bar.finish_and_clear();
    }
}
