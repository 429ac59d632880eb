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

    IllegalPlacement,

    IllegalShot,

    IllegalMove,
}

impl FaultKind {
    /// Whether no answer came at all, so that asking again is of no use.
    pub fn is_silence(self) -> bool {
        matches!(self, Self::Timeout | Self::Exited)
    }

    /// Whether the bot's lines may be out of step with the questions from here on.
    pub fn breaks_step(self) -> bool {
        self.is_silence() || self == Self::BadReply
    }
}

/// What a fault costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum OnFault {
    #[default]
    Forfeit,
    /// The referee gives a random legal answer.
    Random,
    /// The question is put again.
    Retry,
}

impl OnFault {
    /// Under [`OnFault::Retry`], this many faults in a row forfeit.
    pub const TRIES: u32 = 10;
}

/// What one fault costs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    Forfeit,
    RandomAnswer,

    Retry,
}

/// What a session remembers of a seat's faults.
#[derive(Clone, Copy, Debug)]
pub struct FaultTracker {
    /// It timed out or exited, and is asked no more.
    pub is_silent: bool,
    /// Its lines may no longer match the questions, so its process is not kept.
    pub is_out_of_step: bool,
    faults_in_a_row: u32,
}

impl FaultTracker {
    pub fn new(is_silent: bool) -> Self {
        Self { is_silent, is_out_of_step: false, faults_in_a_row: 0 }
    }

    pub fn note_answer(&mut self) {
        self.faults_in_a_row = 0;
    }

    pub fn note_fault(&mut self, kind: FaultKind, on_fault: OnFault) -> Penalty {
        self.is_silent |= kind.is_silence();
        self.is_out_of_step |= kind.breaks_step();
        self.faults_in_a_row += 1;
        match on_fault {
            OnFault::Random => Penalty::RandomAnswer,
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
    pub kind: FaultKind,
    /// The rule that it broke. This goes into the log, so it never depends on timing.
    pub problem: String,
    /// The likely cause, for the bot's author.
    pub hint: Option<&'static str>,
}

impl Refusal {
    pub fn new(kind: FaultKind, problem: impl ToString) -> Self {
        Self { kind, problem: problem.to_string(), hint: None }
    }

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

    pub refusal: Refusal,
}
