//! Questions and replies, as the protocols of all games have them.

use std::borrow::Cow;

use crate::fault::{FaultKind, Refusal};
use crate::seat::Seat;

/// The longest line that a bot may send, in bytes, without its line end.
pub const MAX_LINE: usize = 64 * 1024;

/// The most characters that are kept of a bot's note.
pub const MAX_NOTE_LENGTH: usize = 240;

/// The most characters in a bot's name.
pub const MAX_NAME_LENGTH: usize = 64;

/// The likely cause of most answers that make no sense.
pub const DEBUG_HINT: &str =
    "is this debug output? Debug lines start with #, or go to standard error";

/// A seat must answer. The words of the question are in its outbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Question {
    pub seat: Seat,
    pub kind: QuestionKind,
}

/// Decides a question's time limit, and whether it counts as a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuestionKind {
    /// Whether a new process is ready.
    Greeting,
    /// How it sets up its side.
    Opening,
    Move,
    /// The first move of a new process, in a game that has no greeting.
    FirstMove,
}

impl QuestionKind {
    /// Whether it is the first that a process is asked.
    pub fn is_first(self) -> bool {
        matches!(self, Self::Greeting | Self::FirstMove)
    }

    pub fn is_move(self) -> bool {
        matches!(self, Self::Move | Self::FirstMove)
    }
}

/// What comes back from a seat that has an open question.
#[derive(Clone, Copy, Debug)]
pub enum Reply<'a> {
    /// Without its line end.
    Line(&'a [u8]),
    /// The start of a line that is longer than [`MAX_LINE`].
    Overlong(&'a [u8]),
    Timeout,
    /// Its time for the whole game is up.
    OverBudget,
    /// The output ended, and no line is left.
    Ended,
    /// A person has left. That forfeits, whatever a fault costs a bot.
    Quit,
    /// No answer yet, as the person in that other seat has left. The question is then put again.
    OtherQuit(Seat),
}

impl<'a> Reply<'a> {
    /// The text that came, if any did. Bytes that are not UTF-8 become U+FFFD.
    pub fn text(self) -> Option<Cow<'a, str>> {
        let (Self::Line(bytes) | Self::Overlong(bytes)) = self else { return None };
        // The strict check is much the faster of the two.
        Some(str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from))
    }
}

/// What a bot asked for in its `ready` line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BotFlags {
    /// Keep this process for the next game.
    pub keep: bool,
    /// Leave out the boards.
    pub brief: bool,
}

impl BotFlags {
    /// Reads the answer to `hello`. Unknown words are skipped: they are for a later release.
    pub fn parse(answer: &str) -> Result<Self, Refusal> {
        let says = |flag| answer.split_whitespace().any(|word| word.eq_ignore_ascii_case(flag));
        if after_word(answer, "ready").is_none() {
            let refusal = Refusal::new(FaultKind::BadReply, "the answer to `hello` is `ready`");
            return Err(refusal.hint(DEBUG_HINT));
        }
        Ok(Self { keep: says("keep"), brief: says("brief") })
    }
}

/// The rest of `line`, if its first word is `word` in any letter case.
pub fn after_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.split_at_checked(word.len())?;
    let is_whole_word = rest.chars().next().is_none_or(char::is_whitespace);
    (first.eq_ignore_ascii_case(word) && is_whole_word).then_some(rest)
}
