//! Strips the comments of an `.egc` file, and maps offsets back to lines and columns.

use std::io::Read;

use arena_text::syntax::{Parsed, parse_line};
use arena_text::{FileError, Line, Lines};

const MAX_FILE_BYTES: usize = 1 << 20;
const MAX_COMMENT_DEPTH: usize = 100;

pub struct Source {
    /// Kept for error messages.
    original: String,
    /// Each byte of a comment is a space here, so offsets are the same in both texts.
    stripped: String,
    line_starts: Vec<usize>,
}

impl Source {
    pub fn read(file: impl Read) -> Result<Self, FileError> {
        let (mut lines, mut source) = (
            Lines::new(file),
            Self { original: String::new(), stripped: String::new(), line_starts: Vec::new() },
        );
        while lines.advance()? {
            source.line_starts.push(source.original.len());
            source.original.extend([&lines.current().text, "\n"]);
            if source.original.len() > MAX_FILE_BYTES {
                return Err(FileError::of_file("an .egc file can have at most 1 MiB"));
            }
        }
        if source.original.trim().is_empty() {
            return Err(FileError::of_file(
                "it is empty; an .egc file begins as `Coordinate type : SQUARE`",
            ));
        }
        source.stripped = source.without_comments()?;
        Ok(source)
    }

    fn without_comments(&self) -> Result<String, FileError> {
        let (mut stripped, mut open, mut rest) = (String::new(), Vec::new(), &self.original[..]);
        while let Some(first) = rest.chars().next() {
            let length = match rest.get(..2) {
                Some("/*") if open.len() == MAX_COMMENT_DEPTH => {
                    let problem = format!("comments can nest at most {MAX_COMMENT_DEPTH} deep");
                    return Err(self.error_at(stripped.len(), problem));
                }
                Some("/*") => {
                    open.push(stripped.len());
                    2
                }
                Some("*/") if open.pop().is_some() => 2,
                _ if open.is_empty() => {
                    stripped.push(first);
                    rest = &rest[first.len_utf8()..];
                    continue;
                }
                _ => first.len_utf8(),
            };
            stripped.extend(std::iter::repeat_n(' ', length));
            rest = &rest[length..];
        }
        open.last().map_or(Ok(stripped), |&start| {
            Err(self.error_at(start, "this comment has no `*/` to end it"))
        })
    }

    pub fn parse<'a>(
        &'a self,
        parser: impl FnMut(&'a str) -> Parsed<'a, ()>,
    ) -> Result<(), FileError> {
        parse_line(&self.stripped, parser).map_err(|error| {
            let offset =
                self.stripped.char_indices().nth(error.column - 1).map(|(offset, _)| offset);
            let message = error.message.replace("end of the line", "end of the file");
            self.error_at(offset.unwrap_or(self.stripped.trim_end().len()), message)
        })
    }

    /// An error at the start of `rest`, which must be a suffix of the text.
    pub fn error(&self, rest: &str, message: String) -> FileError {
        self.error_at(self.stripped.len() - rest.trim_start().len(), message)
    }

    fn error_at(&self, offset: usize, message: impl ToString) -> FileError {
        let number = self.line_starts.partition_point(|&start| start <= offset);
        let start = self.line_starts[number - 1];
        let text = self.original[start..].lines().next().unwrap_or_default().to_owned();
        let column = self.original[start..offset].chars().count() + 1;
        FileError { column: Some(column), ..Line { number: number as u64, text }.error(message) }
    }
}
