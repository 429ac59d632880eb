//! The text that `match` and `bench` both have in their results.

use arena_competition::{BotTally, CountedGame, SeriesPlan, SeriesResult, advice};
use arena_runner::{Bot, Failure};
use arena_stats::Spread;
use arena_text::{counted, push_line};

use crate::console::{BAD, WARNING};
use crate::fault_text;

/// Games that were played are never lost, but an error before any needs no empty table.
pub fn is_worth_showing(result: &SeriesResult) -> bool {
    result.tally.games > 0 || matches!(result.ending, Err(Failure::Cancelled))
}

/// How much was played, how fast, and with which seed.
pub fn headline(
    plan: SeriesPlan,
    SeriesResult { tally, elapsed, ending }: &SeriesResult,
) -> String {
    let played = counted(tally.games, "game");
    let cut_short = |how: &str| match plan.is_open_ended {
        true => format!("{how} after {played}"),
        false => format!("{how} after {} of {} games", tally.games, plan.games),
    };
    let games = match ending {
        Ok(()) => played,
        Err(Failure::Cancelled) => cut_short("Interrupted"),
        Err(_) => cut_short("Stopped by an error"),
    };
    let (moves, seconds) = (tally.moves(), elapsed.as_secs_f64());
    format!("{games}, {moves} moves, {seconds:.2} s, seed {}", plan.seed)
}

/// What is to be said of a figure's error, as a paragraph. Empty if nothing is.
pub fn note(spread: Option<Spread>, games: u64, plan: SeriesPlan) -> String {
    paragraph(spread.and_then(|spread| advice(spread, games, plan.set)))
}

pub fn paragraph(note: Option<String>) -> String {
    let indented = note.map(|note| note.replace('\n', "\n      "));
    indented.map(|note| format!("\n{WARNING}note:{WARNING:#} {note}\n")).unwrap_or_default()
}

/// How many faults there were of each kind, with the first in full. `watch` gives the command
/// that shows a game.
pub fn describe_faults(
    bot: &Bot,
    tally: &BotTally,
    watch: impl Fn(&CountedGame) -> String,
) -> String {
    let (name, mut text) = (&bot.name, String::new());
    if let Some(warning) = &tally.first_warning {
        push_line!(text, "\n{WARNING}warning:{WARNING:#} {name}: {warning}");
    }
    for (kind, count, first) in tally.faults_by_kind() {
        let (times, serial) = (counted(count, "time"), first.game.serial);
        push_line!(text, "\n{BAD}fault:{BAD:#} {name}: {kind}, {times}, first in game {serial}");
        text += &fault_text::rows(&first.details);
        text += &fault_text::row("watch", &watch(&first.game));
    }
    text
}
