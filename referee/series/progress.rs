//! The progress bar, with the score of the games so far in whatever order they ended.

use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use super::{Plan, Tally};
use crate::console;

const TEMPLATE: &str = "{pos}/{len}  {msg}  {wide_bar}  {eta} left";
const OPEN_ENDED: &str = "{pos} games  {msg}  {elapsed}";

type Wording<'a> = &'a (dyn Fn(&Tally) -> String + Sync);

/// Does nothing unless standard error is a terminal.
pub struct Progress<'a>(Option<Shown<'a>>);

struct Shown<'a> {
    bar: ProgressBar,
    so_far: Mutex<Tally>,
    score: Wording<'a>,
}

impl<'a> Progress<'a> {
    pub fn new(plan: Plan, bots: usize, score: Option<Wording<'a>>) -> Self {
        let bar = ProgressBar::new(plan.games);
        let template = if plan.is_open_ended { OPEN_ENDED } else { TEMPLATE };
        Self(score.filter(|_| !bar.is_hidden()).map(|score| {
            bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
            bar.enable_steady_tick(Duration::from_millis(100));
            console::keep_at_bottom(Some(bar.clone()));
            Shown { bar, so_far: Mutex::new(Tally::new(bots)), score }
        }))
    }

    pub fn add(&self, games: &Tally) {
        let Some(Shown { bar, so_far, score }) = &self.0 else { return };
        let mut so_far = so_far.lock().unwrap_or_else(PoisonError::into_inner);
        so_far.merge(games.clone());
        bar.set_position(so_far.games);
        bar.set_message(score(&so_far));
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        if let Some(Shown { bar, .. }) = &self.0 {
            console::keep_at_bottom(None);
            bar.finish_and_clear();
        }
    }
}
