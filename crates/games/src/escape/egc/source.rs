//! An `.egc` file's text without its comments, and the way back from a place in that to a line.

use std::io::Read;

use crate::lines::{FileError, Line, Lines};
use crate::syntax::{Parsed, parse_line};

const LARGEST_FILE: usize = 1 << 20;
const DEEPEST_COMMENT: usize = 100;

pub struct Source {
    /// As it was written, for messages.
    written: String,
    /// With a space for each byte of a comment, so that every place is the same in both.
    bare: String,
    /// Where each line begins.
    starts: Vec<usize>,
}

impl Source {
    pub fn read(file: impl Read) -> Result<Self, FileError> {
        let (mut lines, mut source) = (
            Lines::new(file),
            Self { written: String::new(), bare: String::new(), starts: Vec::new() },
        );
        while lines.advance()? {
            source.starts.push(source.written.len());
            source.written.extend([&lines.current().text, "\n"]);
            if source.written.len() > LARGEST_FILE {
                return Err(FileError::whole("an .egc file can have at most 1 MiB"));
            }
        }
        if source.written.trim().is_empty() {
            return Err(FileError::whole(
                "it is empty; an .egc file begins as `Coordinate type : SQUARE`",
            ));
        }
        source.bare = source.without_comments()?;
        Ok(source)
    }

    fn without_comments(&self) -> Result<String, FileError> {
        let (mut bare, mut open, mut rest) = (String::new(), Vec::new(), &self.written[..]);
        while let Some(first) = rest.chars().next() {
            let length = match rest.get(..2) {
                Some("/*") if open.len() == DEEPEST_COMMENT => {
                    return Err(self.error_at(
                        bare.len(),
                        format!("comments can nest at most {DEEPEST_COMMENT} deep"),
                    ));
                }
                Some("/*") => {
                    open.push(bare.len());
                    2
                }
                Some("*/") if open.pop().is_some() => 2,
                _ if open.is_empty() => {
                    bare.push(first);
                    rest = &rest[first.len_utf8()..];
                    continue;
                }
                _ => first.len_utf8(),
            };
            bare.extend(std::iter::repeat_n(' ', length));
            rest = &rest[length..];
        }
        open.last().map_or(Ok(bare), |&start| {
            Err(self.error_at(start, "this comment has no `*/` to end it"))
        })
    }

    pub fn parse<'a>(
        &'a self,
        parser: impl FnMut(&'a str) -> Parsed<'a, ()>,
    ) -> Result<(), FileError> {
        parse_line(&self.bare, parser).map_err(|error| {
            let offset = self.bare.char_indices().nth(error.column - 1).map(|(offset, _)| offset);
            self.error_at(
                offset.unwrap_or(self.bare.trim_end().len()),
                error.message.replace("end of the line", "end of the file"),
            )
        })
    }

    /// Says something of the place where `rest`, which is the end of the text, begins.
    pub fn error(&self, rest: &str, message: String) -> FileError {
        self.error_at(self.bare.len() - rest.trim_start().len(), message)
    }

    fn error_at(&self, offset: usize, message: impl ToString) -> FileError {
        let number = self.starts.partition_point(|&start| start <= offset);
        let start = self.starts[number - 1];
        let text = self.written[start..].lines().next().unwrap_or_default().to_owned();
        let column = self.written[start..offset].chars().count() + 1;
        FileError { column: Some(column), ..Line { number: number as u64, text }.error(message) }
    }
}
