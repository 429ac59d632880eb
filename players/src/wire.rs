//! The read-and-answer loop that the built-in players of all games share.

use std::io::{self, BufRead, Write};

use arena_games::text::printable;

/// Why a player stopped before the end of its input.
#[derive(Debug, thiserror::Error)]
pub enum WireError {
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It was sent something that no referee sends.
    #[error("line {number} of the input, `{line}`, is not in the protocol: {problem}")]
    Line {
        /// Counted from 1.
        number: usize,
        /// Its text, made printable.
        line: String,
        problem: String,
    },
}

/// Gives each line of `input` to `hear`, and sends what that adds to the answer.
pub(crate) fn converse(
    mut input: impl BufRead,
    mut output: impl Write,
    mut hear: impl FnMut(&str, &mut String) -> Result<(), String>,
) -> Result<(), WireError> {
    let (mut line, mut answer, mut number) = (String::new(), String::new(), 0);
    while input.read_line(&mut line)? > 0 {
        number += 1;
        let text = line.trim_end_matches(['\n', '\r']);
        hear(text, &mut answer).map_err(|problem| WireError::Line {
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
