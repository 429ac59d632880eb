//! Standard output and standard input, while `filler_vm` plays.

use std::collections::VecDeque;
use std::io::{self, BufRead, Read, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use arena_games::lines::MAX_FILE_LINE;
use arena_games::seat::Seat;
use arena_games::session::{Question, Session};

use crate::people::{Answer, People};

/// What `-r` adds to each turn.
const THROTTLE: Duration = Duration::from_millis(400);

/// How 42's last lines begin.
const SCORES: &str = "== O fin: ";

/// Says whether anybody still reads.
pub fn say(text: &str) -> bool {
    io::stdout().write_all(text.as_bytes()).is_ok()
}

/// Whoever reads the output, and types the answers of a seat that has no bot.
pub struct Audience {
    is_throttled: bool,
    state: Mutex<Attention>,
}

#[derive(Default)]
struct Attention {
    asked: VecDeque<Seat>,
    has_left: bool,
    scores: String,
}

impl Audience {
    pub fn new(is_throttled: bool) -> Self {
        Self { is_throttled, state: Mutex::default() }
    }

    /// Prints 42's last lines. They are held back until now because visualizers open the trace as
    /// soon as they see them.
    pub fn show_scores(&self) {
        say(&self.attention().scores);
    }

    fn attention(&self) -> MutexGuard<'_, Attention> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl People for Audience {
    fn witness(&self, output: &str, questions: &[Question]) {
        let mut attention = self.attention();
        let starts_a_line = |&at: &usize| at == 0 || output[..at].ends_with('\n');
        let (play, scores) =
            output.split_at(output.rfind(SCORES).filter(starts_a_line).unwrap_or(output.len()));
        attention.has_left |= !say(play);
        attention.scores += scores;
        attention.asked.extend(questions.iter().map(|question| question.seat));
    }

    fn answer(&self, _: &dyn Session) -> Option<(Seat, Answer)> {
        let (seat, mut line) = (self.attention().asked.pop_front()?, Vec::new());
        let answer =
            match io::stdin().lock().take(MAX_FILE_LINE as u64).read_until(b'\n', &mut line) {
                Ok(1..) => Answer::Line(String::from_utf8_lossy(&line).trim_end().to_owned()),
                _ => Answer::Leave,
            };
        Some((seat, answer))
    }

    fn let_bot_move(&self) -> bool {
        if self.is_throttled {
            sleep(THROTTLE);
        }
        !self.attention().has_left
    }
}
