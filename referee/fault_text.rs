//! Faults, as the terminal shows them.

use arena_runner::diagnosis::{Explanation, LABEL_WIDTH, explain};
use arena_runner::{Bot, PlayerResult};
use arena_text::{counted, push_line};

use crate::console::{BAD, FAINT, WARNING};

/// All that is to be said of a bot's game. Empty if it did nothing wrong.
pub fn of_game(bot: &Bot, player: &PlayerResult) -> String {
    let (seat, name) = (player.seat, &bot.name);
    let mut text = String::new();
    for warning in &player.warnings {
        push_line!(text, "{WARNING}warning:{WARNING:#} {name} ({seat}): {warning}");
    }
    for report in &player.reports {
        push_line!(text, "{BAD}fault:{BAD:#} {name} ({seat}): {}", report.fault.refusal.kind);
        text += &rows(&explain(bot, report, player.exit.as_ref()));
    }
    if let more @ 1.. = player.faults.total() as usize - player.reports.len() {
        push_line!(text, "{name} ({seat}) made {}; see the log", counted(more, "more fault"));
    }
    text
}

pub fn rows(explanation: &Explanation) -> String {
    explanation.0.iter().map(|(label, text)| row(label, text)).collect()
}

pub fn row(label: &str, text: &str) -> String {
    format!("  {FAINT}{label:<LABEL_WIDTH$}{FAINT:#}{text}\n")
}
