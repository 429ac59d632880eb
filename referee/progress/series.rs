//! The progress of a match or a bench, with the score of the games so far.

use std::time::Duration;

use arena_competition::{SeriesPlan, Tally};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;

use crate::console;

const TEMPLATE: &str = "{pos}/{len}  {msg}  {wide_bar}  {eta} left";
const OPEN_ENDED: &str = "{pos} games  {msg}  {elapsed}";

pub struct SeriesProgress {
    bar: ProgressBar,
    so_far: Mutex<Tally>,
}

impl SeriesProgress {
    /// `None` unless standard error is a terminal.
    pub fn show(plan: SeriesPlan, bots: usize) -> Option<Self> {
        let bar = Some(ProgressBar::new(plan.games)).filter(|bar| !bar.is_hidden())?;
        let template = if plan.is_open_ended { OPEN_ENDED } else { TEMPLATE };
        bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
        bar.enable_steady_tick(Duration::from_millis(100));
        console::keep_at_bottom(Some(bar.clone()));
        Some(Self { bar, so_far: Mutex::new(Tally::new(bots)) })
    }

    pub fn add(&self, games: &Tally, score: impl Fn(&Tally) -> String) {
        let mut so_far = self.so_far.lock();
        so_far.merge(games.clone());
        self.bar.set_position(so_far.games);
        self.bar.set_message(score(&so_far));
    }
}

impl Drop for SeriesProgress {
    fn drop(&mut self) {
        console::keep_at_bottom(None);
        self.bar.finish_and_clear();
    }
}
