//! Reads map files.

use std::io::Read;

use arena_text::syntax::{Parsed, expected, fail, line_end, parse_line};
use arena_text::{FileError, Line, Lines};
use nom::sequence::terminated;

use super::cell::{Cell, MAX_SIDE, Size};
use super::map::{MapDraft, MapLine};

pub const MAX_MAP_LINES: u64 = 10_000;

/// Reads a map file. Unlike in a log, a line that makes no sense is an error, never skipped.
///
/// ```
/// # use arena_games::battleship::read_map;
/// let map = read_map("rule touching no\nship skiff 2\n..^\n...".as_bytes()).unwrap().finish().unwrap();
/// assert_eq!((map.size.to_string(), map.water().len()), ("2x3".into(), 5));
/// ```
pub fn read_map(source: impl Read) -> Result<MapDraft, FileError> {
    let mut lines = Lines::new(source);
    let mut reader = MapReader::default();
    while lines.advance()? {
        let line = lines.current();
        if line.number > MAX_MAP_LINES {
            return Err(line.error(format!("a map can have at most {MAX_MAP_LINES} lines")));
        }
        refuse_hash_in_row(line)?;
        let content = line.text.split('#').next().unwrap_or_default();
        match content.trim_start().chars().next() {
            None if is_drawing(line) => {
                reader.drawn_comments.push((reader.grid.map_or(0, Size::rows), line.clone()));
            }
            None => {}
            Some('.' | '^' | '~' | '…') => reader.add_row(line, content)?,
            Some(_) => reader.add_line(line, content)?,
        }
    }
    reader.finish()
}

/// In `..#..`, the rest of the row would be lost as a comment.
fn refuse_hash_in_row(line: &Line) -> Result<(), FileError> {
    let is_row = line.text.trim().chars().all(|mark| ".^#".contains(mark));
    let hash = [".#", "^#"].iter().filter_map(|pair| line.text.find(pair)).min();
    let (true, Some(before)) = (is_row, hash) else { return Ok(()) };
    Err(hash_is_no_land(line, before + 1))
}

fn hash_is_no_land(line: &Line, offset: usize) -> FileError {
    let column = Some(line.text[..offset].chars().count() + 1);
    let problem = "land is `^`, and `#` starts a comment; write `^` for each `#` in this row";
    FileError { column, ..line.error(problem) }
}

fn is_drawing(line: &Line) -> bool {
    line.text.contains('#') && line.text.chars().all(|it| ".^#".contains(it) || it.is_whitespace())
}

#[derive(Default)]
struct MapReader {
    draft: MapDraft,
    /// The size of the grid so far.
    grid: Option<Size>,
    /// Each setting that may be given only once, and the line that gave it.
    settings: Vec<(String, Line)>,
    /// Each comment of nothing but `#` and a grid's marks, after the number of rows above it.
    drawn_comments: Vec<(usize, Line)>,
}

impl MapReader {
    fn add_line(&mut self, line: &Line, content: &str) -> Result<(), FileError> {
        let parsed = parse_line(content, terminated(MapLine::parse, line_end))
            .map_err(|error| line.syntax_error(error))?;
        let setting = match &parsed {
            MapLine::Size(_) => Some("size".to_owned()),
            MapLine::Rule(rule) => Some(format!("rule {}", rule.name())),
            MapLine::Ship(_) | MapLine::Land(_) => None,
        };
        if let Some(setting) = setting {
            if let Some(Line { number, .. }) = self.line_that_set(&setting) {
                let message = format!("line {number} has set `{setting}` already; keep only one");
                return Err(line.error(message));
            }
            self.settings.push((setting, line.clone()));
        }
        self.draft.add(parsed).map_err(|error| line.error(error))
    }

    fn line_that_set(&self, setting: &str) -> Option<&Line> {
        self.settings.iter().find(|(name, _)| name == setting).map(|(_, line)| line)
    }

    fn add_row(&mut self, line: &Line, content: &str) -> Result<(), FileError> {
        let width = self.grid.map(Size::columns);
        let is_land = parse_line(content, |input| grid_row(input, width))
            .map_err(|error| line.syntax_error(error))?;
        let row = self.grid.map_or(0, Size::rows);
        let grid = Size::new(row + 1, is_land.len())
            .ok_or_else(|| line.error(format!("a board can have at most {MAX_SIDE} rows")))?;
        self.draft.land |= grid.row(row).filter(|cell: &Cell| is_land[cell.column()]).collect();
        self.grid = Some(grid);
        Ok(())
    }

    /// A comment such as `##....` is a row with `#` for land, if it is as long as the other rows. One
    /// of `#` alone may underline a title, so it counts only between two rows.
    fn refuse_rows_in_comments(&self) -> Result<(), FileError> {
        let is_lost_row = |(rows_above, line): &&(usize, Line)| {
            let text = line.text.trim();
            let is_inside = (1..self.grid.map_or(0, Size::rows)).contains(rows_above);
            let is_as_long = match self.grid.or(self.draft.size).map(Size::columns) {
                // A row has no spaces, or one between each two cells.
                Some(width) => {
                    text.split_whitespace().map(str::len).eq([width])
                        || text.split_whitespace().map(str::len).eq(vec![1; width])
                }
                None => text.starts_with("##"),
            };
            is_as_long && (is_inside || text.contains(['.', '^']))
        };
        let Some((_, line)) = self.drawn_comments.iter().find(is_lost_row) else { return Ok(()) };
        Err(hash_is_no_land(line, line.text.find('#').unwrap_or(0)))
    }

    fn finish(mut self) -> Result<MapDraft, FileError> {
        self.refuse_rows_in_comments()?;
        if let (Some(grid), Some(line)) = (self.grid, self.line_that_set("size"))
            && self.draft.size != Some(grid)
        {
            return Err(line.error(format!("the grid is {grid}; leave this line out, or mend it")));
        }
        self.draft.size = self.draft.size.or(self.grid);
        Ok(self.draft)
    }
}

/// For each cell of a row, whether it is land. `width` is that of the rows above.
fn grid_row(input: &str, width: Option<usize>) -> Parsed<'_, Vec<bool>> {
    let mut is_land = Vec::new();
    for (offset, mark) in input.char_indices().filter(|(_, mark)| !mark.is_whitespace()) {
        let rest = &input[offset..];
        match mark {
            '.' | '^' => is_land.push(mark == '^'),
            // Word processors turn three dots into this as they are typed.
            '…' => is_land.extend([false; 3]),
            _ => return expected(rest, "`.` for water or `^` for land"),
        }
        match width {
            Some(width) if is_land.len() > width => {
                return fail(rest, format!("this row is longer than the first, of {width} cells"));
            }
            None if is_land.len() > MAX_SIDE => {
                return fail(rest, format!("a board can have at most {MAX_SIDE} columns"));
            }
            _ => {}
        }
    }
    match width {
        Some(width) if is_land.len() < width => {
            fail("", format!("this row is shorter than the first, of {width} cells"))
        }
        _ => Ok(("", is_land)),
    }
}
