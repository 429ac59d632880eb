//! A table in a terminal.

use anstyle::Style;
use arena_text::push_line;
use unicode_width::UnicodeWidthStr;

use crate::console::FAINT;

/// A table that is wider than the usual terminal has its columns closer together.
const TERMINAL_WIDTH: usize = 80;

/// The `rows` under their `headings`. All columns but those of `text` are set to the right.
pub fn aligned<const COLUMNS: usize>(
    headings: [&str; COLUMNS],
    text: &[&str],
    rows: impl Iterator<Item = [String; COLUMNS]>,
) -> String {
    let lines = Vec::from_iter(std::iter::once(headings.map(str::to_owned)).chain(rows));
    let widths: [usize; COLUMNS] = std::array::from_fn(|column| {
        lines.iter().map(|line| line[column].width()).max().unwrap_or(0)
    });
    let is_wide = widths.iter().sum::<usize>() + 2 * (COLUMNS - 1) > TERMINAL_WIDTH;
    let gap = if is_wide { " " } else { "  " };
    let mut table = String::new();
    for (index, line) in lines.iter().enumerate() {
        let cells = line.iter().zip(widths).zip(headings).map(|((cell, width), heading)| {
            let padding = " ".repeat(width - cell.width());
            if text.contains(&heading) { format!("{cell}{padding}") } else { padding + cell }
        });
        let style = if index == 0 { FAINT } else { Style::new() };
        push_line!(table, "{style}{}{style:#}", Vec::from_iter(cells).join(gap).trim_end());
    }
    table
}
