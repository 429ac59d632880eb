//! A bot's standard error: shown line by line under its seat, with the end kept for a fault.

use std::time::{Duration, Instant};

use arena_games::push_line;
use arena_games::text::printable;

use crate::console::{self, FAINT};

/// The most lines that are shown of one bot in one game.
const MOST_SHOWN: usize = 5_000;
/// The most characters that are shown of a line.
const LONGEST_SHOWN: usize = 1_000;
/// How much of the end is kept.
const TAIL_BYTES: usize = 4096;
const TAIL_LINES: usize = 8;

#[derive(Default)]
pub struct Stderr {
    /// What its lines are shown under, while they are shown.
    label: Option<String>,
    shown: usize,
    /// The start of a line that has not ended.
    unfinished: Vec<u8>,
    tail: Vec<u8>,
    /// Time spent waiting for our own standard error to take its lines.
    delay: Duration,
}

impl Stderr {
    /// From here on, shows lines under `label`, or with none not at all.
    pub fn begin_game(&mut self, label: Option<String>) {
        self.label = label;
        self.shown = 0;
    }

    /// Takes the next bytes.
    pub fn take(&mut self, bytes: &[u8]) {
        self.tail.extend_from_slice(&bytes[bytes.len().saturating_sub(TAIL_BYTES)..]);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
        self.show(bytes);
    }

    /// Shows a last line that has no line end.
    pub fn flush(&mut self) {
        if !self.unfinished.is_empty() {
            self.show(b"\n");
        }
    }

    /// How long showing its lines has held the referee up, since this was last asked.
    pub fn take_delay(&mut self) -> Duration {
        std::mem::take(&mut self.delay)
    }

    /// The last few lines.
    pub fn tail(&self) -> Vec<String> {
        let lines = self.tail.split(|&byte| byte == b'\n').map(|line| clean(line, 160));
        let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].to_vec()
    }

    fn show(&mut self, bytes: &[u8]) {
        let Some(label) = self.label.as_ref().filter(|_| self.shown <= MOST_SHOWN) else { return };
        let mut text = String::new();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            let room = (4 * LONGEST_SHOWN).saturating_sub(self.unfinished.len());
            self.unfinished.extend_from_slice(&piece[..piece.len().min(room)]);
            if !piece.ends_with(b"\n") {
                break;
            }
            let line = clean(&std::mem::take(&mut self.unfinished), LONGEST_SHOWN);
            self.shown += 1;
            if self.shown > MOST_SHOWN {
                let cure = "`--transcripts DIR` keeps more";
                push_line!(
                    &mut text,
                    "{FAINT}{label} | (over {MOST_SHOWN} lines; {cure}){FAINT:#}"
                );
                break;
            }
            push_line!(&mut text, "{FAINT}{label} |{FAINT:#} {line}");
        }
        if !text.is_empty() {
            let started = Instant::now();
            console::say(&text);
            self.delay += started.elapsed();
        }
    }
}

/// Drops the colours, and makes the rest safe to show.
fn clean(line: &[u8], limit: usize) -> String {
    let text = String::from_utf8_lossy(line);
    printable(anstream::adapter::strip_str(&text).to_string().trim_end(), limit)
}
