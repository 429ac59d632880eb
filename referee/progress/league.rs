//! What a league is doing: building, checking, or playing.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use arena_competition::league::Event;
use arena_text::counted;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::lines::ProgressLines;
use crate::console;

const TEMPLATE: &str = "{spinner} {wide_msg} {elapsed}";

pub struct LeagueProgress {
    bar: ProgressBar,
    lines: Option<ProgressLines>,
    planned: Option<u64>,
    played: AtomicU64,
    stored: AtomicU64,
}

impl LeagueProgress {
    pub fn new(is_quiet: bool, planned_games: Option<u64>) -> Self {
        let target =
            if is_quiet { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let bar = ProgressBar::with_draw_target(None, target)
            .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        console::keep_at_bottom(Some(bar.clone()));
        let lines = (!is_quiet && bar.is_hidden()).then(ProgressLines::new);
        Self { bar, lines, planned: planned_games, played: 0.into(), stored: 0.into() }
    }

    pub fn show(&self, event: &Event<'_>) {
        let line = match *event {
            Event::Building { done, of } if done < of => format!("Building: {done} of {of} done"),
            Event::Checking { done, of } => format!("Checking: {done} of {of} done"),
            Event::Played { games } => {
                self.played.fetch_add(games, Ordering::Relaxed);
                return;
            }
            Event::Stored { games, unsettled } => {
                self.stored.fetch_add(games, Ordering::Relaxed);
                let played = self.played.load(Ordering::Relaxed);
                let games = match self.planned {
                    Some(planned) => format!("{played} of {}", counted(planned, "game")),
                    None => counted(played, "game"),
                };
                format!("{games} played; {} yet to settle", counted(unsettled, "rating"))
            }
            _ => return,
        };
        self.lines.iter().for_each(|lines| lines.say_if_due(|| line.clone()));
        self.bar.set_message(line);
    }

    /// The games that have reached the disk.
    pub fn stored(&self) -> u64 {
        self.stored.load(Ordering::Relaxed)
    }

    /// Has `print` write where the bar was.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }
}

impl Drop for LeagueProgress {
    fn drop(&mut self) {
        console::keep_at_bottom(None);
        self.bar.finish_and_clear();
    }
}
