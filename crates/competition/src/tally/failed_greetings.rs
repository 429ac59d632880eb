//! Ends a run in which a bot keeps failing its greeting, as each such game can cost 10 s.

use arena_runner::{Bot, ExitInfo, FaultReport, PlayerResult, Result, bad_input, diagnosis};

/// This many games in a row end the run.
const TRIES: u64 = 3;

/// The streaks of games in which a bot did not get ready. They join up across sets, so that whether
/// a run ends does not depend on which job played what.
#[derive(Clone, Debug, Default)]
pub struct FailedGreetings {
    games: u64,
    at_start: u64,
    at_end: u64,
    longest: u64,
    example: Option<(FaultReport, Option<ExitInfo>)>,
}

impl FailedGreetings {
    pub fn of_game(player: &PlayerResult) -> Self {
        let report = player.failed_greeting();
        let failed = u64::from(report.is_some());
        let example = report.map(|report| (report.clone(), player.exit.clone()));
        Self { games: 1, at_start: failed, at_end: failed, longest: failed, example }
    }

    /// Adds games that come after these.
    pub fn merge(&mut self, later: Self) {
        self.longest = self.longest.max(later.longest).max(self.at_end + later.at_start);
        if self.at_start == self.games {
            self.at_start += later.at_start;
        }
        self.at_end = later.at_end + if later.at_end == later.games { self.at_end } else { 0 };
        self.games += later.games;
        self.example = later.example.or(self.example.take());
    }

    pub fn check(&self, bot: &Bot) -> Result<()> {
        let (TRIES.., Some((report, exit))) = (self.longest, &self.example) else { return Ok(()) };
        let (step, kind) = (diagnosis::missed_step(report), report.fault.refusal.kind);
        let reason = format!("{} did not {step} in {TRIES} games in a row ({kind})", bot.name);
        let details = diagnosis::explain(bot, report, exit.as_ref()).to_string();
        Err(bad_input!("the run is stopped: {reason}\n{}", details.trim_end()))
    }
}
