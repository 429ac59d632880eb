//! Sets of cells, as bitboards.

use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};
use std::{array, fmt};

use arena_text::joined;

use super::cell::{Cell, MAX_SIDE, Size};

const WHOLE_ROW: u32 = (1 << MAX_SIDE) - 1;

/// A set of cells: a word for each row, and a bit for each column.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CellSet([u32; MAX_SIDE]);

impl CellSet {
    pub const EMPTY: Self = Self([0; MAX_SIDE]);

    /// Every cell of a board.
    pub fn board(size: Size) -> Self {
        Self(array::from_fn(|row| if row < size.rows() { (1 << size.columns()) - 1 } else { 0 }))
    }

    /// The cells from one end to the other, if they share a row or a column.
    pub fn line(one: Cell, other: Cell) -> Option<Self> {
        let (first, last) = (one.min(other), one.max(other));
        if first.row() != last.row() && first.column() != last.column() {
            return None;
        }
        let mut line = Self::EMPTY;
        line.0[first.row()..=last.row()].fill((2 << last.column()) - (1 << first.column()));
        Some(line)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.0[cell.row()] & (1 << cell.column()) != 0
    }

    /// Returns whether `cell` is new.
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.contains(cell);
        self.0[cell.row()] |= 1 << cell.column();
        is_new
    }

    pub fn remove(&mut self, cell: Cell) {
        self.0[cell.row()] &= !(1 << cell.column());
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones()).sum::<u32>() as usize
    }

    pub fn is_empty(&self) -> bool {
        !self.intersects(self)
    }

    pub fn intersects(&self, other: &Self) -> bool {
        // A fold has no early exit, so it compiles to a few vector instructions.
        self.0.iter().zip(&other.0).fold(0, |shared, (a, b)| shared | a & b) != 0
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).fold(0, |extra, (a, b)| extra | a & !b) == 0
    }

    /// The cells in reading order.
    pub fn iter(&self) -> Cells {
        Cells { remaining: *self, row: 0 }
    }

    /// The first cell in reading order.
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    /// The last cell in reading order.
    pub fn last(&self) -> Option<Cell> {
        let row = self.0.iter().rposition(|&row| row != 0)?;
        Some(Cell::at(row, self.0[row].ilog2() as usize))
    }

    /// The two ends, if the cells make one straight line.
    pub fn ends(&self) -> Option<(Cell, Cell)> {
        let (first, last) = (self.first()?, self.last()?);
        (Self::line(first, last)? == *self).then_some((first, last))
    }

    /// How many edges its cells have, counting a shared edge once.
    pub fn edges(&self) -> usize {
        let vertical = self.0.iter().map(|row| row | row << 1);
        vertical.chain(self.between_rows()).map(u32::count_ones).sum::<u32>() as usize
    }

    /// How many corners its cells have, counting a shared corner once.
    pub fn corners(&self) -> usize {
        self.between_rows().map(|line| (line | line << 1).count_ones()).sum::<u32>() as usize
    }

    /// For each line above, between and below the rows, the columns where a cell borders on it.
    fn between_rows(&self) -> impl Iterator<Item = u32> {
        let inner = self.0.windows(2).map(|rows| rows[0] | rows[1]);
        inner.chain([self.0[0], self.0[MAX_SIDE - 1]])
    }

    /// The set and every cell that shares an edge with it.
    pub fn with_edge_neighbours(&self) -> Self {
        self.wider() | self.taller()
    }

    /// The set and every cell that shares an edge or a corner with it.
    pub fn with_all_neighbours(&self) -> Self {
        self.wider().taller()
    }

    fn wider(&self) -> Self {
        Self(self.0.map(|row| (row | row << 1 | row >> 1) & WHOLE_ROW))
    }

    fn taller(&self) -> Self {
        let row = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(array::from_fn(|index| row(index.wrapping_sub(1)) | row(index) | row(index + 1)))
    }

    /// The set moved so that what was at `A1` is at `corner`. Cells that fall off are lost.
    pub fn moved_to(&self, corner: Cell) -> Self {
        let mut moved = Self::EMPTY;
        for (to, from) in moved.0[corner.row()..].iter_mut().zip(&self.0) {
            *to = (from << corner.column()) & WHOLE_ROW;
        }
        moved
    }

    /// The set moved up and left as far as it goes, and the smallest board that then holds it.
    pub fn normalized(&self) -> Option<(Self, Size)> {
        let (top, bottom) = (self.first()?.row(), self.last()?.row());
        let columns = self.0.iter().fold(0, |all, row| all | row);
        let left = columns.trailing_zeros();
        let moved = array::from_fn(|row| self.0.get(top + row).map_or(0, |row| row >> left));
        Some((Self(moved), Size::up_to(Cell::at(bottom - top, (columns.ilog2() - left) as usize))))
    }
}

/// The cells of a [`CellSet`], in reading order.
#[derive(Clone, Debug)]
pub struct Cells {
    remaining: CellSet,
    row: usize,
}

impl Iterator for Cells {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        loop {
            let bits = self.remaining.0.get_mut(self.row)?;
            if *bits != 0 {
                let column = bits.trailing_zeros() as usize;
                *bits &= *bits - 1;
                return Some(Cell::at(self.row, column));
            }
            self.row += 1;
        }
    }
}

impl IntoIterator for CellSet {
    type Item = Cell;
    type IntoIter = Cells;

    fn into_iter(self) -> Cells {
        self.iter()
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::EMPTY;
        for cell in cells {
            set.insert(cell);
        }
        set
    }
}

impl From<Cell> for CellSet {
    fn from(cell: Cell) -> Self {
        Self::from_iter([cell])
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", joined(*self, ","))
    }
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, $rows:expr) => {
        impl $operator for CellSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(array::from_fn(|row| $rows(self.0[row], other.0[row])))
            }
        }

        impl $assign for CellSet {
            #[inline]
            fn $assign_method(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    };
}

set_operator!(BitOr bitor, BitOrAssign bitor_assign, u32::bitor);
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u32::bitand);
set_operator!(Sub sub, SubAssign sub_assign, |kept: u32, taken: u32| kept & !taken);
