//! The words that every run of many games has in its result.

use arena_games::push_line;
use arena_games::text::counted;

use super::{BotTally, Plan, Played, Results};
use crate::bot::Bot;
use crate::console::{BAD, WARNING};
use crate::failure::Failure;
use crate::{diagnosis, fault_text};

impl Results {
    /// Games that were played are never lost, but an error before any needs no empty table.
    pub fn is_worth_showing(&self) -> bool {
        self.tally.games > 0 || matches!(self.ending, Err(Failure::Cancelled))
    }

    /// How much was played, how fast, and with which seed.
    pub fn headline(&self, plan: Plan) -> String {
        let played = counted(self.tally.games as usize, "game");
        let cut_short = |how: &str| match plan.is_open_ended {
            true => format!("{how} after {played}"),
            false => format!("{how} after {} of {} games", self.tally.games, plan.games),
        };
        let games = match self.ending {
            Ok(()) => played,
            Err(Failure::Cancelled) => cut_short("Interrupted"),
            Err(_) => cut_short("Stopped by an error"),
        };
        let (moves, seconds) = (self.tally.moves(), self.elapsed.as_secs_f64());
        format!("{games}, {moves} moves, {seconds:.2} s, seed {}", plan.seed)
    }
}

/// A time in milliseconds, with as many decimals as are of use.
pub fn milliseconds(time: f64) -> String {
    format!("{time:.*}", if time < 1.0 { 3 } else { 1 })
}

/// How many faults there were of each kind, with the first in full. `watch` gives the command
/// that shows a game.
pub fn describe_faults(bot: &Bot, tally: &BotTally, watch: impl Fn(Played) -> String) -> String {
    let (name, mut text) = (&bot.name, String::new());
    if let Some(warning) = &tally.first_warning {
        push_line!(&mut text, "\n{WARNING}warning:{WARNING:#} {name}: {warning}");
    }
    for ((kind, count), first) in tally.faults.iter().zip(tally.first_faults.values()) {
        let (times, serial) = (counted(count as usize, "time"), first.game.scheduled.serial);
        push_line!(
            &mut text,
            "\n{BAD}fault:{BAD:#} {name}: {kind}, {times}, first in game {serial}"
        );
        text += &fault_text::rows(&diagnosis::explain(bot, &first.report, first.exit.as_ref()));
        text += &fault_text::row("watch", &watch(first.game));
        if first.report.was_kept {
            let caveat = "its process had played before, so only `--logs` is sure to show this";
            text += &fault_text::row("", caveat);
        }
    }
    text
}
