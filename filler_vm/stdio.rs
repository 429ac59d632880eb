//! Standard output and standard input, while `filler_vm` plays.

use std::io::{self, BufRead, Read, Write};
use std::thread::sleep;
use std::time::Duration;

use arena_games::{PersonAnswer, Question};
use arena_runner::{Observer, Result};
use arena_text::MAX_FILE_LINE;

/// What `-r` adds to each turn.
const THROTTLE: Duration = Duration::from_millis(400);

/// How 42's last lines begin.
const SCORES: &str = "== O fin: ";

pub fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

/// The next line of a person, who is given no second try.
pub fn read_answer() -> PersonAnswer {
    let mut line = Vec::new();
    match io::stdin().lock().take(MAX_FILE_LINE as u64).read_until(b'\n', &mut line) {
        Ok(1..) => PersonAnswer::Line(String::from_utf8_lossy(&line).trim_end().to_owned()),
        _ => PersonAnswer::Quit,
    }
}

/// Prints a game as it is played.
pub struct Printer {
    is_throttled: bool,
    /// The first failure ends the game.
    printed: io::Result<()>,
    /// 42's last lines. They are held back because visualizers open the trace when they see them.
    scores: String,
}

impl Printer {
    pub fn new(is_throttled: bool) -> Self {
        Self { is_throttled, printed: Ok(()), scores: String::new() }
    }

    /// Prints what was held back, and says whether everything got through.
    pub fn finish(self) -> io::Result<()> {
        self.printed.and_then(|()| print(&self.scores))
    }
}

impl Observer for Printer {
    fn update(&mut self, output: &str, _: &[Question]) -> Result<()> {
        let starts_a_line = |&at: &usize| at == 0 || output[..at].ends_with('\n');
        let (play, scores) =
            output.split_at(output.rfind(SCORES).filter(starts_a_line).unwrap_or(output.len()));
        if self.printed.is_ok() {
            self.printed = print(play);
        }
        self.scores += scores;
        Ok(())
    }

    fn before_bot_move(&mut self) -> bool {
        if self.is_throttled {
            sleep(THROTTLE);
        }
        self.printed.is_ok()
    }
}
