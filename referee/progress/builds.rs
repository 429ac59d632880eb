//! How far the builds have come: a bar in a terminal, and elsewhere two lines for each.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Duration;

use arena_entries::{BuildProgress, Outcome, name_of};
use arena_text::joined;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use parking_lot::Mutex;

use crate::console;

const TEMPLATE: &str = "Building  {pos}/{len}  {bar:20}  {elapsed}  {wide_msg}";

pub struct BuildsProgress {
    names: Vec<String>,
    bar: ProgressBar,
    has_lines: bool,
    running: Mutex<BTreeSet<usize>>,
}

impl BuildsProgress {
    pub fn new(paths: &[PathBuf], is_quiet: bool) -> Self {
        let target = match is_quiet || console::may_be_covered() {
            true => ProgressDrawTarget::hidden(),
            false => ProgressDrawTarget::stderr(),
        };
        let bar = ProgressBar::with_draw_target(Some(paths.len() as u64), target)
            .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"));
        let names = paths.iter().map(|path| name_of(path)).collect();
        Self { names, has_lines: !is_quiet && bar.is_hidden(), bar, running: Mutex::default() }
    }

    fn show(&self, running: &BTreeSet<usize>) {
        let names = running.iter().map(|&index| &self.names[index]);
        self.bar.set_message(joined(names, ", ").to_string());
    }
}

impl BuildProgress for BuildsProgress {
    fn started(&self, index: usize) {
        let mut running = self.running.lock();
        running.insert(index);
        self.show(&running);
        if self.has_lines {
            console::say(&format!("Building {}\n", self.names[index]));
        } else if !self.bar.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(250));
        }
    }

    fn ended(&self, index: usize, outcome: &Outcome) {
        let mut running = self.running.lock();
        self.bar.inc(1);
        if running.remove(&index) && self.has_lines {
            let (name, verb) =
                (&self.names[index], if outcome.is_ok() { "Built" } else { "Could not build" });
            console::say(&format!(
                "{verb} {name} ({} of {})\n",
                self.bar.position(),
                self.names.len()
            ));
        }
        self.show(&running);
    }
}

impl Drop for BuildsProgress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
