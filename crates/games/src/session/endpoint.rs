//! The far end of a seat.

use super::driver::Session;
use crate::protocol::{QuestionKind, Reply};
use crate::seat::Seat;

/// Takes a seat's lines, and brings back a line: a process, a person, or a player in this process.
pub trait Endpoint {
    /// Takes whole lines. They end in a `question`, unless they are the last of the game.
    fn send(&mut self, lines: &str, question: Option<QuestionKind>);

    /// The next reply to its open question, if it has one. Only a person keeps the caller waiting.
    fn receive(&mut self, session: &Session<'_>) -> Option<Reply<'_>>;
}

pub enum PersonAnswer {
    Line(String),
    Quit,
    /// See [`Reply::OtherQuit`]. Only Battleship takes it, and only for a move.
    OtherQuit(Seat),
}

impl PersonAnswer {
    pub fn as_reply(&self) -> Reply<'_> {
        match self {
            Self::Line(line) => Reply::Line(line.as_bytes()),
            Self::Quit => Reply::Quit,
            Self::OtherQuit(seat) => Reply::OtherQuit(*seat),
        }
    }
}

/// A person, who is shown the game in some other way than by a bot's lines.
pub struct Person<F> {
    wait_for_answer: F,
    answer: Option<PersonAnswer>,
}

impl<F: FnMut(&Session<'_>) -> Option<PersonAnswer>> Person<F> {
    /// `wait_for_answer` returns `None` if the game is given up.
    pub fn new(wait_for_answer: F) -> Self {
        Self { wait_for_answer, answer: None }
    }
}

impl<F: FnMut(&Session<'_>) -> Option<PersonAnswer>> Endpoint for Person<F> {
    fn send(&mut self, _: &str, _: Option<QuestionKind>) {}

    fn receive(&mut self, session: &Session<'_>) -> Option<Reply<'_>> {
        self.answer = (self.wait_for_answer)(session);
        self.answer.as_ref().map(PersonAnswer::as_reply)
    }
}
