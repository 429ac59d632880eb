//! Reads map files.

mod hash_rows;

use std::io::Read;

use arena_text::syntax::{Parsed, expected, fail, line_end, parse_line};
use arena_text::{FileError, Line, Lines};
use nom::sequence::terminated;

use super::cell::{Cell, MAX_SIDE, Size};
use super::map::{MapDraft, MapLine};
use hash_rows::HashRows;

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
        reader.hash_rows.add(line, reader.rows())?;
        let content = line.text.split('#').next().unwrap_or_default();
        match content.trim_start().chars().next() {
            None => {}
            Some('.' | '^' | '~' | '…') => reader.add_row(line, content)?,
            Some(_) => reader.add_line(line, content)?,
        }
    }
    reader.finish()
}

#[derive(Default)]
struct MapReader {
    draft: MapDraft,
    /// The size of the grid so far.
    grid: Option<Size>,
    /// Each setting that may be given only once, and the line that gave it.
    settings: Vec<(String, Line)>,
    hash_rows: HashRows,
}

impl MapReader {
    fn rows(&self) -> usize {
        self.grid.map_or(0, Size::rows)
    }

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
        let row = self.rows();
        let grid = Size::new(row + 1, is_land.len())
            .ok_or_else(|| line.error(format!("a board can have at most {MAX_SIDE} rows")))?;
        self.draft.land |= grid.row(row).filter(|cell: &Cell| is_land[cell.column()]).collect();
        self.grid = Some(grid);
        Ok(())
    }

    fn finish(mut self) -> Result<MapDraft, FileError> {
        self.hash_rows.check(self.rows(), self.grid.or(self.draft.size).map(Size::columns))?;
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
