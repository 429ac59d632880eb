//! Boards and pieces as the original programs write them, and answers as they read them.

use arena_text::push_line;

use super::board::{Board, Spot};
use super::dialect::Dialect;
use super::map::MAX_SIDE;
use super::piece::Piece;
use crate::seat::Seat;

/// A board as text. It is kept up to date cell by cell, as it is sent on every turn.
pub(super) struct BoardText {
    text: String,
    /// The byte offset of the first cell.
    start: usize,
    stride: usize,
    columns: usize,
}

impl BoardText {
    pub fn new(board: &Board, dialect: Dialect) -> Self {
        const LABEL: usize = "000 ".len();
        let (first, second) = dialect.ordered(board.rows, board.columns);
        let ruler = String::from_iter(('0'..='9').cycle().take(board.columns));
        let mut text = format!("{} {first} {second}:\n    {ruler}\n", dialect.board_word());
        let start = text.len() + LABEL;
        for (number, row) in board.cells.chunks(board.columns).enumerate() {
            let letters = row.iter().map(|&cell| dialect.mark(cell));
            push_line!(text, "{number:03} {}", String::from_iter(letters));
        }
        Self { text, start, stride: LABEL + board.columns + 1, columns: board.columns }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn write(&mut self, cells: &[usize], letter: char) {
        for cell in cells {
            let offset = self.start + cell / self.columns * self.stride + cell % self.columns;
            self.text.replace_range(offset..=offset, letter.encode_utf8(&mut [0]));
        }
    }
}

/// The two fields of an answer, as they were typed.
pub(super) fn fields(answer: &str) -> Option<[&str; 2]> {
    let mut fields = answer.split_ascii_whitespace();
    let pair = [fields.next()?, fields.next()?];
    if fields.next().is_none() { Some(pair) } else { None }
}

/// For 42, a field is its leading integer or 0. For 01-edu it must be an integer.
pub(super) fn read_spot(dialect: Dialect, answer: &str) -> Option<Spot> {
    let integer = |field: &str| {
        let sign = usize::from(field.starts_with(['-', '+']));
        let end = sign + field[sign..].bytes().take_while(u8::is_ascii_digit).count();
        let is_whole = end == field.len() && end > sign;
        // A number that overflows is off the board, whatever its sign.
        let value = if end > sign { field[..end].parse().unwrap_or(i64::MAX) } else { 0 };
        (is_whole || dialect == Dialect::FortyTwo).then_some(value)
    };
    let [first, second] = fields(answer)?;
    let (row, column) = dialect.ordered(integer(first)?, integer(second)?);
    Some(Spot { row, column })
}

/// The position in which a bot must move.
#[derive(Clone, Debug)]
pub struct Turn {
    pub dialect: Dialect,
    pub seat: Seat,
    pub board: Board,
    pub piece: Piece,
}

impl Turn {
    /// The answer that puts the piece there, without its line end.
    pub fn answer(&self, spot: Spot) -> String {
        let (first, second) = self.dialect.ordered(spot.row, spot.column);
        format!("{first} {second}")
    }
}

/// Parses the boards and pieces in a bot's input or an original's output, and skips other lines.
#[derive(Debug)]
pub struct InputParser {
    turn: Turn,
    /// The rows of the piece that are still to come.
    piece_rows_left: usize,
}

impl Default for InputParser {
    fn default() -> Self {
        let turn = Turn {
            dialect: Dialect::FortyTwo,
            seat: Seat::P1,
            board: Board::default(),
            piece: Piece::default(),
        };
        Self { turn, piece_rows_left: 0 }
    }
}

impl InputParser {
    /// Returns the turn if `line` is the last row of a piece.
    pub fn read_line(&mut self, line: &str) -> Result<Option<&Turn>, String> {
        let Turn { dialect, seat, board, piece } = &mut self.turn;
        let (first, rest) = line.trim_end().split_once(' ').unwrap_or((line.trim_end(), ""));
        if self.piece_rows_left > 0 {
            if first.len() != piece.columns {
                return Err(format!("expected a row of the piece, of {} cells", piece.columns));
            }
            let row = piece.rows - self.piece_rows_left;
            let filled = first.bytes().enumerate().filter(|&(_, letter)| letter != b'.');
            piece.cells.extend(filled.map(|(column, _)| (row, column)));
            self.piece_rows_left -= 1;
            return Ok((self.piece_rows_left == 0).then_some(&self.turn));
        }
        if let Some(own) = Dialect::BOTH.into_iter().find(|own| own.board_word() == first) {
            (*dialect, (board.rows, board.columns)) = (own, read_size(own, rest)?);
            board.cells.clear();
        } else if first == "Piece" {
            if board.cells.len() != board.rows * board.columns || board.rows == 0 {
                return Err("a piece comes before a whole board".to_owned());
            }
            (piece.rows, piece.columns) = read_size(*dialect, rest)?;
            piece.cells.clear();
            self.piece_rows_left = piece.rows;
        } else if first.len() == 3 && first.bytes().all(|digit| digit.is_ascii_digit()) {
            if rest.len() < board.columns || board.cells.len() >= board.rows * board.columns {
                let Board { rows, columns, .. } = board;
                return Err(format!("this row is no part of a board of {rows} by {columns}"));
            }
            board.cells.extend(rest.chars().take(board.columns).map(|mark| dialect.cell(mark)));
        } else if rest.starts_with("exec p2") {
            *seat = Seat::P2;
        }
        Ok(None)
    }
}

fn read_size(dialect: Dialect, text: &str) -> Result<(usize, usize), String> {
    let side = |field: &str| field.parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let sides = fields(text.trim_end_matches(':'))
        .and_then(|[first, second]| side(first).zip(side(second)));
    let (first, second) =
        sides.ok_or_else(|| format!("expected two counts from 1 to {MAX_SIDE}"))?;
    Ok(dialect.ordered(first, second))
}
