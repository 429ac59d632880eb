//! How many replay pages are written. Nothing is shown if that is soon done.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::lines::ProgressLines;
use crate::console;

/// It has no time left, as the first pages have heat and take by far the longest.
const TEMPLATE: &str = "Writing replays  {pos}/{len}  {wide_bar}  {elapsed}";

/// How long the work goes on before it gets a bar.
const DELAY: Duration = Duration::from_millis(300);

pub struct ReplayProgress {
    is_quiet: bool,
    /// Begun at the first call, as other work may come before it.
    begun: OnceLock<Begun>,
}

struct Begun {
    bar: ProgressBar,
    lines: ProgressLines,
    time: Instant,
}

impl ReplayProgress {
    pub fn new(is_quiet: bool) -> Self {
        Self { is_quiet, begun: OnceLock::new() }
    }

    /// The bar goes once all are `done`.
    pub fn show(&self, done: usize, of: usize) {
        if self.is_quiet {
            return;
        }
        let Begun { bar, lines, time } = self.begun.get_or_init(|| {
            let style = ProgressStyle::with_template(TEMPLATE).expect("the template is valid");
            let bar = ProgressBar::new(of as u64).with_style(style);
            Begun { bar, lines: ProgressLines::new(), time: Instant::now() }
        });
        if done == of {
            self.clear();
        } else if bar.is_hidden() {
            lines.say_if_due(|| format!("{done} of {of} replays written"));
        } else if time.elapsed() >= DELAY {
            console::keep_at_bottom(Some(bar.clone()));
            bar.set_position(done as u64);
        }
    }

    fn clear(&self) {
        if let Some(Begun { bar, .. }) = self.begun.get() {
            console::keep_at_bottom(None);
            bar.finish_and_clear();
        }
    }
}

impl Drop for ReplayProgress {
    fn drop(&mut self) {
        self.clear();
    }
}
