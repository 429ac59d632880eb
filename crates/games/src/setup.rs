//! What sets one game apart from another on the same map: the seed, the limits and who plays.

use std::time::Duration;

use crate::fault::OnFault;
use crate::protocol::{BotFlags, QuestionKind};

#[derive(Clone, Debug)]
pub struct GameSetup<'a> {
    /// Decides everything that is left to chance.
    pub seed: u64,
    pub number: GameNumber,
    /// The game's place in the whole run, from 1.
    pub serial: u64,
    pub limits: Limits,
    /// From `p1` up.
    pub participants: Vec<Participant<'a>>,
    /// Writing the log takes time, so it is left out if nobody wants it.
    pub is_logged: bool,
}

/// Game `index` of `count` in a row against the same opponents, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameNumber {
    pub index: u64,
    pub count: u64,
}

impl GameNumber {
    pub const ONLY: Self = Self { index: 1, count: 1 };
}

/// Time limits, where `None` is no limit, and the cost of a fault.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub move_time: Option<Duration>,
    /// For a new process to answer its greeting.
    pub startup_time: Option<Duration>,
    /// For all of a bot's answers in one game.
    pub budget: Option<Duration>,
    pub on_fault: OnFault,
}

impl Limits {
    /// Starting up is not paid for from the budget, as a bot that is kept does it only once.
    pub fn budget_for(&self, kind: QuestionKind) -> Option<Duration> {
        self.budget.filter(|_| !kind.is_first())
    }

    pub fn time_for(&self, kind: QuestionKind) -> Option<Duration> {
        match kind {
            QuestionKind::Greeting => self.startup_time,
            QuestionKind::FirstMove => Some(self.startup_time?.max(self.move_time?)),
            QuestionKind::Opening | QuestionKind::Move => self.move_time,
        }
    }
}

/// Whoever takes a seat.
#[derive(Clone, Copy, Debug)]
pub struct Participant<'a> {
    /// Must be printable.
    pub name: &'a str,
    /// As it was typed. Empty for a person.
    pub command: &'a str,
    pub presence: Presence,
}

/// How a participant comes to a game.
#[derive(Clone, Copy, Debug)]
pub enum Presence {
    /// It has yet to be greeted.
    New,
    /// It needs no greeting: a person, or a process that was kept from an earlier game.
    Ready(BotFlags),
    /// It is never asked, and the referee answers for it.
    Absent,
}

/// Reads seconds into whole milliseconds, which is what a bot is told.
pub fn parse_time_limit(text: &str) -> Result<Duration, String> {
    const LONGEST: f64 = 1_000_000.0;
    match text.parse::<f64>() {
        Ok(0.0) => Ok(Duration::ZERO),
        Ok(seconds) if (0.0..=LONGEST).contains(&seconds) => {
            Ok(Duration::from_millis(((seconds * 1000.0).round() as u64).max(1)))
        }
        _ => Err(format!("expected seconds up to {LONGEST}, such as 2 or 0.5; 0 is no limit")),
    }
}

pub fn parse_seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("expected a whole number from 0 to {}", u64::MAX))
}
