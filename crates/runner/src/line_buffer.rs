//! Cuts a bot's output into lines, in bounded memory.

use std::io;

use arena_games::{MAX_LINE, Reply};

/// The least room that a read is given.
const CHUNK: usize = 4096;

#[derive(Default)]
pub struct LineBuffer {
    bytes: Vec<u8>,
    /// `bytes[start..end]` is unread, and `bytes[start..scanned]` has no line end.
    start: usize,
    scanned: usize,
    end: usize,
    /// The rest of an overlong line is being thrown away.
    is_skipping: bool,
    has_ended: bool,
}

impl LineBuffer {
    /// Calls `read` once, and returns what came.
    pub fn fill(&mut self, read: impl FnOnce(&mut [u8]) -> io::Result<usize>) -> &[u8] {
        if self.start > 0 {
            self.bytes.copy_within(self.start..self.end, 0);
            self.scanned -= self.start;
            self.end -= self.start;
            self.start = 0;
        }
        if self.bytes.len() < self.end + CHUNK {
            self.bytes.resize(2 * self.end + CHUNK, 0);
        }
        let old_end = self.end;
        match read(&mut self.bytes[old_end..]) {
            Ok(count) if count > 0 => self.end += count,
            Err(error) if is_transient(&error) => {}
            _ => self.has_ended = true,
        }
        &self.bytes[old_end..self.end]
    }

    /// Whether the source has no more to give.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The bytes that no reply has taken.
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..self.end]
    }

    /// The next line, or the end, or `None` if more must be read first.
    pub fn next_reply(&mut self) -> Option<Reply<'_>> {
        loop {
            let unscanned = &self.bytes[self.scanned..self.end];
            let line_end = unscanned.iter().position(|&byte| byte == b'\n');
            let line = self.start..line_end.map_or(self.end, |offset| self.scanned + offset);
            self.scanned = line.end + usize::from(line_end.is_some());
            let has_cr = !line.is_empty() && self.bytes[line.end - 1] == b'\r';
            let is_overlong = line.len() - usize::from(has_cr) > MAX_LINE;

            if self.is_skipping {
                self.start = self.scanned;
                self.is_skipping = line_end.is_none();
                if line_end.is_some() {
                    continue;
                }
            } else if is_overlong {
                self.start = self.scanned;
                self.is_skipping = line_end.is_none();
                // Always the same part, however the line was cut into reads.
                return Some(Reply::Overlong(&self.bytes[line][..MAX_LINE]));
            } else if line_end.is_some() || (self.has_ended && !line.is_empty()) {
                self.start = self.scanned;
                return Some(Reply::Line(&self.bytes[line]));
            }
            return self.has_ended.then_some(Reply::Ended);
        }
    }
}

/// Whether an error of a pipe only means "not now".
pub fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}

#[cfg(test)]
mod tests {
    use std::io::Read;

    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    /// The replies to `bytes`, read at most `step` at a time: a line's length, or `None` if overlong.
    fn lengths(mut bytes: &[u8], step: u64) -> Vec<Option<usize>> {
        let (mut buffer, mut lengths) = (LineBuffer::default(), Vec::new());
        loop {
            match buffer.next_reply() {
                None => drop(buffer.fill(|room| bytes.by_ref().take(step).read(room))),
                Some(Reply::Line(line)) => lengths.push(Some(line.len())),
                Some(Reply::Overlong(_)) => lengths.push(None),
                Some(_) => return lengths,
            }
            assert!(buffer.bytes.len() < 3 * MAX_LINE);
        }
    }

    proptest! {
        #![proptest_config(Config { cases: 64, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn lines_do_not_depend_on_how_they_are_cut_into_reads(
            lines in prop::collection::vec(
                prop::sample::select(vec![1, 7, MAX_LINE, MAX_LINE + 1, 5 * MAX_LINE]), 1..6),
            ends_its_last_line: bool,
            step in 100..100_000u64,
        ) {
            let mut text = lines.iter().map(|&n| "x".repeat(n)).collect::<Vec<_>>().join("\n");
            text.extend(ends_its_last_line.then_some('\n'));
            let expected: Vec<_> = lines.iter().map(|&n| (n <= MAX_LINE).then_some(n)).collect();
            prop_assert_eq!(lengths(text.as_bytes(), step), expected);
        }
    }
}
