//! Reads a text file line by line, however it was saved, and points at what is wrong in it.

use std::fmt;

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::format::{cause, printable};
use crate::syntax::SyntaxError;

/// The longest line of a map or a log, in bytes.
pub const MAX_FILE_LINE: usize = 128 * 1024;

/// A line of a file.
#[derive(Clone, Debug, Default)]
pub struct Line {
    /// From 1.
    pub number: u64,
    /// Without its line end.
    pub text: String,
}

impl Line {
    /// Says that the line as a whole is wrong.
    pub fn error(&self, message: impl ToString) -> FileError {
        FileError { line: Some(self.clone()), column: None, message: message.to_string() }
    }

    /// Says that the line is wrong from some column on.
    pub fn syntax_error(&self, error: SyntaxError) -> FileError {
        FileError { column: Some(error.column), ..self.error(error.message) }
    }
}

/// What is wrong with a file, and where.
#[derive(Clone, Debug, thiserror::Error)]
pub struct FileError {
    /// The line, unless the file as a whole is wrong.
    pub line: Option<Line>,
    /// In characters from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub message: String,
}

impl FileError {
    /// Says that the file as a whole is wrong.
    pub fn of_file(message: impl ToString) -> Self {
        Self { line: None, column: None, message: message.to_string() }
    }

    /// Says that `text`, which is a whole file, is wrong from the byte at `offset` on.
    pub fn at(text: &str, offset: usize, message: impl ToString) -> Self {
        let before = text.get(..offset).unwrap_or(text);
        let start = before.rfind('\n').map_or(0, |end| end + 1);
        let text = text[start..].lines().next().unwrap_or_default().to_owned();
        let line = Line { number: before.matches('\n').count() as u64 + 1, text };
        Self { column: Some(before[start..].chars().count() + 1), ..line.error(message) }
    }

    /// The place and the message in one line, without the quotation.
    pub fn headline(&self) -> String {
        match (&self.line, self.column) {
            (None, _) => self.message.clone(),
            (Some(line), None) => format!("line {}: {}", line.number, self.message),
            (Some(line), Some(column)) => {
                format!("line {}, column {column}: {}", line.number, self.message)
            }
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const QUOTED: usize = 100;
        f.write_str(&self.headline())?;
        let Some(line) = self.line.as_ref().filter(|line| !line.text.is_empty()) else {
            return Ok(());
        };
        let column = self.column.unwrap_or(0);
        let skipped = if column < QUOTED { 0 } else { column - QUOTED / 2 };
        let shown = match skipped {
            0 => line.text.clone(),
            _ => String::from_iter("…".chars().chain(line.text.chars().skip(skipped + 1))),
        };
        write!(f, "\n    {}", printable(&shown, QUOTED))?;
        self.column.map_or(Ok(()), |column| write!(f, "\n    {:>1$}", '^', column - skipped))
    }
}

/// The lines of a file in UTF-8 or UTF-16, ended by LF, CRLF or CR.
///
/// A line is returned as soon as it has ended, so this can follow a live pipe.
pub struct Lines<R> {
    reader: BufReader<DecodeReaderBytes<BufReader<R>, Vec<u8>>>,
    bytes: Vec<u8>,
    after_cr: bool,
    has_line_end: bool,
    is_utf16: bool,
    /// Where the current line lies in the source.
    span: Range<u64>,
    current: Line,
}

impl<R: Read> Lines<R> {
    /// Waits for the first bytes of `source`, which tell its encoding.
    pub fn new(source: R) -> Self {
        Self::from_line(source, 1)
    }

    /// As [`new`](Self::new), for a `source` that starts at the `first` line of a longer one.
    pub fn from_line(source: R, first: u64) -> Self {
        let mut source = BufReader::new(source);
        // A failed read is met again, and reported, by `advance`.
        let unmarked_utf16 = match source.fill_buf() {
            Ok([1..=127, 0, ..]) => Some(encoding_rs::UTF_16LE),
            Ok([0, 1..=127, ..]) => Some(encoding_rs::UTF_16BE),
            _ => None,
        };
        let has_mark = matches!(source.buffer(), [0xff, 0xfe, ..] | [0xfe, 0xff, ..]);
        let start = if has_mark { 2 } else { 0 };
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(unmarked_utf16)
            .utf8_passthru(true)
            .build(source);
        Self {
            reader: BufReader::new(decoded),
            bytes: Vec::new(),
            after_cr: false,
            has_line_end: false,
            is_utf16: has_mark || unmarked_utf16.is_some(),
            span: start..start,
            current: Line { number: first - 1, text: String::new() },
        }
    }

    /// The line that the last [`advance`](Self::advance) read.
    pub fn current(&self) -> &Line {
        &self.current
    }

    /// Only the last line of a source can be without one.
    pub fn has_line_end(&self) -> bool {
        self.has_line_end
    }

    /// The bytes of the source that the current line takes, with its line end.
    pub fn span(&self) -> Range<u64> {
        self.span.clone()
    }

    /// All the lines that are left, each ended by LF, unless they take more than `limit` bytes.
    pub fn into_text(mut self, limit: usize) -> Result<Option<String>, FileError> {
        let mut text = String::new();
        while text.len() <= limit && self.advance()? {
            text.extend([&self.current().text, "\n"]);
        }
        Ok((text.len() <= limit).then_some(text))
    }

    /// Reads the next line, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, FileError> {
        self.bytes.clear();
        self.span.start = self.span.end;
        let ended = self.read_line().map_err(|error| FileError::of_file(cause(&error)))?;
        if !ended && self.bytes.is_empty() {
            return Ok(false);
        }
        self.has_line_end = ended;
        self.current.number += 1;
        self.current.text.clear();
        // Files that were joined end to end have a byte-order mark each.
        self.current.text += String::from_utf8_lossy(&self.bytes).trim_start_matches('\u{feff}');
        if self.bytes.len() > MAX_FILE_LINE {
            let limit = MAX_FILE_LINE / 1024;
            return Err(self.current.error(format!("a line can have at most {limit} KiB")));
        }
        Ok(true)
    }

    /// Fills `self.bytes`, and says whether a line end stopped it.
    fn read_line(&mut self) -> io::Result<bool> {
        while self.bytes.len() <= MAX_FILE_LINE {
            let chunk = match self.reader.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            if std::mem::take(&mut self.after_cr) && chunk[0] == b'\n' {
                self.consume(1);
                self.span.start = self.span.end;
                continue;
            }
            let end = chunk.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(chunk.len());
            self.bytes.extend_from_slice(&chunk[..length]);
            self.after_cr = chunk.get(length) == Some(&b'\r');
            self.consume(length + usize::from(end.is_some()));
            if end.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn consume(&mut self, count: usize) {
        // By the first byte of each character, which has been turned into UTF-8 by now.
        let in_utf16 = |byte: &u8| match byte {
            0x80..0xc0 => 0,
            0xf0.. => 4,
            _ => 2,
        };
        let consumed = &self.reader.buffer()[..count];
        self.span.end +=
            if self.is_utf16 { consumed.iter().map(in_utf16).sum() } else { count as u64 };
        self.reader.consume(count);
    }
}
