//! Lines of text whose spans are styled by meaning. `palette` picks the colours.

use std::fmt;

use arena_games::Seat;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The columns between pictures that stand side by side.
pub const GAP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextStyle {
    Plain,
    /// Labels and secondary text.
    Faint,
    /// A result.
    Strong,
    /// A fault, or a damaged log.
    Alarm,
    /// A bot's note.
    Note,
    /// A seat's name.
    Seat(Seat),
    Water,
    Land,
    /// The ship with this number, where it has not been hit.
    Ship(usize),
    Miss,
    Hit,
    Sunk,
    Aimed,
    /// A cell's heat, from 0 for none to 1 for the most on its board.
    Heat(f64),
    /// A cell of Filler or Escape.
    Cell(Fill),
    /// Two such cells in a `▀`: the upper and, except below the last row, the lower.
    HalfBlocks(Fill, Option<Fill>),
}

/// The colour of a Filler or Escape cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Free,
    Wall,
    Owned(Seat),
    /// Part of that seat's last move.
    LastMove(Seat),
    /// A free cell with this heat, from 0 to 1.
    Heat(f64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Span {
    /// Must be printable.
    pub text: String,
    pub style: TextStyle,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row(pub Vec<Span>);

impl Row {
    pub fn new(text: impl Into<String>, style: TextStyle) -> Self {
        Self::default().then(text, style)
    }

    pub fn plain(text: impl Into<String>) -> Self {
        Self::new(text, TextStyle::Plain)
    }

    pub fn faint(text: impl Into<String>) -> Self {
        Self::new(text, TextStyle::Faint)
    }

    pub fn strong(text: impl Into<String>) -> Self {
        Self::new(text, TextStyle::Strong)
    }

    pub fn then(mut self, text: impl Into<String>, style: TextStyle) -> Self {
        self.0.push(Span { text: text.into(), style });
        self
    }

    pub fn joined(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    /// In terminal columns.
    pub fn width(&self) -> usize {
        self.0.iter().map(|span| span.text.width()).sum()
    }

    /// Cuts it to fit `width`, and marks the cut with `…`.
    pub fn clipped(self, width: usize) -> Self {
        if self.width() <= width {
            return self;
        }
        let mut kept = Self::default();
        for Span { text, style } in self.0 {
            let left = width - kept.width();
            if text.width() >= left {
                return kept.then(clipped(&(text + "…"), left), style);
            }
            kept = kept.then(text, style);
        }
        kept
    }

    /// Breaks it between words to fit `width`, with an `indent` on each row but the first.
    pub fn wrapped(self, width: usize, indent: usize) -> Vec<Self> {
        let (mut rows, mut row) = (Vec::new(), Self::default());
        let longest = width.saturating_sub(indent).max(2) / 2;
        for Span { text, style } in self.0 {
            let words = text.split_inclusive(' ').map(|word| word.chars().collect::<Vec<_>>());
            // A word that could not fit even a row of its own is broken anywhere.
            let parts = words.flat_map(|word| match String::from_iter(&word) {
                whole if whole.width() <= 2 * longest => vec![whole],
                _ => word.chunks(longest).map(String::from_iter).collect(),
            });
            for part in parts {
                if row.width() > indent && row.width() + part.trim_end().width() > width {
                    if let Some(last) = row.0.last_mut() {
                        last.text.truncate(last.text.trim_end().len());
                    }
                    rows.push(std::mem::replace(&mut row, Self::default().padded(indent)));
                }
                row = row.then(part, style);
            }
        }
        rows.push(row);
        rows
    }

    pub fn padded(self, width: usize) -> Self {
        let missing = width.saturating_sub(self.width());
        self.then(" ".repeat(missing), TextStyle::Plain)
    }
}

/// Rows, from the top. `Display` gives plain text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture(pub Vec<Row>);

impl Picture {
    pub fn width(&self) -> usize {
        self.0.iter().map(Row::width).max().unwrap_or(0)
    }

    /// Puts another picture to its right.
    pub fn beside(mut self, other: Self) -> Self {
        let stride = self.width() + GAP;
        self.0.resize(self.0.len().max(other.0.len()), Row::default());
        for (row, right) in self.0.iter_mut().zip(other.0) {
            *row = std::mem::take(row).padded(stride).joined(right);
        }
        self
    }

    /// Pictures side by side, `per_row` at a time, with an empty line between such rows.
    pub fn tiled(pictures: &[Self], per_row: usize) -> Self {
        let stride = pictures.iter().map(Self::width).max().unwrap_or(0) + GAP;
        let mut rows = Vec::new();
        for band in pictures.chunks(per_row.max(1)) {
            rows.extend((!rows.is_empty()).then(Row::default));
            for line in 0..band.iter().map(|picture| picture.0.len()).max().unwrap_or(0) {
                let mut row = Row::default();
                for (index, picture) in band.iter().enumerate() {
                    row = row.padded(index * stride);
                    row.0.extend(picture.0.get(line).into_iter().flat_map(|row| row.0.clone()));
                }
                rows.push(row);
            }
        }
        Self(rows)
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|span| f.write_str(&span.text))
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|row| writeln!(f, "{}", row.to_string().trim_end()))
    }
}

/// `text`, cut to `width` columns of a terminal.
pub fn clipped(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < width
    };
    text.chars().take_while(fits).chain(['…']).collect()
}
