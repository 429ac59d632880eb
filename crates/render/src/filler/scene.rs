//! A position as text: the board at any scale, beside the scores and the current piece.

use arena_games::Seat;
use arena_games::filler::{Board, Cell, Heat, Piece};

use super::recording::Recording;
use crate::heat_view::HeatView;
use crate::palette::is_colourless;
use crate::picture::{Fill, GAP, Picture, Row, TextStyle, clipped};
use crate::replay_view::{ReplayView, Scene, ScreenSize, ViewOptions};

const SIDEBAR_WIDTH: usize = 20;

/// A piece's box with a longer side is nearly empty, so it is cropped to its cells.
const MAX_UNCROPPED_SIDE: usize = 8;

/// In moves.
const MAX_HISTORY: usize = 8;

struct Position<'a> {
    recording: &'a Recording,
    at: usize,
    board: Board,
    heat: Option<Heat>,
}

pub fn draw(recording: &Recording, at: usize, view: ViewOptions, screen: ScreenSize) -> Scene {
    let position = Position::new(recording, at, view);
    let Board { rows, columns, .. } = position.board;
    let width = screen.width.saturating_sub(SIDEBAR_WIDTH + GAP).max(1);
    let height = screen.height.saturating_sub(1).max(1);
    let scale = columns.div_ceil(width).max(rows.div_ceil(2 * height));
    let cell_width = [2, 1].into_iter().find(|wide| rows < height && 4 + wide * columns <= width);
    let board =
        cell_width.map_or_else(|| position.half_blocks(scale), |wide| position.lettered(wide));
    let mut legend = Row::faint(if position.heat.is_none() {
        ""
    } else {
        "heat: nearer the opponent is hotter  "
    });
    if cell_width.is_none() && scale > 1 {
        legend = legend.then(format!("a dot is {scale}x{scale} cells"), TextStyle::Faint);
    }
    let sidebar = position.sidebar(board.0.len().max(height - 1));
    let (title, summary) = (recording.title(), recording.summary_at(at));
    let scene = Scene { title, boards: board.beside(sidebar), legend, summary, ..Scene::default() };
    scene.with_history(at, MAX_HISTORY, |at| {
        let lines = recording.entries_of(at).iter().filter_map(|entry| recording.describe(entry));
        lines.flat_map(|row| row.wrapped(screen.width, 2)).collect()
    })
}

pub fn text(recording: &Recording, at: usize, view: ViewOptions) -> String {
    let position = Position::new(recording, at, view);
    let mut rows = vec![recording.title(), Row::default()];
    rows.extend(position.lettered(if position.heat.is_some() { 3 } else { 1 }).0);
    rows.push(Row::default());
    rows.extend(position.sidebar(usize::MAX).0);
    rows.extend([Row::default(), Row::plain(format!("Move {at} of {}", recording.moves()))]);
    rows.extend(recording.entries_of(at).iter().filter_map(|entry| recording.describe(entry)));
    rows.extend(recording.summary_at(at).map(Row::strong));
    Picture(rows).to_string()
}

impl<'a> Position<'a> {
    fn new(recording: &'a Recording, at: usize, view: ViewOptions) -> Self {
        let board = recording.board(at);
        let heat = (view.heat != HeatView::Off && recording.players().len() > 1)
            .then(|| recording.heat(&board, at));
        Self { recording, at, board, heat }
    }

    fn fill(&self, cell: usize) -> Fill {
        let reach = (self.board.rows + self.board.columns) as f64 / 4.0;
        match (self.board.cells[cell], &self.heat) {
            (Cell::Owned(seat), _) if self.recording.steps[self.at].cells.contains(&cell) => {
                Fill::LastMove(seat)
            }
            (Cell::Owned(seat), _) => Fill::Owned(seat),
            (Cell::Wall(_), _) => Fill::Wall,
            (Cell::Free, Some(heat)) if heat.cost(cell) != Heat::CUT_OFF => {
                Fill::Heat(1.0 - (f64::from(heat.cost(cell)) - 2.0) / reach)
            }
            (Cell::Free, _) => Fill::Free,
        }
    }

    /// The letters of the game's own output, and with room for it the cost of each free cell.
    fn letter(&self, fill: Fill, cell: usize, width: usize) -> String {
        let dialect = self.recording.header.map.dialect;
        let letter = match (fill, &self.heat) {
            (Fill::LastMove(seat), _) => dialect.last_piece_letter(seat),
            (Fill::Heat(_), Some(heat)) if width >= 3 => {
                return format!("{:>width$}", heat.cost(cell).min(99));
            }
            (Fill::Heat(_), Some(heat)) => {
                char::from_digit(heat.cost(cell).into(), 10).unwrap_or('.')
            }
            _ => dialect.mark(self.board.cells[cell]),
        };
        format!("{letter:>width$}")
    }

    fn lettered(&self, width: usize) -> Picture {
        let Board { rows, columns, .. } = self.board;
        let ruler: String = (0..columns).map(|column| format!("{:>width$}", column % 10)).collect();
        let row = |row: usize| {
            let cells = (row * columns..(row + 1) * columns).map(|cell| (cell, self.fill(cell)));
            cells.fold(Row::faint(format!("{row:03} ")), |row, (cell, fill)| {
                row.then(self.letter(fill, cell, width), TextStyle::Cell(fill))
            })
        };
        let ruler = Row::faint(format!("    {ruler}"));
        Picture(std::iter::once(ruler).chain((0..rows).map(row)).collect())
    }

    /// Two dots to a character, each for a square of `scale` cells a side.
    fn half_blocks(&self, scale: usize) -> Picture {
        let Board { rows, columns, .. } = self.board;
        let dot = |rows_of: std::ops::Range<usize>, left: usize| {
            let cells = rows_of.filter(|&row| row < rows).flat_map(|row| {
                (left..columns.min(left + scale)).map(move |column| row * columns + column)
            });
            // The last piece must show, and a thin line of cells too.
            let weight = |(_, fill): &(usize, Fill)| match fill {
                Fill::Free | Fill::Heat(_) => 0,
                Fill::Wall => 1,
                Fill::Owned(_) => 2,
                Fill::LastMove(_) => 3,
            };
            cells.map(|cell| (cell, self.fill(cell))).max_by_key(weight)
        };
        let character = |row: Row, top: usize, left: usize| match dot(top..top + 2 * scale, left) {
            Some((cell, fill)) if is_colourless() => {
                row.then(self.letter(fill, cell, 1), TextStyle::Cell(fill))
            }
            _ => {
                let [upper, lower] =
                    [top, top + scale].map(|top| dot(top..top + scale, left).map(|(_, fill)| fill));
                row.then("▀", TextStyle::HalfBlocks(upper.unwrap_or(Fill::Free), lower))
            }
        };
        let line = |top| {
            (0..columns).step_by(scale).fold(Row::default(), |row, left| character(row, top, left))
        };
        Picture((0..rows).step_by(2 * scale).map(line).collect())
    }

    /// The scores and the current piece, in at most `height` rows.
    fn sidebar(&self, height: usize) -> Picture {
        let (recording, dialect) = (self.recording, self.recording.header.map.dialect);
        let score = |((seat, name), score): ((Seat, &String), &u32)| {
            Row::new(dialect.letter(seat), TextStyle::Cell(Fill::Owned(seat)))
                .then(format!(" {}", clipped(name, SIDEBAR_WIDTH - 8)), TextStyle::Seat(seat))
                .padded(SIDEBAR_WIDTH - 6)
                .then(format!("{score:6}"), TextStyle::Strong)
        };
        let sides = Seat::all(2).zip(recording.players()).zip(&recording.steps[self.at].scores);
        let mut rows = Vec::from_iter(sides.map(score));
        if let Some((seat, piece)) = recording.current_piece(self.at) {
            rows.push(Row::default());
            rows.extend(draw_piece(dialect.letter(seat), seat, piece));
        }
        rows.truncate(height);
        Picture(rows)
    }
}

fn draw_piece(letter: char, seat: Seat, piece: &Piece) -> Vec<Row> {
    let Piece { rows, columns, ref cells } = *piece;
    let mut lines = vec![Row::faint(format!("{letter} holds, in {rows}x{columns}"))];
    let (mut first, mut last) = ((0, 0), (rows - 1, columns - 1));
    if rows.max(columns) > MAX_UNCROPPED_SIDE {
        first = piece.margins();
        last = cells.iter().fold(first, |last, cell| (last.0.max(cell.0), last.1.max(cell.1)));
        // A person needs this to name the top left of the box.
        lines.push(Row::faint(format!("{} down, {} across:", first.0, first.1)));
    }
    let mark = |line: Row, cell| match cells.binary_search(&cell) {
        Ok(_) => line.then("*", TextStyle::Cell(Fill::LastMove(seat))),
        Err(_) => line.then(".", TextStyle::Faint),
    };
    let line = |row| (first.1..=last.1).map(|column| (row, column)).fold(Row::default(), mark);
    lines.extend((first.0..=last.0).map(line));
    lines
}
