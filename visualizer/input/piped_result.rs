//! What `match`, `bench` or `tournament` printed, when it is piped in as if it were a log.

use std::io::{self, Read, Write};

use arena_text::{joined, printable};

/// A real log that opens with such a headline must not be held in memory whole.
const MAX_BYTES: usize = 4 << 20;

/// It is passed on in the error, as the run may have taken long. Writing to it adds to it.
pub struct PipedResult(Vec<u8>);

impl PipedResult {
    /// An empty one, if input with this `start` looks like a result.
    pub fn expected_from(start: &[u8]) -> Option<Self> {
        is_headline(String::from_utf8_lossy(start).lines().next()?).then(|| Self(Vec::new()))
    }

    /// Its printable lines, with those in the `rest` of the input.
    pub fn finish(mut self, rest: impl Read) -> String {
        // What could be read is worth showing even so.
        let _ = rest.take(self.room() as u64).read_to_end(&mut self.0);
        let text = String::from_utf8_lossy(&self.0);
        joined(text.lines().map(|line| printable(line, usize::MAX)), "\n").to_string()
    }

    fn room(&self) -> usize {
        MAX_BYTES - self.0.len()
    }
}

impl Write for PipedResult {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend_from_slice(&bytes[..bytes.len().min(self.room())]);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn is_headline(line: &str) -> bool {
    let is_json = line.starts_with('{') && line.contains("\"games\":");
    is_json || line.contains(", seed ")
}
