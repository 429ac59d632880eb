//! A built-in player that speaks its game's protocol: on a process's pipes, or directly in a seat.

use std::collections::VecDeque;
use std::io::{self, BufRead, Write};

use arena_games::{Endpoint, QuestionKind, Reply, Session};
use arena_text::printable;

/// Why a player stopped before the end of its input.
#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {number} of the input, `{line}`, is not in the protocol: {problem}")]
    Line { number: usize, line: String, problem: String },
    #[error("`{name}` does not play {game}; take {players}")]
    WrongGame { name: String, game: &'static str, players: String },
}

/// Takes a line, and appends whole lines in answer or says what is wrong with it.
type Respond = dyn FnMut(&str, &mut String) -> Result<(), String>;

pub struct LocalPlayer {
    respond: Box<Respond>,
    /// As an endpoint: the lines that it has answered, and the one that was taken last.
    answers: VecDeque<String>,
    taken: String,
}

impl LocalPlayer {
    pub(crate) fn new(
        respond: impl FnMut(&str, &mut String) -> Result<(), String> + 'static,
    ) -> Self {
        Self { respond: Box::new(respond), answers: VecDeque::new(), taken: String::new() }
    }

    /// Plays every game that comes on `input`.
    pub fn serve(
        &mut self,
        mut input: impl BufRead,
        mut output: impl Write,
    ) -> Result<(), ServeError> {
        let (mut line, mut answer, mut number) = (String::new(), String::new(), 0);
        while input.read_line(&mut line)? > 0 {
            number += 1;
            let text = line.trim_end_matches(['\n', '\r']);
            (self.respond)(text, &mut answer).map_err(|problem| ServeError::Line {
                number,
                line: printable(text, 60),
                problem,
            })?;
            if !answer.is_empty() {
                output.write_all(answer.as_bytes())?;
                output.flush()?;
                answer.clear();
            }
            line.clear();
        }
        Ok(())
    }
}

impl Endpoint for LocalPlayer {
    fn send(&mut self, lines: &str, _: Option<QuestionKind>) {
        let mut answer = String::new();
        // A line that it cannot read leaves it without an answer, as if its process had exited.
        let _ = lines.lines().try_for_each(|line| (self.respond)(line, &mut answer));
        self.answers.extend(answer.lines().map(str::to_owned));
    }

    fn receive(&mut self, _: &Session<'_>) -> Option<Reply<'_>> {
        let Some(line) = self.answers.pop_front() else { return Some(Reply::Ended) };
        self.taken = line;
        Some(Reply::Line(self.taken.as_bytes()))
    }
}
