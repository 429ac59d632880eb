//! Refuses a row that has `#` for land, which would be lost as a comment without a word.

use arena_text::{FileError, Line};

#[derive(Default)]
pub struct HashRows {
    /// Each comment of nothing but `#` and a grid's marks, after the number of rows above it.
    drawn_comments: Vec<(usize, Line)>,
}

impl HashRows {
    /// Refuses `..#..` at once. Whether `##...` is a row shows only when the whole grid is known.
    pub fn add(&mut self, line: &Line, rows_above: usize) -> Result<(), FileError> {
        let text = line.text.trim();
        if !text.chars().all(|mark| ".^#".contains(mark) || mark.is_whitespace()) {
            return Ok(());
        }
        let after_cell = [".#", "^#"].iter().filter_map(|pair| line.text.find(pair)).min();
        if let Some(offset) = after_cell.filter(|_| !text.contains(char::is_whitespace)) {
            return Err(refusal(line, offset + 1));
        }
        if text.starts_with('#') {
            self.drawn_comments.push((rows_above, line.clone()));
        }
        Ok(())
    }

    /// A comment such as `##....` is a row, if it is as long as the board is wide. One of `#` alone
    /// may underline a title, so it counts only between two of the grid's `rows`.
    pub fn check(&self, rows: usize, width: Option<usize>) -> Result<(), FileError> {
        let is_row = |(rows_above, line): &&(usize, Line)| {
            let text = line.text.trim();
            let words = || text.split_whitespace().map(str::len);
            let is_as_long = match width {
                // A row has no spaces, or one between each two cells.
                Some(width) => words().eq([width]) || words().eq(vec![1; width]),
                None => text.starts_with("##"),
            };
            is_as_long && ((1..rows).contains(rows_above) || text.contains(['.', '^']))
        };
        let Some((_, line)) = self.drawn_comments.iter().find(is_row) else { return Ok(()) };
        Err(refusal(line, line.text.find('#').unwrap_or(0)))
    }
}

fn refusal(line: &Line, offset: usize) -> FileError {
    let column = Some(line.text[..offset].chars().count() + 1);
    let problem = "land is `^`, and `#` starts a comment; write `^` for each `#` in this row";
    FileError { column, ..line.error(problem) }
}
