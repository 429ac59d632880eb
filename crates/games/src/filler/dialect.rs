//! How the programs of the 42 and the 01-edu schools differ in their protocol.

use strum::{Display, EnumString, VariantNames};

use super::cell::Cell;
use crate::seat::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(ascii_case_insensitive)]
pub enum Dialect {
    #[strum(serialize = "42")]
    FortyTwo,
    #[strum(serialize = "01-edu")]
    Edu,
}

impl Dialect {
    pub(super) const BOTH: [Self; 2] = [Self::FortyTwo, Self::Edu];

    /// The letter of a seat's cells.
    pub fn letter(self, seat: Seat) -> char {
        [['O', 'X'], ['@', '$']][self as usize][seat.index()]
    }

    /// The letter of the cells of a seat's last piece.
    pub fn last_piece_letter(self, seat: Seat) -> char {
        [['o', 'x'], ['a', 's']][self as usize][seat.index()]
    }

    pub fn mark(self, cell: Cell) -> char {
        match cell {
            Cell::Free => '.',
            Cell::Owned(seat) => self.letter(seat),
            Cell::Wall(mark) => mark.into(),
        }
    }

    /// What a mark stands for. Bots count bytes, so a wall whose mark is not ASCII gets a `#`.
    pub(super) fn cell(self, mark: char) -> Cell {
        if mark == '.' {
            return Cell::Free;
        }
        let owns = |&seat: &Seat| mark == self.letter(seat) || mark == self.last_piece_letter(seat);
        let wall = Cell::Wall(if mark.is_ascii_graphic() { mark as u8 } else { b'#' });
        Seat::all(2).find(owns).map_or(wall, Cell::Owned)
    }

    /// Whether a negative row or column counts from the far side, unless a rule says otherwise.
    pub fn wraps(self) -> bool {
        self == Self::FortyTwo
    }

    pub(super) fn board_word(self) -> &'static str {
        ["Plateau", "Anfield"][self as usize]
    }

    pub(super) fn piece_letter(self) -> char {
        ['*', 'O'][self as usize]
    }

    pub(super) fn answer_form(self) -> &'static str {
        ["ROW COLUMN", "COLUMN ROW"][self as usize]
    }

    pub(super) fn answer_hint(self) -> &'static str {
        [
            "answer with the top left of the piece's box, the row first, from 0",
            "answer with the top left of the piece's box, the column first, from 0",
        ][self as usize]
    }

    /// What a score counts.
    pub(super) fn unit(self) -> &'static str {
        ["piece", "cell"][self as usize]
    }

    /// Converts between (row, column) and the dialect's order, in either direction.
    pub fn ordered<T>(self, row: T, column: T) -> (T, T) {
        if self == Self::FortyTwo { (row, column) } else { (column, row) }
    }
}
