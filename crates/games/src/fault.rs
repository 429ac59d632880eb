//! What a bot can do wrong, and what that costs it.

use strum::{Display, EnumString, VariantNames};

/// The kinds of fault, as named on the wire and in the log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString, VariantNames)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum FaultKind {
    /// No whole answer came in time.
    Timeout,
    /// Its output ended when an answer was due.
    Exited,
    /// The answer does not have the form that the question asks for.
    BadReply,
    /// The fleet may not lie there.
    IllegalPlacement,
    /// The shot may not be fired.
    IllegalShot,
    /// The move may not be made.
    IllegalMove,
}

impl FaultKind {
    /// Whether no answer came at all, so that asking again is of no use.
    pub fn is_silence(self) -> bool {
        matches!(self, Self::Timeout | Self::Exited)
    }

    /// Whether the bot's lines may be out of step with the questions from here on.
    pub fn spoils_process(self) -> bool {
        self.is_silence() || self == Self::BadReply
    }
}

/// What a fault costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum OnFault {
    /// The game.
    #[default]
    Forfeit,
    /// The choice: the referee gives a random legal answer.
    Random,
    /// Nothing at first: the question is put again.
    Retry,
}

impl OnFault {
    /// Under [`OnFault::Retry`], this many faults in a row forfeit.
    pub const TRIES: u32 = 10;
}

/// What is done about a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    /// The seat is out.
    Forfeit,
    /// The referee answers for it.
    StandIn,
    /// It is asked again.
    Retry,
}

/// What a table keeps of a seat's faults.
#[derive(Clone, Copy, Debug, Default)]
pub struct FaultTracker {
    /// It timed out or exited, and is asked no more.
    pub is_silent: bool,
    /// Its process is not to be kept.
    pub is_spoiled: bool,
    faults_in_a_row: u32,
}

impl FaultTracker {
    /// It has given an answer that was taken.
    pub fn note_answer(&mut self) {
        self.faults_in_a_row = 0;
    }

    /// It has made a fault.
    pub fn note_fault(&mut self, kind: FaultKind, on_fault: OnFault) -> Penalty {
        self.is_silent |= kind.is_silence();
        self.is_spoiled |= kind.spoils_process();
        self.faults_in_a_row += 1;
        match on_fault {
            OnFault::Random => Penalty::StandIn,
            OnFault::Retry if !self.is_silent && self.faults_in_a_row < OnFault::TRIES => {
                Penalty::Retry
            }
            _ => Penalty::Forfeit,
        }
    }
}

/// Why an answer was not taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The kind of fault that it is.
    pub kind: FaultKind,
    /// The rule that it broke. This goes into the log, so it never depends on timing.
    pub problem: String,
    /// The likely cause, for the bot's author.
    pub hint: Option<&'static str>,
}

impl Refusal {
    /// A refusal with no hint.
    pub fn new(kind: FaultKind, problem: impl ToString) -> Self {
        Self { kind, problem: problem.to_string(), hint: None }
    }

    /// What stands in the log when a person leaves.
    pub fn resignation() -> Self {
        Self::new(FaultKind::Exited, "left the game")
    }

    /// Adds the likely cause.
    pub fn hint(self, hint: &'static str) -> Self {
        Self { hint: Some(hint), ..self }
    }
}

/// A fault, with all that the game knows of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The line that asked.
    pub question: String,
    /// The line that came back, if one did, made printable.
    pub answer: Option<String>,
    /// What was wrong.
    pub refusal: Refusal,
}
