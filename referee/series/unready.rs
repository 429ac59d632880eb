//! Ends a run in which a bot keeps failing its greeting, as each such game can cost 10 s.

use anyhow::anyhow;

use super::Tally;
use crate::bot::Bot;
use crate::diagnosis;
use crate::failure::{Failure, Result};
use crate::host::{ExitInfo, FaultReport, PlayerResult};

/// This many games in a row end the run.
const TRIES: u64 = 3;

/// The rows of games in which a bot did not get ready. They join up across sets, so that whether
/// a run ends does not depend on which job played what.
#[derive(Clone, Debug, Default)]
pub struct Unready {
    games: u64,
    at_start: u64,
    at_end: u64,
    longest: u64,
    example: Option<(FaultReport, Option<ExitInfo>)>,
}

impl Unready {
    pub fn of_game(player: &PlayerResult) -> Self {
        let report = player.reports.first().filter(|_| player.got_ready == Some(false));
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
}

impl Tally {
    /// Fails, with the reason, if one of the `bots` keeps failing its greeting.
    pub fn check_greetings(&self, bots: &[Bot]) -> Result<()> {
        for (bot, Unready { longest, example, .. }) in
            bots.iter().zip(self.bots.iter().map(|bot| &bot.unready))
        {
            if let (TRIES.., Some((report, exit))) = (*longest, example) {
                let (name, kind) = (&bot.name, report.fault.refusal.kind);
                let details = diagnosis::explain(bot, report, exit.as_ref()).to_string();
                let reason = format!(
                    "{name} did not {} in {TRIES} games in a row ({kind})",
                    diagnosis::missed_step(report)
                );
                let details = details.trim_end();
                return Err(Failure::BadInput(anyhow!("the run is stopped: {reason}\n{details}")));
            }
        }
        Ok(())
    }
}
