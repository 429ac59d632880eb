//! Draws a board of any shape as rows of characters.

use arena_games::escape::{Area, Point, Shape, Terrain};

use super::recording::Recording;
use crate::picture::{Fill, Picture, Row, TextStyle};

const MAX_ROWS_WITH_ONE_RULER: usize = 14;

pub struct Board<'a> {
    pub recording: &'a Recording,
    pub at: usize,
    pub shows_heat: bool,
    /// The columns for one cell, with the line between it and the next: 4 or 2.
    pub cell_width: usize,
}

impl Board<'_> {
    /// How many columns of cells fit in `width` when `rows` rows are drawn.
    pub fn columns_within(&self, width: usize, rows: usize) -> usize {
        width.saturating_sub(self.label_width() + self.indent(rows.saturating_sub(1)) + 2)
            / self.cell_width
    }

    pub fn draw(&self, window: Area) -> Picture {
        let (label, width) = (self.label_width(), self.cell_width);
        // Narrow cells have room only for every few numbers.
        let longest = window.first.y.to_string().len().max(window.last.y.to_string().len());
        let every = (longest + 1).div_ceil(width);
        let number = |y: i32| format!("{:1$}", format!("{y:^0$}", width - 1), every * width);
        let ruler = String::from_iter((window.first.y..=window.last.y).step_by(every).map(number));
        let line = |(index, x): (usize, i32)| {
            // A row of hexagons starts half a cell to the right of the one above.
            let start = Row::faint(format!("{:1$}{x:label$} ", "", self.indent(index)));
            let points = (window.first.y..=window.last.y).map(|y| Point { x, y });
            let row = points.fold(start, |row, at| {
                let (text, style) = self.cell(at);
                row.then(self.edge_before(at), TextStyle::Faint).then(text, style)
            });
            row.then(self.edge_before(Point { x, y: window.last.y + 1 }), TextStyle::Faint)
        };
        let head = |row| Row::faint(format!("{:1$}  {ruler}", "", self.indent(row) + label));
        let mut rows = vec![head(0)];
        rows.extend((window.first.x..=window.last.x).enumerate().map(line));
        // The top of a tall board may have scrolled away.
        rows.extend((window.size().0 > MAX_ROWS_WITH_ONE_RULER).then(|| head(window.size().0 - 1)));
        Picture(rows)
    }

    fn shape(&self) -> Shape {
        self.recording.header.map.shape
    }

    fn label_width(&self) -> usize {
        let Area { first, last } = self.recording.bounds;
        first.x.to_string().len().max(last.x.to_string().len())
    }

    fn indent(&self, row: usize) -> usize {
        if self.shape() == Shape::Hex { row * self.cell_width / 2 } else { 0 }
    }

    fn edge_before(&self, at: Point) -> char {
        match self.shape() {
            Shape::Triangle if at.is_even() => '/',
            Shape::Triangle => '\\',
            _ => ' ',
        }
    }

    fn cell(&self, at: Point) -> (String, TextStyle) {
        let (recording, width) = (self.recording, self.cell_width - 1);
        let step = &recording.steps[self.at];
        let outcome = if step.path.contains(&at) { recording.outcome(self.at) } else { None };
        let mover = outcome.map(|outcome| outcome.piece.seat);
        let trail = |default| mover.map_or(default, |seat| TextStyle::Cell(Fill::LastMove(seat)));
        let steps = self.shows_heat.then(|| recording.heat().get(&at)).flatten();
        let terrain = recording.header.map.terrain.get(&at);
        let (text, style) = match (step.state.piece_at(at), terrain, steps) {
            (Some(piece), ..) => {
                let (letter, is_moved) = (recording.letter(piece), step.path.last() == Some(&at));
                let text =
                    if is_moved && width > 1 { format!("[{letter}]") } else { letter.to_string() };
                let fill = if is_moved { Fill::LastMove } else { Fill::Owned };
                (text, TextStyle::Cell(fill(piece.seat)))
            }
            (_, Some(Terrain::Block), _) => ("#".repeat(width), trail(TextStyle::Ship(4))),
            (_, Some(Terrain::Exit), _) => ("@".to_owned(), trail(TextStyle::Aimed)),
            _ if mover.is_some() => ("*".to_owned(), trail(TextStyle::Plain)),
            (.., Some(&steps)) => {
                let text =
                    if steps.ilog10() < width as u32 { steps.to_string() } else { "+".to_owned() };
                (text, TextStyle::Cell(Fill::Heat(1.0 - f64::from(steps - 1) / 7.0)))
            }
            _ if self.shape() == Shape::Triangle => {
                ((if at.is_even() { "_" } else { " " }).repeat(width), TextStyle::Faint)
            }
            _ => (".".to_owned(), TextStyle::Cell(Fill::Free)),
        };
        (format!("{text:^width$}"), style)
    }
}
